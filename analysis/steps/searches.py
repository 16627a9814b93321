"""Steps that need a case split: small unsatisfiable cores, from one solver that has every rule.

Each unit has a selector. They are assumed nearest first, so that a core tends to be local.
"""

from pzc.analysis.search import Search
from pzc.analysis.steps.building import Premises, Unit
from pzc.analysis.steps.deduction import FEW, Deduction, Link
from pzc.analysis.steps.marks import bits, union
from pzc.analysis.steps.orientation import CELL, Point, gap
from pzc.backends.embedded import IncrementalSolver

# Conflicts and rounds of cuts for one question. The next is tried if no mark yields to one.
_EFFORTS = ((30, 4), (1_000, 30), (20_000, 300))
_TRIED = 24
_MINIMISED = 3
_LONGEST_MINIMISED = 60
_NEAR = 3 * CELL
_EXTENDED = 10


class Searches:
    def __init__(self, premises: Premises) -> None:
        self.premises, self.marks = premises, premises.marks
        self.work = 0
        self._solver = IncrementalSolver("minisat22")
        self._search = Search(premises.puzzle, self._solver, True, graph=premises.graph)
        cnf = self._search.encoding.cnf
        self._literals = [cnf.literals[lit] for lit in self.marks.lits]
        self._units: dict[int, Unit] = {}
        self._centres: dict[int, Point | None] = {}
        for unit in premises.units:
            selector = cnf.variable()
            cnf.require(unit.truth, [-selector])
            self._units[selector], self._centres[selector] = unit, self._centre(unit)
        self._spots = [self.marks.centre(1 << bit) for bit in range(len(self._literals))]
        self._state = 0
        self._orders: dict[Point, list[int]] = {}
        self._cores: dict[int, list[int]] = {}
        self._minimal: set[int] = set()
        self._tried: dict[int, int] = {}  # when each mark was last asked about
        self._round = 0

    def _centre(self, unit: Unit) -> Point | None:
        cite = unit.cites[0]
        points = self.marks.orientation.points(cite.name, cite.key)
        if not points:
            return self.marks.centre(unit.scope) if unit.scope else None
        return sum(y for y, _ in points) // len(points), sum(x for _, x in points) // len(points)

    def shortest(self, state: int, doubted: int, limit: int, patient: bool) -> list[Deduction]:
        """The smallest cores that it finds before `work` reaches the limit."""
        order = self._resume(state, doubted)
        for level, effort in enumerate(_EFFORTS if patient else _EFFORTS[:1]):
            self._ask(order[: _TRIED >> 2 * level], effort, _MINIMISED, limit)
            if self._cores:
                break
        # A long argument is the one that counts in the grade, so luck must not pick it.
        if patient and min(map(len, self._cores.values()), default=0) > FEW:
            self._ask(order[_TRIED:], _EFFORTS[0], 4 * _MINIMISED, limit // 2)
        best = sorted(self._cores, key=lambda bit: len(self._cores[bit]))
        least = min(map(len, self._cores.values()), default=0)
        chosen = [bit for bit in best if len(self._cores[bit]) == least]
        return [self._deduction(bit, doubted) for bit in (chosen if least <= FEW else chosen[:1])]

    def _ask(self, doubted: list[int], effort: tuple[int, int], minimised: int, limit: int) -> None:
        for bit in doubted:
            if self.work < limit:
                self._tried[bit] = self._round
                self._note(bit, self._core(bit, self._order(bit), effort))
        for bit in sorted(self._cores, key=lambda bit: len(self._cores[bit]))[:minimised]:
            if self.work < limit:
                self._minimise(bit)

    def _resume(self, state: int, doubted: int) -> list[int]:
        """The doubted marks: first those near a new mark, and then those longest unasked."""
        new, self._state = state & ~self._state, state
        self._round += 1
        for bit in bits(new):
            self._search.add([self._literals[bit]])
        self._cores = {bit: core for bit, core in self._cores.items() if doubted >> bit & 1}
        recent = {self._spots[bit] for bit in bits(new)}
        spots = {self._spots[bit] for bit in bits(doubted)}
        away = {spot: min([gap(spot, other) for other in recent], default=0) for spot in spots}
        gaps = {bit: away[self._spots[bit]] for bit in bits(doubted)}
        self._minimal = {bit for bit in self._minimal if gaps.get(bit, 0) > _NEAR}
        return sorted(
            gaps,
            key=lambda bit: (
                bit in self._tried and gaps[bit] > _NEAR // 2,
                self._tried.get(bit, 0),
                gaps[bit],
            ),
        )

    def _order(self, bit: int) -> list[int]:
        here = self._spots[bit]
        if here not in self._orders:
            gaps = {
                s: gap(here, centre) if centre else _NEAR for s, centre in self._centres.items()
            }
            self._orders[here] = sorted(gaps, key=gaps.__getitem__)
        return self._orders[here]

    def _core(self, bit: int, selectors: list[int], effort: tuple[int, int]) -> list[int] | None:
        rounds = self._search.rounds
        outcome = self._search.solve([self._literals[bit], *selectors], *effort)
        rounds = self._search.rounds - rounds
        size = self._search.encoding.cnf.top + len(self._search.encoding.clauses) // 8
        self.work += rounds * (20 + size // 8) + (effort[0] * 10 if outcome is None else 0)
        if outcome is False:
            core = set(self._solver.core())
            return [selector for selector in selectors if selector in core]
        return None

    def _note(self, bit: int, core: list[int] | None) -> None:
        if core is not None and (bit not in self._cores or len(core) < len(self._cores[bit])):
            self._cores[bit] = core
            self._minimal.discard(bit)

    def _minimise(self, bit: int) -> None:
        core = self._cores[bit]
        if bit not in self._minimal and len(core) <= _LONGEST_MINIMISED:
            for selector in core[::-1]:
                if selector in core:
                    fewer = self._core(
                        bit, [other for other in core if other != selector], (200, 3)
                    )
                    core = core if fewer is None else fewer
        self._cores[bit] = core
        self._minimal.add(bit)

    def _deduction(self, bit: int, doubted: int) -> Deduction:
        """With the other marks near it that the same units rule out."""
        core, here = self._cores[bit], self._spots[bit]
        gaps = {other: gap(here, self._spots[other]) for other in bits(doubted)}
        near = sorted(gaps, key=gaps.__getitem__)[: _EXTENDED if len(core) <= FEW else 0]
        refuted = [bit, *[x for x in near if x != bit and self._core(x, core, (30, 2)) is not None]]
        links = [Link(self._units[selector].cites, "") for selector in core]
        found = union(1 << (other ^ 1) for other in refuted)
        return Deduction("search", found, self._state, tuple(links))
