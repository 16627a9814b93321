"""Grounds clues: where they stand, what they measure, and how they are read."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial

from pzc.compiler.graph.literals import Bool, Instance, Statement, negate
from pzc.compiler.ground.cases import join, split_arguments, split_truth
from pzc.compiler.ground.collections import Members, SymbolicMap, entries_of
from pzc.compiler.ground.domains import key_depth, keys_of
from pzc.compiler.ground.environment import Frame, Scope
from pzc.compiler.ground.expressions import compiled, condition
from pzc.compiler.ground.hoisting import signature
from pzc.compiler.ground.matching import matches
from pzc.compiler.ground.patterns import binder
from pzc.compiler.ground.terms import Term, truth_of
from pzc.compiler.model.genre import Clue, Reading
from pzc.compiler.model.mismatch import located
from pzc.compiler.model.values import UNKNOWN, Place, Value, expect_list
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.expressions import Const, ListOf

ACTUAL = 1  # its slot in the frame of a reading
# A clue at one key, and a function that gives the truths of which one must hold there.
Demand = tuple[Instance, Callable[[], tuple[Bool, ...]]]


class Measurements(SymbolicMap):
    """A clue as a value: what it measures at each key, worked out when asked."""

    def __init__(self, scope: Scope, clue: Clue) -> None:
        self.graph = scope.graph
        self.scope, self.clue = scope, clue
        self._bind = binder(clue.domain.pattern)
        self._when = condition(clue.when) if clue.when else None
        self._statement = Statement(scope.prefix + clue.name, clue.span)

    @cached_property
    def places(self) -> Members:
        keys = keys_of(self.scope, self.clue.domain, [None] * self.clue.frame, self.clue.name)
        return {key: truth for truth, key in keys}

    @cached_property
    def values(self) -> dict[Value, Term]:  # type: ignore[override]
        return dict(self.places)

    @cached_property
    def key_depth(self) -> int:  # type: ignore[override]
        return key_depth(self.scope, self.clue.domain, [None] * self.clue.frame, self.clue.name)

    def keys(self) -> Iterable[Value]:
        if self.clue.domain.kind == "figure":
            raise error("E0504", f"`{self.clue.name}` needs a figure of known length")
        return self.values

    def get(self, key: Value) -> Term:
        in_domain = self._in_domain(key)
        if in_domain is False:
            return None
        return join(self.graph, [(in_domain, self.measure(key)), (negate(in_domain), None)])

    def _in_domain(self, key: Value) -> Bool:
        domain = self.clue.domain
        if domain.aimed:
            if type(key) is not tuple or len(key) != 2 or type(key[1]) is not str:
                return False
            key = key[0] if domain.kind == "figure" else (key[0], self.scope.board.directions[0])
        if domain.kind == "figure":
            return type(key) is tuple and all(type(place) is Place for place in key)
        return self.places.get(key, False)

    def _frame(self, key: Value) -> Frame:
        frame: Frame = [None] * self.clue.frame
        self._bind(self.scope, frame, key if self.scope.mask is None else self._seen(key))
        return frame

    def _seen(self, key: Value) -> Term:
        """The key as the clue's text sees it: on a sub-board, a row or column loses its holes."""
        mask, domain = self.scope.mask, self.clue.domain
        if mask is None or domain.kind not in ("row", "column"):
            return key
        if domain.aimed:
            line, direction = expect_list(key)
            return mask.kept(line), direction
        return mask.kept(key)

    def measure(self, key: Value) -> Term:
        memo, name = self.scope.memo, (self, key)
        if name not in memo:
            memo[name] = compiled(self.clue.measure)(self.scope, self._frame(key))
        return memo[name]

    def when(self, key: Value) -> Bool:
        return self._when is None or self._when(self.scope, self._frame(key))

    def _reading(self, reading: Reading, key: Value, written: Term, actual: Term) -> Term:
        def run(written: Term, actual: Term) -> Term:
            frame: Frame = [written, actual, *[None] * reading.frame]
            binder(reading.pattern)(self.scope, frame, self._seen(key))
            return compiled(reading.body)(self.scope, frame)

        return split_arguments(self.graph, run, (written, actual))

    def truthful(self, key: Value, written: Term) -> Bool:
        graph, clue = self.graph, self.clue
        if not (clue.decode or clue.read or clue.among):
            return matches(graph, written, self.measure(key))
        if clue.decode and written is not UNKNOWN:
            written = self._reading(clue.decode, key, written, None)

        def fits(actual: Term) -> Bool:
            if clue.read is None or (written is UNKNOWN and not clue.reads_unknown):
                return matches(graph, written, actual)
            return truth_of(self._reading(clue.read, key, written, actual), clue.read.span)

        def any_fits(options: Term) -> Bool:
            return graph.any_of([graph.both(t, fits(actual)) for t, actual in entries_of(options)])

        if not clue.among:
            return fits(self.measure(key))
        if isinstance(clue.measure, ListOf):
            return graph.any_of(self._listed_options(clue.measure, key, fits))
        return split_truth(graph, any_fits, self.measure(key))

    def _listed_options(
        self, options: ListOf, key: Value, fits: Callable[[Term], Bool]
    ) -> Iterator[Bool]:
        """Skips the condition of each constant that the clue does not say."""
        frame = self._frame(key)
        for item, test in options.items:
            if isinstance(item, Const) and fits(item.value) is False:
                continue
            offered = test is None or condition(test)(self.scope, frame)
            if offered is not False:
                yield self.graph.both(offered, fits(compiled(item)(self.scope, frame)))

    def _applies(self, key: Value, here: Bool) -> Bool:
        mask = self.scope.mask
        return here if mask is None else self.graph.both(here, mask.meets(key))

    def standing(self) -> Iterator[Demand]:
        """That each written clue stands where one can."""

        def clause(key: Value, here: Bool) -> tuple[Bool, ...]:
            applies = self._applies(key, here)
            return negate(applies), applies is not False and self.when(key)

        for key, here, _ in self.scope.written(self.clue.name) if self.clue.when else ():
            yield Instance(self._statement, (key,)), partial(clause, key, here)

    def readings(self) -> Iterator[Demand]:
        """That each written clue is true."""

        def clause(key: Value, here: Bool, written: Value) -> tuple[Bool, ...]:
            applies = self._applies(key, here)
            # Inside an `obeys`, or after a `move`, a clue that cannot stand may not be measurable.
            if applies is False or self.when(key) is False:
                return (True,)
            try:
                return negate(applies), self.truthful(key, written)
            except PzError as problem:
                raise located(problem, self.clue.span) from None

        for key, here, written in self.scope.written(self.clue.name):
            yield Instance(self._statement, (key,)), partial(clause, key, here, written)

    def blanks(self) -> Iterator[Demand]:
        """What `blank` says of each place where nothing is written."""
        graph, blank = self.graph, self.clue.blank
        if blank is None:
            return

        def clause(key: Value, empty: Bool) -> tuple[Bool, ...]:
            free = self._applies(key, empty)
            if free is False or (applies := graph.both(free, self.when(key))) is False:
                return (True,)
            actual = self.measure(key) if ACTUAL in signature(blank.body).free else None
            holds = self._reading(blank, key, None, actual)
            return negate(applies), truth_of(holds, blank.span)

        taken: Members = {}
        for key, here, _ in self.scope.written(self.clue.name):
            taken[key] = graph.either(taken.get(key, False), here)
        for key, in_domain in self.places.items():
            empty = graph.both(in_domain, negate(taken.get(key, False)))
            yield Instance(self._statement, (key,)), partial(clause, key, empty)
