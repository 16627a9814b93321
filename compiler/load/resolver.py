"""Name resolution: binds each name to what it refers to, and gives each local a frame slot."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from pzc.compiler.check.arguments import check_arguments
from pzc.compiler.load.declarations import PLAIN_TYPES
from pzc.compiler.model.builtins import FUNCTIONS, VALUES
from pzc.compiler.model.genre import (
    Accept,
    Clue,
    Def,
    Domain,
    Formula,
    Genre,
    Layer,
    Reading,
    Rule,
    Type,
)
from pzc.grammar import expressions as ex
from pzc.grammar.diagnostics import MAX_DIAGNOSTICS, Diagnostic, PzError, did_you_mean, error
from pzc.grammar.expressions import Expr, Pattern
from pzc.grammar.items import Word
from pzc.grammar.walk import children

# ("value", name) or ("function", name): the two have separate names.
Key = tuple[str, str]
Locals = dict[str, int]


class Surroundings(NamedTuple):
    """The enclosing scopes of an item: all the names it can see, apart from the built-ins."""

    members: tuple[frozenset[Key], ...]  # of its genre, then of each host
    defs: dict[Key, Def]  # of its file, the imports and the prelude
    obeyed: Callable[[Word, tuple[str, ...]], tuple[Genre, tuple[str, ...]]]


class Resolver:
    def __init__(self, surroundings: Surroundings, mistakes: list[Diagnostic]) -> None:
        self._around = surroundings
        self._mistakes = mistakes
        self._slots = 0
        self._obeying: list[ex.Obeys] = []

    def item(self, item: Layer | Clue | Rule | Def | Formula) -> None:
        self._slots = 0
        if isinstance(item, Def):
            self._definition(item)
        elif isinstance(item, Rule):
            self._expr(item.body, {})
        elif isinstance(item, Formula):
            self._expr(item.body, self._domain(item.domain))
        else:
            scope = self._domain(item.domain)
            self._type(item.type, scope)
            for expr in [item.default] if isinstance(item, Layer) else [item.when, item.measure]:
                if expr:
                    self._expr(expr, scope)
        item.frame = self._slots

    def reading(self, reading: Reading, kind: str) -> None:
        self._slots = 2
        scope = {"written": 0, "actual": 1}
        scope.pop({"decode": "actual", "blank": "written"}.get(kind, ""), None)
        self._expr(reading.body, self._bind([reading.pattern], scope))
        reading.frame = self._slots

    def accept(self, accept: Accept) -> None:
        self._slots = 2
        keys = [accept.pattern] if accept.pattern else []
        self._expr(accept.body, self._bind(keys, {"written": 0, "grid": 1}))
        accept.frame = self._slots

    def written_type(self, values: Type, key: Pattern) -> int:
        """Resolves the type in `decode ... from`, and gives the size of frame that it needs."""
        self._slots = 0
        self._type(values, self._bind([key], {}))
        return self._slots

    def finish(self) -> None:
        """Resolves the genre of each `obeys`. This comes last, since it may have to be built."""
        for expr in dict.fromkeys(self._obeying):
            self._obeys(expr)

    def _definition(self, item: Def) -> None:
        scope: Locals = {}
        self._slots = len(item.parameters or ())
        for slot, name in enumerate(item.parameters or ()):
            if name in item.defaults:
                self._expr(item.defaults[name], scope)
            scope[name] = slot
        self._expr(item.body, scope)

    def _domain(self, domain: Domain | None) -> Locals:
        """Resolves a domain, and binds its key to the first slots of the frame."""
        if domain is None:
            return {}
        scope = self._bind([domain.pattern], {})
        if domain.source:
            self._expr(domain.source, {})
        return scope

    def _type(self, values: Type, scope: Locals) -> None:
        if isinstance(values.source, ex.Name) and values.kind == "among":
            self._name(values.source, "value", scope, PLAIN_TYPES)
        elif values.source:
            self._expr(values.source, scope)
        for option in values.options.values():
            self._expr(option, scope)
        for part in values.parts:
            self._type(part, scope)

    def _bind(self, patterns: Iterable[Pattern], scope: Locals) -> Locals:
        bound: Locals = {}
        pending = list(patterns)[::-1]
        while pending:
            pattern = pending.pop()
            pending += reversed(pattern.parts)
            if pattern.name is None:
                continue
            if pattern.name in bound:
                message = f"`{pattern.name}` is bound twice here"
                self._mistakes.append(Diagnostic("E0302", message, pattern.span))
            pattern.slot = self._slots
            self._slots += 1
            if pattern.name != "_":
                bound[pattern.name] = pattern.slot
        return scope | bound

    def _expr(self, expr: Expr, scope: Locals) -> None:
        if isinstance(expr, ex.Name):
            self._name(expr, "value", scope)
        elif isinstance(expr, ex.Call):
            for inner, inner_scope in self._call(expr, scope):
                self._expr(inner, inner_scope)
        elif isinstance(expr, ex.Comprehension):
            for generator in expr.generators:
                self._expr(generator.source, scope)
                scope = self._bind([generator.pattern], scope)
                if generator.condition:
                    self._expr(generator.condition, scope)
            self._expr(expr.item, scope)
        elif isinstance(expr, ex.Let):
            self._expr(expr.value, scope)
            self._expr(expr.body, self._bind([expr.pattern], scope))
        elif isinstance(expr, ex.Lambda):
            message = "a function written with `=>` can only be handed to a built-in such as `scan`"
            self._mistakes.append(Diagnostic("E0312", message, expr.span))
        else:
            if isinstance(expr, ex.Obeys):
                self._obeying.append(expr)
            for inner in children(expr):
                self._expr(inner, scope)

    def _call(self, call: ex.Call, scope: Locals) -> list[tuple[Expr, Locals]]:
        """Resolves the function's name, and gives the arguments that are still to be resolved.

        Calls of a genre's members, and dotted calls, are checked later, in references.py.
        """
        function = call.function
        if function.scope == "unresolved":
            if call.dotted and not self._find(function, "function"):
                function.scope = "grid"
            elif not call.dotted:
                self._name(function, "function", scope)
        if not call.dotted and function.scope in ("def", "builtin"):
            self._mistakes += check_arguments(call, function.target)
        arguments = children(call)
        if call.dotted and function.scope == "builtin" and function.name in ("placed", "written"):
            named = arguments[-1]
            if len(arguments) == 2 and isinstance(named, ex.Name):
                named.scope, named.target = "grid", 0
                arguments.pop()
        takes_functions = function.scope in ("builtin", "unresolved")
        return [
            (argument.body, self._bind(argument.parameters, scope))
            if takes_functions and isinstance(argument, ex.Lambda)
            else (argument, scope)
            for argument in arguments
        ]

    def _obeys(self, expr: ex.Obeys) -> None:
        start = expr.span.start + expr.span.text.index(expr.genre_name, len("obeys"))
        name = Word(
            expr.genre_name, expr.span._replace(start=start, end=start + len(expr.genre_name))
        )
        try:
            expr.genre, expr.without = self._around.obeyed(name, expr.without)
        except PzError as mistake:
            self._mistakes += mistake.diagnostics

    def _name(self, name: ex.Name, space: str, scope: Locals, also: Iterable[str] = ()) -> None:
        if space == "value" and name.name in scope:
            name.scope, name.target = "local", scope[name.name]
        elif not self._find(name, space) and len(self._mistakes) < 5 * MAX_DIAGNOSTICS:
            self._mistakes += self._unknown(name, space, scope, also).diagnostics

    def _find(self, name: ex.Name, space: str) -> bool:
        key = (space, name.name)
        for hosts, members in enumerate(self._around.members):
            if key in members:
                name.scope, name.target = "member", hosts
                return True
        if key in self._around.defs:
            name.scope, name.target = "def", self._around.defs[key]
        elif name.name in (VALUES if space == "value" else FUNCTIONS):
            name.scope = "builtin"
        return name.scope != "unresolved"

    def _unknown(self, name: ex.Name, space: str, scope: Locals, also: Iterable[str]) -> PzError:
        keys = set(self._around.defs).union(*self._around.members)
        values = {*scope, *VALUES, *also, *(each for kind, each in keys if kind == "value")}
        functions = {*FUNCTIONS, *(each for kind, each in keys if kind == "function")}
        text = name.name
        if space == "value":
            advice = did_you_mean(text, values)
            if text in functions:
                advice = (f"`{text}` is a function: write `{text}(...)`", *advice)
            if text in ("True", "False", "None"):
                advice = (f"write `{text.lower()}`",)
            if cell := re.fullmatch(r"r(\d+)c(\d+)", text, re.IGNORECASE):
                advice = (f"in a rule, write `cell_at({cell[1]}, {cell[2]})`",)
            return error("E0301", f"nothing here is called `{text}`", name.span, *advice)
        advice = did_you_mean(text, functions)
        if text in values:
            advice = (f"`{text}` is a value: write `{text}`, or `{text}[...]` to look inside",)
        return error("E0301", f"there is no function called `{text}`", name.span, *advice)
