"""Questions about the groups of a network: which nodes one may hold, and which it does."""

from collections.abc import Callable

from pzc.compiler.graph.graph import Graph, memoized
from pzc.compiler.graph.literals import Bool, negate, settled
from pzc.compiler.graph.nodes import InGroup
from pzc.compiler.graph.numbers import GroupCount, OneHot, count_true
from pzc.compiler.graph.structures import ComponentCount, Network, ReachableSet
from pzc.compiler.graph.symbolic import Number
from pzc.compiler.model.traversal import breadth_first
from pzc.compiler.model.values import Value


@memoized
def joined(graph: Graph, network: Network) -> list[Bool]:
    """For each link, whether it joins its nodes."""
    present = network.present
    if network.tight:
        return [truth for _, _, truth in network.links]
    return [graph.all_of((present[a], present[b], truth)) for a, b, truth in network.links]


def link_between(graph: Graph, network: Network, a: int, b: int) -> Bool | None:
    for other, link in network.around[a]:
        if other == b:
            return network.links[link][2] if network.tight else joined(graph, network)[link]
    return None


def is_group(graph: Graph, network: Network, nodes: list[int]) -> Bool:
    """Whether a connected set of nodes of a solid network is a whole group."""
    inside, present = set(nodes), network.present
    if not network.is_layer:
        beside = [present[o] for n in nodes for o in network.neighbours[n] if o not in inside]
        return graph.all_of([*(present[n] for n in nodes), *map(negate, beside)])
    truths, around = [present[nodes[0]]], _link_truths(graph, network)
    for node in nodes:
        for other, linked, parted in around[node]:
            if other not in inside:
                truths.append(parted)
            elif other > node:
                truths.append(linked)
    return graph.all_of(truths)


@memoized
def _link_truths(graph: Graph, network: Network) -> list[list[tuple[int, Bool, Bool]]]:
    """For each node: each neighbour, whether the two are linked, and whether they are not."""
    found: list[list[tuple[int, Bool, Bool]]] = [[] for _ in network.nodes]
    for a, b, linked in network.links:
        parted = negate(linked)
        found[a].append((b, linked, parted))
        found[b].append((a, linked, parted))
    return found


def together(graph: Graph, network: Network, a: int, b: int) -> Bool:
    graph.need_groups_decided(network)
    if a == b:
        return settled(network.present[a])
    if network.cover is not None:
        key = network.nodes[b]
        return graph.any_of([truth for part, truth in network.cover[a].items() if key in part])
    reachable = reachable_set(graph, network, a)
    return b in reachable.distances and graph.node(InGroup, reachable, b)


def members(graph: Graph, network: Network, node: int) -> dict[int, Bool]:
    """Each node that may be in the group of this one, and whether it is."""
    distances = reachable_set(graph, network, node).distances
    graph.spend(len(distances))
    return {other: together(graph, network, node, other) for other in distances}


@memoized
def component_count(
    graph: Graph, network: Network, weights: tuple[Bool, ...] | None
) -> ComponentCount:
    if weights is not None and all(weight is True for weight in weights):
        return component_count(graph, network, None)
    return ComponentCount(network, weights)


def count_in_group(graph: Graph, count: ComponentCount, node: int) -> int | Number:
    if count.counted is None:
        graph.need_groups_decided(count.network)
    known = known_count(graph, count, node)
    return GroupCount(graph, count, node) if known is None else known


def known_count(graph: Graph, count: ComponentCount, node: int) -> int | Number | None:
    """The count, if the encoding that was chosen for the groups settles it."""
    network, counted = count.network, count.counted
    if counted is not None and network.cover is not None:
        return _count_by_cover(graph, count, node)
    if counted is not None and counted == network.facts.anchors:
        return count_true(graph, [network.present[node]])
    return None


@memoized
def _count_by_cover(graph: Graph, count: ComponentCount, node: int) -> int | Number:
    network = count.network
    assert network.cover is not None
    counted = _counted_keys(graph, count)
    found: dict[int, list[Bool]] = {0: [negate(network.present[node])]}
    for part, truth in network.cover[node].items():
        found.setdefault(len(part & counted), []).append(truth)
    options: dict[int, Bool] = {
        n: t for n in sorted(found) if (t := graph.any_of(found[n])) is not False
    }
    return OneHot(graph, options) if len(options) > 1 else min(options, default=0)


@memoized
def _counted_keys(graph: Graph, count: ComponentCount) -> frozenset[Value]:
    return frozenset([count.network.nodes[node] for node in count.counted or ()])


def reachable_set(
    graph: Graph, network: Network, anchor: int, allows: Callable[[int], bool] | None = None
) -> ReachableSet:
    """Where a node's group can lie, given the facts. `allows` must repeat a constraint."""
    graph.need_groups_decided(network)
    if anchor in network.reachable:
        return network.reachable[anchor]
    sizes, anchors = network.facts.sizes, network.facts.anchors
    least, most = network.size_bounds(anchor)
    claims = _claims(graph, network) if anchors and anchor in anchors else {}
    distances = {anchor: 0}
    refused = set()
    queue = [anchor]
    for node in queue:
        distance = distances[node] + 1
        if distance >= most:
            break
        for other, link in network.around[node]:
            if other in distances or other in refused or settled(network.links[link][2]) is False:
                continue
            low, high = sizes.get(other, (least, most))
            if (
                settled(network.present[other]) is False
                or claims.get(other, anchor) != anchor
                or low > most
                or high < least
                or (allows and not allows(other))
            ):
                refused.add(other)
            else:
                distances[other] = distance
                queue.append(other)
    found = network.reachable[anchor] = ReachableSet(network, anchor, distances)
    return found


def _surely_linked(network: Network, node: int) -> list[int]:
    if settled(network.present[node]) is not True:
        return []
    links = network.links
    return [other for other, link in network.around[node] if settled(links[link][2]) is True]


@memoized
def owners(graph: Graph, network: Network) -> dict[int, int]:
    """The anchor of each node that is known to be joined to one, as of the first call."""

    def joined_to(node: int) -> list[int]:
        return [n for n in _surely_linked(network, node) if settled(network.present[n]) is True]

    found: dict[int, int] = {}
    for node, parent in breadth_first(sorted(network.facts.anchors or ()), joined_to).items():
        found[node] = found.get(parent, node)
    return found


@memoized
def _claims(graph: Graph, network: Network) -> dict[int, int]:
    """Owned nodes, and those that would be joined to one if present. -1 is for two at once."""
    claimed = dict(owners(graph, network))
    for node, owner in owners(graph, network).items():
        for other in _surely_linked(network, node):
            claimed[other] = owner if claimed.get(other, owner) == owner else -1
    return claimed
