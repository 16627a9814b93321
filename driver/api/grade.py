"""`grade`: one number for how hard a puzzle is."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from pzc.analysis.incremental import Effort
from pzc.api.limits import within
from pzc.api.load import PuzzleLike, as_puzzle
from pzc.api.steps_json import Walkthrough
from pzc.compiler.model import genre as model
from pzc.grammar.recursion import room_to_recurse


@dataclass(frozen=True, kw_only=True)
class Grade:
    """The fields of `pzc grade --json`. With no solution, all but `status` are None."""

    status: str
    grade: float | None
    level: str | None
    hardest: dict[str, Any] | None  # JSON, which callers index freely


@room_to_recurse()
def grade(
    puzzle: PuzzleLike,
    *,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> Grade:
    """Higher is harder, by one formula for all genres. A draft is graded as far as logic goes."""
    effort = Effort(None, backend, budget)
    return within(timeout, memory, partial(grade_puzzle, as_puzzle(puzzle)._model, effort))


def grade_puzzle(puzzle: model.Puzzle, effort: Effort) -> Grade:
    return Grade(**Walkthrough(puzzle, effort).summary())
