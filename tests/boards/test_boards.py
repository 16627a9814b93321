"""Facts that hold on every board, and facts counted on particular ones."""

import math
import pickle
from collections import Counter
from itertools import combinations, pairwise

import pytest

from pzc.compiler.model.boards import make_board
from pzc.compiler.model.boards.board import OUTER_FACE, opposite
from pzc.compiler.model.boards.folded import CubeBoard, FoldedBoard
from pzc.compiler.model.boards.graph import GraphBoard
from pzc.compiler.model.boards.surface import Seam
from pzc.compiler.model.boards.wrapped import CENTRE_FACE
from pzc.compiler.model.geometry import FUNCTIONS, piece
from pzc.compiler.model.values import Place
from pzc.grammar.diagnostics import PzError


def cell(row, column):
    return Place(row - 1, column - 1)


def call(name, board, *arguments):
    return FUNCTIONS[name].compute(board, *arguments)


def folded(size, text):
    seams = tuple(Seam(*seam.replace(".", " ").split()) for seam in text.split(";"))
    return FoldedBoard(size, size, seams=seams)


STAIRS = "a.s b.n out; b.s c.n in; a.e d.n out; b.e d.w out"
TUBE = "a.e b.w; b.e c.w; c.e a.w"
# Each board with its cells, edges and vertices.
COUNTED = {
    "square": (make_board("square", 3, 4), 12, 31, 20),
    "hex": (make_board("hex", 3, 3), 9, 38, 30),
    "triangle": (make_board("triangle", 3, 5), 15, 28, 14),
    "torus": (make_board("torus", 3, 4), 12, 24, 12),
    "polar": (make_board("polar", 2, 5), 10, 25, 15),
    "box": (CubeBoard(2, 3, depth=4), 52, 104, 54),
    "die": (CubeBoard(1, 1), 6, 12, 8),
    "corner": (CubeBoard(2, 2, visible=True), 12, 30, 19),
    "stairs": (folded(2, STAIRS), 16, 40, 25),
    "tube": (folded(2, TUBE), 12, 30, 18),
}
EULER = {"torus": 0, "polar": 0, "tube": 0, "box": 2, "die": 2}
every_board = pytest.mark.parametrize("board", [row[0] for row in COUNTED.values()], ids=COUNTED)


@pytest.mark.parametrize("name", COUNTED)
def test_counts_and_euler(name):
    board, *counts = COUNTED[name]
    faces, edges, vertices = len(board.cells), len(board.edge_set), len(board.vertex_set)
    assert [faces, edges, vertices] == counts
    assert vertices - edges + faces == EULER.get(name, 1)
    assert board.closed == (not board.rim)
    assert board.planar == (name not in ("torus", "tube"))


@every_board
def test_corners_run_the_same_way_round(board):
    steps = [step for corners in board.corners.values() for step in pairwise(corners + corners[:1])]
    assert len(steps) == len(set(steps))


