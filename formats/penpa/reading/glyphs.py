"""What Penpa+'s symbols and numbers show, as marks that have no place yet."""

import re

from pzc.formats.penpa.reading.points import Points
from pzc.formats.penpa.reading.unpacking import damaged, typed
from pzc.pictures.marks import Mark

_OUTLINES = {name: (name, "") for name in ("circle", "square", "diamond")}
_OUTLINES |= {"hexpoint": ("hexagon", ""), "hexflat": ("hexagon", "")}
_OUTLINES |= {f"tri{x}": ("triangle", y) for x, y in zip(("up", "right", "down", "left"), "nesw")}
_SIZES = {"LL": 1.3, "L": 1.1, "M": 0.95, "S": 0.6, "SS": 0.35}
_PAINTS = {1: "white", 2: "black", 3: "light", 4: "white", 5: "grey", 6: "white", 8: "white"}
_PAINTS |= {9: "grey"}
_TONES = {"B": "black", "G": "grey", "W": "white", "E": "green"}
# By family and number: a symbol's form, and the way it points before the sheet is turned.
_PLAIN = {
    "ox": {1: "circle", 2: "triangle", 3: "square", 4: "cross", 5: "slash nw", 6: "slash ne"},
    "line": {1: "bar e", 2: "bar n", 3: "slash nw", 4: "slash ne", 5: "bar e,bar n", 6: "cross"},
    "star": {1: "star", 2: "star", 3: "star", 0: "cross"},
    "tents": {1: "tree", 2: "tent", 3: "fish", 4: "waves"},
    "sun_moon": {1: "sun", 2: "moon", 3: "bulb", 4: "mine", 5: "mine"},
    "math": {2: "plus", 3: "minus", 4: "cross"},
    "tri": {1: "half nw", 2: "half sw", 3: "half se", 4: "half ne"},
    "compass": {1: "quarters", 2: "quarters", 3: "quarters"},
    "pencils": {1: "wedge e", 2: "wedge s", 3: "wedge w", 4: "wedge n"},
    "sudokuetc": {1: "chequer"},
    "battleship": {3: "ship w", 4: "ship n", 5: "ship e", 6: "ship s", 7: "waves", 8: "waves"},
    "battleship+": {1: "ship sw", 2: "ship nw", 3: "ship ne", 4: "ship se"},
}
_PLAIN["ox"] |= {7: "cross", 8: "dot"}
# No look draws a pentagon, so a hexagon stands for it.
_ANGLES = {1: ("triangle", "black"), 2: ("square", "grey"), 3: ("hexagon", "white")}
_ARROWS = ("arrow_B", "arrow_N", "arrow_S", "arrow_GP", "arrow_Short", "arrow_tri")
# For symbols made of switches, the angle of each.
_SWITCHES = {
    "arrow_cross": (180, 270, 0, 90, 225, 315, 45, 135),
    "arrow_fourtip": (180, 270, 0, 90),
    "arrow_eight": (180, 225, 270, 315, 0, 45, 90, 135),
    "arrow_fouredge": (0, 90, 180, 270, 180, 270, 0, 90),
    "cross": (0, 90, 180, 270),
}
_INKS = {2: "green", 3: "grey", 4: "white", 7: "white", 8: "blue", 9: "blue", 10: "red"}
_INKS |= {11: "white"}
_DISCS = {6: "white", 7: "black", 11: "red"}
_AIMS = {"square": (270, 180, 0, 90, 225, 315, 135, 45), "hex": (240, 300, 180, 0, 120, 60)}
_LONGEST_TEXT = 60
_TEXT_SIZES = {"5": 0.4, "6": 0.6, "8": 0.6}


def glyph(kind: str, form: str = "", colour: str = "", size: float = 1) -> Mark:
    return Mark(kind, (), form, colour, size)


def other(words: str) -> Mark:
    """Something for which pzc has no mark, and which therefore stays unread."""
    return glyph("other", words)


def symbol_marks(entry: object, colour: str, points: Points) -> list[Mark]:
    """`colour` is the author's own, if there is one."""
    items = typed(entry, list, "symbols")
    if len(items) < 2:
        raise damaged("its symbols cannot be read")
    style, name = items[0], typed(items[1], str, "symbols")
    toned = re.fullmatch(r"(\w{2,30})_([BGWE])(\+?)", name)
    family, tone = (toned[1] + toned[3], _TONES[toned[2]]) if toned else (name, "")
    if family.startswith("battleship") and tone == "grey":
        tone = "light"  # or it would be as near to a black part as to a pale one
    if isinstance(style, list):
        found = _switched(family, style, colour or tone, points)
    else:
        found = _numbered(family, typed(style, int, "symbols"), colour, tone, points)
    return [other(f"the symbol {name[:30]!r}")] if found is None else found


