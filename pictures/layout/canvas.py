"""A sheet to draw on, in units of one cell. It collects paths by their pen, and texts."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from pzc.pictures.layout.metrics import BOLD, UNIT, text_width
from pzc.pictures.plane import Spot, Trace


class Pen(NamedTuple):
    """Higher levels are drawn on top. `width` is in pixels."""

    level: float
    fill: str = "none"
    stroke: str = ""
    width: float = 1
    dashes: str = ""
    sharp: bool = False
    opacity: float = 1


class Polyline(NamedTuple):
    points: Trace
    closed: bool = False


class Circle(NamedTuple):
    centre: Spot
    radius: float


class Curve(NamedTuple):
    """A quadratic Bézier curve."""

    start: Spot
    control: Spot
    end: Spot


Path = Polyline | Circle | Curve


class Text(NamedTuple):
    """One line, `size` pixels high. It is centred on `spot`, or with `start` it begins there.

    It is turned clockwise about `spot` by `turn` degrees, a multiple of 90.
    """

    spot: Spot
    text: str
    size: float
    fill: str
    start: bool
    bold: bool
    turn: int = 0


class Canvas:
    def __init__(self) -> None:
        self._paths: dict[Pen, list[Path]] = {}
        self._traces: dict[Pen, list[Trace]] = {}
        self.texts: list[Text] = []
        self.box = [math.inf, math.inf, -math.inf, -math.inf]  # left, top, right, bottom

    def cover(self, spot: Spot, across: float = 0, down: float = 0) -> None:
        """Grows the box to hold everything this near the spot."""
        (x, y), box = spot, self.box
        box[:2] = min(box[0], x - across), min(box[1], y - down)
        box[2:] = max(box[2], x + across), max(box[3], y + down)

    def line(self, trace: Trace, pen: Pen) -> None:
        for spot in trace:
            self.cover(spot)
        self._traces.setdefault(pen, []).append(trace)

    def polygon(self, trace: Trace, pen: Pen) -> None:
        for spot in trace:
            self.cover(spot)
        self._paths.setdefault(pen, []).append(Polyline(_without_straights(trace), closed=True))

    def circle(self, centre: Spot, radius: float, pen: Pen) -> None:
        self.cover(centre, radius, radius)
        self._paths.setdefault(pen, []).append(Circle(centre, radius))

    def curve(self, start: Spot, control: Spot, end: Spot, pen: Pen) -> None:
        self._paths.setdefault(pen, []).append(Curve(start, control, end))

    def text(
        self, spot: Spot, text: str, size: float, fill: str, start: bool = False, bold: bool = False
    ) -> None:
        half = text_width(text, size) / 2 * (BOLD if bold else 1)
        self.cover((spot[0] + half * start, spot[1]), half, size / UNIT / 2)
        self.texts.append(Text(spot, text, size, fill, start, bold))

    def turned_text(self, spot: Spot, text: str, size: float, fill: str, turn: int) -> None:
        reach = (text_width(text, size) / 2, size / UNIT / 2)
        self.cover(spot, *reach[:: -1 if turn % 180 else 1])
        self.texts.append(Text(spot, text, size, fill, False, False, turn))

    def paths(self) -> dict[Pen, list[Path]]:
        """From the paper up. Lines that meet are joined, so that their dashes run on."""
        found = dict(self._paths)
        for pen, traces in self._traces.items():
            lines = (Polyline(_without_straights(chain)) for chain in _chained(traces))
            found[pen] = [*found.get(pen, ()), *lines]
        return dict(sorted(found.items(), key=lambda item: item[0].level))


def _without_straights(trace: Trace) -> Trace:
    kept = trace[:1]
    for here, after in pairwise(trace[1:]):
        ax, ay = here[0] - kept[-1][0], here[1] - kept[-1][1]
        bx, by = after[0] - here[0], after[1] - here[1]
        if abs(ax * by - ay * bx) > 1e-6 or ax * bx + ay * by < 0:
            kept.append(here)
    return kept + trace[1:][-1:]


def _chained(traces: list[Trace]) -> Iterable[Trace]:
    """Joins traces end to end, going straight on where there is a choice."""

    def rounded(spot: Spot) -> Spot:
        return round(spot[0], 3), round(spot[1], 3)

    leaving: dict[Spot, list[tuple[int, Trace]]] = {}
    for index, trace in enumerate(traces):
        for way in (trace, trace[::-1]):
            leaving.setdefault(rounded(way[0]), []).append((index, way))
    used: set[int] = set()
    for index, trace in enumerate(traces):
        if index in used:
            continue
        used.add(index)
        chain = list(trace)
        for _ in range(2):
            while free := [pair for pair in leaving[rounded(chain[-1])] if pair[0] not in used]:
                taken, onward = max(free, key=lambda pair: math.dist(chain[-2], pair[1][1]))
                used.add(taken)
                chain += onward[1:]
            chain.reverse()
        yield chain
