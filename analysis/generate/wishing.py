"""Solutions that keep as many of a list of wishes as they can."""

from collections.abc import Collection, Mapping
from random import Random

from pzc.analysis.editing import Site
from pzc.analysis.incremental import IncrementalSolver, Undecided
from pzc.compiler.model.values import Value
from pzc.encoders.cnf import Model

Options = dict[Site, dict[Value, int]]  # the variable for each value of each key

WISH_CONFLICTS = 300
LAST_CONFLICTS = 100_000


def options_of(solver: IncrementalSolver, names: Collection[str]) -> Options:
    options: Options = {}
    for variable, (name, key, meaning) in solver.encoding.variable_labels.items():
        if name in names:
            options.setdefault(Site(name, key), {})[meaning] = variable
    return options


def random_wishes(
    options: Options, density: Mapping[str, float], rng: Random, sparse: Collection[str] = ()
) -> list[int]:
    """A value for every key. Layers with a density come first, so that they get their way."""
    sites = rng.sample(list(options), len(options))
    sites.sort(key=lambda site: site.name not in density)
    return [_wish(options[s], density.get(s.name), s.name in sparse, rng) for s in sites]


def _wish(options: dict[Value, int], density: float | None, is_sparse: bool, rng: Random) -> int:
    if len(options) == 1:
        [variable] = options.values()
        usual = 0.2 if is_sparse else 0.5
        return variable if rng.random() < (usual if density is None else density) else -variable
    if None in options and density is not None:
        if rng.random() >= density:
            return options[None]
        return rng.choice([x for meaning, x in options.items() if meaning is not None])
    return rng.choice(list(options.values()))


def nearest(
    solver: IncrementalSolver, demands: list[int], wishes: list[int], last: int
) -> Model | None:
    """Of wishes that clash, the latest is given up. None proves that the demands cannot be met.

    `last` is the budget of conflicts once no wish is left. Past it, this raises `Undecided`.
    """
    solver.prefer(wishes)
    while True:
        solver.conflicts = WISH_CONFLICTS if wishes else last
        try:
            if model := solver.find([*demands, *wishes]):
                return model
        except Undecided:
            if not wishes:
                raise
            del wishes[len(wishes) * 3 // 4 :]
            continue
        core = solver.core()
        culprit = next((wish for wish in reversed(wishes) if wish in core), None)
        if culprit is None:
            return None
        wishes.remove(culprit)
