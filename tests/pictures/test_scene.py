import math
from pathlib import Path
from xml.etree import ElementTree

import pytest

from pzc.compiler.data import load_puzzles
from pzc.compiler.model import styles
from pzc.compiler.model.values import Drawing, Partition, Place
from pzc.pictures import svg, terminal
from pzc.pictures.plane import Plane, towards
from pzc.pictures.printed import keys_of, options_at, printed_scope
from pzc.pictures.scene import build_scene

SAMPLER = (Path(__file__).parent / "sampler.pz").read_text(encoding="utf-8")


def puzzle(*items, head="puzzle"):
    return load_puzzles(f"pz 1\n{head}:\n" + "".join(f"    {item}\n" for item in items))[0]


def panel(*items, solution=None, **more):
    return build_scene(puzzle(*items), solution, **more).panels[0]


def drawn(*items, solution=None):
    marks = panel("board: 3x3", *items, solution=solution).marks
    return [(m.kind, m.form or m.colour, m.slot, m.way) for m in marks]


@pytest.mark.parametrize("sample", load_puzzles(SAMPLER), ids=lambda sample: sample.title)
def test_everything_printed_is_drawn(sample):
    scene = build_scene(sample)
    for part, found in zip([*sample.grids.values(), sample], scene.panels, strict=True):
        assert part.data.keys() <= {x.name for x in found.marks + found.legend}
        keys = {(mark.name, mark.key) for mark in found.marks}
        for name, values in part.data.items():
            if isinstance(values, dict | frozenset) and name != "code":
                assert {(name, key) for key in values} <= keys


@pytest.mark.parametrize(
    ("declared", "value", "look", "expected"),
    [
        ("int", "3", "", [("text", "3", "", "")]),
        ("int", "3", "block", [("fill", "black", "", ""), ("text", "3", "", "")]),
        ("int", "?", "block", [("fill", "black", "", ""), ("text", "?", "", "")]),
        ("int", "3", "letters, corner(se)", [("text", "C", "se", "")]),
        ("int", "1", "when(1, plus), when(2, minus)", [("symbol", "plus", "", "")]),
        ("int", "3", "when(1, plus), when(2, minus)", [("text", "3", "", "")]),
        ("int", "3", "hidden", []),
        ("int or none", "-", "", [("symbol", "cross", "", "")]),
        ("symbol", "n", "", [("text", "n", "", "")]),
        ("dir", "n", "", [("symbol", "arrow", "", "n")]),
        ("symbol", "white", "", [("symbol", "circle", "", "")]),
        ("tuple(int, dir)", "(2,e)", "", [("text", "2", "", "e")]),
        ('tuple(int, ["x", "+"])', "12x", "", [("text", "12×", "", "")]),
        ('tuple(int, ["x", "+"])', "12", "", [("text", "12", "", "")]),
        ("list(int)", "1,2", "joined", [("text", "12", "", "")]),
        ("list(int)", "0,10", 'zero("*"), joined', [("text", "*10", "", "")]),
        ("bool", "#", "chequer", [("symbol", "chequer", "", "")]),
    ],
)
def test_a_value_in_a_cell(declared, value, look, expected):
    items = [
        f"clue a: {declared} at cell = none",
        f"a: r2c2 {value}",
        *[f"look a: {look}"] * bool(look),
    ]
    assert drawn(*items) == expected


def test_a_clue_gives_way_to_a_different_answer_and_hides_an_equal_one():
    items = ["answer d: cell -> 1..9 or none", "clue a at cell = 0", "a: r1c1 5"]
    assert drawn(*items, solution={"d": {Place(0, 0): 5}}) == [("text", "5", "", "")]
    both = [("text", "5", "nw", ""), ("text", "2", "", "")]
    assert drawn(*items, solution={"d": {Place(0, 0): 2}}) == both


def test_text_is_white_only_on_a_dark_ground():
    items = ["board: 1x2", "answer s: cell -> bool", "clue a at cell = 0", "a: r1c1 1; r1c2 2"]
    marks = panel(*items, solution={"s": frozenset([Place(0, 0)])}).marks
    assert {m.form: m.inverse for m in marks if m.kind == "text"} == {"1": True, "2": False}


