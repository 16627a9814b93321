"""What each operator does, by the kinds of its operands."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import TYPE_CHECKING

from pzc.compiler.graph.graph import Graph, negate
from pzc.compiler.ground.arithmetic import at_most, calculate, number_of
from pzc.compiler.ground.branching import split, spread
from pzc.compiler.ground.collections import entries_of, is_collection, is_set, make_list
from pzc.compiler.ground.equality import contains, equal, precedes
from pzc.compiler.ground.lists import in_order, truth_of
from pzc.compiler.ground.sets import combine, complement
from pzc.compiler.ground.unknowns import must_split
from pzc.compiler.model.values import Value

if TYPE_CHECKING:
    from pzc.compiler.ground.scope import Scope

Operator = Callable[[Graph, Value, Value], Value]


def invert(scope: Scope, value: Value) -> Value:
    graph = scope.graph
    if is_set(value):
        return complement(graph, value, scope.builtin_value("cells"))
    if must_split(value):
        return split(graph, value, lambda case: invert(scope, case))
    if is_collection(value):
        return make_list(graph, [(t, negate(truth_of(item))) for t, item in entries_of(value)])
    return negate(truth_of(value))


def merge_sets(graph: Graph, sign: str, operands: list[Value]) -> Value:
    def merged(*sets: Value) -> Value:
        return reduce(lambda a, b: combine(graph, sign, a, b), sets)

    return spread(graph, merged, operands)


def _arithmetic(sign: str) -> Operator:
    def apply(graph: Graph, a: Value, b: Value) -> Value:
        if type(a) is not int or type(b) is not int:
            if must_split(a) or must_split(b):
                return spread(graph, lambda x, y: apply(graph, x, y), (a, b))
            if sign == "-" and (is_collection(a) or is_set(b)):
                return combine(graph, "-", a, b)
            if sign == "+" and (is_collection(a) or is_collection(b)):
                left, right = in_order(a), in_order(b)
                graph.reserve(len(left) + len(right))
                return make_list(graph, [*left, *right])
        return calculate(graph, sign, a, b)

    return apply


def _range(graph: Graph, start: Value, end: Value) -> Value:
    if start is None or end is None:
        return ()
    low, high = number_of(graph, start)[1].low, number_of(graph, end)[1].high
    graph.reserve(max(0, high - low))
    if type(start) is int and type(end) is int:
        return tuple(range(low, high + 1))
    return make_list(
        graph,
        [
            (graph.both(at_most(graph, start, n, False), at_most(graph, n, end, False)), n)
            for n in range(low, high + 1)
        ],
    )


BINARY: dict[str, Operator] = {
    **{sign: _arithmetic(sign) for sign in ("+", "-", "*", "/", "//", "%")},
    "..": _range,
    "==": equal,
    "!=": lambda graph, a, b: negate(equal(graph, a, b)),
    "<": lambda graph, a, b: precedes(graph, a, b, True),
    "<=": lambda graph, a, b: precedes(graph, a, b, False),
    ">": lambda graph, a, b: precedes(graph, b, a, True),
    ">=": lambda graph, a, b: precedes(graph, b, a, False),
    "in": lambda graph, a, b: contains(graph, b, a),
}
