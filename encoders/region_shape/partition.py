"""Groups that are not listed: each is labelled by its hosts, or else only kept free of walls.

Lazily, a wall whose sides are joined earns a clause that opens it or breaks the path round it.
"""

from collections.abc import Callable
from functools import cache, partial
from itertools import combinations

from pzc.compiler.graph.graph import Graph, memoized
from pzc.compiler.graph.groups import distances_from, members, owners, reachable_set, together
from pzc.compiler.graph.literals import Bool, negate
from pzc.compiler.graph.nodes import Anchored, Confined, NoInnerWalls
from pzc.compiler.graph.numbers import at_least, count_true
from pzc.compiler.graph.structures import Network, Quota, ReachableSet
from pzc.compiler.model.budget import STEPS_TO_KEEP
from pzc.compiler.model.values import Place
from pzc.encoders.cnf import Clause, Cnf, Model
from pzc.encoders.connectivity.forest import Forest, require_different
from pzc.encoders.connectivity.literal_graph import LiteralGraph, literal_graph

Image = Callable[[int], int | None]  # the node opposite a node, if there is one


def confine_symmetric(graph: Graph, network: Network) -> None:
    """A group that must be symmetric holds no cell whose mirror image it cannot hold."""
    anchors = network.facts.anchors or ()
    for node, about in network.facts.centres.items():
        owned = owners(graph, network) if node in anchors else {}
        if node not in network.reachable:
            image = mirror_image(graph, network, about)
            reachable = reachable_set(graph, network, node, partial(_has_image, image, owned, node))
            _keep_pairs(reachable, image)
            graph.require(graph.node(Confined, reachable))


@memoized
def mirror_image(graph: Graph, network: Network, about: Place) -> Image:
    return cache(lambda node: network.number.get(network.board.mirror(network.cells[node], about)))


def _keep_pairs(reachable: ReachableSet, image: Image) -> None:
    """Drops each node whose image is out of reach, and then those that lie only beyond it."""
    while True:
        before = reachable.distances
        paired = {node for node in before if image(node) in before} | {reachable.anchor}
        if len(paired) == len(before):
            return
        reachable.distances = distances_from(
            reachable.network, reachable.anchor, paired.__contains__
        )


def _has_image(image: Image, owned: dict[int, int], anchor: int, node: int) -> bool:
    other = image(node)
    return other is not None and owned.get(other, anchor) == anchor


def label_groups(graph: Graph) -> None:
    """Takes networks with no cover, and demands what their encoding has taken for granted."""
    for network in graph.grouped:
        if network.cover is None:
            assert network.origin is not None
            graph.begin(network.origin)
            if network.facts.hosts is not None:
                graph.note_choice(network.origin.statement.name, "labels by anchor")
                if network.facts.anchors is None:
                    _label_by_hosts(graph, network, network.facts.hosts)
                else:
                    _label_by_anchors(graph, network, network.facts.anchors)
            elif network.is_layer:
                if network.board.kind != "graph":  # which has no vertices
                    network.junctions = network.board.junctions
                graph.require(graph.node(NoInnerWalls, network))


def _label_by_anchors(graph: Graph, network: Network, anchors: frozenset[int]) -> None:
    """The labels are left to the encoder, which may never need the far ones."""
    for anchor in sorted(anchors):
        reachable = reachable_set(graph, network, anchor)
        graph.spend(len(reachable.distances) * STEPS_TO_KEEP)
        graph.require(graph.node(Confined, reachable))
    graph.require(graph.node(Anchored, network))


def _label_by_hosts(graph: Graph, network: Network, hosts: Quota) -> None:
    """Each node bears the label of every host in its group, and so as many as a group holds."""
    labels: list[list[Bool]] = [[] for _ in network.nodes]
    for anchor in sorted(hosts.nodes):
        graph.require(graph.node(Confined, reachable_set(graph, network, anchor)))
        for node, truth in members(graph, network, anchor).items():
            labels[node].append(truth)
            if node in hosts.nodes and node != anchor:
                graph.require_any([negate(truth), together(graph, network, node, anchor)])
    for present, options in zip(network.present, labels):
        graph.require_any([negate(present), *options])
        if hosts.least > 1:
            graph.require_any([negate(present), at_least(count_true(graph, options), hosts.least)])
        if len(options) > hosts.most:
            graph.require(negate(at_least(count_true(graph, options), hosts.most + 1)))


def lower_no_inner_walls(cnf: Cnf, node: NoInnerWalls, positive: bool, guard: Clause) -> None:
    assert positive and not guard, "only a partition's type asks for this"
    network = node.network
    net = cnf.part(literal_graph, network)
    _forbid_loose_ends(cnf, network, net)
    cnf.chose("lazy wall cuts" if cnf.lazy else "spanning forest")
    if cnf.lazy:
        cnf.checks.append(lambda model: _cut_inner_walls(cnf, net, model))
        return
    names = cnf.part(Forest, network).names
    for (a, b), link in zip(net.ends, net.links):
        require_different(cnf, names[a], names[b], [link])


def _forbid_loose_ends(cnf: Cnf, network: Network, net: LiteralGraph) -> None:
    link_of = dict(zip(net.ends, net.links))
    for cells in network.junctions:
        nodes = [network.number.get(cell, -1) for cell in cells]
        ring = [link_of[pair] for pair in combinations(nodes, 2) if pair in link_of]
        if len(ring) == len(nodes):
            for i in range(len(ring)):
                cnf.add([link if i == j else -link for j, link in enumerate(ring)])


def _cut_inner_walls(cnf: Cnf, net: LiteralGraph, model: Model) -> None:
    net.groups(model)
    label = net.label
    for (a, b), link in zip(net.ends, net.links):
        if label[a] == label[b] >= 0 and link not in model:
            cnf.clauses.append([link, *net.path(a, b, model)])
