"""One solver for all the ways to fill a theme: each option of each opening has a literal.

The rules are not touched. An open given becomes a hidden layer. An open clue stays `?`, and gets a
copy for each value, which a switch turns on.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from pzc.analysis import editing
from pzc.analysis.editing import Site
from pzc.analysis.incremental import Effort, IncrementalSolver
from pzc.compiler.data.layers import is_set_layer
from pzc.compiler.data.openings import Opening
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.genre import Clue, Genre, Layer, Puzzle, Reading, Type
from pzc.compiler.model.values import Value, expect_map, ordered
from pzc.encoders.cnf import FALSE, TRUE, Model
from pzc.grammar.expressions import Binary, Const, ListOf, Name, Pattern


class Option(NamedTuple):
    key: Value
    value: Value


Menu = Mapping[Opening, Sequence[Option]]
Filling = dict[Opening, Option]


def filled(puzzle: Puzzle, filling: Filling) -> Puzzle:
    givens = editing.layers_of(puzzle, "given")
    scalars = {o.name: value for o, (key, value) in filling.items() if key is None}
    keyed = {Site(o.name, key): value for o, (key, value) in filling.items() if key is not None}
    stand_ins = [Site(o.name, o.key) for o in filling if o.is_aimed_freely and o.name not in givens]
    puzzle = editing.edited(puzzle, keyed, stand_ins)
    data = editing.data_of(puzzle)
    sets = {
        name: frozenset(key for key, value in expect_map(data[name]).items() if value)
        for name, _ in keyed
        if name in givens and is_set_layer(givens[name])
    }
    return editing.with_data(puzzle, scalars | sets)


class Chooser(IncrementalSolver):
    """Use in a `with` block. `switches[opening][option]` makes that option hold.

    `denials[opening][option]` says that the clue measures something else.
    """

    def __init__(
        self, puzzle: Puzzle, menu: Menu, effort: Effort, denied: Menu | None = None
    ) -> None:
        givens, denied = editing.layers_of(puzzle, "given"), denied or {}
        copies = _Copies(puzzle)
        offers = {
            o: [copies.add(o, x) for x in xs] for o, xs in menu.items() if o.name not in givens
        }
        denials = {o: [copies.add(o, x, deny=True) for x in xs] for o, xs in denied.items()}
        unknown = {o.name: givens[o.name] for o in menu if o.name in givens}
        fixed = {name: _fixed_values(puzzle, name, menu) for name in unknown}
        layers = {name: _hidden(layer, name, fixed[name], menu) for name, layer in unknown.items()}
        super().__init__(copies.puzzle(layers), effort, copies.switched)

        present = self.presence(copies.switched)
        self._variables: dict[Site, dict[Value, int]] = {}
        for name in unknown:
            for lit, (_, key, meaning) in self.search.graph.layers[name].variables.items():
                literal = self.encoding.cnf.literals[lit]
                self._variables.setdefault(Site(name, key), {})[meaning] = literal
        for name, values in fixed.items():
            for key, value in values.items():
                self.search.add([self._has(name, key, value)])
        self.switches = {
            opening: dict(zip(options, map(present.__getitem__, offers[opening])))
            if opening in offers
            else {option: self._has(opening.name, *option) for option in options}
            for opening, options in menu.items()
        }
        self.denials = {
            opening: dict(zip(options, map(present.__getitem__, denials[opening])))
            for opening, options in denied.items()
        }

    def _has(self, name: str, key: Value, value: Value) -> int:
        """A key with two values has one variable, and a key with one has none."""
        variables = self._variables.get(Site(name, key), {})
        if value in variables or len(variables) > 1:
            return variables.get(value, FALSE)
        return -next(iter(variables.values())) if variables else TRUE

    def demand_a_filling(self) -> None:
        """And one that keeps the pinned solution."""
        for literal in self.pins(self.puzzle.solution or {}):
            self.search.add([literal])
        for switches in self.switches.values():
            self.search.add([*switches.values()] or [FALSE])

    def options_in(self, model: Model, opening: Opening) -> list[Option]:
        """Several may hold at once."""
        return [option for option, literal in self.switches[opening].items() if literal in model]

    def literals(self, filling: Filling) -> list[int]:
        return [self.switches[opening][option] for opening, option in filling.items()]


class _Copies:
    """The copies of clues, named so that no author's name can be the same."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.original, self.originals = puzzle, editing.clues_of(puzzle)
        self.clues: dict[str, Clue] = {}
        self.data: dict[str, dict[Value, Value]] = {}
        self.switched: list[str] = []
        self._names: dict[tuple[str, Value, bool], str] = {}
        self._stand_ins: dict[str, set[Value]] = {}

    def add(self, opening: Opening, option: Option, deny: bool = False) -> Site:
        kind = opening.name, option.value, deny
        if kind not in self._names:
            self._names[kind] = self._copy(opening.name, str(len(self._names)), deny)
            self.switched.append(self._names[kind])
        if opening.is_aimed_freely:
            self._stand_ins.setdefault(opening.name, set()).add(opening.key)
        self.data[self._names[kind]][option.key] = option.value
        return Site(self._names[kind], option.key)

    def _copy(self, name: str, suffix: str, deny: bool) -> str:
        clue, new = self.originals[name], f"{name}@{suffix}"
        read = _denial(clue) if deny else clue.read
        self.clues[new] = replace(clue, name=f"{clue.name}@{suffix}", read=read, blank=None)
        self.data[new] = {}
        return new

    def puzzle(self, layers: Mapping[str, Layer]) -> Puzzle:
        # A direction that only stands in must say nothing, so a copy takes over the other entries.
        for name, stand_ins in self._stand_ins.items():
            written = editing.printed(self.original, [name])
            rest = {key: value for (_, key), value in written.items() if key not in stand_ins}
            self.data[self._copy(name, "", deny=False)] = rest
            self.clues[name] = replace(self.originals[name], enforced=False)

        def change(prefix: str, genre: Genre) -> Genre:
            own = {x.name: x for name, x in layers.items() if name == prefix + x.name}
            clues = {x.name: x for name, x in self.clues.items() if name == prefix + x.name}
            return replace(genre, layers=genre.layers | own, clues=genre.clues | clues)

        return editing.with_data(editing.with_genres(self.original, change), self.data)


