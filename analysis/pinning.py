"""From the values of layers to the literals that say so."""

from pzc.compiler.model.values import Assignment, Drawing, Partition, Place, Value
from pzc.encoders import Encoding


def pinned(encoding: Encoding, assignment: Assignment) -> list[int]:
    """Literals that hold when the layers have these values.

    A value that its layer's type cannot hold may be pinned as another; the evaluator sees it.
    """
    literals = []
    for name, value in assignment.items():
        if name in encoding.graph.layers:
            if type(value) is Partition:
                value = _Parts({cell: i for i, part in enumerate(value.parts) for cell in part})
            for bit in encoding.graph.layers[name].bits:
                _, key, meaning = bit.args[0]
                literal = encoding.cnf.literals[bit]
                literals.append(literal if _holds(value, key, meaning) else -literal)
    return literals


class _Parts(dict[Place, int]):
    """The number of each cell's part."""


def _holds(value: Value, key: Value, meaning: Value) -> bool:
    if type(value) is _Parts:
        return key in value if type(key) is Place else value.get(key[0], -1) == value.get(key[1])
    if type(value) is Drawing:
        return key in value.links if meaning is True else (key, meaning) in value.joins
    if key is None:
        return bool(value == meaning)
    return key in value if isinstance(value, frozenset) else bool(value.get(key) == meaning)
