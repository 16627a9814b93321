"""The protocol's state machine, enforced for every backend.

    ready, satisfied, refuted --add, prefer--> ready
    ready, satisfied, refuted --solve--------> satisfied, refuted or ready (out of budget)
    any call that raises --------------------> broken
    any state --close------------------------> closed

Out of turn, some solvers abort the process and others return a stale answer.
"""

from collections.abc import Iterable, Sequence

from pzc.backends.protocol import Solver

_WORKING = ("ready", "satisfied", "refuted")
_AFTER_SOLVE = {True: "satisfied", False: "refuted", None: "ready"}


class SolverStateError(RuntimeError):
    """A call was made in the wrong state, which is a fault in the caller."""


class GuardedSolver:
    def __init__(self, inner: Solver) -> None:
        self._inner = inner
        self._state = "ready"

    @property
    def incremental(self) -> bool:
        return self._inner.incremental

    def add(self, clauses: Iterable[Sequence[int]]) -> None:
        self._begin("add")
        self._inner.add(clauses)
        self._state = "ready"

    def solve(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> bool | None:
        self._begin("solve")
        answer = self._inner.solve(assumptions, conflicts)
        if not isinstance(answer, bool) and (answer is not None or conflicts is None):
            raise SolverStateError(f"`solve` gave {answer!r}, which is no answer")
        self._state = _AFTER_SOLVE[answer]
        return answer

    def model(self) -> list[int]:
        self._require("model", ("satisfied",))
        return self._inner.model()

    def core(self) -> list[int]:
        self._require("core", ("refuted",))
        return self._inner.core()

    def prefer(self, literals: Sequence[int]) -> None:
        self._begin("prefer")
        self._inner.prefer(literals)
        self._state = "ready"

    def close(self) -> None:
        if self._state != "closed":
            self._state = "closed"
            self._inner.close()

    def _begin(self, call: str) -> None:
        # Broken until the call returns: a half-added clause would merge with the next one.
        self._require(call, _WORKING)
        self._state = "broken"

    def _require(self, call: str, states: tuple[str, ...]) -> None:
        if self._state not in states:
            wanted = " or ".join(states)
            raise SolverStateError(f"`{call}` needs a solver that is {wanted}, not {self._state}")
