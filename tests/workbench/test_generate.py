import os

import pytest
from commands import RULES, run, write
from retyping import erased, only_answer, retyped, spare_clues, written

import pzc

CLASSICS = """
    akari battleships cave easy-as-abc fillomino futoshiki heyawake hitori kakuro lits masyu
    minesweeper numberlink numberlink-full nurikabe pentominous shikaku skyscrapers slitherlink
    spiral-galaxies star-battle sudoku tapa tomtom yajilin
"""
# Where a motion takes a cell, on a board of 6x6 counted from 0.
MOTIONS = {
    "half-turn": [lambda r, c: (5 - r, 5 - c)],
    "quarter-turn": [lambda r, c: (c, 5 - r)],
    "mirror": [lambda r, c: (r, 5 - c)],
    "two-mirrors": [lambda r, c: (r, 5 - c), lambda r, c: (5 - r, c)],
    "diagonal": [lambda r, c: (c, r)],
}
MINES = """pz 1
genre mines:
    answer mine: cell -> bool
    clue number at cell = count(mine[neighbours(cell)]) + mine[cell]
"""


def text_of(puzzle):
    return pzc.convert(puzzle, "pz")


def cells_of(puzzle, name):
    origin = puzzle._model.board.cells[0]
    return {(p.row - origin.row, p.column - origin.column) for p in puzzle._model.data[name]}


def refusal(*arguments, **options):
    with pytest.raises(pzc.PzError) as raised:
        pzc.generate(*arguments, **options)
    return raised.value.diagnostics[0].code, str(raised.value)


@pytest.mark.parametrize("genre", CLASSICS.split())
def test_a_classic_genre_gives_a_unique_puzzle_with_no_spare_clue(genre):
    puzzle = pzc.loads(text_of(pzc.generate(genre, "5x6" if genre == "pentominous" else "6x6")))
    result = pzc.check(puzzle)
    assert result.ok and result.matches_pinned
    assert spare_clues(puzzle) == []
    assert len(written(puzzle)) <= 24


@pytest.mark.parametrize("genre", ["star-battle", "tomtom", "yajilin", "battleships"])
def test_a_seed_gives_the_same_puzzle_in_any_process(genre):
    expected = text_of(pzc.generate(genre, "6x6", 4))
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    assert run("generate", genre, "--size", "6x6", "--seed", 4, env=environment).stdout == expected


def test_a_count_gives_varied_puzzles_in_the_order_of_their_seeds(tmp_path):
    path = tmp_path / "made.pz"
    done = run("generate", "tapa", "--size", "6x6", "--seed", 7, "--count", 4, "-j", 2, "-o", path)
    made = pzc.load_all(path)
    assert done.returncode == 0
    assert list(map(text_of, made)) == [
        text_of(pzc.generate("tapa", "6x6", s)) for s in range(7, 11)
    ]
    assert len({str(only_answer(puzzle)) for puzzle in made}) == 4


@pytest.mark.parametrize("symmetry", MOTIONS)
def test_a_symmetric_layout(symmetry):
    puzzle = pzc.generate("slitherlink", "6x6", symmetry=symmetry)
    cells = cells_of(puzzle, "number")
    assert pzc.check(puzzle).ok and 0 < len(cells) < 36
    for motion in MOTIONS[symmetry]:
        assert {motion(*cell) for cell in cells} == cells


def test_no_symmetric_pair_of_clues_can_go():
    puzzle = pzc.generate("sudoku", "6x6", symmetry="half-turn")
    sites = sorted(written(puzzle))
    for pair in zip(sites, reversed(sites)):
        assert pzc.check(erased(puzzle, pair)).status == "multiple"


def test_kept_clues_are_all_written():
    assert len(written(pzc.generate("slitherlink", "4x4", keep=["number"]))) == 16


def test_data_fixes_a_given():
    puzzle = pzc.generate("easy-as-abc", "5x5", data=["kinds: 2"])
    assert "kinds: 2" in text_of(puzzle) and pzc.check(puzzle).ok


def test_rules_in_a_file_need_no_hints_and_travel_with_the_puzzles(tmp_path):
    rules, path = write(tmp_path / "rules.pz", MINES + RULES), tmp_path / "made.pz"
    for name, genre in ((rules, "tally"), (f"{rules}:mines", "mines")):
        done = run("generate", name, "--size", "4x4", "--count", 2, "-o", path, "--force")
        assert done.returncode == 0
        assert [(p.genre, pzc.check(p).ok) for p in pzc.load_all(path)] == [(genre, True)] * 2
    assert "E0706" in run("generate", rules, "--size", "4x4", "-o", rules).stderr


def hinted(tmp_path, *lines, items=""):
    block = "".join(f"        {line}\n" for line in lines)
    return write(tmp_path / "rules.pz", f"{MINES}{items}    generate:\n{block}")


