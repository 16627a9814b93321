"""Equality, order and membership between any two values."""

from collections import Counter
from collections.abc import Collection
from itertools import combinations

from pzc.compiler.graph.graph import Bit, Graph, Truth, negate
from pzc.compiler.ground.arithmetic import Quotient, at_most, equal_numbers
from pzc.compiler.ground.branching import (
    alternatives_of,
    has_cases,
    is_numeric,
    listed_cases,
    split,
    spread,
    spread_fully,
)
from pzc.compiler.ground.collections import (
    BagOf,
    Entries,
    FixedParts,
    Items,
    Mapping,
    entries_of,
    is_collection,
    is_set,
    make_bag,
    make_list,
)
from pzc.compiler.ground.numbers import at_least, count_true, equals, same_case, weighted_sum
from pzc.compiler.ground.sets import as_set, equal_sets, included, member
from pzc.compiler.ground.unknowns import (
    Choice,
    Scalar,
    Symbolic,
    Union,
    cases_of,
    is_fixed,
    must_split,
)
from pzc.compiler.model.values import UNKNOWN, Bag, Place, Value
from pzc.grammar.diagnostics import error

_ORDERED = frozenset({tuple, Bag, FixedParts})


class Comparable(Symbolic):
    """A value that knows its own equality: a shape, a partition or lines."""

    def equals(self, other: Value) -> Truth:
        raise NotImplementedError

    def is_among(self, options: tuple[Value, ...]) -> Truth:
        return self.graph.any_of([self.equals(option) for option in options])


def equal(graph: Graph, a: Value, b: Value) -> Truth:
    if a is b:
        return True
    if type(b) is int or type(b) is str:
        if isinstance(a, Scalar):
            return a.eq(b)
        if type(a) is type(b):
            return bool(a == b)
    if is_fixed(a):
        if is_fixed(b):
            return bool(a == b) or (not _differ_plainly((a, b)) and equal_collections(graph, a, b))
        a, b = b, a
    if isinstance(a, Scalar) and is_fixed(b) and type(b) is not tuple and not _holds_set(b):
        return a.eq(b)
    if type(a) is Bit and type(b) in (Bit, bool):
        return graph.agree(a, b)
    if type(a) is Choice and type(b) is Choice and _differ_plainly([*a.options, *b.options]):
        return same_case(graph, a.options, b.options)
    if must_split(a) or must_split(b):
        truth: Truth = spread(graph, lambda x, y: equal(graph, x, y), (a, b))
        return truth
    if isinstance(a, Comparable):
        return a.equals(b)
    if isinstance(b, Comparable):
        return b.equals(a)
    if is_collection(a) and is_collection(b):
        return equal_collections(graph, a, b)
    if type(a) is Mapping and type(b) is Mapping:
        keys = {**a.values, **b.values}
        return graph.all_of([equal(graph, a.get(key), b.get(key)) for key in keys])
    if not (has_cases(a) and (has_cases(b) or is_fixed(b))):
        return False
    if all(is_numeric(x) or type(x) is Quotient for x in (a, b)):
        return equal_numbers(graph, a, b)
    return same_case(graph, cases_of(a), cases_of(b))


def _holds_set(value: Value) -> bool:
    if type(value) is tuple or type(value) is Bag:
        return any(map(_holds_set, value.items if type(value) is Bag else value))
    return is_set(value) or type(value) is FixedParts


def _differ_plainly(values: Collection[Value]) -> bool:
    """Whether Python's `==` settles which of these are equal. It holds no set equal to a list."""
    return _ORDERED.isdisjoint(map(type, values)) or not any(map(_holds_set, values))


def equal_collections(graph: Graph, a: Value, b: Value) -> Truth:
    if not (is_collection(a) and is_collection(b)) or _is_bag(a) != _is_bag(b):
        return False
    if _is_bag(a):
        return _compare_bags(graph, a, b, exactly=True)
    if is_set(a) or is_set(b):
        return equal_sets(graph, as_set(graph, a), as_set(graph, b))
    if type(a) is FixedParts and type(b) is FixedParts:
        return a.parts == b.parts
    if type(a) is tuple and type(b) is tuple:
        return len(a) == len(b) and graph.all_of(equal(graph, x, y) for x, y in zip(a, b))
    return _equal_lists(graph, entries_of(a), entries_of(b))


def _equal_lists(graph: Graph, left: Entries, right: Entries) -> Truth:
    """Whether the present items agree in order. `row[j]` says so of the rest from i and j."""
    graph.spend(len(left) * len(right))
    row: list[Truth] = [True] * (len(right) + 1)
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


def _is_bag(value: Value) -> bool:
    return type(value) in (Bag, BagOf)


