"""What names mean in one grid of a puzzle, or on a sub-board of it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

from pzc.compiler.evaluate import clues
from pzc.compiler.evaluate.board_view import BoardView, whole
from pzc.compiler.evaluate.closures import binder, compiled
from pzc.compiler.evaluate.environment import Frame
from pzc.compiler.evaluate.groups import Grouping
from pzc.compiler.evaluate.lines import Lines
from pzc.compiler.evaluate.movement import MovedData, land
from pzc.compiler.evaluate.plain import Parts, Stored, Subset, as_list, as_set, subset
from pzc.compiler.evaluate.work import WorkBudget
from pzc.compiler.model.genre import Clue, Def, Domain, Genre, Layer, Puzzle, Rule
from pzc.compiler.model.mismatch import as_truth, located, mismatch
from pzc.compiler.model.values import (
    Assignment,
    Bag,
    Drawing,
    GridName,
    Partition,
    Place,
    Value,
    expect_map,
)
from pzc.grammar.diagnostics import PzError, error

PLACE_KINDS = ("cell", "vertex", "edge", "point", "side")
_UNWRITTEN: dict[str, Value] = {"list": (), "bag": Bag(()), "set": frozenset(), "bool": False}


class Scope:
    """Evaluates the names of one whole grid, each when it is first needed and only once."""

    def __init__(
        self,
        puzzle: Puzzle,
        assignment: Assignment,
        host: Scope | None = None,
        name: str = "",
        moving: bool = True,
        work: WorkBudget | None = None,
    ) -> None:
        self.work = work or WorkBudget()
        self.puzzle = puzzle
        self.assignment = assignment
        self.host = host
        self.name = name
        self.prefix: str = f"{host.prefix}{name}." if host else ""
        self.moving = moving  # if not, everything stays where it is printed
        self.base = self  # the scope that owns the layers and the data
        self.genre = puzzle.genre
        self.view = whole(puzzle.board)
        self.memory: dict[object, Value] = {}
        self._spots: dict[tuple[Domain, str], Subset] = {}

    @cached_property
    def grouping(self) -> Grouping:
        return Grouping(self.view)

    @cached_property
    def grids(self) -> dict[str, Scope]:
        return {
            name: Scope(grid, self.assignment, self, name, self.moving, self.work)
            for name, grid in self.puzzle.grids.items()
        }

    def outward(self, hosts: int) -> Scope:
        return self.host.outward(hosts - 1) if hosts and self.host else self

    def grid_names(self) -> tuple[GridName, ...]:
        if self.host and not self.grids:
            return self.host.grid_names()
        return tuple(GridName(position, name) for position, name in enumerate(self.grids))

    def grid_named(self, name: Value) -> GridName:
        for grid in self.grid_names():
            if grid.name == name:
                return grid
        raise error("E0505", f"the puzzle has no grid called {name!r}")

    def grid(self, grid: Value) -> Scope:
        if type(grid) is not GridName:
            raise mismatch("a grid", grid)
        if grid.name in self.grids:
            return self.grids[grid.name]
        if self.host is None:
            raise error("E0505", f"the grid `{grid.name}` is inside another, and is not known here")
        return self.host.grid(grid)

    def member(self, name: str) -> Value:
        if name not in self.memory:
            try:
                self.memory[name] = self._member(name)
            except RecursionError:
                raise self.work.too_deep() from None
        return self.memory[name]

    def _member(self, name: str) -> Value:
        genre = self.genre
        if name in genre.layers:
            return self._layer(genre.layers[name])
        if name in genre.clues:
            return clues.Measured(self, genre.clues[name])
        if name in self.grids:
            return self.grid_named(name)
        if isinstance(definition := genre.value(name), Def):
            return self.value_of(definition)
        raise error("E0505", f"`{name}` has no value here")

    def value_of(self, definition: Def) -> Value:
        if definition not in self.memory:
            value = compiled(definition.body)(self, [None] * definition.frame)
            if type(value) is tuple:
                self.work.weigh(value)
            self.memory[definition] = value
        return self.memory[definition]

    def holds(self, rule: Rule) -> bool:
        return as_truth(compiled(rule.body)(self, [None] * rule.frame), rule.body.span)

    def frame_at(self, domain: Domain | None, size: int, key: Value) -> Frame:
        frame: Frame = [None] * size
        if domain is not None:
            binder(domain.pattern)(frame, key)
        return frame

    def spots(self, name: str, domain: Domain, size: int) -> Subset:
        """The keys of a domain, without their directions."""
        if domain.kind in PLACE_KINDS:
            try:
                return self.view.places(domain.kind)
            except PzError as problem:
                raise located(problem, domain.pattern.span) from None
        if (domain, name) not in self._spots:
            listed = self._listed_spots(name, domain, size)
            found = Subset(listed)
            found.listed = tuple(dict.fromkeys(listed))
            if domain.source is None:
                found.key_depth = 1  # even with no figure drawn
            self._spots[domain, name] = found
        return self._spots[domain, name]

    def _listed_spots(self, name: str, domain: Domain, size: int) -> tuple[Value, ...]:
        board = self.puzzle.board
        if domain.source is not None:
            return as_list(compiled(domain.source)(self, [None] * size), domain.source.span)
        if domain.kind == "figure":
            return tuple(expect_map(self.puzzle.data.get(name, {})))
        if domain.kind == "room":
            return as_list(self.member("rooms"), domain.pattern.span)
        return board.rows if domain.kind == "row" else board.columns

    def keys(self, name: str, domain: Domain, size: int) -> tuple[Value, ...]:
        spots = self.spots(name, domain, size).listed
        if domain.aimed:
            return tuple((spot, way) for spot in spots for way in self.puzzle.board.directions)
        return spots

    @cached_property
    def landing(self) -> MovedData:
        if MovedData in self.memory:
            message = "`move` needs something that it moves"
            raise error("E0505", message, self.genre.move.span if self.genre.move else None)
        self.memory[MovedData] = "under way"
        return land(self)

    def data(self, name: str) -> Value:
        """The data of a given or clue, after any `move`. None if the puzzle has none."""
        printed = self.puzzle.data.get(name)
        if self.moving and self.genre.move and isinstance(printed, dict | frozenset):
            item = self.genre.clues.get(name) or self.genre.layers[name]
            if item.domain and any(type(clues.spot_of(item, k)) is Place for k in printed):
                return self.landing.data[name]
        return printed

    def _layer(self, layer: Layer) -> Value:
        name, domain = layer.name, layer.domain
        if layer.role == "given":
            found = self.data(name) if domain else self._lone_given(layer)
        elif self.prefix + name in self.assignment or layer.type.optional:
            found = self.assignment.get(self.prefix + name)
        else:
            raise error("E0505", f"the solution has no value for `{self.prefix}{name}`")
        if domain is None:
            return self._imported(layer, None, found)
        keys = self.spots(name, domain, layer.frame)
        is_set = layer.type.kind == "bool" and not layer.type.optional
        if is_set and layer.default is None and not isinstance(found, dict):
            return subset(as_set(found), keys)
        entries = dict(expect_map(found or {}))
        if layer.default is not None:
            default = compiled(layer.default)
            for key in keys.difference(entries):
                entries[key] = default(self, self.frame_at(domain, layer.frame, key))
        if is_set:
            return subset(
                (key for key, entry in entries.items() if as_truth(entry, layer.span)), keys
            )
        if layer.type.kind in ("partition", "lines"):
            entries = {key: self._imported(layer, key, entry) for key, entry in entries.items()}
        return Stored({key: entry for key, entry in entries.items() if entry is not None}, keys)

    def _lone_given(self, layer: Layer) -> Value:
        if layer.name in self.puzzle.data:
            return self.puzzle.data[layer.name]
        if layer.default is not None:
            return compiled(layer.default)(self, [None] * layer.frame)
        if layer.type.optional:
            return None
        if layer.type.kind in _UNWRITTEN:
            return _UNWRITTEN[layer.type.kind]
        raise error("E0505", f"the puzzle does not give `{layer.name}`", self.puzzle.span)

    def _imported(self, layer: Layer, key: Value, found: Value) -> Value:
        """A stored value, in the evaluator's own form."""
        if isinstance(found, Drawing):
            places = self.type_source(layer, key)
            on_vertices = any(type(place) is Place and place.part[0] == "v" for place in places)
            return Lines.of(found, self.view, on_vertices)
        if layer.type.kind == "partition" and found is not None:
            return Parts(tuple(map(Subset, Partition.of(map(as_set, as_list(found))).parts)))
        return Subset(found) if type(found) is frozenset else found

    def type_source(self, layer: Layer | Clue, key: Value) -> tuple[Value, ...] | frozenset[Value]:
        """The list or set in a layer's type: its values, or the places that it covers."""
        source = layer.type.source
        if source is None:
            return self.view.places("cell")
        found = compiled(source)(self, self.frame_at(layer.domain, layer.frame, key))
        return found if isinstance(found, frozenset) else as_list(found, source.span)

    def _printed_item(self, name: str) -> tuple[Clue | Layer, Domain]:
        item = self.genre.clues.get(name) or self.genre.layers.get(name)
        if item is None or item.domain is None:
            raise error("E0505", f"`{name}` is not a clue, or a given with a domain")
        return item, item.domain

    def written(self, name: str) -> Value:
        item, domain = self._printed_item(name)
        if isinstance(item, Layer):
            return self.member(name)
        if ("written", name) not in self.memory:
            keys = self.keys(name, domain, item.frame)
            self.memory["written", name] = Stored(clues.in_force(self, item), Subset(keys))
        return self.memory["written", name]

    def placed(self, name: str) -> Value:
        if ("placed", name) not in self.memory:
            item, domain = self._printed_item(name)
            found = clues.in_force(self, item) if isinstance(item, Clue) else self.member(name)
            keys = found if isinstance(found, Mapping) else as_set(found)
            spots = self.spots(name, domain, item.frame)
            held = [clues.spot_of(item, key) for key in keys] if domain.aimed else keys
            self.memory["placed", name] = subset(held, spots)
        return self.memory["placed", name]

    def obeys(self, genre: Genre, without: tuple[str, ...], cells: frozenset[Value]) -> bool:
        inner = SubBoard(self, genre, self.view.cells & cells)
        rules = (rule for name, rule in genre.rules.items() if name not in without)
        return all(map(inner.holds, rules)) and all(
            next(clues.failures(inner, clue), None) is None
            for name, clue in genre.clues.items()
            if clue.enforced and name not in without
        )


