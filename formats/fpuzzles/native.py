"""Reads f-puzzles' own form, in which each constraint has a key."""

import re
from collections.abc import Iterator

from pzc.formats.fpuzzles import fields as f
from pzc.formats.fpuzzles import vocabulary as v
from pzc.formats.fpuzzles.fields import Cell, Cells, Record
from pzc.formats.fpuzzles.geometry import block, box_number, cell_name, grouped
from pzc.formats.fpuzzles.sheet import Mark, Sheet, colour_word
from pzc.grammar.diagnostics import error

_IDLE = {"size", "grid", "disabledlogic", "truecandidatesoptions", "highlightConflicts"}
_FOG = {"fogofwar", "foglight", "triggereffect"}
_PLAIN_DOTS = {"difference": "1", "ratio": "2"}


def read_native(data: Record) -> Sheet:
    grid = f.square(data.get("grid"), "grid")
    size = max(grid)[0]
    if f.number(data.get("size", size), "size") != size:
        raise f.damaged("its `size` is not that of its grid")
    labels = ((cell, each.get("region", box_number(cell, size))) for cell, each in grid.items())
    known = ((cell, f.number(n, "region")) for cell, n in labels if n is not None and n != -1)
    sheet = Sheet(size, grouped(known))
    _read_cells(sheet, grid)
    for key, value in data.items():
        if value and key not in _IDLE:
            _read_key(sheet, key, value)
    return sheet


def _read_cells(sheet: Sheet, grid: dict[Cell, Record]) -> None:
    for cell, each in grid.items():
        if each.get("given") and each.get("value") is not None:
            sheet.add("number", [cell], f.number(each["value"], "value"))
        if marks := f.items(each.get("givenPencilMarks"), "givenPencilMarks"):
            sheet.add("candidates", [cell], number_list(marks, "givenPencilMarks"))
        for colour in [each.get("c"), *f.items(each.get("cArray"), "cArray")]:
            if (word := colour_word(f.text(colour, "c"))) not in ("", "0", "ffffff"):
                sheet.draw(Mark("colour", (cell,), word))
    entered = [cell for cell, each in grid.items() if _has_entry(each)]
    if entered and all(each.get("value") for each in grid.values()):
        sheet.pin([f.text(each["value"], "value") for each in grid.values()])
    elif entered:
        place = cell_name(entered[0])
        sheet.warnings.append(f"what a solver has entered, as in {place}, is not taken as given")


def _has_entry(cell: Record) -> bool:
    notes = cell.get("centerPencilMarks") or cell.get("cornerPencilMarks")
    is_new = notes and notes != cell.get("givenPencilMarks")
    return bool(cell.get("value") or is_new) and not cell.get("given")


def number_list(values: list[object], where: str) -> str:
    return ",".join(map(str, sorted(f.number(value, where) for value in values)))


def read_metadata(sheet: Sheet, value: object) -> None:
    for name, content in f.record(value, "metadata").items():
        parts = content if isinstance(content, list) else [content]
        if name == "author":
            sheet.author = content if isinstance(content, str) else ""
        elif name in ("title", "rules", "solution", "norowcol", *v.SWITCH_KEYS):
            words = [f.text(part, name) for part in parts]
            body = ("," if name == "solution" else "\n").join(words)
            if body:
                sheet.take_note(f"{name}: {body}")
        elif name == "bgimage" and content:
            sheet.draw(Mark("picture"))


def unknown_field(sheet: Sheet, key: str) -> None:
    sheet.draw(Mark("field-" + re.sub(r"[^a-z0-9]", "", key.lower())[:30]))


def _read_key(sheet: Sheet, key: str, value: object) -> None:
    if key == "title":
        sheet.title = f.text(value, key)
    elif key == "author":
        read_metadata(sheet, {key: value})
    elif key == "ruleset":
        sheet.rules += "\n" + f.text(value, key)
    elif key == "metadata":
        read_metadata(sheet, value)
    elif key == "solution" and isinstance(value, str):
        sheet.take_note(f"solution: {value}")
    elif key == "solution":
        sheet.pin([f.text(digit, key) for digit in f.items(value, key)])
    elif key in v.SWITCH_KEYS:
        if value is not True:
            raise f.damaged(f"its `{key}` is neither true nor false")
        sheet.add(v.SWITCH_KEYS[key])
    elif key == "negative":
        for name in (f.text(each, key) for each in f.items(value, key)):
            if name in v.NEGATIVE_KEYS:
                sheet.add(v.NEGATIVE_KEYS[name])
            elif name not in _FOG:
                unknown_field(sheet, f"negative{name}")
    elif key in _FOG:
        sheet.lift_fog()
    elif key in _READERS:
        for item in f.records(value, key):
            _READERS[key](sheet, key, item)
    else:
        unknown_field(sheet, key)


def _lines(key: str, item: Record) -> Iterator[Cells]:
    return filter(None, (f.cells(line, key) for line in f.items(item.get("lines"), key)))


def _place(key: str, item: Record) -> Cells:
    return (f.cell(item["cell"], key),) if "cell" in item else f.cells(item.get("cells"), key)


