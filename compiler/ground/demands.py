"""Compiles an expression that must hold, so that its parts become clauses without nodes above."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from pzc.compiler.graph.graph import Bit, Origin, Truth
from pzc.compiler.ground.expressions import (
    Frame,
    binder,
    builtin_arguments,
    compiled,
    condition,
    loops,
)
from pzc.compiler.ground.shapes import demand_symmetry
from pzc.compiler.ground.unknowns import must_split
from pzc.grammar import expressions as tree

if TYPE_CHECKING:
    from pzc.compiler.ground.scope import Scope

Excuses = tuple[Bit, ...]  # the expression need not hold if one of these does
Demand = Callable[["Scope", Frame, Excuses], None]


def is_builtin(expr: tree.Expr, *names: str) -> bool:
    """Whether this is a call of one of these built-ins, and no look-up in a grid."""
    return (
        isinstance(expr, tree.Call)
        and expr.function.scope == "builtin"
        and expr.function.name in names
        and not expr.dotted
    )


def for_all(expr: tree.Expr) -> tree.Comprehension | None:
    if isinstance(expr, tree.Call) and is_builtin(expr, "all") and expr.arguments:
        [argument] = expr.arguments
        if isinstance(argument, tree.Comprehension):
            return argument
    return None


@lru_cache(maxsize=1 << 12)
def demanded(expr: tree.Expr) -> Demand:
    if isinstance(expr, tree.And):
        return _each(expr)
    if isinstance(expr, tree.If):
        return _if(expr)
    if isinstance(expr, tree.Let):
        return _let(expr)
    if comprehension := for_all(expr):
        return _for(comprehension)
    if isinstance(expr, tree.Not) and isinstance(expr.operand, tree.And):
        return _clause([tree.Not(part.span, part) for part in expr.operand.operands])
    if isinstance(expr, tree.Or):
        return _clause(list(expr.operands))
    if isinstance(expr, tree.Call) and not expr.dotted:
        if expr.function.scope in ("def", "member"):
            return _definition(expr)
        if is_builtin(expr, "symmetric"):
            return _symmetry(expr)
        if is_builtin(expr, "determined"):
            return _determined(expr)
    return _clause([expr])


def _clause(exprs: list[tree.Expr]) -> Demand:
    tests = [condition(expr) for expr in exprs]

    def demand(scope: Scope, frame: Frame, unless: Excuses) -> None:
        truths: list[Truth] = [*unless]
        for test in tests:
            truth = test(scope, frame)
            if truth is True:
                return
            truths.append(truth)
        scope.graph.require_any(truths)

    return demand


def _each(expr: tree.And) -> Demand:
    parts = [(demanded(part), for_all(part) is None) for part in expr.operands]
    tests = [condition(part) for part in expr.operands]

    def demand(scope: Scope, frame: Frame, unless: Excuses) -> None:
        for (part, is_plain), test in zip(parts, tests):
            # `and` stops at a false part, which may be all that keeps the next from being an error.
            before = len(scope.graph.constraints)
            part(scope, frame, unless)
            added = scope.graph.constraints[before:] if is_plain else []
            if any(len(bits) <= len(unless) for bits, _ in added) and test(scope, frame) is False:
                return

    return demand


def _if(expr: tree.If) -> Demand:
    test, then, otherwise = condition(expr.condition), demanded(expr.then), demanded(expr.otherwise)

    def demand(scope: Scope, frame: Frame, unless: Excuses) -> None:
        truth = test(scope, frame)
        if isinstance(truth, bool):
            (then if truth else otherwise)(scope, frame, unless)
        else:
            then(scope, frame, (*unless, truth.neg))
            otherwise(scope, frame, (*unless, truth))

    return demand


def _let(expr: tree.Let) -> Demand:
    bind, value, body = binder(expr.pattern), compiled(expr.value), demanded(expr.body)

    def demand(scope: Scope, frame: Frame, unless: Excuses) -> None:
        bind(scope, frame, value(scope, frame))
        body(scope, frame, unless)

    return demand


def _for(expr: tree.Comprehension) -> Demand:
    body = demanded(expr.item)

    def visit(scope: Scope, frame: Frame, arises: Truth, unless: Excuses) -> None:
        if not isinstance(arises, Bit) or arises.value:
            body(scope, frame, unless)
        elif arises.value is None:
            body(scope, frame, (*unless, arises.neg))

    run = loops(expr.generators, expr.item, visit, repeats=True)
    return lambda scope, frame, unless: run(scope, frame, True, unless)


def _definition(expr: tree.Call) -> Demand:
    arguments = [compiled(argument) for argument in expr.arguments]
    keywords = {key: compiled(value) for key, value in expr.keywords.items()}
    whole = _clause([expr])

    def demand(scope: Scope, frame: Frame, unless: Excuses) -> None:
        values = tuple([argument(scope, frame) for argument in arguments])
        named = {key: value(scope, frame) for key, value in keywords.items()}
        if any(map(must_split, [*values, *named.values()])):
            whole(scope, frame, unless)
        else:
            home, definition = scope.definition(expr.function)
            demanded(definition.body)(home, home.frame_for(definition, values, named), unless)

    return demand


def _symmetry(expr: tree.Call) -> Demand:
    cells, about = map(compiled, builtin_arguments("symmetric", expr.arguments, expr.keywords))
    whole = _clause([expr])

    def demand(scope: Scope, frame: Frame, unless: Excuses) -> None:
        if not unless:
            demand_symmetry(scope.board, cells(scope, frame), about(scope, frame))
        whole(scope, frame, unless)

    return demand


def _determined(expr: tree.Call) -> Demand:
    layer, by = builtin_arguments("determined", expr.arguments, expr.keywords)

    def demand(scope: Scope, frame: Frame, unless: Excuses) -> None:
        origin = Origin(scope.graph.origin.name, None, expr.span)
        scope.graph.determined.append((scope.prefix + layer.name, scope.prefix + by.name, origin))

    return demand
