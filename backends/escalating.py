"""Starts on a solver that is quick to load, and moves to a stronger one if the search is long."""

from collections.abc import Callable, Iterable, Sequence

from pzc.backends.protocol import Solver

CONFLICTS_BEFORE_MOVING = 20_000


class EscalatingSolver:
    incremental = True

    def __init__(self, quick: Solver, open_strong: Callable[[], Solver]) -> None:
        self._solver = quick
        self._open_strong: Callable[[], Solver] | None = open_strong
        self._clauses: list[Sequence[int]] = []
        self._preferred: Sequence[int] = ()

    def add(self, clauses: Iterable[Sequence[int]]) -> None:
        if self._open_strong is not None:
            clauses = list(clauses)
            self._clauses += clauses
        self._solver.add(clauses)

    def solve(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> bool | None:
        if self._open_strong is not None and (
            conflicts is None or conflicts > CONFLICTS_BEFORE_MOVING
        ):
            answer = self._solver.solve(assumptions, CONFLICTS_BEFORE_MOVING)
            if answer is not None:
                return answer
            self._solver.close()
            self._solver, self._open_strong = self._open_strong(), None
            self._solver.add(self._clauses)
            self._solver.prefer(self._preferred)
            self._clauses = []
            conflicts = conflicts and conflicts - CONFLICTS_BEFORE_MOVING
        return self._solver.solve(assumptions, conflicts)

    def model(self) -> list[int]:
        return self._solver.model()

    def core(self) -> list[int]:
        return self._solver.core()

    def prefer(self, literals: Sequence[int]) -> None:
        self._preferred = list(literals)
        self._solver.prefer(literals)

    def close(self) -> None:
        self._solver.close()
