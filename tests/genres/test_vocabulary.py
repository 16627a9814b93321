"""The prelude and the building blocks agree with plain Python on every answer of a small board."""

from itertools import permutations, product

import networkx as nx
import pytest
from library import answers

from pzc.compiler.data import load_puzzles
from pzc.compiler.model.values import Place


def solved(genre, *items):
    head = f"puzzle is {genre}:" if genre else "puzzle:"
    text = f"pz 1\n{head}\n" + "".join(f"    {item}\n" for item in items)
    return answers(load_puzzles(text)[0], limit=10_000)


def spots(places):
    return frozenset((place.row, place.column) for place in places)


def links(drawing):
    return frozenset(map(spots, drawing.links))


def steps(cells):
    return frozenset(map(frozenset, nx.utils.pairwise(cells)))


def subsets(items):
    items = list(items)
    for picks in product((False, True), repeat=len(items)):
        yield frozenset(item for item, picked in zip(items, picks) if picked)


@pytest.mark.parametrize(
    "claim",
    [
        "sorted([3, none, 1, 3, 2]) == [1, 2, 3, 3] and sorted([]) == []",
        "(false implies cells[none]) and (true implies true) and not (true implies false)",
        "false implies false implies false",
        "size(neighbouring) == 2 * size(adjacent) == 2 * size(inner_edges)",
        "size(corner_pairs) == 12 and size(corner_neighbours(cell_at(1, 2))) == 2",
        '[right_of("w"), left_of("n"), right_of("n")] == ["n", "w", "e"]',
        'ways_across(side_of(cell_at(1, 1), "w")) == ["e", "w"]',
        "centre_of(cells) == edge_between(cell_at(2, 2), cell_at(2, 3))",
        "height_of(rows[1]) == 1 and width_of(rows[1]) == 4",
        "lies_between(cell_at(1, 1), cell_at(3, 3), cell_at(2, 2))",
        "not lies_between(cell_at(1, 1), cell_at(2, 2), cell_at(3, 3))",
        "segments_cross(cell_at(1, 1), cell_at(2, 3), cell_at(2, 1), cell_at(1, 2))",
        "not segments_cross(cell_at(1, 1), cell_at(3, 3), cell_at(2, 2), cell_at(1, 3))",
    ],
)
def test_on_fixed_values(claim):
    assert len(solved("", "board: 3x4", "answer x: bool", f"rule r: x and ({claim})")) == 1


def test_sorted_on_unknowns():
    found = solved(
        "", "board: 1x3", "answer d: cell -> 1..3", "rule r: sorted(d[cells]) == [1, 1, 3]"
    )
    assert sorted(sorted(x["d"].values()) for x in found) == [[1, 1, 3]] * 3


@pytest.mark.parametrize("lengths", ["[]", "[0]", "[2, 1]", "[unknown, 2]", "[1, 1, 1]", "[7]"])
def test_has_runs_is_matching_the_runs(lengths):
    rule = f"rule r: has_runs(s[cells], {lengths}) == matches({lengths}, runs(s[cells]))"
    assert len(solved("", "board: 1x6", "answer s: cell -> bool", rule)) == 2**6


@pytest.mark.parametrize("far", [2, 4, 6, None])
def test_distance(far):
    grid = nx.grid_2d_graph(3, 3)

    def distance(cells):
        part = grid.subgraph(cells)
        return nx.shortest_path_length(part, (0, 0)).get((0, 2)) if (0, 0) in part else None

    rule = f"rule r: distance(s, cell_at(1, 1), cell_at(1, 3)) == {far or 'none'}"
    found = solved("", "board: 3x3", "answer s: cell -> bool", rule)
    assert {spots(x["s"]) for x in found} == {x for x in subsets(grid) if distance(x) == far}


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (0, 2, 1, 3), (0, 1, 3, 2)])
def test_order_along_a_loop(order):
    stops = [[(0, 0), (1, 1), (1, 2), (3, 2)][i] for i in order]
    turnings = [way[i:] + way[:i] for way in (stops, stops[::-1]) for i in range(4)]
    cycles = nx.simple_cycles(nx.grid_2d_graph(4, 4))
    wanted = {steps(x + x[:1]) for x in cycles if [c for c in x if c in stops] in turnings}
    data = "; ".join(f"r{r + 1}c{c + 1} {n}" for n, (r, c) in enumerate(stops, 9))
    rule = "rule r: in_order(loop, by_number(placed(stop), stop))"
    items = ["board: 4x4", "given stop: cell -> int or none", f"stop: {data}", rule]
    assert {links(x["loop"]) for x in solved("cell-loop", *items)} == wanted


def paths(rule):
    items = ["board: 3x4", "start: r1c1", "goal: r3c4", f"rule r: {rule}"]
    return {links(x["path"]) for x in solved("directed-path", *items)}


