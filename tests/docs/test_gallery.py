"""docs/make_gallery.py on a corpus of one puzzle, and that the gallery is what it would write."""

import re
import runpy
import subprocess
import sys

import pytest
from commands import write
from library import GENRES, ROOT

import pzc

PUZZLE = "pz 1\npuzzle is nurikabe:\n number:\n  | 1 .\n solution:\n  shaded: r1c2\n"


@pytest.fixture
def make(tmp_path):
    write(tmp_path / "shading/nurikabe.pz", PUZZLE)
    command = [sys.executable, ROOT / "docs/make_gallery.py", "--corpus", tmp_path]
    command += ["--output", tmp_path]
    return lambda *words: subprocess.run([*command, *words], capture_output=True, text=True)


def test_it_draws_what_the_corpus_has_and_names_the_rest(make, tmp_path):
    done, folder = make(), tmp_path / "gallery"
    assert done.returncode == 1
    assert "no picture for sudoku:" in done.stderr
    assert (folder / "nurikabe.svg").read_text().count(">1</text>") == 2
    pages = {}
    front = (tmp_path / "gallery.md").read_text(encoding="utf-8")
    for index in re.findall(r"\(gallery/([a-z]+\.md)\)", front):
        for file, name in re.findall(r"\]\((\S+)#(\S+)\)", (folder / index).read_text("utf-8")):
            pages[name] = (folder / file).read_text(encoding="utf-8")
            assert f"## {name}\n" in pages[name]
    assert set(pages) == set(GENRES)
    assert "(nurikabe.svg)" in pages["nurikabe"]
    assert "**Nurikabe.** Shade" in pages["nurikabe"]


def test_it_redraws_only_what_is_named(make, tmp_path):
    other = write(tmp_path / "gallery/sudoku.svg", "untouched")
    assert make("nurikabe").returncode == 0
    assert (tmp_path / "gallery/nurikabe.svg").exists()
    assert other.read_text() == "untouched"


def test_an_unknown_name_is_refused(make):
    assert "no genre called nurikab" in make("nurikab").stderr


STALE = "run docs/make_gallery.py"


@pytest.fixture(scope="module")
def script():
    return runpy.run_path(str(ROOT / "docs/make_gallery.py"))


def test_the_pages_are_fresh(script, tmp_path):
    kept, fresh = ROOT / "docs", tmp_path / "gallery"
    fresh.mkdir()
    script["write_pages"](pzc.list_genres(), ROOT / "corpus", fresh)
    files = {x.name for x in fresh.iterdir()} | {f"{name}.svg" for name in GENRES}
    assert {x.name for x in (kept / "gallery").iterdir()} == files, STALE
    pages = [path.relative_to(tmp_path) for path in tmp_path.rglob("*.md")]
    stale = [x for x in pages if (kept / x).read_text("utf-8") != (tmp_path / x).read_text("utf-8")]
    assert stale == [], STALE


@pytest.mark.parametrize("family", sorted({genre.family for genre in pzc.list_genres()}))
def test_the_pictures_are_fresh(script, family):
    stale = [
        genre.name
        for genre in pzc.list_genres()
        if genre.family == family
        and script["picture"](script["sample_of"](genre, ROOT / "corpus"))
        != (ROOT / f"docs/gallery/{genre.name}.svg").read_text("utf-8")
    ]
    assert stale == [], STALE
