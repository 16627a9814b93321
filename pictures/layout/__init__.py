"""Lays a scene out as a `Page`: plain shapes and texts at known positions, in no file format.

A writer, such as the one for SVG, only has to copy them out.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from pzc.pictures.layout.blocks import Block, Drawn, drawn, heading_block, legend_block
from pzc.pictures.layout.joining import across_gaps, assembled, row_lists
from pzc.pictures.layout.metrics import MARGIN, UNIT
from pzc.pictures.marks import Caption, Panel, Scene
from pzc.pictures.plane import Plane

__all__ = ["Block", "Page", "lay_out"]

_GAP = 44
_WIDEST = 36 * UNIT  # a row of grids wraps beyond this


@dataclass(slots=True)
class Page:
    """A picture. Its size is in pixels, `UNIT` of which make a cell."""

    title: str
    width: int
    height: int
    blocks: list[Block]


def lay_out(scene: Scene) -> Page:
    placed: list[Block] = []
    y = MARGIN
    for panels in _states(scene.rows):
        rows = [list(map(drawn, row)) for row in panels]
        for blocks in _bands(scene, rows):
            left, top = min(block.x for block in blocks), min(block.y for block in blocks)
            for block in blocks:
                block.x, block.y = block.x - left + MARGIN, block.y - top + y
            placed += blocks
            y = max(block.bottom for block in blocks) + MARGIN + _GAP // 2
    right = max((block.x + block.width for block in placed), default=0)
    return Page(scene.title, right + MARGIN, max(y - _GAP // 2, MARGIN), placed)


def _states(rows: list[list[Panel]]) -> Iterator[list[list[Panel]]]:
    """Cuts the rows where the grids of a linked puzzle start again, as for a second solution."""
    state, seen = list[list[Panel]](), set[str]()
    for row in filter(None, rows):
        names = {panel.title.partition(",")[0] for panel in row if panel.label is not None}
        if names & seen:
            yield state
            state, seen = [], set()
        state.append(row)
        seen |= names
    yield state


def _bands(scene: Scene, rows: list[list[Drawn]]) -> Iterator[list[Block]]:
    """Groups of blocks that are placed among themselves, and go one under another."""
    every = [each for row in rows for each in row]
    boards = [each for each in every if each.board]
    grids = [each for each in boards if each.panel.label is not None]
    notes = [(grids[0].panel, "Each grid", shared)] if (shared := _take_shared(grids)) else []
    if grids and all(each.panel.offset for each in boards):
        blocks, rest = assembled(boards), [x for x in every if x.panel.label is None]
        notes += [(x.panel, x.panel.heading, x.captions) for x in grids]
    elif grids == boards != [] and scene.linked and all(Plane(x.panel.board).square for x in grids):
        array = [own for row in rows if (own := [each for each in row if each.board])]
        blocks, rest = across_gaps(array), [each for each in every if not each.board]
        notes.insert(0, (grids[0].panel, "", row_lists(array)))
        for i, row in enumerate(array, 1):
            names = (x.panel.label or f"Row {i}, grid {j}" for j, x in enumerate(row, 1))
            notes += [(x.panel, name, x.captions) for x, name in zip(row, names)]
    else:
        blocks, rest = _flowed(rows, scene.aligned), []
    notes += [(each.panel, "", each.captions) for each in rest]
    if blocks:
        yield blocks
    across = max((x.x + x.width for x in blocks), default=0) - min((x.x for x in blocks), default=0)
    for panel, heading, captions in (note for note in notes if note[2]):
        legend = legend_block(panel, captions, max(across / UNIT, 6))
        if column := heading_block(panel, heading) + legend:
            _stack(column, 0, 0)
            yield column


def _take_shared(grids: list[Drawn]) -> list[Caption]:
    """What is printed under every one of several grids is said once."""
    first, *others = [each.captions for each in grids] or [[]]
    shared = [x for x in first if others and all(x in captions for captions in others)]
    for each in grids:
        each.captions = [caption for caption in each.captions if caption not in shared]
    return shared


def _flowed(drawings: list[list[Drawn]], aligned: bool) -> list[Block]:
    """Each panel under its heading and over its legend, in rows that wrap unless `aligned`."""
    rows = [[_blocks(each) for each in row] for row in drawings]
    if aligned:
        _align([[own for own in row if own[0].panel.grid and own[0].panel.title] for row in rows])
    y = 0
    for row in rows:
        if len(row) == 2 and all(blocks[0].kind == "board" for blocks in row):
            _level([blocks[0] for blocks in row])
        x, tallest = 0, 0
        wraps = len(row) > 2 and not aligned
        for blocks in row:
            grid, width = blocks[0].panel.grid, max(block.width for block in blocks)
            if x and (not grid or (wraps and x + width > _WIDEST)):
                x, y, tallest = 0, y + tallest + _GAP // 2, 0
            tallest = max(tallest, _stack(blocks, x, y))
            # Two fields of dots, one cell apart, would read as one.
            x += width + (2 * _GAP if grid == "dots" else _GAP)
        y += tallest + _GAP // 2
    return [block for row in rows for blocks in row for block in blocks]


def _stack(blocks: list[Block], x: int, y: int) -> int:
    """Puts each under the last, and gives the height that they take."""
    down = 0
    for block in blocks:
        block.x, block.y = x, y + down
        down += block.height + MARGIN
    return down


def _level(boards: list[Block]) -> None:
    """Pads the boards at the top, so that their first rows line up."""
    top = min((board.top for board in boards), default=0)
    for board in boards:
        board.top, board.height = top, board.top + board.height - top


def _align(rows: list[list[list[Block]]]) -> None:
    """Pads each board to line up with those beside and above it."""

    def boards(panels: list[list[Block]]) -> list[Block]:
        return [block for blocks in panels for block in blocks if block.kind == "board"]

    for row in rows:
        _level(boards(row))
    for i in range(max(map(len, rows), default=0)):
        column = [row[i] for row in rows if i < len(row)]
        left = min(board.left for board in boards(column))
        right = max(board.left + board.width for board in boards(column))
        width = max([right - left] + [block.width for blocks in column for block in blocks])
        for board in boards(column):
            board.left, board.width = left, width


def _blocks(each: Drawn) -> list[Block]:
    panel = each.panel
    blocks = heading_block(panel, panel.heading) + ([each.board] if each.board else [])
    width = max([6.0 if panel.grid else 12.0] + [block.width / UNIT for block in blocks])
    return blocks + legend_block(panel, each.captions, width) or [Block("legend", panel)]
