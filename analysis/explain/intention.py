"""Whether the pinned solution is one, and if not, what it breaks."""

from typing import NamedTuple

from pzc.analysis.incremental import Effort, IncrementalSolver, Undecided
from pzc.analysis.search import answers_only
from pzc.analysis.shrinking import trying
from pzc.analysis.verdict import Verdict
from pzc.analysis.verify import judge_as_far_as_written
from pzc.compiler.evaluate import Violation
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment


class Intention(NamedTuple):
    """`solution` is a whole one that has the pinned answer layers. `valid` is None if undecided.

    `completed` says that layers which are not pinned were filled in to find the violations.
    """

    valid: bool | None
    solution: Assignment | None = None
    violations: tuple[Violation, ...] = ()
    completed: bool = False


def intention_of(puzzle: Puzzle, verdict: Verdict, effort: Effort) -> Intention | None:
    pinned = answers_only(puzzle, puzzle.solution or {})
    if not pinned:
        return None
    for solution in verdict.solutions:
        if _agrees(solution, pinned):
            return Intention(True, solution)
    if verdict.status == "multiple":
        try:
            found = _completion(puzzle, pinned, effort)
        except Undecided:
            return Intention(None)
        if found is not None and _agrees(found, pinned):
            return Intention(True, found)
    with trying():
        wrong = judge_as_far_as_written(puzzle, pinned, effort, known_wrong=True)
        return Intention(False, None, tuple(wrong.violations), bool(wrong.filled))
    return Intention(False)


def _agrees(solution: Assignment, pinned: Assignment) -> bool:
    return all(solution.get(name) == value for name, value in pinned.items())


def _completion(puzzle: Puzzle, pinned: Assignment, effort: Effort) -> Assignment | None:
    with IncrementalSolver(puzzle, effort) as solver:
        for literal in solver.pins(pinned):
            solver.search.add([literal])
        return next(solver.solutions(), None)
