"""The shape of an unknown set of cells."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from itertools import count, product, takewhile

from pzc.compiler.graph.graph import Bit, Graph, Truth, negate, settled
from pzc.compiler.ground.collections import AnySet, make_set
from pzc.compiler.ground.equality import Comparable, equal
from pzc.compiler.ground.groups import Group, Grouping
from pzc.compiler.ground.lists import leading
from pzc.compiler.ground.numbers import at_least, count_true, equals, weighted_sum
from pzc.compiler.ground.sets import as_set, equal_sets, members_of
from pzc.compiler.model import geometry
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.boards.lattice import Point
from pzc.compiler.model.values import Place, Shape, Value, ordered
from pzc.grammar.diagnostics import error


def set_size(graph: Graph, cells: AnySet) -> Value:
    return cells.size() if type(cells) is Group else count_true(graph, cells.members.values())


class Outline(Comparable):
    def __init__(self, board: Board, cells: AnySet, under: str) -> None:
        self.graph = cells.graph
        self.board, self.cells, self.under = board, cells, under
        self.bank: tuple[Shape, ...] | None = None  # once the puzzle demands one of these
        self._equal: dict[Value, Truth] = {}

    def _placements(self, shape: Shape) -> list[Truth]:
        """For each way to lay the shape, whether the set covers it, or for a group, is it."""
        cells = self.cells
        if type(cells) is Group and cells.is_piece_of(self.board):
            return _as_group(cells.grouping, cells.node, shape)
        members = cells.members
        self.graph.spend(8 * len(members))
        laid = self.board.placements(shape, frozenset(members))
        return [self.graph.all_of([members[cell] for cell in placement]) for placement in laid]

    def _can_be(self, shape: Value) -> bool:
        """A shape from a grid of another tiling may be no shape's least form on this one."""
        if type(shape) is not Shape or shape.under != self.under:
            return False
        lattice = self.board.lattice
        return lattice is None or lattice.shape(shape.points, self.under) == shape

    def is_among(self, options: tuple[Value, ...]) -> Truth:
        graph, cells = self.graph, self.cells
        shapes = tuple(filter(self._can_be, dict.fromkeys(options)))
        is_group = type(cells) is Group and cells.is_piece_of(self.board)
        truths = []
        for size in sorted({len(shape.points) for shape in shapes}):
            sized = (is_group and size > 0) or equals(set_size(graph, cells), size)
            laid = [self._covers(shape) for shape in shapes if len(shape.points) == size]
            truths.append(graph.both(sized, graph.any_of(laid)))
        among = graph.any_of(truths)
        if isinstance(among, Bit):
            graph.on_demand.setdefault(among, lambda: setattr(self, "bank", shapes))
        return among

    def _covers(self, shape: Shape) -> Truth:
        key = ("covers", shape)
        if key not in self._equal:
            self._equal[key] = not shape.points or self.graph.any_of(self._placements(shape))
        return self._equal[key]

    def equals(self, other: Value) -> Truth:
        if other not in self._equal:
            self._equal[other] = self._compare(other)
        return self._equal[other]

    def _compare(self, other: Value) -> Truth:
        graph = self.graph
        if type(other) is not Outline:
            return self.is_among((other,))
        if other.under != self.under:
            return False
        bank = self.bank if self.bank is not None else other.bank
        if bank is not None:
            return graph.any_of([graph.both(self.equals(s), other.equals(s)) for s in bank])
        for board in (self.board, other.board):
            if board.wraps or board.lattice is None:
                raise error(
                    "E0506",
                    f"on a {board.kind} board, two unknown shapes can be compared only after a"
                    " rule has limited them to a bank or a small size",
                )
        if self.board.lattice != other.board.lattice:
            raise error("E0506", "unknown shapes on different tilings cannot be compared")
        a, b = self.cells, other.cells
        if type(a) is Group and type(b) is Group and self._is_whole(a) and self._is_whole(b):
            return self._congruent(a, b, other)
        return self._overlays(other)

    def _is_whole(self, group: Group) -> bool:
        return group.within is None and self.board.cell_set.issuperset(group.grouping.network.nodes)

    def _congruent(self, a: Group, b: Group, other: Outline) -> Truth:
        graph, first, second = self.graph, a.grouping.network, b.grouping.network
        here, there = first.present[a.node], second.present[b.node]
        present = graph.both(here, there)
        implied = graph.both(present, equal(graph, a.size(), b.size()))

        def circuit() -> Truth:
            graph.origin = alike.origin
            return graph.both(present, self._overlays(other))

        alike = graph.new(
            "congruent", (first, a.node, second, b.node, implied, self.board, self.under, circuit)
        )
        return graph.either(alike, graph.both(negate(here), negate(there)))

    def _overlays(self, other: Outline) -> Truth:
        graph, mine = self.graph, self._cornered("shifts")[0]
        return graph.any_of([equal_sets(graph, mine, form) for form in other._cornered(self.under)])

    def _cornered(self, under: str) -> list[Value]:
        """After each motion, the set of points shifted until both least coordinates are 0."""
        key = ("cornered", self.board.lattice, self.cells, under)
        if key not in self.graph.shared:
            assert self.board.lattice is not None
            members = self.cells.members
            images = self.board.lattice.images(map(self.board.point_of, members), under)
            forms = [dict(zip(image, members.values())) for image in images]
            self.graph.shared[key] = [
                make_set(self.graph, _slide(self.graph, _slide(self.graph, form, 0), 1))
                for form in forms
            ]
        found: list[Value] = self.graph.shared[key]
        return found


