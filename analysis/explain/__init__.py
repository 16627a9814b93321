"""Why a puzzle has the verdict that it has, and what its author can do about it.

Nothing is guessed: what a budget leaves unknown is listed as undecided.
"""

from typing import NamedTuple

from pzc.analysis import editing
from pzc.analysis.explain.ambiguity import Ambiguity, explain_ambiguity
from pzc.analysis.explain.conflict import Conflict, find_conflict
from pzc.analysis.explain.grids import Standing, standings
from pzc.analysis.explain.intention import Intention, intention_of
from pzc.analysis.explain.redundancy import Redundancy, find_redundancy
from pzc.analysis.incremental import Effort
from pzc.analysis.pipeline import build_graph
from pzc.analysis.verdict import Verdict, collector_off, decide
from pzc.analysis.work import WorkBudget
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment

DEFAULT_CONFLICTS = 200_000
# Without one of its rules a puzzle may be far larger to ground, so the usual limit is too patient.
_STEPS = 2_000_000
# Units of an `WorkBudget`, for each conflict of the budget.
_LEAST_WORK, _MOST_WORK, _GRID_WORK = 100, 150, 5
_SHARE_BESIDE_VIOLATIONS = 20


class Findings(NamedTuple):
    """With two `solutions`, the first is the one that the repairs keep."""

    status: str
    solutions: list[Assignment]
    intention: Intention | None
    grids: dict[str, Standing]
    ambiguity: Ambiguity | None = None
    conflict: Conflict | None = None
    redundancy: Redundancy | None = None


def explain(
    puzzle: Puzzle, effort: Effort, verdict: Verdict | None = None, redundancy: bool = True
) -> Findings:
    """Finding the verdict itself has no budget of conflicts."""
    verdict = verdict or decide(puzzle, effort.backend, effort.steps)
    effort = effort._replace(conflicts=effort.conflicts or DEFAULT_CONFLICTS)
    with collector_off():
        intention = intention_of(puzzle, verdict, effort)
        found = Findings(verdict.status, verdict.solutions, intention, {})
        work = _work_for(puzzle, effort)
        if intention and intention.violations:  # they say what to mend, so the rest can be brief
            work //= _SHARE_BESIDE_VIOLATIONS * (1 if verdict.status == "unique" else 2)
        # What is wrong with a puzzle matters more than what a sound one could spare.
        effort = effort._replace(
            work_budget=WorkBudget(work * (1 if verdict.status == "unique" else 4))
        )
        lesser = effort._replace(steps=effort.steps or max(_STEPS, 2 * build_graph(puzzle).spent))
        if verdict.status == "none":
            found = found._replace(conflict=find_conflict(puzzle, effort, lesser))
        elif verdict.status == "multiple":
            intended = intention.solution if intention else None
            ambiguity = explain_ambiguity(puzzle, verdict.solutions, intended, effort)
            found = found._replace(ambiguity=ambiguity, solutions=ambiguity.solutions)
        elif redundancy:
            found = found._replace(
                redundancy=find_redundancy(puzzle, verdict.solutions[0], effort, lesser)
            )
        grids = standings(
            puzzle, verdict.status, found.ambiguity, lesser, work // (2 + len(puzzle.grids) // 2)
        )
        return found._replace(grids=grids)


def _work_for(puzzle: Puzzle, effort: Effort) -> int:
    """It grows with the budget of conflicts, the grids, and up to a point the clues and rules."""
    questions = len(editing.printed(puzzle)) + len(editing.rules_of(puzzle))
    conflicts = max(effort.conflicts or 0, DEFAULT_CONFLICTS)
    return conflicts * (
        min(_LEAST_WORK + questions // 2, _MOST_WORK) + _GRID_WORK * len(puzzle.grids)
    )
