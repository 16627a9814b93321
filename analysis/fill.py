"""Completes an author's puzzle, so that it has one solution. What is written stays."""

from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from pzc.analysis import editing
from pzc.analysis.editing import Site
from pzc.analysis.generate import CONFLICTS, Plan, complete
from pzc.analysis.generate.difficulty import Aim
from pzc.analysis.generate.plan import is_required_partition
from pzc.analysis.generate.themes.choosing import Filling
from pzc.analysis.generate.themes.refusals import no_values, none_exists
from pzc.analysis.generate.themes.values import search_values
from pzc.analysis.incremental import Effort
from pzc.analysis.search import answers_only
from pzc.analysis.truths import Truths, lists_every_clue
from pzc.analysis.verdict import collector_off, decide, matches_pinned
from pzc.compiler.data.openings import Opening, Theme
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import UNKNOWN, Assignment, expect_map
from pzc.grammar.diagnostics import PzError, error


class Filled(NamedTuple):
    """A unique puzzle with its solution pinned, and what each opening became."""

    puzzle: Puzzle
    filling: Filling


def fill(theme: Theme, seed: int, effort: Effort, level: str | None = None) -> Filled:
    """With openings, only they get values. Without, clues are added where they are needed."""
    effort = effort._replace(conflicts=effort.conflicts or CONFLICTS)
    puzzle, rng, aim = theme.puzzle, Random(f"fill {seed}"), Aim(level, effort)
    with collector_off():
        if theme.openings:
            made, filling = _with_values(theme, effort, rng, aim)
        else:
            made, filling = _completed(puzzle, effort, rng, aim), {}
        made = replace(made, solution=(puzzle.solution or {}) | (made.solution or {}))
        return Filled(aim.noted(made), filling)


def _gaps(puzzle: Puzzle) -> tuple[Opening, ...]:
    """The empty keys of a given that a generated puzzle has everywhere, if it has some values."""
    design = editing.with_genres(puzzle, lambda _, genre: genre.generating or genre)
    chosen, data = editing.layers_of(design, "answer"), editing.data_of(puzzle)
    return tuple(
        Opening(name, key, UNKNOWN)
        for name, given in editing.layers_of(puzzle, "given").items()
        if data.get(name) and given.domain and name in chosen
        if chosen[name].type.kind == "among" and not chosen[name].type.optional
        for key in Evaluation(puzzle, {}).keys(name)
        if key not in expect_map(data[name])
    )


def _with_values(theme: Theme, effort: Effort, rng: Random, aim: Aim) -> tuple[Puzzle, Filling]:
    puzzle, clues = theme.puzzle, editing.clues_of(theme.puzzle)
    for name in _missing_rooms(puzzle):
        raise error("E0202", f"this puzzle needs `{name}`", puzzle.span, "or remove each `@`")
    for opening in theme.openings:
        if opening.name in clues and not clues[opening.name].enforced:
            message = f"`{opening.name}` holds only inside an `obeys`, so it has no one true value"
            raise error("E0802", message, opening.span)
    found = search_values(theme, effort, rng, aim)
    if found.puzzle is None:
        raise no_values(puzzle, found)
    return found.puzzle, found.filling


def _completed(puzzle: Puzzle, effort: Effort, rng: Random, aim: Aim) -> Puzzle:
    if _missing_rooms(puzzle):
        return complete(Plan(puzzle, is_authored=True), rng, effort, aim)
    verdict = decide(puzzle, effort.backend, effort.steps)
    is_valid = verdict.status != "none" and matches_pinned(puzzle, verdict) is not False
    if is_valid and verdict.status == "unique":
        whole = replace(puzzle, solution=answers_only(puzzle, verdict.solutions[0]))
        if not aim.allows(whole):  # more clues may make it easier
            with suppress(PzError):
                return complete(Plan(whole, is_authored=True), rng, effort, aim)
        return whole
    if gaps := _gaps(puzzle):
        return _with_values(Theme(puzzle, gaps), effort, rng, aim)[0]
    plan = Plan(puzzle, is_authored=True)
    # Only where the rules ask where clues stand can one more clue allow a new solution.
    if not (editing.structural(puzzle) or plan.chosen or plan.defaults):
        if not is_valid:
            pinned = " that agrees with its `solution:`" * (verdict.status != "none")
            reason = f"what is written has no solution{pinned}"
            raise none_exists(puzzle, reason, "`pzc explain` says what clashes")
        _refuse_hopeless_answer(puzzle, verdict.solutions[0], effort)
    if not plan.has_choices:
        message = "this puzzle is not unique, and it has no kind of clue that pzc can add"
        raise error("E0802", message, puzzle.span, "write `@` for each value that may change")
    return complete(plan, rng, effort, aim)


def _refuse_hopeless_answer(puzzle: Puzzle, solution: Assignment, effort: Effort) -> None:
    """If the whole answer is pinned, every clue that is true of it is the most that can be said."""
    answer = answers_only(puzzle, solution)
    if not editing.clues_of(puzzle):
        return
    if answer.keys() <= (puzzle.solution or {}).keys() and lists_every_clue(puzzle):
        truths, written = Truths(puzzle, solution), editing.printed(puzzle)
        sites = (Site(name, key) for name in truths.clues for key in truths.evaluation.keys(name))
        values = {site: truths.values(site) for site in sites if site not in written}
        if all(len(each) <= 1 for each in values.values()):
            full = editing.edited(puzzle, {site: each[0] for site, each in values.items() if each})
            if decide(full, effort.backend, effort.steps).status == "multiple":
                reason = "with every clue of its `solution:` written, it has a second solution"
                raise none_exists(puzzle, reason, "change the `solution:` or a given")


def _missing_rooms(puzzle: Puzzle) -> list[str]:
    return [
        name
        for name, given in editing.layers_of(puzzle, "given").items()
        if is_required_partition(given) and name not in editing.data_of(puzzle)
    ]
