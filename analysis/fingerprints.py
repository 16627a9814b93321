"""Digests of a puzzle's content, which are the same in every process."""

from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import lru_cache
from hashlib import sha256

from pzc.analysis.turning.motion import MOTIONS
from pzc.analysis.turning.symmetry import equivalent
from pzc.compiler.model.genre import Def, Genre, Puzzle
from pzc.compiler.model.values import Bag
from pzc.grammar.diagnostics import PzError

_IMMATERIAL = {"span", "sentence", "many", "dotted", "block", "implication", "statement"}


def fingerprint(puzzle: Puzzle) -> str:
    """Of the rules, the board and what is printed. Not of titles, sentences, looks or pins."""
    data = {}
    for name, value in puzzle.data.items():
        layer = puzzle.genre.layers.get(name)
        if value not in ({}, frozenset(), (), Bag(())) or (layer and layer.default):
            data[name] = value
    board = puzzle.board.kind, puzzle.board.arguments(puzzle.board.holes)
    grids = [(name, fingerprint(grid)) for name, grid in puzzle.grids.items()]
    return digest((puzzle.genre, board, data, grids))


def fingerprints(puzzle: Puzzle) -> tuple[str, ...]:
    """Its own, and then that of each turned or mirrored copy that is provably the same puzzle."""
    found = [fingerprint(puzzle)]
    for motion in MOTIONS[1:]:
        with suppress(PzError):
            found.append(fingerprint(equivalent(puzzle, motion)))
    return tuple(found)


def digest(value: object) -> str:
    return sha256(_spelled(value).encode(errors="surrogatepass")).hexdigest()


def _spelled(value: object) -> str:
    if isinstance(value, Genre | Def):
        return _shared(value)
    if is_dataclass(value):
        return _record(value)
    if isinstance(value, dict | frozenset):
        items = value.items() if isinstance(value, dict) else value
        return "{" + ",".join(sorted(map(_spelled, items))) + "}"
    if isinstance(value, tuple | list):
        return f"{type(value).__name__}({','.join(map(_spelled, value))})"
    return repr(value)


def _record(value: object) -> str:
    assert is_dataclass(value)
    parts = [getattr(value, each.name) for each in fields(value) if each.name not in _IMMATERIAL]
    return type(value).__name__ + _spelled(parts)


@lru_cache(maxsize=1024)
def _shared(item: Genre | Def) -> str:
    if isinstance(item, Def):
        return digest(_record(item))
    return digest(
        (item.layers, item.clues, item.rules, item.defs, item.move, [*item.grids.items()])
    )
