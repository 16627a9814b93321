"""Chooses how to encode a network's groups, by estimated cost.

An *exact cover* lists every set that can be a group, and demands that each present node be in one
that is. Every rule about a group then becomes a rule about fixed sets. The list leaves out only
sets that break a constraint, so no solution is lost.

Otherwise the groups stay implicit: see partition.py and sizes.py.
"""

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.groups import is_group
from pzc.compiler.graph.literals import negate
from pzc.compiler.graph.nodes import HasShape, IsRectangle, SameShape, Symmetric
from pzc.compiler.graph.structures import Cover, GroupOf, Network
from pzc.encoders.region_shape.candidates import candidates
from pzc.encoders.region_shape.partition import confine_symmetric
from pzc.encoders.region_shape.pruning import thinned

# A cover costs the total size of its sets. The alternative costs about this much for each node:
# little for lazy counts, and far more once a rule asks for a group's members or shape.
COST_OF_COUNTS = 200
COST_OF_MEMBERS = 1500
MOST_MEMBERS = 600_000


def choose_group_encodings(graph: Graph) -> None:
    """Takes networks with their facts, and gives an exact cover to each for which it is cheaper."""
    graph.groups_undecided = False
    shaped = _networks_with_shapes(graph)
    for network in graph.grouped:
        assert network.origin is not None
        graph.begin(network.origin)
        per_node = COST_OF_MEMBERS if network.members_asked or network in shaped else COST_OF_COUNTS
        found = candidates(
            graph, network, min(per_node * max(len(network.nodes), 20), MOST_MEMBERS)
        )
        if found is None:
            confine_symmetric(graph, network)
        else:
            _cover(graph, network, found)
            graph.note_choice(network.origin.statement.name, f"exact cover of {len(found):,} sets")


def _networks_with_shapes(graph: Graph) -> set[Network]:
    regions = []
    for lit in graph.macros:
        if isinstance(lit.node, HasShape | IsRectangle | SameShape | Symmetric):
            regions.append(lit.node.region)
        if isinstance(lit.node, SameShape):
            regions.append(lit.node.other)
    return {region.network for region in regions if isinstance(region, GroupOf)}


def _cover(graph: Graph, network: Network, found: list[list[int]]) -> None:
    if network.facts.anchors is not None:
        found = thinned(network, network.facts.anchors, found)
    cover: Cover = [{} for _ in network.nodes]
    for nodes in sorted(found):
        if (truth := is_group(graph, network, nodes)) is not False:
            part = frozenset([network.nodes[node] for node in nodes])
            for node in nodes:
                cover[node][part] = truth
    for present, parts in zip(network.present, cover):
        graph.require_any([negate(present), *parts.values()])
    network.cover = cover
