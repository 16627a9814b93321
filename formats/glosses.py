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
    """A sentence for each square-grid word in `told`, the wording of the puzzle's rules.

    A word is explained only if the rules use the built-in that gives it that meaning.
    """
    board = puzzle.board
    if board.kind in ("square", "torus", "polar", "graph"):
        return
    used = _builtins_used(puzzle)
    if "2x2" in told and "junctions" in used and any(len(x) != 4 for x in board.junctions):
        yield 'On this grid, "2x2 block" means all the cells that meet at a point inside the grid'
    means_lines = used & {"lines", "ray"} and not used & {"rows", "columns", "column"}
    if means_lines and board.kind in _LINES and re.search(r"\bcolumns?\b", told, re.IGNORECASE):
        yield f"On this grid, {_LINES[board.kind]}"
    if used & {"surrounding", "around"} and re.search(r"\bthe eight (cells )?round\b", told):
        yield 'On this grid, "the eight cells round it" means all the cells that touch it'


def _builtins_used(puzzle: Puzzle) -> set[str]:
    roots = [expr for text in enforced_texts(puzzle.genre) for expr in text]
    found = (x.function if isinstance(x, Call) else x for x in reached(roots, [puzzle.genre]))
    return {x.name for x in found if isinstance(x, Name) and x.scope == "builtin"}
