"""Reads data that is spelled as in a legend: `r1c1 = 3, (r2c1 r2c2) = (1 2)`."""

import re
from typing import TypeAlias

from pzc.compiler.data.declared import COLLECTIONS, Target, collect
from pzc.compiler.data.layers import LayerReader, is_set_layer
from pzc.compiler.data.places import find_place
from pzc.compiler.data.reader import printed_targets
from pzc.compiler.data.sections import cut
from pzc.compiler.data.words import Word
from pzc.compiler.evaluate.scope import PLACE_KINDS
from pzc.compiler.model.boards.board import COMPASS, Board
from pzc.compiler.model.genre import Genre, Layer, Puzzle, Type
from pzc.compiler.model.values import UNKNOWN, Value
from pzc.formats.penpa.reading.entries import data_of, entry_of
from pzc.grammar.diagnostics import PzError, error
from pzc.pictures.contents import Contents
from pzc.pictures.panels import gather_panel

Tree: TypeAlias = str | list["Tree"]

_WORD = re.compile(r"(?:top|bottom|left|right) \d+|[()]|[^\s()]+")
_NUMBER = re.compile(r"-?[0-9]{1,30}")
_PLACE = re.compile(r"(top|bottom|left|right) \d+|r\d+c\d+")
_DEEPEST = 8
_CONSTANTS: dict[str, Value] = {"?": UNKNOWN, "-": None}


def legend_data(genre: Genre, board: Board, lines: list[tuple[str, str]]) -> dict[str, Value]:
    """A value with no keys and no brackets is spelled as in a .pz file."""
    targets, data = printed_targets(genre), dict[str, Value]()
    for name, text in lines:
        if name in data:
            raise error("E0207", f"`{name}` is written twice under the board")
        if targets[name].domain or "(" in text or text in ("yes", "no"):
            data[name] = _CaptionReader(board, targets[name], text).read()
        else:
            data |= data_of(genre, board, [entry_of(name, text)])
    return data


def check_derived(puzzle: Puzzle, prefix: str, lines: list[tuple[str, str]]) -> None:
    """What the genre works out must be what the link says."""
    part = dict(puzzle.with_grids())[prefix]
    panel = gather_panel(Contents(puzzle, None, False), prefix, part)[0] if lines else None
    own = {x.name: "".join(x.text.split()) for x in (panel.legend if panel else ()) if x.text}
    for name, text in lines:
        if own.get(name, said := "".join(text.split())) != said:
            message = f"this line under the board differs from the `{name}` of `{part.genre.name}`"
            raise error("E0624", message, entry_of(name, text).body)


class _CaptionReader:
    def __init__(self, board: Board, target: Target, text: str) -> None:
        self.board, self.target, self.text = board, target, text
        self.span = entry_of(target.name, text).body

    def read(self) -> Value:
        target, items = self.target, self.text.split(",")
        if target.domain is None:
            trees = [self._tree(item) for item in items]
            return self._value(target.type, trees[0] if target.type.kind == "bool" else trees)
        entries = {}
        for key, equals, value in (item.partition(" = ") for item in items):
            if not equals and target.type.kind != "bool":
                raise self._refusal()
            found = self._value(target.type, self._tree(value)) if equals else True
            entries[self._key(self._tree(key))] = found
        is_set = is_set_layer(target) and all(value is True for value in entries.values())
        return frozenset(entries) if is_set else entries

    def _refusal(self) -> PzError:
        message = f"this line under the board is no value of `{self.target.name}`"
        return error("E0624", message, self.span)

    def _tree(self, text: str) -> Tree:
        stack: list[list[Tree]] = [[]]
        for word in _WORD.findall(text):
            if word == "(" and len(stack) < _DEEPEST:
                stack.append([])
            elif word == ")" and len(stack) > 1:
                stack[-2].append(stack.pop())
            else:
                stack[-1].append(word)
        if len(stack) > 1 or len(stack[0]) != 1:
            raise self._refusal()
        return stack[0][0]

    def _shape(self, kind: Type, picture: str) -> Value:
        target = Layer(self.target.name, "given", None, kind, None, "", self.span)
        section = cut(entry_of(target.name, picture), target)
        return LayerReader(self.board, target, True, None).read([section])

    def _key(self, tree: Tree) -> Value:
        if isinstance(tree, str):
            return find_place(self.board, Word(tree, self.span)) or (
                int(tree) if _NUMBER.fullmatch(tree) else tree
            )
        keys = tuple(map(self._key, tree))
        is_room = self.target.domain and self.target.domain.kind == "room"
        return frozenset(keys) if is_room and keys[-1:] and keys[-1] not in COMPASS else keys

    def _value(self, kind: Type, tree: Tree) -> Value:
        if isinstance(tree, list):
            if kind.kind in COLLECTIONS:
                return collect(kind, tuple(self._value(kind.parts[0], item) for item in tree))
            if kind.kind == "tuple" and len(tree) == len(kind.parts):
                return tuple(map(self._value, kind.parts, tree))
        elif tree in _CONSTANTS:
            return _CONSTANTS[tree]
        elif kind.kind in PLACE_KINDS:
            return self._key(tree)
        elif kind.kind == "bool" and tree in ("yes", "no"):
            return tree == "yes"
        elif kind.kind in ("int", "among") and _NUMBER.fullmatch(tree):
            return int(tree)
        elif kind.kind == "shape":
            return self._shape(kind, tree)
        elif kind.kind == "among" and _PLACE.fullmatch(tree):
            return self._key(tree)
        elif kind.kind in ("symbol", "among", "dir"):
            return tree
        raise self._refusal()
