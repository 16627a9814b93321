"""Finds the expressions that use no local from outside, so that each is grounded once.

This is loop-invariant code motion and common subexpression elimination in one: an expression that
is written out in a loop, or twice, costs no more than a `def` that names it.
"""

from functools import lru_cache
from typing import NamedTuple

from pzc.grammar import expressions as tree


class Signature(NamedTuple):
    """Equal texts with nothing `free` have equal values in one scope."""

    text: str
    free: frozenset[int]  # the slots that it reads, and does not bind


@lru_cache(maxsize=1 << 13)
def signature(expr: tree.Expr) -> Signature:
    if isinstance(expr, tree.Name):
        if expr.scope == "local":
            return Signature(f"${expr.name}", frozenset([expr.target]))
        target = id(expr.target) if expr.scope == "def" else expr.target
        return Signature(f"{expr.scope}:{expr.name}:{target}", frozenset())
    read: set[int] = set()
    bound: set[int] = set()
    return Signature(_fields(expr, read, bound), frozenset(read - bound))


def signature_of_items(loop: tree.Comprehension) -> Signature:
    """Of all that a comprehension does with an item of its first source."""
    first, *inner = loop.generators
    read: set[int] = set()
    bound: set[int] = set()
    text = _text((first.pattern, first.condition, *inner, loop.item), read, bound)
    return Signature(text, frozenset(read - bound))


def _fields(node: tree.Expr | tree.Generator, read: set[int], bound: set[int]) -> str:
    texts = [type(node).__name__, "("]
    for name in node.__match_args__:
        if name not in _SPELLING:
            texts += _text(getattr(node, name), read, bound), ","
    return "".join(texts) + ")"


_SPELLING = ("span", "block", "implication", "statement")


def _text(part: object, read: set[int], bound: set[int]) -> str:
    if isinstance(part, tree.Expr):
        text, free = signature(part)
        read |= free
        return text
    if isinstance(part, tree.Generator):
        return _fields(part, read, bound)
    if isinstance(part, tree.Pattern):
        bound.add(part.slot)
        return f"{part.name}{_text(part.parts, read, bound)}"
    if isinstance(part, dict):
        return _text(tuple(part.items()), read, bound)
    if isinstance(part, tuple):
        return f"({','.join([_text(inner, read, bound) for inner in part])})"
    return repr(part) if isinstance(part, int | str | None) else f"#{id(part)}"
