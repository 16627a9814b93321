"""Solving a round's grids first fixes only those that are unique, and loses no solution."""

import pytest
from library import answers

import pzc
from pzc.analysis import feeders
from pzc.analysis.verdict import count_solutions, searching

ROUND = """pz 1
puzzle:
    board: 1x2
    answer shaded: cell -> bool
    grid Fixed is fillomino:
        number:
            | 2 . 1
    grid Loose is simple-loop:
        board: 3x4
    grid Free:
        answer shaded: cell -> bool
    rule link: {link}
"""


def linked_by(link):
    return pzc.loads(ROUND.format(link=link))._model


def test_only_a_unique_grid_is_settled():
    puzzle = linked_by("all(Free.shaded[cells])")
    assert feeders.has_feeders(puzzle)
    assert not feeders.has_feeders(puzzle.grids["Fixed"])
    with searching(feeders.without_host(puzzle)) as search:
        assert [list(answer) for answer in feeders.settled_grids(search)] == [["Fixed.region"]]


@pytest.mark.parametrize(
    ("link", "expected"),
    [("true", 32), ("shaded == Free.shaded", 8), ("size(Fixed.region) == 3", 0)],
)
def test_no_solution_is_lost(link, expected):
    puzzle = linked_by(link)
    assert count_solutions(puzzle) == len(answers(puzzle, limit=100)) == expected
