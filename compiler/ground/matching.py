"""Whether what is measured matches a written clue, which may have `?` in it."""

from functools import partial
from itertools import combinations

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Bool, negate
from pzc.compiler.graph.numbers import at_least, equals, weighted_sum
from pzc.compiler.graph.symbolic import Number
from pzc.compiler.ground.cases import (
    alternatives_of,
    split,
    split_truth,
)
from pzc.compiler.ground.collections import (
    Items,
    entries_of,
    is_collection,
    make_bag,
)
from pzc.compiler.ground.equality import Comparable, compare_bags, equal, equal_lists, is_bag
from pzc.compiler.ground.runs import Runs
from pzc.compiler.ground.terms import (
    ATOMS,
    Choice,
    Entries,
    Term,
    Union,
    must_split,
    truth_of,
    wrong,
)
from pzc.compiler.model.values import UNKNOWN, Bag


def matches(graph: Graph, written: Term, actual: Term) -> Bool:
    """Equality, where a written `?` stands for anything but none."""
    if type(written) in ATOMS:
        return equal(graph, actual, written)
    if written is UNKNOWN:
        return negate(equal(graph, actual, None))
    if must_split(written) or (type(written) is Choice and UNKNOWN in written.options):
        return truth_of(split(graph, written, lambda case: matches(graph, case, actual)))
    if not _has_wildcard(written):
        return equal(graph, actual, written)
    if must_split(actual):
        return split_truth(graph, partial(matches, graph, written), actual)
    if actual is None or not is_collection(actual) or is_bag(written) != is_bag(actual):
        return False
    if is_bag(written):
        return _match_bags(graph, entries_of(written), actual)
    if type(written) is tuple and type(actual) is tuple:
        pairs = zip(written, actual)
        return len(written) == len(actual) and graph.all_of(matches(graph, *p) for p in pairs)
    if type(actual) is Runs and type(written) is tuple and _are_lengths(written):
        return actual.have_lengths(written)
    if type(actual) is not tuple and not isinstance(actual, Items):
        raise wrong("a list or bag, to match a clue with `?` in it", actual)
    patterns = [(truth, _Pattern(graph, item)) for truth, item in entries_of(written)]
    return equal_lists(graph, patterns, entries_of(actual))


def _are_lengths(written: tuple[Term, ...]) -> bool:
    return all(type(item) is int or item is UNKNOWN for item in written)


def _match_bags(graph: Graph, written: Entries, actual: Term) -> Bool:
    """Whether the written items can be paired off with actual ones that they match."""
    found = entries_of(actual)

    def surplus(offered: list[Bool], wanted: Entries) -> int | Number:
        return weighted_sum(graph, [(t, 1) for t in offered] + [(t, -1) for t, _ in wanted])

    truths = [equals(surplus([truth for truth, _ in found], written), 0)]
    known = [(truth, item) for truth, item in written if item is not UNKNOWN]
    if not any(_has_wildcard(item) for _, item in known):
        nones = [graph.both(truth, equal(graph, item, None)) for truth, item in found]
        expected = [(graph.both(truth, equal(graph, item, None)), item) for truth, item in known]
        truths.append(equals(surplus(nones, expected), 0))
        return graph.all_of([*truths, compare_bags(graph, make_bag(graph, known), actual, False)])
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
    def __init__(self, graph: Graph, written: Term) -> None:
        self.graph = graph
        self.written = written

    def equals(self, other: Term) -> Bool:
        return matches(self.graph, self.written, other)


def _has_wildcard(written: Term) -> bool:
    if type(written) is Choice or type(written) is Union:
        return any(_has_wildcard(case) for _, case in alternatives_of(written))
    if type(written) in (tuple, Bag) or isinstance(written, Items):
        return any(_has_wildcard(item) for _, item in entries_of(written))
    return written is UNKNOWN
