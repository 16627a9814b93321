"""Binds the names of a `for`, a `let` or a parameter to the parts of a term."""

from collections.abc import Callable
from functools import lru_cache

from pzc.compiler.ground.environment import Frame, Scope
from pzc.compiler.ground.indexing import index
from pzc.compiler.ground.terms import Term
from pzc.compiler.model.mismatch import located
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.expressions import Pattern

Bind = Callable[[Scope, Frame, Term], None]


@lru_cache(maxsize=1 << 12)
def binder(pattern: Pattern) -> Bind:
    slot = pattern.slot

    def bind_name(scope: Scope, frame: Frame, value: Term) -> None:
        frame[slot] = value

    if pattern.name is not None:
        return bind_name
    parts = [binder(part) for part in pattern.parts]
    slots = [part.slot for part in pattern.parts if part.name is not None]

    def bind_pair(scope: Scope, frame: Frame, value: Term) -> None:
        if type(value) is tuple and len(value) == 2:
            frame[slots[0]], frame[slots[1]] = value
        else:
            bind(scope, frame, value)

    def bind(scope: Scope, frame: Frame, value: Term) -> None:
        if type(value) is not tuple:
            try:
                value = tuple([index(scope.graph, value, i + 1) for i in range(len(parts))])
            except PzError as problem:
                raise located(problem, pattern.span) from None
        if len(value) != len(parts):
            raise error("E0504", f"{len(parts)} names are given {len(value)} values", pattern.span)
        for part, item in zip(parts, value):
            part(scope, frame, item)

    return bind_pair if len(slots) == len(parts) == 2 else bind


def named_slots(pattern: Pattern) -> list[int]:
    """Those of its names, apart from `_`."""
    if pattern.name is not None:
        return [] if pattern.name == "_" else [pattern.slot]
    return [slot for part in pattern.parts for slot in named_slots(part)]
