"""The table of built-in functions on values that may be unknown."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from pzc.compiler.graph.graph import Graph, settled
from pzc.compiler.ground import arithmetic, equality, lists, networks, shapes
from pzc.compiler.ground.branching import has_cases, is_numeric, spread, spread_fully
from pzc.compiler.ground.collections import (
    AnySet,
    FixedParts,
    SetOf,
    domain_of,
    entries_of,
    make_bag,
    make_set,
)
from pzc.compiler.ground.groups import Grouping, together
from pzc.compiler.ground.lines import Lines
from pzc.compiler.ground.numbers import count_true
from pzc.compiler.ground.sets import as_set, member, members_of
from pzc.compiler.ground.unknowns import Choice, is_fixed
from pzc.compiler.model import geometry
from pzc.compiler.model.values import Place, Shape, Value
from pzc.grammar.diagnostics import error

if TYPE_CHECKING:
    from pzc.compiler.ground.scope import Scope

Builtin = Callable[..., Value]  # takes the scope, then every parameter in order
_NEVER_CASED = frozenset(
    {Place, str, int, bool, tuple, frozenset, SetOf, Lines, FixedParts, Grouping}
)


def _size(graph: Graph, items: Value) -> Value:
    if type(items) is tuple or isinstance(items, frozenset):
        return len(items)
    if type(items) is Shape:
        return len(items.points)
    if type(items) is shapes.Outline:
        items = items.cells
    if isinstance(items, AnySet):
        return shapes.set_size(graph, items)
    return count_true(graph, [truth for truth, _ in entries_of(items)])


def _count(graph: Graph, items: Value) -> Value:
    return _size(graph, items) if isinstance(items, AnySet) else lists.count(graph, items)


def _extreme(graph: Graph, items: Value, largest: bool) -> Value:
    for _, item in entries_of(items):
        if type(item) in (Place, str) or (type(item) is Choice and not is_numeric(item)):
            rising = as_set(graph, items)
            return lists.first(graph, lists.reverse(graph, rising) if largest else rising)
    return arithmetic.extreme(graph, items, largest)


def _passes(graph: Graph, lines: Lines, places: Value) -> Value:
    if places is None:
        return lines.passes
    key = ("passes", lines, places)
    if key not in graph.shared:
        chosen = as_set(graph, places)
        passes = members_of(lines.passes).items()
        kept = {p: graph.both(truth, member(chosen, p.spot)) for p, truth in passes}
        graph.shared[key] = make_set(graph, kept, domain_of(lines.passes))
    return graph.shared[key]


def _goes(lines: Lines, place: Place | None, direction: str) -> Value:
    return place is not None and settled(lines.ways(place.spot, False).get(direction, False))


def _exits(lines: Lines, place: Place | None) -> Value:
    return make_set(lines.graph, lines.ways(place, True)) if place else frozenset()


def _grid(scope: Scope, name: str) -> Value:
    for grid in scope.builtin_value("grids"):
        if grid.name == name:
            return grid
    raise error("E0508", f"this puzzle has no grid named `{name}`")


def _plain(function: Builtin) -> Builtin:
    return lambda scope, *arguments: function(scope.graph, *arguments)


def _on_board(function: Builtin) -> Builtin:
    return lambda scope, *arguments: function(scope.graph, scope.board, *arguments)


def _linked(function: Builtin) -> Builtin:
    """For a function whose first argument is a set of places, and whose last is `by`."""

    def call(scope: Scope, places: Value, *rest: Value) -> Value:
        *others, by = rest
        if by is None and scope.mask is not None:
            by = scope.mask.usual_links(places)
        return function(scope.graph, scope.board, places, *others, by)

    return call


def _by_cases(function: Builtin) -> Builtin:
    """For a function whose numbers, symbols, places and truths must be fixed."""

    def call(scope: Scope, *arguments: Value) -> Value:
        if not _NEVER_CASED.issuperset(map(type, arguments)) and any(map(has_cases, arguments)):
            return spread(scope.graph, lambda *fixed: function(scope, *fixed), arguments, has_cases)
        return function(scope, *arguments)

    return call


def _of_lines(function: Builtin) -> Builtin:
    return _by_cases(lambda _, *arguments: function(*arguments))


def _geometric(name: str) -> Builtin:
    compute = geometry.FUNCTIONS[name].compute

    def call(scope: Scope, *arguments: Value) -> Value:
        for argument in arguments:
            if type(argument) is not Place and type(argument) is not str:
                if argument is None:
                    return None
                if not is_fixed(argument):
                    return _spread_geometry(scope, call, name, arguments)
        value = compute(scope.board, *arguments)
        if scope.mask is None:
            return value
        return scope.mask.geometry(geometry.mask_of_call(name, arguments), value, arguments)

    return call


def _spread_geometry(scope: Scope, call: Builtin, name: str, arguments: tuple[Value, ...]) -> Value:
    if not all(is_fixed(a) or has_cases(a) or type(a) is tuple for a in arguments):
        raise error("E0504", f"`{name}` cannot take a list or shape that depends on the answer")
    return spread_fully(scope.graph, lambda *fixed: call(scope, *fixed), arguments)


FUNCTIONS: dict[str, Builtin] = {
    "all": _plain(lists.every),
    "any": _plain(lists.some),
    "count": _plain(_count),
    "size": _plain(_size),
    "sum": _plain(arithmetic.total),
    "product": _plain(arithmetic.product),
    "min": lambda scope, items: _extreme(scope.graph, items, False),
    "max": lambda scope, items: _extreme(scope.graph, items, True),
    "abs": _plain(arithmetic.absolute),
    "distinct": _plain(equality.distinct),
    "matches": _plain(equality.matches),
    "first": _plain(lists.first),
    "leading": _plain(lists.leading),
    "front": _plain(lists.front),
    "reverse": _plain(lists.reverse),
    "zip": _plain(lists.zipped),
    "pairs": _plain(lists.pairs),
    "windows": _by_cases(_plain(lists.windows)),
    "set": _plain(as_set),
    "bag": lambda scope, items: make_bag(scope.graph, entries_of(items)),
    "choices": _plain(lists.choices),
    "runs": _by_cases(_plain(lists.runs)),
    "stretches": _by_cases(_plain(lists.stretches)),
    "scan": _plain(lists.scan),
    "connected": _linked(networks.connected),
    "reaches": _linked(networks.reaches),
    "acyclic": _linked(networks.acyclic),
    "groups": _linked(networks.groups),
    "together": _by_cases(_plain(together)),
    "shape": _by_cases(_on_board(shapes.shape_of)),
    "is_rectangle": lambda s, cells: shapes.is_rectangle(s.graph, s.board, cells, False),
    "is_square": lambda s, cells: shapes.is_rectangle(s.graph, s.board, cells, True),
    "symmetric": _on_board(shapes.symmetric),
    "visited": lambda _, lines: lines.visited,
    "passes": _plain(_passes),
    "ends": lambda _, lines: lines.ends,
    "links": lambda _, lines: lines.link_list(),
    "drawn": lambda _, lines: lines.drawn,
    "inside": lambda _, lines: lines.inside,
    "is_loop": _on_board(networks.is_loop),
    "linked": _of_lines(lambda lines, a, b: lines.linked(a and a.spot, b and b.spot)),
    "goes": _of_lines(_goes),
    "degree": _of_lines(lambda lines, place: lines.degree(place and place.spot)),
    "exits": _of_lines(_exits),
    "straight": _of_lines(lambda lines, place: place is not None and lines.bends(place, False)),
    "turns": _of_lines(lambda lines, place: place is not None and lines.bends(place, True)),
    "grid": _by_cases(_grid),
    **{name: _geometric(name) for name in geometry.FUNCTIONS},
}