def test_lists_outside_read_in_order_and_stack_behind_one_another():
    items = ["clue a: list(int) at row = []", "clue b at side = 0", "a: row 1 1,2", "b: left 1 9"]
    assert {m.form: m.rank for m in panel("board: 2x2", *items).marks} == {"2": 0, "1": 1, "9": 2}


def test_a_def_waits_for_a_solution_if_it_needs_one():
    items = ["answer d: cell -> 1..2 or none", "def bare = set(c for c in cells if d[c] == none)"]
    items += ["def middle = cell_at(2, 2)", "look bare: cross", "look middle: star"]
    assert [form for _, form, *_ in drawn(*items)] == ["star"]
    assert [form for _, form, *_ in drawn(*items, solution={"d": {}})].count("cross") == 9


def test_what_moves_is_drawn_where_it_lands():
    items = ["board: 1x3", "answer to: cell", "clue a at cell = 7", "move cell to to", "a: r1c1 7"]
    assert panel(*items).marks[0].place == Place(0, 0)
    assert panel(*items, solution={"to": Place(0, 2)}).marks[0].place == Place(0, 2)


def test_a_double_turn_bends_and_a_crossing_does_not():
    sample = next(p for p in load_puzzles(SAMPLER) if p.title == "lines")
    bends = [
        m.places for m in build_scene(sample, sample.solution).panels[0].marks if m.kind == "bend"
    ]
    north, west, centre, east, south = (Place(*p) for p in [(0, 4), (1, 3), (1, 4), (1, 5), (2, 4)])
    assert bends == [(north, centre, west), (east, centre, south)]


def test_only_answers_make_a_difference():
    sample = puzzle("board: 1x3", "answer p: partition", "hidden h: cell -> bool")
    a, b, c = sample.board.cells
    one = {"p": Partition.of([[a], [b, c]]), "h": frozenset([a])}
    two = {"p": Partition.of([[a], [b], [c]]), "h": frozenset()}
    assert [p.flagged for p in build_scene(sample, one, two).panels] == [{Place(0, 2, "ev")}] * 2


def test_a_conflict_is_flagged_in_its_own_grid():
    sample = next(p for p in load_puzzles(SAMPLER) if p.title == "linked")
    marked = [("west.pearl", Place(0, 0)), ("shared", None)]
    west, east, host = build_scene(sample, marked=marked).panels
    assert (west.flagged, east.flagged, host.legend[0].flagged) == ({Place(0, 0)}, set(), True)


PLACES = {
    "cell": "r2c2",
    "edge": "r1c1/r1c2",
    "vertex": "r1c1.se",
    "side": "top 1",
    "row": "row 2",
    "figure": "[r1c1 r1c2 r2c2]",
}
VALUES = {
    "bool": "true",
    "int": "2",
    "dir": "ne",
    "list(int)": "1,2",
    "tuple(symbol, int)": "(red,1)",
}


@pytest.mark.parametrize(
    "style", sorted(styles.STYLES.keys() - {"hidden", "legend", "when", "item", "label"})
)
def test_no_style_loses_a_value_or_fails_wherever_it_is_used(style):
    items, names = ["board: 3x3"], []
    for domain, place in PLACES.items():
        for declared, value in VALUES.items():
            names.append(name := f"g{len(names)}")
            optional = "" if declared == "bool" else " or none"
            items += [f"given {name}: {domain} -> {declared}{optional}", f"look {name}: {style}"]
            items.append(f"{name}: {place} {value}")
    sample = puzzle(*items)
    for name, values in list(sample.data.items()):
        sample.data = {name: values}
        (found,) = build_scene(sample).panels
        assert name in {x.name for x in found.marks + found.legend}, items[
            1 + 3 * names.index(name)
        ]
        ElementTree.fromstring(svg.render(sample))
        assert terminal.picture(sample)


