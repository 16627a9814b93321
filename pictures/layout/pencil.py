"""Draws the marks of the kind "pencil": dots, crosses, ties, rings, queries and candidates."""

import math

from pzc.pictures.colours import paint
from pzc.pictures.layout.canvas import Canvas, Pen
from pzc.pictures.layout.inks import INKS, LINE, SYMBOL, WHITE, spots_of
from pzc.pictures.layout.metrics import UNIT, text_width
from pzc.pictures.marks import Mark
from pzc.pictures.plane import Plane, Spot, between, middle

_CROSS = "#c55"
_QUERY = "#d60"
_LARGEST = 13  # pixels, for a candidate
_BOX = 0.78  # the share of a cell that candidates take, which keeps them inside a cage


def draw_pencil(canvas: Canvas, plane: Plane, mark: Mark) -> None:
    if mark.form == "tie":
        _tie(canvas, plane, mark)
        return
    for x, y in _spots(plane, mark):
        if mark.place.kind == "side":
            canvas.cover((x, y), 0.45, 0.45)
        if mark.form == "dot":
            ink = WHITE if mark.inverse else paint(mark.colour or "green")
            radius, level = (0.06, SYMBOL + 0.9) if mark.slot else (0.085, LINE - 0.1)
            canvas.circle((x, y), radius, Pen(level, ink))
        elif mark.form == "cross":
            whole = len(mark.places) == 1 and mark.place.kind == "cell" and not mark.slot
            arm, pen = 0.16 if whole else 0.075, Pen(LINE + 0.6, stroke=_CROSS, width=1.5)
            canvas.line([(x - arm, y - arm), (x + arm, y + arm)], pen)
            canvas.line([(x - arm, y + arm), (x + arm, y - arm)], pen)
        elif mark.form == "ring":
            canvas.circle((x, y), 0.17, Pen(LINE + 0.6, WHITE, INKS["answer"], 1.5))
        elif mark.form == "query":
            small = len(mark.places) > 1 or mark.place.kind in ("edge", "vertex") or mark.slot
            if small and not mark.slot:
                canvas.circle((x, y), 0.14, Pen(LINE + 0.5, WHITE))
            canvas.text((x, y), "?", 12 if small else 20, _QUERY, bold=True)
        else:
            _notes(canvas, plane, mark, (x, y))


def _spots(plane: Plane, mark: Mark) -> list[Spot]:
    if len(mark.places) == 1:
        return spots_of(plane, mark._replace(slot="") if mark.form == "notes" else mark, 0.33)
    a, b = mark.places
    trace = plane.route(a, b)[0]
    # Two slanting links may share their middle.
    slanting = plane.tiled and "side" not in (a.kind, b.kind)
    return [between(trace[0], trace[-1], 0.36) if slanting else middle(trace)]


def _tie(canvas: Canvas, plane: Plane, mark: Mark) -> None:
    """A short stroke across the edge."""
    a, b = mark.places
    pen, route = Pen(LINE, stroke=paint("green"), width=2), plane.route(a, b)
    start, end = route[0][0], route[-1][-1]
    for centre, trace in ((start, route[0]), (end, route[-1][::-1])):
        edge = trace[1] if len(route) > 1 or len(trace) > 2 else between(start, end)
        canvas.line([between(centre, edge, 0.62), edge], pen)


def _notes(canvas: Canvas, plane: Plane, mark: Mark, spot: Spot) -> None:
    """In the rows and columns that let them be largest. `size` is their share of the height."""
    items, place = mark.items, mark.place
    side = _BOX * plane.room(place) * (1 if plane.square else 0.9)
    if place.kind in ("edge", "vertex"):
        side = 0.5
        canvas.circle(spot, 0.25, Pen(LINE + 0.5, WHITE))
    height = side * mark.size
    lowered = {"n": -1, "s": 1}.get(mark.slot, 0) * ((side - height) / 2 + 0.06)
    widest = max(text_width(item, 1) for item in items if item) if any(items) else 1
    widest *= 1.25 if max(map(len, items)) > 1 else 0.9

    def size_for(columns: int) -> float:
        rows = math.ceil(len(items) / columns)
        return min(_LARGEST, side / columns / widest, 1.1 * height / rows * UNIT)

    square = math.ceil(math.sqrt(len(items)))
    choices = range(len(items), 0, -1) if mark.slot or all(items) else [max(square, 3)]
    columns = min(max(choices, key=size_for), len(items))
    if not mark.slot and len(items) > 3 and max(map(len, items)) == 1:
        columns = max(square, 3)  # whether or not there are gaps, so that no value moves
    size, rows = max(size_for(columns), 6), math.ceil(len(items) / columns)
    across = min(side / columns, max(widest * size * 1.1, 0.26))
    down = min(height / rows, 0.3)
    ink = paint(mark.colour) if mark.colour else WHITE if mark.inverse else INKS["answer"]
    for i, item in enumerate(items):
        x = spot[0] + (i % columns - (columns - 1) / 2) * across
        y = spot[1] + (i // columns - (rows - 1) / 2) * down + lowered
        if item:
            canvas.text((x, y), item, size, ink)
