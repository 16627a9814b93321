"""Lists, sets and bags whose members are fixed candidates, each present or not."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import repeat
from types import MappingProxyType
from typing import TypeAlias, TypeGuard, final

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Bool, settled
from pzc.compiler.graph.symbolic import Symbolic
from pzc.compiler.ground.terms import Choice, Entries, Term, TruthTable, Union, are_fixed, wrong
from pzc.compiler.model.values import Bag, Partition, Place, Value, ordered

Members = dict[Value, Bool]


class Collection(Symbolic):
    like: object = ()

    def entries(self) -> Entries:
        raise NotImplementedError


class Items(Collection):
    """A list whose length depends on the answer."""

    def __init__(self, graph: Graph, entries: Entries) -> None:
        self.graph = graph
        self._entries = entries

    def entries(self) -> Entries:
        return self._entries


class BagOf(Items):
    """Its entries are in no order."""

    like = Bag(())


class AnySet(Collection):
    """`domain` is what `not` takes the rest of; None stands for the cells."""

    like = frozenset[Value]()
    domain: SetTerm | None = None
    members: Members

    def holds(self, key: Value) -> Bool:
        return self.members.get(key, False)

    def entries(self) -> Entries:
        members = self.members
        return [(t, key) for key in ordered(members) if (t := settled(members[key])) is not False]


SetTerm: TypeAlias = frozenset[Value] | AnySet


@final
class SetOf(AnySet):
    def __init__(self, graph: Graph, members: Members, domain: SetTerm | None = None) -> None:
        self.graph = graph
        self.members = members
        self.domain = domain
        self.key_depth = 0 if domain is None else key_depth_of(domain)


class Within(frozenset[Value]):
    """A fixed set that has a domain."""

    domain: SetTerm | None = None


@final
class FixedParts(Partition):
    """A fixed partition, indexed. It is a key of many memos, so it hashes by identity."""

    def __hash__(self) -> int:
        return id(self)

    def __eq__(self, other: object) -> bool:
        return self is other

    def __ne__(self, other: object) -> bool:
        return self is not other

    @cached_property
    def part_of(self) -> dict[Value, frozenset[Value]]:
        return {member: part for part in self.parts for member in part}


class SymbolicMap(Symbolic):
    """A layer that is not a set, or a clue's measurements."""

    like = MappingProxyType[Value, Value]({})

    def __init__(self, graph: Graph, values: dict[Value, Term], key_depth: int) -> None:
        self.graph = graph
        self.values = values
        self.key_depth = key_depth  # of the whole domain, written or not; see `depth_of`

    def keys(self) -> Iterable[Value]:
        """All those that may have a value."""
        return self.values

    def get(self, key: Value) -> Term:
        return self.values.get(key)


def is_set(value: Term) -> TypeGuard[SetTerm]:
    return isinstance(value, (frozenset, AnySet))


def domain_of(value: Term) -> SetTerm | None:
    return value.domain if isinstance(value, (Within, AnySet)) else None


def fixed_set(members: Iterable[Value], domain: SetTerm | None = None) -> frozenset[Value]:
    if domain is None:
        return frozenset(members)
    found = Within(members)
    found.domain = domain
    return found


def make_set(graph: Graph, members: Members, domain: SetTerm | None = None) -> SetTerm:
    members = {key: truth for key, truth in members.items() if truth is not False}
    for truth in members.values():
        if truth is not True:
            return SetOf(graph, members, domain)
    return fixed_set(members, domain)


def make_list(graph: Graph, entries: Entries) -> Term:
    for truth, _ in entries:
        if truth is not True:
            kept = [entry for entry in entries if entry[0] is not False]
            if any(truth is not True for truth, _ in kept):
                return Items(graph, kept)
            entries = kept
            break
    return tuple([item for _, item in entries])


def make_bag(graph: Graph, entries: Entries) -> Bag | BagOf:
    items = [item for truth, item in entries if truth is True]
    if len(items) == len(entries) and are_fixed(items):
        return Bag.of(items)
    return BagOf(graph, entries)


def fixed_items(value: Term) -> Sequence[Term] | None:
    """The items of a collection, if all are known to be present."""
    if type(value) is tuple:
        return value
    if isinstance(value, frozenset):
        return ordered(value)
    if type(value) is Bag:
        return value.items
    if type(value) is FixedParts:
        return value.parts
    return () if value is None else None


def entries_of(value: Term) -> Entries:
    if isinstance(value, Collection):
        return value.entries()
    items = fixed_items(value)
    if items is None:
        raise wrong("a list or set", value)
    return list(zip(repeat(True), items))


def depth_of(value: Term) -> int:
    """How deep lists and sets may nest in it."""
    if type(value) is Place:
        return 0
    if type(value) is Union:
        return max(depth_of(case) for _, case in value.alternatives)
    if type(value) is Choice:
        return max(map(depth_of, value.options))
    if type(value) is tuple or isinstance(value, frozenset):
        if {Place}.issuperset(map(type, value)):
            return 1
        return 1 + max(map(depth_of, value), default=0)
    if isinstance(value, (Items, SetOf)):
        return 1 + max((depth_of(item) for _, item in value.entries()), default=0)
    return int(is_collection(value) or type(value) is TruthTable)


def key_depth_of(domain: SetTerm) -> int:
    return depth_of(next(iter(domain.members if isinstance(domain, AnySet) else domain), None))


def is_collection(value: Term) -> bool:
    return type(value) in (tuple, Bag, FixedParts) or isinstance(value, (frozenset, Collection))


def members_of(value: SetTerm) -> Members:
    return value.members if isinstance(value, AnySet) else dict.fromkeys(ordered(value), True)


def member(value: SetTerm, key: Value) -> Bool:
    return value.holds(key) if isinstance(value, AnySet) else key in value