def _slide(graph: Graph, points: dict[Point, Truth], axis: int) -> dict[Value, Truth]:
    levels: dict[int, list[Truth]] = {}
    for point, truth in points.items():
        levels.setdefault(point[axis], []).append(truth)
    found: dict[Point, list[Truth]] = {}
    empty_so_far: Truth = True
    for level in sorted(levels):
        occupied = graph.any_of(levels[level])
        starts = graph.both(empty_so_far, occupied)
        for (u, v, unit), truth in points.items() if starts is not False else ():
            moved = (u, v - level, unit) if axis else (u - level, v, unit)
            if moved[axis] >= 0:
                found.setdefault(moved, []).append(graph.both(starts, truth))
        empty_so_far = graph.both(empty_so_far, negate(occupied))
    return {point: graph.any_of(truths) for point, truths in found.items()}


def _as_group(grouping: Grouping, node: int, shape: Shape) -> list[Truth]:
    """Whether the node's group is each placement of the shape."""
    graph, network = grouping.graph, grouping.network
    key = ("laid", grouping, shape)
    if key not in graph.shared:
        through: dict[int, list[Truth]] = {}
        for cells in grouping.board.placements(shape, frozenset(network.nodes)):
            nodes = [network.number[cell] for cell in cells]
            graph.spend(len(nodes))
            if network.is_connected(nodes):
                truth = grouping.is_group(nodes)
                for held in nodes:
                    through.setdefault(held, []).append(truth)
        graph.shared[key] = through
    found: list[Truth] = graph.shared[key].get(node, [])
    return found


def shape_of(graph: Graph, board: Board, cells: Value, under: str) -> Value:
    geometry.check_motions(under)
    if type(cells) is Shape and board.lattice:
        return board.lattice.shape(cells.points, under)
    if type(cells) is Outline:
        cells = cells.cells
    cells = as_set(graph, cells)
    key = ("shape", board, cells, under)
    if key not in graph.shared:
        fixed = isinstance(cells, frozenset)
        graph.shared[key] = board.shape(cells, under) if fixed else Outline(board, cells, under)
    return graph.shared[key]


def is_rectangle(graph: Graph, board: Board, cells: Value, square: bool) -> Truth:
    cells = as_set(graph, cells)
    is_group = type(cells) is Group and cells.is_piece_of(board)
    if is_group and (board.kind == "square" or (board.wraps and not square)):
        return _group_is_rectangle(cells, square)
    if board.kind != "square":
        return _is_block(graph, board, cells, square)
    if isinstance(cells, frozenset):
        rows, columns = [cell.row for cell in cells], [cell.column for cell in cells]
        height = max(rows, default=0) - min(rows, default=0) + 1
        width = max(columns, default=0) - min(columns, default=0) + 1
        return len(cells) == height * width and (height == width or not square)
    members = cells.members
    grid = _grid(members)
    rows_used = [graph.any_of(members.get(c, False) for c in line) for line in grid]
    columns_used = [graph.any_of(members.get(c, False) for c in line) for line in zip(*grid)]
    truths = [
        graph.any_of((negate(across), negate(down), members.get(Place(row, column), False)))
        for (row, across), (column, down) in product(enumerate(rows_used), enumerate(columns_used))
    ]
    for used in (rows_used, columns_used):
        starts = [graph.both(here, negate(before)) for here, before in zip(used, [False, *used])]
        truths.append(equals(count_true(graph, starts), 1))
    if square:
        difference = [(t, 1) for t in rows_used] + [(t, -1) for t in columns_used]
        truths.append(equals(weighted_sum(graph, difference), 0))
    return graph.all_of(truths)


