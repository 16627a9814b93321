"""Whether an unknown set of cells is a rectangle."""

from itertools import pairwise, product

from pzc.compiler.graph.blocks import every_block
from pzc.compiler.graph.graph import Graph, memoized
from pzc.compiler.graph.groups import component_count, count_in_group, link_between
from pzc.compiler.graph.literals import Bool, negate, settled
from pzc.compiler.graph.numbers import at_least, count_true, equals, leading_count, weighted_sum
from pzc.compiler.graph.structures import ComponentCount, GroupOf, Network, Region
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.values import Place
from pzc.encoders.region_shape.overlay import cells_of


def is_rectangle(graph: Graph, board: Board, region: Region, square: bool) -> Bool:
    has_corners = board.kind == "square" or (board.wraps and not square)
    if has_corners and isinstance(region, GroupOf) and region.is_piece_of(board):
        return _has_no_bend(graph, region, square)
    cells = cells_of(graph, region)
    if board.kind == "square":
        return _fills_its_lines(graph, cells, square)
    blocks = [block for block in every_block(graph, board, square) if block <= cells.keys()]
    graph.spend(len(blocks) * len(cells))
    return graph.any_of(
        [
            graph.all_of([graph.agree(t, cell in block) for cell, t in cells.items()])
            for block in blocks
        ]
    )


def _fills_its_lines(graph: Graph, cells: dict[Place, Bool], square: bool) -> Bool:
    """It holds every crossing of the rows and columns that it uses, and those have no gaps."""
    # As far as the cells go, since those of another grid may lie beyond the board.
    height = max([cell.row + 1 for cell in cells], default=0)
    width = max([cell.column + 1 for cell in cells], default=0)
    grid = [[cells.get(Place(r, c), False) for c in range(width)] for r in range(height)]
    rows, columns = [*map(graph.any_of, grid)], [*map(graph.any_of, zip(*grid))]
    truths = [
        graph.any_of((negate(rows[r]), negate(columns[c]), grid[r][c]))
        for r, c in product(range(height), range(width))
    ]
    for used in (rows, columns):
        starts = [graph.both(here, negate(before)) for here, before in zip(used, [False, *used])]
        truths.append(equals(count_true(graph, starts), 1))
    if square:
        difference = [(truth, 1) for truth in rows] + [(truth, -1) for truth in columns]
        truths.append(equals(weighted_sum(graph, difference), 0))
    return graph.all_of(truths)


def _has_no_bend(graph: Graph, group: GroupOf, square: bool) -> Bool:
    """A connected set is a rectangle when it has no inward corner."""
    network, node = group
    truth = network.present[node]
    if network.facts.form:
        _forbid_bends(graph, network)
    else:
        bent = at_least(count_in_group(graph, _bends(graph, network), node), 1)
        truth = graph.both(truth, negate(bent))
    if square:
        cell, arms = network.cells[node], []
        for way, sign in zip("ewns", (1, 1, -1, -1)):
            ray = (cell, *network.board.ray(cell, way))
            steps = (_linked(graph, network, a, b) for a, b in pairwise(ray))
            arms.append((leading_count(graph, steps), sign))
        truth = graph.both(truth, equals(weighted_sum(graph, arms), 0))
    return truth


def _linked(graph: Graph, network: Network, a: Place | None, b: Place | None) -> Bool:
    number = network.number
    if a not in number or b not in number:
        return False
    return link_between(graph, network, number[a], number[b]) or False


@memoized
def _forbid_bends(graph: Graph, network: Network) -> None:
    """Where every group must be a rectangle, it need not be known which group a bend is in."""
    for corners in _corners(graph, network):
        for parts in corners:
            graph.require_any(map(negate, parts))


@memoized
def _bends(graph: Graph, network: Network) -> ComponentCount:
    bends = [graph.any_of(map(graph.all_of, corners)) for corners in _corners(graph, network)]
    return component_count(graph, network, tuple(map(settled, bends)))


@memoized
def _corners(graph: Graph, network: Network) -> list[list[list[Bool]]]:
    """For each corner of each cell, the truths that together make it an inward one."""
    cells, step = network.cells, network.board.step
    ahead = {way: [step(cell, way) for cell in cells] for way in "ewns"}
    arms = {
        way: {a: _linked(graph, network, a, b) for a, b in zip(cells, ends)}
        for way, ends in ahead.items()
    }

    def bend(node: int, across: str, down: str) -> list[Bool]:
        cell, beside = cells[node], ahead[across][node]
        closed = beside is not None and arms[down].get(beside, False)
        return [arms[across][cell], arms[down][cell], negate(closed)]

    turns = list(product("ew", "ns"))
    return [[bend(node, *turn) for turn in turns] for node in range(len(cells))]
