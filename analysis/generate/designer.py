"""Random solutions of a plan's design, and solutions that differ from one only locally."""

from random import Random

from pzc.analysis.editing import Site, layers_of, with_data
from pzc.analysis.generate.plan import Plan, spot_of
from pzc.analysis.incremental import Effort, IncrementalSolver, Undecided
from pzc.analysis.nearness import distance
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.graph.nodes import Variable
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import UNKNOWN, Assignment, Value, expect

_CONFLICTS = 300
_LAST_CONFLICTS = 100_000


class Designer(IncrementalSolver):
    def __init__(self, plan: Plan, design: Puzzle, effort: Effort, rng: Random) -> None:
        evaluation = Evaluation(design, {})
        # One direction stands for all, since the rules see only the places.
        places = {}
        for name in plan.placed:
            sites = (Site(name, key) for key in evaluation.keys(name))
            first = {spot_of(plan.clues[name], site): site.key for site in sites}
            places[name] = dict.fromkeys(first.values(), UNKNOWN)
        super().__init__(with_data(design, places), effort, plan.placed)
        self.plan, self.rng = plan, rng
        self.names = {*layers_of(design, "answer"), *plan.placed}
        self.options: dict[Site, dict[Value, int]] = {}
        for variable, (name, key, meaning) in self.encoding.variable_labels.items():
            if name in self.names:
                self.options.setdefault(Site(name, key), {})[meaning] = variable
        self.density = {
            name: hint.number(evaluation, 0, 100) / 100
            for name in self.names
            if (hint := plan.hint(name, "density"))
        }
        self._demand_symmetry()

    def _demand_symmetry(self) -> None:
        plan, present = self.plan, {}
        for name, layer in self.search.graph.layers.items():
            variables = layer.variables if name in (*self.names, *plan.chosen) else {}
            for lit, (_, key, meaning) in variables.items():
                if meaning is None or (meaning is True and not expect(lit.node, Variable).siblings):
                    literal = self.encoding.cnf.literals[lit]
                    present[Site(name, key)] = literal if meaning else -literal
        at = {spot_of(plan.clues.get(site.name), site): x for site, x in present.items()}
        for site, literal in present.items():
            for image in plan.orbit(site):
                if at.get(image) != literal:
                    self.search.add([-literal, at[image]] if image in at else [-literal])

    def draw(self) -> Assignment | None:
        """Wishes for a random value everywhere, and keeps as many of the wishes as it can."""
        sites = self.rng.sample(list(self.options), len(self.options))
        sites.sort(key=lambda site: site.name not in self.density)
        return self._nearest([], [self._wish(site) for site in sites], _LAST_CONFLICTS)

    def vary(self, drawn: Assignment, focus: Site, names: list[str]) -> Assignment | None:
        """Changes one of these layers near the focus, and the rest only as that requires."""
        rng, held = self.rng, set(self.pins(drawn))
        away = {
            site: distance(self.puzzle, site, focus) + 2 * rng.random() for site in self.options
        }
        sites = sorted(self.options, key=away.__getitem__)
        changing = next((site for site in sites if site.name in names), None)
        if changing is None:
            return None
        variables = list(self.options[changing].values())
        change = rng.choice([x for x in variables if x not in held] or [-variables[0]])
        wishes = []
        for site in reversed(sites):
            variables = list(self.options[site].values())
            wishes += [x for x in variables if x in held] or [-x for x in variables]
        self.prefer(sorted(held))
        return self._nearest([change], wishes, 10 * _CONFLICTS)

    def _wish(self, site: Site) -> int:
        options, density = self.options[site], self.density.get(site.name)
        if len(options) == 1:
            [variable] = options.values()
            usual = 0.2 if site.name in (*self.plan.chosen, *self.plan.placed) else 0.5
            return (
                variable
                if self.rng.random() < (usual if density is None else density)
                else -variable
            )
        if None in options and density is not None:
            if self.rng.random() >= density:
                return options[None]
            return self.rng.choice([x for meaning, x in options.items() if meaning is not None])
        return self.rng.choice(list(options.values()))

    def _nearest(self, demands: list[int], wishes: list[int], last: int) -> Assignment | None:
        """Of wishes that clash, the latest is given up."""
        self.prefer(wishes)
        while True:
            self.conflicts = _CONFLICTS if wishes else last
            try:
                if model := self.find([*demands, *wishes]):
                    return self.encoding.decode(model)
            except Undecided:
                if not wishes:
                    return None
                del wishes[len(wishes) * 3 // 4 :]
                continue
            core = self.core()
            culprit = next((wish for wish in reversed(wishes) if wish in core), None)
            if culprit is None:
                return None
            wishes.remove(culprit)