def _denial(clue: Clue) -> Reading:
    span = clue.span
    written, actual = Name(span, "written", "local", 0), Name(span, "actual", "local", 1)
    return Reading(Pattern(span, "key", slot=2), Binary(span, "!=", written, actual), "", span, 3)


def _fixed_values(puzzle: Puzzle, name: str, menu: Menu) -> dict[Value, Value]:
    """The value of a given at each key that is not open."""
    layer, evaluation = editing.layers_of(puzzle, "given")[name], Evaluation(puzzle, {})
    if layer.domain is None:
        return {}
    values, empty = expect_map(evaluation.given(name)), False if is_set_layer(layer) else None
    left_open = {option.key for o, options in menu.items() if o.name == name for option in options}
    return {key: values.get(key, empty) for key in evaluation.keys(name) if key not in left_open}


def _hidden(layer: Layer, name: str, fixed: dict[Value, Value], menu: Menu) -> Layer:
    kind = replace(layer.type, optional=None in fixed.values())
    if kind.kind == "bool":
        kind = layer.type
    elif kind.kind in ("int", "symbol"):
        offered = (x.value for o, options in menu.items() if o.name == name for x in options)
        kind = _listing(kind, {*offered, *fixed.values()})
    return replace(layer, role="hidden", type=kind, default=None)


def _listing(kind: Type, values: Iterable[Value]) -> Type:
    items = [(Const(kind.span, v), None) for v in ordered(values) if isinstance(v, int | str)]
    return replace(kind, kind="among", source=ListOf(kind.span, tuple(items)))
