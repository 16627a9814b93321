"""Clues that would leave one of a puzzle's solutions as its only one."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Literal, NamedTuple

from pzc.analysis import editing
from pzc.analysis.editing import Printed, Site
from pzc.analysis.generate.difficulty import Aim
from pzc.analysis.generate.themes.menus import has_unknown
from pzc.analysis.generate.themes.sampling import draw_samples
from pzc.analysis.generate.themes.shortlist import chosen_in
from pzc.analysis.generate.themes.taste import Taste, is_zero, sameness
from pzc.analysis.generate.themes.values import search_values
from pzc.analysis.incremental import Effort, IncrementalSolver, Undecided, try_answer
from pzc.analysis.nearness import differences, distance
from pzc.analysis.search import answers_only
from pzc.analysis.shrinking import Shrinker, accepts, is_unique, trying
from pzc.analysis.truths import Truths, lists_every_clue, says_nothing
from pzc.analysis.verdict import unlike_pin
from pzc.analysis.work import WorkBudget
from pzc.compiler.data.openings import Opening, Theme
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment, Value, expect_list, expect_map

# impossible: every clue that could be added, and is true of the solution, fits another one too.
# not found: the same for those that were tried, which may not be all.
Outcome = Literal["found", "no clues", "impossible", "not found", "undecided"]
Addition = tuple[Site, Value]

_OPTIONS = 3
_SMALL = 3  # further options are sought only for repairs of this many clues
_COMPARED = 12
_WORK = 30_000_000  # for another solution, where no budget is given


class Repairs(NamedTuple):
    """A fresh solve found that each option, written into the puzzle, leaves only `kept`."""

    outcome: Outcome
    kept: Assignment
    alternative: Assignment
    options: list[Printed]


def find_repairs(
    puzzle: Puzzle, kept: Assignment, alternatives: list[Assignment], effort: Effort
) -> Repairs:
    """Values for `?` come first. What is not pinned of `kept` may give way to a better solution."""
    if not editing.clues_of(puzzle):
        return Repairs("no clues", kept, alternatives[0], [])
    meant = replace(puzzle, solution=None if unlike_pin(puzzle, kept) else puzzle.solution)
    is_free = not answers_only(puzzle, kept).keys() <= (meant.solution or {}).keys()
    is_free = is_free and not editing.compares_solutions(puzzle)
    plain = _Search(puzzle, kept, alternatives, effort)
    try:
        lively = _livelier(meant, kept, effort) if is_free else None
        first = plain.keeping(lively) if lively else plain
        search, start = first, first.repair(set(), is_in_layout=True)
        is_wanting = not start or _is_dull(start) or first.hides_dull_values()
        if is_free and is_wanting and (found := _refilled(meant, effort)):
            search = plain.keeping(found[1])
            start = search.needed(found[0], list(found[0]))
        options = search.options(start)
        if lively and not options:
            search, options = plain, plain.options(None)
    except Undecided:
        return Repairs("undecided", kept, alternatives[0], [])
    if options:
        return Repairs("found", search.kept, search.alternatives[0][0], options)
    outcome: Outcome = "impossible" if lists_every_clue(puzzle) else "not found"
    return Repairs(outcome, kept, plain.survivor, [])


def _livelier(puzzle: Puzzle, kept: Assignment, effort: Effort) -> Assignment | None:
    """A random solution, if this one is nearly empty beside it. A solver's first often is."""
    samples = []
    with suppress(Undecided), _share_of(effort) as lesser:
        samples = [solution for _, solution in draw_samples(puzzle, puzzle, {}, lesser, Random(1))]
    if not samples:
        return None
    taste = Taste([answers_only(puzzle, sample) for sample in samples])
    return min(samples, key=taste.bareness) if taste.bareness(kept) else None


def _refilled(puzzle: Puzzle, effort: Effort) -> tuple[Printed, Assignment] | None:
    """A value for every `?`, and the one solution that they leave, whichever that is."""
    clues = editing.clues_of(puzzle)
    openings = tuple(
        Opening(*site, value)
        for site, value in editing.printed(puzzle).items()
        if has_unknown(value) and clues[site.name].enforced and not clues[site.name].reads_unknown
    )
    if not openings:
        return None
    with _share_of(effort) as lesser:
        found = search_values(Theme(puzzle, openings), lesser, Random(1), Aim(None, lesser))
    if found.puzzle is None:
        return None
    with IncrementalSolver(puzzle, effort) as solver:  # for the hidden layers
        model = solver.find(solver.pins(found.puzzle.solution or {}))
        return (chosen_in(found.filling), solver.checked(model)) if model else None


