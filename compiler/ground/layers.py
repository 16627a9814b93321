"""Makes the value of each layer: variables for an unknown one, and printed data for a given."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import TYPE_CHECKING

from pzc.compiler.graph.graph import Bit, Graph, Holds, LayerVariables, Origin, Truth, negate
from pzc.compiler.graph.structures import Link, Network
from pzc.compiler.ground.branching import join
from pzc.compiler.ground.collections import (
    Entries,
    FixedParts,
    Mapping,
    Members,
    depth_of,
    entries_of,
    make_set,
)
from pzc.compiler.ground.equality import equal
from pzc.compiler.ground.expressions import Frame, binder, compiled
from pzc.compiler.ground.groups import Grouping, fixed_groups
from pzc.compiler.ground.lines import Lines
from pzc.compiler.ground.networks import joining_pairs, track, usual_pairs
from pzc.compiler.ground.sets import as_set, members_of
from pzc.compiler.ground.unknowns import Cases, choice, is_fixed
from pzc.compiler.model.genre import Domain, Layer, Type
from pzc.compiler.model.values import Bag, Drawing, Partition, Place, Value, ordered
from pzc.grammar.diagnostics import error
from pzc.grammar.expressions import Expr

if TYPE_CHECKING:
    from pzc.compiler.ground.scope import Scope

_BOARD_LISTS = {
    "cell": ("cells",),
    "vertex": ("vertices",),
    "edge": ("edges",),
    "point": ("cells", "edges", "vertices"),
    "side": ("outside",),
    "row": ("rows",),
    "column": ("columns",),
    "dir": ("directions",),
}


def keys_of(scope: Scope, domain: Domain, frame: Frame, name: str) -> Entries:
    """On the whole board, even inside an `obeys`."""
    scope = scope.whole
    if domain.source is not None:
        entries = entries_of(compiled(domain.source)(scope, frame))
    elif domain.kind == "room":
        entries = entries_of(scope.members["rooms"])
    elif domain.kind == "figure":
        return [(True, figure) for figure in ordered(scope.puzzle.data.get(name, ()))]
    else:
        entries = _board_list(scope, domain.kind)
    if domain.source is not None or domain.kind == "room":
        if not all(is_fixed(key) for _, key in entries):
            raise error("E0509", f"the keys of `{name}` depend on the answer", domain.pattern.span)
        merged: Members = {}
        for truth, key in entries:
            merged[key] = scope.graph.either(merged.get(key, False), truth)
        entries = [(truth, key) for key, truth in merged.items()]
    if domain.aimed:
        return [(truth, (key, way)) for truth, key in entries for way in scope.board.directions]
    return entries


def _board_list(scope: Scope, kind: str) -> Entries:
    if kind == "cell":
        return [(True, cell) for cell in scope.board.cells]
    return [entry for name in _BOARD_LISTS[kind] for entry in entries_of(scope.builtin_value(name))]


def set_domain(scope: Scope, domain: Domain, frame: Frame, name: str) -> Value:
    if domain.kind == "cell":
        return scope.board.cell_set
    if domain.kind in ("edge", "vertex"):
        return scope.board.edge_set if domain.kind == "edge" else scope.board.vertex_set
    plain = Domain(domain.kind, domain.pattern, domain.source)
    return make_set(scope.graph, {key: t for t, key in keys_of(scope, plain, frame, name)})


def key_depth(scope: Scope, domain: Domain, frame: Frame, name: str) -> int:
    if domain.source is not None:
        return max((depth_of(key) for _, key in keys_of(scope, domain, frame, name)), default=0)
    return (domain.kind in ("row", "column", "room", "figure")) + domain.aimed


def layer_value(scope: Scope, layer: Layer) -> Value:
    graph = scope.graph
    outer, graph.origin = graph.origin, Origin(scope.prefix + layer.name, None, layer.span)
    value = _given(scope, layer) if layer.role == "given" else _Unknown(scope, layer).build()
    graph.origin = outer
    return value


def _given(scope: Scope, layer: Layer) -> Value:
    graph, frame, kind = scope.graph, [None] * layer.frame, layer.type.kind
    if layer.domain is None:
        if layer.name not in scope.puzzle.data:
            if layer.default is not None:
                return compiled(layer.default)(scope, frame)
            empty = {"list": (), "bag": Bag(()), "set": frozenset()}
            return None if layer.type.optional else empty.get(kind)
        value = scope.puzzle.data[layer.name]
        if type(value) is Drawing:
            return _fixed_lines(scope, layer, value)
        return FixedParts(value) if type(value) is Partition else value
    is_set = kind == "bool" and not layer.type.optional
    found: dict[Value, list[tuple[Truth, Value]]] = {}
    for key, truth, value in scope.written(layer.name):
        found.setdefault(key, []).append((truth, value))
    keys = keys_of(scope, layer.domain, frame, layer.name) if layer.default else ()
    defaults: dict[Value, Value] = {}
    for _, key in keys:
        binder(layer.domain.pattern)(scope, frame, key)
        defaults[key] = layer.default and compiled(layer.default)(scope, frame)
    values = dict(defaults)
    for key, options in found.items():
        values[key] = agreed(graph, options, defaults.get(key, False if is_set else None))
    if is_set:
        return make_set(graph, values, set_domain(scope, layer.domain, frame, layer.name))
    return Mapping(graph, values, key_depth(scope, layer.domain, frame, layer.name))


def agreed(graph: Graph, options: list[tuple[Truth, Value]], otherwise: Value) -> Value:
    """What has landed on a place. Two things that land on it must be equal."""
    if len(options) == 1 and options[0][0] is True:
        return options[0][1]
    landed: dict[Value, Truth] = {}
    for truth, value in options:
        landed[value] = graph.either(landed.get(value, False), truth)
    alternatives = [(truth, value) for value, truth in landed.items()]
    for i, (truth, value) in enumerate(alternatives):
        for other, rival in alternatives[:i]:
            graph.require_any((negate(truth), negate(other), equal(graph, value, rival)))
    return join(graph, [*alternatives, (negate(graph.any_of(landed.values())), otherwise)])


def _fixed_lines(scope: Scope, layer: Layer, drawing: Drawing) -> Lines:
    assert layer.type.source is not None
    places = as_set(scope.graph, compiled(layer.type.source)(scope, [None] * layer.frame))
    links: dict[tuple[Place, Place], Truth] = dict.fromkeys(sorted(drawing.links), True)
    lines = Lines(scope.graph, scope.board, members_of(places), links)
    for place, partner in sorted(drawing.joins):
        lines.doubled[place], lines.partners[place] = True, {partner: True}
    return lines


class _Unknown:
    def __init__(self, scope: Scope, layer: Layer) -> None:
        self.scope, self.graph, self.layer = scope, scope.graph, layer
        self.name = scope.prefix + layer.name
        self.frame: Frame = [None] * layer.frame
        self.bits: list[Bit] = []

    def _value(self, expr: Expr) -> Value:
        return compiled(expr)(self.scope, self.frame)

    def _variable(self, key: Value, value: Value = True) -> Bit:
        bit = self.graph.new("var", ((self.name, key, value),))
        self.bits.append(bit)
        return bit

    def _register(self, read: Callable[[Holds], Value]) -> None:
        self.graph.layers[self.name] = LayerVariables(self.layer.role, self.bits, read)

    def build(self) -> Value:
        type_, domain = self.layer.type, self.layer.domain
        if type_.kind in ("partition", "lines"):
            if domain is not None:
                raise error("E0509", f"a {type_.kind} layer has no domain", self.layer.span)
            return self._partition(type_) if type_.kind == "partition" else self._lines(type_)
        if domain is None:
            cases = self._cases(type_, None, True)
            self._register(lambda holds: _true_case(cases, holds))
            return choice(self.graph, cases)
        keys = keys_of(self.scope, domain, self.frame, self.layer.name)
        self.graph.spend(len(keys))
        if type_.kind == "bool" and not type_.optional:
            members: Members = {key: self._variable(key) for _, key in keys}
            for truth, key in keys:
                if truth is not True:
                    self.graph.require_any((truth, negate(members[key])))
            self._register(lambda holds: frozenset([k for k, t in members.items() if holds(t)]))
            whole = set_domain(self.scope, domain, self.frame, self.layer.name)
            return make_set(self.graph, members, whole)
        table, bind = {}, binder(domain.pattern)
        for truth, key in keys:
            bind(self.scope, self.frame, key)
            table[key] = self._cases(type_, key, truth)
        self._register(
            lambda holds: {
                key: value
                for key, cases in table.items()
                if (value := _true_case(cases, holds)) is not None
            }
        )
        values = {key: choice(self.graph, cases) for key, cases in table.items()}
        return Mapping(self.graph, values, max(map(depth_of, table), default=0))

    def _allowed(self, type_: Type) -> Members:
        """Each value of a type, and whether it is allowed."""
        graph = self.graph
        allowed: Members = {}
        if type_.kind == "among" and type_.source is not None:
            source = self._value(type_.source)
            if type(source) is tuple and is_fixed(source):
                allowed = dict.fromkeys(source, True)
            else:
                allowed = dict(members_of(as_set(graph, source)))
        elif type_.kind == "bool":
            allowed = {False: True, True: True}
        elif type_.kind in _BOARD_LISTS:
            allowed = {key: True for _, key in _board_list(self.scope, type_.kind)}
        elif type_.kind == "tuple":
            for parts in product(*(self._allowed(part).items() for part in type_.parts)):
                graph.spend(1)
                allowed[tuple(value for value, _ in parts)] = graph.all_of(t for _, t in parts)
        else:
            raise error(
                "E0509", f"`{self.layer.name}` is unknown, so its type needs a bound", type_.span
            )
        return {**allowed, None: True} if type_.optional else allowed

    def _cases(self, type_: Type, key: Value, in_domain: Truth) -> Cases:
        graph = self.graph
        allowed = self._allowed(type_)
        if in_domain is not True:
            allowed = {value: graph.both(in_domain, truth) for value, truth in allowed.items()}
            allowed[None] = graph.either(allowed.get(None, False), negate(in_domain))
        if len(allowed) < 2:
            graph.require_any(allowed.values())
            return {next(iter(allowed), None): True}
        if len(allowed) == 2:
            bit = self._variable(key, list(allowed)[1])
            cases: Cases = dict(zip(allowed, (bit.neg, bit)))
        else:
            siblings: list[Bit] = []
            siblings += [graph.new("option", ((self.name, key, v), siblings)) for v in allowed]
            self.bits += siblings
            cases = dict(zip(allowed, siblings))
        for value, truth in allowed.items():
            if truth is not True:
                graph.require_any((truth, negate(cases[value])))
        return cases

    def _partition(self, type_: Type) -> Grouping:
        graph, board = self.graph, self.scope.board
        covered = (
            board.cell_set if type_.source is None else as_set(graph, self._value(type_.source))
        )
        members = members_of(covered)
        nodes = ordered(members)
        number = {node: i for i, node in enumerate(nodes)}
        present: list[Truth] = []
        for node in nodes:
            # What is covered is part of the value, so it needs a variable of this layer's.
            present.append(members[node] is True or self._variable(node))
            graph.require(graph.agree(present[-1], members[node]))
        links: list[Link] = [
            (number[a], number[b], self._variable((a, b))) for a, b in usual_pairs(board, number)
        ]
        for a, b, link in links:
            if present[a] is not True or present[b] is not True:
                graph.require(graph.implies(link, graph.both(present[a], present[b])))
        network = Network(nodes, present, links)
        network.tight = True
        grouping = track(Grouping(graph, board, network, solid=True), default=True)
        grouping.is_layer = True
        self._register(lambda holds: _read_partition(network, holds))
        return grouping

    def _lines(self, type_: Type) -> Lines:
        graph, board = self.graph, self.scope.board
        assert type_.source is not None
        members = members_of(as_set(graph, self._value(type_.source)))
        if "by" in type_.options:
            candidates = joining_pairs(graph, board, self._value(type_.options["by"]))
        else:
            candidates = [(a, b, True) for a, b in usual_pairs(board, members)]
        allowed: dict[tuple[Place, Place], Truth] = {}
        for a, b, truth in candidates:
            if a in members and b in members and a != b:
                pair = (a, b) if a < b else (b, a)
                allowed[pair] = graph.either(allowed.get(pair, False), truth)
        links: dict[tuple[Place, Place], Truth] = {p: self._variable(p) for p in sorted(allowed)}
        for (a, b), link in links.items():
            if not (allowed[a, b] is members[a] is members[b] is True):
                needed = graph.all_of((allowed[a, b], members[a], members[b]))
                graph.require_any((negate(link), needed))
        lines = Lines(graph, board, members, links)
        twice = self._value(type_.options["twice"]) if "twice" in type_.options else ()
        pairings = lines.limit_degrees(members_of(as_set(graph, twice)))
        self.bits += [bit for bit in pairings if isinstance(bit, Bit)]
        self._register(
            lambda holds: Drawing(
                frozenset([pair for pair, truth in links.items() if holds(truth)]),
                frozenset([pair for pair, truth in lines.pairings().items() if holds(truth)]),
            )
        )
        return lines


def _true_case(cases: Cases, holds: Holds) -> Value:
    for value, truth in cases.items():
        if holds(truth):
            return value
    return None


def _read_partition(network: Network, holds: Holds) -> Partition:
    links: list[Link] = [(a, b, True) for a, b, truth in network.links if holds(truth)]
    parts = fixed_groups(Network(network.nodes, [True] * len(network.nodes), links))
    assert parts is not None
    absent = {node for node, truth in zip(network.nodes, network.present) if not holds(truth)}
    return Partition(tuple(part for part in parts.parts if absent.isdisjoint(part)))
