"""The library's genres and the corpus, as an editor would print them."""

import re

import pytest
from library import ROOT, corpus_of, puzzles_in

from pzc.compiler.load import library_genre, library_names
from pzc.compiler.model.styles import read_labels, read_looks
from pzc.pictures.layout import lay_out
from pzc.pictures.scene import build_scene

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


@pytest.mark.parametrize("folder", sorted({path.parent for path in ROOT.glob("corpus/*/*.pz")}))
def test_no_legend_or_heading_shows_a_name_from_the_code(folder):
    bare = set()
    for puzzle in (x for path in sorted(folder.glob("*.pz")) for x in puzzles_in(path)):
        parts = dict(puzzle.with_grids())
        for panel in build_scene(puzzle, puzzle.solution).panels:
            genre = parts[panel.title + "." * bool(panel.title)].genre
            for caption in panel.captions():
                is_worded = caption.name in (*read_labels(genre), "outwards")
                if not is_worded or re.search(r"_|\b(yes|main|anti)\b", caption.line):
                    bare.add((genre.name, caption.line))
            if re.search(r"_|^[A-Z]{2}$|[a-z][0-9]", panel.heading):
                bare.add((genre.name, panel.heading))
    assert bare == set()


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
