"""Refutation by propagation: suppose a mark, follow the premises, and reach one that breaks.

All suppositions advance together, one wave of premises at a time, so short chains are found first.
Each is kept from round to round until a new mark reaches a premise that it has looked at.
"""

from collections.abc import Collection

from pzc.analysis.steps.building import Premises
from pzc.analysis.steps.deduction import Deduction, Link
from pzc.analysis.steps.marks import CONFLICT, bits
from pzc.analysis.steps.networks import Breach
from pzc.analysis.steps.premises import Premise

_EXTRA_WAVES = 2  # after the first refutation, since a deeper one may still use fewer premises
_CHOOSY_WORK = 700_000
_SHORTENED = 6
_LONGEST_SHORTENED = 40


class Supposition:
    def __init__(
        self, premises: Premises, state: int, bit: int, allowed: Collection[Premise] | None = None
    ) -> None:
        self.premises, self.bit, self.allowed = premises, bit, allowed
        self.state = state | 1 << bit
        self.seen = 3 << (bit & ~1)
        self.waves = self.work = 0
        self.trail: list[tuple[Premise, int, int]] = []  # with the state before, and what it found
        self.broken: Premise | Breach | None = None
        self.checked = -1  # the state in which no wide premise broke
        self._waiting: dict[Premise, None] = {}
        self._follow(1 << bit)

    @property
    def can_advance(self) -> bool:
        return self.broken is None and bool(self._waiting)

    def advance(self) -> None:
        self.waves += 1
        wave, self._waiting = self._waiting, {}
        for premise in wave:
            if self.broken is None and (self.allowed is None or premise in self.allowed):
                self._follow(self._apply(premise))

    def _apply(self, premise: Premise) -> int:
        self.seen |= premise.scope
        self.work += premise.price
        found = premise.forced(self.state)
        if found == CONFLICT:
            self.broken = premise
            return 0
        if found := found & ~self.state:
            self.trail.append((premise, self.state, found))
            self.state |= found
        return found

    def _follow(self, new: int) -> None:
        """Applies the types at once. Other premises wait for the next wave."""
        watchers, waiting = self.premises.watchers, self._waiting
        while new and self.broken is None:
            lowest = new & -new
            new ^= lowest
            for premise in watchers[lowest.bit_length() - 1]:
                if not premise.is_free:
                    waiting[premise] = None
                elif self.broken is None:
                    new |= self._apply(premise)

    def check_wide(self) -> None:
        if self.broken is None and self.checked != self.state:
            self.checked = self.state
            for wide in self.premises.wide:
                self.work += wide.price
                if wide.board.is_news(self.state) and (breach := wide.breach(self.state)):
                    self.broken = breach
                    return

    def deduction(self, known: int) -> tuple[Deduction, list[Premise]]:
        """The part of the trail that the break rests on."""
        last, used = self.broken, []
        assert last is not None
        if isinstance(last, Premise):
            why = last.reason(self.state, CONFLICT)
            links, used = [Link(last.cites, last.form, 0, why, last.value)], [last]
        else:
            why = last.why
            links = [Link(last.cites, last.form, 0, why, last.places)]
        for premise, before, found in reversed(self.trail):
            if needed := found & why & ~known:
                reason = premise.reason(before | known, needed)
                links.append(Link(premise.cites, premise.form, needed, reason, premise.value))
                used.append(premise)
                why |= reason
        return Deduction("chain", 1 << (self.bit ^ 1), why & known, tuple(links[::-1])), used


class Chains:
    def __init__(self, premises: Premises) -> None:
        self.premises = premises
        self.work = 0
        self._kept: dict[int, Supposition] = {}
        self._state = 0

    def shortest(self, state: int, doubted: int, most_waves: int) -> list[Deduction]:
        """The easiest refutations of doubted marks.

        Once that has taken much work, the longer ones that were found on the way are given too.
        """
        live = self._resume(state, doubted)
        found: list[tuple[Deduction, list[Premise]]] = []
        waves = 0
        while live and waves <= most_waves:
            for each in live:
                while each.waves < waves and each.can_advance:
                    each.advance()
                if waves < 4 or waves % 3 == 0 or not each.can_advance:
                    each.check_wide()
                self.work += each.work
                each.work = 0
            found += [each.deduction(state) for each in live if each.broken]
            live = [each for each in live if each.can_advance]
            waves += 1
            if found:
                least = min(deduction.length for deduction, _ in found)
                most_waves = min(most_waves, least - 1, waves - 1 + _EXTRA_WAVES)
        found.sort(key=lambda each: each[0].ease)
        best = [self._shortened(state, *each) for each in found[:_SHORTENED]]
        best += [deduction for deduction, _ in found[_SHORTENED:]]
        best.sort(key=lambda deduction: deduction.ease)
        return [each for each in best if self.work > _CHOOSY_WORK or each.ease == best[0].ease]

    def _resume(self, state: int, doubted: int) -> list[Supposition]:
        new, self._state = state & ~self._state, state
        for wide in self.premises.wide:
            wide.board.advance(state)
        kept = {}
        for bit in bits(doubted):
            each = self._kept.get(bit)
            is_stale = each is None or each.seen & new or isinstance(each.broken, Breach)
            if each is None or is_stale or (each.waves and self.premises.wide and each.broken):
                each = Supposition(self.premises, state, bit)
            each.state |= state
            kept[bit] = each
        self._kept = kept
        return list(kept.values())

    def _shortened(self, state: int, deduction: Deduction, used: list[Premise]) -> Deduction:
        """Leaves out each premise in turn, if the others still reach a break."""
        bit = (deduction.found.bit_length() - 1) ^ 1
        for premise in used.copy() if 2 < deduction.length <= _LONGEST_SHORTENED else ():
            if premise in used and not premise.is_free:
                trial = Supposition(self.premises, state, bit, set(used) - {premise})
                while trial.can_advance:
                    trial.advance()
                trial.check_wide()
                self.work += trial.work
                if (
                    trial.broken
                    and (shorter := trial.deduction(state))[0].length < deduction.length
                ):
                    deduction, used = shorter
        return deduction
