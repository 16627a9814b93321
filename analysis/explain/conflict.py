"""A minimal set of clues and rules that have no solution."""

from typing import NamedTuple

from pzc.analysis import editing
from pzc.analysis.editing import Site
from pzc.analysis.explain.instances import Narrowed, narrow
from pzc.analysis.incremental import Effort
from pzc.analysis.shrinking import Shrinker, Unit, is_unique
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import UNKNOWN

_HARD_QUESTIONS = 8  # so many may go undecided before the work_budget is gone
_SHARE_FOR_PLACES = 3  # fewer places are worth less waiting than fewer members


class Conflict(NamedTuple):
    """`puzzle` holds just the members, and has no solution; without any one of them it has.

    Of a clue named in `places`, only values are members: all others stay where they are, as `?`.
    `blanks` names clues whose `blank` is a member. The `undecided` members may not be needed.
    If no clue is a member, `narrowed` says where the rules clash.
    """

    puzzle: Puzzle
    clues: list[Site]
    rules: list[str]
    blanks: list[str]
    places: list[str]
    undecided: list[Site | str]
    narrowed: Narrowed | None


def find_conflict(puzzle: Puzzle, effort: Effort, lesser: Effort) -> Conflict:
    if effort.work_budget:
        effort.work_budget.patience = effort.work_budget.left // _HARD_QUESTIONS
    structural = editing.structural(puzzle)
    written = editing.printed(puzzle)
    units: list[Unit] = [
        (site,) for site in written if site.name not in structural or written[site] is not UNKNOWN
    ]
    shrinker = Shrinker(puzzle, None, effort, structural)
    shrunk = shrinker.shrink([units + _erasable_givens(puzzle, effort)])
    rules = list(editing.rules_of(puzzle))
    blanks = [name for name, clue in editing.clues_of(puzzle).items() if clue.blank]
    while True:
        members, doubtful = len(rules) + len(blanks), []
        for names in (blanks, rules):
            for name in names.copy():
                lists = ([name], []) if names is rules else ([], [name])
                smaller = editing.relaxed(shrinker.puzzle, *lists)
                alone = is_unique(smaller, None, lesser)
                if alone:
                    shrinker.puzzle, shrinker.effort = smaller, lesser
                    names.remove(name)
                elif alone is None:
                    doubtful.append(name)
        if members == len(rules) + len(blanks):
            break
        shrunk = shrinker.one_by_one(shrunk.kept)
    places = sorted({site.name for site in written} & structural)
    undecided: list[Site | str] = [*(site for (site,) in shrunk.undecided), *doubtful]
    clues = [site for (site,) in shrunk.kept]
    if effort.work_budget:
        effort.work_budget.left //= _SHARE_FOR_PLACES
    narrowed = None if clues else narrow(shrinker.puzzle, lesser)
    return Conflict(shrinker.puzzle, clues, rules, blanks, places, undecided, narrowed)


def _erasable_givens(puzzle: Puzzle, effort: Effort) -> list[Unit]:
    """Printed values that may be left out, provided that the puzzle has a solution without them."""
    names = [
        name
        for name, layer in editing.layers_of(puzzle, "given").items()
        if layer.domain and layer.type.optional and layer.default is None
        if name not in editing.consulted(puzzle)
    ]
    sites = list(editing.printed(puzzle, names))
    if sites and is_unique(editing.edited(puzzle, {}, sites), None, effort) is False:
        return [(site,) for site in sites]
    return []
