"""Grounds clues: where they stand, what they measure, and how they are read."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from pzc.compiler.graph.graph import Graph, Origin, Truth, negate
from pzc.compiler.ground.branching import join, spread
from pzc.compiler.ground.collections import Mapping, entries_of
from pzc.compiler.ground.equality import matches
from pzc.compiler.ground.expressions import Frame, binder, compiled
from pzc.compiler.ground.layers import key_depth, keys_of
from pzc.compiler.ground.lists import truth_of
from pzc.compiler.model.genre import Clue, Reading
from pzc.compiler.model.values import UNKNOWN, Place, Value
from pzc.grammar.diagnostics import error
from pzc.grammar.expressions import Const, ListOf

if TYPE_CHECKING:
    from pzc.compiler.ground.scope import Scope

# What to demand: one of these truths.
Clause = tuple[Truth, ...]


class Measurements(Mapping):
    """A clue as a value: what it measures at each key, worked out when asked."""

    def __init__(self, scope: Scope, clue: Clue) -> None:
        self.graph: Graph = scope.graph
        self.scope, self.clue = scope, clue
        self._bind = binder(clue.domain.pattern)
        self._measured: dict[Value, Value] = {}

    @cached_property
    def values(self) -> dict[Value, Value]:  # type: ignore[override]
        keys = keys_of(self.scope, self.clue.domain, [None] * self.clue.frame, self.clue.name)
        return {key: truth for truth, key in keys}

    @cached_property
    def key_depth(self) -> int:  # type: ignore[override]
        return key_depth(self.scope, self.clue.domain, [None] * self.clue.frame, self.clue.name)

    def keys(self) -> Iterable[Value]:
        if self.clue.domain.kind == "figure":
            raise error("E0504", f"`{self.clue.name}` needs a figure of known length")
        return self.values

    def get(self, key: Value) -> Value:
        in_domain = self._in_domain(key)
        if in_domain is False:
            return None
        return join(self.graph, [(in_domain, self.measure(key)), (negate(in_domain), None)])

    def _in_domain(self, key: Value) -> Truth:
        domain = self.clue.domain
        if domain.aimed:
            if type(key) is not tuple or len(key) != 2 or type(key[1]) is not str:
                return False
            key = key[0] if domain.kind == "figure" else (key[0], self.scope.board.directions[0])
        if domain.kind == "figure":
            return type(key) is tuple and all(type(place) is Place for place in key)
        truth: Truth = self.values.get(key, False)
        return truth

    def _frame(self, key: Value) -> Frame:
        frame: Frame = [None] * self.clue.frame
        self._bind(self.scope, frame, self._seen(key))
        return frame

    def _seen(self, key: Value) -> Value:
        """The key as the clue's text sees it: on a sub-board, a row or column loses its holes."""
        mask, domain = self.scope.mask, self.clue.domain
        if mask is None or domain.kind not in ("row", "column"):
            return key
        return (mask.kept(key[0]), key[1]) if domain.aimed else mask.kept(key)

    def measure(self, key: Value) -> Value:
        if key not in self._measured:
            self._measured[key] = compiled(self.clue.measure)(self.scope, self._frame(key))
        return self._measured[key]

    def when(self, key: Value) -> Truth:
        test = self.clue.when
        return test is None or truth_of(compiled(test)(self.scope, self._frame(key)))

    def _reading(self, reading: Reading, key: Value, written: Value, actual: Value) -> Value:
        def run(written: Value, actual: Value) -> Value:
            frame: Frame = [written, actual, *[None] * reading.frame]
            binder(reading.pattern)(self.scope, frame, self._seen(key))
            return compiled(reading.body)(self.scope, frame)

        return spread(self.graph, run, (written, actual))

    def truthful(self, key: Value, written: Value) -> Truth:
        graph, clue = self.graph, self.clue
        if clue.decode and written is not UNKNOWN:
            written = self._reading(clue.decode, key, written, None)

        def fits(actual: Value) -> Truth:
            if clue.read is None or (written is UNKNOWN and not clue.reads_unknown):
                return matches(graph, written, actual)
            return truth_of(self._reading(clue.read, key, written, actual))

        def any_fits(options: Value) -> Truth:
            return graph.any_of([graph.both(t, fits(actual)) for t, actual in entries_of(options)])

        if not clue.among:
            return fits(self.measure(key))
        if isinstance(clue.measure, ListOf):
            return graph.any_of(self._listed_options(clue.measure, key, fits))
        return truth_of(spread(graph, any_fits, (self.measure(key),)))

    def _listed_options(
        self, options: ListOf, key: Value, fits: Callable[[Value], Truth]
    ) -> Iterator[Truth]:
        """Skips the condition of each constant that the clue does not say."""
        frame = self._frame(key)
        for item, test in options.items:
            if isinstance(item, Const) and fits(item.value) is False:
                continue
            offered = test is None or truth_of(compiled(test)(self.scope, frame))
            if offered is not False:
                yield self.graph.both(offered, fits(compiled(item)(self.scope, frame)))

    def _at(self, key: Value) -> None:
        self.graph.origin = Origin(self.scope.prefix + self.clue.name, key, self.clue.span)

    def _applies(self, key: Value) -> Truth:
        return self.scope.mask is None or self.scope.mask.meets(key)

    def standing(self) -> Iterator[Clause]:
        """That each written clue stands where one can."""
        for key, here, _ in self.scope.written(self.clue.name) if self.clue.when else ():
            self._at(key)
            if (applies := self.graph.both(here, self._applies(key))) is not False:
                yield negate(applies), self.when(key)

    def readings(self) -> Iterator[Clause]:
        graph = self.graph
        for key, here, written in self.scope.written(self.clue.name):
            self._at(key)
            applies = graph.both(here, self._applies(key))
            # Inside an `obeys`, or after a `move`, a clue that cannot stand may not be measurable.
            if applies is not False and self.when(key) is not False:
                yield negate(applies), self.truthful(key, written)

    def blanks(self) -> Iterator[Clause]:
        graph, blank = self.graph, self.clue.blank
        if blank is None:
            return
        taken: dict[Value, Truth] = {}
        for key, here, _ in self.scope.written(self.clue.name):
            taken[key] = graph.either(taken.get(key, False), here)
        for key, in_domain in self.values.items():
            self._at(key)
            free = graph.all_of((in_domain, negate(taken.get(key, False)), self._applies(key)))
            if free is not False and (applies := graph.both(free, self.when(key))) is not False:
                yield negate(applies), truth_of(self._reading(blank, key, None, self.measure(key)))
