"""The library's genres and the corpus, as an editor would print them."""

import re
from dataclasses import replace
from itertools import takewhile

import pytest
from library import ROOT, corpus_of, puzzles_in

from pzc.compiler.load import library_genre, library_names
from pzc.compiler.model.styles import read_labels, read_looks
from pzc.pictures.hues import lettered_hues
from pzc.pictures.layout import lay_out
from pzc.pictures.layout.metrics import UNIT, text_width
from pzc.pictures.scene import build_scene

FOLDERS = sorted({path.parent.name for path in ROOT.glob("corpus/*/*.pz")})
PLACES = ("cell", "side", "partition", "lines")


def test_whatever_has_no_place_on_the_board_has_a_label():
    bare = set()
    for genre in map(library_genre, library_names()):
        labels, looks = read_labels(genre), read_looks(genre)
        for name, layer in genre.layers.items():
            is_placed = layer.domain or layer.type.kind in PLACES or name in looks
            if layer.role != "hidden" and not (is_placed or name in labels):
                bare.add((layer.span.source.name, name))
    assert bare == set()


@pytest.fixture(scope="module", params=FOLDERS)
def solved(request):
    """Each puzzle of one folder of the corpus, with the scene of its solution."""
    paths = sorted(ROOT.glob(f"corpus/{request.param}/*.pz"))
    return [(x, build_scene(x, x.solution)) for path in paths for x in puzzles_in(path)]


def test_no_legend_or_heading_shows_a_name_from_the_code(solved):
    bare = set()
    for puzzle, scene in solved:
        parts = dict(puzzle.with_grids())
        for panel in scene.panels:
            genre = parts[panel.title + "." * bool(panel.title)].genre
            for caption in panel.captions():
                is_worded = caption.name in (*read_labels(genre), "outwards")
                if not is_worded or re.search(r"_|\b(yes|main|anti)\b", caption.line):
                    bare.add((genre.name, caption.line))
            bare |= {(genre.name, x.line) for x in lettered_hues(panel)[1] if "(" in x.line}
            if re.search(r"_|^[A-Z]{2}$|[a-z][0-9]", panel.heading):
                bare.add((genre.name, panel.heading))
    assert bare == set()


def text_boxes(page):
    """In pixels: left, top, right and bottom, at the height of a digit."""
    for block in page.blocks:
        for text in block.texts:
            x, y = (start + UNIT * at for start, at in zip(block.origin, text.spot))
            across, down = text_width(text.text, text.size) * UNIT / 2, 0.36 * text.size
            across, down = (down, across) if text.turn % 180 else (across, down)
            x += across * text.start
            yield x - across, y - down, x + across, y + down, text.text


def test_no_text_is_clipped_or_lies_on_another(solved):
    faults = set()
    for puzzle, scene in solved:
        page = lay_out(scene)
        boxes = sorted(text_boxes(page))
        for i, (left, top, right, bottom, text) in enumerate(boxes):
            if min(left, top, page.width - right, page.height - bottom) < 0 or text == "…":
                faults.add((puzzle.genre.name, text))
            for other in takewhile(lambda box, end=right - 1: box[0] < end, boxes[i + 1 :]):
                if other[1] < bottom - 1 and top + 1 < other[3]:
                    faults.add((puzzle.genre.name, text, other[4]))
    assert sorted(faults) == []


@pytest.mark.parametrize("name", ["walk-2025", "fish-and-ships"])
def test_pieces_are_solved_assembled(name):
    puzzle = corpus_of(name)[0]
    apart, together = (build_scene(puzzle, x).panels for x in (None, puzzle.solution))
    assert not any(panel.offset for panel in apart)
    assert len({panel.offset for panel in together if panel.grid} - {None}) == len(puzzle.grids)


@pytest.mark.parametrize("name", [x for x in library_names() if x.endswith("-quad")])
def test_nothing_stands_between_quadrants(name):
    blocks = lay_out(build_scene(corpus_of(name)[0])).blocks
    bottom = max(block.bottom for block in blocks if block.kind == "board")
    assert all(block.kind == "board" or block.y > bottom for block in blocks)


def test_a_directed_band_shows_its_start():
    puzzle = corpus_of("sudoku-big-bands")[0]
    for directed in (False, True):
        (panel,) = build_scene(replace(puzzle, data=puzzle.data | {"directed": directed})).panels
        starts = {band[0] for band in puzzle.data["band"] if directed}
        assert {mark.place for mark in panel.marks if mark.form == "circle"} == starts
