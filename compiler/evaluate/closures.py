"""Compiles an expression to a Python closure, once.

A part of the tree that reads no local from outside itself has one value in a scope, so the scope
remembers it. That is what keeps `groups(not shaded)[cell]` linear over the board.
"""

import operator
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial

from pzc.compiler.evaluate.builtins import FUNCTIONS, Builtin, builtin_function, builtin_value
from pzc.compiler.evaluate.environment import Environment, Frame
from pzc.compiler.evaluate.lists import scan
from pzc.compiler.evaluate.operators import (
    BINARY,
    SetOperator,
    combine,
    index,
    index_many,
    is_key_of,
    negate,
)
from pzc.compiler.evaluate.plain import Stored, Subset, as_list, as_set, is_collection
from pzc.compiler.evaluate.work import OPERATORS, charge_call
from pzc.compiler.load import prelude_defs
from pzc.compiler.model.builtins import VALUES
from pzc.compiler.model.genre import Def
from pzc.compiler.model.mismatch import as_truth, located, mismatch
from pzc.compiler.model.values import GridName, Place, Value
from pzc.grammar import expressions as tree
from pzc.grammar.diagnostics import PzError, error

Code = Callable[[Environment, Frame], Value]
Binder = Callable[[Frame, Value], None]
Loop = Callable[[Environment, Frame], Iterator[None]]
_KEYS = frozenset({Place, int, str})


@lru_cache(maxsize=1 << 13)
def compiled(expr: tree.Expr) -> Code:
    return _Compiler().code(expr)


@lru_cache(maxsize=1 << 12)
def binder(pattern: tree.Pattern) -> Binder:
    if pattern.name is not None:
        slot = pattern.slot

        def bind_name(frame: Frame, value: Value) -> None:
            frame[slot] = value

        return bind_name if slot >= 0 else lambda frame, value: None
    parts = [binder(part) for part in pattern.parts]

    def bind_parts(frame: Frame, value: Value) -> None:
        items = value if type(value) is tuple else as_list(value, pattern.span)
        if len(items) != len(parts):
            if value is not None:
                message = f"expected {len(parts)} items to name, but found {len(items)}"
                raise error("E0503", message, pattern.span)
            items = (None,) * len(parts)
        for bind, item in zip(parts, items):
            bind(frame, item)

    if len(parts) != 2 or any(part.name is None or part.slot < 0 for part in pattern.parts):
        return bind_parts
    left, right = (part.slot for part in pattern.parts)

    def bind_pair(frame: Frame, value: Value) -> None:
        if type(value) is tuple and len(value) == 2:
            frame[left], frame[right] = value
        else:
            bind_parts(frame, value)

    return bind_pair


def leaves(pattern: tree.Pattern) -> list[tree.Pattern]:
    if pattern.name is not None:
        return [pattern]
    return [leaf for part in pattern.parts for leaf in leaves(part)]


def loop_over(generators: tuple[tree.Generator, ...]) -> Loop:
    """Yields once for each way to bind the loop variables, which it leaves in the frame."""
    return _Compiler().loop(generators)


def quantified(expr: tree.Expr, name: str) -> tree.Comprehension | None:
    """The comprehension, if `expr` is the built-in `name` applied to one."""
    if isinstance(expr, tree.Call) and len(expr.arguments) == 1 and not expr.keywords:
        function, (argument,) = expr.function, expr.arguments
        if (function.scope, function.name) == ("builtin", name):
            return argument if isinstance(argument, tree.Comprehension) else None
    return None


