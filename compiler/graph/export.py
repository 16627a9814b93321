"""The constraint graph as text, networkx, GraphML and DOT."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

from pzc.compiler.graph.graph import Bit, Graph, Origin
from pzc.compiler.graph.structures import Census, Faces, Linear, Network, Territory
from pzc.compiler.model.values import Place, Value
from pzc.grammar.escaping import escaped

_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def _key_text(key: Value) -> str:
    if type(key) is Place:
        return f"r{key.row + 1}c{key.column + 1}" + ("" if key.part == "c" else f".{key.part}")
    if isinstance(key, frozenset):
        key = tuple(sorted(key))
    if type(key) is tuple:
        return "/".join(map(_key_text, key))
    return str(key).lower() if key is None or type(key) is bool else str(key)


def label_text(label: tuple[str, Value, Value]) -> str:
    layer, key, value = label
    place = "" if key is None else f"[{_key_text(key)}]"
    return layer + place + ("" if value is True else f"={_key_text(value)}")


class _Node(NamedTuple):
    name: str
    kind: str
    detail: str
    origin: Origin | None
    inputs: list[tuple[str, bool]]  # a node's name, and whether it is negated


def _inputs(value: object) -> Iterator[object]:
    if isinstance(value, (Bit, Linear, Faces, Network, Territory, Census)):
        yield value
    elif isinstance(value, (tuple, list)):
        for item in value:
            yield from _inputs(item)


def _contents(item: object) -> tuple[str, str, object]:
    if isinstance(item, Bit):
        if item.op in ("var", "option"):
            known = "" if item.value is None else f" (forced {str(item.value).lower()})"
            return item.op, label_text(item.args[0]) + known, ()
        return item.op, " ".join(str(a) for a in item.args if type(a) is int), item.args
    if isinstance(item, Linear):
        return "sum", f"0..{item.most}", item.terms
    if isinstance(item, Network):
        return (
            "network",
            f"{len(item.nodes)} nodes, {len(item.links)} links",
            (item.present, item.links),
        )
    if isinstance(item, Faces):
        return "faces", str(item.count), (item.borders, item.closed)
    if isinstance(item, Territory):
        return "territory", _key_text(item.network.nodes[item.anchor]), item.network
    assert isinstance(item, Census)
    return "census", "", (item.network, item.weights)


def _nodes(graph: Graph) -> Iterator[_Node]:
    names: dict[object, str] = {}
    queue: list[object] = []

    def refer(item: object) -> tuple[str, bool]:
        negated = isinstance(item, Bit) and not item.positive
        item = item.neg if isinstance(item, Bit) and negated else item
        if item not in names:
            names[item] = f"n{len(names) + 1}"
            queue.append(item)
        return names[item], negated

    for layer in graph.layers.values():
        for bit in layer.bits:
            refer(bit)
    demands = [
        _Node(f"d{i}", "demand_any", "", origin, [refer(bit) for bit in bits])
        for i, (bits, origin) in enumerate(graph.constraints, 1)
    ]
    for item in queue:
        kind, detail, inputs = _contents(item)
        origin = item.origin if isinstance(item, Bit) else None
        yield _Node(names[item], kind, detail, origin, [*map(refer, _inputs(inputs))])
    yield from demands


def _attributes(node: _Node) -> dict[str, str]:
    origin = node.origin
    texts = {
        "kind": node.kind,
        "detail": node.detail,
        "rule": origin.name if origin else "",
        "clue": _key_text(origin.key) if origin and origin.key is not None else "",
        "source": repr(origin.span) if origin and origin.span else "",
    }
    return {name: escaped(text) for name, text in texts.items()}


def describe(graph: Graph) -> str:
    lines = []
    for node in _nodes(graph):
        inputs = " ".join("!" * negated + name for name, negated in node.inputs)
        kind, detail, *where = _attributes(node).values()
        text = " ".join(filter(None, (node.name, "=", kind, detail, inputs)))
        lines.append(f"{text}  # {' '.join(filter(None, where))}".removesuffix("  # "))
    return "\n".join(lines) + "\n"


def to_networkx(graph: Graph) -> Any:
    """A `networkx.MultiDiGraph` with an edge from each node to its inputs."""
    import networkx

    result = networkx.MultiDiGraph()
    for node in _nodes(graph):
        result.add_node(node.name, **_attributes(node))
        result.add_edges_from(
            (node.name, name, {"negated": negated}) for name, negated in node.inputs
        )
    return result


def to_graphml(graph: Graph) -> str:
    import networkx

    network = to_networkx(graph)
    text = "\n".join(networkx.generate_graphml(network, named_key_ids=True))
    # networkx numbers only the edges between one pair of nodes, and spells truths as Python does.
    numbers = count(1)
    text = re.sub(r'(<edge [^>]*\bid=")\d+', lambda edge: f"{edge[1]}e{next(numbers)}", text)
    return re.sub(r'<data key="negated">\w+', lambda data: data[0].lower(), text) + "\n"


def to_dot(graph: Graph) -> str:
    lines = ["digraph constraints {"]
    for node in _nodes(graph):
        texts = filter(None, _attributes(node).values())
        label = "\\n".join(text.translate(_DOT_ESCAPES) for text in texts)
        lines.append(f'  {node.name} [label="{label}"];')
        for name, negated in node.inputs:
            lines.append(f"  {node.name} -> {name}{' [style=dashed]' * negated};")
    return "\n".join([*lines, "}\n"])
