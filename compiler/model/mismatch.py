"""The error for a value of the wrong type, and the checks that raise it.

The type checker is gradual, so a rule can still hand a number to `neighbours`. Whatever works on an
author's values checks them with these, and any Python error is then a fault in pzc. The error has
no place at first: the stage that runs the expression adds it with `located`.
"""

from collections.abc import Mapping
from typing import TypeVar

from pzc.compiler.model.values import UNKNOWN, Bag, Drawing, GridName, Partition, Place, Shape
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Span

T = TypeVar("T")

# Most of these are tuples, so the plain tuple comes last.
_NOUNS: tuple[tuple[type, str], ...] = (
    (bool, "a truth"),
    (int, "a number"),
    (str, "a symbol"),
    (frozenset, "a set"),
    (Bag, "a bag"),
    (Shape, "a shape"),
    (Partition, "a partition"),
    (Drawing, "lines"),
    (GridName, "a grid"),
    (Mapping, "a whole layer"),
    (tuple, "a list"),
)


def describe(value: object) -> str:
    """What kind of value this is, in the author's words."""
    if value is None or value is UNKNOWN:
        return "`none`" if value is None else "`?`"
    if type(value) is Place:
        return "an edge" if value.kind == "edge" else f"a {value.kind}"
    return next((noun for kind, noun in _NOUNS if isinstance(value, kind)), "something else")


def mismatch(wanted: str, found: object, span: Span | None = None) -> PzError:
    return error("E0503", f"expected {wanted}, but found {describe(found)}", span)


def located(problem: PzError, span: Span) -> PzError:
    """The same error, at `span` unless it already has a place."""
    return PzError(*(d if d.span else d._replace(span=span) for d in problem.diagnostics))


def as_truth(value: object, span: Span | None = None) -> bool:
    """`none` counts as false."""
    if value is True:
        return True
    if value is False or value is None:
        return False
    raise mismatch("true or false", value, span)


def as_number(value: object) -> int:
    """`true` counts as 1, and `false` as 0."""
    if type(value) is int:
        return value
    if isinstance(value, int):
        return int(value)
    raise mismatch("a number", value)


def as_symbol(value: object, wanted: str = "a symbol") -> str:
    if isinstance(value, str):
        return value
    raise mismatch(wanted, value)


def as_shape(value: object) -> Shape:
    if type(value) is Shape:
        return value
    raise mismatch("a shape", value)


def as_place(value: object) -> Place:
    if type(value) is Place:
        return value
    raise mismatch("a place", value)


def as_place_of(value: object, *kinds: str) -> Place:
    """A place of one of these kinds, such as "cell" or "edge"."""
    if type(value) is Place and value.kind in kinds:
        return value
    raise mismatch(" or ".join(f"{'an' if k == 'edge' else 'a'} {k}" for k in kinds), value)


def look_up(table: Mapping[Place, T], place: Place) -> T:
    """An entry in one of a board's tables. A place may come from another grid, and not be there."""
    if place not in table:
        where = f"row {place.row + 1}, column {place.column + 1}"
        raise error("E0503", f"the {place.kind} at {where} is not on this board")
    return table[place]
