"""`compile`: a puzzle as a complete formula for other solvers."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from typing import Literal

from pzc.analysis.measurable import check_measurable
from pzc.analysis.pipeline import build_graph
from pzc.analysis.verdict import collector_off, refuse_wrong_pin
from pzc.api.limits import within
from pzc.api.load import PuzzleLike, as_puzzle
from pzc.backends import open_solver
from pzc.compiler.evaluate import Evaluation, Violation
from pzc.compiler.model import genre as model
from pzc.compiler.model.values import Assignment
from pzc.encoders import Encoding
from pzc.formats.dimacs import Query, write_dimacs
from pzc.formats.smtlib import write_smtlib
from pzc.grammar.diagnostics import error
from pzc.grammar.recursion import room_to_recurse
from pzc.version import VERSION

NO_SOLUTION = "E0723"
WRITERS: dict[str, Callable[[Query], str]] = {"dimacs": write_dimacs, "smtlib": write_smtlib}


@room_to_recurse()
def compile(
    puzzle: PuzzleLike,
    *,
    format: Literal["dimacs", "smtlib"] = "dimacs",
    second_solution: bool = False,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> str:
    """The complete formula. With `second_solution`, it is unsatisfiable if the puzzle is unique."""
    if format not in WRITERS:
        raise ValueError(f"`format` must be one of {tuple(WRITERS)}, not {format!r}")
    work = partial(_compile, as_puzzle(puzzle)._model, format, second_solution, budget)
    return within(timeout, memory, work)


def _compile(puzzle: model.Puzzle, format: str, second_solution: bool, budget: int | None) -> str:
    export = Export(puzzle, budget)
    return WRITERS[format](export.second_query() if second_solution else export.query())


class Export:
    def __init__(self, puzzle: model.Puzzle, budget: int | None = None) -> None:
        self.budget = budget
        self.puzzle = puzzle
        check_measurable(puzzle)
        with collector_off():
            graph = build_graph(puzzle, budget=budget)
            for _, _, origin in graph.determined:
                message = f"`{origin.name}` is a rule about all solutions, so it has no formula"
                raise error("E0725", message, origin.span, "`pzc check` can still give a verdict")
            self.encoding = Encoding(graph, lazy=False)

    def query(self) -> Query:
        return self._query([], "are exactly the puzzle's solutions")

    def second_query(self, backend: str | None = None) -> Query:
        literals = self.find_model(backend)
        if literals is None:
            # The formula would be unsatisfiable, which would read as a proof of uniqueness.
            raise error(NO_SOLUTION, "the puzzle has no solution, so there is none to block")
        refuse_wrong_pin(self.puzzle, self.encoding.decode(literals), backend, self.budget)
        return self.query_without(literals)

    def query_without(self, literals: list[int]) -> Query:
        meaning = "are the puzzle's solutions but one, which the last clause blocks"
        return self._query([self.encoding.blocking_clause(literals)], meaning)

    def find_model(self, backend: str | None = None) -> list[int] | None:
        """A whole model, whose solution the evaluator has accepted."""
        with closing(open_solver(backend)) as solver:
            solver.add(self.encoding.clauses)
            if not solver.solve():
                return None
            literals = self.whole(solver.model())
        if broken := self.read(literals)[1]:
            raise RuntimeError(f"a model of the exported formula breaks `{broken[0].name}`")
        return literals

    def whole(self, literals: Sequence[int]) -> list[int]:
        """A variable that is left out is false."""
        true = set(literals)
        return [n if n in true else -n for n in range(1, self.encoding.variable_count + 1)]

    def satisfied_by(self, literals: Sequence[int]) -> bool:
        return not any(map(set(literals).isdisjoint, self.encoding.clauses))

    def read(self, literals: list[int]) -> tuple[Assignment, list[Violation]]:
        solution = self.encoding.decode(literals)
        return solution, Evaluation(self.puzzle, solution, self.budget).violations()

    def _query(self, more: Sequence[Sequence[int]], meaning: str) -> Query:
        puzzle, encoding = self.puzzle, self.encoding
        title = f' "{puzzle.title}"' if puzzle.title else ""
        remarks = (
            f"pzc {VERSION}: puzzle{title} is {puzzle.genre.name}",
            f"The models, projected on the shown variables, {meaning}.",
        )
        return Query(
            [*encoding.clauses, *more],
            encoding.variable_count,
            sorted(encoding.answer_variables),
            encoding.variable_names,
            remarks,
        )
