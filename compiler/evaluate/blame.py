"""Finds where a broken rule fails."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from pzc.compiler.evaluate.closures import (
    binder,
    compiled,
    leaves,
    loop_over,
    quantified,
)
from pzc.compiler.evaluate.culprits import culprits, entered
from pzc.compiler.evaluate.environment import Frame
from pzc.compiler.evaluate.scope import Scope
from pzc.compiler.model.mismatch import as_truth
from pzc.compiler.model.values import Value
from pzc.grammar import expressions as tree
from pzc.grammar.diagnostics import PzError
from pzc.grammar.source import Span

Loops = tuple[Value, ...]


class FalseStatement(NamedTuple):
    loops: Loops
    span: Span
    culprits: tuple[Value, ...]


def failing(
    scope: Scope, expr: tree.Expr, frame: Frame, loops: Loops = ()
) -> Iterator[FalseStatement]:
    """Each innermost statement that is false, with the values of the loop variables round it."""
    if over := quantified(expr, "all"):
        named = [leaf for g in over.generators for leaf in leaves(g.pattern) if leaf.name != "_"]
        for _ in loop_over(over.generators)(scope, frame):
            values = tuple(frame[leaf.slot] for leaf in named)
            yield from failing(scope, over.item, frame, loops + values)
    elif isinstance(expr, tree.Let):
        binder(expr.pattern)(frame, compiled(expr.value)(scope, frame))
        yield from failing(scope, expr.body, frame, loops)
    elif isinstance(expr, tree.If):
        taken = expr.then if as_truth(compiled(expr.condition)(scope, frame)) else expr.otherwise
        yield from failing(scope, taken, frame, loops)
    elif isinstance(expr, tree.And) and expr.block:
        for line in expr.operands:
            yield from failing(scope, line, frame, loops)
    elif not as_truth(compiled(expr)(scope, frame), expr.span):
        within = [found for found in _within_def(scope, expr, frame) if found.loops]
        for inner in within:
            yield FalseStatement(loops + inner.loops, expr.span, inner.culprits)
        if not within:
            found: list[Value] = []
            with suppress(PzError):  # a part that the rule never reached may have no meaning
                found = culprits(scope, expr, frame)
            yield FalseStatement(loops, expr.span, tuple(found))


def _within_def(scope: Scope, expr: tree.Expr, frame: Frame) -> Iterator[FalseStatement]:
    """The failures inside the def that a false call, such as `apart(shaded)`, names."""
    if inner := entered(scope, expr, frame):
        with suppress(PzError):  # a line may rely on an earlier one that is false
            yield from failing(*inner)
