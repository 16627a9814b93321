"""Sums with too many values to list: each form agrees with the evaluator, and stays small."""

from random import Random

import pytest
from brute_force import STRAINS, assert_claim_agrees
from sketches import sketch

from pzc.analysis.pipeline import build_graph
from pzc.analysis.verdict import decide
from pzc.encoders import Encoding, radix

SHORT = """
answer d: i in 1..3 -> [0, 1, 4]
answer e: [-2, 3] or none
def x = 100 * d[1] + 10 * d[2] + d[3]
def y = 3600 * d[3] - 60 * d[2] + 7 * e
"""
LONG = """
answer d: l in letters("ABCDEFGHIJKLMNOPQRSTUVWXYZ") -> 0..9
def value(word) = last(scan(letters(word), 0, (n, l) => 10 * n + d[l]))
"""
_WEIGHTS = Random(1).sample(range(10**6), 100)


@pytest.mark.parametrize("affordable", [radix.AFFORDABLE_CLAUSES, 0], ids=["roomy", "smallest"])
@pytest.mark.parametrize(
    "claim",
    [
        "x == 141",
        "31 * x < y",
        "y in 3500..3600",
        "abs(y - 9 * x) + x > 3000",
        "max([x, y]) + min([x, y, 200]) > 600",
        "(if d[1] == 1 then x else y) + x == 222",
        "x * y >= 400000",
        "y % 7 == d[1]",
        "y // 11 < x",
        "y / 3 == 1207",
        "distinct([x, y + 14, 400])",
    ],
)
def test_claim(monkeypatch, claim, affordable):
    monkeypatch.setitem(STRAINS["wide"], "encoders.radix.AFFORDABLE_CLAUSES", affordable)
    assert all(assert_claim_agrees("1x1", SHORT, claim))


@pytest.mark.parametrize(
    "rule",
    [
        'value("ABCDEFGHIJKL") + value("MNOPQRSTUVWX") == value("ZYXABCDEFGHIJ")',
        'not 1237 * value("ABCDEFGH") < 31 * value("IJKLMNOPQ")',
        'value("ABC") * value("DEF") != value("GHIJKL")',
        'value("ABCDEFGHI") // 7 in 1000..50000',
        f"sum(w for c, w in zip(cells, {_WEIGHTS}) if shaded[c]) == 25000000",
        "size(shaded) == 400",
    ],
    ids=["sum", "comparison", "product", "quotient", "weights", "count"],
)
def test_takes_few_clauses(rule):
    puzzle = sketch("30x30", LONG, "answer shaded: cell -> bool", f"rule wide: {rule}")
    assert Encoding(build_graph(puzzle)).stats["wide"][1] < 50_000


def test_solves_a_letter_sum():
    items = """
        answer d: l in letters("SENDMORY") -> 0..9
        def value(word) = last(scan(letters(word), 0, (n, l) => 10 * n + d[l]))
        rule different: distinct(d[l] for l in letters("SENDMORY")) and d["M"] > 0
        rule total: value("SEND") + value("MORE") == value("MONEY")
    """
    [solution] = decide(sketch("1x1", items)).solutions
    assert [solution["d"][letter] for letter in "MONEY"] == [1, 0, 6, 5, 2]
