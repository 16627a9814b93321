"""Uses what the rules demand of every group to give a grouping a stronger form.

If few sets can be a group, they are listed, and every rule about a group becomes a rule about a
fixed set. Failing that, groups that each hold one anchor are labelled by it.
"""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from pzc.compiler.graph.graph import Origin, Truth, negate, settled
from pzc.compiler.graph.structures import Network
from pzc.compiler.ground.covering import thinned
from pzc.compiler.ground.groups import Grouping
from pzc.compiler.ground.numbers import at_least, count_true
from pzc.compiler.ground.shapes import every_block
from pzc.compiler.model.values import Place

LARGEST_LISTED_SIZE = 7
MEMBERS_PER_NODE = 1500
MOST_MEMBERS = 600_000


def list_groups(grouping: Grouping) -> None:
    candidates = _candidates(grouping) if grouping.solid else None
    if candidates is None:
        return
    graph, network = grouping.graph, grouping.network
    room = min(MEMBERS_PER_NODE * max(len(network.nodes), 20), MOST_MEMBERS)
    found = []
    for nodes in candidates:
        graph.spend(1)
        if _fits(grouping, nodes):
            found.append(sorted(nodes))
            room -= len(nodes)
            if room < 0:
                return
    if network.anchors is not None:
        found = thinned(network, network.anchors, found)
    found.sort()
    graph.origin = grouping.origin
    grouping.listed = []
    grouping.covers = [{} for _ in network.nodes]
    for nodes in found:
        if (truth := grouping.is_group(nodes)) is not False:
            part = frozenset([network.nodes[node] for node in nodes])
            grouping.listed.append((truth, part))
            for node in nodes:
                grouping.covers[node][part] = truth
    for present, cover in zip(network.present, grouping.covers):
        graph.require_any([negate(present), *cover.values()])
    _define_sizes(grouping)


def _define_sizes(grouping: Grouping) -> None:
    """Sizes that were asked before the listing now follow from it."""
    graph = grouping.graph
    for bit in dict.fromkeys(graph.shared.get(("asked", grouping.network), ())):
        census, node, bound = bit.args
        if census.weights is None:
            cover = grouping.covers[node]
            small = [truth for part, truth in cover.items() if len(part) < bound]
            present = grouping.network.present[node]
            graph.define(bit, graph.all_of([present, *map(negate, small)]))


def _fits(grouping: Grouping, nodes: list[int]) -> bool:
    network = grouping.network
    size = len(nodes)
    if not grouping.size_range[0] <= size <= grouping.size_range[1]:
        return False
    if network.anchors is not None and len(network.anchors.intersection(nodes)) != 1:
        return False
    if network.sizes:
        for node in nodes:
            least, most = network.sizes.get(node, (size, size))
            if not least <= size <= most:
                return False
    return True


def _candidates(grouping: Grouping) -> Iterable[list[int]] | None:
    """Connected sets, each once, among which is every possible group."""
    board, network = grouping.board, grouping.network
    on_cells = board.cell_set.issuperset(network.nodes)
    if grouping.bank is not None and on_cells and board.lattice:
        within = frozenset(network.nodes)
        laid = {
            frozenset(cells): [network.number[cell] for cell in cells]
            for shape in sorted(grouping.bank)
            for cells in board.placements(shape, within)
        }
        return [nodes for nodes in laid.values() if network.is_connected(nodes)]
    if grouping.form and grouping.by_edges and board.kind == "square":
        return _rectangles(grouping)
    if grouping.form and grouping.by_edges and board.directions == ("n", "e", "s", "w"):
        return _wrapped_rectangles(grouping)
    if grouping.size_range[1] <= LARGEST_LISTED_SIZE:
        return _connected_sets(network, grouping.size_range[1])
    return None


def _connected_sets(network: Network, largest: int) -> Iterator[list[int]]:
    usable = [settled(present) is not False for present in network.present]
    beside = [[other for other, _ in around if usable[other]] for around in network.around]

    def grown(nodes: list[int], untried: list[int], seen: set[int]) -> Iterator[list[int]]:
        # Redelmeier's method: a node passed over here is never added further down.
        while untried:
            node = untried.pop()
            larger = [*nodes, node]
            yield larger
            if len(larger) < largest:
                fresh = [other for other in beside[node] if other > larger[0] and other not in seen]
                yield from grown(larger, untried + fresh, seen.union(fresh))

    for start in range(len(network.nodes)):
        if usable[start]:
            yield from grown([], [start], {start})


def _rectangles(grouping: Grouping) -> Iterator[list[int]]:
    board, network = grouping.board, grouping.network
    anchors = network.anchors or frozenset()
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

    for node in range(len(network.nodes)) if network.anchors is None else sorted(anchors):
        row, column, _ = network.nodes[node]
        least, most = network.sizes.get(node, grouping.size_range)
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
                    if grouping.form == "square" and width != height:
                        continue
                    lefts = range(max(0, column - width + 1) if anchors else column, column + 1)
                    clear = [
                        left
                        for left in lefts
                        if left + width <= board.width and is_clear(top, left, bottom, left + width)
                    ]
                    if not clear and grouping.form != "square":
                        break
                    for left in clear:
                        yield [n for line in grid[top:bottom] for n in line[left : left + width]]


def _wrapped_rectangles(grouping: Grouping) -> Iterator[list[int]]:
    number = grouping.network.number
    for block in every_block(grouping.graph, grouping.board, grouping.form == "square"):
        if all(cell in number for cell in block):
            yield [number[cell] for cell in block]


def finish(grouping: Grouping) -> None:
    """Demand whatever the grouping's form has taken for granted."""
    if grouping.listed is not None:
        return
    graph, network = grouping.graph, grouping.network
    graph.origin = Origin(grouping.origin.name, None, grouping.origin.span)
    if network.anchors is not None:
        _label_by_anchor(grouping, sorted(network.anchors))
    elif grouping.is_layer:
        if grouping.board.kind != "graph":  # which has no vertices
            network.junctions = grouping.board.junctions
        graph.require(graph.node("unwalled", network))


def _label_by_anchor(grouping: Grouping, anchors: list[int]) -> None:
    graph, network = grouping.graph, grouping.network
    labels: list[list[Truth]] = [[] for _ in network.nodes]
    for anchor in anchors:
        graph.require(graph.node("confined", network.territory(anchor)))
        for node, truth in grouping.reached(anchor).items():
            labels[node].append(truth)
    for present, options in zip(network.present, labels):
        graph.require_any([negate(present), *options])
        if len(options) > 1:
            graph.require(negate(at_least(count_true(graph, options), 2)))
