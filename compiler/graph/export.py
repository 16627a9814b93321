"""The constraint graph as text, networkx, GraphML and DOT."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Instance, Lit
from pzc.compiler.graph.nodes import Label, Variable
from pzc.compiler.graph.structures import ComponentCount, Faces, Linear, Network, ReachableSet
from pzc.compiler.model.values import Place, Value, ordered
from pzc.grammar.escaping import escaped

if TYPE_CHECKING:
    import networkx

_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def _key_text(key: Value) -> str:
    if type(key) is Place:
        return f"r{key.row + 1}c{key.column + 1}" + ("" if key.part == "c" else f".{key.part}")
    if isinstance(key, frozenset):
        key = ordered(key)
    if type(key) is tuple:
        return "/".join(map(_key_text, key))
    return str(key).lower() if key is None or type(key) is bool else str(key)


def label_text(label: Label) -> str:
    layer, key, value = label
    place = "" if key is None else f"[{_key_text(key)}]"
    return layer + place + ("" if value is True else f"={_key_text(value)}")


class _Node(NamedTuple):
    name: str
    kind: str
    detail: str
    origin: Instance | None
    inputs: list[tuple[str, bool]]  # a node's name, and whether it is negated


def _inputs(value: object) -> Iterator[object]:
    if isinstance(value, (Lit, Linear, Faces, Network, ReachableSet, ComponentCount)):
        yield value
    elif isinstance(value, (tuple, list)):
        for item in value:
            yield from _inputs(item)


def _contents(item: object) -> tuple[str, str, object]:
    """Its kind, a few words of detail, and its inputs."""
    if isinstance(item, Lit):
        node = item.node
        if isinstance(node, Variable):
            known = "" if item.value is None else f" (forced {str(item.value).lower()})"
            return "option" if node.siblings else "var", label_text(node.label) + known, ()
        kind = re.sub("(?<=[a-z])(?=[A-Z])", "_", type(node).__name__).lower()
        values = [getattr(node, name) for name in node.__match_args__]
        return kind, " ".join(str(value) for value in values if type(value) is int), values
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
    if isinstance(item, ReachableSet):
        return "reachable_set", _key_text(item.network.nodes[item.anchor]), item.network
    assert isinstance(item, ComponentCount)
    return "component_count", "", (item.network, item.weights)


def _nodes(graph: Graph) -> Iterator[_Node]:
    names: dict[object, str] = {}
    queue: list[object] = []

    def refer(item: object) -> tuple[str, bool]:
        negated = isinstance(item, Lit) and not item.positive
        item = item.neg if isinstance(item, Lit) and negated else item
        if item not in names:
            names[item] = f"n{len(names) + 1}"
            queue.append(item)
        return names[item], negated

    for layer in graph.layers.values():
        for lit in layer.variables:
            refer(lit)
    demands = [
        _Node(f"d{i}", "demand_any", "", origin, [refer(lit) for lit in lits])
        for i, (lits, origin) in enumerate(graph.constraints, 1)
    ]
    for item in queue:
        kind, detail, inputs = _contents(item)
        origin = item.node.origin if isinstance(item, Lit) else None
        yield _Node(names[item], kind, detail, origin, [*map(refer, _inputs(inputs))])
    yield from demands


def _attributes(node: _Node) -> dict[str, str]:
    origin = node.origin
    texts = {
        "kind": node.kind,
        "detail": node.detail,
        "rule": origin.statement.name if origin else "",
        "clue": _key_text(origin.bindings) if origin else "",
        "source": repr(origin.statement.span) if origin and origin.statement.span else "",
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


def to_networkx(graph: Graph) -> networkx.MultiDiGraph:
    """With an edge from each node to its inputs."""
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
