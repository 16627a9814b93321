"""Layer types, clue slots, moves, sub-boards and grids agree by all three routes."""

import pytest
from brute_force import assert_agrees, assert_claim_agrees
from claims import items_for
from sketches import cell, cells, numbers, regions, shading, sketch

from pzc.compiler.model.values import UNKNOWN, Bag

TYPES = [
    ("1x1", "bool", 2),
    ("1x1", "bool or none", 3),
    ("1x1", "[1, 1, 4]", 2),
    ("1x1", "1..0", 0),
    ("1x1", "1..0 or none", 1),
    ("1x1", "dir", 4),
    ("1x2", "vertex", 6),
    ("1x2", "edge or none", 8),
    ("1x2", "side", 6),
    ("1x3", "cell -> 1..column(cell)", 6),
    ("1x3", "cell -> neighbours(cell) or none", 12),
    ("2x2", "row -> bool", 4),
    ("2x2", "column -> column", 4),
    ("1x1", "point -> [7]", 1),
    ("1x1", "side -> bool", 16),
    ("1x3", "(a, b) in adjacent -> [a, b]", 4),
    ("1x1", "partition", 1),
    ("2x3", "partition", 74),
    ("2x3 -12", "partition", 16),
    ("2x2", "partition(rows[1])", 2),
    ("1x1", "lines(cells)", 1),
    ("2x2", "lines(cells)", 16),
    ("1x1", "lines(vertices)", 16),
    ("2x2", "lines(cells, by: touching)", 41),
    ("1x1", "lines(cells or outside)", 11),
    ("1x1", "lines(cells or outside, twice: cells)", 14),
]


@pytest.mark.parametrize(("size", "declared", "count"), TYPES)
def test_layer_type(size, declared, count):
    assert assert_agrees(sketch(size, f"answer A: {declared}")) == count


def test_hidden_layers_make_no_second_solution():
    items = "answer A: cell -> bool\nhidden H: cell -> bool\nrule r: H < A and connected(H)"
    assert assert_agrees(sketch("1x3", items)) == 7


def at(**written):
    return {cell(int(name[1:])): value for name, value in written.items()}


