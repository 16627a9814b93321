"""Reads from a graph that some lines must join fixed ends in pairs (disjoint paths).

Only what is demanded outright is read, so a rule that can be switched off says nothing here. Every
other rule is ignored: each solution is a linkage, but a linkage need not be a solution.
"""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from pzc.compiler.graph.graph import Graph, LayerVariables
from pzc.compiler.graph.literals import Bool, Lit, Node, settled
from pzc.compiler.graph.nodes import And, InGroup, SameValue, SumBetween, Variable, Xor
from pzc.compiler.model.boards.board import Pair
from pzc.compiler.model.values import Place, Value

Spokes = dict[Place, Lit]
Kinds = Mapping[Place, Value]


class Linkage(NamedTuple):
    """In every solution an end has one link, any other place none or two, and the two ends of a
    path are of one kind. A link is one step along a row or a column."""

    links: dict[Pair, Lit]  # those that are not ruled out
    at: dict[Place, Spokes]
    kinds: Kinds  # of the ends


def find_linkage(graph: Graph) -> Linkage | None:
    """The first that has ends of several kinds. With one kind, any pairing would do."""
    for layer in graph.layers.values():
        if links := _unit_links(layer):
            at: dict[Place, Spokes] = {}
            for (a, b), link in links.items():
                at.setdefault(a, {})[b] = at.setdefault(b, {})[a] = link
            if ends := _ends(graph, links, at):
                signs = [_partners(graph, at, ends), *_carried_values(graph, links, ends)]
                kinds = {end: tuple([sign.get(end) for sign in signs]) for end in ends}
                if len(set(kinds.values())) > 1:
                    return Linkage(links, at, kinds)
    return None


def _unit_links(layer: LayerVariables) -> dict[Pair, Lit] | None:
    links: dict[Pair, Lit] = {}
    for lit, label in layer.variables.items():
        match label.key:
            case (Place() as a, Place() as b) if (a, b) not in links:
                if lit.value is not False:
                    links[a, b] = lit
            case _:
                return None
    is_flat = len({place.part for pair in links for place in pair}) == 1 and all(
        a < b and abs(a.row - b.row) + abs(a.column - b.column) == 1 for a, b in links
    )
    return links if is_flat else None


def _ends(graph: Graph, links: dict[Pair, Lit], at: dict[Place, Spokes]) -> list[Place] | None:
    """The places of degree 1, if no other can have degree 1, 3 or 4."""
    local = _local_constraints(graph, links)
    ends = []
    for place, spokes in at.items():
        lits = list(spokes.values())
        options = [(False, True) if lit.value is None else (lit.value,) for lit in lits]
        degrees = set()
        for values in product(*options):
            drawn = dict(zip(lits, values))
            if all(any(_holds(lit, drawn) for lit in any_of) for any_of in local.get(place, ())):
                degrees.add(sum(values))
        if degrees == {1}:
            ends.append(place)
        elif not degrees <= {0, 2}:
            return None
    return ends


def _local_constraints(graph: Graph, links: dict[Pair, Lit]) -> dict[Place, list[tuple[Lit, ...]]]:
    """For each place, the constraints that depend on nothing but its links."""
    nowhere: frozenset[Place] = frozenset()
    # The places that know all of a node's inputs. None is every place.
    known: dict[Node, frozenset[Place] | None] = {
        link.node: frozenset(pair) for pair, link in links.items() if link.value is None
    }

    def places(truths: tuple[Bool, ...], depth: int) -> frozenset[Place] | None:
        found = None
        for truth in truths:
            if isinstance(truth, bool) or (
                type(truth.node) is Variable and truth.value is not None
            ):
                continue
            if truth.node not in known:
                inputs = _inputs(truth.node) if depth else None
                known[truth.node] = nowhere if inputs is None else places(inputs, depth - 1)
            if (own := known[truth.node]) is not None:
                found = own if found is None else found & own
                if not found:
                    break
        return found

    local: dict[Place, list[tuple[Lit, ...]]] = {}
    for lits, _ in graph.constraints:
        for place in places(lits, depth=8) or ():
            local.setdefault(place, []).append(lits)
    return local


def _inputs(node: Node) -> tuple[Bool, ...] | None:
    """None unless `_holds` can work the node out."""
    if type(node) is And:
        return node.parts
    if type(node) is Xor:
        return node.left, node.right
    if type(node) is SumBetween and node.linear.is_count:
        return tuple([truths[0] for _, truths in node.linear.terms])
    return None


def _holds(truth: Bool, drawn: dict[Lit, bool]) -> bool:
    if isinstance(truth, bool):
        return truth
    node = truth.node
    if not truth.positive:
        return not _holds(truth.neg, drawn)
    if type(node) is Variable:
        return drawn[truth] if truth.value is None else truth.value
    values = [_holds(part, drawn) for part in _inputs(node) or ()]
    if type(node) is SumBetween:
        return node.low <= sum(values) <= node.high
    return all(values) if type(node) is And else values[0] != values[1]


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
