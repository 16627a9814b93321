"""Grades: the same however a puzzle is held, and higher when a solver has less to go on."""

import pytest
from commands import ENDLESS, MULTIPLE, NONE, UNIQUE, document, results, run, run_hurried, write
from library import corpus_of

import pzc
from pzc.analysis.editing import Site, edited
from pzc.analysis.incremental import Effort
from pzc.analysis.steps.grading import LONGEST, grade, solves_at
from pzc.analysis.turning.carrying import Carrier
from pzc.analysis.turning.motion import Motion

GENRES = "akari cave heyawake hitori lits masyu nurikabe shikaku slitherlink sudoku tapa tomtom"


@pytest.mark.parametrize("genre", GENRES.split())
def test_a_turned_or_mirrored_puzzle_has_the_same_grade(genre):
    puzzle = corpus_of(genre)[0]
    ways = [(0, False), (1, False), (0, True), (3, True)]
    scores = [grade(Carrier(puzzle, Motion.of(*way)).carried(), Effort()).score for way in ways]
    assert max(scores) <= 1.1 * min(scores)


def test_more_givens_make_a_sudoku_easier():
    puzzle = corpus_of("sudoku")[0]
    digits = puzzle.solution["digit"]
    helped = edited(puzzle, {Site("number", c): n for c, n in digits.items() if c.column % 2})
    assert grade(helped, Effort()).score < grade(puzzle, Effort()).score


@pytest.mark.parametrize("genre", ["sudoku", "hitori", "slitherlink", "tents"])
def test_a_puzzle_solves_at_its_level_and_not_below(genre):
    puzzle, levels = corpus_of(genre)[0], list(LONGEST)
    own = levels.index(grade(puzzle, Effort()).level)
    assert [solves_at(puzzle, level, Effort()) for level in levels] == [n >= own for n in range(3)]


def test_the_hardest_step_is_a_step_of_the_path():
    puzzle = pzc.Puzzle(corpus_of("hitori")[0])
    found, path = pzc.grade(puzzle), pzc.steps(puzzle)
    step = path.steps[found.hardest["step"] - 1]
    assert found.grade == path.grade and found.hardest["text"] == step["text"]
    assert step["method"] != "direct" and found.hardest["place"] in [
        x["place"] for x in step["finds"]
    ]


def test_a_batch_has_a_line_for_each_puzzle_whatever_becomes_of_it(tmp_path):
    write(tmp_path / "a.pz", document(UNIQUE, MULTIPLE, NONE))
    write(tmp_path / "b.pz", "pz 1\npuzzle is nothing-known:\n")
    done = run("grade", tmp_path, "--json", "--jobs", "2")
    rows = {row["status"]: row for row in results(done.stdout)}
    assert done.returncode == 2 and all(
        {"input", "grade", "cpu_s"} <= row.keys() for row in rows.values()
    )
    assert {status: row["grade"] is not None for status, row in rows.items()} == {
        "unique": True,
        "multiple": True,
        "none": False,
        "error": False,
    }
    assert "grade " in run("grade", tmp_path / "a.pz").stdout


def test_a_time_out_has_no_grade(tmp_path):
    done = run_hurried("grade", write(tmp_path / "a.pz", document(ENDLESS)), "--json")
    [row] = results(done.stdout)
    assert (done.returncode, row["status"], row["grade"]) == (3, "timeout", None)
