"""Reads SudokuPad's `scl` form, which holds givens, boxes and cages, and otherwise drawings."""

import math
from dataclasses import dataclass

from pzc.formats.fpuzzles import fields as f
from pzc.formats.fpuzzles import vocabulary as v
from pzc.formats.fpuzzles.fields import Cell, Cells, Record
from pzc.formats.fpuzzles.geometry import block
from pzc.formats.fpuzzles.native import is_clue, read_cage, read_metadata, unknown_field
from pzc.formats.fpuzzles.sheet import Mark, Sheet, colour_word
from pzc.grammar.diagnostics import error

Point = tuple[float, float]  # whole numbers at the centre of a cell
_IDLE = {"id", "cellSize", "cells", "regions", "settings", "videos", "duration"}
_FOG = {"foglight", "foglink", "fogofwar", "triggereffect"}
_GLOBALS = {
    **v.SWITCH_KEYS,
    **{f"anti{key}": name for key, name in v.NEGATIVE_KEYS.items()},
    "disjoint": "disjoint_groups",
}
_BLANK = ("", "ffffff")


@dataclass
class _Frame:
    """Where the board lies on the page, which may have a margin for clues."""

    top: int = 0
    left: int = 0

    def point(self, value: object, where: str) -> Point:
        pair = f.items(value, where)
        if len(pair) != 2:
            raise f.damaged(f"its `{where}` has a position that is no pair of numbers")
        r, c = (f.measure(each, where) for each in pair)
        return r + 0.5 - self.top, c + 0.5 - self.left

    def cells(self, value: object, where: str) -> Cells:
        points = (self.point(each, where) for each in f.items(value, where) if each != {})
        return tuple((math.floor(r + 0.5), math.floor(c + 0.5)) for r, c in points)


def read_drawn(data: Record) -> Sheet:
    rows = [f.records(row, "cells") for row in f.items(data.get("cells"), "cells")]
    regions = [each for each in f.items(data.get("regions"), "regions") if each != {}]
    frame, size = _board(rows, {cell for box in regions for cell in _Frame().cells(box, "regions")})
    boxes = frozenset(filter(None, (frozenset(frame.cells(box, "regions")) for box in regions)))
    sheet, boxed = Sheet(size, boxes), [cell for box in boxes for cell in box]
    if len(set(boxed)) < len(boxed) or not all(map(sheet.holds, boxed)):
        raise f.damaged("its boxes overlap, or leave the grid")
    for r, row in enumerate(rows, 1 - frame.top):
        for c, each in enumerate(row, 1 - frame.left):
            _read_cell(sheet, (r, c), each)
    for key, value in data.items():
        if value and key not in _IDLE:
            _read_key(sheet, frame, key, value)
    return sheet


def _board(rows: list[list[Record]], boxed: set[Cell]) -> tuple[_Frame, int]:
    size = math.isqrt(len(boxed))
    if 1 < size <= f.LARGEST_SIZE:
        top, left = min(boxed)
        is_square = boxed == set(block((top, left), (top + size - 1, left + size - 1)))
        if is_square and size <= min([len(rows), *map(len, rows)]) and 2 * size > len(rows):
            return _Frame(top - 1, left - 1), size
    return _Frame(), max(f.square(rows, "cells"))[0]


def _read_cell(sheet: Sheet, cell: Cell, content: Record) -> None:
    value = f.text(content.get("value"), "value")
    if sheet.holds(cell) and f.is_number(value):
        sheet.add("number", [cell], value)
    elif value:
        sheet.draw(Mark("text", (cell,), text=value))
    for key in ("pencilMarks", "centremarks", "candidates"):
        if marks := [f.text(each, key) for each in f.items(content.get(key), key) if each != {}]:
            sheet.draw(Mark("pencil-marks", (cell,), text=" ".join(marks)))


def _read_key(sheet: Sheet, frame: _Frame, key: str, value: object) -> None:
    if key in ("metadata", "metaData"):
        read_metadata(sheet, value)
    elif key in ("title", "author", "rules", "solution"):
        read_metadata(sheet, {key: value})
    elif key in _FOG:
        sheet.lift_fog()
    elif key in v.SWITCH_KEYS and value is True:
        sheet.add(v.SWITCH_KEYS[key])
    elif key == "global":
        for name in (f.text(each, key) for each in f.items(value, key) if each != {}):
            if name in _GLOBALS:
                sheet.add(_GLOBALS[name])
            else:
                unknown_field(sheet, name)
    elif key in _READERS:
        for item in filter(None, f.records(value, key)):
            _READERS[key](sheet, frame, key, item)
    else:
        unknown_field(sheet, key)