@contextmanager
def _share_of(effort: Effort) -> Iterator[Effort]:
    """Leaves most of the work for the repairs that add clues."""
    whole = effort.work_budget
    share = WorkBudget(units := whole.left // 3 if whole else _WORK)
    try:
        yield effort._replace(work_budget=share)
    finally:
        if whole:
            whole.spend(units - share.left)


def _is_dull(repair: Printed) -> bool:
    return len(repair) > _SMALL and 2 * sum(map(is_zero, repair.values())) > len(repair)


class _Search:
    def __init__(
        self, puzzle: Puzzle, kept: Assignment, alternatives: list[Assignment], effort: Effort
    ) -> None:
        self.puzzle, self.kept, self.effort = puzzle, kept, effort
        self.answer = answers_only(puzzle, kept)
        self.structural = editing.structural(puzzle)
        self.clues, self.written = editing.clues_of(puzzle), editing.printed(puzzle)
        self.alternatives = [
            (alternative, Truths(puzzle, alternative)) for alternative in alternatives
        ]
        self.survivor = alternatives[0]
        self.additions = list(self._additions())
        self.unfit: set[Addition] = set()

    def _additions(self) -> Iterator[Addition]:
        """Also a value in place of a `?`."""
        truths = Truths(self.puzzle, self.kept)
        for name in truths.clues:
            for key in truths.evaluation.keys(name):
                site = Site(name, key)
                if site not in self.written or has_unknown(self.written[site]):
                    yield from ((site, value) for value in truths.values(site))

    def keeping(self, other: Assignment) -> "_Search":
        answer = answers_only(self.puzzle, other)
        known = [*(solution for solution, _ in self.alternatives), self.kept]
        rest = [solution for solution in known if answers_only(self.puzzle, solution) != answer]
        return _Search(self.puzzle, other, rest, self.effort)

    def hides_dull_values(self) -> bool:
        """Whether the `?`s stand for too many zeros, which a solver would meet all the same."""
        hidden = {site: value for site, value in self.additions if site in self.written}
        return len(hidden) > _SMALL and sameness(hidden) > 0

    def options(self, start: Printed | None) -> list[Printed]:
        """Those within the layout come first, then the shortest. Each is in reading order."""
        options = [start] if start else []
        try:
            while len(options) < _OPTIONS and all(len(option) <= _SMALL for option in options):
                option = self.repair({site for option in options for site in option})
                if option is None or (options and _is_dull(option)):
                    break
                options.append(option)
        except Undecided:
            if not options:
                raise
        rank = {site: number for number, (site, _) in enumerate(self.additions)}
        options = [{s: x[s] for s in sorted(x, key=lambda s: rank.get(s, 0))} for x in options]
        return sorted(options, key=lambda x: (not x.keys() <= self.written.keys(), len(x)))

    def repair(self, banned: set[Site], is_in_layout: bool = False) -> Printed | None:
        if is_in_layout:
            banned = banned | {site for site, _ in self.additions if site not in self.written}
        added: Printed = {}
        alive = self.alternatives.copy()
        while True:
            repaired = editing.edited(self.puzzle, added)
            if not alive:
                trial = try_answer(repaired, self.answer, self.effort)
                if trial.unique:
                    return self._thinned(added)
                if trial.other is None:
                    return None
                alive = [(trial.other, Truths(self.puzzle, trial.other))]
                self.alternatives += alive
            self.survivor = alive[0][0]
            killers = self._killers(repaired, alive[0], banned | added.keys())
            survivors = {
                addition: [x for x in alive[1:] if not self._kills(repaired, addition, x)]
                for addition in islice(killers, _COMPARED)
            }
            if not survivors:
                return None
            site, value = best = min(survivors, key=lambda a: (self._oddness(a), len(survivors[a])))
            added[site], alive = value, survivors[best]

    def _killers(
        self, repaired: Puzzle, alternative: tuple[Assignment, Truths], taken: set[Site]
    ) -> Iterator[Addition]:
        apart = differences(self.answer, alternative[0])
        apart = apart[:: 1 + len(apart) // 8]

        def order(addition: Addition) -> tuple[int, int]:
            return self._oddness(addition), min(distance(repaired, addition[0], x) for x in apart)

        for addition in sorted(self.additions, key=order):
            site = addition[0]
            if site in taken or addition in self.unfit or self._crowds(repaired, site):
                continue
            if not self._keeps(repaired, addition):
                self.unfit.add(addition)
            elif self._kills(repaired, addition, alternative):
                yield addition

    def _crowds(self, repaired: Puzzle, site: Site) -> bool:
        """A second arrow in one place is suggested only to a puzzle that already has such."""
        if site in self.written or not self.clues[site.name].domain.aimed:
            return False
        places = [
            expect_list(key)[0] for key in expect_map(editing.data_of(repaired).get(site.name, {}))
        ]
        return expect_list(site.key)[0] in places and len(set(places)) == len(places)

    def _oddness(self, addition: Addition) -> int:
        """Filling in a `?` comes first, then kinds of clue that the puzzle has. A 0 is dull."""
        site, value = addition
        if site in self.written:
            return 0
        used = bool(editing.data_of(self.puzzle).get(site.name))
        return 1 + 2 * (not used) + is_zero(value) + 4 * says_nothing(value)

    def _keeps(self, repaired: Puzzle, addition: Addition) -> bool:
        if addition[0].name not in self.structural:
            return True
        with trying():
            return Evaluation(editing.edited(repaired, dict([addition])), self.kept).holds()
        return False

    def _kills(
        self, repaired: Puzzle, addition: Addition, alternative: tuple[Assignment, Truths]
    ) -> bool:
        if addition[0].name in self.structural:
            return not accepts(editing.edited(repaired, dict([addition])), alternative[0])
        return not alternative[1].holds(*addition)

    def _thinned(self, added: Printed) -> Printed:
        if len(added) > _SMALL and not any(site in self.written for site in added):
            repaired = editing.edited(self.puzzle, added)
            shrinker = Shrinker(repaired, self.answer, self.effort, self.structural)
            return {s: added[s] for (s,) in shrinker.shrink([[(site,) for site in added]]).kept}
        return self.needed(added, list(added)[:-1])

    def needed(self, added: Printed, doubted: list[Site]) -> Printed:
        for site in doubted:
            fewer = {other: value for other, value in added.items() if other != site}
            if is_unique(editing.edited(self.puzzle, fewer), self.answer, self.effort):
                added = fewer
        return added
