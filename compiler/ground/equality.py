"""Equality, order and membership between any two values."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Bool, Lit, negate
from pzc.compiler.graph.nodes import AllDifferent
from pzc.compiler.graph.numbers import at_least, count_true, equals, same_case, weighted_sum
from pzc.compiler.graph.symbolic import Scalar, Symbolic
from pzc.compiler.ground.arithmetic import (
    Quotient,
    at_most,
    equal_numbers,
    has_many_values,
    is_among_numbers,
)
from pzc.compiler.ground.cases import (
    alternatives_of,
    is_numeric,
    listed_cases,
    split,
    split_fully,
    split_truth,
)
from pzc.compiler.ground.collections import (
    BagOf,
    FixedParts,
    SymbolicMap,
    entries_of,
    is_collection,
    is_set,
    make_bag,
    make_list,
    member,
)
from pzc.compiler.ground.sets import as_set, equal_sets, included
from pzc.compiler.ground.terms import (
    ATOMS,
    Choice,
    Entries,
    Term,
    Union,
    are_fixed,
    cases_of,
    has_cases,
    is_fixed,
    must_split,
    truth_of,
)
from pzc.compiler.model.values import Bag, Place, Value

_ORDERED = frozenset({tuple, Bag, FixedParts})


class Comparable(Symbolic):
    """A value that knows its own equality: a shape, a partition or lines."""

    def equals(self, other: Term) -> Bool:
        raise NotImplementedError

    def is_among(self, options: Sequence[Term]) -> Bool:
        return self.graph.any_of([self.equals(option) for option in options])


def equal(graph: Graph, a: Term, b: Term) -> Bool:
    if type(b) in ATOMS:
        if type(a) in ATOMS:
            return a == b
        if isinstance(a, Scalar):
            return a.eq(b)  # type: ignore[arg-type]  # an atom is a value
    elif a is b:
        return True
    if is_fixed(a):
        if is_fixed(b):
            return bool(a == b) or (not _differ_plainly((a, b)) and equal_collections(graph, a, b))
        a, b = b, a
    if isinstance(a, Scalar) and type(b) is not tuple and not _holds_set(b) and is_fixed(b):
        return a.eq(b)
    if type(a) is Lit and isinstance(b, (Lit, bool)):
        return graph.agree(a, b)
    if type(a) is Choice and type(b) is Choice and _differ_plainly([*a.options, *b.options]):
        return same_case(graph, a.options, b.options)
    if must_split(a) or must_split(b):
        return split_truth(graph, partial(equal, graph), a, b)
    if isinstance(a, Comparable):
        return a.equals(b)
    if isinstance(b, Comparable):
        return b.equals(a)
    if is_collection(a) and is_collection(b):
        return equal_collections(graph, a, b)
    if type(a) is SymbolicMap and type(b) is SymbolicMap:
        keys = {**a.values, **b.values}
        return graph.all_of([equal(graph, a.get(key), b.get(key)) for key in keys])
    if not (has_cases(a) and (has_cases(b) or is_fixed(b))):
        return False
    if all(is_numeric(x) or type(x) is Quotient for x in (a, b)):
        return equal_numbers(graph, a, b)
    return same_case(graph, cases_of(a), cases_of(b))


def _holds_set(value: Term) -> bool:
    if type(value) is tuple or type(value) is Bag:
        return any(map(_holds_set, value.items if type(value) is Bag else value))
    return is_set(value) or type(value) is FixedParts


def _differ_plainly(values: Collection[Term]) -> bool:
    """Whether Python's `==` settles which of these are equal. It holds no set equal to a list."""
    return _ORDERED.isdisjoint(map(type, values)) or not any(map(_holds_set, values))


def equal_collections(graph: Graph, a: Term, b: Term) -> Bool:
    if not (is_collection(a) and is_collection(b)) or is_bag(a) != is_bag(b):
        return False
    if is_bag(a):
        return compare_bags(graph, a, b, exactly=True)
    if is_set(a) or is_set(b):
        return equal_sets(graph, as_set(graph, a), as_set(graph, b))
    if type(a) is FixedParts and type(b) is FixedParts:
        return a.parts == b.parts
    if type(a) is tuple and type(b) is tuple:
        return len(a) == len(b) and graph.all_of(equal(graph, x, y) for x, y in zip(a, b))
    return equal_lists(graph, entries_of(a), entries_of(b))


