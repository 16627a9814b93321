"""How each grid of a linked puzzle fares by itself, and within the round."""

from contextlib import suppress
from typing import NamedTuple

from pzc.analysis import editing
from pzc.analysis.explain.ambiguity import Ambiguity
from pzc.analysis.incremental import Effort, IncrementalSolver, Undecided
from pzc.analysis.shrinking import trying
from pzc.analysis.work import WorkBudget
from pzc.compiler.model.genre import Puzzle


class Standing(NamedTuple):
    """Each is unique, multiple, none or undecided."""

    alone: str
    linked: str


def standings(
    puzzle: Puzzle, status: str, ambiguity: Ambiguity | None, effort: Effort, work: int
) -> dict[str, Standing]:
    """Each grid has its own work_budget of `work`, so that a hard one leaves the others decided."""
    found = {}
    for prefix, _ in list(puzzle.with_grids())[1:]:
        linked = status
        if ambiguity and not any(site.name.startswith(prefix) for site in ambiguity.open):
            linked = "unique" if ambiguity.complete else "undecided"
        alone = _alone(puzzle, prefix, effort._replace(work_budget=WorkBudget(work)))
        found[prefix[:-1]] = Standing(alone, linked)
    return found


def _alone(puzzle: Puzzle, prefix: str, effort: Effort) -> str:
    """The grid's own rules may name the host's layers, so the rest stays, with nothing enforced."""
    names = [*editing.rules_of(puzzle), *editing.clues_of(puzzle)]
    loosened = editing.unenforced(puzzle, [name for name in names if not name.startswith(prefix)])
    layers = [name for name in editing.layers_of(puzzle, "answer") if name.startswith(prefix)]
    with trying(), suppress(Undecided), IncrementalSolver(loosened, effort) as solver:
        if not solver.compares_solutions:
            model = solver.find()
            if model is None:
                return "none"
            return "multiple" if next(solver.variations(model, layers), None) else "unique"
    return "undecided"