@pytest.mark.parametrize(
    "board",
    [
        "1x4",
        "hex 3x3",
        "triangle 2x5",
        "torus 3x3",
        "polar 2x6",
        "cube 2",
        "cube 2 visible",
        "folded 2x2; a.e b.w in",
        "graph; A-B-C-D-A",
    ],
)
def test_every_board_shows_every_number_and_each_difference(board):
    sample = puzzle(f"board: {board}", "given n: cell -> int or none", "answer l: lines(cells)")
    cells, pairs = sample.board.cells, sample.board.adjacent
    sample.data["n"] = {cell: 10 + i for i, cell in enumerate(cells)}
    one, two = ({"l": Drawing(frozenset([pair]))} for pair in (pairs[0], pairs[-1]))
    root = ElementTree.fromstring(svg.render(sample, one, two))
    texts = [node.text for node in root.iter("{http://www.w3.org/2000/svg}text")]
    text = terminal.picture(sample, one, two).rpartition("\n")[0]
    for number in map(str, sample.data["n"].values()):
        assert texts.count(number) == text.count(number) == 2
    assert sum(node.get("stroke") == "#e22" for node in root.iter()) == 2
    assert sum(map(text.count, "═║#")) >= 2


def test_a_sketch_is_drawn_from_its_unit_lines():
    given = "given g: cell -> set(tuple(int, int, dir)) or none"
    sample = puzzle("board: 1x1", given, "look g: sketch", "g: r1c1 [(1,1,e),(1,2,e),(1,2,s)]")
    assert [mark.form for mark in build_scene(sample).panels[0].marks] == ["sketch"]
    assert "╶┬╴/·╵·" in terminal.picture(sample)
    ElementTree.fromstring(svg.render(sample))


def test_an_arrow_outside_a_round_board_follows_its_column():
    plane = Plane(puzzle("board: polar 2x6", head="puzzle is fillomino").board)
    for side, (facing, line) in plane.board.outside.items():
        start, end = plane.centre(side), plane.centre(line[-1])
        ahead = towards(start, plane.heading(side, facing), math.dist(start, end))
        assert ahead == pytest.approx(end)


def test_a_white_arrow_differs_from_a_black_one():
    white, black = (
        puzzle("board: 2x2", f"arrow: r1c1 {colour}>", head="puzzle is tapa-arrows")
        for colour in ("white", "black")
    )
    assert svg.render(white) != svg.render(black)
    assert "⇨" in terminal.picture(white) and "→" in terminal.picture(black)


def test_an_array_of_grids_is_drawn_in_rows_that_line_up():
    clues = "    seen: top 1 2; left 1 2"
    sample = puzzle("board: 3x3", "grid NW:", clues, head="puzzle is skyscrapers-quad")
    titles = [[found.title for found in row] for row in build_scene(sample).rows]
    assert titles == [["NW", "NE"], ["SW", "SE"]]
    blocks = ElementTree.fromstring(svg.render(sample)).findall("{*}g")
    nw, ne, sw, se = (block.get("transform").split() for block in blocks)
    assert (nw[0], ne[0], nw[1], sw[1]) == (sw[0], se[0], ne[1], se[1])


def test_a_switch_is_printed_only_when_the_puzzle_sets_it():
    items = ["board: 2x2", "given tour: bool = false", "given stars: int = 1"]
    assert [caption.name for caption in panel(*items).legend] == ["stars"]
    assert [caption.text for caption in panel(*items, "tour: true").legend] == ["yes", "1"]


def test_a_lane_is_kept_when_the_nearer_one_is_empty():
    layers = [f"given {name}: side -> int or none" for name in "ab"]
    found = panel("board: 2x2", *layers, "look a, b: lane", "a.top: 1 .", "b.top: 2 3")
    assert {mark.form: mark.rank for mark in found.marks} == {"1": 0, "2": 1, "3": 1}
    assert [caption.text for caption in found.legend] == ["a, b"]


def test_a_black_cell_lies_on_a_tint_and_a_pale_arrow_stays_under_a_number():
    layers = ["given a: cell -> bool", "given b: cell -> bool", "a: r1c1", "b: r1c1"]
    marks = drawn(*layers, "look a: block", "look b: fill(yellow)")
    assert [mark[1] for mark in marks] == ["yellow", "black"]
    marks = drawn(*layers, 'look a: text("5")', "look b: arrow(light, e)")
    assert ("symbol", "arrow", "", "e") in marks