@pytest.mark.parametrize(
    ("rule", "holds"),
    [
        ("steps_to(path, start, cell_at(2, 2)) == 4", lambda x: x[4] == (1, 1)),
        ("steps_to(path, start, cell_at(2, 2)) == none", lambda x: (1, 1) not in x),
        ('leaves(cell_at(2, 2), "n")', lambda x: ((1, 1), (0, 1)) in nx.utils.pairwise(x)),
        ('enters(cell_at(2, 2), "w")', lambda x: ((1, 2), (1, 1)) in nx.utils.pairwise(x)),
        (
            "visits(path, set(rows[1])) == 2",
            lambda x: sum(a[0] == 1 and b[0] == 0 for a, b in nx.utils.pairwise(x)) == 1,
        ),
    ],
)
def test_along_a_path(rule, holds):
    every = nx.all_simple_paths(nx.grid_2d_graph(3, 4), (0, 0), (2, 3))
    assert paths(rule) == {steps(x) for x in every if holds(x)} != set()


@pytest.mark.parametrize("genre", ["moving-pieces", "sliding-pieces"])
def test_pieces_move_on_trails_of_their_own(genre):
    grid = nx.grid_2d_graph(3, 3)

    def moves(start):
        found = [[start], *nx.all_simple_paths(grid, start, set(grid) - {start})]
        straight = [x for x in found if 1 in (len(set(axis)) for axis in zip(*x))]
        return straight if genre == "sliding-pieces" else found

    both = [(a, b) for a in moves((0, 0)) for b in moves((0, 2)) if set(a).isdisjoint(b)]
    items = ["board: 3x3", "piece: r1c1; r1c3", "answer far: cell -> 0..8 or none"]
    rule = "rule r: for c in cells: far[c] == first(travel(p) for p in piece if lands(p, c))"
    found = {
        (links(x["trail"]), frozenset(((c.row, c.column), n) for c, n in x["far"].items()))
        for x in solved(genre, *items, rule)
    }
    ends = [frozenset((x[-1], len(x) - 1) for x in pair) for pair in both]
    assert found == {(steps(a) | steps(b), end) for (a, b), end in zip(both, ends)}


def test_rectangle_loops():
    def outline(top, bottom, left, right):
        across = [[(r, c) for c in range(left, right + 1)] for r in (top, bottom)]
        down = [[(r, c) for r in range(top, bottom + 1)] for c in (left, right)]
        corners = {(r, c) for r in (top, bottom) for c in (left, right)}
        return frozenset().union(*map(steps, across + down)), corners

    spans = [(a, b) for a, b in permutations(range(4), 2) if a < b]
    drawings = [(frozenset(), set())]
    for lines, corners in (outline(*rows, *columns) for rows in spans for columns in spans):
        drawings += [
            (a | lines, b | corners) for a, b in drawings if not (a & lines or b & corners)
        ]
    found = solved("rectangle-loops", "board: 4x4")
    assert len(found) == len(drawings)
    assert {links(x["loop"]) for x in found} == {lines for lines, _ in drawings}


def test_a_rectangle_loop_does_not_meander_round_the_board():
    rule = "rule r: all(turns(loop, c) for c in cells)"
    assert len(solved("rectangle-loops", "board: polar 2x4", rule)) == 2  # pairs of squares


@pytest.mark.parametrize("board", ["2x4", "hex 2x3", "triangle 2x5"])
def test_a_loop_enters_a_room_only_by_its_doors(board):
    rooms = "replace given rooms: partition = groups(cells, by: windows(rows[1], 2))"
    rule = "rule r: for r in rooms: doors_used(r) == border_crossings(loop, r)"
    every = solved("room-loop", f"board: {board}", rooms)
    assert len(solved("room-loop", f"board: {board}", rooms, rule)) == len(every) > 0


def test_slashes_divide_the_board():
    rule = "rule r: size(slash_areas) == 5 and not acyclic(vertices, by: slash_links)"
    (found,) = solved("slashes", "board: 2x2", rule)
    assert [found["slash"][Place(r, c)] for r in (0, 1) for c in (0, 1)] == list("/\\\\/")


def test_bridged_islands_are_those_in_sight():
    rule = "rule r: bridged == [(cell_at(1, 1), cell_at(1, 3))]"
    (found,) = solved("island-bridges", "board: 1x5", "island: r1c1; r1c3; r1c5", rule)
    assert len(found["bridge"]) == 2


def test_bars_join_end_to_end():
    found = solved("cell-bars", "board: 1x4", 'rule r: bar_length(cell_at(1, 2), "e") == 3')
    assert len(found) == 4  # at either end, with the other cell empty or upright
