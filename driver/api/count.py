"""`count`: the number of a puzzle's solutions."""

from functools import partial

from pzc.analysis import verdict
from pzc.api.limits import within
from pzc.api.load import PuzzleLike, as_puzzle
from pzc.grammar.recursion import room_to_recurse


@room_to_recurse()
def count(
    puzzle: PuzzleLike,
    *,
    limit: int | None = None,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> int:
    """The number of solutions, or `limit` if there are at least that many."""
    if limit is not None and limit < 0:
        raise ValueError("`limit` must not be negative")
    work = partial(verdict.count_solutions, as_puzzle(puzzle)._model, limit, backend, budget)
    return within(timeout, memory, work)
