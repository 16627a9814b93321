"""The groups of a network as terms. An unknown partition is one too."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import final

from pzc.compiler.graph import groups
from pzc.compiler.graph.graph import Graph, memoized
from pzc.compiler.graph.literals import Bool, Lit, negate, settled
from pzc.compiler.graph.numbers import at_least
from pzc.compiler.graph.structures import ANY_GROUP, ComponentCount, GroupOf, Network
from pzc.compiler.graph.symbolic import Number
from pzc.compiler.ground.cases import split_truth
from pzc.compiler.ground.collections import (
    BagOf,
    Collection,
    FixedParts,
    Items,
    Members,
    SetTerm,
    entries_of,
    make_set,
    member,
)
from pzc.compiler.ground.equality import Comparable, equal_collections
from pzc.compiler.ground.sets import PartOfGroup, as_set, combine, equal_sets, included
from pzc.compiler.ground.terms import Entries, Term, choice, truth_of
from pzc.compiler.model.traversal import components
from pzc.compiler.model.values import Partition, Value, ordered

EMPTY: frozenset[Value] = frozenset()


@final
class Grouping(Collection, Comparable):
    like = Partition(())

    def __init__(self, graph: Graph, network: Network) -> None:
        self.graph, self.network = graph, network
        network.origin = graph.instance
        graph.grouped.append(network)
        self._groups: dict[int, Term] = {}

    def part(self, key: Value) -> Term:
        network = self.network
        node = network.number.get(key)
        if node is None or settled(network.present[node]) is False:
            return EMPTY
        found = self._groups.get(node)
        if network.cover is not None and (found is None or type(found) is Group):
            cases: Members = dict(network.cover[node].items())
            cases[EMPTY] = negate(network.present[node])
            found = self._groups[node] = choice(self.graph, cases)
        elif found is None:
            found = self._groups[node] = Group(self, node)
        return found

    @cached_property
    def probe(self) -> tuple[Lit, Group]:
        """A stand-in for every group, and a literal that guards what is demanded of it."""
        probe = self.network.probe = self.graph.variable("", "any group")
        return probe, Group(self, ANY_GROUP)

    @cached_property
    def _candidates(self) -> Entries:
        found = {part: t for parts in self.network.cover or () for part, t in parts.items()}
        return [(truth, part) for part, truth in found.items()]

    def each_group(self) -> Entries:
        """Every group, perhaps more than once."""
        network = self.network
        self.graph.need_groups_decided(network)
        if network.cover is not None:
            return self._candidates
        hosts = network.facts.hosts
        nodes = range(len(network.nodes)) if hosts is None else sorted(hosts.nodes)
        return [(settled(network.present[n]), self.part(network.nodes[n])) for n in nodes]

    def entries(self) -> Entries:
        """Every group once, in the order of their first nodes."""
        graph, network = self.graph, self.network
        graph.need_groups_decided(network)
        if network.cover is not None:
            return self._candidates
        found = []
        for node, key in enumerate(network.nodes):
            held = groups.members(graph, network, node)
            later = [negate(truth) for other, truth in held.items() if other < node]
            found.append((graph.all_of([network.present[node], *later]), self.part(key)))
        return found

    def equals(self, other: Term) -> Bool:
        if not isinstance(other, (Grouping, FixedParts)):
            return equal_collections(self.graph, self, other)
        graph = self.graph
        same = [equal_sets(graph, _covered(graph, self), _covered(graph, other))]
        for a, b in [*_spanning_pairs(self), *_spanning_pairs(other)]:
            same.append(graph.agree(together(graph, self, a, b), together(graph, other, a, b)))
        return graph.all_of(same)


@final
class Group(PartOfGroup):
    """The group of a node; or just its members in `within`, or with `keep` false, outside it."""

    def __init__(
        self, grouping: Grouping, node: int, within: SetTerm | None = None, keep: bool = True
    ) -> None:
        self.graph, self.grouping, self.network = grouping.graph, grouping, grouping.network
        self.node, self.within, self.keep = node, within, keep

    @property
    def whole(self) -> GroupOf | None:
        return GroupOf(self.network, self.node) if self.within is None else None

    @property
    def key(self) -> Value:
        return None if self.node == ANY_GROUP else self.network.nodes[self.node]

    def narrowed(self, other: SetTerm, keep: bool) -> Group:
        if self.within is None:
            return Group(self.grouping, self.node, other, keep)
        if self.keep == keep:
            both = combine(self.graph, "and" if keep else "or", self.within, other)
            return Group(self.grouping, self.node, both, keep)
        kept, dropped = (self.within, other) if self.keep else (other, self.within)
        return Group(self.grouping, self.node, combine(self.graph, "-", kept, dropped))

    def _admits(self, key: Value) -> Bool:
        if self.within is None:
            return True
        held = member(self.within, key)
        return held if self.keep else negate(held)

    def holds(self, key: Value) -> Bool:
        if self.node == ANY_GROUP:
            self.graph.need_groups_decided(self.network)
        admitted = self._admits(key)
        return admitted is not False and self.graph.both(
            admitted, together(self.graph, self.grouping, self.key, key)
        )

    @cached_property
    def members(self) -> Members:  # type: ignore[override]
        graph, nodes = self.graph, self.network.nodes
        held = sorted(groups.members(graph, self.network, self.node).items())
        found = {nodes[n]: graph.both(self._admits(nodes[n]), truth) for n, truth in held}
        return {key: truth for key, truth in found.items() if truth is not False}

    def size(self) -> int | Number:
        count = _count_of(self.graph, self.network, self.within, self.keep)
        return groups.count_in_group(self.graph, count, self.node)


@memoized
def _count_of(graph: Graph, network: Network, within: SetTerm | None, keep: bool) -> ComponentCount:
    if within is None:
        return groups.component_count(graph, network, None)
    held = [settled(member(within, node)) for node in network.nodes]
    return groups.component_count(graph, network, tuple(held if keep else map(negate, held)))


class NodeTable:
    """What a comprehension gives for each node of a network, and whether it gives anything."""

    def __init__(self, graph: Graph, entries: dict[Value, tuple[Bool, Term]]) -> None:
        self.graph, self.entries = graph, entries
        self._sets: dict[bool | None, SetTerm] = {}

    def nodes_with(self, wanted: bool | None) -> SetTerm:
        """Those whose item has this truth; for None, those with any item."""
        if wanted not in self._sets:
            graph = self.graph
            members = {
                key: here if wanted is None else graph.both(here, graph.agree(truth_of(x), wanted))
                for key, (here, x) in self.entries.items()
            }
            self._sets[wanted] = make_set(graph, members)
        return self._sets[wanted]


@final
class PerMember(Items):
    """A list with an item for each member of a group. Counting them needs no list of members."""

    def __init__(self, group: Group, table: NodeTable) -> None:
        self.graph, self.group, self.table = group.graph, group, table

    def count(self, wanted: bool | None) -> int | Number:
        return self.group.narrowed(self.table.nodes_with(wanted), True).size()

    def entries(self) -> Entries:
        table, both = self.table.entries, self.graph.both
        members = self.group.members
        found = [(both(members[k], table[k][0]), table[k][1]) for k in members if k in table]
        return [entry for entry in found if entry[0] is not False]


class PerGroup(Items):
    """A list with an item for each group, while their encoding is undecided.

    `sample` is what it has for the grouping's probe, and `later` makes the real entries.
    """

    def __init__(self, grouping: Grouping, sample: Entries, later: Callable[[], Entries]) -> None:
        self.graph, self.grouping = grouping.graph, grouping
        self.sample, self.later = sample, later

    def entries(self) -> Entries:
        self.graph.need_groups_decided(self.grouping.network)
        return self.later()


@final
class BagPerGroup(PerGroup, BagOf):
    pass


@final
class SomeParts(Collection):
    """The parts of a partition that lie wholly in a set."""

    def __init__(self, graph: Graph, parts: Grouping | FixedParts, within: SetTerm) -> None:
        self.graph, self.parts, self.within = graph, parts, within

    def _inside(self, part: Term) -> Bool:
        if type(part) is Group:
            return negate(at_least(part.narrowed(self.within, False).size(), 1))
        return included(self.graph, as_set(self.graph, part), self.within)

    def _kept(self, entries: Entries) -> Entries:
        return [(self.graph.both(truth, self._inside(part)), part) for truth, part in entries]

    def entries(self) -> Entries:
        return self._kept(entries_of(self.parts))

    def each_group(self) -> Entries:
        parts = self.parts
        return self._kept(parts.each_group()) if isinstance(parts, Grouping) else self.entries()


def part_of(parts: Grouping | FixedParts | SomeParts, key: Value) -> Term:
    if isinstance(parts, SomeParts):
        parts = parts.parts
    return parts.part_of.get(key, EMPTY) if isinstance(parts, FixedParts) else parts.part(key)


def together(graph: Graph, parts: Term, a: Value, b: Value) -> Bool:
    if type(parts) is SomeParts:
        parts = parts.parts
    if type(parts) is FixedParts:
        return b in parts.part_of.get(a, EMPTY)
    if not isinstance(parts, Grouping):
        return _share_a_part(graph, parts, a, b)
    network = parts.network
    i, j = network.number.get(a), network.number.get(b)
    if i is None or j is None:
        return False
    link = groups.link_between(graph, network, i, j) if network.solid else None
    return groups.together(graph, network, i, j) if link is None else settled(link)


def _share_a_part(graph: Graph, parts: Term, a: Value, b: Value) -> Bool:
    def holds_both(part: Term) -> Bool:
        members = as_set(graph, part)
        return graph.both(member(members, a), member(members, b))

    entries = entries_of(parts)
    return graph.any_of(
        [graph.both(t, split_truth(graph, holds_both, part)) for t, part in entries]
    )


def _covered(graph: Graph, parts: Grouping | FixedParts) -> SetTerm:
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
    found = components(range(len(network.nodes)), network.neighbours.__getitem__)
    return FixedParts(tuple(frozenset([network.nodes[n] for n in part]) for part in found))