class _Compiler:
    def __init__(self) -> None:
        self.free: set[int] = set()  # the slots read, but not bound, in the node being compiled

    def code(self, expr: tree.Expr) -> Code:
        outer, self.free = self.free, set()
        code: Code = getattr(self, "_" + type(expr).__name__.lower())(expr)
        if not self.free and not isinstance(expr, tree.Const):
            code = _remembered(code)
        self.free |= outer
        return code

    def _unbind(self, *patterns: tree.Pattern) -> None:
        self.free -= {leaf.slot for pattern in patterns for leaf in leaves(pattern)}

    def _const(self, expr: tree.Const) -> Code:
        value = expr.value
        return lambda scope, frame: value

    def _name(self, expr: tree.Name) -> Code:
        name, target = expr.name, expr.target
        if expr.scope == "local":
            self.free.add(target)
            return lambda scope, frame: frame[target]

        def run(scope: Environment, frame: Frame) -> Value:
            try:
                if expr.scope == "def":
                    return scope.value_of(target)
                if expr.scope == "builtin":
                    return builtin_value(scope, name)
                return scope.outward(target or 0).member(name)
            except PzError as problem:
                raise located(problem, expr.span) from None

        return run

    def _not(self, expr: tree.Not) -> Code:
        operand = self.code(expr.operand)

        def run(scope: Environment, frame: Frame) -> Value:
            value = operand(scope, frame)
            if value is True or value is False:
                return not value
            try:
                return negate(value, scope.view.cells)
            except PzError as problem:
                raise located(problem, expr.span) from None

        return run

    def _and(self, expr: tree.And) -> Code:
        return self._connective(expr.operands, False, operator.and_)

    def _or(self, expr: tree.Or) -> Code:
        return self._connective(expr.operands, True, operator.or_)

    def _connective(
        self, operands: tuple[tree.Expr, ...], decisive: bool, join: SetOperator
    ) -> Code:
        (first, _), *others = parts = [(self.code(operand), operand.span) for operand in operands]
        neutral = not decisive

        def run(scope: Environment, frame: Frame) -> Value:
            result = first(scope, frame)
            for code, span in others:
                if result is decisive:
                    return result
                value = code(scope, frame)
                if result is neutral:
                    result = value if value is neutral else as_truth(value, span)
                elif result is None and not is_collection(value):
                    # `none` is false beside a truth, and empty beside a set.
                    result = None if value is None else as_truth(value, span) and decisive
                else:
                    try:
                        left = result if is_collection(result) else as_set(result)
                    except PzError:
                        raise mismatch("a truth or a set", result, parts[0][1]) from None
                    try:
                        result = combine(join, left, value)
                    except PzError as problem:
                        raise located(problem, span) from None
            return False if result is None else result

        return run

    def _binary(self, expr: tree.Binary) -> Code:
        apply, charge = BINARY[expr.operator], OPERATORS.get(expr.operator)
        if charge is None:
            return self._operation(apply, expr.left, expr.right, expr)
        left, right = self.code(expr.left), self.code(expr.right)

        def run(scope: Environment, frame: Frame) -> Value:
            try:
                a, b = left(scope, frame), right(scope, frame)
                charge(scope.work, a, b)
                return apply(a, b)
            except PzError as problem:
                raise located(problem, expr.span) from None

        return run

    def _index(self, expr: tree.Index) -> Code:
        look_up = index_many if expr.many else index
        base, key, slot = self.code(expr.base), self.code(expr.key), _slot_of(expr.key)

        def run(scope: Environment, frame: Frame) -> Value:
            try:
                whole, at = base(scope, frame), key(scope, frame) if slot is None else frame[slot]
                if type(at) is Place:  # most of all evaluating
                    if type(whole) is Subset:
                        return at in whole
                    if type(whole) is Stored:
                        return whole.entries.get(at)
                if scope.view.mask is not None:
                    at = scope.view.uncut(at, partial(is_key_of, whole))
                return look_up(whole, at)
            except PzError as problem:
                raise located(problem, expr.span) from None

        return run

    def _operation(
        self, apply: Callable[[Value, Value], Value], a: tree.Expr, b: tree.Expr, expr: tree.Expr
    ) -> Code:
        left, right = self.code(a), self.code(b)

        def run(scope: Environment, frame: Frame) -> Value:
            try:
                return apply(left(scope, frame), right(scope, frame))
            except PzError as problem:
                raise located(problem, expr.span) from None

        return run

    def _if(self, expr: tree.If) -> Code:
        condition, then, otherwise = map(self.code, (expr.condition, expr.then, expr.otherwise))
        span = expr.condition.span

        def run(scope: Environment, frame: Frame) -> Value:
            truth = condition(scope, frame)
            taken = truth is True or (truth is not False and as_truth(truth, span))
            return (then if taken else otherwise)(scope, frame)

        return run

    def _let(self, expr: tree.Let) -> Code:
        body = self.code(expr.body)
        self._unbind(expr.pattern)
        value, bind = self.code(expr.value), binder(expr.pattern)

        def run(scope: Environment, frame: Frame) -> Value:
            bind(frame, value(scope, frame))
            return body(scope, frame)

        return run

    def _listof(self, expr: tree.ListOf) -> Code:
        items = [
            (self.code(item), self.code(test) if test else None, (test or item).span)
            for item, test in expr.items
        ]
        return lambda s, f: tuple(
            [item(s, f) for item, test, span in items if test is None or as_truth(test(s, f), span)]
        )

    def loop(self, generators: tuple[tree.Generator, ...]) -> Loop:
        """Compiles the `for` clauses. Compile the body first, since this unbinds its variables."""
        generator = generators[0]
        inner = self.loop(generators[1:]) if generators[1:] else None
        test = self.code(generator.condition) if generator.condition else None
        self._unbind(generator.pattern)
        source, bind = self.code(generator.source), binder(generator.pattern)
        span, test_span = generator.source.span, (generator.condition or generator.source).span
        slot = -1 if generator.pattern.name is None else generator.pattern.slot

        def run(scope: Environment, frame: Frame) -> Iterator[None]:
            items = source(scope, frame)
            if type(items) is not tuple:
                items = as_list(items, span)
            scope.work.spend(len(items) + 1)
            for item in items:
                if slot < 0:
                    bind(frame, item)
                else:
                    frame[slot] = item
                passes = test is None or test(scope, frame)
                if passes is True or (passes is not False and as_truth(passes, test_span)):
                    if inner is None:
                        yield None
                    else:
                        yield from inner(scope, frame)

        return run

    def _comprehension(self, expr: tree.Comprehension) -> Code:
        item = self.code(expr.item)
        loop = self.loop(expr.generators)
        return lambda scope, frame: tuple([item(scope, frame) for _ in loop(scope, frame)])

    def _quantifier(self, over: tree.Comprehension, decisive: bool) -> Code:
        item = self.code(over.item)
        loop, span, neutral = self.loop(over.generators), over.item.span, not decisive

        def run(scope: Environment, frame: Frame) -> bool:
            for _ in loop(scope, frame):
                value = item(scope, frame)
                if value is not neutral and as_truth(value, span) is decisive:
                    return decisive
            return neutral

        return run

    def _lambda(self, expr: tree.Lambda) -> Code:
        """Compiles to an error. Only `scan` takes a function, and `_scan` compiles that one."""
        message = "only `scan` takes a function, such as `(total, x) => total + x`"

        def run(scope: Environment, frame: Frame) -> Value:
            raise error("E0503", message, expr.span)

        return run

    def _scan(self, expr: tree.Call) -> Code | None:
        """Compiles a call of `scan`, or gives None if the arguments are not those of `scan`."""
        in_grid = expr.dotted and len(expr.arguments) + len(expr.keywords) == 4
        given = dict(zip(("items", "start", "step"), expr.arguments[in_grid:])) | expr.keywords
        step = given.get("step")
        if given.keys() != {"items", "start", "step"} or not isinstance(step, tree.Lambda):
            return None
        if len(step.parameters) != 2:
            return None
        body = self.code(step.body)
        self._unbind(*step.parameters)
        bind_state, bind_item = map(binder, step.parameters)
        source, start = self.code(given["items"]), self.code(given["start"])

        def run(scope: Environment, frame: Frame) -> Value:
            def advance(state: Value, item: Value) -> Value:
                bind_state(frame, state)
                bind_item(frame, item)
                state = body(scope, frame)
                scope.work.weigh(state)
                return state

            items = as_list(source(scope, frame), given["items"].span)
            charge_call(scope.work, "scan", [items])
            try:
                return scan(items, start(scope, frame), advance)
            except PzError as problem:
                raise located(problem, expr.span) from None

        return run

    def _obeys(self, expr: tree.Obeys) -> Code:
        cells = self.code(expr.cells)

        def run(scope: Environment, frame: Frame) -> bool:
            try:
                return scope.obeys(expr.genre, expr.without, as_set(cells(scope, frame)))
            except PzError as problem:
                raise located(problem, expr.span) from None

        return run

    def _call(self, expr: tree.Call) -> Code:
        for quantifier, decisive in (("all", False), ("any", True)):
            if over := quantified(expr, quantifier):
                return self._quantifier(over, decisive)
        function = expr.function
        if function.name in ("placed", "written") and function.scope in ("builtin", "grid"):
            return self._printed(expr)
        if (function.scope, function.name) == ("builtin", "determined"):
            return lambda scope, frame: True
        if (function.scope, function.name) == ("builtin", "scan") and (code := self._scan(expr)):
            return code
        arguments = (*expr.arguments, *expr.keywords.values())
        codes = [(self.code(argument), _slot_of(argument)) for argument in arguments]
        dotted, keywords, callee = expr.dotted, tuple(expr.keywords), _callee(expr)

        def run(scope: Environment, frame: Frame) -> Value:
            values = []
            for code, slot in codes:  # a comprehension would cost a call of its own
                values.append(code(scope, frame) if slot is None else frame[slot])
            try:
                if dotted and type(values[0]) is GridName:
                    return _in_grid(scope.grid(values[0]), function, values[1:], keywords)
                return callee(scope, values)
            except PzError as problem:
                raise located(problem, expr.span) from None

        return run

    def _printed(self, expr: tree.Call) -> Code:
        """`placed(view)`, `g.placed(view)` or `placed(g.view)`, and the same for `written`."""
        *grids, subject = *expr.arguments, *expr.keywords.values()
        if isinstance(subject, tree.Call) and subject.dotted:
            grids, subject = list(subject.arguments), subject.function
        if not isinstance(subject, tree.Name) or subject.scope == "local" or len(grids) > 1:
            message = f"`{expr.function.name}` takes the name of a clue or a given"
            raise error("E0505", message, expr.span)
        grid = self.code(grids[0]) if grids else None
        name, hosts = subject.name, subject.target if subject.scope == "member" else 0

        def run(scope: Environment, frame: Frame) -> Value:
            try:
                owner = scope.grid(grid(scope, frame)) if grid else scope.outward(hosts)
                return owner.placed(name) if expr.function.name == "placed" else owner.written(name)
            except PzError as problem:
                raise located(problem, expr.span) from None

        return run


