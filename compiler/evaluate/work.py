"""The evaluator's work budget. It needs its own, since pictures and data are never grounded."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pzc.compiler.evaluate.plain import as_list
from pzc.compiler.model.budget import DEFAULT_BUDGET, Meter, Origin
from pzc.compiler.model.values import Value
from pzc.grammar.source import Span

Charge = Callable[[Meter, Value, Value], None]


class WorkBudget(Meter):
    advice = "look for a list or a loop that is far larger than was meant"

    def __init__(self, budget: int | None = None) -> None:
        super().__init__(max(budget or 0, DEFAULT_BUDGET))

    @contextmanager
    def on(self, name: str, span: Span | None) -> Iterator[None]:
        """Starts on one item, with a fresh budget: an evaluation may be asked about very many."""
        self.origin, self._left = Origin(name, None, span), self.budget
        try:
            yield
        except RecursionError:
            raise self.too_deep() from None


def _range(meter: Meter, low: Value, high: Value) -> None:
    if isinstance(low, int) and isinstance(high, int) and low < high:
        meter.reserve(high - low)


def _join(meter: Meter, left: Value, right: Value) -> None:
    if type(left) is tuple and type(right) is tuple:
        meter.reserve(len(left) + len(right))


def _search(meter: Meter, member: Value, items: Value) -> None:
    if type(items) is tuple:
        meter.spend(len(items) // 16)


OPERATORS: dict[str, Charge] = {"..": _range, "+": _join, "in": _search}
_UNUSUAL = frozenset({"choices", "pairs", "windows", "size", "first"})  # the last two are free


def charge_call(meter: Meter, name: str, arguments: list[Value]) -> None:
    """Before a built-in on lists runs."""
    if name not in _UNUSUAL:
        if type(arguments[0]) is tuple and len(arguments[0]) >= 4:
            meter.spend(len(arguments[0]) // 4)
    elif name == "choices":
        meter.reserve_choices(len(as_list(items)) for items in as_list(arguments[0]))
    elif name == "pairs":
        meter.reserve(len(as_list(arguments[0])) ** 2 // 2)
    elif name == "windows" and isinstance(length := arguments[1], int):
        meter.spend(max(0, length) * max(0, len(as_list(arguments[0])) - length + 1))
