"""What all the solutions of a puzzle share, and where they differ."""

from itertools import islice
from typing import NamedTuple

from pzc.analysis import editing
from pzc.analysis.deduction import Backbone, Deductions
from pzc.analysis.editing import Printed, Site
from pzc.analysis.explain.repairs import Repairs, find_repairs
from pzc.analysis.explain.reveals import find_reveal
from pzc.analysis.incremental import Effort, IncrementalSolver
from pzc.analysis.search import answers_only
from pzc.analysis.work import WorkBudget
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment

_OTHER_INTENTIONS = 4
_MOST_SECOND_SOLUTIONS = 12


class Ambiguity(NamedTuple):
    """Each key of an answer layer is `forced` to a value, or `open`, or else undecided.

    The keys of lines and partitions are pairs of places, and their value is whether these join.
    Where no clue repairs the puzzle, `reveal` is enough of the first solution to settle the rest.
    """

    solutions: list[Assignment]
    forced: Printed
    open: list[Site]
    complete: bool
    repairs: Repairs
    reveal: Printed
    deductions: Deductions


def explain_ambiguity(
    puzzle: Puzzle, solutions: list[Assignment], intended: Assignment | None, effort: Effort
) -> Ambiguity:
    first = intended or solutions[0]
    answer = answers_only(puzzle, first)
    alternatives = [other for other in solutions if answers_only(puzzle, other) != answer]
    deductions = _deduce(puzzle, [first, *alternatives], effort)
    known = [answers_only(puzzle, each) for each in (first, *alternatives)]
    alternatives += [x for x in deductions.solutions if answers_only(puzzle, x) not in known]
    repairs = find_repairs(puzzle, first, alternatives, effort)
    # With nothing pinned, any solution may be the one to keep.
    for other_first in islice(alternatives, _OTHER_INTENTIONS if intended is None else 0):
        if repairs.outcome != "no clues" and not repairs.options:
            others = [
                first,
                *(alternative for alternative in alternatives if alternative is not other_first),
            ]
            if (attempt := find_repairs(puzzle, other_first, others, effort)).options:
                repairs = attempt
    reveal = {} if repairs.options else find_reveal(puzzle, answer, alternatives, effort)
    forced: Printed = {}
    loose, complete = [], True
    for name, table in deductions.possible.items():
        is_lines = editing.layers_of(puzzle, "answer")[name].type.kind == "lines"
        for key, left in table.items():
            if len(deductions.seen(site := Site(name, key))) > 1:
                loose.append(site)
            elif site in deductions.untested:
                complete = False
            elif not (is_lines and left == [None]):  # no lines meet here
                forced[site] = left[0]
    shown = [repairs.kept, repairs.alternative]
    return Ambiguity(shown, forced, loose, complete, repairs, reveal, deductions)


def _deduce(puzzle: Puzzle, solutions: list[Assignment], effort: Effort) -> Deductions:
    """On a budget of its own, so that the search for repairs keeps all of theirs."""
    work = effort.work_budget and WorkBudget(effort.work_budget.left // 2)
    with IncrementalSolver(puzzle, effort._replace(work_budget=work)) as solver:
        backbone = Backbone(solver, kept=_MOST_SECOND_SOLUTIONS)
        for solution in solutions:
            backbone.admit(solution)
        return backbone.settle()
