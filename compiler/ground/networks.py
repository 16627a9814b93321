"""From a set and what joins its members to a network, and the built-ins that test one."""

from collections.abc import Collection, Sequence

from pzc.compiler.graph.graph import Graph, memoized
from pzc.compiler.graph.literals import Bool, negate, settled
from pzc.compiler.graph.nodes import Acyclic, Connected
from pzc.compiler.graph.structures import Link, Network
from pzc.compiler.ground.cases import alternatives_of, listed_cases
from pzc.compiler.ground.collections import entries_of, fixed_items, member, members_of
from pzc.compiler.ground.groups import Group, Grouping, fixed_groups
from pzc.compiler.ground.lines import Lines
from pzc.compiler.ground.sets import as_set
from pzc.compiler.ground.terms import Term, are_fixed, is_fixed, wrong
from pzc.compiler.model.boards.board import Board, Pair
from pzc.compiler.model.geometry import default_links
from pzc.compiler.model.mismatch import as_place_of, look_up
from pzc.compiler.model.values import Place, Value, ordered
from pzc.grammar.diagnostics import error


def joining_pairs(graph: Graph, board: Board, by: Term) -> Sequence[tuple[Value, Value, Bool]]:
    if isinstance(by, Lines):
        return by.pass_links
    found: list[tuple[Value, Value, Bool]] = []
    for present, item in entries_of(by):
        cases = [(True, item)] if is_fixed(item) else alternatives_of(listed_cases(graph, item))
        for inner, link in cases:
            truth = present if inner is True else graph.both(present, inner)
            if type(link) is Place:
                found.append((*look_up(board.ends, as_place_of(link, "edge")), truth))
                if len(cells := board.cells_at_edge[link]) == 2:
                    found.append((cells[0], cells[1], truth))
            elif link is not None:
                ends = fixed_items(link) or ()
                if len(ends) != 2 or not are_fixed(ends):
                    raise wrong("a pair or an edge", link)
                found.append((ends[0], ends[1], truth))
    return found


def _lies_beyond(board: Board, place: Value) -> bool:
    if type(place) is Place and place.part == "v":
        return place not in board.vertex_set and place not in board.filled.vertex_set
    return type(place) is Place and place.part == "c" and place not in board.tile_set


def usual_pairs(board: Board, places: Collection[Value]) -> list[Pair]:
    """Without a `by`. A place of a larger grid would be joined to nothing, which nobody means."""
    for place in () if board.cell_set.issuperset(places) else places:
        if _lies_beyond(board, place):
            raise error(
                "E0501",
                "these places lie beyond this board, so it cannot tell which of them are joined",
                None,
                "ask the grid that they belong to, as in `left.connected(left.shaded)`",
            )
    return default_links(board, places)


@memoized
def _network(graph: Graph, board: Board, places: Term, by: Term) -> Network:
    members = members_of(as_set(graph, places))
    present = dict(zip(members, map(settled, members.values())))
    nodes = ordered([node for node, truth in present.items() if truth is not False])
    number = {node: i for i, node in enumerate(nodes)}
    links: list[Link]
    if by is None:
        links = [(number[a], number[b], True) for a, b in usual_pairs(board, number)]
    elif isinstance(by, Lines):  # it has each pair once, and in order
        links = [
            (number[a], number[b], truth)
            for a, b, truth in by.pass_links
            if a in number and b in number and settled(truth) is not False
        ]
    else:
        found: dict[tuple[int, int], Bool] = {}
        for a, b, truth in joining_pairs(graph, board, by):
            if a in number and b in number and a != b and settled(truth) is not False:
                i, j = number[a], number[b]
                pair = (i, j) if i < j else (j, i)
                found[pair] = graph.either(found.get(pair, False), truth)
        links = [(i, j, truth) for (i, j), truth in found.items()]
    graph.spend(len(nodes) + len(links))
    network = Network(board, nodes, [present[node] for node in nodes], links)
    network.number = number
    network.by_edges = by is None and board.cell_set.issuperset(nodes)
    if isinstance(by, Lines) and by.whole is by and (places is by.passes or places is by.visited):
        network.tight = places is by.passes or not by.doubled
        if not by.doubled:
            network.faces = by.faces
    return network


@memoized
def groups(graph: Graph, board: Board, places: Term, by: Term) -> Term:
    network = _network(graph, board, places, by)
    network.solid = all(truth is True for _, _, truth in network.links)
    return fixed_groups(network) or Grouping(graph, network)


def connected(graph: Graph, board: Board, places: Term, by: Term) -> Bool:
    group = places.whole if type(places) is Group and by is None else None
    if group and group.network.by_edges and group.network.board is board:
        return True
    return _is_connected(graph, _network(graph, board, places, by))


def _is_connected(graph: Graph, network: Network) -> Bool:
    if len(network.nodes) < 2:
        return True
    fixed = fixed_groups(network)
    return graph.node(Connected, network) if fixed is None else len(fixed.parts) == 1


def reaches(graph: Graph, board: Board, places: Term, targets: Term, by: Term) -> Bool:
    """Connected, once one more node is joined to all the targets."""
    network = _network(graph, board, places, by)
    goal, root = as_set(graph, targets), len(network.nodes)
    held = [(i, settled(member(goal, node))) for i, node in enumerate(network.nodes)]
    links = network.links + [(i, root, truth) for i, truth in held if truth is not False]
    rooted = Network(board, (*network.nodes, None), [*network.present, True], links)
    if network.by_edges and board.kind == "square" and isinstance(goal, frozenset):
        rooted.through_rim = goal <= board.rim
    return _is_connected(graph, rooted)


def acyclic(graph: Graph, board: Board, places: Term, by: Term) -> Bool:
    network = _network(graph, board, places, by)
    fixed = fixed_groups(network)
    if fixed is not None:
        return len(network.links) + len(fixed.parts) == len(network.nodes)
    return graph.node(Acyclic, network)


def is_loop(graph: Graph, board: Board, lines: Lines) -> Bool:
    passes = lines.passes
    network = _network(graph, board, passes, lines.whole)
    drawn = graph.any_of(network.present)
    if lines.whole is lines:
        return graph.all_of((lines.closed, drawn, _is_connected(graph, network)))
    leaves = [
        graph.implies(truth, graph.agree(member(passes, a), member(passes, b)))
        for a, b, truth in lines.pass_links
    ]
    ends = graph.any_of(members_of(lines.ends).values())
    return graph.all_of([negate(ends), drawn, *leaves, _is_connected(graph, network)])
