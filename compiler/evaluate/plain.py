"""Values while evaluating, and how one kind stands in for another."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from pzc.compiler.model.values import (
    UNKNOWN,
    Bag,
    Drawing,
    GridName,
    Partition,
    Place,
    Shape,
    Value,
    ordered,
)
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Span


class Subset(frozenset[Value]):
    """A set that knows what `not` completes it to. Without a domain, that is the cells."""

    domain: Subset | None = None

    @cached_property
    def listed(self) -> tuple[Value, ...]:
        return ordered(self)

    @cached_property
    def key_depth(self) -> int:
        return max(map(_depth, self), default=0)

    def takes(self, key: Value, aimed: bool = False) -> bool:
        """As a domain: whether a list or set is one key, in it or off it, rather than several."""
        return 0 < _depth(key) <= self.key_depth + aimed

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
    """A partition that finds a member's part. On a sub-board, `home` outlasts the listed parts."""

    @cached_property
    def home(self) -> dict[Value, frozenset[Value]]:
        return {member: part for part in self.parts for member in part}


class Table:
    """A layer or clue that is no set, as a value: something to index."""

    def has_key(self, key: Value) -> bool:
        raise NotImplementedError

    def lists(self, key: Value) -> bool:
        """Whether the key is in its domain."""
        raise NotImplementedError

    def at(self, key: Value) -> Value:
        raise NotImplementedError


class Stored(Table):
    def __init__(self, entries: dict[Value, Value], domain: Subset) -> None:
        self.entries = entries
        self.domain = domain

    def has_key(self, key: Value) -> bool:
        return key in self.entries or self.domain.takes(key)

    def lists(self, key: Value) -> bool:
        return key in self.domain

    def at(self, key: Value) -> Value:
        return self.entries.get(key)


def is_collection(value: Value) -> bool:
    return type(value) is tuple or isinstance(value, frozenset)


def _depth(value: Value) -> int:
    return 1 + max(map(_depth, value), default=0) if is_collection(value) else 0


_NAMES: tuple[tuple[type, str], ...] = (
    (bool, "a truth"),
    (int, "a number"),
    (str, "a symbol"),
    (frozenset, "a set"),
    (Bag, "a bag"),
    (Shape, "a shape"),
    (Partition, "a partition"),
    (Drawing, "lines"),
    (GridName, "a grid"),
    (Table, "a whole layer"),
    (tuple, "a list"),
)


def describe(value: Value) -> str:
    if value is None or value is UNKNOWN:
        return "`none`" if value is None else "`?`"
    if type(value) is Place:
        return "an edge" if value.kind == "edge" else f"a {value.kind}"
    return next((name for kind, name in _NAMES if isinstance(value, kind)), "a function")


def expected(wanted: str, found: Value, span: Span | None = None) -> PzError:
    return error("E0503", f"expected {wanted}, but found {describe(found)}", span)


def located(problem: PzError, span: Span) -> PzError:
    """The same error, at `span` unless it already has a place."""
    return PzError(*(d if d.span else d._replace(span=span) for d in problem.diagnostics))


def truth(value: Value, span: Span | None = None) -> bool:
    if value is True:
        return True
    if value is False or value is None:
        return False
    raise expected("true or false", value, span)


def number(value: Value) -> int:
    if isinstance(value, int):
        return int(value)
    raise expected("a number", value)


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
    raise expected("a list", value, span)


def as_set(value: Value) -> frozenset[Value]:
    if isinstance(value, frozenset):
        return value
    if value is None or type(value) in (tuple, Bag) or isinstance(value, Partition):
        return Subset(member for member in as_list(value) if member is not None)
    raise expected("a set", value)


def exported(value: Value) -> Value:
    """The value in the plain forms of `model.values`."""
    if type(value) is tuple:
        return tuple(map(exported, value))
    if isinstance(value, frozenset):
        return frozenset(map(exported, value))
    if isinstance(value, Partition):
        return Partition(exported(value.parts))
    if isinstance(value, Drawing):
        return Drawing(value.links, value.joins)
    if type(value) is Bag:
        return Bag(exported(value.items))
    if isinstance(value, Stored):
        return {exported(key): exported(entry) for key, entry in value.entries.items()}
    return value
