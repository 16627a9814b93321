"""Draws what stands under a board: scalars, word lists and banks of shapes."""

import re

from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.values import Shape
from pzc.pictures.layout.canvas import Canvas, Pen
from pzc.pictures.layout.inks import FLAG, INKS
from pzc.pictures.layout.metrics import UNIT, text_width
from pzc.pictures.marks import Caption
from pzc.pictures.plane import Trace, shape_polygons

_SIZE = 15
_LINE = 0.5
_PIECE = 0.32  # the width of a cell in a bank
_SPOT = 0.25  # and in a picture
_LABEL_SIZE = 12
_BREAKS = ("(?<=, )", "(?<= )", "")
_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))


def draw_legend(canvas: Canvas, legend: list[Caption], board: Board, width: float) -> None:
    """From the origin down, wrapped at `width` cells."""
    y = 0.0
    for caption in legend:
        ink = FLAG if caption.flagged else INKS[caption.role]
        name = caption.name.replace("_", " ")
        text = f"{name}: {'' if caption.pictures else caption.text}"
        for line in _wrapped(text, width):
            canvas.text((0, y + _LINE / 2), line.rstrip(), _SIZE, ink, start=True)
            y += _LINE
        if caption.shapes:
            y = _bank(canvas, caption.shapes, board, width, y + 0.1, ink) + 0.15
        if caption.pictures:
            y = _pictures(canvas, caption.pictures, width, y + 0.1, ink) + 0.15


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


def _pictures(
    canvas: Canvas, pictures: tuple[tuple[str, str], ...], width: float, y: float, ink: str
) -> float:
    x, tallest = 0.0, 0.0
    for label, picture in pictures:
        rows = picture.split("/")
        across = max(_SPOT * max(map(len, rows)), text_width(label, _LABEL_SIZE))
        if x and x + across > width:
            x, y, tallest = 0.0, y + tallest + 0.25, 0.0
        head = 0.4 if label else 0.0
        if label:
            canvas.text((x, y + head / 2), label, _LABEL_SIZE, ink, start=True)
        for i, row in enumerate(rows):
            for j, sign in enumerate(row):
                left, top = x + j * _SPOT, y + head + i * _SPOT
                box = [(left + u * _SPOT, top + v * _SPOT) for u, v in _CORNERS]
                canvas.polygon(box, Pen(1, "#bbb", ink) if sign in "#@" else Pen(0, stroke="#ccc"))
                if sign in "o@":
                    centre = (left + _SPOT / 2, top + _SPOT / 2)
                    canvas.circle(centre, _SPOT * 0.4, Pen(2, "#fff", ink))
        x, tallest = x + across + 0.3, max(tallest, head + _SPOT * len(rows))
    return y + tallest


def _bank(
    canvas: Canvas,
    bank: tuple[tuple[Shape, int], ...],
    board: Board,
    width: float,
    y: float,
    ink: str,
) -> float:
    x, tallest = 0.0, 0.0
    for shape, count in bank:
        polygons = shape_polygons(board, shape)
        across, down = (_PIECE * _extent(polygons, axis) for axis in (0, 1))
        label = f"{count}×" if count > 1 else ""
        indent = text_width(label, _SIZE) + 8 / UNIT if label else 0
        if x and x + indent + across > width:
            x, y, tallest = 0.0, y + tallest + 0.25, 0.0
        if label:
            canvas.text((x, y + _PIECE / 2), label, _SIZE, ink, start=True)
        for polygon in polygons:
            laid = [(x + indent + u * _PIECE, y + v * _PIECE) for u, v in polygon]
            canvas.polygon(laid, Pen(0, "#bbb", ink))
        x, tallest = x + indent + across + 0.35, max(tallest, down)
    return y + tallest


def _extent(polygons: list[Trace], axis: int) -> float:
    return max((spot[axis] for polygon in polygons for spot in polygon), default=0)
