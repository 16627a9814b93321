"""`x[key]`."""

from collections.abc import Collection
from itertools import repeat
from typing import TypeGuard

from pzc.compiler.graph.graph import Graph, memoized
from pzc.compiler.graph.literals import negate, settled
from pzc.compiler.graph.structures import Network
from pzc.compiler.ground.cases import join, split, split_arguments, split_fully
from pzc.compiler.ground.collections import (
    AnySet,
    FixedParts,
    Items,
    SetOf,
    SetTerm,
    SymbolicMap,
    depth_of,
    domain_of,
    entries_of,
    is_collection,
    is_set,
    key_depth_of,
    make_list,
    member,
    members_of,
)
from pzc.compiler.ground.equality import equal
from pzc.compiler.ground.groups import Group, Grouping, NodeTable, PerMember, SomeParts, part_of
from pzc.compiler.ground.lists import item_at
from pzc.compiler.ground.terms import Term, has_cases, is_fixed, must_split, wrong
from pzc.compiler.model.values import Bag, Place, ordered
from pzc.grammar.diagnostics import error


def index(graph: Graph, base: Term, key: Term, certain: bool = True) -> Term:
    """`certain` is false inside a case that may never arise, where nothing may be an error."""
    if type(key) is Place:
        if type(base) is SetOf:
            return settled(base.members.get(key, False))
        if type(base) is SymbolicMap:
            return base.values.get(key)
        if type(base) is FixedParts:
            return part_of(base, key)
        if isinstance(base, frozenset):
            return key in base
    elif type(key) is tuple and key and type(key[0]) is Place and not _is_key(base, key):
        return _at_places(graph, base, key, certain)
    elif (
        type(key) is frozenset  # such as a room
        and type(base) in (SetOf, SymbolicMap)
        and not _is_key(base, key)
        and _are_places(key)
    ):
        return _at_places(graph, base, ordered(key), certain)
    if must_split(base):
        return split(graph, base, lambda case: index(graph, case, key, False))
    if has_cases(key):
        return split(graph, key, lambda case: index(graph, base, case, False))
    if is_collection(key) and not _is_key(base, key):
        if type(key) is Group and key.network.by_edges and isinstance(base, (SetOf, frozenset)):
            return PerMember(key, _membership(graph, base, key.network))
        entries = entries_of(key)
        return make_list(
            graph, [(t, index(graph, base, k, certain and t is True)) for t, k in entries]
        )
    if type(base) is Bag:
        return item_at(graph, base.items, key)
    if base is None or type(base) is tuple or isinstance(base, Items):
        return item_at(graph, base or (), key)
    if not is_fixed(key):
        if is_collection(key) and isinstance(base, (SymbolicMap, AnySet, frozenset)):
            return _at_unknown_key(graph, base, key)
        raise wrong("a key", key)
    if isinstance(base, SymbolicMap):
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
    raise wrong("a layer, set, partition or list", base)


def _are_places(keys: Collection[Term]) -> TypeGuard[Collection[Place]]:
    return {Place}.issuperset(map(type, keys))


def _at_places(graph: Graph, base: Term, places: tuple[Term, ...], certain: bool) -> Term:
    if _are_places(places):
        if type(base) is SetOf:
            return tuple(map(base.members.get, places, repeat(False)))
        if type(base) is SymbolicMap:
            return tuple(map(base.values.get, places))
    return tuple([index(graph, base, inner, certain) for inner in places])


@memoized
def _membership(graph: Graph, base: SetTerm, network: Network) -> NodeTable:
    return NodeTable(graph, {node: (True, member(base, node)) for node in network.nodes})


def index_many(graph: Graph, base: Term, keys: Term) -> Term:
    """Where the keys are known to be a list, so that `none` is an empty one."""
    if type(keys) is not tuple and (keys is None or must_split(keys)):
        return split_arguments(graph, lambda whole, case: _at_all(graph, whole, case), (base, keys))
    return index(graph, base, keys)


def _at_all(graph: Graph, base: Term, keys: Term) -> Term:
    return () if keys is None and is_set(base) else index(graph, base, keys, False)


def _is_key(base: Term, key: Term) -> bool:
    """Whether a list or set is one key, rather than several."""
    if isinstance(base, SymbolicMap) or type(base) is SetOf:
        depth = base.key_depth
    elif is_set(base) and (domain := domain_of(base)) is not None:
        depth = key_depth_of(domain)
    else:
        return False
    return depth > 0 and depth_of(key) <= depth


def _at_unknown_key(graph: Graph, base: SymbolicMap | SetTerm, key: Term) -> Term:
    if type(key) is tuple and all(is_fixed(item) or has_cases(item) for item in key):
        return split_fully(graph, lambda case: index(graph, base, case, False), (key,))
    found = [
        (equal(graph, key, known), index(graph, base, known))
        for known in (base.keys() if isinstance(base, SymbolicMap) else members_of(base))
        if is_collection(known) and is_set(known) == is_set(key)
    ]
    missing = negate(graph.any_of([truth for truth, _ in found]))
    return join(graph, [*found, (missing, None if isinstance(base, SymbolicMap) else False)])
