"""Makes a unique puzzle with no removable clue, from a genre's text and a seed.

Draw an answer, write all its clues, repair the puzzle until it is unique, then thin it. Every
choice comes from the seed and every budget counts conflicts, so no clock changes the result.
"""

import gc
from collections import Counter
from collections.abc import Callable, Collection, Generator
from contextlib import closing, nullcontext, suppress
from dataclasses import replace
from heapq import nsmallest
from itertools import chain, islice
from operator import itemgetter
from random import Random

from pzc.analysis import editing
from pzc.analysis.editing import Site
from pzc.analysis.generate.difficulty import LEVELS, Aim
from pzc.analysis.generate.plan import Plan
from pzc.analysis.generate.repair import NO_ANSWER, Failure, Repairer
from pzc.analysis.generate.symmetry import SYMMETRIES, orbits
from pzc.analysis.generate.themes.refusals import no_values
from pzc.analysis.generate.themes.values import search_values
from pzc.analysis.incremental import Effort, Undecided, try_answer
from pzc.analysis.search import Disagreement, answers_only
from pzc.analysis.shrinking import Shrinker, Shrunk, Unit, trying
from pzc.analysis.truths import is_literal
from pzc.analysis.verdict import collector_off, decide, matches_pinned
from pzc.analysis.work import WorkBudget
from pzc.compiler.data.openings import Opening, Theme
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import UNKNOWN, Assignment, Place, expect_list
from pzc.grammar.diagnostics import did_you_mean, error

__all__ = ["CONFLICTS", "LEVELS", "SYMMETRIES", "Plan", "complete", "generate", "minimize"]

_ATTEMPTS = 20
_TRIES_FOR_LEVEL = 12
_LAYOUTS_FOR_LEVEL = 3
_WORK_FOR_LEVEL = 20_000_000
_DRAWS = 400  # random rooms that allow no answer cost little
CONFLICTS = 200_000


def generate(
    plan: Plan, seed: int, effort: Effort, keep: Collection[str] = (), level: str | None = None
) -> Puzzle:
    """With its solution pinned. The clues named in `keep` are not thinned."""
    _check_names(plan.blank, keep)
    effort = effort._replace(conflicts=effort.conflicts or CONFLICTS)
    rng, aim = Random(f"{plan.genre.name} {seed}"), Aim(level, effort)
    with collector_off():
        if theme := plan.theme():
            found = search_values(theme, effort, rng, aim, plan.firm_rules())
            if full := found.puzzle:
                with suppress(Failure):
                    full = _finished(plan, full, full.solution or {}, effort, rng, keep, aim)
                    return aim.noted(full)
            elif found.has_solution:  # if not, some of its places can have no clue
                raise no_values(replace(plan.blank, span=None), found._replace(is_impossible=False))
        return aim.noted(complete(plan, rng, effort, aim, keep))


def complete(
    plan: Plan, rng: Random, effort: Effort, aim: Aim, keep: Collection[str] = ()
) -> Puzzle:
    """The first puzzle at the level that is aimed at, or else the nearest of several."""
    reasons, made = Counter[str](), list[tuple[float, Puzzle]]()
    with closing(_puzzles(plan, rng, effort, aim, keep, reasons)) as puzzles:
        for puzzle in islice(puzzles, _TRIES_FOR_LEVEL):
            if (miss := aim.miss(puzzle)) == 0:
                return puzzle
            made.append((miss, puzzle))
    # One layout may have no values of the level, so the next nearest get a turn too.
    for _, puzzle in nsmallest(_LAYOUTS_FOR_LEVEL, made, key=itemgetter(0)):
        if other := _revalued(plan, puzzle, rng, effort, aim, keep):
            if (miss := aim.miss(other)) == 0:
                return other
            made.append((miss, other))
    if made:
        return min(made, key=itemgetter(0))[1]
    reason = max(reasons, key=lambda why: (why != NO_ANSWER, reasons[why]), default=NO_ANSWER)
    advice = ["another size or seed may do, or hints in the genre's `generate:` block"]
    if plan.is_authored:
        advice = ["one may still exist: try another --seed, or fix less"]
    advice += [
        f"`hint {clue.name}: values(...)` lists what may be written for `{name}`"
        for name, clue in plan.clues.items()
        if not is_literal(clue) and not plan.hint(name, "values")
    ]
    raise error("E0803", f"no `{plan.genre.name}` puzzle was found: {reason}", None, *advice)


def _revalued(
    plan: Plan, puzzle: Puzzle, rng: Random, effort: Effort, aim: Aim, keep: Collection[str]
) -> Puzzle | None:
    """The same places, with values that are chosen for the level. Luck alone seldom gives it."""
    own = editing.printed(plan.blank)
    sites = [s for s in editing.printed(puzzle) if s not in own and not plan.hint(s.name, "values")]
    if not sites:
        return None
    masked = editing.edited(puzzle, dict.fromkeys(sites, UNKNOWN))
    openings = tuple(Opening(name, key, UNKNOWN) for name, key in sites)
    theme = Theme(replace(masked, solution=plan.blank.solution), openings)
    lesser = effort._replace(work_budget=WorkBudget(_WORK_FOR_LEVEL))
    if full := search_values(theme, lesser, rng, aim, plan.firm_rules()).puzzle:
        with suppress(Failure):
            return _finished(plan, full, full.solution or {}, effort, rng, keep, aim)
    return None