class SubBoard(Scope):
    """The scope inside an `obeys`: another genre's rules, on some of this grid's cells."""

    def __init__(self, outer: Scope, genre: Genre, cells: frozenset[Place]) -> None:
        super().__init__(outer.puzzle, outer.assignment, outer.host, outer.name, outer.moving)
        self.work = outer.work
        self.base = outer.base
        self.genre = genre
        self.view = BoardView(outer.puzzle.board, cells)
        self.grids = self.base.grids

    def data(self, name: str) -> Value:
        return self.base.data(name)

    def _listed_spots(self, name: str, domain: Domain, size: int) -> tuple[Value, ...]:
        return tuple(filter(self.view.has, self.base._listed_spots(name, domain, size)))

    def _layer(self, layer: Layer) -> Value:
        return self._cut(self.base.member(layer.name))

    def _cut(self, found: Value) -> Value:
        view = self.view
        if type(found) is Subset:
            return view.cut(found)
        if type(found) is Lines:
            return Lines.of(found, view, found.on_vertices)
        if type(found) is Parts:
            within = Parts(tuple(part for part in found.parts if all(map(view.has, part))))
            within.home = found.home
            return within
        if type(found) is Stored:
            entries = {key: entry for key, entry in found.entries.items() if view.has(key)}
            return Stored(entries, found.domain)
        return found
