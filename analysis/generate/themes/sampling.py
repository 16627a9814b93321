"""Random solutions of a theme, before any value is chosen."""

from random import Random

from pzc.analysis import editing
from pzc.analysis.generate.hints import densities
from pzc.analysis.generate.themes.choosing import Chooser, Menu, filled
from pzc.analysis.generate.wishing import nearest, options_of, random_wishes
from pzc.analysis.incremental import Effort
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment

_SAMPLES = 5
_WISHES = 60  # the rest only sway the solver, since each wish that is given up costs a call
_CONFLICTS = 20_000
_ROUNDS = 1_000


def draw_samples(
    puzzle: Puzzle, design: Puzzle, menu: Menu, effort: Effort, rng: Random
) -> list[tuple[Puzzle, Assignment]]:
    """Solutions of `design`, each with a copy of `puzzle` that has the givens chosen for it."""
    givens = {o: xs for o, xs in menu.items() if o.name not in editing.clues_of(puzzle)}
    density, samples = densities(puzzle), []
    with Chooser(design, menu, effort) as sampler:
        sampler.rounds = _ROUNDS
        sampler.demand_a_filling()
        options = options_of(sampler, editing.layers_of(puzzle, "answer"))
        for _ in range(_SAMPLES):
            wishes = random_wishes(options, density, rng)
            sampler.prefer(wishes)
            del wishes[_WISHES:]
            wishes += [sampler.switches[o][rng.choice(xs)] for o, xs in givens.items() if xs]
            if not (model := nearest(sampler, [], wishes, _CONFLICTS)):
                break
            chosen = {opening: sampler.options_in(model, opening)[0] for opening in givens}
            samples.append((filled(puzzle, chosen), sampler.encoding.decode(model)))
    return samples
