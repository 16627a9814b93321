"""Geometry of figures: whether a reader can see where each one lies."""

import math
from collections import Counter
from collections.abc import Container, Sequence
from itertools import pairwise

from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.traversal import components
from pzc.compiler.model.values import Place, Value
from pzc.pictures.plane import Plane, Spot, Trace, between

_CLEARANCE = 0.42  # from a jump to a centre that it passes; a knight's move leaves 0.45


def fit_on_grid(plane: Plane, areas: dict[Value, frozenset[Place]], filled: bool) -> bool:
    """Whether outlines along the grid's own lines would tell the areas from the gaps among them."""
    cells = [cell for area in areas.values() for cell in area]
    rest = plane.board.cell_set - set(cells)
    if len(cells) + len(rest) != len(plane.board.cells):
        return False
    if filled or not rest:
        return True
    spacious = len(rest) > max(map(len, areas.values()), default=0)
    return spacious and not run_together(plane.board, areas) and is_one_piece(plane, rest)


def is_one_piece(plane: Plane, places: frozenset[Place]) -> bool:
    """Whether they are connected. An outside position joins its cell and those beside it."""
    board = plane.board
    table = {place: set(board.neighbours.get(place, ())) for place in places}
    for side in (place for place in places if place.kind == "side"):
        for other in places:
            if math.dist(plane.centre(side), plane.centre(other)) < 1.1:
                table[side].add(other)
                table[other].add(side)
    return len(list(components(places, table.__getitem__))) == 1


def run_together(board: Board, areas: dict[Value, frozenset[Place]]) -> set[Value]:
    """The keys of the areas that overlap another, or share an edge with one."""
    held = Counter(place for area in areas.values() for place in area)
    return {
        key
        for key, area in areas.items()
        for place in area
        for near in (place, *board.neighbours.get(place, ()))
        if held[near] > (near in area)
    }


def stray_rings(plane: Plane, figures: list[tuple[Place, ...]]) -> set[Value]:
    """The figures whose ring jumps, or does not enclose its own centre and no other."""
    centres = {figure[0]: plane.centre(figure[0]) for figure in figures}
    stray: set[Value] = set()
    for figure in figures:
        polygon = [plane.centre(cell) for cell in figure[1:]]
        inside = [c for c, at in centres.items() if c not in figure[1:] and _holds(polygon, at)]
        jumps = any(is_jump(plane, *step) for step in pairwise(figure[1:] + figure[1:2]))
        if jumps or inside != [figure[0]]:
            stray.add(figure)
    return stray


def _holds(polygon: Trace, spot: Spot) -> bool:
    x, y = spot
    sides = list(pairwise(polygon + polygon[:1]))
    if any(math.dist(spot, _nearest(a, b, spot)) < 0.01 for a, b in sides):
        return False
    crossed = [(a, b) for a, b in sides if (a[1] > y) != (b[1] > y)]
    return sum(between(a, b, (y - a[1]) / (b[1] - a[1]))[0] > x for a, b in crossed) % 2 == 1


def is_jump(plane: Plane, start: Place, end: Place) -> bool:
    """Whether a step joins two cells, or two vertices, that do not touch."""
    board = plane.board
    if start == end or start.kind != end.kind or not (board.holds(start) and board.holds(end)):
        return False
    if start.kind == "vertex":
        return set(board.cells_at_vertex[start]).isdisjoint(board.cells_at_vertex[end])
    return start.kind == "cell" and end not in (
        board.surrounding[start] if plane.tiled else board.neighbours[start]
    )


def detour(plane: Plane, start: Place, end: Place) -> Trace:
    """The route of a jump: straight, but bending round each centre that it would cross."""
    a, b = plane.centre(start), plane.centre(end)
    length = math.dist(a, b) or 1.0
    normal = ((b[1] - a[1]) / length, (a[0] - b[0]) / length)
    middle = between(plane.centre(plane.board.cells[0]), plane.centre(plane.board.cells[-1]))
    bends = []
    for spot in plane.centres_near(start.kind, a, b):
        foot = _nearest(a, b, spot)
        if math.dist(foot, spot) < _CLEARANCE and foot not in (a, b):
            beside = (spot[0] - foot[0]) * normal[0] + (spot[1] - foot[1]) * normal[1]
            if abs(beside) < 0.01:  # either way would do, so keep off the frame
                beside = (spot[0] - middle[0]) * normal[0] + (spot[1] - middle[1]) * normal[1]
            away = -0.28 if beside > 0 else 0.28
            for ahead in (-0.25, 0.25):
                x, y = between(spot, (spot[0] + b[0] - a[0], spot[1] + b[1] - a[1]), ahead / length)
                bends.append((x + away * normal[0], y + away * normal[1]))
    return [a, *sorted(bends, key=lambda bend: math.dist(a, _nearest(a, b, bend))), b]


def _nearest(a: Spot, b: Spot, spot: Spot) -> Spot:
    """The point of the segment that is closest to `spot`."""
    along = (spot[0] - a[0]) * (b[0] - a[0]) + (spot[1] - a[1]) * (b[1] - a[1])
    share = along / (math.dist(a, b) ** 2 or 1)
    return a if share < 1e-6 else b if share > 1 - 1e-6 else between(a, b, share)


def areas_within(
    board: Board, cells: Sequence[Place], walls: Container[Value]
) -> list[frozenset[Place]]:
    """The pieces into which walls along these edges cut the cells."""
    table = {
        cell: [c for e in board.sides[cell] if e not in walls for c in board.cells_at_edge[e]]
        for cell in cells
    }
    return [frozenset(piece) for piece in components(cells, table.__getitem__)]