def _grid(cells: Collection[Place]) -> list[list[Place]]:
    """As far as the cells go, since those of another grid may lie beyond the board."""
    height = max([cell.row + 1 for cell in cells], default=0)
    width = max([cell.column + 1 for cell in cells], default=0)
    return [[Place(row, column) for column in range(width)] for row in range(height)]


def every_block(graph: Graph, board: Board, square: bool) -> dict[frozenset[Place], None]:
    """Each once. Over a fold, a block may be longer than the board's picture is high or wide."""
    key = ("blocks", board, square)
    if key not in graph.shared:
        blocks = partial(geometry.FUNCTIONS["blocks"].compute, board)
        graph.shared[key] = dict.fromkeys(
            frozenset(block)
            for height in takewhile(lambda height: blocks(height, 1), count(1))
            for width in takewhile(partial(blocks, height), count(1))
            if height == width or not square
            for block in blocks(height, width)
        )
    found: dict[frozenset[Place], None] = graph.shared[key]
    return found


def _is_block(graph: Graph, board: Board, cells: Value, square: bool) -> Truth:
    blocks = every_block(graph, board, square)
    if isinstance(cells, frozenset):
        return cells in blocks
    return graph.any_of([equal_sets(graph, cells, block) for block in blocks])


def _group_is_rectangle(group: Group, square: bool) -> Truth:
    """A connected set is a rectangle when it has no inward corner."""
    grouping, graph, board = group.grouping, group.graph, group.grouping.board
    number = grouping.network.number

    def linked(a: Place | None, b: Place | None) -> Truth:
        return (
            a in number and b in number and (grouping.link_between(number[a], number[b]) or False)
        )

    def is_bend(cell: Place, across: str, down: str) -> Truth:
        a, b = board.step(cell, across), board.step(cell, down)
        beyond = a and board.step(a, down)
        return graph.all_of((linked(cell, a), linked(cell, b), negate(linked(a, beyond))))

    key = ("bends", grouping)
    if key not in graph.shared:
        turns = list(product("ew", "ns"))
        bends = {cell: graph.any_of(is_bend(cell, *turn) for turn in turns) for cell in number}
        graph.shared[key] = make_set(graph, bends)
    cell = grouping.network.nodes[group.node]
    bent = at_least(group.narrowed(graph.shared[key], True).size(), 1)
    truth = graph.both(grouping.network.present[group.node], negate(bent))
    if square:
        spans = []
        for axis in ("ew", "ns"):
            rays = [(cell, *board.ray(cell, way)) for way in axis]
            arms = [leading(graph, tuple(map(linked, ray, ray[1:]))) for ray in rays]
            spans.append(weighted_sum(graph, [(arm, 1) for arm in arms]))
        truth = graph.both(truth, equal(graph, *spans))
    return truth


def symmetric(graph: Graph, board: Board, cells: Value, about: Place | None) -> Truth:
    if about is None:
        return False
    cells = as_set(graph, cells)
    members = members_of(cells)
    return graph.all_of(
        [
            graph.implies(settled(members[cell]), members.get(board.mirror(cell, about), False))
            for cell in ordered(members)
        ]
    )


def demand_symmetry(board: Board, cells: Value, about: Value) -> None:
    """A group that must be symmetric holds no cell whose mirror image it cannot hold."""
    if type(cells) is not Group or cells.within is not None or type(about) is not Place:
        return
    network = cells.grouping.network
    owners = network.owners() if network.anchors and cells.node in network.anchors else {}

    def has_image(cell: Value) -> bool:
        image = network.number.get(board.mirror(cell, about))
        return image is not None and owners.get(image, cells.node) == cells.node

    cells.grouping.confine(cells.node, has_image)
