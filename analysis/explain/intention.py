"""Whether the pinned solution is one, and if not, what it breaks."""

from contextlib import suppress
from typing import NamedTuple

from pzc.analysis import editing
from pzc.analysis.incremental import Effort, IncrementalSolver, Undecided
from pzc.analysis.search import answers_only
from pzc.analysis.shrinking import trying
from pzc.analysis.verdict import Verdict
from pzc.compiler.evaluate import Evaluation, Violation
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
    completed = pinned.keys() != editing.layers_of(puzzle, "answer", "hidden").keys()
    whole = _best_completion(puzzle, pinned, effort) | pinned if completed else pinned
    with trying():
        return Intention(False, None, tuple(Evaluation(puzzle, whole).violations()), completed)
    return Intention(False)


def _agrees(solution: Assignment, pinned: Assignment) -> bool:
    return all(solution.get(name) == value for name, value in pinned.items())


def _completion(puzzle: Puzzle, pinned: Assignment, effort: Effort) -> Assignment | None:
    with IncrementalSolver(puzzle, effort) as solver:
        for literal in solver.pins(pinned):
            solver.search.add([literal])
        return next(solver.solutions(), None)


def _best_completion(puzzle: Puzzle, pinned: Assignment, effort: Effort) -> Assignment:
    """The other layers, so chosen that no further rule or kind of clue could hold as well."""
    names = [*editing.rules_of(puzzle), *editing.clues_of(puzzle)]
    broken, best = set(names), None
    for name in (None, *names):
        with trying(), suppress(Undecided):
            found = _completion(editing.unenforced(puzzle, broken - {name}), pinned, effort)
            if found is not None:
                broken, best = broken - {name}, found
    if best is None:  # a pinned value is not of its type, which the evaluator sees first
        with trying(), suppress(Undecided):
            best = _completion(editing.unenforced(puzzle, names), {}, effort)
    return best or {}
