"""Draws what stands under a board: scalars, word lists and banks of shapes."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from pzc.compiler.model.boards.board import COMPASS, Board
from pzc.pictures.layout.canvas import Canvas, Pen
from pzc.pictures.layout.inks import FLAG, INKS
from pzc.pictures.layout.metrics import UNIT, text_width
from pzc.pictures.layout.symbols import Stamp, arrow, ship
from pzc.pictures.marks import Caption
from pzc.pictures.plane import Trace, compass_angle, shape_polygons
from pzc.pictures.styles import ship_part

_SIZE = 15
_LINE = 0.5
_PIECE = 0.32  # the width of a cell in a bank
_WIDE = 0.42  # in a fleet, a domino or a vector
_SPOT = 0.25  # and in a picture
_MOST_SHIPS = 6  # of one kind that are all drawn, and not counted
_LABEL_SIZE = 12
_BREAKS = ("(?<=, )", "(?<= )", "")
_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))
_BLANK = Pen(0, stroke="#aaa")
_STEPS = {"n": (0, -1), "s": (0, 1), "e": (1, 0), "w": (-1, 0)}


class _Item(NamedTuple):
    """One thing of a bank: its size in cells, and what draws it from its top left corner."""

    across: float
    down: float
    draw: Callable[[float, float], None]


def draw_legend(canvas: Canvas, legend: list[Caption], board: Board, width: float) -> None:
    """From the origin down, wrapped at `width` cells."""
    y = 0.0
    for caption in legend:
        ink = FLAG if caption.flagged else INKS[caption.role]
        for line in _wrapped(caption.line, width) if caption.line else ():
            canvas.text((0, y + _LINE / 2), line.rstrip(), _SIZE, ink, start=True)
            y += _LINE
        if items := list(_Bank(canvas, board, ink).items(caption)):
            y = _flow(items, width, y + 0.1) + 0.15


def _wrapped(text: str, width: float, breaks: tuple[str, ...] = _BREAKS) -> list[str]:
    """Breaks between the items of a list if it can, else between words, else anywhere."""
    lines, used = [""], 0.0
    for piece in re.split(breaks[0], text):
        needed = text_width(piece.rstrip(), _SIZE)
        if needed > width and breaks[1:]:
            *full, piece = _wrapped(lines.pop() + piece, width, breaks[1:])
            lines, used = [*lines, *full, ""], 0.0
        elif used + needed > width:
            lines, used = [*lines, ""], 0.0
        lines[-1] += piece
        used += text_width(piece, _SIZE)
    return lines


def _flow(items: list[_Item], width: float, y: float) -> float:
    """Draws the items in rows from `y` down, and gives where they end."""
    x, tallest = 0.0, 0.0
    for item in items:
        if x and x + item.across > width:
            x, y, tallest = 0.0, y + tallest + 0.25, 0.0
        item.draw(x, y)
        x, tallest = x + item.across + 0.32, max(tallest, item.down)
    return y + tallest


def _box(left: float, top: float, across: float, down: float) -> Trace:
    return [(left + u * across, top + v * down) for u, v in _CORNERS]


class _Bank:
    def __init__(self, canvas: Canvas, board: Board, ink: str) -> None:
        self.canvas, self.board, self.ink = canvas, board, ink

    def items(self, caption: Caption) -> Iterator[_Item]:
        for shape, count in caption.shapes:
            polygons = shape_polygons(self.board, shape)
            if caption.style != "ship":
                yield self._counted(self._piece(polygons), count)
            elif count > _MOST_SHIPS:
                yield self._counted(self._ship(polygons), count)
            else:
                yield from [self._ship(polygons)] * count
        for label, text in caption.pictures:
            if caption.style in ("dominoes", "vectors"):
                drawer = self._domino if caption.style == "dominoes" else self._vectors
                yield self._headed(drawer(text.split(", ")), label)
            else:
                yield self._headed(self._picture(text.split("/"), caption.style == "dot"), label)

    def _counted(self, item: _Item, count: int) -> _Item:
        label = f"{count}×"
        indent = text_width(label, _SIZE) + 8 / UNIT

        def draw(x: float, y: float) -> None:
            self.canvas.text((x, y + _PIECE / 2), label, _SIZE, self.ink, start=True)
            item.draw(x + indent, y)

        return _Item(indent + item.across, item.down, draw) if count > 1 else item

    def _headed(self, item: _Item, label: str) -> _Item:
        def draw(x: float, y: float) -> None:
            self.canvas.text((x, y + 0.2), label, _LABEL_SIZE, self.ink, start=True)
            item.draw(x, y + 0.4)

        across = max(item.across, text_width(label, _LABEL_SIZE))
        return _Item(across, item.down + 0.4, draw) if label else item

    def _piece(self, polygons: list[Trace]) -> _Item:
        def draw(x: float, y: float) -> None:
            for polygon in polygons:
                laid = [(x + u * _PIECE, y + v * _PIECE) for u, v in polygon]
                self.canvas.polygon(laid, Pen(0, "#bbb", self.ink))

        return _Item(_PIECE * _extent(polygons, 0), _PIECE * _extent(polygons, 1), draw)

    def _ship(self, polygons: list[Trace]) -> _Item:
        cells = sorted(map(min, polygons))

        def draw(x: float, y: float) -> None:
            for u, v in cells:
                part = ship_part([w for w, (i, j) in _STEPS.items() if (u + i, v + j) not in cells])
                spot = (x + (u + 0.5) * _WIDE, y + (v + 0.5) * _WIDE)
                stamp = Stamp(self.canvas, spot, _WIDE * 1.15, self.ink, "", 0)
                if part in COMPASS:
                    stamp.angle, part = compass_angle(part), "end" if len(part) == 1 else "corner"
                ship(stamp, part)

        return _Item(_WIDE * _extent(polygons, 0), _WIDE * _extent(polygons, 1), draw)

    def _domino(self, halves: list[str]) -> _Item:
        half = max(_WIDE, *(text_width(text, _LABEL_SIZE) + 0.1 for text in halves))

        def draw(x: float, y: float) -> None:
            self.canvas.polygon(_box(x, y, 2 * half, _WIDE), Pen(1, stroke=self.ink, width=1.5))
            self.canvas.line([(x + half, y), (x + half, y + _WIDE)], Pen(0, stroke="#888"))
            for middle, text in zip((0.5, 1.5), halves):
                self.canvas.text((x + middle * half, y + _WIDE / 2), text, _LABEL_SIZE, self.ink)

        return _Item(2 * half, _WIDE, draw)

    def _vectors(self, numbers: list[str]) -> _Item:
        """On squared paper, from which they can be read exactly."""
        tips = [(int(across), int(down)) for down, across in zip(numbers[::2], numbers[1::2])]
        xs, ys = ((min(0, *axis), max(0, *axis)) for axis in zip(*tips))

        def draw(x: float, y: float) -> None:
            start = (x - xs[0] * _WIDE, y - ys[0] * _WIDE)
            for u, v in product(range(*xs) or [0], range(*ys) or [0]):
                square = _box(start[0] + u * _WIDE, start[1] + v * _WIDE, _WIDE, _WIDE)
                self.canvas.polygon(square, Pen(0, stroke="#aaa"))
            self.canvas.circle(start, 0.08, Pen(1, self.ink))
            for u, v in tips:
                stamp = Stamp(self.canvas, start, 1, self.ink, "", 1)
                stamp.angle = math.atan2(v, u)
                arrow(stamp, 0, _WIDE * math.hypot(u, v), 0.17)

        return _Item(_WIDE * max(xs[1] - xs[0], 1), _WIDE * max(ys[1] - ys[0], 1), draw)

    def _picture(self, rows: list[str], dotted: bool) -> _Item:
        def draw(x: float, y: float) -> None:
            for i, row in enumerate(rows):
                for j, sign in enumerate(row):
                    left, top = x + j * _SPOT, y + i * _SPOT
                    centre, is_set = (left + _SPOT / 2, top + _SPOT / 2), sign in "#@"
                    pen = Pen(1, "#bbb", self.ink) if is_set and not dotted else _BLANK
                    self.canvas.polygon(_box(left, top, _SPOT, _SPOT), pen)
                    if sign in "o@":
                        self.canvas.circle(centre, _SPOT * 0.4, Pen(2, "#fff", self.ink))
                    if is_set and dotted:
                        self.canvas.circle(centre, _SPOT * 0.3, Pen(3, self.ink))

        return _Item(_SPOT * max(map(len, rows)), _SPOT * len(rows), draw)


def _extent(polygons: list[Trace], axis: int) -> float:
    return max((spot[axis] for polygon in polygons for spot in polygon), default=0)
