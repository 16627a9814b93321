"""The level of difficulty that a new puzzle should have."""

from pzc.analysis.incremental import Effort
from pzc.compiler.model.genre import Puzzle

LEVELS = ("easy", "medium", "hard")


class Aim:
    """With no level, every puzzle will do."""

    def __init__(self, level: str | None, effort: Effort) -> None:
        self.level, self.effort = level, effort._replace(work_budget=None)

    @property
    def has_ceiling(self) -> bool:
        return self.level in LEVELS[:-1]

    def allows(self, puzzle: Puzzle) -> bool:
        return True

    def miss(self, puzzle: Puzzle) -> float:
        return 0

    def noted(self, puzzle: Puzzle) -> Puzzle:
        return puzzle