def _cage(sheet: Sheet, frame: _Frame, key: str, item: Record) -> None:
    cells, text = frame.cells(item.get("cells"), key), f.text(item.get("value"), key)
    style, unique = f.text(item.get("style"), key), item.get("unique")
    colour = colour_word(f.text(item.get("outlineC", item.get("borderColor")), key))
    is_unseen = item.get("hidden") or style == "hidden" or item.get("style", "") is None
    is_killer = unique or (unique is None and text and "outlineC" not in item)
    if cells and style.lower().removeprefix("fp") in v.INDEXER_KEYS:
        for cell in cells:
            sheet.add(v.INDEXER_KEYS[style.lower().removeprefix("fp")], [cell])
    elif cells and not text and (is_unseen or style == "extraregion"):
        is_line = len({r for r, _ in cells}) == 1 or len({c for _, c in cells}) == 1
        if unique and item.get("type") == "disjoint":
            sheet.add("disjoint_groups")
        elif unique and not is_line and frozenset(cells) not in sheet.boxes:
            sheet.add("extra_region", cells)
        elif not is_unseen and not unique:
            sheet.draw(Mark("cage", cells, colour))
    elif cells and is_killer and is_clue(text or "?"):
        sheet.add("cage", cells, text or "?")
    else:
        read_cage(sheet, Mark("cage", cells, colour, text))


def _line(sheet: Sheet, frame: _Frame, key: str, item: Record) -> None:
    points = [frame.point(each, key) for each in f.items(item.get("wayPoints"), key)]
    colour, low, high = colour_word(f.text(item.get("color"), key)), 0.5, sheet.size + 0.5
    ends = sorted(points)
    if ends in ([(low, low), (high, high)], [(low, high), (high, low)]):
        name = "falling" if ends[0] == (low, low) else "rising"
        sheet.draw(Mark("diagonal", colour=colour, text=f"{name}_diagonal"))
    elif key == "arrows" and points and (pointer := _pointer(sheet, points)):
        sheet.draw(pointer)
    else:
        sheet.draw(Mark(key.removesuffix("s"), _path(points), colour))


def _pointer(sheet: Sheet, points: list[Point]) -> Mark | None:
    """A short diagonal arrow in the margin."""
    (r, c), (to_r, to_c) = points[0], points[-1]
    cell, down, right = (round(r), round(c)), to_r - r, to_c - c
    is_diagonal = 0 < abs(down) < 1 and abs(abs(down) - abs(right)) < abs(down) / 4
    if not is_diagonal or not sheet.is_side(cell, corner=True):
        return None
    return Mark("pointer", (cell,), text="ns"[down > 0] + "we"[right > 0])


def _path(points: list[Point]) -> Cells:
    """The cells along a line. None, unless it runs from centre to centre, straight or slanting."""
    path: list[Cell] = []
    for index, (r, c) in enumerate(points):
        slack = 0.46 if index in (0, len(points) - 1) else 0.3  # an end may stop at a circle
        if max(abs(r - round(r)), abs(c - round(c))) > slack or len(path) > f.MOST_ITEMS:
            return ()
        path = path or [(round(r), round(c))]
        start = path[-1]
        down, right = round(r) - start[0], round(c) - start[1]
        if down and right and abs(down) != abs(right):
            return ()
        count = max(abs(down), abs(right))
        for n in range(1, count + 1):
            path.append((start[0] + n * down // count, start[1] + n * right // count))
    return tuple(path) if len(path) > 1 else ()


def _shape(sheet: Sheet, frame: _Frame, key: str, item: Record) -> None:
    r, c = frame.point(item.get("center"), key)
    height, width = (f.measure(item.get(side), key) for side in ("height", "width"))
    if max(height, width) > 2 * f.LARGEST_SIZE:
        raise error("E0604", "this link has a drawing that is far larger than any board")
    fill, border = (
        colour_word(f.text(item.get(part), key)) for part in ("backgroundColor", "borderColor")
    )
    text, rounded = f.text(item.get("text"), key), item.get("rounded")
    if fill in _BLANK and (border in _BLANK or not height):
        kind = "text" if text else "blank"
    elif rounded:
        kind = "pill" if max(height, width) > 1.4 else "circle"
    else:
        kind = "colour" if min(height, width) >= 1 and not text and fill else "rectangle"
    is_wide = kind in ("pill", "colour")
    rows, columns = _span(r, height if is_wide else 0), _span(c, width if is_wide else 0)
    cells = block((rows[0], columns[0]), (rows[1], columns[1])) if rows and columns else ()
    if kind != "blank":
        sheet.draw(Mark(kind, cells, fill, text, angle=f.measure(item.get("angle"), key)))


def _span(centre: float, extent: float) -> tuple[int, int] | None:
    """The first and last row, or column, that a shape covers; for a small one, that it touches."""
    if abs(2 * centre - round(2 * centre)) > 0.25:
        return None
    centre, reach = round(2 * centre) / 2, max(round(extent) - 1, 0) / 2
    return math.floor(centre - reach), math.ceil(centre + reach)


_READERS = {
    "cages": _cage,
    "lines": _line,
    "arrows": _line,
    "underlays": _shape,
    "overlays": _shape,
}
