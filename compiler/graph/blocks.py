"""Which fixed sets of cells are rectangles."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import count, takewhile

from pzc.compiler.graph.graph import Graph, memoized
from pzc.compiler.model import geometry
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.values import Place


def blocks_of(board: Board, square: bool) -> Iterator[frozenset[Place]]:
    """Each once. Over a fold, a block may be longer than the board's picture is high or wide."""
    blocks, seen = cache(partial(geometry.blocks, board)), set()
    for height in takewhile(lambda height: blocks(height, 1), count(1)):
        for width in takewhile(partial(blocks, height), count(1)):
            for block in map(frozenset, blocks(height, width)):
                if block not in seen and (height == width or not square):
                    seen.add(block)
                    yield block


@memoized
def every_block(graph: Graph, board: Board, square: bool) -> dict[frozenset[Place], None]:
    return dict.fromkeys(blocks_of(board, square))


def is_block(graph: Graph, board: Board, cells: frozenset[Place], square: bool) -> bool:
    if board.kind != "square":
        return cells in every_block(graph, board, square)
    rows, columns = [cell.row for cell in cells], [cell.column for cell in cells]
    height = max(rows, default=0) - min(rows, default=0) + 1
    width = max(columns, default=0) - min(columns, default=0) + 1
    return len(cells) == height * width and (height == width or not square)
