"""What limits a group's reach loses no solution, and keeps a formula in step with its board."""

import pytest
from brute_force import assert_agrees
from sketches import board, numbers, sketch

from pzc.analysis.pipeline import build_graph
from pzc.analysis.search import Search
from pzc.analysis.verdict import decide
from pzc.backends import open_solver
from pzc.compiler.load import library_genre
from pzc.compiler.model.genre import Puzzle

MARKS = """
given n: cell -> int or none
def marks = placed(n)
def a = first(marks)
def b = last(marks)
"""
ONE_EACH = "rule one: for g in G: size(g and marks) == 1"
RULES = {
    "pairs": """
        rule two: for g in G: size(g and marks) == 2
        rule sized: for p, q in pairs(marks) if together(G, p, q): size(G[p]) > n[p] + n[q] - 3
    """,
    "one or two": """
        rule few: for g in G: size(g and marks) in [1, 2]
        rule apart: not together(G, a, b) and size(G[a]) != 2
    """,
    "quotas": f"{ONE_EACH}\nrule low: size(G[a] and rows[2]) <= 2 and size(G[b] - rows[2]) == 2",
    "copies": f"{ONE_EACH}\nrule copied: for c in G[a]: shifted(c, a, b) in G[b]",
    "mirrored": f"{ONE_EACH}\nrule even: symmetric(G[a], about: midpoint(a, cell_at(2, 2)))",
    "both mirrored": f"""
        {ONE_EACH}
        rule even: symmetric(G[a], about: midpoint(a, cell_at(2, 2)))
        rule other: symmetric(G[b], about: midpoint(b, cell_at(2, 4)))
    """,
    "anchors alone": ONE_EACH,
    "like shapes": "rule small: size(G[b]) <= 2\nrule alike: shape(G[a]) == shape(G[b])",
    "unlike shapes": "rule small: size(G[b]) <= 2\nrule unlike: shape(G[a]) != shape(G[b])",
    "barred": "rule out: not together(G, a, cell_at(2, 2)) and size(G[a] and rows[2]) != 1",
    "small neighbour": "rule sized: size(G[b]) <= 2 and size(G[a] and columns[3]) > 0",
}
GROUPINGS = {
    "partition": "answer G: partition",
    "shading": "answer S: cell -> bool\ndef G = groups(S)",
}


@pytest.mark.parametrize("grouping", GROUPINGS)
@pytest.mark.parametrize("name", RULES)
def test_agrees(name, grouping):
    marks = numbers("12.1/..2." if name in ("pairs", "one or two") else "1.1./....")
    puzzle = sketch("2x4", GROUPINGS[grouping], MARKS, RULES[name], data={"n": marks})
    assert assert_agrees(puzzle)


def test_a_loose_bound_on_size_is_left_to_cuts():
    items = """
        rule two: for g in G: size(g and marks) == 2
        rule sized: for p, q in pairs(marks) if together(G, p, q): size(G[p]) > n[p] + n[q]
    """
    data = {"n": numbers("11.1/.1..")}
    assert assert_agrees(sketch("2x4", GROUPINGS["partition"], MARKS, items, data=data))


def test_anchors_that_come_to_light_after_hosts_still_hold():
    items = """
        rule two: for g in G: size(g and marks) == 2
        rule one: for c in cells if together(G, c, c): size(G[c] and set([a])) == 1
    """
    data = {"n": numbers("1.1./.1.1")}
    assert assert_agrees(sketch("2x4", GROUPINGS["partition"], MARKS, items, data=data)) == 0


def reach_of(*rules, marks):
    puzzle = sketch("9x9", "answer G: partition", MARKS, *rules, data={"n": numbers(marks)})
    [network] = build_graph(puzzle).grouped
    return len(network.reachable[0].distances)


def test_a_quota_limits_the_reach():
    rule = "rule near: size(G[a] - rows[1]) <= 1"
    assert reach_of(ONE_EACH, rule, marks="1.1/...") == 4


def test_a_copy_limits_the_reach():
    rule = "rule copied: for c in G[a]: shifted(c, a, b) in G[b]"
    assert (
        reach_of(ONE_EACH, rule, marks="/".join(["1......."] + ["." * 8] * 6 + [".......1"])) == 4
    )


def test_far_nodes_wait_until_a_model_needs_them():
    data = {"n": numbers("/".join(["1......."] + ["." * 8] * 6 + [".......1"]))}
    puzzle = sketch("8x8", "answer G: partition", MARKS, ONE_EACH, data=data)
    search = Search(puzzle, open_solver())
    at_first = search.encoding.variable_count
    assert search.next() is not None
    assert at_first < len(puzzle.board.adjacent) + 64 < search.encoding.variable_count


def test_groups_of_one_size_must_divide_the_board():
    assert decide(Puzzle("", library_genre("five-cells"), board("9x9"), {})).status == "none"


def test_regions_too_small_to_fill_the_board_are_refuted():
    data = {"number": numbers("/".join(["2......."] + ["." * 8] * 6 + ["..9..7.7"]))}
    assert decide(Puzzle("", library_genre("araf"), board("8x8"), data)).status == "none"
