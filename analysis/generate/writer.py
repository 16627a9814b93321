"""Writes every clue that a design's answer can have."""

from random import Random

from pzc.analysis.editing import Printed, Site, home_of, with_data
from pzc.analysis.generate.plan import Plan, spot_of
from pzc.analysis.generate.rooms import random_path
from pzc.analysis.nearness import places_in
from pzc.analysis.truths import Truths, is_literal, says_nothing
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.geometry import step
from pzc.compiler.model.values import (
    UNKNOWN,
    Assignment,
    Value,
    expect_list,
    expect_map,
    expect_places,
    ordered,
)

Slot = list[Site]  # one of these is written

_TRIES_PER_FIGURE = 60
_NEAR_LIES = 4


class Writer:
    def __init__(self, plan: Plan, design: Puzzle, drawn: Assignment, rng: Random) -> None:
        self.plan, self.drawn, self.rng = plan, drawn, rng
        places = {
            name: {**dict.fromkeys(expect_map(drawn[name]), UNKNOWN), **plan.written(name)}
            for name in plan.placed
        }
        self.truths = Truths(with_data(design, places), drawn)
        self.evaluation = self.truths.evaluation
        self._offered = {
            name: hint.items(self.evaluation)
            for name in plan.clues
            if (hint := plan.hint(name, "values"))
        }
        self.slots = [slot for name in plan.clues for slot in self._slots(name)]

    def write(self, earlier: Printed) -> Printed:
        """Keeps those of the earlier clues that are still true."""
        plan, clues = self.plan, {}
        for slot in self.slots:
            kept = [
                (s, earlier[s]) for s in slot if s in earlier and self.truths.holds(s, earlier[s])
            ]
            if options := kept or self.options(slot):
                site, clues[site] = self.rng.choice(options)
        for name in filter(plan.on_figures, plan.clues):
            clues |= self._figures(name, earlier)
        spots = {spot_of(plan.clues[site.name], site) for site in clues}
        return {site: value for site, value in clues.items() if spots.issuperset(plan.orbit(site))}

    def options(self, slot: Slot) -> list[tuple[Site, Value]]:
        return [(site, value) for site in slot for value in self._values(site)]

    def _values(self, site: Site) -> list[Value]:
        offered = self._offered.get(site.name)
        values = self.truths.values(site, offered)
        if offered is None:
            values = [value for value in values if not says_nothing(value)]
            if not is_literal(self.plan.clues[site.name]):
                del values[_NEAR_LIES:]
        return values

    def _slots(self, name: str) -> list[Slot]:
        plan, clue = self.plan, self.plan.clues[name]
        board = home_of(plan.blank, name)[0].board
        at: dict[Value, Slot] = {}
        for key in self.evaluation.keys(name):
            site = Site(name, key)
            if spot_of(clue, site) not in plan.taken and (
                not clue.domain.aimed
                or clue.domain.kind != "cell"
                or step(board, *expect_list(key))
            ):
                at.setdefault(spot_of(clue, site).key, []).append(site)
        if hint := plan.hint(name, "one_per"):
            parts = hint.items(self.evaluation)
            return [[site for p in places_in(part) for site in at.get(p, ())] for part in parts]
        if name not in plan.placed and (hint := plan.hint(name, "on")):
            return [at[key] for key in hint.items(self.evaluation) if key in at]
        if name in plan.placed:
            spots = (
                spot_of(clue, Site(name, key)).key for key in ordered(expect_map(self.drawn[name]))
            )
            return [at[spot] for spot in spots if spot in at]
        return list(at.values())

    def _figures(self, name: str, earlier: Printed) -> Printed:
        """Paths that do not overlap."""
        count, sizes = self.plan.figure_hints(name, self.evaluation)
        board = home_of(self.plan.blank, name)[0].board
        found = {s: v for s, v in earlier.items() if s.name == name and self.truths.holds(s, v)}
        free = set(board.cells).difference(*(expect_places(site.key) for site in found))
        for _ in range(count - len(found)):
            size = self.rng.choice(sizes)
            for _ in range(_TRIES_PER_FIGURE):
                path = random_path(board, self.rng, size, free)
                if path and (values := self._values(Site(name, path))):
                    found[Site(name, path)] = self.rng.choice(values)
                    free.difference_update(path)
                    break
        return found
