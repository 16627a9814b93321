"""A sheet to draw on, in units of one cell. Like strokes share one element, to keep files small."""

import math
import re
from collections.abc import Iterable
from html import escape
from itertools import pairwise
from typing import NamedTuple

from pzc.pictures.plane import Spot, Trace

UNIT = 40
FONTS = "Helvetica,Arial,'Liberation Sans','DejaVu Sans',sans-serif"
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


class Pen(NamedTuple):
    """Higher levels are drawn on top. `width` is in pixels."""

    level: float
    fill: str = "none"
    stroke: str = ""
    width: float = 1
    dashes: str = ""
    sharp: bool = False
    opacity: float = 1


def xml_text(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))


def text_width(text: str, size: float) -> float:
    """In cells, at `size` pixels, for the widest of the usual sans-serif faces."""
    return sum(map(_advance, text)) * size / UNIT


def _advance(character: str) -> float:
    if character in " ,.:;'ijl|IJ":
        return 0.34
    if character in "()[]-/\\!ftr":
        return 0.42
    if character in "+<=>^~#&×÷−":
        return 0.84
    if character in "mMW@%" or ord(character) >= 0x370:
        return 1.12
    return 0.82 if character.isupper() or character == "w" else 0.64


def number(value: float) -> str:
    text = f"{value:.1f}".removesuffix(".0")
    return "0" if text == "-0" else re.sub(r"^(-?)0\.", r"\1.", text)


def _pair(x: float, y: float) -> str:
    return f"{number(x)} {number(y)}".replace(" -", "-")


class Canvas:
    def __init__(self) -> None:
        self._paths: dict[Pen, list[str]] = {}
        self._traces: dict[Pen, list[Trace]] = {}
        self._texts: dict[tuple[float, str, str, bool], list[str]] = {}
        self.box = [math.inf, math.inf, -math.inf, -math.inf]

    def cover(self, spot: Spot, across: float = 0, down: float = 0) -> None:
        (x, y), box = spot, self.box
        box[:2] = min(box[0], x - across), min(box[1], y - down)
        box[2:] = max(box[2], x + across), max(box[3], y + down)

    def _data(self, trace: Trace) -> str:
        for spot in trace:
            self.cover(spot)
        points = [(round(x * UNIT, 1), round(y * UNIT, 1)) for x, y in _without_straights(trace)]
        data = "M" + _pair(*points[0])
        for (x0, y0), (x, y) in pairwise(points):
            if y == y0 or x == x0:
                data += "h" + number(x - x0) if y == y0 else "v" + number(y - y0)
            else:
                data += "l" + _pair(x - x0, y - y0)
        return data

    def line(self, trace: Trace, pen: Pen) -> None:
        self._traces.setdefault(pen, []).append(trace)

    def polygon(self, trace: Trace, pen: Pen) -> None:
        self._paths.setdefault(pen, []).append(self._data(trace) + "z")

    def circle(self, centre: Spot, radius: float, pen: Pen) -> None:
        self.cover(centre, radius, radius)
        r = round(radius * UNIT * 2) / 2
        start, arc = _pair(centre[0] * UNIT - r, centre[1] * UNIT), f"{_pair(r, r)} 0 1 0"
        data = f"M{start}a{arc} {number(2 * r)} 0 {arc}-{number(2 * r)} 0"
        self._paths.setdefault(pen, []).append(data)

    def curve(self, start: Spot, control: Spot, end: Spot, pen: Pen) -> None:
        a, b, c = (_pair(x * UNIT, y * UNIT) for x, y in (start, control, end))
        self._paths.setdefault(pen, []).append(f"M{a}Q{b} {c}")

    def text(
        self, spot: Spot, text: str, size: float, fill: str, start: bool = False, bold: bool = False
    ) -> None:
        """Centred on `spot`, or beginning there."""
        half = text_width(text, size) / 2 * (1.1 if bold else 1)
        self.cover((spot[0] + half * start, spot[1]), half, size / UNIT / 2)
        x, y = round(spot[0] * UNIT), round(spot[1] * UNIT + 0.355 * size)
        group = self._texts.setdefault(
            (math.floor(size + 0.5), fill, "start" if start else "", bold), []
        )
        group.append(f'<text x="{x}" y="{y}">{xml_text(text)}</text>')

    def elements(self) -> str:
        """Call once, and before reading `box`."""
        for pen, traces in self._traces.items():
            self._paths.setdefault(pen, []).extend(map(self._data, _chained(traces)))
        found = [
            f'<path{_attributes(pen)} d="{"".join(self._paths[pen])}"/>'
            for pen in sorted(self._paths, key=lambda pen: pen.level)
        ]
        for (size, fill, anchor, bold), texts in self._texts.items():
            extra = f' text-anchor="{anchor}"' * bool(anchor) + ' font-weight="bold"' * bold
            found.append(f'<g font-size="{size}" fill="{fill}"{extra}>{"".join(texts)}</g>')
        return "\n".join(found)


def _attributes(pen: Pen) -> str:
    text = f' fill="{pen.fill}"' if pen.fill != "none" else ""
    if pen.stroke:
        text += f' stroke="{pen.stroke}"'
        text += f' stroke-width="{number(pen.width)}"' if pen.width != 1 else ""
    if pen.dashes:
        text += f' stroke-dasharray="{pen.dashes}" stroke-linecap="butt"'
    elif pen.sharp:
        text += ' stroke-linecap="square" stroke-linejoin="miter"'
    return text + (f' opacity="{pen.opacity}"' if pen.opacity != 1 else "")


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
