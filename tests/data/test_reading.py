import re

import pytest
from data_samples import cell, contents, read

from pzc.compiler.data import load_puzzles, place_name, value_text, write_entries
from pzc.compiler.model.geometry import piece
from pzc.compiler.model.values import UNKNOWN, Bag, GridName, Partition, Place

A, B, C, D = cell(1, 1), cell(1, 2), cell(2, 1), cell(2, 2)
MIDDLE = Place(1, 1, "v")
FORMS = [
    ("stars: -2  # a comment", -2),
    ("open: true", True),
    ("start: R2C1", C),
    ("gate: right 2", Place(1, 2, "ow")),
    ("gates: top 1; left1 left2", (Place(-1, 0, "os"), Place(0, -1, "oe"), Place(1, -1, "oe"))),
    ("grey: r1c1; r2c2", {A, D}),
    ("grey: r1c1 r2c2", {A, D}),
    ("grey:\n | # .\n | - #", {A, D}),
    ("grey:\n r1c1  # one; r1c2\n r2c2", {A, D}),
    ("number:\n | 12 ?\n | . −3", {A: 12, B: UNKNOWN, D: -3}),
    ("number:\n | - .\n | . .", {A: None}),
    ("ring:\n | 3,1,? ?\n | . 0", {A: Bag.of([1, 3, UNKNOWN]), B: Bag((UNKNOWN,)), D: Bag((0,))}),
    ("ring: r1c1 1 2; r1c2 2, 1", {A: Bag((1, 2)), B: Bag((1, 2))}),
    ("dot: r1c2/r1c1 white; r1c1.SE Black", {Place(0, 1, "ev"): "white", MIDDLE: "black"}),
    ("wall: r1c1/n; r2c2.e", {Place(0, 0, "eh"), Place(1, 2, "ev")}),
    ("wall fine:\n | . # . . .\n" + " | . . . . .\n" * 4, {Place(0, 0, "eh")}),
    ("post:\n | . . .\n | . 4 .\n | . . .", {MIDDLE: 4}),
    ("aim:\n | 2^,1v 3:ne\n | ?> .", {(A, "n"): 2, (A, "s"): 1, (B, "ne"): 3, (C, "e"): UNKNOWN}),
    ("arrows: r1c1 ^>; r1c2 ↙; r2c1 n,se", {A: {"n", "e"}, B: {"sw"}, C: {"n", "se"}}),
    ('letter:\n | × 12\n | "a b" ÷', {A: "x", B: "12", C: "a b", D: "/"}),
    ("goal: r1c1 r2c2", {A: D}),
    ("triple: r1c1 (1,a,[2,3]); r1c2 5", {A: (1, "a", (2, 3)), B: (5, UNKNOWN, UNKNOWN)}),
    ("nested: r1c1 [1,2],[3]; r1c2 [[1]]", {A: ((1, 2), (3,)), B: ((1,),)}),
    ("seen.top: 1,2 .\nseen.right: . 3", {Place(-1, 0, "os"): (1, 2), Place(1, 2, "ow"): (3,)}),
    ("seen: Left 2 4; bottom1 5", {Place(1, -1, "oe"): (4,), Place(2, 0, "on"): (5,)}),
    ("marked.top:\n | . #", {Place(-1, 1, "os")}),
    ("across: . 3", {(C, D): 3}),
    ("across: row 1 3", {(A, B): 3}),
    ("down.bottom: 1 .", {(A, C): 1}),
    ("thermo: [r1c2 r1c1]; [r1c1\n  r2c1]", {(B, A), (A, C)}),
    ("total: [r1c1 r2c1] 12", {(A, C): 12}),
    ('words: ASIA; "NEW YORK"; "a;b # c"', ("ASIA", "NEW YORK", "a;b # c")),
    ("sizes: 1 2, 3; 2 x 4; 2*5", (1, 2, 3, 4, 4, 5, 5)),
    ("series: 1,2; 3; []", ((1, 2), (3,), ())),
    ("code: A 1; 7 2; (1,2) 3; r1c1 4", {"A": 1, 7: 2, (1, 2): 3, A: 4}),
    ("heavy:\n | 4 .\n | . .\ngrey: r1c1", {A: 4}),
    ("rooms:\n | a a\n | b c", Partition.of([[A, B], [C], [D]])),
    ("patches:\n | a .\n | a .", Partition.of([[A, C]])),
    ("patches: [r1c1 r2c1]; [r2c2]", Partition.of([[A, C], [D]])),
    (
        "cage:\n | . 12×\n | 3 1-\nrooms:\n | a a\n | b c",
        {frozenset([A, B]): (12, "x"), frozenset([C]): (3, UNKNOWN), frozenset([D]): (1, "-")},
    ),
]


