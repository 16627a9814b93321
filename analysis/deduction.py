"""Exactly which values each key of the answer has in some solution: the puzzle's backbone.

A value is `seen` once a solution has it, and struck out once the solver proves that none does.
Each solution settles many values, so each question asks for many that are not yet seen.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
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
_FIRST_CONFLICTS = 1_000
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
        self.model: Model = set()
        self.limit = solver.conflicts, solver.rounds
        # A rule that compares solutions must see all models, so what is learnt needs a guard.
        self.guard = [solver.encoding.cnf.variable()] if solver.compares_solutions else []
        self._next_report = 0.0
        self._tell(now=True)

    def admit(self, solution: Assignment) -> None:
        """Takes a solution that is already known."""
        self.solver.conflicts = self.solver.rounds = None
        model = self.solver.find(self.solver.pins(solution))
        if model and not self.unseen.isdisjoint(model):
            self._see(model)

    def settle(self) -> Deductions:
        if not self.found and not self._ask_freely(None):
            return Deductions("none", {}, {}, [])
        self._tell(now=True)
        if self.guard or not self.solver.solver.incremental:
            with suppress(Undecided):
                self.solver.conflicts, self.solver.rounds = self.limit
                while self.unseen and self._ask_for_any():
                    pass
        else:
            for conflicts in self._budgets():
                if self.unseen:
                    self.solver.conflicts, self.solver.rounds = conflicts, self.limit[1]
                    self._sweep()
                    self._tell(now=True)
        if self.unseen and self.found == 1:
            self.solver.conflicts = self.solver.rounds = None
            self._ask_for_any()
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

    def _budgets(self) -> Iterator[int | None]:
        """Easy questions come first, so that a hard one does not use up the time for them."""
        most = self.limit[0]
        yield from (x for x in (_FIRST_CONFLICTS, 10 * _FIRST_CONFLICTS) if x < (most or x + 1))
        yield most

    def _sweep(self) -> None:
        for literal in sorted(self.unseen, key=abs):
            if literal in self.unseen:
                with suppress(Undecided):
                    self.solver.prefer(list(self.unseen))
                    if model := self._find([literal]):
                        self._see(model)
                    else:
                        self._strike([literal])

    def _ask_freely(self, one_of: Clause | None) -> bool:
        self.solver.conflicts = self.solver.rounds = None
        if model := self._find((), one_of):
            self._see(model)
        return bool(model)

    def _ask_for_any(self) -> bool:
        wanted = sorted(self.unseen, key=abs)
        self.solver.prefer(wanted)
        if model := self._find((), wanted):
            self._see(model)
        else:
            self._strike(wanted)
        return bool(model)

    def _find(self, assumptions: Sequence[int], one_of: Clause | None = None) -> Model | None:
        """A model that is a solution, also by the rules that compare solutions."""
        solver, encoding = self.solver, self.solver.encoding
        while model := solver.find([*self.guard, *assumptions], one_of):
            for layer, by, _ in solver.search.graph.determined:
                other = encoding.blocking_clause(model, [by])
                if solver.find([-x for x in other], encoding.blocking_clause(model, [layer])):
                    solver.search.add([-self.guard[0], *other])
                    break
            else:
                return model
        return None

    def _see(self, model: Model) -> None:
        self.model = model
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
