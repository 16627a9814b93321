"""Chooses how to encode a network's groups, by estimated cost.

An *exact cover* lists every set that can be a group, and demands that each present node be in one
that is. Every rule about a group then becomes a rule about fixed sets. The list leaves out only
sets that break a constraint, so no solution is lost.

Otherwise the groups stay implicit: see partition.py and sizes.py.
"""

from collections.abc import Iterator

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.groups import are_groups, is_group
from pzc.compiler.graph.literals import Bool, Node, negate, settled
from pzc.compiler.graph.nodes import And, HasShape, IsRectangle, SameShape, Symmetric
from pzc.compiler.graph.structures import Cover, GroupOf, Network
from pzc.compiler.model.values import Value, ordered
from pzc.encoders.region_shape.candidates import candidates
from pzc.encoders.region_shape.partition import confine_symmetric
from pzc.encoders.region_shape.pruning import thinned

# A cover costs the total size of its sets. The alternative costs about this much for each node:
# least where shaded groups need only be free of bends, little for lazy counts, and far more once a
# rule asks for a group's members or shape.
COST_OF_BENDS = 30
COST_OF_COUNTS = 80
COST_OF_MEMBERS = 1500
MOST_MEMBERS = 600_000
PATTERNS_FROM = 60  # sets through a node, on average, for them to share gates


def choose_group_encodings(graph: Graph) -> None:
    """Takes networks with their facts, and gives an exact cover to each for which it is cheaper."""
    for network, found in cheap_covers(graph):
        if not _may_divide_evenly(network):
            graph.require(False)
        if found is None:
            confine_symmetric(graph, network)
            continue
        graph.note_choice(graph.origin.name, f"exact cover of {len(found):,} sets")
        anchors = network.facts.anchors
        if anchors is not None:
            found = thinned(network, anchors, found)
        is_dense = sum(map(len, found)) >= PATTERNS_FROM * len(network.nodes)
        cover = set_cover(graph, network, found, by_patterns=is_dense and network.is_layer)
        for present, parts in zip(network.present, cover):
            graph.require_any([negate(present), *parts.values()])


def _may_divide_evenly(network: Network) -> bool:
    """Groups of one size cover a multiple of it, which a solver would take for ever to find."""
    least, most = network.facts.size_range
    present = [*map(settled, network.present)]
    is_known = all(isinstance(truth, bool) for truth in present)
    return least != most or least < 1 or not is_known or present.count(True) % least == 0


def cheap_covers(graph: Graph) -> Iterator[tuple[Network, list[list[int]] | None]]:
    """Each network, with the sets that can be its groups if listing them is the cheaper way."""
    graph.groups_undecided = False
    shapes = _shape_questions(graph)
    for network in graph.grouped:
        assert network.origin is not None
        graph.begin(network.origin)
        room = _cost_without_cover(network, shapes.get(network, [])) * max(len(network.nodes), 20)
        yield network, candidates(graph, network, min(room, MOST_MEMBERS))


def _cost_without_cover(network: Network, shapes: list[Node]) -> int:
    if not shapes or network.members_asked:
        return COST_OF_MEMBERS if network.members_asked else COST_OF_COUNTS
    only_bends = all(type(node) is IsRectangle and not node.square for node in shapes)
    return COST_OF_BENDS if only_bends and not network.is_layer else COST_OF_MEMBERS


def _shape_questions(graph: Graph) -> dict[Network, list[Node]]:
    found: dict[Network, list[Node]] = {}
    for node in [lit.node for lit in graph.macros]:
        if isinstance(node, HasShape | IsRectangle | SameShape | Symmetric):
            for region in (node.region, node.other if type(node) is SameShape else None):
                if isinstance(region, GroupOf):
                    found.setdefault(region.network, []).append(node)
    return found


def set_cover(
    graph: Graph, network: Network, found: list[list[int]], by_patterns: bool = False
) -> Cover:
    cover: Cover = [{} for _ in network.nodes]
    found = sorted(found)
    if by_patterns:
        truths = are_groups(graph, network, found)
    else:
        truths = [is_group(graph, network, nodes) for nodes in found]
    for nodes, truth in zip(found, truths):
        if truth is not False:
            part = frozenset([network.nodes[node] for node in nodes])
            for node in nodes:
                cover[node][part] = truth
    network.cover = cover
    return cover


def strike_candidates(graph: Graph) -> None:
    """Takes constraints in normal form. One that leaves a node some of its sets rules out the rest.

    So `for c in cells: f(region[c])` folds away as much as `for r in region: f(r)` does.
    """
    for network in graph.grouped:
        if network.cover is not None:
            _strike(graph, network, network.cover)


def _strike(graph: Graph, network: Network, cover: Cover) -> None:
    parts: dict[Bool, frozenset[Value]] = {}
    for lits, instance in graph.constraints.copy():
        if len(lits) < 2 or type(lits[-1].node) is not And or instance is network.origin:
            continue
        parts = parts or {truth: part for sets in cover for part, truth in sets.items()}
        others = [lit.neg for lit in lits if lit not in parts]
        if len(others) > 1:
            continue
        graph.instance, allowed = instance, set[Bool](lits)
        for key in ordered(frozenset.intersection(*[parts[x] for x in lits if x in parts])):
            node = network.number[key]
            if not others or others[0] in (network.present[node], network.covered[node]):
                for truth in cover[node].values():
                    if truth not in allowed:
                        graph.require(negate(truth))
