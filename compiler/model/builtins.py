"""One record for each built-in: its name, parameters, types and line of the manual.

The resolver, the type checker and docs/builtins.md all read these. What a built-in computes is
written apart from them, twice: in `compiler/evaluate` and in `compiler/ground`. One that only reads
the board or fixed data is written once, in `geometry.py`.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from pzc.compiler.model.sorts import (
    A_LIST,
    A_NUMBER,
    A_PLACE,
    A_SHAPE,
    A_SYMBOL,
    A_TRUTH,
    A_WAY,
    ANY,
    ANYTHING,
    CELL,
    CELLS,
    DIRECTION,
    EDGE,
    GRID,
    LINES,
    LINKS,
    LISTED,
    MOTIONS,
    NUMBER,
    NUMERIC,
    PLACE,
    PLACES,
    SIDE,
    SYMBOL,
    TRUTH,
    TRUTHS,
    VERTEX,
    Need,
    Sort,
    holding,
    item_of,
    list_of,
    set_of,
    shape_under,
    tagged,
    tuple_of,
)

T = TypeVar("T")
Constant = bool | str | None


class Parameter(NamedTuple):
    name: str
    need: Need
    optional: bool = False
    default: Constant = None


class Builtin(NamedTuple):
    """A value such as `cells`, if it has no parameters, or else a function."""

    name: str
    parameters: tuple[Parameter, ...]
    result: Sort | Callable[..., Sort]  # a function gets the sort of each argument
    sentence: str

    def bind(self, positional: Sequence[T], keywords: Mapping[str, T]) -> list[T | Constant]:
        """The arguments of a well-formed call in the order of the parameters, with the defaults."""
        rest = self.parameters[len(positional) :]
        return [*positional, *(keywords.get(each.name, each.default) for each in rest)]

    def result_for(self, *arguments: Sort) -> Sort:
        return self.result if isinstance(self.result, Sort) else self.result(*arguments)


def _builtin(
    name: str,
    result: Sort | Callable[..., Sort],
    sentence: str,
    /,
    **parameters: Need | tuple[Need, Constant],
) -> Builtin:
    """Each keyword is a parameter: what it needs, or a pair of that and its default."""
    listed = [
        Parameter(key, told) if isinstance(told, Need) else Parameter(key, told[0], True, told[1])
        for key, told in parameters.items()
    ]
    return Builtin(name, tuple(listed), result, sentence)


def _same_items(items: Sort, *_: Sort) -> Sort:
    return list_of(item_of(items))


def _sublists(items: Sort, *_: Sort) -> Sort:
    return list_of(_same_items(items))


def _extreme(items: Sort) -> Sort:
    return NUMBER if item_of(items).kind in NUMERIC else item_of(items)


def _shape(_: Sort, under: Sort) -> Sort:
    return shape_under(under)


def _visited(lines: Sort) -> Sort:
    return set_of(lines.item if lines.kind == "lines" and lines.item else PLACE)


def _next_place(place: Sort, *_: Sort) -> Sort:
    return CELL if place in (CELL, SIDE) else VERTEX if place == VERTEX else PLACE


def _next_places(place: Sort, *_: Sort) -> Sort:
    return list_of(_next_place(place))


_NUMBERS = Need("a list of numbers", LISTED, NUMERIC)
_ORDERED = Need("a list of numbers", LISTED, (*NUMERIC, "place", "symbol"))
_LISTS = Need("a partition, or a list of lists or sets", LISTED, LISTED)
_SIZED = Need("a list, set or shape", (*LISTED, "shape"))
_SHAPELY = Need("a set of cells, or a shape", (*LISTED, "shape"), ("place",))
_A_FUNCTION = Need("a function", ("function",))
_A_NAME = Need("the name of a layer or clue", ())
_BY = (LINKS, None)
_CYCLIC = (A_TRUTH, False)
_UNDER = (MOTIONS, "all")
_PAIRS = list_of(tuple_of(CELL, CELL))
_KIND = tagged("symbol", "cell", "edge", "vertex", "side", "pass")._replace(declared=True)

# fmt: off
_LISTS_AND_NUMBERS = (
    _builtin("all", TRUTH, "whether all are true", items=TRUTHS),
    _builtin("any", TRUTH, "whether any is true", items=TRUTHS),
    _builtin("count", NUMBER, "how many are true", items=TRUTHS),
    _builtin("size", NUMBER, "how many items, members, parts or cells it has", items=_SIZED),
    _builtin("sum", NUMBER, "the sum, skipping `none`", items=_NUMBERS),
    _builtin("product", NUMBER, "the product, skipping `none`", items=_NUMBERS),
    _builtin("min", _extreme, "the least, skipping `none`; `none` if there is nothing else",
             items=_ORDERED),
    _builtin("max", _extreme, "the greatest, skipping `none`; `none` if there is nothing else",
             items=_ORDERED),
    _builtin("abs", NUMBER, "the absolute value", number=A_NUMBER),
    _builtin("distinct", TRUTH, "whether no two are equal, skipping `none`", items=A_LIST),
    _builtin("matches", TRUTH,
             "equality, where a written `?` matches anything but `none`, also as an item of a list "
             "or bag", written=ANYTHING, actual=ANYTHING),
    _builtin("unknown", ANY, "the value of a written `?`"),
    _builtin("first", lambda items: items.parts[0] if items.parts else item_of(items),
             "the first item, or `none`", items=A_LIST),
    _builtin("last", item_of, "the last item, or `none`", xs=A_LIST),
    _builtin("leading", NUMBER, "how many are true before the first that is not", items=TRUTHS),
    _builtin("front", _same_items, "the items before the first that is not in `among`",
             items=A_LIST, among=A_LIST),
    _builtin("reverse", _same_items, "the items, last first", items=A_LIST),
    _builtin("zip", lambda left, right: list_of(tuple_of(item_of(left), item_of(right))),
             "the pairs of items at the same position, as far as the shorter list goes",
             left=A_LIST, right=A_LIST),
    _builtin("pairs", lambda items: list_of(tuple_of(item_of(items), item_of(items))),
             "each pair once, the earlier item first", items=A_LIST),
    _builtin("windows", _sublists, "each list of `length` consecutive items",
             items=A_LIST, length=A_NUMBER),
    _builtin("set", lambda items: set_of(item_of(items)),
             "the items without order, repeats or `none`", items=A_LIST),
    _builtin("bag", lambda items: holding("bag", item_of(items)), "the items without order",
             items=A_LIST),
    _builtin("choices", lambda lists: _sublists(item_of(lists)),
             "each way to take one item from every list, the last varying fastest", lists=_LISTS),
    _builtin("stretches", _sublists,
             "the longest lists of consecutive items that are all in `among`, by where they start. "
             "If `cyclic`, one may wrap round", items=A_LIST, among=A_LIST, cyclic=_CYCLIC),
    _builtin("runs", list_of(NUMBER),
             "the lengths of the runs of true items, in the order of `stretches`",
             items=TRUTHS, cyclic=_CYCLIC),
    _builtin("scan", list_of(ANY),
             "the state after each item. `step` is written `(state, item) => next`",
             items=A_LIST, start=ANYTHING, step=_A_FUNCTION),
    _builtin("letters", list_of(SYMBOL), "a word's letters, without spaces", word=A_SYMBOL),
    _builtin("digits", list_of(NUMBER), "a number's digits", number=A_NUMBER),
)

_GROUPS_AND_SHAPES = (
    _builtin("groups", lambda places, by: holding("partition", item_of(places)),
             "the partition of the places into connected groups", places=A_LIST, by=_BY),
    _builtin("connected", TRUTH, "whether there is at most one group", places=A_LIST, by=_BY),
    _builtin("reaches", TRUTH, "whether every group of `places` has a member in `targets`",
             places=A_LIST, targets=A_LIST, by=_BY),
    _builtin("acyclic", TRUTH, "whether the places have no cycle", places=A_LIST, by=_BY),
    _builtin("together", TRUTH, "whether one part holds both",
             parts=_LISTS, a=ANYTHING, b=ANYTHING),
    _builtin("within", _PAIRS, "the pairs of `adjacent` cells that one part holds", parts=_LISTS),
    _builtin("borders", _PAIRS, "the pairs of `adjacent` cells that no part holds together",
             parts=_LISTS),
    _builtin("shape", _shape,
             'the cells up to `"shifts"`, also `"turns"`, or `"all"` motions with reflections. '
             "Shapes under different motions are never equal", places=_SHAPELY, under=_UNDER),
    _builtin("piece", _shape, 'the shape in a picture such as `"##/#."`',
             picture=A_SYMBOL, under=_UNDER),
    _builtin("polyominoes", list_of(shape_under(None)), "every connected shape of `size` cells",
             size=A_NUMBER),
    _builtin("offsets", list_of(tuple_of(NUMBER, NUMBER)),
             "its cells in reading order, each as (rows down, columns right) from the first",
             shape=A_SHAPE),
    _builtin("placements", list_of(set_of(CELL)), "each set of cells that has the shape",
             shape=A_SHAPE),
    _builtin("is_rectangle", TRUTH, "whether they fill a rectangle; false for no cells",
             places=PLACES),
    _builtin("is_square", TRUTH, "whether they fill a square; false for no cells", places=PLACES),
    _builtin("symmetric", TRUTH,
             "whether a half turn about a cell, edge or vertex leaves the set unchanged",
             places=PLACES, about=A_PLACE),
)

_LINES = (
    _builtin("visited", _visited, "the places with any link", lines=LINES),
    _builtin("ends", _visited, "the places with exactly one link", lines=LINES),
    _builtin("passes", set_of(PLACE), "the set of all passes, or of those through `places`",
             lines=LINES, places=(PLACES, None)),
    _builtin("spot", PLACE, "the place that a pass goes through", place=A_PLACE),
    _builtin("links", list_of(tuple_of(PLACE, PLACE)),
             "the pairs of linked passes, each sorted, in order", lines=LINES),
    _builtin("drawn", set_of(EDGE), "the edges that the lines run along, or cross between cells",
             lines=LINES),
    _builtin("is_loop", TRUTH, "whether there is exactly one line, and it is closed", lines=LINES),
    _builtin("inside", set_of(tagged("place", "cell", "vertex")),
             "the cells inside lines on vertices, or the vertices inside lines on cells. Empty if "
             "a line has an end. An error on a torus or a closed surface", lines=LINES),
    _builtin("linked", TRUTH, "whether a link joins two places, in any pass; false for `none`",
             lines=LINES, a=A_PLACE, b=A_PLACE),
    _builtin("goes", TRUTH,
             "whether a link leaves the place that way, in any pass; false for `none`",
             lines=LINES, place=A_PLACE, direction=A_WAY),
    _builtin("arm", NUMBER,
             "how many links of `l` run straight on from the place `p` in the direction `d`",
             l=LINES, p=A_PLACE, d=A_WAY),
    _builtin("degree", NUMBER, "how many links the place has, in all passes; 0 for `none`",
             lines=LINES, place=A_PLACE),
    _builtin("exits", set_of(DIRECTION), "the set of directions in which that pass leaves",
             lines=LINES, place=A_PLACE),
    _builtin("straight", TRUTH, "whether the pass has two exits, opposite; false for `none`",
             lines=LINES, place=A_PLACE),
    _builtin("turns", TRUTH, "whether the pass has two exits, not opposite; false for `none`",
             lines=LINES, place=A_PLACE),
)

_BOARD = (
    _builtin("cells", set_of(CELL), "the set of cells"),
    _builtin("vertices", set_of(VERTEX), "the set of vertices"),
    _builtin("edges", set_of(EDGE), "the set of edges"),
    _builtin("rim", set_of(CELL), "the set of cells beside the outside or a hole"),
    _builtin("rows", list_of(CELLS), "each row as a list of cells, spanning holes"),
    _builtin("columns", list_of(CELLS), "each column as a list of cells, spanning holes"),
    _builtin("lines", list_of(CELLS), "every straight line of the board, in the same form"),
    _builtin("adjacent", _PAIRS, "the pairs of cells that share an edge"),
    _builtin("touching", _PAIRS, "the pairs of cells that share an edge or a corner"),
    _builtin("junctions", list_of(CELLS),
             "the cells round each inner vertex: the 2x2 blocks of a square board"),
    _builtin("outside", list_of(SIDE), "the positions just off the board"),
    _builtin("facing", DIRECTION, "the way that an outside position looks", side=A_PLACE),
    _builtin("directions", list_of(DIRECTION), "the directions across edges, clockwise"),
    _builtin("diagonals", list_of(DIRECTION), "the directions across corners"),
    _builtin("opposite", DIRECTION, "the other way", direction=A_WAY),
    _builtin("height", NUMBER, "the number of rows"),
    _builtin("width", NUMBER, "the number of columns"),
    _builtin("row", NUMBER, "its row, from 1", place=A_PLACE),
    _builtin("column", NUMBER, "its column, from 1", place=A_PLACE),
    _builtin("cell_at", CELL, "the cell there, or `none`", row=A_NUMBER, column=A_NUMBER),
    _builtin("kind", _KIND, '`"cell"`, `"edge"`, `"vertex"`, `"side"` or `"pass"`', place=A_PLACE),
    _builtin("neighbours", _next_places, "the adjacent cells, or for a vertex the vertices",
             place=A_PLACE),
    _builtin("surrounding", CELLS, "the touching cells", cell=A_PLACE),
    _builtin("around", CELLS, "the touching cells clockwise, with `none` for each that is missing",
             cell=A_PLACE),
    _builtin("step", _next_place, "the next place that way, or `none`",
             place=A_PLACE, direction=A_WAY),
    _builtin("direction", DIRECTION, "the way from a place to a next one",
             start=A_PLACE, end=A_PLACE),
    _builtin("ray", _next_places,
             "the places beyond it that way. With no direction, the whole line in front of an "
             "outside position", place=A_PLACE, direction=(A_WAY, ""), over_holes=(A_TRUTH, False)),
    _builtin("corners", list_of(VERTEX), "the vertices of a cell or edge", place=A_PLACE),
    _builtin("sides", list_of(EDGE), "the edges of a cell or vertex", place=A_PLACE),
    _builtin("side_of", EDGE, "the edge of the cell `c` that lies in the direction `d`, or `none`",
             c=A_PLACE, d=A_WAY),
    _builtin("cells_at", CELLS, "the cells that meet at a place", place=A_PLACE),
    _builtin("edge_between", EDGE, "the edge between two cells or two vertices, or `none`",
             a=A_PLACE, b=A_PLACE),
    _builtin("blocks", list_of(CELLS), "every block of that size", height=A_NUMBER, width=A_NUMBER),
    _builtin("boxes", list_of(CELLS), "the blocks of that size that tile the board",
             height=A_NUMBER, width=A_NUMBER),
    _builtin("is_cyclic", TRUTH, "whether the line closes on itself", line=PLACES),
    _builtin("mirror", PLACE, "where the place is after a half turn", place=A_PLACE, about=A_PLACE),
    _builtin("shifted", CELL, "where the cell is after the shift that takes `start` to `end`",
             cell=A_PLACE, start=A_PLACE, end=A_PLACE),
    _builtin("midpoint", PLACE, "the place halfway between, or `none`", a=A_PLACE, b=A_PLACE),
    _builtin("dot_product", NUMBER,
             "over 0 if the ways from `a` to `b` and from `c` to `d` make an acute angle, and 0 "
             "for a right angle. It goes by rows and columns",
             a=A_PLACE, b=A_PLACE, c=A_PLACE, d=A_PLACE),
    _builtin("side_of_line", NUMBER,
             "over 0 if `p` is to the right of the line from `a` to `b`, and 0 if it is in line. "
             "It goes by rows and columns", a=A_PLACE, b=A_PLACE, p=A_PLACE),
)

_PUZZLE = (
    _builtin("placed", set_of(ANY),
             "the set of places where it is written; see [Clues](language.md#clues)", name=_A_NAME),
    _builtin("written", ANY, "what is written at each key, as a layer", name=_A_NAME),
    _builtin("grids", list_of(GRID), "the grids of a linked puzzle"),
    _builtin("grid", GRID, "the grid of that name", name=A_SYMBOL),
    _builtin("determined", TRUTH,
             "whether the other rules allow only this value of the answer `layer` with this value "
             "of `by`. It can only be the whole of a rule, and has no CNF",
             layer=_A_NAME, by=ANYTHING),
)
# fmt: on

# By the headings of docs/builtins.md.
TOPICS = {
    "Lists and numbers": _LISTS_AND_NUMBERS,
    "Groups and shapes": _GROUPS_AND_SHAPES,
    "Lines": _LINES,
    "The board": _BOARD,
    "Clues, grids and solutions": _PUZZLE,
}
BUILTINS = {builtin.name: builtin for topic in TOPICS.values() for builtin in topic}
VALUES = frozenset(name for name, builtin in BUILTINS.items() if not builtin.parameters)
FUNCTIONS = frozenset(BUILTINS) - VALUES