def _compare_bags(graph: Graph, a: Value, b: Value, exactly: bool) -> Truth:
    """Equality or inclusion, by counting each value on both sides."""
    left, right = entries_of(a), entries_of(b)
    if not _differ_plainly(_possible_items([*left, *right])):
        return _compare_pairwise(graph, left, right, exactly)
    if exactly and type(b) is Bag:
        left, right = right, left
        a, b = b, a
    if type(a) is Bag:
        wanted = Counter(a.items)
        found: dict[Value, list[Truth]] = {value: [] for value in wanted}
        truths = []
        for truth, item in right:
            if is_fixed(item):
                hits: dict[Value, Truth] = {item: True} if item in wanted else {}
            else:
                hits = {value: equal(graph, item, value) for value in wanted}
            for value, hit in hits.items():
                found[value].append(graph.both(truth, hit))
            if exactly:
                truths.append(graph.implies(truth, graph.any_of(hits.values())))
        test = equals if exactly else at_least
        truths += [test(count_true(graph, found[value]), n) for value, n in wanted.items()]
        return graph.all_of(truths)
    tallies: dict[Value, list[tuple[Truth, int]]] = {}
    for entries, sign in ((left, -1), (right, 1)):
        for truth, item in entries:
            for inner, case in alternatives_of(listed_cases(graph, item)):
                if not is_fixed(case):
                    return _compare_pairwise(graph, left, right, exactly)
                tallies.setdefault(case, []).append((graph.both(truth, inner), sign))
    test = equals if exactly else at_least
    return graph.all_of([test(weighted_sum(graph, tally), 0) for tally in tallies.values()])


def _possible_items(entries: Entries) -> list[Value]:
    return [x for _, item in entries for x in (item.options if type(item) is Choice else (item,))]


def _compare_pairwise(graph: Graph, left: Entries, right: Entries, exactly: bool) -> Truth:
    """For items, such as shapes, whose possible values cannot be listed."""
    truths = []
    for present, value in [*left, *right] if exactly else left:
        tally = [
            (graph.both(truth, equal(graph, item, value)), sign)
            for entries, sign in ((left, -1), (right, 1))
            for truth, item in entries
        ]
        surplus = weighted_sum(graph, tally)
        truths.append(graph.implies(present, (equals if exactly else at_least)(surplus, 0)))
    return graph.all_of(truths)


def precedes(graph: Graph, a: Value, b: Value, strictly: bool) -> Truth:
    """`<` or `<=`."""
    truth: Truth
    if must_split(a) or must_split(b):
        truth = spread(graph, lambda x, y: precedes(graph, x, y, strictly), (a, b))
    elif a is None or b is None:
        truth = False
    elif type(a) is type(b) and type(a) in (int, Place, str):
        truth = a < b if strictly else a <= b
    elif is_collection(a) and is_collection(b):
        if _is_bag(a) or _is_bag(b):
            a, b = make_bag(graph, entries_of(a)), make_bag(graph, entries_of(b))
            truth = _compare_bags(graph, a, b, exactly=False)
        else:
            a, b = as_set(graph, a), as_set(graph, b)
            truth = included(graph, a, b)
        truth = graph.both(truth, negate(equal(graph, a, b))) if strictly else truth
    elif any(type(x) is Choice and not is_numeric(x) for x in (a, b)):
        truth = spread_fully(graph, lambda x, y: precedes(graph, x, y, strictly), (a, b))
    else:
        truth = at_most(graph, a, b, strictly)
    return truth


