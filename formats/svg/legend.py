"""Draws what stands under a board: scalars, word lists and banks of shapes."""

import textwrap

from pzc.compiler.boards.board import Board
from pzc.compiler.values import Shape
from pzc.formats.marks import Caption
from pzc.formats.plane import Trace, shape_polygons
from pzc.formats.svg.canvas import UNIT, Canvas, Pen, text_width
from pzc.formats.svg.panel import FLAG, INKS

_SIZE = 15
_LINE = 0.5
_PIECE = 0.32  # the width of a cell in a bank


def draw_legend(canvas: Canvas, legend: list[Caption], board: Board, width: float) -> None:
    """From the origin down, wrapped at `width` cells."""
    y = 0.0
    for caption in legend:
        ink = FLAG if caption.flagged else INKS[caption.role]
        name = caption.name.replace("_", " ")
        text = f"{name}: {caption.text}"
        letters = int(len(text) * width / text_width(text, _SIZE))
        for line in textwrap.wrap(text, max(letters, 12), break_on_hyphens=False):
            canvas.text((0, y + _LINE / 2), line, _SIZE, ink, start=True)
            y += _LINE
        if caption.shapes:
            y = _bank(canvas, caption.shapes, board, width, y + 0.1, ink) + 0.15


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
        indent = text_width(label, _SIZE) + 4 / UNIT if label else 0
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
