"""`minimize`: a puzzle without the clues that it does not need."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial

from pzc.analysis.generate import minimize as remove_clues
from pzc.analysis.incremental import Effort
from pzc.analysis.verdict import find_solutions
from pzc.api.generate import check_symmetry
from pzc.api.limits import within
from pzc.api.load import PuzzleLike, as_puzzle
from pzc.api.objects import Puzzle
from pzc.compiler.model import genre as model
from pzc.grammar.recursion import room_to_recurse
from pzc.outputs.saving import with_pin


@room_to_recurse()
def minimize(
    puzzle: PuzzleLike,
    seed: int = 1,
    *,
    symmetry: str | None = None,
    keep: Iterable[str] = (),
    conflicts: int | None = None,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> Puzzle:
    """The same unique puzzle with fewer clues, and with its solution pinned."""
    check_symmetry(symmetry)
    whole, effort = as_puzzle(puzzle)._model, Effort(conflicts, backend, budget)
    work = partial(thin, whole, seed, effort, symmetry, tuple(keep))
    thinned, undecided = within(timeout, memory, work)
    doubt = f"the budget ran out on {undecided} clues, which may not be needed"
    warnings = whole.warnings + (doubt,) * bool(undecided)
    return Puzzle(replace(thinned, warnings=warnings))


def thin(
    puzzle: model.Puzzle, seed: int, effort: Effort, symmetry: str | None, keep: Collection[str]
) -> tuple[model.Puzzle, int]:
    """The puzzle with fewer clues and its solution pinned, and how many were left undecided."""
    thinned, _, undecided = remove_clues(puzzle, seed, effort, symmetry, keep)
    pins = (puzzle.solution or {}) | (thinned.solution or {})
    if pins != thinned.solution:  # hidden layers were pinned, and fewer clues may change them
        thinned = replace(thinned, solution=pins)
        thinned = with_pin(thinned, find_solutions(thinned, 1, effort.backend, effort.steps)[0])
    return thinned, sum(map(len, undecided))
