"""How many solutions a puzzle has: none, one, several, or exactly how many."""

import gc
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Literal, NamedTuple

from pzc.analysis import feeders
from pzc.analysis.pinning import pinned
from pzc.analysis.search import Search, answers_only
from pzc.backends import Solver, open_solver
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment
from pzc.grammar.diagnostics import error

Status = Literal["none", "unique", "multiple"]
_BY_COUNT: tuple[Status, ...] = ("none", "unique", "multiple")


class Verdict(NamedTuple):
    """`solutions` holds one for unique and two for multiple, hidden layers included.

    If any solution agrees with the puzzle's `solution:`, the first one does.
    """

    status: Status
    solutions: list[Assignment]


@contextmanager
def collector_off() -> Iterator[None]:
    """Clauses are many small lists without cycles: collecting halves the speed for nothing.

    The collector belongs to the whole process, so only the main thread touches it.
    """
    threading = sys.modules.get("threading")
    if not gc.isenabled() or (threading and threading.current_thread() != threading.main_thread()):
        yield
        return
    try:
        gc.disable()
        yield
    finally:
        gc.enable()


@contextmanager
def searching(
    puzzle: Puzzle, backend: str | None = None, budget: int | None = None, lazy: bool | None = None
) -> Iterator[Search]:
    solver = open_solver(backend)
    try:
        with collector_off():
            yield Search(puzzle, solver, lazy=lazy, budget=budget, backend=backend)
    finally:
        solver.close()


def solve_feeders(search: Search, backend: str | None, budget: int | None) -> None:
    """What holds without the host's rules holds with them, unless a rule compares solutions."""
    solver, graph = search.solver, search.graph
    if solver.incremental and not graph.determined and feeders.has_feeders(search.puzzle):
        with searching(feeders.without_host(search.puzzle), backend, budget) as loose:
            for answer in feeders.settled_grids(loose):
                for literal in pinned(search.encoding, answer):
                    search.add([literal])


def decide(puzzle: Puzzle, backend: str | None = None, budget: int | None = None) -> Verdict:
    solutions = find_solutions(puzzle, 2, backend, budget)
    return Verdict(_BY_COUNT[len(solutions)], solutions)


def find_solutions(
    puzzle: Puzzle, most: int, backend: str | None = None, budget: int | None = None
) -> list[Assignment]:
    """If any solution agrees with the puzzle's `solution:`, the first one does."""
    with searching(puzzle, backend, budget) as search:
        solve_feeders(search, backend, budget)
        found: list[Assignment] = []
        while len(found) < most and (solution := search.next()) is not None:
            found.append(solution)
    if not found:
        refuse_slips(puzzle)
    found.sort(key=lambda solution: bool(unlike_pin(puzzle, solution)))
    if not found or not unlike_pin(puzzle, found[0]):
        return found
    # Hidden layers can be filled in many ways for one answer, so a difference there proves nothing.
    unlike_answer = set(unlike_pin(puzzle, found[0])) & set(answers_only(puzzle, found[0]))
    if len(found) < most and unlike_answer:
        return found
    if (meant := pinned_solution(puzzle, backend, budget)) is None:
        return found
    answer = answers_only(puzzle, meant)
    return [meant, *(other for other in found if answers_only(puzzle, other) != answer)][:most]


def refuse_slips(puzzle: Puzzle) -> None:
    from pzc.analysis.measurable import check_measurable

    check_measurable(puzzle)


def count_solutions(
    puzzle: Puzzle, limit: int | None = None, backend: str | None = None, budget: int | None = None
) -> int:
    with searching(puzzle, backend, budget) as search:
        solve_feeders(search, backend, budget)
        found = 0
        while found != limit and search.next() is not None:
            found += 1
            if found % 1000 == 0:
                gc.collect(0)  # a count may run for hours
    if not found and limit != 0:
        refuse_slips(puzzle)
    return found


def unlike_pin(puzzle: Puzzle, solution: Assignment) -> list[str]:
    """The pinned layers that this solution does not have."""
    return [name for name, value in (puzzle.solution or {}).items() if solution.get(name) != value]


def matches_pinned(puzzle: Puzzle, verdict: Verdict) -> bool | None:
    """Whether the `solution:` is part of some solution; None when nothing is pinned."""
    if not puzzle.solution:
        return None
    return bool(verdict.solutions) and not unlike_pin(puzzle, verdict.solutions[0])


def pinned_solution(puzzle: Puzzle, backend: str | None, budget: int | None) -> Assignment | None:
    """A whole solution that has every pinned layer, if there is one."""
    with closing(open_solver(backend)) as solver, collector_off():
        solution = _PinnedSearch(puzzle, solver, budget).next()
    # A value that its layer cannot hold is pinned as another one.
    return None if solution is None or unlike_pin(puzzle, solution) else solution


class _PinnedSearch(Search):
    def __init__(self, puzzle: Puzzle, solver: Solver, budget: int | None) -> None:
        super().__init__(puzzle, solver, budget=budget)
        guard = []
        if self.graph.determined:  # a rule that compares solutions must still see all the others
            self._fresh = self.encoding.cnf.variable()
            guard = [-self._fresh]
        for literal in pinned(self.encoding, puzzle.solution or {}):
            self.add([*guard, literal])


def refuse_wrong_pin(
    puzzle: Puzzle, solution: Assignment | None, backend: str | None, budget: int | None
) -> None:
    """Raises unless the pin is part of this solution, if one is known, or of another."""
    layers = list(puzzle.solution or ()) if solution is None else unlike_pin(puzzle, solution)
    if layers and pinned_solution(puzzle, backend, budget) is None:
        advice = "`pzc explain` says what it breaks; mend the clues, or delete the `solution:`"
        message = "the pinned `solution:` is no solution of this puzzle"
        raise error("E0709", message, puzzle.spans.get((layers[0], None), puzzle.span), advice)
