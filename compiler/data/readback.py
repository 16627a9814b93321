"""Reads .pz text that pzc has written, and refuses it unless it says what was meant."""

import os
from collections.abc import Mapping
from dataclasses import fields, is_dataclass

from pzc.compiler.data.reader import read_puzzle
from pzc.compiler.load import Document, open_text
from pzc.compiler.model.genre import Def, Entry, Genre, Puzzle
from pzc.compiler.model.values import Bag, Value, expect
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Span

NOT_WRITABLE = "E0714"
_Pairs = set[tuple[object, object]]


def read_back(text: str, folder: str | None, meant: Mapping[int, Puzzle]) -> Document:
    """Opens the text, and compares its puzzles with `meant`, which is keyed by position."""
    try:
        document = open_text(text, "<output>", folder)
    except PzError as problem:
        raise _unreadable("the text", problem) from None
    known: _Pairs = set()
    for position, puzzle in meant.items():
        if position >= len(document.titles):
            raise _changed(puzzle, "existence")
        try:
            found = read_puzzle(document.draft(position))
        except PzError as problem:
            raise _unreadable(_name(puzzle), problem) from None
        if found.title != puzzle.title:
            raise _changed(puzzle, "title")
        if part := _difference(puzzle, found, known):
            raise _changed(puzzle, part)
    return document


def difference(meant: Puzzle, found: Puzzle) -> str | None:
    """The first part in which they differ, apart from the title, in words."""
    return _difference(meant, found, set())


def refuse_own_import(document: Document, path: str) -> None:
    """Refuses to replace a file that the new text imports."""
    if os.path.realpath(path) in document.imports:
        message = f"`{path}` holds rules that the result imports, so it cannot be replaced"
        raise error("E0706", message, None, "choose another name")


def _difference(meant: Puzzle, found: Puzzle, known: _Pairs) -> str | None:
    if not _same_rules(meant.genre, found.genre, known):
        return "rules"
    if meant.board.__reduce__() != found.board.__reduce__():
        return "board"
    if meant.contest != found.contest:
        return "author, points, notes or `example`"
    if meant.key_lines != found.key_lines:
        return "key rows and columns"
    for name in meant.data | found.data:
        if _written(meant, name) != _written(found, name):
            return f"`{name}`"
    if (meant.solution or {}) != (found.solution or {}):
        return "`solution:`"
    if list(meant.grids) != list(found.grids):
        return "grids"
    for name, grid in meant.grids.items():
        if part := _difference(grid, found.grids[name], known):
            return f"{part} in the grid `{name}`"
    return None


def _written(puzzle: Puzzle, name: str) -> list[Value]:
    """The data of a name, in a list. Empty data counts as none, unless it hides a default."""
    if name not in puzzle.data:
        return []
    value, layer = puzzle.data[name], puzzle.genre.layers.get(name)
    is_empty = value in ({}, frozenset(), (), Bag(()))
    return [] if is_empty and not (layer and layer.default) else [value]


def _same_rules(first: Genre, second: Genre, known: _Pairs) -> bool:
    """Compares two genres, ignoring spans. `known` holds the pairs already compared."""
    pending: list[tuple[object, object]] = [(first, second)]
    while pending:
        a, b = pending.pop()
        if type(a) is not type(b):
            return False
        if a is b or isinstance(a, Span):
            continue
        if isinstance(a, Genre | Def):
            if (a, b) in known:
                continue
            known.add((a, b))
        if isinstance(a, Entry) and a.body.text.split() != expect(b, Entry).body.text.split():
            return False
        if is_dataclass(a):
            # What the puzzle's genre supplies is in the puzzle's data, and is compared there.
            names = [x.name for x in fields(a) if a is not first or x.name != "entries"]
            pending += [(getattr(a, name), getattr(b, name)) for name in names]
        elif isinstance(a, dict) and isinstance(b, dict):
            pending.append((list(a.items()), list(b.items())))
        elif isinstance(a, tuple | list) and isinstance(b, tuple | list):
            if len(a) != len(b):
                return False
            pending += zip(a, b)
        elif a != b:
            return False
    return True


def _name(puzzle: Puzzle) -> str:
    if puzzle.title:
        return f'the puzzle "{puzzle.title}"'
    return f"the puzzle {puzzle.span.text[:80]}" if puzzle.span else "the puzzle"


def _changed(puzzle: Puzzle, part: str) -> PzError:
    message = f"{_name(puzzle)} cannot be written as .pz: read back, it differs in its {part}"
    advice = "if no imported file has just changed, please report it, with the input"
    return error(NOT_WRITABLE, message, puzzle.span, advice)


def _unreadable(what: str, problem: PzError) -> PzError:
    refusal = error(NOT_WRITABLE, f"{what} cannot be written as .pz, since it would not open:")
    return PzError(*refusal.diagnostics, *problem.diagnostics)
