"""Groups, shapes and loops agree by all three routes on every kind of board."""

import pytest
from brute_force import assert_claim_agrees
from claims import items_for
from sketches import board

from pzc.compiler.model.boards import KINDS

K33 = "board: graph; A; B; C; D; E; F; A-D-B-E-C-F-A-E; B-F; C-D"
TUBE = "board: folded 1x2; a.s b.n; b.s c.n; c.s a.n"
CORNER = "board: cube 1x2x1 visible"
FLAT = ["hex 2x3", "triangle 2x3", "polar 2x3", "torus 3x3 -11 -22 -33"]
SMALL = [*FLAT, "cube 1x1", CORNER, TUBE, K33]
# With room for two loops, or for one that goes round the board.
ROOMY = ["3x4", "4x4 -22", "hex 2x4", "triangle 4x3", "polar 2x4", "torus 3x3 -11", *SMALL[4:]]
ROOMY += ["quartered 1x8"]
FENCED = ["2x3", "3x3 -22", "hex 2x2", "triangle 2x3", "polar 2x3", CORNER]

CASES = [
    (SMALL, "connected(S)"),
    (SMALL, "connected(S) and connected(not S)"),
    (SMALL, "acyclic(S)"),
    (SMALL, "all(size(g) == 2 for g in groups(S))"),
    (SMALL, "all(size(g and odd) == 1 for g in groups(S))"),
    (["polar 1x5", "hex 2x2", CORNER], "all(size(P[a]) != size(P[b]) for a, b in borders(P))"),
    ([*FLAT, "polar 1x5"], "all(shape(g) in polyominoes(3) for g in groups(S))"),
    (FLAT[:2], "shape(S and odd) == shape(S - odd)"),
    ([*FLAT[2:], "cube 1x1", CORNER, TUBE], "all(is_rectangle(g) for g in groups(S))"),
    (["polar 2x3 -11", CORNER], "all(is_rectangle(g) for g in P)"),
    (["polar 2x3", TUBE], "is_square(S)"),
    (FLAT, "symmetric(S, about: first(sides(last(cells))))"),
    (["polar 1x4", TUBE], "any(runs(S[line], cyclic: is_cyclic(line)) == [2] for line in lines)"),
    (ROOMY, "is_loop(L)"),
    (ROOMY, "size(strands(L)) == 1"),
    (["hex 2x3", "polar 2x3", "torus 3x3 -11", TUBE], "any(straight(L, p) for p in odd)"),
    (["3x3 -22", "hex 2x3", "polar 2x3", CORNER], "size(inside(L)) > 0"),
    ([*FENCED, "cube 1x1", TUBE, "torus 3x3 -11 -12 -21 -22"], "is_loop(V)"),
    (FENCED, "inside(V)[first(cells)]"),
    (["3x3", "polar 3x3 -11 -33"], "is_loop(X)"),
]


@pytest.mark.parametrize(
    ("size", "claim"), [(size, claim) for sizes, claim in CASES for size in sizes]
)
def test_board(size, claim):
    items = items_for(claim)
    for name in "LVX":
        if f"answer {name}" in items:
            items += f"\nrule no_ends: size(ends({name})) == 0"
    assert all(assert_claim_agrees(size, items, claim))


def test_every_kind_of_board_is_tried():
    assert {board(size).kind for size in ROOMY} == set(KINDS)
