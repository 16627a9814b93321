"""Puts a path's deductions in the order that a person would make them, as steps.

A round makes all its deductions at once. Here they come one at a time: whatever follows directly is
taken first, near the step before, and an argument that nothing later rests on is left out.
"""

from dataclasses import dataclass, field

from pzc.analysis.steps.deduction import FEW, Deduction, Link
from pzc.analysis.steps.grading import cost
from pzc.analysis.steps.grounding import Citation
from pzc.analysis.steps.marks import bits, union
from pzc.analysis.steps.orientation import CELL, Point, gap
from pzc.analysis.steps.path import Path
from pzc.analysis.steps.premises import Premise


@dataclass
class Step:
    """`strikes` cross out elsewhere the values that the deduction writes in.

    `before` and `after` are states. They also differ in what the layers' types make of the step.
    """

    deduction: Deduction
    cost: float = 0
    strikes: list[Link] = field(default_factory=list)
    before: int = 0
    after: int = 0

    @property
    def links(self) -> tuple[Link, ...]:
        return *self.deduction.links, *self.strikes

    @property
    def found(self) -> int:
        return self.deduction.found | union(link.found for link in self.strikes)

    @property
    def cites(self) -> list[Citation]:
        """Each rule and clue once; or if it needs none, the layer whose type it uses."""
        every = [cite for link in self.links for cite in link.cites]
        named = [cite for cite in every if cite.role != "layer"]
        return list(dict.fromkeys(named or every[-1:]))


class Narration:
    """`opening` crosses out what the printed values take, and is part of the `start`."""

    def __init__(self, path: Path) -> None:
        self.path, self.marks = path, path.marks
        self._state = path.start
        self._here: Point = (-1_000 * CELL, -1_000 * CELL)
        self._centres: dict[int, Point] = {}
        self._ready: dict[Premise, Deduction] = {}
        self._update(path.premises.local)
        self.opening = [link for each in self._strikes() for link in each.links]
        self._write(union(link.found for link in self.opening))
        self.start = self._state
        steps = self._steps()
        self.steps = self._replayed(self._needed(steps)) or self._replayed(steps) or []

    def _update(self, premises: list[Premise]) -> None:
        for premise in premises:
            if deduction := self.path.directly(premise, self._state):
                self._ready[premise] = deduction
            else:
                self._ready.pop(premise, None)

    def _write(self, found: int) -> None:
        before = self._state
        self._state = self.path.completed(before, found)
        new, watchers = self._state & ~before, self.path.premises.watchers
        touched = [premise for bit in bits(new) for premise in watchers[bit]]
        touched += [premise for premise, each in self._ready.items() if each.found & new]
        self._update(list(dict.fromkeys(touched)))

    def _strikes(self) -> list[Deduction]:
        return [each for premise, each in self._ready.items() if self.path.is_strike(premise, each)]

    def _steps(self) -> list[Step]:
        pool = [
            (each, cost(round_))
            for round_ in self.path.rounds
            for each in round_.deductions
            if each.method != "direct"
        ]
        steps = []
        while self.path.state & ~self._state:
            if self._ready:
                step = Step(self._next_direct())
            else:
                pool = [each for each in pool if each[0].found & ~self._state]
                ready = [each for each in pool if not each[0].why & ~self._state]
                step = Step(*min(ready, key=lambda each: (each[0].ease, self._distance(each[0]))))
            step.before, self._here = self._state, self._centre(step.deduction)
            self._write(step.deduction.found)
            strikes = [link for each in self._strikes() for link in each.links]
            if len({*step.cites, *[link.cites[0] for link in strikes]}) <= FEW:
                step.strikes = strikes
                self._write(step.found)
            step.after = self._state
            steps.append(step)
        return steps

    def _next_direct(self) -> Deduction:
        """The nearest, with those that the same marks force by the same rule."""
        strikes = self._strikes()
        best = min(strikes or self._ready.values(), key=self._distance)
        name, links = best.links[0].cites[0].name, [*best.links]
        for other in strikes or self._ready.values():
            [link] = other.links
            is_alike = other.why == best.why != 0 and link.cites[0].role == "rule"
            is_alike &= bool(strikes) or (link.cites[0].name, link.form) == (name, links[0].form)
            cited = {cite for each in (*links, link) for cite in each.cites}
            is_new = link.found & ~union(each.found for each in links)
            if is_alike and is_new and len(cited) <= FEW:
                links.append(link)
        return best._replace(found=union(link.found for link in links), links=tuple(links))

    def _centre(self, deduction: Deduction) -> Point:
        if deduction.found not in self._centres:
            self._centres[deduction.found] = self.marks.centre(deduction.found)
        return self._centres[deduction.found]

    def _distance(self, deduction: Deduction) -> tuple[bool, int]:
        """What only crosses out candidates waits for what writes something in."""
        only_strikes = not self.marks.opposite(deduction.found) & ~self.marks.options
        return only_strikes, gap(self._centre(deduction), self._here)

    def _needed(self, steps: list[Step]) -> list[Step]:
        marks, kept, needed = self.marks, [], 0
        # In a draft, the candidates that are left at the end are part of the result.
        unsettled = ~marks.both_ways(self.path.state)
        lasting = union(mask for mask in marks.sites.values() if mask & unsettled)
        for step in reversed(steps):
            gained = step.after & ~step.before
            shown = gained & marks.answer
            if step.deduction.method != "direct":
                shown &= lasting | ~marks.opposite(marks.options)
            if shown or gained & needed:
                kept.append(step)
                needed |= step.deduction.why | union(link.why for link in step.strikes)
        return kept[::-1]

    def _replayed(self, steps: list[Step]) -> list[Step] | None:
        """None if they do not lead to the path's end."""
        state, found = self.start, []
        for step in steps:
            if step.deduction.why & ~state:
                return None
            after = self.path.completed(state, step.found)
            found.append(Step(step.deduction, step.cost, step.strikes, state, after))
            state = after
        return None if self.path.state & self.marks.answer & ~state else found