def contains(graph: Graph, whole: Value, item: Value) -> Truth:
    truth: Truth
    if type(whole) is tuple:
        graph.spend(len(whole) // 4)
    if is_set(whole) and is_fixed(item):
        truth = member(whole, item)
    elif is_set(whole) and (has_cases(item) or type(item) is tuple):
        truth = spread_fully(graph, lambda case: contains(graph, whole, case), (item,))
    elif must_split(whole):
        truth = split(graph, whole, lambda case: contains(graph, case, item))
    elif type(whole) is tuple and is_fixed(whole) and (is_fixed(item) or must_split(item)):
        truth = (
            split(graph, item, lambda case: contains(graph, whole, case))
            if must_split(item)
            else _is_listed(graph, item, whole)
        )
    elif isinstance(item, Comparable) and is_fixed(listed := make_list(graph, entries_of(whole))):
        truth = item.is_among(listed)
    else:
        truth = graph.any_of(graph.both(t, equal(graph, x, item)) for t, x in entries_of(whole))
    return truth


def _is_listed(graph: Graph, item: Value, whole: tuple[Value, ...]) -> Truth:
    if not is_collection(item) or item in whole:
        return item in whole
    is_flat = not any(is_collection(inner) for _, inner in entries_of(item))
    if is_flat and {type(item)}.issuperset(map(type, whole)):
        return False
    return graph.any_of(equal(graph, other, item) for other in whole)


def matches(graph: Graph, written: Value, actual: Value) -> Truth:
    """Equality, where a written `?` stands for anything but none."""
    if written is UNKNOWN:
        return negate(equal(graph, actual, None))
    if must_split(written) or (type(written) is Choice and UNKNOWN in written.options):
        truth: Truth = split(graph, written, lambda case: matches(graph, case, actual))
        return truth
    if not _has_wildcard(written):
        return equal(graph, actual, written)
    if must_split(actual):
        each: Truth = split(graph, actual, lambda case: matches(graph, written, case))
        return each
    if actual is None or not is_collection(actual) or _is_bag(written) != _is_bag(actual):
        return False
    if _is_bag(written):
        return _match_bags(graph, entries_of(written), actual)
    if type(written) is tuple and type(actual) is tuple:
        pairs = zip(written, actual)
        return len(written) == len(actual) and graph.all_of(matches(graph, *p) for p in pairs)
    if type(actual) is not tuple and not isinstance(actual, Items):
        raise error("E0504", "a clue with `?` in it needs a list or bag to match")
    patterns = [(truth, _Pattern(graph, item)) for truth, item in entries_of(written)]
    return _equal_lists(graph, patterns, entries_of(actual))


def _match_bags(graph: Graph, written: Entries, actual: Value) -> Truth:
    """Whether the written items can be paired off with actual ones that they match."""
    found = entries_of(actual)

    def surplus(offered: list[Truth], wanted: Entries) -> Value:
        return weighted_sum(graph, [(t, 1) for t in offered] + [(t, -1) for t, _ in wanted])

    truths = [equals(surplus([truth for truth, _ in found], written), 0)]
    known = [(truth, item) for truth, item in written if item is not UNKNOWN]
    if not any(_has_wildcard(item) for _, item in known):
        nones = [graph.both(truth, equal(graph, item, None)) for truth, item in found]
        expected = [(graph.both(truth, equal(graph, item, None)), item) for truth, item in known]
        truths.append(equals(surplus(nones, expected), 0))
        return graph.all_of([*truths, _compare_bags(graph, make_bag(graph, known), actual, False)])
    # Hall's condition: any few written items match at least as many actual ones.
    graph.spend(len(found) << len(written))
    for size in range(1, len(written) + 1):
        for some in combinations(written, size):
            offered = [
                graph.any_of(graph.all_of((here, t, matches(graph, w, item))) for t, w in some)
                for here, item in found
            ]
            truths.append(at_least(surplus(offered, some), 0))
    return graph.all_of(truths)


class _Pattern(Comparable):
    def __init__(self, graph: Graph, written: Value) -> None:
        self.graph = graph
        self.written = written

    def equals(self, other: Value) -> Truth:
        return matches(self.graph, self.written, other)


def _has_wildcard(written: Value) -> bool:
    if type(written) is Choice or type(written) is Union:
        return any(_has_wildcard(case) for _, case in alternatives_of(written))
    if type(written) in (tuple, Bag) or isinstance(written, Items):
        return any(_has_wildcard(item) for _, item in entries_of(written))
    return written is UNKNOWN


def distinct(graph: Graph, items: Value) -> Truth:
    entries = [(truth, item) for truth, item in entries_of(items) if item is not None]
    listable = all(is_fixed(x) or (has_cases(x) and type(x) is not Union) for _, x in entries)
    if not (listable and _differ_plainly(_possible_items(entries))):
        graph.spend(len(entries) ** 2)
        return graph.all_of(
            graph.any_of((negate(here), negate(there), equal(graph, a, None), negate(same)))
            for i, (here, a) in enumerate(entries)
            for there, b in entries[:i]
            if (same := equal(graph, a, b)) is not False
        )
    lists = []
    for truth, item in entries:
        cases = cases_of(item)
        if truth is not True:
            cases = {value: graph.both(truth, inner) for value, inner in cases.items()}
            cases[None] = True
        lists.append(tuple(cases.items()))
    if all(is_fixed(item) and truth is True for truth, item in entries):
        return len({item for _, item in entries}) == len(entries)
    node = graph.node("distinct", *lists)
    if isinstance(node, Bit):
        graph.on_demand[node] = lambda: _strike_taken_values(graph, lists)
    return node


def _strike_taken_values(graph: Graph, lists: list[tuple[tuple[Value, Truth], ...]]) -> None:
    taken = {
        value: cases
        for cases in lists
        for value, truth in cases
        if value is not None and (truth is True or (truth is not False and truth.value))
    }
    for cases in lists if taken else ():
        for value, truth in cases:
            if value in taken and taken[value] is not cases:
                if type(truth) is not Bit:
                    graph.require(not truth)
                elif truth.value is not False:
                    graph.require(truth.neg)
