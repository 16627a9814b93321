"""Expressions that need no answer. They are worked out on both puzzles, and compared."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from pzc.analysis.turning.carrying import Carrier
from pzc.analysis.turning.forms import Form, form_of
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.genre import Clue, Def, Layer, Puzzle
from pzc.compiler.model.usage import calls, expressions_of
from pzc.compiler.model.values import Bag, Partition, Value, expect, ordered
from pzc.grammar import expressions as ex
from pzc.grammar.diagnostics import PzError
from pzc.grammar.walk import children

# The orders of a list and of its items to try, the most telling first.
_ORDERS = [(a, b) for b in ("exact", "either", "shuffled") for a in ("exact", "either", "shuffled")]


class _Needs(NamedTuple):
    slots: frozenset[int] = frozenset()  # the locals from outside
    answer: bool = False
    frame: int = 0


class Shared(NamedTuple):
    """A value that both puzzles have, up to what `form` leaves open."""

    value: Hashable
    form: Form
    is_empty: bool


class Known:
    def __init__(self, carrier: Carrier, moved: Puzzle) -> None:
        self._carrier, self._genre = carrier, moved.genre
        self._evaluations = [Evaluation(puzzle, {}) for puzzle in (carrier.puzzle, moved)]
        self._needs: dict[ex.Expr, _Needs] = {}
        self._values: dict[ex.Expr, list[Value]] = {}

    def values(self, expr: ex.Expr) -> list[Value]:
        """Its value before the motion and after, or none if it has no value by itself."""
        if expr not in self._values:
            needs, found = self._needs_of(expr), []
            if not (needs.slots or needs.answer):
                definition = Def("", None, {}, expr, expr.span, needs.frame)
                try:
                    found = [each.value(definition) for each in self._evaluations]
                except PzError:  # it may stand where it is never reached
                    found = []
            self._values[expr] = found
        return self._values[expr]

    def shared(self, before: Value, after: Value, symbols: Mapping[str, str]) -> Shared | None:
        carried, form = self._carrier.value(before, symbols), form_of(before)
        is_empty = before in ((), frozenset(), {}, Bag(()), Partition(()))
        if carried == after:
            return Shared(
                frozenset(before.items()) if isinstance(before, dict) else before, form, is_empty
            )
        for outer, inner in _ORDERS[1:] if form.kind == "exact" else ():
            item = form.member
            if inner != "exact" and item.kind != "exact":
                break
            if _tidied(carried, outer, inner) == _tidied(after, outer, inner):
                item = item if inner == "exact" else Form(inner, item.item)
                return Shared(_tidied(before, outer, inner), Form(outer, item), False)
        return None

    def _needs_of(self, expr: ex.Expr) -> _Needs:
        if expr not in self._needs:
            self._needs[expr] = self._find_needs(expr)
        return self._needs[expr]

    def _find_needs(self, expr: ex.Expr) -> _Needs:
        if isinstance(expr, ex.Name):
            if expr.scope == "local":
                return _Needs(frozenset([expr.target]))
            return _Needs(answer=self._needs_answer(expr, self._genre.value(expr.name)))
        inner = children(expr)
        named = inner[0] if calls(expr, "placed") or calls(expr, "written") else None
        is_member = isinstance(named, ex.Name) and named.scope == "member"
        if is_member and expect(named, ex.Name).name in self._genre.clues:
            return _Needs()
        parts = [self._needs_of(each) for each in inner]
        answer = isinstance(expr, ex.Obeys) or any(part.answer for part in parts)
        if isinstance(expr, ex.Call):
            function = expr.function
            answer = answer or self._needs_answer(function, self._genre.function(function.name))
        bound = {pattern.slot for pattern in _patterns(expr) if pattern.slot >= 0}
        slots = frozenset().union(*(part.slots for part in parts)) - bound
        return _Needs(slots, answer, max([0, *(x + 1 for x in bound), *(x.frame for x in parts)]))

    def _needs_answer(self, name: ex.Name, member: object) -> bool:
        if name.scope == "builtin":
            return name.name == "determined"
        found = name.target if name.scope == "def" else member
        if isinstance(found, Def):
            return any(self._needs_of(each).answer for each in expressions_of(found))
        return isinstance(found, Clue) or not (isinstance(found, Layer) and found.role == "given")


def _patterns(expr: ex.Expr) -> list[ex.Pattern]:
    found = []
    if isinstance(expr, ex.Let):
        found = [expr.pattern]
    elif isinstance(expr, ex.Comprehension):
        found = [each.pattern for each in expr.generators]
    elif isinstance(expr, ex.Lambda):
        found = list(expr.parameters)
    for pattern in found:
        found += pattern.parts
    return found


def _tidied(value: Value, order: str, *inner: str) -> Value:
    """One spelling for all the lists that these orders take as equal."""
    if type(value) is not tuple:
        return value
    items = tuple(_tidied(item, *inner) for item in value) if inner else value
    if order == "either":
        return frozenset([items, items[::-1]])
    return ordered(map(repr, map(_spelled, items))) if order == "shuffled" else items


def _spelled(value: Value) -> object:
    if isinstance(value, frozenset):
        return sorted(repr(_spelled(item)) for item in value)
    return tuple(map(_spelled, value)) if isinstance(value, tuple) else value
