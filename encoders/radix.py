"""Wide sums, added as on paper: a column for each digit of a mixed radix, with carries.

A totalizer has an output for each value of a sum, so it cannot add long numbers. Here it adds only
a few digits of one column at a time (after Eén and Sörensson). In base 2, three at a time, that is
a network of full adders, which is the smallest form and propagates least.

Each literal implies a bound on a digit, a carry or a partial sum, and may be set to whether that
bound holds. So no solution is lost.
"""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from math import log

from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf
from pzc.encoders.totalizer import Totalizer, TotalizerNode, added

AFFORDABLE_CLAUSES = 25_000
LARGEST_BASE = 32
# A column is added in batches, whose totals are about this many times its base.
BATCHES = (16, 4, 1)


class _Image(Totalizer):
    """A function of a number, which is 0 at 0: one of its digits, or its carry."""

    def __init__(self, cnf: Cnf, source: Totalizer, images: list[int]) -> None:
        self.cnf, self.source, self.images = cnf, source, images
        self.values = sorted(set(images))
        self._literals: dict[tuple[int, bool], int] = {}

    def reaches(self, bound: int) -> int:
        return self._literal(bound, True)

    def stays_under(self, bound: int) -> int:
        return self._literal(bound, False)

    def _literal(self, bound: int, reached: bool) -> int:
        if bound <= 0 or bound > self.values[-1]:
            return TRUE if (bound <= 0) == reached else FALSE
        if (bound, reached) not in self._literals:
            self._literals[bound, reached] = self._define(bound, reached)
        return self._literals[bound, reached]

    def _define(self, bound: int, reached: bool) -> int:
        """The source lies outside each stretch of its values whose images break the bound."""
        source, clauses = self.source, []
        pairs = zip(source.values, self.images)
        for fits, stretch in groupby(pairs, lambda pair: (pair[1] >= bound) == reached):
            if not fits:
                values = [value for value, _ in stretch]
                ways = source.stays_under(values[0]), source.reaches(values[-1] + 1)
                clauses.append([way for way in ways if way != FALSE])
        if len(clauses) == 1 and len(clauses[0]) == 1:
            return clauses[0][0]
        literal = -self._literals.get((bound, not reached), 0) or self.cnf.variable()
        for clause in clauses:
            self.cnf.add([-literal, *clause])
        return literal


class Digits:
    """A sum as its digits, from the lowest. It has no clauses until it is bounded."""

    def __init__(
        self, cnf: Cnf, terms: Sequence[Totalizer], base_at: Callable[[int], int], batch: int
    ) -> None:
        self.cnf = cnf
        self.most = sum([term.values[-1] for term in terms])
        self.estimated_clauses = 0
        self.places: list[tuple[int, int, Totalizer]] = []  # the unit, the base and the digit
        unit = 1
        carries: list[Totalizer] = []
        while unit <= self.most:
            base = base_at(unit)
            column = [digit for term in terms for digit in self._digit(term, unit, base)]
            digit, carries = self._add(deque(column + carries), base, batch * base)
            self.places.append((unit, base, digit))
            unit *= base

    def _digit(self, number: Totalizer, unit: int, base: int) -> list[Totalizer]:
        """As a list, which is empty if the digit is always 0."""
        images = [value // unit % base for value in number.values]
        if not any(images):
            return []
        rises = sum([b - a for a, b in pairwise(images) if b > a])
        if rises > images[-1]:  # otherwise it never falls, and borrows the number's literals
            self.estimated_clauses += 2 * rises + max(images)
        return [_Image(self.cnf, number, images)]

    def _add(
        self, column: deque[Totalizer], base: int, room: int
    ) -> tuple[Totalizer, list[Totalizer]]:
        """The column's digit, and its carries."""
        carries: list[Totalizer] = []
        while len(column) > 1 or (column and column[0].values[-1] >= base):
            batch, most = [], 0
            while column and most <= room:
                batch.append(column.popleft())
                most += batch[-1].values[-1]
            total = added(self.cnf, batch)
            self.estimated_clauses += 2 * _pairs(total)
            column += self._digit(total, 1, base)
            carries += self._digit(total, base, most + 1)
        return added(self.cnf, list(column)), carries

    def require_between(self, low: int, high: int, guard: Clause) -> None:
        if low == high:
            bounds = self._same_digits(low)
        else:
            bounds = [self._compared(low, True), self._compared(high + 1, False)]
        for bound in bounds:
            self.cnf.add([*guard, bound])

    def require_outside(self, low: int, high: int, guard: Clause) -> None:
        self.cnf.add([*guard, self._compared(low, False), self._compared(high + 1, True)])

    def _same_digits(self, value: int) -> list[int]:
        bounds: list[int] = []
        for unit, base, digit in self.places:
            wanted = value // unit % base
            bounds += (digit.reaches(wanted), digit.stays_under(wanted + 1))
        return bounds

    def _compared(self, bound: int, reached: bool) -> int:
        """A literal that implies that the sum reaches the bound; or that it does not."""
        if bound <= 0 or bound > self.most:
            return TRUE if (bound <= 0) == reached else FALSE
        cnf, so_far = self.cnf, TRUE if reached else FALSE
        for unit, base, digit in self.places:
            wanted = bound // unit % base
            if reached:
                no_worse, better = digit.reaches(wanted), digit.reaches(wanted + 1)
            else:
                no_worse, better = digit.stays_under(wanted + 1), digit.stays_under(wanted)
            lower, so_far = so_far, cnf.variable()
            cnf.add([-so_far, no_worse])
            cnf.add([-so_far, better, lower])
        return so_far


def _pairs(number: Totalizer) -> int:
    if type(number) is not TotalizerNode:
        return 0
    left, right = number.left, number.right
    return len(left.values) * len(right.values) - 1 + _pairs(left) + _pairs(right)


def in_digits(cnf: Cnf, terms: Sequence[Totalizer]) -> Digits:
    """The form that propagates best among those that are affordable, or else the smallest."""
    weights = [term.values[1] for term in terms]

    def natural_base(unit: int) -> int:
        """The one that leaves the most weights out of this column, such as 10 for 10, 100, 1000."""
        rest = [weight // unit for weight in weights if weight >= unit]
        return max(
            range(2, LARGEST_BASE + 1),
            key=lambda base: log(base) * sum([weight % base == 0 for weight in rest]),
        )

    tried = []
    for base_at in (natural_base, lambda unit: 2):
        for batch in BATCHES:
            tried.append(Digits(cnf, terms, base_at, batch))
            if tried[-1].estimated_clauses <= AFFORDABLE_CLAUSES:
                return tried[-1]
    return min(tried, key=lambda digits: digits.estimated_clauses)
