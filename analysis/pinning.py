"""From the values of layers to the literals that say so."""

from collections.abc import Callable

from pzc.compiler.model.values import Assignment, Drawing, Partition, Value, expect_map
from pzc.encoders import Encoding


def pinned(encoding: Encoding, assignment: Assignment) -> list[int]:
    """Literals that hold when the layers have these values.

    A value that its layer's type cannot hold may be pinned as another; the evaluator sees it.
    """
    literals = []
    for name, value in assignment.items():
        if name in encoding.graph.layers:
            holds = holds_in(value)
            for lit, (_, key, meaning) in encoding.graph.layers[name].variables.items():
                literal = encoding.cnf.literals[lit]
                literals.append(literal if holds(key, meaning) else -literal)
    return literals


def holds_in(value: Value) -> Callable[[Value, Value], bool]:
    """Whether the variable with a key and a meaning is true, when its layer has this value."""
    if type(value) is Partition:
        part = {cell: i for i, cells in enumerate(value.parts) for cell in cells}

        def is_joined(key: Value, _: Value) -> bool:
            if type(key) is tuple and len(key) == 2 and key not in part:
                return part.get(key[0], -1) == part.get(key[1])
            return key in part

        return is_joined
    if type(value) is Drawing:
        links, joins = value
        return lambda key, meaning: key in links if meaning is True else (key, meaning) in joins
    table = expect_map(value) if isinstance(value, frozenset | dict) else {}
    return lambda key, meaning: (value if key is None else table.get(key)) == meaning
