"""The built-ins on lists."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations, groupby, product
from typing import TypeGuard

from pzc.compiler.graph.graph import Graph, memoized
from pzc.compiler.graph.literals import Bool, Lit, negate, settled
from pzc.compiler.graph.numbers import at_least, count_true, leading_count
from pzc.compiler.graph.symbolic import Symbolic
from pzc.compiler.ground.cases import alternatives_of, join, listed_cases, split, split_arguments
from pzc.compiler.ground.collections import BagOf, entries_of, is_set, make_list
from pzc.compiler.ground.equality import contains
from pzc.compiler.ground.runs import Runs
from pzc.compiler.ground.terms import (
    Entries,
    Term,
    TruthTable,
    are_fixed,
    has_cases,
    is_fixed,
    truth_of,
    wrong,
)
from pzc.compiler.model.values import Place, Value, ordered
from pzc.grammar.diagnostics import error

TABLE_INPUTS = 8
_TRUTHS = frozenset({Lit, bool})


class Lambda(Symbolic):
    """A function that is written as an argument."""

    def __init__(self, call: Callable[..., Term]) -> None:
        self.call = call


def in_order(items: Term) -> Entries:
    return _sorted(items.graph, items.entries()) if isinstance(items, BagOf) else entries_of(items)


def _sorted(graph: Graph, entries: Entries) -> Entries:
    holders: dict[Value, list[Bool]] = {}
    for truth, item in entries:
        for inner, case in alternatives_of(listed_cases(graph, item)):
            if not is_fixed(case):
                raise error("E0504", "this bag's items depend on the answer, and have no order")
            holders.setdefault(case, []).append(graph.both(truth, inner))
    found = []
    for value in ordered(holders):
        copies = count_true(graph, holders[value])
        found += [(at_least(copies, n + 1), value) for n in range(len(holders[value]))]
    return found


def are_truths(items: Term) -> TypeGuard[tuple[Bool, ...]]:
    return type(items) is tuple and _TRUTHS.issuperset(map(type, items))


def every(graph: Graph, items: Term) -> Bool:
    if are_truths(items):
        return graph.all_of(items)
    return graph.all_of([graph.implies(truth, truth_of(x)) for truth, x in entries_of(items)])


def _true_items(graph: Graph, items: Term) -> list[Bool]:
    if is_set(items):
        return [truth for truth, _ in entries_of(items)]
    return [graph.both(truth, truth_of(item)) for truth, item in entries_of(items)]


def some(graph: Graph, items: Term) -> Bool:
    return graph.any_of(items if are_truths(items) else _true_items(graph, items))


def count(graph: Graph, items: Term) -> Term:
    return count_true(graph, items if are_truths(items) else _true_items(graph, items))


def _gapless(graph: Graph, entries: Entries) -> Entries:
    """The same list, where an item is present only if all those before it are."""
    if all(truth is True for truth, _ in entries):
        return entries
    graph.spend(len(entries) ** 2)
    lands: list[list[tuple[Bool, Term]]] = [[] for _ in entries]
    before: list[Bool] = [True]  # exactly that many are present so far
    for truth, item in entries:
        moved = [graph.both(exact, truth) for exact in before]
        for position, here in enumerate(moved):
            if here is not False:
                lands[position].append((here, item))
        stayed = [graph.both(exact, negate(truth)) for exact in before]
        before = [graph.either(a, b) for a, b in zip([*stayed, False], [False, *moved])]
    return [_one_of(graph, options) for options in lands if options]


def _one_of(graph: Graph, options: list[tuple[Bool, Term]]) -> tuple[Bool, Term]:
    """Whether one of some exclusive options holds, and its value (the first's, if none does)."""
    present = graph.any_of([truth for truth, _ in options])
    first, *rest = options
    return present, join(graph, [(graph.either(negate(present), first[0]), first[1]), *rest])


def first(graph: Graph, items: Term) -> Term:
    options = []
    none_yet: Bool = True
    for truth, item in in_order(items):
        options.append((graph.both(none_yet, truth), item))
        none_yet = graph.both(none_yet, negate(truth))
        if none_yet is False:
            break
    return join(graph, [*options, (none_yet, None)])


def last(graph: Graph, items: Term) -> Term:
    if type(items) is tuple:
        return items[-1] if items else None
    return first(graph, reverse(graph, items))


def item_at(graph: Graph, items: Term, position: Term) -> Term:
    if has_cases(position):
        return split(graph, position, lambda case: item_at(graph, items, case))
    if position is None:
        return None
    if not isinstance(position, int):
        raise wrong("a position in the list", position)
    if type(items) is tuple:
        return items[position - 1] if 1 <= position <= len(items) else None
    if position == 1:
        return first(graph, items)
    entries = _by_position(graph, items)
    if not 1 <= position <= len(entries):
        return None
    truth, item = entries[position - 1]
    return join(graph, [(truth, item), (negate(truth), None)])


@memoized
def _by_position(graph: Graph, items: Term) -> Entries:
    return _gapless(graph, in_order(items))


def leading(graph: Graph, items: Term) -> Term:
    if type(items) is not tuple:
        entries = in_order(items)
        going: Bool = True
        counted = []
        for truth, item in entries:
            going = graph.both(going, graph.implies(truth, truth_of(item)))
            counted.append(graph.both(truth, going))
        return count_true(graph, counted)
    return leading_count(graph, map(truth_of, items))


def front(graph: Graph, items: Term, among: Term) -> Term:
    found = []
    going: Bool = True
    for truth, item in in_order(items):
        held = (
            item in among
            if type(item) is Place and isinstance(among, frozenset)
            else contains(graph, among, item)
        )
        if held is not True:
            going = graph.both(going, graph.implies(truth, held))
            if going is False:
                break
        found.append((graph.both(truth, going), item))
    return make_list(graph, found)


def reverse(graph: Graph, items: Term) -> Term:
    return make_list(graph, in_order(items)[::-1])


def zipped(graph: Graph, left: Term, right: Term) -> Term:
    if type(left) is tuple and type(right) is tuple:
        return tuple(zip(left, right))
    both = zip(_gapless(graph, in_order(left)), _gapless(graph, in_order(right)))
    return make_list(graph, [(graph.both(s, t), (a, b)) for (s, a), (t, b) in both])


def pairs(graph: Graph, items: Term) -> Term:
    entries = in_order(items)
    graph.reserve(len(entries) ** 2 // 2)
    return make_list(
        graph, [(graph.both(s, t), (a, b)) for (s, a), (t, b) in combinations(entries, 2)]
    )


def windows(graph: Graph, items: Term, wanted: Term) -> Term:
    entries = in_order(items)
    if not isinstance(wanted, int | None):
        raise wrong("a number", wanted)
    length = wanted or 0
    if length < 1:
        return ()
    graph.spend(max(0, len(entries) - length + 1) * length)
    if type(items) is tuple:
        return tuple([items[i : i + length] for i in range(len(items) - length + 1)])

    def extended(truth: Bool, window: tuple[Term, ...], start: int) -> Iterator[tuple[Bool, Term]]:
        if len(window) == length:
            yield truth, window
            return
        for i in range(start, len(entries)):
            present, item = entries[i]
            graph.spend(1)
            yield from extended(graph.both(truth, present), (*window, item), i + 1)
            truth = graph.both(truth, negate(present))
            if truth is False:
                return

    starts = enumerate(entries, 1)
    return make_list(graph, [w for i, (t, item) in starts for w in extended(t, (item,), i)])


def choices(graph: Graph, lists: Term) -> Term:
    if type(lists) is not tuple:
        raise error("E0504", "`choices` needs a known number of lists")
    options = [in_order(items) for items in lists]
    graph.reserve_choices(map(len, options))
    taken = product(*options)
    return make_list(
        graph, [(graph.all_of([t for t, _ in way]), tuple(x for _, x in way)) for way in taken]
    )


def _spans(graph: Graph, truths: list[Bool], cyclic: bool) -> Iterator[tuple[Bool, range]]:
    """Each range of positions that can be a whole run, by its start. One may wrap."""
    size = len(truths)
    for start in range(size):
        before = truths[start - 1] if start or cyclic else False
        if cyclic and start == 0:
            yield graph.all_of(truths), range(size)
        run = negate(before)
        for end in range(start, start + size - 1 if cyclic else size):
            run = graph.both(run, truths[end % size])
            if run is False:
                break
            after = truths[(end + 1) % size] if cyclic or end + 1 < size else False
            if after is not True:
                graph.spend(end - start + 1)
                yield graph.both(run, negate(after)), range(start, end + 1)


def stretches(graph: Graph, items: Term, among: Term, closes: Term) -> Term:
    cyclic = truth_of(closes) is True
    if isinstance(among, frozenset) and type(items) is tuple and are_fixed(items) and not cyclic:
        graph.spend(len(items))
        return tuple([tuple(run) for held, run in groupby(items, among.__contains__) if held])
    entries = _gapless(graph, in_order(items))
    if cyclic and any(truth is not True for truth, _ in entries):
        raise error("E0504", "a cyclic list needs a known length")
    truths = [settled(graph.both(t, contains(graph, among, item))) for t, item in entries]
    values = [item for _, item in entries] * 2
    spans = _spans(graph, truths, cyclic)
    return make_list(graph, [(t, tuple(values[span.start : span.stop])) for t, span in spans])


def runs(graph: Graph, items: Term, closes: Term) -> Term:
    cyclic = truth_of(closes) is True
    entries = _gapless(graph, in_order(items))
    if cyclic and any(truth is not True for truth, _ in entries):
        raise error("E0504", "a cyclic list needs a known length")
    truths = [settled(graph.both(truth, truth_of(item))) for truth, item in entries]
    lits = tuple([truth for truth in truths if isinstance(truth, Lit)])
    if len(lits) > TABLE_INPUTS:

        def listing() -> Entries:
            spans = _spans(graph, truths, cyclic)
            return [(t, len(span)) for t, span in spans if t is not False]

        return make_list(graph, listing()) if cyclic else Runs(graph, truths, listing)
    rows = _run_table(tuple([None if isinstance(t, Lit) else t for t in truths]), cyclic)
    return TruthTable(graph, lits, rows) if len(rows) > 1 else next(iter(rows))


@lru_cache(maxsize=1024)
def _run_table(pattern: tuple[bool | None, ...], cyclic: bool) -> dict[Value, int]:
    rows: dict[Value, int] = {}
    options = [(False, True) if known is None else (known,) for known in reversed(pattern)]
    for row, backwards in enumerate(product(*options)):
        lengths = [len(list(run)) for true, run in groupby(reversed(backwards)) if true]
        if cyclic and len(lengths) > 1 and backwards[0] and backwards[-1]:
            lengths = [*lengths[1:-1], lengths[-1] + lengths[0]]
        rows[tuple(lengths)] = rows.get(tuple(lengths), 0) | 1 << row
    return rows


def scan(graph: Graph, items: Term, state: Term, step: Term) -> Term:
    if not isinstance(step, Lambda):
        raise wrong("a function, such as `(total, x) -> total + x`", step)
    states = []
    for truth, item in in_order(items):
        after = split_arguments(graph, step.call, (state, item))
        graph.weigh(after)
        states.append((truth, after))
        state = join(graph, [(truth, after), (negate(truth), state)])
    return make_list(graph, states)
