"""What the names of one genre mean on one board, or on a sub-board of it."""

from __future__ import annotations

from collections.abc import Mapping as ReadOnly
from collections.abc import Sequence
from copy import copy
from itertools import chain

from pzc.compiler.graph.graph import Graph, LayerVariables, Origin, Truth, negate
from pzc.compiler.ground.branching import alternatives_of, spread
from pzc.compiler.ground.clues import Measurements
from pzc.compiler.ground.collections import (
    Mapping,
    Members,
    Within,
    domain_of,
    fixed_set,
    is_set,
    make_set,
)
from pzc.compiler.ground.equality import equal
from pzc.compiler.ground.expressions import (
    Frame,
    binder,
    builtin_arguments,
    call_builtin,
    compiled,
)
from pzc.compiler.ground.layers import agreed, keys_of, layer_value, set_domain
from pzc.compiler.ground.lists import truth_of
from pzc.compiler.ground.masks import Mask
from pzc.compiler.ground.sets import as_set, combine, member
from pzc.compiler.ground.unknowns import must_split
from pzc.compiler.load import prelude_defs
from pzc.compiler.model import builtins as vocabulary
from pzc.compiler.model import geometry
from pzc.compiler.model.budget import STEPS_TO_KEEP
from pzc.compiler.model.genre import Def, Genre, Puzzle
from pzc.compiler.model.values import UNKNOWN, GridName, Place, Value, ordered
from pzc.grammar.diagnostics import error
from pzc.grammar.expressions import Name, Obeys

# A key, whether something stands there, and what.
Written = list[tuple[Value, Truth, Value]]
_MISSING = object()


class _Members(dict[str, Value]):
    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def __missing__(self, name: str) -> Value:
        value = self[name] = self.scope.make_member(name)
        return value


