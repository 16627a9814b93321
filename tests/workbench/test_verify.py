"""`verify`. tests/genres also puts each corpus solution and each near miss to it."""

import json

import pytest
from commands import UNIQUE, document, pinning, run, tally, write

import pzc

RING = 'pz 1\npuzzle "ring" is simple-loop:\n    board: 2x3\n'
LATIN = """pz 1
puzzle is sudoku:
    number:
        | 1 . . .
        | . . . 2
        | . 1 . .
        | . . 2 .
"""
SOLVED = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1"
HIDDEN = """pz 1
puzzle:
    board: 1x3
    answer shaded: cell -> bool
    hidden mark: cell -> [1] or none
    rule marks: for c in cells: shaded[c] == (mark[c] == 1)
    rule apart: for a, b in adjacent: mark[a] == none or mark[b] == none
    rule some: any(shaded[cells])
"""
LINKED = """pz 1
genre one:
    answer shaded: cell -> bool
    rule single: size(shaded) == 1
puzzle:
    board: 1x2
    grid west is one
    grid east is one
    answer column: 1..2
    rule same: for g in grids: g.shaded[cell_at(1, column)]
"""
TOUCHING = """pz 1
puzzle:
    board: 3x3
    answer path: lines(cells, twice: cells)
    rule bends: for p in passes(path): not straight(path, p)
"""


def faults(puzzle, answer):
    found = pzc.verify(pzc.loads(puzzle), answer)
    assert found.right == (not found.broken) == bool(found)
    assert "<svg" in found.svg and str(found).startswith("The answer is")
    return [(each["name"], each["place"]) for each in found.broken]


@pytest.mark.parametrize(
    "answer",
    [
        "# #\n# .",
        "#\t#\n#\t.",
        "| # #\n| # .",
        "shaded: r1c1; r1c2; r2c1",
        "# mine\nshaded:\n  | # #\n  | # .\n",
        pinning("# #", "# ."),
        "pz 1\n" + pinning("# #", "# ."),
        document(UNIQUE + pinning("# #", "# .")),
        document(tally("a", "1 1", "1 1"), tally("b", "2 1", "2 1", pinning("# #", "# ."))),
    ],
)
def test_each_form_of_answer_is_judged_by_the_rules_and_not_the_pin(answer):
    assert faults(document(UNIQUE + pinning(". .", ". #")), answer) == []


@pytest.mark.parametrize(
    ("puzzle", "answer", "expected"),
    [
        (RING, "┌─┐\n└─┘", []),
        (RING, "┌.┐\n└─┘", [("loop", "r1c1, r1c2"), ("loop", "r1c3, r1c2")]),
        (RING, "┌┬┐\n└┴┘", [("loop", "r1c2"), ("loop", "r2c2")]),
        (RING, RING + "    solution:\n        loop:\n            | ┌╴┐\n            | └─┘\n",
            [("loop", "r1c3, r1c2")]),
        (LATIN, SOLVED, []),
        (LATIN, SOLVED.replace("3 4\n", ". 4\n"), [("digit", "r1c3")]),
        (LATIN, SOLVED.replace("3 4\n", "7 4\n"), [("digit", "r1c3")]),
        (LATIN, "3 2 1 4\n1 4 3 2\n2 3 4 1\n4 1 2 3", [("number", "r1c1"), ("number", "r3c2")]),
        (HIDDEN, "# . #", []),
        (HIDDEN, "shaded: r1c1\nmark: r1c2 1", [("marks", "r1c1"), ("marks", "r1c2")]),
        (HIDDEN, "# # .", [("apart", "r1c1, r1c2")]),
        (HIDDEN, ". . .", [("some", "r1c1, r1c2, r1c3")]),
        (HIDDEN, "mark: r1c2 1", [("shaded", "")]),
        (LINKED, "west.shaded: r1c2\ngrid east:\n  shaded: r1c2", []),
        (LINKED, "west.shaded: r1c2\neast.shaded: r1c1", [("same", "east")]),
        (LINKED, "west.shaded: r1c2", [("east.shaded", "")]),
        (TOUCHING, "path: r1c2-r2c2; r2c1-r2c2; r2c3-r2c2; r3c2-r2c2", []),
    ],
)  # fmt: skip
def test_faults_are_named_and_placed(puzzle, answer, expected):
    assert sorted(faults(puzzle, answer)) == expected


def test_a_pairing_that_is_written_is_kept():
    assert {name for name, _ in faults(TOUCHING, ".╷.\n╶┼╴\n.╵.")} == {"bends"}


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (document(tally("one", "2 0", "2 1", pinning("# #", "# ."))), "`across` differs at row 2"),
        (document(UNIQUE), "holds no answer"),
        ("shadded: r1c1", "did you mean `shaded`"),
        ("# # #\n# . .", "the board is 2 wide"),
        ("https://puzz.link/p?slither/2/1/3d", "no answer is read from"),
        ("absent.pz", "cannot read"),
    ],
)
def test_what_is_no_answer_to_the_puzzle_is_an_error(answer, words):
    with pytest.raises(pzc.PzError, match=words):
        pzc.verify(pzc.loads(document(UNIQUE)), answer)


def test_a_solution_is_an_answer():
    puzzle = pzc.loads(HIDDEN)
    assert pzc.verify(puzzle, pzc.solve(puzzle), timeout=600).right


def test_running_out_of_time_is_no_verdict(tmp_path):
    text = """pz 1
puzzle:
    board: 21x20
    answer shaded: cell -> bool
    hidden sits: cell -> bool
    rule housed: for row in rows: any(sits[row])
    rule alone: for column in columns for a in column for b in column if a < b:
        not (sits[a] and sits[b])
"""
    with pytest.raises(pzc.PzError, match="E0710"):
        pzc.verify(pzc.loads(text), "shaded: r1c1", timeout=0.2)
    done = run("verify", write(tmp_path / "p.pz", text), "shaded: r1c1", "--json", "--timeout", 3)
    assert (done.returncode, json.loads(done.stdout)["right"]) == (3, None)


def test_the_command(tmp_path):
    puzzle = write(tmp_path / "p.pz", document(UNIQUE))
    assert run("verify", puzzle, "-", input="# #\n# .\n").returncode == 0
    wrong, picture = write(tmp_path / "a.txt", "# #\n. #\n"), tmp_path / "a.svg"
    done = run("verify", puzzle, wrong, "--json", "-o", picture)
    found = json.loads(done.stdout)
    assert (done.returncode, found["right"]) == (1, False) and "<svg" in picture.read_text()
    assert [(x["name"], x["place"], x["value"], x["found"]) for x in found["broken"]] == [
        ("down", "column 1", "2", "1"),
        ("down", "column 2", "1", "2"),
    ]
