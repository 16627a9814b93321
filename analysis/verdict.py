"""How many solutions a puzzle has: none, one, several, or exactly how many."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from pzc.analysis import feeders
from pzc.analysis.pinning import pinned
from pzc.analysis.search import Search, answers_only
from pzc.backends import open_solver
from pzc.compiler.model import Puzzle
from pzc.compiler.values import Assignment

Status = Literal["none", "unique", "multiple"]
_BY_COUNT: tuple[Status, ...] = ("none", "unique", "multiple")


class Verdict(NamedTuple):
    """`solutions` holds one for unique and two for multiple, hidden layers included."""

    status: Status
    solutions: list[Assignment]


@contextmanager
def collector_off() -> Iterator[None]:
    """Clauses are many small lists without cycles: collecting halves the speed for nothing."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def searching(
    puzzle: Puzzle, backend: str | None = None, budget: int | None = None, lazy: bool | None = None
) -> Iterator[Search]:
    solver = open_solver(backend)
    try:
        with collector_off():
            yield Search(puzzle, solver, lazy=lazy, budget=budget)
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
    with searching(puzzle, backend, budget) as search:
        solve_feeders(search, backend, budget)
        solutions: list[Assignment] = []
        while len(solutions) < most and (solution := search.next()) is not None:
            solutions.append(solution)
        return solutions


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
        return found


def matches_pinned(puzzle: Puzzle, verdict: Verdict) -> bool | None:
    """None when nothing is pinned, or the pinned solution may be one that was not looked at."""
    wanted = answers_only(puzzle, puzzle.solution) if puzzle.solution else {}
    if not wanted:
        return None
    for solution in verdict.solutions:
        if all(solution.get(name) == value for name, value in wanted.items()):
            return True
    return None if verdict.status == "multiple" else False
