"""The constraint graph: shared Boolean nodes, and the clauses over them that a puzzle demands.

A node's `op` says what its `args` are and when it is true:

var         (label,)                    a free variable
option      (label, siblings)           a variable of which exactly one sibling is true
and         bits                        all are true; `or` is a negated `and`
xor         (a, b)                      they differ
table       (bits, rows)                bit number sum(2**i for true bits[i]) of `rows` is set
equal       ((a, b), ...)               some pair is true, where exactly one a and one b is
rank        (truths, i)                 one of truths[i:] is, where exactly one of them all is
linear      (Linear, low, high)         the sum lies between the two
distinct    (((value, truth), ...), ...)   no value is true in two of the lists
closed      (links at each place)       no place has exactly one link
face        (Faces, i)                  the lines are closed, and face i is inside
connected   (Network,)                  it has at most one group
acyclic     (Network,)                  it has no cycle
unwalled    (Network,)                  nodes of one group that could be linked are
confined    (Territory,)                the anchor's group is inside, and unwalled if solid
reach       (Territory, node)           the node is in the anchor's group
at_least    (Census, node, k)           the node's group counts k or more
gap         (Census, node, Census, node, k)   the first count is the second plus k, or more
same_count  (Census, node, Census, node)      the two counts are equal
congruent   (Network, node, Network, node, implied, board, motions, circuit)   both are present,
            and their groups have one shape; `circuit()` says the same in other nodes
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeAlias

from pzc.compiler.model.budget import STEPS_TO_KEEP, Meter
from pzc.compiler.model.budget import Origin as Origin
from pzc.compiler.model.values import Value


class Bit:
    """A node or its negation. `value` is set once the puzzle is known to force it."""

    __slots__ = ("args", "neg", "op", "origin", "positive", "value")
    op: str
    args: tuple[Any, ...]
    positive: bool
    neg: Bit
    value: bool | None
    origin: Origin


Truth: TypeAlias = Bit | bool
Holds = Callable[[Truth], bool]


def negate(truth: Truth) -> Truth:
    return truth.neg if type(truth) is Bit else truth is False


def settled(truth: Truth) -> Truth:
    """The constant, if the truth is known."""
    return truth.value if type(truth) is Bit and truth.value is not None else truth


class LayerVariables(NamedTuple):
    role: str
    bits: list[Bit]
    read: Callable[[Holds], Value]


class Graph(Meter):
    def __init__(self, budget: int | None = None) -> None:
        super().__init__(budget)
        self.constraints: list[tuple[tuple[Bit, ...], Origin]] = []
        self.layers: dict[str, LayerVariables] = {}
        # (layer, layer that determines it, origin): rules about solutions, which have no CNF.
        self.determined: list[tuple[str, str, Origin]] = []
        # What to note when a node is demanded outright.
        self.on_demand: dict[Bit, Callable[[], None]] = {}
        self.shared: dict[object, Any] = {}

    def new(self, op: str, args: tuple[Any, ...]) -> Bit:
        bit, neg = Bit(), Bit()
        bit.op = neg.op = op
        bit.args = neg.args = args
        bit.origin = neg.origin = self.origin
        bit.value = neg.value = None
        bit.positive, neg.positive = True, False
        bit.neg, neg.neg = neg, bit
        self._left -= STEPS_TO_KEEP
        if self._left < 0:
            self.spend(0)
        return bit

    def node(self, op: str, *args: Any) -> Truth:
        key = (op, args)
        bit: Bit | None = self.shared.get(key)
        if bit is None:
            bit = self.shared[key] = self.new(op, args)
        return bit if bit.value is None else bit.value

    def all_of(self, truths: Iterable[Truth]) -> Truth:
        bits = []
        for truth in truths:
            if truth is True:
                continue
            if truth is False or truth.value is False:
                return False
            if truth.value is None:
                bits.append(truth)
        return self._conjunction(bits) if bits else True

    def any_of(self, truths: Iterable[Truth]) -> Truth:
        bits = []
        for truth in truths:
            if truth is False:
                continue
            if truth is True or truth.value:
                return True
            if truth.value is None:
                bits.append(truth.neg)
        return negate(self._conjunction(bits)) if bits else False

    def _conjunction(self, bits: list[Bit]) -> Truth:
        key = frozenset(bits)
        if len(key) == 1:
            return bits[0]
        bit: Bit | None = self.shared.get(key)
        if bit is None:
            if bits[0].neg in key:
                return False
            args = tuple(bits if len(key) == len(bits) else dict.fromkeys(bits))
            bit = self.shared[key] = self.new("and", args)
        return bit if bit.value is None else bit.value

    def both(self, a: Truth, b: Truth) -> Truth:
        return b if a is True else self.all_of((a, b))

    def either(self, a: Truth, b: Truth) -> Truth:
        return b if a is False else self.any_of((a, b))

    def implies(self, a: Truth, b: Truth) -> Truth:
        return self.either(negate(a), b)

    def differ(self, a: Truth, b: Truth) -> Truth:
        a, b = settled(a), settled(b)
        if isinstance(a, bool):
            return negate(b) if a else b
        if isinstance(b, bool):
            return a.neg if b else a
        if a is b or a is b.neg:
            return a is not b
        bit = self.node("xor", a if a.positive else a.neg, b if b.positive else b.neg)
        return bit if a.positive == b.positive else negate(bit)

    def agree(self, a: Truth, b: Truth) -> Truth:
        return negate(self.differ(a, b))

    def require(self, truth: Truth, unless: tuple[Bit, ...] = ()) -> None:
        """Demand that the truth, or one of `unless`, holds."""
        if truth is True:
            return
        if unless:
            self.require_any((*unless, truth))
        elif truth is False or truth.value is False:
            self.constraints.append(((), self.origin))
        elif truth.value is None:
            self._demand(truth)

    def require_any(self, truths: Iterable[Truth]) -> None:
        bits = []
        for truth in truths:
            if truth is False:
                continue
            if truth is True or truth.value:
                return
            if truth.value is None:
                bits.append(truth)
        if len(bits) == 1:
            self._demand(bits[0])
        else:
            self.constraints.append((tuple(bits), self.origin))

    def _demand(self, bit: Bit) -> None:
        # The node's own constraint still defines it, so later nodes may take it as true.
        bit.value, bit.neg.value = True, False
        if self.on_demand and bit in self.on_demand:
            self.on_demand.pop(bit)()
        if bit.op == "and":
            if bit.positive:
                for part in bit.args:
                    self.require(part)
            else:
                self.require_any([part.neg for part in bit.args])
        elif bit.op == "option":
            for sibling in bit.args[1] if bit.positive else ():
                if sibling is not bit:
                    self.require(sibling.neg)
        elif bit.op != "var":
            self.constraints.append(((bit,), self.origin))

    def define(self, bit: Bit, meaning: Truth) -> None:
        """Give a node an equivalent, simpler definition."""
        if bit.value is not None:
            self.require(meaning if bit.value else negate(meaning))
        if isinstance(meaning, bool) and bit.value is None:
            bit.value, bit.neg.value = meaning, not meaning
        bit.op = bit.neg.op = "and"
        bit.args = bit.neg.args = (meaning,)
