"""Redundant constraints: they follow from the plane, but a solver is slow to find them."""

from itertools import combinations, pairwise

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Bool, negate, settled
from pzc.compiler.graph.nodes import Connected
from pzc.compiler.graph.numbers import at_least, count_true
from pzc.compiler.graph.structures import Network
from pzc.compiler.model.values import Place


def add_planarity(graph: Graph) -> None:
    """Takes a graph without macros, and adds that two connected colours cannot cross.

    They cannot make a 2x2 checkerboard, nor alternate more than once round the rim.
    """
    demanded = [
        node
        for lits, _ in graph.constraints
        if len(lits) == 1 and type(node := lits[0].node) is Connected and lits[0].positive
        if _is_plane_region(node.network)
    ]
    for first, second in combinations(demanded, 2):
        a, b, board = first.network, second.network, first.network.board
        if b.board is not board or (a.through_rim and b.through_rim):
            continue
        if len(a.nodes) + len(b.nodes) < len(board.cells):
            continue
        black, white = _colour(a), _colour(b)
        if any(black[cell] is not negate(white[cell]) for cell in board.cells):
            continue
        graph.begin(second.origin)
        graph.note_choice(second.origin.statement.name, "planarity")
        for p, q, r, s in board.junctions:
            graph.require_any((white[p], black[q], black[r], white[s]))
            graph.require_any((black[p], white[q], white[r], black[s]))
        if board.junctions and not a.through_rim and not b.through_rim:
            rows, columns = board.rows, board.columns
            rim = [*rows[0], *columns[-1][1:], *rows[-1][-2::-1], *columns[0][-2::-1]]
            changes = [graph.both(black[p], white[q]) for p, q in pairwise(rim)]
            graph.require(negate(at_least(count_true(graph, changes), 2)))


def _is_plane_region(network: Network) -> bool:
    board = network.board
    return (network.by_edges or network.through_rim) and board.kind == "square" and not board.holes


def _colour(network: Network) -> dict[Place, Bool]:
    present = dict(zip(network.nodes, network.present))
    return {cell: settled(present.get(cell, False)) for cell in network.board.cells}
