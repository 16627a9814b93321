"""What each operator does, by the kinds of its operands."""

from collections.abc import Callable
from functools import partial, reduce

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import negate
from pzc.compiler.ground.arithmetic import OPERATIONS, at_most, calculate, number_of
from pzc.compiler.ground.cases import split, split_arguments
from pzc.compiler.ground.collections import entries_of, is_collection, is_set, make_list
from pzc.compiler.ground.environment import Scope
from pzc.compiler.ground.equality import contains, equal, precedes
from pzc.compiler.ground.lists import in_order
from pzc.compiler.ground.sets import as_set, combine, complement
from pzc.compiler.ground.terms import Term, must_split, truth_of

Operator = Callable[[Graph, Term, Term], Term]


def invert(scope: Scope, value: Term) -> Term:
    graph = scope.graph
    if is_set(value):
        return complement(graph, value, as_set(graph, scope.builtin_value("cells")))
    if must_split(value):
        return split(graph, value, lambda case: invert(scope, case))
    if is_collection(value):
        return make_list(graph, [(t, negate(truth_of(item))) for t, item in entries_of(value)])
    return negate(truth_of(value))


def merge_sets(graph: Graph, sign: str, operands: list[Term]) -> Term:
    def merged(*sets: Term) -> Term:
        return reduce(partial(combine, graph, sign), sets)

    return split_arguments(graph, merged, operands)


def _arithmetic(sign: str) -> Operator:
    on_numbers = OPERATIONS[sign]

    def apply(graph: Graph, a: Term, b: Term) -> Term:
        if type(a) is int and type(b) is int:
            return on_numbers(a, b)
        if must_split(a) or must_split(b):
            return split_arguments(graph, lambda x, y: apply(graph, x, y), (a, b))
        if sign == "-" and (is_collection(a) or is_set(b)):
            return combine(graph, "-", a, b)
        if sign == "+" and (is_collection(a) or is_collection(b)):
            left, right = in_order(a), in_order(b)
            graph.reserve(len(left) + len(right))
            return make_list(graph, [*left, *right])
        return calculate(graph, sign, a, b)

    return apply


def _range(graph: Graph, start: Term, end: Term) -> Term:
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
    **{sign: _arithmetic(sign) for sign in OPERATIONS},
    "..": _range,
    "==": equal,
    "!=": lambda graph, a, b: negate(equal(graph, a, b)),
    "<": lambda graph, a, b: precedes(graph, a, b, True),
    "<=": lambda graph, a, b: precedes(graph, a, b, False),
    ">": lambda graph, a, b: precedes(graph, b, a, True),
    ">=": lambda graph, a, b: precedes(graph, b, a, False),
    "in": lambda graph, a, b: contains(graph, b, a),
}
