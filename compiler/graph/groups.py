"""Questions about the groups of a network: which nodes one may hold, and which it does."""

from collections.abc import Callable, Container

from pzc.compiler.graph.graph import Graph, memoized
from pzc.compiler.graph.literals import Bool, negate, settled
from pzc.compiler.graph.nodes import InGroup
from pzc.compiler.graph.numbers import GroupCount, OneHot, count_true, weighted_sum
from pzc.compiler.graph.structures import ComponentCount, Network, Quota, ReachableSet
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


def are_groups(graph: Graph, network: Network, sets: list[list[int]]) -> list[Bool]:
    """`is_group` of each, for a partition, by gates that many sets share.

    A set is a group just when each of its nodes is linked to its neighbours in the set, and to no
    others. A node has few such *patterns*, so a set needs one input for each node, not each link.
    """
    around, present = _link_truths(graph, network), network.present
    neighbours = [*map(frozenset, network.neighbours)]
    patterns: list[dict[frozenset[int], Bool]] = [{} for _ in network.nodes]
    found = []
    for nodes in sets:
        truths = []
        for node in nodes:
            inside = neighbours[node].intersection(nodes)
            truth = patterns[node].get(inside)
            if truth is None:
                links = [linked if o in inside else parted for o, linked, parted in around[node]]
                truth = patterns[node][inside] = graph.all_of([present[node], *links])
            truths.append(truth)
        found.append(graph.all_of(truths))
    return found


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
    hosts = network.facts.hosts
    if hosts and counted == hosts.nodes and hosts.least == hosts.most:
        return weighted_sum(graph, [(network.present[node], hosts.least)])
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

    def admits(node: int) -> bool:
        low, high = sizes.get(node, (least, most))
        return (
            settled(network.present[node]) is not False
            and claims.get(node, anchor) == anchor
            and low <= most
            and high >= least
            and (allows is None or allows(node))
        )

    quotas = [
        quota
        for quota in network.facts.quotas.get(anchor, ())
        if quota.most < len(quota.nodes) and not (claims and quota.nodes == anchors)
    ]
    within = _within_quotas(network, anchor, admits, quotas).__contains__ if quotas else admits
    distances = distances_from(network, anchor, within)
    found = network.reachable[anchor] = ReachableSet(network, anchor, distances)
    return found


def distances_from(network: Network, anchor: int, admits: Callable[[int], bool]) -> dict[int, int]:
    """By way of the nodes that are admitted, as far as the sizes of groups allow."""
    most = network.size_bounds(anchor)[1]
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
            if admits(other) and distance < network.size_bounds(other)[1]:
                distances[other] = distance
                queue.append(other)
            else:
                refused.add(other)
    return distances


def _within_quotas(
    network: Network, anchor: int, admits: Callable[[int], bool], quotas: list[Quota]
) -> Container[int]:
    """Leaves out nodes to which every path from the anchor holds more than a quota allows.

    A member is joined to the anchor by a path in the group, which keeps every quota. Each node is
    given the most that any such path can have left of each, so no member is left out.
    """

    def after(left: tuple[int, ...], node: int) -> tuple[int, ...]:
        return left[0] - 1, *[n - (node in quota.nodes) for n, quota in zip(left[1:], quotas)]

    start = (network.size_bounds(anchor)[1], *[quota.most for quota in quotas])
    spare, queue = {anchor: after(start, anchor)}, [anchor]
    for node in queue:
        for other, link in network.around[node]:
            left, known = after(spare[node], other), spare.get(other)
            if min(left) < 0 or settled(network.links[link][2]) is False:
                continue
            best = left if known is None else tuple(map(max, left, known))
            if best != known and (known is not None or admits(other)):
                spare[other] = best
                queue.append(other)
    return spare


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
