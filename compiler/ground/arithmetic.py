"""Arithmetic and order on numbers that may be unknown, or none."""

import operator
from collections.abc import Callable
from functools import cached_property

from pzc.compiler.graph.graph import Graph, memoized
from pzc.compiler.graph.literals import Bool, Lit, negate, settled
from pzc.compiler.graph.numbers import (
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
from pzc.compiler.graph.symbolic import Cases, Number, Scalar
from pzc.compiler.graph.wide import as_term, divided, is_wide, long_product
from pzc.compiler.ground.cases import as_number, optional, split_fully
from pzc.compiler.ground.collections import entries_of, make_list
from pzc.compiler.ground.terms import Choice, Maybe, Term, are_fixed, choice, is_fixed, wrong
from pzc.compiler.model.budget import bounded
from pzc.compiler.model.values import Value

FEW_TERMS = 4
MANY_TERMS = 120


def _times(a: int, b: int) -> int:
    return bounded(a * b)


OPERATIONS: dict[str, Callable[[int, int], int | None]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": _times,
    "/": lambda a, b: a // b if b and a % b == 0 else None,
    "//": lambda a, b: a // b if b else None,
    "%": lambda a, b: a % b if b else None,
}


def _fixed(sign: str, a: Term, b: Term) -> int | None:
    if a is None or b is None:
        return None
    return OPERATIONS[sign](_whole(a), _whole(b))


def _whole(value: Term) -> int:
    if not isinstance(value, int):
        raise wrong("a number", value)
    return value


class Quotient(Scalar):
    """An exact quotient. It is tested by multiplying, since the divisor may have many values."""

    like = 0

    def __init__(self, absent: Bool, dividend: Number, divisor: Number) -> None:
        self.graph = dividend.graph
        self.absent, self.dividend, self.divisor = absent, dividend, divisor

    def eq(self, value: Value) -> Bool:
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
        found: dict[Value, list[Bool]] = {}
        for top in self.dividend.values():
            graph.spend(len(bottoms := self.divisor.values()))
            for bottom in bottoms:
                if bottom and top % bottom == 0:
                    exact = (negate(self.absent), self.dividend.eq(top), self.divisor.eq(bottom))
                    found.setdefault(top // bottom, []).append(graph.all_of(exact))
        cases = {value: graph.any_of(truths) for value, truths in found.items()}
        return {**cases, None: negate(graph.any_of(cases.values()))}


def number_of(graph: Graph, value: Term) -> tuple[Bool, Number]:
    return as_number(graph, choice(graph, value.cases()) if type(value) is Quotient else value)


def calculate(graph: Graph, sign: str, a: Term, b: Term) -> Term:
    if is_fixed(a):
        if is_fixed(b):
            return _fixed(sign, a, b)
        if type(b) is Choice:
            return b.mapped(lambda case: _fixed(sign, a, case))
    elif type(a) is Choice and is_fixed(b):
        return a.mapped(lambda case: _fixed(sign, case, b))
    if sign in ("/", "//", "%") and type(b) is int and b > 0 and has_many_values(a):
        absent, dividend = number_of(graph, a)
        quotient, remainder = divided(graph, dividend, b)
        if sign == "/":
            absent = graph.either(absent, negate(equals(remainder, 0)))
        return optional(graph, absent, remainder if sign == "%" else quotient)
    if sign in ("//", "%"):
        return split_fully(graph, lambda x, y: _fixed(sign, x, y), (a, b))
    (no_a, left), (no_b, right) = number_of(graph, a), number_of(graph, b)
    absent = graph.either(no_a, no_b)
    if sign == "/":
        return Quotient(absent, left, right)
    if sign == "*":
        return optional(graph, absent, _multiply(graph, left, right))
    return optional(graph, absent, _added(graph, left, right, 1 if sign == "+" else -1))


def has_many_values(value: Term) -> bool:
    """Whether it is a number with too many values to list."""
    return is_wide(value.number if type(value) is Maybe else value)


def _added(graph: Graph, a: Number, b: Number, sign: int) -> int | Number:
    return weighted_sum(graph, [(as_term(a), 1), (as_term(b), sign)])


def _multiply(graph: Graph, a: Number, b: Number) -> int | Number:
    _times(max(a.high, -a.low), max(b.high, -b.low))
    if a.low == a.high:
        return weighted_sum(graph, [(as_term(b), a.low)])
    if b.low == b.high:
        return weighted_sum(graph, [(as_term(a), b.low)])
    if (long := long_product(graph, a, b)) is not None:
        return long
    return Product(a, b) if a.high - a.low <= b.high - b.low else Product(b, a)


def at_most(graph: Graph, a: Term, b: Term, strictly: bool) -> Bool:
    (no_a, left), (no_b, right) = number_of(graph, a), number_of(graph, b)
    if no_a is True or no_b is True:
        return False
    if left.low == left.high:
        holds = right.ge(left.low + strictly)
    elif right.low == right.high:
        holds = negate(left.ge(right.low + 1 - strictly))
    else:
        holds = at_least(_added(graph, right, left, -1), int(strictly))
    return graph.all_of((negate(no_a), negate(no_b), holds))


def equal_numbers(graph: Graph, a: Term, b: Term) -> Bool:
    (no_a, left), (no_b, right) = number_of(graph, a), number_of(graph, b)
    if type(a) is Choice or type(b) is Choice:
        few, other = (left, right) if type(a) is Choice else (right, left)
        truths = [graph.implies(truth, other.eq(v)) for v, truth in few.possible().items()]
        if type(other) is GroupCount:  # these follow, but facts are read from bounds alone
            truths += [other.ge(few.low), negate(other.ge(few.high + 1))]
        same = graph.all_of(truths)
    elif _are_separate_counts(left, right):
        same = settled(_equal_counts(graph, left, right))
    else:
        if (
            right.high - left.low > left.high - right.low
        ):  # the shorter count, however it is spelled
            left, right = right, left
        same = equals(_added(graph, left, right, -1), 0)
    neither = graph.all_of((negate(no_a), negate(no_b), same))
    return graph.either(graph.both(no_a, no_b), neither)


def is_among_numbers(graph: Graph, value: Term, numbers: set[int]) -> Bool:
    """By the ends of each run of numbers, so that a long range costs two bounds."""
    absent, number = number_of(graph, value)
    firsts = sorted([n for n in numbers if n - 1 not in numbers])
    lasts = sorted([n for n in numbers if n + 1 not in numbers])
    runs = [
        number.eq(first)
        if first == last
        else graph.both(number.ge(first), negate(number.ge(last + 1)))
        for first, last in zip(firsts, lasts)
    ]
    return graph.both(negate(absent), graph.any_of(runs))


def _are_separate_counts(a: Number, b: Number) -> bool:
    if type(a) is not Sum or type(b) is not Sum:
        return False
    if not FEW_TERMS < len(a.terms) + len(b.terms) <= MANY_TERMS:
        return False
    terms = a.terms | b.terms
    is_plain = all(type(term) is Lit and weight == 1 for term, weight in terms.items())
    return is_plain and len(terms) == len(a.terms) + len(b.terms)


@memoized
def _equal_counts(graph: Graph, a: Number, b: Number) -> Bool:
    """Value by value, so that each count has one counter however often it is compared."""
    low, high = max(a.low, b.low), min(a.high, b.high)

    def cases(count: Number) -> dict[object, Bool]:
        beyond = {("under", count): negate(count.ge(low)), ("over", count): count.ge(high + 1)}
        return dict([*((n, count.eq(n)) for n in range(low, high + 1)), *beyond.items()])

    return same_case(graph, cases(a), cases(b))


def _present_numbers(graph: Graph, items: Term) -> list[tuple[Bool, Number]]:
    found: list[tuple[Bool, Number]] = []
    for truth, item in entries_of(items):
        absent, number = number_of(graph, item)
        if (present := graph.both(truth, negate(absent))) is not False:
            found.append((present, number))
    return found


def _or_else(graph: Graph, present: Bool, number: Number, neutral: int) -> Number:
    if present is True:
        return number
    return Pick(graph, [(present, number), (negate(present), Constant(graph, neutral))])


def total(graph: Graph, items: Term) -> Term:
    parts: list[tuple[Bool | int | Number, int]] = []
    for truth, item in entries_of(items):
        if isinstance(item, int):
            parts.append((truth, item))
        elif type(item) is Lit:
            parts.append((graph.both(truth, item), 1))
        elif truth is True and type(item) is Choice and None in item.options:
            counted = number_of(graph, item.mapped(lambda case: 0 if case is None else case))[1]
            parts.append((as_term(counted), 1))
        else:
            absent, number = number_of(graph, item)
            counted = _or_else(graph, graph.both(truth, negate(absent)), number, 0)
            parts.append((as_term(counted), 1))
    return weighted_sum(graph, parts)


def product(graph: Graph, items: Term) -> Term:
    result: int | Number = 1
    for present, number in _present_numbers(graph, items):
        factor = _or_else(graph, present, number, 1)
        result = _multiply(graph, factor, as_number(graph, result)[1])
    return result


def extreme(graph: Graph, items: Term, largest: bool) -> Term:
    listed = make_list(graph, entries_of(items))
    if type(listed) is tuple and are_fixed(listed):
        known = [_whole(item) for item in listed if item is not None]
        return (max if largest else min)(known, default=None)
    return _extreme(graph, listed, largest)


@memoized
def _extreme(graph: Graph, items: Term, largest: bool) -> Term:
    options = _present_numbers(graph, items)
    absent = negate(graph.any_of([present for present, _ in options]))
    return optional(graph, absent, Extreme(graph, options, largest)) if options else None


def _absolute(value: Value) -> int | None:
    return None if value is None else abs(_whole(value))


def absolute(graph: Graph, value: Term) -> Term:
    if is_fixed(value):
        return _absolute(value)
    if type(value) is Choice:
        return value.mapped(_absolute)
    absent, number = number_of(graph, value)
    return optional(graph, absent, number if number.low >= 0 else Absolute(number))
