"""Which nodes are in the group of an anchor: a variable for each node of its reachable set.

Membership spreads along links. That nothing else is a member is held by cuts, by distance from the
anchor, or by parent pointers. The true group satisfies all three.

Lazily, a large set starts with its nearest nodes. One literal, *beyond*, stands for the group's
holding any other, and takes the place of such a member in each clause that would ask for one. The
true group keeps those clauses too. A model in which it is false is one of the whole encoding, with
no far member. A model in which it is true brings in the rest of the set.
"""

from collections.abc import Callable
from functools import partial
from itertools import islice

from pzc.compiler.graph.nodes import Anchored, Confined, InGroup, Mirrored
from pzc.compiler.graph.structures import Network, ReachableSet
from pzc.encoders.cardinality import at_most_one
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf, Model
from pzc.encoders.connectivity.literal_graph import literal_graph
from pzc.encoders.connectivity.parents import parent_arcs

LAYER_VARIABLES = 30_000
ROUNDS_BEFORE_TIES = 10
NODES_FOR_TIES = 200
NEAR_NODES = 16  # a set of over twice as many, whose group has no bound, starts with these


class Membership:
    """The group's nodes are always members. After `found`, nothing else is."""

    def __init__(self, cnf: Cnf, reachable: ReachableSet) -> None:
        cnf.chose("reachability")
        self.cnf, self.reachable = cnf, reachable
        network, anchor, distances = reachable.network, reachable.anchor, reachable.distances
        self.net = cnf.part(literal_graph, network)
        self.most = network.size_bounds(anchor)[1]
        self._founded = self._static = False
        self._is_host = network.facts.hosts is not None and anchor in network.facts.hosts.nodes
        self._rounds = 0  # in which it has been cut
        # Layer d - 1 has a literal for each node that may lie d steps from the anchor in its group.
        self.layers: list[dict[int, int]] = []
        self._writers: list[Callable[[], None]] = []
        is_large = self.most == len(network.nodes) and len(distances) > 2 * NEAR_NODES
        starts_near = cnf.lazy and is_large and anchor in (network.facts.anchors or ())
        self.members = {
            node: self.net.nodes[node] if node == anchor else cnf.variable()
            for node in islice(distances, NEAR_NODES if starts_near else None)
        }
        self._beyond = cnf.variable() if starts_near else FALSE
        # For each node of the set: its member, or else `_beyond`.
        self.may_hold = dict.fromkeys(distances, self._beyond) | self.members
        self.write(self._spread)
        if starts_near:
            around, members = self.net.around, self.members
            far = distances.keys() - members.keys()
            rim = [members[n] for n in members if any(other in far for other, _ in around[n])]
            cnf.add([-self._beyond, *rim])
            cnf.checks.append(self._check_beyond)

    def write(self, writer: Callable[[], None]) -> None:
        """Has clauses written about the members: now, and again once the rest are brought in."""
        writer()
        if self._beyond != FALSE:
            self._writers.append(writer)

    def complete(self) -> None:
        """Gives every node of the set its member."""
        if self._beyond == FALSE:
            return
        members, may_hold = self.members, self.may_hold
        far = {node: self.cnf.variable() for node in may_hold if node not in members}
        members.update(far)
        may_hold.update(far)
        self._beyond = FALSE
        for writer in self._writers:
            writer()

    def _check_beyond(self, model: Model) -> None:
        if self._beyond in model:
            self.complete()

    def _spread(self) -> None:
        net, members, may_hold = self.net, self.members, self.may_hold
        nodes, clauses = net.nodes, self.cnf.clauses
        anchor, solid = self.reachable.anchor, self.reachable.network.solid
        for node, member in members.items():
            if node != anchor and nodes[node] != TRUE:
                clauses.append([-member, nodes[node]])
            for other, link in net.around[node]:
                onward = may_hold.get(other, FALSE)
                if link == TRUE:
                    clauses.append([-member, -nodes[other], onward])
                    continue
                clauses.append([-member, *net.broken(other, link), onward])
                if solid and node < other and other in members:
                    clauses.append([-member, -onward, link])
            # A link that is ruled out is missing from `around`, but still parts its nodes.
            for other in net.ruled_out.get(node, ()) if solid else ():
                if other in members:
                    self.cnf.add([-member, -members[other]])

    def found(self) -> None:
        if self._founded:
            return
        self._founded = True
        self.write(self._support)
        if self.cnf.lazy:
            self.cnf.checks.append(self._check)
        else:
            self.found_statically()

    def _support(self) -> None:
        cnf, members, may_hold = self.cnf, self.members, self.may_hold
        anchor, distances, most = self.reachable.anchor, self.reachable.distances, self.most
        for node in members:
            if node != anchor:
                around = self.net.around[node]
                nearer = [may_hold[o] for o, _ in around if distances.get(o, most) < most - 1]
                cnf.add([-members[node], *nearer])
                cnf.add([-members[node], members[anchor]])

    def found_statically(self) -> None:
        self.complete()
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
        self.complete()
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
        net, members, may_hold = self.net, self.members, self.may_hold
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
                literal if may_hold[other] in model else may_hold[other]
                for other, literal in net.exits(group, model)
                if other in may_hold
            ]
            held = self.cnf.implied_by_any([members[node] for node in group if node in members])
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
    if node.node in membership.may_hold and node.node not in membership.members:
        membership.complete()
    member = membership.members.get(node.node, FALSE)  # a pass may have narrowed the set
    if positive:
        membership.found()
    cnf.add([*guard, member if positive else -member])


