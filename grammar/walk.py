"""Going through an expression without recursion."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pzc.grammar import expressions as ex

_CHILDREN: dict[type, Callable[[Any], Sequence[ex.Expr | None]]] = {
    ex.Const: lambda e: (),
    ex.Name: lambda e: (),
    ex.Not: lambda e: (e.operand,),
    ex.And: lambda e: e.operands,
    ex.Or: lambda e: e.operands,
    ex.Binary: lambda e: (e.left, e.right),
    ex.If: lambda e: (e.condition, e.then, e.otherwise),
    ex.Let: lambda e: (e.value, e.body),
    ex.Index: lambda e: (e.base, e.key),
    ex.ListOf: lambda e: [part for item in e.items for part in item],
    ex.Comprehension: lambda e: [
        *(part for g in e.generators for part in (g.source, g.condition)),
        e.item,
    ],
    ex.Lambda: lambda e: (e.body,),
    ex.Call: lambda e: (*e.arguments, *e.keywords.values()),
    ex.Obeys: lambda e: (e.cells,),
}


def children(expr: ex.Expr) -> list[ex.Expr]:
    """The expressions directly inside. A call's function name is not one of them."""
    return [child for child in _CHILDREN[type(expr)](expr) if child is not None]


def walk(expr: ex.Expr) -> Iterator[ex.Expr]:
    """The expression and all those inside it, outermost first."""
    pending = [expr]
    while pending:
        expr = pending.pop()
        yield expr
        pending += reversed(children(expr))
