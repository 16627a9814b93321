"""Checks keys and values against domains and types that must be evaluated, such as `1..height`.

It also replaces a word by the member that it names: a cell by its room, a symbol by its grid.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from pzc.compiler.data.declared import Target, literal_options
from pzc.compiler.data.literals import ARROWS
from pzc.compiler.data.spelling import options_text, place_name, untyped_word, value_text
from pzc.compiler.model.genre import Clue, Puzzle
from pzc.compiler.model.usage import reached
from pzc.compiler.model.values import (
    UNKNOWN,
    Assignment,
    Bag,
    Place,
    Value,
    expect_list,
    expect_map,
)
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.expressions import Const, Name
from pzc.grammar.walk import walk

if TYPE_CHECKING:
    from pzc.compiler.evaluate import Evaluation


def settle(root: Puzzle) -> None:
    for prefix, puzzle in root.with_grids():
        targets: dict[str, Target] = {**puzzle.genre.layers, **puzzle.genre.clues}
        for name, target in targets.items():
            if name in puzzle.data:
                _Settler(root, puzzle, prefix, target, True).settle(puzzle.data, name)
    settle_solution(root)


def settled(root: Puzzle, prefix: str, grid: Puzzle, target: Target, value: Value) -> Value:
    """One more value for a name of a grid, whose `spans` tell where it was typed."""
    values = {target.name: value}
    _Settler(root, grid, prefix, target, True).settle(values, target.name)
    return values[target.name]


def settle_solution(root: Puzzle) -> None:
    for prefix, puzzle in root.with_grids():
        for name, layer in puzzle.genre.layers.items():
            if root.solution and prefix + name in root.solution:
                _Settler(root, puzzle, prefix, layer, False).settle(root.solution, prefix + name)


class _Members:
    def __init__(self, puzzle: Puzzle, members: Collection[Value]) -> None:
        self.board = puzzle.board
        self.members = frozenset(members)

    def _spelling(self, value: Value) -> str:
        return untyped_word(self.board, value).replace('"', "")

    @cached_property
    def _spelled(self) -> dict[str, Value]:
        parts = [member for member in self.members if isinstance(member, frozenset)]
        homes = {self._spelling(cell): part for part in parts for cell in part}
        disjoint = len(homes) == sum(map(len, parts))
        return (homes if disjoint else {}) | {self._spelling(m): m for m in self.members}

    def named(self, value: Value) -> Value:
        if value in self.members:
            return value
        if value in ARROWS and ARROWS[value] in self.members:
            return ARROWS[value]
        spelling = self._spelling(value)
        if spelling not in self._spelled and isinstance(value, str):
            return in_their_case(value, self.members)
        return self._spelled.get(spelling, value)


def in_their_case(symbol: str, known: Collection[Value]) -> str:
    """The one known symbol that differs from this one only in letter case, if there is one."""
    alike = [each for each in known if isinstance(each, str) and each.lower() == symbol.lower()]
    return alike[0] if len(alike) == 1 else symbol


def _symbols_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Bag):
        yield from _symbols_in(value.items)
    elif isinstance(value, Iterable) and type(value) in (dict, tuple, frozenset):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _symbols_in(item)


def _is_plain_clue(target: Target) -> bool:
    return isinstance(target, Clue) and not (target.decode or target.read or target.type.capitals)


class _Settler:
    """Settles one layer or clue. Printed data must be in its list; a solution's need not be."""

    def __init__(
        self, root: Puzzle, puzzle: Puzzle, prefix: str, target: Target, printed: bool
    ) -> None:
        self.root = root
        self.puzzle = puzzle
        self.name = prefix + target.name
        self.target = target
        self.printed = printed
        self._options: dict[Value, _Members | None] = {}

    @cached_property
    def _evaluation(self) -> "Evaluation":
        from pzc.compiler.evaluate import Evaluation

        return Evaluation(self.root, {} if self.printed else self.root.solution or {})

    def settle(self, values: Assignment, name: str) -> None:
        value = values[name]
        if self.target.domain is None:
            values[name] = self._value(None, value)
        elif isinstance(value, frozenset):
            values[name] = frozenset(self._keys(value).values())
        else:
            held = expect_map(value)
            values[name] = {
                new: self._value(new, held[old]) for old, new in self._keys(held).items()
            }

    def _keys(self, written: Collection[Value]) -> dict[Value, Value]:
        """The key that each written one names."""
        domain, name = self.target.domain, self.target.name
        assert domain is not None
        spots = {key: expect_list(key)[0] if domain.aimed else key for key in written}
        loose_rooms = domain.kind == "room" and any(isinstance(s, Place) for s in spots.values())
        if not (loose_rooms or (written and domain.kind == "listed")):
            return {key: key for key in written}
        try:
            listed = self._evaluation.keys(self.name)
        except PzError:
            listed = None  # the grounder says what is wrong with the domain
        if loose_rooms and self.printed and not listed:
            message = f"`{name}` stands in rooms, but the puzzle does not give them"
            raise error("E0208", message, self.puzzle.spans[name, None])
        if listed is None:
            return {key: key for key in written}
        known = _Members(
            self.puzzle, [expect_list(key)[0] if domain.aimed else key for key in listed]
        )
        # What `move` carries need only land on its domain.
        strict = self.printed and self.puzzle.genre.move is None
        found: dict[Value, Value] = {}
        for key, spot in spots.items():
            span, named = self.puzzle.spans[name, key], known.named(spot)
            where = place_name(self.puzzle.board, named)
            if strict and named not in known.members:
                raise error("E0214", f"`{name}` cannot be written at {where}", span)
            new = (named, expect_list(key)[1]) if domain.aimed else named
            if new in found:
                raise error("E0207", f"`{name}` at {where} is written twice", span)
            found[new] = key
            self.puzzle.spans[name, new] = span
        return {key: new for new, key in found.items()}

    @cached_property
    def _measurable_symbols(self) -> set[Value]:
        """The symbols in the clue's text, the givens that it reads, and the layers' types."""
        assert isinstance(self.target, Clue)
        genre, prefix = self.puzzle.genre, self.name.removesuffix(self.target.name)
        texts = list(reached([self.target.measure], [genre]))
        found: set[Value] = {expr.value for expr in texts if isinstance(expr, Const)}
        read = {expr.name for expr in texts if isinstance(expr, Name)}
        for name, layer in genre.layers.items():
            if name in read:
                found.update(_symbols_in(self.puzzle.data.get(name)))
            if layer.type.kind == "among":
                with suppress(PzError):  # a type that depends on the answer tells nothing here
                    keys = self._evaluation.keys(prefix + name) or (None,)
                    found.update(self._evaluation.options(prefix + name, keys[0]))
        return found

    @cached_property
    def _varies(self) -> bool:
        """Whether the list in the type may depend on the key."""
        source = self.target.type.source
        return source is not None and any(
            isinstance(e, Name) and e.scope == "local" for e in walk(source)
        )

    def _value(self, key: Value, value: Value) -> Value:
        kind, name = self.target.type, self.target.name
        if kind.kind == "symbol" and isinstance(value, str) and _is_plain_clue(self.target):
            return in_their_case(value, self._measurable_symbols)
        if kind.kind != "among" or value is None or value is UNKNOWN:
            return value
        if (type(value) is int and not self.printed) or literal_options(kind.source) is not None:
            return value
        shared = key if self._varies else None
        if shared not in self._options:
            self._options[shared] = None
            with suppress(PzError):
                options = self._evaluation.options(self.name, key)
                self._options[shared] = _Members(self.puzzle, options)
        known = self._options[shared]
        named = known.named(value) if known else value
        if known and self.printed and named not in known.members:
            found = value_text(value, self.puzzle.board)
            message = f"`{name}` takes {options_text(known.members)}, but found `{found}`"
            raise error("E0214", message, self.puzzle.spans[name, key])
        return named
