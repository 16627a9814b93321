"""From a set and what joins its members to a network, and the built-ins that test one."""

from pzc.compiler.graph.graph import Graph, Truth, negate, settled
from pzc.compiler.graph.structures import Link, Network
from pzc.compiler.ground.branching import alternatives_of, listed_cases
from pzc.compiler.ground.collections import entries_of
from pzc.compiler.ground.groups import Group, Grouping, fixed_groups
from pzc.compiler.ground.implied import note_region
from pzc.compiler.ground.lines import Lines
from pzc.compiler.ground.sets import as_set, member, members_of
from pzc.compiler.ground.unknowns import is_fixed
from pzc.compiler.model.boards.board import Board, Pair
from pzc.compiler.model.geometry import default_links
from pzc.compiler.model.values import Place, Value, ordered
from pzc.grammar.diagnostics import error


def joining_pairs(graph: Graph, board: Board, by: Value) -> list[tuple[Value, Value, Truth]]:
    if isinstance(by, Lines):
        return by.pass_links
    found: list[tuple[Value, Value, Truth]] = []
    for present, item in entries_of(by):
        cases = [(True, item)] if is_fixed(item) else alternatives_of(listed_cases(graph, item))
        for inner, link in cases:
            truth = present if inner is True else graph.both(present, inner)
            if type(link) is Place:
                found.append((*board.ends[link], truth))
                if len(cells := board.cells_at_edge[link]) == 2:
                    found.append((cells[0], cells[1], truth))
            elif link is not None:
                if not is_fixed(link):
                    raise error("E0504", "`by` needs pairs or edges here")
                a, b = link if type(link) is tuple else ordered(link)
                found.append((a, b, truth))
    return found


def _lies_beyond(board: Board, place: Value) -> bool:
    if type(place) is Place and place.part == "v":
        return place not in board.vertex_set and place not in board.filled.vertex_set
    return type(place) is Place and place.part == "c" and place not in board.tile_set


def usual_pairs(board: Board, places: dict[Value, Value]) -> list[Pair]:
    """Without a `by`. A place of a larger grid would be joined to nothing, which nobody means."""
    for place in places:
        if _lies_beyond(board, place):
            raise error(
                "E0501",
                "these places lie beyond this board, so it cannot tell which of them are joined",
                None,
                "ask the grid that they belong to, as in `left.connected(left.shaded)`",
            )
    return default_links(board, places)


def network_of(graph: Graph, board: Board, places: Value, by: Value) -> Network:
    key = ("network", board, places, by)
    if key in graph.shared:
        known: Network = graph.shared[key]
        return known
    members = members_of(as_set(graph, places))
    nodes = ordered([node for node, truth in members.items() if settled(truth) is not False])
    number = {node: i for i, node in enumerate(nodes)}
    links: list[Link]
    if by is None:
        links = [(number[a], number[b], True) for a, b in usual_pairs(board, number)]
    else:
        found: dict[tuple[int, int], Truth] = {}
        for a, b, truth in joining_pairs(graph, board, by):
            if a in number and b in number and a != b and settled(truth) is not False:
                i, j = number[a], number[b]
                pair = (i, j) if i < j else (j, i)
                found[pair] = graph.either(found.get(pair, False), truth)
        links = [(i, j, truth) for (i, j), truth in found.items()]
    graph.spend(len(nodes) + len(links))
    network = graph.shared[key] = Network(nodes, [settled(members[n]) for n in nodes], links)
    network.number = number
    if isinstance(by, Lines) and by.whole is by and (places is by.passes or places is by.visited):
        network.tight = places is by.passes or not by.doubled
        if not by.doubled:
            network.faces = by.faces
    return network


def groups(graph: Graph, board: Board, places: Value, by: Value) -> Value:
    network = network_of(graph, board, places, by)
    key = ("groups", network)
    if key not in graph.shared:
        fixed = fixed_groups(network)
        solid = all(truth is True for _, _, truth in network.links)
        graph.shared[key] = fixed or track(Grouping(graph, board, network, solid), by is None)
    return graph.shared[key]


def track(grouping: Grouping, default: bool) -> Grouping:
    nodes = grouping.network.nodes
    grouping.by_edges = default and grouping.board.cell_set.issuperset(nodes)
    grouping.graph.shared.setdefault("groupings", []).append(grouping)
    return grouping


def connected(graph: Graph, board: Board, places: Value, by: Value) -> Truth:
    is_piece = type(places) is Group and places.is_piece_of(board)
    if is_piece and by is None and places.grouping.board is board:
        return True
    network = network_of(graph, board, places, by)
    truth = is_connected(graph, network)
    if by is None and board.cell_set.issuperset(network.nodes):
        note_region(graph, truth, board, network, through_outside=False)
    return truth


def is_connected(graph: Graph, network: Network) -> Truth:
    if len(network.nodes) < 2:
        return True
    fixed = fixed_groups(network)
    return graph.node("connected", network) if fixed is None else len(fixed.parts) == 1


def reaches(graph: Graph, board: Board, places: Value, targets: Value, by: Value) -> Truth:
    """Connected, once one more node is joined to all the targets."""
    network = network_of(graph, board, places, by)
    targets = as_set(graph, targets)
    root = len(network.nodes)
    held = [(i, settled(member(targets, node))) for i, node in enumerate(network.nodes)]
    links = network.links + [(i, root, truth) for i, truth in held if truth is not False]
    truth = is_connected(graph, Network((*network.nodes, None), [*network.present, True], links))
    on_cells = by is None and board.kind == "square" and board.cell_set.issuperset(network.nodes)
    if on_cells and isinstance(targets, frozenset) and targets <= board.rim:
        note_region(graph, truth, board, network, through_outside=True)
    return truth


def acyclic(graph: Graph, board: Board, places: Value, by: Value) -> Truth:
    network = network_of(graph, board, places, by)
    fixed = fixed_groups(network)
    if fixed is not None:
        return len(network.links) + len(fixed.parts) == len(network.nodes)
    return graph.node("acyclic", network)


def is_loop(graph: Graph, board: Board, lines: Lines) -> Truth:
    passes = lines.passes
    network = network_of(graph, board, passes, lines.whole)
    drawn = graph.any_of(network.present)
    if lines.whole is lines:
        return graph.all_of((lines.closed, drawn, is_connected(graph, network)))
    leaves = [
        graph.implies(truth, graph.agree(member(passes, a), member(passes, b)))
        for a, b, truth in lines.pass_links
    ]
    ends = graph.any_of(members_of(lines.ends).values())
    return graph.all_of([negate(ends), drawn, *leaves, is_connected(graph, network)])
