from pathlib import Path

import pytest
from front_end import codes, document, in_genre, last_genre, mistakes

from pzc.compiler.load import library, library_names, library_path, open_file

LAYERS = """
answer shaded: cell -> bool
answer digit: cell -> 1..4 or none
answer tint: cell -> ["sun", "moon"]
answer loop: lines(cells)
answer region: partition
given rooms: partition
given wall: edge -> bool
given weight: room -> int or none
given fleet: bag(shape(under: "turns"))
clue arrow at cell, dir = 1
def c = first(cells)
def mode = "easy"
def solid(p) = if kind(p) == "edge" then wall[p] else shaded[p]
def extent(x, many) = if many then size(x) else x + 1
def is_blank(x) = x == 0 or x == "."
def double(x) = 2 * x
"""


def with_rule(rule):
    return in_genre(f"{LAYERS}rule r: {rule}")


@pytest.mark.parametrize(
    "rule",
    [
        "shaded[c] + 1 == (digit[c] > 2)",
        "(shaded and rows[1]) <= (not shaded or none)",
        "all(not shaded[rows[1]]) and count(shaded[shaded]) > 0",
        "shaded == [c] and region == [cells] and size(shape(shaded)) == 1",
        "digit[c] == none or digit[c] == unknown or tint[c] in ['sun', 'star']".replace("'", '"'),
        'mode == "hard"',
        "weight[rooms[c]] > 1 and arrow[(c, directions[1])] == 1 and written(arrow)[c, none] == 1",
        "solid(c) and solid(first(edges)) and all(solid(p) for p in cells)",
        "extent(cells, true) == extent(1, false)",
        "is_blank(digit[c]) or is_blank(tint[c])",
        "all(shaded[p] for p in cells or outside)",
        "last(scan(rows, [], (seen, r) => seen + r)) == cells",
        "last(scan(cells, none, (s, x) => if s == none then x else [s, x])) != 1",
        "last(scan(cells, (0, none), ((n, p), x) => (n + 1, x)))[2] in shaded",
        'all(n > 0 and s != "+" for n, s in [(1, "x"), (2, "+")])',
        "(if shaded[c] then 1 else cells) == 1",
        'bag(shape(r, under: "turns") for r in region) == fleet',
        "connected(passes(loop), by: loop) and connected(cells, by: not wall)",
        "min(cells) < c and c.row.double > 1 and none + 1 == none",
        "determined(shaded, by: digit)",
    ],
)
def test_valid_rules_pass(rule):
    assert "r" in last_genre(with_rule(rule)).rules


@pytest.mark.parametrize(
    ("rule", "code", "culprit"),
    [
        ("size(shaded)", "E0401", "size(shaded)"),
        ("for p in cells: digit[p]", "E0401", "digit[p]"),
        ("if true: shaded", "E0401", "shaded"),
        ("shaded[c] and 3", "E0401", "3"),
        ("shaded[c] or shaded", "E0401", "shaded"),
        ("for x in digit: true", "E0401", "digit"),
        ("count(shaded) == 1", "E0401", "shaded"),
        ("sum(tint[cells]) == 1", "E0401", "tint[cells]"),
        ("is_loop(shaded)", "E0401", "shaded"),
        ('goes(loop, c, "up")', "E0401", '"up"'),
        ("loop[c]", "E0401", "loop"),
        ("double(cells) == 2", "E0401", "double(cells)"),
        ("scan(cells, 0, 1) == []", "E0401", "1"),
        ("shaded == 2", "E0402", "shaded == 2"),
        ("region[c] < 2", "E0402", "region[c] < 2"),
        ('tint[c] != "star"', "E0402", 'tint[c] != "star"'),
        ("shape(shaded) in fleet", "E0402", "shape(shaded) in fleet"),
        ("fleet == [1]", "E0402", "fleet == [1]"),
        ("digit[3] == 1", "E0403", "3"),
        ("any(drawn(loop)[neighbours(c)])", "E0403", "neighbours(c)"),
        ("arrow[c] == 1", "E0403", "c"),
        ("for a, b in cells: true", "E0404", "a, b"),
        ("not determined(shaded, by: digit)", "E0406", "determined(shaded, by: digit)"),
        ("determined(wall, by: digit)", "E0406", "wall"),
    ],
)
def test_mistakes_are_found_once_and_in_their_place(rule, code, culprit):
    assert [(m.code, m.span.text) for m in mistakes(with_rule(rule))] == [(code, culprit)]


@pytest.mark.parametrize("values", ["int", "symbol or none", "set(1..3)", "list(bool)", "shape"])
def test_an_answer_needs_a_bound(values):
    assert codes(in_genre(f"answer x: cell -> {values}")) == ["E0405"]


def test_a_clue_must_be_able_to_match_unless_it_is_read_otherwise():
    assert codes(in_genre("clue n at cell = cell")) == ["E0402"]
    assert last_genre(in_genre("clue n at cell = cell\nread n: row(actual) == written")).clues


def test_inherited_text_may_hold_a_test_that_a_variant_never_passes():
    parent = 'genre a:\n  answer x: ["p", "q"]\n  rule r: x != "q"\ngenre b extends a:\n'
    assert last_genre(parent + '  replace answer x: ["p"]').name == "b"
    assert codes(parent + "  replace def x = 1\n  rule s: x") == ["E0401"]


def test_the_rules_of_a_puzzle_and_its_grids_are_checked():
    assert codes("puzzle:\n  grid a is sudoku\n  rule r: a.digit == 1") == ["E0402"]
    assert codes("puzzle:\n  grid a is sudoku:\n    rule r: 1") == ["E0401"]


def test_growing_sorts_do_not_blow_up():
    defs = "".join(
        f"def f{n}(x) = [f{n + 1}([x, 1]), f{n + 1}([x, x, cells])]\n" for n in range(14)
    )
    assert document(defs + "def f14(x) = x").genres == {}


def test_the_prelude_is_well_typed():
    assert open_file(library.PRELUDE).titles == ()


@pytest.mark.parametrize("name", library_names())
def test_the_library_is_well_typed(name):
    assert Path(library_path(name)).stem in open_file(library_path(name)).genres
