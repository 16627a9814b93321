"""What pzc asks of a SAT solver."""

from collections.abc import Iterable, Sequence
from typing import Protocol


class Solver(Protocol):
    """Add clauses and solve, in any order, any number of times.

    `model` may be read only straight after `solve` gave True, and `core` after it gave False.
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
        """Some of the assumptions that cannot hold together."""

    def prefer(self, literals: Sequence[int]) -> None:
        """A hint at which values to try first."""

    def close(self) -> None: ...
