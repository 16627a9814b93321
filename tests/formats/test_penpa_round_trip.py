"""A link that pzc writes reads back as the same puzzle."""

import pytest
from library import ROOT, corpus_of, puzzles_in
from meanings import meaning

from pzc.formats.penpa import write_link
from pzc.formats.penpa.reading import read_link
from pzc.grammar.diagnostics import PzError


def test_the_corpus_reads_back():
    read, refused, misread = 0, [], []
    for path in sorted(ROOT.glob("corpus/*/*.pz")):
        for puzzle in puzzles_in(path):
            try:
                link = write_link(puzzle)
            except PzError:
                continue
            try:
                found = read_link(link, puzzle.genre)
            except PzError:
                refused.append(path.stem)
                continue
            read += 1
            if any(meaning(found, x) != meaning(puzzle, x) for x, _ in puzzle.with_grids()):
                misread.append(path.stem)
    assert misread == []
    assert refused == []
    assert read > 500


@pytest.mark.parametrize(
    "name",
    [
        *("sudoku", "nurikabe", "masyu", "slitherlink", "fillomino", "yajilin", "hashi"),
        *("akari", "battleships", "slant", "shakashaka", "yin-yang", "icebarn", "lollipops"),
        "tents-quad",
    ],
)
def test_the_answer_check_becomes_the_pinned_solution(name):
    puzzle = corpus_of(name)[0]
    found = read_link(write_link(puzzle, puzzle.solution), puzzle.genre)
    layers = {p + n: x for p, part in puzzle.with_grids() for n, x in part.genre.layers.items()}
    assert found.solution == {
        n: x for n, x in puzzle.solution.items() if layers[n].role == "answer"
    }
