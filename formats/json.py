"""A solution as JSON: one object for each answer layer and `show`. docs/json.md lists the kinds.

No form loses anything, so two different answers never give equal JSON.
"""

from collections.abc import Iterable, Mapping, Sequence
from string import ascii_uppercase
from typing import TypeAlias

from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Layer, Puzzle
from pzc.compiler.model.styles import has_style
from pzc.compiler.model.values import (
    Assignment,
    Bag,
    Drawing,
    GridName,
    Partition,
    Place,
    Shape,
    Value,
    Wildcard,
    expect,
    expect_places,
    ordered,
)

JsonValue: TypeAlias = bool | int | str | Sequence["JsonValue"] | Mapping[str, "JsonValue"] | None
Json = dict[str, JsonValue]

_LETTERS: dict[Value, int] = {letter: number for number, letter in enumerate(ascii_uppercase, 1)}


def solution_json(puzzle: Puzzle, assignment: Assignment) -> dict[str, Json]:
    """By name, with a grid's layers as "grid.layer". Hidden layers are left out."""
    evaluation = Evaluation(puzzle, assignment)
    grids = dict(puzzle.with_grids())
    shown = evaluation.shown() if any(grid.genre.shows for grid in grids.values()) else {}
    found = {}
    for prefix, grid in grids.items():
        for name, layer in grid.genre.layers.items():
            if layer.role == "answer":
                value = assignment.get(prefix + name)
                choices = _choices(evaluation, prefix + name, layer, value)
                found[prefix + name] = _layer(grid, name, value, choices)
        for name in grid.genre.shows:
            found[prefix + name] = _layer(grid, name, shown.get(prefix + name), None)
    return found


def _choices(evaluation: Evaluation, name: str, layer: Layer, value: Value) -> list[Value] | None:
    """The declared list that numbers a layer's symbols. It may differ from key to key."""
    if layer.type.kind != "among" or not isinstance(value, dict):
        return None
    if all(type(x) is int for x in value.values()):
        return None
    options = (x for key in evaluation.keys(name) for x in evaluation.options(name, key))
    return [x for x in dict.fromkeys(options) if x is not None]


def _layer(grid: Puzzle, name: str, value: Value, choices: list[Value] | None) -> Json:
    board, genre = grid.board, grid.genre
    domain = (genre.layers.get(name) or genre.shows[name]).domain
    if isinstance(value, Drawing):
        return _lines(board, value)
    if isinstance(value, Partition):
        return _partition(board, value)
    if isinstance(value, frozenset) and (domain is not None or name in genre.shows):
        linked = has_style(genre, name, "links")
        return _set(board, value, domain.kind if domain else "listed", linked)
    if not isinstance(value, dict):
        return {"kind": "value", "value": _plain(value)}
    if domain is not None and _kind_of(value, domain.kind) == "cell":
        return _values(board, value, choices)
    return {"kind": "entries", "entries": _plain(value)}


def _kind_of(keys: Iterable[Value], declared: str) -> str:
    """What sort of place all the keys are, or "" if they are not of one sort."""
    if declared != "listed":
        return declared
    kinds = {key.kind if isinstance(key, Place) else "" for key in keys} or {"cell"}
    return kinds.pop() if len(kinds) == 1 else ""


def _set(board: Board, keys: frozenset[Value], declared: str, linked: bool) -> Json:
    kind = _kind_of(keys, declared)
    if kind == "cell":
        return {"kind": "cells", "cells": [_at(board, cell) for cell in expect_places(keys)]}
    if kind == "vertex":
        return {"kind": "vertices", "vertices": [_at(board, x) for x in expect_places(keys)]}
    if kind != "edge" or board.kind != "square":
        return {"kind": "set", "members": _plain(keys)}
    pairs = []
    for row, column, part in expect_places(keys):
        down, across = (1, 0) if (part == "eh") == linked else (0, 1)
        top, left = (row - down, column - across) if linked else (row, column)
        pairs.append([[top, left], [top + down, left + across]])
    return {"kind": "links" if linked else "edges", "pairs": sorted(pairs)}


def _values(board: Board, held: Mapping[Value, Value], choices: list[Value] | None) -> Json:
    extra: Json = {}
    if not all(type(x) is int for x in held.values()):
        symbols = list(dict.fromkeys([*(choices or ()), *ordered(set(held.values()))]))
        numbers = {symbol: number for number, symbol in enumerate(symbols, 1)}
        if all(symbol in _LETTERS for symbol in symbols):
            numbers = _LETTERS
            symbols = list(ascii_uppercase[: max(map(_LETTERS.__getitem__, symbols))])
        held = {cell: numbers[x] for cell, x in held.items()}
        extra["symbols"] = [_plain(symbol) for symbol in symbols]
    return {"kind": "values", "rows": _rows(board, held), **extra}


def _partition(board: Board, partition: Partition) -> Json:
    if _kind_of((x for part in partition.parts for x in part), "listed") != "cell":
        return {"kind": "parts", "parts": _plain(partition)}
    parts = enumerate(sorted(map(expect_places, partition.parts)))
    return {"kind": "regions", "rows": _rows(board, {c: n for n, part in parts for c in part})}


def _lines(board: Board, drawing: Drawing) -> Json:
    kinds = {x.kind if isinstance(x, Place) else "" for link in drawing.links for x in link}
    kind = "edges" if kinds == {"vertex"} else "links" if kinds <= {"cell", "side"} else "lines"

    def pairs(links: Iterable[Sequence[Place]]) -> JsonValue:
        return [[_plain(x) if kind == "lines" else _at(board, x) for x in link] for link in links]

    found: Json = {"kind": kind, "pairs": pairs(ordered(ordered(link) for link in drawing.links))}
    if drawing.joins:
        found["crossings"] = pairs(ordered(drawing.joins))
    return found


def _rows(board: Board, held: Mapping[Value, Value]) -> JsonValue:
    rows: list[list[JsonValue]] = [[None] * board.width for _ in range(board.height)]
    for key, value in held.items():
        cell = expect(key, Place)
        rows[cell.row][cell.column] = _plain(value)
    return rows


def _at(board: Board, place: Place) -> list[int | str]:
    """Row and column, with the rest of the name on boards where those alone are not enough."""
    if board.kind == "square" or place.part in ("c", "v"):
        return [place.row, place.column]
    return [place.row, place.column, place.part]


def _plain(value: Value) -> JsonValue:
    if isinstance(value, Place):
        row, column, part = value
        return {value.kind: [row, column] if part in ("c", "v") else [row, column, part]}
    if isinstance(value, Shape):
        return {"shape": [list(point) for point in value.points], "under": value.under}
    if isinstance(value, GridName):
        return {"grid": value.name}
    if isinstance(value, Wildcard):
        return value.value
    if isinstance(value, Bag | Partition):
        return _plain(value[0])
    if isinstance(value, frozenset):
        return _plain(ordered(value))
    if isinstance(value, Mapping):
        return [[_plain(key), _plain(value[key])] for key in ordered(value)]
    return [_plain(item) for item in value] if isinstance(value, tuple) else value
