"""That a network has at most one group, or no cycle.

Lazily, by cut sets: a model with two groups earns a clause that opens something between them, which
every connected answer keeps. Statically, by a spanning tree of parent pointers, which each has.
"""

from collections.abc import Sequence

from pzc.compiler.graph.nodes import Acyclic, Connected
from pzc.encoders.cardinality import at_most_one
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf, Model, is_active
from pzc.encoders.connectivity.literal_graph import LiteralGraph, literal_graph
from pzc.encoders.connectivity.parents import parent_arcs
from pzc.encoders.loop import face_graphs

ROUNDS_BEFORE_STATIC = 400
NODES_FOR_STATIC = 700
SMALL_NETWORK = 40
LARGE_PROBLEM = 500  # variables
WITNESSES = 12
SEEDED_FROM = 20  # nodes
TIGHTENED_FROM = 6
TIGHTENED_SHARE = 25
TIGHTENED_PER_ROUND = 8


def lower_connected(cnf: Cnf, node: Connected, positive: bool, guard: Clause) -> None:
    network = node.network
    if not positive:
        _disconnected(cnf, cnf.part(literal_graph, network), guard)
        return
    sides = face_graphs(cnf, network)
    if cnf.lazy:
        cnf.chose("lazy cuts on faces" if sides else "lazy cuts")
        for net in sides or [cnf.part(literal_graph, network)]:
            _seed(cnf, net, guard)
            cnf.checks.append(_Separator(cnf, net, guard).check)
    else:
        cnf.chose("spanning tree")
        _spanned(cnf, cnf.part(literal_graph, network), guard)


def _disconnected(cnf: Cnf, net: LiteralGraph, guard: Clause) -> None:
    """Two colours, both used, that no link joins."""
    colours = [cnf.variable() for _ in net.nodes]
    for a, joins in enumerate(net.joins):
        cnf.clauses += [[-joined, -colours[a], colours[b]] for b, joined in joins]
    for sign in (1, -1):
        used = [cnf.conjunction([node, sign * colour]) for node, colour in zip(net.nodes, colours)]
        cnf.add([*guard, *used])


def _spanned(cnf: Cnf, net: LiteralGraph, guard: Clause) -> None:
    """Every node but the first has a parent."""
    nodes = net.nodes
    arcs = parent_arcs(cnf, net, range(len(nodes)))
    root = nodes.index(TRUE) if TRUE in nodes else -1
    earlier = FALSE if root < 0 else TRUE
    for node, present in enumerate(nodes):
        if node != root:
            parents = [arcs[node, other] for other, _ in net.around[node]]
            cnf.add([*guard, -present, -earlier, *parents])
            earlier = -cnf.conjunction([-earlier, -present])


