"""Boxes to write in, for answers that go outside the board."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from pzc.compiler.model.values import Place
from pzc.pictures.layout.canvas import Canvas, Pen
from pzc.pictures.layout.inks import GRID, RANK
from pzc.pictures.layout.metrics import text_width
from pzc.pictures.marks import Panel
from pzc.pictures.plane import Plane, Spot, towards

WORD_SIZE = 17
_LONGEST = 8  # cells


class _Box(NamedTuple):
    name: str
    place: Place
    centre: Spot
    length: float  # outwards


def draw_margins(canvas: Canvas, plane: Plane, panel: Panel) -> None:
    pen = Pen(GRID, stroke="#888")
    for box in _boxes(plane, panel):
        if not plane.square:
            canvas.circle(box.centre, 0.36, pen)
            continue
        angle = plane.outwards(box.place)
        ends = [towards(box.centre, angle, way * box.length / 2) for way in (-1, 1)]
        sides = ((0, -0.5), (1, -0.5), (1, 0.5), (0, 0.5))
        canvas.polygon([towards(ends[i], angle + math.pi / 2, x) for i, x in sides], pen)


def word_spots(plane: Plane, panel: Panel) -> dict[tuple[str, Place], tuple[Spot, int]]:
    """Where each word goes, and by how many degrees it is turned to lie along its box."""
    return {
        (box.name, box.place): (box.centre, 270 * (box.place.part in ("os", "on")))
        for box in _boxes(plane, panel)
        if box.length > 1
    }


def _boxes(plane: Plane, panel: Panel) -> Iterator[_Box]:
    """Beyond what is printed there."""
    if not panel.margins:
        return
    ranks: dict[Place, int] = {}
    for mark in panel.marks:
        if mark.place.kind == "side" and mark.role == "given":
            ranks[mark.place] = max(ranks.get(mark.place, 0), mark.rank + 1)
    starts = {place: RANK * (rank - 0.5) for place, rank in ranks.items()}
    words = [text_width(margin.longest, WORD_SIZE) + 0.3 for margin in panel.margins]
    lengths = [x if 1 < x < _LONGEST and plane.square else 0 for x in words]
    for margin, length in zip(panel.margins, lengths):
        for place in margin.places:
            is_alone = len(panel.margins) == 1 and place not in ranks
            own = length or (1 if is_alone else RANK)
            start = starts.get(place, -0.5 if length else -own / 2)
            centre = towards(plane.centre(place), plane.outwards(place), start + own / 2)
            starts[place] = start + own
            yield _Box(margin.name, place, centre, own)
