"""The marks of an answer: what a solver entered, less the notes, or what the check expects."""

import re

from pzc.formats.penpa.printing import UNCHECKED_SURFACES
from pzc.formats.penpa.reading.points import Points
from pzc.formats.penpa.reading.unpacking import Layer, Link, damaged, inflated, parsed, typed
from pzc.formats.penpa.sheet import Tables, blank_layer

_FAMILIES = {"A": "circle_M", "B": "tri", "C": "arrow_S", "D": "battleship_B", "E": "star"}
_FAMILIES |= {"D+": "battleship_B+", "F": "tents", "G": "math", "H": "sun_moon", "I": "sun_moon"}
_SYMBOL = re.compile(r"(\d)([A-I]\+?)")
_WALLS, _NUMBERS = 3, 4  # among the check's six lists
_GREEN, _DOUBLE, _CROSS = 3, 30, 98


def entered_layer(link: Link) -> Layer:
    """Pale shading, crosses and small numbers are notes."""
    tables = {}
    for name in ("surface", "line", "lineE", "wall", "number", "symbol"):
        table = typed(link.entered.tables.get(name, {}), dict, "answer")
        tables[name] = {key: entry for key, entry in table.items() if _counts(name, entry)}
    tables["surface"] = dict.fromkeys(tables["surface"], UNCHECKED_SURFACES[0])
    return Layer(tables, {})


def _counts(name: str, entry: object) -> bool:
    return entry in UNCHECKED_SURFACES if name == "surface" else entry != _CROSS


def expected_layer(link: Link, points: Points) -> Layer:
    """If any of several lists will do, they are one answer in several ways, so the first serves."""
    lists = typed(parsed(inflated(link.check), "answer check"), list, "answer check")
    tables = blank_layer()
    for i, entries in enumerate(lists):
        section = _WALLS if link.either[:1] == ["wall"] else -1 if link.either else i
        for entry in typed(entries, list, "answer check"):
            _enter(tables, entry, section, points)
        if link.either and entries:
            break
    return Layer(tables, {})


def _enter(tables: Tables, entry: object, section: int, points: Points) -> None:
    if isinstance(entry, list) and len(entry) > 1:  # a cell, with its exact colours
        tables["surface"].update({str(entry[0]): 1} if entry[1] in UNCHECKED_SURFACES else {})
        return
    match str(entry).split(","):
        case [cell]:
            tables["surface"][cell] = 1
        case [start, end] if section == _WALLS:
            tables["wall"][f"{start},{end}"] = _GREEN
        case [point, code] if section != _NUMBERS and (found := _SYMBOL.fullmatch(code)):
            tables["symbol"][point] = [int(found[1]), _FAMILIES.get(found[2], ""), 1]
        case [point, text]:
            tables["number"][point] = [text, 2, "1"]
        case [start, end, style]:
            name = "lineE" if points.at(start).kind == "vertex" else "line"
            tables[name][f"{start},{end}"] = _DOUBLE if style in ("2", "30") else _GREEN
        case _:
            raise damaged("its answer check cannot be read")