def _seed(cnf: Cnf, net: LiteralGraph, guard: Clause) -> None:
    """A node needs a neighbour if another is present: a known one, or one in the other half."""
    nodes = net.nodes
    known = nodes.count(TRUE)
    if net.tight or not (known or len(nodes) >= SEEDED_FROM):
        return
    halves = range(len(nodes) // 2), range(len(nodes) // 2, len(nodes))
    for half, others in (halves, halves[::-1]):
        unless = guard if known else [*guard, -_witness(cnf, net, others)]
        for node in half:
            if nodes[node] != FALSE and (nodes[node] != TRUE or known > 1):
                ways = [nodes[other] if link == TRUE else link for other, link in net.around[node]]
                cnf.add([*unless, -nodes[node], *ways])


def _witness(cnf: Cnf, net: LiteralGraph, among: Sequence[int]) -> int:
    """A literal that is true if one of a sample of these nodes is present, and otherwise free."""
    return cnf.implied_by_any([net.nodes[node] for node in among[:: len(among) // WITNESSES + 1]])


class _Separator:
    """Cuts: while a group and the main one both have a node, something between them opens."""

    def __init__(self, cnf: Cnf, net: LiteralGraph, guard: Clause) -> None:
        self.cnf, self.net, self.guard = cnf, net, guard
        self.known = [node for node, present in enumerate(net.nodes) if present == TRUE]
        self.rounds = 0
        self.is_spanned = False

    def check(self, model: Model) -> None:
        if self.is_spanned or not is_active(self.guard, model):
            return
        cnf, net = self.cnf, self.net
        groups = net.groups(model)
        if len(groups) < 2:
            return
        self.rounds += 1
        if self._is_time_for_static():
            _spanned(cnf, net, self.guard)
            self.is_spanned = True
        anchored = {net.label[node] for node in self.known}
        main = max(anchored or range(len(groups)), key=lambda number: len(groups[number]))
        guard = list(self.guard)
        if not anchored:
            guard.append(-_witness(cnf, net, groups[main]))
        tightened = 0
        for number, group in enumerate(groups):
            if number == main:
                continue
            if (
                len(group) >= max(TIGHTENED_FROM, len(net.nodes) // TIGHTENED_SHARE)
                and tightened < TIGHTENED_PER_ROUND
            ):
                tightened += 1
                cut_set = self._between(group, groups[main], model)
            else:
                cut_set = net.cut_set(group, model)
            if number not in anchored:
                cut_set.append(-cnf.implied_by_any([net.nodes[node] for node in group]))
            cnf.clauses.append(guard + cut_set or [FALSE])

    def _is_time_for_static(self) -> bool:
        """For a small part of a large problem, the static form costs less than another round."""
        nodes = len(self.net.nodes)
        if nodes <= SMALL_NETWORK and self.cnf.top > LARGE_PROBLEM:
            return True
        return self.rounds == ROUNDS_BEFORE_STATIC and nodes <= NODES_FOR_STATIC

    def _between(self, group: list[int], main: list[int], model: Model) -> Clause:
        """The part of a group's cut set that faces the main group."""
        net = self.net
        nodes, around = net.nodes, net.around
        exits = net.exits(group, model)
        posts = {other for other, literal in exits if literal == nodes[other]}
        seen = {*group, *main}
        queue = main.copy()
        for node in queue:
            for other, _ in around[node]:
                if other not in seen:
                    seen.add(other)
                    if other not in posts:
                        queue.append(other)
        return list(dict.fromkeys([literal for other, literal in exits if other in seen]))


def lower_acyclic(cnf: Cnf, node: Acyclic, positive: bool, guard: Clause) -> None:
    net = cnf.part(literal_graph, node.network)
    if not positive:
        _has_cycle(cnf, net, guard)
    elif cnf.lazy:
        cnf.chose("lazy cycle cuts")
        cnf.checks.append(lambda model: _cut_cycles(cnf, net, guard, model))
    else:
        cnf.chose("spanning forest")
        arcs = parent_arcs(cnf, net, range(len(net.nodes)))
        for a, joins in enumerate(net.joins):
            at_most_one(cnf, [-arcs[a, b] for b, _ in joins], [])
            for b, joined in joins:
                if a < b:
                    cnf.add([*guard, -joined, arcs[a, b], arcs[b, a]])


def _has_cycle(cnf: Cnf, net: LiteralGraph, guard: Clause) -> None:
    """Some links are marked, and no marked link is alone at a node."""
    marks: list[list[int]] = [[] for _ in net.nodes]
    for a, joins in enumerate(net.joins):
        for b, joined in joins:
            if a < b:
                mark = cnf.variable()
                cnf.add([-mark, joined])
                marks[a].append(mark)
                marks[b].append(mark)
    for at_node in marks:
        cnf.clauses += [[m if m != mark else -m for m in at_node] for mark in at_node]
    cnf.add([*guard, FALSE, *dict.fromkeys(mark for at_node in marks for mark in at_node)])


def _cut_cycles(cnf: Cnf, net: LiteralGraph, guard: Clause, model: Model) -> None:
    if not is_active(guard, model):
        return
    for group in net.groups(model):
        parent = {node: source for node, source, _ in net.walk(group[0], model)}
        for a in group:
            for b, link in net.around[a]:
                closes = a < b and net.label[b] >= 0 and link in model
                if closes and parent.get(a) != b and parent.get(b) != a:
                    cnf.clauses.append([*guard, -link, *net.path(a, b, model, detour=True)])
