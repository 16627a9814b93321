"""Every built-in, asserted, denied and reified, on a thin, an oblong and each other kind of board.

A board that lacks what a claim asks about must be refused by the grounder and the evaluator alike.
"""

import re
from itertools import product

import pytest
from brute_force import assert_claim_agrees, tried
from claims import TAKE_NAMES, items_for
from sketches import board, sketch

from pzc.analysis.pipeline import build_graph
from pzc.compiler.model import builtins as vocabulary
from pzc.compiler.model.boards import KINDS
from pzc.grammar.diagnostics import PzError

BOARDS = {
    "thin": "1x4",
    "oblong": "2x3 -13",
    "hex": "hex 2x2",
    "triangle": "triangle 1x4",
    "quartered": "quartered 1x4",
    "torus": "torus 3x3 -13 -21 -22 -31 -33",
    "polar": "polar 1x4",
    "cube": "board: cube 1x1x1 visible",
    "folded": "board: folded 1x1; a.s b.n; b.s c.n; c.s a.n",
    "graph": "board: graph; A; B; C; D; A-B-C-A; C-D",
}
PLACES = """
def a = first(cells)
def z = last(cells)
def marks(places) = [row(p) + column(p) for p in places]
"""
UNSHAPED = "cube folded graph"
UNAIMED = "quartered graph"

# Each claim, and the boards that refuse it. Sums keep one true part from hiding another.
CLAIMS = {
    "all(S[odd]) + any(S[neighbours(a)]) + count(S[cells]) + leading(S[cells]) == 3": "",
    "sum(marks(S)) + product(marks(S)) > 9": "",
    "abs(min(row(p) - column(p) for p in S)) + distinct(marks(S)) < max(marks(S)) - 1": "",
    "size(zip(S, reverse(S))) + size(pairs(S)) + size(windows(S, 2)) == size(set(marks(S)))": "",
    "matches(bag([unknown]), bag(runs(S[cells]))) != (first(stretches(cells, S)) == [z])": "",
    "size(front(cells, S)) + size(choices([S, [1]])) in scan(marks(S), 0, (x, y) => x + y)": "",
    'size(letters(if B then "ab" else kind(spot(C)))) == size(digits(5 * column(C)))': "",
    "cell_at(1, 1 + B) == C": "",
    "connected(S)": "",
    "reaches(S, [a])": "",
    "acyclic(S)": "",
    "together(groups(S), a, z)": "",
    "size(P[a]) > size(P[z])": "",
    'shape(S) in polyominoes(2) + [piece("#")]': UNSHAPED,
    "size(offsets(polyominoes(1 + B)[1])) < size(placements(polyominoes(1 + B)[1])) - 1": UNSHAPED,
    "is_rectangle(S) != is_square(not S)": "hex triangle quartered graph",
    "size(blocks(1, 1 + B)) > size(boxes(1, 1)) - 1": "hex triangle quartered graph",
    "symmetric(S, about: first(sides(z)))": f"quartered {UNSHAPED}",
    "mirror(C, last(sides(z))) == z": f"quartered {UNSHAPED}",
    "shifted(z, a, C) == none": UNSHAPED,
    "midpoint(a, C) == a": f"torus polar quartered {UNSHAPED}",
    "size(visited(L)) + size(passes(L, odd)) + size(ends(L)) == 3 * size(links(L)) + 2": "",
    "is_loop(L)": "",
    "size(within(P)) > size(borders(groups(S))) or last(S) == a": "",
    'arm(L, C, "e") + arm(L, z, "w") == 1': UNAIMED,
    "side_of(C, directions[1 + B]) in sides(a)": "graph",
    "dot_product(a, C, a, z) + side_of_line(a, z, C) > 0": "",
    "linked(L, a, C) + degree(L, C) == 2": "",
    "count(drawn(L)[sides(a)]) == 1": "graph",
    "size(inside(L)) > 0": "torus folded graph",
    "goes(L, a, directions[2]) + size(exits(L, z)) == 1": "graph",
    "count(straight(L, p) for p in cells) == count(turns(L, p) for p in cells)": "graph",
    "size(surrounding(C)) + count(p == z for p in around(C)) > 2": "graph",
    'step(C, opposite("w")) in ray(z, opposite(if B then "e" else "w"))': UNAIMED,
    "direction(a, C) == none": "graph",
    "(z in cells_at(first(corners(C)))) == (edge_between(a, C) == none)": "graph",
    "facing(if B then first(outside) else last(outside)) == facing(first(outside))": UNAIMED,
    "is_cyclic(if B then lines[1] else lines[2])": UNAIMED,
}


@pytest.mark.parametrize("claim", CLAIMS)
def test_claim(claim):
    items, refusing = items_for(claim) + PLACES, CLAIMS[claim].split()
    sizes = [size for kind, size in BOARDS.items() if kind not in refusing]
    counts = [assert_claim_agrees(size, items, claim) for size in sizes]
    assert any(true and false for true, false in counts), "the claim tests nothing"
    for kind, route in product(refusing, (build_graph, tried)):
        with pytest.raises(PzError, match="E0501"):
            route(sketch(BOARDS[kind], items, f"rule r: {claim}"))


def test_every_built_in_and_kind_of_board_is_tried():
    called = {name for claim in CLAIMS for name in re.findall(r"(\w+)\(", claim)}
    assert set(vocabulary.FUNCTIONS) - called == TAKE_NAMES
    assert {board(size).kind for size in BOARDS.values()} == set(KINDS)
