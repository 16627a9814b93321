"""Which nodes are in the group of an anchor: a variable for each node of its reachable set.

Membership spreads along links. That nothing else is a member is held by cuts, by distance from the
anchor, or by parent pointers. The true group satisfies all three.
"""

from pzc.compiler.graph.nodes import Confined, InGroup
from pzc.compiler.graph.structures import Network, ReachableSet
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf, Model
from pzc.encoders.connectivity.literal_graph import literal_graph
from pzc.encoders.connectivity.parents import parent_arcs

LAYER_VARIABLES = 30_000
ROUNDS_BEFORE_TIES = 10
NODES_FOR_TIES = 200


class Membership:
    """The group's nodes are always members. After `found`, nothing else is."""

    def __init__(self, cnf: Cnf, reachable: ReachableSet) -> None:
        cnf.chose("reachability")
        self.cnf, self.reachable = cnf, reachable
        network, anchor = reachable.network, reachable.anchor
        self.net = net = cnf.part(literal_graph, network)
        self.most = network.size_bounds(anchor)[1]
        nodes, clauses = net.nodes, cnf.clauses
        self.members = members = {
            node: nodes[node] if node == anchor else cnf.variable() for node in reachable.distances
        }
        for node, member in members.items():
            if node != anchor and nodes[node] != TRUE:
                clauses.append([-member, nodes[node]])
            for other, link in net.around[node]:
                beyond = members.get(other, FALSE)
                if link == TRUE:
                    clauses.append([-member, -nodes[other], beyond])
                    continue
                clauses.append([-member, *net.broken(other, link), beyond])
                if network.solid and node < other and beyond != FALSE:
                    clauses.append([-member, -beyond, link])
        if network.solid and net.ruled_out:
            # A link that is ruled out is missing from `around`, but still parts its nodes.
            for node, member in members.items():
                for other in net.ruled_out.get(node, ()):
                    if other in members:
                        cnf.add([-member, -members[other]])
        self._founded = self._static = False
        self._is_host = network.facts.hosts is not None and anchor in network.facts.hosts.nodes
        self._rounds = 0  # in which it has been cut
        # Layer d - 1 has a literal for each node that may lie d steps from the anchor in its group.
        self.layers: list[dict[int, int]] = []

    def found(self) -> None:
        if self._founded:
            return
        self._founded = True
        cnf, members, distances = self.cnf, self.members, self.reachable.distances
        anchor = self.reachable.anchor
        for node, member in members.items():
            if node != anchor:
                around = self.net.around[node]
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
        if self._static or self.layers:
            return
        is_small = (
            self.most < len(self.net.nodes) and self.most * len(self.members) <= LAYER_VARIABLES
        )
        if is_small:
            self._static = True
            self._by_distance(self.most, FALSE)
        elif not self.cnf.lazy and self._is_host:
            self._static = True
            self.cnf.part(_tie_to_hosts, self.reachable.network)
        elif not self.cnf.lazy:
            self._static = True
            arcs = parent_arcs(self.cnf, self.net, self.members)
            for node, member in self.members.items():
                if node != self.reachable.anchor:
                    around = self.net.around[node]
                    self.cnf.add(
                        [-member, *[arcs[node, o] for o, _ in around if o in self.members]]
                    )

    def found_up_to(self, size: int, larger: int) -> None:
        """By distance, unless `larger` says that the group has more nodes."""
        if not (self._static or self.layers) and size * len(self.members) <= LAYER_VARIABLES:
            self.found()
            self._by_distance(size, larger)
            self._tie()

    def _tie(self) -> None:
        if self._is_host and len(self.net.nodes) <= NODES_FOR_TIES:
            self.cnf.part(_tie_to_hosts, self.reachable.network)

    def _by_distance(self, size: int, larger: int) -> None:
        """A member is some number of steps from the anchor, fewer than the group has nodes."""
        cnf, members, anchor = self.cnf, self.members, self.reachable.anchor
        solid = self.reachable.network.solid
        steps: dict[int, list[int]] = {node: [] for node in members if node != anchor}
        layer = {anchor: members[anchor]}
        for _ in range(min(size, len(members)) - 1):
            ways: dict[int, list[int]] = {}
            for node, here in layer.items():
                for other, link in self.net.around[node]:
                    if other in steps:
                        ways.setdefault(other, []).append(
                            here if solid else cnf.conjunction([here, link])
                        )
            layer = {node: cnf.variable() for node in ways}
            self.layers.append(layer)
            for node, here in layer.items():
                cnf.clauses += ([-here, members[node]], [-here, *ways[node]])
                steps[node].append(here)
        cnf.clauses += [[-members[node], larger, *options] for node, options in steps.items()]

    def _check(self, model: Model) -> None:
        if self._static:
            return
        net, members = self.net, self.members
        groups = net.groups(model)
        label = net.label
        own = label[self.reachable.anchor]
        strays = {label[n] for n, member in members.items() if member in model and label[n] != own}
        self._rounds += bool(strays)
        if self._rounds == ROUNDS_BEFORE_TIES:
            self._tie()
        for number in sorted(strays):
            group = groups[number]
            ways = [
                literal if members[other] in model else members[other]
                for other, literal in net.exits(group, model)
                if other in members
            ]
            held = self.cnf.implied_by_any([members[node] for node in group])
            self.cnf.clauses.append([-held, *dict.fromkeys(ways)])


def _tie_to_hosts(cnf: Cnf, network: Network) -> None:
    """Every node has a parent, but for each group's first host: its *leader*.

    That founds the members of all hosts at once. A node is joined to a leader, and so is a member
    for the same hosts. Each of those is joined to a leader too, and hosts are members for one
    another both ways (see region_shape/partition.py). So the two leaders are members for each
    other, and since each is first, they are one.
    """
    net, hosts = cnf.part(literal_graph, network), network.facts.hosts
    assert hosts is not None
    roots = hosts.nodes if hosts.most == 1 else frozenset()
    arcs = parent_arcs(cnf, net, {n: None for n in range(len(net.nodes)) if n not in roots})
    earlier: list[Membership] = []
    for node, around in enumerate(net.around):
        if node in roots:
            continue
        ways = [
            cnf.conjunction([link, net.nodes[other]]) if other in roots else arcs[node, other]
            for other, link in around
        ]
        if node not in hosts.nodes:
            cnf.add([-net.nodes[node], *ways])
            continue
        for membership in earlier:
            cnf.add([-membership.members.get(node, FALSE), *ways])
        earlier.append(cnf.part(Membership, network.reachable[node]))


def lower_in_group(cnf: Cnf, node: InGroup, positive: bool, guard: Clause) -> None:
    membership = cnf.part(Membership, node.reachable)
    member = membership.members.get(node.node, FALSE)  # a pass may have narrowed the set
    if positive:
        membership.found()
    cnf.add([*guard, member if positive else -member])


def lower_confined(cnf: Cnf, node: Confined, positive: bool, guard: Clause) -> None:
    assert positive and not guard, "confinement is only ever demanded outright"
    cnf.part(Membership, node.reachable)
