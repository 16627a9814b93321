"""Redundant clauses: the sizes of a partition's groups add up to its area.

A solver cannot see that for itself. Without it, a mistyped clue that leaves the board too large or
too small to fill is as hard as the pigeonhole principle.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pzc.encoders.cnf import Cnf
from pzc.encoders.totalizer import TotalizerLeaf, added, estimated_clauses

AREA_CLAUSES = 20_000


class Size(NamedTuple):
    """Its bounds, and for some rising thresholds between them, a literal equal to reaching each."""

    least: int
    most: int
    reaches: dict[int, int]


def require_total(cnf: Cnf, sizes: Sequence[Size], total: int) -> None:
    """The least that the literals allow is no more than the total, and the most no less."""
    floors = [[size.least, *size.reaches] for size in sizes]
    ceilings = [[*[bound - 1 for bound in size.reaches], size.most] for size in sizes]
    for ends, is_floor in ((floors, True), (ceilings, False)):
        terms = [[value - values[0] for value in values] for values in ends]
        rest = total - sum([values[0] for values in ends])
        open_ = [(values, size) for values, size in zip(terms, sizes) if size.reaches]
        if estimated_clauses([values for values, _ in open_], max(rest, 0)) > AREA_CLAUSES:
            continue
        number = added(cnf, [_leaf(values, [*size.reaches.values()]) for values, size in open_])
        cnf.add([number.stays_under(rest + 1) if is_floor else number.reaches(rest)])


def _leaf(values: list[int], literals: list[int]) -> TotalizerLeaf:
    return TotalizerLeaf(values, lambda i, positive: literals[i] if positive else -literals[i])
