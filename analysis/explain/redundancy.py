"""What a unique puzzle could do without, one thing at a time."""

from contextlib import suppress
from typing import NamedTuple

from pzc.analysis import editing
from pzc.analysis.editing import Site
from pzc.analysis.idle import is_idle
from pzc.analysis.incremental import Effort, IncrementalSolver, Undecided, has_second_solution
from pzc.analysis.search import answers_only
from pzc.analysis.shrinking import accepts, is_refuted, is_unique, trying
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import UNKNOWN, Assignment

_PATIENCE = (300_000, 3_000_000, 1 << 60)


class Redundancy(NamedTuple):
    """Without any one of these, the puzzle has the same single answer.

    A `maskable` clue must keep its place, but could be `?`.
    """

    removable: list[Site]
    maskable: list[Site]
    rules: list[str]
    undecided: list[Site | str]


def find_redundancy(
    puzzle: Puzzle, solution: Assignment, effort: Effort, lesser: Effort
) -> Redundancy:
    """Every question gets a short try before any gets a long one."""
    written = editing.printed(puzzle)
    rules = [
        prefix + name
        for prefix, grid in puzzle.with_grids()
        for name, rule in grid.genre.rules.items()
        if not is_idle(rule, grid)
    ]
    structural = editing.structural(puzzle)
    plain = {site.name for site in written} - structural
    if editing.compares_solutions(puzzle):
        plain = set()
    erasable: dict[Site, bool | None] = dict.fromkeys(written)
    maskable: dict[Site, bool | None] = {}
    spare: dict[str, bool | None] = dict.fromkeys(rules)
    for patience in _PATIENCE:
        if effort.work_budget:
            effort.work_budget.patience = patience * (1 + len(puzzle.grids) // 4)
        for name in rules:
            if spare[name] is None:
                spare[name] = _keeps_answer(editing.relaxed(puzzle, [name]), solution, name, lesser)
        if sites := [site for site in written if site.name in plain and erasable[site] is None]:
            with suppress(Undecided):
                _by_assumptions(puzzle, answers_only(puzzle, solution), sites, effort, erasable)
        for site, value in written.items():
            if erasable[site] is None and site.name not in plain:
                erased = editing.edited(puzzle, {}, [site])
                erasable[site] = _keeps_answer(erased, solution, site.name, effort)
            can_mask = site.name in structural and value is not UNKNOWN
            if can_mask and erasable[site] is False and maskable.get(site) is None:
                masked = editing.edited(puzzle, {site: UNKNOWN})
                maskable[site] = _keeps_answer(masked, solution, site.name, effort)
    undecided: list[Site | str] = [x for x in written if maskable.get(x, erasable[x]) is None]
    return Redundancy(
        [site for site in written if erasable[site]],
        [site for site in written if maskable.get(site)],
        [name for name in rules if spare[name]],
        undecided + [name for name in rules if spare[name] is None],
    )


def _elsewhere(answer: Assignment, name: str) -> Assignment:
    """The answer outside the grid of this clue or rule. Most alternatives leave that as it is."""
    grid, dot, _ = name.rpartition(".")
    return {k: value for k, value in answer.items() if dot and not k.startswith(grid + dot)}


def _keeps_answer(lesser: Puzzle, solution: Assignment, name: str, effort: Effort) -> bool | None:
    """Whether a puzzle has just the same answer, after an edit to this clue or rule."""
    answer = answers_only(lesser, solution)
    if effort.work_budget and effort.work_budget.left <= 0:
        return None
    if accepts(lesser, solution):
        with trying(), suppress(Undecided):
            return not has_second_solution(lesser, answer, _elsewhere(answer, name), effort)
        return None
    return not is_refuted(lesser, answer) and is_unique(lesser, answer, effort)


def _by_assumptions(
    puzzle: Puzzle,
    answer: Assignment,
    sites: list[Site],
    effort: Effort,
    erasable: dict[Site, bool | None],
) -> None:
    """Notes whether each of these clues can go. Erasing one only relaxes the puzzle."""
    names = {site.name for site in sites}
    with IncrementalSolver(puzzle, effort, names) as solver:
        present = solver.presence(names)
        solver.search.add(solver.differing(answer))
        near = solver.pins(answer)
        for site in sites:
            if erasable[site] is None:
                with suppress(Undecided):
                    others = [x for other, x in present.items() if other != site]
                    held = solver.pins(_elsewhere(answer, site.name))
                    solver.prefer(near)
                    if (held and solver.find(held + others)) or solver.find(others):
                        erasable[site] = False
                    else:
                        core = set(solver.core())
                        erasable |= {other: True for other, x in present.items() if x not in core}
