import io
import re
import struct
import sys
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pytest
from needs import need_module

from pzc.compiler.data import load_puzzles
from pzc.grammar.diagnostics import PzError
from pzc.pictures import svg

HERE = Path(__file__).parent
SAMPLES = {p.title: p for p in load_puzzles((HERE / "sampler.pz").read_text(encoding="utf-8"))}
NS = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize("title", SAMPLES)
def test_all_text_lies_on_the_page(title):
    root = ElementTree.fromstring(svg.render(SAMPLES[title], SAMPLES[title].solution))
    assert root.findall(f"{NS}g/{NS}g/{NS}text")
    for block in root.findall(NS + "g"):
        left, top = map(int, re.findall(r"-?\d+", block.get("transform")))
        for text in block.iter(NS + "text"):
            assert 0 < left + int(text.get("x")) < int(root.get("width"))
            assert 0 < top + int(text.get("y")) < int(root.get("height"))


def test_text_from_a_file_stays_text():
    (puzzle,) = load_puzzles(
        'pz 1\npuzzle "</title><script>":\n    board: 1x1\n    given w: list(symbol)\n'
        '    given s: cell -> symbol\n    w: "<b>&amp;"\n    s: r1c1 "<a/>"\n'
    )
    puzzle.title += "\x01"
    root = ElementTree.fromstring(svg.render(puzzle))
    assert root.findtext(NS + "title") == "</title><script>\\x01"
    assert [node.text for node in root.iter(NS + "text")] == ["<a/>", "W: <b>&amp;"]


def test_an_empty_sudoku_is_small():
    (puzzle,) = load_puzzles("pz 1\npuzzle is sudoku:\n    board: 9x9\n")
    assert len(svg.render(puzzle)) < 1000


def test_png_has_twice_the_pixels():
    need_module("resvg_py")
    picture = svg.render(SAMPLES["clues"])
    root, png = ElementTree.fromstring(picture), svg.to_png(picture)
    assert png.startswith(b"\x89PNG")
    assert struct.unpack(">II", png[16:24]) == tuple(
        2 * int(root.get(x)) for x in ("width", "height")
    )


def test_png_without_the_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(PzError) as caught:
        svg.to_png("<svg/>")
    (found,) = caught.value.diagnostics
    assert (found.code, found.message) == ("E0791", "writing PNG needs the `png` extra")
    assert "pzc[png]" in found.help[0]


def refusal(picture):
    need_module("resvg_py")
    with pytest.raises(PzError) as caught:
        svg.to_png(picture)
    return caught.value.diagnostics[0].code, caught.value.diagnostics[0].message


def with_word(word):
    text = f'pz 1\npuzzle:\n board: 1x1\n given w: list(symbol)\n w: "{word}"\n'
    return svg.render(load_puzzles(text)[0])


def test_png_without_fonts_is_an_error(monkeypatch):
    need_module("resvg_py")
    import resvg_py

    bare = partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", bare)
    assert refusal(with_word("12")) == ("E0793", "no font is installed for the picture's text")


def test_png_names_a_character_that_no_font_has():
    code, message = refusal(with_word("é\U00012031"))  # cuneiform
    assert (code, message[-9:]) == ("E0793", "(U+12031)")


def test_an_oversized_png_is_refused():
    assert (
        refusal('<svg xmlns="http://www.w3.org/2000/svg" width="60000" height="60000"/>')[0]
        == "E0792"
    )


@pytest.mark.parametrize("word", ["W" * 60, "ЩЖ" * 30, "m0@" * 20, "WOW, " * 20])
def test_no_text_is_clipped_at_the_edge(word):
    need_module("resvg_py")
    from PIL import Image

    page = Image.open(io.BytesIO(svg.to_png(with_word(word)))).convert("L")
    assert page.crop((page.width - 4, 0, page.width, page.height)).getextrema() == (255, 255)
