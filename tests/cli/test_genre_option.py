"""`--genre` reaches a format's reader, and leaves alone an input that has its own rules."""

import signal

import pytest
from commands import LINK, RULES, results, run, start, write

import pzc
from pzc.compiler.model.boards import make_board
from pzc.compiler.model.genre import Puzzle
from pzc.formats.table import FORMATS, Format, Puzzles


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """A file in a format that states no rules."""

    def read(given):
        puzzle = Puzzle("", given.genre, make_board("square", 2, 2), {})
        return Puzzles(("",), lambda position: puzzle)

    record = Format("bare", "bare", lambda source: source.text == "bare", read=read)
    monkeypatch.setitem(FORMATS, "bare", record)
    return write(tmp_path / "a.dat", "bare")


@pytest.mark.parametrize("name", ["slitherlink", "slither"])
def test_a_library_name_or_a_link_id(bare, name):
    assert pzc.load(bare, genre=name).genre == "slitherlink"
    assert pzc.loads("bare", genre=name).genre == "slitherlink"


def test_an_authors_genre_is_imported_and_read_again_after_a_change(bare, tmp_path):
    rules = write(tmp_path / "own/rules.pz", "pz 1\n" + RULES)
    text = pzc.convert(pzc.load(bare, genre=f"{rules}:tally"), "pz", folder=tmp_path)
    assert 'import "own/rules.pz"' in text and "puzzle is tally:" in text
    write(rules, "pz 1\n" + RULES + "genre later extends tally:\n    rule never: false\n")
    assert pzc.load(bare, genre=rules).genre == "later"


def test_an_input_keeps_its_own_rules():
    [result] = results(run("check", "--json", "-j1", "--genre", "masyu", LINK).stdout)
    assert (result["genre"], result["status"]) == ("slitherlink", "unique")


def test_a_wrong_name_is_an_error():
    done = run("count", "--genre", "slitherlnk", LINK)
    assert done.returncode == 2 and "did you mean `slitherlink`" in done.stderr


def test_watch_follows_the_rule_file(tmp_path):
    rules = write(tmp_path / "rules.pz", "pz 1\ngenre (")
    with start("check", "--json", "--watch", "-j1", "--genre", rules, LINK) as process:
        try:
            assert results(process.stdout.readline())[0]["status"] == "error"
            write(tmp_path / "draft", "pz 1\n" + RULES).replace(rules)
            assert results(process.stdout.readline())[0]["status"] == "unique"
        finally:
            process.send_signal(signal.SIGINT)
