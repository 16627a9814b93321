"""Penpa+ links, unpacked. On a sheet `w` wide, cell (r, c) is point (r + 2)(w + 4) + c + 2."""

import base64
import json
import zlib
from types import SimpleNamespace

import pytest

from pzc.compiler.data import load_puzzles
from pzc.formats.penpa import write_link
from pzc.grammar.diagnostics import PzError

SHADED, LINES, EDGES, NUMBERS, SYMBOLS = 0, 1, 2, 4, 5


def unpacked(items, *solution, head="puzzle"):
    lines = [*items.split("\n"), "solution:", *(f"    {entry}" for entry in solution)]
    (puzzle,) = load_puzzles(f"pz 1\n{head}:\n" + "".join(f"    {line}\n" for line in lines))
    site, _, query = write_link(puzzle, puzzle.solution).partition("#")
    fields = dict(field.split("=", 1) for field in query.split("&"))
    assert (site, fields["m"]) == ("https://swaroopg92.github.io/penpa-edit/", "solve")
    text, check = (zlib.decompress(base64.b64decode(fields[x]), -15).decode() for x in "pa")
    assert "z" not in text.replace("zZ", "")
    rows = text.replace("zZ", "z").split("\n")
    return SimpleNamespace(
        header=rows[0].split(","),
        printed=json.loads(rows[3]),
        cells=json.loads(rows[5]),
        colours=json.loads(rows[14]),
        switches=set(json.loads(rows[7])),
        check={i: section for i, section in enumerate(json.loads(check)) if section},
    )


@pytest.mark.parametrize(
    ("items", "data", "switch", "check"),
    [
        ("cell -> bool", "r1c1; r2c2", "surface", {SHADED: ["14", "21"]}),
        ("cell -> bool\nlook x: bulb", "r1c2", "akari", {SYMBOLS: ["15,3H"]}),
        ("vertex -> bool", "r1c1.se", "circle", {SYMBOLS: ["50,2A"]}),
        ("lines(cells)", "r1c1-r1c2-r2c2", "loopline", {LINES: ["14,15,1", "15,21,1"]}),
        ("lines(vertices)", "r1c1.nw-r1c1.ne", "loopedge", {EDGES: ["43,44,1"]}),
        ("partition", "[r1c1]; [r1c2 r2c1 r2c2]", "loopedge", {EDGES: ["44,50,1", "49,50,1"]}),
        ("edge -> bool\nlook x: links", "r1c1/r2c1", "loopline", {LINES: ["14,20,1"]}),
        ("cell -> 1..20 or none", "r2c1 12", "number", {NUMBERS: ["20,12"]}),
        ('cell -> ["A", "B"] or none', "r1c1 B", "number", {NUMBERS: ["14,b"]}),
        ('cell -> ["ne", "sw"] or none\nlook x: half', "r1c1 ne", "tri", {SYMBOLS: ["14,4B"]}),
        (
            'cell -> ["sun", "moon"] or none',
            "r1c1 sun; r1c2 moon",
            "number",
            {NUMBERS: ["14,2", "15,1"]},
        ),
    ],
)
def test_how_an_answer_is_entered(items, data, switch, check):
    link = unpacked(f"board: 2x2\nanswer x: {items}", f"x: {data}")
    assert (link.switches, link.check) == ({f"sol_{switch}"}, check)


def test_a_link_without_a_solution_has_no_check_and_ignores_the_pinned_one():
    text = "pz 1\npuzzle is nurikabe:\n number:\n  | 1 .\n"
    draft, pinned = (load_puzzles(text + x)[0] for x in ("", " solution:\n  shaded: r1c2\n"))
    link = write_link(pinned)
    assert link == write_link(draft)
    assert [field[:2] for field in link.partition("#")[2].split("&")] == ["m=", "p="]


def test_values_that_look_alike_are_entered_as_numbers():
    items = "board: 1x2\nanswer x: cell -> 1..2\nlook x: when([1, 2], star)"
    assert unpacked(items, "x: r1c1 1; r1c2 2").check == {NUMBERS: ["14,1", "15,2"]}


def test_two_sets_take_different_tools():
    link = unpacked(
        "board: 1x2\nanswer x: cell -> bool\nanswer y: cell -> bool", "x: r1c1", "y: r1c1"
    )
    assert link.check == {SHADED: ["14"], SYMBOLS: ["14,2A"]}


def test_given_digits_are_printed_and_not_asked_for():
    digits = "digit: r1c1 1; r1c2 2; r2c1 2; r2c2 1"
    link = unpacked("board: 2x2\nnumber: r1c1 1", digits, head="puzzle is latin-square")
    assert link.printed["number"] == {"14": ["1", 1, "1"]}
    assert link.check == {NUMBERS: ["15,2", "20,2", "21,1"]}


