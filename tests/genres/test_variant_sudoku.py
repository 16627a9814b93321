"""The corners of variant Sudoku that one near miss for each rule does not reach."""

import re

import pytest
from library import ROOT

import pzc
from pzc.compiler.data import read_puzzle
from pzc.compiler.load import open_text
from pzc.formats.prose import puzzle_rules

GRID = "number:\n" + "".join(
    f"        | {' '.join(row)}\n" for row in ["1234", "3412", "2143", "4321"]
)


def text(*entries):
    return "pz 1\npuzzle is variant-sudoku:\n" + "".join(f"    {entry}\n" for entry in entries)


def rules(*entries):
    [(_, found)] = puzzle_rules(read_puzzle(open_text(text("board: 4x4", *entries)).draft(0)))
    return found


@pytest.mark.parametrize(
    ("entries", "holds"),
    [
        (["cage: [r1c1 r1c2] ?"], True),
        (["cage: [r1c3 r1c2 r1c1 r2c1] ?"], False),
        (["maximum: r1c3; r1c4"], True),
        (["maximum: r1c3"], False),
        (["quad: r1c2.se 1,2"], True),
        (["quad: r2c2.se 4,4"], True),
        (["quad: r1c2.se 4,4"], False),
        (["renban: [r1c1 r1c2 r2c2 r2c1 r1c1]"], True),
        (["entropic: [r1c2 r1c3]"], False),
        (["region_sum: [r1c2 r2c3 r1c3 r2c2]"], False),
        (["region_sum: [r2c2 r2c3 r1c3]"], True),
        (["zipper: [r2c1 r2c2 r2c3]"], True),
        (["sandwich: left 2 0"], True),
        (["little_killer: top 1 6:se"], True),
        (["corner_killer: r1c4.ne 10:sw"], True),
        (["no_ratio: 3", "ratio: r1c1/r2c1 3; r1c3/r2c3 3; r3c2/r4c2 3; r3c4/r4c4 3"], True),
        (["negative_ratio: true", "ratio: r2c2/r2c3 4; r2c2/r3c2 4; r2c3/r3c3 4"], False),
        (
            ["negative_ratio: true", "ratio: r2c2/r2c3 4; r2c2/r3c2 4; r2c3/r3c3 4; r3c2/r3c3 4"],
            True,
        ),
        (["rule own: digit[cell_at(1, 1)] == 2"], False),
    ],
)
def test_meaning_on_one_grid(entries, holds):
    assert pzc.count(pzc.loads(text(GRID, *entries))) == holds


@pytest.mark.parametrize(
    "entries",
    [
        ["little_killer: top 1 4:sw"],
        ["little_killer: top 2 10:s"],
        ["corner_killer: r1c1.nw 10:ne"],
        ["pill_arrow: [r1c1 r2c1]"],
        ["pill: [r1c2 r1c1]", "pill_arrow: [r1c1 r2c1]"],
        ["pill: [r1c1 r1c2]", "arrow: [r1c1 r2c1 r3c1]"],
        ["clone: [r1c1 r1c2] A"],
        ["clone: [r1c1 r1c2] A; [r3c3 r4c3] A"],
        ["between: [r1c1 r1c2]"],
        ["quad: r1c1.se 1,5"],
        ["candidates: r1c1 0,1"],
        ["anti_move_numbers: 4"],
        ["boxless: true", "box_label: r1c1 A"],
        ["boxless: true", "box_height: 2"],
        ["dot: r1c1/n white"],
    ],
)
def test_a_mark_that_means_nothing_is_refused(entries):
    with pytest.raises(pzc.PzError, match="E0215"):
        pzc.loads(text("board: 4x4", *entries))


def test_the_rules_text_has_only_what_the_puzzle_uses():
    plain = rules()
    assert plain == ["No number repeats in a row or column", "No number repeats in a box"]
    assert rules("anti_knight: false", "minimum: .") == plain
    for entry in ["anti_knight: true", "minimum: r1c1", "knightmare: 5", "candidates: r1c1 1,2"]:
        assert len(rules(entry)) == 3, entry


def test_a_rule_is_kept_if_its_switch_is_on_by_default_or_it_has_an_else():
    own = ["given on: bool = true", 'rule a "A": if on: true', 'rule b "B":', " if boxless: true"]
    assert rules(*own, " else: true")[2:] == ["A", "B"]


def test_explain_passes_over_rules_that_are_off():
    slack = pzc.explain(pzc.loads(text(GRID, "maximum: r1c4"))).data["slack"]
    assert {rule["name"] for rule in slack["unneeded_rules"]} == {"latin", "box", "maximum"}


def test_the_manual_has_a_readable_entry_for_each_constraint():
    page = (ROOT / "docs" / "sudoku.md").read_text(encoding="utf-8")
    shown = set()
    for row in re.findall(r"^\|.*", page, re.MULTILINE):
        entries = re.findall(r"`(\w+: [^`]+)`", row)
        pzc.loads(text("board: 9x9", *entries))
        shown |= set(re.findall(r"`(\w+):", row))
    genre = pzc.describe_genre("variant-sudoku")
    assert shown == {*genre.givens, *genre.clues}
