"""Board geometry."""

from functools import lru_cache

from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.boards.folded import CubeBoard, FoldedBoard
from pzc.compiler.model.boards.graph import GraphBoard
from pzc.compiler.model.boards.hexagonal import HexBoard
from pzc.compiler.model.boards.quartered import QuarteredBoard
from pzc.compiler.model.boards.rectangle import RectangleBoard
from pzc.compiler.model.boards.square import SquareBoard
from pzc.compiler.model.boards.triangular import TriangleBoard
from pzc.compiler.model.boards.wrapped import PolarBoard, TorusBoard
from pzc.compiler.model.values import Place

BOARDS_KEPT = 32  # with their tables, which a batch or a draft's next version needs again
KINDS: dict[str, type[Board]] = {
    board.kind: board
    for board in (
        SquareBoard,
        HexBoard,
        TriangleBoard,
        QuarteredBoard,
        TorusBoard,
        PolarBoard,
        CubeBoard,
        FoldedBoard,
        GraphBoard,
    )
}


@lru_cache(maxsize=BOARDS_KEPT)
def make_board(kind: str, height: int, width: int, holes: frozenset[Place] = frozenset()) -> Board:
    if kind == "square" and height and width and not holes:
        return RectangleBoard(height, width)
    return KINDS[kind](height, width, holes)