def _slot_of(expr: tree.Expr) -> int | None:
    """Reading a local in place saves a call, which is most of what a small expression costs."""
    return expr.target if isinstance(expr, tree.Name) and expr.scope == "local" else None


def _remembered(code: Code) -> Code:
    def run(scope: Environment, frame: Frame) -> Value:
        memory = scope.memory
        if code not in memory:
            memory[code] = code(scope, frame)
        return memory[code]

    return run


def _callee(call: tree.Call) -> Builtin:
    """What a call runs, given the values of its arguments, unless a grid's dot comes before it."""
    function, positional, keywords = call.function, len(call.arguments), tuple(call.keywords)
    if function.scope == "builtin":
        with suppress(PzError):  # wrong arguments are an error only if the call is made
            return builtin_function(function.name, positional, keywords)

    def run(scope: Environment, values: list[Value]) -> Value:
        if function.scope == "def":
            return _apply(scope, function.target, values, keywords)
        if function.scope == "builtin":
            return builtin_function(function.name, positional, keywords)(scope, values)
        if function.scope == "member":
            owner = scope.outward(function.target)
            if definition := owner.genre.function(function.name):
                return _apply(owner, definition, values, keywords)
        raise mismatch(f"a grid before `.{function.name}`", values[0] if values else None)

    return run


