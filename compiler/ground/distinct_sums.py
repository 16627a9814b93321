"""Sums of numbers that the rules demand to differ: only a few sets of values make such a total.

That is known only once every rule is grounded, so until then the equation is a bare node.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb

from pzc.compiler.graph.graph import Bit, Graph, Truth, negate, settled
from pzc.compiler.ground.unknowns import OneHot

MOST_SUBSETS = 1000
_WAITING = "sums"
# For each truth of a `distinct`: which item it is about, and the value that it stands for.
_Cases = dict[Truth, tuple[int, object]]


def adds_up(
    graph: Graph, terms: tuple[OneHot, ...], total: int, plain: Callable[[], Truth]
) -> Truth:
    """`plain` gives the same truth, for terms that may repeat."""
    waiting = graph.shared.setdefault(_WAITING, {})
    if waiting is None:
        return plain()
    if (terms, total) not in waiting:
        waiting[terms, total] = graph.new("var", (None,)), plain
    return settled(waiting[terms, total][0])


def finish(graph: Graph) -> None:
    waiting, graph.shared[_WAITING] = graph.shared.get(_WAITING), None
    if not waiting:
        return
    demands = _demands_by_truth(graph)
    for (terms, total), (bit, plain) in waiting.items():
        graph.origin = bit.origin
        meaning = _by_subsets(graph, terms, total, demands)
        graph.define(bit, plain() if meaning is None else meaning)


def _demands_by_truth(graph: Graph) -> dict[Truth, list[_Cases]]:
    found: dict[Truth, list[_Cases]] = {}
    for bits, _ in graph.constraints:
        if len(bits) == 1 and bits[0].op == "distinct" and bits[0].positive:
            cases: _Cases = {
                truth: (i, value)
                for i, item in enumerate(bits[0].args)
                for value, truth in item
                if type(truth) is Bit
            }
            for truth in cases:
                found.setdefault(truth, []).append(cases)
    return found


def _by_subsets(
    graph: Graph, terms: tuple[OneHot, ...], total: int, demands: dict[Truth, list[_Cases]]
) -> Truth | None:
    unknown: list[dict[int, Truth]] = []
    for term in terms:
        options: dict[int, Truth] = {
            v: t for v, truth in term.options.items() if (t := settled(truth)) is not False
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


def _must_differ(unknown: list[dict[int, Truth]], cases: _Cases) -> bool:
    """Whether each of the numbers is, value for value, another item of the `distinct`."""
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
    graph: Graph, used: dict[int, Truth], subsets: Sequence[frozenset[int]]
) -> Iterator[Truth]:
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
