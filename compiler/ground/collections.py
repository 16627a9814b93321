"""Lists, sets and bags whose members are fixed candidates, each present or not."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

from pzc.compiler.graph.graph import Graph, Truth, settled
from pzc.compiler.ground.unknowns import Choice, Symbolic, Table, Union, is_fixed
from pzc.compiler.model.values import Bag, Partition, Place, Value, ordered
from pzc.grammar.diagnostics import error

Entries = Sequence[tuple[Truth, Value]]
Members = dict[Value, Truth]


class Collection(Symbolic):
    def entries(self) -> Entries:
        raise NotImplementedError


class Items(Collection):
    def __init__(self, graph: Graph, entries: Entries) -> None:
        self.graph = graph
        self._entries = entries

    def entries(self) -> Entries:
        return self._entries


class BagOf(Items):
    """Its entries are in no order."""


class AnySet(Collection):
    """`domain` is what `not` takes the rest of; None stands for the cells."""

    domain: Value = None
    members: Members

    def holds(self, key: Value) -> Truth:
        return self.members.get(key, False)

    def entries(self) -> Entries:
        members = self.members
        return [(t, key) for key in ordered(members) if (t := settled(members[key])) is not False]


class SetOf(AnySet):
    def __init__(self, graph: Graph, members: Members, domain: Value = None) -> None:
        self.graph = graph
        self.members = members
        self.domain = domain


class Within(frozenset[Value]):
    """A fixed set that has a domain."""

    domain: Value = None


class FixedParts:
    """A fixed partition, indexed."""

    def __init__(self, partition: Partition) -> None:
        self.parts = partition.parts

    @cached_property
    def part_of(self) -> dict[Value, frozenset[Value]]:
        return {member: part for part in self.parts for member in part}


class Mapping(Symbolic):
    """A layer that is not a set, or a clue's measurements."""

    def __init__(self, graph: Graph, values: dict[Value, Value], key_depth: int) -> None:
        self.graph = graph
        self.values = values
        self.key_depth = key_depth  # of the whole domain, written or not; see `depth_of`

    def keys(self) -> Iterable[Value]:
        """All those that may have a value."""
        return self.values

    def get(self, key: Value) -> Value:
        return self.values.get(key)


def is_set(value: Value) -> bool:
    return isinstance(value, (frozenset, AnySet))


def domain_of(value: Value) -> Value:
    return getattr(value, "domain", None)


def fixed_set(members: Iterable[Value], domain: Value = None) -> frozenset[Value]:
    if domain is None:
        return frozenset(members)
    found = Within(members)
    found.domain = domain
    return found


def make_set(graph: Graph, members: Members, domain: Value = None) -> Value:
    members = {key: truth for key, truth in members.items() if truth is not False}
    for truth in members.values():
        if truth is not True:
            return SetOf(graph, members, domain)
    return fixed_set(members, domain)


def make_list(graph: Graph, entries: Entries) -> Value:
    for truth, _ in entries:
        if truth is not True:
            kept = [entry for entry in entries if entry[0] is not False]
            if any(truth is not True for truth, _ in kept):
                return Items(graph, kept)
            entries = kept
            break
    return tuple([item for _, item in entries])


def make_bag(graph: Graph, entries: Entries) -> Value:
    if all(truth is True and is_fixed(item) for truth, item in entries):
        return Bag.of(item for _, item in entries)
    return BagOf(graph, entries)


def fixed_items(value: Value) -> Sequence[Value] | None:
    """The items of a collection, if all are known to be present."""
    kind = type(value)
    if kind is tuple:
        items: Sequence[Value] = value
        return items
    if isinstance(value, frozenset):
        return ordered(value)
    if kind is Bag:
        return tuple(value.items)
    if kind is FixedParts:
        return tuple(value.parts)
    return () if value is None else None


def entries_of(value: Value) -> Entries:
    if isinstance(value, Collection):
        return value.entries()
    items = fixed_items(value)
    if items is None:
        raise error("E0504", "a list or set is needed here")
    return [(True, item) for item in items]


def depth_of(value: Value) -> int:
    """How deep lists and sets may nest in it."""
    if type(value) is Place:
        return 0
    if type(value) is Union:
        return max(depth_of(case) for _, case in value.alternatives)
    if type(value) is Choice:
        return max(map(depth_of, value.options))
    if type(value) is tuple or isinstance(value, frozenset):
        return 1 + max(map(depth_of, value), default=0)
    if isinstance(value, Items | SetOf):
        return 1 + max((depth_of(item) for _, item in value.entries()), default=0)
    return int(is_collection(value) or type(value) is Table)


def is_collection(value: Value) -> bool:
    return type(value) in (tuple, Bag, FixedParts) or isinstance(value, (frozenset, Collection))
