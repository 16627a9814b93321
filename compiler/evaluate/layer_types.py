"""Checks that an assignment gives each layer a value of its type."""

from collections.abc import Iterator

from pzc.compiler.evaluate.board_view import neighbour_table
from pzc.compiler.evaluate.closures import compiled
from pzc.compiler.evaluate.groups import components
from pzc.compiler.evaluate.operators import contains
from pzc.compiler.evaluate.plain import as_set
from pzc.compiler.evaluate.scope import PLACE_KINDS, Scope
from pzc.compiler.model.genre import Layer
from pzc.compiler.model.values import Drawing, Partition, Value, expect_map, ordered

Breach = tuple[Value, str]  # where, and what must hold there


def violations(scope: Scope, layer: Layer) -> Iterator[Breach]:
    found = scope.assignment.get(scope.prefix + layer.name)
    if found is None:
        scope.member(layer.name)  # an error, unless the layer may be none
    if layer.domain is None:
        yield from _value_violations(scope, layer, None, found)
        return
    keys = scope.spots(layer.name, layer.domain, layer.frame)
    is_set = layer.type.kind == "bool" and not layer.type.optional
    if found is not None and not isinstance(found, frozenset if is_set else dict):
        yield None, "has a value at each of its keys"
        return
    entries = expect_map(found or {})
    for key in ordered(entries.keys() - keys):
        yield key, "has no value outside its domain"
    if not is_set:
        for key in keys.listed:
            yield from _value_violations(scope, layer, key, entries.get(key))


def _value_violations(scope: Scope, layer: Layer, key: Value, found: Value) -> Iterator[Breach]:
    kind = layer.type.kind
    if found is None and layer.type.optional:
        return
    if kind == "partition" and isinstance(found, Partition):
        yield from _partition_violations(scope, as_set(scope.type_source(layer, key)), found)
    elif kind == "lines" and isinstance(found, Drawing):
        yield from _line_violations(scope, layer, key, found)
    elif not _is_allowed(scope, layer, key, found):
        yield key, "takes a value of its type"


def _is_allowed(scope: Scope, layer: Layer, key: Value, found: Value) -> bool:
    kind = layer.type.kind
    if kind == "among":
        return contains(found, scope.type_source(layer, key))
    if kind in PLACE_KINDS:
        return found in scope.view.places(kind)
    if kind == "dir":
        return found in scope.puzzle.board.directions
    return kind == "bool" and isinstance(found, bool)


def _partition_violations(
    scope: Scope, members: frozenset[Value], found: Partition
) -> Iterator[Breach]:
    table = scope.view.usual_links(members)
    covered: set[Value] = set()
    for part in found.parts:
        if len(components(part, table).parts) != 1:
            yield next(iter(ordered(part)), None), "has connected parts"
        if not (part <= members and covered.isdisjoint(part)):
            for member in ordered((part & covered) | (part - members)):
                yield member, "divides just its own places, each into one part"
        covered |= part
    for member in ordered(members - covered):
        yield member, "leaves no place out"


def _line_violations(scope: Scope, layer: Layer, key: Value, found: Drawing) -> Iterator[Breach]:
    def option(name: str) -> Value:
        expr = layer.type.options.get(name)
        frame = scope.frame_at(layer.domain, layer.frame, key)
        return None if expr is None else compiled(expr)(scope, frame)

    members = as_set(scope.type_source(layer, key))
    allowed = scope.grouping.links(members, option("by"))
    for a, b in found.links:
        if not (a in members and b in members and b in allowed.get(a, ()) and a < b):
            yield a, "links only places that it may join"
    twice, joins = as_set(option("twice")), dict(found.joins)
    table = neighbour_table(found.links)
    for place, partners in table.items():
        if len(partners) > 2 and (len(partners) != 4 or place not in twice):
            yield place, "does not branch"
        elif len(partners) == 4 and joins.get(place) not in partners - {min(partners)}:
            yield place, "pairs up the links where four meet"
    for place, partner in found.joins:
        if len(table.get(place, ())) != 4 or joins[place] != partner:
            yield place, "pairs up links only where four meet"
