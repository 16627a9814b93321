"""Values as the short texts that a picture prints."""

import re

from pzc.compiler.data.spelling import place_name, shape_picture
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.values import (
    UNKNOWN,
    Bag,
    Drawing,
    GridName,
    Partition,
    Place,
    Shape,
    Value,
    ordered,
)

ARROWS = dict(zip(("n", "ne", "e", "se", "s", "sw", "w", "nw"), "↑↗→↘↓↙←↖"))


def members(value: Value) -> tuple[Value, ...] | None:
    """The items of a list, bag or set; None for any other value."""
    if isinstance(value, Bag):
        return value.items
    if isinstance(value, Partition):
        return value.parts
    if isinstance(value, frozenset):
        return ordered(value)
    return value if type(value) is tuple else None


def entries_of(value: Value) -> dict[Value, Value]:
    """A layer or clue as a dict, with true for each member of a set."""
    if isinstance(value, dict):
        return value
    return dict.fromkeys(value if isinstance(value, frozenset) else members(value) or (), True)


def place_list(value: Value) -> tuple[Place, ...]:
    """The items of a list or set that holds only places. Empty for any other value."""
    items = members(value) or ()
    places = tuple(item for item in items if isinstance(item, Place))
    return places if len(places) == len(items) else ()


def places_in(value: Value) -> list[Place]:
    """Every place in it, however deeply nested."""
    if isinstance(value, Place):
        return [value.spot]
    return [place for item in members(value) or () for place in places_in(item)]


def text_of(value: Value, nested: bool = False, board: Board | None = None) -> str:
    """A `nested` list is put in brackets."""
    if value is None:
        return "-"
    if value is UNKNOWN:
        return "?"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Place):
        return place_name(board, value)
    if isinstance(value, Shape):
        return shape_picture(board, value)
    if isinstance(value, GridName):
        return value.name
    if isinstance(value, Drawing):
        links = sorted(value.links)
        return ", ".join(f"{place_name(board, a)}-{place_name(board, b)}" for a, b in links)
    if isinstance(value, dict):
        pairs = ((key, value[key]) for key in ordered(value))
        return ", ".join(" = ".join(text_of(x, True, board) for x in pair) for pair in pairs)
    items = members(value)
    if items is None:
        return str(value) if str(value).strip() else f'"{value}"'
    texts = [text_of(item, True, board) for item in items]
    return f"({' '.join(texts)})" if nested or not texts else ", ".join(texts)


def in_words(name: str) -> str:
    """Such as "Anti knight" for `anti_knight`, and "Math Path 2" for `MathPath2`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z0-9])|_", " ", name)
    return words[:1].upper() + words[1:]


def unhyphenated(text: str) -> str:
    return re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", " ", text)


def entry_text(key: Value, value: Value, board: Board) -> str:
    where = text_of(key, True, board)
    return where if value is True else f"{where} = {text_of(value, True, board)}"
