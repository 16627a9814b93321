"""Renames `weak` items whose names a variant uses for something else.

If Heyawake gains `weak given wall`, a variant that has its own `wall` keeps it. Heyawake's becomes
`base_wall` there, in the item and in all the inherited text that uses it.
"""

from collections.abc import Collection
from copy import copy
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

from pzc.compiler.load.composition import READINGS, Change, Key, ResolvedGenre, Slot, SymbolTable
from pzc.compiler.model.genre import (
    Accept,
    Annotation,
    Clue,
    Def,
    Entry,
    Formula,
    Genre,
    Layer,
    Rule,
)
from pzc.grammar.expressions import Call, Name, Obeys
from pzc.grammar.source import Span
from pzc.grammar.walk import walk

T = TypeVar("T", ResolvedGenre, Genre)
_SPACES = {Layer: "value", Clue: "value", Entry: "value", Accept: "value", Rule: "rule"}


def rename_weak_items(inherited: T, taken: Collection[Key]) -> T:
    """The genre, or a copy of it in which no weak item has a name that is taken."""
    genre = inherited.genre if isinstance(inherited, ResolvedGenre) else inherited
    for space, name in sorted(genre.weak.intersection(taken)):
        new = f"base_{name}"
        while (space, new) in taken:
            new += "_"
        inherited = _Renamer(space, name, new).copied(inherited, 0)
    return inherited


class _Renamer:
    """A deep copy. It walks every kind of node by reflection, hence `Any`.

    `depth` counts the grids entered, since their text names a host's item by that distance.
    """

    def __init__(self, space: str, old: str, new: str) -> None:
        self.space, self.old, self.new = space, old, new
        self._copies: dict[int, Any] = {}

    def copied(self, node: Any, depth: int) -> Any:
        if isinstance(node, Span) or not _has_parts(node):
            return node
        if id(node) not in self._copies:
            self._copies[id(node)] = self._copy(node, depth)
        return self._copies[id(node)]

    def _copy(self, node: Any, depth: int) -> Any:
        if isinstance(node, Name):
            return self._name(node, "value", depth)
        if isinstance(node, Slot):
            return node._replace(
                item=self.copied(node.item, depth + isinstance(node.item, ResolvedGenre))
            )
        if isinstance(node, Change):
            added = tuple((self._key(k, depth), self.copied(s, depth)) for k, s in node.added)
            return node._replace(added=added, annotations=self.copied(node.annotations, depth))
        if isinstance(node, dict):
            return {key: self.copied(value, depth) for key, value in node.items()}
        if isinstance(node, tuple | list):
            parts = [self.copied(part, depth) for part in node]
            return getattr(type(node), "_make", type(node))(parts)
        made = copy(node)
        for name in [each.name for each in fields(node)] if is_dataclass(node) else vars(node):
            if name not in ("genre", "grids", "bases") or isinstance(node, ResolvedGenre):
                setattr(made, name, self.copied(getattr(node, name), depth))
        self._rename(made, node, depth)
        return made

    def _rename(self, made: Any, node: Any, depth: int) -> None:
        if isinstance(made, Call):
            made.function = self._name(node.function, "function", depth)
        elif isinstance(made, SymbolTable):
            made.slots = {self._key(key, depth): slots for key, slots in made.slots.items()}
        elif isinstance(made, Genre):
            made.grids = {name: self.copied(grid, depth + 1) for name, grid in node.grids.items()}
            made.weak = frozenset(self._key(key, depth) for key in node.weak)
            for kind in ("layers", "clues", "rules", "defs", "shows"):
                setattr(made, kind, {item.name: item for item in getattr(made, kind).values()})
        elif depth:
            return
        elif isinstance(made, Obeys) and (self.space, self.old) in made.genre.weak:
            made.genre = self.copied(made.genre, 0)
        elif isinstance(made, Annotation):
            for root in made.body if made.kind == "puzzlink" else made.heads:
                for expr in walk(root):
                    name = expr.function if isinstance(expr, Call) else expr
                    if isinstance(name, Name) and name.name == self.old and self.space != "rule":
                        name.name = self.new
        elif _space_of(made) == self.space and made.name == self.old:
            made.name = self.new

    def _name(self, name: Name, space: str, depth: int) -> Name:
        made = copy(name)
        if (space, name.name, name.scope, name.target) == (self.space, self.old, "member", depth):
            made.name = self.new
        return made

    def _key(self, key: Key, depth: int) -> Key:
        space, (name, gap, modifier) = key[0], key[1].partition(" ")
        owner = "value" if space in (*READINGS, "accept", "data") else space
        is_it = (owner, name, depth) == (self.space, self.old, 0)
        return (space, self.new + gap + modifier) if is_it else key


def _has_parts(node: object) -> bool:
    return is_dataclass(node) or isinstance(node, tuple | list | dict | SymbolTable | ResolvedGenre)


def _space_of(item: object) -> str | None:
    if isinstance(item, Def):
        return "value" if item.parameters is None else "function"
    return "show" if isinstance(item, Formula) else _SPACES.get(type(item))
