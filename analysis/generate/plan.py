"""How to generate one genre on one board: what is drawn at random, and what the solver chooses."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Literal

from pzc.analysis import editing
from pzc.analysis.editing import Site, home_of
from pzc.analysis.generate import rooms
from pzc.analysis.generate.hints import Hint, read_hints
from pzc.analysis.generate.symmetry import orbits
from pzc.analysis.generate.wishing import LAST_CONFLICTS
from pzc.compiler.data import read_puzzle
from pzc.compiler.data.declared import COLLECTIONS
from pzc.compiler.data.openings import Opening, Theme
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.boards.board import Line
from pzc.compiler.model.genre import Clue, Draft, Entry, Genre, Layer, Puzzle
from pzc.compiler.model.usage import reached
from pzc.compiler.model.values import (
    UNKNOWN,
    Assignment,
    Partition,
    Place,
    Value,
    expect_list,
    expect_map,
)
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.expressions import Call, Name
from pzc.grammar.source import Span

# All of it; all but the rules that it adds; or only its hints and the givens that it supplies.
Block = Literal["whole", "lenient", "givens"]

_ROOM_SIZES = (3, 4, 5, 6)
_ON_PLACES = ("cell", "edge", "vertex", "point", "side")


class Plan:
    """`blank` is the puzzle with nothing on it but fixed data. `design` is the same under the
    `generate:` block; a solution of it holds the answer and the `chosen` givens.

    If `is_authored`, the blank may have clues and a solution, which stay. `block` says how much of
    the `generate:` block is used; see `fallbacks`.
    """

    def __init__(
        self,
        blank: Puzzle,
        symmetry: str | None = None,
        is_authored: bool = False,
        block: Block = "whole",
    ) -> None:
        self.genre, self.symmetry, self.is_authored = blank.genre, symmetry, is_authored
        self.blank = self._original = blank
        self.givens = editing.layers_of(blank, "given")
        design = editing.with_genres(blank, lambda _, genre: genre.generating or genre)
        self.hints = read_hints(design)
        self.clues = {
            name: clue
            for name, clue in editing.clues_of(blank).items()
            if name in editing.clues_of(design)
        }
        self.design = editing.with_genres(blank, partial(self._design_genre, block))
        for name in editing.consulted(self.design) if block == "givens" else ():
            self.hints.get(name, {}).pop("on", None)
        self.taken = {spot_of(self.clues.get(site.name), site) for site in editing.printed(blank)}
        one_each = [name for name, words in self.hints.items() if "one_per" in words]
        if one_each and (symmetry or any(map(self.written, one_each))):
            self._leave_places_to_the_solver()
        unknown = editing.layers_of(self.design, "answer", "hidden")
        self.chosen = [name for name in self.givens if name in unknown]
        self.structural = editing.structural(blank)
        left = [
            name
            for name in editing.layers_of(self.design, "given")
            if name in self.givens and name not in editing.data_of(blank)
        ]
        self.defaults: list[str] = []
        left = self._without_defaults(left)
        if is_authored:
            self.clues = {name: clue for name, clue in self.clues.items() if self._may_add(name)}
            left = [name for name in left if is_required_partition(self.givens[name])]
        self.rooms = [name for name in left if self.givens[name].type.kind == "partition"]
        self.figures = [name for name in left if self.on_figures(name)]
        consulted = [name for name in self.clues if name in editing.consulted(self.design)]
        self.fixed_places = self._fixed_places(consulted, [*unknown, *self.rooms, *self.figures])
        # Where these stand is part of the design, as the rules have something to say about it.
        self.placed = [
            name
            for name in consulted
            if name in self.fixed_places
            or not (self.hint(name, "on") or self.hint(name, "one_per") or self.on_figures(name))
        ]
        self.has_choices = bool(self.clues or self.chosen or self.rooms or self.figures)
        doubtful = block == "whole" and any(map(self._doubtful_rules, self._genres()))
        self.patience = LAST_CONFLICTS // (20 if doubtful else 1)  # for drawing an answer
        if self.has_choices or not is_authored:
            self._check([name for name in left if name not in self.rooms])

    def fallbacks(self) -> Iterator["Plan"]:
        """For when no answer is found, as the block was not written for this variant or theme."""
        if any(map(self._doubtful_rules, self._genres())):
            yield Plan(self._original, self.symmetry, self.is_authored, "lenient")
        if self.is_authored:
            yield Plan(self._original, self.symmetry, True, "givens")

    def theme(self) -> Theme | None:
        """If the hints fix every place, and only the values are left to choose."""
        is_fixed = self.clues.keys() == self.fixed_places.keys() and bool(self.clues)
        if not is_fixed or self.chosen or self.rooms or self.figures:
            return None
        evaluation, openings = Evaluation(self.blank, {}), dict[Site, Opening]()
        for name, clue in self.clues.items():
            if self.hint(name, "values") or self.hint(name, "symmetric"):
                return None
            for key in evaluation.keys(name):
                spot = spot_of(clue, Site(name, key))
                if spot.key in self.fixed_places[name]:
                    openings.setdefault(spot, Opening(name, key, UNKNOWN, None, clue.domain.aimed))
        stand_ins: editing.Printed = {
            Site(opening.name, opening.key): UNKNOWN for opening in openings.values()
        }
        return Theme(editing.edited(self.blank, stand_ins), tuple(openings.values()))

    def firm_rules(self) -> list[str]:
        """The rules of the design that no fallback drops."""
        doubtful = {
            prefix + name
            for prefix, grid in self.blank.with_grids()
            for name in self._doubtful_rules(grid.genre)
        }
        return [name for name in editing.rules_of(self.design) if name not in doubtful]

    def written(self, name: str) -> dict[Value, Value]:
        """The author's own clues of this name."""
        return dict(expect_map(editing.data_of(self.blank).get(name, {})))

    def _genres(self) -> list[Genre]:
        return [grid.genre for _, grid in self.blank.with_grids()]

    def _doubtful_rules(self, genre: Genre) -> list[str]:
        """Those that the block adds. Unless there is a theme, only those that a parent wrote."""
        home = genre.span
        return [
            name
            for name, rule in (genre.generating or genre).rules.items()
            if name not in genre.rules
            if self.is_authored or rule.span.source is not home.source or rule.span.end < home.start
        ]

    def _may_add(self, name: str) -> bool:
        """Figures are the author's to draw, unless there are none and the block says how."""
        if self.on_figures(name):
            return bool(self.hint(name, "sizes")) and not self.written(name)
        return self.clues[name].enforced

    def _fixed_places(self, names: list[str], varying: list[str]) -> dict[str, tuple[Value, ...]]:
        """The keys of each `on` hint that is the same for every answer."""
        genres = [grid.genre for _, grid in self.design.with_grids()]
        words = {name.rpartition(".")[2] for name in (*varying, *self.clues)}
        found = {}
        for name in names:
            if hint := self.hint(name, "on"):
                used = (
                    e.function if isinstance(e, Call) else e
                    for e in reached([hint.argument.body], genres)
                )
                if not any(isinstance(e, Name) and e.name in words for e in used):
                    found[name] = hint.items(Evaluation(self.design, {}))
        return {name: keys for name, keys in found.items() if keys}

    def hint(self, name: str, word: str) -> Hint | None:
        return self.hints.get(name, {}).get(word)

    def on_figures(self, name: str) -> bool:
        domain = (self.clues.get(name) or self.givens[name]).domain
        return domain is not None and domain.kind == "figure"

    def orbit(self, site: Site) -> tuple[Site, ...]:
        """The sites, without directions, that are all written or all empty."""
        place = spot_of(self.clues.get(site.name), site).key
        if not (symmetry := self._symmetry_of(site.name)) or not isinstance(place, Place):
            return (Site(site.name, place),)
        board = home_of(self.blank, site.name)[0].board
        return tuple(Site(site.name, p) for p in orbits(board, symmetry).get(place, (place,)))

    def _symmetry_of(self, name: str) -> str | None:
        wanted = name in self.chosen or (name in self.clues and not self.hint(name, "on"))
        if self.symmetry and wanted:
            return self.symmetry
        return "half-turn" if self.hint(name, "symmetric") else None

    def random_givens(self, rng: Random) -> Assignment:
        evaluation = Evaluation(self.design, {})
        found: Assignment = {name: self._random_rooms(name, evaluation, rng) for name in self.rooms}
        for name in self.figures:
            count, sizes = self.figure_hints(name, evaluation)
            board = home_of(self.blank, name)[0].board
            figures: list[Line] = []
            free = set(board.cells)
            for _ in range(20 * count):
                path = rooms.random_path(board, rng, rng.choice(sizes), free)
                if path and len(figures) < count:
                    figures.append(path)
                    free.difference_update(path)
            found[name] = frozenset(figures)
        return found

    def figure_hints(self, name: str, evaluation: Evaluation) -> tuple[int, tuple[int, ...]]:
        cells = len(home_of(self.blank, name)[0].board.cells)
        sizes, count = self.hints[name]["sizes"].sizes(evaluation), self.hint(name, "count")
        return count.number(evaluation, 1, cells) if count else max(cells // max(sizes), 1), sizes

    def _random_rooms(self, name: str, evaluation: Evaluation, rng: Random) -> Partition:
        board = home_of(self.blank, name)[0].board
        if count := self.hint(name, "count"):
            return rooms.counted_rooms(board, rng, count.number(evaluation, 1, len(board.cells)))
        hint = self.hint(name, "sizes")
        sizes = hint.sizes(evaluation) if hint else _ROOM_SIZES
        if self.hint(name, "rectangles"):
            return rooms.rectangular_rooms(board, rng, [min(n, len(board.cells)) for n in sizes])
        return rooms.sized_rooms(board, rng, sizes)

    def _design_genre(self, block: Block, prefix: str, genre: Genre) -> Genre:
        """No `blank` applies, as not every clue is written yet. What has data stays as it is."""
        design, data = genre.generating or genre, editing.data_of(self.blank)
        layers, rules, defs = design.layers, design.rules, design.defs
        if block == "lenient":
            doubtful = self._doubtful_rules(genre)
            rules = {name: rule for name, rule in rules.items() if name not in doubtful}
        elif block == "givens":
            rules, defs = genre.rules, defs | genre.defs
            layers = {name: _drawn(layer, design) for name, layer in genre.layers.items()}
        fixed = {
            name: layer
            for name, layer in genre.layers.items()
            if prefix + name in data or (self.is_authored and _has_usual_value(layer))
        }
        clues = design.clues | {n: clue for n, clue in genre.clues.items() if data.get(prefix + n)}
        clues = {name: replace(clue, blank=None) for name, clue in clues.items()}
        return replace(design, layers=layers | fixed, rules=rules, defs=defs, clues=clues)

    def _leave_places_to_the_solver(self) -> None:
        """One clue in each part is seldom symmetric by luck, so all the genre's rules come back."""

        def restored(prefix: str, design: Genre) -> Genre:
            return replace(design, rules=home_of(self.blank, prefix)[0].genre.rules | design.rules)

        self.design = editing.with_genres(self.design, restored)
        for words in self.hints.values():
            words.pop("one_per", None)

    def _without_defaults(self, names: list[str]) -> list[str]:
        """A default that only the `generate:` block has is written into the puzzle."""
        layers = editing.layers_of(self.design, "given")
        own = [n for n in names if layers[n].default not in (None, self.givens[n].default)]
        self.defaults = own
        if own:
            data = {name: Evaluation(self.design, {}).given(name) for name in own}
            self.blank, self.design = (
                editing.with_data(p, data) for p in (self.blank, self.design)
            )
        return [name for name in names if layers[name].default is None]

    def _check(self, unwritten: list[str]) -> None:
        for _, grid in self.blank.with_grids():
            if grid.genre.move:
                raise self.declined("its `move` hides where a clue will land", grid.genre.move.span)
        if editing.compares_solutions(self.blank):
            raise self.declined("one of its rules compares solutions", self.genre.span)
        for name, clue in self.clues.items():
            if not clue.enforced:
                reason = f"`{name}` holds only inside an `obeys`, so it has no one true value"
                raise self.declined(reason, clue.span, f"write `drop {clue.name}` in `generate:`")
            if self.written(name) and not self.is_authored:
                raise error("E0804", f"`{name}` is a clue, and the generator writes those itself")
        for name in (*unwritten, *self.clues):
            item = self.clues.get(name) or self.givens[name]
            if self.on_figures(name):
                is_plain = name in self.clues or item.type.kind == "bool"
                if not (self.hint(name, "sizes") and is_plain):
                    advice = [f"write `hint {item.name}: sizes(3..5)` in `generate:`"] * is_plain
                    raise self.declined(f"nothing says how to draw `{name}`", item.span, *advice)
            elif isinstance(item, Layer) and _needs_data(item):
                advice = [
                    f'pass --data "{name}: ..."',
                    f"or in `generate:` give it data, a default, or `replace answer {item.name}`",
                ]
                raise self.declined(f"nothing supplies `{name}`", item.span, *advice)
        if not self.has_choices:
            advice = ["`replace answer NAME: ...` in `generate:` lets the solver choose a given"]
            raise self.declined("it has no clue or given to choose", self.genre.span, *advice)
        layout = [self.clues.get(n) or self.givens[n] for n in (*self.clues, *self.chosen)]
        if self.symmetry and not any(x.domain and x.domain.kind in _ON_PLACES for x in layout):
            raise error("E0804", f"`{self.genre.name}` prints nothing that can be made symmetric")

    def declined(self, reason: str, span: Span | None, *advice: str) -> PzError:
        return error("E0802", f"`{self.genre.name}` cannot be generated: {reason}", span, *advice)


def spot_of(clue: Clue | None, site: Site) -> Site:
    return Site(site.name, expect_list(site.key)[0]) if clue and clue.domain.aimed else site


def _drawn(layer: Layer, design: Genre) -> Layer:
    """A given as the block has it. Random rooms seldom fit an answer, so the solver makes them."""
    if layer.role == "given" and layer.type.kind == "partition" and not layer.default:
        return replace(layer, role="answer")
    return design.layers.get(layer.name, layer) if layer.role == "given" else layer


def is_required_partition(layer: Layer) -> bool:
    return layer.type.kind == "partition" and not _has_usual_value(layer)


def _has_usual_value(layer: Layer) -> bool:
    """An author who leaves out optional rooms means the usual ones, such as a Sudoku's boxes."""
    is_rooms = layer.role == "given" and layer.type.kind == "partition"
    return bool(layer.default) or (is_rooms and layer.type.optional)


def _needs_data(given: Layer) -> bool:
    return given.domain is None and (given.type.kind in COLLECTIONS or not given.type.optional)


def read_blank(genre: Genre, entries: tuple[Entry, ...]) -> Puzzle:
    """With the data of the genre, of its `generate:` block and of the entries."""

    def restored(prefix: str, _: Genre) -> Genre:
        found = genre
        for name in prefix.split(".")[:-1]:
            found = found.grids[name]
        return found

    return editing.with_genres(read_puzzle(_draft(genre, entries)), restored)


def _draft(genre: Genre, entries: tuple[Entry, ...]) -> Draft:
    """Givens may be missing for now. `grid.name:` is for that grid, and `board:` for all."""
    layers = {
        name: replace(layer, type=replace(layer.type, optional=True))
        if layer.role == "given" and layer.domain is None
        else layer
        for name, layer in genre.layers.items()
    }
    lenient = replace(genre, layers=layers, entries=(genre.generating or genre).entries)
    grids = {}
    for name, grid in genre.grids.items():
        own = [replace(e, name=e.modifier, modifier="") for e in entries if e.name == name]
        grids[name] = _draft(grid, (*(e for e in entries if e.name == "board"), *own))
    own = [entry for entry in entries if entry.name not in grids]
    return Draft("", lenient, tuple(own), None, grids, genre.span)
