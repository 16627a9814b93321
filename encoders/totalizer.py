"""Numbers in the order encoding, added by a totalizer (Bailleux and Boufkhad).

Only the outputs that are asked for get clauses. Each may be set to whether its partial sum reaches
its bound, so no solution is lost.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence
from math import gcd

from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf

SUMS_PER_CLAUSE = 8  # listing this many sums of two values takes as long as making a clause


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


def estimated_clauses(terms: Sequence[Sequence[int]], window: int) -> int:
    """For one bound on a sum of terms with these values, which is `window` from an end of it."""

    def estimate(some: Sequence[Sequence[int]]) -> tuple[int, int, int, int]:
        """The clauses, how many values there are, the largest, and their common divisor."""
        if len(some) == 1:
            return 0, len(some[0]), some[0][-1], gcd(*some[0])
        middle = len(some) // 2
        (a, left, a_most, a_step), (b, right, b_most, b_step) = map(
            estimate, (some[:middle], some[middle:])
        )
        most, step = a_most + b_most, gcd(a_step, b_step)
        near = window // step + 1
        own = min(left * right, near * near // 2) if len(some) < len(terms) else min(left, right)
        if most > left + right - 2:
            own += left * right // SUMS_PER_CLAUSE
        return a + b + own, min(left * right, most // step + 1), most, step

    return estimate(terms)[0] if terms else 0
