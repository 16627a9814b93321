"""Tells a solver what words that were written for a square grid mean on another board."""

import re
from collections.abc import Iterator

from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.usage import enforced_texts, reached
from pzc.grammar.expressions import Call, Name

_THREE_WAYS = "rows and columns are the straight lines of cells, in all three directions"
_OVER_FOLDS = "rows and columns go straight on over the folds"
_LINES = {"hex": _THREE_WAYS, "triangle": _THREE_WAYS, "cube": _OVER_FOLDS, "folded": _OVER_FOLDS}


def glosses(puzzle: Puzzle, told: str) -> Iterator[str]:
    """A sentence for each such word in `told`, the rules as they are worded."""
    board = puzzle.board
    if board.kind in ("square", "torus", "polar", "graph"):
        return
    if "2x2" in told and any(len(x) != 4 for x in board.junctions) and _uses(puzzle, "junctions"):
        yield 'On this grid, "2x2 block" means all the cells that meet at a point inside the grid'
    if board.kind in _LINES and re.search(r"\bcolumns?\b", told, re.IGNORECASE):
        yield f"On this grid, {_LINES[board.kind]}"
    if re.search(r"\bthe eight (cells )?round\b", told):
        yield 'On this grid, "the eight cells round it" means all the cells that touch it'


def _uses(puzzle: Puzzle, builtin: str) -> bool:
    roots = [expr for text in enforced_texts(puzzle.genre) for expr in text]
    found = (x.function if isinstance(x, Call) else x for x in reached(roots, [puzzle.genre]))
    return any(isinstance(x, Name) and (x.name, x.scope) == (builtin, "builtin") for x in found)