def test_a_cage_of_two_cells_is_not_an_edge():
    items = ["def cages = [[cell_at(1, 1), cell_at(1, 2)]]", "look cages: fill, cage"]
    assert sorted(mark[0] for mark in drawn(*items)) == ["cage", "fill", "fill"]


def test_pictures_in_the_legend_are_drawn_and_not_spelled():
    sample = puzzle("board: 2x2", 'given tile: symbol = "#./o@"', "look tile: sketch")
    assert build_scene(sample).panels[0].legend[0].pictures == (("", "#./o@"),)
    assert "#./o@" not in svg.render(sample)
    assert "#./o@" in terminal.picture(sample)


def test_a_legend_breaks_between_items():
    items = ["board: 2x2", "def pairs = [(n, 1000 * n) for n in 1..30]", "look pairs: legend"]
    lines = [x.text for x in ElementTree.fromstring(svg.render(puzzle(*items))).iter() if x.text]
    assert sum("(" in line for line in lines) > 3
    assert all(line.count("(") == line.count(")") for line in lines)


def test_a_long_word_beside_a_row_stays_readable():
    sample = puzzle("board: 2x2", "given a: side -> symbol or none", "a.left: straight .")
    assert 'font-size="13"' in svg.render(sample)


def test_a_spoke_on_a_circle_does_not_strike_its_number():
    items = ["board: 2x2", "given a: cell -> tuple(int, dir) or none", "a: r1c1 (2,e)"]
    assert 'stroke-width="4"' in svg.render(puzzle(*items, "look a: spoke"))
    assert 'stroke-width="4"' not in svg.render(puzzle(*items, "look a: circle, spoke"))


@pytest.mark.parametrize("places", ["vertices", "spots", "same(spots)", "set(v for v in lit)"])
def test_lines_on_vertices_get_dots_however_they_are_named(places):
    items = ["def spots = vertices", "def same(x) = x", "answer lit: vertex -> bool"]
    assert panel("board: 2x2", *items, f"answer loop: lines({places})").grid == "dots"


def test_lines_on_cells_get_no_dots_for_a_mention_of_vertices():
    items = [
        "answer lit: vertex -> bool",
        "def used = set(c for c in cells if any(lit[corners(c)]))",
    ]
    assert panel("board: 2x2", *items, "answer loop: lines(used)").grid == "solid"


@pytest.mark.parametrize(
    ("definition", "form"),
    [
        ("ways = directions + diagonals", "arrow"),
        ('ways = ["n", "e"]', "arrow"),
        ('no_directions = ["a", "e"]', "e"),
    ],
)
def test_a_direction_is_known_by_its_type_and_not_by_its_name(definition, form):
    items = [f"def {definition}", f"given a: cell -> {definition.split()[0]} or none", "a: r1c1 e"]
    assert [found for _, found, *_ in drawn(*items)] == [form]


def test_a_show_of_directions_is_drawn_as_arrows():
    items = ["answer d: cell -> dir or none", "show again at cell = d[cell]", "look d: hidden"]
    assert drawn(*items, solution={"d": {Place(0, 0): "e"}}) == [("symbol", "arrow", "", "e")]


def test_a_direction_in_a_long_tuple_is_an_arrow():
    items = [
        "given a: cell -> tuple(int, int, int, int, int, dir) or none",
        "a: r1c1 (1,2,3,4,5,e)",
    ]
    assert drawn(*items) == [("text", "1 2 3 4 5", "", "e")]


@pytest.mark.parametrize("values", ["[1, 10]", "1..10", "ends"])
def test_a_value_is_written_if_another_of_its_type_has_the_same_tint(values):
    items = ["def ends = [1, 10]", f"given a: cell -> {values} or none", "look a: tints"]
    assert ("text", "1", "", "") in drawn(*items, "a: r1c1 1")


def test_keys_that_depend_on_an_answer_are_taken_to_be_every_place():
    items = ["answer lit: vertex -> bool", "answer a: v in lit -> 1..2", "answer goal: cell"]
    scope = printed_scope(puzzle("board: 1x2", *items))
    layers = scope.genre.layers
    assert [key.kind for key in keys_of(scope, layers["a"])] == ["vertex"] * 6
    assert options_at(scope, layers["goal"], None) == (Place(0, 0), Place(0, 1))
