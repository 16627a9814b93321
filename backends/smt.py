"""Z3, given the commands that pysmt writes. pysmt's own solvers all share one Z3 context."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

import z3

from pzc.backends.dimacs_text import last_variable
from pzc.backends.protocol import solver_failure
from pzc.backends.smt_text import write_commands


class Z3Solver:
    # Z3 does keep its state, but reading its model is too slow for rounds of cuts.
    incremental = False

    def __init__(self) -> None:
        self._context = z3.Context()  # of its own, since a context serves one thread at a time
        self._solver = z3.SolverFor("QF_FD", ctx=self._context)
        self._solver.set(ctrl_c=False)  # or it would replace the process's signal handler
        self._count = 0
        self._assumptions: list[int] = []

    def add(self, clauses: Iterable[Sequence[int]]) -> None:
        added = list(map(tuple, clauses))
        if any(0 in clause for clause in added):
            raise ValueError("0 is not a literal")
        fresh = range(self._count + 1, last_variable(added) + 1)
        self._count += len(fresh)
        self._solver.from_string(write_commands(fresh, added))

    def solve(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> bool:
        self._assumptions = list(assumptions)
        self.add((literal, -literal) for literal in assumptions)  # declares their variables
        answer = self._check([self._term(literal) for literal in assumptions])
        if answer == z3.unknown:
            raise solver_failure("z3", f"it said `unknown` ({self._solver.reason_unknown()})")
        return bool(answer == z3.sat)

    def model(self) -> list[int]:
        model = self._solver.model()
        true = {int(symbol.name()[1:]) for symbol in model if z3.is_true(model[symbol])}
        return [n if n in true else -n for n in range(1, self._count + 1)]

    def core(self) -> list[int]:
        return list(self._assumptions)

    def prefer(self, literals: Sequence[int]) -> None:
        """The hint is ignored."""

    def close(self) -> None:
        self._solver = self._context = None

    def _term(self, literal: int) -> z3.BoolRef:
        symbol = z3.Bool(f"x{abs(literal)}", self._context)
        return symbol if literal > 0 else z3.Not(symbol)

    def _check(self, assumptions: list[z3.BoolRef]) -> z3.CheckSatResult:
        """Searches on another thread, which leaves this one free to take Ctrl-C."""
        with ThreadPoolExecutor(1) as pool:
            search = pool.submit(self._solver.check, *assumptions)
            try:
                while not search.done():
                    wait([search], timeout=0.1)  # on Windows, Ctrl-C cannot end a longer wait
            finally:
                while not search.done():  # an interrupt is lost if the search has not begun
                    self._context.interrupt()
                    wait([search], timeout=0.01)
        return search.result()
