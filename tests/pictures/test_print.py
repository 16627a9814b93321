"""What makes a picture fit to print: words for solvers, room to write, and no need of colour."""

from itertools import combinations

import pytest

from pzc.compiler.data import load_puzzles
from pzc.compiler.model.values import Drawing, Partition, Place
from pzc.grammar.diagnostics import PzError
from pzc.pictures.colours import PAINTS, grey_level
from pzc.pictures.layout import lay_out
from pzc.pictures.layout.canvas import Circle
from pzc.pictures.layout.metrics import UNIT, text_width
from pzc.pictures.scene import build_scene


def page(*items, head="puzzle", solution=None):
    text = f"pz 1\n{head}:\n" + "".join(f"    {item}\n" for item in items)
    return lay_out(build_scene(load_puzzles(text)[0], solution))


def blocks(page, kind):
    return [block for block in page.blocks if block.kind == kind]


def words(page, kind):
    return [text.text for block in blocks(page, kind) for text in block.texts]


def written(page):
    return {text.text: text for text in blocks(page, "board")[0].texts}


@pytest.mark.parametrize(
    ("declared", "data", "look", "line"),
    [
        ("top_n: int", "3", "", "Top n: 3"),
        ('top_n "The largest number": int', "3", "", "The largest number: 3"),
        ("top_n: int", "3", 'label("Numbers", "1 to {}")', "Numbers: 1 to 3"),
        ("top_n: int", "3", 'letters, label("Letters", "A to {}")', "Letters: A to C"),
        ("top_n: bool", "true", 'label("No repeats")', "No repeats"),
        ("top_n: bool", "false", 'label("No repeats")', "No repeats: no"),
        ("top_n: int", "3", 'label("")', "3"),
        ("top_n: list(tuple(int, int))", "(1,2)", 'label("Moves", "{2} by {1}")', "Moves: 2 by 1"),
        ("top_n: list(tuple(int, int))", "(1,2)", 'label("Moves", "{2} up")', "Moves: (1 2)"),
        ("top_n: list(symbol)", "a-b", 'unhyphenated, label("Hands")', "Hands: a b"),
        ("top_n: list(symbol)", "x", 'when("x", text("ten")), label("Cards")', "Cards: ten"),
    ],
)
def test_the_words_of_a_legend(declared, data, look, line):
    items = ["board: 1x9", f"given {declared}", f"top_n: {data}"]
    assert words(page(*items, *[f"look top_n: {look}"] * bool(look)), "legend") == [line]


def test_a_label_and_the_other_styles_are_replaced_apart():
    items = ["board: 1x9", "given n: int", "n: 2"]
    looks = ["look n: letters", 'look n: label("Last")']
    assert words(page(*items, *looks), "legend") == ["Last: B"]
    assert words(page(*items, *looks[::-1]), "legend") == ["Last: B"]


@pytest.mark.parametrize("look", ["label", "label(3)", 'label("A", "B")', 'when(1, label("A"))'])
def test_a_bad_label_is_refused(look):
    with pytest.raises(PzError, match="E0391"):
        page("board: 1x1", "given n: int", "n: 2", f"look n: {look}")


def test_a_fleet_is_drawn_ship_by_ship():
    fleet = page("board: 9x9", "given f: bag(shape)", 'f: 3 * "#"; "##"', "look f: ship")
    (paths,) = blocks(fleet, "legend")[0].paths.values()
    assert [isinstance(path, Circle) for path in paths] == [False] * 2 + [True] * 3


def test_pairs_are_drawn_as_dominoes():
    found = page("board: 9x9", "def d = pairs(1..3)", "look d: dominoes")
    assert words(found, "legend") == ["D:", *"121323"]


def test_lanes_have_their_signs_in_the_corner():
    items = ["board: 2x2", "clue a at side = 0", "clue b at side = 0", "b: left 1 7"]
    found = page(*items, 'look a: lane(text("+"))', 'look b: lane(text("-"))')
    texts = written(found)
    assert texts["-"].spot == pytest.approx((texts["7"].spot[0],) * 2)
    assert (texts["+"].spot, words(found, "legend")) == ((-0.5, -0.5), [])


def test_a_frame_goes_round_each_cell():
    items = ["board: 3x3", "clue a at cell = 0", "a: r2c2 1"]
    plain, framed = (blocks(page(*items, *x), "board")[0] for x in ([], ["look a: frame"]))
    (pen,) = framed.paths.keys() - plain.paths.keys()
    assert (pen.width, len(framed.paths[pen][0].points)) == (3, 5)


def test_a_total_has_an_equals_sign_unless_it_has_another():
    items = ["board: 2x2", "given r: side -> symbol or none", "clue t at side = 0"]
    items += ['r: right 1 ">"', "t: right 1 5; right 2 6", "look t: equals", "look board: spaced"]
    spots = {text: found.spot for text, found in written(page(*items)).items()}
    assert spots == {">": (2, 0.5), "5": (2.5, 0.5), "=": (2, 1.5), "6": (2.5, 1.5)}


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (["up: r1c1 16", "down: r1c1 91"], [("16", 0)]),
        (["up: r1c1 6", "down: r1c1 6"], [("6", 0), ("6", 180)]),
        (["down: r1c1 3"], [("3", 180)]),
    ],
)
def test_one_figure_stands_for_both_of_its_readings(data, expected):
    items = ["board: 1x1", "clue up at cell = 0", "clue down at cell = 0"]
    found = page(*items, *data, "look down: text(small, se), upturned")
    assert sorted((x.text, x.turn) for x in found.blocks[0].texts) == expected


