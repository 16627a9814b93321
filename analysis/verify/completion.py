"""Fills in the layers that an answer leaves open: rightly if that can be done, or else nearly."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from pzc.analysis import editing
from pzc.analysis.incremental import Effort, IncrementalSolver, Undecided
from pzc.analysis.verdict import pinned_solution
from pzc.analysis.work import WorkBudget
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.genre import Genre, Puzzle
from pzc.compiler.model.values import Assignment, Drawing, expect
from pzc.grammar.diagnostics import PzError

# For finding what to blame, once the verdict is known.
_CONFLICTS, _STEPS, _WORK = 5_000, 1_000_000, 3_000_000


def completion(
    puzzle: Puzzle, answer: Assignment, unpaired: Collection[str], effort: Effort
) -> Assignment | None:
    """A whole solution with this answer, or None if there is none. No budget cuts it short.

    The lines of `unpaired` layers may pair up in any way where the answer does not say.
    """
    effort = Effort(None, effort.backend, effort.steps)
    if unpaired:
        return _paired(puzzle, answer, unpaired, effort)
    # A short cut to a solution. That there is none is only believed of the puzzle itself.
    if not editing.compares_solutions(puzzle):
        with suppress(PzError), _solver(puzzle, answer, effort) as solver:
            if model := solver.find():
                whole = solver.encoding.decode(model) | answer
                if Evaluation(puzzle, whole, effort.steps).holds():
                    return whole
    return pinned_solution(replace(puzzle, solution=answer), effort.backend, effort.steps)


def _paired(
    puzzle: Puzzle, answer: Assignment, unpaired: Collection[str], effort: Effort
) -> Assignment | None:
    with IncrementalSolver(puzzle, effort) as solver:
        layers, literals = solver.search.graph.layers, solver.encoding.cnf.literals
        free = {
            abs(literals[lit])
            for name in unpaired
            for lit, label in layers[name].variables.items()
            if label.value is not True
            and label.key not in dict(expect(answer[name], Drawing).joins)
        }
        pins = [literal for literal in solver.pins(answer) if abs(literal) not in free]
        if not solver.compares_solutions:  # such a rule must see the other solutions too
            for literal in pins:
                solver.search.add([literal])
        for found in solver.solutions():
            if all(_extends(found[x], answer[x], x in unpaired) for x in answer):
                return found
    return None


def _extends(found: object, written: object, is_unpaired: bool) -> bool:
    if is_unpaired and isinstance(found, Drawing) and isinstance(written, Drawing):
        return found.links == written.links and found.joins >= written.joins
    return found == written


def nearest_completion(
    puzzle: Puzzle, answer: Assignment, suspects: list[str], effort: Effort
) -> Assignment | None:
    """The open layers, so chosen that little is broken: one of the suspects, at few places.

    Later rules are given up first, since earlier ones tend to say what a hidden layer means.
    """
    others = {*editing.rules_of(puzzle), *editing.clues_of(puzzle)} - {*suspects}
    rest = editing.unenforced(puzzle, others)
    for names in [*([name] for name in reversed(suspects) if suspects[1:]), suspects]:
        limited = Effort(_CONFLICTS, effort.backend, effort.steps or _STEPS, WorkBudget(_WORK))
        with suppress(PzError, Undecided), _solver(rest, answer, limited, names) as solver:
            if (whole := _most_instances(solver)) is not None:
                return whole | answer
    return None


def _most_instances(solver: IncrementalSolver) -> Assignment | None:
    """Switches on each instance of the open rules that can hold beside those before it."""
    switches = [solver.encoding.cnf.exact(x) for x in solver.search.graph.selectors.values()]
    solver.prefer(switches)
    if (model := solver.find()) is None:
        return None
    with suppress(Undecided):
        for switch in switches:
            if switch not in model:
                model = solver.find([switch]) or model
            solver.search.add([switch if switch in model else -switch])
    return solver.encoding.decode(model)


def _solver(
    puzzle: Puzzle, answer: Assignment, effort: Effort, open_rules: Collection[str] = ()
) -> IncrementalSolver:
    solver = IncrementalSolver(_as_givens(puzzle, answer), effort, open_rules=open_rules)
    for literal in solver.pins(answer):
        solver.search.add([literal])
    return solver


def _as_givens(puzzle: Puzzle, answer: Assignment) -> Puzzle:
    """Givens fold away as the rules are grounded. A `move` would carry them off, so bars this."""
    fixed = {x: v for x, v in answer.items() if not editing.home_of(puzzle, x)[0].genre.move}

    def change(prefix: str, genre: Genre) -> Genre:
        given = {
            n: replace(x, role="given") for n, x in genre.layers.items() if prefix + n in fixed
        }
        return replace(genre, layers=genre.layers | given)

    return editing.with_data(editing.with_genres(puzzle, change), fixed)