def _puzzles(
    first: Plan, rng: Random, effort: Effort, aim: Aim, keep: Collection[str], reasons: Counter[str]
) -> Generator[Puzzle, None, None]:
    """Counts in `reasons` why attempts fail."""
    for plan in chain([first], first.fallbacks()):
        failures, has_answer = Counter[str](), False
        is_free = not (plan.is_authored and plan.blank.solution)
        draws = _DRAWS if (plan.rooms or plan.figures) and is_free else 2
        with Repairer(plan, effort, rng) as repairer, nullcontext() if plan is first else trying():
            while (
                failures.total() - failures[NO_ANSWER] < _ATTEMPTS and failures[NO_ANSWER] < draws
            ):
                try:
                    yield _finished(plan, *repairer.attempt(), effort, rng, keep, aim)
                    has_answer = True
                except Failure as failure:
                    failures[str(failure)] += 1
                    has_answer |= str(failure) != NO_ANSWER and not plan.is_authored
                    gc.collect(1)
        reasons.update(failures)
        if has_answer:
            return


def _finished(
    plan: Plan,
    full: Puzzle,
    answer: Assignment,
    effort: Effort,
    rng: Random,
    keep: Collection[str],
    aim: Aim,
) -> Puzzle:
    own = editing.printed(plan.blank)
    units = [unit for unit in _units(full, plan.orbit, rng, keep) if unit[0] not in own]
    spare = [unit for unit in units if plan.hint(unit[0].name, "spare")]
    tiers = [spare, [unit for unit in units if unit not in spare]]
    # A clue that stands on something else is not what makes its place special.
    structural = [n for n in plan.structural if n in plan.placed or not plan.hint(n, "on")]
    allows = aim.allows if aim.has_ceiling and aim.allows(full) else None
    thinned = Shrinker(full, answer, effort, structural, allows).shrink(tiers)
    try:
        if thinned.undecided:
            raise Undecided
        if thinned.puzzle is full and not try_answer(full, answer, effort).unique:
            raise Disagreement("a second solve finds that a generated puzzle is not unique")
    except Undecided:
        raise Failure("it was too hard to prove every clue needed") from None
    return replace(thinned.puzzle, solution=answer)


def minimize(
    puzzle: Puzzle,
    seed: int,
    effort: Effort,
    symmetry: str | None = None,
    keep: Collection[str] = (),
) -> Shrunk:
    """An author's unique puzzle with fewer clues, and the same solution, pinned."""
    _check_names(puzzle, keep)
    verdict = decide(puzzle, effort.backend, effort.steps)
    if verdict.status != "unique" or matches_pinned(puzzle, verdict) is False:
        faults = {"none": "has no solution", "multiple": "has more than one solution"}
        fault = faults.get(verdict.status, "has a solution that is not the pinned one")
        message = f"only a unique puzzle can be thinned, and this one {fault}"
        raise error("E0709", message, None, "`pzc explain` says why")
    effort = effort._replace(conflicts=effort.conflicts or CONFLICTS)
    clues, answer = editing.clues_of(puzzle), answers_only(puzzle, verdict.solutions[0])

    def orbit(site: Site) -> tuple[Site, ...]:
        place = expect_list(site.key)[0] if clues[site.name].domain.aimed else site.key
        if symmetry is None or not isinstance(place, Place):
            return (site,)
        images = orbits(editing.home_of(puzzle, site.name)[0].board, symmetry).get(place, (place,))
        return tuple(Site(site.name, image) for image in images)

    units = _units(puzzle, orbit, Random(f"pzc {seed}"), keep)
    with collector_off():
        thinned = Shrinker(puzzle, answer, effort, editing.structural(puzzle)).shrink([units])
    return thinned._replace(puzzle=replace(thinned.puzzle, solution=answer))


def _units(
    puzzle: Puzzle, orbit: Callable[[Site], tuple[Site, ...]], rng: Random, keep: Collection[str]
) -> list[Unit]:
    grouped: dict[tuple[Site, ...], list[Site]] = {}
    for site in editing.printed(puzzle):
        if site.name not in keep:
            grouped.setdefault(orbit(site), []).append(site)
    return rng.sample([tuple(sites) for sites in grouped.values()], len(grouped))


def _check_names(puzzle: Puzzle, names: Collection[str]) -> None:
    clues = editing.clues_of(puzzle)
    for name in names:
        if name not in clues:
            raise error(
                "E0804", f"there is no clue called `{name}`", None, *did_you_mean(name, clues)
            )