class Scope:
    def __init__(
        self,
        graph: Graph,
        puzzle: Puzzle,
        open_clues: frozenset[str],
        host: Scope | None = None,
        prefix: str = "",
    ) -> None:
        self.graph, self.puzzle, self.host, self.prefix = graph, puzzle, host, prefix
        self.open_clues = open_clues
        self.board = puzzle.board
        self.genre = puzzle.genre
        self.whole = self  # the scope that owns the layers and data
        self.mask: Mask | None = None
        self.members = _Members(self)
        self.has_grids = bool(puzzle.grids or host)
        self.grids = {
            name: Scope(graph, grid, open_clues, self, f"{prefix}{name}.")
            for name, grid in puzzle.grids.items()
        }
        self._known: dict[Value, Value] = {}

    def outward(self, hops: int) -> Scope:
        scope = self
        for _ in range(hops):
            scope = scope.host or scope
        return scope

    def grid(self, grid: GridName) -> Scope:
        if grid.name in self.grids or self.host is None:
            return self.grids[grid.name]
        return self.host.grid(grid)

    def make_member(self, name: str) -> Value:
        genre = self.genre
        if name in genre.layers:
            if self.mask is not None:
                return self.mask.layer(self.whole.members[name])
            return layer_value(self, genre.layers[name])
        if name in genre.clues:
            return Measurements(self, genre.clues[name])
        if name in self.grids:
            return GridName(list(self.grids).index(name), name)
        return self.call(genre.defs[name], ())

    def builtin_value(self, name: str) -> Value:
        if name not in self._known:
            self._known[name] = self._make_builtin(name)
        return self._known[name]

    def _make_builtin(self, name: str) -> Value:
        if name == "unknown":
            return UNKNOWN
        if name == "grids":
            if self.host is not None and not self.grids:
                return self.host.builtin_value(name)
            return tuple(GridName(i, grid) for i, grid in enumerate(self.grids))
        compute, mode = geometry.VALUES[name]
        value = compute(self.board)
        if name in ("vertices", "edges"):
            value = fixed_set(value, value)
        return value if self.mask is None else self.mask.geometry(mode, value)

    def definition(self, function: Name) -> tuple[Scope, Def]:
        if function.scope == "def":
            return self, function.target
        if function.scope != "member":
            raise error(
                "E0508", f"`{function.name}` can only be looked up in a grid", function.span
            )
        home = self.outward(function.target)
        return home, home.genre.defs[function.name]

    def frame_for(
        self, definition: Def, given: Sequence[Value], named: ReadOnly[str, Value]
    ) -> Frame:
        frame: Frame = [*given, *[None] * definition.frame]
        for slot, name in enumerate((definition.parameters or ())[len(given) :], len(given)):
            if name in named:
                frame[slot] = named[name]
            else:
                frame[slot] = compiled(definition.defaults[name])(self, frame)
        return frame

    def call(
        self, definition: Def, given: tuple[Value, ...], named: ReadOnly[str, Value] | None = None
    ) -> Value:
        if named:
            given = tuple(
                self.frame_for(definition, given, named)[: len(definition.parameters or ())]
            )
        key: Value = (definition, given)
        if Within in map(type, given):  # equal sets may differ in what `not` makes of them
            key = (key, *map(domain_of, given))
        value = self._known.get(key, _MISSING)
        if value is _MISSING:
            if any(map(must_split, given)):
                value = spread(self.graph, lambda *cases: self.call(definition, cases), given)
            else:
                self.graph.spend(STEPS_TO_KEEP)
                value = compiled(definition.body)(self, self.frame_for(definition, given, {}))
                if not given and type(value) is tuple:
                    self.graph.weigh(value)
            self._known[key] = value
        return value

    def look_up(self, function: Name, given: list[Value], named: dict[str, Value]) -> Value:
        """A name after a grid and a dot."""
        name, genre = function.name, self.genre
        is_bare = not given and not named
        definition = genre.defs.get(name)
        if is_bare and (name in genre.layers or name in genre.clues or name in self.grids):
            return self.members[name]
        if definition is None or (definition.parameters is None) != is_bare:
            definition = function.target if function.scope == "def" else prelude_defs().get(name)
        if definition is not None and (definition.parameters is None) == is_bare:
            return self.call(definition, tuple(given), named)
        if is_bare and name in vocabulary.VALUES:
            return self.builtin_value(name)
        if not is_bare and name in vocabulary.FUNCTIONS:
            return call_builtin(self, name, builtin_arguments(name, given, named))
        raise error("E0508", f"the grid `{self.prefix[:-1]}` has no `{name}`", function.span)

    def written(self, name: str) -> Written:
        """What is printed for a clue or given, where it lands on the whole board."""
        whole = self.whole
        key = ("written", name)
        if key not in whole._known:
            whole._known[key] = whole._find_written(name)
        found: Written = whole._known[key]
        return found

    def _find_written(self, name: str) -> Written:
        graph, full_name = self.graph, self.prefix + name
        data = self.puzzle.data.get(name, {})
        if isinstance(data, frozenset):
            data = dict.fromkeys(data, True)
        found: Written = [(key, True, data[key]) for key in ordered(data)]
        if full_name in self.open_clues:
            keys = [key for key, _, _ in found] if data else list(self.members[name].values)
            bits = {key: graph.new("var", ((full_name, key, True),)) for key in keys}
            graph.layers[full_name] = LayerVariables(
                "hidden",
                list(bits.values()),
                lambda holds: frozenset(key for key, bit in bits.items() if holds(bit)),
            )
            found = [(key, bit, data.get(key, UNKNOWN)) for key, bit in bits.items()]
        if self.genre.move is None:
            return found
        return [
            (target, graph.both(here, lands), value)
            for key, here, value in found
            for lands, target in self._landings(key)
        ]

    def _landings(self, key: Value) -> list[tuple[Truth, Value]]:
        move = self.genre.move
        assert move is not None
        if type(key) is tuple and len(key) == 2 and type(key[0]) is Place and type(key[1]) is str:
            return [(truth, (place, key[1])) for truth, place in self._landings(key[0])]
        if type(key) is not Place or move.domain is None or key not in self._movable():
            return [(True, key)]
        frame: Frame = [None] * move.frame
        binder(move.domain.pattern)(self, frame, key)
        targets = alternatives_of(compiled(move.body)(self, frame))
        moves = self._movable()[key]
        found = [(self.graph.both(moves, t), place) for t, place in targets if place is not None]
        return found if moves is True else [*found, (negate(moves), key)]

    def _movable(self) -> Members:
        """The places that the `move` speaks of; what is printed elsewhere stays."""
        move, memo = self.genre.move, ("move", "places")
        assert move is not None and move.domain is not None
        if memo not in self._known:
            keys = keys_of(self, move.domain, [None] * move.frame, move.name)
            self._known[memo] = {key: truth for truth, key in keys}
        places: Members = self._known[memo]
        return places

    def require_landings(self) -> None:
        """What moves lands on a place of its domain, and agrees with all else that lands there."""
        graph, genre = self.graph, self.genre
        if genre.move is None:
            return
        graph.origin = Origin(self.prefix + "move", None, genre.move.span)
        for name in self.puzzle.data:
            item = genre.clues.get(name) or genre.layers.get(name)
            if item is None or item.domain is None:
                continue
            spots = set_domain(self, item.domain, [None] * item.frame, name)
            landed: dict[Value, list[tuple[Truth, Value]]] = {}
            for key, here, value in self.written(name):
                fits = member(spots, key[0] if item.domain.aimed else key)
                graph.require_any((negate(here), fits))
                for other, rival in landed.setdefault(key, []):
                    if rival != value:
                        graph.require_any((negate(here), negate(other)))
                landed[key].append((here, value))

    def printed(self, how: str, name: str) -> Value:
        """`placed(name)` or `written(name)`."""
        if (how, name, "printed") not in self._known:
            value = self._placed(name) if how == "placed" else self._tokens(name)
            self._known[how, name, "printed"] = self.mask.layer(value) if self.mask else value
        return self._known[how, name, "printed"]

    def _tokens(self, name: str) -> Value:
        if name in self.genre.layers:
            return self.whole.members[name]
        found: dict[Value, list[tuple[Truth, Value]]] = {}
        for key, here, value in self.written(name):
            found.setdefault(key, []).append((here, value))
        tokens = {key: agreed(self.graph, options, None) for key, options in found.items()}
        return Mapping(self.graph, tokens, self.members[name].key_depth)

    def _placed(self, name: str) -> Value:
        graph = self.graph
        owner = self.genre.layers.get(name) or self.genre.clues[name]
        if owner.domain is None:
            raise error("E0504", f"`{name}` has no places")
        places: dict[Value, Truth] = {}
        if name in self.genre.layers:
            layer = self.whole.members[name]
            if is_set(layer):
                return layer
            places = {key: negate(equal(graph, v, None)) for key, v in layer.values.items()}
        else:
            for key, here, _ in self.written(name):
                place = key[0] if owner.domain.aimed else key
                places[place] = graph.either(places.get(place, False), here)
        return make_set(graph, places, set_domain(self, owner.domain, [None] * owner.frame, name))

    def obeys(self, expr: Obeys, cells: Value) -> Truth:
        return truth_of(spread(self.graph, lambda case: self._obeys(expr, case), (cells,)))

    def _obeys(self, expr: Obeys, cells: Value) -> Truth:
        graph = self.graph
        cells = as_set(graph, cells)
        if self.mask is not None:
            cells = combine(graph, "and", cells, self.mask.cells)
        inner = self._sub_board(expr.genre, cells)
        origin = graph.origin
        truths = [
            truth_of(compiled(rule.body)(inner, [None] * rule.frame))
            for name, rule in inner.genre.rules.items()
            if name not in expr.without
        ]
        for name, clue in inner.genre.clues.items():
            if clue.enforced and name not in expr.without:
                sites: Measurements = inner.members[name]
                clauses = chain(sites.standing(), sites.readings(), sites.blanks())
                truths += [graph.any_of(clause) for clause in clauses]
        graph.origin = origin
        return graph.all_of(truths)

    def _sub_board(self, genre: Genre, cells: Value) -> Scope:
        inner = copy(self)
        inner.genre, inner.mask = genre, Mask(self.graph, self.board, cells)
        inner.members, inner._known = _Members(inner), {}
        return inner
