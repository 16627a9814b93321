"""What the declaration of a layer or clue says about its data."""

from collections.abc import Collection, Iterable

from pzc.compiler.model.genre import Clue, Layer, Type
from pzc.compiler.model.values import UNKNOWN, Bag, Value
from pzc.grammar.expressions import Binary, Const, Expr, ListOf

Target = Layer | Clue  # what an entry fills
COLLECTIONS = ("list", "bag", "set")


def literal_options(source: Expr | None) -> Collection[Value] | None:
    """The members of a list or range that is written out in constants."""
    if isinstance(source, ListOf):
        values = [_constant(item) if when is None else UNKNOWN for item, when in source.items]
        return None if UNKNOWN in values else values
    if isinstance(source, Binary) and source.operator == "..":
        low, high = _constant(source.left), _constant(source.right)
        if isinstance(low, int) and isinstance(high, int):
            return range(low, high + 1)
    return None


def _constant(expression: Expr) -> Value:
    if isinstance(expression, Binary) and expression.operator == "-":
        left, right = _constant(expression.left), _constant(expression.right)
        return left - right if isinstance(left, int) and isinstance(right, int) else UNKNOWN
    return expression.value if isinstance(expression, Const) else UNKNOWN


def motions(kind: Type) -> str:
    """The `under:` of a shape type."""
    under = kind.options.get("under")
    return str(under.value) if isinstance(under, Const) else "all"


def is_compound(kind: Type) -> bool:
    return kind.kind in COLLECTIONS or kind.kind == "tuple"


def collect(kind: Type, items: Iterable[Value]) -> Value:
    if kind.kind == "bag":
        return Bag.of(items)
    return frozenset(items) if kind.kind == "set" else tuple(items)
