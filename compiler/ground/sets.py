"""The algebra of sets. Results are remembered, so that one set has one identity."""

from pzc.compiler.graph.graph import Graph, memoized
from pzc.compiler.graph.literals import Bool, negate, settled
from pzc.compiler.ground.cases import alternatives_of, listed_cases
from pzc.compiler.ground.collections import (
    AnySet,
    Members,
    SetOf,
    SetTerm,
    domain_of,
    entries_of,
    fixed_set,
    is_set,
    make_set,
    member,
    members_of,
)
from pzc.compiler.ground.terms import Term, are_fixed, is_fixed
from pzc.compiler.model.values import Place, Value, ordered
from pzc.grammar.diagnostics import error


def as_set(graph: Graph, value: Term) -> SetTerm:
    if is_set(value):
        return value
    if type(value) is tuple and are_fixed(value):
        return frozenset(value) - {None}
    entries = entries_of(value)
    places: Members = {item: truth for truth, item in entries if type(item) is Place}
    if len(places) == len(entries):  # each comes once, as in `set(c for c in cells if ...)`
        return make_set(graph, {place: settled(truth) for place, truth in places.items()})
    found: dict[Value, list[Bool]] = {}
    for truth, item in entries:
        if type(item) is Place:
            found.setdefault(item, []).append(truth)
            continue
        for inner, case in alternatives_of(listed_cases(graph, item)):
            if not is_fixed(case):
                raise error("E0504", "a set cannot hold lists or sets that depend on the answer")
            if case is not None:
                found.setdefault(case, []).append(graph.both(truth, inner))
    return make_set(graph, {case: graph.any_of(truths) for case, truths in found.items()})


class PartOfGroup(AnySet):
    """A set whose members are worked out only when needed, and that can be narrowed before."""

    def narrowed(self, other: SetTerm, keep: bool) -> "PartOfGroup":
        raise NotImplementedError


def combine(graph: Graph, sign: str, left: Term, right: Term) -> SetTerm:
    """`and`, `or` or `-`."""
    a, b = as_set(graph, left), as_set(graph, right)
    return _combined(graph, sign, a, b, domain_of(a) if domain_of(a) is not None else domain_of(b))


@memoized
def _combined(graph: Graph, sign: str, a: SetTerm, b: SetTerm, domain: SetTerm | None) -> SetTerm:
    if isinstance(a, frozenset) and isinstance(b, frozenset):
        return fixed_set(a & b if sign == "and" else a | b if sign == "or" else a - b, domain)
    if sign == "and" and isinstance(b, PartOfGroup) and not isinstance(a, PartOfGroup):
        a, b = b, a
    if isinstance(a, PartOfGroup) and sign != "or" and not isinstance(b, PartOfGroup):
        narrowed = a.narrowed(b, sign == "and")
        narrowed.domain = domain
        return narrowed
    if sign == "and" and _breadth(b) < _breadth(a):
        a, b = b, a
    left = members_of(a)
    graph.spend(len(left))
    if sign == "and":
        members = {key: graph.both(truth, member(b, key)) for key, truth in left.items()}
    elif sign == "-":
        members = {key: graph.both(truth, negate(member(b, key))) for key, truth in left.items()}
    else:
        members = dict(left)
        for key, truth in members_of(b).items():
            members[key] = graph.either(left.get(key, False), truth)
    return make_set(graph, members, domain)


def _breadth(value: SetTerm) -> int:
    return len(value.members if isinstance(value, AnySet) else value)


def complement(graph: Graph, value: SetTerm, cells: SetTerm) -> SetTerm:
    domain = domain_of(value)
    return _rest(graph, value, cells if domain is None else domain, domain)


@memoized
def _rest(graph: Graph, value: SetTerm, whole: SetTerm, domain: SetTerm | None) -> SetTerm:
    if type(value) is SetOf and isinstance(whole, frozenset):
        held = value.members
        return make_set(
            graph, {key: negate(held.get(key, False)) for key in ordered(whole)}, domain
        )
    return _combined(graph, "-", whole, value, domain)


def included(graph: Graph, a: SetTerm, b: SetTerm) -> Bool:
    if isinstance(a, frozenset) and isinstance(b, frozenset):
        return a <= b
    return graph.all_of([graph.implies(t, member(b, key)) for key, t in members_of(a).items()])


def equal_sets(graph: Graph, a: SetTerm, b: SetTerm) -> Bool:
    if isinstance(a, frozenset) and isinstance(b, frozenset):
        return a == b
    left, right = members_of(a), members_of(b)
    graph.spend(len(left) + len(right))
    return graph.all_of(
        [graph.agree(truth, right.get(key, False)) for key, truth in left.items()]
        + [negate(truth) for key, truth in right.items() if key not in left]
    )
