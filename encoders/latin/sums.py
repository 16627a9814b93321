"""Sums of numbers that must differ, as in Kakuro: only a few sets of values make such a total.

The sum is replaced by "the values used are one of those sets", which is the same thing wherever the
all-different holds.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Bool, Lit, negate, settled
from pzc.compiler.graph.nodes import AllDifferent, DigitSum
from pzc.compiler.graph.numbers import OneHot, Sum

MOST_SUBSETS = 1000
# For each truth of an all-different: which item it is about, and the value that it stands for.
_Cases = dict[Bool, tuple[int, object]]


def expand_digit_sums(graph: Graph) -> None:
    """Takes all the constraints, and replaces each `DigitSum` by sets of values or a totalizer."""
    sums = [(lit, lit.node) for lit in graph.macros if type(lit.node) is DigitSum]
    demands = _demands_by_truth(graph) if sums else {}
    for lit, node in sums:
        graph.begin(node.origin)
        meaning = _by_subsets(graph, node, demands)
        if meaning is None:
            digits = [OneHot(graph, dict(options)) for options in node.summands]
            meaning = Sum(graph, 0, dict.fromkeys(digits, 1)).between(node.total, node.total)
        else:
            graph.note_choice(node.origin.statement.name, "sets of digits")
        graph.replace(lit, meaning)


def _demands_by_truth(graph: Graph) -> dict[Bool, list[_Cases]]:
    found: dict[Bool, list[_Cases]] = {}
    for lits, _ in graph.constraints:
        if len(lits) == 1 and type(node := lits[0].node) is AllDifferent and lits[0].positive:
            cases: _Cases = {
                truth: (i, value)
                for i, item in enumerate(node.items)
                for value, truth in item
                if type(truth) is Lit
            }
            for truth in cases:
                found.setdefault(truth, []).append(cases)
    return found


def _by_subsets(graph: Graph, node: DigitSum, demands: dict[Bool, list[_Cases]]) -> Bool | None:
    unknown: list[dict[int, Bool]] = []
    total = node.total
    for summand in node.summands:
        options: dict[int, Bool] = {
            v: t for v, truth in summand if (t := settled(truth)) is not False
        }
        if True in options.values():
            total -= next(value for value, truth in options.items() if truth is True)
        else:
            unknown.append(options)
    if len(unknown) < 2 or not all(unknown):
        return None
    values = tuple(sorted({value for options in unknown for value in options}))
    candidates = demands.get(next(iter(unknown[0].values())), ())
    if comb(len(values), len(unknown)) > MOST_SUBSETS or not any(
        _must_differ(unknown, cases) for cases in candidates
    ):
        return None
    subsets = _subsets(values, len(unknown), total)
    used = {v: graph.any_of([options.get(v, False) for options in unknown]) for v in values}
    return graph.all_of(list(_one_of(graph, used, subsets))) if subsets else False


def _must_differ(unknown: list[dict[int, Bool]], cases: _Cases) -> bool:
    """Whether each of the numbers is, value for value, another item of the all-different."""
    items = set()
    for options in unknown:
        item = cases.get(next(iter(options.values())), (-1, None))[0]
        if item in items or any(cases.get(t) != (item, value) for value, t in options.items()):
            return False
        items.add(item)
    return True


@lru_cache(maxsize=4096)
def _subsets(values: tuple[int, ...], size: int, total: int) -> list[frozenset[int]]:
    return [frozenset(some) for some in combinations(values, size) if sum(some) == total]


def _one_of(
    graph: Graph, used: dict[int, Bool], subsets: Sequence[frozenset[int]]
) -> Iterator[Bool]:
    always, ever = frozenset.intersection(*subsets), frozenset.union(*subsets)
    yield from (negate(truth) for value, truth in used.items() if value not in ever)
    yield from (used[value] for value in sorted(always))
    varying = [(value, used[value]) for value in sorted(ever - always)]
    yield graph.any_of(
        [
            graph.all_of([truth if value in subset else negate(truth) for value, truth in varying])
            for subset in subsets
        ]
    )
