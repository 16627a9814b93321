"""Arithmetic and order on numbers that may be unknown, or none."""

import operator
from collections.abc import Callable
from functools import cached_property

from pzc.compiler.graph.graph import Bit, Graph, Truth, negate, settled
from pzc.compiler.ground.branching import as_number, optional, spread_fully
from pzc.compiler.ground.collections import entries_of, make_list
from pzc.compiler.ground.numbers import (
    Absolute,
    Constant,
    Extreme,
    GroupCount,
    Pick,
    Product,
    Sum,
    at_least,
    equals,
    same_case,
    weighted_sum,
)
from pzc.compiler.ground.unknowns import Cases, Choice, Number, Scalar, choice, is_fixed
from pzc.compiler.model.budget import bounded
from pzc.compiler.model.values import Value
from pzc.grammar.diagnostics import error

FEW_BITS = 4


def _times(a: int, b: int) -> int:
    return bounded(a * b)


_FIXED: dict[str, Callable[[int, int], int | None]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": _times,
    "/": lambda a, b: a // b if b and a % b == 0 else None,
    "//": lambda a, b: a // b if b else None,
    "%": lambda a, b: a % b if b else None,
}


def _fixed(sign: str, a: Value, b: Value) -> int | None:
    if a is None or b is None:
        return None
    if not (isinstance(a, int) and isinstance(b, int)):
        raise error("E0504", f"`{sign}` needs numbers here")
    return _FIXED[sign](a, b)


