"""The level of difficulty that a new puzzle should have."""

from dataclasses import replace
from typing import get_args

from pzc.analysis.incremental import Effort
from pzc.analysis.steps.grading import Level, grade, solves_at
from pzc.compiler.model.genre import Puzzle

LEVELS: tuple[Level, ...] = get_args(Level)
_HIGHEST_SCORE = 20


class Aim:
    """With no level, every puzzle will do."""

    def __init__(self, level: str | None, effort: Effort) -> None:
        self.level = next((each for each in LEVELS if each == level), None)
        self.effort = effort._replace(work_budget=None)

    @property
    def has_ceiling(self) -> bool:
        return self.level in LEVELS[:-1]

    def allows(self, puzzle: Puzzle) -> bool:
        """Whether a unique puzzle is no harder than the level."""
        return not (self.level and self.has_ceiling) or solves_at(puzzle, self.level, self.effort)

    def miss(self, puzzle: Puzzle) -> float:
        """0 for a unique puzzle of the level. Otherwise, the less the nearer it is."""
        if self.level is None:
            return 0
        found = grade(puzzle, self.effort)
        gap = LEVELS.index(found.level) - LEVELS.index(self.level)
        score = min(found.score, _HIGHEST_SCORE)
        return gap and 4 * abs(gap) + 2 * (score if gap > 0 else _HIGHEST_SCORE - score)

    def noted(self, puzzle: Puzzle) -> Puzzle:
        """With a warning, if it is of another level."""
        if self.level is None or (level := grade(puzzle, self.effort).level) == self.level:
            return puzzle
        warning = f"no {self.level} puzzle was found; this one is {level}"
        return replace(puzzle, warnings=(*puzzle.warnings, warning))
