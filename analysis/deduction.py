"""Exactly which values each key of the answer has in some solution: the puzzle's backbone.

A value is `seen` once a solution has it, and struck out once the solver proves that none does.
Each solution settles many values, so the solver is steered towards all that are not yet seen.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from pzc.analysis.candidates import candidate_literals
from pzc.analysis.editing import Site
from pzc.analysis.incremental import Effort, IncrementalSolver, Undecided
from pzc.analysis.verdict import collector_off, refuse_slips, solve_feeders
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment, Value
from pzc.encoders.cnf import Clause, Model

Possible = dict[str, dict[Value, list[Value]]]
Budget = tuple[int | None, int | None]  # conflicts, and rounds of cuts
_EASY = ((1_000, 25), (10_000, 250))
_GLANCE = 30  # conflicts
_REPORT_SHARE = 20  # reports take at most one part in this many of the time


class Deductions(NamedTuple):
    """`possible` has the values that are not ruled out, by layer and key, as in `nodes.Label`.

    Some solution has each of them, except that `untested` lists those of which that is not known.
    The status is "timeout" until it is known. `solutions` are the first few that were found.
    """

    status: str
    possible: Possible
    untested: dict[Site, list[Value]]
    solutions: list[Assignment]

    def seen(self, site: Site) -> list[Value]:
        untested = self.untested.get(site, ())
        return [value for value in self.possible[site.name][site.key] if value not in untested]


Report = Callable[[Deductions], object]


def deduce(puzzle: Puzzle, effort: Effort, report: Report | None = None) -> Deductions:
    """`report` gets what is known so far, now and then, in case the process is stopped.

    The budget of conflicts limits each question, apart from those that give the status.
    """
    with collector_off(), IncrementalSolver(puzzle, effort) as solver:
        backbone = Backbone(solver, report)
        solve_feeders(solver.search, effort.backend, effort.steps)
        found = backbone.settle()
    if found.status == "none":
        refuse_slips(puzzle)
    return found


class Backbone:
    """The first `kept` solutions are decoded, and checked by the evaluator."""

    def __init__(
        self, solver: IncrementalSolver, report: Report | None = None, kept: int = 2
    ) -> None:
        self.solver, self.report, self.kept = solver, report, kept
        self.candidates = candidate_literals(solver.search)
        self.unseen = {x for values in self.candidates.values() for x in values.values()}
        self.struck: set[int] = set()
        self.solutions: list[Assignment] = []
        self.found = 0
        self.limit: Budget = solver.conflicts, solver.rounds
        # A rule that compares solutions must see all models, so what is learnt needs a guard.
        self.guard = [solver.encoding.cnf.variable()] if solver.compares_solutions else []
        self._next_report = 0.0
        self._tell(now=True)

    def admit(self, solution: Assignment) -> None:
        """Takes a solution that is already known."""
        self._allow(None, None)
        model = self.solver.find(self.solver.pins(solution))
        if model and not self.unseen.isdisjoint(model):
            self._see(model)

    def settle(self) -> Deductions:
        if not self.found:
            self._allow(None, None)
            if (model := self._find()) is None:
                return Deductions("none", {}, {}, [])
            self._see(model)
        for conflicts, rounds in self._budgets():
            if self.unseen:
                self._tell(now=True)
                self._allow(conflicts, rounds)
                with suppress(Undecided):
                    while self.unseen:
                        self._ask(sorted(self.unseen, key=abs))
                # What is plainly forced should not wait behind a hard question.
                self._ask_one_by_one(min(_GLANCE, conflicts or _GLANCE), 1)
                self._ask_one_by_one(conflicts, rounds)
        if self.unseen and self.found == 1:
            self._tell(now=True)
            self._allow(None, None)
            self._ask(sorted(self.unseen, key=abs))
        return self.known()

    def known(self) -> Deductions:
        possible: Possible = {}
        untested = {}
        for site, values in self.candidates.items():
            left = [value for value, x in values.items() if x not in self.struck]
            possible.setdefault(site.name, {})[site.key] = left
            if doubtful := [value for value, x in values.items() if x in self.unseen]:
                untested[site] = doubtful
        for name, layer in self.solver.search.graph.layers.items():
            if layer.role == "answer":
                possible.setdefault(name, {})
        proved = self.found and not self.unseen
        status = "multiple" if self.found > 1 else "unique" if proved else "timeout"
        return Deductions(status, possible, untested, list(self.solutions))

    def _budgets(self) -> Iterator[Budget]:
        """Easy questions come first, so that a hard one does not use up the time for them."""
        most = self.limit[0]
        if self.solver.solver.incremental:
            yield from (easy for easy in _EASY if most is None or easy[0] < most)
        yield self.limit

    def _allow(self, conflicts: int | None, rounds: int | None) -> None:
        self.solver.conflicts, self.solver.rounds = conflicts, rounds

    def _ask_one_by_one(self, conflicts: int | None, rounds: int | None) -> None:
        """One hard value makes the question about them all hard, though the others may be easy."""
        self._allow(conflicts, rounds)
        for literal in sorted(self.unseen, key=abs):
            if literal in self.unseen:
                with suppress(Undecided):
                    self._ask([literal])

    def _ask(self, wanted: Clause) -> None:
        """Finds a solution with one of these values, or strikes them all out."""
        self.solver.prefer(sorted(self.unseen))
        if model := self._find(wanted):
            self._see(model)
        else:
            self._strike(wanted)

    def _find(self, one_of: Clause | None = None) -> Model | None:
        """A model that is a solution, also by the rules that compare solutions."""
        solver, encoding = self.solver, self.solver.encoding
        while model := solver.find(self.guard, one_of):
            for layer, by, _ in solver.search.graph.determined:
                other = encoding.blocking_clause(model, [by])
                if solver.find([-x for x in other], encoding.blocking_clause(model, [layer])):
                    solver.search.add([-self.guard[0], *other])
                    break
            else:
                return model
        return None

    def _see(self, model: Model) -> None:
        self.found += 1
        self.unseen -= model
        if len(self.solutions) < self.kept:
            self.solutions.append(self.solver.checked(model))
        self._tell()

    def _strike(self, literals: Collection[int]) -> None:
        self.unseen.difference_update(literals)
        self.struck.update(literals)
        for literal in () if self.guard else literals:
            self.solver.search.add([-literal])
        self._tell()

    def _tell(self, now: bool = False) -> None:
        if self.report and (now or monotonic() > self._next_report):
            start = monotonic()
            self.report(self.known())
            self._next_report = monotonic() + _REPORT_SHARE * (monotonic() - start)
