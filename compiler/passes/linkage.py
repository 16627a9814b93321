"""Reads from a graph that some lines must join fixed ends in pairs (disjoint paths).

Only what is demanded outright is read, so a rule that can be switched off says nothing here. Every
other rule is ignored: each solution is a linkage, but a linkage need not be a solution.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pzc.compiler.graph.graph import Graph, LayerVariables
from pzc.compiler.graph.literals import Bool, Lit, settled
from pzc.compiler.graph.nodes import InGroup, SameValue, Variable
from pzc.compiler.model.boards.board import Pair
from pzc.compiler.model.values import Place, Value
from pzc.compiler.passes.degrees import Spokes, Unbranched

Kinds = Mapping[Place, Value]


class Linkage(NamedTuple):
    """In every solution an end has one link, any other place none or two, and the two ends of a
    path are of one kind. A link is one step along a row or a column."""

    links: dict[Pair, Lit]  # those that are not ruled out
    at: dict[Place, Spokes]
    kinds: Kinds  # of the ends


def find_linkage(graph: Graph, lines: Unbranched) -> Linkage | None:
    """None if the ends are all of one kind, so that any pairing would do."""
    links, at, ends, _ = lines
    if not ends:
        return None
    signs = [_partners(graph, at, ends), *_carried_values(graph, links, ends)]
    kinds = {end: tuple([sign.get(end) for sign in signs]) for end in ends}
    return Linkage(links, at, kinds) if len(set(kinds.values())) > 1 else None


def _partners(graph: Graph, at: dict[Place, Spokes], ends: list[Place]) -> Kinds:
    """Two ends that must be in one group of the lines are a kind of their own."""
    kinds: dict[Place, Value] = {}
    spokes: dict[Value, Mapping[Value, Lit]] = {place: dict(at[place].items()) for place in at}
    for lits, _ in graph.constraints:
        if len(lits) == 1 and lits[0].positive and type(node := lits[0].node) is InGroup:
            network = node.reachable.network
            two = {network.nodes[node.reachable.anchor], network.nodes[node.node]}
            pair = tuple([end for end in ends if end in two])
            if len(pair) == 2 and all(
                settled(truth) is False
                or settled(truth)
                is settled(spokes.get(network.nodes[a], {}).get(network.nodes[b], False))
                for a, b, truth in network.links
            ):
                kinds |= dict.fromkeys(pair, pair)
    return kinds


def _carried_values(graph: Graph, links: dict[Pair, Lit], ends: list[Place]) -> Iterator[Kinds]:
    """The layers that are known at each end, and that have one value on both sides of any link."""
    # Those demanded under each condition; under True, outright.
    demanded: dict[Bool, list[SameValue]] = {}
    for lits, _ in graph.constraints:
        for lit in lits if len(lits) <= 2 else ():
            if type(lit.node) is SameValue and lit.positive:
                condition = next((settled(other.neg) for other in lits if other is not lit), True)
                demanded.setdefault(condition, []).append(lit.node)
    for layer in graph.layers.values() if demanded else ():
        cases = _cases(layer)
        known = {key: value for truth, (key, value) in cases.items() if settled(truth) is True}
        if all(end in known for end in ends) and all(
            any(_equates(node, pair, cases) for node in demanded.get(settled(link), ()))
            for pair, link in links.items()
        ):
            yield {end: known[end] for end in ends}


def _cases(layer: LayerVariables) -> dict[Bool, tuple[Value, Value]]:
    """Truths, each with a key and a value. Of those with one key, exactly one holds."""
    by_key: dict[Value, list[tuple[Lit, Value]]] = {}
    for lit, label in layer.variables.items():
        by_key.setdefault(label.key, []).append((lit, label.value))
    cases: dict[Bool, tuple[Value, Value]] = {}
    for key, options in by_key.items():
        first = options[0][0]
        if len(options) == 1:
            cases[first], cases[first.neg] = (key, (options[0][1],)), (key, ())
        elif type(first.node) is Variable and first.node.siblings:
            cases |= {lit: (key, (value,)) for lit, value in options}
    return cases


def _equates(node: SameValue, pair: Pair, cases: dict[Bool, tuple[Value, Value]]) -> bool:
    for left, right in node.pairs:
        if left is not False and right is not False:
            if left not in cases or right not in cases:
                return False
            (a, one), (b, other) = cases[left], cases[right]
            if one != other or pair not in ((a, b), (b, a)):
                return False
    return True