def lower_confined(cnf: Cnf, node: Confined, positive: bool, guard: Clause) -> None:
    assert positive and not guard, "confinement is only ever demanded outright"
    cnf.part(Membership, node.reachable)


def lower_mirrored(cnf: Cnf, node: Mirrored, positive: bool, guard: Clause) -> None:
    assert positive and not guard, "any other symmetry is spelled out in gates"
    membership = cnf.part(Membership, node.reachable)
    members, may_hold = membership.members, membership.may_hold

    def mirror() -> None:
        for held, image in node.images:
            if held in members and held != image:
                cnf.add([-members[held], FALSE if image is None else may_hold.get(image, FALSE)])

    membership.found()
    membership.write(mirror)


class _Labels:
    """Each present node is a member for one anchor."""

    def __init__(self, cnf: Cnf, network: Network) -> None:
        self.cnf, self.net = cnf, cnf.part(literal_graph, network)
        self._takers: list[list[Membership]] = [[] for _ in network.nodes]
        self._labels: list[list[int]] = [[] for _ in network.nodes]  # those already kept apart
        self._stale = set(range(len(network.nodes)))
        for anchor in sorted(network.facts.anchors or ()):
            membership = cnf.part(Membership, network.reachable[anchor])
            membership.found()
            membership.write(partial(self._note, membership))
            for node in membership.may_hold:
                self._takers[node].append(membership)
        self._write()

    def _note(self, membership: Membership) -> None:
        if not self._stale:
            self.cnf.deferred.append(self._write)
        self._stale.update(membership.members)

    def _write(self) -> None:
        cnf = self.cnf
        for node in sorted(self._stale):
            takers, old = self._takers[node], self._labels[node]
            labels = [taker.members[node] for taker in takers if node in taker.members]
            if len(labels) > len(old) or not labels:
                cnf.add([-self.net.nodes[node], *[taker.may_hold[node] for taker in takers]])
                apart = [cnf.implied_by_any(old)] if old else []
                apart += [label for label in labels if label not in old]
                at_most_one(cnf, [-label for label in apart], [])
                self._labels[node] = labels
        self._stale.clear()


def lower_anchored(cnf: Cnf, node: Anchored, positive: bool, guard: Clause) -> None:
    assert positive and not guard, "it only repeats what is demanded outright"
    _Labels(cnf, node.network)
