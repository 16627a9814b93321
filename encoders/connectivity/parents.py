"""Static building blocks for connectivity: parent pointers, and keeping them free of cycles."""

from collections.abc import Collection
from heapq import heapify, heappop, heappush

from pzc.encoders.cnf import Cnf
from pzc.encoders.connectivity.literal_graph import LiteralGraph

Arcs = dict[tuple[int, int], int]


def parent_arcs(cnf: Cnf, net: LiteralGraph, within: Collection[int]) -> Arcs:
    """A free literal for each way along each link. True ones are present and form no cycle."""
    arcs: Arcs = {}
    for node in within:
        for other, link in net.around[node]:
            if other in within:
                arc = arcs[node, other] = cnf.variable()
                for needed in (link, net.nodes[node], net.nodes[other]):
                    cnf.add([-arc, needed])
    forbid_cycles(cnf, arcs)
    return arcs


def forbid_cycles(cnf: Cnf, arcs: Arcs) -> None:
    """By vertex elimination (Rankooh and Rintanen). Every arc has its reverse among `arcs`."""
    reaches: dict[int, dict[int, int]] = {}
    clauses = cnf.clauses
    for (a, b), arc in arcs.items():
        reaches.setdefault(a, {})[b] = path = cnf.variable()
        clauses.append([-arc, path])
    queue = [(len(onward), node) for node, onward in reaches.items()]
    heapify(queue)
    while queue:
        degree, node = heappop(queue)
        if node not in reaches or degree != len(reaches[node]):
            continue
        onward = reaches.pop(node)
        for a, back in onward.items():
            from_a = reaches[a]
            into = from_a.pop(node)
            clauses.append([-into, -back])
            for b, out in onward.items():
                if b != a:
                    if b not in from_a:
                        from_a[b] = cnf.variable()
                    clauses.append([-into, -out, from_a[b]])
            heappush(queue, (len(from_a), a))
