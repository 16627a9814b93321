"""Takes values of the expected kinds out of a link's JSON. `where` names the field in errors."""

import json
import re

from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.escaping import escaped

Cell = tuple[int, int]  # row and column, from 1. Row 0 is above the board
Cells = tuple[Cell, ...]
Record = dict[str, object]
MOST_ITEMS = 2000
LARGEST_SIZE = 36


def damaged(reason: str) -> PzError:
    return error("E0650", f"this link is damaged: {escaped(reason)}", None, "copy it again, whole")


def parsed(text: str) -> Record:
    try:
        return record(json.loads(text), "data")
    except (ValueError, RecursionError):
        raise damaged("its data is not JSON") from None


def record(value: object, where: str) -> Record:
    if not isinstance(value, dict):
        raise damaged(f"its `{where}` is no set of fields")
    return value


def items(value: object, where: str) -> list[object]:
    if not isinstance(value, list | None):
        raise damaged(f"its `{where}` is no list")
    if value and len(value) > MOST_ITEMS:
        raise error("E0604", f"this link's `{where}` has more than {MOST_ITEMS} items")
    return value or []


def records(value: object, where: str) -> list[Record]:
    return [record(item, where) for item in items(value, where)]


def text(value: object, where: str) -> str:
    if isinstance(value, list | dict):
        raise damaged(f"its `{where}` is no text")
    return "" if value is None else str(value).strip()


def is_number(word: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,9}", word))


def number(value: object, where: str) -> int:
    if not is_number(word := text(value, where)):
        raise damaged(f"its `{where}` has {word[:20]!r} in place of a number")
    return int(word)


def measure(value: object, where: str) -> float:
    """A length, a position or an angle."""
    try:
        if abs(amount := float(text(value, where) or 0)) < 1000:
            return amount
    except ValueError:
        pass
    raise damaged(f"its `{where}` has a wrong size or position")


def cell(value: object, where: str) -> Cell:
    found = re.fullmatch(r"(?i)R(-?[0-9]{1,3})C(-?[0-9]{1,3})", word := text(value, where))
    if not found:
        raise damaged(f"its `{where}` has {word[:20]!r} in place of a cell")
    return int(found[1]), int(found[2])


def cells(value: object, where: str) -> Cells:
    return tuple(cell(item, where) for item in items(value, where))


def square(value: object, where: str) -> dict[Cell, Record]:
    """The rows of a square grid."""
    rows = [records(row, where) for row in items(value, where)]
    if not 1 <= len(rows) <= LARGEST_SIZE or any(len(row) != len(rows) for row in rows):
        raise error("E0604", f"this link's grid is no square of 1 to {LARGEST_SIZE} cells a side")
    return {(r, c): each for r, row in enumerate(rows, 1) for c, each in enumerate(row, 1)}
