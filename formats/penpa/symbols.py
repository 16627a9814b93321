"""Penpa+'s names and numbers for the symbols of a scene."""

from pzc.pictures.colours import is_dark, paint
from pzc.pictures.marks import Mark

# A style's number or list of switches, its family, and a colour if the style lacks it.
Symbol = tuple[int | list[int], str, str]

WAYS = ("w", "nw", "n", "ne", "e", "se", "s", "sw")
_STRAIGHT = WAYS[::2]
_PLAIN: dict[str, tuple[int, str]] = {
    "star": (2, "star"),
    "bulb": (3, "sun_moon"),
    "mine": (4, "sun_moon"),
    "sun": (1, "sun_moon"),
    "moon": (2, "sun_moon"),
    "tree": (1, "tents"),
    "tent": (2, "tents"),
    "fish": (3, "tents"),
    "cross": (4, "ox_B"),
    "plus": (2, "math"),
    "minus": (3, "math"),
    "waves": (7, "battleship_B"),
    "diagonal": (1, "kakuro"),
    "quarters": (1, "compass"),
    "chequer": (1, "sudokuetc"),
}
_TURNED = {
    "half": (("nw", "sw", "se", "ne"), 1, "tri"),
    "inequality": (_STRAIGHT, 5, "inequality"),
    "arrow": (WAYS, 1, "arrow_S"),
    "slash": (("nw", "ne"), 3, "line"),
    "bar": (("e", "n", "se", "ne"), 1, "line"),
    "wedge": (("e", "s", "w", "n"), 1, "pencils"),
    "arrowhead": (WAYS, 1, "arrow_tri_B"),
}
_OUTLINES = {"circle": "circle", "dot": "circle", "square": "square", "diamond": "diamond"}
_OUTLINES |= {"hexagon": "hexpoint", "triangle": "triup"}
_TRIANGLES = {"e": "triright", "s": "tridown", "w": "trileft"}
_GREYS = {"white": 1, "black": 2, "dark": 2, "grey": 5, "gray": 5}
_PIPS = ("", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")


def symbol_of(mark: Mark) -> Symbol | None:
    """None if Penpa+ has nothing like it."""
    form = mark.form
    if form in _OUTLINES:
        return _outline(mark)
    tint = "#fff" if mark.inverse and form != "diagonal" else paint(mark.colour)
    if form == "chequer" and not mark.colour:
        tint = "#fff"  # of its pale squares
    if form in _PLAIN:
        return *_PLAIN[form], tint
    if form in _TURNED:
        ways, first, family = _TURNED[form]
        if form == "arrow" and mark.colour == "white":
            family = "arrow_B_W"  # it has an outline
        return (first + ways.index(mark.way), family, tint) if mark.way in ways else None
    if form == "ship":
        return _ship(mark)
    if form == "pips":
        return [int(str(i) in _PIPS[int(mark.items[0])]) for i in range(9)], "dice", tint
    if form == "spoke" and set(mark.items) <= set(_STRAIGHT):
        return [int(way in mark.items) for way in "eswn"], "cross", tint
    if form == "arrows" and set(mark.items) <= set(_STRAIGHT):
        return [int(way in mark.items) for way in _STRAIGHT], "arrow_cross", tint
    if form == "arrows":
        return [int(way in mark.items) for way in WAYS], "arrow_eight", tint
    return None


def _outline(mark: Mark) -> Symbol:
    family = _OUTLINES[mark.form]
    if mark.form == "triangle":
        family = _TRIANGLES.get(mark.way, family)
    size = mark.size * (0.35 if mark.form == "dot" else 1) * (0.4 if mark.slot else 1)
    if mark.form != "dot" and mark.place.kind in ("edge", "vertex"):
        size *= 0.6
    family += "_L" if size >= 1 else "_M" if size > 0.85 else "_S" if size > 0.45 else "_SS"
    colour = mark.colour or ("black" if mark.form == "dot" and not mark.inverse else "white")
    if colour in _GREYS:
        return _GREYS[colour], family, ""
    return 2 if is_dark(colour, False) else 1, family, paint(colour)


def _ship(mark: Mark) -> Symbol:
    is_pale = mark.role == "given" and mark.colour not in ("", "black", "dark")
    family, tint = ("battleship_G", paint(mark.colour)) if is_pale else ("battleship_B", "")
    if mark.way in _STRAIGHT:
        return 3 + _STRAIGHT.index(mark.way), family, tint
    if mark.way:
        return 1 + ("sw", "nw", "ne", "se").index(mark.way), f"{family}+", tint
    part = {"single": 1, "middle": 2}.get(mark.items[0])
    return (part, family, tint) if part else (3, "square_M", "")
