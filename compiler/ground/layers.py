"""Makes the value of each layer: variables for an unknown one, and printed data for a given."""

from collections.abc import Callable
from functools import partial
from itertools import product

from pzc.compiler.graph.graph import Graph, Holds, LayerVariables
from pzc.compiler.graph.literals import Bool, Instance, Lit, Statement, negate
from pzc.compiler.graph.nodes import Label, Variable
from pzc.compiler.graph.structures import Link, Network
from pzc.compiler.graph.symbolic import Cases
from pzc.compiler.ground.cases import join
from pzc.compiler.ground.collections import (
    FixedParts,
    Members,
    SymbolicMap,
    depth_of,
    make_set,
    members_of,
)
from pzc.compiler.ground.domains import BOARD_LISTS, board_places, key_depth, keys_of, set_domain
from pzc.compiler.ground.environment import Frame, Scope
from pzc.compiler.ground.equality import equal
from pzc.compiler.ground.expressions import compiled
from pzc.compiler.ground.groups import Grouping
from pzc.compiler.ground.hoisting import signature
from pzc.compiler.ground.lines import Lines
from pzc.compiler.ground.networks import joining_pairs, usual_pairs
from pzc.compiler.ground.patterns import binder
from pzc.compiler.ground.sets import as_set
from pzc.compiler.ground.terms import Term, are_fixed, choice, truth_of
from pzc.compiler.model.budget import STEPS_TO_KEEP
from pzc.compiler.model.genre import Layer, Type
from pzc.compiler.model.mismatch import as_place, located
from pzc.compiler.model.traversal import components
from pzc.compiler.model.values import (
    Bag,
    Drawing,
    Partition,
    Place,
    Value,
    expect,
    ordered,
)
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.expressions import Expr

_label = partial(tuple.__new__, Label)  # half the cost of `Label(...)`


def layer_value(scope: Scope, layer: Layer) -> Term:
    graph = scope.graph
    outer = graph.instance
    graph.begin(Instance(Statement(scope.prefix + layer.name, layer.span)))
    try:
        return _given(scope, layer) if layer.role == "given" else _Unknown(scope, layer).build()
    except PzError as problem:
        raise located(problem, layer.span) from None
    finally:
        graph.begin(outer)


def _given(scope: Scope, layer: Layer) -> Term:
    graph, kind = scope.graph, layer.type.kind
    frame: Frame = [None] * layer.frame
    if layer.domain is None:
        if layer.name not in scope.puzzle.data:
            if layer.default is not None:
                return compiled(layer.default)(scope, frame)
            empty: dict[str, Value] = {"list": (), "bag": Bag(()), "set": frozenset()}
            return None if layer.type.optional else empty.get(kind)
        value = scope.puzzle.data[layer.name]
        if type(value) is Drawing:
            return _fixed_lines(scope, layer, value)
        return FixedParts(value.parts) if type(value) is Partition else value
    is_set = kind == "bool" and not layer.type.optional
    found: dict[Value, list[tuple[Bool, Term]]] = {}
    for key, truth, value in scope.written(layer.name):
        found.setdefault(key, []).append((truth, value))
    keys = keys_of(scope, layer.domain, frame, layer.name) if layer.default else ()
    defaults: dict[Value, Term] = {}
    for _, key in keys:
        binder(layer.domain.pattern)(scope, frame, key)
        defaults[key] = compiled(layer.default)(scope, frame) if layer.default else None
    values = dict(defaults)
    for key, options in found.items():
        values[key] = agreed(graph, options, defaults.get(key, False if is_set else None))
    if is_set:
        members = {key: truth_of(value) for key, value in values.items()}
        return make_set(graph, members, set_domain(scope, layer.domain, frame, layer.name))
    return SymbolicMap(graph, values, key_depth(scope, layer.domain, frame, layer.name))


def agreed(graph: Graph, options: list[tuple[Bool, Term]], otherwise: Term) -> Term:
    """What has landed on a place. Two things that land on it must be equal."""
    if len(options) == 1 and options[0][0] is True:
        return options[0][1]
    landed: dict[Term, Bool] = {}
    for truth, value in options:
        landed[value] = graph.either(landed.get(value, False), truth)
    alternatives = [(truth, value) for value, truth in landed.items()]
    for i, (truth, value) in enumerate(alternatives):
        for other, second in alternatives[:i]:
            graph.require_any((negate(truth), negate(other), equal(graph, value, second)))
    return join(graph, [*alternatives, (negate(graph.any_of(landed.values())), otherwise)])


def _fixed_lines(scope: Scope, layer: Layer, drawing: Drawing) -> Lines:
    assert layer.type.source is not None
    places = as_set(scope.graph, compiled(layer.type.source)(scope, [None] * layer.frame))
    links: dict[tuple[Place, Place], Bool] = dict.fromkeys(sorted(drawing.links), True)
    lines = Lines(scope.graph, scope.board, map(as_place, members_of(places)), links)
    for place, partner in sorted(drawing.joins):
        lines.doubled[place], lines.partners[place] = True, {partner: True}
    return lines


