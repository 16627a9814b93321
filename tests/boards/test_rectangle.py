"""The directly written tables of a plain board are those that follow from its tiles."""

from itertools import product

import pytest

from pzc.compiler.model.boards.rectangle import RectangleBoard
from pzc.compiler.model.boards.square import OFFSETS, SquareBoard

TABLES = "rows columns tiles vertex_set sides edge_between faces_at_edge adjacent touching"


@pytest.mark.parametrize("size", [(1, 1), (1, 4), (3, 1), (2, 2), (3, 5)])
def test_agrees_with_the_general_board(size):
    quick, general = RectangleBoard(*size), SquareBoard(*size)
    for name in [*TABLES.split(), "junctions", "rim", "outside"]:
        assert getattr(quick, name) == getattr(general, name), name
    assert list(quick.ends.items()) == list(general.ends.items())
    places = [*general.cells, *general.vertex_set, *general.edge_set, *general.outside]
    for place, way in product(places, OFFSETS):
        assert quick.step(place, way) == general.step(place, way)
        assert quick.ray(place, way) == general.ray(place, way)
    for a, b in product(places, places):
        assert quick.direction(a, b) == general.direction(a, b)
