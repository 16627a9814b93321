"""What all the solutions of a puzzle share, and where they differ."""

from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from pzc.analysis import editing
from pzc.analysis.editing import Printed, Site
from pzc.analysis.explain.repairs import Repairs, find_repairs
from pzc.analysis.explain.reveals import facts_of, find_reveal
from pzc.analysis.incremental import Effort, IncrementalSolver, Undecided
from pzc.analysis.search import answers_only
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


def explain_ambiguity(
    puzzle: Puzzle, solutions: list[Assignment], intended: Assignment | None, effort: Effort
) -> Ambiguity:
    first = intended or solutions[0]
    answer = answers_only(puzzle, first)
    alternatives = [other for other in solutions if answers_only(puzzle, other) != answer]
    with IncrementalSolver(puzzle, effort) as solver:
        held = set(solver.pins(answer))
        changed = {-x for other in alternatives for x in solver.pins(other)} & held
        complete = False
        with suppress(Undecided):
            if not solver.compares_solutions:
                while other := solver.find((), [-x for x in sorted(held - changed)]):
                    changed |= held - other
                    if len(alternatives) < _MOST_SECOND_SOLUTIONS:
                        alternatives.append(solver.checked(other))
                complete = True
        facts, loose = facts_of(solver, answer), _sites_of(solver, changed)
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
    forced = {site: value for site, (value, _) in facts.items() if complete and site not in loose}
    reveal = {} if repairs.options else find_reveal(puzzle, answer, alternatives, effort)
    return Ambiguity(
        [repairs.kept, repairs.alternative], forced, list(loose), complete, repairs, reveal
    )


def _sites_of(solver: IncrementalSolver, changed: set[int]) -> dict[Site, None]:
    literals = solver.encoding.cnf.literals
    return {
        Site(name, label.key): None
        for name in editing.layers_of(solver.puzzle, "answer")
        for lit, label in solver.search.graph.layers[name].variables.items()
        if literals[lit] in changed or -literals[lit] in changed
    }
