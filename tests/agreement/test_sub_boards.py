"""`obeys G on S` means G on a board whose other cells are holes, for every way to read a board."""

from itertools import combinations

import pytest
from brute_force import assert_claim_agrees
from sketches import board, sketch

from pzc.compiler.evaluate import Evaluation

BOARDS = ["2x3", "3x2 -21", "hex 2x2", "triangle 1x4", "polar 2x3 -11 -22"]
SQUARE = BOARDS[:2]
HELPERS = """
def mark(p) = if p == none then 0 else 2 * row(p) + column(p)
def marks(places) = sum(mark(p) for p in places)
def nested(lists) = sum(1 + marks(places) for places in lists)
"""
# Each is a number that tells what a built-in gives, and the boards on which to try it.
MEASURES = {
    "marks(rim)": BOARDS,
    "marks(cells) + marks(vertices) + marks(edges)": BOARDS,
    "size(outside) + nested(ray(s) for s in outside)": BOARDS,
    "nested(neighbours(s) + cells_at(s) for s in outside)": BOARDS,
    "nested(neighbours(v) for v in vertices)": BOARDS,
    "nested(sides(v) for v in vertices)": BOARDS,
    "nested(cells_at(p) for p in vertices or edges)": BOARDS,
    "nested(neighbours(c) + surrounding(c) + around(c) + sides(c) for c in cells)": BOARDS,
    "nested(rows) + nested(lines) + marks(rows[1])": BOARDS,
    "nested(adjacent) + nested(touching) + nested(junctions)": BOARDS,
    "nested(borders(groups(rim))) + nested(within(groups(cells)))": BOARDS,
    "marks(side_of(c, d) for c in cells for d in directions)": SQUARE,
    "nested(columns) + nested(boxes(1, 1)) + nested(blocks(1, 2))": SQUARE,
    "nested(ray(p, d) for p in cells or vertices for d in directions)": SQUARE,
    'nested(ray(p, "s", over_holes: true) for p in cells or vertices)': SQUARE,
    'marks(step(v, "e") for v in vertices)': SQUARE,
    "marks(edge_between(a, b) for a, b in pairs(vertices))": SQUARE,
    "marks(midpoint(a, b) for a, b in pairs(cells))": SQUARE,
    "marks(mirror(c, first(cells)) for c in cells)": SQUARE,
    'nested(placements(piece("##")))': SQUARE,
    "size(groups(vertices)) + 10 * acyclic(set(v for v in vertices if column(v) != 1))": SQUARE,
    "connected(set(v for v in vertices if column(v) == 2))": SQUARE,
    'reaches(cells or outside, [s for s in outside if facing(s) == "s"])': SQUARE,
    "reaches(cells or top_and_left, [c for c in cells])": SQUARE,
    "sum(span[r] for r in rows) + sum(span[rows]) + count(heavy[k] for k in columns)": SQUARE,
}
ITEMS = """
given heavy: column -> bool = true
clue span at row = size(row)
"""


def parts(cells):
    return [frozenset(kept) for n in range(1, len(cells) + 1) for kept in combinations(cells, n)]


def inner(measure, wanted):
    items = "".join(f"    {line}\n" for line in ITEMS.strip().split("\n"))
    return f"{HELPERS}\ngenre inner:\n{items}    rule r: ({measure}) == {wanted}\n"


def with_holes(whole, kept, measure):
    holed = whole.with_holes(whole.tile_set - kept)
    puzzle = sketch(holed, ITEMS, f"show value = 0 + ({measure})", before=HELPERS)
    return Evaluation(puzzle, {}).shown()["value"]


@pytest.mark.parametrize("measure", MEASURES)
def test_the_evaluator_sees_holes(measure):
    for whole in map(board, MEASURES[measure]):
        values = {kept: with_holes(whole, kept, measure) for kept in parts(whole.cells)}
        hosts = {
            value: sketch(
                whole,
                "uses inner\nanswer S: cell -> bool\nrule r: obeys inner on S",
                before=inner(measure, value),
            )
            for value in set(values.values())
        }
        for kept, value in values.items():
            assert Evaluation(hosts[value], {"S": kept}).holds(), (whole.kind, sorted(kept))


@pytest.mark.parametrize("measure", MEASURES)
def test_the_encoding_agrees(measure):
    whole = board("2x2")
    values = {with_holes(whole, kept, measure) for kept in parts(whole.cells)}
    for value in sorted(values)[:: max(1, len(values) // 2)]:
        host = "uses inner\nanswer S: cell -> bool"
        true, _ = assert_claim_agrees(whole, host, "obeys inner on S", before=inner(measure, value))
        assert true
