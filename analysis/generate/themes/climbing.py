"""Changes the values of a theme, near where it is ambiguous, until it has one solution.

One solver proposes: it changes a value, and the others only as that requires. A second counts the
doubt, which is the part of the answer that other solutions change. A doubt that lasts weighs more
and more, so that the search leaves a dead end. Nothing here is trusted: see `Shortlist`.
"""

from collections import Counter
from contextlib import ExitStack, suppress
from random import Random
from typing import NamedTuple

from pzc.analysis.editing import Site
from pzc.analysis.generate.themes.choosing import Chooser, Filling, Menu
from pzc.analysis.generate.themes.menus import widened
from pzc.analysis.generate.themes.sampling import draw_samples
from pzc.analysis.generate.themes.shortlist import DULLNESS, Shortlist, chosen_in
from pzc.analysis.generate.themes.taste import Taste
from pzc.analysis.generate.wishing import LAST_CONFLICTS, nearest
from pzc.analysis.incremental import Undecided
from pzc.analysis.nearness import distance
from pzc.analysis.search import answers_only
from pzc.analysis.truths import Truths
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment
from pzc.encoders.cnf import TRUE, Model

_MOVE_CONFLICTS = 500
_SURVEY_CONFLICTS = 3_000
_ROUNDS = 300  # of cuts, for one question
_PATIENCE, _PATIENCE_PER_OPENING = 40, 15  # steps without a new best
_AGEING = 0.1
_HEAT = 0.03  # the share by which a step may usually make things worse


class _State(NamedTuple):
    filling: Filling
    answer: Assignment
    doubt: set[int]  # variables of the checker
    flaws: float  # its dullness, and `miss`
    miss: float  # of the level, by the last unique filling on the way here


class Climber(ExitStack):
    """Use in a `with` block. Proposals obey `design`, which may have more rules than `puzzle`."""

    def __init__(self, puzzle: Puzzle, design: Puzzle, shortlist: Shortlist, rng: Random) -> None:
        super().__init__()
        self.puzzle, self.design, self.shortlist, self.rng = puzzle, design, shortlist, rng
        self.has_started = False
        self.ages = Counter[int]()  # for how many steps each variable has been in doubt

    def climb(self, outline: Menu) -> None:
        """Goes on until it stalls, or the shortlist is content."""
        effort = self.shortlist.effort
        samples = draw_samples(self.puzzle, self.design, outline, effort, self.rng)
        if not samples:
            return
        answers = [answers_only(self.puzzle, solution) for _, solution in samples]
        self.taste = self.shortlist.taste = self.shortlist.taste or Taste(answers)
        menu = widened(outline, [Truths(*sample) for sample in samples], self.rng)
        self.menu = {opening: list(options) for opening, options in menu.items()}
        self.proposer = self.enter_context(Chooser(self.design, menu, effort))
        self.proposer.demand_a_filling()
        self.checker = self.enter_context(Chooser(self.puzzle, menu, effort))
        self.checker.conflicts = _SURVEY_CONFLICTS
        self.proposer.rounds = self.checker.rounds = _ROUNDS
        self.labels = self.checker.encoding.variable_labels
        wishes = self.proposer.pins(answers[-1])
        if model := nearest(self.proposer, [], wishes, LAST_CONFLICTS):
            self.has_started = True
            if start := self._judged(model, {}, 0, None):
                self._walk(start)

    def _walk(self, state: _State) -> None:
        best, stalled = len(state.doubt) + state.flaws, 0
        while stalled < _PATIENCE + _PATIENCE_PER_OPENING * len(self.menu):
            if self.shortlist.is_content():
                return
            self.shortlist.note_doubt(
                {Site(*self.labels[x][:2]): None for x in sorted(state.doubt)}
            )
            self.ages.update(state.doubt)
            cost = self._weight(state.doubt) + state.flaws
            limit = cost + self.rng.expovariate(1) * (0.3 + _HEAT * (cost - state.miss))
            with suppress(Undecided):
                state = self._moved(state, limit) or state
            score = len(state.doubt) + state.flaws
            best, stalled = (score, 0) if score < best else (best, stalled + 1)

    def _weight(self, doubt: set[int]) -> float:
        return len(doubt) + _AGEING * sum(map(self.ages.__getitem__, doubt)) / len(self.menu)

    def _moved(self, state: _State, limit: float) -> _State | None:
        rng, proposer = self.rng, self.proposer
        movable = [opening for opening, options in self.menu.items() if len(options) > 1]
        if not movable:
            return None
        focus = Site(*rng.choice(movable)[:2])
        if state.doubt:
            focus = Site(*self.labels[rng.choice(sorted(state.doubt))][:2])
        spread = rng.choice((2, 4, 12))
        away = {
            o: distance(self.puzzle, Site(o.name, o.key), focus) + spread * rng.random()
            for o in movable
        }
        changing, *others = sorted(movable, key=away.__getitem__)
        option = rng.choice([x for x in self.menu[changing] if x != state.filling[changing]])
        wishes = proposer.literals({o: state.filling[o] for o in reversed(others)})
        proposer.prefer(proposer.pins(state.answer))
        model = nearest(proposer, proposer.literals({changing: option}), wishes, _MOVE_CONFLICTS)
        if model is None:
            self.menu[changing].remove(option)
            return None
        return self._judged(model, state.filling | {changing: option}, state.miss, limit)

    def _judged(
        self, model: Model, wished: Filling, miss: float, limit: float | None
    ) -> _State | None:
        """None if it costs more than the limit."""
        filling = {}
        for opening in self.menu:
            held = self.proposer.options_in(model, opening)
            filling[opening] = (
                wished[opening] if wished.get(opening) in held else self.rng.choice(held)
            )
        answer = answers_only(self.puzzle, self.proposer.encoding.decode(model))
        dullness = DULLNESS * self.taste.dullness(chosen_in(filling), answer)
        doubt = self._survey(filling, answer, None if limit is None else limit - dullness - miss)
        if doubt is None:
            return None
        if not doubt:
            verdict = self.shortlist.offer(filling, answer)
            if verdict is None:
                return _State(filling, answer, doubt, dullness + miss + DULLNESS, miss)
            if limit is not None and miss and dullness + verdict > limit:
                return None
            miss = verdict
        return _State(filling, answer, doubt, dullness + miss, miss)

    def _survey(self, filling: Filling, answer: Assignment, limit: float | None) -> set[int] | None:
        checker, doubt = self.checker, set[int]()
        changes = [-literal for literal in checker.pins(answer) if abs(literal) != TRUE]
        held = checker.literals(filling)
        while limit is None or self._weight(doubt) <= limit:
            checker.prefer(changes)
            try:
                other = checker.find(held, changes)
            except Undecided:
                if limit is not None:
                    raise
                return doubt | set(map(abs, changes))
            if other is None:
                return doubt
            doubt.update(abs(literal) for literal in changes if literal in other)
            changes = [literal for literal in changes if literal not in other]
        return None
