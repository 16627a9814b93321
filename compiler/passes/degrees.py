"""Reads from a graph how many links each place of some lines can have.

Only what is demanded outright is read, so a rule that can be switched off says nothing here.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from pzc.compiler.graph.graph import Graph, LayerVariables
from pzc.compiler.graph.literals import Bool, Lit, Node, settled
from pzc.compiler.graph.nodes import And, Closed, SumBetween, Variable, Xor
from pzc.compiler.model.boards.board import Pair
from pzc.compiler.model.values import Place

Spokes = dict[Place, Lit]
# A truth table over the four links of a place: bit n is for the links that n's digits choose.
Table = int
_ALWAYS: Table = 0xFFFF
_LINK_TABLES = (0xAAAA, 0xCCCC, 0xF0F0, 0xFF00)


class Unbranched(NamedTuple):
    """Lines whose ends are known, and whose links are each one step along a row or a column."""

    links: dict[Pair, Lit]  # those that are not ruled out
    at: dict[Place, Spokes]
    ends: list[Place]  # these have one link; any other place has two, or none
    is_full: bool  # no place has none

    def is_lopsided(self) -> bool:
        """Each link joins a black square of a chessboard to a white one, so the two colours have
        as many links. If the known degrees say otherwise, there is no solution."""

        def surplus(places: Iterable[Place]) -> int:
            return sum(1 if (place.row + place.column) % 2 else -1 for place in places)

        return self.is_full and 2 * surplus(self.at) != surplus(self.ends)


def unbranched_lines(graph: Graph) -> Iterator[Unbranched]:
    for layer in graph.layers.values():
        if (links := _unit_links(layer)) and (lines := _unbranched(graph, links)):
            yield lines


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


def _unbranched(graph: Graph, links: dict[Pair, Lit]) -> Unbranched | None:
    at: dict[Place, Spokes] = {}
    for (a, b), link in links.items():
        at.setdefault(a, {})[b] = at.setdefault(b, {})[a] = link
    local = _local_constraints(graph, links)
    never_alone = {
        frozenset([truth for truth in truths if settled(truth) is not False])
        for lits, _ in graph.constraints
        if len(lits) == 1 and lits[0].positive and type(node := lits[0].node) is Closed
        for truths in node.places
    }
    ends, is_full = [], True
    for place, spokes in at.items():
        tables = {
            link: _ALWAYS if link.value else table
            for link, table in zip(spokes.values(), _LINK_TABLES)
        }
        allowed = _ALWAYS
        for lits in local.get(place, ()):
            allowed &= reduce(or_, [_table(lit, tables) for lit in lits])
        degrees = {n for n, table in enumerate(_counts(tables.values())) if table & allowed}
        if frozenset(tables) in never_alone:
            degrees.discard(1)
        if degrees == {1}:
            ends.append(place)
        elif not degrees <= {0, 2}:
            return None
        is_full &= 0 not in degrees
    return Unbranched(links, at, ends, is_full)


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
    """None unless `_table` can work the node out."""
    if type(node) is And:
        return node.parts
    if type(node) is Xor:
        return node.left, node.right
    if type(node) is SumBetween and node.linear.is_count:
        return tuple([truths[0] for _, truths in node.linear.terms])
    return None


def _table(truth: Bool, links: dict[Lit, Table]) -> Table:
    if isinstance(truth, bool):
        return _ALWAYS * truth
    node = truth.node
    if not truth.positive:
        return _ALWAYS ^ _table(truth.neg, links)
    if type(node) is Variable:
        return links[truth] if truth.value is None else _ALWAYS * truth.value
    tables = [_table(part, links) for part in _inputs(node) or ()]
    if type(node) is SumBetween:
        return sum(table for n, table in enumerate(_counts(tables)) if node.low <= n <= node.high)
    return reduce(and_, tables) if type(node) is And else tables[0] ^ tables[1]


def _counts(tables: Iterable[Table]) -> list[Table]:
    """Item n is true where exactly n of the tables are."""
    counts = [_ALWAYS]
    for table in tables:
        counts = [same & ~table | less & table for same, less in zip([*counts, 0], [0, *counts])]
    return counts
