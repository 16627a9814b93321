"""Finds what makes one statement false: the stray group, the repeats, the members that differ.

It runs only on a rule that is known to be broken, and only says where to look.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from pzc.compiler.evaluate import clues
from pzc.compiler.evaluate.closures import (
    binder,
    call_frame,
    compiled,
    leaves,
    loop_over,
)
from pzc.compiler.evaluate.environment import Frame
from pzc.compiler.evaluate.lines import Lines
from pzc.compiler.evaluate.operators import equal
from pzc.compiler.evaluate.plain import as_list, as_set, is_collection
from pzc.compiler.evaluate.scope import Scope, SubBoard
from pzc.compiler.model.builtins import BUILTINS
from pzc.compiler.model.mismatch import as_truth
from pzc.compiler.model.traversal import components
from pzc.compiler.model.values import Bag, GridName, Place, Value, expect, ordered
from pzc.grammar import expressions as tree
from pzc.grammar.walk import children


class Missing(NamedTuple):
    """A value that the answer should hold and does not, such as a word of a list."""

    value: Value


class Item(NamedTuple):
    """An item of a list, and the keys or loop variables that it came from."""

    value: Value
    origin: tuple[Value, ...]


def culprits(scope: Scope, expr: tree.Expr, frame: Frame) -> list[Value]:
    """Places, keys and `Missing` values, for an expression that is false."""
    return list(dict.fromkeys(_Tracer(scope, frame).why(expr, False)))


def entered(scope: Scope, expr: tree.Expr, frame: Frame) -> tuple[Scope, tree.Expr, Frame] | None:
    """The body of the def that the expression names or calls, ready to evaluate."""
    call = expr if isinstance(expr, tree.Call) and not expr.dotted else None
    name = call.function if call else expr
    if not isinstance(name, tree.Name) or name.scope not in ("def", "member"):
        return None
    owner = scope if name.scope == "def" else scope.outward(name.target)
    definition = name.target if name.scope == "def" else owner.genre.defs.get(name.name)
    if definition is None:
        return None
    if call is None:
        return owner, definition.body, [None] * definition.frame
    values = [compiled(x)(scope, frame) for x in (*call.arguments, *call.keywords.values())]
    return owner, definition.body, call_frame(owner, definition, values, tuple(call.keywords))


def places_in(value: Value) -> list[Value]:
    """A place in another grid is a pair of the grid and the place."""
    if type(value) in (Place, GridName):
        return [value]
    if not is_collection(value):
        return []
    found = [place for member in as_list(value) for place in places_in(member)]
    if type(value) is tuple and found[1:] and type(value[0]) is GridName:
        return [(value[0], p) if type(p) is Place else p for p in found[1:]]
    return found


class _Tracer:
    def __init__(self, scope: Scope, frame: Frame) -> None:
        self.scope, self.frame = scope, frame

    def value(self, expr: tree.Expr) -> Value:
        return compiled(expr)(self.scope, self.frame)

    def why(self, expr: tree.Expr, holds: bool) -> list[Value]:
        """The culprits that give the expression the unwanted truth value `holds`."""
        if isinstance(expr, tree.Not):
            return self.why(expr.operand, not holds)
        if isinstance(expr, tree.And | tree.Or):
            decides = isinstance(expr, tree.Or) == holds
            found: list[Value] = []
            for operand in expr.operands:
                if as_truth(self.value(operand)) == holds:
                    found += self.why(operand, holds)
                    if decides:  # the later operands may have no meaning
                        break
            return found
        if isinstance(expr, tree.Let | tree.If):
            return self.why(self._onward(expr), holds)
        if isinstance(expr, tree.Index):
            return places_in(self.value(expr.key))
        if isinstance(expr, tree.Binary):
            return self._comparison(expr, holds)
        if isinstance(expr, tree.Obeys):
            return [] if holds else self._disobeyed(expr)
        if inner := entered(self.scope, expr, self.frame):
            return _Tracer(inner[0], inner[2]).why(inner[1], holds)
        name, arguments = _builtin(expr)
        if name in ("all", "any"):
            return self._having(arguments[0], holds)
        if name == "distinct" and not holds:
            return _sources(_repeats(self.items(arguments[0])))
        if name in _STRUCTURES and not holds:
            values = [None if x is None else self.value(x) for x in _in_order(expr)]
            return [key for x in _STRUCTURES[name](self.scope, *values) for key in _keys(x)]
        return []

    def _onward(self, expr: tree.Let | tree.If) -> tree.Expr:
        if isinstance(expr, tree.If):
            return expr.then if as_truth(self.value(expr.condition)) else expr.otherwise
        binder(expr.pattern)(self.frame, self.value(expr.value))
        return expr.body

    def items(self, expr: tree.Expr) -> list[Item]:
        if isinstance(expr, tree.Comprehension):
            slots = [x.slot for g in expr.generators for x in leaves(g.pattern) if x.slot >= 0]
            return [
                Item(self.value(expr.item), tuple(self.frame[slot] for slot in slots))
                for _ in loop_over(expr.generators)(self.scope, self.frame)
            ]
        if isinstance(expr, tree.Let | tree.If):
            return self.items(self._onward(expr))
        name, arguments = _builtin(expr)
        if name == "bag":
            return self.items(arguments[0])
        values = as_list(self.value(expr))
        if isinstance(expr, tree.Index):
            keys = self.value(expr.key)
            if is_collection(keys) and len(keys) == len(values):
                return [Item(value, (key,)) for value, key in zip(values, as_list(keys))]
        elif inner := entered(self.scope, expr, self.frame):
            within = _Tracer(inner[0], inner[2]).items(inner[1])
            if len(within) == len(values) and any(places_in(item.origin) for item in within):
                return within
        return [Item(value, ()) for value in values]

    def _having(self, truths: tree.Expr, holds: bool) -> list[Value]:
        return _sources(item for item in self.items(truths) if as_truth(item.value) == holds)

    def _comparison(self, expr: tree.Binary, holds: bool) -> list[Value]:
        sides = [expr.left, expr.right]
        values = [self.value(side) for side in sides]
        is_bag = Bag in map(type, values)
        unequal = expr.operator in (("!=",) if holds else ("==", "<=", "<", ">=", ">"))
        if unequal and (is_bag or all(map(is_collection, values))):
            if is_bag:
                left, right = map(self.items, sides)
            elif all(type(value) is tuple for value in values):
                pairs = zip(*map(self.items, sides))
                return _sources(x for a, b in pairs if not equal(a.value, b.value) for x in (a, b))
            else:
                left, right = ([Item(x, ()) for x in ordered(as_set(v))] for v in values)
            spare = [] if expr.operator[0] == ">" else _surplus(left, right)
            short = [] if expr.operator[0] == "<" else _surplus(right, left)
            return _sources(spare) + [
                found for item in short for found in _places_of(item) or [Missing(item.value)]
            ]
        if expr.operator == "in" and (member := places_in(values[0])):
            return member
        return self._read(expr)

    def _read(self, expr: tree.Expr) -> list[Value]:
        """The places that go into a number: those that are counted, added up or looked at."""
        name, arguments = _builtin(expr)
        if name == "count":
            return self._having(arguments[0], True)
        if name == "size":
            return places_in(tuple(as_list(self.value(arguments[0]))))
        if name in ("sum", "product", "min", "max"):
            counted = [item for item in self.items(arguments[0]) if item.value]
            return [place for item in counted for place in _places_of(item)]
        if isinstance(expr, tree.Index):
            return places_in(self.value(expr.key))
        if isinstance(expr, tree.Binary) or name == "abs":
            return [place for part in children(expr) for place in self._read(part)]
        inner = entered(self.scope, expr, self.frame)
        return _Tracer(inner[0], inner[2])._read(inner[1]) if inner else []

    def _disobeyed(self, expr: tree.Obeys) -> list[Value]:
        cells = self.scope.view.cells & as_set(self.value(expr.cells))
        inner = SubBoard(self.scope, expr.genre, cells)
        for name, rule in expr.genre.rules.items():
            if name not in expr.without and not inner.holds(rule):
                return culprits(inner, rule.body, [None] * rule.frame)
        return [
            place
            for name, clue in expr.genre.clues.items()
            if clue.enforced and name not in expr.without
            for key, _, _ in clues.failures(inner, clue)
            for place in _keys(key)
        ]


def _builtin(expr: tree.Expr) -> tuple[str, list[tree.Expr]]:
    if isinstance(expr, tree.Call) and expr.function.scope == "builtin" and not expr.dotted:
        return expr.function.name, children(expr)
    return "", []


def _in_order(call: tree.Expr) -> list[tree.Expr | None]:
    assert isinstance(call, tree.Call)
    named = BUILTINS[call.function.name].parameters[len(call.arguments) :]
    return [*call.arguments, *(call.keywords.get(parameter.name) for parameter in named)]


def _keys(value: Value) -> list[Value]:
    return places_in(value) or [value]


def _places_of(item: Item) -> list[Value]:
    return places_in(item.origin) or places_in(item.value)


def _sources(items: Iterable[Item]) -> list[Value]:
    """What to point to for each item: its places, or else its key, or else its value."""
    return [x for item in items for x in _places_of(item) or item.origin or [item.value]]


def _repeats(items: list[Item]) -> list[Item]:
    filled = [item for item in items if item.value is not None]
    return [item for item in filled if sum(equal(item.value, x.value) for x in filled) > 1]


def _surplus(items: list[Item], others: list[Item]) -> list[Item]:
    """The items whose value occurs more often than in `others`. Any copy may be the wrong one."""

    def copies(item: Item, among: list[Item]) -> int:
        return sum(equal(item.value, other.value) for other in among)

    return [item for item in items if copies(item, items) > copies(item, others)]


def _strays(parts: tuple[frozenset[Value], ...]) -> list[Value]:
    largest = max(parts, key=len, default=None)
    return [member for part in parts if part is not largest for member in ordered(part)]


def _unconnected(scope: Scope, places: Value, by: Value) -> list[Value]:
    return _strays(scope.grouping.groups(places, by).parts)


def _unreached(scope: Scope, places: Value, targets: Value, by: Value) -> list[Value]:
    parts = scope.grouping.groups(places, by).parts
    return [
        member for part in parts if part.isdisjoint(as_set(targets)) for member in ordered(part)
    ]


def _on_cycles(scope: Scope, places: Value, by: Value) -> Iterable[Value]:
    """The 2-core of the graph: the places that are left when dead ends are pruned."""
    members = as_set(places)
    table = scope.grouping.links(members, by)
    while ends := {m for m in members if len(members.intersection(table.get(m, ()))) < 2}:
        members -= ends
    return ordered(members)


def _off_loop(scope: Scope, lines: Value) -> Iterable[Value]:
    table = expect(lines, Lines).pass_partners
    ends = [p for p, found in table.items() if len(found) != 2 or not found <= table.keys()]
    parts = components(ordered(table), table.__getitem__)
    return ordered(ends) or _strays(tuple(map(frozenset, parts)))


def _unmirrored(scope: Scope, places: Value, about: Value) -> Iterable[Value]:
    return ordered(as_set(places) if about is None else scope.grouping.unmirrored(places, about))


_STRUCTURES: dict[str, Callable[..., Iterable[Value]]] = {
    "connected": _unconnected,
    "reaches": _unreached,
    "acyclic": _on_cycles,
    "is_loop": _off_loop,
    "symmetric": _unmirrored,
}