class Quotient(Scalar):
    """An exact quotient. It is tested by multiplying, since the divisor may have many values."""

    def __init__(self, absent: Truth, dividend: Number, divisor: Number) -> None:
        self.graph = dividend.graph
        self.absent, self.dividend, self.divisor = absent, dividend, divisor

    def eq(self, value: Value) -> Truth:
        if not isinstance(value, int) or value == 0:
            return self.cases().get(value, False)
        graph = self.graph
        exact = graph.any_of(
            graph.both(self.dividend.eq(top), self.divisor.eq(top // value))
            for top in self.dividend.values()
            if top and top % value == 0
        )
        return graph.both(negate(self.absent), exact)

    def cases(self) -> Cases:
        return self._cases

    @cached_property
    def _cases(self) -> Cases:
        graph = self.graph
        found: dict[Value, list[Truth]] = {}
        for top in self.dividend.values():
            graph.spend(len(bottoms := self.divisor.values()))
            for bottom in bottoms:
                if bottom and top % bottom == 0:
                    exact = (negate(self.absent), self.dividend.eq(top), self.divisor.eq(bottom))
                    found.setdefault(top // bottom, []).append(graph.all_of(exact))
        cases = {value: graph.any_of(truths) for value, truths in found.items()}
        return {**cases, None: negate(graph.any_of(cases.values()))}


def number_of(graph: Graph, value: Value) -> tuple[Truth, Number]:
    return as_number(graph, choice(graph, value.cases()) if type(value) is Quotient else value)


def calculate(graph: Graph, sign: str, a: Value, b: Value) -> Value:
    if is_fixed(a):
        if is_fixed(b):
            return _fixed(sign, a, b)
        if type(b) is Choice:
            return b.mapped(lambda case: _fixed(sign, a, case))
    elif type(a) is Choice and is_fixed(b):
        return a.mapped(lambda case: _fixed(sign, case, b))
    if sign in ("//", "%"):
        return spread_fully(graph, lambda x, y: _fixed(sign, x, y), (a, b))
    (no_a, left), (no_b, right) = number_of(graph, a), number_of(graph, b)
    absent = graph.either(no_a, no_b)
    if sign == "/":
        return Quotient(absent, left, right)
    if sign == "*":
        return optional(graph, absent, _multiply(graph, left, right))
    total = weighted_sum(graph, [(left, 1), (right, 1 if sign == "+" else -1)])
    return optional(graph, absent, total)


def _multiply(graph: Graph, a: Number, b: Number) -> int | Number:
    _times(max(a.high, -a.low), max(b.high, -b.low))
    if a.low == a.high:
        return weighted_sum(graph, [(b, a.low)])
    if b.low == b.high:
        return weighted_sum(graph, [(a, b.low)])
    return Product(a, b) if a.high - a.low <= b.high - b.low else Product(b, a)


def at_most(graph: Graph, a: Value, b: Value, strictly: bool) -> Truth:
    (no_a, left), (no_b, right) = number_of(graph, a), number_of(graph, b)
    if no_a is True or no_b is True:
        return False
    if left.low == left.high:
        holds = right.ge(left.low + strictly)
    elif right.low == right.high:
        holds = negate(left.ge(right.low + 1 - strictly))
    else:
        holds = at_least(weighted_sum(graph, [(right, 1), (left, -1)]), int(strictly))
    return graph.all_of((negate(no_a), negate(no_b), holds))


def equal_numbers(graph: Graph, a: Value, b: Value) -> Truth:
    (no_a, left), (no_b, right) = number_of(graph, a), number_of(graph, b)
    if type(a) is Choice or type(b) is Choice:
        few, other = (left, right) if type(a) is Choice else (right, left)
        same = graph.all_of([graph.implies(t, other.eq(v)) for v, t in few.cases().items()])
        if type(other) is GroupCount and isinstance(same, Bit) and same.op == "and":
            other.bounded_by(same, few.low, few.high)
    elif _are_separate_counts(left, right):
        same = _equal_counts(graph, left, right)
    else:
        same = equals(weighted_sum(graph, [(left, 1), (right, -1)]), 0)
    neither = graph.all_of((negate(no_a), negate(no_b), same))
    return graph.either(graph.both(no_a, no_b), neither)


def _are_separate_counts(a: Number, b: Number) -> bool:
    if type(a) is not Sum or type(b) is not Sum or len(a.terms) + len(b.terms) <= FEW_BITS:
        return False
    terms = a.terms | b.terms
    is_plain = all(type(term) is Bit and weight == 1 for term, weight in terms.items())
    return is_plain and len(terms) == len(a.terms) + len(b.terms)


def _equal_counts(graph: Graph, a: Number, b: Number) -> Truth:
    """Value by value, so that each count has one counter however often it is compared."""
    key = ("equal counts", frozenset((a, b)))
    if key not in graph.shared:
        low, high = max(a.low, b.low), min(a.high, b.high)
        left, right = (
            {value: count.eq(value) for value in range(low, high + 1)}
            | {("under", count): negate(count.ge(low)), ("over", count): count.ge(high + 1)}
            for count in (a, b)
        )
        graph.shared[key] = same_case(graph, left, right)
    return settled(graph.shared[key])


def _present_numbers(graph: Graph, items: Value) -> list[tuple[Truth, Number]]:
    found: list[tuple[Truth, Number]] = []
    for truth, item in entries_of(items):
        absent, number = number_of(graph, item)
        if (present := graph.both(truth, negate(absent))) is not False:
            found.append((present, number))
    return found


def _or_else(graph: Graph, present: Truth, number: Number, neutral: int) -> Number:
    if present is True:
        return number
    return Pick(graph, [(present, number), (negate(present), Constant(graph, neutral))])


def total(graph: Graph, items: Value) -> Value:
    parts: list[tuple[Truth | int | Number, int]] = []
    for truth, item in entries_of(items):
        if isinstance(item, int):
            parts.append((truth, item))
        elif type(item) is Bit:
            parts.append((graph.both(truth, item), 1))
        else:
            absent, number = number_of(graph, item)
            parts.append((_or_else(graph, graph.both(truth, negate(absent)), number, 0), 1))
    return weighted_sum(graph, parts)


def product(graph: Graph, items: Value) -> Value:
    result: int | Number = 1
    for present, number in _present_numbers(graph, items):
        factor = _or_else(graph, present, number, 1)
        result = _multiply(graph, factor, as_number(graph, result)[1])
    return result


def extreme(graph: Graph, items: Value, largest: bool) -> Value:
    listed = make_list(graph, entries_of(items))
    if is_fixed(listed):
        known = [item for item in listed if item is not None]
        return (max if largest else min)(known, default=None)
    key = ("extreme", listed, largest)
    if key not in graph.shared:
        options = _present_numbers(graph, listed)
        absent = negate(graph.any_of([present for present, _ in options]))
        graph.shared[key] = (
            optional(graph, absent, Extreme(graph, options, largest)) if options else None
        )
    return graph.shared[key]


def absolute(graph: Graph, value: Value) -> Value:
    if is_fixed(value):
        return None if value is None else abs(value)
    if type(value) is Choice:
        return value.mapped(lambda case: absolute(graph, case))
    absent, number = number_of(graph, value)
    return optional(graph, absent, number if number.low >= 0 else Absolute(number))
