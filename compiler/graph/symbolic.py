"""The base classes of values that depend on the answer. Concrete ones are in model/values.py."""

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Bool, negate
from pzc.compiler.model.values import Value

Cases = dict[Value, Bool]


class Symbolic:
    """Any value, other than a truth, that depends on the answer."""

    graph: Graph
    like: object = object()  # a concrete value of the same kind, to name it in an error


class Scalar(Symbolic):
    """Takes exactly one of some concrete values."""

    def cases(self) -> Cases:
        raise NotImplementedError

    def eq(self, value: Value) -> Bool:
        return self.cases().get(value, False)


class Number(Scalar):
    """A whole number from `low` to `high`."""

    like = 0
    low: int
    high: int

    def values(self) -> tuple[int, ...]:
        """Rising. It may list values that cannot occur."""
        self.graph.spend(self.high - self.low)
        return tuple(range(self.low, self.high + 1))

    def _at_least(self, bound: int) -> Bool:
        raise NotImplementedError

    def ge(self, bound: int) -> Bool:
        return bound <= self.low or (bound <= self.high and self._at_least(bound))

    def eq(self, value: Value) -> Bool:
        if not isinstance(value, int) or not self.low <= value <= self.high:
            return False
        return self._exactly(value)

    def _exactly(self, value: int) -> Bool:
        return self.graph.both(self.ge(value), negate(self.ge(value + 1)))

    def possible(self) -> dict[int, Bool]:
        return {v: truth for v in self.values() if (truth := self.eq(v)) is not False}

    def cases(self) -> Cases:
        return dict(self.possible().items())
