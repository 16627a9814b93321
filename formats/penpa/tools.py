"""The kinds of mark that a solver can enter and Penpa+ can check."""

import re
from typing import NamedTuple

from pzc.compiler.model.values import Place
from pzc.formats.penpa import modes
from pzc.formats.penpa.modes import Mode, composite, shape
from pzc.formats.penpa.sheet import Window
from pzc.formats.penpa.symbols import WAYS, symbol_of
from pzc.pictures.marks import Mark


class Tool(NamedTuple):
    """One of the check's switches, and how a solver makes the marks that it looks at."""

    switch: str
    words: str
    mode: str  # the table that holds its marks
    inputs: tuple[Mode, ...]  # for marks in cells, the handiest first; a composite works only there
    suffix: str = ""  # of a symbol's entries in the check


def _symbols(switch: str, words: str, handy: Mode, family: str, suffix: str) -> Tool:
    return Tool(switch, words, "symbol", (handy, shape(family)), suffix)


SHADING = Tool("surface", "shading", "surface", (modes.SURFACE,))
LINES = Tool("loopline", "green lines from centres", "line", (modes.HALF_LINE,))
EDGES = Tool("loopedge", "green lines between corners", "lineE", (modes.DIAGONAL_EDGE,))
WALLS = Tool("wall", "green lines right through cells", "wall", (modes.WALL,))
NUMBERS = Tool("number", "numbers or letters", "number", (modes.NUMBER,))
CIRCLES = _symbols("circle", "medium circles", modes.BLACK_AND_WHITE, "circle_M", "A")
SHIPS = _symbols("battleship", "ship parts", modes.SHIPS, "battleship_B", "")
_HALVES = _symbols("tri", "black half cells", composite("shaka"), "tri", "B")
_ARROWS = _symbols("arrow", "short arrows", composite("arrowS"), "arrow_S", "C")
_STARS = _symbols("star", "stars", composite("star"), "star", "E")
_TENTS = _symbols("tent", "tents", composite("tents"), "tents", "F")
_SIGNS = _symbols("math", "plus and minus signs", composite("magnets"), "math", "G")
_BULBS = _symbols("akari", "bulbs", composite("akari"), "sun_moon", "H")
_MINES = _symbols("mine", "mines", composite("mines"), "sun_moon", "I")

# The check's code for each: any star counts as 1.
EMBLEMS = {"star": (_STARS, "1"), "tent": (_TENTS, "2"), "bulb": (_BULBS, "3")}
EMBLEMS |= {"mine": (_MINES, "4")}
_BY_FORM = {"half": _HALVES, "arrow": _ARROWS, "plus": _SIGNS, "minus": _SIGNS, "circle": CIRCLES}
_BY_FORM |= {"arrowhead": _ARROWS}
_CHECKABLE_TEXT = re.compile(r"-?[0-9]+|[A-Za-z]+")


class Stroke(NamedTuple):
    """One mark that the check expects: at a point, or along a segment."""

    tool: Tool
    key: str
    code: str = ""


Sign = tuple[Tool, str]  # with the check's code for it, or the way that a line runs in its cell


def stroke_at(window: Window, place: Place, rank: int, sign: Sign) -> Stroke:
    tool, code = sign
    if tool in (LINES, EDGES, WALLS):
        return Stroke(tool, window.through(place, code, tool is LINES), "1" * (tool is not WALLS))
    return Stroke(tool, str(window.point(place, rank)), code)


def sign_of(mark: Mark) -> Sign | None:
    """How a solver enters this mark, or None if the check could not see it."""
    if mark.kind == "fill" and mark.colour in ("dark", "black", "grey", "gray"):
        return SHADING, ""
    if mark.kind == "text" and not mark.way and _CHECKABLE_TEXT.fullmatch(mark.form):
        return NUMBERS, mark.form
    if mark.kind != "symbol":
        return None
    if mark.place.kind == "cell":
        if mark.form in ("slash", "bar"):
            corners = mark.way in WAYS[1::2]
            return (EDGES, "nw" if mark.way == "se" else mark.way) if corners else (WALLS, mark.way)
        if mark.form == "spoke" and len(mark.items) == 1 and mark.items[0] in WAYS[::2]:
            return LINES, mark.items[0]
    if mark.form in EMBLEMS:
        return EMBLEMS[mark.form]
    symbol = symbol_of(mark) if mark.form in _BY_FORM else None
    if symbol is None or (mark.form == "circle" and (symbol[0] not in (1, 2) or symbol[2])):
        return None
    return _BY_FORM[mark.form], str(symbol[0])