@pytest.mark.parametrize(("text", "value"), FORMS)
def test_forms(text, value):
    puzzle = read("board: 2×2\n" + text)
    assert puzzle.data[re.match(r"\w+", text)[0]] == value
    assert contents(read(write_entries(puzzle))) == contents(puzzle)


def test_banks_of_shapes():
    puzzle = read('board: 2x2\nfleet: 2 * "###"; "#./##"; ##/.#\ntiles: tetrominoes')
    bar, corner = piece(puzzle.board, "#/#/#"), piece(puzzle.board, "##/#.")
    assert puzzle.data["fleet"] == Bag.of([bar, bar, corner, corner])
    assert len(set(puzzle.data["tiles"])) == 7
    assert len(read("board: 2x2\nfleet: 2 × pentominoes").data["fleet"].items) == 24


@pytest.mark.parametrize(
    ("text", "kind", "height", "width", "holes"),
    [
        ("board: Square 5 X 7", "square", 5, 7, set()),
        ("board: 256x256", "square", 256, 256, set()),
        ("board: hex\nnumber:\n | . _ .", "hex", 1, 3, {B}),
        ("board: torus\n | _ . .\n | . . .\n | . . .", "torus", 3, 3, {A}),
        ("seen.top: . . .\nacross: . .", "square", 2, 3, set()),
        ("wall fine:\n | . . . . .\n | . _ . . .\n | . . . . .", "square", 1, 2, {A}),
        ("solution:\n fence:\n  | ┌┐\n  | └┘", "square", 1, 1, set()),
        ("board: cube visible\ngrey.front:\n | . .\ngrey.top:\n | _ .", "cube", 2, 3, {A}),
        ("board: folded; a.e b.w\ngrey.B:\n | . #", "folded", 1, 4, set()),
        ("board: graph; A-B-C; D\ngrey: a; D", "graph", 1, 4, set()),
    ],
)
def test_boards(text, kind, height, width, holes):
    board = read(text).board
    assert (board.kind, board.height, board.width, board.holes) == (kind, height, width, holes)


@pytest.mark.parametrize(
    "text",
    [
        "number:\n \t1\t\n 2\t\t\n \t\t3",
        "number:\n |\t1\t\n |2\t\t\n |\t\t3",
        "number:\n | \t1\t\n | 2\t\t\n | \t\t3",
        "board: 3x3\nnumber:\n |\t\t1\t\n |\t2\t\t\n |\t\t\t3",
        "board: 3x3\nnumber:\n \t1\n 2\n \t\t3",
        "number:\n |\t.\t1\t.\t\n |\t2\t.\t.\n |\t.\t.\t3",
        "number:\n .\t1\t.\n 2\t.\t.\n .\t.\t3",
        "board: 3x3\nnumber:\n r1c2\t1\n r2c1\t2\n r3c3\t3",
    ],
)
def test_pasted_rows(text):
    puzzle = read(text)
    assert (puzzle.board.height, puzzle.board.width) == (3, 3)
    assert puzzle.data["number"] == {B: 1, C: 2, cell(3, 3): 3}


