"""Reads off what a rule demands of every group, before any rule is grounded.

A fact only chooses a grouping's form (see `listing`); its rule is still grounded like any other.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields
from functools import lru_cache
from typing import TYPE_CHECKING

from pzc.compiler.ground.collections import fixed_items
from pzc.compiler.ground.demands import for_all, is_builtin
from pzc.compiler.ground.expressions import Frame, binder, compiled
from pzc.compiler.ground.groups import Grouping
from pzc.compiler.ground.unknowns import is_fixed, must_split
from pzc.compiler.model.values import Shape, Value
from pzc.grammar import expressions as tree

if TYPE_CHECKING:
    from pzc.compiler.ground.scope import Scope

_TELLING = ("size", "shape", "is_rectangle", "is_square")


def learn(scope: Scope, frame: Frame, expr: tree.Expr) -> None:
    """From an expression that holds outright."""
    if isinstance(expr, tree.And):
        for part in expr.operands:
            learn(scope, frame, part)
    elif isinstance(expr, tree.Let) and _may_tell(expr.body):
        binder(expr.pattern)(scope, frame, compiled(expr.value)(scope, frame))
        learn(scope, frame, expr.body)
    elif (loop := for_all(expr)) and _may_tell(loop.item):
        if grouping := _grouping(scope, frame, loop):
            _Facts(scope, frame, grouping, loop.generators[0].pattern.slot).learn(loop.item)
    elif isinstance(expr, tree.Binary) and expr.operator in ("==", "<="):
        _learn_bank(scope, frame, expr)
    elif (
        isinstance(expr, tree.Call) and expr.function.scope in ("def", "member") and not expr.dotted
    ):
        home, definition = scope.definition(expr.function)
        if _may_tell(definition.body):
            values = tuple([compiled(argument)(scope, frame) for argument in expr.arguments])
            named = {key: compiled(value)(scope, frame) for key, value in expr.keywords.items()}
            if not any(map(must_split, [*values, *named.values()])):
                learn(home, home.frame_for(definition, values, named), definition.body)


def _learn_bank(scope: Scope, frame: Frame, expr: tree.Binary) -> None:
    """From `bag(shape(g) for g in parts) == bank`, or `<=`."""
    if isinstance(expr.left, tree.Call) and is_builtin(expr.left, "bag") and expr.left.arguments:
        [loop] = expr.left.arguments
        if isinstance(loop, tree.Comprehension) and (grouping := _grouping(scope, frame, loop)):
            facts = _Facts(scope, frame, grouping, loop.generators[0].pattern.slot)
            facts.learn(tree.Binary(expr.span, "in", loop.item, expr.right))


def _grouping(scope: Scope, frame: Frame, loop: tree.Comprehension) -> Grouping | None:
    generator, *inner = loop.generators
    if inner or generator.condition or generator.pattern.name is None:
        return None
    source = compiled(generator.source)(scope, frame)
    return source if type(source) is Grouping and source.lies_on(scope.board) else None


@lru_cache(maxsize=1 << 12)
def _nodes(expr: tree.Expr) -> tuple[tree.Expr, ...]:
    return tuple(_walk(expr))


def _walk(node: object) -> Iterator[tree.Expr]:
    if isinstance(node, tree.Expr):
        yield node
    if isinstance(node, (tree.Name, tree.Pattern)):
        return
    if isinstance(node, (tree.Expr, tree.Generator)):
        for field in fields(node):
            yield from _walk(getattr(node, field.name))
    elif type(node) is tuple or type(node) is dict:
        for child in node.values() if type(node) is dict else node:
            yield from _walk(child)


def _may_tell(expr: tree.Expr) -> bool:
    return any(is_builtin(node, *_TELLING) for node in _nodes(expr))


class _Facts:
    def __init__(self, scope: Scope, frame: Frame, grouping: Grouping, slot: int) -> None:
        self.scope, self.frame, self.grouping, self.slot = scope, frame, grouping, slot

    def _is_group(self, expr: tree.Expr) -> bool:
        return isinstance(expr, tree.Name) and expr.scope == "local" and expr.target == self.slot

    def _of_group(self, expr: tree.Expr, *names: str) -> bool:
        if not (isinstance(expr, tree.Call) and is_builtin(expr, *names) and expr.arguments):
            return False
        return self._is_group(expr.arguments[0])

    def _constant(self, expr: tree.Expr) -> Value:
        """Its value, if that is fixed and the same for every group; else None."""
        if any(map(self._is_group, _nodes(expr))):
            return None
        value = compiled(expr)(self.scope, self.frame)
        return value if is_fixed(value) else None

    def learn(self, expr: tree.Expr) -> None:
        if isinstance(expr, tree.And):
            for part in expr.operands:
                self.learn(part)
        elif self._of_group(expr, "is_square"):
            self.grouping.form = "square"
        elif self._of_group(expr, "is_rectangle"):
            self.grouping.form = self.grouping.form or "rectangle"
        elif isinstance(expr, tree.Binary) and isinstance(expr.left, tree.Call):
            if self._of_group(expr.left, "shape") and expr.operator in ("==", "in"):
                self._bank(self._constant(expr.right))
            elif self._of_group(expr.left, "size"):
                self._sizes(expr.operator, self._constant(expr.right))
            elif is_builtin(expr.left, "size") and expr.operator == "==" and expr.left.arguments:
                self._anchors(expr.left.arguments[0], expr.right)

    def _bank(self, value: Value) -> None:
        items = (value,) if type(value) is Shape else value and fixed_items(value)
        if items is not None and all(type(item) is Shape for item in items):
            self.grouping.bank = frozenset(items)

    def _sizes(self, operator: str, value: Value) -> None:
        least, most = self.grouping.size_range
        if operator == "in" and value and (items := fixed_items(value)):
            if all(type(item) is int for item in items):
                least, most = max(least, min(items)), min(most, max(items))
        elif type(value) is int:
            if operator in ("==", "<=", "<"):
                most = min(most, value - (operator == "<"))
            if operator in ("==", ">=", ">"):
                least = max(least, value + (operator == ">"))
        self.grouping.size_range = least, most

    def _anchors(self, counted: tree.Expr, count: tree.Expr) -> None:
        """From `size(g and S) == 1`."""
        network = self.grouping.network
        if not isinstance(counted, tree.And) or len(counted.operands) != 2:
            return
        if network.anchors is None and self._is_group(counted.operands[0]):
            anchors = self._constant(counted.operands[1])
            if isinstance(anchors, frozenset) and self._constant(count) == 1:
                self.grouping.anchor_set = anchors
                network.anchors = frozenset(
                    network.number[a] for a in anchors if a in network.number
                )
