"""Finding a genre."""

import json
import os
import shutil

import pytest
from commands import run, write
from library import GENRES

import pzc as api
from pzc.compiler.load.library import FOLDER


@pytest.mark.parametrize(
    ("words", "best"),
    [
        ("Killer Sudoku", "sudoku-killer"),
        ("killersudoku", "sudoku-killer"),
        ("WINDOKÚ", "sudoku-extra-regions"),
        ("minarism", "futoshiki"),  # a puzz.link id
        ("slither", "slitherlink"),  # an id that its variants share
        ("nurika", "nurikabe"),
        ("nabner pills", "variant-sudoku"),  # only in the rules
    ],
)
def test_the_best_match_comes_first(words, best):
    assert api.search_genres(words)[0].name == best


def test_names_count_before_rules():
    names = [genre.name for genre in api.search_genres("renban")]
    assert names.index("sudoku-renban") < names.index("variant-sudoku")


@pytest.mark.parametrize("words", ["", "-", "sudoku qqq", "(["])
def test_no_match(words):
    assert api.search_genres(words) == []


@pytest.mark.parametrize("name", GENRES)
def test_the_sample_opens_by_itself_and_hides_its_answer(name):
    sample = api.sample_puzzle(name)
    assert api.loads(sample).genre.startswith(name)
    assert "solution:" not in sample


def test_a_building_block_has_no_sample():
    assert api.sample_puzzle("latin-square") is None


def test_a_search_shows_a_puzzle_that_can_be_copied(pzc, tmp_path):
    listing, _, sample = pzc("genres", "killer").stdout.partition("A puzzle to copy\n")
    assert "sudoku-little-killer" in listing and "Also called: Killer Sudoku" in listing
    assert pzc("check", write(tmp_path / "copy.pz", sample)).returncode == 0


def test_json_has_one_genre_for_a_name_and_every_match_for_a_word(pzc):
    assert len(json.loads(pzc("genres", "sudoku-killer", "--json").stdout)) == 1
    found = json.loads(pzc("genres", "killer", "--json").stdout)
    assert len(found) > 1 and "Sumdoku" in found[0]["other_names"]


def test_a_misspelt_other_name_gets_advice(pzc):
    done = pzc("genres", "windokku")
    assert done.returncode == 2 and "did you mean `Windoku`?" in done.stderr


def test_the_kept_list_follows_a_change_to_a_parent(tmp_path, monkeypatch):
    library = tmp_path / "library"
    for part in ["common/latin-square.pz", "numbers/sudoku.pz", "prelude.pz"]:
        shutil.copy(os.path.join(FOLDER, part), write(library / part, ""))
    moved = f"import pzc.genres; pzc.genres.__file__ = {str(library / '__init__.py')!r}\n"
    write(tmp_path / "sitecustomize.py", moved)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    assert run("genres", "recurs").returncode == 2
    parent = library / "common/latin-square.pz"
    write(parent, parent.read_text(encoding="utf-8").replace("repeats", "recurs"))
    assert run("genres", "recurs").stdout.startswith("sudoku")


def test_a_genres_page_shows_its_rules_as_a_booklet_would():
    page = run("genres", "star-battle")
    assert "Each row and column holds exactly 2 stars." in " ".join(page.stdout.split())