@every_board
def test_lines_are_chains_that_cover_each_cell_alike(board):
    for line in board.lines:
        chain = line + line[:1] * board.is_cyclic(line)
        assert all(b in board.neighbours[a] for a, b in pairwise(chain))
    uses = Counter(place for line in board.lines for place in line)
    assert uses == dict.fromkeys(board.cells, len(board.directions) // 2)


@every_board
def test_rays_follow_lines(board):
    lines = set(map(frozenset, board.lines))
    for start in board.cells:
        for way in board.directions:
            assert {start, *board.ray(start, way), *board.ray(start, opposite(way))} in lines


@every_board
def test_a_direction_leads_to_each_neighbour(board):
    for start, others in board.neighbours.items():
        assert all(board.step(start, board.direction(start, end)) == end for end in others)


@every_board
def test_the_ring_is_the_touching_cells_in_order(board):
    for start in board.cells:
        ring = board.ring(start)
        assert sorted(filter(None, ring)) == sorted(board.surrounding[start])
        assert all(b in board.neighbours[a] for a, b in pairwise(ring + ring[:1]) if a and b)


@every_board
def test_outside_positions_see_whole_lines(board):
    if board.kind == "cube" and board.closed:
        with pytest.raises(PzError, match="no outside"):
            _ = board.outside
        return
    assert len({board.position(side) for side in board.outside}) == len(board.outside) > 0
    for side, (way, line) in board.outside.items():
        assert line in board.lines or line[::-1] in board.lines
        assert board.step(side, way) == line[0]
        assert board.ray(side, way) == line


@every_board
def test_holes_and_pickling(board):
    hole = board.cells[len(board.cells) // 2]
    holed = pickle.loads(pickle.dumps(board.with_holes(frozenset([hole]))))
    assert holed.cell_set == board.cell_set - {hole}
    assert holed.adjacent == tuple(pair for pair in board.adjacent if hole not in pair)
    assert holed.rim >= set(board.neighbours[hole])
    assert holed.filled.ends == board.ends
    for other in board.neighbours[hole]:
        way = next(way for way in board.directions if board.step(other, way) == hole)
        assert holed.ray(other, way) == ()
        assert holed.ray(other, way, over_holes=True) == board.ray(other, way)[1:]
        assert hole not in holed.ring(other)


@every_board
def test_outlines_hold_their_centres_and_do_not_overlap(board):
    def covers(polygon, spot):
        angles = [math.atan2(y - spot[1], x - spot[0]) for x, y in polygon + polygon[:1]]
        return round(sum(math.remainder(b - a, math.tau) for a, b in pairwise(angles)) / math.tau)

    clockwise = -1 if board.kind == "polar" else 1
    for a in board.cells:
        for b in board.cells:
            assert covers(board.polygon(a), board.position(b)) == clockwise * (a == b)


@pytest.mark.parametrize("name", ["hex", "triangle", "polar", "corner", "stairs"])
def test_neighbours_meet_on_the_page(name):
    board = COUNTED[name][0]
    for place, corners in board.corners.items():
        for corner in corners:
            assert min(math.dist(board.position(corner), s) for s in board.polygon(place)) < 1e-9


def test_hex_rows_alternate():
    board = make_board("hex", 4, 4)
    around = [cell(1, 3), cell(2, 3), cell(3, 3), cell(3, 2), cell(2, 1), cell(1, 2)]
    assert board.ring(cell(2, 2)) == tuple(around)
    assert board.ray(cell(1, 1), "se") == (cell(2, 1), cell(3, 2), cell(4, 2))
    assert board.touching == board.adjacent
    assert board.mirror(cell(1, 2), cell(2, 2)) == cell(3, 3)
    assert board.midpoint(cell(1, 1), cell(2, 1)) == board.edge_between[cell(1, 1), cell(2, 1)]
    assert board.mirror(cell(2, 2), board.corners[cell(2, 2)][0]) is None
    with pytest.raises(PzError, match='no direction "n"'):
        board.step(cell(2, 2), "n")


def test_triangle_strips():
    board = make_board("triangle", 3, 7)
    assert board.neighbours[cell(1, 1)] == (cell(1, 2), cell(2, 1))
    assert board.ray(cell(1, 1), "se") == (cell(2, 1), cell(2, 2), cell(3, 2), cell(3, 3))
    assert len(board.surrounding[cell(2, 4)]) == 12
    assert board.mirror(cell(2, 4), cell(2, 4)) is None
    assert board.mirror(cell(1, 1), board.edge_between[cell(1, 1), cell(2, 1)]) == cell(2, 1)


@pytest.mark.parametrize("kind", ["square", "hex", "triangle", "torus", "polar"])
def test_directions_between_vertices(kind):
    board = make_board(kind, 3, 4)
    for a, b in board.ends.values():
        assert board.direction(a, b) == opposite(board.direction(b, a))
        assert board.step(a, board.direction(a, b)) == b


@pytest.mark.parametrize(
    ("kind", "free", "fixed"),
    [
        ("square", [1, 1, 2, 5, 12], 63),
        ("hex", [1, 1, 3, 7, 22], 186),
        ("triangle", [1, 1, 1, 3, 4], 36),
    ],
)
def test_the_known_numbers_of_polyforms(kind, free, fixed):
    board = make_board(kind, 3, 3)
    assert [len(call("polyominoes", board, size)) for size in range(1, 6)] == free
    assert sum(len(board.lattice.orientations(s)) for s in call("polyominoes", board, 5)) == fixed


def is_connected(board, cells):
    reached = [min(cells)]
    for place in reached:
        reached += [other for other in board.neighbours[place] if other in cells - set(reached)]
    return len(reached) == len(cells)


@pytest.mark.parametrize("under", ["shifts", "all"])
@pytest.mark.parametrize(
    ("kind", "height", "width"),
    [
        ("hex", 3, 3),
        ("triangle", 3, 4),
        ("torus", 3, 3),
        ("torus", 3, 4),
        ("polar", 3, 3),
        ("polar", 2, 5),
    ],
)
def test_placements_are_just_the_sets_with_the_shape(kind, height, width, under):
    board = make_board(kind, height, width)
    for size in (2, 3, 4, 5):
        by_shape = {}
        for cells in map(frozenset, combinations(board.cells, size)):
            by_shape.setdefault(board.shape(cells, under), set()).add(cells)
            is_polyform = board.shape(cells) in call("polyominoes", board, size)
            assert is_polyform == is_connected(board, cells)
        for shape, sets in by_shape.items():
            assert sorted(map(sorted, board.placements(shape))) == sorted(map(sorted, sets))


@pytest.mark.parametrize("kind", ["torus", "polar"])
def test_shapes_do_not_depend_on_the_seam(kind):
    board = make_board(kind, 3, 4)
    for cells in map(frozenset, combinations(board.cells, 5)):
        turned = frozenset(board.step(place, "e") for place in cells)
        flipped = frozenset(place._replace(column=3 - place.column) for place in cells)
        assert board.shape(turned, "shifts") == board.shape(cells, "shifts")
        assert board.shape(flipped) == board.shape(cells)


def test_a_spiral_is_wider_than_its_board():
    board = make_board("polar", 4, 3)
    stairs = [(1, 1), (1, 2), (2, 2), (2, 3), (3, 3), (3, 1), (4, 1), (4, 2)]
    expected = piece(board, "##.../.##../..##./...##")
    assert board.shape(frozenset(cell(*place) for place in stairs)) == expected


def test_torus_wraps():
    board = make_board("torus", 3, 4)
    assert board.ray(cell(1, 3), "e") == (cell(1, 4), cell(1, 1), cell(1, 2))
    assert len(call("blocks", board, 2, 2)) == len(board.junctions) == 12
    assert call("shifted", board, cell(3, 4), cell(1, 1), cell(2, 2)) == cell(1, 1)
    assert board.mirror(cell(2, 2), cell(1, 1)) == cell(3, 4)


def test_the_centre_of_a_polar_board_is_a_face():
    board = make_board("polar", 2, 5)
    beyond = Counter(b for _, b in board.faces_at_edge.values())
    assert beyond[CENTRE_FACE] == beyond[OUTER_FACE] == 5
    assert [board.is_cyclic(line) for line in board.lines] == [True] * 2 + [False] * 5


def test_lines_bend_over_a_box():
    box, corner = CubeBoard(2, 3, depth=4), CubeBoard(3, 3, visible=True)
    assert Counter(map(len, box.lines)) == {14: 2, 12: 3, 10: 4}
    assert Counter(map(len, corner.lines)) == {6: 9}
    ray = corner.ray(corner.named_cells["top:r1c2"], "e")
    names = ["top:r1c3", "right:r1c3", "right:r2c3", "right:r3c3"]
    assert [corner.cell_names[place] for place in ray] == names
    assert Counter(map(len, box.junctions)) == {3: 8, 4: 46}
    assert len(call("blocks", box, 2, 2)) == 46
    assert len(call("blocks", box, 1, 2)) == len(box.adjacent)
    assert [len(block) for block in call("boxes", corner, 3, 3)] == [9] * 3


@pytest.mark.parametrize(
    ("size", "seams", "message"),
    [
        (2, "a.e b.w; a.e c.w", "a.e is glued twice"),
        (2, "a.e b.w; c.e d.w", "no seams lead from face a to face c"),
        (2, "a.e a.w", "meet itself"),
        (2, "a.e b.w; a.s b.s", "one cell twice"),
    ],
)
def test_bad_seams(size, seams, message):
    with pytest.raises(PzError, match=message):
        folded(size, seams)


def test_a_graph_has_only_adjacency():
    graph = GraphBoard(1, 4, frozenset([Place(0, 3)]), tuple("abcd"), ((1, 0), (1, 2), (2, 3)))
    graph = pickle.loads(pickle.dumps(graph))
    a, b, c = graph.cells
    assert graph.neighbours == {a: (b,), b: (a, c), c: (b,)}
    for name in ("lines", "columns", "ends", "rim", "touching", "outside"):
        with pytest.raises(PzError, match="a graph board has no"):
            getattr(graph, name)


def test_a_quartered_board_has_the_shapes_of_its_triangles():
    board = make_board("quartered", 2, 8)
    assert [len(board.cells), len(board.edge_set), len(board.vertex_set)] == [16, 28, 13]
    for cell in board.cells:
        beside = map(board.tile_at, board.lattice.neighbours(board.point_of(cell)))
        assert set(beside) & board.cell_set == set(board.neighbours[cell])
    assert len({board.shape(frozenset([cell])) for cell in board.cells}) == 1
    # Two quarters make a half square, or a tilted square.
    assert len({board.shape(frozenset(pair)) for pair in board.adjacent}) == 2
