"""Bounds on sums: by direct clauses, a totalizer or digits and carries, whichever suits."""

from functools import lru_cache
from itertools import product

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Bool, negate
from pzc.compiler.graph.nodes import SumBetween
from pzc.compiler.graph.structures import Linear
from pzc.encoders.cardinality import at_least_directly
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf
from pzc.encoders.radix import Digits, in_digits
from pzc.encoders.totalizer import Totalizer, TotalizerLeaf, added, estimated_clauses

STAMPED_UP_TO = 100
# A totalizer propagates best, so it is kept up to this many clauses; and for a count, far longer.
TOTALIZER_CLAUSES = 5_000
COUNTER_CLAUSES = 40_000
NARROW = 48  # a sum that can be no larger is never worth an estimate


def _leaves(cnf: Cnf, linear: Linear) -> list[Totalizer]:
    def leaf(values: tuple[int, ...], truths: tuple[Bool, ...]) -> TotalizerLeaf:
        return TotalizerLeaf(
            values, lambda i, positive: cnf.lit(truths[i] if positive else negate(truths[i]))
        )

    return [leaf(values, truths) for values, truths in linear.terms if truths]


def _totalizer(cnf: Cnf, linear: Linear) -> Totalizer:
    cnf.chose("totalizer")
    return added(cnf, _leaves(cnf, linear))


def _digits(cnf: Cnf, linear: Linear) -> Digits:
    return in_digits(cnf, _leaves(cnf, linear))


def _is_wide(cnf: Cnf, linear: Linear, low: int, high: int) -> bool:
    """Whether digits and carries are the better way to bound the sum."""
    if linear.most <= NARROW:
        return False
    windows = [min(bound, linear.most + 1 - bound) for bound in (low, high + 1)]
    if linear.is_count and max(windows) <= 2:  # it needs no counter
        return False
    terms = [values for values, truths in linear.terms if truths]
    clauses = sum([estimated_clauses(terms, window) for window in windows if window > 0])
    if clauses <= (COUNTER_CLAUSES if linear.is_count else TOTALIZER_CLAUSES):
        return False
    return clauses > COUNTER_CLAUSES or clauses > 2 * cnf.part(_digits, linear).estimated_clauses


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
    if _is_wide(cnf, linear, low, high):
        cnf.chose("digits and carries")
        digits = cnf.part(_digits, linear)
        (digits.require_between if positive else digits.require_outside)(low, high, guard)
    elif positive and _is_stamped(cnf, linear, guard):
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
