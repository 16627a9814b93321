"""Cuts a puzzle's constraints into units, each as small as a solver would think of it."""

from collections.abc import Iterator
from typing import NamedTuple

from pzc.analysis.editing import printed
from pzc.analysis.nearness import places_in
from pzc.analysis.steps.formulas import Formulas
from pzc.analysis.steps.grounding import Citation, UnfoldedGraph
from pzc.analysis.steps.local import Cites, LocalPremises
from pzc.analysis.steps.marks import Marks, bits, union
from pzc.analysis.steps.orientation import Orientation
from pzc.analysis.steps.premises import Cubes, Premise
from pzc.analysis.steps.wide import WidePremises
from pzc.compiler.graph.literals import Bool, Instance, Lit, negate
from pzc.compiler.graph.nodes import (
    AllDifferent,
    And,
    Closed,
    Connected,
    NoInnerWalls,
)
from pzc.compiler.graph.structures import Cover, Network
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import UNKNOWN

_WHOLE_RULE_MARKS = 48  # a conjunction over more marks than this is taken part by part
_SHOWN_PLACES = 6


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
        self._local = LocalPremises(self.formulas)
        self.local = self._local.found
        self._wide = WidePremises(self.formulas)
        self.wide = self._wide.found
        self.units: list[Unit] = []
        self.has_more = False
        self._wholes: dict[str, Citation] = {}
        self._connected: list[Citation] = []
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
        self._local.add_types(self.puzzle)
        for network in graph.grouped:
            if network.is_layer and network.origin:
                self._wide.add_partition(network, Citation(network.origin.statement.name, "layer"))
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
                self._local.distinct.append((cite, truth, support.marks))
            elif type(node) is Connected:
                self._connected.append(cite)
            yield cite, whole

    def _narrowed(self, cite: Citation, part: Lit) -> Citation:
        """Gives a part of a rule with no loops the places that it is about."""
        support = self.formulas.support(part)
        if cite.key is not None or not support.is_local:
            return cite
        places = self.marks.places(support.marks)
        key = places if 0 < len(places) <= _SHOWN_PLACES else None
        return Citation(cite.name, cite.role, cite.instance, key)

    def _vertex(self, cite: Citation, spokes: tuple[Bool, ...]) -> Iterator[tuple[Citation, Bool]]:
        closed = self.graph.node(Closed, (spokes,))
        scope = self.formulas.support(closed).marks
        keys = [self.marks.labels[bit >> 1].key for bit in bits(scope & self.marks.positive)]
        shared = set.intersection(*[set(places_in(key)) for key in keys]) if keys else set()
        if type(closed) is Lit and scope:
            place = next(iter(shared)) if len(shared) == 1 else None
            part = "dead end" if place else ""
            own = Citation(
                cite.name, cite.role, cite.instance, place or self.marks.places(scope), part
            )
            own.layer = self.marks.site_of(scope.bit_length() - 1).name
            self._local.vertices[place] = own, closed, scope
            yield own, closed

    def _add(self, cites: Cites, truth: Bool, form: str = "") -> None:
        support = self.formulas.support(truth)
        for digits in support.sums:
            cites += tuple(c for c, _, scope in self._local.distinct if scope & digits == digits)[
                :1
            ]
        self.units.append(Unit(cites, truth, support.marks))
        before = len(self.local)
        is_taken = (
            self._local.add(cites, truth) if support.is_local else self._add_wide(cites, truth)
        )
        self.has_more |= not is_taken
        for premise in self.local[before:] if form else ():
            premise.form = form

    def _add_wide(self, cites: Cites, truth: Bool) -> bool:
        rest = self._wide.add(cites[0], truth) if len(cites) == 1 and type(truth) is Lit else None
        return (
            rest is not None
            and self.formulas.support(rest).is_local
            and self._local.add(cites, rest)
        )

    def _add_cover(self, network: Network, cover: Cover) -> None:
        """A node is in one of the sets that the rules leave for it."""
        facts, written = network.facts, printed(self.puzzle)
        sources = [self.whole(name) for name in sorted(facts.sources)]
        if not sources and network.origin:  # no rule limits the sets, so this comes free
            sources = [Citation(network.origin.statement.name, "layer")]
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
                self._local.keep(Cubes(tuple(cites), self.marks, cubes), "cover", key)
