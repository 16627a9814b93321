"""Replaces each macro about a shape by the cheapest circuit that the other constraints allow.

A group with an exact cover is tested on each of its listed sets. Any other region is tested on the
placements of each shape. Both say just what the macro does, so no solution is lost.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import TypeVar, cast

from pzc.compiler.graph.blocks import is_block
from pzc.compiler.graph.graph import Graph, memoized
from pzc.compiler.graph.groups import component_count, count_in_group, is_group, reachable_set
from pzc.compiler.graph.literals import Bool, negate, settled
from pzc.compiler.graph.nodes import (
    Congruent,
    HasShape,
    IsRectangle,
    Mirrored,
    SameShape,
    Symmetric,
)
from pzc.compiler.graph.numbers import count_true, equals, same_case, weighted_sum
from pzc.compiler.graph.structures import ANY_GROUP, GroupOf, Network, Region
from pzc.compiler.graph.symbolic import Number
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.mismatch import located
from pzc.compiler.model.values import Place, Shape, Value
from pzc.encoders.region_shape.overlay import cells_of, overlays
from pzc.encoders.region_shape.partition import mirror_image
from pzc.encoders.region_shape.rectangles import is_rectangle
from pzc.grammar.diagnostics import PzError, error

_ShapeMacro = HasShape | SameShape | IsRectangle | Symmetric
_Banks = dict[tuple[Board, Region, str], tuple[Shape, ...]]
_Case = TypeVar("_Case")
_Listed = dict[frozenset[Place], Bool]


def expand_shapes(graph: Graph) -> None:
    """Takes all the constraints, with the groups' encodings chosen, and leaves no shape macro."""
    macros = [(lit, lit.node) for lit in graph.macros if isinstance(lit.node, _ShapeMacro)]
    banks: _Banks = {
        (node.board, node.region, node.shapes[0].under): node.shapes
        for lit, node in macros
        if isinstance(node, HasShape) and lit.value
    }
    for lit, node in macros:
        regions = [node.region, node.other] if isinstance(node, SameShape) else [node.region]
        if any(isinstance(region, GroupOf) and region.node == ANY_GROUP for region in regions):
            continue
        graph.begin(node.origin)
        try:
            graph.replace(lit, _meaning(graph, node, banks, lit.value is True))
        except PzError as problem:
            span = node.origin.statement.span
            raise located(problem, span) if span else problem from None


def _meaning(graph: Graph, node: _ShapeMacro, banks: _Banks, is_demanded: bool) -> Bool:
    board, region = node.board, node.region
    listed = _listed(graph, region)
    way = "from the exact cover" if listed is not None else _WAYS[type(node)]
    graph.note_choice(node.origin.statement.name, way)
    if isinstance(node, SameShape):
        return _same_shape(graph, node, banks)
    if isinstance(node, HasShape):
        return _has_shape(graph, board, region, node.shapes)
    if isinstance(node, IsRectangle):
        if listed is None:
            return is_rectangle(graph, board, region, node.square)
        return _passes(graph, listed, _block_test(graph, board, node.square))
    about = node.about
    if listed is not None:
        return _passes(
            graph, listed, lambda part: all(board.mirror(c, about) in part for c in part)
        )
    if is_demanded and isinstance(region, GroupOf) and region.network.board is board:
        reachable = reachable_set(graph, *region)
        graph.spend(len(reachable.distances))
        image = mirror_image(graph, region.network, about)
        return graph.node(Mirrored, reachable, tuple([(n, image(n)) for n in reachable.distances]))
    cells = cells_of(graph, region)
    images = [(settled(truth), board.mirror(cell, about)) for cell, truth in cells.items()]
    return graph.all_of(
        [graph.implies(t, p is not None and cells.get(p, False)) for t, p in images]
    )


_WAYS: dict[type, str] = {
    HasShape: "placements",
    SameShape: "shapes compared",
    IsRectangle: "rectangle circuit",
    Symmetric: "mirror images",
}


@memoized
def _listed(graph: Graph, region: Region) -> _Listed | None:
    """Each set that the region can be, and whether it is; if it has an exact cover."""
    if not isinstance(region, GroupOf) or region.network.cover is None:
        return None
    parts = {**_on_places(region.network, region.network.cover[region.node])}
    parts[frozenset()] = negate(region.network.present[region.node])
    return {part: truth for part, truth in parts.items() if settled(truth) is not False}


def _on_places(network: Network, parts: dict[frozenset[Value], Bool]) -> _Listed:
    """The same sets: `cells` refuses a network with any other node than a place."""
    return cast(_Listed, parts) if network.cells else {}


def _passes(graph: Graph, listed: dict[_Case, Bool], test: Callable[[_Case], bool]) -> Bool:
    found: dict[bool, list[Bool]] = {True: [], False: []}
    for part, truth in listed.items():
        found[test(part)].append(truth)
    if len(found[True]) <= len(found[False]):
        return graph.any_of(found[True])
    return negate(graph.any_of(found[False]))


@memoized
def _shaper(graph: Graph, board: Board, under: str) -> Callable[[frozenset[Place]], Shape]:
    """Most listed sets are shifts of a few, so a shape is worked out once for all its shifts."""
    if board.wraps or board.lattice is None:
        return cache(partial(board.shape, under=under))
    known: dict[tuple[int, ...], Shape] = {}

    @cache
    def code(cell: Place) -> int:
        u, v, unit = board.point_of(cell)
        return (u << 40) + (v << 8) + unit

    @cache
    def shape_of(cells: frozenset[Place]) -> Shape:
        codes = sorted(map(code, cells))
        shift = codes[0] >> 8 << 8 if codes else 0
        key = tuple([each - shift for each in codes])
        if key not in known:
            known[key] = board.shape(cells, under)
        return known[key]

    return shape_of


