"""The input modes of Penpa+ that a link offers, set up so that a plain click enters the answer."""

from collections.abc import Sequence
from typing import NamedTuple


class Mode(NamedTuple):
    name: str
    setting: tuple[str, int]  # the submode and the style
    tab: str  # among the modes that the Tab key goes through


def composite(submode: str) -> Mode:
    return Mode("combi", (submode, 3), "Composite")


def shape(family: str) -> Mode:
    return Mode("symbol", (family, 2), "Shape")


SURFACE = Mode("surface", ("", 1), "Surface")
LINE = composite("linex")
EDGE = composite("edgex")
REGIONS = composite("edgesub")
BRIDGES = composite("hashi")
SHIPS = composite("battleship")
BLACK_AND_WHITE = composite("blwh")
_LINE_AND_SHADING = composite("yajilin")
PLAIN_LINE = Mode("line", ("1", 3), "Line Normal")
DIAGONAL_LINE = Mode("line", ("2", 3), "Line Diagonal")
FREE_LINE = Mode("line", ("3", 3), "Line Free")
HALF_LINE = Mode("line", ("5", 3), "Line Middle")
PLAIN_EDGE = Mode("lineE", ("1", 3), "Edge Normal")
DIAGONAL_EDGE = Mode("lineE", ("2", 3), "Edge Diagonal")
FREE_EDGE = Mode("lineE", ("3", 3), "Edge Free")
WALL = Mode("wall", ("", 3), "Wall")
NUMBER = Mode("number", ("1", 2), "Number Normal")  # takes two digits or one letter
LONG_NUMBER = Mode("number", ("6", 2), "Number M")
DIGIT = Mode("sudoku", ("1", 9), "Sudoku Normal")

# Penpa+ keeps one composite mode at a time, so these stand by for when another has its place.
_PLAIN = {LINE: PLAIN_LINE, EDGE: PLAIN_EDGE, REGIONS: PLAIN_EDGE}
_USUAL: dict[str, tuple[str, int | str]] = {
    mode.name: mode.setting
    for mode in (SURFACE, PLAIN_LINE, PLAIN_EDGE, WALL, NUMBER, DIGIT, SHIPS, shape("circle_M"))
}
_USUAL |= {"multicolor": ("", 1), "cage": ("1", 10), "special": ("thermo", "")}
_USUAL |= {"board": ("", ""), "move": ("1", "")}


def offered(wanted: Sequence[Mode]) -> list[Mode]:
    """The modes for a link whose layers want these. It opens on the first."""
    modes = list(dict.fromkeys(wanted))
    if LINE in modes and SURFACE in modes:
        modes.insert(0, _LINE_AND_SHADING)
        modes.remove(LINE)
    composites = sorted((x for x in modes if x.name == "combi"), key=_PLAIN.__contains__)
    kept = (_PLAIN.get(x) if x in composites[1:] else x for x in modes)
    return list(dict.fromkeys([*filter(None, kept), SURFACE]))


def settings(modes: Sequence[Mode], grid: str) -> dict[str, object]:
    """What each of Penpa+'s modes is set to, as a link holds it."""
    chosen = {mode.name: mode.setting for mode in reversed(modes)}
    each = {"edit_mode": modes[0].name, **_USUAL, **chosen}
    return {"qa": "pu_a", "grid": list(grid), "pu_q": each, "pu_a": each}
