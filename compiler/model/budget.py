"""The work budget: limits on what rules may ask for. Past one, there is an error."""

from collections.abc import Iterable
from math import prod
from typing import NamedTuple

from pzc.compiler.model.values import Bag, Place, Value
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.nesting import MAX_NESTING
from pzc.grammar.source import Span

DEFAULT_BUDGET = 10_000_000
STEPS_TO_KEEP = 5  # for what stays in memory, so that the steps run out before the memory does
LARGEST_NUMBER = 1 << 256
_FLAT = frozenset({Place, bool, str})


class Origin(NamedTuple):
    """The rule, clue or layer that is being worked on, and for a clue its place."""

    name: str
    key: Value
    span: Span | None


class Meter:
    """Counts the steps of grounding or evaluating."""

    advice = "if it is meant to be this large, raise the limit with --budget"

    def __init__(self, budget: int | None = None) -> None:
        self.origin = Origin("", None, None)
        self.budget = DEFAULT_BUDGET if budget is None else budget
        self._left = self.budget

    @property
    def spent(self) -> int:
        return self.budget - self._left

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise self._refusal(f"takes more than {self.budget:,} steps", self.advice)

    def afford(self, steps: int) -> None:
        """Fails early if the budget cannot cover steps that are sure to be spent later."""
        if steps > self._left:
            self.spend(steps)

    def reserve(self, items: int) -> None:
        """Charges for a list of this many items. Call it before making the list."""
        longest = max(self.budget, DEFAULT_BUDGET) // STEPS_TO_KEEP
        if items > longest:
            raise self._refusal(f"makes a list of more than {longest:,} items", self.advice)
        self.spend(items)

    def reserve_choices(self, lengths: Iterable[int]) -> None:
        listed = list(lengths)
        self.reserve(prod(listed) * max(1, len(listed) // 2))

    def weigh(self, value: object) -> None:
        """Charges for the full size of a nested value, which a `scan` can double at each step."""
        level = [value]
        for _ in range(MAX_NESTING + 1):
            inside: list[object] = []
            for item in level:
                if type(item) is int:
                    bounded(item)
                elif type(item) is tuple or isinstance(item, (frozenset, Bag)):
                    members = item.items if type(item) is Bag else item
                    self.spend(len(members))
                    if not _FLAT.issuperset(map(type, members)):
                        inside += members
            if not inside:
                return
            level = inside
        raise self.too_deep()

    def too_deep(self) -> PzError:
        advice = "look for a list that is wrapped again at each step, or for very deep defs"
        return self._refusal("is nested too deeply", advice, "E0109")

    def _refusal(self, problem: str, advice: str, code: str = "E0510") -> PzError:
        name, _, span = self.origin
        return error(code, f"{f'`{name}`' if name else 'this'} {problem}", span, advice)


def bounded(number: int) -> int:
    if abs(number) > LARGEST_NUMBER:
        raise error("E0510", "a number here has more than 256 binary digits")
    return number
