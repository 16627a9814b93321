"""What the names of one genre mean on one board, or on a sub-board of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import chain

from pzc.compiler.graph.graph import Graph, LayerVariables
from pzc.compiler.graph.literals import Bool, Lit, negate
from pzc.compiler.graph.nodes import Label
from pzc.compiler.graph.numbers import Sum
from pzc.compiler.ground.builtins import FUNCTIONS, call_builtin
from pzc.compiler.ground.cases import alternatives_of, split_arguments, split_truth
from pzc.compiler.ground.clues import Measurements
from pzc.compiler.ground.collections import (
    Members,
    SetOf,
    SetTerm,
    SymbolicMap,
    Within,
    domain_of,
    fixed_set,
    is_set,
    make_set,
    member,
)
from pzc.compiler.ground.domains import keys_of, set_domain
from pzc.compiler.ground.environment import Frame, Scope, Written
from pzc.compiler.ground.equality import equal
from pzc.compiler.ground.expressions import compiled, condition
from pzc.compiler.ground.groups import Grouping
from pzc.compiler.ground.layers import agreed, layer_value
from pzc.compiler.ground.lines import Lines
from pzc.compiler.ground.masks import Mask
from pzc.compiler.ground.patterns import binder
from pzc.compiler.ground.sets import as_set, combine
from pzc.compiler.ground.terms import ATOMS, Choice, Term, is_fixed, must_split, wrong
from pzc.compiler.load import prelude_defs
from pzc.compiler.model import geometry
from pzc.compiler.model.budget import STEPS_TO_KEEP
from pzc.compiler.model.builtins import BUILTINS, VALUES
from pzc.compiler.model.genre import Def, Genre, Puzzle
from pzc.compiler.model.values import (
    UNKNOWN,
    GridName,
    Place,
    Value,
    expect,
    expect_list,
    expect_map,
    ordered,
)
from pzc.grammar.diagnostics import error
from pzc.grammar.expressions import Name, Obeys


class _Members(dict[str, Term]):
    def __init__(self, scope: PuzzleScope) -> None:
        self.scope = scope

    def __missing__(self, name: str) -> Term:
        value = self[name] = self.scope.make_member(name)
        return value


class PuzzleScope(Scope):
    whole: PuzzleScope

    def __init__(
        self,
        graph: Graph,
        puzzle: Puzzle,
        open_clues: frozenset[str],
        host: PuzzleScope | None = None,
        prefix: str = "",
    ) -> None:
        self.graph, self.puzzle, self.host, self.prefix = graph, puzzle, host, prefix
        self.open_clues = open_clues
        self.board = puzzle.board
        self.genre = puzzle.genre
        self.whole, self.mask = self, None
        self.members, self.memo, self.tables = _Members(self), {}, {}
        self.has_grids = bool(puzzle.grids or host)
        self.grids = {
            name: PuzzleScope(graph, grid, open_clues, self, f"{prefix}{name}.")
            for name, grid in puzzle.grids.items()
        }
        self._written: dict[str, Written] = {}
        self._sub_boards: dict[tuple[Genre, SetTerm], PuzzleScope] = {}

    def clue(self, name: str) -> Measurements:
        return expect(self.members[name], Measurements)

    def forget_groups(self) -> None:
        """Drops remembered values that may hold a group from before its encoding was chosen."""
        kept = (Lit, Choice, SetOf, Grouping, Lines, SymbolicMap)
        self.memo = {k: v for k, v in self.memo.items() if isinstance(v, kept) or is_fixed(v)}
        self.tables = {}
        for name in self.genre.defs:
            if self.genre.value(name) is self.genre.defs[name]:
                self.members.pop(name, None)
        for inner in self._sub_boards.values():
            inner.forget_groups()

    def outward(self, hops: int) -> Scope:
        scope = self
        for _ in range(hops):
            scope = scope.host or scope
        return scope

    def grid(self, grid: GridName) -> Scope:
        if grid.name in self.grids:
            return self.grids[grid.name]
        if self.host is None:
            raise error("E0508", f"the grid `{grid.name}` cannot be reached from here")
        return self.host.grid(grid)

    def make_member(self, name: str) -> Term:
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

    def builtin_value(self, name: str) -> Term:
        if name not in self.memo:
            self.memo[name] = self._make_builtin(name)
        return self.memo[name]

    def _make_builtin(self, name: str) -> Term:
        if name == "unknown":
            return UNKNOWN
        if name == "grids":
            if self.host is not None and not self.grids:
                return self.host.builtin_value(name)
            return tuple(GridName(i, grid) for i, grid in enumerate(self.grids))
        compute, mode = geometry.VALUES[name]
        value = compute(self.board)
        if name in ("vertices", "edges") and isinstance(value, frozenset):
            value = fixed_set(value, value)
        return value if self.mask is None else self.mask.geometry(mode, value)

    def definition(self, function: Name) -> tuple[Scope, Def]:
        if function.scope == "def":
            return self, function.target
        if function.scope != "member":
            raise error(
                "E0508", f"`{function.name}` can only be looked up in a grid", function.span
            )
        home = self.outward(function.target) if function.target else self
        return home, home.genre.defs[function.name]

    def frame_for(self, definition: Def, given: Sequence[Term], named: Mapping[str, Term]) -> Frame:
        frame: Frame = [*given, *[None] * definition.frame]
        if len(given) == len(definition.parameters or ()):
            return frame
        for slot, name in enumerate((definition.parameters or ())[len(given) :], len(given)):
            if name in named:
                frame[slot] = named[name]
            elif name in definition.defaults:
                frame[slot] = compiled(definition.defaults[name])(self, frame)
            else:  # only after a grid's dot, where the checker cannot see which def is meant
                raise error("E0508", f"`{definition.name}` needs a value for `{name}`")
        return frame

    def call(
        self, definition: Def, given: tuple[Term, ...], named: Mapping[str, Term] | None = None
    ) -> Term:
        if named:
            given = tuple(
                self.frame_for(definition, given, named)[: len(definition.parameters or ())]
            )
        key: object = (definition, given)
        is_plain = ATOMS.issuperset(map(type, given))
        if not is_plain and Within in map(type, given):  # `not` may differ for equal sets
            key = (key, *map(domain_of, given))
        if (value := self.memo.get(key)) is not None or key in self.memo:
            return value.refolded() if type(value) is Sum else value
        if not is_plain and any(map(must_split, given)):
            value = split_arguments(self.graph, lambda *cases: self.call(definition, cases), given)
        else:
            self.graph.spend(STEPS_TO_KEEP)
            value = compiled(definition.body)(self, self.frame_for(definition, given, {}))
            if not given and type(value) is tuple:
                self.graph.weigh(value)
        self.memo[key] = value
        return value

    def look_up(self, function: Name, given: list[Term], named: dict[str, Term]) -> Term:
        name, genre = function.name, self.genre
        is_bare = not given and not named
        definition = genre.defs.get(name)
        if is_bare and (name in genre.layers or name in genre.clues or name in self.grids):
            return self.members[name]
        if definition is None or (definition.parameters is None) != is_bare:
            definition = function.target if function.scope == "def" else prelude_defs().get(name)
        if definition is not None and (definition.parameters is None) == is_bare:
            return self.call(definition, tuple(given), named)
        if is_bare and name in VALUES:
            return self.builtin_value(name)
        if not is_bare and name in FUNCTIONS and len(given) <= len(BUILTINS[name].parameters):
            return call_builtin(self, name, BUILTINS[name].bind(given, named))
        raise error("E0508", f"the grid `{self.prefix[:-1]}` has no `{name}`", function.span)

    def written(self, name: str) -> Written:
        whole = self.whole
        if name not in whole._written:
            whole._written[name] = whole._find_written(name)
        return whole._written[name]

    def _find_written(self, name: str) -> Written:
        graph, full_name = self.graph, self.prefix + name
        data = expect_map(self.puzzle.data.get(name, {}))
        found: Written = [(key, True, data[key]) for key in ordered(data)]
        if full_name in self.open_clues:
            keys = ordered(data) if data else self.clue(name).places
            lits = {key: graph.variable(full_name, key) for key in keys}
            graph.layers[full_name] = LayerVariables(
                "hidden",
                {lit: Label(full_name, key, True) for key, lit in lits.items()},
                lambda holds: frozenset(key for key, lit in lits.items() if holds(lit)),
            )
            found = [(key, lit, data.get(key, UNKNOWN)) for key, lit in lits.items()]
        if self.genre.move is None:
            return found
        return [
            (target, graph.both(here, lands), value)
            for key, here, value in found
            for lands, target in self._landings(key)
        ]

    def _landings(self, key: Value) -> list[tuple[Bool, Value]]:
        move = self.genre.move
        assert move is not None
        if type(key) is tuple and len(key) == 2 and type(key[0]) is Place and type(key[1]) is str:
            return [(truth, (place, key[1])) for truth, place in self._landings(key[0])]
        if type(key) is not Place or move.domain is None or key not in self._movable:
            return [(True, key)]
        frame: Frame = [None] * move.frame
        binder(move.domain.pattern)(self, frame, key)
        targets = alternatives_of(compiled(move.body)(self, frame))
        moves = self._movable[key]
        found: list[tuple[Bool, Value]] = []
        for truth, place in targets:
            if not is_fixed(place):
                raise wrong("a place", place, move.span)
            if place is not None:
                found.append((self.graph.both(moves, truth), place))
        return found if moves is True else [*found, (negate(moves), key)]

    @cached_property
    def _movable(self) -> Members:
        """The places that the `move` speaks of; what is printed elsewhere stays."""
        move = self.genre.move
        assert move is not None and move.domain is not None
        return {key: t for t, key in keys_of(self, move.domain, [None] * move.frame, move.name)}

    def require_landings(self) -> None:
        """What moves lands on a place of its domain, and agrees with all else that lands there."""
        graph, genre = self.graph, self.genre
        for name in self.puzzle.data:
            item = genre.clues.get(name) or genre.layers.get(name)
            if item is None or item.domain is None:
                continue
            spots = set_domain(self, item.domain, [None] * item.frame, name)
            landed: dict[Value, list[tuple[Bool, Value]]] = {}
            for key, here, value in self.written(name):
                fits = member(spots, expect_list(key)[0] if item.domain.aimed else key)
                graph.require_any((negate(here), fits))
                for other, second in landed.setdefault(key, []):
                    if second != value:
                        graph.require_any((negate(here), negate(other)))
                landed[key].append((here, value))

    def printed(self, how: str, name: str) -> Term:
        if name not in self.genre.layers and name not in self.genre.clues:
            raise error("E0508", f"`{name}` is no layer or clue of this grid")
        if (how, name, "printed") not in self.memo:
            value = self._placed(name) if how == "placed" else self._tokens(name)
            self.memo[how, name, "printed"] = self.mask.layer(value) if self.mask else value
        return self.memo[how, name, "printed"]

    def _tokens(self, name: str) -> Term:
        if name in self.genre.layers:
            return self.whole.members[name]
        found: dict[Value, list[tuple[Bool, Term]]] = {}
        for key, here, value in self.written(name):
            found.setdefault(key, []).append((here, value))
        tokens = {key: agreed(self.graph, options, None) for key, options in found.items()}
        return SymbolicMap(self.graph, tokens, self.clue(name).key_depth)

    def _placed(self, name: str) -> Term:
        graph = self.graph
        owner = self.genre.layers.get(name) or self.genre.clues[name]
        if owner.domain is None:
            raise error("E0504", f"`{name}` has no places")
        places: Members = {}
        if name in self.genre.layers:
            layer = self.whole.members[name]
            if is_set(layer):
                return layer
            values = expect(layer, SymbolicMap).values
            places = {key: negate(equal(graph, value, None)) for key, value in values.items()}
        else:
            for key, here, _ in self.written(name):
                place = expect_list(key)[0] if owner.domain.aimed else key
                places[place] = graph.either(places.get(place, False), here)
        return make_set(graph, places, set_domain(self, owner.domain, [None] * owner.frame, name))

    def obeys(self, expr: Obeys, cells: Term) -> Bool:
        return split_truth(self.graph, lambda case: self._obeys(expr, case), cells)

    def _obeys(self, expr: Obeys, places: Term) -> Bool:
        graph = self.graph
        cells = as_set(graph, places)
        if self.mask is not None:
            cells = combine(graph, "and", cells, self.mask.cells)
        inner = self._sub_board(expr.genre, cells)
        truths = [
            condition(rule.body)(inner, [None] * rule.frame)
            for name, rule in inner.genre.rules.items()
            if name not in expr.without
        ]
        for name, clue in inner.genre.clues.items():
            if clue.enforced and name not in expr.without:
                sites = inner.clue(name)
                demands = chain(sites.standing(), sites.readings(), sites.blanks())
                truths += [graph.any_of(clause()) for _, clause in demands]
        return graph.all_of(truths)

    def _sub_board(self, genre: Genre, cells: SetTerm) -> PuzzleScope:
        if (genre, cells) not in self._sub_boards:
            inner = copy(self)
            inner.genre, inner.mask = genre, Mask(self.graph, self.board, cells)
            inner.members, inner.memo, inner.tables = _Members(inner), {}, {}
            inner._sub_boards = {}
            self._sub_boards[genre, cells] = inner
        return self._sub_boards[genre, cells]
