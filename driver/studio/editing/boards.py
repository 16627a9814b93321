"""New boards for a grid: larger, smaller, of another kind, or with other holes."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from pzc.compiler.data.board_forms import check_size
from pzc.compiler.data.board_text import read_board
from pzc.compiler.data.places import place_label
from pzc.compiler.data.sections import cut
from pzc.compiler.model.boards import make_board
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Entry
from pzc.compiler.model.values import Place
from pzc.grammar.source import Source, Span
from pzc.grammar.text import clean
from pzc.pictures.plane import Spot
from pzc.studio.sketches import refusal

# For each kind of board that has rows: the least steps, down and across, that keep its tiling.
PERIODS = {"square": (1, 1), "torus": (1, 1), "polar": (1, 1), "hex": (2, 1)}
PERIODS |= {"triangle": (2, 2), "quartered": (1, 4)}
_NOWHERE = Span(Source("<edit>", ""), 0, 0)


class Move(NamedTuple):
    """Where each cell lands on a new board, and where a direction at that cell then points."""

    board: Board
    cells: dict[Place, Place]
    heading: Callable[[Place, Spot], Spot] | None = None  # None if nothing turns


def retyped(board: Board, text: str) -> Move:
    """To what `board: TEXT` says. Each cell keeps its name."""
    source = Source("<edit>", clean(text))
    whole = Span(source, 0, len(source.text))
    new = read_board([[cut(Entry("board", "", whole, whole), None)]], [], [], whole, None)
    named = {place_label(new, tile): tile for tile in new.tiles}
    cells = {t: named[name] for t in board.tiles if (name := place_label(board, t)) in named}
    return keeping_holes(board, new, cells) if new.kind == board.kind else Move(new, cells)


def resized(board: Board, side: str, steps: int) -> Move:
    """With rows or columns added at one side, or taken away if `steps` is negative."""
    if board.kind not in PERIODS:
        raise refusal(f"a {board.kind} board has no rows to add", "type its new size")
    down, across = PERIODS[board.kind]
    last = across if board.kind == "quartered" else 1
    growth = {"top": (down, 0), "bottom": (1, 0), "left": (0, across), "right": (0, last)}
    rows, columns = (steps * length for length in growth[side])
    new = blank(board.kind, board.height + rows, board.width + columns)
    rows, columns = (rows, columns) if side in ("top", "left") else (0, 0)
    cells = {tile: Place(tile.row + rows, tile.column + columns) for tile in board.tiles}
    return keeping_holes(board, new, {a: b for a, b in cells.items() if b in new.tile_set})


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
    new = blank("hex", 2 * reach + 1, 2 * reach + 1)
    return Move(new.with_holes(new.tile_set - inside), {cell: cell for cell in inside})


def blank(kind: str, height: int, width: int) -> Board:
    check_size((height, width), _NOWHERE)
    return make_board(kind, height, width)


def keeping_holes(old: Board, new: Board, cells: dict[Place, Place]) -> Move:
    holes = [cells[hole] for hole in old.holes if hole in cells]
    return Move(holed(new, holes, True).board, cells)
