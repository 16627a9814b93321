"""Answer keys, and what a contest records of a puzzle."""

import base64
import zlib

import pytest
from commands import results, write

import pzc as api
from pzc.compiler.data import load_puzzles
from pzc.pictures.layout import lay_out
from pzc.pictures.scene import build_scene

GIVENS = "number: r1c1 1; r1c4 4; r2c3 1; r3c2 1; r3c4 3; r4c1 4"
RECORD = ['author "Ann, \\"A\\""', "points 0", 'notes "SECRET"\n        "way in"', "example"]
STATED = {"author": 'Ann, "A"', "points": 0, "notes": "SECRET way in", "example": True}


def puzzle(genre, *lines, before=""):
    return f"pz 1\n{before}\npuzzle is {genre}:\n" + "".join(f"    {line}\n" for line in lines)


def sudoku(*lines, genre="sudoku", before=""):
    return puzzle(genre, *lines, "board: 4x4", GIVENS, before=before)


def key_of(text):
    return api.keys(api.loads(text))


def recorded(found):
    return {name: getattr(found, name) for name in STATED}


def test_check_gives_the_record(pzc, tmp_path):
    write(tmp_path / "a.pz", sudoku(*RECORD, "key row 2"))
    write(tmp_path / "b.pz", sudoku())
    done = pzc("check", ".", "--json", "--jobs", "1")
    stated, plain = sorted(results(done.stdout), key=lambda line: line["input"])
    assert stated.items() >= (STATED | {"genre": "sudoku", "status": "unique"}).items()
    assert stated["solutions"] == plain["solutions"] and not STATED.keys() & plain.keys()


@pytest.mark.parametrize("command", ["convert --to pz", "solve", "minimize", "fill"])
def test_the_record_survives_writing(pzc, tmp_path, command):
    text = sudoku(*RECORD, "key row 2", 'key "the sum" at line = sum(digit[line])')
    write(tmp_path / "a.pz", text.replace("r4c1 4", "r4c1 @") if command == "fill" else text)
    assert pzc(*command.split(), "a.pz", "-o", "b.pz").returncode == 0
    found = api.load(tmp_path / "b.pz")
    assert (recorded(found), found.key_lines, api.keys(found).key) == (STATED, ("row 2",), "10")


def test_exports_have_the_author_and_never_the_notes():
    plain, full = api.loads(sudoku()), api.loads(sudoku(*RECORD, "key row 2"))
    other = api.loads(sudoku(*RECORD[:2], "key row 2"))
    assert api.convert(full, "puzzlink") == api.convert(plain, "puzzlink")
    assert "SECRET" not in api.compile(full) + api.render(full)
    for form in ("penpa", "sudokupad"):
        link = api.convert(full, form)
        assert link == api.convert(other, form)
        assert api.load(link).author == STATED["author"]
    packed = api.convert(full, "penpa").partition("&p=")[2]
    assert "Answer key: row 2" in zlib.decompress(base64.b64decode(packed), -15).decode()


@pytest.mark.parametrize("name", [*STATED, "key"])
def test_the_words_are_still_free_as_names(name):
    before = (
        f"genre g extends sudoku:\n    given {name}: int\n    rule {name}:\n        {name} == 7"
    )
    found = api.loads(sudoku(f"{name}: 7", *RECORD, "key row 2", genre="g", before=before))
    assert (recorded(found), api.keys(found).key) == (STATED, "3412")
    own = sudoku(f"def {name} = true", f"rule r:\n        {name}")
    assert api.check(api.loads(own)).ok


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["key row 5"], "no cell in row 5"),
        (["key column 0"], "no cell in column 0"),
        (["key rows 1"], "not `rows`"),
        (["key row 1", "key row 1"], "marked twice"),
        (["points 1", "points 2"], "a second `points`"),
        (['author: "Ann"'], "with no colon"),
        (['key "a" = 1', 'key "b" = 2'], "a second key"),
        (['key "a" = digits_'], "nothing here is called"),
        (['key "a" = 1', "key row 1"], "not read along a line"),
        (["hidden h: 1..2", 'key "a" = h'], "hidden layer `h`"),
        (["generate:\n        points 3"], "directly in a puzzle"),
    ],
)
def test_mistakes(lines, message):
    with pytest.raises(api.PzError, match=message):
        key_of(sudoku(*lines))


def test_rows_come_before_columns_and_no_marks_mean_every_row():
    found = key_of(sudoku("key column 3, row 4", "key row 2"))
    assert found.parts == (("row 2", "3412"), ("row 4", "4321"), ("column 3", "3142"))
    assert found.instruction.startswith("For rows 2 and 4 (from left to right) and then column 3")
    assert key_of(sudoku()).key == "1234,3412,2143,4321"