FIGURE = (cell(13), cell(11))
CLUES = [
    ("clue k at cell = N[cell]", at(c11=2, c12=UNKNOWN)),
    ("clue k: int or none at cell = N[cell]", at(c11=None)),
    ("clue k at cell when S[cell] = size(groups(S)[cell])", at(c11=UNKNOWN, c12=2)),
    ("clue k at cell among [M[cell], 5 if M[cell] == 1]", at(c11=5, c12=2, c13=UNKNOWN)),
    ("clue k at cell among [N[cell], 1 if N[cell] == 2]", at(c11=UNKNOWN)),
    ("clue k at cell = N[cell]\nread k: off_by_one(written, actual)", at(c11=1, c12=UNKNOWN)),
    ("clue k at cell when M[cell] > 1 = M[cell]\nread k: written != actual", at(c11=2)),
    ("clue k at cell among M[neighbours(cell)]\nread k: written > actual", at(c12=2)),
    ('clue k at cell = M[cell]\ndecode k from symbol: I + (written == "a")', at(c11="a", c12="b")),
    ("clue k at cell when S[cell] = size(groups(S)[cell])\nblank k: actual != 1", at(c11=1)),
    ("clue k at cell among M[neighbours(cell)]\nblank k: 2 not in actual", at(c12=2)),
    ("clue k: list(int) at cell = runs(S[cells])", at(c11=(UNKNOWN,))),
    ("clue k: bag(int) at cell = bag(M[cells])", at(c11=Bag.of([1, UNKNOWN, 3]))),
    ("clue k at cell, dir = count(S[ray(cell, dir)])", {(cell(11), "e"): 1}),
    ("clue k at cell, dir = count(S[ray(cell, dir)])\nblank k: actual < 2", {(cell(11), "e"): 2}),
    ("clue k at row = sum(M[row])", {(cell(11), cell(12), cell(13)): 5}),
    ("clue k at figure = M[figure[1]] - M[figure[2]]", {FIGURE: 1}),
    ("given rooms: partition\nclue k at room = sum(M[room])", {cells(11, 12): 4}),
    ("clue k at cell = M[cell]\nrule r: k[c(11)] < k[K]", at(c12=2)),
    ("clue k at cell = 1\nrule r: written(k)[C] == 1 and K in placed(k)", at(c12=1)),
    ("clue k at cell = column(cell)\nmove cell to cell_at(1, column(cell) + I)", at(c11=2)),
    ("clue k at cell = M[cell]\nmove cell to K", at(c11=2, c12=2)),
    (
        "clue k at cell = 1\nmove cell to cell_at(1, M[cell])\nrule r: size(placed(k)) < 2",
        at(c11=1, c12=1),
    ),
    ("clue k at cell = column(cell)\nblank k: actual != 2\nmove cell to K", at(c11=2)),
    ("clue k at cell, dir = size(ray(cell, dir))\nmove cell to C", {(cell(11), "e"): 1}),
    ("given k: cell -> int or none\nmove cell to cell_at(1, M[cell])", at(c11=1, c12=2)),
    ("given k: cell -> int = 3\nmove cell to K\nrule r: k[C] == 3", at(c11=1)),
    ("given k: cell -> bool\nmove cell to K\nrule r: S == not k", shading("#..")),
    ("clue k at cell among [1, 2]\nmove cell to cell_at(1, M[cell])", at(c11=1, c12=2)),
    ("clue k at cell = 1\nmove cell to O", at(c11=1)),
    ("clue k at cell = column(cell)\nmove c in [c(11)] to K", at(c11=3, c12=2)),
    (
        "given k: cell -> bool\nmove edge to edge_between(c(11), c(12))\nrule r: S == k",
        shading("#.."),
    ),
    ("given k: row -> int or none\nrule r: B == (k[rows[1]] == none)", {}),
    ("given k: (a, b) in adjacent -> int = 4\nrule r: k[(C, K)] == none", {}),
    (
        "given rooms: partition\ngiven k: room -> int or none\nrule r: k[rooms[C]] == none",
        {cells(13): 1},
    ),
    ("given rooms: partition\nclue k at room = size(room)\nrule r: k[S] == 2", {}),
    (
        "given rooms: partition\nclue k at room = 1\nanswer on: room -> bool\n"
        "rule r: on[rooms[C]] != on[S]",
        {},
    ),
    ("clue k at row = 1\nanswer on: column -> bool\nrule r: count(on[columns]) == 1", {}),
    ("clue k at figure = size(figure)\nrule r: k[rows[1]] == I", {}),
    ("clue k at p in S = 1\nrule r: k[c(11)] == 1\nblank k: column(p) < 3", {}),
    (
        "clue k at edge = 1\ndef rest(x) = size(not x)\n"
        "rule r: rest(placed(k)) - rest(vertices - vertices) == I",
        {},
    ),
]


@pytest.mark.parametrize(("items", "written"), CLUES, ids=[items for items, _ in CLUES])
def test_clues_and_moves(items, written):
    data = {"k": written} | ({"rooms": regions("aab")} if "rooms" in items else {})
    assert assert_agrees(sketch("1x3", items_for(items), items, data=data)) > 0


