"""Solve paths: each step follows from what it cites, and reads as a solver would say it."""

import json
from dataclasses import replace

import pytest
from brute_force import assignments
from commands import MULTIPLE, NONE, UNIQUE, document, results, run, write
from library import corpus_of
from step_checker import EvaluatorCheck, SolverCheck, claims_of, unproved

import pzc
from pzc.analysis.editing import edited, printed
from pzc.analysis.incremental import Effort
from pzc.api.steps_json import Walkthrough

# Between them, they have every kind of premise and of deduction.
GENRES = """akari dominosa easy-as-abc fillomino-small heyawake hitori kakuro kropki lits masyu
    nurikabe shikaku skyscrapers-thermo slitherlink sudoku tapa tents tomtom yajilin yin-yang"""
TINY = {
    "slitherlink": "board: 2x2\nnumber: r1c1 3; r1c2 3; r2c1 1",
    "cave": "board: 3x3\nview: r1c1 3; r2c2 5",
    "spiral-galaxies": "board: 2x3\ndot: r1c1/r2c1; r1c2/r1c3; r2c2; r2c3",
    "nurikabe": "board: 3x3\nnumber: r1c1 2; r3c3 2",
    "shikaku": "board: 2x3\nnumber: r1c1 2; r2c3 4",
    "masyu": "board: 3x3\npearl: r1c1 black; r3c2 white",
    "fillomino": "board: 2x3\nnumber: r1c1 1; r1c3 3; r2c1 2",
    "tapa": "board: 3x3\nring: r1c1 2; r3c3 3",
}


def typed(genre, data):
    lines = "".join(f"    {line}\n" for line in data.splitlines())
    return pzc.loads(f"pz 1\npuzzle is {genre}:\n{lines}")


def texts(genre, data):
    return [step["text"] for step in pzc.steps(typed(genre, data)).steps]


def replayed(data):
    """The value at each place, after the start and all the steps."""
    finds = [*data["start"], *(find for step in data["steps"] for find in step["finds"])]
    return {(x["layer"], x["place"]): x["value"] for x in finds if "value" in x}


@pytest.mark.parametrize("genre", GENRES.split())
def test_each_step_follows_from_what_it_cites(genre):
    puzzle = corpus_of(genre)[0]
    walkthrough = Walkthrough(puzzle, Effort())
    claims = list(claims_of(walkthrough.narration))
    with SolverCheck(puzzle) as check:
        assert unproved(check, claims) == []
    data = walkthrough.json()
    assert data["open"] == 0 and all(step["uses"] and step["finds"] for step in data["steps"])


@pytest.mark.parametrize("genre", TINY)
def test_the_evaluator_alone_agrees_on_a_tiny_board(genre):
    puzzle = typed(genre, TINY[genre])._model
    walkthrough = Walkthrough(puzzle, Effort())
    check = EvaluatorCheck(puzzle, assignments(puzzle))
    assert walkthrough.steps and unproved(check, claims_of(walkthrough.narration)) == []


@pytest.mark.parametrize("solver", [True, False])
def test_the_checks_notice_a_step_that_cites_too_little(solver):
    puzzle = typed("slitherlink", TINY["slitherlink"])._model
    claims = list(claims_of(Walkthrough(puzzle, Effort()).narration))
    position = next(i for i, x in enumerate(claims) if any(c.role == "clue" for c in x.cites))
    claims[position] = bare = claims[position]._replace(cites=[])
    check = SolverCheck(puzzle) if solver else EvaluatorCheck(puzzle, assignments(puzzle))
    assert unproved(check, claims) == [bare]


@pytest.mark.parametrize("genre", ["sudoku", "slitherlink", "tapa", "shikaku", "tents"])
@pytest.mark.parametrize("dropped", [0, 3])
def test_a_path_goes_exactly_as_far_as_deduce(genre, dropped):
    whole = corpus_of(genre)[0]
    erased = list(printed(whole))[: 0 if genre == "shikaku" else dropped]
    puzzle = pzc.Puzzle(replace(edited(whole, {}, erased), solution=None))
    possible = pzc.deduce(puzzle).possible
    forced = {
        (name, at): left[0]
        for name in possible
        for at, left in possible[name].items()
        if len(left) == 1
    }
    path = pzc.steps(puzzle)
    assert {at: value for at, value in replayed(path.data).items() if at[0] in possible} == forced
    assert path.data["open"] == sum(map(len, possible.values())) - len(forced)


@pytest.mark.parametrize(
    ("genre", "data", "text"),
    [
        (
            "slitherlink",
            "board: 3x3\nnumber: r2c2 0",
            "The 0 at r2c2 means that no line runs along the top, left, right or bottom of r2c2.",
        ),
        (
            "hitori",
            "number:\n    | 1 1 1\n    | 2 3 4\n    | 3 4 2",
            "Since r1c1 is shaded, r1c2 and r2c1 are not shaded (shaded cells share no edge).",
        ),
        (
            "nurikabe",
            "board: 3x3\nnumber: r1c1 1; r3c3 3",
            "Suppose that r1c2 is not shaded. Then the group of the 1 at r1c1 would be too large."
            " So r1c2 is shaded.",
        ),
        (
            "sudoku",
            "board: 4x4\nnumber: r1c1 1; r1c2 2; r1c3 3",
            "There is one place left for 4 in row 1: r1c4 is 4.",
        ),
    ],
)
def test_a_step_reads_as_a_solver_would_say_it(genre, data, text):
    assert any(each.startswith(text) for each in texts(genre, data)), texts(genre, data)


def test_a_rule_that_compares_solutions_is_cited_where_only_it_decides():
    path = pzc.steps(pzc.Puzzle(corpus_of("simple-loop-hazy")[0]))
    cited = {
        use["name"] for step in path.steps if step["method"] == "trial" for use in step["uses"]
    }
    assert path.data["open"] == 0 and "forced" in cited


def test_groups_that_no_rule_limits_need_no_citation():
    walkthrough = Walkthrough(corpus_of("kaisu")[0], Effort())  # it has rooms of one cell
    assert walkthrough.json()["open"] == 0


def test_a_step_cites_its_clue_and_names_what_it_finds():
    [step, *_] = pzc.steps(typed("minesweeper", "board: 2x2\nnumber: r1c1 3")).steps
    assert [(use["name"], use["place"]) for use in step["uses"]] == [("number", "r1c1")]
    assert [(x["place"], x["value"]) for x in step["finds"]] == [
        (place, True) for place in ("r1c2", "r2c1", "r2c2")
    ]


@pytest.mark.parametrize(
    ("puzzle", "status", "ending"),
    [(UNIQUE, 0, "That solves"), (MULTIPLE, 0, "no further"), (NONE, 1, "no solution")],
)
def test_the_command_says_how_the_path_ends(tmp_path, puzzle, status, ending):
    path, page = write(tmp_path / "a.pz", document(puzzle)), tmp_path / "a.html"
    done = run("steps", path, "-o", page)
    assert done.returncode == status and ending in done.stdout
    assert ending in page.read_text(encoding="utf-8")
    [data] = results(run("steps", path, "--json").stdout)
    assert data == json.loads(json.dumps(pzc.steps(str(path)).data))


def test_an_authors_sentence_stays_text_on_the_page():
    text = "pz 1\npuzzle:\n    board: 1x2\n    answer lamp: cell -> bool\n"
    puzzle = pzc.loads(text + '    rule both "<script>{x}</script>": count(lamp[cells]) == 2\n')
    path = pzc.steps(puzzle)
    assert "<script>{x}" in str(path) and "<script>{x}" not in path.html
