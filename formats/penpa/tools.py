"""The kinds of mark that a solver can enter and Penpa+ can check."""

import re
from typing import NamedTuple

from pzc.formats.penpa.symbols import symbol_of
from pzc.pictures.marks import Mark


class Tool(NamedTuple):
    """One of the check's switches, and how a solver makes the marks that it looks at."""

    switch: str
    words: str
    mode: str
    setting: tuple[str, int]
    suffix: str = ""  # of a symbol's entries in the check


SHADING = Tool("surface", "shading", "surface", ("", 1))
LINES = Tool("loopline", "green lines between centres", "line", ("1", 3))
EDGES = Tool("loopedge", "green lines along edges", "lineE", ("1", 3))
NUMBERS = Tool("number", "numbers or letters", "number", ("1", 2))
CIRCLES = Tool("circle", "medium circles", "symbol", ("circle_M", 1), "A")
_HALVES = Tool("tri", "black half cells", "symbol", ("tri", 1), "B")
_ARROWS = Tool("arrow", "short arrows", "symbol", ("arrow_S", 1), "C")
_STARS = Tool("star", "stars", "symbol", ("star", 2), "E")
_TENTS = Tool("tent", "tents", "symbol", ("tents", 1), "F")
_SIGNS = Tool("math", "plus and minus signs", "symbol", ("math", 2), "G")
_BULBS = Tool("akari", "bulbs", "symbol", ("sun_moon", 2), "H")
_MINES = Tool("mine", "mines", "symbol", ("sun_moon", 2), "I")

# The check's code for each: any star counts as 1.
EMBLEMS = {"star": (_STARS, "1"), "tent": (_TENTS, "2"), "bulb": (_BULBS, "3")}
EMBLEMS |= {"mine": (_MINES, "4")}
_BY_FORM = {"half": _HALVES, "arrow": _ARROWS, "plus": _SIGNS, "minus": _SIGNS, "circle": CIRCLES}
_CHECKABLE_TEXT = re.compile(r"-?[0-9]+|[A-Za-z]+")


class Stroke(NamedTuple):
    """One mark that the check expects: at a point, or along a segment."""

    tool: Tool
    key: str
    code: str = ""


Sign = tuple[Tool, str]  # with the check's code for it


def sign_of(mark: Mark) -> Sign | None:
    """How a solver enters this mark, or None if the check could not see it."""
    if mark.kind == "fill" and mark.colour in ("dark", "black", "grey", "gray"):
        return SHADING, ""
    if mark.kind == "text" and not mark.way and _CHECKABLE_TEXT.fullmatch(mark.form):
        return NUMBERS, mark.form
    if mark.kind != "symbol":
        return None
    if mark.form in EMBLEMS:
        return EMBLEMS[mark.form]
    symbol = symbol_of(mark) if mark.form in _BY_FORM else None
    if symbol is None or (mark.form == "circle" and (symbol[0] not in (1, 2) or symbol[2])):
        return None
    return _BY_FORM[mark.form], str(symbol[0])
