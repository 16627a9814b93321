"""An explanation says where to look: in a wrong solution, and where rules clash."""

from itertools import product
from random import Random

import pytest
from sketches import cell, cells, drawing, numbers, shading, sketch

import pzc
from pzc.compiler.evaluate import Evaluation

LAYERS = ("answer S: cell -> bool", "answer N: cell -> 1..3 or none")


@pytest.mark.parametrize(
    "rule, where",
    [
        ("connected(S)", [14, 34]),
        ("connected(S, by: touching) or size(S) > 99", [14, 34, 11, 12, 21, 22]),
        ("reaches(S, rows[1])", [34]),
        ("acyclic(S)", [11, 12, 21, 22]),
        ("symmetric(S, about: cell_at(2, 2))", [11, 12, 14, 21, 34]),
        ("distinct(N[rows[1]])", [11, 13]),
        ("distinct(shape(g) for g in groups(S))", [14, 34]),
        ("S == set(columns[1])", [12, 14, 22, 34, 31]),
        ("S <= set(columns[1])", [12, 14, 22, 34]),
        ("S >= set(columns[1])", [31]),
        ("N[rows[1]] == [1, 2, 3, none]", [13]),
        ("bag(size(g) for g in groups(S)) <= bag([1, 1, 3])", [11, 12, 21, 22]),
        ("count(S[columns[4]]) < 2", [14, 34]),
        ("not any(S[rows[3]])", [34]),
        ("size(S) > 0 and no_2x2(S)", [11, 12, 21, 22]),
    ],
)
def test_a_false_statement_names_its_culprits(rule, where):
    puzzle = sketch("3x4", *LAYERS, f"rule r: {rule}")
    answer = {"S": shading("##.#/##../...#"), "N": numbers("121./..../....")}
    [found] = Evaluation(puzzle, answer).violations()
    assert {x for x in found.culprits if type(x) is not int} == cells(*where)


@pytest.mark.parametrize(
    "strokes, where",
    [
        ([[11, 12, 13]], [11, 13]),
        ([[11, 12, 13, 23, 22, 21, 11], [14, 15, 25, 24, 14]], [14, 15, 24, 25]),
    ],
)
def test_a_line_that_is_no_loop_shows_its_ends_or_its_smaller_loop(strokes, where):
    puzzle = sketch("2x5", "answer L: lines(cells)", "rule r: is_loop(L)")
    [found] = Evaluation(puzzle, {"L": drawing(*strokes)}).violations()
    assert found.culprits == tuple(map(cell, where))


def explained(board, *lines):
    body = "".join(f"    {line}\n" for line in (f"board: {board}", LAYERS[0], *lines))
    return pzc.explain(pzc.loads(f"pz 1\npuzzle:\n{body}"))


def test_culprits_and_what_is_missing_are_put_in_words():
    found = explained(
        "1x5",
        "rule sizes: bag(size(g) for g in groups(S)) == bag([1, 3])",
        "rule joined: for row in rows: connected(S and set(row))",
        "solution:",
        "    S:",
        "        | # . # # .",
    )
    sizes, joined = found.data["pinned"]["breaks"]
    assert (sizes["place"], sizes["missing"]) == ("r1c3, r1c4", ["3"])
    assert (joined["place"], joined["culprits"]) == ("row 1", ["r1c1"])
    assert "    short of 3\n" in str(found) and "    look at r1c1\n" in str(found)


def instances(found):
    return [(x["name"], x["place"]) for x in found.data["conflict"]["instances"]]


def test_rules_that_clash_are_narrowed_through_defs_and_set_comparisons():
    found = explained(
        "3x3",
        "given wanted: cell -> bool",
        "rule covered: wanted <= S",
        "rule spaced: size(S) > 0 and apart(S)",
        "wanted: r1c1; r3c2; r3c3",
    )
    assert instances(found) == [("covered", "r3c2"), ("covered", "r3c3"), ("spaced", "r3c2, r3c3")]
    assert found.data["conflict"]["instances_minimal"]
    assert "The rules clash here:\n  covered at r3c2; r3c3" in str(found)


def test_a_statement_with_no_instances_is_kept_whole():
    found = explained(
        "1x3", "rule ends: for c in cells: S[c] == (column(c) != 2)", "rule one: connected(S)"
    )
    assert instances(found) == [*(("ends", f"r1c{c}") for c in (1, 2, 3)), ("one", "")]


@pytest.mark.parametrize("seed", range(8))
def test_the_instances_clash_and_none_is_spare(seed):
    """Rows and columns must hold totals that do not add up, which is checked without pzc."""
    rng = Random(seed)
    totals = {kind: [rng.randrange(4) for _ in range(3)] for kind in ("row", "column")}
    if sum(totals["row"]) == sum(totals["column"]):
        totals["row"][0] += 1
    rules = [
        f"rule {kind}_totals: for i in 1..3: count(S[{kind}s[i]]) == {wanted}[i]"
        for kind, wanted in totals.items()
    ]
    found = [(name[:-7], int(i) - 1) for name, i in instances(explained("3x3", *rules))]

    def can_hold(lines):
        return any(
            all(
                sum(bits[3 * i : 3 * i + 3] if kind == "row" else bits[i::3]) == totals[kind][i]
                for kind, i in lines
            )
            for bits in product((0, 1), repeat=9)
        )

    assert not can_hold(found) and all(can_hold(set(found) - {line}) for line in found)
