"""Clues that would leave one of a puzzle's solutions as its only one."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from pzc.analysis import editing
from pzc.analysis.editing import Printed, Site
from pzc.analysis.incremental import Effort, Undecided, try_answer
from pzc.analysis.nearness import differences, distance
from pzc.analysis.search import answers_only
from pzc.analysis.shrinking import Shrinker, accepts, is_unique, trying
from pzc.analysis.truths import Truths, is_literal, says_nothing
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import UNKNOWN, Assignment, Value, expect_list, expect_map

# impossible: every clue that could be added, and is true of the solution, fits another one too.
# not found: the same for those that were tried, which may not be all.
Outcome = Literal["found", "no clues", "impossible", "not found", "undecided"]
Addition = tuple[Site, Value]

_OPTIONS = 3
_SMALL = 3  # further options are sought only for repairs of this many clues
_COMPARED = 12


class Repairs(NamedTuple):
    """A fresh solve found that each option, written into the puzzle, leaves only `kept`."""

    outcome: Outcome
    kept: Assignment
    alternative: Assignment
    options: list[Printed]


def find_repairs(
    puzzle: Puzzle, kept: Assignment, alternatives: list[Assignment], effort: Effort
) -> Repairs:
    if not editing.clues_of(puzzle):
        return Repairs("no clues", kept, alternatives[0], [])
    search = _Search(puzzle, kept, alternatives, effort)
    options: list[Printed] = []
    try:
        while len(options) < _OPTIONS and all(len(option) <= _SMALL for option in options):
            option = search.repair({site for option in options for site in option})
            if option is None:
                break
            options.append(option)
    except Undecided:
        if not options:
            return Repairs("undecided", kept, alternatives[0], [])
    if options:
        return Repairs("found", kept, alternatives[0], sorted(options, key=len))
    return Repairs("impossible" if _all_known(puzzle) else "not found", kept, search.survivor, [])


def _all_known(puzzle: Puzzle) -> bool:
    """Whether the additions tried are all that there are.

    Where the presence of a clue counts, two might fit together although neither does alone.
    """
    clues = editing.clues_of(puzzle).values()
    plain = all(is_literal(c) and c.domain.kind != "figure" and not c.domain.aimed for c in clues)
    hidden = editing.layers_of(puzzle, "hidden")
    return plain and not (
        editing.structural(puzzle) or hidden or editing.compares_solutions(puzzle)
    )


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
                if site not in self.written or _has_unknown(self.written[site]):
                    yield from ((site, value) for value in truths.values(site))

    def repair(self, banned: set[Site]) -> Printed | None:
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
        """Filling in a `?` comes first, then kinds of clue that the puzzle already has."""
        site, value = addition
        if site in self.written:
            return 0
        used = bool(editing.data_of(self.puzzle).get(site.name))
        return 1 + (not used) + 2 * says_nothing(value)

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
        for site in list(added)[:-1]:
            fewer = {other: value for other, value in added.items() if other != site}
            if is_unique(editing.edited(self.puzzle, fewer), self.answer, self.effort):
                added = fewer
        return added


def _has_unknown(value: Value) -> bool:
    return value is UNKNOWN or (isinstance(value, tuple) and any(map(_has_unknown, value)))