@memoized
def _block_test(graph: Graph, board: Board, square: bool) -> Callable[[frozenset[Place]], bool]:
    return cache(partial(is_block, graph, board, square=square))


@memoized
def _size(graph: Graph, region: Region) -> int | Number:
    if isinstance(region, GroupOf):
        return count_in_group(graph, component_count(graph, region.network, None), region.node)
    return count_true(graph, region.members.values())


@memoized
def _has_shape(graph: Graph, board: Board, region: Region, shapes: tuple[Shape, ...]) -> Bool:
    if (listed := _listed(graph, region)) is not None:
        under, bank = shapes[0].under, set(shapes)
        if len(bank) == 1:  # the others are likely to be asked about too
            return _passes(graph, _by_shape(graph, board, region, under) or {}, bank.__contains__)
        shape_of = _shaper(graph, board, under)
        return _passes(graph, listed, lambda part: shape_of(part) in bank)
    is_piece = isinstance(region, GroupOf) and region.is_piece_of(board)
    truths = []
    for size in sorted({len(shape.points) for shape in shapes}):
        sized = (is_piece and size > 0) or equals(_size(graph, region), size)
        laid = [_covers(graph, board, region, s) for s in shapes if len(s.points) == size]
        truths.append(graph.both(sized, graph.any_of(laid)))
    return graph.any_of(truths)


@memoized
def _covers(graph: Graph, board: Board, region: Region, shape: Shape) -> Bool:
    """Whether the region covers some placement of the shape; or for a group, is one."""
    if not shape.points:
        return True
    if isinstance(region, GroupOf) and region.is_piece_of(board):
        return graph.any_of(_placed_groups(graph, region.network, shape).get(region.node, ()))
    cells = cells_of(graph, region)
    graph.spend(8 * len(cells))
    laid = board.placements(shape, frozenset(cells))
    return graph.any_of([graph.all_of([cells[cell] for cell in placement]) for placement in laid])


@memoized
def _placed_groups(graph: Graph, network: Network, shape: Shape) -> dict[int, list[Bool]]:
    """For each node, whether its group is each placement of the shape."""
    through: dict[int, list[Bool]] = {}
    for cells in network.board.placements(shape, frozenset(network.cells)):
        nodes = [network.number[cell] for cell in cells]
        graph.spend(len(nodes))
        if network.can_join(nodes):
            truth = is_group(graph, network, nodes)
            for node in nodes:
                through.setdefault(node, []).append(truth)
    return through


@memoized
def _by_shape(graph: Graph, board: Board, region: Region, under: str) -> dict[Shape, Bool] | None:
    listed = _listed(graph, region)
    found: dict[Shape, list[Bool]] = {}
    shape_of = _shaper(graph, board, under)
    for part, truth in listed.items() if listed else ():
        found.setdefault(shape_of(part), []).append(truth)
    return None if listed is None else {shape: graph.any_of(ts) for shape, ts in found.items()}


def _same_shape(graph: Graph, node: SameShape, banks: _Banks) -> Bool:
    sides = (node.board, node.region), (node.other_board, node.other)
    mine, theirs = (_by_shape(graph, *side, node.under) for side in sides)
    if mine is not None and theirs is not None:
        return same_case(graph, mine, theirs)
    options = [mine, theirs, *(banks.get((*side, node.under)) for side in sides)]
    bank = next((shapes for shapes in options if shapes is not None), None)
    if bank is not None:
        lattices = [board.lattice for board, _ in sides if board.lattice]
        # A shape from a grid of another tiling may be no shape's least form on this one.
        shared = [s for s in bank if all(each.shape(s.points, s.under) == s for each in lattices)]
        return graph.any_of(
            [
                graph.all_of([_has_shape(graph, *side, (shape,)) for side in sides])
                for shape in shared
            ]
        )
    for board, _ in sides:
        if board.wraps or board.lattice is None:
            raise error(
                "E0506",
                f"on a {board.kind} board, two unknown shapes can be compared only after a"
                " rule has limited them to a bank or a small size",
            )
    if node.board.lattice != node.other_board.lattice:
        raise error("E0506", "unknown shapes on different tilings cannot be compared")
    a, b, cells = node.region, node.other, node.board.cell_set
    are_on_board = all(isinstance(x, GroupOf) and cells.issuperset(x.network.nodes) for x in (a, b))
    if are_on_board and isinstance(a, GroupOf) and isinstance(b, GroupOf):
        return _congruent(graph, node, a, b)
    return overlays(graph, *sides[0], *sides[1], node.under)


def _congruent(graph: Graph, node: SameShape, a: GroupOf, b: GroupOf) -> Bool:
    here, there = a.network.present[a.node], b.network.present[b.node]
    same_size = equals(weighted_sum(graph, [(_size(graph, a), 1), (_size(graph, b), -1)]), 0)
    implied = graph.all_of((here, there, same_size))
    alike = graph.node(Congruent, node.board, a, b, node.under, implied)
    return graph.either(alike, graph.both(negate(here), negate(there)))
