"""Which fixed sets of cells are rectangles."""

from functools import partial
from itertools import count, takewhile

from pzc.compiler.graph.graph import Graph, memoized
from pzc.compiler.model import geometry
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.values import Place


@memoized
def every_block(graph: Graph, board: Board, square: bool) -> dict[frozenset[Place], None]:
    """Each once. Over a fold, a block may be longer than the board's picture is high or wide."""
    blocks = partial(geometry.blocks, board)
    return dict.fromkeys(
        frozenset(block)
        for height in takewhile(lambda height: blocks(height, 1), count(1))
        for width in takewhile(partial(blocks, height), count(1))
        if height == width or not square
        for block in blocks(height, width)
    )


def is_block(graph: Graph, board: Board, cells: frozenset[Place], square: bool) -> bool:
    if board.kind != "square":
        return cells in every_block(graph, board, square)
    rows, columns = [cell.row for cell in cells], [cell.column for cell in cells]
    height = max(rows, default=0) - min(rows, default=0) + 1
    width = max(columns, default=0) - min(columns, default=0) + 1
    return len(cells) == height * width and (height == width or not square)