def _line(sheet: Sheet, key: str, item: Record) -> None:
    name, value = v.LINE_KEYS[key], f.text(item.get("value"), key)
    for line in _lines(key, item):
        if value and name in v.WHISPERS:
            sheet.add("numbered_whisper", line, f.number(value, key))
        elif value:
            sheet.draw(Mark(f"unusual-{key}", line, text=value))
        else:
            sheet.add(name, line)


def _arrow(sheet: Sheet, key: str, item: Record) -> None:
    bulb, shafts = _place(key, item), [line for line in _lines(key, item) if len(line) > 1]
    if not shafts:
        sheet.draw(Mark("bare-circle", bulb))
        return
    if len(bulb) > 1:
        is_straight = len({r for r, _ in bulb}) == 1 or len({c for _, c in bulb}) == 1
        sheet.add("pill", sorted(bulb) if is_straight else bulb)
    for shaft in shafts:
        if shaft[0] not in bulb:
            raise error("E0650", f"the arrow from {cell_name(shaft[0])} starts outside its circle")
        sheet.add("pill_arrow" if len(bulb) > 1 else "arrow", shaft)


def _clue(sheet: Sheet, key: str, item: Record) -> None:
    """A cage, a dot or a clue outside, each with a number that may be left out."""
    name = {"killercage": "cage", "littlekillersum": "little_killer", **v.SIDE_KEYS}.get(key, key)
    place = _place(key, item)
    value = f.text(item.get("value"), key) or _PLAIN_DOTS.get(key, "?")
    if not is_clue(value) or (key in _PLAIN_DOTS and value == "?"):
        sheet.draw(Mark(f"unusual-{key}", place, text=value))
    elif name != "little_killer":
        sheet.add(name, place, value)
    elif direction := v.DIRECTIONS.get(f.text(item.get("direction"), key)):
        sheet.add(name, place, f"{value}:{direction}")
    else:
        raise f.damaged("a little killer has no direction")


def is_clue(text: str) -> bool:
    return f.is_number(text) or text == "?"


def _xv(sheet: Sheet, key: str, item: Record) -> None:
    place, value = _place(key, item), f.text(item.get("value"), key).upper()
    if value in ("X", "V"):
        sheet.add("xv", place, value)
    else:
        sheet.draw(Mark("unusual-xv", place, text=value))


def _cell_marks(sheet: Sheet, key: str, item: Record) -> None:
    for cell in _place(key, item):
        sheet.add((v.CELL_KEYS | v.INDEXER_KEYS)[key], [cell])


def _extra_region(sheet: Sheet, key: str, item: Record) -> None:
    sheet.add("extra_region", _place(key, item))


def _quadruple(sheet: Sheet, key: str, item: Record) -> None:
    if values := f.items(item.get("values"), key):
        sheet.add("quad", _place(key, item), number_list(values, key))
    else:
        sheet.draw(Mark("bare-circle", _place(key, item)))


def _clone(sheet: Sheet, key: str, item: Record) -> None:
    first, second = _place(key, item), f.cells(item.get("cloneCells"), key)
    if len(first) != len(second):
        raise f.damaged("a clone and its copy differ in size")
    if len({(a[0] - b[0], a[1] - b[1]) for a, b in zip(first, second)}) == 1:
        sheet.add_clones([first, second])
    else:  # turned or mirrored
        for a, b in zip(first, second):
            sheet.add_clones([(a,), (b,)])


def _cosmetic(sheet: Sheet, key: str, item: Record) -> None:
    text = f.text(item.get("value"), key)
    tag = f.text(item.get("fromConstraint"), key) or ("?" if item.get("isNewConstraint") else "")
    colour = colour_word(f.text(item.get("baseC", item.get("outlineC")), key))
    mark = Mark(key, (), colour, text, tag, f.measure(item.get("angle"), key))
    if key == "line":
        for line in _lines(key, item):
            sheet.draw(mark._replace(cells=line))
    elif key == "cage":
        read_cage(sheet, mark._replace(cells=_place(key, item)))
    elif text or key != "text":
        place = _place(key, item)
        if len(place) == 2 and all(abs(a - b) == 1 for a, b in zip(*place)):  # round a vertex
            rows, columns = zip(*place)
            place = block((min(rows), min(columns)), (max(rows), max(columns)))
        sheet.draw(mark._replace(cells=tuple(sorted(place))))


def read_cage(sheet: Sheet, cage: Mark) -> None:
    """A cage that is only drawn, unless its text is one that programs agree on."""
    if cage.text in ("FOW", "FOGLIGHT"):
        sheet.lift_fog()
    elif re.fullmatch(r"DR[1-9]", cage.text):
        sheet.add("root_cage", cage.cells, cage.text[2])
    elif not sheet.take_note(cage.text) and cage.cells:
        sheet.draw(cage)


_READERS = {
    **dict.fromkeys(v.LINE_KEYS, _line),
    **dict.fromkeys(("killercage", "littlekillersum", *_PLAIN_DOTS, *v.SIDE_KEYS), _clue),
    **dict.fromkeys((*v.CELL_KEYS, *v.INDEXER_KEYS), _cell_marks),
    **dict.fromkeys(("line", "cage", "circle", "rectangle", "text"), _cosmetic),
    "arrow": _arrow,
    "xv": _xv,
    "extraregion": _extra_region,
    "quadruple": _quadruple,
    "clone": _clone,
}
