"""Bounds on sums, by a totalizer (Bailleux and Boufkhad) with only the outputs that are needed.

Each output may be set to whether its partial sum reaches its bound, so no solution is lost.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Bool, negate
from pzc.compiler.graph.nodes import SumBetween
from pzc.compiler.graph.structures import Linear
from pzc.encoders.cardinality import at_least_directly
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf

STAMPED_UP_TO = 100


class Totalizer:
    """A number from 0, with one of the rising `values`."""

    values: Sequence[int]

    def reaches(self, bound: int) -> int:
        """A literal that implies that the number is at least `bound`."""
        raise NotImplementedError

    def stays_under(self, bound: int) -> int:
        raise NotImplementedError

    def require_reaches(self, cnf: Cnf, bound: int, guard: Clause) -> None:
        cnf.add([*guard, self.reaches(bound)])

    def require_under(self, cnf: Cnf, bound: int, guard: Clause) -> None:
        cnf.add([*guard, self.stays_under(bound)])


class TotalizerLeaf(Totalizer):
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


class TotalizerNode(Totalizer):
    def __init__(self, cnf: Cnf, left: Totalizer, right: Totalizer) -> None:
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

    def require_reaches(self, cnf: Cnf, bound: int, guard: Clause) -> None:
        # If the left is at most a, the right makes up the rest.
        left, right, values = self.left, self.right, self.left.values
        start = bisect_left(values, bound - right.values[-1])
        if start:
            cnf.add([*guard, left.reaches(values[start - 1] + 1)])
        for a in values[start : bisect_left(values, bound)]:
            cnf.clauses.append([*guard, left.reaches(a + 1), right.reaches(bound - a)])

    def require_under(self, cnf: Cnf, bound: int, guard: Clause) -> None:
        left, right, values = self.left, self.right, self.left.values
        end = bisect_left(values, bound)
        for a in values[bisect_left(values, bound - right.values[-1]) : end]:
            cnf.clauses.append([*guard, left.stays_under(a), right.stays_under(bound - a)])
        if end < len(values):
            cnf.add([*guard, left.stays_under(values[end])])


def added(cnf: Cnf, totalizers: Sequence[Totalizer]) -> Totalizer:
    if len(totalizers) < 2:
        return totalizers[0] if totalizers else TotalizerLeaf((0,), lambda i, positive: FALSE)
    middle = len(totalizers) // 2
    return TotalizerNode(cnf, added(cnf, totalizers[:middle]), added(cnf, totalizers[middle:]))


def count_of(cnf: Cnf, literals: Sequence[int]) -> Totalizer:
    def leaf(literal: int) -> TotalizerLeaf:
        return TotalizerLeaf((0, 1), lambda i, positive: literal if positive else -literal)

    return added(cnf, [leaf(literal) for literal in literals if literal != FALSE])


def _totalizer(cnf: Cnf, linear: Linear) -> Totalizer:
    cnf.chose("totalizer")

    def leaf(values: tuple[int, ...], truths: tuple[Bool, ...]) -> TotalizerLeaf:
        return TotalizerLeaf(
            values, lambda i, positive: cnf.lit(truths[i] if positive else negate(truths[i]))
        )

    return added(cnf, [leaf(values, truths) for values, truths in linear.terms if truths])


def _at_least(cnf: Cnf, linear: Linear, bound: int, guard: Clause) -> None:
    if not linear.is_count or not at_least_directly(
        cnf, [truths[0] for _, truths in linear.terms], bound, guard
    ):
        cnf.part(_totalizer, linear).require_reaches(cnf, bound, guard)


def _under(cnf: Cnf, linear: Linear, bound: int, guard: Clause) -> None:
    if not linear.is_count or not at_least_directly(
        cnf, [negate(truths[0]) for _, truths in linear.terms], linear.most - bound + 1, guard
    ):
        cnf.part(_totalizer, linear).require_under(cnf, bound, guard)


@lru_cache(maxsize=2048)
def _template(
    terms: tuple[tuple[int, ...], ...], low: int, high: int
) -> tuple[list[Clause], int, list[int]]:
    """Clauses for a bounded sum, their number of variables, and the inputs that they use.

    Variable 2 is the guard, and the terms' truths follow it in order.
    """
    scratch = Cnf(Graph(), {}, lazy=False)
    guard = scratch.variable()
    used: dict[int, None] = {}

    def leaf(values: tuple[int, ...]) -> TotalizerLeaf:
        inputs = [scratch.variable() for _ in values[1:]]

        def literal(i: int, positive: bool) -> int:
            used[found := inputs[i] if positive else -inputs[i]] = None
            return found

        return TotalizerLeaf(values, literal)

    totalizer = added(scratch, [leaf(values) for values in terms if len(values) > 1])
    if low > 0:
        totalizer.require_reaches(scratch, low, [guard])
    if high < totalizer.values[-1]:
        totalizer.require_under(scratch, high + 1, [guard])
    clauses = [
        [literal for literal in clause if literal != FALSE] for clause in scratch.clauses[1:]
    ]
    return clauses, scratch.top, list(used)


def _stamp(cnf: Cnf, linear: Linear, low: int, high: int, guard: int) -> None:
    cnf.chose("totalizer")
    clauses, top, used = _template(tuple([values for values, _ in linear.terms]), low, high)
    truths = [truth for _, inner in linear.terms for truth in inner]
    fresh = range(cnf.top + 1, cnf.top + top - len(truths) - 1)
    cnf.top += len(fresh)
    inputs = [0] * len(truths)
    renamed = [
        0,
        TRUE,
        guard,
        *inputs,
        *fresh,
        *[-v for v in fresh[::-1]],
        *inputs,
        -guard,
        FALSE,
    ]
    for literal in used:
        truth = truths[abs(literal) - 3]
        renamed[literal] = cnf.lit(truth if literal > 0 else negate(truth))
    cnf.clauses += [[renamed[literal] for literal in clause] for clause in clauses]


def _is_stamped(cnf: Cnf, linear: Linear, guard: Clause) -> bool:
    """Small sums recur in one shape. One that is asked again gets a counter to share instead."""
    if len(guard) > 1 or linear.most > STAMPED_UP_TO or linear in cnf.part(_stamped, None):
        return False
    cnf.part(_stamped, None).add(linear)
    return not linear.is_count


def _stamped(cnf: Cnf, _: None) -> set[Linear]:
    return set()


def lower_sum_between(cnf: Cnf, node: SumBetween, positive: bool, guard: Clause) -> None:
    linear, low, high = node.linear, node.low, node.high
    if positive and _is_stamped(cnf, linear, guard):
        _stamp(cnf, linear, low, high, guard[0] if guard else FALSE)
    elif positive:
        if low > 0:
            _at_least(cnf, linear, low, guard)
        if high < linear.most:
            _under(cnf, linear, high + 1, guard)
    elif high >= linear.most:
        _under(cnf, linear, low, guard)
    elif low <= 0:
        _at_least(cnf, linear, high + 1, guard)
    elif linear.is_count and linear.most <= 4:
        literals = [cnf.exact(truths[0]) for _, truths in linear.terms]
        for row in product((1, -1), repeat=len(literals)):
            if low <= row.count(1) <= high:
                cnf.add([*guard, *[-sign * literal for sign, literal in zip(row, literals)]])
    else:
        totalizer = cnf.part(_totalizer, linear)
        cnf.add([*guard, totalizer.stays_under(low), totalizer.reaches(high + 1)])
