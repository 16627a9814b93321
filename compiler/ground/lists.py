"""The built-ins on lists."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations, groupby, product, repeat

from pzc.compiler.graph.graph import Bit, Graph, Truth, negate, settled
from pzc.compiler.ground.branching import alternatives_of, join, listed_cases, split, spread
from pzc.compiler.ground.collections import BagOf, Entries, entries_of, is_set, make_list
from pzc.compiler.ground.equality import contains
from pzc.compiler.ground.numbers import Leading, at_least, count_true
from pzc.compiler.ground.unknowns import Choice, Table, cases_of, is_fixed
from pzc.compiler.model.values import Place, Value, ordered
from pzc.grammar.diagnostics import error

TABLE_BITS = 8
_TRUTHS = frozenset({Bit, bool})


def is_truth(value: Value) -> bool:
    """Whether it can only be true, false or none."""
    if type(value) is Choice:
        return all(map(is_truth, value.options))
    return value is None or type(value) in _TRUTHS


def truth_of(value: Value) -> Truth:
    if type(value) is Bit or type(value) is bool:
        return value
    if is_truth(value):
        return settled(cases_of(value).get(True, False))
    raise error("E0504", "true or false is needed here")


def in_order(items: Value) -> Entries:
    return _sorted(items.graph, items.entries()) if type(items) is BagOf else entries_of(items)


def _sorted(graph: Graph, entries: Entries) -> Entries:
    holders: dict[Value, list[Truth]] = {}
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


def _are_truths(items: Value) -> bool:
    return type(items) is tuple and _TRUTHS.issuperset(map(type, items))


def every(graph: Graph, items: Value) -> Truth:
    if _are_truths(items):
        return graph.all_of(items)
    return graph.all_of([graph.implies(truth, truth_of(x)) for truth, x in entries_of(items)])


def _true_items(graph: Graph, items: Value) -> list[Truth]:
    if is_set(items):
        return [truth for truth, _ in entries_of(items)]
    return [graph.both(truth, truth_of(item)) for truth, item in entries_of(items)]


def some(graph: Graph, items: Value) -> Truth:
    return graph.any_of(items if _are_truths(items) else _true_items(graph, items))


def count(graph: Graph, items: Value) -> Value:
    return count_true(graph, items if _are_truths(items) else _true_items(graph, items))


def _gapless(graph: Graph, entries: Entries) -> Entries:
    """The same list, where an item is present only if all those before it are."""
    if all(truth is True for truth, _ in entries):
        return entries
    graph.spend(len(entries) ** 2)
    lands: list[list[tuple[Truth, Value]]] = [[] for _ in entries]
    before: list[Truth] = [True]  # exactly that many are present so far
    for truth, item in entries:
        moved = [graph.both(exact, truth) for exact in before]
        for position, here in enumerate(moved):
            if here is not False:
                lands[position].append((here, item))
        stayed = [graph.both(exact, negate(truth)) for exact in before]
        before = [graph.either(a, b) for a, b in zip([*stayed, False], [False, *moved])]
    return [_one_of(graph, options) for options in lands if options]


def _one_of(graph: Graph, options: list[tuple[Truth, Value]]) -> tuple[Truth, Value]:
    """Whether one of some exclusive options holds, and its value (the first's, if none does)."""
    present = graph.any_of([truth for truth, _ in options])
    first, *rest = options
    return present, join(graph, [(graph.either(negate(present), first[0]), first[1]), *rest])


def first(graph: Graph, items: Value) -> Value:
    options = []
    none_yet: Truth = True
    for truth, item in in_order(items):
        options.append((graph.both(none_yet, truth), item))
        none_yet = graph.both(none_yet, negate(truth))
        if none_yet is False:
            break
    return join(graph, [*options, (none_yet, None)])


def item_at(graph: Graph, items: Value, position: Value) -> Value:
    if not is_fixed(position):
        return split(graph, position, lambda case: item_at(graph, items, case))
    if position is None:
        return None
    if type(items) is tuple:
        return items[position - 1] if 1 <= position <= len(items) else None
    if position == 1:
        return first(graph, items)
    key = ("gapless", items)
    if key not in graph.shared:
        graph.shared[key] = _gapless(graph, in_order(items))
    entries = graph.shared[key]
    if not 1 <= position <= len(entries):
        return None
    truth, item = entries[position - 1]
    return join(graph, [(truth, item), (negate(truth), None)])


def leading(graph: Graph, items: Value) -> Value:
    if type(items) is not tuple:
        entries = in_order(items)
        going: Truth = True
        counted = []
        for truth, item in entries:
            going = graph.both(going, graph.implies(truth, truth_of(item)))
            counted.append(graph.both(truth, going))
        return count_true(graph, counted)
    truths: list[Truth] = []
    for item in items:
        if (truth := settled(truth_of(item))) is False:
            break
        truths.append(truth)
    return len(truths) if all(truth is True for truth in truths) else Leading(graph, truths)


def front(graph: Graph, items: Value, among: Value) -> Value:
    found = []
    going: Truth = True
    for truth, item in zip(repeat(True), items) if type(items) is tuple else in_order(items):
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


def reverse(graph: Graph, items: Value) -> Value:
    return make_list(graph, in_order(items)[::-1])


def zipped(graph: Graph, left: Value, right: Value) -> Value:
    if type(left) is tuple and type(right) is tuple:
        return tuple(zip(left, right))
    both = zip(_gapless(graph, in_order(left)), _gapless(graph, in_order(right)))
    return make_list(graph, [(graph.both(s, t), (a, b)) for (s, a), (t, b) in both])


def pairs(graph: Graph, items: Value) -> Value:
    entries = in_order(items)
    graph.reserve(len(entries) ** 2 // 2)
    return make_list(
        graph, [(graph.both(s, t), (a, b)) for (s, a), (t, b) in combinations(entries, 2)]
    )


def windows(graph: Graph, items: Value, length: int) -> Value:
    entries = in_order(items)
    if length is None or length < 1:
        return ()
    graph.spend(max(0, len(entries) - length + 1) * length)
    if type(items) is tuple:
        return tuple([items[i : i + length] for i in range(len(items) - length + 1)])

    def extended(truth: Truth, window: tuple[Value, ...], start: int) -> Iterator[Value]:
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


def choices(graph: Graph, lists: Value) -> Value:
    if type(lists) is not tuple:
        raise error("E0504", "`choices` needs a known number of lists")
    options = [in_order(items) for items in lists]
    graph.reserve_choices(map(len, options))
    taken = product(*options)
    return make_list(
        graph, [(graph.all_of([t for t, _ in way]), tuple(x for _, x in way)) for way in taken]
    )


def _spans(graph: Graph, truths: list[Truth], cyclic: bool) -> Iterator[tuple[Truth, range]]:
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


def stretches(graph: Graph, items: Value, among: Value, cyclic: bool) -> Value:
    entries = _gapless(graph, in_order(items))
    if cyclic and any(truth is not True for truth, _ in entries):
        raise error("E0504", "a cyclic list needs a known length")
    truths = [settled(graph.both(t, contains(graph, among, item))) for t, item in entries]
    values = [item for _, item in entries] * 2
    spans = _spans(graph, truths, cyclic)
    return make_list(graph, [(t, tuple(values[span.start : span.stop])) for t, span in spans])


def runs(graph: Graph, items: Value, cyclic: bool) -> Value:
    entries = _gapless(graph, in_order(items))
    if cyclic and any(truth is not True for truth, _ in entries):
        raise error("E0504", "a cyclic list needs a known length")
    truths = [settled(graph.both(truth, truth_of(item))) for truth, item in entries]
    bits = tuple([truth for truth in truths if isinstance(truth, Bit)])
    if len(bits) > TABLE_BITS:
        return make_list(graph, [(t, len(span)) for t, span in _spans(graph, truths, cyclic)])
    rows = _run_table(tuple([None if type(t) is Bit else t for t in truths]), cyclic)
    return Table(graph, bits, rows) if len(rows) > 1 else next(iter(rows))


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


def scan(graph: Graph, items: Value, state: Value, step: Callable[[Value, Value], Value]) -> Value:
    states = []
    for truth, item in in_order(items):
        after = spread(graph, step, (state, item))
        graph.weigh(after)
        states.append((truth, after))
        state = join(graph, [(truth, after), (negate(truth), state)])
    return make_list(graph, states)
