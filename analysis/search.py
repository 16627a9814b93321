"""Finds a puzzle's solutions one at a time: solve, cut, solve again, check, block."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from time import process_time

from pzc.analysis.attempt import Attempt
from pzc.analysis.pipeline import NO_SWITCHES, build_graph
from pzc.backends.protocol import Solver
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.graph.graph import Graph
from pzc.compiler.ground import Switches
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment
from pzc.encoders import Encoding
from pzc.encoders.cnf import FALSE, Clause, Model

STAGES = ("ground", "encode", "load", "solve", "cuts", "evaluate")
# A search that needs more than this, in one round or of rounds, is worth a look for a better way.
PLAIN_CONFLICTS = 300
PLAIN_ROUNDS = 30


class Disagreement(Exception):
    """The evaluator rejects a model: a fault in pzc or the solver, and never a verdict."""


class Search:
    def __init__(
        self,
        puzzle: Puzzle,
        solver: Solver,
        lazy: bool | None = None,
        budget: int | None = None,
        switches: Switches = NO_SWITCHES,
        graph: Graph | None = None,  # if it is built already
        backend: str | None = None,  # for any other formula that the search needs
    ) -> None:
        self.puzzle, self.solver = puzzle, solver
        self.seconds = dict.fromkeys(STAGES, 0.0)
        self.rounds = 0
        self.model: list[int] = []
        self.evaluation: Evaluation | None = None  # of the last solution
        with self._stage("ground"):
            self.graph = graph or build_graph(puzzle, budget, switches)
        with self._stage("encode"):
            self.encoding = Encoding(self.graph, solver.incremental if lazy is None else lazy)
        self._loaded = 0
        self._unblocked: Clause | None = None
        self._fresh = 0
        self._attempts = _attempts(self.encoding, backend)
        self._attempt = next(self._attempts) if solver.incremental else None

    @contextmanager
    def _stage(self, name: str) -> Iterator[None]:
        start = process_time()
        yield
        self.seconds[name] += process_time() - start

    def add(self, clause: Clause) -> None:
        self.encoding.clauses.append(clause)

    def solve(
        self,
        assumptions: Sequence[int] = (),
        conflicts: int | None = None,
        rounds: int | None = None,
    ) -> Model | bool | None:
        """A model that no cut objects to; False if there is none; None if a budget ran out."""
        encoding, seconds, clauses = self.encoding, self.seconds, self.encoding.clauses
        encoding.cnf.settle()
        for _ in count() if rounds is None else range(rounds):
            start = process_time()
            self.solver.add(clauses[self._loaded :])
            self._loaded = len(clauses)
            loaded = process_time()
            outcome = self.solver.solve(assumptions, conflicts)
            solved = process_time()
            seconds["load"] += loaded - start
            seconds["solve"] += solved - loaded
            self.rounds += 1
            if not outcome:
                return outcome
            self.model = self.solver.model()
            model = encoding.true_literals(self.model)
            cuts = encoding.cuts(model)
            seconds["cuts"] += process_time() - solved
            if not cuts:
                return model
        return None

    def _decided(self, assumptions: Sequence[int] = ()) -> Model | None:
        outcome = self.solve(assumptions)
        if outcome is None:
            raise RuntimeError("the solver stopped without an answer")
        return None if isinstance(outcome, bool) else outcome

    def _attempted(self) -> Model | None:
        """Limited attempts first, each for as long as it gives models; then the whole search."""
        while self._attempt is not None:
            outcome = self.solve(*self._attempt)
            if outcome is False and not self._attempt.assumptions:
                return None
            if isinstance(outcome, set):
                return outcome
            with self._stage("solve"):
                self._attempt = next(self._attempts, None)
        return self._decided()

    def next(self) -> Assignment | None:
        """A solution that differs in its answer from all those before, or None if there is none."""
        if self._unblocked is not None:
            self.add(self._unblocked)
        if self.graph.determined:
            model = self._next_determined()
        else:
            model = self._attempted()
            self._unblocked = self.encoding.blocking_clause(model) if model else None
        if model is None:
            return None
        with self._stage("evaluate"):
            assignment = self.encoding.decode(model)
            self.evaluation = Evaluation(self.puzzle, assignment, self.graph.budget)
            violations = self.evaluation.violations()
        if violations:
            raise Disagreement(f"the solver's answer breaks `{violations[0].name}`")
        return assignment

    def _next_determined(self) -> Model | None:
        """Blocking holds only under `_fresh`, since the test must see every model of the rules."""
        encoding = self.encoding
        if not self._fresh:
            self._fresh = encoding.cnf.variable()
        while model := self._decided([self._fresh]):
            loose = next(
                (by for x, by, _ in self.graph.determined if self._varies(x, by, model)), None
            )
            self.add([-self._fresh, *encoding.blocking_clause(model, [loose] if loose else None)])
            if loose is None:
                return model
        return None

    def _varies(self, layer: str, by: str, model: Model) -> bool:
        encoding = self.encoding
        switch = encoding.cnf.variable()
        self.add([-switch, *encoding.blocking_clause(model, [layer])])
        pinned = [-literal for literal in encoding.blocking_clause(model, [by])]
        varies = self._decided([switch, *pinned]) is not None
        self.add([-switch])
        return varies


def _attempts(encoding: Encoding, backend: str | None) -> Iterator[Attempt]:
    yield Attempt([], PLAIN_CONFLICTS, PLAIN_ROUNDS)
    # An easy puzzle never loads these.
    from pzc.analysis import rerouting
    from pzc.compiler.passes.degrees import unbranched_lines
    from pzc.compiler.passes.linkage import find_linkage

    for lines in unbranched_lines(encoding.graph):
        if lines.is_lopsided():
            encoding.cnf.add([FALSE])
        elif linkage := find_linkage(encoding.graph, lines):
            yield from rerouting.attempts(linkage, encoding.cnf, backend)


def answers_only(puzzle: Puzzle, assignment: Assignment) -> Assignment:
    return {name: assignment[name] for name in _answer_names(puzzle) if name in assignment}


def _answer_names(puzzle: Puzzle) -> Iterator[str]:
    yield from (name for name, layer in puzzle.genre.layers.items() if layer.role == "answer")
    for prefix, grid in puzzle.grids.items():
        yield from (f"{prefix}.{name}" for name in _answer_names(grid))
