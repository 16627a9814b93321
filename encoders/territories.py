"""Which nodes are in the group of an anchor."""

from pzc.compiler.graph.graph import Bit
from pzc.compiler.graph.structures import Territory
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf, Model
from pzc.encoders.trees import parent_arcs
from pzc.encoders.wiring import wiring_of

LAYER_VARIABLES = 30_000


class Membership:
    """The group's nodes are always members. After `found`, nothing else is."""

    def __init__(self, cnf: Cnf, territory: Territory) -> None:
        self.cnf, self.territory = cnf, territory
        network, anchor = territory.network, territory.anchor
        self.wiring = wiring = cnf.part(wiring_of, network)
        self.most = network.sizes.get(anchor, (0, len(network.nodes)))[1]
        nodes, clauses = wiring.nodes, cnf.clauses
        self.members = members = {
            node: nodes[node] if node == anchor else cnf.variable() for node in territory.distances
        }
        for node, member in members.items():
            if node != anchor and nodes[node] != TRUE:
                clauses.append([-member, nodes[node]])
            for other, link in wiring.around[node]:
                beyond = members.get(other, FALSE)
                if link == TRUE:
                    clauses.append([-member, -nodes[other], beyond])
                    continue
                clauses.append([-member, *wiring.broken(other, link), beyond])
                if network.solid and node < other and beyond != FALSE:
                    clauses.append([-member, -beyond, link])
        if network.solid and wiring.ruled_out:
            # A link that is ruled out is missing from `around`, but still parts its nodes.
            for node, member in members.items():
                for other in wiring.ruled_out.get(node, ()):
                    if other in members:
                        cnf.add([-member, -members[other]])
        self._founded = self._static = False

    def found(self) -> None:
        if self._founded:
            return
        self._founded = True
        cnf, members, distances = self.cnf, self.members, self.territory.distances
        anchor = self.territory.anchor
        for node, member in members.items():
            if node != anchor:
                around = self.wiring.around[node]
                nearer = [
                    members[o] for o, _ in around if distances.get(o, self.most) < self.most - 1
                ]
                cnf.add([-member, *nearer])
                cnf.add([-member, members[anchor]])
        if cnf.lazy:
            cnf.checks.append(self._check)
        else:
            self.found_statically()

    def found_statically(self) -> None:
        self.found()
        if self._static:
            return
        is_small = (
            self.most < len(self.wiring.nodes) and self.most * len(self.members) <= LAYER_VARIABLES
        )
        if is_small:
            self._static = True
            self._by_distance()
        elif not self.cnf.lazy:
            self._static = True
            arcs = parent_arcs(self.cnf, self.wiring, self.members)
            for node, member in self.members.items():
                if node != self.territory.anchor:
                    around = self.wiring.around[node]
                    self.cnf.add(
                        [-member, *[arcs[node, o] for o, _ in around if o in self.members]]
                    )

    def _by_distance(self) -> None:
        """A member is some number of steps from the anchor, fewer than the group has nodes."""
        cnf, members, anchor = self.cnf, self.members, self.territory.anchor
        solid = self.territory.network.solid
        steps: dict[int, list[int]] = {node: [] for node in members if node != anchor}
        layer = {anchor: members[anchor]}
        for _ in range(min(self.most, len(members)) - 1):
            ways: dict[int, list[int]] = {}
            for node, here in layer.items():
                for other, link in self.wiring.around[node]:
                    if other in steps:
                        ways.setdefault(other, []).append(
                            here if solid else cnf.conjunction([here, link])
                        )
            layer = {node: cnf.variable() for node in ways}
            for node, here in layer.items():
                cnf.clauses += ([-here, members[node]], [-here, *ways[node]])
                steps[node].append(here)
        cnf.clauses += [[-members[node], *options] for node, options in steps.items()]

    def _check(self, model: Model) -> None:
        if self._static:
            return
        wiring, members = self.wiring, self.members
        groups = wiring.groups(model)
        label = wiring.label
        own = label[self.territory.anchor]
        strays = {label[n] for n, member in members.items() if member in model and label[n] != own}
        for number in sorted(strays):
            group = groups[number]
            ways = [
                literal if members[other] in model else members[other]
                for other, literal in wiring.exits(group, model)
                if other in members
            ]
            held = self.cnf.implied_by_any([members[node] for node in group])
            self.cnf.clauses.append([-held, *dict.fromkeys(ways)])


def lower_reach(cnf: Cnf, bit: Bit, unless: Clause) -> None:
    territory, node = bit.args
    membership = cnf.part(Membership, territory)
    member = membership.members[node]
    if bit.positive:
        membership.found()
    cnf.add([*unless, member if bit.positive else -member])


def lower_confined(cnf: Cnf, bit: Bit, unless: Clause) -> None:
    assert bit.positive and not unless, "confinement is only ever demanded outright"
    cnf.part(Membership, bit.args[0])
