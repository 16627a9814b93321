"""The values that a picture shows, with defaults filled in and shows worked out."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple, TypeVar

from pzc.compiler.evaluate import Evaluation
from pzc.compiler.evaluate.plain import exported
from pzc.compiler.evaluate.scope import Scope
from pzc.compiler.model.genre import Clue, Def, Domain, Formula, Layer, Puzzle, Type
from pzc.compiler.model.sorts import ANY, DIRECTION, NUMBER, Sort
from pzc.compiler.model.styles import Label, Look, Style, read_looks
from pzc.compiler.model.values import Assignment, GridName, Value
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Span
from pzc.pictures.printed import (
    NeedsAnswerError,
    grid_scope,
    inferred,
    keys_of,
    options_at,
    printed_scope,
)
from pzc.pictures.wording import entries_of, members

_NOT_DRAWN: Value = "not drawn, as it does not follow from this solution"
_MOST_OPTIONS = 100
_PLAIN_SORTS = {"int": NUMBER, "dir": DIRECTION}

T = TypeVar("T")


class Content(NamedTuple):
    """One layer, clue, show or def to be drawn, with its value.

    `own` holds the keys at which the puzzle differs from the default. Each of them must be visible.
    """

    name: str
    role: str  # given, answer or shown
    value: Value
    domain: Domain | None = None
    type: Type | None = None  # a def or show declares none
    sort: Sort = ANY  # of the value at one key. Only a declared tuple has `parts`
    options: tuple[Value, ...] = ()  # the first values of a type that lists them
    own: frozenset[Value] = frozenset()
    drawn_by: tuple[str, ...] = ()  # for a name with a `hidden` look, the defs that follow it
    span: Span | None = None  # of a def or show
    label: Label | None = None
    grids: tuple[tuple[str, str], ...] = ()  # the name and label of each grid that it may name

    @property
    def is_bool(self) -> bool:
        return self.type.kind == "bool" if self.type else isinstance(self.value, frozenset)


def content_of(scope: Scope, item: Layer | Clue, role: str, value: Value) -> Content:
    declared, sort = item.type, inferred(scope, item.name).value
    if declared.kind == "tuple" and not sort.parts:  # inference gives up on a long one
        sort = sort._replace(parts=tuple(_PLAIN_SORTS.get(x.kind, ANY) for x in declared.parts))
    elif declared.kind != "tuple":
        sort = sort._replace(parts=())
    options: tuple[Value, ...] = ()
    if declared.kind == "among":
        with suppress(PzError):  # the grounder says what is wrong with a type
            options = options_at(scope, item, next(iter(keys_of(scope, item)), None)) or ()
    return Content(item.name, role, value, item.domain, declared, sort, options[:_MOST_OPTIONS])


def _derived(scope: Scope, item: Def | Formula, role: str, value: Value) -> Content:
    domain = item.domain if isinstance(item, Formula) else None
    # A show may share its name with a layer, whose type is then the one that is kept.
    named = isinstance(item, Def) or not scope.genre.value(item.name)
    sort = inferred(scope, item.name).value._replace(parts=()) if named and domain else ANY
    return Content(item.name, role, value, domain, sort=sort, span=item.span)


def parts(puzzle: Puzzle, prefix: str = "") -> Iterator[tuple[str, Puzzle]]:
    """Each grid and then its host, with what their names start with in an `Assignment`."""
    for name, grid in puzzle.grids.items():
        yield from parts(grid, f"{prefix}{name}.")
    yield prefix, puzzle


def abreast(puzzle: Puzzle) -> int:
    """How many grids stand in a row, or 0 if the genre does not lay them out."""
    if definition := _layout_def(puzzle, "abreast"):
        try:
            count = _value(printed_scope(puzzle), definition)
        except NeedsAnswerError:
            count = None
        if type(count) is not int:
            message = f"`{definition.name}` must be a number that needs no answer"
            raise error(
                "E0391", message, definition.span, "`look grids` lays out that many abreast"
            )
        return max(count, 0)
    return 0


def _layout_def(puzzle: Puzzle, kind: str) -> Def | None:
    named = (x.text for x in read_looks(puzzle.genre).get("grids", ()) if x.name == kind)
    return puzzle.genre.defs.get(next(named, None) or "")


class Contents:
    def __init__(self, puzzle: Puzzle, solution: Assignment | None, moving: bool) -> None:
        """With `moving`, what is printed is drawn where the solution's `move` lands it."""
        self.puzzle = puzzle
        self.solution = solution
        self.moving = moving

    def of(self, prefix: str, part: Puzzle, looks: dict[str, Look]) -> list[Content]:
        """All that one grid shows: what is printed, and then what the solution adds."""
        genre, scope = part.genre, printed_scope(self.puzzle, prefix)
        drawn = [
            genre.defs[name]
            for name, look in looks.items()
            if name in genre.defs and genre.defs[name].parameters is None and not _hides(look)
        ]
        fixed = {}
        for definition in drawn:
            try:
                fixed[definition] = _value(scope, definition)
            except NeedsAnswerError:
                continue  # drawn with a solution, below
        found = self._printed(scope)
        if self.solution is not None and self.moving and genre.move:
            found = self._landed(prefix) or found
        for i, content in enumerate(found):
            if content.own and _hides(looks.get(content.name, ())):
                found[i] = content._replace(drawn_by=self._followers(scope, content.name, fixed))
        found += [_derived(scope, item, "given", value) for item, value in fixed.items()]
        if self.solution is not None:
            found += self._solved(prefix, part, looks, [x for x in drawn if x not in fixed])
        return found

    def assembly(self) -> dict[str, tuple[int, int]]:
        """How far down and across the solution lays each grid. Empty if nothing says."""
        definition = _layout_def(self.puzzle, "assembled")
        if definition is None or self.solution is None:
            return {}
        found = {}
        laid = self._if_sound(partial(_value, self._solved_scope(""), definition), None)
        for item in members(laid) or ():
            match item:
                case (GridName() as grid, int(down), int(across)):
                    found[grid.name] = down, across
                case _:
                    message = f"`{definition.name}` must list (grid, rows down, columns across)"
                    raise error("E0391", message, definition.span)
        return found

    def _solved(
        self, prefix: str, part: Puzzle, looks: dict[str, Look], defs: list[Def]
    ) -> Iterator[Content]:
        solution, scope = self.solution or {}, self._solved_scope(prefix)
        printed = printed_scope(self.puzzle, prefix)
        for definition in defs:
            value = self._if_sound(partial(_value, scope, definition), _NOT_DRAWN)
            yield _derived(scope, definition, "shown", value)
        for name, layer in part.genre.layers.items():
            drawn = layer.role == "answer" or (layer.role == "hidden" and name in looks)
            if drawn and prefix + name in solution:
                role = "answer" if layer.role == "answer" else "shown"
                yield content_of(printed, layer, role, solution[prefix + name])
        for name, show in part.genre.shows.items():
            if self._shown is None:
                yield Content(name, "shown", _NOT_DRAWN)
            else:
                yield _derived(scope, show, "shown", self._shown[prefix + name])

    def _solved_scope(self, prefix: str) -> Scope:
        return grid_scope(Scope(self.puzzle, self.solution or {}, moving=self.moving), prefix)

    @cached_property
    def _shown(self) -> Assignment | None:
        return self._if_sound(Evaluation(self.puzzle, self.solution or {}).shown, None)

    def _landed(self, prefix: str) -> list[Content] | None:
        """What is printed, after the solution's `move`. None if two things land on one place."""
        scope = self._solved_scope(prefix)
        return self._if_sound(lambda: None if scope.landing.clashes else self._printed(scope), None)

    def _if_sound(self, work: Callable[[], T], otherwise: T) -> T:
        """Gives `otherwise` if the work fails on a wrong or partial solution. Else it raises."""
        try:
            return work()
        except PzError:
            if self._is_valid:
                raise
            return otherwise

    @cached_property
    def _is_valid(self) -> bool:
        try:
            return Evaluation(self.puzzle, self.solution or {}).holds()
        except PzError:
            return False

    def _printed(self, scope: Scope) -> list[Content]:
        """Every given and clue, with None for the value of those that have nothing to show."""
        found = [self._given(scope, x) for x in scope.genre.layers.values() if x.role == "given"]
        for name, clue in scope.genre.clues.items():
            value = scope.data(name)
            if value or clue.enforced:
                content = content_of(scope, clue, "given", value)
                found.append(content._replace(own=_keys(value, clue)))
        return found

    def _given(self, scope: Scope, layer: Layer) -> Content:
        name, value = layer.name, scope.data(layer.name)
        content = content_of(scope, layer, "given", value)._replace(own=_keys(value, layer))
        written = name in scope.puzzle.data
        if layer.default is None or (not (written or layer.domain) and layer.type.kind == "bool"):
            return content  # a switch left alone is just the genre's usual rule
        try:
            value = _layer(scope, layer)
        except NeedsAnswerError:
            return content
        usual = self._default(scope, layer) if written else value
        if layer.domain is None:
            empty = written and (value is None or members(value) == ())
            own = frozenset[Value]([None] if value != usual else [])
            return content._replace(value="-" if empty else value, own=own)
        now, before = entries_of(value), entries_of(usual)
        own = frozenset(
            key for key in now.keys() | before.keys() if now.get(key) != before.get(key)
        )
        return content._replace(value=value, own=own)

    def _default(self, scope: Scope, layer: Layer) -> Value:
        try:
            return _layer(printed_scope(self._with(scope, layer.name, None), scope.prefix), layer)
        except (PzError, NeedsAnswerError):
            return None  # then all that the puzzle gives counts as its own

    def _followers(self, scope: Scope, name: str, defs: dict[Def, Value]) -> tuple[str, ...]:
        """The defs that change when `name` is taken out, and when its numbers change."""
        value = scope.puzzle.data.get(name)
        trials: list[Value] = [None]
        if type(value) is int:
            trials.append(value + 1)
        elif (
            members(value) and not (scope.genre.layers.get(name) or scope.genre.clues[name]).domain
        ):
            return ()  # no def is known to follow each item of a list
        elif isinstance(value, dict) and all(type(x) is int for x in value.values()):
            trials.append({key: x + 1 for key, x in value.items()})
        others = [printed_scope(self._with(scope, name, x), scope.prefix) for x in trials]
        return tuple(
            item.name for item in defs if all(_differs(x, item, defs[item]) for x in others)
        )

    def _with(self, scope: Scope, name: str, value: Value) -> Puzzle:
        """The whole puzzle, with other data for one name of this grid, or none."""
        data = {key: x for key, x in scope.puzzle.data.items() if key != name}
        part = replace(scope.puzzle, data=data if value is None else data | {name: value})
        while scope.host:
            part = replace(scope.host.puzzle, grids=scope.host.puzzle.grids | {scope.name: part})
            scope = scope.host
        return part


def _hides(look: Look) -> bool:
    return Style("hidden") in look


def _keys(value: Value, item: Clue | Layer) -> frozenset[Value]:
    """The keys that have an entry. A value with no domain has the one key None."""
    if item.domain is None:
        return frozenset([] if value is None or members(value) == () else [None])
    return frozenset(entries_of(value))


def _value(scope: Scope, definition: Def) -> Value:
    with scope.work.on(definition.name, definition.span):
        return exported(scope.value_of(definition))


def _layer(scope: Scope, layer: Layer) -> Value:
    with scope.work.on(layer.name, layer.span):
        return exported(scope.member(layer.name))


def _differs(scope: Scope, definition: Def, value: Value) -> bool:
    try:
        return bool(_value(scope, definition) != value)
    except (PzError, NeedsAnswerError):
        return True
