"""How much of a value survives a motion: all of it, or all but the order of some lists."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from pzc.compiler.model.values import UNKNOWN, Bag, Drawing, Partition, Value

# The orders of a list. `along` is reversed exactly when the line of an outside clue is, `either`
# may be reversed, `ring` may also start elsewhere, and `few` has at most one item.
IN_ORDER = ("few", "exact")
LOOSE = ("along", "either", "ring", "shuffled")
LISTS = (*IN_ORDER, *LOOSE)
SETS = ("set", "bag", "partition")


class Form(NamedTuple):
    """`kind` is one of `LISTS` or `SETS`, "layer", or that of a plain form below."""

    kind: str
    item: Form | None = None
    parts: tuple[Form, ...] = ()  # of an exact list whose length is known
    key: Form | None = None  # of a layer

    @property
    def is_exact(self) -> bool:
        return self.kind not in (*LOOSE, "lost") and (self.item is None or self.item.is_exact)

    @property
    def depth(self) -> int:
        return 1 + self.item.depth if self.item else 0

    @property
    def member(self) -> Form:
        """The form of what a `for` takes from it."""
        if self.kind in ("none", "any"):
            return self
        return self.item if self.item and self.kind != "layer" else LOST

    @property
    def order(self) -> str:
        """That of a `for` over it. A set goes in reading order, unless it holds numbers."""
        if self.kind in LISTS:
            return self.kind
        return "exact" if self.member in (NUMBER, NONE) else "shuffled"


NONE = Form("none")
NUMBER = Form("number")  # or a truth
THING = Form("thing")  # a place, symbol, shape or number
LINES = Form("lines")
ANY = Form("any")  # exact, but of no known structure
LOST = Form("lost")


def tuple_of(parts: Iterable[Form]) -> Form:
    listed = tuple(parts)
    return Form("exact", join_all(listed), listed)


def join(a: Form, b: Form) -> Form:
    """The form of a value that has one or the other."""
    if a == b or NONE in (a, b):
        return b if a == NONE else a
    if {a, b} == {NUMBER, THING}:
        return THING
    if not (a.item and b.item) or "layer" in (a.kind, b.kind):
        return ANY if a.is_exact and b.is_exact else LOST
    if a.parts and len(a.parts) == len(b.parts):
        return tuple_of(map(join, a.parts, b.parts))
    kinds = {a.kind, b.kind}
    if kinds <= set(LISTS) and len(kinds) > 1:
        kinds.discard("few")
    if len(kinds) > 1:
        kinds = {"either" if kinds <= {"exact", "along", "either"} else "shuffled"}
    return Form(kinds.pop(), join(a.item, b.item))


def join_all(forms: Iterable[Form]) -> Form:
    return reduce(join, forms, NONE)


def form_of(value: Value) -> Form:
    if value is None or value is UNKNOWN:
        return NONE
    if isinstance(value, int):
        return NUMBER
    if isinstance(value, Drawing):
        return LINES
    if isinstance(value, Partition):
        return Form("partition", join_all([Form("set", NONE), *map(form_of, value.parts)]))
    if isinstance(value, Bag):
        return Form("bag", join_all(map(form_of, value.items)))
    if isinstance(value, frozenset):
        return Form("set", join_all(map(form_of, value)))
    if isinstance(value, dict):
        keys = join_all(map(form_of, value))
        return Form("layer", join_all(map(form_of, value.values())), key=keys)
    return tuple_of(map(form_of, value)) if type(value) is tuple else THING
