"""The best filling so far. Each is solved afresh before it counts."""

from collections.abc import Collection
from dataclasses import replace

from pzc.analysis.editing import Printed, Site
from pzc.analysis.generate.difficulty import Aim
from pzc.analysis.generate.themes.choosing import Filling, Option, filled
from pzc.analysis.generate.themes.taste import Taste, sameness
from pzc.analysis.incremental import Effort
from pzc.analysis.shrinking import is_unique
from pzc.analysis.verdict import pinned_solution, unlike_pin
from pzc.analysis.work import WorkBudget
from pzc.compiler.data.acceptance import check_accepted
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment
from pzc.grammar.diagnostics import PzError

DULLNESS = 4  # what a unit of it costs, against a doubt of 1
_MOST_GRADED = 150
_LEAST_SECOND_THOUGHTS = 3_000_000


class Shortlist:
    """`best` is unique, and has its answer pinned."""

    def __init__(self, puzzle: Puzzle, effort: Effort, budget: WorkBudget, aim: Aim) -> None:
        self.puzzle, self.effort, self.budget, self.aim = puzzle, effort, budget, aim
        self.taste: Taste | None = None
        self.best: Puzzle | None = None
        self.filling: Filling = {}
        self.flaws = float("inf")
        self.least_doubt: list[Site] = []
        self.has_offers = self.has_undecided = False
        self._verdicts: dict[tuple[Option, ...], float | None] = {}
        self._start, self._stop = budget.left, 0

    def is_content(self) -> bool:
        """Once there is a puzzle, a better one gets only so much more work."""
        graded = sum(map(bool, self._verdicts.values()))
        return self.flaws == 0 or self.budget.left <= self._stop or graded >= _MOST_GRADED

    def note_doubt(self, sites: Collection[Site]) -> None:
        if sites and (not self.least_doubt or len(sites) < len(self.least_doubt)):
            self.least_doubt = list(sites)

    def offer(self, filling: Filling, answer: Assignment) -> float | None:
        """Gives how far the filling misses the level, or None if it is not unique after all."""
        self.has_offers, chosen = True, chosen_in(filling)
        dullness = self.taste.dullness(chosen, answer) if self.taste else sameness(chosen)
        puzzle, options = (
            replace(filled(self.puzzle, filling), solution=answer),
            (*filling.values(),),
        )
        if options not in self._verdicts:
            self._verdicts[options] = self.aim.miss(puzzle) if self._is_sound(puzzle) else None
        if (miss := self._verdicts[options]) is None:
            return None
        if self.best is None:
            spent = self._start - self.budget.left
            self._stop = max(
                self.budget.left - max(2 * spent, _LEAST_SECOND_THOUGHTS) * (5 if miss else 1), 0
            )
        if (flaws := DULLNESS * dullness + miss) < self.flaws:
            self.best, self.filling, self.flaws = puzzle, filling, flaws
        return miss

    def _is_sound(self, puzzle: Puzzle) -> bool:
        verdict = is_unique(puzzle, puzzle.solution, self.effort)
        self.has_undecided |= verdict is None
        if not verdict:
            return False
        # The solvers that proposed it pin a value that a layer cannot hold as another one.
        pinned, effort = replace(puzzle, solution=self.puzzle.solution), self.effort
        is_kept = not unlike_pin(pinned, puzzle.solution or {}) or pinned_solution(
            pinned, effort.backend, effort.steps
        )
        return bool(is_kept) and _is_accepted(puzzle)


def chosen_in(filling: Filling) -> Printed:
    return {Site(opening.name, key): value for opening, (key, value) in filling.items()}


def _is_accepted(puzzle: Puzzle) -> bool:
    try:
        check_accepted(puzzle)
    except PzError:
        return False
    return True
