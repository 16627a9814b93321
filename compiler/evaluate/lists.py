"""The built-ins on lists and numbers."""

import itertools
from collections.abc import Callable, Iterable
from functools import reduce

from pzc.compiler.evaluate.operators import contains, equal
from pzc.compiler.evaluate.plain import Subset, as_list, as_set
from pzc.compiler.model.budget import bounded
from pzc.compiler.model.mismatch import as_number, as_place, as_symbol, as_truth, mismatch
from pzc.compiler.model.values import UNKNOWN, Bag, Place, Shape, Value, ordered

Items = tuple[Value, ...]
_BOOLS = frozenset({bool})


def _filled(items: Value) -> list[Value]:
    return [item for item in as_list(items) if item is not None]


def _truths(items: Value) -> Iterable[bool]:
    listed = as_list(items)
    if _BOOLS.issuperset(map(type, listed)):
        return map(bool, listed)
    return map(as_truth, listed)


def _size(items: Value) -> int:
    if isinstance(items, frozenset):
        return len(items)
    return len(items.points if type(items) is Shape else as_list(items))


def _comparable(items: Value) -> list[Value]:
    """The items, checked to be all places, all symbols or all numbers."""
    found = _filled(items)
    if found and type(found[0]) is Place:
        return list(map(as_place, found))
    if found and type(found[0]) is str:
        return list(map(as_symbol, found))
    return list(map(as_number, found))


def _extreme(items: Value, position: int) -> Value:
    rising = ordered(_comparable(items))
    return rising[position] if rising else None


def _distinct(items: Value) -> bool:
    found = _filled(items)
    if len(set(found)) < len(found):
        return False
    # A set may equal a list, and hashing does not see that.
    if not {tuple, Bag}.isdisjoint(map(type, found)):
        return not any(equal(a, b) for a, b in itertools.combinations(found, 2))
    return True


def matches(written: Value, actual: Value) -> bool:
    if written is UNKNOWN:
        return actual is not None
    if type(written) is tuple and type(actual) is tuple:
        return len(written) == len(actual) and all(map(matches, written, actual))
    if type(written) is Bag and type(actual) is Bag:
        return _pair_off(written.items, actual.items)
    return equal(written, actual)


def _pair_off(written: Items, actual: Items) -> bool:
    """Whether written and actual items have a perfect matching. Uses augmenting paths."""
    taker: dict[int, Value] = {}

    def seat(item: Value, tried: set[int]) -> bool:
        for position, candidate in enumerate(actual):
            if position not in tried and matches(item, candidate):
                tried.add(position)
                if position not in taker or seat(taker[position], tried):
                    taker[position] = item
                    return True
        return False

    return len(written) == len(actual) and all(seat(item, set()) for item in written)


def _leading(items: Value) -> int:
    return len(list(itertools.takewhile(bool, _truths(items))))


def _windows(items: Value, length: Value) -> Items:
    listed = as_list(items)
    if length is None or (size := as_number(length)) < 1:
        return ()
    return tuple([listed[start : start + size] for start in range(len(listed) - size + 1)])


def _split(items: Items, kept: list[bool], cyclic: Value) -> tuple[Items, ...]:
    found: list[list[Value]] = []
    for position, item in enumerate(items):
        if kept[position]:
            if position == 0 or not kept[position - 1]:
                found.append([])
            found[-1].append(item)
    if as_truth(cyclic) and len(found) > 1 and kept[0] and kept[-1]:
        opening = found.pop(0)
        found[-1] += opening
    return tuple(map(tuple, found))


def _membership(among: Value) -> Callable[[Value], bool]:
    return among.__contains__ if isinstance(among, frozenset) else lambda x: contains(x, among)


def _stretches(items: Value, among: Value, cyclic: Value) -> Items:
    listed = as_list(items)
    return _split(listed, list(map(_membership(among), listed)), cyclic)


def _front(items: Value, among: Value) -> Items:
    return tuple(itertools.takewhile(_membership(among), as_list(items)))


def _runs(items: Value, cyclic: Value) -> Items:
    listed = as_list(items)
    return tuple([len(run) for run in _split(listed, list(_truths(listed)), cyclic)])


def scan(items: Value, start: Value, step: Callable[[Value, Value], Value] | Value) -> Items:
    if not callable(step):
        raise mismatch("a function", step)
    states = [start]
    for item in as_list(items):
        states.append(step(states[-1], item))
    return tuple(states[1:])


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "all": lambda items: all(_truths(items)),
    "any": lambda items: any(_truths(items)),
    "count": lambda items: sum(_truths(items)),
    "size": _size,
    "sum": lambda items: sum(map(as_number, _filled(items))),
    "product": lambda items: reduce(lambda a, b: bounded(a * as_number(b)), _filled(items), 1),
    "min": lambda items: _extreme(items, 0),
    "max": lambda items: _extreme(items, -1),
    "abs": lambda value: None if value is None else abs(as_number(value)),
    "distinct": _distinct,
    "matches": matches,
    "first": lambda items: next(iter(as_list(items)), None),
    "last": lambda items: next(reversed(as_list(items)), None),
    "leading": _leading,
    "reverse": lambda items: as_list(items)[::-1],
    "zip": lambda left, right: tuple(zip(as_list(left), as_list(right))),
    "pairs": lambda items: tuple(itertools.combinations(as_list(items), 2)),
    "windows": _windows,
    "set": lambda items: items if type(items) is Subset else as_set(items),
    "bag": lambda items: Bag.of(as_list(items)),
    "choices": lambda lists: tuple(itertools.product(*map(as_list, as_list(lists)))),
    "stretches": _stretches,
    "front": _front,
    "runs": _runs,
    "scan": scan,
}
