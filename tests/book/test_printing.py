"""What the three booklets hold, and what they must not."""

import os
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from commands import (
    ENDLESS,
    LINK,
    MALFORMED,
    MULTIPLE,
    NONE,
    UNIQUE,
    document,
    pinning,
    tally,
    write,
)
from needs import need_program

import pzc
from pzc.api import book_proofs
from pzc.pictures.scene import build_scene
from pzc.publish.book.figures import figure_of
from pzc.publish.book.wording import WORDS
from pzc.publish.rules import rule_paragraphs

ROOT = Path(__file__).parents[2]
NAMES = ("instructions", "puzzles", "solutions")
misplaced_words = runpy.run_path(ROOT / "benchmarks/book.py")["misplaced_words"]


def secret(word, notes):
    """The rule alone settles the answer, so two of these look alike."""
    return f"""pz 1
puzzle "Guess":
    board: 1x1
    notes "{notes}"
    answer number: cell -> 70000..70009
    rule told "Guess the number": for c in cells: number[c] == {word}
    key "the number" = number[first(cells)]
"""


def test_a_generated_puzzles_seed_is_not_printed(book):
    made = pzc.generate("sudoku", size="4x4", seed=7)
    assert "seed 7" in made.title
    printed = book({"a.pz": pzc.convert(made, "pz")})
    for name in NAMES:
        assert "Sudoku" in printed.text(name) and "seed" not in printed.text(name)


def test_the_sample_championship(book):
    pzc.book(ROOT / "samples/championship", "out", jobs=2)
    printed = book({}, status=2)  # an empty folder, which leaves the files alone
    pages = printed.pages("puzzles")
    assert "Round 1: Classics 9:30 · 30 minutes · 150 points" in pages[0]
    assert "1.1 Skyscrapers Downtown 2 15" in pages[0] and "Total 150" in pages[0]
    assert "Downtown" in pages[1] and "Night light" in pages[1]
    assert all(page.endswith(f"{n} / {len(pages)}") for n, page in enumerate(pages, 1))
    assert printed.text("instructions").count("Example") == 11
    assert "Downtown" not in printed.text("instructions")
    key = pzc.keys(ROOT / "samples/championship/1-classics/4-sudoku.pz")
    assert key.instruction in printed.text("puzzles")
    assert [key.key in printed.text(name) for name in NAMES] == [False, False, True]
    for path in Path("out").iterdir():
        assert list(misplaced_words(path)) == []
        assert b"/Subtype /Image" not in path.read_bytes().replace(b"/Subtype/", b"/Subtype /")
        fonts = subprocess.check_output(["pdffonts", path], text=True).splitlines()[2:]
        assert fonts and all(line.split()[-5] == "yes" for line in fonts)


def test_only_the_solutions_depend_on_the_solution_and_nothing_on_the_notes(book):
    made = []
    for word, notes in ((70003, "Think of three."), (70008, "Think of eight.")):
        printed = book({"a.pz": secret(word, notes)})
        made.append([printed.bytes(name) for name in NAMES])
        assert f"Answer key {word}" in printed.text("solutions")
        assert "Think" not in printed.text("solutions")
    assert [first == second for first, second in zip(*made)] == [True, True, False]


def test_folders_are_rounds_in_natural_order(book):
    files = {"10-late/a.pz": "c", "2 early/10.pz": "b", "2 early/9.pz": "a"}
    clues = {"a": ("2 1", "2 1"), "b": ("2 2", "2 2"), "c": ("0 2", "1 1")}
    printed = book({name: document(tally(x * 3, *clues[x])) for name, x in files.items()})
    early, puzzles, late, _ = printed.pages("puzzles")
    assert early.startswith("Cup Round 1: Early") and late.startswith("Cup Round 2: Late")
    assert puzzles.index("aaa") < puzzles.index("bbb")


