"""Connected groups of unknown nodes and links, which is also what an unknown partition is."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

from pzc.compiler.graph.graph import Graph, Truth, negate, settled
from pzc.compiler.graph.structures import Census, Network
from pzc.compiler.ground.branching import split, spread
from pzc.compiler.ground.collections import (
    Collection,
    Entries,
    FixedParts,
    Members,
    entries_of,
    make_set,
)
from pzc.compiler.ground.equality import Comparable, equal_collections
from pzc.compiler.ground.numbers import GroupCount, at_least, count_true
from pzc.compiler.ground.sets import PartOfGroup, as_set, combine, equal_sets, member
from pzc.compiler.ground.unknowns import Cases, choice
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.values import Partition, Shape, Value, ordered

EMPTY: frozenset[Value] = frozenset()


class Grouping(Collection, Comparable):
    """The groups of a network.

    In a `solid` grouping, two nodes of one group that could be linked are: it is a partition, or
    its links are unconditional. Then a set's being a group is a matter of the links it touches.
    """

    def __init__(self, graph: Graph, board: Board, network: Network, solid: bool) -> None:
        self.graph, self.board, self.network, self.solid = graph, board, network, solid
        network.solid = solid
        self.origin = graph.origin
        self.is_layer = False
        self.by_edges = False  # its nodes are cells, and its links all the edges between them
        # What the rules demand of every group; see `facts`.
        self.anchor_set: Value = None
        self.bank: frozenset[Shape] | None = None
        self.size_range = (1, len(network.nodes))
        self.form = ""  # "rectangle" or "square"
        # Every set that can be a group, once `listing` has found that they are few.
        self.listed: list[tuple[Truth, frozenset[Value]]] | None = None
        self.covers: list[Cases] = []
        self._censuses: dict[object, Census] = {}
        self._groups: dict[Value, Value] = {}

    @cached_property
    def joined(self) -> list[Truth]:
        """For each link, whether it joins its nodes."""
        present, links = self.network.present, self.network.links
        if self.network.tight:
            return [truth for _, _, truth in links]
        return [self.graph.all_of((present[a], present[b], truth)) for a, b, truth in links]

    def lies_on(self, board: Board) -> bool:
        """Whether its sets have the same shapes on this board, which may be another grid's."""
        own = self.board
        if own is board or own.kind != board.kind:
            return own is board
        is_flat = own.lattice is not None and not own.wraps
        return is_flat or own.arguments(own.holes) == board.arguments(board.holes)

    def link_between(self, a: int, b: int) -> Truth | None:
        for other, link in self.network.around[a]:
            if other == b:
                return self.joined[link]
        return None

    def is_group(self, nodes: list[int]) -> Truth:
        """For a connected set of nodes of a solid grouping."""
        network = self.network
        inside = set(nodes)
        if not self.is_layer:
            fence = [
                network.present[o] for n in nodes for o, _ in network.around[n] if o not in inside
            ]
            return self.graph.all_of([*(network.present[n] for n in nodes), *map(negate, fence)])
        joined, around = self.joined, network.around
        truths = [network.present[nodes[0]]]
        for node in nodes:
            for other, link in around[node]:
                if other not in inside:
                    truths.append(negate(joined[link]))
                elif other > node:
                    truths.append(joined[link])
        return self.graph.all_of(truths)

    def part(self, key: Value) -> Value:
        if key not in self._groups:
            node = self.network.number.get(key)
            if node is None or settled(self.network.present[node]) is False:
                self._groups[key] = EMPTY
            else:
                self._groups[key] = Group(self, node)
        found = self._groups[key]
        if self.listed is not None and type(found) is Group:
            found = self._groups[key] = self.listed_part(found.node)
        return found

    def listed_part(self, node: int) -> Value:
        absent = negate(self.network.present[node])
        return choice(self.graph, {**self.covers[node], EMPTY: absent})

    def each_group(self) -> Entries:
        """Every group, perhaps more than once."""
        if self.listed is not None:
            return self.listed
        network = self.network
        nodes = range(len(network.nodes)) if network.anchors is None else sorted(network.anchors)
        return [(settled(network.present[n]), self.part(network.nodes[n])) for n in nodes]

    def entries(self) -> Entries:
        """Every group once, in the order of their first nodes."""
        if self.listed is not None:
            return self.listed
        found = []
        for node, key in enumerate(self.network.nodes):
            earlier = [truth for other, truth in self.reached(node).items() if other < node]
            leads = self.graph.all_of([self.network.present[node], *map(negate, earlier)])
            found.append((leads, self.part(key)))
        return found

    def reached(self, node: int) -> dict[int, Truth]:
        territory = self.network.territory(node)
        self.graph.spend(len(territory.distances))
        return {other: self.together(node, other) for other in territory.distances}

    def together(self, a: int, b: int) -> Truth:
        network = self.network
        if a == b:
            return settled(network.present[a])
        if self.listed is not None:
            key = network.nodes[b]
            return self.graph.any_of([t for part, t in self.covers[a].items() if key in part])
        territory = network.territory(a)
        return b in territory.distances and self.graph.node("reach", territory, b)

    def confine(self, node: int, allows: Callable[[Value], bool]) -> None:
        """Demand that the node's group hold only what is allowed, if that is still of use."""
        network = self.network
        if self.listed is None and node not in network.territories:
            territory = network.territory(node, lambda other: allows(network.nodes[other]))
            self.graph.require(self.graph.node("confined", territory))

    def census(self, counted: Value, keep: bool = True) -> Census:
        """Of the nodes in a set, or of those outside it; of all nodes for None."""
        key = (counted, keep)
        if key not in self._censuses:
            weights = None
            if counted is not None:
                held = [settled(member(counted, node)) for node in self.network.nodes]
                weights = held if keep else [negate(truth) for truth in held]
            self._censuses[key] = Census(self.network, weights)
        return self._censuses[key]

    def equals(self, other: Value) -> Truth:
        if not isinstance(other, (Grouping, FixedParts)):
            return equal_collections(self.graph, self, other)
        graph = self.graph
        covered = [_covered(graph, parts) for parts in (self, other)]
        same = [equal_sets(graph, *covered)]
        for parts in (self, other):
            for a, b in _spanning_pairs(parts):
                same.append(graph.agree(*(together(graph, each, a, b) for each in (self, other))))
        return graph.all_of(same)


