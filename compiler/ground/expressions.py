"""Compiles each expression once, into a function from a scope and a frame to its value."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from pzc.compiler.graph.graph import Bit, Truth, negate
from pzc.compiler.ground import lists
from pzc.compiler.ground.branching import alternatives_of, join, split, spread
from pzc.compiler.ground.builtins import FUNCTIONS
from pzc.compiler.ground.collections import Entries, SetOf, entries_of, fixed_items, make_list
from pzc.compiler.ground.groups import Grouping, SomeParts
from pzc.compiler.ground.indexing import index, index_many
from pzc.compiler.ground.nests import sure_inner_loops
from pzc.compiler.ground.operators import BINARY, invert, merge_sets
from pzc.compiler.ground.unknowns import Choice, Table, Union, must_split
from pzc.compiler.model import builtins as vocabulary
from pzc.compiler.model.values import GridName, Place, Value
from pzc.grammar import expressions as tree
from pzc.grammar.diagnostics import PzError, error

if TYPE_CHECKING:
    from pzc.compiler.ground.scope import Scope

Frame = list[Value]
Run = Callable[["Scope", Frame], Value]
Bind = Callable[["Scope", Frame, Value], None]
Visit = Callable[["Scope", Frame, Truth, Any], None]

# What Python raises when a value of the wrong type gets past the checker.
MISFITS = (TypeError, AttributeError, KeyError, IndexError, ValueError, PzError)
_CASED = (Choice, Table, Union)


def located(problem: Exception, expr: tree.Expr) -> PzError:
    if not isinstance(problem, PzError):
        return error("E0504", "a value here is not of the type that is needed", expr.span)
    return PzError(*(d if d.span else d._replace(span=expr.span) for d in problem.diagnostics))


@lru_cache(maxsize=1 << 13)
def compiled(expr: tree.Expr) -> Run:
    return _compile(expr)


def _compile(expr: tree.Expr) -> Run:
    return _COMPILERS[type(expr)](expr)


def _const(expr: tree.Const) -> Run:
    value = expr.value
    return lambda scope, frame: value


def _name(expr: tree.Name) -> Run:
    name, target = expr.name, expr.target
    if expr.scope == "local":
        return lambda scope, frame: frame[target]
    if expr.scope == "def":
        return lambda scope, frame: scope.call(target, ())
    if expr.scope == "builtin":
        return lambda scope, frame: scope.builtin_value(name)
    if target:
        return lambda scope, frame: scope.outward(target).members[name]
    return lambda scope, frame: scope.members[name]


def binder(pattern: tree.Pattern) -> Bind:
    slot = pattern.slot
    if pattern.name is not None:
        return lambda scope, frame, value: frame.__setitem__(slot, value)
    parts = [binder(part) for part in pattern.parts]
    slots = [part.slot for part in pattern.parts if part.name is not None]
    is_flat = len(slots) == len(parts)

    def bind_pair(scope: Scope, frame: Frame, value: Value) -> None:
        if type(value) is tuple and len(value) == 2:
            frame[slots[0]], frame[slots[1]] = value
        else:
            bind(scope, frame, value)

    def bind(scope: Scope, frame: Frame, value: Value) -> None:
        if type(value) is not tuple:
            value = [index(scope.graph, value, i + 1) for i in range(len(parts))]
        if len(value) != len(parts):
            raise error("E0504", f"{len(parts)} names are given {len(value)} values", pattern.span)
        if is_flat:
            for target, item in zip(slots, value):
                frame[target] = item
        else:
            for part, item in zip(parts, value):
                part(scope, frame, item)

    return bind_pair if is_flat and len(parts) == 2 else bind


def _not(expr: tree.Not) -> Run:
    operand = _compile(expr.operand)

    def run(scope: Scope, frame: Frame) -> Value:
        value = operand(scope, frame)
        if type(value) is Bit:
            return value.neg
        return not value if type(value) is bool else invert(scope, value)

    return run


def _connective(expr: tree.And | tree.Or) -> Run:
    operands = [_compile(operand) for operand in expr.operands]
    decisive = type(expr) is tree.Or

    def after_other(scope: Scope, frame: Frame, first: Value) -> Value:
        """For a first operand that is a set, or may be none."""
        graph, values = scope.graph, [first, *(other(scope, frame) for other in operands[1:])]
        if all(map(lists.is_truth, values)):
            return (graph.any_of if decisive else graph.all_of)(map(lists.truth_of, values))
        return merge_sets(graph, "or" if decisive else "and", values)

    def run(scope: Scope, frame: Frame) -> Value:
        bits = []
        for operand in operands:
            value = operand(scope, frame)
            if type(value) is not Bit and type(value) is not bool:
                try:
                    if operand is operands[0]:
                        return after_other(scope, frame, value)
                    value = lists.truth_of(value)
                except MISFITS as problem:
                    raise located(problem, expr) from problem
            if type(value) is Bit:
                if value.value is decisive:
                    return decisive
                bits.append(value)
            elif value is decisive:
                return decisive
        if len(bits) == 1:
            return bits[0]
        return scope.graph.any_of(bits) if decisive else scope.graph.all_of(bits)

    return run


def _binary(expr: tree.Binary) -> Run:
    left, right, apply = _compile(expr.left), _compile(expr.right), BINARY[expr.operator]

    def run(scope: Scope, frame: Frame) -> Value:
        a, b = left(scope, frame), right(scope, frame)
        try:
            return apply(scope.graph, a, b)
        except MISFITS as problem:
            raise located(problem, expr) from problem

    return run


def condition(expr: tree.Expr) -> Callable[[Scope, Frame], Truth]:
    value_of = _compile(expr)

    def run(scope: Scope, frame: Frame) -> Truth:
        value = value_of(scope, frame)
        if type(value) is Bit:
            return value if value.value is None else value.value
        if type(value) is bool:
            return value
        if lists.is_truth(value):
            return lists.truth_of(value)
        raise error("E0504", "true or false is needed here", expr.span)

    return run


def _if(expr: tree.If) -> Run:
    test, then, otherwise = condition(expr.condition), _compile(expr.then), _compile(expr.otherwise)

    def run(scope: Scope, frame: Frame) -> Value:
        truth = test(scope, frame)
        if type(truth) is bool:
            return (then if truth else otherwise)(scope, frame)
        branches = [(truth, then(scope, frame)), (negate(truth), otherwise(scope, frame))]
        return join(scope.graph, branches)

    return run


def _let(expr: tree.Let) -> Run:
    bind, value, body = binder(expr.pattern), _compile(expr.value), _compile(expr.body)

    def run(scope: Scope, frame: Frame) -> Value:
        bind(scope, frame, value(scope, frame))
        return body(scope, frame)

    return run


def _index(expr: tree.Index) -> Run:
    base, key = _compile(expr.base), _compile(expr.key)

    slot = (
        expr.key.target if isinstance(expr.key, tree.Name) and expr.key.scope == "local" else None
    )

    def run(scope: Scope, frame: Frame) -> Value:
        whole = base(scope, frame)
        place = key(scope, frame) if slot is None else frame[slot]
        if type(whole) is SetOf and type(place) is Place:  # most of all grounding
            truth = whole.members.get(place, False)
            return truth if type(truth) is not Bit or truth.value is None else truth.value
        try:
            if scope.mask is not None:
                place = scope.mask.uncut(place, whole)
            if expr.many:
                return index_many(scope.graph, whole, place)
            return index(scope.graph, whole, place)
        except MISFITS as problem:
            raise located(problem, expr) from problem

    return run


def _list(expr: tree.ListOf) -> Run:
    items = [(_compile(item), test and condition(test)) for item, test in expr.items]
    if not any(test for _, test in items):
        return lambda scope, frame: tuple([item(scope, frame) for item, _ in items])

    def run(scope: Scope, frame: Frame) -> Value:
        entries = []
        for item, test in items:
            if (truth := test(scope, frame) if test else True) is not False:
                entries.append((truth, item(scope, frame)))
        return make_list(scope.graph, entries)

    return run


def _candidates(scope: Scope, source: Value, repeats: bool) -> Entries:
    if must_split(source):
        return [
            (scope.graph.both(truth, inner), item)
            for truth, case in alternatives_of(source)
            for inner, item in _candidates(scope, case, repeats)
        ]
    if repeats and isinstance(source, (Grouping, SomeParts)):
        return source.each_group()
    return entries_of(source) if repeats else lists.in_order(source)


def _foresight(
    generators: Sequence[tree.Generator], item: tree.Expr
) -> Callable[[Scope, int], None] | None:
    """Refuses at once a nest of loops whose turns alone would use up the budget."""
    sources = [compiled(source) for source in sure_inner_loops(generators, item)]

    def foresee(scope: Scope, turns: int) -> None:
        for source in sources if turns > 1 else ():
            turns *= len(fixed_items(source(scope, [])) or ())
            scope.graph.afford(turns)

    return foresee if sources else None


def loops(
    generators: Sequence[tree.Generator], item: tree.Expr, visit: Visit, repeats: bool
) -> Visit:
    """Calls `visit` for each binding, with whether it arises. With `repeats`, one may recur."""
    generator, *inner = generators
    bind, source = binder(generator.pattern), _compile(generator.source)
    test = generator.condition and condition(generator.condition)
    body = loops(inner, item, visit, repeats) if inner else visit
    foresee = _foresight(generators, item)

    def run(scope: Scope, frame: Frame, arises: Truth, context: Any) -> None:
        graph = scope.graph
        try:
            entries = _candidates(scope, source(scope, frame), repeats)
        except MISFITS as problem:
            raise located(problem, generator.source) from problem
        graph.spend(len(entries) + 1)
        if foresee:
            foresee(scope, len(entries))
        for truth, value in entries:
            if arises is not True:
                truth = graph.both(arises, truth)
            if truth is not False:
                bind(scope, frame, value)
                if test:
                    truth = graph.both(truth, test(scope, frame))
                if truth is not False:
                    body(scope, frame, truth, context)

    return run


def _comprehension(expr: tree.Comprehension, repeats: bool = False) -> Run:
    item = _compile(expr.item)
    generator, *inner = expr.generators
    source, bind = _compile(generator.source), binder(generator.pattern)
    test = generator.condition and condition(generator.condition)
    slot = generator.pattern.slot
    is_simple = not inner and not test and generator.pattern.name is not None

    def collect(scope: Scope, frame: Frame, truth: Truth, found: Any) -> None:
        found.append((truth, item(scope, frame)))

    body = loops(inner, expr.item, collect, repeats) if inner else collect
    foresee = _foresight(expr.generators, expr.item)

    def over(scope: Scope, frame: Frame, values: Value) -> Value:
        graph = scope.graph
        if foresee:
            foresee(scope, len(fixed_items(values) or ()))
        if is_simple and (known := fixed_items(values)) is not None:
            graph.spend(len(known) + 1)
            return tuple([item(scope, frame) for frame[slot] in known])
        if must_split(values):
            return split(graph, values, lambda case: over(scope, frame, case))
        entries = _candidates(scope, values, repeats)
        graph.spend(len(entries) + 1)
        found: list[tuple[Truth, Value]] = []
        for truth, value in entries:
            if truth is not False:
                bind(scope, frame, value)
                if test:
                    truth = graph.both(truth, test(scope, frame))
                if truth is not False:
                    body(scope, frame, truth, found)
        return make_list(graph, found)

    def run(scope: Scope, frame: Frame) -> Value:
        try:
            return over(scope, frame, source(scope, frame))
        except MISFITS as problem:
            raise located(problem, expr) from problem

    return run


def _lambda(expr: tree.Lambda) -> Run:
    binds, body = [binder(pattern) for pattern in expr.parameters], _compile(expr.body)

    def run(scope: Scope, frame: Frame) -> Value:
        def call(*arguments: Value) -> Value:
            for bind, argument in zip(binds, arguments):
                bind(scope, frame, argument)
            return body(scope, frame)

        return call

    return run


def _obeys(expr: tree.Obeys) -> Run:
    cells = _compile(expr.cells)
    return lambda scope, frame: scope.obeys(expr, cells(scope, frame))


def builtin_arguments(name: str, given: Sequence[Any], keywords: dict[str, Any]) -> list[Any]:
    """In order, with the value or parameter name that each missing one stands for."""
    missing = [parameter.rstrip("?") for parameter in vocabulary.FUNCTIONS[name][len(given) :]]
    return [*given, *(keywords.get(p, vocabulary.DEFAULTS.get(p)) for p in missing)]


def call_builtin(scope: Scope, name: str, arguments: Sequence[Value]) -> Value:
    function = FUNCTIONS[name]
    if not any(map(must_split, arguments)):
        return function(scope, *arguments)
    known = scope.graph.shared.setdefault((name, scope), {})

    def once(*cases: Value) -> Value:
        if cases not in known:
            known[cases] = function(scope, *cases)
        return known[cases]

    # Neighbouring cells ask about the same groups again and again.
    key = tuple(arguments)
    if key not in known:
        known[key] = spread(scope.graph, once, key)
    return known[key]


def _call(expr: tree.Call) -> Run:
    direct = _direct_call(expr)
    if not expr.dotted:
        return direct
    subject = compiled(expr.arguments[0])  # shared with `direct`, or a chain would double each step
    name = expr.function.name

    def in_grid(scope: Scope, frame: Frame, grid: GridName) -> Value:
        inner = scope.grid(grid)
        if name in ("placed", "written"):
            return inner.printed(name, _named(expr.arguments[1]))
        values = [compiled(argument)(scope, frame) for argument in expr.arguments[1:]]
        keywords = {key: compiled(value)(scope, frame) for key, value in expr.keywords.items()}
        return inner.look_up(expr.function, values, keywords)

    def run(scope: Scope, frame: Frame) -> Value:
        if not scope.has_grids:
            return direct(scope, frame)
        try:
            scope.graph.spend(1)
            value = (
                None
                if name in ("placed", "written") and len(expr.arguments) == 1
                else subject(scope, frame)
            )
            if type(value) is GridName:
                return in_grid(scope, frame, value)
            if type(value) is Choice and any(type(case) is GridName for case in value.options):
                return split(scope.graph, value, lambda g: g and in_grid(scope, frame, g))
        except MISFITS as problem:
            raise located(problem, expr) from problem
        return direct(scope, frame)

    return run


def _named(expr: tree.Expr) -> str:
    if not isinstance(expr, tree.Name):
        raise error("E0504", "the name of a layer or clue is needed here", expr.span)
    return expr.name


def _direct_call(expr: tree.Call) -> Run:
    function, name = expr.function, expr.function.name
    if function.scope == "builtin" and name in ("placed", "written"):
        [subject, *_] = [*expr.arguments, *expr.keywords.values()]
        hops = subject.target if isinstance(subject, tree.Name) and subject.scope == "member" else 0
        return lambda scope, frame: scope.outward(hops).printed(name, _named(subject))
    if function.scope == "builtin" and name in FUNCTIONS and _fits_builtin(expr):
        return _builtin_call(expr)
    arguments = [compiled(argument) for argument in expr.arguments if not _is_foreign(argument)]
    keywords = {key: compiled(value) for key, value in expr.keywords.items()}

    def run(scope: Scope, frame: Frame) -> Value:
        try:
            home, definition = scope.definition(function)
            values = tuple([argument(scope, frame) for argument in arguments])
            named = {key: value(scope, frame) for key, value in keywords.items()}
            return home.call(definition, values, named)
        except MISFITS as problem:
            raise located(problem, expr) from problem

    return run


def _is_foreign(expr: tree.Expr) -> bool:
    return isinstance(expr, tree.Name) and expr.scope in ("grid", "unresolved")


def _fits_builtin(expr: tree.Call) -> bool:
    return len(expr.arguments) <= len(vocabulary.FUNCTIONS[expr.function.name])


def _builtin_call(expr: tree.Call) -> Run:
    name = expr.function.name
    function = FUNCTIONS[name]
    arguments = []
    for argument in builtin_arguments(name, expr.arguments, expr.keywords):
        if isinstance(argument, tree.Comprehension):
            arguments.append(_comprehension(argument, repeats=name in ("all", "any", "min", "max")))
        else:
            known = argument if isinstance(argument, tree.Expr) else tree.Const(expr.span, argument)
            arguments.append(compiled(known))

    # A comprehension has paid for its items, but a named list may be gone through again and again.
    rereads = name not in ("size", "first") and any(
        type(a) is tree.Name for a in expr.arguments[:1]
    )

    def run(scope: Scope, frame: Frame) -> Value:
        values = [argument(scope, frame) for argument in arguments]
        try:
            if rereads and type(values[0]) is tuple:
                scope.graph.spend(len(values[0]))
            for value in values:
                if type(value) in _CASED:
                    return call_builtin(scope, name, values)
            return function(scope, *values)
        except MISFITS as problem:
            raise located(problem, expr) from problem

    return run


_COMPILERS: dict[type, Callable[[Any], Run]] = {
    tree.Const: _const,
    tree.Name: _name,
    tree.Not: _not,
    tree.And: _connective,
    tree.Or: _connective,
    tree.Binary: _binary,
    tree.If: _if,
    tree.Let: _let,
    tree.Index: _index,
    tree.ListOf: _list,
    tree.Comprehension: _comprehension,
    tree.Lambda: _lambda,
    tree.Call: _call,
    tree.Obeys: _obeys,
}
