"""Keeps each sum cell before its word, where a motion would leave it at the far end."""

from dataclasses import replace
from typing import NamedTuple

from pzc.analysis.turning.declared import Vouched
from pzc.analysis.turning.motion import Motion
from pzc.compiler.model.boards.board import opposite
from pzc.compiler.model.boards.square import OFFSETS
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.styles import has_style, read_looks
from pzc.compiler.model.values import Place, Value, expect, expect_map


class SumCells(NamedTuple):
    clues: dict[str, str]  # by the way that the word runs; "" for the clue outside
    wall: str  # the black cells without a sum


def sum_cells(vouched: Vouched) -> SumCells | None:
    """They are known by their looks, and move only if the library vouches for them all."""
    genre, looks = vouched.genre, read_looks(vouched.genre)
    clues = {x.way: k for k in vouched.clues for x in looks.get(k, ()) if x.name == "diagonal"}
    walls = [name for name in genre.layers if has_style(genre, name, "block")]
    return SumCells(clues, walls[0]) if clues.keys() == {"e", "s", ""} and walls else None


def reseated(moved: Puzzle, motion: Motion, names: SumCells) -> Puzzle | None:
    """None if a sum has no place to go."""
    board = moved.board
    sums = [
        (expect(key, Place), motion.direction(way) if way else expect(key, Place).part[1:], value)
        for way, name in names.clues.items()
        for key, value in expect_map(moved.data.get(name, {})).items()
    ]
    cells = {(cell.row, cell.column): cell for cell in board.cells}
    walls = expect(moved.data.get(names.wall, frozenset()), frozenset)
    clued = {place for place, _, _ in sums if place.kind == "cell"}
    black = walls | clued
    seats: dict[str, dict[Value, Value]] = {name: {} for name in names.clues.values()}
    for place, way, value in sums:
        if way in ("n", "w"):
            if board.holes:
                return None
            (down, right), way = OFFSETS[way], opposite(way)
            at = place.row + down, place.column + right
            while at in cells and cells[at] not in black:
                at = at[0] + down, at[1] + right
            place = cells.get(at, Place(*at, "o" + way))
        entries = seats[names.clues[way if place.kind == "cell" else ""]]
        if place in entries:
            return None
        entries[place] = value
    # Some authors mark every black cell as a wall, and others only those without a sum.
    if not (clued and clued <= walls):
        black -= {place for entries in seats.values() for place in entries}
    data = moved.data | seats | {names.wall: frozenset(black)}
    changed = {*seats, names.wall}
    return replace(moved, data={k: x for k, x in data.items() if x or k not in changed})
