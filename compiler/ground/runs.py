"""The lengths of the runs in a long line of truths, which can be matched without being listed."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import final

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Bool, negate
from pzc.compiler.ground.collections import Items
from pzc.compiler.ground.equality import Comparable, equal_collections
from pzc.compiler.ground.terms import Entries, Term
from pzc.compiler.model.values import UNKNOWN


@final
class Runs(Items, Comparable):
    """`listing` makes an entry for every span of the line, so it is called only if need be."""

    def __init__(self, graph: Graph, truths: list[Bool], listing: Callable[[], Entries]) -> None:
        self.graph, self._listing = graph, cache(listing)
        self._line = [*truths, False]  # so that a gap follows every run

    def entries(self) -> Entries:
        return self._listing()

    def equals(self, other: Term) -> Bool:
        if type(other) is tuple and all(type(length) is int for length in other):
            return self.have_lengths(other)
        return equal_collections(self.graph, self, other)

    def have_lengths(self, lengths: Sequence[Term]) -> Bool:
        """Each length is a fixed number, or `?` for any. This lays the runs one after another.

        `ready[i]` says that the line up to i places past the soonest start of the next run holds
        just the runs so far, and ends in a gap. With more than `slack`, the rest would not fit.
        """
        graph, line = self.graph, self._line
        least = [length if type(length) is int else 1 for length in lengths]
        slack = len(line) - sum(least) - len(least)
        if slack < 0 or min(least, default=1) < 1:
            return False
        graph.spend((slack + 1) * (sum(least) + 1))
        ready: list[Bool] = [True]
        for truth in line[:slack]:
            ready.append(graph.both(ready[-1], negate(truth)))
        soonest = 0
        for length, shortest in zip(lengths, least):
            laid: Bool = False  # the run reaches just up to `end`
            after: Bool = False
            for i, may_start in enumerate(ready):
                end = soonest + i + shortest
                if length is UNKNOWN:
                    may_start = graph.either(may_start, laid)
                laid = graph.all_of([may_start, *line[end - shortest : end]])
                after = ready[i] = graph.both(negate(line[end]), graph.either(after, laid))
            soonest += shortest + 1
        return ready[-1]
