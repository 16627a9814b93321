"""Solves a puzzle in rounds. Each makes all the easiest deductions that there are."""

from typing import NamedTuple

from pzc.analysis.editing import clues_of, data_of, rules_of
from pzc.analysis.steps.building import Premises
from pzc.analysis.steps.chains import Chains
from pzc.analysis.steps.deduction import Deduction, Link
from pzc.analysis.steps.marks import CONFLICT, bits, union
from pzc.analysis.steps.premises import Count, Premise
from pzc.analysis.steps.searches import Searches

# A unit of work is a simple use of a premise, a microsecond or two. No clock affects a path.
_CHAIN_WORK = 2_000_000
_SEARCH_WORK = 2_500_000
_MOST_WAVES = 60
_SHORT_CHAIN = 2  # a longer one may be beaten by a search, if some rules are no premises
_LONG_CHAIN = 12  # a longer one is worth a search in any case


class Round(NamedTuple):
    """`strikes` only cross out the candidates that the earlier rounds have taken."""

    deductions: list[Deduction]
    strikes: bool
    open_places: int


class Path:
    """Each mark of `possible` is in a solution, and those of `undecided` may be. No other is."""

    def __init__(self, premises: Premises, possible: int, undecided: int = 0) -> None:
        self.premises, self.marks = premises, premises.marks
        self.possible, self.undecided = possible, undecided
        self.rounds: list[Round] = []
        self._dirty: set[Premise] = set(premises.local)
        self._chains = Chains(premises)
        self._searches: Searches | None = None
        self.state = 0
        self.start = self.state = self.completed(0, union(p.forced(0) for p in self._types()))

    def _types(self) -> list[Premise]:
        return [premise for premise in self.premises.local if _is_unspoken(premise)]

    @property
    def doubted(self) -> int:
        """The marks that are wrong, as far as is known, and not yet ruled out."""
        return self.marks.every & ~(
            self.possible | self.undecided | self.marks.both_ways(self.state)
        )

    @property
    def is_finished(self) -> bool:
        return not self.doubted & self.marks.answer

    def completed(self, state: int, new: int) -> int:
        """With the new marks, and what the layers' types make of them."""
        while new := new & ~state:
            state |= new
            watchers = [premise for bit in bits(new) for premise in self.premises.watchers[bit]]
            new = union([premise.forced(state) for premise in watchers if _is_unspoken(premise)])
            self._check(new)
        return state

    def _check(self, found: int) -> None:
        if found == CONFLICT or self.marks.opposite(found) & self.possible:
            raise RuntimeError("a step of the solve path rules out a solution")

    def solve(self, longest: int | None = None) -> None:
        """Goes as far as steps of at most so many premises do."""
        while not self.is_finished:
            direct = self._direct()
            deductions = list(direct.values())
            strikes = [each for premise, each in direct.items() if self.is_strike(premise, each)]
            deductions = strikes or deductions or self._indirect(longest)
            if not deductions or deductions[0].length > (longest or deductions[0].length):
                return
            within = [each for each in deductions if each.length <= (longest or each.length)]
            self._apply(within, bool(strikes))

    def is_strike(self, premise: Premise, deduction: Deduction) -> bool:
        """Whether a value that is written in is only crossed out elsewhere."""
        struck = self.marks.opposite(deduction.found) | deduction.why
        is_count = type(premise) is Count and premise.cites[0].role == "rule"
        return is_count and not struck & ~self.marks.options

    def directly(self, premise: Premise, state: int) -> Deduction | None:
        self._check(forced := premise.forced(state))
        if not (new := forced & ~state):
            return None
        why = premise.reason(state, new)
        link = Link(premise.cites, premise.form, new, why, premise.value)
        return Deduction("direct", new, why, (link,))

    def _direct(self) -> dict[Premise, Deduction]:
        dirty = sorted(self._dirty, key=lambda premise: premise.rank)
        found = {p: each for p in dirty if (each := self.directly(p, self.state))}
        self._dirty = set(found)
        return found

    def _indirect(self, longest: int | None) -> list[Deduction]:
        waves = longest or (_MOST_WAVES if self._chains.work < _CHAIN_WORK else 1)
        chains = self._chains.shortest(self.state, self.doubted, waves)
        enough = _SHORT_CHAIN if self.premises.has_more else _LONG_CHAIN
        if chains and chains[0].length <= enough:
            return chains
        if longest and not self.premises.has_more:
            return chains
        searched = self._search(patient=not chains and not longest)
        if searched and not (chains and chains[0].length <= searched[0].length):
            return searched
        return chains or ([] if longest else self._trial())

    def _search(self, patient: bool) -> list[Deduction]:
        self._searches = searches = self._searches or Searches(self.premises)
        if searches.work >= _SEARCH_WORK:
            return []
        doubted = self.doubted & self.marks.answer
        return searches.shortest(self.state, doubted, _SEARCH_WORK, patient)

    def _trial(self) -> list[Deduction]:
        """The last resort: the right value at one place, since no solution has another."""
        marks, puzzle = self.marks, self.premises.puzzle
        doubted = self.doubted & marks.answer
        sites = [mask & doubted for mask in marks.sites.values() if mask & doubted]
        if not sites:
            return []
        written = [name for name in clues_of(puzzle) if data_of(puzzle).get(name)]
        links = [Link((self.premises.whole(name),), "") for name in (*written, *rules_of(puzzle))]
        found = marks.opposite(min(sites, key=int.bit_count))
        return [Deduction("trial", found, self.state, tuple(links))]

    def _apply(self, deductions: list[Deduction], strikes: bool) -> None:
        before = self.state
        self._check(found := union(deduction.found for deduction in deductions))
        self.state = self.completed(before, found)
        for bit in bits(self.state & ~before):
            self._dirty.update(self.premises.watchers[bit])
        self.rounds.append(Round(deductions, strikes, self.marks.open_places(before)))


def _is_unspoken(premise: Premise) -> bool:
    """A type's work is part of the step before, but a last candidate is a step of its own."""
    return premise.is_free and premise.form != "last value"
