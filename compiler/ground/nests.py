"""Finds the loops that are sure to run in full at each turn of an outer one."""

from collections.abc import Iterator, Sequence

from pzc.grammar import expressions as tree


def sure_inner_loops(generators: Sequence[tree.Generator], item: tree.Expr) -> Iterator[tree.Expr]:
    """The sources of the loops inside the first, each nested in the one before.

    It stops at a condition, and at a source that may differ from turn to turn.
    """
    outer, *inner = generators
    while outer.condition is None:
        if not inner:
            if (nested := _first_loop(item)) is None:
                return
            inner, item = list(nested.generators), nested.item
        outer, *inner = inner
        if not _is_constant(outer.source):
            return
        yield outer.source


def _first_loop(expr: tree.Expr) -> tree.Comprehension | None:
    while not isinstance(expr, tree.Comprehension):
        if isinstance(expr, tree.Call) and expr.arguments:
            expr = expr.arguments[0]
        elif isinstance(expr, tree.And | tree.Or):
            expr = expr.operands[0]
        elif isinstance(expr, tree.Binary):
            expr = expr.left
        elif isinstance(expr, tree.Not):
            expr = expr.operand
        else:
            return None
    return expr


def _is_constant(expr: tree.Expr) -> bool:
    if isinstance(expr, tree.Binary) and expr.operator == "..":
        return _is_constant(expr.left) and _is_constant(expr.right)
    return isinstance(expr, tree.Const) or (isinstance(expr, tree.Name) and expr.scope != "local")
