"""The built-ins that only read the board or work on fixed data.

They involve no unknowns, so the grounder and the evaluator both call them. Each checks its
arguments, and raises the error of `mismatch.py` for one of the wrong type.

On the sub-board of an `obeys`, the caller cuts the result down as the function's `mask` says:

    keep     unchanged
    members  only the places that have a cell on the sub-board
    prefix   the places up to the first one off it
    first    the first cell on it in front of the argument
    whole    only the lists that lie wholly on it
    each     `members` of each list, without the empty ones
    slots    none for each place that is off it, in a list or alone
    rim      the cells on it that are on the rim, or beside a cell off it
    along    the vertices that an edge on it joins to the argument
    between  none, unless both arguments and the edge between them are on it
"""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from pzc.compiler.model.boards.board import COMPASS, Board, Line, Pair, opposite
from pzc.compiler.model.boards.lattice import UNDER, Lattice, polyforms
from pzc.compiler.model.budget import DEFAULT_BUDGET
from pzc.compiler.model.mismatch import (
    as_number,
    as_place,
    as_place_of,
    as_shape,
    as_symbol,
    as_truth,
    look_up,
    mismatch,
)
from pzc.compiler.model.values import Bag, Place, Shape, Value, ordered
from pzc.grammar.diagnostics import PzError, error


class Geometric(NamedTuple):
    compute: Callable[..., Value]  # takes the board first; none in any argument gives none
    mask: str = "keep"


def cells_at(board: Board, value: Value) -> Line:
    place = as_place(value)
    kind = place.part[0]
    if kind == "v":
        return look_up(board.cells_at_vertex, place)
    if kind == "e":
        return look_up(board.cells_at_edge, place)
    return look_up(board.outside, place)[1][:1] if kind == "o" else (place.spot,)


def support(board: Board, place: Place) -> Line:
    """The cells that put a place on a sub-board, if any one of them is on it.

    For an outside position, these are all the cells in front of it.
    """
    if place.part[0] == "o":
        return look_up(board.outside, place)[1]
    return cells_at(board, place.spot)


def mask_of_call(name: str, arguments: Sequence[Value]) -> str:
    """Some functions are cut down in a way that depends on the kind of place."""
    kind = arguments[0].kind if type(arguments[0]) is Place else ""
    if name == "ray" and (not arguments[1] or (arguments[2] and kind != "vertex")):
        return "members"
    if name in ("neighbours", "cells_at") and kind == "side":
        return "first"
    if name == "neighbours" and kind == "vertex":
        return "along"
    return "keep" if name == "sides" and kind == "cell" else FUNCTIONS[name].mask


def default_links(board: Board, places: Collection[Value]) -> list[Pair]:
    """What joins places without a `by`: shared edges, and an outside position to its cell."""
    if len(places) == len(board.cells) and board.cell_set.issuperset(places):
        return list(board.adjacent)
    kinds = {place.part[0] for place in places if type(place) is Place}
    pairs: list[Pair] = []
    if "c" in kinds and 8 * len(places) < len(board.cells):
        # A rule about each room must not read the whole board each time.
        near = board.neighbours
        cells = (place for place in places if type(place) is Place)
        pairs += sorted((a, b) for a in cells for b in near.get(a, ()) if a < b)
    elif "c" in kinds:
        pairs += board.adjacent
    if "v" in kinds:
        pairs += sorted(board.ends.values())
    if "o" in kinds:
        pairs += [(min(o, ray[0]), max(o, ray[0])) for o, (_, ray) in board.outside.items()]
    return [pair for pair in pairs if pair[0] in places and pair[1] in places]


def check_motions(under: Value) -> str:
    wanted = '"shifts", "turns" or "all"'
    if (motions := as_symbol(under, wanted)) not in UNDER:
        raise error("E0502", f'`under` is {wanted}, not "{motions}"')
    return motions


def _neighbours(board: Board, value: Value) -> Line:
    if type(value) is Place and value in board.cell_set:
        return board.neighbours[value]
    _present(board)
    place = as_place(value)
    kind = place.part[0]
    if kind == "c":
        return look_up(board.neighbours, place)
    return look_up(board.vertex_neighbours, place) if kind == "v" else cells_at(board, place)


def _surrounding(board: Board, cell: Value) -> Line:
    return look_up(_present(board).surrounding, as_place_of(cell, "cell"))


def _corners(board: Board, value: Value) -> Line:
    place = as_place_of(value, "cell", "edge")
    return look_up(board.ends, place) if place.part[0] == "e" else look_up(board.corners, place)


