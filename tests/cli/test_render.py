"""`pzc render` into a folder."""

import pytest
from commands import LINK, MALFORMED, MULTIPLE, UNIQUE, document, pinning, tally, write
from needs import need_module


@pytest.fixture(autouse=True)
def files(tmp_path):
    write(tmp_path / "set/one.pz", document(tally("one", "2 1", "2 1", pinning("# #", "# ."))))
    write(tmp_path / "set/more/two.pz", document(UNIQUE, MULTIPLE))


def names(folder):
    return sorted(x.relative_to(folder).as_posix() for x in folder.rglob("*") if x.is_file())


def test_each_puzzle_gets_the_picture_that_it_has_alone(pzc, tmp_path):
    done = pzc("render", "set", "-o", "out")
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 3)
    assert names(tmp_path / "out") == ["more/two-2.svg", "more/two.svg", "one.svg"]
    pzc("render", "set/more/two.pz", "--puzzle", "2", "-o", "alone.svg")
    assert (tmp_path / "alone.svg").read_bytes() == (tmp_path / "out/more/two-2.svg").read_bytes()


def test_a_solution_never_takes_the_name_of_its_puzzle(pzc, tmp_path):
    pzc("render", "set/one.pz", "-o", "out/")
    pzc("render", "set/one.pz", "-o", "out", "--pinned")
    assert names(tmp_path / "out") == ["one-solution.svg", "one.svg"]


def test_links_are_numbered(pzc, tmp_path):
    need_module("resvg_py")
    write(tmp_path / "links.txt", f"{LINK}\n{LINK}\n")
    assert pzc("render", "links.txt", "-o", "out/", "--format", "png").returncode == 0
    assert names(tmp_path / "out") == ["puzzle-2.png", "puzzle.png"]


def test_a_bad_puzzle_does_not_stop_the_others(pzc, tmp_path):
    write(tmp_path / "set/bad.pz", document(MALFORMED))
    done = pzc("render", "set", "-o", "out")
    assert (done.returncode, len(names(tmp_path / "out"))) == (2, 3)
    assert "bad.pz" in done.stderr


def test_two_puzzles_never_share_a_file(pzc, tmp_path):
    write(tmp_path / "set/more/Two-2.pz", document(UNIQUE))
    done = pzc("render", "set", "-o", "out")
    assert done.returncode == 2
    assert "would be the picture of two puzzles" in done.stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("set -o set/one.pz/", "E0705]: cannot write"),
        ("set/one.pz -o a.svg --format png", "E0708]: --format is for a folder"),
    ],
)
def test_refusals(pzc, words, message):
    done = pzc("render", *words.split())
    assert done.returncode == 2
    assert message in done.stderr
