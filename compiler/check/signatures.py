"""What the built-ins take and give. One that is missing here takes anything and gives "any"."""

from collections.abc import Callable
from typing import NamedTuple

from pzc.compiler.check.sorts import (
    ANY,
    CELL,
    DIRECTION,
    EDGE,
    GRID,
    LISTED,
    NUMBER,
    NUMERIC,
    PLACE,
    SHAPE,
    SIDE,
    SYMBOL,
    TRUTH,
    VAGUE,
    VERTEX,
    Sort,
    holding,
    item_of,
    list_of,
    set_of,
    tagged,
    tuple_of,
)
from pzc.compiler.model.boards.lattice import UNDER


class Need(NamedTuple):
    """What a place in an expression accepts."""

    words: str
    kinds: tuple[str, ...]
    items: tuple[str, ...] = ()
    tags: frozenset[str] | None = None

    def accepts(self, sort: Sort) -> bool:
        if sort.kind in VAGUE:
            return True
        if self.items and sort.kind in LISTED and item_of(sort).kind not in self.items + VAGUE:
            return False
        return sort.kind in self.kinds and not (
            self.tags and sort.tags and self.tags.isdisjoint(sort.tags)
        )


A_TRUTH = Need("true or false", ("truth",))
A_NUMBER = Need("a number", NUMERIC)
A_LIST = Need("a list or set", LISTED)
TRUTHS = Need("a list of truths", LISTED, ("truth",))
NUMBERS = Need("a list of numbers", LISTED, NUMERIC)
ORDERED = Need("a list of numbers", LISTED, (*NUMERIC, "place", "symbol"))
LISTS = Need("a partition, or a list of lists or sets", LISTED, LISTED)
PLACES = Need("a set of places", LISTED, ("place",))
SIZED = Need("a list, set or shape", (*LISTED, "shape"))
SHAPELY = Need("a set of cells, or a shape", (*LISTED, "shape"), ("place",))
LINKS = Need("pairs, edges or a `lines` layer", (*LISTED, "lines"), (*LISTED, "place"))
A_PLACE = Need("a place", ("place",))
A_SYMBOL = Need("a symbol", ("symbol",))
A_SHAPE = Need("a shape", ("shape",))
LINES = Need("a `lines` layer", ("lines",))
A_WAY = Need('a direction such as "n" or "se"', ("symbol",), tags=DIRECTION.tags)
MOTIONS = Need('"shifts", "turns" or "all"', ("symbol",), tags=frozenset(UNDER))

CELLS = list_of(CELL)
_PAIRS = list_of(tuple_of(CELL, CELL))

VALUES = {
    "cells": set_of(CELL),
    "vertices": set_of(VERTEX),
    "edges": set_of(EDGE),
    "rim": set_of(CELL),
    "outside": list_of(SIDE),
    **dict.fromkeys(["rows", "columns", "lines", "junctions"], list_of(CELLS)),
    **dict.fromkeys(["adjacent", "touching"], _PAIRS),
    **dict.fromkeys(["directions", "diagonals"], list_of(DIRECTION)),
    **dict.fromkeys(["height", "width"], NUMBER),
    "grids": list_of(GRID),
}


def shape_under(under: Sort | None) -> Sort:
    return tagged("shape", "all") if under is None else SHAPE._replace(tags=under.tags)


def _onward(place: Sort) -> Sort:
    """The places that a step leads to."""
    return CELL if place in (CELL, SIDE) else VERTEX if place == VERTEX else PLACE


def _extreme(items: Sort) -> Sort:
    return NUMBER if item_of(items).kind in NUMERIC else item_of(items)


def _visited(lines: Sort) -> Sort:
    return set_of(lines.item if lines.kind == "lines" and lines.item else PLACE)


# The result comes first, then the needs in the order of the parameters. A result that is a function
# gets the sort of each argument, or None for one left out.
Signature = tuple[Sort | Callable[..., Sort], *tuple[Need, ...]]

