"""Chooses the values of a theme whose places are all fixed."""

import gc
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product
from random import Random
from typing import NamedTuple

from pzc.analysis import editing
from pzc.analysis.editing import Site
from pzc.analysis.generate.difficulty import Aim
from pzc.analysis.generate.themes.choosing import Chooser, Filling, Menu, filled
from pzc.analysis.generate.themes.climbing import Climber
from pzc.analysis.generate.themes.exhausting import Exhauster
from pzc.analysis.generate.themes.menus import outline
from pzc.analysis.generate.themes.shortlist import Shortlist
from pzc.analysis.incremental import Effort, Undecided
from pzc.analysis.shrinking import trying
from pzc.analysis.work import WorkBudget
from pzc.compiler.data.openings import Theme
from pzc.compiler.model.genre import Genre, Puzzle

_WORK_PER_CONFLICT = 500  # of the budget for one question
_TRIALS_PER_CLIMB = 15
_MOST_GIVENS = 100


class Search(NamedTuple):
    """`puzzle` is unique, with its solution pinned. If there is none, the rest says why."""

    puzzle: Puzzle | None
    filling: Filling
    is_impossible: bool  # proved
    has_solution: bool  # whether one was met, for any filling
    least_doubt: list[Site]  # what the closest try left open


def search_values(
    theme: Theme, effort: Effort, rng: Random, aim: Aim, firm: Collection[str] = ()
) -> Search:
    """A pinned solution is kept. Without a budget of work, the conflicts set one.

    The rules that the `generate:` block adds are only wishes, except those named in `firm`.
    """
    budget = effort.work_budget or WorkBudget(_WORK_PER_CONFLICT * (effort.conflicts or 0))
    effort = effort._replace(work_budget=budget)
    puzzle, menu = theme.puzzle, outline(theme)
    givens = {o: options for o, options in menu.items() if o.name not in editing.clues_of(puzzle)}
    if not givens or _can_be_grounded(puzzle, menu, effort):
        return _search(puzzle, menu, Shortlist(puzzle, effort, budget, aim), rng, firm)
    # The rules need the givens' values, as for the size of a range. So each set has its turn.
    turns = [dict(zip(givens, x)) for x in islice(product(*givens.values()), _MOST_GIVENS)]
    rest = {opening: options for opening, options in menu.items() if opening not in givens}
    for number, chosen in enumerate(turns):
        share = WorkBudget(start := budget.left // min(len(turns) - number, 4))
        fixed = filled(puzzle, chosen)
        shortlist = Shortlist(fixed, effort._replace(work_budget=share), share, aim)
        if (found := _search(fixed, rest, shortlist, rng, firm)).puzzle:
            return found._replace(filling=chosen | found.filling)
        budget.spend(start - share.left)
    return Search(None, {}, False, False, [])


def _can_be_grounded(puzzle: Puzzle, menu: Menu, effort: Effort) -> bool:
    with trying(), suppress(Undecided), Chooser(puzzle, menu, effort):
        return True
    return False


def _search(
    puzzle: Puzzle, menu: Menu, shortlist: Shortlist, rng: Random, firm: Collection[str]
) -> Search:
    """Climbs again and again, in turn with and without the rules of the `generate:` block."""
    design = editing.with_genres(puzzle, _with_design_rules)
    wishes = editing.rules_of(design).keys() - editing.rules_of(puzzle).keys() - set(firm)
    designs = [design, editing.relaxed(design, wishes)] if wishes else [design]
    exhauster = Exhauster(puzzle, designs[-1], menu, shortlist)
    while not (shortlist.is_content() or exhauster.is_dry):
        if designs:
            design = designs.pop(0)
            with Climber(puzzle, design, shortlist, rng) as climber, trying(), suppress(Undecided):
                climber.climb(menu)
            designs += [design] * climber.has_started
            if designs and not climber.has_started:
                continue
        before = shortlist.budget.left
        with trying(), suppress(Undecided):
            exhauster.run(_TRIALS_PER_CLIMB if designs else 20 * _TRIALS_PER_CLIMB)
        if not designs and shortlist.budget.left == before:
            break
        gc.collect(1)
    is_proved = exhauster.is_dry and exhauster.is_whole and not shortlist.has_undecided
    has_solution = shortlist.has_offers or bool(shortlist.least_doubt)
    return Search(shortlist.best, shortlist.filling, is_proved, has_solution, shortlist.least_doubt)


def _with_design_rules(_: str, genre: Genre) -> Genre:
    """Those that keep dull answers out, unless the block gives the answer another form."""
    design = genre.generating or genre
    givens = {name for name, layer in genre.layers.items() if layer.role == "given"}
    real, drawn = (
        {name: layer.span for name, layer in each.layers.items() if name not in givens}
        for each in (genre, design)
    )
    if real != drawn:
        return genre
    return replace(genre, rules=design.rules | genre.rules, defs=design.defs | genre.defs)