def _sides(board: Board, value: Value) -> Line:
    place = as_place_of(value, "cell", "vertex")
    return look_up(board.spokes if place.part[0] == "v" else board.sides, place)


def _side_of(board: Board, cell: Value, direction: Value) -> Place | None:
    for edge, way in zip(_sides(board, cell), board.directions):
        if way == direction:
            return edge
    return None


def edge_between(board: Board, one: Value, other: Value) -> Place | None:
    a, b = as_place(one), as_place(other)
    return board.edge_between.get((a, b) if a < b else (b, a))


def whole_lines(board: Board) -> frozenset[Line]:
    """The rows and columns of the whole board, which stay the keys of clues on a sub-board."""
    try:
        return frozenset(board.rows + board.columns)
    except PzError:
        return frozenset()


def step(board: Board, place: Value, direction: Value) -> Place | None:
    if type(place) is Place and type(direction) is str and board.tiles:
        return board.step(place, direction)
    return _present(board).step(as_place(place), as_symbol(direction, "a direction"))


def _ray(board: Board, start: Value, direction: Value = "", over_holes: Value = False) -> Line:
    _present(board)
    place = as_place(start)
    if direction != "":
        return board.ray(place, as_symbol(direction, "a direction"), as_truth(over_holes))
    if place.part[0] != "o":
        raise error("E0502", "a ray needs a direction, unless it starts outside the board")
    return look_up(board.outside, place)[1]


def _opposite(board: Board, direction: Value) -> str:
    if (way := as_symbol(direction, "a direction")) not in COMPASS:
        raise error("E0503", f'expected a direction, but found "{way}"')
    return opposite(way)


def _is_cyclic(board: Board, line: Value) -> bool:
    if type(line) is Bag:
        line = line.items
    elif isinstance(line, frozenset):
        line = ordered(line)
    if type(line) is not tuple:
        raise mismatch("a list of places", line)
    return board.is_cyclic(tuple([as_place(place) for place in line if place is not None]))


@lru_cache(maxsize=32)
def blocks(board: Board, height: int, width: int) -> tuple[Line, ...]:
    _present(board)
    if height < 1 or width < 1 or height * width > len(board.cells):
        return ()
    if height * width * len(board.cells) > DEFAULT_BUDGET:
        raise error("E0510", f"blocks of {height}x{width} are too large to list on this board")
    found: dict[frozenset[Place], Line] = {}
    for block in board.blocks(height, width):
        found.setdefault(frozenset(block), block)
    return tuple(found.values())