def test_text_is_never_markup_and_stays_on_the_page(book):
    text = "#panic() *a* _b_ $c$ <d> @e // f -- g ~ `h` = [i] {number} 'j' &amp;"
    long = "W" * 150
    puzzles = tally(text, "2 1", "2 1", f'    author "{text}"\n'), tally(long, "2 2", "2 2")
    toml = f'title = "{text}"\n[[round]]\ntitle = "{long}"\nintroduction = "{"word " * 2000}"'
    printed = book({"a.pz": document(*puzzles), "book.toml": toml})
    assert text in printed.pages("solutions")[0]
    assert printed.text("puzzles").count("word") == 2000
    assert printed.text("puzzles").count("#panic()") >= 5
    assert [x for name in NAMES for x in misplaced_words(Path(f"out/{name}.pdf"))] == []


def test_every_word_can_be_replaced(book):
    wording = "".join(f'{name} = "Ж{number}"\n' for number, name in enumerate(WORDS))
    toml = f"""title = "Кубок"
language = "ru"
two_sided = true
[[round]]
minutes = 1
puzzles = ["Раз"]
[[round]]
puzzles = ["Два"]
[genre.tally]
name = "Счёт"
rules = ["Закрасьте „клетки“.", "Ещё."]
[puzzle."a.pz"]
key = "Строка."
[wording]
{wording}"""
    extra = '    points 1\n    author "Ю"\n    key row 1\n    key "x" at line = shaded[line]\n'
    puzzles = tally("Раз", "2 1", "2 1", extra), tally("Два", "2 2", "2 2", extra)
    printed = book({"a.pz": document(*puzzles), "book.toml": toml})
    assert not [c for name in NAMES for c in printed.text(name) if c.isascii() and c.isalpha()]
    pages = printed.pages("puzzles")
    assert "Закрасьте „клетки“. Ещё." in pages[2] and "Два" in pages[4] and "Два" in pages[6]
    assert [n for n, page in enumerate(pages, 1) if "Кубок" not in page] == [2, 4, 6]


def test_the_words_in_pictures_can_be_replaced():
    def drawn(name, labels):
        scene = build_scene(pzc.load(ROOT / "corpus" / name)._model)
        return figure_of(scene, labels).whole[0]

    long = "Für jedes einzelne der vier Gitter, die hier nebeneinander und untereinander stehen"
    assert "Each grid" in (usual := drawn("linked/statue-park-quad.pz", {})).svg
    own = drawn("linked/statue-park-quad.pz", {"Each grid": long})
    assert long in own.svg and "Each grid" not in own.svg and own.width > usual.width
    assert ">Flotte:<" in drawn("objects/battleships.pz", {"fleet": "Flotte"}).svg


def test_the_manual_lists_every_phrase():
    manual = (ROOT / "docs/book.md").read_text(encoding="utf-8")
    assert tomllib.loads(manual.split("# wording.toml")[1].split("```")[0])["wording"] == WORDS


def test_english_rules_in_another_language_are_pointed_out(book):
    files = {"a.txt": LINK, "book.toml": 'language = "de"\nexample_seconds = 0'}
    assert "the rules of `cup/a.txt` are in English" in book(files).errors


@pytest.mark.parametrize("line", ['author "{}"', 'given sign: cell -> symbol\n    sign: r1c1 "{}"'])
def test_a_character_that_no_font_has_is_an_error(book, line):
    if subprocess.check_output([need_program("fc-list"), ":charset=1e290"]):
        pytest.skip("a font has the letters of Toto")
    puzzle = tally("t", "2 1", "2 1", f"    {line.format(chr(0x1E290))}\n")
    errors = book({"a.pz": document(puzzle)}, status=2).errors
    assert "no font has" in errors and "U+1E290" in errors
    assert not os.path.exists("out")


def old_files():
    return [write(Path(f"out/{name}.pdf"), "old") for name in NAMES]


def are_untouched(paths):
    return sorted(Path("out").iterdir()) == paths and {x.read_text() for x in paths} == {"old"}


