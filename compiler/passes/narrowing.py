"""Narrows where a group can lie, once the constraints have ruled out some of its nodes."""

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.groups import distances_from
from pzc.compiler.graph.literals import negate
from pzc.compiler.graph.nodes import Confined, InGroup
from pzc.compiler.graph.structures import ReachableSet
from pzc.compiler.passes.normalise import normalise


def narrow_groups(graph: Graph) -> None:
    """Takes a graph whose groups have their encodings, and shrinks their reachable sets.

    A group is connected, so it holds no node that lies only beyond nodes that it cannot hold. That
    may in turn rule out nodes of a group that copies or mirrors it. No solution is lost, since each
    step follows from constraints that hold outright.
    """
    if not any(network.reachable for network in graph.grouped):
        return
    while barred := _barred(graph):
        for reachable, nodes in barred.items():
            _narrow(graph, reachable, nodes)
        graph.normalised = 0  # what has become known is yet to be folded away
        normalise(graph)


def _barred(graph: Graph) -> dict[ReachableSet, set[int]]:
    """The nodes of each set that are known not to be in the group."""
    found: dict[ReachableSet, set[int]] = {}
    for lits, _ in graph.constraints:
        node = lits[0].node if len(lits) == 1 and not lits[0].positive else None
        if type(node) is InGroup and node.node in node.reachable.distances:
            found.setdefault(node.reachable, set()).add(node.node)
    return found


def _narrow(graph: Graph, reachable: ReachableSet, barred: set[int]) -> None:
    network, before = reachable.network, reachable.distances
    assert network.origin is not None
    graph.begin(network.origin)
    graph.spend(len(before))
    allowed = before.keys() - barred
    reachable.distances = distances_from(network, reachable.anchor, allowed.__contains__)
    graph.require(graph.node(Confined, reachable))
    for node in before:
        if node not in reachable.distances:
            graph.require(negate(graph.node(InGroup, reachable, node)))
