"""Bounds on sums: by direct clauses, a totalizer or digits and carries, whichever suits."""

from functools import lru_cache
from itertools import islice, product
from operator import itemgetter

from pzc.compiler.graph.literals import Bool, Lit, negate, settled
from pzc.compiler.graph.nodes import SumBetween
from pzc.compiler.graph.structures import Linear
from pzc.encoders.cardinality import at_least_directly
from pzc.encoders.cnf import FALSE, Clause, Cnf
from pzc.encoders.radix import Digits, in_digits
from pzc.encoders.templates import Template
from pzc.encoders.totalizer import Totalizer, TotalizerLeaf, added, estimated_clauses

STAMPED_UP_TO = 100
FEW_COUNTED = 4  # so few truths need no counter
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


def lower_sum_between(cnf: Cnf, node: SumBetween, positive: bool, guard: Clause) -> None:
    linear, low, high = node.linear, node.low, node.high
    if linear.most > NARROW and _is_wide(cnf, linear, low, high):
        cnf.chose("digits and carries")
        digits = cnf.part(_digits, linear)
        (digits.require_between if positive else digits.require_outside)(low, high, guard)
    elif linear.is_count and linear.most <= FEW_COUNTED:
        _stamp_count(cnf, linear, low, high, positive, guard)
    # A sum that has several bounds gets one counter for them all.
    elif positive and len(linear.bounds) <= 1 and linear.most <= STAMPED_UP_TO:
        (_stamp_count if linear.is_count else _stamp)(cnf, linear, low, high, positive, guard)
    else:
        _between(cnf, linear, low, high, positive, guard)


def _stamp(cnf: Cnf, linear: Linear, low: int, high: int, positive: bool, guard: Clause) -> None:
    terms = sorted([term for term in linear.terms if term[1]], key=itemgetter(0))
    template = _template(tuple([values for values, _ in terms]), low, high, positive, len(guard))
    template.stamp(cnf, [truth for _, truths in terms for truth in truths], guard)


def _stamp_count(
    cnf: Cnf, linear: Linear, low: int, high: int, positive: bool, guard: Clause
) -> None:
    open_ = [t for _, (t,) in linear.terms if type(t) is Lit and t.value is None]
    if len(open_) < linear.most:
        known = sum([settled(truth) is True for _, (truth,) in linear.terms])
        low, high = max(low - known, 0), min(high - known, len(open_))
    if low > high or (low == 0 and high == len(open_)):
        if positive == (low > high):
            cnf.clauses.append(guard or [FALSE])
    else:
        _template(((0, 1),) * len(open_), low, high, positive, len(guard)).stamp(cnf, open_, guard)


@lru_cache(maxsize=4096)
def _template(
    terms: tuple[tuple[int, ...], ...], low: int, high: int, positive: bool, guards: int
) -> Template:
    def lower(cnf: Cnf, inputs: list[Lit], guard: Clause) -> None:
        rest = iter(inputs)
        linear = Linear(tuple([(values, tuple(islice(rest, len(values) - 1))) for values in terms]))
        _between(cnf, linear, low, high, positive, guard)

    return Template(sum(map(len, terms)) - len(terms), guards, lower)


def _between(cnf: Cnf, linear: Linear, low: int, high: int, positive: bool, guard: Clause) -> None:
    if positive:
        if low > 0:
            _at_least(cnf, linear, low, guard)
        if high < linear.most:
            _under(cnf, linear, high + 1, guard)
    elif high >= linear.most:
        _under(cnf, linear, low, guard)
    elif low <= 0:
        _at_least(cnf, linear, high + 1, guard)
    elif linear.is_count and linear.most <= FEW_COUNTED:
        literals = [cnf.exact(truths[0]) for _, truths in linear.terms]
        for row in product((1, -1), repeat=len(literals)):
            if low <= row.count(1) <= high:
                cnf.add([*guard, *[-sign * literal for sign, literal in zip(row, literals)]])
    else:
        totalizer = cnf.part(_totalizer, linear)
        cnf.add([*guard, totalizer.stays_under(low), totalizer.reaches(high + 1)])
