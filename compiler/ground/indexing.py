"""`x[key]`."""

from pzc.compiler.graph.graph import Graph, negate, settled
from pzc.compiler.ground.branching import has_cases, join, split, spread, spread_fully
from pzc.compiler.ground.collections import (
    AnySet,
    FixedParts,
    Items,
    Mapping,
    SetOf,
    depth_of,
    domain_of,
    entries_of,
    is_collection,
    is_set,
    make_list,
)
from pzc.compiler.ground.equality import equal
from pzc.compiler.ground.groups import Grouping, SomeParts, part_of
from pzc.compiler.ground.lists import item_at
from pzc.compiler.ground.sets import member, members_of
from pzc.compiler.ground.unknowns import is_fixed, must_split
from pzc.compiler.model.values import Bag, Place, Value
from pzc.grammar.diagnostics import error

_PLACES = frozenset({Place})


def index(graph: Graph, base: Value, key: Value, certain: bool = True) -> Value:
    """`certain` is false inside a case that may never arise, where nothing may be an error."""
    kind = type(base)
    if type(key) is Place:
        if kind is SetOf:
            return settled(base.members.get(key, False))
        if kind is Mapping:
            return base.values.get(key)
        if kind is FixedParts:
            return part_of(base, key)
        if isinstance(base, frozenset):
            return key in base
    elif type(key) is tuple and key and type(key[0]) is Place and not _is_key(base, key):
        if kind is SetOf and _PLACES.issuperset(map(type, key)):
            members = base.members
            return tuple([members.get(place, False) for place in key])
        return tuple([index(graph, base, inner, certain) for inner in key])
    if must_split(base):
        return split(graph, base, lambda case: index(graph, case, key, False))
    if has_cases(key):
        return split(graph, key, lambda case: index(graph, base, case, False))
    if is_collection(key):
        if not _is_key(base, key):
            entries = entries_of(key)
            return make_list(
                graph, [(t, index(graph, base, k, certain and t is True)) for t, k in entries]
            )
        if not is_fixed(key):
            return _at_unknown_key(graph, base, key)
    if isinstance(base, Mapping):
        return base.get(key)
    if is_set(base):
        if key is None and certain:
            raise error(
                "E0507",
                "this looks up a place that is off the board",
                None,
                "write `place in S` if off the board should count as false",
            )
        return settled(member(base, key))
    if isinstance(base, (FixedParts, Grouping, SomeParts)):
        return part_of(base, key)
    if kind is Bag:
        return item_at(graph, base.items, key)
    if base is None or kind is tuple or isinstance(base, Items):
        return item_at(graph, base or (), key)
    raise error("E0504", "only a layer, set, partition or list can be indexed")


def index_many(graph: Graph, base: Value, keys: Value) -> Value:
    """Where the keys are known to be a list, so that `none` is an empty one."""
    if type(keys) is not tuple and (keys is None or must_split(keys)):
        return spread(graph, lambda whole, case: _at_all(graph, whole, case), (base, keys))
    return index(graph, base, keys)


def _at_all(graph: Graph, base: Value, keys: Value) -> Value:
    return () if keys is None and is_set(base) else index(graph, base, keys, False)


def _is_key(base: Value, key: Value) -> bool:
    """Whether a list or set is one key, rather than several."""
    if isinstance(base, Mapping):
        depth = base.key_depth
    elif is_set(base) and (domain := domain_of(base)) is not None:
        depth = depth_of(next(iter(domain.members if isinstance(domain, AnySet) else domain), None))
    else:
        return False
    return depth > 0 and depth_of(key) <= depth


def _at_unknown_key(graph: Graph, base: Value, key: Value) -> Value:
    if type(key) is tuple and all(is_fixed(item) or has_cases(item) for item in key):
        return spread_fully(graph, lambda case: index(graph, base, case, False), (key,))
    found = [
        (equal(graph, key, known), index(graph, base, known))
        for known in (base.keys() if isinstance(base, Mapping) else members_of(base))
        if is_collection(known) and is_set(known) == is_set(key)
    ]
    missing = negate(graph.any_of([truth for truth, _ in found]))
    return join(graph, [*found, (missing, None if isinstance(base, Mapping) else False)])
