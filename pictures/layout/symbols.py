"""The symbols, each drawn about the origin in a cell of width 1, and pointing east if it points."""

import math
from collections.abc import Callable

from pzc.pictures.layout.canvas import Canvas, Pen
from pzc.pictures.layout.inks import WHITE
from pzc.pictures.plane import Spot, Trace, towards

_ORIGIN = (0.0, 0.0)
# Which of the nine spots of a die are used, in reading order.
_PIPS = ("", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")


class Stamp:
    """Draws one symbol. `ink` is for its lines, and `colour` is the one asked for, or ""."""

    def __init__(
        self, canvas: Canvas, at: Spot, scale: float, ink: str, colour: str, level: float
    ) -> None:
        self.canvas = canvas
        self.at = at
        self.scale = scale
        self.ink = ink
        self.colour = colour
        self.solid = colour or ink
        self.level = level
        self.angle = 0.0

    def _place(self, spot: Spot) -> Spot:
        reach, angle = math.hypot(*spot), math.atan2(spot[1], spot[0])
        return towards(self.at, angle + self.angle, reach * self.scale)

    def _pen(self, fill: str, edged: bool, above: int) -> Pen:
        return Pen(self.level + above / 1000, fill, self.ink if edged else "", 1.5 if edged else 1)

    def polygon(self, trace: Trace, fill: str, edged: bool = False, above: int = 0) -> None:
        self.canvas.polygon(list(map(self._place, trace)), self._pen(fill, edged, above))

    def disc(self, at: Spot, radius: float, fill: str, edged: bool = False, above: int = 0) -> None:
        self.canvas.circle(self._place(at), radius * self.scale, self._pen(fill, edged, above))

    def line(self, *trace: Spot, width: float = 2, colour: str = "") -> None:
        pen = Pen(self.level, stroke=colour or self.solid, width=width)
        self.canvas.line(list(map(self._place, trace)), pen)

    def outline(self, trace: Trace) -> None:
        self.polygon(trace, self.colour or WHITE, edged=True)


def _ring(count: int, *radii: float, start: float = -90) -> Trace:
    angles = (math.radians(start + 360 * i / count) for i in range(count))
    return [towards(_ORIGIN, angle, radii[i % len(radii)]) for i, angle in enumerate(angles)]


def _arc(centre: Spot, radius: float, start: float, end: float, steps: int = 8) -> Trace:
    angles = (math.radians(start + (end - start) * i / steps) for i in range(steps + 1))
    return [towards(centre, angle, radius) for angle in angles]


def _rays(s: Stamp, count: int, inner: float, outer: float, width: float) -> None:
    for start, end in zip(_ring(count, inner), _ring(count, outer)):
        s.line(start, end, width=width, colour=s.ink)


def _bulb(s: Stamp) -> None:
    s.disc(_ORIGIN, 0.22, s.colour or "#fd4", edged=True)
    _rays(s, 8, 0.3, 0.39, 1.5)


def _sun(s: Stamp) -> None:
    s.polygon(_ring(16, 0.38, 0.26), s.colour or "#fd4", edged=True)


def _mine(s: Stamp) -> None:
    s.disc(_ORIGIN, 0.24, s.solid)
    for start, end in zip(_ring(8, 0.34)[:4], _ring(8, 0.34)[4:]):
        s.line(start, end, width=2.5)


def _tent(s: Stamp) -> None:
    s.polygon([(0, -0.32), (0.36, 0.3), (-0.36, 0.3)], s.colour or "#fda", edged=True)
    s.polygon([(0, -0.02), (0.12, 0.3), (-0.12, 0.3)], s.ink, above=1)


def _tree(s: Stamp) -> None:
    s.line((0, 0), (0, 0.35), width=4, colour="#853")
    s.disc((0, -0.1), 0.27, s.colour or "#5b6", edged=True, above=1)


def _moon(s: Stamp) -> None:
    s.polygon(_arc(_ORIGIN, 0.33, -10, 260, 14) + _arc((0.17, -0.2), 0.26, 210, 55), s.solid)


def _fish(s: Stamp) -> None:
    body = [*_arc((-0.08, 0.16), 0.34, 208, 332, 6), (0.38, -0.16)]
    s.polygon(body + [(x, -y) for x, y in reversed(body)], s.solid)
    s.disc((-0.22, -0.03), 0.03, WHITE, above=1)


def _waves(s: Stamp) -> None:
    for y in (-0.1, 0.1):
        crests = ((x / 20 - 0.3, y - 0.045 * math.sin(x * math.pi / 3)) for x in range(13))
        s.line(*crests, width=1.5)


def _chequer(s: Stamp) -> None:
    s.polygon(_ring(4, 0.42, start=45), WHITE, edged=True)
    for reach in (-0.3, 0.3):
        s.polygon([_ORIGIN, (reach, 0), (reach, -reach), (0, -reach)], s.solid, above=1)


def _cross(s: Stamp) -> None:
    s.line((-0.25, -0.25), (0.25, 0.25))
    s.line((-0.25, 0.25), (0.25, -0.25))


def _plus(s: Stamp) -> None:
    s.line((-0.24, 0), (0.24, 0), width=3)
    s.line((0, -0.24), (0, 0.24), width=3)


def _quarters(s: Stamp) -> None:
    s.line((-0.5, -0.5), (0.5, 0.5), width=1)
    s.line((-0.5, 0.5), (0.5, -0.5), width=1)


def arrow(s: Stamp, tail: float = -0.33, tip: float = 0.35, head: float = 0.2) -> None:
    if s.colour == WHITE:
        half = [(tail, head * 0.35), (tip - head, head * 0.35), (tip - head, head)]
        s.outline([*half, (tip, 0), *((x, -y) for x, y in reversed(half))])
        return
    s.line((tail, 0), (tip - head, 0), width=1.5 if head < 0.2 else 2.5)
    s.polygon([(tip, 0), (tip - head, head * 0.55), (tip - head, -head * 0.55)], s.solid)


def pips(s: Stamp, count: int) -> None:
    for spot in map(int, _PIPS[count]):
        s.disc(((spot % 3 - 1) * 0.25, (spot // 3 - 1) * 0.25), 0.085, s.solid)


def sketch(s: Stamp, strokes: tuple[str, ...]) -> None:
    """Unit lines, each "row,column,way", scaled to fit the cell."""
    lines = []
    for y, x, way in (stroke.split(",") for stroke in strokes):
        lines.append(((int(x), int(y)), (int(x) + (way == "e"), int(y) + (way == "s"))))
    xs, ys = zip(*(end for line in lines for end in line))
    unit = 0.64 / max(max(xs) - min(xs), max(ys) - min(ys))
    mid_x, mid_y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    for line in lines:
        s.line(*(((x - mid_x) * unit, (y - mid_y) * unit) for x, y in line))


def ship(s: Stamp, part: str) -> None:
    """`part` is "single", "middle", "end", "corner" or "unknown"."""
    r = 0.38
    if part == "single":
        s.disc(_ORIGIN, r, s.solid)
    elif part == "end":
        s.polygon([(-r, r), (-r, -r), *_arc(_ORIGIN, r, -90, 90, 12)], s.solid)
    elif part == "corner":
        d = r * math.sqrt(2)
        s.polygon([(0, d), (-d, 0), (0, -d), *_arc(_ORIGIN, r, -45, 45, 6)], s.solid)
    elif part == "middle":
        s.polygon([(-r, -r), (r, -r), (r, r), (-r, r)], s.solid)
    else:
        s.polygon(_ring(4, r), s.solid)


SYMBOLS: dict[str, Callable[[Stamp], None]] = {
    "circle": lambda s: s.disc(_ORIGIN, 0.37, s.colour or WHITE, edged=True),
    "dot": lambda s: s.disc(_ORIGIN, 0.13, s.solid, edged=True),
    "square": lambda s: s.outline(_ring(4, 0.48, start=45)),
    "diamond": lambda s: s.outline(_ring(4, 0.42)),
    "triangle": lambda s: s.outline([(0.36, 0), (-0.28, 0.37), (-0.28, -0.37)]),
    "hexagon": lambda s: s.outline(_ring(6, 0.4)),
    "star": lambda s: s.polygon(
        [(x, y + 0.03) for x, y in _ring(10, 0.4, 0.16)], s.solid, edged=bool(s.colour)
    ),
    "bulb": _bulb,
    "sun": _sun,
    "mine": _mine,
    "tent": _tent,
    "tree": _tree,
    "moon": _moon,
    "fish": _fish,
    "waves": _waves,
    "chequer": _chequer,
    "cross": _cross,
    "plus": _plus,
    "minus": lambda s: s.line((-0.24, 0), (0.24, 0), width=3),
    "arrow": arrow,
    "inequality": lambda s: s.line((-0.08, -0.15), (0.1, 0), (-0.08, 0.15), width=2.2),
    "half": lambda s: s.polygon([(0, -(0.5**0.5)), (0.5**0.5, 0), (0, 0.5**0.5)], s.solid),
    "slash": lambda s: s.line((-(0.5**0.5), 0), (0.5**0.5, 0), width=3),
    "bar": lambda s: s.line((-0.5, 0), (0.5, 0), width=4),
    "wedge": lambda s: s.polygon([_ORIGIN, (0.5, -0.5), (0.5, 0.5)], s.solid),
    "arrowhead": lambda s: s.polygon([(0.24, 0), (-0.16, 0.22), (-0.16, -0.22)], s.solid),
    "diagonal": lambda s: s.line((-0.5, -0.5), (0.5, 0.5), width=1),
    "quarters": _quarters,
}
