"""What stands at each place of a text picture."""

from collections import Counter
from itertools import cycle
from typing import NamedTuple

from pzc.compiler.model.values import Place
from pzc.grammar.width import display_width
from pzc.pictures.colours import is_dark
from pzc.pictures.marks import Mark
from pzc.pictures.terminal.pencil import pencil_text
from pzc.pictures.wording import ARROWS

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
    "chequer": "▚▚",
    "cross": "××",
    "plus": "++",
    "minus": "−−",
}
_TURNED = {
    "inequality": dict(zip(ARROWS, "∧↗>↘∨↙<↖")),
    "ship": dict(zip(ARROWS, "▲◣▶◤▼◥◀◢")),
    "half": dict(zip(ARROWS, "▀◥▐◢▄◣▌◤")),
    "slash": {"ne": "╱", "nw": "╲"},
    "bar": {"n": "┃", "ne": "╱", "e": "━", "se": "╲"},
    "wedge": dict(zip(ARROWS, "▼◥◀◢▲◣▶◤")),
    "arrowhead": dict(zip(ARROWS, "▴◹▸◿▾◺◂◸")),
    "arrow": ARROWS,
}
_WHITE_ARROWS = dict(zip(ARROWS, "⇧⬀⇨⬂⇩⬃⇦⬁"))
_LONGEST = 24
_HUES = ("red", "orange", "yellow", "green", "blue", "purple")
_SHIP_PARTS = {"single": "●", "middle": "■", "unknown": "◆"}


class Token(NamedTuple):
    text: str = ""
    ground: str = " "
    corner: str = ""
    under: str = " "  # the lowest ground, which shows on the left

    @property
    def width(self) -> int:
        """With room for its grounds to show. A sum cell is known to be black."""
        grounds = {self.ground, self.under} - {" "}
        return display_width(self.text) + len(grounds) * ("\\" not in self.text or len(grounds) > 1)


def centred(text: str, width: int, left: str = " ", right: str = " ") -> str:
    spare = max(0, width - display_width(text))
    return left * (spare // 2) + text + right * (spare - spare // 2)


def is_traced(mark: Mark) -> bool:
    """Whether a line is drawn. Figures may overlap, so they are listed instead."""
    return mark.kind == "link"


def is_too_long(mark: Mark) -> bool:
    return mark.kind in ("text", "list") and len(",".join(mark.items) or mark.form) > _LONGEST


def sign_of(mark: Mark, hatching: dict[str, str]) -> tuple[str, ...]:
    """All that a text picture shows of a mark."""
    if mark.kind == "fill":
        return ("ground", _ground(mark, hatching))
    if mark.kind == "pencil":
        return (mark.kind, mark.name, mark.form, mark.slot, *mark.items)
    if mark.kind == "symbol":
        return ("", _glyph(mark) or mark.form)
    if mark.kind in ("text", "list"):
        return (mark.slot if mark.slot in ("", "nw") else "aside", _text(mark))
    if mark.kind == "border" or (is_traced(mark) and mark.place.kind == "vertex"):
        return ("border",)
    if mark.form == "double":
        return (mark.form,)
    return (mark.kind,) if is_traced(mark) else (mark.kind, mark.name)


def tokens(marks: list[Mark]) -> dict[tuple[Place, int], Token]:
    """By place and rank."""
    shared: dict[tuple[Place, int], list[Mark]] = {}
    for mark in marks:
        if mark.kind in ("fill", "symbol", "text", "list", "pencil"):
            shared.setdefault((mark.place, mark.rank), []).append(mark)
    hatching = pale_grounds(marks)
    return {spot: _token(here, hatching) for spot, here in shared.items()}


def pale_grounds(marks: list[Mark]) -> dict[str, str]:
    """A character for each pale colour that fills a cell."""
    fills = {mark.colour for mark in marks if mark.kind == "fill"} - {"white"}
    return dict(zip(sorted(c for c in fills if not is_dark(c, ground=True)), cycle("░▒:~=%'^;")))


def _token(marks: list[Mark], hatching: dict[str, str]) -> Token:
    grounds = [_ground(mark, hatching) for mark in marks if mark.kind == "fill"] or [" "]
    symbols = [mark for mark in marks if mark.kind == "symbol"]
    texts = [mark for mark in marks if mark.kind in ("text", "list")]
    slots = {mark.slot: _text(mark) for mark in texts}
    forms = {mark.form for mark in symbols}
    text = "".join(map(_glyph, symbols)).replace("━┃", "╋")
    if "diagonal" in forms:
        text += f"{slots.pop('sw', '')}\\{slots.pop('ne', '')}"
    elif "quarters" in forms:
        text += "".join(ARROWS[way] + slots.pop(way) for way in "nesw" if way in slots) or "╳"
    corner = slots.pop("nw", "")
    centre = slots.pop("", "")
    aside = "".join(f"({each})" for each in slots.values())
    centre += "".join(pencil_text(mark) for mark in marks if mark.kind == "pencil")
    return Token(text + aside + centre, grounds[-1], corner, grounds[0])


def _ground(mark: Mark, hatching: dict[str, str]) -> str:
    if mark.colour == "white":
        return " "
    return hatching.get(mark.colour, "▓" if mark.role == "given" else "█")


def _text(mark: Mark) -> str:
    text = "…" if is_too_long(mark) else ",".join(mark.items) or mark.form
    return text + ARROWS.get(mark.way, "")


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
        is_hued = mark.form == "arrow" and mark.colour in _HUES
        return _TURNED[mark.form][mark.way] + mark.colour[:1] * is_hued
    if mark.form == "sketch":
        return _sketch(mark.items)
    if mark.form == "ship":
        return _SHIP_PARTS[mark.items[0]]
    return "".join(ARROWS.get(item, item) for item in mark.items)
