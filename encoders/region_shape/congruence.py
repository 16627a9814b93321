"""That two groups have one shape.

Lazily, "one has this shape just when the other has" is added for each shape that a model shows.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from pzc.compiler.graph.groups import reachable_set
from pzc.compiler.graph.literals import negate
from pzc.compiler.graph.nodes import Congruent
from pzc.compiler.graph.structures import Network
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.boards.lattice import Lattice, Point, polyforms
from pzc.compiler.model.values import Shape
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf, Model, is_active
from pzc.encoders.connectivity.literal_graph import literal_graph
from pzc.encoders.region_shape.overlay import groups_overlay

SPELLED_AT_ONCE = 4  # shapes of up to this many cells


class _Forms:
    """Literals for a set's being a group of one network, and for a node's group having a shape."""

    def __init__(self, cnf: Cnf, key: tuple[Network, Board]) -> None:
        self.cnf = cnf
        self.network, self.board = key
        self.net = cnf.part(literal_graph, self.network)
        self._node_at = {self.board.point_of(c): n for n, c in enumerate(self.network.cells)}
        self._points = list(self._node_at)
        self._groups: dict[frozenset[int], int] = {}
        self._shapes: dict[tuple[int, Shape], int] = {}
        self._rooms: dict[tuple[int, int], dict[Point, int]] = {}
        self._outlines: dict[tuple[tuple[int, ...], str], Shape] = {}
        self._inexact: list[tuple[list[int], int]] = []
        cnf.checks.append(self._check)

    def shape_in(self, model: Model, node: int, under: str) -> Shape | None:
        groups, label = self.net.groups(model), self.net.label[node]
        if label < 0:
            return None
        key = tuple(groups[label]), under
        if key not in self._outlines:
            cells = frozenset([self.network.cells[n] for n in groups[label]])
            self._outlines[key] = self.board.shape(cells, under)
        return self._outlines[key]

    def has_shape(self, node: int, shape: Shape) -> int:
        if (node, shape) not in self._shapes:
            others = [-self._is_group(nodes) for nodes in self._placements(node, shape)]
            self._shapes[node, shape] = -self.cnf.conjunction(others)
        return self._shapes[node, shape]

    def _placements(self, node: int, shape: Shape) -> Iterator[frozenset[int]]:
        """Those through the node, on the nodes that its group may hold."""
        assert self.board.lattice is not None
        size = len(shape.points)
        allowed = self._room(node, size)
        if len(allowed) < size:
            return
        near = frozenset(allowed)
        for offsets in _offsets(self.board.lattice, shape, self._points[node][2]):
            if offsets <= near:
                yield frozenset(map(allowed.__getitem__, offsets))

    def _room(self, node: int, size: int) -> dict[Point, int]:
        """The nodes that a group of this size may hold, by their offsets from this node."""
        if (node, size) not in self._rooms:
            room = self._rooms[node, size] = {}
            sizes, (row, column, _) = self.network.facts.sizes, self._points[node]
            distances = reachable_set(self.cnf.graph, self.network, node).distances
            for other, distance in distances.items():
                if distance >= size:
                    break
                least, most = sizes.get(other, (size, size))
                if least <= size <= most:
                    u, v, unit = self._points[other]
                    room[u - row, v - column, unit] = other
        return self._rooms[node, size]

    def _is_group(self, nodes: frozenset[int]) -> int:
        if nodes not in self._groups:
            self._groups[nodes] = self._define(sorted(nodes), nodes)
        return self._groups[nodes]

    def _define(self, nodes: list[int], inside: frozenset[int]) -> int:
        cnf, net = self.cnf, self.net
        reached = nodes[:1]
        for node in reached:
            reached += [b for b, _ in net.around[node] if b in inside and b not in reached]
        if len(reached) < len(nodes):
            return FALSE
        joins = [(a, b, link) for a in nodes for b, link in net.joins[a]]
        closed = [net.nodes[nodes[0]], *[-link for _, b, link in joins if b not in inside]]
        inner = [link for a, b, link in joins if a < b and b in inside]
        if self.network.solid or len(inner) < len(nodes):
            return cnf.conjunction([*closed, *inner])
        # With a cycle, no one link is needed; `_check` adds what a model shows to be missing.
        literal = cnf.variable()
        for needed in closed:
            cnf.add([-literal, needed])
        for node in nodes:
            cnf.add([-literal, *[link for b, link in net.joins[node] if b in inside]])
        cnf.add([literal, *[-x for x in (*closed, *inner)]])
        self._inexact.append((nodes, literal))
        return literal

    def _check(self, model: Model) -> None:
        net = self.net
        groups = net.groups(model)
        for nodes, literal in self._inexact:
            if literal in model and len(piece := groups[net.label[nodes[0]]]) < len(nodes):
                ways = [x for other, x in net.exits(piece, model) if other in nodes]
                self.cnf.add([-literal, *ways])
        for group in groups:
            literal = self._groups.get(frozenset(group), TRUE)
            if -literal in model:
                steps = net.walk(group[0], model)
                tree = [x for node, _, link in steps for x in net.broken(node, link)]
                self.cnf.add([literal, -net.nodes[group[0]], *tree, *net.cut_set(group, model)])


class _Claim(NamedTuple):
    """Both nodes are present and their groups are alike; or, if not `alike`, that is not so."""

    sides: tuple[tuple[_Forms, int], ...]
    under: str
    alike: bool
    guard: Clause
    spelled: set[Shape]

    def spell_out(self, cnf: Cnf, shape: Shape) -> None:
        if shape not in self.spelled:
            self.spelled.add(shape)
            a, b = (forms.has_shape(node, shape) for forms, node in self.sides)
            for clause in ([-a, b], [a, -b]) if self.alike else ([-a, -b],):
                cnf.add([*self.guard, *clause])

    def check(self, cnf: Cnf, model: Model) -> None:
        if is_active(self.guard, model):
            a, b = (forms.shape_in(model, node, self.under) for forms, node in self.sides)
            if a is not None and b is not None and (a == b) != self.alike:
                self.spell_out(cnf, a)
                self.spell_out(cnf, b)


def lower_congruent(cnf: Cnf, node: Congruent, positive: bool, guard: Clause) -> None:
    graph, board, groups = cnf.graph, node.board, (node.first, node.second)
    cnf.chose("lazy shapes" if cnf.lazy else "overlay")
    if not cnf.lazy:
        graph.begin(node.origin)
        present = [group.network.present[group.node] for group in groups]
        alike = graph.all_of([*present, groups_overlay(graph, board, *groups, node.under)])
        cnf.require(alike if positive else negate(alike), guard)
        return
    if positive:
        cnf.require(node.same_size, guard)
    assert board.lattice is not None
    sides = tuple((cnf.part(_Forms, (group.network, board)), group.node) for group in groups)
    claim = _Claim(sides, node.under, positive, guard, set())
    for size in range(1, SPELLED_AT_ONCE + 1):
        for shape in _small_shapes(board.lattice, size, node.under):
            claim.spell_out(cnf, shape)
    cnf.checks.append(lambda model: claim.check(cnf, model))


@cache
def _small_shapes(lattice: Lattice, size: int, under: str) -> list[Shape]:
    laid = [points for shape in polyforms(lattice, size) for points in lattice.orientations(shape)]
    return sorted({lattice.shape(points, under) for points in laid})


@lru_cache(maxsize=1 << 10)
def _offsets(lattice: Lattice, shape: Shape, unit: int) -> list[frozenset[Point]]:
    """Each way to lay a shape through a point of this unit at the origin."""
    return [
        frozenset([(u - top, v - left, t) for u, v, t in points])
        for points in lattice.orientations(shape)
        for top, left, pivot in points
        if pivot == unit
    ]
