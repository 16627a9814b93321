"""The built-ins that only read the board or work on fixed data.

They involve no unknowns, so the grounder and the evaluator both call them. On the sub-board of an
`obeys`, each of the two cuts the result down as its `mask` says:

keep: unchanged. members: only the places that have a cell on the sub-board.
prefix: up to the first place off it. first: the first cell on it in front of the argument.
whole: only the lists that lie wholly on it. each: `members` of each list, without the empty ones.
slots: none in place of a place that is off it, in a list or alone.
rim: the cells on it that are on the rim, or beside a cell off it.
along: the vertices that an edge on it joins to the argument.
between: none unless both arguments, and the edge between them, are on it.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from pzc.compiler.model.boards.board import Board, Line, Pair, opposite
from pzc.compiler.model.boards.lattice import UNDER, polyforms
from pzc.compiler.model.budget import DEFAULT_BUDGET
from pzc.compiler.model.values import Place, Shape, Value
from pzc.grammar.diagnostics import PzError, error


class Geometric(NamedTuple):
    compute: Callable[..., Value]  # takes the board first; none in any argument gives none
    mask: str = "keep"


def cells_at(board: Board, place: Place) -> Line:
    kind = place.part[0]
    if kind == "v":
        return board.cells_at_vertex[place]
    if kind == "e":
        return board.cells_at_edge[place]
    return board.outside[place][1][:1] if kind == "o" else (place.spot,)


def support(board: Board, place: Place) -> Line:
    """A place is on a sub-board when one of these cells is. Outside, they are its whole line."""
    return board.outside[place][1] if place.part[0] == "o" else cells_at(board, place.spot)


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


def default_links(board: Board, places: "frozenset[Value] | dict[Value, Value]") -> list[Pair]:
    """What joins places without a `by`: shared edges, and an outside position to its cell."""
    kinds = {place.part[0] for place in places if type(place) is Place}
    pairs: list[Pair] = []
    if "c" in kinds and 8 * len(places) < len(board.cells):
        # A rule about each room must not read the whole board each time.
        near = board.neighbours
        pairs += sorted((a, b) for a in places if a in near for b in near[a] if a < b)
    elif "c" in kinds:
        pairs += board.adjacent
    if "v" in kinds:
        pairs += sorted(board.ends.values())
    if "o" in kinds:
        pairs += [(min(o, ray[0]), max(o, ray[0])) for o, (_, ray) in board.outside.items()]
    return [pair for pair in pairs if pair[0] in places and pair[1] in places]


def check_motions(under: Value) -> str:
    if under not in UNDER:
        raise error("E0502", f'`under` is "shifts", "turns" or "all", not {under!r}')
    return str(under)


def _neighbours(board: Board, place: Place) -> Line:
    _present(board)
    kind = place.part[0]
    if kind == "c":
        return board.neighbours[place]
    return board.vertex_neighbours[place] if kind == "v" else cells_at(board, place)


def _sides(board: Board, place: Place) -> Line:
    return board.spokes[place] if place.part[0] == "v" else board.sides[place]


def edge_between(board: Board, a: Place, b: Place) -> Place | None:
    return board.edge_between.get((min(a, b), max(a, b)))


def whole_lines(board: Board) -> frozenset[Line]:
    """The rows and columns. As keys they stay whole on a sub-board, where `rows` are cut."""
    try:
        return frozenset(board.rows + board.columns)
    except PzError:
        return frozenset()


def _ray(board: Board, place: Place, direction: str = "", over_holes: bool = False) -> Line:
    _present(board)
    if direction:
        return board.ray(place, direction, over_holes)
    if place.part[0] != "o":
        raise error("E0502", "a ray needs a direction, unless it starts outside the board")
    return board.outside[place][1]


@lru_cache(maxsize=32)
def _blocks(board: Board, height: int, width: int) -> tuple[Line, ...]:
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


def _shifted(board: Board, cell: Place, start: Place, end: Place) -> Place | None:
    (u, v, unit), (u0, v0, unit0), (u1, v1, unit1) = map(board.point_of, (cell, start, end))
    if unit0 != unit1:
        return None
    return _on_board(board, board.tile_at((u + u1 - u0, v + v1 - v0, unit)))


def piece(board: Board, picture: str, under: str = "all") -> Shape:
    if board.lattice is None:
        raise board.lacks("shapes")
    rows = enumerate(picture.split("/"))
    points = [board.lattice.point(r, c) for r, row in rows for c, x in enumerate(row) if x != "."]
    return board.lattice.shape(points, check_motions(under))


def _polyominoes(board: Board, size: int) -> tuple[Shape, ...]:
    if board.lattice is None:
        raise board.lacks("shapes")
    if not 0 <= size <= 10:
        raise error("E0502", f"shapes are listed up to 10 cells, not {size}")
    return polyforms(board.lattice, size)


def _offsets(board: Board, shape: Shape) -> tuple[tuple[int, int], ...]:
    if board.lattice is None:
        raise board.lacks("shapes")
    return tuple(sorted(map(board.lattice.tile, shape.points)))


def _placements(board: Board, shape: Shape) -> tuple[frozenset[Place], ...]:
    _present(board)
    return tuple(dict.fromkeys(map(frozenset, board.placements(shape))))


def _present(board: Board) -> Board:
    """A rule over the places of a host that has none would hold, and say nothing."""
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
    "surrounding": Geometric(lambda board, cell: _present(board).surrounding[cell], "members"),
    "around": Geometric(lambda board, cell: _present(board).ring(cell), "slots"),
    "step": Geometric(lambda board, p, d: _present(board).step(p, d), "slots"),
    "ray": Geometric(_ray, "prefix"),
    "facing": Geometric(lambda board, side: board.outside[side][0]),
    "opposite": Geometric(lambda board, direction: opposite(direction)),
    "direction": Geometric(lambda board, start, end: board.direction(start.spot, end.spot)),
    "corners": Geometric(lambda board, p: board.ends[p] if p.part[0] == "e" else board.corners[p]),
    "sides": Geometric(_sides, "members"),
    "cells_at": Geometric(cells_at, "members"),
    "edge_between": Geometric(edge_between, "between"),
    "blocks": Geometric(_blocks, "whole"),
    "boxes": Geometric(_boxes, "each"),
    "is_cyclic": Geometric(lambda board, line: board.is_cyclic(line)),
    "row": Geometric(lambda board, place: place.row + 1),
    "column": Geometric(lambda board, place: place.column + 1),
    "cell_at": Geometric(lambda board, r, c: _on_board(board, Place(r - 1, c - 1)), "slots"),
    "kind": Geometric(lambda board, place: place.kind),
    "spot": Geometric(lambda board, place: place.spot),
    "mirror": Geometric(lambda board, p, about: _on_board(board, board.mirror(p, about)), "slots"),
    "shifted": Geometric(_shifted, "slots"),
    "midpoint": Geometric(lambda board, a, b: _on_board(board, board.midpoint(a, b)), "slots"),
    "piece": Geometric(piece),
    "polyominoes": Geometric(_polyominoes),
    "offsets": Geometric(_offsets),
    "placements": Geometric(_placements, "whole"),
    "letters": Geometric(lambda board, word: tuple(word.replace(" ", ""))),
    "digits": Geometric(lambda board, number: tuple(map(int, str(abs(number))))),
}