class Group(PartOfGroup):
    """The group of a node; or just its members in `within`, or with `keep` false, outside it."""

    def __init__(self, grouping: Grouping, node: int, within: Value = None, keep: bool = True):
        self.graph = grouping.graph
        self.grouping, self.node, self.within, self.keep = grouping, node, within, keep

    def is_piece_of(self, board: Board) -> bool:
        """Whether it is a whole group of cells, joined across edges as this board joins them."""
        return self.within is None and self.grouping.by_edges and self.grouping.lies_on(board)

    def narrowed(self, other: Value, keep: bool) -> Group:
        if self.within is None:
            return Group(self.grouping, self.node, other, keep)
        if self.keep == keep:
            both = combine(self.graph, "and" if keep else "or", self.within, other)
            return Group(self.grouping, self.node, both, keep)
        kept, dropped = (self.within, other) if self.keep else (other, self.within)
        return Group(self.grouping, self.node, combine(self.graph, "-", kept, dropped))

    def _admits(self, key: Value) -> Truth:
        if self.within is None:
            return True
        held = member(self.within, key)
        return held if self.keep else negate(held)

    def holds(self, key: Value) -> Truth:
        admitted = self._admits(key)
        anchor = self.grouping.network.nodes[self.node]
        return admitted is not False and self.graph.both(
            admitted, together(self.graph, self.grouping, anchor, key)
        )

    @cached_property
    def members(self) -> Members:  # type: ignore[override]
        nodes = self.grouping.network.nodes
        reached = sorted(self.grouping.reached(self.node).items())
        found = {nodes[n]: self.graph.both(self._admits(nodes[n]), truth) for n, truth in reached}
        return {key: truth for key, truth in found.items() if truth is not False}

    def size(self) -> Value:
        grouping, network = self.grouping, self.grouping.network
        if self.within is not None and self.within is grouping.anchor_set and self.keep:
            return count_true(self.graph, [network.present[self.node]])
        if grouping.listed is not None:
            return split(self.graph, grouping.listed_part(self.node), self._size_of)
        return GroupCount(self.graph, grouping.census(self.within, self.keep), self.node)

    def _size_of(self, part: frozenset[Value]) -> Value:
        return count_true(self.graph, map(self._admits, ordered(part)))


