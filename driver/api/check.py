"""`check`: whether a puzzle has exactly one solution."""

import time
from functools import partial

from pzc.analysis import verdict
from pzc.api.limits import attempt
from pzc.api.load import PuzzleLike, as_puzzle
from pzc.api.objects import Result, Solution
from pzc.compiler.model import genre as model
from pzc.grammar.recursion import room_to_recurse
from pzc.workers import Failure, unless_failed
from pzc.workers.worker import cpu_seconds


@room_to_recurse()
def check(
    puzzle: PuzzleLike,
    *,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> Result:
    """Whether the puzzle has exactly one solution."""
    puzzle = as_puzzle(puzzle)
    outcome = attempt(timeout, memory, partial(_decide, puzzle._model, backend, budget))
    if isinstance(outcome, Failure) and outcome.timed_out:
        return Result(puzzle=puzzle, status="timeout", cpu_s=outcome.cpu_s)
    found, spent = unless_failed(outcome)
    return Result(
        puzzle=puzzle,
        status=found.status,
        solutions=tuple(Solution(puzzle, each) for each in found.solutions),
        matches_pinned=verdict.matches_pinned(puzzle._model, found),
        cpu_s=spent,
    )


def _decide(
    puzzle: model.Puzzle, backend: str | None, budget: int | None
) -> tuple[verdict.Verdict, float]:
    start = cpu_seconds(time.thread_time)  # without the caller's other threads
    return verdict.decide(puzzle, backend, budget), cpu_seconds(time.thread_time) - start
