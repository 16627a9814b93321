"""Whether two unknown sets of cells are congruent: slide both into a corner, and compare."""

from pzc.compiler.graph import groups
from pzc.compiler.graph.graph import Graph, memoized
from pzc.compiler.graph.literals import Bool, negate
from pzc.compiler.graph.structures import CellSet, GroupOf, Region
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


def groups_overlay(graph: Graph, board: Board, a: GroupOf, b: GroupOf, under: str) -> Bool:
    """Like groups are equally large, so neither reaches further than the smaller can be long."""
    size = min(_largest(graph, group) for group in (a, b))
    length = 1 << (size - 1).bit_length()  # rounded up, so that a group's circuit is shared
    (near_a, strays_a), (near_b, strays_b) = (_near(graph, group, length) for group in (a, b))
    alike = overlays(graph, board, near_a, board, near_b, under)
    return graph.all_of((negate(strays_a), negate(strays_b), alike))


def _largest(graph: Graph, group: GroupOf) -> int:
    reach = len(groups.reachable_set(graph, *group).distances)
    return min(reach, group.network.size_bounds(group.node)[1])


@memoized
def _near(graph: Graph, group: GroupOf, length: int) -> tuple[Region, Bool]:
    """The members that a group of this size could have, and whether it has any other."""
    distances = groups.reachable_set(graph, *group).distances
    if max(distances.values()) < length:
        return group, False
    held = sorted(groups.members(graph, *group).items())
    near = {group.network.cells[node]: t for node, t in held if distances[node] < length}
    return CellSet(near), graph.any_of([t for node, t in held if distances[node] >= length])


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