def _boxes(board: Board, height: int, width: int) -> tuple[Line, ...]:
    _present(board)
    if len(board.directions) != 4:
        raise board.lacks("rectangular blocks")
    found: dict[tuple[int, ...], list[Place]] = {}
    for top, left, rows, columns in board.faces.values() or [(0, 0, board.height, board.width)]:
        if height < 1 or width < 1 or rows % height or columns % width:
            raise error("E0502", f"boxes of {height}x{width} do not tile this board")
        for row, column in product(range(rows), range(columns)):
            if (cell := Place(top + row, left + column)) in board.cell_set:
                found.setdefault((top, left, row // height, column // width), []).append(cell)
    return tuple(map(tuple, found.values()))


def _on_board(board: Board, place: Place | None) -> Place | None:
    return place if board.holds(place) else None


def _cell_at(board: Board, row: Value, column: Value) -> Place | None:
    return board.cells_by_position.get((as_number(row) - 1, as_number(column) - 1))


def _mirror(board: Board, place: Value, about: Value) -> Place | None:
    return _on_board(board, board.mirror(as_place(place), as_place(about)))


def _midpoint(board: Board, a: Value, b: Value) -> Place | None:
    return _on_board(board, board.midpoint(as_place(a), as_place(b)))


def _dot_product(board: Board, *places: Value) -> int:
    a, b, c, d = map(as_place, places)
    return (b.row - a.row) * (d.row - c.row) + (b.column - a.column) * (d.column - c.column)


def _side_of_line(board: Board, *places: Value) -> int:
    a, b, p = map(as_place, places)
    return (b.column - a.column) * (p.row - a.row) - (b.row - a.row) * (p.column - a.column)


def _shifted(board: Board, cell: Value, start: Value, end: Value) -> Place | None:
    places = map(as_place, (cell, start, end))
    (u, v, unit), (u0, v0, unit0), (u1, v1, unit1) = map(board.point_of, places)
    if unit0 != unit1:
        return None
    return _on_board(board, board.tile_at((u + u1 - u0, v + v1 - v0, unit)))


def lattice_of(board: Board) -> Lattice:
    if board.lattice is None:
        raise board.lacks("shapes")
    return board.lattice


def piece(board: Board, picture: Value, under: Value = "all") -> Shape:
    lattice = lattice_of(board)
    rows = enumerate(as_symbol(picture, 'a picture such as "##/#."').split("/"))
    points = [lattice.point(r, c) for r, row in rows for c, x in enumerate(row) if x != "."]
    return lattice.shape(points, check_motions(under))


def _polyominoes(board: Board, size: Value) -> tuple[Shape, ...]:
    lattice = lattice_of(board)
    if not 0 <= (cells := as_number(size)) <= 10:
        raise error("E0502", f"shapes are listed up to 10 cells, not {cells}")
    return polyforms(lattice, cells)


def _offsets(board: Board, shape: Value) -> tuple[tuple[int, int], ...]:
    return tuple(sorted(map(lattice_of(board).tile, as_shape(shape).points)))


def _placements(board: Board, shape: Value) -> tuple[frozenset[Place], ...]:
    return tuple(dict.fromkeys(map(frozenset, _present(board).placements(as_shape(shape)))))


def _present(board: Board) -> Board:
    """Refuses the board of a puzzle that only holds grids, where any rule would hold vacuously."""
    if not board.tiles:
        raise error(
            "E0501",
            "this puzzle only holds grids, and has no board of its own",
            None,
            "ask a grid, as in `g.cells`, `g.ray(c, d)` or `g.apart(g.shaded)`",
        )
    return board


VALUES = {
    "cells": Geometric(lambda board: _present(board).cell_set, "members"),
    "vertices": Geometric(lambda board: _present(board).vertex_set, "members"),
    "edges": Geometric(lambda board: frozenset(_present(board).ends), "members"),
    "rim": Geometric(lambda board: _present(board).rim, "rim"),
    "outside": Geometric(lambda board: tuple(_present(board).outside), "members"),
    "rows": Geometric(lambda board: _present(board).rows, "each"),
    "columns": Geometric(lambda board: _present(board).columns, "each"),
    "lines": Geometric(lambda board: _present(board).lines, "each"),
    "adjacent": Geometric(lambda board: _present(board).adjacent, "whole"),
    "touching": Geometric(lambda board: _present(board).touching, "whole"),
    "junctions": Geometric(lambda board: _present(board).junctions, "whole"),
    "directions": Geometric(lambda board: board.directions),
    "diagonals": Geometric(lambda board: board.diagonals),
    "height": Geometric(lambda board: _present(board).height),
    "width": Geometric(lambda board: _present(board).width),
}

FUNCTIONS = {
    "neighbours": Geometric(_neighbours, "members"),
    "surrounding": Geometric(_surrounding, "members"),
    "around": Geometric(lambda board, cell: _present(board).ring(as_place(cell)), "slots"),
    "step": Geometric(step, "slots"),
    "ray": Geometric(_ray, "prefix"),
    "facing": Geometric(lambda board, side: look_up(board.outside, as_place_of(side, "side"))[0]),
    "opposite": Geometric(_opposite),
    "direction": Geometric(lambda board, a, b: board.direction(as_place(a).spot, as_place(b).spot)),
    "corners": Geometric(_corners),
    "sides": Geometric(_sides, "members"),
    "side_of": Geometric(_side_of),
    "cells_at": Geometric(cells_at, "members"),
    "edge_between": Geometric(edge_between, "between"),
    "blocks": Geometric(lambda board, h, w: blocks(board, as_number(h), as_number(w)), "whole"),
    "boxes": Geometric(lambda board, h, w: _boxes(board, as_number(h), as_number(w)), "each"),
    "is_cyclic": Geometric(_is_cyclic),
    "row": Geometric(lambda board, place: as_place(place).row + 1),
    "column": Geometric(lambda board, place: as_place(place).column + 1),
    "cell_at": Geometric(_cell_at, "slots"),
    "kind": Geometric(lambda board, place: as_place(place).kind),
    "spot": Geometric(lambda board, place: as_place(place).spot),
    "mirror": Geometric(_mirror, "slots"),
    "shifted": Geometric(_shifted, "slots"),
    "midpoint": Geometric(_midpoint, "slots"),
    "dot_product": Geometric(_dot_product),
    "side_of_line": Geometric(_side_of_line),
    "piece": Geometric(piece),
    "polyominoes": Geometric(_polyominoes),
    "offsets": Geometric(_offsets),
    "placements": Geometric(_placements, "whole"),
    "letters": Geometric(lambda board, word: tuple(as_symbol(word).replace(" ", ""))),
    "digits": Geometric(lambda board, number: tuple(map(int, str(abs(as_number(number)))))),
}
