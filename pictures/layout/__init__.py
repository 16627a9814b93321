"""Lays a scene out as a `Page`: plain shapes and texts at known positions, in no file format.

A writer, such as the one for SVG, only has to copy them out.
"""

import math
from dataclasses import dataclass, field

from pzc.pictures.layout.canvas import Canvas, Path, Pen, Text
from pzc.pictures.layout.legend import draw_legend
from pzc.pictures.layout.metrics import UNIT
from pzc.pictures.layout.panel import PanelDrawing
from pzc.pictures.marks import Panel, Scene

_MARGIN = 10
_GAP = 44
_WIDEST = 36 * UNIT  # a row of grids wraps beyond this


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


@dataclass(slots=True)
class Page:
    """A picture. Its size is in pixels, `UNIT` of which make a cell."""

    title: str
    width: int
    height: int
    blocks: list[Block]


def lay_out(scene: Scene) -> Page:
    rows = [[_blocks(panel) for panel in row] for row in scene.rows]
    if scene.aligned:
        _align([[own for own in row if own[0].panel.grid and own[0].panel.title] for row in rows])
    right, y = 0, _MARGIN
    for row in rows:
        if len(row) == 2 and all(blocks[0].kind == "board" for blocks in row):
            _level([blocks[0] for blocks in row])
        x, tallest = _MARGIN, 0
        wraps = len(row) > 2 and not scene.aligned
        for blocks in row:
            grid, width = blocks[0].panel.grid, max(block.width for block in blocks)
            if x > _MARGIN and (not grid or (wraps and x + width > _WIDEST)):
                x, y, tallest = _MARGIN, y + tallest + _GAP // 2, 0
            down = 0
            for block in blocks:
                block.x, block.y = x, y + down
                down += block.height + _MARGIN
            # Two fields of dots, one cell apart, would read as one.
            gap = 2 * _GAP if grid == "dots" else _GAP
            right, x, tallest = max(right, x + width), x + width + gap, max(tallest, down)
        y += tallest + _GAP // 2
    placed = [block for row in rows for blocks in row for block in blocks]
    return Page(scene.title, right + _MARGIN, y - _GAP // 2, placed)


def _level(boards: list[Block]) -> None:
    """Pads the boards at the top, so that their first rows line up."""
    top = min((board.top for board in boards), default=0)
    for board in boards:
        board.top, board.height = top, board.top + board.height - top


def _align(rows: list[list[list[Block]]]) -> None:
    """Pads each board, the block after its heading, to line up with those beside and above it."""
    for row in rows:
        _level([blocks[1] for blocks in row])
    for i in range(max(map(len, rows))):
        column = [row[i] for row in rows if i < len(row)]
        left = min(blocks[1].left for blocks in column)
        right = max(blocks[1].left + blocks[1].width for blocks in column)
        width = max([right - left] + [block.width for blocks in column for block in blocks])
        for blocks in column:
            blocks[1].left, blocks[1].width = left, width


def _blocks(panel: Panel) -> list[Block]:
    heading, board, legend = Canvas(), Canvas(), Canvas()
    if panel.title:
        heading.text((0, 0), panel.title, 16, "#000", start=True, bold=True)
        heading.cover((0, 0), 0, 0.25)
    unfitted = PanelDrawing(board, panel).draw() if panel.grid else set()
    blocks = _block("heading", panel, heading) + _block("board", panel, board)
    width = max([6.0 if panel.grid else 12.0] + [block.width / UNIT for block in blocks])
    draw_legend(legend, panel.captions(unfitted), panel.board, width)
    return blocks + _block("legend", panel, legend) or [Block("legend", panel)]


def _block(kind: str, panel: Panel, canvas: Canvas) -> list[Block]:
    """What the canvas holds, or nothing if it is empty."""
    paths = canvas.paths()
    if not (paths or canvas.texts):
        return []
    left, top, right, bottom = (round(side * UNIT, 3) for side in canvas.box)
    x, y = math.floor(left), math.floor(top)
    width, height = math.ceil(right) - x, math.ceil(bottom) - y
    return [Block(kind, panel, paths, canvas.texts, x, y, width, height)]
