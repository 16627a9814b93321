"""Board geometry."""

from functools import lru_cache

from pzc.compiler.boards.board import Board
from pzc.compiler.boards.square import SquareBoard
from pzc.compiler.values import Place

KINDS: dict[str, type[Board]] = {"square": SquareBoard}


@lru_cache(maxsize=8)
def make_board(kind: str, height: int, width: int, holes: frozenset[Place] = frozenset()) -> Board:
    return KINDS[kind](height, width, holes)
