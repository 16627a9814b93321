"""Counts over groups, such as their sizes.

A count has a literal for each threshold that matters. They start free, and are cut where a model
has them wrong. A node that is cut too often gets the full form: its group's members, and a
totalizer. If most nodes are asked about, all share the thresholds, and linked ones agree on them.
"""

from bisect import bisect_right, insort
from itertools import chain, combinations

from pzc.compiler.graph.graph import Bit
from pzc.compiler.graph.structures import Census
from pzc.encoders import forest
from pzc.encoders.arithmetic import Tally, count_of
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf, Model
from pzc.encoders.territories import Membership
from pzc.encoders.wiring import wiring_of

CUTS_BEFORE_FULL_FORM = 25
FULL_FORM_CLAUSES = 250_000
DENSE_UP_TO = 9


class Counts:
    def __init__(self, cnf: Cnf, census: Census) -> None:
        self.cnf, self.census = cnf, census
        self.wiring = cnf.part(wiring_of, census.network)
        size = len(self.wiring.nodes)
        self.weights = (
            [TRUE] * size if census.weights is None else [*map(cnf.exact, census.weights)]
        )
        self.is_dense = 2 * len(census.asked) > size and census.network.anchors is None
        self.shared: list[int] = []  # the thresholds that every node has
        self.atoms: dict[int, dict[int, int]] = {}
        self._thresholds: dict[int, list[int]] = {}
        self._tallies: dict[int, Tally] = {}
        self._cuts = [0] * size
        self._counted: tuple[Model | None, list[int]] = (None, [])
        cnf.deferred.append(self._start)
        if cnf.lazy:
            cnf.checks.append(self._check)

    def at_least(self, node: int, bound: int) -> int:
        if bound <= 0 or bound > self.census.most:
            return TRUE if bound <= 0 else FALSE
        if bound == 1 and self.census.weights is None:
            return self.wiring.nodes[node]
        if self.is_dense and bound not in self.shared:
            self._share(bound)
        return self._atom(node, bound)

    def _atom(self, node: int, bound: int) -> int:
        atoms = self.atoms.setdefault(node, {})
        if bound not in atoms:
            cnf = self.cnf
            atom = atoms[bound] = cnf.variable()
            thresholds = self._thresholds.setdefault(node, [])
            i = bisect_right(thresholds, bound)
            cnf.add([-atom, atoms[thresholds[i - 1]] if i else self.wiring.nodes[node]])
            if i < len(thresholds):
                cnf.clauses.append([atom, -atoms[thresholds[i]]])
            thresholds.insert(i, bound)
            if node in self._tallies:
                self._define(node, bound)
            elif not cnf.lazy:
                cnf.deferred.append(lambda: self._define_statically(node, bound))
        return atoms[bound]

    def _share(self, bound: int) -> None:
        insort(self.shared, bound)
        wiring, clauses = self.wiring, self.cnf.clauses
        atoms = [self._atom(node, bound) for node in range(len(wiring.nodes))]
        for a, joins in enumerate(wiring.joins):
            clauses += [[-joined, -atoms[a], atoms[b]] for b, joined in joins]
            if self.census.weights is not None:
                if bound == 1:
                    self.cnf.add([-wiring.nodes[a], -self.weights[a], atoms[a]])
                continue
            links = [joined for _, joined in joins]
            if len(links) <= 6:
                clauses += [
                    [atoms[a], *[-x for x in some]] for some in combinations(links, bound - 1)
                ]
            if bound == 2:
                clauses.append([-atoms[a], *links])
            for b, _ in joins if bound == 3 else ():
                if a < b:
                    others = [x for n, x in (*joins, *wiring.joins[b]) if n not in (a, b)]
                    clauses += ([-atoms[a], *others], [-atoms[b], *others])

    def _start(self) -> None:
        if self.is_dense and self.census.weights is None:
            for bound in range(2, min(max([3, *self.shared]), DENSE_UP_TO + 1) + 1):
                self.at_least(0, bound)

    def _is_bounded(self, node: int) -> bool:
        network = self.census.network
        return network.sizes.get(node, (0, len(network.nodes)))[1] < len(network.nodes)

    def _define_statically(self, node: int, bound: int) -> None:
        if self.is_dense and not self._is_bounded(node):
            total = self.cnf.part(forest.totals, self.census)[node]
            reached = forest.is_at_least(self.cnf, total, forest.constant(bound, len(total)))
            forest.require_same(self.cnf, [self.atoms[node][bound]], [reached], [])
        elif node not in self._tallies:
            self._give_full_form(node)

    def _give_full_form(self, node: int) -> None:
        cnf = self.cnf
        membership = cnf.part(Membership, self.census.network.territory(node))
        membership.found_statically()
        members = sorted(membership.members.items())
        counted = [cnf.conjunction([member, self.weights[other]]) for other, member in members]
        self._tallies[node] = count_of(cnf, counted)
        for bound in self._thresholds[node]:
            self._define(node, bound)
        for other, member in members if self.is_dense and self.census.weights is None else ():
            for bound in self.census.network.sizes.get(node, ())[:1]:
                if bound in self.shared:
                    cnf.add([-member, self.atoms[other][bound]])

    def _define(self, node: int, bound: int) -> None:
        atom, tally = self.atoms[node][bound], self._tallies[node]
        least, most = self.census.network.sizes.get(node, (0, self.census.most))
        # The two thresholds at a demanded bound settle all those beyond them.
        if self.census.weights is None and not least <= bound <= most + 1:
            self.cnf.add([atom if bound < least else -atom])
            return
        if self.census.weights is not None or bound <= most:
            tally.require_reaches(self.cnf, bound, [-atom])
        if self.census.weights is not None or bound > least:
            tally.require_under(self.cnf, bound, [atom])

    def actual(self, node: int, model: Model) -> int:
        groups = self.wiring.groups(model)
        if self._counted[0] is not model:
            weights = self.weights
            if self.census.weights is None:
                self._counted = model, [*map(len, groups), 0]
            else:
                self._counted = model, [*(sum([weights[n] in model for n in g]) for g in groups), 0]
        return self._counted[1][self.wiring.label[node]]

    def _check(self, model: Model) -> None:
        groups = self.wiring.groups(model)
        label = self.wiring.label
        nodes = list(self.atoms)
        if self.is_dense and nodes:
            sized = [node for node in self.census.network.sizes if label[node] >= 0]
            seen = {label[node] for node in sized}
            nodes = sized + [group[0] for number, group in enumerate(groups) if number not in seen]
        for node in nodes:
            actual = self.actual(node, model)
            atoms, thresholds = self.atoms[node], self._thresholds[node]
            i = bisect_right(thresholds, actual)
            if i < len(thresholds) and atoms[thresholds[i]] in model:
                self._cut_too_few(groups[label[node]], node, thresholds[i], model)
            elif i and -atoms[thresholds[i - 1]] in model:
                bound = next(t for t in thresholds if -atoms[t] in model)
                self._cut_too_many(node, bound, model)
            else:
                continue
            self._cuts[node] += 1
            if self._cuts[node] == CUTS_BEFORE_FULL_FORM and self._is_worth_full_form(node):
                self._give_full_form(node)

    def _is_worth_full_form(self, node: int) -> bool:
        network = self.census.network
        if self.is_dense and not self._is_bounded(node):
            return False
        largest = min(self._thresholds[node][-1], network.sizes.get(node, (0, self.census.most))[1])
        return len(network.territory(node).distances) * largest <= FULL_FORM_CLAUSES

    def _cut_too_few(self, group: list[int], node: int, bound: int, model: Model) -> None:
        claims = [self.atoms[other][bound] for other in (group if self.is_dense else [node])]
        unweighted = [self.weights[other] for other in group if self.weights[other] not in model]
        fence = self.wiring.fence(group, model)
        self.cnf.clauses.append([-self.cnf.implied_by_any(claims), *fence, *unweighted])

    def _cut_too_many(self, node: int, bound: int, model: Model) -> None:
        wiring, weights = self.wiring, self.weights
        clause = [self.atoms[node][bound], -wiring.nodes[node]]
        came: dict[int, tuple[int, int]] = {}
        for other, source, link in chain([(node, node, TRUE)], wiring.spread(node, model)):
            if other != node:
                came[other] = source, link
            if weights[other] in model:
                clause.append(-weights[other])
                while other in came:
                    source, link = came.pop(other)
                    clause += wiring.broken(other, link)
                    other = source
                bound -= 1
                if not bound:
                    break
        self.cnf.clauses.append([literal for literal in dict.fromkeys(clause) if literal != FALSE])


def lower_at_least(cnf: Cnf, bit: Bit, unless: Clause) -> None:
    census, node, bound = bit.args
    atom = cnf.part(Counts, census).at_least(node, bound)
    cnf.add([*unless, atom if bit.positive else -atom])
