"""How to generate one genre on one board: what is drawn at random, and what the solver chooses."""

from dataclasses import replace
from random import Random

from pzc.analysis import editing
from pzc.analysis.editing import Site, home_of
from pzc.analysis.generate import rooms
from pzc.analysis.generate.hints import Hint, read_hints
from pzc.analysis.generate.symmetry import orbits
from pzc.compiler.data import read_puzzle
from pzc.compiler.data.declared import COLLECTIONS
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.boards.board import Line
from pzc.compiler.model.genre import Clue, Draft, Entry, Genre, Layer, Puzzle
from pzc.compiler.model.values import Assignment, Partition, Place, expect_list
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Span

_ROOM_SIZES = (3, 4, 5, 6)
_ON_PLACES = ("cell", "edge", "vertex", "point", "side")


class Plan:
    """`blank` is the puzzle with nothing on it but fixed data. `design` is the same under the
    `generate:` block; a solution of it holds the answer and the `chosen` givens.
    """

    def __init__(self, genre: Genre, entries: tuple[Entry, ...], symmetry: str | None) -> None:
        self.genre, self.symmetry = genre, symmetry
        self.blank = read_blank(genre, entries)
        self.givens = editing.layers_of(self.blank, "given")
        self.design = editing.with_genres(self.blank, self._design_genre)
        self.hints = read_hints(self.design)
        if symmetry and any("one_per" in words for words in self.hints.values()):
            self._leave_places_to_the_solver()
        self.clues = {
            name: clue
            for name, clue in editing.clues_of(self.blank).items()
            if name in editing.clues_of(self.design)
        }
        unknown = editing.layers_of(self.design, "answer", "hidden")
        self.chosen = [name for name in self.givens if name in unknown]
        self.structural = editing.structural(self.blank)
        # Where these stand is part of the design, as the rules have something to say about it.
        self.placed = [
            name
            for name in self.clues
            if name in editing.consulted(self.design)
            and not (self.hint(name, "on") or self.hint(name, "one_per") or self.on_figures(name))
        ]
        left = [
            name
            for name in editing.layers_of(self.design, "given")
            if name in self.givens and name not in editing.data_of(self.blank)
        ]
        left = self._without_defaults(left)
        self.rooms = [name for name in left if self.givens[name].type.kind == "partition"]
        self.figures = [name for name in left if self.on_figures(name)]
        self._check([name for name in left if name not in self.rooms])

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

    def _design_genre(self, prefix: str, genre: Genre) -> Genre:
        """No clue is written yet, so no `blank` applies. What has data stays given."""
        design, data = genre.generating or genre, editing.data_of(self.blank)
        fixed = {name: layer for name, layer in genre.layers.items() if prefix + name in data}
        clues = {name: replace(clue, blank=None) for name, clue in design.clues.items()}
        return replace(design, layers=design.layers | fixed, clues=clues)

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
            if editing.data_of(self.blank).get(name):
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
        if not (self.clues or self.chosen or self.rooms or self.figures):
            advice = ["`replace answer NAME: ...` in `generate:` lets the solver choose a given"]
            raise self.declined("it has no clue or given to choose", self.genre.span, *advice)
        layout = [self.clues.get(n) or self.givens[n] for n in (*self.clues, *self.chosen)]
        if self.symmetry and not any(x.domain and x.domain.kind in _ON_PLACES for x in layout):
            raise error("E0804", f"`{self.genre.name}` prints nothing that can be made symmetric")

    def declined(self, reason: str, span: Span | None, *advice: str) -> PzError:
        return error("E0802", f"`{self.genre.name}` cannot be generated: {reason}", span, *advice)


def spot_of(clue: Clue | None, site: Site) -> Site:
    return Site(site.name, expect_list(site.key)[0]) if clue and clue.domain.aimed else site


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
