"""Pencil marks, from tables that are written out here."""

import pytest
from sketches import cell, sketch, vertex

from pzc.compiler.model.values import Place
from pzc.pictures.pencil import pencil_marks, pencil_scene
from pzc.pictures.svg import render_scene
from pzc.pictures.terminal import scene_text

YES, NO, EITHER = [True], [False], [False, True]


def forms(puzzle, possible, undecided=()):
    found = pencil_marks(puzzle, possible, undecided)
    return {key: [mark.form or mark.kind for mark in marks] for (_, key), marks in found.items()}


def text(puzzle, possible, undecided=()):
    scene = pencil_scene(puzzle, possible, undecided)
    assert render_scene(scene).startswith("<svg")
    return scene_text(scene)


def test_shading_has_fills_dots_and_queries():
    puzzle = sketch("1x4", "answer shaded: cell -> bool")
    possible = {"shaded": {cell(11): YES, cell(12): NO, cell(13): EITHER, cell(14): EITHER}}
    undecided = [("shaded", cell(14))]
    expected = {cell(11): ["fill"], cell(12): ["dot"], cell(14): ["query"]}
    assert forms(puzzle, possible, undecided) == expected
    drawn = text(puzzle, possible, undecided)
    assert "│███ •  ·  ? │" in drawn
    assert "•: surely unshaded" in drawn and "?: undecided" in drawn


def test_each_candidate_keeps_its_position_and_a_full_set_is_blank():
    puzzle = sketch("1x3", "answer digit: cell -> 1..4")
    possible = {"digit": {cell(11): [3], cell(12): [2, 4], cell(13): [1, 2, 3, 4]}}
    marks = pencil_marks(puzzle, possible)
    assert [mark.form for mark in marks["digit", cell(11)]] == ["3"]
    assert marks["digit", cell(12)][0].items == ("", "2", "", "4")
    assert ("digit", cell(13)) not in marks
    assert "│ 3 ₂₄  · │" in text(puzzle, possible)


def test_many_candidates_are_runs_or_a_count():
    puzzle = sketch("1x2", "answer order: cell -> 1..60")
    possible = {"order": {cell(11): [*range(3, 20), 40], cell(12): list(range(1, 60, 2))}}
    items = [marks[0].items for marks in pencil_marks(puzzle, possible).values()]
    assert items == [("3-19", "40"), ("(30)",)]
    assert "how many values are left" in text(puzzle, possible)


def test_candidates_follow_the_look():
    puzzle = sketch("1x1", "answer letter: cell -> 1..3 or none", "look letter: letters")
    assert "{AC•}" in text(puzzle, {"letter": {cell(11): [1, 3, None]}})


def test_a_link_that_is_ruled_out_is_a_cross_on_its_edge():
    puzzle = sketch("1x1", "answer loop: lines(vertices)")
    top, left = (vertex(11), vertex(12)), (vertex(11), vertex(21))
    marks = pencil_marks(puzzle, {"loop": {top: YES, left: NO}})
    assert marks["loop", top][0].kind == "link"
    assert marks["loop", left][0].places == (puzzle.board.edge_between[left],)


def test_a_cell_that_no_line_reaches_has_one_cross():
    puzzle = sketch("2x2", "answer loop: lines(cells)")
    links = {pair: NO if cell(11) in pair else EITHER for pair in puzzle.board.adjacent}
    (marks,) = pencil_marks(puzzle, {"loop": links}).values()
    assert [(mark.form, mark.places) for mark in marks] == [("cross", (cell(11),))]


@pytest.mark.parametrize(
    ("partners", "expected"), [([23], ["line"] * 2), ([32], None), ([23, 32], ["ring"])]
)
def test_where_four_links_meet(partners, expected):
    puzzle = sketch("3x3", "answer loop: lines(cells, twice: cells)")
    links = {pair: YES for pair in puzzle.board.adjacent if cell(22) in pair}
    possible = {"loop": links | {cell(22): list(map(cell, partners))}}
    assert forms(puzzle, possible).get(cell(22)) == expected


def test_a_partition_has_borders_and_ties_but_no_border_in_what_it_leaves_out():
    puzzle = sketch("1x4", "answer region: partition")
    one, two, three = puzzle.board.adjacent
    table = {one: YES, two: NO, three: NO, cell(13): NO, cell(14): EITHER}
    assert forms(puzzle, {"region": table}) == {one: ["tie"], two: ["thick"]}


def test_what_has_no_place_is_in_the_legend():
    puzzle = sketch("1x1", "answer total: 1..9", 'answer code: x in ["A", "B"] -> 1..3')
    drawn = text(puzzle, {"total": {None: [2, 5]}, "code": {"A": [1], "B": [2, 3]}})
    assert "total: 2 or 5" in drawn and "code: A = 1; B = 2 or 3" in drawn


def test_a_ship_gets_its_form_once_its_neighbours_settle_it():
    puzzle = sketch("1x3", "answer ship: cell -> bool", "look ship: ship")
    possible = {"ship": {cell(11): YES, cell(12): YES, cell(13): EITHER}}
    assert "│ ◀  ◆  · │" in text(puzzle, possible)


def test_marks_of_a_grid_are_found_under_its_name():
    before = "genre inner:\n    answer shaded: cell -> bool\n"
    puzzle = sketch("1x1", "grid west is inner", before=before)
    assert list(pencil_marks(puzzle, {"west.shaded": {Place(0, 0): YES}})) == [
        ("west.shaded", Place(0, 0))
    ]