SUB_BOARDS = [
    ("1x3", "rule r: connected(T)"),
    ("1x3", "rule r: connected(not T)"),
    ("1x3", "rule r: apart(T)"),
    ("2x2", "rule r: size(junctions) + size(touching) + size(blocks(1, 2)) == 4"),
    ("2x2", "rule r: size(vertices) + size(edges) + size(outside) + size(rim) > 24"),
    ("2x2", "rule r: for line in lines: size(line) == 1"),
    ("1x4", 'rule r: size(ray(c(11), "e")) == 1'),
    ("1x4", 'rule r: size(ray(c(11), "e", over_holes: true)) == 1'),
    ("1x3", "rule r: any(size(ray(o)) == 2 for o in outside)"),
    ("2x2", "rule r: for p in cells: size(neighbours(p)) == count(q != none for q in around(p))"),
    ("1x2", "rule r: for line in lines: distinct(M[line])"),
    ("1x2", "rule r: M[last(rows[1])] == 2"),
    ("1x3", "rule r: for g in P: size(g) == 2"),
    ("1x3", "rule r: for p in cells: size(P[p]) == 2"),
    ("1x3", "rule r: for a, b in borders(P): size(P[a]) != size(P[b])"),
    ("1x3", "rule r: size(ends(L)) == 1"),
    ("1x3", "rule r: size(links(L)) + size(drawn(L)) == 2"),
    ("1x3", "rule r: size(strands(L)) == 1"),
    ("1x3", "rule r: for p in cells: straight(L, p)"),
    ("2x2", "rule r: is_loop(L)"),
    ("1x3", "rule r: size(not drawn(L)) == 6"),
    (
        "1x3",
        'rule r: degree(L, rows[1][1]) + goes(L, first(outside), "s")'
        " + linked(L, c(11), c(12)) == 1",
    ),
    ("1x3", 'rule r: turns(L, spot(first(links(L))[1])) or exits(L, first(links(L))[2]) == ["w"]'),
    ("1x2", "rule r: size(inside(V)) + size(not visited(V)) == 1"),
    ("1x2", "rule r: is_loop(V)"),
    ("1x3", "clue k at cell when T[cell] = count(T[neighbours(cell)])"),
    ("1x3", "clue k at cell = size(neighbours(cell))\nblank k: actual == 0"),
    ("1x3", "clue k at cell = 1\nrule r: size(placed(k)) == size(cells)"),
]


@pytest.mark.parametrize(("size", "items"), SUB_BOARDS, ids=[items for _, items in SUB_BOARDS])
def test_obeys(size, items):
    inner = "genre inner:\n    " + f"{items_for(items)}\n{items}".strip().replace("\n", "\n    ")
    data = {"k": numbers(".1.")} if "clue" in items else {}
    host = "uses inner\nanswer S: cell -> bool"
    assert all(assert_claim_agrees(size, host, "obeys inner on S", before=inner, data=data))


def test_obeys_without_and_nested():
    before = """
        genre core:
            answer A: cell -> bool
            rule some: size(A) == 1
            rule never: false
        genre shell:
            uses core
            rule half: obeys core without never on not set([first(cells)])
    """
    host = "uses shell\nanswer S: cell -> bool"
    assert all(assert_claim_agrees("1x3", host, "obeys shell on S", before=before))


@pytest.mark.parametrize(
    "rule",
    [
        "left.S == not right.S",
        "for g in grids: g.connected(g.S) and size(g.S) == most",
        'size(grid("left").S and right.placed(k)) == 1',
        "(if most == 1 then left else right).S == cells",
        "left.k[first(cells)] == right.written(k)[last(cells)]",
    ],
)
def test_grids(rule):
    inner = (
        "genre inner:\n    answer S: cell -> bool\n    clue k at cell = count(S[neighbours(cell)])"
    )
    items = f"""
        answer most: 1..2
        grid left is inner:
            rule few: size(S) <= most + 1
        grid right is inner
        rule link: {rule}
    """
    assert assert_agrees(sketch("1x3", items, before=inner, data={"right.k": numbers("..1")})) > 0


def test_a_layer_of_cells_gives_its_domain_to_a_union():
    items = "answer A: cell -> bool\nanswer B: c in [first(cells)] -> bool"
    assert assert_agrees(sketch("1x2", f"{items}\nrule r: size(not (A or B)) == 2")) == 1
