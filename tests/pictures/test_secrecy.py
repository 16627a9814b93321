"""Nothing that is made for solvers depends on the solution."""

import random
from dataclasses import replace

import pytest
from library import ROOT, puzzles_in

from pzc.compiler.data import load_puzzles
from pzc.compiler.model.values import Drawing, Partition
from pzc.formats.penpa import write_link
from pzc.grammar.diagnostics import PzError
from pzc.pictures import svg, terminal
from pzc.pictures.contents import parts


def unpinned(puzzle):
    grids = {name: unpinned(grid) for name, grid in puzzle.grids.items()}
    return replace(puzzle, grids=grids, solution=None)


def spoiled(value, chance):
    """Another value of the same type, with fewer symbols and no crossing."""
    if isinstance(value, Drawing):
        return Drawing(frozenset())
    if isinstance(value, Partition):
        return Partition.of([cell] for part in value.parts for cell in part)
    if isinstance(value, dict):
        return {key: value[key] for key in chance.sample(list(value), min(len(value), 1))}
    return frozenset() if isinstance(value, frozenset) else value


def visible(puzzle, solution=None):
    """All of a link but its check; or else its refusal."""
    try:
        return write_link(puzzle, solution).partition("&a=")[0]
    except PzError as refusal:
        return refusal.diagnostics[0].message


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("corpus/*/*.pz")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_in_the_corpus(path):
    for puzzle in puzzles_in(path):
        draft, chance = unpinned(puzzle), random.Random(0)
        solution = {
            prefix + name: value
            for prefix, part in parts(puzzle)
            for name, value in (part.solution or {}).items()
        }
        other = {name: spoiled(value, chance) for name, value in solution.items()}
        assert other != solution or not any(isinstance(x, tuple | dict) for x in other.values())
        for make in (svg.render, terminal.picture, visible):
            assert make(puzzle) == make(draft)
        assert visible(puzzle, solution) == visible(draft, other)


def test_a_def_on_an_optional_answer_of_another_grid_waits_for_the_solution():
    (puzzle,) = load_puzzles(
        "pz 1\npuzzle:\n board: 1x2\n grid A:\n  answer d: cell -> 1..2 or none\n"
        " def bare = set(c for c in cells if A.d[c] == none)\n look bare: star\n"
    )
    assert "★" not in terminal.picture(puzzle)
    assert terminal.picture(puzzle, {"A.d": {}}).count("★") == 2
