"""Counts over groups, such as their sizes.

A count has a literal for each threshold that matters. They start free, and are cut where a model
has them wrong. A node whose cuts have cost too much gets the full form: its group's members, and a
totalizer. If most nodes are asked about, all share the thresholds, and linked ones agree on them.
"""

from bisect import bisect_right, insort
from itertools import chain, combinations

from pzc.compiler.graph.groups import known_count, reachable_set
from pzc.compiler.graph.literals import negate
from pzc.compiler.graph.nodes import CountAtLeast
from pzc.compiler.graph.numbers import at_least
from pzc.compiler.graph.structures import ComponentCount
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf, Model
from pzc.encoders.connectivity import forest
from pzc.encoders.connectivity.literal_graph import literal_graph
from pzc.encoders.connectivity.reachability import Membership
from pzc.encoders.region_shape.area import Size, require_total
from pzc.encoders.totalizer import Totalizer, count_of

CUTS_BEFORE_FULL_FORM = 25
# It comes sooner if the rounds that a node has caused cost more. A round costs about one clause
# for this many variables, and the nodes that are cut in it share that.
VARIABLES_PER_CLAUSE = 10
FEWEST_CUTS = 2
FULL_FORM_CLAUSES = 250_000
DENSE_UP_TO = 9


class Counts:
    def __init__(self, cnf: Cnf, count: ComponentCount) -> None:
        cnf.chose("lazy counts in groups" if cnf.lazy else "counts in groups")
        self.cnf, self.count = cnf, count
        self.net = cnf.part(literal_graph, count.network)
        size = len(self.net.nodes)
        self.weights = [TRUE] * size if count.weights is None else [*map(cnf.exact, count.weights)]
        hosts = count.network.facts.hosts
        self.is_dense = 2 * len(count.asked) > size and hosts is None
        # Where hosts must find their partners, counts decide which, and cuts alone never settle.
        self._is_urgent = hosts is not None and hosts.most > 1
        self.shared: list[int] = []  # the thresholds that every node has
        self.atoms: dict[int, dict[int, int]] = {}
        self._thresholds: dict[int, list[int]] = {}
        self._totalizers: dict[int, Totalizer] = {}
        self._cuts = [0] * size
        self._wasted = [0] * size  # on rounds, in clauses
        self._counted: tuple[Model | None, list[int]] = (None, [])
        cnf.deferred.append(self._start)
        if cnf.lazy:
            cnf.checks.append(self._check)

    def at_least(self, node: int, bound: int) -> int:
        if bound <= 0 or bound > self.count.most:
            return TRUE if bound <= 0 else FALSE
        if bound == 1 and self.count.weights is None:
            return self.net.nodes[node]
        if self.is_dense and bound not in self.shared:
            self._share(bound)
        return self._atom(node, bound)

    def other_than(self, node: int, value: int) -> Clause:
        """One of these holds unless the count has this value."""
        return [-self.at_least(node, value), self.at_least(node, value + 1)]

    def _atom(self, node: int, bound: int) -> int:
        atoms = self.atoms.setdefault(node, {})
        if bound not in atoms:
            cnf = self.cnf
            least, most = self._bounds(node)
            is_open = least < bound <= most
            atom = atoms[bound] = cnf.variable() if is_open else TRUE if bound <= least else FALSE
            thresholds = self._thresholds.setdefault(node, [])
            i = bisect_right(thresholds, bound)
            if is_open:
                cnf.add([-atom, atoms[thresholds[i - 1]] if i else self.net.nodes[node]])
                if i < len(thresholds):
                    cnf.add([atom, -atoms[thresholds[i]]])
            thresholds.insert(i, bound)
            if node in self._totalizers:
                self._define(node, bound)
            elif not cnf.lazy:
                cnf.deferred.append(lambda: self._define_statically(node, bound))
        return atoms[bound]

    def _bounds(self, node: int) -> tuple[int, int]:
        """What the facts say of the count. An atom beyond this is constant, yet checked."""
        anything = (0, self.count.most)
        sizes = self.count.network.facts.sizes
        return sizes.get(node, anything) if self.count.weights is None else anything

    def _share(self, bound: int) -> None:
        insort(self.shared, bound)
        net, clauses = self.net, self.cnf.clauses
        atoms = [self._atom(node, bound) for node in range(len(net.nodes))]
        for a, joins in enumerate(net.joins):
            if atoms[a] != FALSE:
                clauses += [[-link, -atoms[a], atoms[b]] for b, link in joins if atoms[b] != TRUE]
            if self.count.weights is not None:
                if bound == 1:
                    self.cnf.add([-net.nodes[a], -self.weights[a], atoms[a]])
                continue
            links = [joined for _, joined in joins]
            if bound - 1 <= len(links) <= 6 and atoms[a] != TRUE:
                clauses += [
                    [atoms[a], *[-x for x in some]] for some in combinations(links, bound - 1)
                ]
            if bound == 2:
                clauses.append([-atoms[a], *links])
            for b, _ in joins if bound == 3 else ():
                if a < b:
                    others = [x for n, x in (*joins, *net.joins[b]) if n not in (a, b)]
                    clauses += ([-atoms[a], *others], [-atoms[b], *others])

    def _start(self) -> None:
        if self.is_dense and self.count.weights is None:
            for bound in range(2, min(max([3, *self.shared]), DENSE_UP_TO + 1) + 1):
                self.at_least(0, bound)

    def _is_bounded(self, node: int) -> bool:
        network = self.count.network
        return network.size_bounds(node)[1] < len(network.nodes)

    def _define_statically(self, node: int, bound: int) -> None:
        if self.is_dense and not self._is_bounded(node):
            total = self.cnf.part(forest.totals, self.count)[node]
            reached = forest.is_at_least(self.cnf, total, forest.constant(bound, len(total)))
            forest.require_same(self.cnf, [self.atoms[node][bound]], [reached], [])
        elif node not in self._totalizers:
            self._give_full_form(node)

    def _give_full_form(self, node: int) -> None:
        cnf = self.cnf
        membership = cnf.part(Membership, reachable_set(cnf.graph, self.count.network, node))
        membership.complete()
        if self.count.weights is None and not self.is_dense:
            if not self._totalizers:
                self._add_up_sizes()
            self._relate_to_size(node, membership)
        membership.found_statically()
        members = sorted(membership.members.items())
        counted = [cnf.conjunction([member, self.weights[other]]) for other, member in members]
        self._totalizers[node] = count_of(cnf, counted)
        for bound in self._thresholds[node]:
            self._define(node, bound)
        if self.count.weights is None and node in self.count.network.facts.sizes:
            # `_define` leans on these, and a fact may come from constraints that never name them.
            least, most = self._bounds(node)
            cnf.add([self.at_least(node, least)])
            cnf.add([-self.at_least(node, most + 1)])
        for other, member in members if self.is_dense and self.count.weights is None else ():
            for bound in self.count.network.facts.sizes.get(node, ())[:1]:
                if bound in self.shared:
                    cnf.add([-member, self.atoms[other][bound]])

    def _add_up_sizes(self) -> None:
        """If every group holds k hosts, then their sizes count each node k times."""
        network, nodes = self.count.network, self.net.nodes
        hosts = network.facts.hosts
        if hosts is None or hosts.least != hosts.most or not {TRUE, FALSE}.issuperset(nodes):
            return
        # A rule may bound a group by way of any of its hosts.
        anyones = sorted({n for host in hosts.nodes for n in self._thresholds.get(host, ())})
        sizes = []
        for host in sorted(hosts.nodes):
            if nodes[host] == TRUE:
                least, most = network.size_bounds(host)
                asked = anyones if hosts.most > 1 else self._thresholds.get(host, [])
                bounds = [n for n in asked if least < n <= most]
                sizes.append(Size(least, most, {n: self._atom(host, n) for n in bounds}))
        require_total(self.cnf, sizes, hosts.most * nodes.count(TRUE))

    def _relate_to_size(self, node: int, membership: Membership) -> None:
        """Redundant clauses, for a size that is not known.

        A member that is d steps from the node makes the size d + 1 or more; a solution keeps that
        if each member takes the layer of its shortest path. And hosts of one group have one size.
        """
        cnf, network, atoms = self.cnf, self.count.network, self.atoms[node]
        least, most = network.size_bounds(node)
        bounds = [bound for bound in self._thresholds[node] if least < bound <= most]
        if not bounds:
            return
        if cnf.lazy and 2 * bounds[-1] < most:  # beyond it, the size hardly matters to the rules
            membership.found_up_to(bounds[-1] - 1, atoms[bounds[-1]])
        membership.found_statically()
        for steps, layer in enumerate(membership.layers, 1):
            if i := bisect_right(bounds, steps + 1):
                cnf.clauses += [[-here, atoms[bounds[i - 1]]] for here in layer.values()]
        hosts = network.facts.hosts.nodes if network.facts.hosts else frozenset()
        for other, member in membership.members.items():
            if other != node and other in hosts and other in self.atoms:
                for bound in self._thresholds[node]:
                    mine, theirs = atoms[bound], self._atom(other, bound)
                    cnf.clauses += ([-member, -mine, theirs], [-member, mine, -theirs])

    def _define(self, node: int, bound: int) -> None:
        atom, totalizer = self.atoms[node][bound], self._totalizers[node]
        least, most = self._bounds(node)
        # The two thresholds at a demanded bound settle all those beyond them.
        if least <= bound <= most:
            totalizer.require_reaches(self.cnf, bound, [-atom])
        if least < bound <= most + 1:
            totalizer.require_under(self.cnf, bound, [atom])

    def actual(self, model: Model) -> list[int]:
        """The count at each node."""
        if self._counted[0] is not model:
            groups, weights = self.net.groups(model), self.weights
            if self.count.weights is None:
                totals = [*map(len, groups), 0]
            else:
                totals = [0] * (len(groups) + 1)
                for number, weight in zip(self.net.label, weights):
                    if weight in model and number >= 0:
                        totals[number] += 1
            self._counted = model, [totals[number] for number in self.net.label]
        return self._counted[1]

    def _check(self, model: Model) -> None:
        groups = self.net.groups(model)
        label = self.net.label
        nodes = list(self.atoms)
        if self.is_dense and nodes:
            # Linked nodes agree, so one will do for a group; one of a known size, if it has any.
            sized = {label[node]: node for node in self.count.network.facts.sizes}
            nodes = [sized.get(number, group[0]) for number, group in enumerate(groups)]
        actual, wrong = self.actual(model), []
        for node in nodes:
            atoms, thresholds = self.atoms[node], self._thresholds[node]
            i = bisect_right(thresholds, actual[node])
            if i < len(thresholds) and atoms[thresholds[i]] in model:
                self._cut_too_few(groups[label[node]], node, thresholds[i], model)
            elif i and -atoms[thresholds[i - 1]] in model:
                bound = next(t for t in thresholds if -atoms[t] in model)
                self._cut_too_many(node, bound, model)
            else:
                continue
            wrong.append(node)
        round_cost = self.cnf.top // VARIABLES_PER_CLAUSE
        for node in wrong:
            self._cuts[node] += 1
            self._wasted[node] += round_cost // len(wrong)
        for node in nodes if wrong and self._is_urgent else wrong:
            if node not in self._totalizers and self._is_worth_full_form(node):
                self._give_full_form(node)

    def _is_worth_full_form(self, node: int) -> bool:
        network = self.count.network
        cuts = self._cuts[node]
        if cuts < FEWEST_CUTS and not self._is_urgent:
            return False
        if self.is_dense and not self._is_bounded(node):
            return False
        largest = min(self._thresholds[node][-1], network.size_bounds(node)[1])
        cost = len(reachable_set(self.cnf.graph, network, node).distances) * largest
        is_due = self._is_urgent or cuts >= CUTS_BEFORE_FULL_FORM or cost <= self._wasted[node]
        return is_due and cost <= FULL_FORM_CLAUSES

    def _cut_too_few(self, group: list[int], node: int, bound: int, model: Model) -> None:
        claims = [self.atoms[other][bound] for other in (group if self.is_dense else [node])]
        unweighted = [self.weights[other] for other in group if self.weights[other] not in model]
        cut_set = self.net.cut_set(group, model)
        self.cnf.clauses.append([-self.cnf.implied_by_any(claims), *cut_set, *unweighted])

    def _cut_too_many(self, node: int, bound: int, model: Model) -> None:
        net, weights = self.net, self.weights
        clause = [self.atoms[node][bound], -net.nodes[node]]
        came: dict[int, tuple[int, int]] = {}
        for other, source, link in chain([(node, node, TRUE)], net.walk(node, model)):
            if other != node:
                came[other] = source, link
            if weights[other] in model:
                clause.append(-weights[other])
                while other in came:
                    source, link = came.pop(other)
                    clause += net.broken(other, link)
                    other = source
                bound -= 1
                if not bound:
                    break
        self.cnf.clauses.append([literal for literal in dict.fromkeys(clause) if literal != FALSE])


def lower_count_at_least(cnf: Cnf, node: CountAtLeast, positive: bool, guard: Clause) -> None:
    known = known_count(cnf.graph, node.count, node.node)
    if known is not None:
        reached = at_least(known, node.bound)
        cnf.require(reached if positive else negate(reached), guard)
    else:
        atom = cnf.part(Counts, node.count).at_least(node.node, node.bound)
        cnf.add([*guard, atom if positive else -atom])
