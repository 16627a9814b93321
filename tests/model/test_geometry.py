"""The geometry built-ins give a value or an author's error for any arguments, on any board."""

from itertools import product
from random import Random

import pytest

from pzc.compiler.model import geometry
from pzc.compiler.model.boards import KINDS, make_board
from pzc.compiler.model.builtins import BUILTINS
from pzc.compiler.model.values import UNKNOWN, Bag, Drawing, GridName, Partition, Place
from pzc.grammar.diagnostics import PzError

CELL = Place(0, 0)
ODD = [True, 0, 2, -1, "n", "se", "x", "", "all", UNKNOWN, (), (CELL, 1), (CELL, None)]
ODD += [frozenset({CELL, Place(0, 1)}), Bag((1,)), Partition(()), Drawing(frozenset()), {}]
ODD += [GridName(0, "a"), CELL.second_pass]
# Places and shapes may come from another grid, whose board is larger and of another kind.
for other in ("square", "hex", "triangle", "cube"):
    larger = make_board(other, 5, 5)
    for places in (larger.cell_set, larger.edge_set, larger.vertex_set):
        ODD += [min(places), max(places)]
    ODD += [] if larger.closed else [min(larger.outside), max(larger.outside)]
    ODD += [geometry.piece(larger, "##/#.")] if larger.lattice else []
ODD.append(Place(0, 0, "v").second_pass)


@pytest.mark.parametrize("kind", KINDS)
def test_no_arguments_cause_a_python_error(kind):
    board, random = make_board(kind, 3, 3), Random(1)
    for name, function in geometry.FUNCTIONS.items():
        cases = list(product(ODD, repeat=min(2, len(BUILTINS[name].parameters))))
        for case in cases:
            rest = random.choices(
                [False, CELL, *ODD[:6]], k=len(BUILTINS[name].parameters) - len(case)
            )
            try:
                function.compute(board, *case, *rest)
            except PzError as refusal:
                assert refusal.diagnostics[0].code in ("E0501", "E0502", "E0503")


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("neighbours", [3], "expected a place, but found a number"),
        ("neighbours", [Place(4, 0)], "the cell at row 5, column 1 is not on this board"),
        ("corners", [Place(0, 0, "v")], "expected a cell or an edge, but found a vertex"),
        ("step", [CELL, CELL], "expected a direction, but found a cell"),
        ("opposite", ["up"], 'expected a direction, but found "up"'),
        ("placements", [frozenset()], "expected a shape, but found a set"),
    ],
)
def test_a_mismatch_says_what_was_wanted(name, arguments, message):
    with pytest.raises(PzError) as caught:
        geometry.FUNCTIONS[name].compute(make_board("square", 3, 3), *arguments)
    assert caught.value.diagnostics[0].message == message
