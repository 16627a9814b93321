"""A pinned `solution:` must be part of some solution, and an answer is given only when asked."""

import base64
import zlib

import pytest
from commands import LINK, MULTIPLE, UNIQUE, document, pinning, results, write

import pzc as api

WRONG = UNIQUE + pinning("# #", ". #")
# The answer is one, but the mark may be in any of its cells but the first.
MARKED = """\
pz 1
puzzle:
    board: 1x9
    answer shaded: cell -> bool
    hidden mark: cell -> bool
    rule all: shaded == cells
    rule one: size(mark) == 1 and not mark[cell_at(1, 1)]
    solution:
        mark: r1c{}
"""
LOOSE = """\
pz 1
puzzle:
    board: 1x6
    answer shaded: cell -> bool
    rule two: size(shaded) == 2
    solution:
        shaded: {}
"""


@pytest.mark.parametrize("column", range(1, 10))
def test_a_hidden_layer_may_be_pinned_as_in_any_solution(column):
    result = api.check(api.loads(MARKED.format(column)))
    assert (result.status, result.matches_pinned) == ("unique", column > 1)


def test_every_command_sees_a_wrong_hidden_layer(pzc, tmp_path):
    write(tmp_path / "a.pz", MARKED.format(1))
    found = {name: pzc(name, "a.pz") for name in ("check", "explain", "solve", "minimize")}
    assert [done.returncode for done in found.values()] == [1, 1, 2, 2]
    assert "`mark`" in found["check"].stdout and "breaks:\n  one" in found["explain"].stdout


@pytest.mark.parametrize("command", ["solve", "minimize"])
def test_a_right_hidden_layer_stays_pinned(pzc, tmp_path, command):
    path = write(tmp_path / "a.pz", MARKED.format(5))
    assert pzc(command, "a.pz", "-o", "a.pz", "--force").returncode == 0
    assert path.read_text().startswith(MARKED.format(5) + "        shaded:\n")


@pytest.mark.parametrize(
    ("cells", "matches"),
    [("r1c1; r1c2", True), ("r1c2; r1c5", True), ("r1c3; r1c6", True), ("r1c1", False)],
)
def test_a_pin_is_compared_among_many_solutions(pzc, tmp_path, cells, matches):
    path = write(tmp_path / "a.pz", LOOSE.format(cells))
    (result,) = results(pzc("check", "--json", "a.pz").stdout)
    assert (result["status"], result["matches_pinned"]) == ("multiple", matches)
    assert result["solutions"][0] != result["solutions"][1]
    done = pzc("solve", "a.pz", "--first", "-o", "a.pz", "--force")
    assert done.returncode == (0 if matches else 2) and path.read_text() == LOOSE.format(cells)


@pytest.mark.parametrize(("cells", "matches"), [("r1c2; r1c3", True), ("r1c1; r1c2", False)])
def test_a_rule_that_compares_solutions_still_sees_those_that_are_not_pinned(cells, matches):
    items = (
        "    answer lit: bool\n    rule free: not lit or shaded[cell_at(1, 1)]\n"
        "    rule settled: determined(lit, by: shaded)\n    solution:"
    )
    text = LOOSE.format(cells).replace("    solution:", items) + "        lit: false\n"
    assert api.check(api.loads(text)).matches_pinned is matches


@pytest.mark.parametrize(
    "words",
    [
        "solve a.pz",
        "solve a.pz --first",
        "solve a.pz -o out.pz",
        "solve a.pz -o out.svg",
        "solve a.pz -o a.pz --force",
        "minimize a.pz",
        "convert a.pz --to penpa",
        "convert a.pz --to penpa --answer-check",
        "compile a.pz --second-solution",
        "decode a.pz answer -o out.pz",
    ],
)
def test_a_wrong_pin_is_refused(pzc, tmp_path, words):
    path = write(tmp_path / "a.pz", document(WRONG))
    pzc("check", "a.pz", "--proof", "proofs")
    next(tmp_path.glob("proofs/*/solution.txt")).rename(tmp_path / "answer")
    done = pzc(*words.split())
    assert (done.returncode, done.stdout) == (2, "") and "E0709" in done.stderr
    assert path.read_text() == document(WRONG) and not list(tmp_path.glob("out.*"))


def test_the_api_refuses_a_wrong_pin():
    puzzle = api.loads(document(WRONG))
    for call in (api.solve, api.minimize, lambda p: api.convert(p, "penpa", answer_check=True)):
        with pytest.raises(api.PzError, match="E0709"):
            call(puzzle)


@pytest.mark.parametrize("name", ["out.pz", "out.json"])
def test_one_of_several_solutions_is_written_only_when_asked(pzc, tmp_path, name):
    write(tmp_path / "a.pz", document(MULTIPLE))
    done = pzc("solve", "a.pz", "-o", name)
    assert done.returncode == 2 and "--first" in done.stderr and not (tmp_path / name).exists()
    assert pzc("solve", "a.pz", "-o", name, "--first").returncode == 0


def test_a_penpa_link_holds_the_answer_only_when_asked(pzc, tmp_path):
    def opened(text):
        return zlib.decompress(base64.b64decode(text.split("&p=")[1].split("&")[0]), -15)

    plain, checked = (
        pzc("convert", LINK, "--to", "penpa", *more).stdout for more in ([], ["--answer-check"])
    )
    assert "&a=" not in plain and "&a=" in checked
    assert plain.strip() == api.convert(LINK, "penpa")
    assert checked.strip() == api.convert(LINK, "penpa", answer_check=True)
    pins = [LOOSE.format(cells) for cells in ("r1c1; r1c2", "r1c3; r1c6")]
    texts = [*pins, pins[0].partition("    solution:")[0], document(UNIQUE)]
    links = [opened(api.convert(api.loads(text), "penpa")) for text in texts]
    assert links[0] == links[1] == links[2] != links[3]
