"""Reads .pz text that pzc has written, and refuses it unless it says what was meant."""

import os
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from pzc.compiler.data.reader import read_puzzle
from pzc.compiler.load import Document, open_text
from pzc.compiler.model.genre import Def, Entry, Genre, Puzzle
from pzc.compiler.model.values import Bag, Value
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Span

NOT_WRITABLE = "E0714"
_Pairs = set[tuple[int, int]]


def read_back(text: str, folder: str | None, meant: Mapping[int, Puzzle]) -> Document:
    """`meant` has the puzzles to compare, by their position in the text."""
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


def refuse_own_import(document: Document, path: str) -> None:
    """The text was read back while the old file was still there."""
    if os.path.realpath(path) in document.imports:
        message = f"`{path}` holds rules that the result imports, so it cannot be replaced"
        raise error("E0706", message, None, "choose another name")


def _difference(meant: Puzzle, found: Puzzle, known: _Pairs) -> str | None:
    if not _same_rules(meant.genre, found.genre, known):
        return "rules"
    if meant.board.__reduce__() != found.board.__reduce__():
        return "board"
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
    """Writing nothing is the same as not writing, unless a default would take its place."""
    if name not in puzzle.data:
        return []
    value, layer = puzzle.data[name], puzzle.genre.layers.get(name)
    is_empty = value in ({}, frozenset(), (), Bag(()))
    return [] if is_empty and not (layer and layer.default) else [value]


def _same_rules(first: Genre, second: Genre, known: _Pairs) -> bool:
    """Equal in all but where they are written. `known` holds pairs that need no second look."""
    pending: list[tuple[Any, Any]] = [(first, second)]
    while pending:
        a, b = pending.pop()
        if type(a) is not type(b):
            return False
        if a is b or isinstance(a, Span) or (id(a), id(b)) in known:
            continue
        if isinstance(a, Genre | Def):
            known.add((id(a), id(b)))
        if isinstance(a, Entry) and a.body.text.split() != b.body.text.split():
            return False
        if is_dataclass(a):
            pending += [(getattr(a, each.name), getattr(b, each.name)) for each in fields(a)]
        elif isinstance(a, dict | tuple | list):
            if len(a) != len(b):
                return False
            pending += zip(a.items(), b.items()) if isinstance(a, dict) else zip(a, b)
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
