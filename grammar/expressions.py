"""The syntax tree of expressions.

Statements are sugar: `for` is `all` over a comprehension, a block is `And`, `if` without `else`
ends in `true`, and `a < b < c` is `And` of two comparisons. Fields marked "resolved" are filled
in by the loader. Locals live in one list for each rule, def or clue, the *frame*.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from pzc.grammar.source import Span

# local: `target` is the slot in the frame.
# member: a layer, clue, def or grid of the genre in force, looked up by name, since a variant may
#   replace it. `target` is the number of hosts to go out through: 0, or 1 from inside a grid.
# def: a def outside any genre; `target` is the `Def`.
# builtin: a name in compiler/model/builtins.py.
# grid: after a dot, a name that only a grid can supply.
Scope = Literal["unresolved", "local", "member", "def", "builtin", "grid"]


@dataclass(eq=False, slots=True)
class Expr:
    span: Span


@dataclass(eq=False, slots=True)
class Const(Expr):
    value: bool | int | str | None


@dataclass(eq=False, slots=True)
class Name(Expr):
    name: str
    scope: Scope = "unresolved"  # resolved
    target: Any = None  # resolved; its type depends on `scope`, and `Def` is of a later layer


@dataclass(eq=False, slots=True)
class Pattern:
    """What a `for`, `let` or parameter binds: one name, or a tuple of patterns."""

    span: Span
    name: str | None
    parts: tuple[Pattern, ...] = ()
    slot: int = -1  # resolved


@dataclass(eq=False, slots=True)
class Not(Expr):
    operand: Expr


@dataclass(eq=False, slots=True)
class And(Expr):
    operands: tuple[Expr, ...]
    block: bool = False  # written as the lines of a block


@dataclass(eq=False, slots=True)
class Or(Expr):
    operands: tuple[Expr, ...]


@dataclass(eq=False, slots=True)
class Binary(Expr):
    """One of + - * / // % .. == != < <= > >= in. `-x` is `0 - x`; `not in` is `Not` of `in`."""

    operator: str
    left: Expr
    right: Expr


@dataclass(eq=False, slots=True)
class If(Expr):
    condition: Expr
    then: Expr
    otherwise: Expr
    implication: bool = False  # written as a statement without `else`


@dataclass(eq=False, slots=True)
class Let(Expr):
    pattern: Pattern
    value: Expr
    body: Expr


@dataclass(eq=False, slots=True)
class Index(Expr):
    base: Expr
    key: Expr
    many: bool = False  # from the type checker: the key is a list, so `none` is an empty one


@dataclass(eq=False, slots=True)
class ListOf(Expr):
    """`[a, b if c]` or `(a, b)`. Each item has a condition, or None."""

    items: tuple[tuple[Expr, Expr | None], ...]


@dataclass(eq=False, slots=True)
class Generator:
    pattern: Pattern
    source: Expr
    condition: Expr | None


@dataclass(eq=False, slots=True)
class Comprehension(Expr):
    item: Expr
    generators: tuple[Generator, ...]


@dataclass(eq=False, slots=True)
class Lambda(Expr):
    """Only as an argument of a built-in. It runs in the frame where it stands."""

    parameters: tuple[Pattern, ...]
    body: Expr


@dataclass(eq=False, slots=True)
class Call(Expr):
    """`f(a, key: b)`. With `dotted`, it was written `a.f(key: b)` or `a.f`.

    When the first argument of a dotted call is a grid, `f` is looked up in that grid instead (its
    members, then the prelude and built-ins on its board), and takes the remaining arguments.
    """

    function: Name
    arguments: tuple[Expr, ...]
    keywords: dict[str, Expr] = field(default_factory=dict)
    dotted: bool = False
    statement: bool = False  # the `all` that a `for` statement stands for


@dataclass(eq=False, slots=True)
class Obeys(Expr):
    genre_name: str
    without: tuple[str, ...]
    cells: Expr
    genre: Any = None  # resolved: the `Genre`, a class of a later layer
