"""One number for how hard a puzzle is, from its solve path."""

from math import log2
from typing import Literal, NamedTuple

from pzc.analysis.incremental import Effort
from pzc.analysis.steps import find_path
from pzc.analysis.steps.building import Premises
from pzc.analysis.steps.path import Path, Round
from pzc.analysis.verdict import collector_off, find_solutions
from pzc.compiler.model.genre import Puzzle

Level = Literal["easy", "medium", "hard"]
# The most premises that one step of each level may need.
LONGEST: dict[Level, int | None] = {"easy": 1, "medium": 4, "hard": None}
_LAST_VALUE = 0.3  # it is seen only with every candidate pencilled in
_SUPPOSING = 200
_TRACING = 1.5
_LONGEST_PRICED = 10


class Grade(NamedTuple):
    score: float
    level: Level


def grade(puzzle: Puzzle, effort: Effort) -> Grade:
    """The puzzle must have a solution."""
    path = find_path(puzzle, effort).path
    assert path is not None
    return grade_of(path)


def grade_of(path: Path) -> Grade:
    longest = max((each.deductions[0].length for each in path.rounds), default=1)
    level = next(level for level, most in LONGEST.items() if longest <= (most or longest))
    return Grade(round(log2(1 + sum(map(cost, path.rounds))), 3), level)


def cost(round_: Round) -> float:
    """A direct step costs the search for it: the open places, over the steps there are to find.

    Any other costs far more, by the length of its argument and the size of the group to trace.
    """
    deductions = round_.deductions
    if round_.strikes:
        return 0
    if deductions[0].method == "direct":
        sighted = [_LAST_VALUE if each.links[0].form == "last value" else 1 for each in deductions]
        return round_.open_places / (1 + sum(sighted))
    traced = min(each.extent for each in deductions) or 1
    extra = min(deductions[0].length, _LONGEST_PRICED) - 0.9 + _TRACING * log2(traced)
    return float(_SUPPOSING * extra**1.5)


def solves_at(puzzle: Puzzle, level: Level, effort: Effort) -> bool:
    """Whether steps of this level or below finish the puzzle, which is then unique."""
    solutions = find_solutions(puzzle, 2, effort.backend, effort.steps)
    if len(solutions) != 1 or LONGEST[level] is None:
        return len(solutions) == 1
    with collector_off():
        premises = Premises(puzzle, effort.steps)
        path = Path(premises, premises.marks.of_solution(solutions[0]))
        path.solve(LONGEST[level])
    return path.is_finished
