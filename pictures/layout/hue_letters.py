"""Writes the small letters that stand for hues in black and white."""

import math

from pzc.compiler.model.values import Place
from pzc.pictures.colours import is_dark
from pzc.pictures.layout.canvas import Canvas, Pen
from pzc.pictures.layout.inks import BORDER, WHITE, spots_of
from pzc.pictures.marks import Mark
from pzc.pictures.plane import Plane, Spot, angle_between, between, middle, towards

_SIZE = 10
_WIDE = ("band", "thermometer")
_CORNER = 0.33


def draw_hue_letters(canvas: Canvas, plane: Plane, letters: dict[Mark, str]) -> None:
    """Letters that share a spot stand in a row."""
    grounds = {m.place: m.colour for m in letters if m.kind == "fill"}
    written: dict[tuple[Spot, bool], dict[str, None]] = {}
    for mark, letter in letters.items():
        if not _is_inland(plane, mark, grounds):
            is_light = is_dark(mark.colour, True) if mark.kind == "fill" else mark.inverse
            spot = _spot(plane, mark)
            written.setdefault((spot, is_light), {})[letter] = None
            if mark.kind in ("path", "link") and mark.form not in _WIDE:  # it is on a grid line
                canvas.circle(spot, 0.14, Pen(BORDER + 0.5, WHITE))
    for (spot, is_light), own in written.items():
        canvas.text(spot, "".join(own), _SIZE, WHITE if is_light else "#000")


def _is_inland(plane: Plane, mark: Mark, grounds: dict[Place, str]) -> bool:
    """A wide patch of one hue is lettered only round its edge."""
    near = plane.board.neighbours.get(mark.place, ()) if mark.kind == "fill" else ()
    return len(near) > 2 and all(grounds.get(cell) == mark.colour for cell in near)


def _spot(plane: Plane, mark: Mark) -> Spot:
    if mark.kind in ("path", "link", "bend") and len(mark.places) > 1:
        trace = plane.route(*mark.places[:2])[0]
        if mark.form in _WIDE:
            return between(trace[0], trace[1], 0.72 if len(trace) > 2 else 0.36)
        return towards(middle(trace), angle_between(*trace[:2]) + math.pi / 2, 0.18)
    if mark.kind == "border":
        x, y = middle(plane.traces(mark.place)[0])
        return x + 0.17, y + 0.19
    if mark.kind == "cage":
        x, y = plane.centre(max(mark.places))
        return x + 0.26, y + 0.26
    x, y = spots_of(plane, mark._replace(slot=""))[0]
    reach = _CORNER * plane.room(mark.place) * (1 if plane.square else 0.7)
    if mark.place.kind in ("edge", "vertex"):
        reach = 0.24
    is_left = mark.kind == "fill" or mark.slot == "se"
    return x + (-reach if is_left else reach), y + reach
