"""Comparisons between the counts of two groups. Lazily, one is spelled out a value at a time."""

from typing import NamedTuple

from pzc.compiler.graph.nodes import CountsCompare
from pzc.encoders.cnf import FALSE, Clause, Cnf, Model, is_active
from pzc.encoders.connectivity import forest
from pzc.encoders.region_shape.sizes import Counts


class _Comparison(NamedTuple):
    """The first count is at least the second plus `gap`; with no gap, the two differ."""

    first: Counts
    a: int
    second: Counts
    b: int
    gap: int | None
    guard: Clause


class _Comparisons:
    """All those with one second count."""

    def __init__(self, cnf: Cnf, counts: Counts) -> None:
        self.cnf, self.counts = cnf, counts
        self.items: list[_Comparison] = []
        self._spelled: dict[int, int] = {}  # value -> how many of the items
        cnf.deferred.append(self._start)
        if cnf.lazy:
            cnf.checks.append(self._check)

    def _start(self) -> None:
        shared = [1, *self.counts.shared] if self.counts.is_dense else []
        for value in shared:
            if value + 1 in shared:
                self._spell_out_all(value)

    def _spell_out_all(self, value: int) -> None:
        for item in self.items[self._spelled.get(value, 0) :]:
            self._spell_out(item, value)
        self._spelled[value] = len(self.items)

    def _spell_out(self, item: _Comparison, value: int) -> None:
        """For when the second count has this value."""
        first, a, second, b, gap, guard = item
        if gap is None:
            self.cnf.add([*guard, *first.other_than(a, value), *second.other_than(b, value)])
        else:
            self.cnf.add([*guard, -second.at_least(b, value), first.at_least(a, value + gap)])

    def _check(self, model: Model) -> None:
        seconds = self.counts.actual(model)
        for first, a, _, b, gap, guard in self.items:
            surplus = (seconds if first is self.counts else first.actual(model))[a] - seconds[b]
            if (surplus == 0 if gap is None else surplus < gap) and is_active(guard, model):
                self._spell_out_all(seconds[b])  # or the next model would only try it elsewhere


def _compare(cnf: Cnf, item: _Comparison) -> None:
    cnf.part(_Comparisons, item.second).items.append(item)
    if cnf.lazy:
        return
    counts = [
        cnf.part(forest.totals, c.count)[n]
        for c, n in ((item.first, item.a), (item.second, item.b))
    ]
    width = max(len(counts[0]), len(counts[1]), abs(item.gap or 0).bit_length()) + 1
    left, right = ([*digits, *[FALSE] * (width - len(digits))] for digits in counts)
    if item.gap is None:
        forest.require_different(cnf, left, right, item.guard)
        return
    left = forest.plus(cnf, left, forest.constant(max(-item.gap, 0), width))
    right = forest.plus(cnf, right, forest.constant(max(item.gap, 0), width))
    cnf.add([*item.guard, forest.is_at_least(cnf, left, right)])


def lower_counts_compare(cnf: Cnf, node: CountsCompare, positive: bool, guard: Clause) -> None:
    first = cnf.part(Counts, node.first), node.first_node
    second = cnf.part(Counts, node.second), node.second_node
    if node.gap is None:
        _compare(cnf, _Comparison(*first, *second, 0 if positive else None, guard))
        if positive:
            _compare(cnf, _Comparison(*second, *first, 0, guard))
    elif positive:
        _compare(cnf, _Comparison(*first, *second, node.gap, guard))
    else:
        _compare(cnf, _Comparison(*second, *first, 1 - node.gap, guard))
