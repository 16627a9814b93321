"""Changes a fully clued puzzle, near where it is ambiguous, until it has one solution."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from random import Random
from typing import NamedTuple

from pzc.analysis import editing
from pzc.analysis.editing import Printed, Site
from pzc.analysis.generate.designer import Designer
from pzc.analysis.generate.plan import Plan
from pzc.analysis.generate.rooms import rehoused
from pzc.analysis.generate.writer import Writer
from pzc.analysis.incremental import Effort, IncrementalSolver, Undecided
from pzc.analysis.nearness import differences, distance, places_in
from pzc.analysis.search import answers_only
from pzc.analysis.shrinking import accepts
from pzc.analysis.verdict import unlike_pin
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment, Partition, expect

NO_ANSWER = "no answer was found that obeys its rules on this board"

_SURVEY_CONFLICTS = 5_000
_PATIENCE = 80  # steps without a new best
_DOUBT_PER_CHANGE = 10
_TRIES = 12
_MOST_SECOND_SOLUTIONS = 40


class Sketch(NamedTuple):
    givens: Assignment  # drawn at random
    drawn: Assignment  # a solution of the design with those givens
    writer: Writer
    clues: Printed
    puzzle: Puzzle


class Survey(NamedTuple):
    """`doubt` counts the variables of the answer that some alternative changes."""

    answer: Assignment
    alternatives: list[Assignment]
    doubt: int


class Failure(Exception):
    """Why an attempt came to nothing."""


class Repairer(ExitStack):
    """Use in a `with` block."""

    def __init__(self, plan: Plan, effort: Effort, rng: Random) -> None:
        super().__init__()
        self.plan, self.effort, self.rng = plan, effort, rng
        self._designer: tuple[Assignment, Designer] | None = None

    def attempt(self) -> tuple[Puzzle, Assignment]:
        """A puzzle and its only answer."""
        givens = self.plan.random_givens(self.rng)
        drawn = self.designer(givens).draw()
        if drawn is None or unlike_pin(self.plan.blank, drawn):
            raise Failure(NO_ANSWER)
        sketch = self._sketch(givens, drawn, {})
        survey = self._survey(sketch, None)
        best, stalled = survey.doubt, 0
        while survey.alternatives:
            sketch, survey = self._step(sketch, survey, stalled)
            best, stalled = (survey.doubt, 0) if survey.doubt < best else (best, stalled + 1)
            if stalled > _PATIENCE:
                raise Failure(
                    "even with every clue written, each answer tried had a second solution"
                )
        return sketch.puzzle, survey.answer

    def designer(self, givens: Assignment) -> Designer:
        if self._designer is None or self._designer[0] != givens:
            self.close()
            design = editing.with_data(self.plan.design, givens)
            made = self.enter_context(Designer(self.plan, design, self.effort, self.rng))
            self._designer = givens, made
        return self._designer[1]

    def _sketch(self, givens: Assignment, drawn: Assignment, earlier: Printed) -> Sketch:
        writer = Writer(self.plan, editing.with_data(self.plan.design, givens), drawn, self.rng)
        clues = writer.write(earlier)
        data = givens | {name: drawn[name] for name in self.plan.chosen}
        puzzle = editing.edited(editing.with_data(self.plan.blank, data), clues)
        return Sketch(givens, drawn, writer, clues, puzzle)

    def _survey(self, sketch: Sketch, most: int | None) -> Survey:
        puzzle = sketch.puzzle
        with IncrementalSolver(puzzle, self.effort._replace(conflicts=_SURVEY_CONFLICTS)) as solver:
            try:
                model = solver.find(solver.pins(answers_only(puzzle, sketch.drawn)))
                if model is None:
                    raise Failure("the answer broke a rule once its clues were written")
                changes = solver.encoding.blocking_clause(model)
                solver.prefer(changes)
                others, doubted = [], set()
                for other in solver.variations(model):
                    others.append(other)
                    doubted |= other.intersection(changes)
                    if most is not None and len(doubted) > most:
                        raise Failure("the change made it worse")
            except Undecided:
                raise Failure("its puzzles were too hard to prove unique") from None
            decode = solver.encoding.decode
            alternatives = [decode(other) for other in others[-_MOST_SECOND_SOLUTIONS:]]
            return Survey(answers_only(puzzle, decode(model)), alternatives, len(doubted))

    def _step(self, sketch: Sketch, survey: Survey, stalled: int) -> tuple[Sketch, Survey]:
        """Rules out a few alternatives. The longer the search has stalled, the more it risks."""
        rng, changed = self.rng, sketch
        wanted = rng.randint(1, 1 + survey.doubt // _DOUBT_PER_CHANGE)
        answer, alternatives = (
            survey.answer,
            rng.sample(survey.alternatives, min(wanted, len(survey.alternatives))),
        )
        if stalled % 2 and self._could_be_drawn(sketch, alternatives[0]):
            changed = self._sketch(sketch.givens, alternatives[0], sketch.clues)
            answer, alternatives = answers_only(sketch.puzzle, alternatives[0]), [sketch.drawn]
        for alternative in alternatives:
            if changed is sketch or accepts(changed.puzzle, alternative):
                aimless = rng.random() < stalled / _PATIENCE / 2
                for moved in self._moves(changed, differences(answer, alternative)):
                    if aimless or _same(moved, changed) or not accepts(moved.puzzle, alternative):
                        changed = moved
                        break
        if changed is not sketch:
            most = survey.doubt + rng.randint(0, stalled // 4)
            with suppress(Failure):
                return changed, self._survey(changed, most)
        return sketch, survey

    def _could_be_drawn(self, sketch: Sketch, alternative: Assignment) -> bool:
        """If so, the two may change places, as the answer is sometimes the easier to rule out."""
        if unlike_pin(self.plan.blank, alternative):
            return False
        return alternative.keys() == sketch.drawn.keys() and accepts(
            sketch.writer.truths.puzzle, alternative
        )

    def _moves(self, sketch: Sketch, apart: list[Site]) -> Iterator[Sketch]:
        kinds = [*[self._moved_rooms] * 6, *[self._rewritten] * 2, self._redesigned]
        for kind in dict.fromkeys(self.rng.sample(kinds, len(kinds))):
            yield from kind(sketch, apart)

    def _moved_rooms(self, sketch: Sketch, apart: list[Site]) -> Iterator[Sketch]:
        plan, rng = self.plan, self.rng
        names = [name for name in plan.rooms if not plan.hint(name, "rectangles")]
        cells = [place for site in apart for place in places_in(site.key) if place.kind == "cell"]
        for cell in rng.sample(cells, min(len(cells), _TRIES)) if names else ():
            name = rng.choice(names)
            board = editing.home_of(plan.blank, name)[0].board
            before = expect(sketch.givens[name], Partition)
            rooms = rehoused(board, rng, before, cell)
            if rooms is None:
                continue
            if hint := plan.hint(name, "sizes"):
                sizes = hint.sizes(sketch.writer.evaluation)
                new = set(rooms.parts).difference(before.parts)
                if not all(min(sizes) <= len(room) <= max(sizes) * 3 // 2 for room in new):
                    continue
            givens = sketch.givens | {name: rooms}
            design = editing.with_data(sketch.writer.truths.puzzle, givens)
            if Evaluation(design, sketch.drawn).holds():
                yield self._sketch(givens, sketch.drawn, sketch.clues)

    def _rewritten(self, sketch: Sketch, apart: list[Site]) -> Iterator[Sketch]:
        """The same answer, with one clue moved, turned or put in other words."""
        focus, away = self.rng.choice(apart), {}
        for number, slot in enumerate(sketch.writer.slots):
            if any(site in sketch.clues for site in slot):
                near = min(distance(sketch.puzzle, site, focus) for site in slot)
                away[number] = near + 3 * self.rng.random()
        for number in sorted(away, key=away.__getitem__)[:4]:
            slot = sketch.writer.slots[number]
            [old] = [site for site in slot if site in sketch.clues][:1]
            options = [x for x in sketch.writer.options(slot) if x != (old, sketch.clues[old])]
            for site, value in self.rng.sample(options, min(len(options), 3)):
                clues = {s: v for s, v in sketch.clues.items() if s != old} | {site: value}
                puzzle = editing.edited(sketch.puzzle, {site: value}, [old])
                yield sketch._replace(clues=clues, puzzle=puzzle)

    def _redesigned(self, sketch: Sketch, apart: list[Site]) -> Iterator[Sketch]:
        designer = self.designer(sketch.givens)
        for _ in range(_TRIES // 3):
            names = [self.rng.choice(sorted(designer.names))]
            if drawn := designer.vary(sketch.drawn, self.rng.choice(apart), names):
                yield self._sketch(sketch.givens, drawn, sketch.clues)


def _same(one: Sketch, other: Sketch) -> bool:
    """If so, all that has changed is which of the puzzle's solutions is the answer."""
    return editing.data_of(one.puzzle) == editing.data_of(other.puzzle)
