"""Takes clues away for as long as a puzzle keeps its one answer, or keeps having none."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from pzc.analysis.cores import CoreShrinker
from pzc.analysis.editing import Site, compares_solutions, edited, layers_of
from pzc.analysis.incremental import Effort, IncrementalSolver, Undecided, try_answer
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import UNKNOWN, Assignment
from pzc.grammar.diagnostics import PzError

Unit = tuple[Site, ...]  # clues that go or stay together

_FIRST_PASS_CONFLICTS = 2_000


class Shrunk(NamedTuple):
    """Each unit in `kept` is needed, except perhaps those that are also `undecided`."""

    puzzle: Puzzle
    kept: list[Unit]
    undecided: list[Unit]


class Shrinker:
    """The puzzle must have just the `answer`, or no solution if that is None.

    Erasing a clue that is not `structural` is taken to relax the puzzle, so that one solver can try
    them all. That is only a short cut: what comes out is solved afresh, and each unit that stays
    has a fresh solve, or a second solution that the evaluator accepts without it.

    With `allows`, a unit also stays if the puzzle without it would not be allowed.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        answer: Assignment | None,
        effort: Effort,
        structural: Collection[str],
        allows: Callable[[Puzzle], bool] | None = None,
    ) -> None:
        self.allows = allows
        self.spared: set[Unit] = set()
        self.puzzle, self.answer, self.effort, self.structural = puzzle, answer, effort, structural
        self.witnesses: dict[Unit, Assignment] = {}

    def shrink(self, tiers: Sequence[Sequence[Unit]]) -> Shrunk:
        """Tries the units in order; no unit goes before those of an earlier tier were tried."""
        units = [unit for tier in tiers for unit in tier]
        plain = [[unit for unit in tier if self._is_plain(unit)] for tier in tiers]
        gone: set[Unit] = set()
        with suppress(Undecided):
            gone = self._by_assumptions(plain) if any(plain) and not self.allows else gone
        if gone and self._drop([unit for unit in units if unit in gone]):
            units = [unit for unit in units if unit not in gone]
        if self.answer is None:
            units = self._by_halves(units)
        return self.one_by_one(units)

    def without(self, units: Sequence[Unit]) -> Puzzle:
        """A conflict keeps a structural clue's place, or it might become another conflict."""
        sites = [site for unit in units for site in unit]
        masked = {s: UNKNOWN for s in sites if self.answer is None and s.name in self.structural}
        return edited(self.puzzle, masked, [site for site in sites if site not in masked])

    def _is_plain(self, unit: Unit) -> bool:
        givens = layers_of(self.puzzle, "given")
        return not any(site.name in self.structural or site.name in givens for site in unit)

    def _by_assumptions(self, tiers: list[list[Unit]]) -> set[Unit]:
        names = {site.name for tier in tiers for unit in tier for site in unit}
        with IncrementalSolver(self.puzzle, self.effort, names) as solver:
            if solver.compares_solutions:
                return set()
            present = solver.presence(names)
            if self.answer is not None:
                solver.search.add(solver.differing(self.answer))
                solver.prefer(solver.pins(self.answer))
            units = {unit: [present.pop(site) for site in unit] for tier in tiers for unit in tier}
            for literal in present.values():
                solver.search.add([literal])
            core = CoreShrinker(solver, units)
            # Hard questions wait, since each clue that goes meanwhile makes them easier.
            most = self.effort.conflicts
            for solver.conflicts in (min(_FIRST_PASS_CONFLICTS, most or 1 << 30), most):
                for tier in tiers:
                    for unit in tier:
                        with suppress(Undecided):
                            if unit in core.open and (model := core.attempt(unit, tier)):
                                self.witnesses[unit] = solver.encoding.decode(model)
        return core.gone

    def _by_halves(self, units: list[Unit]) -> list[Unit]:
        """Few clues take part in a conflict, so most can go in runs."""
        size = len(units) // 2
        while size > 1:
            doubtful = [unit for unit in units if unit not in self.witnesses]
            for start in range(0, len(doubtful), size):
                if self._drop(run := doubtful[start : start + size]):
                    units = [unit for unit in units if unit not in run]
            size = min(size, len(units)) // 2
        return units

    def one_by_one(self, units: list[Unit]) -> Shrunk:
        """Goes round until every unit has been tried against the same puzzle."""
        kept, undecided, tried = list(units), set(), 0
        while tried < len(kept):
            unit = kept.pop(0)
            outcome = False if self._is_plainly_needed(unit) else self._drop([unit])
            if outcome:
                tried = 0
                continue
            undecided.discard(unit)
            if outcome is None:
                undecided.add(unit)
            kept.append(unit)
            tried += 1
        order = {site: i for i, site in enumerate(site for unit in units for site in unit)}
        kept.sort(key=lambda unit: order[unit[0]])
        return Shrunk(self.puzzle, kept, [unit for unit in kept if unit in undecided])

    def _is_plainly_needed(self, unit: Unit) -> bool:
        if unit in self.spared:
            return True
        lesser = self.without([unit])
        if unit in self.witnesses and accepts(lesser, self.witnesses[unit]):
            return True
        return self.answer is not None and is_refuted(lesser, self.answer)

    def _drop(self, units: list[Unit]) -> bool | None:
        """Whether they could go, by a fresh solve; None if that is not known."""
        lesser = self.without(units)
        with trying(), suppress(Undecided):
            trial = try_answer(lesser, self.answer, self.effort)
            if trial.unique and self.allows and not self.allows(lesser):
                self.spared.update(units)
                return False
            if trial.unique:
                self.puzzle = lesser
            elif trial.other is not None and len(units) == 1:
                self.witnesses[units[0]] = trial.other
            return trial.unique
        return None


def is_unique(puzzle: Puzzle, answer: Assignment | None, effort: Effort) -> bool | None:
    """As `try_answer`, with None for what cannot be decided."""
    with trying(), suppress(Undecided):
        return try_answer(puzzle, answer, effort).unique
    return None


def accepts(puzzle: Puzzle, solution: Assignment) -> bool:
    """Whether the evaluator alone can vouch for a solution of a similar puzzle."""
    with trying():
        return not compares_solutions(puzzle) and Evaluation(puzzle, solution).holds()
    return False


def is_refuted(puzzle: Puzzle, answer: Assignment) -> bool:
    """Whether the evaluator alone can tell that this is no answer."""
    with trying():
        return not layers_of(puzzle, "hidden") and not Evaluation(puzzle, answer).holds()
    return False


class trying:
    """Passes over rules that, once a puzzle is edited, are too large or have no meaning."""

    def __enter__(self) -> None:
        return None

    def __exit__(self, kind: object, problem: object, trace: object) -> bool:
        return isinstance(problem, PzError) and problem.diagnostics[0].code.startswith("E05")
