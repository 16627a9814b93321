"""Static building blocks for connectivity: parent pointers, and keeping them free of cycles."""

from collections.abc import Collection
from heapq import heapify, heappop, heappush

from pzc.encoders.cnf import Cnf
from pzc.encoders.connectivity.literal_graph import LiteralGraph

Arcs = dict[tuple[int, int], int]
# Eliminating a node costs the square of its degree, and ranking it some 30 clauses for each arc.
ELIMINATION_CLAUSES = 1_000_000
RANKED_FROM_DEGREE = 12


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
    """By vertex elimination (Rankooh and Rintanen). Every arc has its reverse among `arcs`.

    Where that would be too large, only nodes of low degree are eliminated, and the rest are ranked.
    """
    order = _elimination_order(arcs)
    reaches: dict[int, dict[int, int]] = {}
    clauses = cnf.clauses
    for (a, b), arc in arcs.items():
        reaches.setdefault(a, {})[b] = path = cnf.variable()
        clauses.append([-arc, path])
    for node in order:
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
    _rank(cnf, reaches)


def _elimination_order(arcs: Arcs) -> list[int]:
    """Least degree first."""
    beside: dict[int, set[int]] = {}
    for a, b in arcs:
        beside.setdefault(a, set()).add(b)
    queue = [(len(others), node) for node, others in beside.items()]
    heapify(queue)
    order: list[int] = []
    cheap = clauses = 0
    while queue:
        degree, node = heappop(queue)
        if node not in beside or degree != len(beside[node]):
            continue
        clauses += degree * degree
        if degree < RANKED_FROM_DEGREE and cheap == len(order):
            cheap += 1
        elif clauses > ELIMINATION_CLAUSES:
            return order[:cheap]
        order.append(node)
        others = beside.pop(node)
        for other in others:
            beside[other] |= others
            beside[other] -= {node, other}
            heappush(queue, (len(beside[other]), other))
    return order


def _rank(cnf: Cnf, arcs: dict[int, dict[int, int]]) -> None:
    """Each node has a binary rank, which falls along each true arc. Any acyclic graph has such."""
    width = len(arcs).bit_length()
    ranks = {node: [cnf.variable() for _ in range(width)] for node in arcs}
    for a, onward in arcs.items():
        for b, falls in onward.items():
            for mine, theirs in zip(ranks[a], ranks[b]):  # from the highest digit
                later = cnf.variable()
                cnf.clauses.append([-falls, mine, -theirs])
                cnf.clauses += ([-falls, mine, later], [-falls, -theirs, later])
                falls = later
            cnf.clauses.append([-falls])
