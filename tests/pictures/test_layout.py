"""The page model, which knows a picture's size before any file is written."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from library import puzzles_in
from needs import need_module

from pzc.compiler.data import load_puzzles
from pzc.pictures.layout import lay_out
from pzc.pictures.layout.metrics import UNIT, text_width
from pzc.pictures.scene import build_scene
from pzc.pictures.svg import render

SAMPLES = puzzles_in(Path(__file__).parent / "sampler.pz")


@pytest.mark.parametrize("puzzle", SAMPLES, ids=lambda puzzle: puzzle.title)
def test_blocks_lie_apart_on_a_page_of_the_written_size(puzzle):
    page = lay_out(build_scene(puzzle, puzzle.solution))
    root = ElementTree.fromstring(render(puzzle, puzzle.solution))
    assert (page.width, page.height) == (int(root.get("width")), int(root.get("height")))
    boxes = [(b.x, b.y, b.x + b.width, b.y + b.height) for b in page.blocks]
    for i, (left, top, right, bottom) in enumerate(boxes):
        assert 0 < left < right < page.width and 0 < top < bottom < page.height
        assert not any(
            a < right and left < c and b < bottom and top < d for a, b, c, d in boxes[:i]
        )


@pytest.mark.parametrize("item", ["ill", '"two words"', "W" * 90, '"日本語"'])
def test_a_legend_is_no_wider_than_its_board_and_loses_nothing(item):
    text = f"pz 1\npuzzle:\n board: 1x8\n given w: list(symbol)\n w: {'; '.join([item] * 20)}\n"
    scene = build_scene(load_puzzles(text)[0])
    board, legend = lay_out(scene).blocks
    assert (board.kind, legend.kind) == ("board", "legend")
    assert 0.7 * board.width < legend.width <= board.width
    written = "".join(line.text for line in legend.texts)
    assert written.replace(" ", "") == f"W:{scene.panels[0].legend[0].text}".replace(" ", "")


def test_widths_are_those_of_the_fonts():
    need_module("PIL")
    from PIL import ImageFont

    names = ("DejaVuSans.ttf", "LiberationSans-Regular.ttf")
    try:
        fonts = [ImageFont.truetype(name, 1000) for name in names]
    except OSError:
        pytest.skip("needs the DejaVu and Liberation fonts")
    for character in [*map(chr, range(32, 127)), *"×÷−…↑↗→↘↓↙←↖♠♥♦♣éÖ"]:
        measured = max(font.getlength(character) for font in fonts)
        assert 0 <= text_width(character, 1000) * UNIT - measured + 1e-6 < 21, character