def test_a_clue_that_shares_a_cell_with_a_number_moves_aside():
    items = "board: 1x2\nanswer x: cell -> 1..9\nclue near at cell = 0\nnear: r1c1 3; r1c2 5"
    link = unpacked(items, "x: r1c1 3; r1c2 4")
    assert (link.printed["number"], len(link.printed["numberS"])) == ({}, 2)
    assert link.check == {NUMBERS: ["14,3", "15,4"]}


def test_the_picture_does_not_depend_on_the_solution():
    items = "board: 1x2\nanswer x: cell -> bool\nclue near at cell = 0\nnear: r1c1 3"
    assert unpacked(items, "x: r1c1").printed == unpacked(items, "x: r1c2").printed


def test_printed_marks_take_no_place_out_of_the_check():
    grey = "board: 1x2\nanswer x: cell -> bool\ngiven grey: cell -> bool\ngrey: r1c1"
    assert unpacked(grey, "x: r1c1").check == {SHADED: ["14"]}
    walls = "board: 1x2\ngiven wall: edge -> bool\nwall: r1c1/r1c2\nanswer x: "
    assert unpacked(walls + "lines(vertices)", "x: r1c1.ne-r1c1.se").check == {EDGES: ["38,44,1"]}
    assert unpacked(walls + "partition", "x: [r1c1]; [r1c2]").check == {}


def test_the_rules_are_stated_and_so_is_what_goes_unchecked():
    items = 'board: 1x1\nanswer x: cell -> bool\nanswer n: 1..2\nrule r "a < b, c = z": true'
    link = unpacked(items, "x: .", "n: 1", head='puzzle "One, two"')
    assert link.header[15] == "Title: One%2C two"
    assert "a %2Elt; b%2C c %2F z" in link.header[18]
    assert "n: not checked" in link.header[18]


def test_grids_stand_side_by_side_without_their_holes():
    west = "grid west is latin-square:\n    board: 1x1"
    east = "grid east is nurikabe:\n    number:\n        | . _"
    link = unpacked(f"{west}\n{east}", "west.digit: r1c1 1", "east.shaded: r1c1")
    assert (link.header[1:3], link.cells) == (["4", "2"], [26, 2])
    assert link.check == {SHADED: ["28"], NUMBERS: ["26,1"]}


@pytest.mark.parametrize(
    ("items", "solution", "words"),
    [
        ("board: 1x101\nanswer x: cell -> bool", ["x: ."], "a sheet of 1x101"),
        ("board: 1x1\nanswer x: 1..2", ["x: 1"], "a check of `x`: nothing of it"),
        (
            "board: 1x1\nanswer x: cell -> 1..2\nanswer y: cell -> 1..2",
            ["x: r1c1 1", "y: r1c1 2"],
            "a check of `y`: another layer",
        ),
        (
            "board: 1x1\nanswer x: cell -> bool\ngiven g: cell -> dir\nlook g: spoke\ng: r1c1 ne",
            ["x: ."],
            "the spoke that draws `g`",
        ),
    ],
)
def test_refusals_name_the_cause(items, solution, words):
    with pytest.raises(PzError) as caught:
        unpacked(items, *solution)
    assert words in caught.value.diagnostics[0].message


def test_the_key_lists_every_value_of_the_type():
    items = 'board: 1x1\nanswer x: cell -> ["sun", "moon", "fish"]'
    assert "1 for fish%2C 2 for moon%2C 3 for sun" in unpacked(items, "x: r1c1 sun").header[18]


def test_the_remark_on_crossings_follows_the_type():
    items = "board: 2x2\nanswer x: lines(cells{})"
    rules = [unpacked(items.format(x), "x: r1c1-r1c2").header[18] for x in ("", ", twice: cells")]
    assert ["four meet" in text for text in rules] == [False, True]


def figures(*lines):
    names = "board: 2x2\nanswer x: cell -> bool\ngiven a: figure -> bool\ngiven b: figure -> bool\n"
    return unpacked(names + "\n".join(lines), "x: .")


def test_lines_keep_their_colours():
    link = figures(
        "look a: band(green)", "look b: band(purple)", "a: [r1c1 r1c2]", "b: [r2c1 r2c2]"
    )
    assert link.colours["nobulbthermo"] == ["#beb", "#dcf"]


def test_lines_that_penpa_would_draw_alike_or_on_one_another_are_listed():
    def legend(link):
        return [text for text, _, style in link.printed["number"].values() if style == "8"]

    looks = "look a: band", "look b: band(small)"
    assert legend(figures(*looks, "a: [r1c1 r1c2]", "b: [r2c1 r2c2]")) == ["b: (r2c1 r2c2)"]
    assert len(legend(figures(*looks, "a: [r1c1 r1c2]", "b: [r1c1 r1c2]"))) == 2


def test_control_characters_are_spelled_out():
    link = unpacked('board: 1x1\nanswer x: cell -> bool\nrule r "a\x1b[31m": true', "x: .")
    assert "a\\x1b[31m" in link.header[18]
