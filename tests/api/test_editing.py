"""Reading, editing and comparing puzzles."""

import pytest
from library import FAMILY, ROOT

import pzc

TEXT = 'pz 1\npuzzle "Two cells" is slitherlink:\n    number:\n        | 3 3\n'
VARIED = """akari yajilin nonogram tapa tomtom sudoku-killer sudoku-thermo futoshiki battleships
    statue-park scrabble pipelink spiral-galaxies pentopia-quad slicy myopia"""


def sample(name):
    return pzc.load_all(ROOT / "corpus" / FAMILY[name] / f"{name}.pz")[0]


def test_a_puzzle_is_read_as_plain_values(tmp_path):
    path = tmp_path / "two.pz"
    path.write_text(TEXT)
    puzzle = pzc.load(path)
    assert (puzzle.size, puzzle.pin, puzzle.file) == ((1, 2), None, str(path.resolve()))
    assert puzzle.entries == {"number": {"r1c1": 3, "r1c2": 3}}
    assert pzc.loads(TEXT).file is None


def test_an_edit_gives_a_new_puzzle():
    puzzle = pzc.loads(TEXT)
    assert puzzle.with_entry("number", "R1C2", "?").entries == {"number": {"r1c1": 3, "r1c2": "?"}}
    assert puzzle.without_entry("number", "r1c2").entries == {"number": {"r1c1": 3}}
    assert pzc.count(puzzle.without_entry("number")) > 1
    assert pzc.check(puzzle.with_entry("number", "r1c1", 1)).matches_pinned is None
    assert pzc.check(puzzle.with_pin(pzc.solve(puzzle))).matches_pinned
    assert pzc.loads(pzc.convert(puzzle.with_title('A "B"'), "pz")).title == 'A "B"'
    assert puzzle == pzc.loads(TEXT)


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        (("number", "r1c1", "many"), "E0205"),
        (("number", "r1c1", 1.5), "E0205"),
        (("number", "r9c9", 1), "E0206"),
        (("number", "r1c1 1; r1c2", 1), "E0206"),
        (("number", None, 1), "E0206"),
        (("numbers", "r1c1", 1), "E0201"),
    ],
)
def test_an_edit_is_checked_as_typed_data_is(edit, code):
    with pytest.raises(pzc.PzError) as caught:
        pzc.loads(TEXT).with_entry(*edit)
    assert caught.value.diagnostics[0].code == code


@pytest.mark.parametrize("name", VARIED.split())
def test_what_is_read_can_be_written_back(name):
    puzzle = sample(name)
    assert puzzle.with_pin(None) != puzzle == puzzle.with_pin(None).with_pin(puzzle.pin)
    for entry, held in puzzle.entries.items():
        place, value = next(iter(held.items())) if isinstance(held, dict) else (None, held)
        assert puzzle.with_entry(entry, place, value) == puzzle


def test_puzzles_compare_by_content():
    puzzle = pzc.loads(TEXT)
    listed = pzc.loads(TEXT.replace("\n        | 3 3", " r1c2 3; r1c1 3\n    board: 1x2"))
    assert len({puzzle, listed}) == 1
    ruled = [pzc.loads(f"{TEXT}    rule long: size(drawn(loop)) > {n}\n") for n in (1, 1, 2)]
    assert ruled[0] == ruled[1] != ruled[2] != puzzle != puzzle.with_title("Other")
    assert puzzle.same_as(puzzle.with_title("Other")) and not puzzle.same_as(ruled[0])


def test_an_edited_puzzle_keeps_its_own_rules():
    puzzle = pzc.loads(f"{TEXT}    rule long: size(drawn(loop)) > 1\n")
    edited = puzzle.without_entry("number", "r1c1").turned()
    assert pzc.loads(pzc.convert(edited, "pz")) == edited


def test_puzzles_and_solutions_draw_themselves():
    puzzle = pzc.loads(TEXT)
    solution = pzc.solve(puzzle)
    assert pzc.render(puzzle) == puzzle._repr_svg_() != solution._repr_svg_()
    assert pzc.render(solution) == solution._repr_svg_()
