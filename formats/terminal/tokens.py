"""What stands at each place of a text picture."""

import unicodedata
from collections import Counter
from itertools import cycle
from typing import NamedTuple

from pzc.compiler.values import Place
from pzc.formats.looks import is_dark
from pzc.formats.marks import Mark
from pzc.formats.wording import ARROWS

# Each symbol when pale, and when dark.
_GLYPHS = {
    "circle": "○●",
    "dot": "○●",
    "square": "□■",
    "diamond": "◇◆",
    "triangle": "△▲",
    "hexagon": "⬡⬢",
    "star": "☆★",
    "bulb": "☼☼",
    "sun": "☼☼",
    "moon": "☾☾",
    "mine": "✱✱",
    "tent": "▲▲",
    "tree": "♣♣",
    "fish": "∝∝",
    "waves": "≈≈",
    "cross": "××",
    "plus": "++",
    "minus": "−−",
}
_TURNED = {
    "inequality": dict(zip(ARROWS, "∧↗>↘∨↙<↖")),
    "ship": dict(zip(ARROWS, "▲◣▶◤▼◥◀◢")),
    "half": dict(zip(ARROWS, "▀◥▐◢▄◣▌◤")),
    "slash": {"ne": "╱", "nw": "╲"},
    "arrow": ARROWS,
}
_WHITE_ARROWS = dict(zip(ARROWS, "⇧⬀⇨⬂⇩⬃⇦⬁"))
_HUES = ("red", "orange", "yellow", "green", "blue", "purple")
_SHIP_PARTS = {"single": "●", "middle": "■", "unknown": "◆"}


class Token(NamedTuple):
    text: str = ""
    ground: str = " "
    corner: str = ""


def width_of(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide - sum(bool(unicodedata.combining(c)) for c in text)


def centred(text: str, width: int, left: str = " ", right: str = " ") -> str:
    spare = max(0, width - width_of(text))
    return left * (spare // 2) + text + right * (spare - spare // 2)


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else "?" for c in text)


def is_traced(mark: Mark) -> bool:
    """Whether a path is drawn. Printed figures may overlap, so they are listed instead."""
    return mark.kind == "path" and (
        mark.role != "given" or (len(mark.places) == 2 and mark.form == "line")
    )


def tokens(marks: list[Mark]) -> dict[tuple[Place, int], Token]:
    """By place and rank."""
    shared: dict[tuple[Place, int], list[Mark]] = {}
    for mark in marks:
        if mark.kind in ("fill", "symbol", "text", "list"):
            shared.setdefault((mark.place, mark.rank), []).append(mark)
    hatching = pale_grounds(marks)
    return {spot: _token(here, hatching) for spot, here in shared.items()}


def pale_grounds(marks: list[Mark]) -> dict[str, str]:
    """A character for each pale colour that fills a cell."""
    fills = {mark.colour for mark in marks if mark.kind == "fill"} - {"white"}
    return dict(zip(sorted(c for c in fills if not is_dark(c, ground=True)), cycle("░▒:~=%'^;")))


def _token(marks: list[Mark], hatching: dict[str, str]) -> Token:
    fills = [mark for mark in marks if mark.kind == "fill" and mark.colour != "white"]
    ground = " "
    if fills:
        ground = hatching.get(fills[-1].colour, "▓" if fills[-1].role == "given" else "█")
    symbols = [mark for mark in marks if mark.kind == "symbol"]
    texts = [mark for mark in marks if mark.kind in ("text", "list")]
    slots = {mark.slot: _text(mark) for mark in texts}
    forms = {mark.form for mark in symbols}
    text = "".join(map(_glyph, symbols))
    if "diagonal" in forms:
        text += f"{slots.pop('sw', '')}\\{slots.pop('ne', '')}"
    elif "quarters" in forms:
        text += "".join(ARROWS[way] + slots.pop(way) for way in "nesw" if way in slots) or "╳"
    corner = slots.pop("nw", "")
    centre = slots.pop("", "")
    aside = "".join(f"({each})" for each in slots.values())
    return Token(text + aside + centre, ground, corner)


def _text(mark: Mark) -> str:
    return printable(",".join(mark.items) or mark.form) + ARROWS.get(mark.way, "")


def _sketch(strokes: tuple[str, ...]) -> str:
    """Its rows of line characters, parted by slashes."""
    exits: Counter[tuple[int, int]] = Counter()  # bits for north, east, south and west
    for row, column, way in (stroke.split(",") for stroke in set(strokes)):
        y, x = int(row), int(column)
        exits.update({(y, x): 2, (y, x + 1): 8} if way == "e" else {(y, x): 4, (y + 1, x): 1})
    ys, xs = (sorted(set(axis)) for axis in zip(*exits))
    return "/".join("".join("·╵╶└╷│┌├╴┘─┴┐┤┬┼"[exits[y, x]] for x in xs) for y in ys)


def _glyph(mark: Mark) -> str:
    if mark.form in _GLYPHS:
        if mark.form in ("circle", "dot") and mark.colour in ("grey", "gray", "light"):
            return "◍"
        if mark.colour in _HUES:
            return _GLYPHS[mark.form][0] + mark.colour[0]
        dark = is_dark(mark.colour, False) if mark.colour else mark.form in ("dot", "star")
        return _GLYPHS[mark.form][dark]
    if mark.form == "arrow" and mark.way and mark.colour == "white":
        return _WHITE_ARROWS[mark.way]
    if mark.form in _TURNED and mark.way:
        return _TURNED[mark.form][mark.way]
    if mark.form == "sketch":
        return _sketch(mark.items)
    if mark.form == "ship":
        return _SHIP_PARTS[mark.items[0]]
    return "".join(ARROWS.get(item, item) for item in mark.items)
