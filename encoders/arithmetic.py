"""Bounds on sums, by a totalizer that builds only the outputs that a bound needs."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product

from pzc.compiler.graph.graph import Bit, Truth, negate
from pzc.compiler.graph.structures import Linear
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf
from pzc.encoders.counting import at_least_directly

STAMPED_UP_TO = 100


class Tally:
    """A number from 0, with one of the rising `values`."""

    values: Sequence[int]

    def reaches(self, bound: int) -> int:
        """A literal that implies that the number is at least `bound`."""
        raise NotImplementedError

    def stays_under(self, bound: int) -> int:
        raise NotImplementedError

    def require_reaches(self, cnf: Cnf, bound: int, unless: Clause) -> None:
        cnf.add([*unless, self.reaches(bound)])

    def require_under(self, cnf: Cnf, bound: int, unless: Clause) -> None:
        cnf.add([*unless, self.stays_under(bound)])


class Leaf(Tally):
    """`literal(i, True)` implies that the number reaches values[i + 1]; with False, that not."""

    def __init__(self, values: Sequence[int], literal: Callable[[int, bool], int]) -> None:
        self.values = values
        self._literal = literal

    def reaches(self, bound: int) -> int:
        if bound <= 0 or bound > self.values[-1]:
            return TRUE if bound <= 0 else FALSE
        return self._literal(bisect_left(self.values, bound) - 1, True)

    def stays_under(self, bound: int) -> int:
        if bound <= 0 or bound > self.values[-1]:
            return FALSE if bound <= 0 else TRUE
        return self._literal(bisect_left(self.values, bound) - 1, False)


class Fork(Tally):
    def __init__(self, cnf: Cnf, left: Tally, right: Tally) -> None:
        if len(left.values) > len(right.values):
            left, right = right, left
        self.cnf, self.left, self.right = cnf, left, right
        self.most = left.values[-1] + right.values[-1]
        if self.most == len(left.values) + len(right.values) - 2:
            self.values = range(self.most + 1)
        else:
            self.values = sorted({a + b for a in left.values for b in right.values})
        self._reaches: dict[int, int] = {}
        self._under: dict[int, int] = {}

    def reaches(self, bound: int) -> int:
        literal = self._reaches.get(bound)
        if literal is None:
            if bound <= 0 or bound > self.most:
                literal = TRUE if bound <= 0 else FALSE
            elif (value := self.values[bisect_left(self.values, bound)]) != bound:
                literal = self.reaches(value)
            else:
                literal = -self._under.get(bound, 0) or self.cnf.variable()
                self.require_reaches(self.cnf, bound, [-literal])
            self._reaches[bound] = literal
        return literal

    def stays_under(self, bound: int) -> int:
        literal = self._under.get(bound)
        if literal is None:
            if bound <= 0 or bound > self.most:
                literal = FALSE if bound <= 0 else TRUE
            elif (value := self.values[bisect_left(self.values, bound)]) != bound:
                literal = self.stays_under(value)
            else:
                literal = -self._reaches.get(bound, 0) or self.cnf.variable()
                self.require_under(self.cnf, bound, [-literal])
            self._under[bound] = literal
        return literal

    def require_reaches(self, cnf: Cnf, bound: int, unless: Clause) -> None:
        # If the left is at most a, the right makes up the rest.
        left, right, values = self.left, self.right, self.left.values
        start = bisect_left(values, bound - right.values[-1])
        if start:
            cnf.add([*unless, left.reaches(values[start - 1] + 1)])
        for a in values[start : bisect_left(values, bound)]:
            cnf.clauses.append([*unless, left.reaches(a + 1), right.reaches(bound - a)])

    def require_under(self, cnf: Cnf, bound: int, unless: Clause) -> None:
        left, right, values = self.left, self.right, self.left.values
        end = bisect_left(values, bound)
        for a in values[bisect_left(values, bound - right.values[-1]) : end]:
            cnf.clauses.append([*unless, left.stays_under(a), right.stays_under(bound - a)])
        if end < len(values):
            cnf.add([*unless, left.stays_under(values[end])])


def added(cnf: Cnf, tallies: Sequence[Tally]) -> Tally:
    if len(tallies) < 2:
        return tallies[0] if tallies else Leaf((0,), lambda i, positive: FALSE)
    middle = len(tallies) // 2
    return Fork(cnf, added(cnf, tallies[:middle]), added(cnf, tallies[middle:]))


def count_of(cnf: Cnf, literals: Sequence[int]) -> Tally:
    def leaf(literal: int) -> Leaf:
        return Leaf((0, 1), lambda i, positive: literal if positive else -literal)

    return added(cnf, [leaf(literal) for literal in literals if literal != FALSE])


def _tally(cnf: Cnf, linear: Linear) -> Tally:
    def leaf(values: tuple[int, ...], truths: tuple[Truth, ...]) -> Leaf:
        return Leaf(
            values, lambda i, positive: cnf.lit(truths[i] if positive else negate(truths[i]))
        )

    return added(cnf, [leaf(values, truths) for values, truths in linear.terms if truths])


def _at_least(cnf: Cnf, linear: Linear, bound: int, unless: Clause) -> None:
    if not linear.is_count or not at_least_directly(
        cnf, [truths[0] for _, truths in linear.terms], bound, unless
    ):
        cnf.part(_tally, linear).require_reaches(cnf, bound, unless)


def _under(cnf: Cnf, linear: Linear, bound: int, unless: Clause) -> None:
    if not linear.is_count or not at_least_directly(
        cnf, [negate(truths[0]) for _, truths in linear.terms], linear.most - bound + 1, unless
    ):
        cnf.part(_tally, linear).require_under(cnf, bound, unless)


@lru_cache(maxsize=2048)
def _template(
    terms: tuple[tuple[int, ...], ...], low: int, high: int
) -> tuple[list[Clause], int, list[int]]:
    """Clauses for a bounded sum, their number of variables, and the inputs that they use.

    Variable 2 excuses the bounds, and the terms' truths follow it in order.
    """
    scratch = Cnf({}, lazy=False)
    excuse = scratch.variable()
    used: dict[int, None] = {}

    def leaf(values: tuple[int, ...]) -> Leaf:
        inputs = [scratch.variable() for _ in values[1:]]

        def literal(i: int, positive: bool) -> int:
            used[found := inputs[i] if positive else -inputs[i]] = None
            return found

        return Leaf(values, literal)

    tally = added(scratch, [leaf(values) for values in terms if len(values) > 1])
    if low > 0:
        tally.require_reaches(scratch, low, [excuse])
    if high < tally.values[-1]:
        tally.require_under(scratch, high + 1, [excuse])
    clauses = [
        [literal for literal in clause if literal != FALSE] for clause in scratch.clauses[1:]
    ]
    return clauses, scratch.top, list(used)


def _stamp(cnf: Cnf, linear: Linear, low: int, high: int, excuse: int) -> None:
    clauses, top, used = _template(tuple([values for values, _ in linear.terms]), low, high)
    truths = [truth for _, inner in linear.terms for truth in inner]
    fresh = range(cnf.top + 1, cnf.top + top - len(truths) - 1)
    cnf.top += len(fresh)
    inputs = [0] * len(truths)
    renamed = [
        0,
        TRUE,
        excuse,
        *inputs,
        *fresh,
        *[-v for v in fresh[::-1]],
        *inputs,
        -excuse,
        FALSE,
    ]
    for literal in used:
        truth = truths[abs(literal) - 3]
        renamed[literal] = cnf.lit(truth if literal > 0 else negate(truth))
    cnf.clauses += [[renamed[literal] for literal in clause] for clause in clauses]


def _is_stamped(cnf: Cnf, linear: Linear, unless: Clause) -> bool:
    """Small sums recur in one shape. One that is asked again gets a counter to share instead."""
    if len(unless) > 1 or linear.most > STAMPED_UP_TO or linear in cnf.part(_stamped, None):
        return False
    cnf.part(_stamped, None).add(linear)
    return not linear.is_count


def _stamped(cnf: Cnf, _: None) -> set[Linear]:
    return set()


def lower_linear(cnf: Cnf, bit: Bit, unless: Clause) -> None:
    linear, low, high = bit.args
    if bit.positive and _is_stamped(cnf, linear, unless):
        _stamp(cnf, linear, low, high, unless[0] if unless else FALSE)
    elif bit.positive:
        if low > 0:
            _at_least(cnf, linear, low, unless)
        if high < linear.most:
            _under(cnf, linear, high + 1, unless)
    elif high >= linear.most:
        _under(cnf, linear, low, unless)
    elif low <= 0:
        _at_least(cnf, linear, high + 1, unless)
    elif linear.is_count and linear.most <= 4:
        literals = [cnf.exact(truths[0]) for _, truths in linear.terms]
        for row in product((1, -1), repeat=len(literals)):
            if low <= row.count(1) <= high:
                cnf.add([*unless, *[-sign * literal for sign, literal in zip(row, literals)]])
    else:
        tally = cnf.part(_tally, linear)
        cnf.add([*unless, tally.stays_under(low), tally.reaches(high + 1)])
