"""What several nodes share: sums, networks, and what is measured on a network's groups."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from pzc.compiler.graph.literals import Bool, Instance, Lit
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.traversal import components
from pzc.compiler.model.values import Place, Shape, Value, expect_places

# The values that a summand can take, rising from 0, and the truth of reaching each one after the 0.
Summand = tuple[tuple[int, ...], tuple[Bool, ...]]
Link = tuple[int, int, Bool]
# For each node of a network: every set that can be its group, and whether it is.
Cover = list[dict[frozenset[Value], Bool]]

# In place of a node's number: no group in particular. What is demanded of it holds of them all.
ANY_GROUP = -1


class Linear:
    def __init__(self, terms: tuple[Summand, ...]) -> None:
        self.terms = terms
        ranges = [values for values, _ in terms]
        self.is_count = ranges.count((0, 1)) == len(terms)
        self.most = len(terms) if self.is_count else sum([values[-1] for values in ranges])
        self.bounds: set[tuple[int, int]] = set()  # those that nodes ask about


class Faces:
    """The faces between the links of a plane drawing. Face 0 is the outer one."""

    def __init__(self, count: int, borders: list[Link], closed: Bool) -> None:
        self.count = count
        self.borders = borders  # the faces on the two sides of each link
        self.closed = closed


class Quota(NamedTuple):
    """A group holds from `least` to `most` of these nodes."""

    nodes: frozenset[int]
    least: int
    most: int


@dataclass(eq=False)
class GroupFacts:
    """What the constraints demand of a network's groups; see passes/facts.py.

    A fact only repeats a constraint, so an encoder may use it or ignore it.
    """

    size_range: tuple[int, int]  # of every group
    sizes: dict[int, tuple[int, int]] = field(default_factory=dict)  # of one node's group
    anchors: frozenset[int] | None = None  # every group holds exactly one of these nodes
    hosts: Quota | None = None  # every group holds a few of these nodes, and at least one
    quotas: dict[int, list[Quota]] = field(default_factory=dict)  # of one node's group
    bank: frozenset[Shape] | None = None  # every group has one of these shapes
    form: str = ""  # every group is a "rectangle", or a "square"
    centres: dict[int, Place] = field(default_factory=dict)  # a node's group is symmetric about it
    sources: set[str] = field(default_factory=set)  # the rules and clues that say all this


class Network:
    """Nodes, by number, and links. A link joins its nodes when it and both of them are present.

    Its *groups* are the connected components of what is present.
    """

    def __init__(
        self, board: Board, nodes: tuple[Value, ...], present: list[Bool], links: list[Link]
    ) -> None:
        self.board, self.nodes, self.present, self.links = board, nodes, present, links
        self.tight = False  # a link is present only when both its nodes are
        self.by_edges = False  # its nodes are cells, and its links all the edges between them
        self.through_rim = False  # likewise, but for a last node that is linked to cells of the rim
        self.faces: Callable[[], Faces | None] | None = None  # for lines that never cross
        self.junctions: Sequence[Sequence[Value]] = ()  # the nodes of some short cycles
        # The rest matters only where a rule asks about the groups.
        self.solid = False  # two nodes of one group that could be linked are
        self.is_layer = False  # an unknown partition, whose links are the variables
        self.covered = present  # for such a layer, the rule's own truths that `present` equals
        self.members_asked = False  # a rule needs more of a group than a count of fixed nodes
        self.origin: Instance | None = None
        self.probe: Lit | None = None  # guards what is demanded of ANY_GROUP
        self.facts = GroupFacts((1, len(nodes)))
        self.cover: Cover | None = None  # set if the groups are encoded as an exact cover
        self.reachable: dict[int, ReachableSet] = {}

    @cached_property
    def number(self) -> dict[Value, int]:
        return {node: i for i, node in enumerate(self.nodes)}

    @cached_property
    def cells(self) -> tuple[Place, ...]:
        """The nodes, where they are known to be places."""
        return expect_places(self.nodes)

    @cached_property
    def around(self) -> list[list[tuple[int, int]]]:
        """For each node, its (neighbour, link number) pairs."""
        found: list[list[tuple[int, int]]] = [[] for _ in self.nodes]
        for link, (a, b, _) in enumerate(self.links):
            found[a].append((b, link))
            found[b].append((a, link))
        return found

    @cached_property
    def neighbours(self) -> list[list[int]]:
        return [[other for other, _ in around] for around in self.around]

    def size_bounds(self, node: int) -> tuple[int, int]:
        """The least and the most nodes that the facts allow in this one's group."""
        return self.facts.sizes.get(node, (0, self.facts.size_range[1]))

    def presence(self, node: int) -> Bool:
        return node == ANY_GROUP or self.present[node]

    def can_join(self, nodes: list[int]) -> bool:
        """Whether links could make one group of these nodes."""
        return len(next(components(nodes, self.neighbours.__getitem__))) == len(nodes)

    def lies_on(self, board: Board) -> bool:
        """Whether its sets have the same shapes on this board, which may be another grid's."""
        own = self.board
        if own is board or own.kind != board.kind:
            return own is board
        is_flat = own.lattice is not None and not own.wraps
        return is_flat or own.arguments(own.holes) == board.arguments(board.holes)


class ReachableSet:
    """The nodes that the group of `anchor` may hold, nearest first, with their least distances."""

    def __init__(self, network: Network, anchor: int, distances: dict[int, int]) -> None:
        self.network = network
        self.anchor = anchor
        self.distances = distances


class ComponentCount:
    """Counts, in the group of each node, the nodes whose weight is true; or all, with none."""

    def __init__(self, network: Network, weights: tuple[Bool, ...] | None) -> None:
        self.network = network
        self.weights = weights
        self.most = len(network.nodes) if weights is None else sum(w is not False for w in weights)
        self.asked: set[int] = set()  # the nodes that some rule asks about

    @cached_property
    def counted(self) -> frozenset[int] | None:
        """The nodes that count, if that does not depend on the answer."""
        weights = self.weights or (True,) * len(self.network.nodes)
        if Lit in map(type, weights):
            return None
        return frozenset([node for node, weight in enumerate(weights) if weight])


class GroupOf(NamedTuple):
    """The group that holds a node; it is empty if the node is absent."""

    network: Network
    node: int

    def is_piece_of(self, board: Board) -> bool:
        """Whether its cells are joined across edges, as this board joins them."""
        return self.network.by_edges and self.network.lies_on(board)


@dataclass(eq=False)
class CellSet:
    """Any other set of cells: each that may be in it, and whether it is."""

    members: dict[Place, Bool]


Region = GroupOf | CellSet
