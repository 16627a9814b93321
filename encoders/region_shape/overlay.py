"""Whether two unknown sets of cells are congruent: slide both into a corner, and compare."""

from pzc.compiler.graph import groups
from pzc.compiler.graph.graph import Graph, memoized
from pzc.compiler.graph.literals import Bool, negate
from pzc.compiler.graph.structures import CellSet, Region
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.boards.lattice import Point
from pzc.compiler.model.values import Place


@memoized
def cells_of(graph: Graph, region: Region) -> dict[Place, Bool]:
    """Each cell that may be in the region, and whether it is."""
    if isinstance(region, CellSet):
        return region.members
    held = sorted(groups.members(graph, *region).items())
    return {region.network.cells[node]: truth for node, truth in held if truth is not False}


def overlays(graph: Graph, board: Board, a: Region, other: Board, b: Region, under: str) -> Bool:
    mine = _cornered(graph, board, a, "shifts")[0]
    truths = []
    for form in _cornered(graph, other, b, under):
        graph.spend(len(mine) + len(form))
        points = mine | form
        truths.append(
            graph.all_of([graph.agree(mine.get(p, False), form.get(p, False)) for p in points])
        )
    return graph.any_of(truths)


@memoized
def _cornered(graph: Graph, board: Board, region: Region, under: str) -> list[dict[Point, Bool]]:
    """After each motion, the set of points shifted until both least coordinates are 0."""
    assert board.lattice is not None
    members = cells_of(graph, region)
    images = board.lattice.images(map(board.point_of, members), under)
    return [_slide(graph, _slide(graph, dict(zip(i, members.values())), 0), 1) for i in images]


def _slide(graph: Graph, points: dict[Point, Bool], axis: int) -> dict[Point, Bool]:
    levels: dict[int, list[Bool]] = {}
    for point, truth in points.items():
        levels.setdefault(point[axis], []).append(truth)
    found: dict[Point, list[Bool]] = {}
    empty_so_far: Bool = True
    for level in sorted(levels):
        occupied = graph.any_of(levels[level])
        starts = graph.both(empty_so_far, occupied)
        for (u, v, unit), truth in points.items() if starts is not False else ():
            moved = (u, v - level, unit) if axis else (u - level, v, unit)
            if moved[axis] >= 0:
                found.setdefault(moved, []).append(graph.both(starts, truth))
        empty_so_far = graph.both(empty_so_far, negate(occupied))
    return {point: graph.any_of(truths) for point, truths in found.items()}