def _switched(family: str, switches: list[object], ink: str, points: Points) -> list[Mark] | None:
    on = [i for i, switch in enumerate(switches) if switch == 1]
    if not on:
        return []
    if family == "dice":
        return [glyph("symbol", "pips", ink)._replace(items=(str(len(on)),))]
    angles = _SWITCHES.get(family, ())
    if points.kind == "hex" and family in ("arrow_cross", "cross"):
        angles = tuple(range(180 * (family != "cross"), 540, 60))[:6]
    if on[-1] >= len(angles) or (points.kind == "hex" and len(angles) != 6):
        return None
    ways = tuple(dict.fromkeys(points.towards(angles[i]) for i in on))
    return [glyph("symbol", "spoke" if family == "cross" else "arrows", ink)._replace(items=ways)]


def _numbered(family: str, style: int, colour: str, tone: str, points: Points) -> list[Mark] | None:
    shape, _, size = family.partition("_")
    is_hex, ink = points.kind == "hex", colour or tone
    if shape in _OUTLINES and size in _SIZES and style in _PAINTS:
        form, way = _OUTLINES[shape]
        form = "dot" if family == "circle_SS" else form
        mark = glyph("symbol", form, colour or _PAINTS[style], 1 if form == "dot" else _SIZES[size])
        return [mark._replace(way=way and points.way(way))]
    if family in _ARROWS and 0 < style <= (6 if is_hex else 8):
        way = points.towards(180 + (style - 1) * (60 if is_hex else 45))
        return [glyph("symbol", "arrowhead" if "tri" in family else "arrow", ink)._replace(way=way)]
    if family == "inequality" and 0 < style <= (6 if is_hex else 8):
        way = points.towards(180 + (style - 1) * (60 if is_hex else 90))
        return [glyph("symbol", "inequality", ink)._replace(way=way)]
    if family == "firefly" and 0 < style <= 5 and not is_hex:
        dot = glyph("symbol", "spoke")._replace(items=(points.towards(90 * (style - 1)),))
        return [glyph("symbol", "circle", "white"), *[dot] * (style < 5)]
    if family == "angleloop" and style in _ANGLES:
        return [glyph("symbol", *_ANGLES[style])]
    if family == "kakuro" and 0 < style <= 5:
        return [glyph("fill", "", "black"), *[glyph("symbol", "diagonal")] * (style % 2)]
    if family == "battleship" and style in (1, 2):
        return [glyph("symbol", "ship", ink)._replace(items=(("single", "middle")[style - 1],))]
    if style not in _PLAIN.get(family, ()):
        return None
    found = []
    for form, _, way in (words.partition(" ") for words in _PLAIN[family][style].split(",")):
        hollow = form in ("circle", "triangle", "square")
        mark = glyph("symbol", form, "white" if hollow else ink)
        found.append(pointed(mark, way and points.way(way)))
    return found


def pointed(mark: Mark, way: str) -> Mark:
    """A line through a cell is the same from either end."""
    ends = {"slash": {"se": "nw", "sw": "ne"}, "bar": {"w": "e", "s": "n"}}
    return mark._replace(way=ends.get(mark.form, {}).get(way, way))


def number_marks(entry: object, colour: str, points: Points) -> list[Mark]:
    """For the table of small numbers too, whose entries have no mode."""
    items = [*typed(entry, list, "numbers"), "1"]
    if len(items) < 3:
        raise damaged("its numbers cannot be read")
    text, style, mode = items[0], typed(items[1], int, "numbers"), str(items[2])
    if isinstance(text, list):  # a solver's candidates, of which a lone one is drawn full size
        digits = [str(i) for i, switch in enumerate(text, 1) if switch == 1]
        if len(digits) > 1:
            return [other("pencil marks")]
        text = "".join(digits)
    text, way = str(text) if type(text) is int else typed(text, str, "numbers"), ""
    if mode == "2" and (aimed := re.fullmatch(r"(.*)_([0-7])", text)):
        angles = _AIMS[points.kind]
        text, way = aimed[1], points.towards(angles[int(aimed[2]) % len(angles)])
    if len(text) > _LONGEST_TEXT:
        return [other("a long text")]
    text, size = text.strip(), _TEXT_SIZES.get(mode, 1)
    found = [glyph("symbol", "circle", _DISCS[style], 1.1)] if style in _DISCS else []
    mark = glyph("text", text, colour or _INKS.get(style, ""), size)._replace(way=way)
    if not text:
        return [*found, glyph("symbol", "arrow")._replace(way=way) if way else glyph("blank")]
    if mode == "4" and len(text) > 1:
        mark = mark._replace(kind="list", form="", items=tuple(text.replace(" ", "")))
    return [*found, mark]
