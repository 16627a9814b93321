"""Makes a premise of each truth about a few marks, in the quickest form that fits it."""

from collections.abc import Iterator
from itertools import combinations

from pzc.analysis.editing import layers_of
from pzc.analysis.steps.formulas import Formulas
from pzc.analysis.steps.grounding import Citation
from pzc.analysis.steps.marks import CONFLICT, bits, union
from pzc.analysis.steps.premises import Count, Cubes, Premise, Solved
from pzc.compiler.graph.literals import Bool, Lit, negate, settled
from pzc.compiler.graph.nodes import (
    AllDifferent,
    Closed,
    SumBetween,
)
from pzc.compiler.graph.structures import Network
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Value

Cites = tuple[Citation, ...]
Companion = tuple[Citation, Lit, int]  # with its scope
_AT_LEAST_ONE = ~1
_NO_DEAD_END = ~0b10
_SOLVED_MARKS = 400
_SOLVED_NODES = 6_000
_COMPLETED_CUBES = 64


class LocalPremises:
    """A premise takes in a *companion* that a solver would not think of apart, and cites it.

    That is that no line ends at its own place, or that the digits which it speaks of all differ.
    """

    def __init__(self, formulas: Formulas) -> None:
        self.formulas, self.graph, self.marks = formulas, formulas.graph, formulas.marks
        self.found: list[Premise] = []
        self.vertices: dict[Value, Companion] = {}
        self.distinct: list[Companion] = []
        self._types: dict[int, list[tuple[Bool, int]]] = {}  # by the lowest bit of their scope
        self._type_watchers: dict[int, list[Premise]] = {}

    def add_types(self, puzzle: Puzzle) -> None:
        graph, marks = self.graph, self.marks
        cites = {
            name: (Citation(name, "layer"),)
            for name in layers_of(puzzle, "answer", "hidden", "given")
        }
        for site, mask in marks.sites.items():
            if options := mask & marks.options:
                self.keep(Count(cites[site.name], marks, options, 0b11), "one value", site.key)
                self.keep(
                    Count(cites[site.name], marks, options, _AT_LEAST_ONE), "last value", site.key
                )
        truths = [
            (graph.any_of(lits), instance.statement.name) for lits, instance in graph.constraints
        ]
        for network in graph.grouped:
            if network.is_layer and network.origin:
                name = network.origin.statement.name
                truths += [(truth, name) for truth in self._no_loose_ends(network)]
        for truth, name in truths:
            support = self.formulas.support(truth)
            if support.is_local and support.marks:
                lowest = support.marks & -support.marks
                self._types.setdefault(lowest, []).append((truth, support.marks))
                self.add(cites.get(name) or (Citation(name, "layer"),), truth)
        for premise in self.found:
            for bit in bits(premise.watched):
                self._type_watchers.setdefault(bit, []).append(premise)

    def _no_loose_ends(self, network: Network) -> Iterator[Bool]:
        links = {(a, b): truth for a, b, truth in network.links}
        for cells in network.board.junctions if network.board.kind != "graph" else ():
            nodes = [network.number.get(cell, -1) for cell in cells]
            ring = [links[pair] for pair in combinations(nodes, 2) if pair in links]
            for link in ring if len(ring) == len(nodes) else ():
                yield self.graph.any_of([x if x is link else negate(x) for x in ring])

    def keep(self, premise: Premise, form: str = "", value: Value = None) -> bool:
        premise.form, premise.value = form, value
        if premise.scope:
            self.found.append(premise)
        return True

    def add(self, cites: Cites, whole: Bool) -> bool:
        """False if it is too large."""
        formulas, marks = self.formulas, self.marks
        truth, support = formulas.plain(whole), formulas.support(whole)
        if type(truth) is not Lit:
            return True
        if (
            truth.positive
            and type(truth.node) is AllDifferent
            and self._add_values(cites, truth.node)
        ):
            return True
        vertex = self.vertices.get(cites[0].key) if cites[0].key and not cites[0].part else None
        if vertex and vertex[2] & support.marks != vertex[2]:
            vertex = None
        if counted := self._as_count(truth):
            if vertex and (own := self._as_count(vertex[1])) and own[0] == counted[0]:
                cites, counted = (*cites, vertex[0]), (own[0], own[1] & counted[1])
            return self.keep(Count(cites, marks, *counted), cites[0].part)
        merged = [vertex] if vertex else []
        if cites[0].role == "clue" and support.marks & marks.options:
            around = [x for x in self.distinct if x[2] & support.marks == support.marks]
            merged += around[:1] if len(marks.places(support.marks)) > 2 or support.sums else []
        cubes = None if merged and not vertex else formulas.cubes(truth)
        if cubes is not None:
            if len(cubes) <= _COMPLETED_CUBES and not support.lenders:
                cubes = [cube for cube in map(self._completed, cubes) if cube != CONFLICT]
            return self.keep(Cubes(cites, marks, cubes))
        scope = support.marks | union(scope for _, _, scope in merged)
        if scope.bit_count() > _SOLVED_MARKS or support.size > _SOLVED_NODES:
            return False
        cites += tuple(cite for cite, _, _ in merged if cite not in cites)
        types = [
            t for bit in bits(scope) for t, at in self._types.get(1 << bit, ()) if at & scope == at
        ]
        truths = [truth, *[lit for _, lit, _ in merged], *types]
        return self.keep(Solved(cites, marks, self.graph, truths, scope))

    def _completed(self, cube: int) -> int:
        """With what the layers' types make of it."""
        pending = list(bits(cube))
        for bit in pending:
            for premise in self._type_watchers.get(bit, ()):
                if (found := premise.forced(cube)) == CONFLICT:
                    return CONFLICT
                pending += bits(found & ~cube)
                cube |= found
        return cube

    def _as_count(self, truth: Lit) -> tuple[int, int] | None:
        """The marks that it counts, and the counts that it allows."""
        node = truth.node
        if type(node) is SumBetween and node.linear.is_count:
            truths = [inner[0] for _, inner in node.linear.terms]
            allowed = (2 << node.high) - (1 << node.low)
        elif type(node) is Closed and len(node.places) == 1:
            truths, allowed = list(node.places[0]), _NO_DEAD_END
        else:
            cubes = self.formulas.cubes(truth)
            if not cubes or any(cube.bit_count() != 1 for cube in cubes):
                return None
            counted = union(cubes)
            return None if counted & self.marks.opposite(counted) else (counted, _AT_LEAST_ONE)
        found = self.formulas.literals(truths)
        return found and (found[0], (allowed if truth.positive else ~allowed) >> found[1])

    def _add_values(self, cites: Cites, node: AllDifferent) -> bool:
        """One premise for each value: it is there at most once, and if none can be spared, once."""
        holders: dict[Value, list[Bool]] = {}
        for cases in node.items:
            for value, truth in cases:
                if settled(truth) is not False:
                    holders.setdefault(value, []).append(truth)
        is_full = holders.pop(None, None) is None and len(holders) == len(node.items)
        found = {value: self.formulas.literals(truths) for value, truths in holders.items()}
        if None in found.values():
            return False
        for value, (counted, held) in [(v, marks) for v, marks in found.items() if marks]:
            if held or counted.bit_count() > 1:
                self.keep(Count(cites, self.marks, counted, 0b11 >> held), "repeat", value)
            if is_full and not held:
                self.keep(Count(cites, self.marks, counted, _AT_LEAST_ONE), "last place", value)
        return True
