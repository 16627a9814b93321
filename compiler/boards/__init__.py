"""Board geometry."""

from functools import lru_cache

from pzc.compiler.boards.board import Board
from pzc.compiler.boards.folded import CubeBoard, FoldedBoard
from pzc.compiler.boards.graph import GraphBoard
from pzc.compiler.boards.hexagonal import HexBoard
from pzc.compiler.boards.rectangle import RectangleBoard
from pzc.compiler.boards.square import SquareBoard
from pzc.compiler.boards.triangular import TriangleBoard
from pzc.compiler.boards.wrapped import PolarBoard, TorusBoard
from pzc.compiler.values import Place

KINDS: dict[str, type[Board]] = {
    board.kind: board
    for board in (
        SquareBoard,
        HexBoard,
        TriangleBoard,
        TorusBoard,
        PolarBoard,
        CubeBoard,
        FoldedBoard,
        GraphBoard,
    )
}


@lru_cache(maxsize=8)
def make_board(kind: str, height: int, width: int, holes: frozenset[Place] = frozenset()) -> Board:
    if kind == "square" and height and width and not holes:
        return RectangleBoard(height, width)
    return KINDS[kind](height, width, holes)