def test_a_cage_total_clears_its_cell_and_leaves_the_digit_in_line():
    items = ["board: 1x2", "answer d: cell -> 1..9", "clue c at figure = 0", "c: [r1c1 r1c2] 144"]
    texts = written(page(*items, solution={"d": {Place(0, 0): 8, Place(0, 1): 9}}))
    total, one, two = (texts[x] for x in ("144", "8", "9"))
    assert (one.spot[1], one.size) == (two.spot[1], two.size)
    half, rise = (0.36 * text.size / UNIT for text in (total, one))
    assert total.spot[1] - half > 0.08 and total.spot[1] + half < one.spot[1] - rise
    assert total.spot[0] - text_width("144", total.size) / 2 > 0.08


@pytest.mark.parametrize(("values", "cells"), [("1..3", 1), ('["LONGISH", "WORDS"]', 2)])
def test_an_answer_outside_the_board_has_room_in_the_puzzle(values, cells):
    items = ["board: 2x2", f"answer a: side -> {values}"]
    value = 1 if cells == 1 else "LONGISH"
    bare, solved = (page(*items, solution=x) for x in (None, {"a": {Place(0, -1, "oe"): value}}))
    assert bare.blocks[0].left <= -cells * UNIT
    assert (bare.width, bare.height) == (solved.width, solved.height)


def test_a_loop_on_the_grid_lines_has_no_frame_to_be_taken_for():
    found = page("board: 2x2", "answer loop: lines(vertices)", "look board: dashed")
    assert {pen.width for pen in found.blocks[0].paths} == {1}


def test_lines_and_borders_differ_in_black_and_white():
    a, b, c = (Place(0, i) for i in range(3))
    solution = {"loop": Drawing(frozenset([(a, b)])), "part": Partition.of([[a, b], [c]])}
    items = ["board: 1x3", "answer loop: lines(cells)", "answer part: partition"]
    bare, solved = (page(*items, solution=x).blocks[0].paths.keys() for x in (None, solution))
    one, two = solved - bare
    assert abs(grey_level(one.stroke) - grey_level(two.stroke)) > 50
    assert abs(one.width - two.width) >= 2


def test_every_fill_shows_on_white_paper():
    assert [name for name, (_, fill) in PAINTS.items() if grey_level(fill) > 222] == ["white"]


@pytest.mark.parametrize("style", ["fill", "circle", "band", "cage", "line"])
def test_any_two_hues_are_lettered(style):
    items = ["board: 2x2", "given a: figure -> bool", "given b: figure -> bool"]
    items += ["a: [r1c1 r1c2]", "b: [r2c1 r2c2]"]
    for one, two in combinations(("red", "blue", "brown", "yellow"), 2):
        found = page(*items, f"look a: {style}({one})", f"look b: {style}({two})")
        key = dict(x.split(" = ") for x in " ".join(words(found, "legend"))[9:].split(", "))
        assert {key[x.text]: x.spot[1] > 1 for x in found.blocks[0].texts} == {one: 0, two: 1}


def test_cages_of_two_hues_are_lettered_whatever_their_totals():
    items = ["board: 2x9", "clue a at figure = 0", "clue b at figure = 0", "a: [r1c1 r1c2] 3"]
    found = page(*items, "b: [r2c1 r2c2] 14", "look a: cage(red)", "look b: cage(green)")
    assert words(found, "legend") == ["Colours: G = green, R = red"]


def test_a_lone_hue_is_lettered_only_if_it_tells_a_value():
    items = ["board: 1x9", 'given a: cell -> ["red", "blue"] or none', "given b: cell -> bool"]
    assert words(page(*items, "a: r1c1 red"), "legend") == ["Colours: R = red"]
    assert words(page(*items, "b: r1c1", "look b: fill(red)"), "legend") == []


def grids(*names, more=()):
    own = ["board: 2x2", "clue c at side = 0", "given n: int = 1", *more]
    return [x for name in names for x in (f"grid {name}:", *(f"    {line}" for line in own))]


def test_linked_grids_face_each_other_across_a_bare_gap():
    items = ["def two = 2", "look grids: two, linked", 'look D: label("Last")']
    found = page(*grids("TopLeft", "B", "C", "D", more=["c: right 1 5"]), *items)
    (x, y), *others = (board.origin for board in blocks(found, "board"))
    assert [((u - x) / UNIT, (v - y) / UNIT) for u, v in others] == [(3, 0), (0, 3), (3, 3)]
    rest = [block for block in found.blocks if block.kind != "board"]
    assert all(block.bottom < y or block.y > y + 5 * UNIT for block in rest)
    assert words(found, "heading") == ["Top Left", "B", "C", "Last", "Each grid"]
    assert words(found, "legend") == ["N: 1"]


def test_clues_from_both_sides_widen_a_gap():
    items = grids("A", "B", more=["c: right 1 5; left 1 6"])
    one, two = blocks(page(*items, "def two = 2", "look grids: two, linked"), "board")
    assert two.origin[0] - one.origin[0] >= 4 * UNIT


@pytest.mark.parametrize(("across", "assembled"), [(2, True), (-2, True), (1, False)])
def test_pieces_are_assembled_unless_they_overlap(across, assembled):
    items = [*grids("A", "B"), "answer x: -2..2", "def laid = [(A, 0, 0), (B, 1, x)]"]
    items.append("look grids: assembled(laid)")
    one, two = blocks(page(*items, solution={"x": across}), "board")
    step = tuple((v - u) / UNIT for u, v in zip(one.origin, two.origin))
    assert (step == (across, 1)) == assembled
    assert words(page(*items), "heading")[:2] == ["A", "B"]
