import random
from urllib.parse import quote

import pytest

import pzc
from pzc.compiler.load import library_genre, open_text
from pzc.compiler.load.library import library_names
from pzc.formats.puzzlink import read_url, write_url
from pzc.formats.pzprv3 import read_file
from pzc.formats.pzprv3.notation import check_file_lines
from pzc.grammar.diagnostics import PzError
from pzc.grammar.source import Source

NO_BORDERS = "0 0/0 0/0 0 0"
# Each file, with a solver's marks, and the link of its puzzle.
SAME = {
    "nurikabe/2/3/2 # -/+ # .": "nurikabe/3/2/2g.i",
    "sudoku/4/1 . . ./. . . ./. . 2 ./. . . ./. 3 .[1,2,,] ./4 . . ./. . . ./. . . .": (
        "sudoku/4/4/1o2k"
    ),
    "lightup/2/2/- #/+ 1": "akari/2/2/.h1",
    "shakashaka/2/2/5 ./. 1/. 5/2 .": "shakashaka/2/2/.h1",
    "mashu/2/3/f/1 . ./. . 2/1 1/0 0/1 0 -1": "mashu/f/3/2/92",
    "yajilin/2/2/2,1 ./. ./. #/. .": "yajilin/2/2/21c",
    "tapa/2/3/# 1,- +/. . .": "tapa/3/2/ga6j",
    "heyawake/2/3/2/0 1 1/0 1 1/. . ./1 . 2/# . ./. . .": "heyawake/3/2/k012",
    "heyawake/2/3/1 0/1 0/0 0 0/1 2 ./. . ./# . ./. . .": "heyawake/3/2/k012",
    "starbattle/2/3/2/2/0 1 1/0 1 1/. . ./. # .": "starbattle/3/2/2/k0",
    "nonogram/2/3/. . 1 . c2/1 1 # . #/. 1 . + #": "nonogram/3/2/1g2111g",
    "skyscrapers/2/2/. 2 . ./. 1 q2 1/. . . ./. . . .": "skyscrapers/2/2/2k1gg2h",
    "tents/2/2/. 1 ./. 1 A/0 - ./1/0/0 0": "tents/2/2/1h03",
    "kakuro/2/2/0 -1 4/-1 3,0 ./-1 0,0 ./. 3/. 1": "kakuro/2/2/03k.k4",
    "fillomino/2/3/2 . ./. . ./. 2 3/. . ./0 X/1 0/0 2 0": "fillomino/3/2/2k80",
    "statuepark/2/3/1/21o/1 . ./. . 2/. . ./. # #/1": "statuepark/3/2/92/1/21o",
    "pentopia/2/3/t/t/1 . ./. . ./. . ./. . .": "pentopia/t/3/2/1k//t",
    "scrabble/2/2/1 ./. ./. 2/. ./1/AB/0": "scrabble/2/2/1i/1/AB",
    "tentaisho/2/2/1../.../..2/1/0/0 0": "tentaisho/2/2/e1",
    f"haisu/2/3/1 1 5 3/{NO_BORDERS}/. 2 ./. . .": "haisu/3/2/113200g2j",
    "arukone/2/2/dontpassallcell/A ./. A/1/0/0 1": "arukone/e/2/2/1h1",
    "icebarn/2/3/7/12/0 1 0/0 0 0/0 2 0 0/0 0 0 0/2 0 0/0 0 0/0 0 2": "icebarn/3/2/80706/0/5",
}


def read(body, head="pzprv3"):
    return read_file(Source("a.txt", f"{head}/{body}".replace("/", "\n")))


@pytest.mark.parametrize(("body", "link"), SAME.items())
def test_a_file_is_the_puzzle_of_its_link(body, link):
    assert write_url(read(body)) == write_url(read_url(f"https://puzz.link/p?{link}"))


def test_a_block_that_an_old_version_lacks_is_not_taken_from_the_answer():
    body = "wafusuma/2/2/3/./. ./1 2/2 2"
    assert "number" not in read(body).data
    assert len(read(body, "pzprv3.1").data["number"]) == 4


