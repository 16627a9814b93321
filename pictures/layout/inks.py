"""What every part of a page shares: its inks, its levels, and where a mark stands."""

import math

from pzc.pictures.colours import paint
from pzc.pictures.marks import Mark
from pzc.pictures.plane import Plane, Trace, compass_angle, towards

WHITE = "#fff"
INKS = {"given": "#000", "answer": "#15a", "shown": "#789"}
PENCIL = "#27c"  # for what an answer draws: pale enough to differ from print in black and white
FLAG = "#e22"
RANK = 0.75  # cells from one mark to the next, in a stack outside the board
# Levels, from the paper up.
GROUND, TINT, FIGURE, GRID, BORDER, LINE, SYMBOL, FLAGS = range(8)


def ink_of(mark: Mark) -> str:
    is_drawn = mark.role == "answer" and mark.kind not in ("text", "list")
    return WHITE if mark.inverse else PENCIL if is_drawn else INKS[mark.role]


def colour_of(mark: Mark) -> str:
    return paint(mark.colour) if mark.colour else ink_of(mark)


def spots_of(plane: Plane, mark: Mark, reach: float = 0.3) -> Trace:
    """`reach` is how far its slot lies from the centre."""
    spots = plane.spots(mark.place)
    if mark.rank:
        spots = [towards(spots[0], plane.outwards(mark.place), RANK * mark.rank)]
    if not mark.slot:
        return spots
    room = plane.room(mark.place) * (1 if plane.square else 0.8)
    reach *= room * (math.sqrt(2) if len(mark.slot) == 2 else 1)
    return [towards(spot, compass_angle(mark.slot), reach) for spot in spots]
