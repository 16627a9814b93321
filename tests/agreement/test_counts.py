"""Clueless boards have the numbers of solutions that are known for them."""

import pytest
from brute_force import searched
from sketches import board

from pzc.compiler.load import library_genre
from pzc.compiler.model.genre import Puzzle


@pytest.mark.parametrize("lazy", [True, False], ids=["lazy", "static"])
@pytest.mark.parametrize(
    ("genre", "size", "count"),
    [
        ("slitherlink", "3x3", 213),
        ("slitherlink", "4x4", 9349),
        ("sudoku", "4x4", 288),
        ("skyscrapers", "4x4", 576),
        ("fillomino", "3x3", 445),
    ],
)
def test_count(genre, size, count, lazy):
    assert len(searched(Puzzle("", library_genre(genre), board(size), {}), lazy)) == count