@pytest.mark.parametrize(
    ("genre", "lines", "key"),
    [
        ("full-tour", ["board: 2x4"], "3,3"),
        ("fillomino", ["board: 1x3", "number: r1c1 1; r1c3 2"], "122"),
    ],
)
def test_usual_keys(genre, lines, key):
    assert key_of(puzzle(genre, *lines)).key == key


@pytest.mark.parametrize(
    ("value", "key"),
    [
        ("runs(s[line])", "21"),
        ("equal_runs(s[line])", "1211"),
        ("position(s[line])", "2"),
        ("part_lengths(groups(s), line)", "21"),
        ('cut_lengths([side_of(line[2], "e")], line)', "23"),
        ('initials(["sun", none])', "sX"),
        ("s[line]", "01101"),
        ("[]", "0"),
    ],
)
def test_how_values_are_typed(value, key):
    rule = "rule r: for c in cells: s[c] == (column(c) in [2, 3, 5])"
    own = f'key "it" at line = {value}'
    text = f"pz 1\npuzzle:\n    board: 1x5\n    answer s: cell -> bool\n    {rule}\n    {own}\n"
    assert key_of(text).key == key


def test_a_variant_may_drop_or_hide_what_a_key_uses():
    before = (
        'genre a extends sudoku:\n    def top = 9\n    key "nine" = top\n'
        "genre b extends a:\n    drop top\n"
        "genre c extends sudoku, a\n"
    )
    assert key_of(sudoku("key row 2", genre="b", before=before)).key == "3412"
    assert key_of(sudoku(genre="c", before=before)).key == "9"
    hiding = puzzle("full-tour", "board: 2x4", before="def longest_segment(a, b) = 7")
    assert key_of(hiding).key == "3,3"


def test_a_linked_puzzle_takes_the_marked_grids():
    grid = "    grid {} is sudoku:\n        board: 4x4\n        " + GIVENS + "\n"
    text = "pz 1\npuzzle:\n" + grid.format("a") + grid.format("b") + "        key row 2\n"
    found = key_of(api.convert(api.loads(text), "pz"))
    assert found.parts == (("row 2 of grid b", "3412"),)
    assert found.instruction.startswith("In grid b, for row 2")


def test_keys_that_the_clues_give_away():
    text = sudoku("key row 1, row 2").replace("r1c1 1", "r1c1 1; r1c2 2; r1c3 3")
    assert key_of(text).given_away == ("row 1",)
    assert key_of(text.replace("key row 1, row 2", "")).given_away == ()
    rules = [
        "answer s: cell -> bool",
        "clue blocks: list(int) at row = runs(s[row])",
        "rule left: s[cell_at(1, 1)]",
        "board: 1x4",
        "blocks.left: 2",
        "key row 1",
    ]
    for value, given in (("runs", ("row 1",)), ("equal_runs", ())):
        lines = [*rules, f'key "it" at line = {value}(s[line])']
        assert key_of("pz 1\npuzzle:\n    " + "\n    ".join(lines)).given_away == given


def test_only_a_unique_puzzle_gets_a_key(pzc, tmp_path):
    write(tmp_path / "a.pz", sudoku("key row 2"))
    write(tmp_path / "b.pz", puzzle("sudoku", "board: 4x4"))
    write(tmp_path / "c.pz", sudoku("solution:\n        digit: r1c1 2"))
    write(tmp_path / "d.pz", sudoku("key row 1").replace("r1c4 4", "r1c4 1"))
    done = pzc("keys", ".", "--json", "--jobs", "1")
    found = [(line["status"], line["key"]) for line in results(done.stdout)]
    assert found == [("unique", "3412"), ("multiple", None), ("unique", None), ("none", None)]
    assert (done.returncode, pzc("keys", "a.pz").returncode, pzc("keys", "c.pz").returncode) == (
        1,
        0,
        1,
    )


def test_arrows_stand_clear_of_outside_clues():
    lines = ["board: 4x4", "seen.left: . 2 . .", "seen.top: . . 3 ."]
    texts = [puzzle("skyscrapers", *lines, *more) for more in ([], ["key row 2, column 3"])]
    plain, marked = (lay_out(build_scene(load_puzzles(text)[0])).blocks[0] for text in texts)
    [pen] = marked.paths.keys() - plain.paths.keys()
    across, down = (arrow.points for arrow in marked.paths[pen])
    assert max(x for x, _ in across) < min(text.spot[0] for text in plain.texts) - 0.2
    assert max(y for _, y in down) < min(text.spot[1] for text in plain.texts) - 0.2
    assert any("▶" in row and "2" in row for row in str(api.loads(texts[1])).splitlines())
