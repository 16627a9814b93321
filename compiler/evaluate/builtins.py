"""Finds a built-in by name, and matches arguments to its parameters."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from pzc.compiler.evaluate import groups, lines, lists
from pzc.compiler.evaluate.plain import describe
from pzc.compiler.evaluate.work import charge_call
from pzc.compiler.model import builtins as vocabulary
from pzc.compiler.model import geometry
from pzc.compiler.model.values import UNKNOWN, Value
from pzc.grammar.diagnostics import error

if TYPE_CHECKING:
    from pzc.compiler.evaluate.scope import Scope

Builtin = Callable[["Scope", list[Value]], Value]


def builtin_value(scope: Scope, name: str) -> Value:
    if name == "unknown":
        return UNKNOWN
    return scope.grid_names() if name == "grids" else scope.terrain.value(name)


def _implementation(name: str) -> Builtin:
    if name in geometry.FUNCTIONS:
        return lambda scope, arguments: scope.terrain.call(name, arguments)
    if name in groups.FUNCTIONS:
        method = groups.FUNCTIONS[name]
        return lambda scope, arguments: method(scope.grouping, *arguments)
    if name == "grid":
        return lambda scope, arguments: scope.grid_named(arguments[0])
    if name not in lists.FUNCTIONS:
        of_lines = lines.FUNCTIONS[name]
        return lambda scope, arguments: of_lines(*arguments)
    of_lists = lists.FUNCTIONS[name]

    def charged(scope: Scope, arguments: list[Value]) -> Value:
        charge_call(scope.work, name, arguments)
        return of_lists(*arguments)

    return charged


@cache
def builtin_function(name: str, positional: int, keywords: tuple[str, ...]) -> Builtin:
    """It takes the values of the positional arguments, followed by those of `keywords`."""
    declared = vocabulary.FUNCTIONS[name]
    parameters = [parameter.rstrip("?") for parameter in declared]
    supplied = [*parameters[:positional], *keywords]
    needed = {parameter for parameter in declared if not parameter.endswith("?")}
    if len(set(supplied)) < positional + len(keywords) or not needed <= {*supplied} <= {
        *parameters
    }:
        raise error("E0505", f"`{name}` takes ({', '.join(parameters)})")
    left_out = [parameter for parameter in parameters if parameter not in supplied]
    defaults = [vocabulary.DEFAULTS[parameter] for parameter in left_out]
    order = [(supplied + left_out).index(parameter) for parameter in parameters]
    in_order = order == sorted(order)
    function = _implementation(name)

    def call(scope: Scope, arguments: list[Value]) -> Value:
        values = arguments + defaults
        try:
            return function(scope, values if in_order else [values[at] for at in order])
        except (AttributeError, LookupError, TypeError, ValueError) as confusion:
            found = " and ".join(map(describe, arguments))
            raise error("E0503", f"`{name}` cannot work on {found} here") from confusion

    return call
