"""Values that depend on the answer, as a fixed set of cases.

A *fixed* value is a concrete one (see `model.values`). A tuple may hold unknown items.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property

from pzc.compiler.graph.graph import Bit, Graph, Truth, negate, settled
from pzc.compiler.model.values import Value, Wildcard

Cases = dict[Value, Truth]


class Symbolic:
    """Any value, other than a truth, that depends on the answer."""

    graph: Graph


def is_fixed(value: Value) -> bool:
    if type(value) is tuple:
        return all(map(is_fixed, value))
    return type(value) is not Bit and not isinstance(value, Symbolic)


class Scalar(Symbolic):
    """Takes exactly one of some fixed values."""

    def cases(self) -> Cases:
        raise NotImplementedError

    def eq(self, value: Value) -> Truth:
        return self.cases().get(value, False)


class Number(Scalar):
    """A whole number from `low` to `high`."""

    low: int
    high: int

    def values(self) -> tuple[int, ...]:
        """Rising. It may list values that cannot occur."""
        self.graph.spend(self.high - self.low)
        return tuple(range(self.low, self.high + 1))

    def _at_least(self, bound: int) -> Truth:
        raise NotImplementedError

    def ge(self, bound: int) -> Truth:
        return bound <= self.low or (bound <= self.high and self._at_least(bound))

    def eq(self, value: Value) -> Truth:
        if not isinstance(value, int) or not self.low <= value <= self.high:
            return False
        return self._exactly(value)

    def _exactly(self, value: int) -> Truth:
        return self.graph.both(self.ge(value), negate(self.ge(value + 1)))

    def cases(self) -> Cases:
        return {v: truth for v in self.values() if (truth := self.eq(v)) is not False}


class Choice(Scalar):
    def __init__(self, graph: Graph, options: Cases) -> None:
        self.graph = graph
        self.options = options

    def cases(self) -> Cases:
        return self.options

    def mapped(self, function: Callable[[Value], Value]) -> Value:
        """The result of a function from fixed values to fixed values."""
        found: dict[Value, list[Truth]] = {}
        for value, truth in self.options.items():
            found.setdefault(function(value), []).append(truth)
        return choice(self.graph, {value: self.graph.any_of(ts) for value, ts in found.items()})

    @cached_property
    def compound(self) -> bool:
        """Whether its values are best taken one at a time: all but numbers and symbols."""
        return not all(isinstance(v, int | str | Wildcard | None) for v in self.options)

    @cached_property
    def number(self) -> Number:
        """As a number, with its least value in place of none."""
        options = {int(v): truth for v, truth in self.options.items() if v is not None}
        if None in self.options:
            least = min(options)
            options[least] = self.graph.either(options[least], self.options[None])
        return OneHot(self.graph, dict(sorted(options.items())))


class OneHot(Number):
    def __init__(self, graph: Graph, options: dict[int, Truth]) -> None:
        self.graph = graph
        self.options = options
        self._values = tuple(options)
        self._truths = tuple(options.values())
        self.low, self.high = self._values[0], self._values[-1]

    def values(self) -> tuple[int, ...]:
        return self._values

    def _exactly(self, value: int) -> Truth:
        return self.options.get(value, False)

    def _at_least(self, bound: int) -> Truth:
        index = bisect_left(self._values, bound)
        if index == 1:
            return negate(self._truths[0])
        if index == len(self._values) - 1:
            return self._truths[index]
        return self.graph.node("rank", self._truths, index)


def choice(graph: Graph, cases: Cases) -> Value:
    """The simplest value with these cases."""
    options: Cases = {}
    for value, truth in cases.items():
        truth = settled(truth)
        if truth is True:
            return value
        if truth is not False:
            options[value] = truth
    if len(options) < 2:
        # With no case left the puzzle has no solution, and any value will do.
        return next(iter(options or cases))
    if all(type(value) is bool for value in options):
        return options[True]
    return Choice(graph, options)


class Table(Scalar):
    """A function of a few bits: for each value, the set of rows that give it, as a bit mask."""

    def __init__(self, graph: Graph, bits: tuple[Bit, ...], rows: dict[Value, int]) -> None:
        self.graph = graph
        self.bits = bits
        self.rows = rows

    def where(self, rows: int) -> Truth:
        if rows in (0, (1 << (1 << len(self.bits))) - 1):
            return rows != 0
        return self.graph.node("table", self.bits, rows)

    def eq(self, value: Value) -> Truth:
        return self.where(self.rows.get(value, 0))

    def cases(self) -> Cases:
        return {value: self.where(rows) for value, rows in self.rows.items()}

    def with_values(self, values: list[Value]) -> Value:
        """With a fixed value in place of each of its own."""
        merged: dict[Value, int] = {}
        for value, rows in zip(values, self.rows.values()):
            merged[value] = merged.get(value, 0) | rows
        if len(merged) == 1:
            return values[0]
        if all(type(value) is bool for value in merged):
            return self.where(merged[True])
        table = Table(self.graph, self.bits, merged)
        if any(isinstance(value, (tuple, frozenset)) for value in merged):
            return table
        return choice(self.graph, table.cases())


class Union(Symbolic):
    """Exactly one of several values that may be unknown themselves."""

    def __init__(self, graph: Graph, alternatives: list[tuple[Truth, Value]]) -> None:
        self.graph = graph
        self.alternatives = alternatives


class Maybe(Scalar):
    """A number, or none when `absent`."""

    def __init__(self, absent: Truth, number: Number) -> None:
        self.graph = number.graph
        self.absent = absent
        self.number = number

    def eq(self, value: Value) -> Truth:
        if value is None:
            return self.absent
        return self.graph.both(negate(self.absent), self.number.eq(value))

    def cases(self) -> Cases:
        found = {value: self.eq(value) for value in (*self.number.values(), None)}
        return {value: truth for value, truth in found.items() if truth is not False}


def cases_of(value: Value) -> Cases:
    if type(value) is Bit:
        return {True: value, False: value.neg}
    return value.cases() if isinstance(value, Scalar) else {value: True}


def must_split(value: Value) -> bool:
    """Whether a function of this value has to be worked out for each of its cases."""
    kind = type(value)
    return kind is Union or kind is Table or (kind is Choice and value.compound)
