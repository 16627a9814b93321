"""The parts of a page: each panel's heading, board and legend, drawn but not yet placed."""

import math
from dataclasses import dataclass, field

from pzc.pictures.layout.canvas import Canvas, Path, Pen, Text
from pzc.pictures.layout.legend import draw_legend
from pzc.pictures.layout.metrics import UNIT
from pzc.pictures.layout.panel import PanelDrawing
from pzc.pictures.marks import Caption, Panel


@dataclass(slots=True)
class Block:
    """The heading, board or legend of one panel.

    Its paths and texts are placed in cells from the block's own origin, which for a board is that
    of `Board.position`. `left` and `top` say where its box starts, in pixels from that origin, and
    `x` and `y` where the box stands on the page.
    """

    kind: str  # heading, board or legend
    panel: Panel
    paths: dict[Pen, list[Path]] = field(default_factory=dict)  # from the paper up
    texts: list[Text] = field(default_factory=list)  # on top of the paths
    left: int = 0
    top: int = 0
    width: int = 0
    height: int = 0
    x: int = 0
    y: int = 0

    @property
    def origin(self) -> tuple[int, int]:
        """On the page, in pixels."""
        return self.x - self.left, self.y - self.top

    @property
    def bottom(self) -> int:
        return self.y + self.height


@dataclass(slots=True)
class Drawn:
    """A panel's board, if it has one, and what its legend has yet to say."""

    panel: Panel
    board: Block | None
    captions: list[Caption]


def drawn(panel: Panel) -> Drawn:
    if not panel.grid:
        return Drawn(panel, None, panel.captions())
    drawing = PanelDrawing(canvas := Canvas(), panel)
    captions = panel.captions(drawing.draw())
    captions = [x for x in captions if x.name not in drawing.explained] + drawing.key
    return Drawn(panel, next(iter(_block("board", panel, canvas)), None), captions)


def heading_block(panel: Panel, text: str) -> list[Block]:
    canvas = Canvas()
    if text:
        canvas.text((0, 0), text, 16, "#000", start=True, bold=True)
        canvas.cover((0, 0), 0, 0.25)
    return _block("heading", panel, canvas)


def legend_block(panel: Panel, captions: list[Caption], width: float) -> list[Block]:
    """It is wrapped at `width` cells."""
    draw_legend(canvas := Canvas(), captions, panel.board, width)
    return _block("legend", panel, canvas)


def _block(kind: str, panel: Panel, canvas: Canvas) -> list[Block]:
    """What the canvas holds, or nothing if it is empty."""
    paths = canvas.paths()
    if not (paths or canvas.texts):
        return []
    left, top, right, bottom = (round(side * UNIT, 3) for side in canvas.box)
    x, y = math.floor(left), math.floor(top)
    width, height = math.ceil(right) - x, math.ceil(bottom) - y
    return [Block(kind, panel, paths, canvas.texts, x, y, width, height)]