class SomeParts(Collection):
    """The parts of a partition that lie wholly in a set."""

    def __init__(self, graph: Graph, parts: Grouping | FixedParts, within: Value) -> None:
        self.graph, self.parts, self.within = graph, parts, within

    def _inside(self, part: Value) -> Truth:
        if type(part) is Group:
            return negate(at_least(part.narrowed(self.within, False).size(), 1))
        return self.graph.all_of([member(self.within, key) for key in ordered(part)])

    def _kept(self, entries: Entries) -> Entries:
        return [(self.graph.both(truth, self._inside(part)), part) for truth, part in entries]

    def entries(self) -> Entries:
        if isinstance(self.parts, Grouping):
            return self._kept(self.parts.entries())
        return self._kept([(True, part) for part in self.parts.parts])

    def each_group(self) -> Entries:
        parts = self.parts
        return self._kept(parts.each_group()) if isinstance(parts, Grouping) else self.entries()


def part_of(parts: Value, key: Value) -> Value:
    if type(parts) is SomeParts:
        parts = parts.parts
    return parts.part_of.get(key, EMPTY) if type(parts) is FixedParts else parts.part(key)


def together(graph: Graph, parts: Value, a: Value, b: Value) -> Truth:
    if type(parts) is SomeParts:
        parts = parts.parts
    if type(parts) is FixedParts:
        return b in parts.part_of.get(a, EMPTY)
    if not isinstance(parts, Grouping):
        return _share_a_part(graph, parts, a, b)
    grouping = parts
    number = grouping.network.number
    if a not in number or b not in number:
        return False
    link = grouping.link_between(number[a], number[b]) if grouping.solid else None
    return grouping.together(number[a], number[b]) if link is None else settled(link)


def _share_a_part(graph: Graph, parts: Value, a: Value, b: Value) -> Truth:
    def holds_both(part: Value) -> Truth:
        members = as_set(graph, part)
        return graph.both(member(members, a), member(members, b))

    entries = entries_of(parts)
    return graph.any_of([graph.both(t, spread(graph, holds_both, (part,))) for t, part in entries])


def _covered(graph: Graph, parts: Grouping | FixedParts) -> Value:
    if isinstance(parts, FixedParts):
        return frozenset(parts.part_of)
    return make_set(graph, dict(zip(parts.network.nodes, parts.network.present)))


def _spanning_pairs(parts: Grouping | FixedParts) -> list[tuple[Value, Value]]:
    """Pairs enough to say which nodes are together."""
    if isinstance(parts, FixedParts):
        return [pair for part in parts.parts for pair in pairwise(ordered(part))]
    nodes = parts.network.nodes
    return [(nodes[a], nodes[b]) for a, b, _ in parts.network.links]


def fixed_groups(network: Network) -> FixedParts | None:
    """The groups, if nothing about them is unknown."""
    if any(p is not True for p in network.present) or any(t is not True for *_, t in network.links):
        return None
    seen: set[int] = set()
    parts = []
    for start in range(len(network.nodes)):
        if start not in seen:
            seen.add(start)
            queue = [start]
            for node in queue:
                fresh = [other for other, _ in network.around[node] if other not in seen]
                seen.update(fresh)
                queue += fresh
            parts.append(frozenset(network.nodes[node] for node in queue))
    return FixedParts(Partition(tuple(parts)))