@pytest.mark.parametrize(
    ("puzzle", "status", "message"),
    [
        (MULTIPLE, 1, '#2 "two": it has more than one solution'),
        (NONE, 1, "it has no solution"),
        (tally("x", "1 1", "1 1", "    example\n"), 1, "more than one solution"),
        (tally("x", "2 2", "2 2", pinning("# #", "# .")), 1, "not the pinned `solution:`"),
        (MALFORMED, 2, "what"),
        (ENDLESS.replace("housed", 'a "A"').replace("alone", 'b "B"'), 3, "no result within"),
    ],
    ids=["multiple", "none", "example", "pin", "malformed", "endless"],
)
def test_a_puzzle_that_is_not_proved_stops_the_book(book, puzzle, status, message):
    paths, words = old_files(), ["--timeout", "1"] * (status == 3)
    assert message in book({"a.pz": document(UNIQUE, puzzle)}, *words, status=status).errors
    assert are_untouched(paths)


def test_a_crash_stops_the_book(book, monkeypatch):
    paths = old_files()
    monkeypatch.setattr(book_proofs, "decide", lambda *_: os._exit(9))
    assert "E0712" in book({"a.pz": document(UNIQUE)}, status=2).errors
    assert are_untouched(paths)


@pytest.mark.parametrize("fault", [PermissionError(13, "Permission denied"), KeyboardInterrupt()])
def test_the_files_are_replaced_together_or_not_at_all(tmp_path, monkeypatch, fault):
    monkeypatch.chdir(tmp_path)
    paths, made = old_files(), pzc.Book(instructions=b"i", puzzles=b"p", solutions=b"s", rounds=())
    paths[2].chmod(0o600)

    def replace(source, target, real=os.replace):
        if target.endswith("solutions.pdf"):
            raise fault
        real(source, target)

    with monkeypatch.context() as patch, pytest.raises((pzc.PzError, KeyboardInterrupt)):
        patch.setattr(os, "replace", replace)
        made.save("out")
    assert are_untouched(paths)
    made.save("out")
    assert [path.read_text() for path in paths] == ["i", "p", "s"]
    assert paths[2].stat().st_mode & 0o777 == 0o600


def test_a_giant_gets_a_larger_sheet_with_its_rules(book):
    giant = tally("giant", " ".join(["0"] * 36), " ".join(["0"] * 36))
    printed = book({"a.pz": document(giant), "book.toml": "example_seconds = 0"})
    assert "in puzzles.pdf, 1 Tally needs a larger sheet: 297 x 420 mm" in printed.errors
    _, page = printed.pages("puzzles")
    assert "Shade cells to fit the totals." in page and page.split().count("0") == 72


def test_each_grid_of_a_whole_round_stands_with_its_own_rules(book):
    text = (ROOT / "corpus/linked/coded-puzzles.pz").read_text(encoding="utf-8")
    printed = book({"a.pz": text, "book.toml": "example_seconds = 0"})
    _, *pages = printed.pages("puzzles")
    (page,) = [page for page in pages if "Nurikabe" in page]
    assert page.count("Nurikabe") >= 2 and "island" in page and page != pages[0]
    assert "larger sheet" not in printed.errors
    for paragraph in rule_paragraphs(pzc.load("cup/a.pz")._model):
        assert paragraph.rpartition(": ")[2][-40:] in " ".join(pages)


def test_a_sheet_has_one_puzzle_or_its_solution(book):
    puzzle = pzc.loads(secret(70003, "Think of three."))
    write(Path("out/puzzle.pdf"), "").write_bytes(pzc.sheet(puzzle))
    Path("out/solved.pdf").write_bytes(pzc.sheet(pzc.solve(puzzle), paper="Letter", timeout=600))
    printed = book({}, status=2)
    (page,), (solved,) = printed.pages("puzzle"), printed.pages("solved")
    assert "Guess the number." in page and "70003" not in page and "70003" in solved


def test_without_the_extra_it_says_what_to_install(book, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    assert "[book]" in book({"a.pz": document(UNIQUE)}, status=2).errors
