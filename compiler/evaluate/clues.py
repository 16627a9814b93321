"""Measures clues, and compares them with what is written."""

from collections.abc import Iterator, Mapping

from pzc.compiler.evaluate.closures import binder, compiled
from pzc.compiler.evaluate.environment import Environment, Frame
from pzc.compiler.evaluate.lists import matches
from pzc.compiler.evaluate.plain import LayerValue, as_list
from pzc.compiler.model.genre import Clue, Layer, Reading
from pzc.compiler.model.mismatch import as_truth
from pzc.compiler.model.values import UNKNOWN, Place, Value, expect_list, expect_map
from pzc.grammar.source import Span


def spot_of(item: Clue | Layer, key: Value) -> Value:
    """The key without its direction."""
    return expect_list(key)[0] if item.domain and item.domain.aimed else key


def _seen(scope: Environment, clue: Clue, key: Value) -> Value:
    """The key as the clue's text sees it: on a sub-board, a row or column loses its holes."""
    if scope.view.mask is None or clue.domain.kind not in ("row", "column"):
        return key
    line = tuple(filter(scope.view.has, as_list(spot_of(clue, key))))
    return (line, expect_list(key)[1]) if clue.domain.aimed else line


def measure(scope: Environment, clue: Clue, key: Value) -> Value:
    found = compiled(clue.measure)(
        scope, scope.frame_at(clue.domain, clue.frame, _seen(scope, clue, key))
    )
    return as_list(found, clue.measure.span) if clue.among else found


def when(scope: Environment, clue: Clue, key: Value) -> bool:
    if clue.when is None:
        return True
    frame = scope.frame_at(clue.domain, clue.frame, _seen(scope, clue, key))
    return as_truth(compiled(clue.when)(scope, frame), clue.when.span)


class Measured(LayerValue):
    """A clue as a value: what it measures at each key, written or not."""

    def __init__(self, scope: Environment, clue: Clue) -> None:
        self.scope = scope
        self.clue = clue
        self._found: dict[Value, Value] = {}

    def has_key(self, key: Value) -> bool:
        spots = self.scope.base.spots(self.clue.name, self.clue.domain, self.clue.frame)
        return spots.takes(key, self.clue.domain.aimed)

    def in_domain(self, key: Value) -> bool:
        return key in self.scope.base.spots(self.clue.name, self.clue.domain, self.clue.frame)

    def _fits(self, key: Value) -> bool:
        domain = self.clue.domain
        if domain.aimed:
            if type(key) is not tuple or len(key) != 2 or type(key[1]) is not str:
                return False
            key = key[0]
        if domain.kind == "figure":
            return type(key) is tuple and all(type(place) is Place for place in key)
        return key in self.scope.base.spots(self.clue.name, domain, self.clue.frame)

    def __getitem__(self, key: Value) -> Value:
        if key not in self._found:
            fits = self._fits(key)
            self._found[key] = measure(self.scope, self.clue, key) if fits else None
        return self._found[key]

    def __iter__(self) -> Iterator[Value]:
        return iter(self.scope.keys(self.clue.name, self.clue.domain, self.clue.frame))


def in_force(scope: Environment, clue: Clue) -> Mapping[Value, Value]:
    """The clue's written entries that lie on the scope's board or sub-board."""
    written = expect_map(scope.data(clue.name) or {})
    if scope.view.mask is None:
        return written
    return {key: entry for key, entry in written.items() if scope.view.has(key)}


def _reading(
    scope: Environment, reading: Reading, key: Value, written: Value, actual: Value
) -> Value:
    frame: Frame = [written, actual, *[None] * (reading.frame - 2)]
    binder(reading.pattern)(frame, key)
    return compiled(reading.body)(scope, frame)


def is_truthful(scope: Environment, clue: Clue, key: Value, written: Value) -> bool:
    measured = measure(scope, clue, key)
    if not (clue.among or clue.read or clue.decode):
        return matches(written, measured)
    candidates = as_list(measured) if clue.among else (measured,)
    if written is UNKNOWN and not clue.reads_unknown:
        return any(actual is not None for actual in candidates)
    if clue.decode and written is not UNKNOWN:
        written = _reading(scope, clue.decode, _seen(scope, clue, key), written, None)
    if (read := clue.read) is None:
        return any(matches(written, actual) for actual in candidates)
    seen = _seen(scope, clue, key)
    return any(
        as_truth(_reading(scope, read, seen, written, actual), read.body.span)
        for actual in candidates
    )


def failures(scope: Environment, clue: Clue) -> Iterator[tuple[Value, Span, str]]:
    """The key, span and sentence of each place where the clue is wrong."""
    written = in_force(scope, clue)
    read, blank = clue.read, clue.blank
    for key, entry in written.items():
        if clue.when and not when(scope, clue, key):
            yield key, clue.when.span, clue.sentence
        elif not is_truthful(scope, clue, key, entry):
            span = read.body.span if read else clue.measure.span
            yield key, span, (read and read.sentence) or clue.sentence
    if blank:
        for key in scope.keys(clue.name, clue.domain, clue.frame):
            if key not in written and when(scope, clue, key):
                actual = measure(scope, clue, key)
                seen = _seen(scope, clue, key)
                if not as_truth(_reading(scope, blank, seen, None, actual), blank.body.span):
                    yield key, blank.body.span, blank.sentence or clue.sentence
