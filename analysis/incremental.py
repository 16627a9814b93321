"""Many questions about one puzzle, put to one solver, each within a budget."""

import gc
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple, Self, TypeVar

from pzc.analysis.editing import Site, layers_of
from pzc.analysis.pinning import pinned
from pzc.analysis.search import Disagreement, Search, answers_only
from pzc.analysis.work import MeteredSolver, WorkBudget
from pzc.backends import open_solver
from pzc.backends.protocol import Solver
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.ground import Switches
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment
from pzc.encoders.cnf import FALSE, Clause, Model

# Each round of cuts has the whole budget of conflicts, so the rounds need a limit of their own.
_ROUNDS = 3_000
_ROUNDS_BEFORE_STATIC = 150

_Reply = TypeVar("_Reply")


class Effort(NamedTuple):
    """Conflicts for one call of the solver, steps for one grounding, and work for all questions."""

    conflicts: int | None = None
    backend: str | None = None
    steps: int | None = None
    work_budget: WorkBudget | None = None


class Undecided(Exception):
    """The budget ran out, so the answer is unknown."""


class IncrementalSolver:
    """Use in a `with` block. The open clues and rules can be switched; see `Switches`."""

    def __init__(
        self,
        puzzle: Puzzle,
        effort: Effort,
        open_clues: Collection[str] = (),
        lazy: bool | None = None,
        open_rules: Collection[str] = (),
    ) -> None:
        self.work_budget = work_budget = effort.work_budget
        if work_budget and work_budget.left <= 0:
            raise Undecided
        if not gc.isenabled():
            gc.collect(0)  # the last solver's graph is full of cycles
        self.puzzle, self.conflicts = puzzle, effort.conflicts
        self.rounds = _ROUNDS if effort.conflicts else None
        solver = open_solver(effort.backend)
        self.solver: Solver = MeteredSolver(solver, work_budget) if work_budget else solver
        try:
            switches = Switches(frozenset(open_clues), frozenset(open_rules))
            self.search = Search(puzzle, self.solver, lazy, effort.steps, switches)
        except BaseException:
            self.solver.close()
            if work_budget:  # most often, the steps ran out
                work_budget.spend(effort.steps or 0)
            raise
        self.encoding = self.search.encoding
        if work_budget:
            work_budget.pay_for_grounding(self.search.graph.spent, len(self.encoding.clauses))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.solver.close()
        del self.search, self.encoding

    @property
    def compares_solutions(self) -> bool:
        """If so, a model need not be a solution, and only `other_than` may be asked."""
        return bool(self.search.graph.determined)

    def find(self, assumptions: Sequence[int] = (), one_of: Clause | None = None) -> Model | None:
        """A model with all the assumptions and one of the literals, or None if there is none."""
        if self.work_budget:
            self.work_budget.begin_question()
        if one_of is None:
            outcome = self.search.solve(assumptions, self.conflicts, self.rounds)
        else:
            switch = self.encoding.cnf.variable()
            self.search.add([-switch, *one_of])
            outcome = self.search.solve([switch, *assumptions], self.conflicts, self.rounds)
            self.search.add([-switch])
        if outcome is None:
            raise Undecided
        return None if isinstance(outcome, bool) else outcome

    def core(self) -> set[int]:
        """After `find` gave None: some of its assumptions, which already have no model."""
        return set(self.solver.core())

    def pins(self, assignment: Assignment) -> list[int]:
        return [literal for literal in pinned(self.encoding, assignment) if literal != -FALSE]

    def differing(self, answer: Assignment) -> Clause:
        """Says that the answer is not this one, which must be a solution."""
        return [-literal for literal in self.pins(answer)] or [FALSE]

    def prefer(self, literals: Sequence[int]) -> None:
        self.solver.prefer([literal for literal in literals if abs(literal) != abs(FALSE)])

    def presence(self, names: Collection[str]) -> dict[Site, int]:
        """For each key of these open clues, the literal that says it is written."""
        layers, literals = self.search.graph.layers, self.encoding.cnf.literals
        return {
            Site(name, label.key): literals[lit]
            for name in layers
            if name in names
            for lit, label in layers[name].variables.items()
        }

    def checked(self, model: Model) -> Assignment:
        solution = self.encoding.decode(model)
        evaluation = Evaluation(self.puzzle, solution)
        if not evaluation.holds():
            raise Disagreement(f"the solver's answer breaks `{evaluation.violations()[0].name}`")
        return solution

    def solutions(self) -> Iterator[Assignment]:
        """Each is ruled out for good before the next is sought."""
        if self.compares_solutions:
            yield from iter(self.search.next, None)
            return
        while model := self.find():
            yield self.checked(model)
            self.search.add(self.encoding.blocking_clause(model))

    def variations(self, model: Model, layers: Collection[str] | None = None) -> Iterator[Model]:
        """Models that between them show every place where an answer can differ from this one."""
        names = layers_of(self.puzzle, "answer") if layers is None else layers
        changes = self.encoding.blocking_clause(model, names)
        while other := self.find((), changes):
            yield other
            changes = [literal for literal in changes if literal not in other]


class Trial(NamedTuple):
    """Whether the answer is the puzzle's only one; if not, `other` may be another solution."""

    unique: bool
    other: Assignment | None = None


def try_answer(puzzle: Puzzle, answer: Assignment | None, effort: Effort) -> Trial:
    """By a fresh solve. With None for the answer, `unique` says that there is no solution."""
    return _afresh(puzzle, effort, lambda solver: _trial(solver, answer))


def has_second_solution(
    puzzle: Puzzle, answer: Assignment, held: Assignment, effort: Effort
) -> bool:
    """Quicker than `try_answer` where the answer is known to be valid, since it looks near it.

    It first looks for one that leaves the `held` layers as they are.
    """

    def ask(solver: IncrementalSolver) -> bool:
        solver.search.add(solver.differing(answer))
        solver.prefer(solver.pins(answer))
        model = (held and solver.find(solver.pins(held))) or solver.find()
        if model:
            solver.checked(model)
        return bool(model)

    return _afresh(puzzle, effort, ask)


def _afresh(puzzle: Puzzle, effort: Effort, ask: Callable[[IncrementalSolver], _Reply]) -> _Reply:
    with IncrementalSolver(puzzle, effort) as solver:
        solver.rounds = _ROUNDS_BEFORE_STATIC
        try:
            return ask(solver)
        except Undecided:
            if solver.search.rounds < _ROUNDS_BEFORE_STATIC:
                raise
    # A puzzle that has lost a rule or many clues may have no end of near solutions to cut off.
    with IncrementalSolver(puzzle, effort, lazy=False) as solver:
        return ask(solver)


def _trial(solver: IncrementalSolver, answer: Assignment | None) -> Trial:
    found = False
    for solution in solver.solutions():
        if answers_only(solver.puzzle, solution) != answer:
            return Trial(False, solution)
        found = True
    return Trial(found or answer is None)