def test_files_links_and_notes(tmp_path):
    text = 'pzprv3\r\nnurikabe\r\n2\r\n3\r\n2 # - \r\n+ # . \r\n\r\ninfo:{\r\n "a": "b/c"\r\n}\r\n'
    for name in ("a.txt", "a.pz"):
        (tmp_path / name).write_text("\ufeff" + text)
    link = "https://puzz.link/p?" + quote("pzprv3/nurikabe/2/3/2 # -/+ # .")
    for puzzle in (*map(pzc.load, (tmp_path / "a.txt", tmp_path / "a.pz", link)), pzc.loads(text)):
        assert pzc.convert(puzzle, "puzzlink").strip() == "https://puzz.link/p?nurikabe/3/2/2g.i"


@pytest.mark.parametrize(
    ("body", "code", "words", "line"),
    [
        ("nurikabe/2/3/2 . .", "E0631", "stops before", 5),
        ("nurikabe/2/3/2 . ./. .", "E0631", "should have 3 items", 6),
        ("nurikabe/2/3/2 . ./. q .", "E0631", "`q` means at r2c2", 6),
        ("nurikabe/x/3", "E0631", "number of rows", 3),
        ("nurikabe/999/3", "E0604", "256", 3),
        ("nurikbe/2/2", "E0602", "nurikbe", 2),
        ("tawa/2/2/0/. ./. .", "E0630", "not from a saved file", 2),
        ("mashu/2/2/q/. ./. .", "E0603", "flag `q`", 5),
        ("ripple/2/3/0 0/0 0/0 0 0/1 . ./. 2 3/4 5 6", "E0631", "lost or extra", 10),
        (f"heyawake/2/3/{NO_BORDERS}/1 2 ./. . .", "E0631", "second clue", 8),
        ("statuepark/2/2/2/21o/!!", "E0631", "bank", 7),
        ("nurikabe/1/1/./pzprv3/nurikabe/1/1/1", "E0631", "second puzzle", 6),
    ],
)
def test_refusals(body, code, words, line):
    with pytest.raises(PzError) as caught:
        read(body)
    found = caught.value.diagnostics[0]
    assert (found.code, found.span.line) == (code, line) and words in found.message


def test_a_variant_and_a_newer_version_are_refused():
    for head, words in (("v:/pzprv3", "variant"), ("pzprv3.9", "version")):
        with pytest.raises(PzError, match=words):
            read("nurikabe/1/1/.", head)


def test_the_lines_of_the_library_are_sound():
    for name in library_names():
        check_file_lines(library_genre(name))


@pytest.mark.parametrize(
    "blocks", ["sheet", "rooms", 'cells(token("{x}", n))', 'cells(token("{},{}", n))', "word(1)"]
)
def test_a_mistake_in_a_line(blocks):
    text = 'pz 1\ngenre g:\n    given n: cell -> int\n    puzzlink "x": number16(n)\n'
    genre = open_text(f'{text}    puzzlink "x", pzprv3: {blocks}\n').genre("g")
    with pytest.raises(PzError) as caught:
        check_file_lines(genre)
    assert caught.value.diagnostics[0].code == "E0610"


def test_damaged_files_give_a_puzzle_or_an_error_with_its_place():
    rng, outcomes = random.Random(1), set()
    pieces = [*"/ .-#0129,q²[", "-1", "-2", "//", "9" * 30, "", "", "f/"]
    for body in rng.choices(list(SAME), k=2000):
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(body.index("/") + 1, len(body) + 1)
            body = body[:at] + rng.choice(pieces) + body[at + rng.randrange(3) :]
        try:
            outcomes.add(bool(read(body).board.cells))
        except PzError as problem:
            outcomes.add(problem.diagnostics[0].code)
            assert problem.diagnostics[0].span
    assert {True, "E0631"} <= outcomes
