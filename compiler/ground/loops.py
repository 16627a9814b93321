"""Runs the `for`s of a comprehension or a statement."""

from collections.abc import Callable, Iterator, Sequence

from pzc.compiler.graph.literals import Bool
from pzc.compiler.ground.cases import alternatives_of
from pzc.compiler.ground.collections import entries_of, fixed_items
from pzc.compiler.ground.environment import Frame, Run, Scope, Test
from pzc.compiler.ground.groups import Grouping, SomeParts
from pzc.compiler.ground.lists import in_order
from pzc.compiler.ground.patterns import binder
from pzc.compiler.ground.terms import Entries, Term, must_split
from pzc.compiler.model.mismatch import located
from pzc.grammar import expressions as tree
from pzc.grammar.diagnostics import PzError


class Loop:
    """One `for`, compiled. With `repeats`, an item may come twice, or out of order."""

    def __init__(
        self,
        generator: tree.Generator,
        source: Run,
        test: Test | None,
        sure_sources: Sequence[Run],
        repeats: bool,
    ) -> None:
        self.span, self.bind = generator.source.span, binder(generator.pattern)
        self.source, self.test, self.repeats = source, test, repeats
        self._slot = None if generator.pattern.name is None else generator.pattern.slot
        self._sure_sources = sure_sources  # see nests.py

    def entries(self, scope: Scope, source: Term) -> Entries:
        try:
            entries = self._candidates(scope, source)
        except PzError as problem:
            raise located(problem, self.span) from None
        self.pay(scope, len(entries))
        return entries

    def _candidates(self, scope: Scope, source: Term) -> Entries:
        if must_split(source):
            return [
                (scope.graph.both(truth, inner), item)
                for truth, case in alternatives_of(source)
                for inner, item in self._candidates(scope, case)
            ]
        if self.repeats and isinstance(source, (Grouping, SomeParts)):
            return source.each_group()
        return entries_of(source) if self.repeats else in_order(source)

    def pay(self, scope: Scope, turns: int) -> None:
        """It also refuses at once a nest of loops whose turns alone would use up the budget."""
        scope.graph.spend(turns + 1)
        for source in self._sure_sources if turns > 1 else ():
            turns *= len(fixed_items(source(scope, [])) or ())
            scope.graph.afford(turns)

    def turns(self, scope: Scope, frame: Frame, entries: Entries, arises: Bool) -> Iterator[Bool]:
        """Binds each entry in turn, and gives the truth of that turn's arising."""
        graph, bind, test, slot = scope.graph, self.bind, self.test, self._slot
        for truth, value in entries:
            if arises is not True:
                truth = graph.both(arises, truth)
            if truth is not False:
                if slot is None:
                    bind(scope, frame, value)
                else:
                    frame[slot] = value
                if test:
                    passes = test(scope, frame)
                    truth = passes if truth is True else graph.both(truth, passes)
                if truth is not False:
                    yield truth


Nest = Callable[[Scope, Frame, Entries, Bool], Iterator[Bool]]


def nested(loops: Sequence[Loop]) -> Nest:
    """The turns of the innermost loop, given the entries of the outermost."""
    outer, *rest = loops
    if not rest:
        return outer.turns
    inner, run_inner = rest[0], nested(rest)

    def turns(scope: Scope, frame: Frame, entries: Entries, arises: Bool) -> Iterator[Bool]:
        for truth in outer.turns(scope, frame, entries, arises):
            found = inner.entries(scope, inner.source(scope, frame))
            yield from run_inner(scope, frame, found, truth)

    return turns
