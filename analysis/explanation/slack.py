"""What a unique puzzle could do without, one thing at a time."""

from typing import NamedTuple

from pzc.analysis import editing
from pzc.analysis.editing import Site
from pzc.analysis.inquiry import Effort, Inquiry, Undecided
from pzc.analysis.search import answers_only
from pzc.analysis.shrinking import is_alone, is_refuted
from pzc.compiler.model import Puzzle
from pzc.compiler.values import UNKNOWN, Assignment


class Slack(NamedTuple):
    """Without any one of these, the puzzle has the same single answer.

    A `maskable` clue must keep its place, but could be `?`.
    """

    removable: list[Site]
    maskable: list[Site]
    rules: list[str]
    undecided: list[Site | str]


def find_slack(puzzle: Puzzle, solution: Assignment, effort: Effort, lesser: Effort) -> Slack:
    answer, written = answers_only(puzzle, solution), editing.printed(puzzle)
    structural = editing.structural(puzzle)
    plain = {site.name for site in written} - structural
    known = _by_assumptions(puzzle, answer, plain, effort) if plain else {}
    slack = Slack([], [], [], [])
    for site, value in written.items():
        erased = editing.edited(puzzle, {}, [site])
        if site not in known:
            known[site] = not is_refuted(erased, answer) and is_alone(erased, answer, effort)
        alone, listed = known[site], slack.removable
        if alone is False and site.name in structural and value is not UNKNOWN:
            masked = editing.edited(puzzle, {site: UNKNOWN})
            alone, listed = is_alone(masked, answer, effort), slack.maskable
        if alone is None:
            slack.undecided.append(site)
        elif alone:
            listed.append(site)
    for name in editing.rules_of(puzzle):
        alone = is_alone(editing.relaxed(puzzle, [name]), answer, lesser)
        if alone is None:
            slack.undecided.append(name)
        elif alone:
            slack.rules.append(name)
    return slack


def _by_assumptions(
    puzzle: Puzzle, answer: Assignment, names: set[str], effort: Effort
) -> dict[Site, bool | None]:
    """Whether each of these clues can go. Erasing one only relaxes the puzzle."""
    known: dict[Site, bool | None] = {}
    if editing.compares_solutions(puzzle):
        return known
    with Inquiry(puzzle, effort, names) as inquiry:
        present = inquiry.presence(names)
        inquiry.search.add(inquiry.differing(answer))
        inquiry.prefer(inquiry.pins(answer))
        for site in present:
            if site in known:
                continue
            try:
                if inquiry.find([x for other, x in present.items() if other != site]):
                    known[site] = False
                    continue
            except Undecided:
                known[site] = None
                continue
            core = set(inquiry.solver.core())
            known |= {other: True for other, x in present.items() if other == site or x not in core}
    return known
