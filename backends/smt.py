"""Z3 through pysmt."""

from collections.abc import Iterable, Sequence
from typing import Any

from pysmt.environment import Environment
from pysmt.exceptions import SolverReturnedUnknownResultError
from pysmt.logics import QF_BOOL

from pzc.backends.protocol import solver_failure


class SmtSolver:
    # Z3 does keep its state, but reading a model through pysmt is too slow for rounds of cuts.
    incremental = False

    def __init__(self, name: str) -> None:
        self._name = name
        self._environment = Environment()  # of its own, since symbols are otherwise global
        self._formulas = self._environment.formula_manager
        self._solver = self._environment.factory.Solver(name=name, logic=QF_BOOL)
        self._symbols: list[Any] = []
        self._assumptions: list[int] = []

    def add(self, clauses: Iterable[Sequence[int]]) -> None:
        terms = [self._formulas.Or(list(map(self._literal, clause))) for clause in clauses]
        with self._environment:
            self._solver.add_assertion(self._formulas.And(terms))

    def solve(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> bool:
        self._assumptions = list(assumptions)
        try:
            with self._environment:
                return bool(self._solver.solve(list(map(self._literal, assumptions))))
        except SolverReturnedUnknownResultError:
            raise solver_failure(self._name, "it said `unknown`") from None

    def model(self) -> list[int]:
        with self._environment:
            model = self._solver.get_model()
            values = [model.get_value(symbol).is_true() for symbol in self._symbols]
        return [variable if value else -variable for variable, value in enumerate(values, 1)]

    def core(self) -> list[int]:
        return list(self._assumptions)

    def prefer(self, literals: Sequence[int]) -> None:
        """pysmt has no way to pass a hint on."""

    def close(self) -> None:
        self._solver.exit()

    def _literal(self, literal: int) -> Any:
        if literal == 0:
            raise ValueError("0 is not a literal")
        while len(self._symbols) < abs(literal):
            self._symbols.append(self._formulas.Symbol(f"x{len(self._symbols) + 1}"))
        symbol = self._symbols[abs(literal) - 1]
        return symbol if literal > 0 else self._formulas.Not(symbol)
