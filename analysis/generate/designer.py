"""Random solutions of a plan's design, and solutions that differ from one only locally."""

from contextlib import suppress
from random import Random

from pzc.analysis.editing import Site, layers_of, with_data
from pzc.analysis.generate.plan import Plan, spot_of
from pzc.analysis.generate.wishing import WISH_CONFLICTS, nearest, options_of, random_wishes
from pzc.analysis.incremental import Effort, IncrementalSolver, Undecided
from pzc.analysis.nearness import distance
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.graph.nodes import Variable
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import UNKNOWN, Assignment, expect


class Designer(IncrementalSolver):
    def __init__(self, plan: Plan, design: Puzzle, effort: Effort, rng: Random) -> None:
        evaluation = Evaluation(design, {})
        # One direction stands for all, since the rules see only the places.
        places = {}
        for name in plan.placed:
            sites = (Site(name, key) for key in evaluation.keys(name))
            first = {spot_of(plan.clues[name], site): site.key for site in sites}
            on, written = plan.fixed_places.get(name), plan.written(name)
            free = [spot for spot in first if spot not in plan.taken]
            keys = [first[spot] for spot in free if on is None or spot.key in on]
            places[name] = {**dict.fromkeys(keys, UNKNOWN), **written}
        super().__init__(with_data(design, places), effort, plan.placed)
        self.plan, self.rng = plan, rng
        self.names = {*layers_of(design, "answer"), *plan.placed}
        self.options = options_of(self, self.names)
        self.density = {
            name: hint.number(evaluation, 0, 100) / 100
            for name in self.names
            if (hint := plan.hint(name, "density"))
        }
        self._demand_symmetry()
        self._demand_what_is_fixed()

    def _demand_what_is_fixed(self) -> None:
        """The author's clues and answer, and a clue at each place of an `on` that can have one."""
        plan, present = self.plan, self.presence(self.plan.placed)
        held = [x for site, x in present.items() if site.key in plan.written(site.name)]
        for literal in (*held, *self.pins(plan.blank.solution or {})):
            self.search.add([literal])
        wishes = [x for site, x in present.items() if site.name in plan.fixed_places]
        if wishes and self._nearest([], wishes, plan.patience):
            for literal in wishes:
                self.search.add([literal])
        fixed = {site for site, x in present.items() if x in held or x in wishes}
        self.options = {site: x for site, x in self.options.items() if site not in fixed}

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
        sparse = (*self.plan.chosen, *self.plan.placed)
        wishes = random_wishes(self.options, self.density, self.rng, sparse)
        return self._nearest([], wishes, self.plan.patience)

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
        return self._nearest([change], wishes, 10 * WISH_CONFLICTS)

    def _nearest(self, demands: list[int], wishes: list[int], last: int) -> Assignment | None:
        """Leaves in `wishes` those that it held to."""
        with suppress(Undecided):
            if model := nearest(self, demands, wishes, last):
                return self.encoding.decode(model)
        return None
