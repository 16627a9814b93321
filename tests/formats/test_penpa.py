"""Penpa+ links, unpacked. On a sheet `w` wide, cell (r, c) is point (r + 2)(w + 4) + c + 2."""

import base64
import json
import zlib
from types import SimpleNamespace

import pytest
from library import FAMILY, ROOT, puzzles_in

from pzc.compiler.data import load_puzzles
from pzc.formats.penpa import write_link
from pzc.grammar.diagnostics import PzError

SHADED, LINES, EDGES, WALLS, NUMBERS, SYMBOLS = range(6)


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
        either=set(json.loads(rows[16])),
        opening=":".join([json.loads(rows[2].split("~")[1]), json.loads(rows[2].split("~")[2])[0]]),
        tabs=json.loads(rows[6]),
        modes=json.loads(rows[11])["pu_a"],
        tags=json.loads(rows[17]),
        check={i: section for i, section in enumerate(json.loads(check)) if section},
    )


@pytest.mark.parametrize(
    ("items", "data", "switch", "check"),
    [
        ("cell -> bool", "r1c1; r2c2", "surface", {SHADED: ["14", "21"]}),
        ("cell -> bool\nlook x: bulb", "r1c2", "akari", {SYMBOLS: ["15,3H"]}),
        ("vertex -> bool", "r1c1.se", "circle", {SYMBOLS: ["50,1A"]}),
        ("lines(cells)", "r1c1-r1c2-r2c2", "loopline", {LINES: ["14,15,1", "15,21,1"]}),
        ("lines(vertices)", "r1c1.nw-r1c1.ne", "loopedge", {EDGES: ["43,44,1"]}),
        ("partition", "[r1c1]; [r1c2 r2c1 r2c2]", "loopedge", {EDGES: ["44,50,1", "49,50,1"]}),
        ("edge -> bool\nlook x: links", "r1c1/r2c1", "loopline", {LINES: ["14,20,1"]}),
        ("edge -> bool\nlook x: links", "r1c1.n", "loopline", {LINES: ["14,80,1"]}),
        ("edge -> 1..2 or none\nlook x: bridges", "r1c1/r2c1 2", "loopline", {LINES: ["14,20,2"]}),
        ("edge -> 1..3 or none\nlook x: bridges", "r1c1/r2c1 3", "number", {NUMBERS: ["86,3"]}),
        (
            'cell -> ["ne", "nw"] or none\nlook x: slash',
            "r1c1 ne",
            "loopedge",
            {EDGES: ["44,49,1"]},
        ),
        (
            'cell -> ["h", "+"] or none\nlook x: bar',
            "r1c1 +",
            "wall",
            {WALLS: ["121,122", "80,86"]},
        ),
        ("cell -> dir or none\nlook x: spoke", "r1c1 s", "loopline", {LINES: ["14,86,1"]}),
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
    assert link.check == {SHADED: ["14"], SYMBOLS: ["14,1A"]}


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
    assert unpacked(walls + "partition", "x: [r1c1]; [r1c2]").check == {EDGES: ["38,44,1"]}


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


@pytest.mark.parametrize(
    ("items", "data", "opening"),
    [
        ("cell -> bool", ".", "surface:"),
        ("cell -> bool\nlook x: bulb", ".", "combi:akari"),
        ("cell -> bool\nlook x: mine", ".", "combi:mines"),
        ("cell -> bool\nlook x: tent", ".", "combi:tents"),
        ("vertex -> bool\nlook x: star", "r1c1.se", "symbol:star"),
        ('cell -> ["white", "black"] or none', ".", "combi:blwh"),
        ("lines(cells)", "r1c1-r1c2", "combi:linex"),
        ("lines(cells, by: touching)", "r1c1-r1c2", "line:2"),
        ("lines(vertices)", "r1c1.nw-r1c1.ne", "combi:edgex"),
        ("lines(vertices, by: pairs(vertices))", "r1c1.nw-r1c1.ne", "lineE:3"),
        ("partition", "[r1c1]; [r1c2]", "combi:edgesub"),
        ("edge -> 1..2 or none\nlook x: bridges", "r1c1/r1c2 1", "combi:hashi"),
        ("cell -> 1..9 or none", ".", "sudoku:1"),
        ("cell -> 0..99 or none", ".", "number:1"),
        ("cell -> 0..100 or none", ".", "number:6"),
    ],
)
def test_the_mode_that_a_link_opens_on(items, data, opening):
    size = "2x2" if "touching" in items else "1x2"
    assert unpacked(f"board: {size}\nanswer x: {items}", f"x: {data}").opening == opening


def test_two_layers_share_the_one_composite_mode():
    items = "board: 1x2\nanswer x: lines(cells)\nanswer y: cell -> bool"
    assert unpacked(items, "x: r1c1-r1c2", "y: .").opening == "combi:yajilin"
    link = unpacked(items + "\nlook y: star", "x: r1c1-r1c2", "y: .")
    assert link.tabs == ["Line Normal", "Composite", "Shape", "Surface"]
    assert link.modes["combi"][0] == "star"


def test_a_printed_black_circle_may_be_shaded_or_not():
    items = "board: 1x3\ncircle: r1c1 black; r1c3 white"
    link = unpacked(items, "shaded: r1c1; r1c2", head="puzzle is yin-yang")
    assert link.check == {SHADED: ["17"]}
    assert (link.printed["surface"], link.colours["surface"]) == ({"16": 3}, {"16": "#00000000"})


def test_a_mark_that_is_shaded_only_by_chance_stays_in_the_check():
    items = "board: 1x2\nanswer x: cell -> bool\ngiven g: cell -> bool\nlook g: circle"
    link = unpacked(items + "\ng: r1c1; r1c2\nrule r: x[first(cells)]", "x: r1c1")
    assert (link.check, link.printed["surface"]) == ({SHADED: ["14"]}, {})


@pytest.mark.parametrize(
    ("kind", "look", "section", "entry"),
    [
        ("edge -> bool\nlook x: links", "links", LINES, "14,15,1"),
        ("edge -> bool", "borders", EDGES, "38,44,1"),
    ],
)
def test_a_printed_line_is_waived_only_if_the_rules_force_it(kind, look, section, entry):
    items = f"board: 1x2\nanswer x: {kind}\ngiven g: edge -> bool\nlook g: {look}\ng: r1c1/r1c2"
    free, forced = (unpacked(items + x, "x: r1c1/r1c2") for x in ("", "\nrule r: for e in g: x[e]"))
    assert (free.check, forced.check) == ({section: [entry]}, {})
    assert ["draw it there too" in x.header[18] for x in (free, forced)] == [True, False]
    assert ("sol_ignoreloopline" in forced.switches) == (section == LINES)


def test_no_border_is_asked_for_round_a_cell_that_no_region_covers():
    items = "board: 1x3\ngiven wall: cell -> bool\nwall: r1c1\nanswer x: partition(not wall)"
    link = unpacked(items, "x: [r1c2]; [r1c3]")
    assert (link.check, link.colours["lineE"]) == ({EDGES: ["45,52,1"]}, {"44,51": "#00000000"})


def test_regions_may_be_entered_by_their_sizes():
    def link(clue, regions="[r1c1]; [r1c2 r1c3]"):
        items = f"board: 1x3\nnumber: r1c1 {clue}"
        return unpacked(items, f"region: {regions}", head="puzzle is fillomino")

    assert (link(1).header[20], link(1).switches) == ("true", set())
    assert link(1).either == {"sol_or_loopedge", "sol_or_number"}
    assert link(1).check == {0: ["44,51,1"], 1: ["17,2", "18,2"]}
    # Penpa+ would pass any number on the `?`, and an empty list whatever is entered.
    assert link("?").either == set()
    assert link(3, "[r1c1 r1c2 r1c3]").check == {0: ["17,3", "18,3"]}


def test_sizes_that_do_not_tell_the_regions_apart_do_not_pass():
    items = "board: 1x2\nanswer x: partition\nshow area at cell = size(x[cell])"
    assert unpacked(items, "x: [r1c1]; [r1c2]").check == {0: ["38,44,1"]}


def test_ships_are_shaded_or_drawn_with_or_without_their_printed_parts():
    items = "board: 1x2\nanswer x: cell -> bool\nclue end: bool at cell = x[cell]\nend: r1c1"
    link = unpacked(items + "\nlook x: ship\nlook end: ship(w)", "x: r1c1; r1c2")
    assert link.either == {"sol_or_surface", "sol_or_battleship"}
    assert link.check == {0: ["15"], 1: ["14", "15"]}


def test_a_clue_moves_aside_unless_its_cell_surely_stays_empty():
    items = "board: 1x1\nanswer x: cell -> 1..2 or none\nclue c at cell when x[cell] {} none = 7"
    link = unpacked(items.format("!=") + "\nc: r1c1 7", "x: r1c1 2")
    assert (link.printed["number"], link.check) == ({}, {NUMBERS: ["12,2"]})
    assert unpacked(items.format("==") + "\nc: r1c1 7", "x: .").printed["numberS"] == {}


@pytest.mark.parametrize(
    ("head", "more", "tags"),
    [
        ("puzzle is akari", "", ["akari"]),
        ("puzzle is akari", "\nrule more: true", []),
        ("genre lamps extends akari:\n    rule more: true\npuzzle is lamps", "", ["lamps"]),
        ("genre akari:\n    answer bulb: cell -> bool\npuzzle is akari", "", []),
        ("genre alphabet:\n    answer bulb: cell -> bool\npuzzle is alphabet", "", []),
    ],
)
def test_the_tag_names_the_genre_only_if_those_are_the_rules(head, more, tags):
    assert unpacked("board: 1x1" + more, "bulb: r1c1", head=head).tags == [*tags, "noconflict"]


@pytest.mark.parametrize(
    ("type_", "look", "data", "table", "printed"),
    [
        ("cell -> dir", "arrowhead", "r1c1 e", "symbol", {"14": [5, "arrow_tri_B", 1]}),
        ("cell -> dir", "wedge", "r1c1 s", "symbol", {"14": [2, "pencils", 1]}),
        ("cell -> symbol", "bar", "r1c1 v", "wall", {"80,86": 2}),
        ("cell -> symbol", "bar(60)", "r1c1 h", "symbol", {"14": [1, "line", 1]}),
        ("vertex -> bool", "chequer", "r1c1.se", "symbol", {"50": [1, "sudokuetc", 2]}),
        ("edge -> int", "bridges", "r1c1/r1c2 2", "line", {"14,15": 30}),
        ("figure -> bool", "segments", "[r1c1 r2c2]", "line", {"14,21": 2}),
        ("cell -> int", 'zero("*")', "r1c1 0", "number", {"14": ["*", 1, "1"]}),
    ],
)
def test_how_a_style_is_printed(type_, look, data, table, printed):
    items = f"board: 2x2\nanswer x: cell -> bool\ngiven g: {type_}\nlook g: {look}\ng: {data}"
    assert unpacked(items, "x: .").printed[table] == printed


def test_a_pill_is_outlined_and_also_listed_if_its_cells_only_touch():
    straight, slanted = (figures("look a: pill", f"a: [r1c1 {x}]") for x in ("r1c2", "r2c2"))
    assert (len(straight.printed["cage"]), straight.printed["number"]) == (8, {})
    assert [text for text, *_ in slanted.printed["number"].values()] == ["a: (r1c1 r2c2)"]


def test_slashes_and_lines_along_edges_share_a_tool():
    items = 'board: 1x2\nanswer x: cell -> ["ne", "nw"] or none\nlook x: slash\nanswer y: '
    link = unpacked(items + "edge -> bool", "x: r1c1 ne", "y: r1c1/r1c2")
    assert (link.opening, link.check) == ("lineE:2", {EDGES: ["38,43,1", "38,44,1"]})
    with pytest.raises(PzError, match="another layer"):
        unpacked(items + "lines(vertices, by: pairs(vertices))", "x: .", "y: r1c1.nw-r1c1.ne")


def test_arrowheads_are_entered_as_arrows():
    link = unpacked("board: 1x2\nanswer x: cell -> dir or none\nlook x: arrowhead", "x: r1c1 e")
    assert (link.opening, link.check) == ("combi:arrowS", {SYMBOLS: ["14,5C"]})


def test_a_domino_in_the_legend_stays_on_one_line():
    puzzle = puzzles_in(ROOT / "corpus" / FAMILY["dominosa"] / "dominosa.pz")[0]
    sheet = zlib.decompress(base64.b64decode(write_link(puzzle).partition("&p=")[2]), -15).decode()
    texts = [text for text, *_ in json.loads(sheet.split("\n")[3])["number"].values()]
    lines = [text for text in texts if "(" in text or ")" in text]
    assert len(lines) > 2
    assert all(line.count("(") == line.count(")") for line in lines)
