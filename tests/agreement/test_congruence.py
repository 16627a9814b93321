"""Shapes of groups compare alike in the lazy form, the static form and the evaluator."""

from itertools import compress, product

import pytest

from pzc.analysis.search import Search
from pzc.backends import open_solver
from pzc.compiler.data import load_puzzles
from pzc.compiler.evaluate import Evaluation
from pzc.encoders.region_shape import congruence

ON_CELLS = "answer S: cell -> bool\n    def G = groups(S)\n    def H = groups(not S)"
# Links that may be missing inside a group, so that a square block is a group in five ways.
ON_LINKS = """answer S: (a, b) in adjacent -> bool
    def G = groups(cells, by: [pair for pair in adjacent if S[pair]])
    def H = groups(cells, by: [pair for pair in adjacent if not S[pair]])"""


@pytest.mark.parametrize("operator", ["==", "!="])
@pytest.mark.parametrize("under", ["shifts", "turns", "all"])
@pytest.mark.parametrize(
    ("board", "layers"),
    [
        ("2x4", ON_CELLS),
        ("2x3", ON_LINKS),
        ("hex 2x3", ON_CELLS),
        ("triangle 2x3", ON_CELLS),
        ("quartered 1x7", ON_CELLS),
    ],
    ids=["cells", "links", "hex", "triangle", "quartered"],
)
def test_finds_just_the_answers_that_the_evaluator_accepts(
    monkeypatch, board, layers, under, operator
):
    monkeypatch.setattr(congruence, "SPELLED_AT_ONCE", 1)
    [puzzle] = load_puzzles(
        f"""pz 1
puzzle:
    board: {board}
    {layers}
    def form(g) = shape(g, under: "{under}")
    rule compared: form(G[first(cells)]) {operator} form(H[last(cells)])
"""
    )
    keys = list(Evaluation(puzzle, {}).keys("S"))
    sets = [frozenset(compress(keys, bits)) for bits in product((0, 1), repeat=len(keys))]
    expected = {S for S in sets if not Evaluation(puzzle, {"S": S}).violations()}
    assert 0 < len(expected) < len(sets)
    for lazy in (True, False):
        search = Search(puzzle, open_solver(), lazy=lazy)
        assert {solution["S"] for solution in iter(search.next, None)} == expected
