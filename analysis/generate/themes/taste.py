"""How far a puzzle is from one that a setter would want."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from pzc.analysis.editing import Printed
from pzc.compiler.model.values import Assignment, Bag, Drawing, Partition, Value

_ZEROS = (0, (), Bag(()), (0,), Bag((0,)))
_LEAST_SHARE = 0.6  # of what a usual answer has


class Taste:
    """`samples` are usual answers, such as random ones."""

    def __init__(self, samples: Sequence[Assignment]) -> None:
        self.least = {
            name: max(int(_LEAST_SHARE * median(sizes)), min(max(sizes), 1))
            for name in samples[0]
            if (sizes := [_size(sample[name]) for sample in samples])
        }

    def dullness(self, chosen: Printed, answer: Assignment) -> int:
        """Counts what the answer lacks, and the clues that are too much alike."""
        return self.bareness(answer) + sameness(chosen)

    def bareness(self, answer: Assignment) -> int:
        return sum(max(least - _size(answer[name]), 0) for name, least in self.least.items())


def sameness(chosen: Printed) -> int:
    """A third of a clue's values may be 0, and two thirds may be any other one value."""
    by_name: dict[str, Counter[Value]] = {}
    for site, value in chosen.items():
        if not isinstance(value, bool):
            by_name.setdefault(site.name, Counter())[value] += 1
    return sum(
        max(count - (uses.total() // 3 if is_zero(value) else 1 + 2 * uses.total() // 3), 0)
        for uses in by_name.values()
        for value, count in uses.items()
    )


def is_zero(value: Value) -> bool:
    return value in _ZEROS and value is not False


def _size(value: Value) -> int:
    """How much a solver would have to draw."""
    if isinstance(value, Drawing):
        return len(value.links)
    if isinstance(value, Partition):
        return len(value.parts) - 1
    if isinstance(value, dict):
        return sum(not is_zero(item) for item in value.values())
    return len(value) if isinstance(value, frozenset) else 0
