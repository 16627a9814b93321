"""The evaluator: works out a puzzle's rules on one concrete assignment.

It checks the grounder and the encoders, so it shares no logic with them: only the loaded genre and
what is in `compiler/model`.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from pzc.compiler.evaluate import blame, clues, layer_types
from pzc.compiler.evaluate.closures import binder, compiled
from pzc.compiler.evaluate.culprits import Missing
from pzc.compiler.evaluate.environment import Frame
from pzc.compiler.evaluate.plain import as_list, exported
from pzc.compiler.evaluate.scope import Scope
from pzc.compiler.evaluate.work import WorkBudget
from pzc.compiler.model.genre import Accept, Def, Formula, Puzzle, Rule
from pzc.compiler.model.mismatch import as_truth
from pzc.compiler.model.values import Assignment, Value
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Span

__all__ = ["Evaluation", "Violation", "certain_violations"]

PLACES_PER_RULE = 5


class Violation(NamedTuple):
    """One way in which an assignment breaks the rules.

    `name` is a rule, a clue, `move`, or a layer whose type is broken. `key` is where a clue is
    printed, a place of the layer, or the tuple of a rule's loop variables; None if there is no such
    place. `culprits` are the places or keys that make a rule false there, and `missing` is what it
    looks for in vain.
    """

    name: str
    key: Value
    span: Span
    sentence: str
    culprits: tuple[Value, ...] = ()
    missing: tuple[Value, ...] = ()


class Evaluation:
    """A puzzle's rules, clues and defs, evaluated on one assignment.

    Names in a grid are "grid.name". The assignment may be `{}` for what needs only givens.
    """

    def __init__(self, puzzle: Puzzle, assignment: Assignment, budget: int | None = None) -> None:
        self.puzzle = puzzle
        self._work = WorkBudget(budget)
        self._root = Scope(puzzle, assignment, work=self._work)

    def violations(self) -> list[Violation]:
        """What is wrong. If a layer breaks its type, only that: the rules then have no meaning."""
        return list(self._violations(locate=True))

    def holds(self) -> bool:
        """Whether there are no violations, stopping at the first."""
        return next(self._violations(locate=False), None) is None

    def _violations(self, locate: bool) -> Iterator[Violation]:
        scopes = list(_scopes(self._root))
        ill_typed = [v for s in scopes for name in s.genre.layers for v in _broken_type(s, name)]
        yield from ill_typed
        for scope in () if ill_typed else scopes:
            misplaced = list(_broken_move(scope))
            yield from misplaced
            if not misplaced:
                for name in scope.genre.rules:
                    yield from _broken_rule(scope, name, locate)
                for name in scope.genre.clues:
                    yield from _broken_clue(scope, name)

    def shown(self) -> Assignment:
        """The value of each `show`, in the form of a layer."""
        return {
            scope.prefix + name: _shown(scope, show)
            for scope in _scopes(self._root)
            for name, show in scope.genre.shows.items()
        }

    @cached_property
    def _printed(self) -> Scope:
        return Scope(self.puzzle, {}, moving=False, work=self._work)

    @cached_property
    def givens(self) -> Assignment:
        """Each given where it is printed, with its default filled in."""
        return {
            scope.prefix + name: _given(scope, name)
            for scope in _scopes(self._printed)
            for name, layer in scope.genre.layers.items()
            if layer.role == "given"
        }

    def given(self, name: str) -> Value:
        """One given, with its default filled in."""
        return _given(*self._find(name))

    def measure(self, clue_name: str, key: Value) -> Value:
        """The true value of a clue; with `among`, the list of them."""
        scope, name = self._find(clue_name)
        clue = scope.genre.clues[name]
        with self._work.on(name, clue.span):
            return exported(clues.measure(scope, clue, key))

    def when(self, clue_name: str, key: Value) -> bool:
        scope, name = self._find(clue_name)
        clue = scope.genre.clues[name]
        with self._work.on(name, clue.span):
            return clues.when(scope, clue, key)

    def truthful(self, clue_name: str, key: Value, written: Value) -> bool:
        """Whether this reads true at the key, leaving aside `when` and the rules."""
        scope, name = self._find(clue_name)
        clue = scope.genre.clues[name]
        with self._work.on(name, clue.span):
            return clues.is_truthful(scope, clue, key, written)

    def accepts(self, prefix: str, accept: Accept, grid: str, key: Value, written: Value) -> bool:
        """Whether an entry passes the test, where it is printed. `grid` holds it, or is ""."""
        scope = self._printed
        for name in prefix.split(".")[:-1]:
            scope = scope.grids[name]
        frame: Frame = [written, scope.grid_named(grid) if grid else None, *[None] * accept.frame]
        with self._work.on(accept.name, accept.span):
            if accept.pattern:
                binder(accept.pattern)(frame, key)
            return as_truth(compiled(accept.body)(scope, frame), accept.body.span)

    def value(self, definition: Def, prefix: str = "") -> Value:
        """The value of a def without parameters, in the grid whose names start with `prefix`."""
        with self._work.on(definition.name, definition.span):
            return exported(self._find(prefix)[0].value_of(definition))

    def call(self, definition: Def, arguments: tuple[Value, ...], prefix: str = "") -> Value:
        """As `value`, with an argument for each parameter."""
        frame: Frame = [*arguments, *[None] * definition.frame]
        with self._work.on(definition.name, definition.span):
            return exported(compiled(definition.body)(self._find(prefix)[0], frame))

    def keys(self, name: str) -> tuple[Value, ...]:
        """The domain of a layer, clue or show; empty if it has none."""
        scope, name = self._find(name)
        genre = scope.genre
        item = genre.layers.get(name) or genre.clues.get(name) or genre.shows[name]
        with self._work.on(name, item.span):
            keys = scope.keys(name, item.domain, item.frame) if item.domain else ()
            return exported(keys)

    def options(self, layer_name: str, key: Value = None) -> tuple[Value, ...]:
        """The list in the type of a layer or clue, at one key. `or none` adds nothing to it."""
        scope, name = self._find(layer_name)
        item = scope.genre.layers.get(name) or scope.genre.clues[name]
        if item.type.source is None:
            return ()
        frame = scope.frame_at(None if key is None else item.domain, item.frame, key)
        with self._work.on(name, item.span):
            listed = as_list(compiled(item.type.source)(scope, frame), item.type.span)
            return exported(listed)

    def _find(self, name: str) -> tuple[Scope, str]:
        scope = self._root
        while "." in name and name.partition(".")[0] in scope.grids:
            grid, _, name = name.partition(".")
            scope = scope.grids[grid]
        return scope, name


class Certain(NamedTuple):
    """What is broken whatever the open layers hold, and the rules and clues that depend on them."""

    violations: list[Violation]
    undecided: list[str]


class _Unfinished(dict[str, Value]):
    """To read a layer that it lacks is an error, even if the layer may be `none`."""

    def get(self, name: str, _: object = None) -> Value:
        if name not in self:
            raise error("E0505", f"the solution has no value for `{name}`")
        return self[name]


def certain_violations(puzzle: Puzzle, some_layers: Assignment, budget: int | None) -> Certain:
    """Evaluates all that does not read the other layers, which are open."""
    scopes = list(_scopes(Scope(puzzle, _Unfinished(some_layers), work=WorkBudget(budget))))
    found = Certain([], [])
    for scope in scopes:
        for name in scope.genre.layers:
            with suppress(PzError):
                found.violations.extend(_broken_type(scope, name))
    for scope in () if found.violations else scopes:
        with suppress(PzError):
            if misplaced := list(_broken_move(scope)):
                found.violations.extend(misplaced)
                continue
        checks = [(name, _broken_rule(scope, name, True)) for name in scope.genre.rules]
        checks += [(name, _broken_clue(scope, name)) for name in scope.genre.clues]
        for name, check in checks:
            try:
                found.violations.extend(check)
            except PzError:
                found.undecided.append(scope.prefix + name)
    return found


def _scopes(scope: Scope) -> Iterator[Scope]:
    yield scope
    for grid in scope.grids.values():
        yield from _scopes(grid)


def _broken_type(scope: Scope, name: str) -> Iterator[Violation]:
    layer = scope.genre.layers[name]
    if layer.role != "given":
        with scope.work.on(name, layer.span):
            broken = list(islice(layer_types.violations(scope, layer), PLACES_PER_RULE))
        for key, needed in broken:
            yield Violation(scope.prefix + name, exported(key), layer.span, f"`{name}` {needed}")


def _broken_rule(scope: Scope, name: str, locate: bool) -> Iterator[Violation]:
    rule = scope.genre.rules[name]
    with scope.work.on(name, rule.span):
        if scope.holds(rule):
            return
        places = locate and _places(scope, rule)
    whole = Violation(scope.prefix + name, None, rule.span, rule.sentence)
    yield from (_narrowed(whole, at) for at in places) if places else [whole]


def _broken_move(scope: Scope) -> Iterator[Violation]:
    genre, move = scope.genre, scope.genre.move
    if move is None:
        return
    for name, key in scope.landing.clashes:
        sentence = f"Each `{name}` agrees with any other that lands on its place"
        yield Violation(scope.prefix + "move", key, move.span, sentence)
    for (name, target), key in scope.landing.origins.items():
        item = genre.clues.get(name) or genre.layers[name]
        if target != key and item.domain:
            spots = scope.spots(name, item.domain, item.frame)
            if clues.spot_of(item, target) not in spots:
                sentence = f"Each `{name}` lands on a place of its domain"
                yield Violation(scope.prefix + "move", key, move.span, sentence)


def _places(scope: Scope, rule: Rule) -> list[blame.FalseStatement]:
    found: list[blame.FalseStatement] = []
    # Past the first failure, a line may rely on an earlier one that is false.
    with suppress(PzError):
        failing = blame.failing(scope, rule.body, [None] * rule.frame)
        found.extend(islice(failing, PLACES_PER_RULE))
    return found


def _narrowed(violation: Violation, failure: blame.FalseStatement) -> Violation:
    return violation._replace(
        key=exported(failure.loops) or None,
        span=failure.span,
        culprits=tuple(exported(x) for x in failure.culprits if type(x) is not Missing),
        missing=tuple(exported(x.value) for x in failure.culprits if type(x) is Missing),
    )


def _broken_clue(scope: Scope, name: str) -> Iterator[Violation]:
    clue = scope.genre.clues[name]
    if clue.enforced:
        with scope.work.on(name, clue.span):
            for key, span, sentence in clues.failures(scope, clue):
                printed = scope.landing.origins.get((name, key), key)
                yield Violation(scope.prefix + name, exported(printed), span, sentence)


def _given(scope: Scope, name: str) -> Value:
    with scope.work.on(name, scope.genre.layers[name].span):
        return exported(scope.member(name))


def _shown(scope: Scope, show: Formula) -> Value:
    with scope.work.on(show.name, show.span):
        return _show_value(scope, show)


def _show_value(scope: Scope, show: Formula) -> Value:
    code = compiled(show.body)
    if show.domain is None:
        return exported(code(scope, [None] * show.frame))
    found = {
        exported(key): exported(code(scope, scope.frame_at(show.domain, show.frame, key)))
        for key in scope.keys(show.name, show.domain, show.frame)
    }
    if found and all(isinstance(entry, bool) for entry in found.values()):
        return frozenset(key for key, entry in found.items() if entry)
    return {key: entry for key, entry in found.items() if entry is not None}
