"""Static types. They are called *sorts*, since a `Type` is what a layer declares.

A `Sort` says what is known of a value before any puzzle is given, and a `Need` which sorts an
operator or a parameter accepts.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from pzc.compiler.model.boards.board import COMPASS
from pzc.compiler.model.boards.lattice import UNDER

_DEEPEST = 5
_MOST_PARTS = 5


class Sort(NamedTuple):
    """`none` belongs to every sort, and is all that the sort "none" has. "any" is not knowing.

    list, set, bag: of `item`; a list of known length also has `parts`.
    partition, lines: of the places `item`. layer: gives `item` for `key`.
    symbol, place, shape, grid: `tags` has the possible texts, kinds, motions or names, if known.
    """

    kind: str
    item: Sort | None = None
    key: Sort | None = None
    parts: tuple[Sort, ...] = ()
    tags: frozenset[str] | None = None
    declared: bool = False  # the tags are those of an enumerated type
    depth: int = 0

    @property
    def innermost(self) -> Sort:
        """The sort inside all lists, sets and layers: a cell, for a list of sets of cells."""
        return self.item.innermost if self.item else self

    @property
    def place_kinds(self) -> frozenset[str]:
        """The kinds that its places may have, such as "vertex". Empty if none, or if not known."""
        inner = self.innermost
        return inner.tags if inner.kind == "place" and inner.tags else frozenset()

    @property
    def holds_directions(self) -> bool:
        """Whether it is, or holds, a symbol that can only be a compass direction."""
        inner = self.innermost
        return inner.kind == "symbol" and bool(inner.tags and inner.tags.issubset(COMPASS))


class ItemType(NamedTuple):
    """What is inferred of a layer, clue, show or def. `check.types_of` gives these."""

    constructor: str  # the `kind` of its declared `Type`, such as "lines"; "" if it declares none
    key: Sort | None  # None without a domain
    value: Sort  # at one key. For a clue, what is written


def tagged(kind: str, *tags: str) -> Sort:
    return Sort(kind, tags=frozenset(tags))


ANY, NONE, TRUTH, NUMBER = Sort("any"), Sort("none"), Sort("truth"), Sort("number")
SYMBOL, PLACE, SHAPE, GRID = Sort("symbol"), Sort("place"), Sort("shape"), Sort("grid")
CELL, VERTEX, EDGE, SIDE = (tagged("place", kind) for kind in ("cell", "vertex", "edge", "side"))
POINT = tagged("place", "cell", "vertex", "edge")
DIRECTION = tagged("symbol", *COMPASS)._replace(declared=True)

VAGUE = ("any", "none")
NUMERIC = ("number", "truth")
LISTED = ("list", "set", "bag", "partition")


def holding(kind: str, item: Sort) -> Sort:
    item = item if item.depth < _DEEPEST else ANY
    return Sort(kind, item, depth=item.depth + 1)


def list_of(item: Sort) -> Sort:
    return holding("list", item)


def set_of(item: Sort) -> Sort:
    return holding("set", item)


CELLS = list_of(CELL)


def shape_under(under: Sort | None) -> Sort:
    return tagged("shape", "all") if under is None else SHAPE._replace(tags=under.tags)


def tuple_of(*parts: Sort) -> Sort:
    whole = list_of(join_all(parts))
    depth = max([part.depth for part in parts], default=0)
    if len(parts) > _MOST_PARTS or depth >= _DEEPEST:
        return whole
    return whole._replace(parts=parts, depth=depth + 1)


def item_of(sort: Sort) -> Sort:
    """The sort of the items that a `for` takes from a value of this sort."""
    if sort.kind not in LISTED or sort.item is None:
        return NONE if sort.kind == "none" else ANY
    return set_of(sort.item) if sort.kind == "partition" else sort.item


def join(a: Sort, b: Sort) -> Sort:
    """The sort of a value that is one or the other."""
    if a == b or b.kind == "none":
        return a
    if a.kind == "none":
        return b
    if a.kind != b.kind or a.kind == "layer":
        return ANY
    if a.parts and len(a.parts) == len(b.parts):
        return tuple_of(*map(join, a.parts, b.parts))
    if a.item and b.item:
        return holding(a.kind, join(a.item, b.item))
    if a.tags is None or b.tags is None:
        return Sort(a.kind)
    return Sort(a.kind, tags=a.tags | b.tags, declared=a.declared and b.declared)


def join_all(sorts: Iterable[Sort]) -> Sort:
    return reduce(join, sorts, NONE)


def unequal_parts(a: Sort, b: Sort) -> tuple[Sort, Sort] | None:
    """The two sorts that keep `a` and `b` from ever being equal, or None if they may be.

    For a list of cells and a list of numbers, these are cell and number. That both could be `none`
    or empty does not count.
    """
    if a.kind in VAGUE or b.kind in VAGUE or (a.kind in NUMERIC and b.kind in NUMERIC):
        return None
    if a.kind in LISTED and b.kind in LISTED and (a.kind == "bag") == (b.kind == "bag"):
        if a.parts and len(a.parts) == len(b.parts):
            return next(filter(None, map(unequal_parts, a.parts, b.parts)), None)
        return unequal_parts(item_of(a), item_of(b))
    if a.kind != b.kind:
        return a, b
    # A plain symbol may be a setting that variants replace, so only an enumerated type counts.
    certain = a.kind in ("place", "shape") or a.declared or b.declared
    return (a, b) if certain and a.tags and b.tags and a.tags.isdisjoint(b.tags) else None


class Need(NamedTuple):
    """The sorts that are accepted somewhere. With no `kinds`, that is all of them."""

    words: str
    kinds: tuple[str, ...]
    items: tuple[str, ...] = ()
    tags: frozenset[str] | None = None

    def accepts(self, sort: Sort) -> bool:
        if sort.kind in VAGUE or not self.kinds:
            return True
        if self.items and sort.kind in LISTED and item_of(sort).kind not in self.items + VAGUE:
            return False
        return sort.kind in self.kinds and not (
            self.tags and sort.tags and self.tags.isdisjoint(sort.tags)
        )


ANYTHING = Need("anything", ())
A_TRUTH = Need("true or false", ("truth",))
A_NUMBER = Need("a number", NUMERIC)
A_SYMBOL = Need("a symbol", ("symbol",))
A_PLACE = Need("a place", ("place",))
A_SHAPE = Need("a shape", ("shape",))
A_LIST = Need("a list or set", LISTED)
A_WAY = Need('a direction such as "n" or "se"', ("symbol",), tags=DIRECTION.tags)
TRUTHS = Need("a list of truths", LISTED, ("truth",))
PLACES = Need("a set of places", LISTED, ("place",))
LINES = Need("a `lines` layer", ("lines",))
LINKS = Need("pairs, edges or a `lines` layer", (*LISTED, "lines"), (*LISTED, "place"))
MOTIONS = Need('"shifts", "turns" or "all"', ("symbol",), tags=frozenset(UNDER))

_NOUNS = {"any": "value", "none": "value", "layer": "whole layer", "lines": "`lines` layer"}
_PLURALS = {"vertex": "vertices", "pass": "passes"}


def describe(sort: Sort, plural: bool = False) -> str:
    """The sort in the author's words, such as "a set of cells"."""
    noun, rest = _NOUNS.get(sort.kind, sort.kind), ""
    tags = sorted(sort.tags or ())
    if sort.kind == "place" and len(tags) == 1:
        noun = tags[0]
    elif sort.kind == "shape" and len(tags) == 1:
        rest = f' under "{tags[0]}"'
    elif sort.kind == "symbol" and sort.tags == DIRECTION.tags:
        noun = "direction"
    elif sort.kind == "symbol" and len(tags) == 1 and not plural:
        return f'the symbol "{tags[0]}"'
    elif sort.kind == "symbol" and sort.declared and not plural:
        return "one of " + ", ".join(f'"{tag}"' for tag in tags)
    elif sort.kind in ("list", "set", "bag") and item_of(sort).kind not in VAGUE:
        rest = f" of {describe(item_of(sort), plural=True)}"
    if plural:
        return _PLURALS.get(noun, noun + "s") + rest
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}{rest}"