_TABLE: dict[str, Signature] = {
    "all any": (TRUTH, TRUTHS),
    "count leading": (NUMBER, TRUTHS),
    "size": (NUMBER, SIZED),
    "sum product": (NUMBER, NUMBERS),
    "min max": (_extreme, ORDERED),
    "abs": (NUMBER, A_NUMBER),
    "distinct": (TRUTH, A_LIST),
    "matches": (TRUTH,),
    "first": (lambda xs: xs.parts[0] if xs.parts else item_of(xs), A_LIST),
    "reverse": (lambda xs: list_of(item_of(xs)), A_LIST),
    "zip": (lambda xs, ys: list_of(tuple_of(item_of(xs), item_of(ys))), A_LIST, A_LIST),
    "pairs": (lambda xs: list_of(tuple_of(item_of(xs), item_of(xs))), A_LIST),
    "windows": (lambda xs: list_of(list_of(item_of(xs))), A_LIST, A_NUMBER),
    "set": (lambda xs: set_of(item_of(xs)), A_LIST),
    "bag": (lambda xs: holding("bag", item_of(xs)), A_LIST),
    "choices": (lambda lists: list_of(list_of(item_of(item_of(lists)))), LISTS),
    "front": (lambda xs: list_of(item_of(xs)), A_LIST, A_LIST),
    "stretches": (lambda xs: list_of(list_of(item_of(xs))), A_LIST, A_LIST, A_TRUTH),
    "runs": (list_of(NUMBER), TRUTHS, A_TRUTH),
    "letters": (list_of(SYMBOL), A_SYMBOL),
    "digits": (list_of(NUMBER), A_NUMBER),
    "groups": (lambda places: holding("partition", item_of(places)), A_LIST, LINKS),
    "connected acyclic": (TRUTH, A_LIST, LINKS),
    "reaches": (TRUTH, A_LIST, A_LIST, LINKS),
    "together": (TRUTH, LISTS),
    "shape": (lambda _, under: shape_under(under), SHAPELY, MOTIONS),
    "piece": (lambda _, under: shape_under(under), A_SYMBOL, MOTIONS),
    "polyominoes": (list_of(shape_under(None)), A_NUMBER),
    "offsets": (list_of(tuple_of(NUMBER, NUMBER)), A_SHAPE),
    "placements": (list_of(set_of(CELL)), A_SHAPE),
    "is_rectangle is_square": (TRUTH, PLACES),
    "symmetric": (TRUTH, PLACES, A_PLACE),
    "visited ends": (_visited, LINES),
    "passes": (set_of(PLACE), LINES, PLACES),
    "links": (list_of(tuple_of(PLACE, PLACE)), LINES),
    "drawn": (set_of(EDGE), LINES),
    "is_loop": (TRUTH, LINES),
    "inside": (set_of(tagged("place", "cell", "vertex")), LINES),
    "linked": (TRUTH, LINES, A_PLACE, A_PLACE),
    "goes": (TRUTH, LINES, A_PLACE, A_WAY),
    "degree": (NUMBER, LINES, A_PLACE),
    "exits": (set_of(DIRECTION), LINES, A_PLACE),
    "straight turns": (TRUTH, LINES, A_PLACE),
    "facing": (DIRECTION, A_PLACE),
    "opposite": (DIRECTION, A_WAY),
    "row column": (NUMBER, A_PLACE),
    "cell_at": (CELL, A_NUMBER, A_NUMBER),
    "neighbours": (lambda place: list_of(_onward(place)), A_PLACE),
    "surrounding around cells_at": (CELLS, A_PLACE),
    "step": (_onward, A_PLACE, A_WAY),
    "ray": (lambda place: list_of(_onward(place)), A_PLACE, A_WAY, A_TRUTH),
    "direction": (DIRECTION, A_PLACE, A_PLACE),
    "corners": (list_of(VERTEX), A_PLACE),
    "sides": (list_of(EDGE), A_PLACE),
    "edge_between": (EDGE, A_PLACE, A_PLACE),
    "kind": (
        tagged("symbol", "cell", "edge", "vertex", "side", "pass")._replace(declared=True),
        A_PLACE,
    ),
    "spot": (PLACE, A_PLACE),
    "blocks boxes": (list_of(CELLS), A_NUMBER, A_NUMBER),
    "is_cyclic": (TRUTH, PLACES),
    "mirror midpoint": (PLACE, A_PLACE, A_PLACE),
    "shifted": (CELL, A_PLACE, A_PLACE, A_PLACE),
    "grid": (GRID, A_SYMBOL),
}
FUNCTIONS = {name: signature for names, signature in _TABLE.items() for name in names.split()}


def needs_of(name: str) -> tuple[Need, ...]:
    return FUNCTIONS[name][1:] if name in FUNCTIONS else ()


def result_of(name: str, arguments: list[Sort | None]) -> Sort:
    result = FUNCTIONS[name][0] if name in FUNCTIONS else ANY
    if isinstance(result, Sort):
        return result
    return result(*arguments[: result.__code__.co_argcount])
