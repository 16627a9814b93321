"""Finds a built-in by name, and matches arguments to its parameters."""

from collections.abc import Callable
from functools import cache

from pzc.compiler.evaluate import groups, lines, lists
from pzc.compiler.evaluate.environment import Environment
from pzc.compiler.evaluate.work import charge_call
from pzc.compiler.model import geometry
from pzc.compiler.model.builtins import BUILTINS
from pzc.compiler.model.values import UNKNOWN, Value
from pzc.grammar.diagnostics import error

Builtin = Callable[[Environment, list[Value]], Value]


def builtin_value(scope: Environment, name: str) -> Value:
    if name == "unknown":
        return UNKNOWN
    return scope.grid_names() if name == "grids" else scope.view.value(name)


def _geometric(name: str) -> Builtin:
    compute = geometry.FUNCTIONS[name].compute

    def call(scope: Environment, arguments: list[Value]) -> Value:
        view = scope.view
        if view.mask is None and None not in arguments:
            return compute(view.board, *arguments)
        return view.call(name, arguments)

    return call


def _of_groups(method: Callable[..., Value]) -> Builtin:
    return lambda scope, arguments: method(scope.grouping, *arguments)


def _of_lines(function: Callable[..., Value]) -> Builtin:
    return lambda scope, arguments: function(*arguments)


def _of_lists(name: str, function: Callable[..., Value]) -> Builtin:
    def charged(scope: Environment, arguments: list[Value]) -> Value:
        charge_call(scope.work, name, arguments)
        return function(*arguments)

    return charged


# Each takes a value for every parameter, in order.
FUNCTIONS: dict[str, Builtin] = {
    **{name: _geometric(name) for name in geometry.FUNCTIONS},
    **{name: _of_groups(method) for name, method in groups.FUNCTIONS.items()},
    **{name: _of_lines(function) for name, function in lines.FUNCTIONS.items()},
    **{name: _of_lists(name, function) for name, function in lists.FUNCTIONS.items()},
    "arm": lambda scope, arguments: lines.arm(scope.view, *arguments),
    "grid": lambda scope, arguments: scope.grid_named(arguments[0]),
}


@cache
def builtin_function(name: str, positional: int, keywords: tuple[str, ...]) -> Builtin:
    """The function for one form of call: it takes the positional values, then the keywords'."""
    record, function = BUILTINS[name], FUNCTIONS[name]
    parameters = [parameter.name for parameter in record.parameters]
    supplied = {*parameters[:positional], *keywords}
    needed = {parameter.name for parameter in record.parameters if not parameter.optional}
    if len(supplied) < positional + len(keywords) or not needed <= supplied <= set(parameters):
        raise error("E0505", f"`{name}` takes ({', '.join(parameters)})")

    def with_keywords(scope: Environment, values: list[Value]) -> Value:
        arguments = record.bind(values[:positional], dict(zip(keywords, values[positional:])))
        return function(scope, arguments)

    if keywords:
        return with_keywords
    defaults: list[Value] = [parameter.default for parameter in record.parameters[positional:]]
    return (lambda scope, values: function(scope, values + defaults)) if defaults else function
