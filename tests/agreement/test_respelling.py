"""A rule in other words has the same solutions, and a formula of much the same size."""

from dataclasses import replace
from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from library import FAMILY, ROOT, answers
from respelling import WAYS, for_each_cell, respellings

from pzc.analysis.pipeline import build_graph
from pzc.compiler.data import load_puzzles
from pzc.encoders import Encoding

NAMES = """akari anglers araf battleships cave choco-banana clouds country-road fillomino-small
    heyawake hitori kakuro koburin kropki lits magnets masyu morning-walk nurikabe robotic-walk
    nurikabe-square-islands shikaku shimaguni sign-of-four skyscrapers snake spiral-galaxies
    square-jam star-battle sudoku suguru tapa tasquare tents voxas yajilin yin-yang"""
MOST_SOLUTIONS = 12


@cache
def corpus_text(genre):
    return (ROOT / "corpus" / FAMILY[genre] / f"{genre}.pz").read_text(encoding="utf-8")


def puzzle_of(genre, item=""):
    return load_puzzles(corpus_text(genre) + item)[-1]


@cache
def items(way):
    """The genres that have a rule to respell, each with the items that do so."""
    found = {genre: list(respellings(puzzle_of(genre).genre, way)) for genre in NAMES.split()}
    return {genre: texts for genre, texts in found.items() if texts}


def clauses(puzzle, lazy):
    return len(Encoding(build_graph(puzzle), lazy).clauses)


def without_a_clue(puzzle):
    """So that there may be several solutions to compare."""
    name = next((name for name in puzzle.genre.clues if puzzle.data.get(name)), None)
    kept = {} if name is None else {name: dict(list(puzzle.data[name].items())[1:])}
    return replace(puzzle, data=puzzle.data | kept)


def assert_alike(genre, item, ratio):
    puzzles = puzzle_of(genre), puzzle_of(genre, item)
    for lazy in (True, False):
        sizes = [clauses(puzzle, lazy) for puzzle in puzzles]
        assert max(sizes) <= ratio * min(sizes), item
    assert answers(puzzles[0]) == answers(puzzles[1]) != []
    ours, theirs = (answers(without_a_clue(puzzle), MOST_SOLUTIONS) for puzzle in puzzles)
    assert len(ours) == len(theirs)
    assert len(ours) == MOST_SOLUTIONS or all(answer in theirs for answer in ours)


@pytest.mark.parametrize("way", [*WAYS, for_each_cell], ids=lambda way: way.__name__)
@settings(
    max_examples=15,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(data=st.data())
def test_a_respelled_rule_is_alike(way, data):
    genre = data.draw(st.sampled_from(list(items(way))))
    item = data.draw(st.sampled_from(items(way)[genre]))
    assert_alike(genre, item, 2 if way is for_each_cell else 1.2)


@pytest.mark.parametrize(
    ("genre", "rule", "body"),
    [
        ("shikaku", "one_number", "for r in region: size(placed(number) and r) == 1"),
        ("shikaku", "one_number", "for c in cells: size(region[c] and placed(number)) == 1"),
        (
            "shikaku",
            "one_number",
            "all(1 == count(c in placed(number) for c in r) for r in region)",
        ),
        ("five-cells", "sized", "for r in region: 5 == size(r)"),
        ("sign-of-four", "suits_differ", "for c in cells: distinct(suit[region[c]])"),
    ],
)
def test_spellings_that_are_easy_to_miss(genre, rule, body):
    assert_alike(
        genre, f"    replace rule {rule}:\n        {body}\n", 2 if "in cells" in body else 1.2
    )
