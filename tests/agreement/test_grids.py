"""A host measures a grid's groups on its own board, which may be of another kind or size."""

import pytest
from brute_force import assert_agrees

from pzc.compiler.data import load_puzzles
from pzc.grammar.diagnostics import PzError

PART = "a.P[a.cell_at(1, 1)]"


def linked(host, grid, rule):
    layer = "S: cell -> bool" if "a.S" in rule else "P: partition"
    [puzzle] = load_puzzles(
        f"""pz 1
genre inner:
    answer {layer}
puzzle:
    {f"board: {host}" if host else ""}
    grid a is inner:
        board: {grid}
    rule r: {rule}
"""
    )
    return puzzle


@pytest.mark.parametrize(
    ("host", "grid", "rule"),
    [
        ("", "2x3", "is_rectangle(a.S)"),
        ("", "2x3", "not is_square(a.S)"),
        ("1x2", "2x3", "is_square(a.S)"),
        ("1x2", "2x3", "for g in a.P: is_rectangle(g)"),
        ("1x4", "polar 1x4", f"not connected({PART})"),
        ("1x4", "polar 1x4", f"not is_rectangle({PART})"),
        ("1x4", "polar 1x4", "for g in a.P: is_rectangle(g)"),
        ("1x4", "polar 1x4", f"shape({PART}) not in polyominoes(3)"),
        ("2x3", "hex 2x3", "for g in a.P: shape(g) in polyominoes(3)"),
        ("2x3", "hex 2x3", "for g in a.P: is_square(g)"),
        ("2x2", "hex 2x2", "shape(a.S) not in a.polyominoes(3)"),
        ("hex 2x2", "2x2", "shape(a.S) not in a.polyominoes(3)"),
        ("2x2", "hex 2x2", f"shape({PART}) != shape(a.P[last(cells)])"),
    ],
)
def test_host_board_differs(host, grid, rule):
    assert assert_agrees(linked(host, grid, rule)) > 0


@pytest.mark.parametrize("host", ["", "1x2"])
@pytest.mark.parametrize(
    "rule",
    ["connected(a.S)", "size(groups(a.S)) == 1", f"connected({PART})", "connected(a.vertices)"],
)
def test_places_beyond_the_host_are_not_taken_as_unjoined(host, rule):
    with pytest.raises(PzError, match="beyond this board"):
        assert_agrees(linked(host, "2x2", rule))


def test_unknown_shapes_of_two_tilings_are_not_compared():
    with pytest.raises(PzError, match="different tilings"):
        assert_agrees(linked("hex 2x2", "2x2", "shape(a.S) != a.shape(not a.S)"))


@pytest.mark.parametrize(
    "rule",
    [
        "apart(a.S)",
        "no_2x2(a.S)",
        "for c in cells: a.S[c]",
        "for bar in blocks(1, 2): any(a.S[bar])",
        'for c in a.cells: not any(a.S[ray(c, "e")])',
        'for c in a.cells: step(c, "e") not in a.S',
        "for c in a.cells: any(a.S[neighbours(c)])",
    ],
)
def test_a_host_with_no_board_has_no_rule_that_holds_for_want_of_places(rule):
    with pytest.raises(PzError, match="no board of its own"):
        assert_agrees(linked("", "2x2", rule))


def test_a_grid_lends_its_board_to_a_def():
    assert assert_agrees(linked("", "2x2", "a.apart(a.S)")) == 7
