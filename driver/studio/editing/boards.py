"""New boards for a grid: larger, smaller, with other holes, turned or mirrored."""

import math
from collections.abc import Callable, Collection
from typing import NamedTuple

from pzc.compiler.data.board_forms import check_size
from pzc.compiler.data.board_text import read_board
from pzc.compiler.data.places import place_label
from pzc.compiler.data.sections import cut
from pzc.compiler.model.boards import make_board
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.boards.graph import GraphBoard
from pzc.compiler.model.genre import Entry
from pzc.compiler.model.values import Place
from pzc.grammar.source import Source, Span
from pzc.grammar.text import clean
from pzc.pictures.plane import Spot
from pzc.studio.sketches import refusal

# For each kind of board that has rows: the least steps, down and across, that keep its tiling.
PERIODS = {"square": (1, 1), "torus": (1, 1), "polar": (1, 1), "hex": (2, 1)}
PERIODS |= {"triangle": (2, 2), "quartered": (1, 4)}
_TURNS = {"hex": 6, "triangle": 6}  # in a full circle; the others have four
_NOWHERE = Span(Source("<edit>", ""), 0, 0)


class Move(NamedTuple):
    """Where each cell lands on a new board, and what becomes of a direction on the page."""

    board: Board
    cells: dict[Place, Place]
    heading: Callable[[Spot], Spot] = lambda way: way


def retyped(board: Board, text: str) -> Move:
    """To what `board: TEXT` says. Each cell keeps its name."""
    source = Source("<edit>", clean(text))
    whole = Span(source, 0, len(source.text))
    new = read_board([[cut(Entry("board", "", whole, whole), None)]], [], [], whole, None)
    named = {place_label(new, tile): tile for tile in new.tiles}
    cells = {t: named[name] for t in board.tiles if (name := place_label(board, t)) in named}
    return _keeping_holes(board, new, cells) if new.kind == board.kind else Move(new, cells)


def resized(board: Board, side: str, steps: int) -> Move:
    """With rows or columns added at one side, or taken away if `steps` is negative."""
    if board.kind not in PERIODS:
        raise refusal(f"a {board.kind} board has no rows to add", "type its new size")
    down, across = PERIODS[board.kind]
    last = across if board.kind == "quartered" else 1
    growth = {"top": (down, 0), "bottom": (1, 0), "left": (0, across), "right": (0, last)}
    rows, columns = (steps * length for length in growth[side])
    new = _blank(board.kind, board.height + rows, board.width + columns)
    rows, columns = (rows, columns) if side in ("top", "left") else (0, 0)
    cells = {tile: Place(tile.row + rows, tile.column + columns) for tile in board.tiles}
    return _keeping_holes(board, new, {a: b for a, b in cells.items() if b in new.tile_set})


def holed(board: Board, tiles: Collection[Place], are_holes: bool) -> Move:
    holes = board.holes.union(tiles) if are_holes else board.holes.difference(tiles)
    if len(holes) == len(board.tiles):
        raise refusal("a board needs at least one cell")
    return Move(board.filled.with_holes(holes), {tile: tile for tile in board.tiles})


def hexagon(board: Board) -> Move:
    """A hex board cut to the largest regular hexagon that fits."""
    reach = (min(board.height, board.width) - 1) // 2
    if board.kind != "hex" or not reach:
        raise refusal("this needs a hex board of at least 3x3")
    whole, inside = board.filled, {Place(reach, reach)}
    for _ in range(reach):
        inside |= {near for cell in inside for near in whole.neighbours[cell]}
    new = _blank("hex", 2 * reach + 1, 2 * reach + 1)
    return Move(new.with_holes(new.tile_set - inside), {cell: cell for cell in inside})


def turned(board: Board, steps: int, mirrored: bool) -> Move:
    """Mirrored left to right if asked, then turned clockwise by the least steps that it allows."""
    angle = 0 if board.kind == "polar" else 2 * math.pi * steps / _TURNS.get(board.kind, 4)

    def heading(spot: Spot) -> Spot:
        x, y = -spot[0] if mirrored else spot[0], spot[1]
        return x * math.cos(angle) - y * math.sin(angle), x * math.sin(angle) + y * math.cos(angle)

    if board.kind == "polar":
        columns = range(board.width)[:: -1 if mirrored else 1]
        cells = {t: Place(t.row, (columns[t.column] + steps) % board.width) for t in board.tiles}
        return _keeping_holes(board, board.filled, cells)._replace(heading=heading)
    if isinstance(board, GraphBoard):
        moved = (heading(board.position(tile)) for tile in board.tiles)
        spots = tuple((round(x, 4) + 0.0, round(y, 4) + 0.0) for x, y in moved)
        graph = GraphBoard(1, board.width, board.holes, board.names, board.links, spots)
        return Move(graph, {tile: tile for tile in board.tiles}, heading)
    if board.kind not in PERIODS:
        raise refusal(f"the faces of a {board.kind} board have fixed places, so it does not turn")
    return _laid_anew(board, heading)


def _laid_anew(board: Board, heading: Callable[[Spot], Spot]) -> Move:
    """Finds the moved cells in the tiling, and cuts the least board that holds them."""
    tiles = board.cells if board.kind in _TURNS else board.tiles
    down, across = PERIODS[board.kind]
    spots = {tile: heading(board.position(tile)) for tile in tiles}
    left, top = (min(spot[axis] for spot in spots.values()) for axis in (0, 1))
    side = 2 * (board.height + board.width) + 8
    plane = make_board(board.kind, side, side * across)
    tile_at = {_rounded(plane.position(tile)): tile for tile in plane.tiles}
    first = min(tiles, key=lambda tile: _rounded(spots[tile])[::-1])
    outline = {_rounded(_offset(heading(p), spots[first])) for p in board.polygon(first)}
    for start in plane.tiles:
        x, y = at = plane.position(start)
        is_clear = x >= spots[first][0] - left + 2 and y >= spots[first][1] - top + 2
        if is_clear and outline == {_rounded(_offset(p, at)) for p in plane.polygon(start)}:
            break
    shift = _offset(spots[first], plane.position(start))
    found = {tile: tile_at[_rounded(_offset(spot, shift))] for tile, spot in spots.items()}
    row = min(tile.row for tile in found.values()) // down * down
    column = min(tile.column for tile in found.values()) // across * across
    cells = {old: Place(new.row - row, new.column - column) for old, new in found.items()}
    rows, columns, _ = zip(*cells.values())
    new = _blank(board.kind, max(rows) + 1, max(columns) + 1)
    holes = new.tile_set.difference(cells[cell] for cell in board.cells)
    return Move(new.with_holes(holes), cells, heading)


def _offset(spot: Spot, origin: Spot) -> Spot:
    return spot[0] - origin[0], spot[1] - origin[1]


def _rounded(spot: Spot) -> Spot:
    return round(spot[0] + 1e-5, 2), round(spot[1] + 1e-5, 2)


def _blank(kind: str, height: int, width: int) -> Board:
    check_size((height, width), _NOWHERE)
    return make_board(kind, height, width)


def _keeping_holes(old: Board, new: Board, cells: dict[Place, Place]) -> Move:
    holes = [cells[hole] for hole in old.holes if hole in cells]
    return Move(holed(new, holes, True).board, cells)
