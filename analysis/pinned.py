"""The solution that an author wrote into a puzzle."""

from pzc.compiler.model import Puzzle
from pzc.compiler.values import Assignment


def pinned_solution(puzzle: Puzzle) -> Assignment:
    """What its `solution:` blocks say, those of its grids included. Empty if it has none."""
    pinned = dict(puzzle.solution or {})
    for grid_name, grid in puzzle.grids.items():
        pinned |= {f"{grid_name}.{name}": value for name, value in pinned_solution(grid).items()}
    return pinned
