"""What pzc asks of a SAT solver."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol

from pzc.grammar.diagnostics import PzError, error


class Solver(Protocol):
    """Add clauses and solve, in any order, any number of times.

    `model` may be read only straight after `solve` gave True, and `core` after it gave False.
    A solver that cannot answer raises an exception, and is then good only for closing.

    Other packages implement this, so it cannot gain a member. An ability that only some solvers
    have belongs in a protocol that extends this one.
    """

    @property
    def incremental(self) -> bool:
        """Whether solving again is cheap. If not, the solver is given the complete static CNF."""

    def add(self, clauses: Iterable[Sequence[int]]) -> None: ...

    def solve(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> bool | None:
        """None only when the budget of `conflicts` ran out; a solver may ignore the budget."""

    def model(self) -> list[int]:
        """Item i is i + 1 or its negation. Variables past the last one in a clause are missing."""

    def core(self) -> list[int]:
        """An unsatisfiable core: assumptions that cannot all hold. It need not be minimal."""

    def prefer(self, literals: Sequence[int]) -> None:
        """Sets the phases: a hint at which values to try first."""

    def close(self) -> None: ...


class Backend(NamedTuple):
    """A kind of solver. `missing` gives None if it can run here, or else how to install it."""

    description: str
    open: Callable[[], Solver]
    missing: Callable[[], str | None] = lambda: None


def solver_failure(name: str, problem: str, *help: str) -> PzError:
    return error("E0722", f"the solver `{name}` gave no answer: {problem}", None, *help)
