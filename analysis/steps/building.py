"""Cuts a puzzle's constraints into premises, each as small as a solver would think of it."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from pzc.analysis.editing import layers_of, printed
from pzc.analysis.nearness import places_in
from pzc.analysis.steps.formulas import Formulas
from pzc.analysis.steps.grounding import Citation, UnfoldedGraph
from pzc.analysis.steps.marks import CONFLICT, Marks, bits, union
from pzc.analysis.steps.orientation import Orientation
from pzc.analysis.steps.premises import Count, Cubes, Premise, Solved
from pzc.analysis.steps.wide import WidePremises
from pzc.compiler.graph.literals import Bool, Instance, Lit, negate, settled
from pzc.compiler.graph.nodes import (
    AllDifferent,
    And,
    Closed,
    Connected,
    NoInnerWalls,
    SumBetween,
)
from pzc.compiler.graph.structures import Cover, Network
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import UNKNOWN, Place, Value, ordered

Cites = tuple[Citation, ...]
_WHOLE_RULE_MARKS = 48  # a conjunction over more marks than this is taken part by part
_SOLVED_MARKS = 400
_SOLVED_NODES = 6_000
_COMPLETED_CUBES = 64
_SHOWN_PLACES = 6
_NO_DEAD_END = ~0b10
_AT_LEAST_ONE = ~1


class Unit(NamedTuple):
    """A truth that can be switched on, for the steps that only a search can find."""

    cites: Cites
    truth: Bool
    scope: int


class Premises:
    """`local` and `wide` say what the `units` do; or if `has_more`, only some of it."""

    def __init__(self, puzzle: Puzzle, budget: int | None) -> None:
        self.puzzle = puzzle
        self.graph = graph = UnfoldedGraph(puzzle, budget)
        self.marks = Marks(graph, Orientation(puzzle))
        self.formulas = Formulas(graph, self.marks)
        self.local: list[Premise] = []
        self._wide = WidePremises(self.formulas)
        self.wide = self._wide.found
        self.units: list[Unit] = []
        self.has_more = False
        self._wholes: dict[str, Citation] = {}
        self._vertices: dict[Value, tuple[Citation, Lit, int]] = {}  # where no line may end
        self._distinct: list[tuple[Citation, Lit, int]] = []
        self._connected: list[Citation] = []
        self._types: dict[int, list[tuple[Bool, int]]] = {}  # by the lowest bit of their scope
        self._type_watchers: dict[int, list[Premise]] = {}
        self._add_all()
        self.local.sort(key=lambda premise: (premise.scope, premise.watched, premise.cites[0].name))
        self.watchers: list[list[Premise]] = [[] for _ in self.marks.lits]
        for rank, premise in enumerate(self.local):
            premise.rank = rank
            for bit in bits(premise.watched):
                self.watchers[bit].append(premise)

    def cite(self, instance: Instance) -> Citation:
        role, bindings = self.graph.role_of(instance), instance.bindings
        known = tuple(value for value in bindings if value is not UNKNOWN)
        key = known[0] if len(known) == 1 else known or None
        return Citation(instance.statement.name, role, instance, key)

    def whole(self, name: str) -> Citation:
        if name not in self._wholes:
            is_rule = any(name == p + n for p, g in self.puzzle.with_grids() for n in g.genre.rules)
            self._wholes[name] = Citation(name, "rule" if is_rule else "clue")
        return self._wholes[name]

    def _add_all(self) -> None:
        graph = self.graph
        demands: dict[Instance, dict[Bool, None]] = {}
        borrowing: set[Instance] = set()
        types, graph.constraints, listed = [], [], graph.constraints
        for position, (lits, instance) in enumerate(listed):
            if graph.role_of(instance) == "layer" or (lits and type(lits[0].node) is NoInnerWalls):
                types.append((lits, instance))
            elif (truth := graph.any_of(lits)) is not True:
                demands.setdefault(instance, {})[truth] = None
                if position in graph.postponed_constraints and self.formulas.cover_lenders:
                    borrowing.add(instance)
        graph.constraints = types
        self._add_types()
        parts = [
            part
            for instance, truths in demands.items()
            for part in self._parts(instance, list(truths), instance in borrowing)
        ]
        for cites, truth in parts:
            self._add(cites, truth)
        for lits, _ in graph.crossings:
            self._add(tuple(self._connected), graph.any_of(lits), "crossing")
        for network in graph.grouped:
            if network.cover is not None:
                self._add_cover(network, network.cover)

    def _add_types(self) -> None:
        graph, marks = self.graph, self.marks
        cites = {
            name: (Citation(name, "layer"),)
            for name in layers_of(self.puzzle, "answer", "hidden", "given")
        }
        for site, mask in marks.sites.items():
            if options := mask & marks.options:
                self._keep(Count(cites[site.name], marks, options, 0b11), "one value", site.key)
                self._keep(
                    Count(cites[site.name], marks, options, _AT_LEAST_ONE), "last value", site.key
                )
        truths = [
            (graph.any_of(lits), instance.statement.name) for lits, instance in graph.constraints
        ]
        for network in graph.grouped:
            if network.is_layer and network.origin:
                name = network.origin.statement.name
                truths += [(truth, name) for truth in self._no_loose_ends(network)]
                self._wide.add_partition(network, *cites[name])
        for truth, name in truths:
            support = self.formulas.support(truth)
            if support.is_local and support.marks:
                lowest = support.marks & -support.marks
                self._types.setdefault(lowest, []).append((truth, support.marks))
                self._add_local(cites.get(name) or (Citation(name, "layer"),), truth)
        for premise in self.local:
            for bit in bits(premise.watched):
                self._type_watchers.setdefault(bit, []).append(premise)

    def _no_loose_ends(self, network: Network) -> Iterator[Bool]:
        links = {(a, b): truth for a, b, truth in network.links}
        for cells in network.board.junctions if network.board.kind != "graph" else ():
            nodes = [network.number.get(cell, -1) for cell in cells]
            ring = [links[pair] for pair in combinations(nodes, 2) if pair in links]
            for link in ring if len(ring) == len(nodes) else ():
                yield self.graph.any_of([x if x is link else negate(x) for x in ring])

    def _parts(
        self, instance: Instance, truths: list[Bool], borrows: bool
    ) -> Iterator[tuple[Cites, Bool]]:
        cite = self.cite(instance)
        for truth in [self.graph.all_of(truths)] if cite.role == "clue" else truths:
            lenders = self.formulas.support(truth).lenders
            if borrows:
                lenders |= self.formulas.cover_lenders
            if lenders & self.formulas.cover_lenders and cite.role == "rule":
                cite.instance = None  # its loops run over candidates, which are no part of the rule
            others = [self.whole(name) for name in sorted(lenders)]
            for own, part in self._split(cite, truth):
                yield (own, *[x for x in others if x.name != own.name or own.instance]), part

    def _split(self, cite: Citation, whole: Bool) -> Iterator[tuple[Citation, Bool]]:
        truth = self.formulas.plain(whole)
        if type(truth) is not Lit or not truth.positive:
            yield cite, whole
            return
        node, support = truth.node, self.formulas.support(truth)
        is_long = cite.role == "rule" and support.marks.bit_count() > _WHOLE_RULE_MARKS
        is_one = type(whole) is Lit and self._wide.takes_whole(whole)
        if type(node) is And and not is_one and (is_long or not support.is_local):
            for part in node.parts:
                yield from self._split(self._narrowed(cite, part), part)
        elif type(node) is Closed:
            for spokes in node.places:
                yield from self._vertex(cite, spokes)
        else:
            if type(node) is AllDifferent:
                self._distinct.append((cite, truth, support.marks))
            elif type(node) is Connected:
                self._connected.append(cite)
            yield cite, whole

    def _narrowed(self, cite: Citation, part: Lit) -> Citation:
        """Gives a part of a rule with no loops the places that it is about."""
        support = self.formulas.support(part)
        if cite.key is not None or not support.is_local:
            return cite
        places = self._places(support.marks)
        key = places if 0 < len(places) <= _SHOWN_PLACES else None
        return Citation(cite.name, cite.role, cite.instance, key)

    def _places(self, scope: int) -> tuple[Place, ...]:
        keys = [self.marks.labels[bit >> 1].key for bit in bits(scope & self.marks.positive)]
        return ordered({place for key in keys for place in places_in(key)})

    def _vertex(self, cite: Citation, spokes: tuple[Bool, ...]) -> Iterator[tuple[Citation, Bool]]:
        closed = self.graph.node(Closed, (spokes,))
        scope = self.formulas.support(closed).marks
        keys = [self.marks.labels[bit >> 1].key for bit in bits(scope & self.marks.positive)]
        shared = set.intersection(*[set(places_in(key)) for key in keys]) if keys else set()
        if type(closed) is Lit and scope:
            place = next(iter(shared)) if len(shared) == 1 else None
            part = "dead end" if place else ""
            own = Citation(cite.name, cite.role, cite.instance, place or self._places(scope), part)
            own.layer = self.marks.site_of(scope.bit_length() - 1).name
            self._vertices[place] = own, closed, scope
            yield own, closed

    def _add(self, cites: Cites, truth: Bool, form: str = "") -> None:
        support = self.formulas.support(truth)
        for digits in support.sums:
            cites += tuple(c for c, _, scope in self._distinct if scope & digits == digits)[:1]
        self.units.append(Unit(cites, truth, support.marks))
        before = len(self.local)
        is_taken = (
            self._add_local(cites, truth) if support.is_local else self._add_wide(cites, truth)
        )
        self.has_more |= not is_taken
        for premise in self.local[before:] if form else ():
            premise.form = form

    def _add_wide(self, cites: Cites, truth: Bool) -> bool:
        rest = self._wide.add(cites[0], truth) if len(cites) == 1 and type(truth) is Lit else None
        return (
            rest is not None
            and self.formulas.support(rest).is_local
            and self._add_local(cites, rest)
        )

    def _keep(self, premise: Premise, form: str = "", value: Value = None) -> bool:
        premise.form, premise.value = form, value
        if premise.scope:
            self.local.append(premise)
        return True

    def _add_local(self, cites: Cites, whole: Bool) -> bool:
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
        vertex = self._vertices.get(cites[0].key) if cites[0].key and not cites[0].part else None
        if vertex and vertex[2] & support.marks != vertex[2]:
            vertex = None
        if counted := self._as_count(truth):
            if vertex and (own := self._as_count(vertex[1])) and own[0] == counted[0]:
                cites, counted = (*cites, vertex[0]), (own[0], own[1] & counted[1])
            return self._keep(Count(cites, marks, *counted), cites[0].part)
        merged = [vertex] if vertex else []
        if cites[0].role == "clue" and support.marks & marks.options:
            around = [x for x in self._distinct if x[2] & support.marks == support.marks]
            merged += around[:1] if len(self._places(support.marks)) > 2 or support.sums else []
        cubes = None if merged and not vertex else formulas.cubes(truth)
        if cubes is not None:
            if len(cubes) <= _COMPLETED_CUBES and not support.lenders:
                cubes = [cube for cube in map(self._completed, cubes) if cube != CONFLICT]
            return self._keep(Cubes(cites, marks, cubes))
        scope = support.marks | union(scope for _, _, scope in merged)
        if scope.bit_count() > _SOLVED_MARKS or support.size > _SOLVED_NODES:
            return False
        cites += tuple(cite for cite, _, _ in merged if cite not in cites)
        types = [
            t for bit in bits(scope) for t, at in self._types.get(1 << bit, ()) if at & scope == at
        ]
        truths = [truth, *[lit for _, lit, _ in merged], *types]
        return self._keep(Solved(cites, marks, self.graph, truths, scope))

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
                self._keep(Count(cites, self.marks, counted, 0b11 >> held), "repeat", value)
            if is_full and not held:
                self._keep(Count(cites, self.marks, counted, _AT_LEAST_ONE), "last place", value)
        return True

    def _add_cover(self, network: Network, cover: Cover) -> None:
        """A node is in one of the sets that the rules leave for it."""
        facts, written = network.facts, printed(self.puzzle)
        sources = [self.whole(name) for name in sorted(facts.sources)]
        is_anchored = facts.anchors is not None and facts.sizes.keys() <= facts.anchors
        for node, key in enumerate(network.nodes):
            cites = [
                Citation(x.name, x.role, None, key) if x.role == "rule" else x for x in sources
            ]
            if is_anchored and node in (facts.anchors or ()):  # no other clue limits its sets
                own = [unit.cites[0] for unit in self.units if unit.cites[0].key == key]
                own = [cite for cite in own if (cite.name, key) in written]
                cites = [*dict.fromkeys(own), *[cite for cite in cites if cite.role == "rule"]]
            truth = self.graph.any_of([negate(network.present[node]), *cover[node].values()])
            cubes = self.formulas.cubes(truth)
            scope = self.marks.both_ways(union(cubes or ()))
            self.units.append(Unit(tuple(cites), truth, scope))
            if cubes is None:
                self.has_more = True
            else:
                self._keep(Cubes(tuple(cites), self.marks, cubes), "cover", key)