def test_a_generate_rule_shapes_the_answer_but_is_no_help_to_the_solver(tmp_path):
    puzzle = pzc.generate(hinted(tmp_path, "rule three: size(mine) == 3"), "4x4")
    assert len(only_answer(retyped(puzzle))["mine"]["cells"]) == 3


def test_hints_set_the_density_and_where_and_what_clues_are(tmp_path):
    rules = hinted(tmp_path, "hint mine: density(0)", "hint number: on(not mine), values([0])")
    assert only_answer(pzc.generate(rules, "4x4"))["mine"]["cells"] == []
    puzzle = pzc.generate(hinted(tmp_path, "hint number: on(not mine), values(1..2)"), "4x4")
    assert cells_of(puzzle, "number").isdisjoint(map(tuple, only_answer(puzzle)["mine"]["cells"]))
    assert set(puzzle._model.data["number"].values()) <= {1, 2}


def test_hints_shape_the_rooms(tmp_path):
    def rooms(hint):
        rules = hinted(tmp_path, f"hint rooms: {hint}", items="    given rooms: partition\n")
        return pzc.generate(rules, "4x4")._model.data["rooms"].parts

    assert len(rooms("count(5)")) == 5
    for room in rooms("rectangles, sizes(2..4)"):
        assert len({c.row for c in room}) * len({c.column for c in room}) == len(room) <= 4


@pytest.mark.parametrize(
    "line, complaint",
    [
        ("hint mines: density(3)", "no layer or clue called `mines`"),
        ("hint mine: densty(3)", "no hint called `densty`"),
        ("hint mine: density", "takes one argument"),
        ("hint mine: density(300)", "a number from 0 to 100"),
        ("hint mine: rectangles", "cannot be said of"),
        ("hint number: on(3)", "a list or a set"),
    ],
)
def test_a_wrong_hint_is_shown_with_its_line(line, complaint, tmp_path):
    code, message = refusal(hinted(tmp_path, line), "4x4")
    assert code == "E0801" and complaint in message and "rules.pz:6" in message


@pytest.mark.parametrize(
    "items, code, reason",
    [
        ("given total: int", "E0802", "nothing supplies `total`"),
        ("given snake: figure -> bool", "E0802", "nothing says how to draw `snake`"),
        ("move point to point", "E0802", "its `move`"),
        ("rule never: size(mine) > 99", "E0803", "no answer was found"),
        ("answer free: bool", "E0803", "had a second solution"),
    ],
)
def test_a_genre_that_cannot_be_generated_says_why(items, code, reason, tmp_path, monkeypatch):
    monkeypatch.setattr("pzc.analysis.generate._ATTEMPTS", 2)
    found, message = refusal(write(tmp_path / "rules.pz", f"{MINES}    {items}\n"), "2x2")
    assert found == code and reason in message


def test_a_genre_with_nothing_to_print_or_that_compares_solutions_says_so(tmp_path):
    bare = write(tmp_path / "bare.pz", "pz 1\ngenre bare:\n    answer x: cell -> bool\n")
    assert "no clue or given to choose" in refusal(bare, "2x2")[1]
    assert "compares solutions" in refusal("simple-loop-hazy", "4x4")[1]


@pytest.mark.parametrize(
    "genre, size, options, complaint",
    [
        ("tapas", "6x6", {}, "no genre called `tapas`"),
        ("tapa", None, {}, "--size"),
        ("tapa", "6x6", {"keep": ["rings"]}, "no clue called `rings`"),
        ("tapa", "4x6", {"symmetry": "quarter-turn"}, "no quarter-turn symmetry"),
        ("lits", "6x6", {"symmetry": "mirror"}, "nothing that can be made symmetric"),
        ("tapa", "6x6", {"data": ["ring: r1c1 2"]}, "the generator writes those itself"),
    ],
)
def test_an_order_that_does_not_fit_is_refused(genre, size, options, complaint):
    code, message = refusal(genre, size, **options)
    assert code == "E0804" and complaint in message


@pytest.mark.parametrize("size", ["6by6", "0x0", "-3"])
def test_a_wrong_size_is_an_error(size):
    done = run("generate", "tapa", f"--size={size}")
    assert (done.returncode, done.stdout) == (2, "") and "E0799" not in done.stderr


def test_no_clue_is_written_that_the_genre_does_not_accept(tmp_path):
    rules = "pz 1\ngenre picky extends minesweeper:\n    accept number: row(cell) % 2 == 1\n"
    (tmp_path / "picky.pz").write_text(rules, encoding="utf-8")
    puzzle = pzc.generate(str(tmp_path / "picky.pz"), "3x4")
    assert pzc.check(pzc.loads(pzc.convert(puzzle, "pz", folder=tmp_path), folder=tmp_path)).ok