def test_pasted_rows_may_end_in_an_empty_one():
    text = "pz 1\npuzzle is nurikabe:\n    number:\n        1\t\n        \t2\n        \t\n"
    [puzzle] = load_puzzles(text)
    assert (puzzle.board.height, puzzle.data["number"]) == (3, {A: 1, D: 2})


def test_pasted_truths_are_no_comments():
    assert read("grey:\n #\t\n \t#\nstars: 2").data == {"grey": {A, D}, "stars": 2}


def test_a_file_may_be_indented_with_tabs():
    bare, barred = load_puzzles(
        "pz 1\npuzzle is nurikabe:\n\tnumber:\n\t\t\t1\n\t\t2\t\n"
        "puzzle is nurikabe:\n\tnumber:\n\t\t| . 1\n\t\t| 2 .\n\t\n"
    )
    assert bare.data == barred.data == {"number": {B: 1, C: 2}}


def test_pasted_outside_line():
    assert read("board: 1x3\ndown: 1\t\t3").data["down"] == {(A,): 1, (cell(1, 3),): 3}


def test_three_ways_for_four_links():
    def joins(token):
        text = f"solution:\n loop:\n  | . s .\n  | e {token} w\n  | . n ."
        return dict(read(text).solution["loop"].joins)

    assert joins("┼") == {D: cell(3, 2)}
    assert joins("s,w/n,e") == {D: cell(2, 3)}
    assert joins("n,w/e,s") == {D: C}


def test_pictures_and_paths_agree():
    picture = read("solution:\n loop:\n  | │ s,se .\n  | └ ┘ nw")
    paths = read("board: 2x3\nsolution:\n loop: top1-r1c1-r2c1-r2c2-r1c2-r2c3")
    assert picture.solution == paths.solution
    assert len(paths.solution["loop"].links) == 5


def test_a_solution_may_break_its_ranges_and_name_a_room_by_a_cell():
    puzzle = read("rooms:\n | a a\nsolution:\n digit: r1c1 9\n pick: r1c2 1")
    assert puzzle.solution == {"digit": {A: 9}, "pick": {frozenset([A, B]): 1}}


def test_genres_give_defaults():
    text = """pz 1
genre combs extends nurikabe:
    board: hex 2x2
    number: r1c1 1
puzzle is combs:
    board: 3x3
puzzle is combs:
    number: r2c2 2
"""
    first, second = load_puzzles(text)
    assert (first.board.kind, first.board.height, first.data) == ("hex", 3, {"number": {A: 1}})
    assert (second.board.kind, second.board.height, second.data) == ("hex", 2, {"number": {D: 2}})


def test_grids():
    text = """pz 1
puzzle:
    answer size_of: g in grids -> 1..2
    grid east is nurikabe:
        board: 1x2
        solution:
            shaded: r1c1
    grid west is nurikabe:
        board: 2x2
    solution:
        size_of: west 2
        west.shaded: r2c2
"""
    [puzzle] = load_puzzles(text)
    assert (puzzle.board.height, puzzle.board.width) == (0, 0)
    sizes = {GridName(1, "west"): 2}
    assert puzzle.solution == {"size_of": sizes, "east.shaded": {A}, "west.shaded": {D}}


def test_spans():
    spans = read("number:\n | . 12\naim: r1c1 3>").spans
    assert (spans["number", B].text, spans["number", B].line) == ("12", 4)
    assert spans["aim", (A, "e")].text == "r1c1 3>"


def test_names_for_explanations():
    board = read("board: 2x2").board
    keys = [D, Place(0, 1, "ev"), MIDDLE, Place(-1, 1, "os"), (C, D), frozenset([D, B]), (A, "e")]
    names = ["r2c2", "r1c1/r1c2", "r1c1.se", "top 2", "row 2", "room at r1c2", "r1c1 facing e"]
    assert [place_name(board, key) for key in keys] == names
    values = [Bag.of([3, UNKNOWN]), (12, "x"), None, piece(board, "##"), ((1,), (2, 3))]
    assert list(map(value_text, values)) == ["3,?", "12x", "none", "##", "((1),(2,3))"]