def _apply(
    scope: Environment, definition: Def, values: list[Value], keywords: tuple[str, ...]
) -> Value:
    """A call on places, numbers and symbols is remembered, as neighbours often repeat it."""
    code = compiled(definition.body)
    if not _KEYS.issuperset(map(type, values)):
        return code(scope, call_frame(scope, definition, values, keywords))
    key, memory = (definition, keywords, *values), scope.memory
    if key not in memory:
        memory[key] = code(scope, call_frame(scope, definition, values, keywords))
    return memory[key]


def call_frame(
    scope: Environment, definition: Def, values: list[Value], keywords: tuple[str, ...]
) -> Frame:
    scope.work.spend(2)
    parameters = definition.parameters or ()
    frame = values + [None] * (definition.frame - len(values))
    if keywords or len(values) != len(parameters):
        supplied = dict(zip((*parameters[: len(values) - len(keywords)], *keywords), values))
        known = supplied.keys() | definition.defaults.keys()
        if len(supplied) < len(values) or known != set(parameters):
            raise error("E0505", f"`{definition.name}` takes ({', '.join(parameters)})")
        for slot, name in enumerate(parameters):
            given = name in supplied
            frame[slot] = (
                supplied[name] if given else compiled(definition.defaults[name])(scope, frame)
            )
    return frame


def _in_grid(
    grid: Environment, function: tree.Name, values: list[Value], keywords: tuple[str, ...]
) -> Value:
    name = function.name
    if not values and grid.genre.value(name):
        return grid.member(name)
    outer = function.target if function.scope == "def" else prelude_defs().get(name)
    definition = grid.genre.function(name) or outer
    if definition is not None and definition.parameters is not None:
        return _apply(grid, definition, values, keywords)
    if definition is not None and not values:
        return grid.value_of(definition)
    if name in VALUES and not values:
        return builtin_value(grid, name)
    if name in FUNCTIONS:
        return builtin_function(name, len(values) - len(keywords), keywords)(grid, values)
    raise error("E0505", f"the grid `{grid.name}` has no `{name}`")
