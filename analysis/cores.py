"""Finds a minimal unsatisfiable set of switches, by deletion with core refinement."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from pzc.analysis.incremental import IncrementalSolver
from pzc.encoders.cnf import Model

Unit = TypeVar("Unit")


class CoreShrinker(Generic[Unit]):
    """Each unit, such as a clue or a rule at one place, is on when its literals are true.

    With all of them on there must be no model. Each is then settled for good, as needed or gone.
    """

    def __init__(self, solver: IncrementalSolver, units: dict[Unit, list[int]]) -> None:
        self.solver = solver
        self.open = dict(units)
        self.gone: set[Unit] = set()

    def attempt(self, unit: Unit, peers: Iterable[Unit]) -> Model | None:
        """A model without the unit, which is thus needed; or None, and it is gone.

        So are those of its peers that the proof did not use. May raise `Undecided`.
        """
        others = [x for other in reversed(self.open) if other != unit for x in self.open[other]]
        if model := self.solver.find([*others, *(-x for x in self.open[unit])]):
            self.keep(unit)
            return model
        core = self.solver.core()
        for peer in peers:
            if peer in self.open and core.isdisjoint(self.open[peer]):
                self.gone.add(peer)
                self._settle(peer, -1)
        return None

    def keep(self, unit: Unit) -> None:
        self._settle(unit, 1)

    def _settle(self, unit: Unit, sign: int) -> None:
        for literal in self.open.pop(unit):
            self.solver.search.add([sign * literal])
