"""Places boards that belong together: assembled into one, or facing each other across gaps."""

from itertools import accumulate, pairwise

from pzc.pictures.layout.blocks import Block, Drawn, heading_block
from pzc.pictures.layout.inks import RANK
from pzc.pictures.layout.metrics import MARGIN, UNIT
from pzc.pictures.marks import Caption


def assembled(pieces: list[Drawn]) -> list[Block]:
    """The board that holds them, if there is one, lies underneath."""
    ordered = sorted(pieces, key=lambda each: each.panel.label is not None)
    boards = [each.board for each in ordered if each.board]
    for board in boards:
        down, across = board.panel.offset or (0, 0)
        _put(board, across * UNIT, down * UNIT)
    state = boards[-1].panel.title.partition(", ")[2]
    headings = heading_block(boards[-1].panel, state)
    for heading in headings:
        heading.x = min(board.x for board in boards)
        heading.y = min(board.y for board in boards) - heading.height - MARGIN
    return headings + boards


def across_gaps(array: list[list[Drawn]]) -> list[Block]:
    """A gap is one cell wide, or as wide as its marks need. No heading stands in one."""
    rows = [[each.board for each in row if each.board] for row in array]
    columns = [[row[j] for row in rows if j < len(row)] for j in range(max(map(len, rows)))]
    xs, ys = _starts(columns, across=True), _starts(rows, across=False)
    for row, y in zip(rows, ys):
        for board, x in zip(row, xs):
            _put(board, x, y)
    blocks = [board for row in rows for board in row]
    top, bottom = min(board.y for board in blocks), max(board.bottom for board in blocks)
    for i in sorted({0, len(rows) - 1}):
        for board, x in zip(rows[i], xs):
            for heading in heading_block(board.panel, board.panel.heading):
                heading.x = x
                heading.y = bottom + MARGIN if i else top - MARGIN - heading.height
                blocks.append(heading)
    return blocks


def row_lists(array: list[list[Drawn]]) -> list[Caption]:
    """Names the grids that have gaps both above and below."""
    return [
        Caption("grids", ", ".join(x.panel.label or "-" for x in row), label=f"Row {number}")
        for number, row in enumerate(array[1:-1], 2)
        if any(each.panel.label for each in row)
    ]


def _put(board: Block, x: int, y: int) -> None:
    """So that its origin is there."""
    board.x, board.y = x + board.left, y + board.top


def _starts(lines: list[list[Block]], across: bool) -> list[int]:
    """Where each column of boards starts, or each row."""
    steps = (
        max(_size(board, across) for board in near)
        + max(_gap(*pair, across) for pair in zip(near, far))
        for near, far in pairwise(lines)
    )
    return list(accumulate(steps, initial=0))


def _size(block: Block, across: bool) -> int:
    return UNIT * (block.panel.board.width if across else block.panel.board.height)


def _gap(near: Block, far: Block, across: bool) -> int:
    """One cell, unless a line has several marks there. Then each side keeps its own near."""
    after = (near.left + near.width if across else near.top + near.height) - _size(near, across)
    before = -(far.left if across else far.top)
    if far.panel.key_lines or far.panel.margins or near.panel.margins:
        return max(UNIT, after + before + MARGIN)
    one, two = _depths(near, "ow" if across else "on"), _depths(far, "oe" if across else "os")
    depths = [max(side.values(), default=0) for side in (one, two)]
    is_crowded = one.keys() & two.keys() or max(depths) > 1
    return max(UNIT, after, before, round((sum(depths) + RANK) * UNIT) if is_crowded else 0)


def _depths(block: Block, part: str) -> dict[int, float]:
    """For each row or column, how many cells its marks take on one side."""
    found: dict[int, float] = {}
    for mark in block.panel.marks:
        for place in (place for place in mark.places if place.part == part):
            line = place.row if part in ("oe", "ow") else place.column
            found[line] = max(found.get(line, 0), 1 + RANK * mark.rank)
    return found
