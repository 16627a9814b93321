"""The built-ins on shapes. For an unknown set they only make a macro, which a pass encodes."""

from collections.abc import Sequence
from typing import TypeGuard, final

from pzc.compiler.graph.blocks import is_block
from pzc.compiler.graph.graph import Graph, memoized
from pzc.compiler.graph.literals import Bool
from pzc.compiler.graph.nodes import HasShape, IsRectangle, SameShape, Symmetric
from pzc.compiler.graph.structures import CellSet, GroupOf, Region
from pzc.compiler.ground.collections import AnySet
from pzc.compiler.ground.equality import Comparable
from pzc.compiler.ground.groups import Group
from pzc.compiler.ground.sets import as_set
from pzc.compiler.ground.terms import Term, is_fixed, wrong
from pzc.compiler.model import geometry
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.mismatch import as_place
from pzc.compiler.model.values import Place, Shape, Value


@memoized
def _region(graph: Graph, cells: AnySet) -> Region:
    if type(cells) is Group and (whole := cells.whole):
        if not cells.network.by_edges:
            for node in cells.network.nodes:
                as_place(node)
        return whole
    return _cell_set(graph, tuple([(as_place(key), t) for key, t in cells.members.items()]))


@memoized
def _cell_set(graph: Graph, members: tuple[tuple[Place, Bool], ...]) -> CellSet:
    return CellSet(dict(members))


def _places(cells: frozenset[Value]) -> frozenset[Place]:
    return frozenset(map(as_place, cells))


@final
class Outline(Comparable):
    """The shape of an unknown set."""

    like = Shape((), "all")

    def __init__(self, board: Board, cells: AnySet, under: str) -> None:
        self.graph = cells.graph
        self.board, self.cells, self.under = board, cells, under
        self.region = _region(self.graph, cells)

    def _can_be(self, shape: Term) -> TypeGuard[Shape]:
        """A shape from a grid of another tiling may be no shape's least form on this one."""
        if type(shape) is not Shape or shape.under != self.under:
            return False
        return _is_least_form(self.graph, self.board, shape)

    def is_among(self, options: Sequence[Term]) -> Bool:
        shapes = tuple(sorted({option for option in options if self._can_be(option)}))
        return bool(shapes) and self.graph.node(HasShape, self.board, self.region, shapes)

    def equals(self, other: Term) -> Bool:
        if type(other) is not Outline:
            return self.is_among((other,))
        a, b = self, other
        if (
            type(a.region) is GroupOf
            and type(b.region) is GroupOf
            and a.region.node > b.region.node
        ):
            a, b = b, a  # one node for both spellings
        return a.under == b.under and self.graph.node(
            SameShape, a.board, a.region, b.board, b.region, a.under
        )


@memoized
def _is_least_form(graph: Graph, board: Board, shape: Shape) -> bool:
    return board.lattice is None or board.lattice.shape(shape.points, shape.under) == shape


def shape_of(graph: Graph, board: Board, cells: Term, motions: Term) -> Term:
    if not is_fixed(motions):
        raise wrong("a symbol", motions)
    under = geometry.check_motions(motions)
    if type(cells) is Shape and board.lattice:
        return board.lattice.shape(cells.points, under)
    return _shape(
        graph, board, cells.cells if type(cells) is Outline else as_set(graph, cells), under
    )


@memoized
def _shape(graph: Graph, board: Board, cells: AnySet | frozenset[Value], under: str) -> Term:
    if isinstance(cells, frozenset):
        return board.shape(_places(cells), under)
    return Outline(board, cells, under)


def is_rectangle(graph: Graph, board: Board, places: Term, square: bool) -> Bool:
    cells = as_set(graph, places)
    if isinstance(cells, frozenset):
        return is_block(graph, board, _places(cells), square)
    return graph.node(IsRectangle, board, _region(graph, cells), square)


def symmetric(graph: Graph, board: Board, places: Term, about: Term) -> Bool:
    if about is None:
        return False
    if type(about) is not Place:
        raise wrong("a place", about)
    cells = as_set(graph, places)
    if isinstance(cells, frozenset):
        return all(board.mirror(cell, about) in cells for cell in _places(cells))
    return graph.node(Symmetric, board, _region(graph, cells), about)
