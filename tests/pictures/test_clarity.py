"""What a picture does where it could mislead: it nests, restyles, lists or refuses."""

import math
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from library import corpus_of

from pzc.compiler.data import load_puzzles
from pzc.compiler.model.values import Place
from pzc.grammar.diagnostics import PzError
from pzc.pictures import svg, terminal
from pzc.pictures.figures import detour, is_jump
from pzc.pictures.plane import Plane, between
from pzc.pictures.scene import build_scene


def puzzle(*items, head="puzzle"):
    return load_puzzles(f"pz 1\n{head}:\n" + "".join(f"    {item}\n" for item in items))[0]


def panel(*items, head="puzzle", solution=None):
    return build_scene(puzzle(*items, head=head), solution).panels[0]


def legend(*items, **more):
    return [f"{caption.name}: {caption.text}" for caption in panel(*items, **more).captions()]


def test_a_pearl_lies_inside_a_grey_circle():
    items = ["board: 2x2", "crossing: r1c1", "pearl: r1c1 white"]
    outer, inner = panel(*items, head="puzzle is masyu-crossing").marks
    assert (outer.colour, inner.colour) == ("grey", "white")
    assert inner.size < 0.7 * outer.size


def test_a_wall_under_a_number_is_merged_only_if_the_rules_read_them_as_one():
    data = ["board: 2x2", "wall: r1c1", "number: r1c1 1"]
    merged = panel(*data, head="puzzle is akari").marks
    apart = panel(*data, "rule few: size(wall) < 2", head="puzzle is akari").marks
    assert [[m.size for m in x if m.kind == "fill"] for x in (merged, apart)] == [[1], [1, 0.72]]


def test_names_that_look_alike_get_a_colour_and_a_key():
    names = [f"given {name}: cell -> int or none" for name in "ab"]
    assert legend("board: 2x2", *names, "a: r1c1 1") == []
    assert legend("board: 2x2", *names, "b: r1c1 1") == ["b: red text"]


def test_a_border_inside_a_room_stays_black_unless_it_cuts_the_room():
    items = ["board: 2x2", "given rooms: partition", "given wall: edge -> bool"]
    items.append("rooms: [r1c1 r1c2 r2c1 r2c2]")
    assert legend(*items, "wall: r1c1/r1c2") == []
    two = ["board: 2x3", *items[1:3], "rooms: [r1c1 r1c2 r2c1 r2c2]; [r1c3 r2c3]"]
    assert legend(*two, "wall: r1c1/r1c2") == []
    assert "wall: red borders" in legend(*two, "wall: r1c3/r2c3")


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        (["given k: int = 1", "k: 1"], []),
        (["given k: int = 1", "k: 2"], ["k: 2"]),
        (["given k: cell -> int = 0", "k: r1c1 0; r1c2 5"], ["k: r1c2 = 5"]),
        (["given k: cell -> int or none = 1", "k: r1c2 -"], ["k: r1c2 = -"]),
        (["given k: int = 1", "k: 2", "def top = rows[k]", "look top: fill"], []),
        (["given k: int = 1", "k: 2", "def top = rows[1]", "look top: fill"], ["k: 2"]),
        (
            ["clue k at cell = 0", "k: r1c1 3", "def at = placed(k)", "look at: fill"],
            ["k: r1c1 = 3"],
        ),
    ],
)
def test_what_a_look_hides_is_listed_unless_a_default_or_a_def_tells_it(items, expected):
    assert legend("board: 3x3", *items, "look k: hidden") == expected


@pytest.mark.parametrize("board", ["7x7", "hex 7x7"])
def test_a_jump_keeps_clear_of_every_other_centre(board):
    plane = Plane(puzzle(f"board: {board}", "answer shaded: cell -> bool").board)
    start, cells = Place(1, 1), plane.board.cells
    ends = [cell for cell in cells if is_jump(plane, start, cell)]
    assert len(ends) > 35
    for end in ends:
        steps = pairwise(detour(plane, start, end))
        spots = [between(a, b, i / 20) for a, b in steps for i in range(21)]
        others = [plane.centre(cell) for cell in cells if cell not in (start, end)]
        assert min(math.dist(spot, other) for spot in spots for other in others) > 0.2


def test_the_orbits_of_the_corpus_need_no_jump_and_no_list():
    (found,) = build_scene(corpus_of("orbits")[0]).panels
    plane = Plane(found.board)
    assert not any(is_jump(plane, *step) for m in found.marks for step in pairwise(m.places))
    assert found.captions() == []


def test_an_orbit_that_does_not_enclose_its_centre_is_listed():
    data = ["board: 4x4", "orbit: [r4c4 r1c2 r2c3 r3c2 r2c1]"]
    assert legend(*data, head="puzzle is orbits") == ["orbit: (r4c4 r1c2 r2c3 r3c2 r2c1)"]


def test_an_orbit_that_jumps_over_a_cell_is_listed():
    data = ["board: 4x4", "orbit: [r3c2 r2c3 r4c2 r2c1]"]
    assert legend(*data, head="puzzle is orbits") == ["orbit: (r3c2 r2c3 r4c2 r2c1)"]


def test_a_hole_shows_among_the_dots():
    rows = ["board:", "    | . . .", "    | . {} .", "    | . . ."]
    whole, holed = (
        puzzle(*(row.format(x) for row in rows), head="puzzle is slitherlink") for x in "._"
    )
    assert svg.render(whole) != svg.render(holed)
    assert "╳" in terminal.picture(holed)


FAILING = 'set(c for c in cells if {}[step(c, "n")])'
LAYERS = ["board: 2x2", "given wall: cell -> bool", "answer shaded: cell -> bool"]


def test_a_drawn_def_that_fails_is_an_error_at_its_place():
    sample = puzzle(*LAYERS, f"def zone = {FAILING.format('wall')}", "look zone: fill")
    with pytest.raises(PzError) as caught:
        svg.render(sample)
    assert repr(caught.value.diagnostics[0].span).startswith("<text>:6:")


@pytest.mark.parametrize("item", ["def", "show"])
def test_what_fails_on_an_answer_is_an_error_only_if_the_solution_is_right(item):
    items = [*LAYERS, f"{item} zone = {FAILING.format('shaded')}", "look zone: fill"]
    items.append("rule bare: size(shaded) == 0")
    assert legend(*items) == []
    for unsound in ({"shaded": frozenset([Place(0, 0)])}, {}):
        assert legend(*items, solution=unsound)[0].startswith("zone: not drawn")
    with pytest.raises(PzError):
        legend(*items, solution={"shaded": frozenset()})


def test_text_that_is_too_long_for_its_cell_is_listed():
    sample = puzzle("board: 2x2", "given x: cell -> symbol or none", "x: r1c1 " + "W" * 30)
    texts = [
        node.text for node in ElementTree.fromstring(svg.render(sample)).iterfind(".//{*}text")
    ]
    assert texts[0] == "…" and "".join(texts).count("W") == 30
    assert terminal.picture(sample).count("W") == 30


def test_a_def_with_too_many_places_is_refused():
    sample = puzzle("board: 22x22", "def all_pairs = pairs(cells)", "look all_pairs: line")
    with pytest.raises(PzError, match="too many to draw"):
        svg.render(sample)
