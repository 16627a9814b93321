"""That a network has at most one group, or no cycle."""

from pzc.compiler.graph.graph import Bit
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf, Model, is_active
from pzc.encoders.counting import at_most_one
from pzc.encoders.loop import face_wirings
from pzc.encoders.trees import parent_arcs
from pzc.encoders.wiring import Wiring, wiring_of

ROUNDS_BEFORE_STATIC = 400
NODES_FOR_STATIC = 700
SMALL_NETWORK = 40
LARGE_PROBLEM = 500  # variables
WITNESSES = 12
TIGHTENED_FROM = 6
TIGHTENED_SHARE = 25
TIGHTENED_PER_ROUND = 8


def lower_connected(cnf: Cnf, bit: Bit, unless: Clause) -> None:
    [network] = bit.args
    if not bit.positive:
        _disconnected(cnf, cnf.part(wiring_of, network), unless)
        return
    sides = face_wirings(cnf, network)
    if cnf.lazy:
        for wiring in sides or [cnf.part(wiring_of, network)]:
            _seed(cnf, wiring, unless)
            cnf.checks.append(_Separator(cnf, wiring, unless).check)
    else:
        _spanned(cnf, cnf.part(wiring_of, network), unless)


def _disconnected(cnf: Cnf, wiring: Wiring, unless: Clause) -> None:
    """Two colours, both used, that no link joins."""
    colours = [cnf.variable() for _ in wiring.nodes]
    for a, joins in enumerate(wiring.joins):
        cnf.clauses += [[-joined, -colours[a], colours[b]] for b, joined in joins]
    for sign in (1, -1):
        used = [
            cnf.conjunction([node, sign * colour]) for node, colour in zip(wiring.nodes, colours)
        ]
        cnf.add([*unless, *used])


def _spanned(cnf: Cnf, wiring: Wiring, unless: Clause) -> None:
    """Every node but the first has a parent."""
    nodes = wiring.nodes
    arcs = parent_arcs(cnf, wiring, range(len(nodes)))
    root = nodes.index(TRUE) if TRUE in nodes else -1
    earlier = FALSE if root < 0 else TRUE
    for node, present in enumerate(nodes):
        if node != root:
            parents = [arcs[node, other] for other, _ in wiring.around[node]]
            cnf.add([*unless, -present, -earlier, *parents])
            earlier = -cnf.conjunction([-earlier, -present])


def _seed(cnf: Cnf, wiring: Wiring, unless: Clause) -> None:
    """A node needs a neighbour, when another is known to be present."""
    nodes = wiring.nodes
    known = nodes.count(TRUE)
    for present, around in zip(nodes, wiring.around) if known and not wiring.tight else ():
        if present != FALSE and (present != TRUE or known > 1):
            ways = [nodes[other] if link == TRUE else link for other, link in around]
            cnf.add([*unless, -present, *ways])


class _Separator:
    """Cuts: while a group and the main one both have a node, something between them opens."""

    def __init__(self, cnf: Cnf, wiring: Wiring, unless: Clause) -> None:
        self.cnf, self.wiring, self.unless = cnf, wiring, unless
        self.known = [node for node, present in enumerate(wiring.nodes) if present == TRUE]
        self.rounds = 0
        self.is_spanned = False

    def check(self, model: Model) -> None:
        if self.is_spanned or not is_active(self.unless, model):
            return
        cnf, wiring = self.cnf, self.wiring
        groups = wiring.groups(model)
        if len(groups) < 2:
            return
        self.rounds += 1
        if self._is_time_for_static():
            _spanned(cnf, wiring, self.unless)
            self.is_spanned = True
        anchored = {wiring.label[node] for node in self.known}
        main = max(anchored or range(len(groups)), key=lambda number: len(groups[number]))
        guard = list(self.unless)
        if not anchored:
            step = len(groups[main]) // WITNESSES + 1
            guard.append(-cnf.implied_by_any([wiring.nodes[node] for node in groups[main][::step]]))
        tightened = 0
        for number, group in enumerate(groups):
            if number == main:
                continue
            if (
                len(group) >= max(TIGHTENED_FROM, len(wiring.nodes) // TIGHTENED_SHARE)
                and tightened < TIGHTENED_PER_ROUND
            ):
                tightened += 1
                fence = self._between(group, groups[main], model)
            else:
                fence = wiring.fence(group, model)
            if number not in anchored:
                fence.append(-cnf.implied_by_any([wiring.nodes[node] for node in group]))
            cnf.clauses.append(guard + fence or [FALSE])

    def _is_time_for_static(self) -> bool:
        """For a small part of a large problem, the static form costs less than another round."""
        nodes = len(self.wiring.nodes)
        if nodes <= SMALL_NETWORK and self.cnf.top > LARGE_PROBLEM:
            return True
        return self.rounds == ROUNDS_BEFORE_STATIC and nodes <= NODES_FOR_STATIC

    def _between(self, group: list[int], main: list[int], model: Model) -> Clause:
        """The part of a group's fence that faces the main group."""
        wiring = self.wiring
        nodes, around = wiring.nodes, wiring.around
        exits = list(wiring.exits(group, model))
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


def lower_acyclic(cnf: Cnf, bit: Bit, unless: Clause) -> None:
    wiring = cnf.part(wiring_of, bit.args[0])
    if not bit.positive:
        _has_cycle(cnf, wiring, unless)
    elif cnf.lazy:
        cnf.checks.append(lambda model: _cut_cycles(cnf, wiring, unless, model))
    else:
        arcs = parent_arcs(cnf, wiring, range(len(wiring.nodes)))
        for a, joins in enumerate(wiring.joins):
            at_most_one(cnf, [-arcs[a, b] for b, _ in joins], [])
            for b, joined in joins:
                if a < b:
                    cnf.add([*unless, -joined, arcs[a, b], arcs[b, a]])


def _has_cycle(cnf: Cnf, wiring: Wiring, unless: Clause) -> None:
    """Some links are marked, and no marked link is alone at a node."""
    marks: list[list[int]] = [[] for _ in wiring.nodes]
    for a, joins in enumerate(wiring.joins):
        for b, joined in joins:
            if a < b:
                mark = cnf.variable()
                cnf.add([-mark, joined])
                marks[a].append(mark)
                marks[b].append(mark)
    for at_node in marks:
        cnf.clauses += [[m if m != mark else -m for m in at_node] for mark in at_node]
    cnf.add([*unless, FALSE, *dict.fromkeys(mark for at_node in marks for mark in at_node)])


def _cut_cycles(cnf: Cnf, wiring: Wiring, unless: Clause, model: Model) -> None:
    if not is_active(unless, model):
        return
    for group in wiring.groups(model):
        parent = {node: source for node, source, _ in wiring.spread(group[0], model)}
        for a in group:
            for b, link in wiring.around[a]:
                closes = a < b and wiring.label[b] >= 0 and link in model
                if closes and parent.get(a) != b and parent.get(b) != a:
                    cnf.clauses.append([*unless, -link, *wiring.path(a, b, model, detour=True)])
