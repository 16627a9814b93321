"""The evaluator's own forms of value, and the conversions between lists and sets."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TypeGuard, overload

from pzc.compiler.model.mismatch import mismatch
from pzc.compiler.model.values import Bag, Drawing, Partition, Place, Value, ordered
from pzc.grammar.source import Span


class Subset(frozenset[Value]):
    """A set with the domain in which `not` takes its complement. By default that is the cells."""

    domain: Subset | None = None

    @cached_property
    def listed(self) -> tuple[Value, ...]:
        return ordered(self)

    @cached_property
    def key_depth(self) -> int:
        return _depth(self) - 1

    def takes(self, key: Value, aimed: bool = False) -> bool:
        """Whether `key` has the form of one key of this domain, and not of a list of keys.

        For a domain of rows, a list of cells is one key. For a domain of cells, it is several.
        """
        deepest = self.key_depth + aimed
        return deepest > 0 and 0 < _depth(key) <= deepest

    @cached_property
    def rest(self) -> Subset:
        assert self.domain is not None
        return subset(self.domain - self, self.domain)


def subset(members: Iterable[Value], domain: Subset | None = None) -> Subset:
    made = Subset(members)
    made.domain = domain
    return made


EMPTY = Subset()


class Parts(Partition):
    """A partition, with `home` to map each member to its part.

    On a sub-board, `home` may also know parts that are not listed.
    """

    @cached_property
    def home(self) -> dict[Value, frozenset[Value]]:
        return {member: part for part in self.parts for member in part}


class LayerValue(Mapping[Value, Value]):
    """A clue, or a layer that is not a set, as a value that a rule can index.

    It may be put in a set like any other value, so it compares and hashes by identity.
    """

    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return id(self)

    @abstractmethod
    def has_key(self, key: Value) -> bool:
        """Whether a list or set is a single key of this layer, and not a list of keys."""

    @abstractmethod
    def in_domain(self, key: Value) -> bool: ...

    @abstractmethod
    def __getitem__(self, key: Value) -> Value:
        """`none` off its domain."""

    def __len__(self) -> int:
        return sum(1 for _ in self)


class Stored(LayerValue):
    """A layer whose entries are all known. None of them is `none`."""

    def __init__(self, entries: Mapping[Value, Value], domain: Subset) -> None:
        self.entries = entries
        self.domain = domain

    def has_key(self, key: Value) -> bool:
        return key in self.entries or self.domain.takes(key)

    def in_domain(self, key: Value) -> bool:
        return key in self.domain

    def __getitem__(self, key: Value) -> Value:
        return self.entries.get(key)

    def __iter__(self) -> Iterator[Value]:
        return iter(self.entries)


def is_collection(value: Value) -> TypeGuard[tuple[Value, ...] | frozenset[Value]]:
    return type(value) is tuple or isinstance(value, frozenset)


def _depth(value: Value) -> int:
    if not is_collection(value):
        return 0
    return 1 if {Place}.issuperset(map(type, value)) else 1 + max(map(_depth, value))


def as_list(value: Value, span: Span | None = None) -> tuple[Value, ...]:
    if type(value) is tuple:
        return value
    if type(value) is Subset:
        return value.listed
    if isinstance(value, frozenset):
        return ordered(value)
    if isinstance(value, Partition):
        return value.parts
    if type(value) is Bag:
        return value.items
    if value is None:
        return ()
    raise mismatch("a list", value, span)


def as_set(value: Value) -> frozenset[Value]:
    if isinstance(value, frozenset):
        return value
    if value is None or type(value) in (tuple, Bag) or isinstance(value, Partition):
        return Subset(member for member in as_list(value) if member is not None)
    raise mismatch("a set", value)


@overload
def exported(value: tuple[Value, ...]) -> tuple[Value, ...]: ...
@overload
def exported(value: Value) -> Value: ...
def exported(value: Value) -> Value:
    """The value in the plain forms of `model.values`."""
    if value is None or type(value) in (Place, int, str, bool):
        return value
    if type(value) is tuple:
        return tuple(map(exported, value))
    if isinstance(value, frozenset):
        return frozenset(map(exported, value))
    if isinstance(value, Partition):
        return Partition(tuple([frozenset(map(exported, part)) for part in value.parts]))
    if isinstance(value, Drawing):
        return Drawing(value.links, value.joins)
    if type(value) is Bag:
        return Bag(exported(value.items))
    if isinstance(value, LayerValue):
        return {exported(key): exported(x) for key, x in value.items() if x is not None}
    return value
