"""The protocol on top of a solver that can only take a whole formula and answer once."""

from collections.abc import Callable, Iterable, Sequence

Run = Callable[[Sequence[Sequence[int]]], list[int] | None]


class OneShotSolver:
    """Keeps the clauses, and hands them all to `run`, which gives true literals or None."""

    incremental = False

    def __init__(self, run: Run) -> None:
        self._run = run
        self._clauses: list[Sequence[int]] = []
        self._literals: list[int] = []
        self._assumptions: list[int] = []

    def add(self, clauses: Iterable[Sequence[int]]) -> None:
        added = list(map(tuple, clauses))
        if any(0 in clause for clause in added):
            raise ValueError("0 is not a literal")
        self._clauses += added

    def solve(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> bool:
        self._assumptions = list(assumptions)
        literals = self._run(self._clauses + [(literal,) for literal in assumptions])
        self._literals = literals or []
        return literals is not None

    def model(self) -> list[int]:
        # Some programs leave out the variables whose value does not matter.
        true = set(self._literals)
        last = max(map(abs, true), default=0)
        return [variable if variable in true else -variable for variable in range(1, last + 1)]

    def core(self) -> list[int]:
        return list(self._assumptions)

    def prefer(self, literals: Sequence[int]) -> None:
        """There is no way to pass a hint on."""

    def close(self) -> None:
        self._clauses = []