class _Unknown:
    def __init__(self, scope: Scope, layer: Layer) -> None:
        self.scope, self.graph, self.layer = scope, scope.graph, layer
        self.name = scope.prefix + layer.name
        self.frame: Frame = [None] * layer.frame
        self.variables: dict[Lit, Label] = {}

    def _value(self, expr: Expr) -> Term:
        return compiled(expr)(self.scope, self.frame)

    def _variable(self, key: Value, value: Value = True, siblings: list[Lit] | None = None) -> Lit:
        label = _label((self.name, key, value))
        lit = self.graph.new(Variable(label, siblings))
        self.variables[lit] = label
        return lit

    def _register(self, read: Callable[[Holds], Value]) -> None:
        self.graph.layers[self.name] = LayerVariables(self.layer.role, self.variables, read)

    def build(self) -> Term:
        type_, domain = self.layer.type, self.layer.domain
        if type_.kind in ("partition", "lines"):
            if domain is not None:
                raise error("E0509", f"a {type_.kind} layer has no domain", self.layer.span)
            return self._partition(type_) if type_.kind == "partition" else self._lines(type_)
        if domain is None:
            cases = self._cases(self._allowed(type_), None, True)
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
        table: dict[Value, Cases] = {}
        bind = binder(domain.pattern)
        is_uniform = type_.source is not None and not signature(type_.source).free
        for truth, key in keys:
            if not (is_uniform and table):
                bind(self.scope, self.frame, key)
                allowed = self._allowed(type_)
                if is_uniform and len(allowed) > 2:
                    self.graph.afford(len(keys) * len(allowed) * STEPS_TO_KEEP)
            table[key] = self._cases(allowed, key, truth)
        self._register(
            lambda holds: {
                key: value
                for key, cases in table.items()
                if (value := _true_case(cases, holds)) is not None
            }
        )
        values = {key: choice(self.graph, cases) for key, cases in table.items()}
        return SymbolicMap(self.graph, values, max(map(depth_of, table), default=0))

    def _allowed(self, type_: Type) -> Members:
        """Each value of a type, and whether it is allowed."""
        graph = self.graph
        allowed: Members = {}
        if type_.kind == "among" and type_.source is not None:
            source = self._value(type_.source)
            if type(source) is tuple and are_fixed(source):
                allowed = dict.fromkeys(source, True)
            else:
                allowed = dict(members_of(as_set(graph, source)))
        elif type_.kind == "bool":
            allowed = {False: True, True: True}
        elif type_.kind in BOARD_LISTS:
            allowed = dict.fromkeys(board_places(self.scope, type_.kind), True)
        elif type_.kind == "tuple":
            for parts in product(*(self._allowed(part).items() for part in type_.parts)):
                graph.spend(1)
                allowed[tuple(value for value, _ in parts)] = graph.all_of(t for _, t in parts)
        else:
            raise error(
                "E0509", f"`{self.layer.name}` is unknown, so its type needs a bound", type_.span
            )
        return {**allowed, None: True} if type_.optional else allowed

    def _cases(self, allowed: Members, key: Value, in_domain: Bool) -> Cases:
        graph = self.graph
        graph.afford(len(allowed) * STEPS_TO_KEEP)
        if in_domain is not True:
            allowed = {value: graph.both(in_domain, truth) for value, truth in allowed.items()}
            allowed[None] = graph.either(allowed.get(None, False), negate(in_domain))
        if len(allowed) < 2:
            graph.require_any(allowed.values())
            return {next(iter(allowed), None): True}
        if len(allowed) == 2:
            lit = self._variable(key, list(allowed)[1])
            cases: Cases = dict(zip(allowed, (lit.neg, lit)))
        else:
            siblings: list[Lit] = []
            siblings += [self._variable(key, value, siblings) for value in allowed]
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
        present: list[Bool] = []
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
        network = Network(board, nodes, present, links)
        network.tight = network.solid = network.is_layer = True
        network.covered = [members[node] for node in nodes]
        network.by_edges = board.cell_set.issuperset(nodes)
        self._register(lambda holds: _read_partition(network, holds))
        return Grouping(graph, network)

    def _lines(self, type_: Type) -> Lines:
        graph, board = self.graph, self.scope.board
        assert type_.source is not None
        members = members_of(as_set(graph, self._value(type_.source)))
        allowed: dict[tuple[Place, Place], Bool] = {}
        if "by" in type_.options:
            for a, b, truth in joining_pairs(graph, board, self._value(type_.options["by"])):
                if a in members and b in members and a != b:
                    one, other = sorted((as_place(a), as_place(b)))
                    allowed[one, other] = graph.either(allowed.get((one, other), False), truth)
        else:
            allowed = {pair: True for pair in usual_pairs(board, members) if pair[0] != pair[1]}
        links: dict[tuple[Place, Place], Bool] = {p: self._variable(p) for p in sorted(allowed)}
        is_open = {*allowed.values(), *members.values()} == {True}
        for (a, b), link in () if is_open else links.items():
            if not (allowed[a, b] is members[a] is members[b] is True):
                needed = graph.all_of((allowed[a, b], members[a], members[b]))
                graph.require_any((negate(link), needed))
        lines = Lines(graph, board, map(as_place, members), links)
        twice = self._value(type_.options["twice"]) if "twice" in type_.options else ()
        for lit in lines.limit_degrees(members_of(as_set(graph, twice))):
            self.variables[lit] = expect(lit.node, Variable).label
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
    linked: list[list[int]] = [[] for _ in network.nodes]
    for a, b, truth in network.links:
        if holds(truth):
            linked[a].append(b)
            linked[b].append(a)
    absent = {node for node, truth in enumerate(network.present) if not holds(truth)}
    parts = filter(absent.isdisjoint, components(range(len(linked)), linked.__getitem__))
    return Partition(tuple(frozenset([network.nodes[node] for node in part]) for part in parts))
