"""Turns and mirrors a board of any kind. analysis/turning does so with a proof, where it can."""

import math
from collections.abc import Callable, Iterator
from itertools import permutations

from pzc.compiler.model.boards import make_board
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.boards.folded import CubeBoard, FoldedBoard
from pzc.compiler.model.boards.graph import GraphBoard
from pzc.compiler.model.values import Place
from pzc.pictures.plane import Spot
from pzc.studio.editing.boards import PERIODS, Move, blank, keeping_holes

Heading = Callable[[Spot], Spot]
Landing = dict[Place, tuple[Place, int]]  # each cell's new place, and its quarter turns there

_TURNS = {"hex": 6, "triangle": 6}  # in a full circle; the others have four
_SIDES = "nesw"


def turned(board: Board, steps: int, mirrored: bool) -> Move:
    """Mirrored left to right if asked, then turned clockwise by the least steps that it allows."""
    if isinstance(board, CubeBoard | FoldedBoard):
        return _surface(board, steps, mirrored)
    heading = _heading(0 if board.kind == "polar" else steps / _TURNS.get(board.kind, 4), mirrored)
    if board.kind == "polar":
        columns = range(board.width)[:: -1 if mirrored else 1]
        cells = {t: Place(t.row, (columns[t.column] + steps) % board.width) for t in board.tiles}
        move = keeping_holes(board, board.filled, cells)
    elif isinstance(board, GraphBoard):
        moved = (heading(board.position(tile)) for tile in board.tiles)
        spots = tuple((round(x, 4) + 0.0, round(y, 4) + 0.0) for x, y in moved)
        graph = GraphBoard(1, board.width, board.holes, board.names, board.links, spots)
        move = Move(graph, {tile: tile for tile in board.tiles})
    else:
        move = _laid_anew(board, heading)
    return move._replace(heading=lambda _, way: heading(way))


def _heading(circles: float, mirrored: bool) -> Heading:
    cos, sin = math.cos(2 * math.pi * circles), math.sin(2 * math.pi * circles)

    def heading(spot: Spot) -> Spot:
        x, y = -spot[0] if mirrored else spot[0], spot[1]
        return x * cos - y * sin, x * sin + y * cos

    return heading


def _surface(board: CubeBoard | FoldedBoard, steps: int, mirrored: bool) -> Move:
    """One face turns in its place, if the board allows. Otherwise the faces change places."""
    whole = board.filled
    face = "front" if "front" in board.faces else next(iter(board.faces))
    start = Place(*board.faces[face][:2])
    tries = [
        (name != face, (quarters - steps) % 4, new, corner, quarters)
        for new in _like(board, steps, mirrored)
        for name, (top, left, height, width) in new.faces.items()
        for corner in {
            Place(r, c) for r in (top, top + height - 1) for c in (left, left + width - 1)
        }
        for quarters in range(4)
    ]
    tries.sort(key=lambda each: each[:2])
    fitting = [
        (new, landing)
        for *_, new, corner, quarters in tries
        if (landing := _wrapped(whole, new, {start: (corner, quarters)}, mirrored))
        if mirrored or any(at != (cell, 0) for cell, at in landing.items())
    ]
    # A visible cube has two turns, of a third of a circle each way.
    new, landing = fitting[-1 if steps < 0 and len(fitting) == 2 else 0]
    move = keeping_holes(board, new, {cell: at for cell, (at, _) in landing.items()})
    return move._replace(heading=lambda cell, way: _heading(landing[cell][1] / 4, mirrored)(way))


def _like(board: CubeBoard | FoldedBoard, steps: int, mirrored: bool) -> Iterator[Board]:
    """The boards, without holes, that this one may become."""
    if isinstance(board, CubeBoard):
        for rows, columns, depth in dict.fromkeys(permutations(board.box)):
            yield CubeBoard(rows, columns, frozenset(), depth, board.visible)
        return
    moved = {side: _SIDES[((-n if mirrored else n) + steps) % 4] for n, side in enumerate(_SIDES)}
    seams = [x._replace(side=moved[x.side], other_side=moved[x.other_side]) for x in board.seams]
    rows, columns = board.face_size[:: -1 if steps % 2 else 1]
    yield FoldedBoard(rows, columns, frozenset(), tuple(seams))


def _wrapped(old: Board, new: Board, landing: Landing, mirrored: bool) -> Landing | None:
    """Lays one surface on the other, from the one cell that has landed. None if it does not fit."""
    sign, reached = -1 if mirrored else 1, list(landing)
    for cell in reached:
        image, quarters = landing[cell]
        for side, edge in enumerate(old.sides[cell]):
            new_edge = new.sides[image][(sign * side + quarters) % 4]
            beyond = [other for other in old.cells_at_edge[edge] if other != cell]
            images = [other for other in new.cells_at_edge[new_edge] if other != image]
            if len(beyond) != len(images):
                return None
            for other, there in zip(beyond, images):
                turn = (new.sides[there].index(new_edge) - sign * old.sides[other].index(edge)) % 4
                reached += [other] * (other not in landing)
                if landing.setdefault(other, (there, turn)) != (there, turn):
                    return None
    return landing


def _laid_anew(board: Board, heading: Heading) -> Move:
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
    new = blank(board.kind, max(rows) + 1, max(columns) + 1)
    holes = new.tile_set.difference(cells[cell] for cell in board.cells)
    return Move(new.with_holes(holes), cells)


def _offset(spot: Spot, origin: Spot) -> Spot:
    return spot[0] - origin[0], spot[1] - origin[1]


def _rounded(spot: Spot) -> Spot:
    return round(spot[0] + 1e-5, 2), round(spot[1] + 1e-5, 2)
