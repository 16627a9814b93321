"""Constraints that follow from the plane, and that a SAT solver would be slow to find."""

from itertools import combinations, pairwise
from typing import NamedTuple

from pzc.compiler.graph.graph import Bit, Graph, Truth, negate, settled
from pzc.compiler.graph.structures import Network
from pzc.compiler.ground.numbers import at_least, count_true
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.values import Place


class _Region(NamedTuple):
    connected: Bit
    board: Board
    network: Network
    through_outside: bool


def note_region(
    graph: Graph, connected: Truth, board: Board, network: Network, through_outside: bool
) -> None:
    """Of a set of cells that may be demanded to be connected across edges, or by way of the rim."""
    if isinstance(connected, Bit) and board.kind == "square" and not board.holes:
        region = _Region(connected, board, network, through_outside)
        graph.shared.setdefault("regions", []).append(region)


def add_implied(graph: Graph) -> None:
    """Two connected colours cannot cross: neither in a 2x2 block, nor by alternating on the rim."""
    demanded = [region for region in graph.shared.get("regions", ()) if region.connected.value]
    for a, b in combinations(demanded, 2):
        if a.board is not b.board or (a.through_outside and b.through_outside):
            continue
        if len(a.network.nodes) + len(b.network.nodes) < len(a.board.cells):
            continue
        board, black, white = a.board, _colour(a), _colour(b)
        if any(black[cell] is not negate(white[cell]) for cell in board.cells):
            continue
        graph.origin = b.connected.origin
        for p, q, r, s in board.junctions:
            graph.require_any((white[p], black[q], black[r], white[s]))
            graph.require_any((black[p], white[q], white[r], black[s]))
        if board.junctions and not a.through_outside and not b.through_outside:
            rows, columns = board.rows, board.columns
            rim = [*rows[0], *columns[-1][1:], *rows[-1][-2::-1], *columns[0][-2::-1]]
            changes = [graph.both(black[p], white[q]) for p, q in pairwise(rim)]
            graph.require(negate(at_least(count_true(graph, changes), 2)))


def _colour(region: _Region) -> dict[Place, Truth]:
    present = dict(zip(region.network.nodes, region.network.present))
    return {cell: settled(present.get(cell, False)) for cell in region.board.cells}
