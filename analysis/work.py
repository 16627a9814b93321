"""A limit on the work of many questions together. It counts work, so no clock affects a result.

A unit is one step of grounding. The other prices make it roughly a microsecond.
"""

from collections.abc import Iterable, Sequence

from pzc.backends.protocol import Solver

_PER_CLAUSE = 3
_MOST_STEPS_PER_CLAUSE = 15
_PER_CONFLICT = 40
_CLAUSES_PER_UNIT = 1_000  # a conflict costs more in a large formula
_FIRST_SLICE = 50


class WorkBudget:
    """`patience` is the most that the solver may spend on one question."""

    def __init__(self, units: int) -> None:
        self.left = self.patience = self._question = units

    def begin_question(self) -> None:
        self._question = self.patience

    def spend(self, units: int) -> None:
        self.left -= units
        self._question -= units

    def pay_for_grounding(self, steps: int, clauses: int) -> None:
        """Steps that leave few clauses only went through fixed lists, which is quick."""
        self.spend(min(steps, _MOST_STEPS_PER_CLAUSE * clauses))

    @property
    def for_question(self) -> int:
        return min(self.left, self._question)


class MeteredSolver:
    """A solver does not tell how many conflicts it used, so it is given them in growing slices."""

    def __init__(self, solver: Solver, work_budget: WorkBudget) -> None:
        self._solver, self._work_budget, self._clauses = solver, work_budget, 0
        self.incremental = solver.incremental

    def add(self, clauses: Iterable[Sequence[int]]) -> None:
        listed = list(clauses)
        self._clauses += len(listed)
        self._work_budget.left -= _PER_CLAUSE * len(listed)
        self._solver.add(listed)

    def solve(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> bool | None:
        # A one-shot solver would start again at each slice; with no limit, an answer is needed.
        if not self.incremental or conflicts is None:
            return self._solver.solve(assumptions, conflicts)
        price, used = _PER_CONFLICT + self._clauses // _CLAUSES_PER_UNIT, 0
        while self._work_budget.for_question > 0 and used < conflicts:
            affordable = 1 + self._work_budget.for_question // price
            size = min(_FIRST_SLICE + used, affordable, conflicts - used)
            outcome = self._solver.solve(assumptions, size)
            self._work_budget.spend(price * size // (1 if outcome is None else 2))
            if outcome is not None:
                return outcome
            used += size
        return None

    def model(self) -> list[int]:
        model = self._solver.model()
        self._work_budget.spend(len(model) // 2)  # for reading it and looking for cuts
        return model

    def core(self) -> list[int]:
        return self._solver.core()

    def close(self) -> None:
        self._solver.close()

    def prefer(self, literals: Sequence[int]) -> None:
        self._solver.prefer(literals)
