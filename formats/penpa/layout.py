"""Places the grids of a scene side by side on one sheet, with their legends underneath."""

import re
import textwrap
from typing import NamedTuple

from pzc.compiler.model.values import Place, Shape
from pzc.formats.penpa.printing import SURFACES
from pzc.formats.penpa.sheet import Sheet, Window, blank_layer, cannot_hold
from pzc.pictures.marks import Caption, Panel

LONGEST_SIDE = 100
_LEGEND_WIDTH = 10
_CHARACTERS_PER_CELL = 3.2
_THIN = 80
_SHORT_GROUP = re.compile(r"\([^()]{1,12}\)")  # such as a domino, which stays on one line
_GLUE = "\0"


class Layout(NamedTuple):
    sheet: Sheet
    windows: dict[str, Window]  # by the panel's title


def check_size(height: int, width: int) -> None:
    if max(height, width) > LONGEST_SIDE:
        raise cannot_hold(f"a sheet of {height}x{width} cells; its limit is {LONGEST_SIDE} a side")


def lay_out(
    panels: list[Panel],
    legends: dict[str, list[Caption]],
    answers: dict[str, list[tuple[Place, int]]],
    host: str,
    labels: dict[str, dict[str, str]],
) -> Layout:
    """Prints the titles and legends too. The tables go by a grid's title.

    Among linked grids, the puzzle's own board stands under the name `host`.

    The windows leave room for every mark outside a board, and for the `answers` that may go there.
    """
    legends = {panel.title: panel.captions() for panel in panels} | legends
    grids = [panel for panel in panels if panel.grid]
    margins = [_margins(panel, answers[panel.title]) for panel in grids]
    top = max((m["os"] for m in margins), default=0) + any(panel.title for panel in grids)
    corners, left, bottom = {}, 0, top
    for panel, margin in zip(grids, margins):
        corners[panel.title] = (top, left + margin["oe"])
        left += margin["oe"] + panel.board.width + margin["ow"] + 1
        bottom = max(bottom, top + panel.board.height + margin["on"])
    texts = [(0, corners[x.title][1], x.title or host) for x in grids if any(corners)]

    def label_of(title: str, caption: Caption) -> str:
        words = labels.get(title, {}).get(caption.name, caption.name)
        return " ".join(filter(None, (title, words))).replace("_", " ") + ": "

    captions = [(label_of(title, x), x) for title, legend in legends.items() for x in legend]
    fits = (left - 1) * _CHARACTERS_PER_CELL
    is_long = any(x.shapes or len(label + x.text) > fits for label, x in captions)
    width = max(left - 1, _LEGEND_WIDTH * is_long, 1)

    pieces: list[list[Place]] = []
    for panel in panels:
        for caption in legends[panel.title]:
            label, room = label_of(panel.title, caption), int(width * _CHARACTERS_PER_CELL)
            # The label stays on one line, by which a reader knows it.
            wrapper = textwrap.TextWrapper(room, initial_indent=label, break_long_words=False)
            glued = _SHORT_GROUP.sub(lambda group: group[0].replace(" ", _GLUE), caption.text)
            for line in wrapper.wrap(glued) or [label.rstrip()]:
                texts.append((bottom, 0, line.replace(_GLUE, " ")))
                bottom += 1
            shapes = [shape for shape, copies in caption.shapes for _ in range(copies)]
            bottom = _flow(shapes, bottom, width, pieces)
    width = max([width, *(cell.column + 1 for piece in pieces for cell in piece)])
    check_size(bottom, width)

    sheet = Sheet(bottom, width, blank_layer(), blank_layer())
    whole = Window(sheet, 0, 0)
    for row, column, text in texts:
        sheet.printed["number"][str(whole.point(Place(row, column)))] = [text, 1, "8"]
    for row, column, _ in (cell for piece in pieces for cell in piece):
        sheet.printed["surface"][str(whole.point(Place(row, column)))] = SURFACES["light"]
        for r, c, part in ((0, 0, "eh"), (1, 0, "eh"), (0, 0, "ev"), (0, 1, "ev")):
            sheet.printed["lineE"][whole.along(Place(row + r, column + c, part))] = _THIN
    return Layout(sheet, {title: Window(sheet, *corner) for title, corner in corners.items()})


def _margins(panel: Panel, answers: list[tuple[Place, int]]) -> dict[str, int]:
    margins = dict.fromkeys(("os", "on", "oe", "ow"), 0)
    for place, rank in answers + [(p, mark.rank) for mark in panel.marks for p in mark.places]:
        if place.part in margins:
            margins[place.part] = max(margins[place.part], rank + 1)
    return margins


def _flow(shapes: list[Shape], top: int, width: int, pieces: list[list[Place]]) -> int:
    """Adds the shapes' cells to `pieces`, in rows from `top`. Gives the first free row."""
    left, bottom = 0, top
    for shape in filter(lambda shape: shape.points, shapes):
        first = min(column for _, column, _ in shape.points)
        breadth = max(column for _, column, _ in shape.points) - first + 1
        if left and left + breadth > width:
            top, left = bottom + 1, 0
        pieces.append([Place(top + row, left + column - first) for row, column, _ in shape.points])
        bottom = max(bottom, *(cell.row + 1 for cell in pieces[-1]))
        left += breadth + 1
    return bottom