def equal_lists(graph: Graph, left: Entries, right: Entries) -> Bool:
    """Whether the present items agree in order. `row[j]` says so of the rest from i and j."""
    graph.spend(len(left) * len(right))
    row: list[Bool] = [True] * (len(right) + 1)
    for j in reversed(range(len(right))):
        row[j] = graph.both(negate(right[j][0]), row[j + 1])
    for here, item in reversed(left):
        below, row = row, [False] * (len(right) + 1)
        row[-1] = graph.both(negate(here), below[-1])
        for j in reversed(range(len(right))):
            there, other = right[j]
            matched = below[j + 1] is not False and graph.both(
                equal(graph, item, other), below[j + 1]
            )
            row[j] = graph.all_of(
                (
                    graph.either(here, below[j]),
                    graph.any_of((negate(here), there, row[j + 1])),
                    graph.any_of((negate(here), negate(there), matched)),
                )
            )
    return row[0]


def is_bag(value: Term) -> bool:
    return isinstance(value, (Bag, BagOf))


def compare_bags(graph: Graph, a: Term, b: Term, exactly: bool) -> Bool:
    """Equality or inclusion, by counting each value on both sides."""
    left, right = entries_of(a), entries_of(b)
    if not _differ_plainly(_possible_items([*left, *right])):
        return _compare_pairwise(graph, left, right, exactly)
    if exactly and type(b) is Bag:
        left, right = right, left
        a, b = b, a
    if type(a) is Bag:
        wanted = Counter(a.items)
        found: dict[Value, list[Bool]] = {value: [] for value in wanted}
        truths = []
        for truth, item in right:
            if is_fixed(item):
                hits: dict[Value, Bool] = {item: True} if item in wanted else {}
            else:
                hits = {value: equal(graph, item, value) for value in wanted}
            for value, hit in hits.items():
                found[value].append(graph.both(truth, hit))
            if exactly:
                truths.append(graph.implies(truth, graph.any_of(hits.values())))
        test = equals if exactly else at_least
        truths += [test(count_true(graph, found[value]), n) for value, n in wanted.items()]
        return graph.all_of(truths)
    sums: dict[Value, list[tuple[Bool, int]]] = {}
    for entries, sign in ((left, -1), (right, 1)):
        for truth, item in entries:
            for inner, case in alternatives_of(listed_cases(graph, item)):
                if not is_fixed(case):
                    return _compare_pairwise(graph, left, right, exactly)
                sums.setdefault(case, []).append((graph.both(truth, inner), sign))
    test = equals if exactly else at_least
    return graph.all_of([test(weighted_sum(graph, terms), 0) for terms in sums.values()])


def _possible_items(entries: Entries) -> list[Term]:
    return [x for _, item in entries for x in (item.options if type(item) is Choice else (item,))]


def _compare_pairwise(graph: Graph, left: Entries, right: Entries, exactly: bool) -> Bool:
    """For items, such as shapes, whose possible values cannot be listed."""
    truths = []
    for present, value in [*left, *right] if exactly else left:
        terms = [
            (graph.both(truth, equal(graph, item, value)), sign)
            for entries, sign in ((left, -1), (right, 1))
            for truth, item in entries
        ]
        surplus = weighted_sum(graph, terms)
        truths.append(graph.implies(present, (equals if exactly else at_least)(surplus, 0)))
    return graph.all_of(truths)


