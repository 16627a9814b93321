"""Unknown numbers. Each kind builds nodes only for the bounds and values that are asked of it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import takewhile
from typing import TypeVar

from pzc.compiler.graph.graph import Graph, memoized
from pzc.compiler.graph.literals import Bool, Lit, negate, settled
from pzc.compiler.graph.nodes import (
    AtLeastOption,
    CountAtLeast,
    CountsCompare,
    DigitSum,
    SameValue,
    SumBetween,
)
from pzc.compiler.graph.structures import ANY_GROUP, ComponentCount, Linear, Summand
from pzc.compiler.graph.symbolic import Number

K = TypeVar("K")
LONGEST_REFOLDED = 8
MOST_LISTED = 500  # values of one number


class OneHot(Number):
    """A number with a truth for each of its values."""

    def __init__(self, graph: Graph, options: dict[int, Bool]) -> None:
        self.graph = graph
        self.options = options
        self._values = tuple(options)
        self._truths = tuple(options.values())
        self.low, self.high = self._values[0], self._values[-1]

    def values(self) -> tuple[int, ...]:
        return self._values

    def _exactly(self, value: int) -> Bool:
        return self.options.get(value, False)

    def _at_least(self, bound: int) -> Bool:
        index = bisect_left(self._values, bound)
        if index == 1:
            return negate(self._truths[0])
        if index == len(self._values) - 1:
            return self._truths[index]
        return self.graph.node(AtLeastOption, self._truths, index)


class Constant(Number):
    def __init__(self, graph: Graph, value: int) -> None:
        self.graph = graph
        self.low = self.high = value


class Leading(Number):
    """How many truths hold before the first that does not."""

    def __init__(self, graph: Graph, truths: list[Bool]) -> None:
        self.graph = graph
        self.truths = truths
        self.low, self.high = 0, len(truths)
        self._prefixes: list[Bool] = [True]

    def prefixes(self, longest: int) -> list[Bool]:
        """Whether the number is at least 1, at least 2, and so on."""
        found, both = self._prefixes, self.graph.both
        for truth in self.truths[len(found) - 1 : longest]:
            found.append(both(found[-1], truth))
        return found[1 : longest + 1]

    def _at_least(self, bound: int) -> Bool:
        if bound >= len(self._prefixes):
            self.prefixes(bound)
        return self._prefixes[bound]


class Pick(Number):
    """The number whose condition holds; exactly one does."""

    def __init__(self, graph: Graph, options: list[tuple[Bool, Number]]) -> None:
        self.graph = graph
        self.options = options
        self.low = min(number.low for _, number in options)
        self.high = max(number.high for _, number in options)

    def values(self) -> tuple[int, ...]:
        return tuple(sorted({v for _, number in self.options for v in number.values()}))

    def _at_least(self, bound: int) -> Bool:
        graph = self.graph
        return graph.any_of([graph.both(truth, n.ge(bound)) for truth, n in self.options])

    def _exactly(self, value: int) -> Bool:
        graph = self.graph
        return graph.any_of([graph.both(truth, n.eq(value)) for truth, n in self.options])


class Extreme(Pick):
    """The largest or smallest of the numbers whose condition holds; any of them if none does."""

    def __init__(self, graph: Graph, options: list[tuple[Bool, Number]], largest: bool) -> None:
        super().__init__(graph, options)
        self.largest = largest
        self._reached: dict[int, Bool] = {}
        certain = [number for truth, number in options if truth is True]
        if certain and largest:
            self.low = max(number.low for number in certain)
        elif certain:
            self.high = min(number.high for number in certain)

    @cached_property
    def _values(self) -> tuple[int, ...]:
        return tuple(v for v in super().values() if self.low <= v <= self.high)

    def values(self) -> tuple[int, ...]:
        return self._values

    def _at_least(self, bound: int) -> Bool:
        if self.high - self.low <= MOST_LISTED:  # bounds that mean the same share a node
            bound = self._values[bisect_left(self._values, bound)]
        if bound not in self._reached:
            graph = self.graph
            self._reached[bound] = (
                super()._at_least(bound)
                if self.largest
                else graph.all_of([graph.implies(truth, n.ge(bound)) for truth, n in self.options])
            )
        return self._reached[bound]

    def _exactly(self, value: int) -> Bool:
        return Number._exactly(self, value)


class Absolute(Number):
    def __init__(self, inner: Number) -> None:
        self.graph = inner.graph
        self.inner = inner
        self.low, self.high = 0, max(inner.high, -inner.low)

    def values(self) -> tuple[int, ...]:
        return tuple(sorted({0, *map(abs, self.inner.values())}))

    def _at_least(self, bound: int) -> Bool:
        return self.graph.either(self.inner.ge(bound), negate(self.inner.ge(1 - bound)))

    def _exactly(self, value: int) -> Bool:
        return self.graph.either(self.inner.eq(value), self.inner.eq(-value))


class Product(Number):
    """Tested against a value by dividing it, so that the products are never all listed."""

    def __init__(self, factor: Number, rest: Number) -> None:
        self.graph = factor.graph
        self.factor, self.rest = factor, rest
        corners = [a * b for a in (factor.low, factor.high) for b in (rest.low, rest.high)]
        self.low, self.high = min(corners), max(corners)
        self._equal: dict[int, Bool] = {}

    @cached_property
    def _factors(self) -> dict[int, Bool]:
        return self.factor.possible()

    def values(self) -> tuple[int, ...]:
        rest = self.rest.values()
        self.graph.spend(len(self._factors) * len(rest))
        return tuple(sorted({self.low, self.high, *(a * b for a in self._factors for b in rest)}))

    def _exactly(self, value: int) -> Bool:
        if value not in self._equal:
            self._equal[value] = self.graph.any_of(
                self.graph.both(truth, self.rest.eq(value // a) if a else value == 0)
                for a, truth in self._factors.items()
                if a == 0 or value % a == 0
            )
        return self._equal[value]

    def _at_least(self, bound: int) -> Bool:
        def reaches(a: int) -> Bool:
            if a > 0:
                return self.rest.ge(-(-bound // a))
            return negate(self.rest.ge(bound // a + 1)) if a else bound <= 0

        return self.graph.any_of(self.graph.both(t, reaches(a)) for a, t in self._factors.items())


class GroupCount(Number):
    """A count in the group of a node; 0 if the node is absent."""

    def __init__(self, graph: Graph, count: ComponentCount, node: int) -> None:
        self.graph = graph
        self.count, self.node = count, node
        self.present = settled(count.network.presence(node))
        self.low = int(count.weights is None and self.present is True)
        self.high = count.most
        if node != ANY_GROUP:
            count.asked.add(node)

    def values(self) -> tuple[int, ...]:
        self.graph.need_groups_decided(self.count.network)  # an exact cover may leave far fewer
        return super().values()

    def _at_least(self, bound: int) -> Bool:
        if bound == 1 and self.count.weights is None:
            return self.present
        return self.graph.node(CountAtLeast, self.count, self.node, bound)


class Sum(Number):
    def __init__(self, graph: Graph, constant: int, terms: dict[Lit | Number, int]) -> None:
        self.graph = graph
        self.constant, self.terms = constant, terms
        low = high = constant
        for term, weight in terms.items():
            if weight == 1 and type(term) is Lit:
                high += 1
                continue
            least, most = (0, 1) if isinstance(term, Lit) else (term.low, term.high)
            low += weight * (least if weight > 0 else most)
            high += weight * (most if weight > 0 else least)
        self.low, self.high = low, high
        self._linears: dict[int, Linear] = {}

    def values(self) -> tuple[int, ...]:
        reached = {self.constant}
        for term, weight in self.terms.items():
            steps = (0, 1) if isinstance(term, Lit) else term.values()
            self.graph.spend(len(reached) * len(steps))
            reached = {total + weight * step for total in reached for step in steps}
        return tuple(sorted({self.low, self.high, *reached}))

    def refolded(self) -> int | Number:
        """Without the terms that have become known. A long sum keeps them, to share its counter."""
        terms = self.terms if len(self.terms) <= LONGEST_REFOLDED else ()
        if not any(type(term) is Lit and term.value is not None for term in terms):
            return self
        return weighted_sum(self.graph, [(self.constant, 1), *self.terms.items()])

    def _linear(self, bound: int) -> Linear:
        """The sum less its least value, exact up to `bound`."""
        # Rounding up lets nearby bounds share one counter.
        is_long = not {Leading, GroupCount}.isdisjoint(map(type, self.terms))
        cap = 1 << bound.bit_length() if is_long else self.high - self.low
        if cap not in self._linears:
            terms = [
                ((0, 1), (t,)) if weight == 1 and type(t) is Lit else _summand(t, weight, cap)
                for t, weight in self.terms.items()
            ]
            self._linears[cap] = _linear(self.graph, tuple(terms))
        return self._linears[cap]

    def between(self, low: int, high: int) -> Bool:
        """Both bounds must be within the sum's own."""
        low, high = low - self.low, high - self.low
        linear = self._linear(low if high == self.high - self.low else high + 1)
        if high == 0:
            return self.graph.all_of([negate(ts[0]) for _, ts in linear.terms if ts])
        if low == 1 and high >= linear.most:
            return self.graph.any_of([truths[0] for _, truths in linear.terms if truths])
        if low == linear.most == self.high - self.low:
            return self.graph.all_of([truths[-1] for _, truths in linear.terms if truths])
        linear.bounds.add((low, high))
        return self.graph.node(SumBetween, linear, low, min(high, linear.most))

    def _at_least(self, bound: int) -> Bool:
        if len(self.terms) == 1:
            [(term, weight)] = self.terms.items()
            if isinstance(term, Lit):
                return term if weight > 0 else term.neg
            bound -= self.constant
            if weight > 0:
                return term.ge(-(-bound // weight))
            return negate(term.ge(bound // weight + 1))
        if counts := self._counts():
            return self.graph.node(CountsCompare, *counts, bound - self.constant)
        return self.between(bound, self.high)

    def _exactly(self, value: int) -> Bool:
        if len(self.terms) > 1 and Lit in map(type, self.terms):
            return self.between(value, value)
        if len(self.terms) == 1:
            [(term, weight)] = self.terms.items()
            if isinstance(term, Number):
                quotient, remainder = divmod(value - self.constant, weight)
                return remainder == 0 and term.eq(quotient)
        counts = self._counts()
        if counts and value == self.constant:
            return self.graph.node(CountsCompare, *counts, None)
        if counts or len(self.terms) == 1:
            return super()._exactly(value)
        if len(self.terms) == 2:
            (a, times_a), (b, times_b) = self.terms.items()
            if type(a) is OneHot and type(b) is OneHot:
                rest = value - self.constant
                left = {times_a * v: truth for v, truth in a.options.items()}
                right = {rest - times_b * v: truth for v, truth in b.options.items()}
                return same_case(self.graph, left, right)
        digits = [t for t, weight in self.terms.items() if type(t) is OneHot and weight == 1]
        if len(digits) == len(self.terms):
            summands = tuple([tuple(digit.options.items()) for digit in digits])
            return self.graph.node(DigitSum, summands, value - self.constant)
        return self.between(value, value)

    def _counts(self) -> tuple[ComponentCount, int, ComponentCount, int] | None:
        """For the difference of two group counts, which has a node of its own."""
        if len(self.terms) != 2 or type(next(iter(self.terms))) is not GroupCount:
            return None
        by_weight = {weight: term for term, weight in self.terms.items()}
        a, b = by_weight.get(1), by_weight.get(-1)
        if type(a) is not GroupCount or type(b) is not GroupCount:
            return None
        for term in (a, b):
            term.count.network.members_asked = True
        self.graph.need_groups_decided(a.count.network)
        return a.count, a.node, b.count, b.node


def _linear(graph: Graph, terms: tuple[Summand, ...]) -> Linear:
    """The one sum of these terms, in whatever order they come."""
    unordered = frozenset(terms)
    known = _linears(graph)
    key = unordered if len(unordered) == len(terms) else terms
    if key not in known:
        known[key] = Linear(terms)
    return known[key]


@memoized
def _linears(graph: Graph) -> dict[object, Linear]:
    return {}


def _summand(term: Lit | Number, weight: int, cap: int) -> Summand:
    """A weighted term less its least value. Values past the first to reach `cap` are left out."""
    if isinstance(term, Lit):
        return (0, abs(weight)), (term if weight > 0 else term.neg,)
    if type(term) is Leading and weight == 1:
        truths = term.prefixes(min(cap, term.high))
        return tuple(range(len(truths) + 1)), tuple(truths)
    values: Iterable[int] = term.values() if weight > 0 else reversed(term.values())
    base = term.low if weight > 0 else term.high
    steps, truths = [0], []
    for value in values:
        if steps[-1] >= cap:
            break
        if value != base:
            steps.append(weight * (value - base))
            truths.append(term.ge(value) if weight > 0 else negate(term.ge(value + 1)))
    return tuple(steps), tuple(truths)


def same_case(graph: Graph, left: Mapping[K, Bool], right: Mapping[K, Bool]) -> Bool:
    """Whether two unknowns, each in exactly one of its cases, have the same value."""
    shared = [value for value in left if value in right]
    if len(shared) < 2:
        return graph.any_of([graph.both(left[value], right[value]) for value in shared])
    pairs = [(truth, right.get(value, False)) for value, truth in left.items()]
    pairs += [(False, truth) for value, truth in right.items() if value not in left]
    return graph.node(SameValue, tuple(pairs))


def weighted_sum(graph: Graph, parts: Iterable[tuple[Bool | int | Number, int]]) -> int | Number:
    constant = 0
    terms: dict[Lit | Number, int] = {}
    for part, weight in parts:
        if isinstance(part, int):
            constant += part * weight
        elif type(part) is Lit:
            if part.value is None:
                terms[part] = terms.get(part, 0) + weight
            elif part.value:
                constant += weight
        elif type(part) is Sum:
            constant += part.constant * weight
            for term, inner in part.terms.items():
                terms[term] = terms.get(term, 0) + inner * weight
        elif part.low < part.high:
            terms[part] = terms.get(part, 0) + weight
        else:
            constant += part.low * weight
    if 0 in terms.values():
        terms = {term: weight for term, weight in terms.items() if weight}
    if len(terms) == 1 and not constant:
        [(only, weight)] = terms.items()
        if weight == 1 and isinstance(only, Number):
            return only
    return Sum(graph, constant, terms) if terms else constant


def count_true(graph: Graph, truths: Iterable[Bool]) -> int | Number:
    constant = 0
    terms: dict[Lit | Number, int] = {}
    for truth in truths:
        if truth is True or (truth is not False and truth.value):
            constant += 1
        elif truth is not False and truth.value is None:
            terms[truth] = terms.get(truth, 0) + 1
    return Sum(graph, constant, terms) if terms else constant


def equals(number: int | Number, value: int) -> Bool:
    return number == value if isinstance(number, int) else number.eq(value)


def at_least(number: int | Number, bound: int) -> Bool:
    return number >= bound if isinstance(number, int) else number.ge(bound)


def leading_count(graph: Graph, truths: Iterable[Bool]) -> int | Number:
    """How many hold before the first that does not."""
    possible = list(takewhile(lambda truth: truth is not False, map(settled, truths)))
    return len(possible) if all(t is True for t in possible) else Leading(graph, possible)
