"""Pictures as SVG, and as PNG with the `png` extra."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment, Value
from pzc.pictures.marks import Panel, Scene
from pzc.pictures.scene import build_scene
from pzc.pictures.svg.canvas import FONTS, UNIT, Canvas, xml_text
from pzc.pictures.svg.legend import draw_legend
from pzc.pictures.svg.panel import PanelDrawing
from pzc.pictures.svg.png import to_png

__all__ = ["render", "render_scene", "to_png"]

_MARGIN = 10
_GAP = 44
_PAGE = 36 * UNIT  # a row of grids wraps beyond this


class _Block(NamedTuple):
    """Elements, and the box round them in pixels."""

    elements: str
    left: int
    top: int
    width: int
    height: int

    def at(self, x: int, y: int) -> str:
        return f'<g transform="translate({x - self.left} {y - self.top})">\n{self.elements}\n</g>'


def render(
    puzzle: Puzzle,
    solution: Assignment | None = None,
    other: Assignment | None = None,
    marked: Iterable[tuple[str, Value]] = (),
) -> str:
    """`other` is a second solution, drawn beside the first; `marked` holds (name, key) pairs."""
    return render_scene(build_scene(puzzle, solution, other, marked))


def render_scene(scene: Scene) -> str:
    laid, right, y = [], 0, _MARGIN
    drawn = [[(panel, _blocks(panel)) for panel in row] for row in scene.rows]
    if scene.aligned:
        _align([[blocks for panel, blocks in row if panel.grid and panel.title] for row in drawn])
    for row in drawn:
        if len(row) == 2 and all(panel.grid and not panel.title for panel, _ in row):
            _level([blocks for _, blocks in row], 0)
        x, tallest = _MARGIN, 0
        wraps = len(row) > 2 and not scene.aligned
        for panel, blocks in row:
            width = max(block.width for block in blocks)
            if x > _MARGIN and (not panel.grid or (wraps and x + width > _PAGE)):
                x, y, tallest = _MARGIN, y + tallest + _GAP // 2, 0
            down = 0
            for block in blocks:
                laid.append(block.at(x, y + down))
                down += block.height + _MARGIN
            # Two fields of dots, one cell apart, would read as one.
            gap = 2 * _GAP if panel.grid == "dots" else _GAP
            right, x, tallest = max(right, x + width), x + width + gap, max(tallest, down)
        y += tallest + _GAP // 2
    width, height = right + _MARGIN, y - _GAP // 2
    title = f"<title>{xml_text(scene.title)}</title>" if scene.title else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{FONTS}" text-anchor="middle" fill="none" '
        f'stroke-linecap="round" stroke-linejoin="round">{title}\n'
        f'<rect width="{width}" height="{height}" fill="#fff"/>\n' + "\n".join(laid) + "\n</svg>\n"
    )


def _level(row: list[list[_Block]], index: int) -> None:
    top = min((blocks[index].top for blocks in row), default=0)
    for blocks in row:
        board = blocks[index]
        blocks[index] = board._replace(top=top, height=board.top + board.height - top)


def _align(rows: list[list[list[_Block]]]) -> None:
    """Pads each board, the block after its name, to line up with those beside and above it."""
    for row in rows:
        _level(row, 1)
    for i in range(max(map(len, rows))):
        column = [row[i] for row in rows if i < len(row)]
        left = min(blocks[1].left for blocks in column)
        right = max(blocks[1].left + blocks[1].width for blocks in column)
        width = max([right - left] + [block.width for blocks in column for block in blocks])
        for blocks in column:
            blocks[1] = blocks[1]._replace(left=left, width=width)


def _blocks(panel: Panel) -> list[_Block]:
    """The name, the board and the legend."""
    heading, board, legend = Canvas(), Canvas(), Canvas()
    if panel.title:
        heading.text((0, 0), panel.title, 16, "#000", start=True, bold=True)
        heading.cover((0, 0), 0, 0.25)
    unfitted = PanelDrawing(board, panel).draw() if panel.grid else set()
    blocks = _finished(heading) + _finished(board)
    width = max([6.0 if panel.grid else 12.0] + [block.width / UNIT for block in blocks])
    draw_legend(legend, panel.captions(unfitted), panel.board, width)
    return blocks + _finished(legend) or [_Block("", 0, 0, 0, 0)]


def _finished(canvas: Canvas) -> list[_Block]:
    elements = canvas.elements()
    if not elements:
        return []
    left, top, right, bottom = (round(side * UNIT, 3) for side in canvas.box)
    x, y = math.floor(left), math.floor(top)
    return [_Block(elements, x, y, math.ceil(right) - x, math.ceil(bottom) - y)]
