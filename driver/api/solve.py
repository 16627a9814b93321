"""`solve`: one solution of a puzzle."""

from functools import partial

from pzc.analysis import verdict
from pzc.api.limits import within
from pzc.api.load import PuzzleLike, as_puzzle
from pzc.api.objects import Solution
from pzc.compiler.model import genre as model
from pzc.compiler.model.values import Assignment
from pzc.grammar.recursion import room_to_recurse


@room_to_recurse()
def solve(
    puzzle: PuzzleLike,
    *,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> Solution | None:
    """A solution, which need not be the only one, or None if there is none."""
    puzzle = as_puzzle(puzzle)
    found = within(timeout, memory, partial(_solve, puzzle._model, backend, budget))
    return Solution(puzzle, found[0]) if found else None


def _solve(puzzle: model.Puzzle, backend: str | None, budget: int | None) -> list[Assignment]:
    found = verdict.find_solutions(puzzle, 1, backend, budget)
    if found:
        verdict.refuse_wrong_pin(puzzle, found[0], backend, budget)
    return found
