"""Marks: what a solver has written so far, as the bits of one number.

Each variable of a layer has two bits: 2i says that variable i is true, and 2i + 1 that it is false.
A number is thus a set of marks, and also their conjunction (a *cube*).
"""

from collections.abc import Iterable, Iterator
from functools import cached_property

from pzc.analysis.editing import Site
from pzc.analysis.nearness import places_in
from pzc.analysis.pinning import holds_in
from pzc.analysis.steps.orientation import Orientation, Point
from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Lit
from pzc.compiler.graph.nodes import Label, Variable
from pzc.compiler.model.values import Assignment, Place, expect, ordered

CONFLICT = -1  # every mark at once


def bits(marks: int) -> Iterator[int]:
    while marks:
        lowest = marks & -marks
        yield lowest.bit_length() - 1
        marks ^= lowest


def union(masks: Iterable[int]) -> int:
    found = 0
    for mask in masks:
        found |= mask
    return found


class Marks:
    """Numbers the open variables, in an order that is the same however the puzzle is turned."""

    def __init__(self, graph: Graph, orientation: Orientation) -> None:
        self.orientation = orientation
        variables = [
            (orientation.points(label.layer, label.key), lit, label, layer.role)
            for layer in graph.layers.values()
            for lit, label in layer.variables.items()
            if lit.value is None
        ]
        variables.sort(key=lambda each: (each[0], each[2].layer))
        self.points: list[tuple[Point, ...]] = [points for points, *_ in variables]
        self.labels: list[Label] = [label for _, _, label, _ in variables]
        self.lits = [signed for _, lit, _, _ in variables for signed in (lit, lit.neg)]
        self.mask: dict[Lit, int] = {lit: 1 << bit for bit, lit in enumerate(self.lits)}
        self.every = (1 << len(self.lits)) - 1
        self.positive = self.every // 3
        self.answer = union(3 << 2 * i for i, each in enumerate(variables) if each[3] == "answer")
        self.sites: dict[Site, int] = {}  # both bits of each variable at a key
        self.options = 0  # the positive bits of the variables of which one holds at a key
        for i, (_, lit, label, _) in enumerate(variables):
            site = Site(label.layer, label.key)
            self.sites[site] = self.sites.get(site, 0) | 3 << 2 * i
            if expect(lit.node, Variable).siblings:
                self.options |= 1 << 2 * i

    def opposite(self, marks: int) -> int:
        return (marks & self.positive) << 1 | (marks >> 1) & self.positive

    def both_ways(self, marks: int) -> int:
        return marks | self.opposite(marks)

    def site_of(self, bit: int) -> Site:
        return Site(*self.labels[bit >> 1][:2])

    def places(self, scope: int) -> tuple[Place, ...]:
        keys = [self.labels[bit >> 1].key for bit in bits(scope & self.positive)]
        return ordered({place for key in keys for place in places_in(key)})

    def of_solution(self, solution: Assignment) -> int:
        tests = {name: holds_in(value) for name, value in solution.items()}
        return union(
            1 << 2 * i + (not tests[name](key, meaning))
            for i, (name, key, meaning) in enumerate(self.labels)
            if name in tests
        )

    @cached_property
    def _answer_sites(self) -> list[int]:
        return [mask & self.positive for mask in self.sites.values() if mask & self.answer]

    def open_places(self, state: int) -> int:
        unknown = ~(state | state >> 1)
        return sum([mask & unknown != 0 for mask in self._answer_sites])

    def centre(self, marks: int) -> Point:
        points = [point for bit in bits(marks) for point in self.points[bit >> 1]] or [(0, 0)]
        return sum([y for y, _ in points]) // len(points), sum([x for _, x in points]) // len(
            points
        )
