"""Completion, hover and definition. `‸` is the cursor, and most of these texts do not parse."""

import os
from pathlib import Path

import pytest

from pzc.compiler.load import library_genre, library_names, library_path
from pzc.lsp.files import Files, source_of
from pzc.lsp.lookup import completions, meaning
from pzc.lsp.positions import Positions
from pzc.lsp.scopes import Scopes

SUDOKU = "genre a extends sudoku:\n    "
LINKED = "genre a:\n    grid left is masyu\n    grid right is sudoku\n"


def at_cursor(ask, text):
    text = "pz 1\n" + text
    source = source_of(os.path.abspath("a.pz"), text.replace("‸", ""))
    return ask(Files(), source, text.index("‸"))


@pytest.mark.parametrize(
    ("text", "offered", "withheld"),
    [
        ("‸", "genre puzzle import", "rule masyu"),
        ('genre mine\npuzzle "x" is ‸', "mine masyu", "rule count"),
        ('puzzle "x" is ma‸\n    board: 3x3', "masyu", "board"),
        ("genre a extends masyu, ‸", "stars", "count"),
        ("genre a ‸", "extends", "masyu"),
        ("puzzle is masyu:\n    board: 3x3\n    ‸", "pearl board solution", "loop count"),
        ("puzzle is masyu:\n    pe‸\n    board: 3x3", "pearl", "loop"),
        ("puzzle is masyu:\n    solution:\n        ‸", "loop", "pearl rule"),
        (LINKED + "puzzle is a:\n    grid left:\n        ‸", "pearl", "box_height"),
        (LINKED + "puzzle is a:\n    grid ‸", "left right", "pearl"),
        (LINKED + "    rule r: right.‸", "digit rows", "pearl"),
        ("puzzle is masyu:\n    ‸", "author points notes example key", "loop"),
        ("puzzle is masyu:\n    key row 2, ‸", "row column", "loop"),
        (SUDOKU + 'key "the digits" at line = ‸', "line digit", "author"),
        (SUDOKU + "drop ‸", "box", "count"),
        (SUDOKU + "replace rule ‸", "box", "digit"),
        (SUDOKU + "drop box_height\n    rule r: ‸", "digit", "box_height"),
        (SUDOKU + "look digit: ‸", "circle red", "count"),
        (SUDOKU + "look ‸", "digit board", "circle"),
        (SUDOKU + "rule r: count(‸", "digit regions cells count last not", "box masyu"),
        (SUDOKU + "rule r: obeys sudoku without ‸", "box", "count"),
        ("def f(p, q = 1):\n    let m = 1\n    for x, y in p:\n        ‸", "p q m x y", "n"),
        ("def f(p):\n    let m = 1\n    ‸\n    let n = 2", "p m", "n"),
        ("def f = all(x for x in cells) and any(‸ for y in cells)", "y", "x"),
        ("def f = scan(cells, 0, (s, t) => ‸", "s t", "x"),
        (SUDOKU + "clue c at p in cells = 1\n    read c: ‸", "written actual p", "x"),
        ("genre a extends b\ngenre b extends a:\n    def d = 1\n    rule r: ‸", "d", "x"),
    ],
)
def test_completion(text, offered, withheld):
    names = {symbol.name for symbol in at_cursor(completions, text).symbols}
    assert set(offered.split()) <= names
    assert names.isdisjoint(withheld.split())


@pytest.mark.parametrize(
    "text",
    [
        "# this is ‸",
        'puzzle "it is ‸',
        "puzzle is masyu:\n    pearl: r1c1 ‸",
        "puzzle is masyu:\n    pearl:\n        ‸",
        SUDOKU + "rule ‸",
    ],
)
def test_nothing_is_offered_in_prose_or_data_or_for_a_new_name(text):
    assert at_cursor(completions, text).symbols == []


@pytest.mark.parametrize(
    ("text", "signature", "about", "file"),
    [
        (SUDOKU + "drop b‸ox", "rule box", "No number repeats in a box", "sudoku.pz"),
        (SUDOKU + 'rule my-r‸ule "One" "two": true', "rule my-rule", "One two", "a.pz"),
        ("genre sudoku extends sud‸oku", "genre sudoku extends latin-square", "boxes", "sudoku.pz"),
        ("puzzle is sudoku:\n    box_h‸eight: 2", "given box_height: int", "A box", "sudoku.pz"),
        ("def f = numb‸ered(cells)", "def numbered(xs)", "after its index", "prelude.pz"),
        ("def size = 1\ndef f = si‸ze(cells)", "size(", "Built-in", None),
        ("def size = 1\ndef f = cells.si‸ze", "size(", "Built-in", None),
        ("def size = 1\ndef f = 2-si‸ze", "def size", "", "a.pz"),
        (SUDOKU + "look digit: blo‸ck", "block(colour)", "A black cell", None),
    ],
)
def test_meaning(text, signature, about, file):
    word, symbol = at_cursor(meaning, text)
    assert symbol.signature.startswith(signature) and about in symbol.about
    assert (symbol.span and symbol.span.source.name) == file
    assert word.text == symbol.name


def test_a_local_leads_to_the_nearest_binding():
    _, symbol = at_cursor(meaning, "def f(x) = all(x for x in cells) and any(‸x for x in rows)")
    assert symbol.span.source.text[symbol.span.start :] == "x in rows)"


def test_outlines_agree_with_the_loader_on_the_library():
    scopes, empty = Scopes(Files()), source_of(os.path.abspath("a.pz"), "")
    for name in library_names():
        genre, found = library_genre(name), scopes.of_block(scopes.genre(name, empty))
        loaded = {*genre.layers, *genre.clues, *genre.defs, *genre.grids}
        outlined = {each.name for each in found if each.space in ("value", "function")}
        weak = {each.removeprefix("base_") for _, each in genre.weak}
        assert {each for each in loaded if not each.startswith("base_")} <= outlined, name
        assert outlined - loaded <= weak | {each.name for each in found if is_weak(each)}, name


def is_weak(symbol):
    """The loader leaves out a weak item when something that it uses is dropped."""
    return symbol.span.source.text.splitlines()[symbol.span.line - 1].split()[0] == "weak"


def test_every_cut_of_a_file_can_be_asked_about():
    text, files = Path(library_path("sudoku")).read_text(), Files()
    for offset in range(0, len(text), 7):
        source = source_of(os.path.abspath("a.pz"), text[:offset])
        word = completions(files, source, offset).word
        assert word.start <= offset == word.end
        found = meaning(files, source, offset)
        assert found is None or found[0].end == offset


def test_positions():
    raw = "\ufeffa😀b\r\nc\u2028d\re"
    positions = Positions(raw, lambda text: len(text.encode("utf-16-le")) // 2)
    text = source_of("a.pz", raw).text
    for letter, place in {"a": (0, 1), "b": (0, 4), "c": (1, 0), "d": (1, 2), "e": (2, 0)}.items():
        assert positions.position(text.index(letter)) == place
        assert positions.offset(*place) == text.index(letter)
    assert (positions.offset(0, 99), positions.offset(99, 0)) == (3, len(text))
