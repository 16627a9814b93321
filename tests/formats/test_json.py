"""Solutions as JSON."""

import json

import pytest

from pzc.compiler.data import load_puzzles
from pzc.formats.json import solution_json


def as_json(items, data, size="2x2"):
    lines = [f"board: {size}", *items.split("\n"), "solution:", f"    {data}"]
    (puzzle,) = load_puzzles("pz 1\npuzzle:\n" + "".join(f"    {line}\n" for line in lines))
    return json.loads(json.dumps(solution_json(puzzle, puzzle.solution)))


@pytest.mark.parametrize(
    ("declaration", "data", "kind", "fields"),
    [
        ("cell -> bool", "r2c1; r1c2", "cells", {"cells": [[0, 1], [1, 0]]}),
        ("c in rim -> bool", ".", "cells", {"cells": []}),
        ("vertex -> bool", "r1c1.se", "vertices", {"vertices": [[1, 1]]}),
        ("cell -> 0..3 or none", "r1c2 0", "values", {"rows": [[None, 0], [None, None]]}),
        (
            'cell -> ["C", "B"] or none',
            "r1c1 C",
            "values",
            {"rows": [[3, None], [None, None]], "symbols": ["A", "B", "C"]},
        ),
        (
            'cell -> ["sun", "A"] or none',
            "r1c1 A; r2c2 sun",
            "values",
            {"rows": [[2, None], [None, 1]], "symbols": ["sun", "A"]},
        ),
        ("partition", "[r2c2]; [r1c1 r1c2 r2c1]", "regions", {"rows": [[0, 0], [0, 1]]}),
        (
            "lines(cells or outside)",
            "top2-r1c2-right1",
            "links",
            {"pairs": [[[-1, 1], [0, 1]], [[0, 1], [0, 2]]]},
        ),
        ("lines(vertices)", "r1c1.ne-r1c1.nw", "edges", {"pairs": [[[0, 0], [0, 1]]]}),
        (
            "edge -> bool",
            "r1c1/r1c2; r2c1/n",
            "edges",
            {"pairs": [[[0, 1], [1, 1]], [[1, 0], [1, 1]]]},
        ),
        (
            "edge -> bool\nlook x: links",
            "r1c1/r1c2; r1c1/n",
            "links",
            {"pairs": [[[-1, 0], [0, 0]], [[0, 0], [0, 1]]]},
        ),
        ('k in ["A", "B"] -> 1..2', "B 1; A 2", "entries", {"entries": [["A", 2], ["B", 1]]}),
        ("side -> bool", "top 1", "set", {"members": [{"side": [-1, 0, "os"]}]}),
        ("cell", "r1c2", "value", {"value": {"cell": [0, 1]}}),
        ("1..5", "4", "value", {"value": 4}),
    ],
)
def test_each_kind(declaration, data, kind, fields):
    assert as_json(f"answer x: {declaration}", f"x: {data}") == {"x": {"kind": kind, **fields}}


def test_shows_are_given_and_hidden_layers_are_not():
    items = "answer x: cell -> bool\nhidden y: 1..2\nshow n at cell = if x[cell] then 7 else none"
    found = as_json(items, "x: r1c1")
    assert list(found) == ["x", "n"]
    assert found["n"] == {"kind": "values", "rows": [[7, None], [None, None]]}


def test_crossings_tell_answers_apart():
    straight, bent = (
        as_json("answer x: lines(cells, twice: cells)", f"x: {paths}", "3x3")["x"]
        for paths in ("r1c2-r2c2-r3c2; r2c1-r2c2-r2c3", "r1c2-r2c2-r2c1; r3c2-r2c2-r2c3")
    )
    assert straight["pairs"] == bent["pairs"]
    assert (straight["crossings"], bent["crossings"]) == ([[[1, 1], [2, 1]]], [[[1, 1], [1, 0]]])


def test_the_layers_of_grids_carry_their_names():
    text = "pz 1\npuzzle:\n    grid west is latin-square:\n        board: 1x1\n"
    (puzzle,) = load_puzzles(text + "        solution:\n            digit: r1c1 1\n")
    assert solution_json(puzzle, puzzle.solution) == {
        "west.digit": {"kind": "values", "rows": [[1]]}
    }


def test_the_kind_follows_the_look_in_force_however_it_is_spelled():
    def kind(looks):
        return as_json(f"answer x: edge -> bool\n{looks}", "x: r1c1/r1c2")["x"]["kind"]

    assert kind("look x: (links)") == kind("look x: links (red)") == "links"
    assert kind("look x: borders") == "edges"
