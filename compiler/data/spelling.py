"""Writes a value as one word, which `literals` reads back."""

import re
from collections.abc import Collection
from contextlib import suppress

from pzc.compiler.data.declared import COLLECTIONS, is_compound, literal_options
from pzc.compiler.data.places import looks_like_place, place_label, place_word
from pzc.compiler.data.words import NUMBER, quoted
from pzc.compiler.model.boards.board import COMPASS, Board
from pzc.compiler.model.boards.lattice import SQUARE
from pzc.compiler.model.genre import Type
from pzc.compiler.model.values import (
    UNKNOWN,
    Bag,
    Drawing,
    GridName,
    Partition,
    Place,
    Shape,
    Value,
    expect_list,
    ordered,
)
from pzc.grammar.diagnostics import PzError

ARROW_OF = {"n": "^", "e": ">", "s": "v", "w": "<"}
_BARE = re.compile(r"[^\W_]\w*|[+/<>=^@%&!~$]+")
_KEYWORDS = ("@", "true", "false", "none", "top", "bottom", "left", "right", "row", "column")


class Verbatim(str):
    """A word that is written as it stands, such as `3@`. An aimed one holds its direction too."""


def value_text(value: Value, board: Board | None = None) -> str:
    """Any value, for a message. With the board, its places and shapes get their own names."""
    if isinstance(value, str):
        return value
    items = members(value) if type(value) in (tuple, Bag) else ()
    is_pair = type(value) is tuple and len(items) == 2
    if is_pair and isinstance(items[0], int) and items[1] in ("+", "-", "x", "/"):
        return f"{items[0]}{items[1]}"
    if isinstance(value, Shape):
        return shape_picture(board, value)
    if isinstance(value, Drawing):
        return "; ".join(
            "-".join(place_word(board, p) for p in link) for link in sorted(value.links)
        )
    if items and not any(type(item) in (tuple, Bag) for item in items):
        return ",".join(value_text(item, board) for item in items)
    return untyped_word(board, value)


def place_name(board: Board | None, key: Value) -> str:
    """Any key of a layer or clue, for a message."""
    if isinstance(key, Place):
        return place_label(board, key)
    if type(key) is tuple and len(key) == 2 and key[1] in COMPASS and not isinstance(key[0], str):
        return f"{place_name(board, key[0])} facing {key[1]}"
    items = members(key) if type(key) in (tuple, frozenset) else ()
    places = [item for item in items if isinstance(item, Place)]
    if not places or len(places) < len(items):
        return "" if key is None else value_text(key, board)
    if isinstance(key, frozenset):
        return f"room at {place_label(board, places[0])}"
    with suppress(PzError):  # not every board has rows and columns
        if board is not None and key in board.rows:
            return f"row {places[0].row + 1}"
        if board is not None and key in board.columns:
            return f"column {places[0].column + 1}"
    return "[" + " ".join(place_word(board, place) for place in places) + "]"


def options_text(options: Collection[Value]) -> str:
    if isinstance(options, range):
        return f"a number from {options.start} to {options.stop - 1}"
    names = [f"`{value_text(option)}`" for option in ordered(options)[:12]]
    return "one of " + ", ".join(names) + ", ..." * (len(options) > 12) if names else "nothing"


def members(value: Value) -> tuple[Value, ...]:
    if isinstance(value, Bag):
        return value.items
    return ordered(value) if isinstance(value, frozenset) else expect_list(value)


def untyped_word(board: Board | None, value: Value) -> str:
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if value is UNKNOWN:
        return "?"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, str):
        named = board is not None and value.lower() in board.named_cells
        misread = named or NUMBER.fullmatch(value) or looks_like_place(value)
        return quoted(value) if misread else symbol_word(value)
    if isinstance(value, Place):
        return place_word(board, value)
    if isinstance(value, GridName):
        return value.name
    if isinstance(value, Shape):
        under = "" if value.under == "all" else "," + value.under
        return f'shape("{shape_picture(board, value)}"{under})'
    items = value.parts if isinstance(value, Partition) else members(value)
    text = ",".join(untyped_word(board, item) for item in items)
    if isinstance(value, frozenset):
        return "{" + text + "}"
    return f"bag({text})" if isinstance(value, Bag) else f"({text})"


def symbol_word(symbol: str) -> str:
    return symbol if _BARE.fullmatch(symbol) and symbol.lower() not in _KEYWORDS else quoted(symbol)


def shape_picture(board: Board | None, shape: Shape) -> str:
    lattice = (board.lattice if board else None) or SQUARE
    tiles = [lattice.tile(point) for point in shape.points]
    if not tiles:
        return "."
    top, left = (min(numbers) for numbers in zip(*tiles))
    # Where rows or columns alternate, only some of the moves to the corner are shifts.
    for down, across in ((0, 0), (0, 1), (1, 0), (1, 1)):
        moved = {(row - top + down, column - left + across) for row, column in tiles}
        if lattice.shape([lattice.point(*tile) for tile in moved], shape.under) == shape:
            break
    height, width = (max(numbers) + 1 for numbers in zip(*moved))
    return "/".join("".join(".#"[(r, c) in moved] for c in range(width)) for r in range(height))


def word(board: Board, kind: Type, value: Value, nested: bool = False) -> str:
    """Writes a value of this type. With `nested`, the word has no comma outside brackets."""
    if isinstance(value, Verbatim):
        return value
    if value is None:
        options = literal_options(kind.source)
        return "none" if isinstance(options, list) and "-" in options else "-"
    if value is UNKNOWN:
        return "?"
    if kind.kind == "bool":
        return str(value).lower() if nested else "#" if value else "-"
    if kind.kind in ("symbol", "dir") and isinstance(value, str):
        return symbol_word(value)
    if isinstance(value, Shape) and kind.kind == "shape":
        return quoted(shape_picture(board, value))
    if kind.kind in COLLECTIONS:
        return _collection_word(board, kind, members(value), nested)
    if kind.kind == "tuple":
        return _tuple_word(board, kind, expect_list(value), nested)
    return untyped_word(board, value)


def _collection_word(board: Board, kind: Type, items: tuple[Value, ...], nested: bool) -> str:
    member = kind.parts[0]
    if items == (UNKNOWN,) and kind.kind != "set":
        return "?"
    if kind.kind == "set" and member.kind == "dir" and items and set(items) <= set(ARROW_OF):
        return "".join(ARROW_OF[way] for way in COMPASS if way in items)
    text = ",".join(word(board, member, item, nested=True) for item in items)
    misread = text in ("", "-", "none") or text[0] in "([{" or (text == "?" and kind.kind == "set")
    return f"[{text}]" if nested or misread or is_compound(member) else text


def _tuple_word(board: Board, kind: Type, value: tuple[Value, ...], nested: bool) -> str:
    if len(value) == 2 and type(value[0]) is int and not nested:
        if value[1] is UNKNOWN:
            return str(value[0])
        signs = literal_options(kind.parts[1].source)
        if value[1] in ("+", "x", "/") or (value[1] == "-" and isinstance(signs, list)):
            return f"{value[0]}{value[1]}"
    while len(value) > 1 and value[-1] is UNKNOWN:
        value = value[:-1]
    parts = (word(board, part, item, nested=True) for part, item in zip(kind.parts, value))
    return "(" + ",".join(parts) + ")"


def aimed_word(board: Board, kind: Type, way: str, value: Value) -> str:
    if isinstance(value, Verbatim):
        return value
    head = "" if value is True else word(board, kind, value, nested=True)
    return head + ARROW_OF.get(way, ":" + way)
