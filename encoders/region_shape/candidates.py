"""Lists the sets of nodes that can be a group, given the facts."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from pzc.compiler.graph.blocks import blocks_of
from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import settled
from pzc.compiler.graph.structures import Network
from pzc.compiler.model.values import Place

LARGEST_SIZE = 7  # of a group that may have any shape


def candidates(graph: Graph, network: Network, room: int) -> list[list[int]] | None:
    """None if the facts give no way to list them, or if they have more than `room` nodes in all."""
    sets = _connected(network) if network.solid else None
    if sets is None:
        return None
    found = []
    sized = any(bounds != network.facts.size_range for bounds in network.facts.sizes.values())
    for nodes in sets:
        graph.spend(1)
        if _fits(network, nodes, sized):
            found.append(sorted(nodes))
            room -= len(nodes)
            if room < 0:
                return None
    return found


def _fits(network: Network, nodes: list[int], sized: bool) -> bool:
    facts, size = network.facts, len(nodes)
    if not facts.size_range[0] <= size <= facts.size_range[1]:
        return False
    if facts.anchors is not None and len(facts.anchors.intersection(nodes)) != 1:
        return False
    for node in facts.sizes.keys() & nodes if sized else ():
        least, most = facts.sizes[node]
        if not least <= size <= most:
            return False
    return True


def _connected(network: Network) -> Iterable[list[int]] | None:
    """Connected sets, each once, among which is every possible group."""
    board, facts = network.board, network.facts
    on_cells = board.cell_set.issuperset(network.nodes)
    if facts.bank is not None and on_cells and board.lattice:
        within = frozenset(network.cells)
        laid = {
            frozenset(cells): [network.number[cell] for cell in cells]
            for shape in sorted(facts.bank)
            for cells in board.placements(shape, within)
        }
        return [nodes for nodes in laid.values() if network.can_join(nodes)]
    if facts.form and network.by_edges and board.kind == "square":
        return _rectangles(network)
    if facts.form and network.by_edges and board.directions == ("n", "e", "s", "w"):
        return _wrapped_rectangles(network)
    if facts.size_range[1] <= LARGEST_SIZE:
        return _connected_sets(network, *facts.size_range)
    return None


def _connected_sets(network: Network, least: int, largest: int) -> Iterator[list[int]]:
    usable = [settled(present) is not False for present in network.present]
    beside = [[other for other, _ in around if usable[other]] for around in network.around]

    def grown(nodes: list[int], untried: list[int], seen: set[int]) -> Iterator[list[int]]:
        # Redelmeier's method: a node passed over here is never added further down.
        while untried:
            node = untried.pop()
            larger = [*nodes, node]
            if len(larger) >= least:
                yield larger
            if len(larger) < largest:
                fresh = [other for other in beside[node] if other > larger[0] and other not in seen]
                if len(larger) + 1 == largest:
                    yield from [[*larger, last] for last in untried + fresh]
                else:
                    yield from grown(larger, untried + fresh, seen.union(fresh))

    for start in range(len(network.nodes)):
        if usable[start]:
            yield from grown([], [start], {start})


def _rectangles(network: Network) -> Iterator[list[int]]:
    board, facts = network.board, network.facts
    anchors = facts.anchors or frozenset()
    grid = [
        [network.number.get(Place(row, column), -1) for column in range(board.width)]
        for row in range(board.height)
    ]
    # An unusable cell weighs as two anchors, so that one test rules out both.
    totals = [[0] * (board.width + 1)]
    for line in grid:
        weights = [
            2 if n < 0 or settled(network.present[n]) is False else n in anchors for n in line
        ]
        totals.append([a + b for a, b in zip(totals[-1], accumulate(weights, initial=0))])

    def is_clear(top: int, left: int, bottom: int, right: int) -> bool:
        return (
            totals[bottom][right] - totals[top][right] - totals[bottom][left] + totals[top][left]
            < 2
        )

    for node in range(len(network.nodes)) if facts.anchors is None else sorted(anchors):
        row, column, _ = network.cells[node]
        least, most = facts.sizes.get(node, facts.size_range)
        # Without anchors a rectangle is found from its top left cell alone.
        for top in range(row, -1 if anchors else row - 1, -1):
            if not is_clear(top, column, row + 1, column + 1):
                break
            for bottom in range(row + 1, min(board.height, top + most) + 1):
                if not is_clear(top, column, bottom, column + 1):
                    break
                height = bottom - top
                for width in range(
                    max(1, -(-least // height)), min(board.width, most // height) + 1
                ):
                    if facts.form == "square" and width != height:
                        continue
                    lefts = range(max(0, column - width + 1) if anchors else column, column + 1)
                    clear = [
                        left
                        for left in lefts
                        if left + width <= board.width and is_clear(top, left, bottom, left + width)
                    ]
                    if not clear and facts.form != "square":
                        break
                    for left in clear:
                        yield [n for line in grid[top:bottom] for n in line[left : left + width]]


def _wrapped_rectangles(network: Network) -> Iterator[list[int]]:
    number = network.number
    for block in blocks_of(network.board, network.facts.form == "square"):
        if all(cell in number for cell in block):
            yield [number[cell] for cell in block]
