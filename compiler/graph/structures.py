"""The shared parts of structural nodes: sums, networks, and what is measured on their groups."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property

from pzc.compiler.graph.graph import Truth, settled
from pzc.compiler.model.values import Value

# The values that a term can take, rising from 0, and the truth of reaching each one after the 0.
Term = tuple[tuple[int, ...], tuple[Truth, ...]]
Link = tuple[int, int, Truth]


class Linear:
    def __init__(self, terms: tuple[Term, ...]) -> None:
        self.terms = terms
        self.most = sum([values[-1] for values, _ in terms])
        self.is_count = all(values == (0, 1) for values, _ in terms)


class Faces:
    """The faces between the links of a plane drawing. Face 0 is the outer one."""

    def __init__(self, count: int, borders: list[Link], closed: Truth) -> None:
        self.count = count
        self.borders = borders  # the faces on the two sides of each link
        self.closed = closed


class Network:
    """Nodes, by number, and links. A link joins its nodes when it and both of them are present."""

    def __init__(self, nodes: tuple[Value, ...], present: list[Truth], links: list[Link]) -> None:
        self.nodes = nodes
        self.present = present
        self.links = links
        self.solid = False  # two nodes of one group that could be linked are
        self.tight = False  # a link is present only when both its nodes are
        self.faces: Callable[[], Faces | None] | None = None  # for lines that never cross
        self.junctions: Sequence[Sequence[Value]] = ()  # the nodes of some short cycles
        # What the puzzle demands outright. These only ever repeat a constraint.
        self.anchors: frozenset[int] | None = None  # every group holds exactly one
        self.sizes: dict[int, tuple[int, int]] = {}  # bounds on the size of a node's group
        self.territories: dict[int, Territory] = {}
        self._owners: dict[int, int] | None = None
        self._claimed: dict[int, int] | None = None

    @cached_property
    def number(self) -> dict[Value, int]:
        return {node: i for i, node in enumerate(self.nodes)}

    @cached_property
    def around(self) -> list[list[tuple[int, int]]]:
        """For each node, its (neighbour, link number) pairs."""
        found: list[list[tuple[int, int]]] = [[] for _ in self.nodes]
        for link, (a, b, _) in enumerate(self.links):
            found[a].append((b, link))
            found[b].append((a, link))
        return found

    def is_connected(self, nodes: list[int]) -> bool:
        """Whether links could join these nodes."""
        left = set(nodes[1:])
        queue = nodes[:1]
        for node in queue:
            for other, _ in self.around[node]:
                if other in left:
                    left.remove(other)
                    queue.append(other)
        return not left

    def territory(self, anchor: int, allows: Callable[[int], bool] | None = None) -> Territory:
        """Where the group of a node can lie. `allows` must repeat a constraint, and come first."""
        if anchor not in self.territories:
            self.territories[anchor] = Territory(self, anchor, self._distances(anchor, allows))
        return self.territories[anchor]

    def _distances(self, anchor: int, allows: Callable[[int], bool] | None) -> dict[int, int]:
        least, most = self.sizes.get(anchor, (0, len(self.nodes)))
        claims = self._claims() if self.anchors and anchor in self.anchors else {}
        distances = {anchor: 0}
        refused = set()
        queue = [anchor]
        for node in queue:
            distance = distances[node] + 1
            if distance >= most:
                break
            for other, link in self.around[node]:
                if other in distances or other in refused or settled(self.links[link][2]) is False:
                    continue
                low, high = self.sizes.get(other, (least, most))
                if (
                    settled(self.present[other]) is False
                    or claims.get(other, anchor) != anchor
                    or low > most
                    or high < least
                    or (allows and not allows(other))
                ):
                    refused.add(other)
                else:
                    distances[other] = distance
                    queue.append(other)
        return distances

    def owners(self) -> dict[int, int]:
        """The anchor of each node that is known to be joined to one, as of the first call."""
        if self._owners is None and self.anchors is not None:
            queue = [a for a in sorted(self.anchors) if settled(self.present[a]) is True]
            owners = self._owners = {anchor: anchor for anchor in self.anchors}
            for node in queue:
                for other, link in self.around[node]:
                    joins = settled(self.links[link][2]) is settled(self.present[other]) is True
                    if joins and other not in owners:
                        owners[other] = owners[node]
                        queue.append(other)
        return self._owners or {}

    def _claims(self) -> dict[int, int]:
        """Owned nodes, and those that would be joined to one if they were present."""
        if self._claimed is None and self.anchors is not None:
            claimed = self._claimed = dict(self.owners())
            for node, owner in self.owners().items():
                for other, link in self.around[node]:
                    if settled(self.links[link][2]) is settled(self.present[node]) is True:
                        claimed[other] = owner if claimed.get(other, owner) == owner else -1
        return self._claimed or {}


class Territory:
    """The nodes that a group may hold, each with its least distance from the group's anchor."""

    def __init__(self, network: Network, anchor: int, distances: dict[int, int]) -> None:
        self.network = network
        self.anchor = anchor
        self.distances = distances


class Census:
    """Counts, for the group of each node, the nodes whose weight is true; or all, with none."""

    def __init__(self, network: Network, weights: list[Truth] | None) -> None:
        self.network = network
        self.weights = weights
        self.most = len(network.nodes) if weights is None else sum(w is not False for w in weights)
        self.asked: set[int] = set()  # the nodes that some rule asks about
        self.compared = False
