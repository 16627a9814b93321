"""The marks of a puzzle's picture read back as its entries, or the reader says what is left."""

from dataclasses import replace

import pytest
from library import FAMILY, ROOT, corpus_of, puzzles_in
from meanings import meaning

from pzc.compiler.model.values import Place
from pzc.pictures.contents import Contents, parts
from pzc.pictures.marks import Mark
from pzc.pictures.panels import draw_panel
from pzc.pictures.reading import read_marks


def drawn_and_read(puzzle, prefix, part, extra=()):
    panel = draw_panel(Contents(puzzle, None, False), prefix, part)
    drawn = {mark.name for mark in panel.marks} - {name for name, _ in panel.listed}
    blank = replace(part, data={name: x for name, x in part.data.items() if name not in drawn})
    grid = prefix[:-1]
    draft = replace(puzzle, grids=puzzle.grids | {grid: blank}) if grid else blank
    marks = [mark._replace(name="", key=None) for mark in panel.marks]
    return read_marks(draft, [*marks, *extra], panel.legend, grid)


@pytest.mark.parametrize("family", sorted(set(FAMILY.values()) - {"common", "linked"}))
def test_no_entry_is_misread_in_silence(family):
    whole = 0
    for path in sorted(ROOT.glob(f"corpus/{family}/*.pz")):
        for puzzle in puzzles_in(path):
            for prefix, part in parts(puzzle):
                found = drawn_and_read(puzzle, prefix, part)
                if found.is_whole:
                    assert meaning(found.puzzle, prefix) == meaning(puzzle, prefix), path.name
                    whole += 1
    assert whole


@pytest.mark.parametrize("name", ["sudoku", "tapa", "yajilin", "heyawake", "skyscrapers", "masyu"])
def test_a_classic_is_read_whole(name):
    puzzle = corpus_of(name)[0]
    found = drawn_and_read(puzzle, "", puzzle)
    assert (found.puzzle.data, found.unread, found.missing) == (puzzle.data, [], [])


def test_a_mark_that_means_nothing_is_reported():
    puzzle = corpus_of("sudoku")[0]
    star = Mark("symbol", (Place(0, 0, "c"),), "star")
    assert drawn_and_read(puzzle, "", puzzle, [star]).unread == [star]
