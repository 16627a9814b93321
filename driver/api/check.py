"""`check`: whether a puzzle has exactly one solution."""

import time
from functools import partial

from pzc.analysis import verdict
from pzc.api.load import PuzzleLike, as_puzzle
from pzc.api.objects import Result, Solution
from pzc.compiler.model import genre as model
from pzc.faults import TIMED_OUT
from pzc.grammar.diagnostics import PzError
from pzc.grammar.recursion import room_to_recurse
from pzc.workers.calls import within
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
    start = _own_cpu_seconds()
    try:
        found, spent = within(timeout, memory, partial(_decide, puzzle._model, backend, budget))
    except PzError as problem:
        if problem.diagnostics[0].code != TIMED_OUT:
            raise
        return Result(puzzle=puzzle, status="timeout", cpu_s=_own_cpu_seconds() - start)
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
    start = _own_cpu_seconds()
    return verdict.decide(puzzle, backend, budget), _own_cpu_seconds() - start


def _own_cpu_seconds() -> float:
    """Without those of the caller's other threads."""
    return cpu_seconds(time.thread_time)
