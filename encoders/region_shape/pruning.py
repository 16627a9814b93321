"""Thins the candidates of an exact cover in which every group holds exactly one anchor."""

from collections import Counter
from itertools import chain

from pzc.compiler.graph.literals import settled
from pzc.compiler.graph.structures import Network

Candidate = list[int]


def thinned(network: Network, anchors: frozenset[int], found: list[Candidate]) -> list[Candidate]:
    """Drops those that take a node another anchor needs, or miss one that no other can take."""
    sure = {node for node, truth in enumerate(network.present) if settled(truth) is True}
    options: dict[int, list[Candidate]] = {}
    for nodes in found:
        [anchor] = anchors.intersection(nodes)
        options.setdefault(anchor, []).append(nodes)

    def span(anchor: int) -> tuple[set[int], set[int]]:
        """The nodes that its group must hold, and those that it may."""
        own = options[anchor]
        core = set(own[0]).intersection(*own[1:]) if own and anchor in sure else set()
        return core, set().union(*own)

    spans = {anchor: span(anchor) for anchor in options}
    needed = set().union(*[core for core, _ in spans.values()])
    takers = Counter(chain.from_iterable([reach for _, reach in spans.values()]))
    lonely = {node for node in sure if takers[node] == 1}
    is_moving = True
    while is_moving:
        is_moving = False
        for anchor, (core, reach) in spans.items():
            if len(core) == len(reach):
                continue
            barred, owed = (reach & needed) - core, (reach & lonely) - core
            own = options[anchor]
            if barred or owed:
                options[anchor] = [n for n in own if barred.isdisjoint(n) and owed.issubset(n)]
            if len(options[anchor]) < len(own):
                is_moving = True
                core, narrower = spans[anchor] = span(anchor)
                needed |= core
                for node in reach - narrower:
                    takers[node] -= 1
                    if takers[node] == 1 and node in sure:
                        lonely.add(node)
    return list(chain.from_iterable(options.values()))
