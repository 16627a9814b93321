"""The operators, on plain values."""

import operator
from collections.abc import Callable
from types import NoneType
from typing import Protocol, TypeGuard, TypeVar

from pzc.compiler.evaluate.plain import (
    EMPTY,
    LayerValue,
    Parts,
    Stored,
    Subset,
    as_list,
    as_set,
    is_collection,
    subset,
)
from pzc.compiler.model.budget import bounded
from pzc.compiler.model.mismatch import as_number, as_truth, describe, mismatch
from pzc.compiler.model.values import Bag, Partition, Place, Value
from pzc.grammar.diagnostics import error

Operator = Callable[[Value, Value], Value]
SetOperator = Callable[[frozenset[Value], frozenset[Value]], frozenset[Value]]
T = TypeVar("T", int, str, Place, frozenset[Value])
_ATOMS = frozenset({int, bool, str, Place, NoneType})
_PLACES = frozenset({Place})


class _Comparison(Protocol):
    def __call__(self, left: T, right: T, /) -> bool: ...


def equal(left: Value, right: Value) -> bool:
    if left == right:
        return True
    if type(left) in _ATOMS or type(right) in _ATOMS:
        return False
    if isinstance(left, Partition):
        left = left.parts
    if isinstance(right, Partition):
        right = right.parts
    if type(left) is tuple and type(right) is tuple:
        return len(left) == len(right) and all(map(equal, left, right))
    if type(left) is Bag and type(right) is Bag:
        return _within(left.items, right.items) and _within(right.items, left.items)
    if type(left) is Stored and type(right) is Stored:
        keys = left.entries.keys() | right.entries.keys()
        return all(equal(left[key], right[key]) for key in keys)
    return is_collection(left) and is_collection(right) and as_set(left) == as_set(right)


def _within(some: tuple[Value, ...], others: tuple[Value, ...]) -> bool:
    """Whether each item is among the others at least as often."""
    return all(sum(equal(x, y) for y in some) <= sum(equal(x, y) for y in others) for x in some)


def contains(member: Value, collection: Value) -> bool:
    if isinstance(collection, frozenset):
        return member in collection
    items = collection if type(collection) is tuple else as_list(collection)
    if type(member) in _ATOMS:
        return member in items
    return any(equal(member, x) for x in items)


def _ordering(compare: _Comparison) -> Operator:
    def apply(left: Value, right: Value) -> bool:
        if isinstance(left, int) and isinstance(right, int):
            return compare(left, right)
        if left is None or right is None:
            return False
        if type(left) is Bag or type(right) is Bag:
            a, b = as_list(left), as_list(right)
            below, above = _within(a, b), _within(b, a)
            return (below or above) and compare(above, below)
        if isinstance(left, frozenset) or isinstance(right, frozenset):
            return compare(as_set(left), as_set(right))
        if type(left) is Place and type(right) is Place:
            return compare(left, right)
        if type(left) is str and type(right) is str:
            return compare(left, right)
        raise error("E0503", f"{describe(left)} and {describe(right)} have no order")

    return apply


def _arithmetic(compute: Callable[[int, int], Value]) -> Operator:
    def apply(left: Value, right: Value) -> Value:
        if left is None or right is None:
            return None
        return compute(as_number(left), as_number(right))

    return apply


def _add(left: Value, right: Value) -> Value:
    if type(left) is int and type(right) is int:
        return left + right
    if isinstance(left, int) or isinstance(right, int) or (left is None and right is None):
        a, b = _or_none(left), _or_none(right)
        return None if a is None or b is None else a + b
    return as_list(left) + as_list(right)


def _subtract(left: Value, right: Value) -> Value:
    if type(left) is int and type(right) is int:
        return left - right
    if isinstance(left, int) or isinstance(right, int) or (left is None and right is None):
        a, b = _or_none(left), _or_none(right)
        return None if a is None or b is None else a - b
    return combine(operator.sub, left, right)


def _or_none(value: Value) -> int | None:
    if value is None or isinstance(value, int):
        return value
    raise mismatch("a number", value)


def _domain_of(value: Value) -> Subset | None:
    return value.domain if type(value) is Subset else None


def combine(join: SetOperator, left: Value, right: Value) -> Subset:
    """A set operation. The result takes the domain of the leftmost operand that has one."""
    domain = _domain_of(left)
    if domain is None:
        domain = _domain_of(right)
    return subset(join(as_set(left), as_set(right)), domain)


def negate(value: Value, cells: frozenset[Value]) -> Value:
    if type(value) is Subset and value.domain is not None:
        return value.rest
    if isinstance(value, frozenset):
        return Subset(cells - value)
    if type(value) is tuple:
        return tuple([not as_truth(item) for item in value])
    return not as_truth(value)


def index(base: Value, key: Value) -> Value:
    if isinstance(base, frozenset):
        return key in base if type(key) is Place else _index_set(base, key)
    if type(base) is Stored:
        if type(key) is Place:
            return base.entries.get(key)
        if _are_places(key) and not base.has_key(key):
            return tuple(map(base.entries.get, key))
    if type(base) is tuple and type(key) is int:
        return base[key - 1] if 0 < key <= len(base) else None
    if type(base) is Parts:
        if not is_collection(key):
            return base.home.get(key, EMPTY)
    elif type(base) is not tuple and isinstance(base, LayerValue):
        if not is_collection(key) or base.has_key(key):
            return base[key]
    elif not is_collection(key):
        items, position = as_list(base), _or_none(key)
        return items[position - 1] if position and 1 <= position <= len(items) else None
    return tuple([index(base, each) for each in as_list(key)])


def _are_places(key: Value) -> TypeGuard[tuple[Place, ...]]:
    return type(key) is tuple and _PLACES.issuperset(map(type, key))


def is_key_of(base: Value, key: Value) -> bool:
    """Whether the key is in the domain of a layer or clue."""
    if isinstance(base, LayerValue):
        return base.in_domain(key)
    return type(base) is Subset and key in (base.domain or ())


def index_many(base: Value, keys: Value) -> Value:
    return () if keys is None and isinstance(base, frozenset) else index(base, keys)


def _index_set(base: frozenset[Value], key: Value) -> Value:
    if key is None:
        raise error(
            "E0504",
            "a set is asked about `none`, such as a step off the board",
            None,
            "write `c in S`, which is false off the board",
        )
    if not is_collection(key):
        return key in base
    domain = _domain_of(base)
    if domain is not None and domain.takes(key):
        return key in base
    return tuple([k in base if type(k) is Place else _index_set(base, k) for k in as_list(key)])


BINARY: dict[str, Operator] = {
    "+": _add,
    "-": _subtract,
    "*": _arithmetic(lambda a, b: bounded(a * b)),
    "/": _arithmetic(lambda a, b: a // b if b and a % b == 0 else None),
    "//": _arithmetic(lambda a, b: a // b if b else None),
    "%": _arithmetic(lambda a, b: a % b if b else None),
    "..": lambda a, b: (
        () if a is None or b is None else tuple(range(as_number(a), as_number(b) + 1))
    ),
    "==": equal,
    "!=": lambda left, right: not equal(left, right),
    "<": _ordering(operator.lt),
    "<=": _ordering(operator.le),
    ">": _ordering(operator.gt),
    ">=": _ordering(operator.ge),
    "in": contains,
}
