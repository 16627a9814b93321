"""Solve paths: from the empty grid to the answer by deductions that cite their rules.

grounding.py, building.py   cut the rules into premises, by way of local.py and wide.py
path.py                     applies the easiest deductions: direct ones, chains.py, searches.py
narration.py, grading.py    make steps and a grade of them
"""

from typing import NamedTuple

from pzc.analysis.deduction import deduce
from pzc.analysis.incremental import Effort
from pzc.analysis.steps.building import Premises
from pzc.analysis.steps.marks import union
from pzc.analysis.steps.path import Path
from pzc.analysis.verdict import Verdict, collector_off, decide
from pzc.compiler.model.genre import Puzzle

_DRAFT_CONFLICTS = 20_000


class Solve(NamedTuple):
    """A puzzle with no solution has no path."""

    verdict: Verdict
    path: Path | None


def find_path(puzzle: Puzzle, effort: Effort) -> Solve:
    """On a draft, it ends when all that is left open differs between solutions."""
    verdict = decide(puzzle, effort.backend, effort.steps)
    if not verdict.solutions:
        return Solve(verdict, None)
    with collector_off():
        premises = Premises(puzzle, effort.steps)
        possible = union(map(premises.marks.of_solution, verdict.solutions))
        undecided = _open_marks(premises, effort) if verdict.status == "multiple" else 0
        path = Path(premises, possible, undecided)
        path.solve()
    return Solve(verdict, path)


def _open_marks(premises: Premises, effort: Effort) -> int:
    """The marks of the answer that some solution may have."""
    effort = effort._replace(conflicts=effort.conflicts or _DRAFT_CONFLICTS)
    possible, found = deduce(premises.puzzle, effort).possible, 0
    for i, (name, key, value) in enumerate(premises.marks.labels):
        if name in possible:
            left = possible[name].get(key)
            found |= (left is None or value in left) << 2 * i | (left != [value]) << 2 * i + 1
    return found