def precedes(graph: Graph, a: Term, b: Term, strictly: bool) -> Bool:
    """`<` or `<=`."""
    if type(a) is int and type(b) is int:
        return a < b if strictly else a <= b
    if must_split(a) or must_split(b):
        return split_truth(graph, partial(precedes, graph, strictly=strictly), a, b)
    if a is None or b is None:
        return False
    if type(a) is Place and type(b) is Place:
        return a < b if strictly else a <= b
    if type(a) is str and type(b) is str:
        return a < b if strictly else a <= b
    if is_collection(a) and is_collection(b):
        if is_bag(a) or is_bag(b):
            a, b = make_bag(graph, entries_of(a)), make_bag(graph, entries_of(b))
            truth = compare_bags(graph, a, b, exactly=False)
        else:
            a, b = as_set(graph, a), as_set(graph, b)
            truth = included(graph, a, b)
        return graph.both(truth, negate(equal(graph, a, b))) if strictly else truth
    if any(type(x) is Choice and not is_numeric(x) for x in (a, b)):
        return truth_of(split_fully(graph, partial(precedes, graph, strictly=strictly), (a, b)))
    return at_most(graph, a, b, strictly)


def contains(graph: Graph, whole: Term, item: Term) -> Bool:
    if isinstance(item, Scalar) and isinstance(whole, tuple | frozenset) and has_many_values(item):
        numbers = [n for n in whole if type(n) is int]
        if len(numbers) == len(whole):
            return is_among_numbers(graph, item, set(numbers))
    if is_set(whole):
        if is_fixed(item):
            return member(whole, item)
        if has_cases(item) or type(item) is tuple:
            cases = listed_cases(graph, item)
            if has_cases(cases):
                return truth_of(split(graph, cases, partial(contains, graph, whole)))
    if must_split(whole):
        return split_truth(graph, lambda case: contains(graph, case, item), whole)
    if type(whole) is tuple:
        graph.spend(len(whole) // 4)
        if is_fixed(item) and are_fixed(whole):
            return _is_listed(graph, item, whole)
        if type(item) is Choice and item.compound and ATOMS.issuperset(map(type, whole)):
            return truth_of(split(graph, item, frozenset(whole).__contains__))
        if must_split(item) and are_fixed(whole):
            return split_truth(graph, partial(contains, graph, tuple(whole)), item)
    entries = entries_of(whole)
    if isinstance(item, Comparable):
        listed = make_list(graph, entries)
        if type(listed) is tuple and are_fixed(listed):
            return item.is_among(listed)
    return graph.any_of(graph.both(truth, equal(graph, x, item)) for truth, x in entries)


def _is_listed(graph: Graph, item: Term, whole: Sequence[Term]) -> Bool:
    if not is_collection(item) or item in whole:
        return item in whole
    is_flat = not any(is_collection(inner) for _, inner in entries_of(item))
    if is_flat and {type(item)}.issuperset(map(type, whole)):
        return False
    return graph.any_of(equal(graph, other, item) for other in whole)


def distinct(graph: Graph, items: Term) -> Bool:
    entries = [(truth, item) for truth, item in entries_of(items) if item is not None]
    if not _are_listable(entries):
        graph.spend(len(entries) ** 2)
        return graph.all_of(
            graph.any_of((negate(here), negate(there), equal(graph, a, None), negate(same)))
            for i, (here, a) in enumerate(entries)
            for there, b in entries[:i]
            if (same := equal(graph, a, b)) is not False
        )
    if all(type(item) in ATOMS for _, item in entries):  # only those that repeat can clash
        copies = Counter([item for _, item in entries])
        entries = [entry for entry in entries if copies[entry[1]] > 1]
    lists = []
    for truth, item in entries:
        cases = item.options if type(item) is Choice else cases_of(item)
        if truth is not True:
            cases = {value: graph.both(truth, inner) for value, inner in cases.items()}
            cases[None] = True
        lists.append(tuple(cases.items()))
    if all(truth is True and is_fixed(item) for truth, item in entries):
        return len({item for _, item in entries}) == len(entries)
    return graph.node(AllDifferent, tuple(lists))


def _are_listable(entries: Entries) -> bool:
    """Whether each item has a short list of cases, and `==` tells the cases apart."""
    others = [
        (truth, item)
        for truth, item in entries
        if type(item) not in ATOMS and (type(item) is not Choice or item.compound)
    ]
    return all(
        is_fixed(x) or (has_cases(x) and type(x) is not Union and not has_many_values(x))
        for _, x in others
    ) and _differ_plainly(_possible_items(others))
