"""The table of built-in functions on values that may be unknown."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from pzc.compiler.graph.graph import Graph, memoized
from pzc.compiler.graph.literals import Bool, negate, settled
from pzc.compiler.graph.numbers import at_least, count_true, leading_count
from pzc.compiler.ground import arithmetic, equality, lists, matching, networks, shapes
from pzc.compiler.ground.cases import is_numeric, split_arguments, split_fully
from pzc.compiler.ground.collections import (
    AnySet,
    FixedParts,
    SetOf,
    domain_of,
    entries_of,
    make_bag,
    make_list,
    make_set,
    member,
    members_of,
)
from pzc.compiler.ground.environment import Scope
from pzc.compiler.ground.groups import BagPerGroup, Group, Grouping, PerGroup, PerMember, together
from pzc.compiler.ground.lines import Lines
from pzc.compiler.ground.sets import as_set
from pzc.compiler.ground.terms import (
    ATOMS,
    Choice,
    Term,
    are_fixed,
    has_cases,
    is_fixed,
    must_split,
    wrong,
)
from pzc.compiler.model import geometry
from pzc.compiler.model.mismatch import as_place
from pzc.compiler.model.values import GridName, Place, Shape, Value, expect, ordered
from pzc.grammar.diagnostics import error

Builtin = Callable[..., Term]  # takes the scope, then every parameter in order
_NEVER_CASED = frozenset(
    {Place, str, int, bool, tuple, frozenset, SetOf, Lines, FixedParts, Grouping}
)


def _size(graph: Graph, items: Term) -> Term:
    if type(items) is tuple or isinstance(items, frozenset):
        return len(items)
    if type(items) is Shape:
        return len(items.points)
    if type(items) is shapes.Outline:
        items = items.cells
    if type(items) is Group:
        return items.size()
    if type(items) is PerMember:
        return items.count(None)
    if isinstance(items, AnySet):
        return count_true(graph, items.members.values())
    return count_true(graph, [truth for truth, _ in entries_of(items)])


def _count(scope: Scope, items: Term) -> Term:
    if type(items) is PerMember:
        return items.count(True)
    return (_size if isinstance(items, AnySet) else lists.count)(scope.graph, items)


def _any(scope: Scope, items: Term) -> Bool:
    if type(items) is Group:
        return at_least(items.size(), 1)
    if type(items) is PerMember:
        return at_least(items.count(True), 1)
    return lists.some(scope.graph, items)


def _all(scope: Scope, items: Term) -> Bool:
    if type(items) is PerMember:
        return negate(at_least(items.count(False), 1))
    return lists.every(scope.graph, items)


def _bag(graph: Graph, items: Term) -> Term:
    if isinstance(items, PerGroup):
        return BagPerGroup(items.grouping, items.sample, items.later)
    return make_bag(graph, entries_of(items))


def _together(graph: Graph, parts: Term, a: Term, b: Term) -> Term:
    if (type(a) is Place and type(b) is Place) or (is_fixed(a) and is_fixed(b)):
        return together(graph, parts, a, b)
    raise wrong("a place", b if is_fixed(a) else a)


def _adjacent_pairs(scope: Scope, parts: Term, joined: bool) -> Term:
    graph, found = scope.graph, []
    for present, pair in entries_of(scope.builtin_value("adjacent")):
        a, b = expect(pair, tuple)
        held = together(graph, parts, a, b)
        found.append((graph.both(present, held if joined else negate(held)), pair))
    graph.spend(len(found))
    return make_list(graph, found)


def _extreme(graph: Graph, items: Term, largest: bool) -> Term:
    for _, item in entries_of(items):
        if type(item) in (Place, str) or (type(item) is Choice and not is_numeric(item)):
            rising = as_set(graph, items)
            return lists.first(graph, lists.reverse(graph, rising) if largest else rising)
    return arithmetic.extreme(graph, items, largest)


def _lines(value: Term) -> Lines:
    if type(value) is not Lines:
        raise wrong("lines", value)
    return value


def _place(value: Term) -> Place:
    if type(value) is not Place:
        raise wrong("a place", value)
    return value


@memoized
def _passes(graph: Graph, lines: Term, places: Term) -> Term:
    passes = _lines(lines).passes
    if places is None:
        return passes
    held, chosen = members_of(passes), as_set(graph, places)
    near: Iterable[Value] = held
    if isinstance(chosen, frozenset) and 4 * len(chosen) < len(held):  # such as a room
        spots = [spot for spot in ordered(chosen) if type(spot) is Place]
        near = [p for p in (*spots, *[spot.second_pass for spot in spots]) if p in held]
    kept = {p: graph.both(held[p], member(chosen, as_place(p).spot)) for p in near}
    return make_set(graph, kept, domain_of(passes))


def _are_linked(lines: Lines, a: Term, b: Term) -> Term:
    return a is not None and b is not None and lines.linked(_place(a).spot, _place(b).spot)


def _goes(lines: Lines, place: Term, direction: Term) -> Term:
    if place is None or not isinstance(direction, str):
        return False
    return settled(lines.ways(_place(place).spot, False).get(direction, False))


def _arm(scope: Scope, layer: Term, start: Term, direction: Term) -> Term:
    """On a sub-board a ray stops at its first missing place, so it has no gaps."""
    graph, lines, links = scope.graph, _lines(layer), []
    for present, place in entries_of(FUNCTIONS["ray"](scope, start, direction, False)):
        links.append(graph.both(present, lines.linked(_place(start).spot, _place(place).spot)))
        start = place
    graph.spend(len(links))
    return leading_count(graph, links)


def _degree(lines: Lines, place: Term) -> Term:
    return 0 if place is None else lines.degree(_place(place).spot)


def _exits(lines: Lines, place: Term) -> Term:
    ways = {} if place is None else lines.ways(_place(place), True)
    return make_set(lines.graph, dict(ways.items()))


def _bends(lines: Lines, place: Term, turning: bool) -> Term:
    return place is not None and lines.bends(_place(place), turning)


def _grid(scope: Scope, name: Term) -> Term:
    for _, grid in entries_of(scope.builtin_value("grids")):
        if type(grid) is GridName and grid.name == name:
            return grid
    raise error("E0508", f"this puzzle has no grid named `{name}`")


def _plain(function: Builtin) -> Builtin:
    return lambda scope, *arguments: function(scope.graph, *arguments)


def _on_board(function: Builtin) -> Builtin:
    return lambda scope, *arguments: function(scope.graph, scope.board, *arguments)


def _linked(function: Builtin) -> Builtin:
    """For a function whose first argument is a set of places, and whose last is `by`."""

    def call(scope: Scope, places: Term, *rest: Term) -> Term:
        *others, by = rest
        if by is None and scope.mask is not None:
            by = scope.mask.usual_links(places)
        return function(scope.graph, scope.board, places, *others, by)

    return call


def _by_cases(function: Builtin) -> Builtin:
    """For a function whose numbers, symbols, places and truths must be fixed."""

    def call(scope: Scope, *arguments: Term) -> Term:
        if not _NEVER_CASED.issuperset(map(type, arguments)) and any(map(has_cases, arguments)):
            return split_arguments(
                scope.graph, lambda *fixed: function(scope, *fixed), arguments, has_cases
            )
        return function(scope, *arguments)

    return call


def _of_lines(function: Builtin) -> Builtin:
    by_cases = _by_cases(lambda _, lines, *arguments: function(_lines(lines), *arguments))

    def call(scope: Scope, lines: Term, *arguments: Term) -> Term:
        if type(lines) is Lines and ATOMS.issuperset(map(type, arguments)):
            return function(lines, *arguments)
        return by_cases(scope, lines, *arguments)

    return call


def _geometric(name: str) -> Builtin:
    compute = geometry.FUNCTIONS[name].compute

    def call(scope: Scope, *arguments: Term) -> Term:
        if None in arguments:
            return None
        if not are_fixed(arguments):
            return _geometry_by_cases(scope, call, name, arguments)
        value = compute(scope.board, *arguments)
        if scope.mask is None:
            return value
        return scope.mask.geometry(geometry.mask_of_call(name, arguments), value, arguments)

    return call


def _geometry_by_cases(scope: Scope, call: Builtin, name: str, arguments: tuple[Term, ...]) -> Term:
    if not all(map(_can_be_listed, arguments)):
        raise error("E0504", f"`{name}` cannot take a list or shape that depends on the answer")
    return split_fully(scope.graph, lambda *fixed: call(scope, *fixed), arguments)


def _can_be_listed(value: Term) -> bool:
    if type(value) is tuple:
        return all(map(_can_be_listed, value))
    return is_fixed(value) or has_cases(value)


FUNCTIONS: dict[str, Builtin] = {
    "all": _all,
    "any": _any,
    "count": _count,
    "size": _plain(_size),
    "sum": _plain(arithmetic.total),
    "product": _plain(arithmetic.product),
    "min": lambda scope, items: _extreme(scope.graph, items, False),
    "max": lambda scope, items: _extreme(scope.graph, items, True),
    "abs": _plain(arithmetic.absolute),
    "distinct": _plain(equality.distinct),
    "matches": _plain(matching.matches),
    "first": _plain(lists.first),
    "last": _plain(lists.last),
    "leading": _plain(lists.leading),
    "front": _plain(lists.front),
    "reverse": _plain(lists.reverse),
    "zip": _plain(lists.zipped),
    "pairs": _plain(lists.pairs),
    "windows": _by_cases(_plain(lists.windows)),
    "set": _plain(as_set),
    "bag": _plain(_bag),
    "choices": _plain(lists.choices),
    "runs": _by_cases(_plain(lists.runs)),
    "stretches": _by_cases(_plain(lists.stretches)),
    "scan": _plain(lists.scan),
    "connected": _linked(networks.connected),
    "reaches": _linked(networks.reaches),
    "acyclic": _linked(networks.acyclic),
    "groups": _linked(networks.groups),
    "together": _by_cases(_plain(_together)),
    "within": partial(_adjacent_pairs, joined=True),
    "borders": partial(_adjacent_pairs, joined=False),
    "shape": _by_cases(_on_board(shapes.shape_of)),
    "is_rectangle": lambda s, cells: shapes.is_rectangle(s.graph, s.board, cells, False),
    "is_square": lambda s, cells: shapes.is_rectangle(s.graph, s.board, cells, True),
    "symmetric": _on_board(shapes.symmetric),
    "visited": lambda _, lines: _lines(lines).visited,
    "passes": _plain(_passes),
    "ends": lambda _, lines: _lines(lines).ends,
    "links": lambda _, lines: _lines(lines).link_list(),
    "drawn": lambda _, lines: _lines(lines).drawn,
    "inside": lambda _, lines: _lines(lines).inside,
    "is_loop": lambda s, lines: networks.is_loop(s.graph, s.board, _lines(lines)),
    "linked": _of_lines(_are_linked),
    "goes": _of_lines(_goes),
    "arm": _by_cases(_arm),
    "degree": _of_lines(_degree),
    "exits": _of_lines(_exits),
    "straight": _of_lines(partial(_bends, turning=False)),
    "turns": _of_lines(partial(_bends, turning=True)),
    "grid": _by_cases(_grid),
    **{name: _geometric(name) for name in geometry.FUNCTIONS},
}


def call_builtin(scope: Scope, name: str, arguments: Sequence[Term]) -> Term:
    function = FUNCTIONS[name]
    if not any(map(must_split, arguments)):
        return function(scope, *arguments)
    memo = scope.memo  # neighbouring cells ask about the same groups again and again

    def once(*cases: Term) -> Term:
        key = (name, cases)
        if key not in memo:
            memo[key] = function(scope, *cases)
        return memo[key]

    whole = (name, tuple(arguments))
    if whole not in memo:
        memo[whole] = split_arguments(scope.graph, once, arguments)
    return memo[whole]
