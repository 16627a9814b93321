"""Literals: the edges of the constraint graph. Each is a node, or the negation of one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, NamedTuple, TypeAlias, final

from pzc.compiler.model.values import Value
from pzc.grammar.source import Span


class Statement(NamedTuple):
    """One line of a rule; or a clue, or the type of a layer.

    `path` tells the lines of a rule apart: it says which part to take at each `and`.
    """

    name: str
    span: Span | None
    path: tuple[int, ...] = ()


@dataclass(unsafe_hash=True, slots=True)
class Instance:
    """A statement at one place: the values of the loops round it, or the key of a clue.

    In `for a, b in adjacent: ...` the bindings are (a, b). An unknown group is named by one of its
    cells, and any other value that depends on the answer is `?`.
    """

    statement: Statement
    bindings: tuple[Value, ...] = ()


class Node:
    """Something that is true or false in each solution. nodes.py lists the kinds."""

    __slots__ = ("origin",)
    __match_args__: ClassVar[tuple[str, ...]]  # the names of its fields
    origin: Instance  # the first that needed it


@final
class Lit:
    """A node or its negation. `value` is set once the puzzle is known to force it."""

    __slots__ = ("neg", "node", "positive", "value")
    node: Node
    positive: bool
    neg: Lit
    value: bool | None


Bool: TypeAlias = Lit | bool


def negate(truth: Bool) -> Bool:
    return truth.neg if type(truth) is Lit else truth is False


def settled(truth: Bool) -> Bool:
    """The constant, if the truth is known."""
    return truth.value if type(truth) is Lit and truth.value is not None else truth
