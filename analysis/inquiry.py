"""Many questions about one puzzle, put to one solver, each within a budget."""

import gc
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple, Self, TypeVar

from pzc.analysis.allowance import Allowance, MeteredSolver
from pzc.analysis.editing import Site, layers_of
from pzc.analysis.pinning import pinned
from pzc.analysis.search import Disagreement, Search, answers_only
from pzc.backends import open_solver
from pzc.backends.protocol import Solver
from pzc.compiler.evaluate import Evaluation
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
    allowance: Allowance | None = None


class Undecided(Exception):
    """The budget ran out, so the answer is unknown."""


class Inquiry:
    """Use in a `with` block."""

    def __init__(
        self,
        puzzle: Puzzle,
        effort: Effort,
        open_clues: Collection[str] = (),
        lazy: bool | None = None,
    ) -> None:
        self.allowance = allowance = effort.allowance
        if allowance and allowance.left <= 0:
            raise Undecided
        if not gc.isenabled():
            gc.collect(0)  # the last inquiry's graph is full of cycles
        self.puzzle, self.conflicts = puzzle, effort.conflicts
        self.rounds = _ROUNDS if effort.conflicts else None
        solver = open_solver(effort.backend)
        self.solver: Solver = MeteredSolver(solver, allowance) if allowance else solver
        try:
            self.search = Search(puzzle, self.solver, lazy, effort.steps, frozenset(open_clues))
        except BaseException:
            self.solver.close()
            if allowance:  # most often, the steps ran out
                allowance.spend(effort.steps or 0)
            raise
        self.encoding = self.search.encoding
        if allowance:
            allowance.pay_for_grounding(self.search.graph.spent, len(self.encoding.clauses))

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
        if self.allowance:
            self.allowance.begin_question()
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
            Site(name, bit.args[0][1]): literals[bit]
            for name in layers
            if name in names
            for bit in layers[name].bits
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
    """Whether the answer is the puzzle's only one; a `rival` is a solution that is another."""

    alone: bool
    rival: Assignment | None = None


def try_answer(puzzle: Puzzle, answer: Assignment | None, effort: Effort) -> Trial:
    """By a fresh solve. With None for the answer, `alone` says that there is no solution."""
    return _afresh(puzzle, effort, lambda inquiry: _trial(inquiry, answer))


def has_rival(puzzle: Puzzle, answer: Assignment, held: Assignment, effort: Effort) -> bool:
    """Quicker than `try_answer` where the answer is known to be valid, since it looks near it.

    It first looks for one that leaves the `held` layers as they are.
    """

    def ask(inquiry: Inquiry) -> bool:
        inquiry.search.add(inquiry.differing(answer))
        inquiry.prefer(inquiry.pins(answer))
        model = (held and inquiry.find(inquiry.pins(held))) or inquiry.find()
        if model:
            inquiry.checked(model)
        return bool(model)

    return _afresh(puzzle, effort, ask)


def _afresh(puzzle: Puzzle, effort: Effort, ask: Callable[[Inquiry], _Reply]) -> _Reply:
    with Inquiry(puzzle, effort) as inquiry:
        inquiry.rounds = _ROUNDS_BEFORE_STATIC
        try:
            return ask(inquiry)
        except Undecided:
            if inquiry.search.rounds < _ROUNDS_BEFORE_STATIC:
                raise
    # A puzzle that has lost a rule or many clues may have no end of near solutions to cut off.
    with Inquiry(puzzle, effort, lazy=False) as inquiry:
        return ask(inquiry)


def _trial(inquiry: Inquiry, answer: Assignment | None) -> Trial:
    found = False
    for solution in inquiry.solutions():
        if answers_only(inquiry.puzzle, solution) != answer:
            return Trial(False, solution)
        found = True
    return Trial(found or answer is None)
