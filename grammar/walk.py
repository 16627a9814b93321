"""Going through an expression without recursion."""

from collections.abc import Iterator

from pzc.grammar import expressions as ex


def children(expr: ex.Expr) -> list[ex.Expr]:
    """The expressions directly inside. A call's function name is not one of them."""
    match expr:
        case ex.Name() | ex.Const():
            return []
        case ex.Call():
            return [*expr.arguments, *expr.keywords.values()]
        case ex.Binary():
            return [expr.left, expr.right]
        case ex.Index():
            return [expr.base, expr.key]
        case ex.Not():
            return [expr.operand]
        case ex.And() | ex.Or():
            return list(expr.operands)
        case ex.If():
            return [expr.condition, expr.then, expr.otherwise]
        case ex.Let():
            return [expr.value, expr.body]
        case ex.ListOf():
            return [part for item in expr.items for part in item if part]
        case ex.Comprehension():
            loops = [part for g in expr.generators for part in (g.source, g.condition) if part]
            return [*loops, expr.item]
        case ex.Lambda():
            return [expr.body]
        case ex.Obeys():
            return [expr.cells]
    raise TypeError(f"{type(expr).__name__} is no kind of expression")


def walk(expr: ex.Expr) -> Iterator[ex.Expr]:
    """The expression and all those inside it, outermost first."""
    pending = [expr]
    while pending:
        expr = pending.pop()
        yield expr
        pending += reversed(children(expr))
