"""Taking out or changing any one entry of a puzzle changes each kind of picture of it.

Of the corpus, one entry of each kind is tried; with PZC_EVERY_ENTRY=1, all of them, and as text and
as links too.
"""

import os
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from library import ROOT, puzzles_in
from needs import need_module
from variations import Picture, applied, is_default, variations

from pzc.compiler.data import load_puzzles
from pzc.compiler.model import styles
from pzc.formats.penpa import write_link
from pzc.grammar.diagnostics import PzError
from pzc.pictures import terminal

HERE = Path(__file__).parent
CORPUS = sorted(ROOT.glob("corpus/*/*.pz"))
OWN = [*puzzles_in(HERE / "crowded.pz"), *puzzles_in(HERE / "sampler.pz")]


@pytest.fixture(autouse=True, scope="module")
def rasterizer():
    need_module("resvg_py")


def alone(puzzle, grid):
    return puzzle.grids[grid] if grid else puzzle


def link_or_none(puzzle):
    try:
        return write_link(puzzle)
    except PzError as refusal:
        assert refusal.diagnostics[0].code == "E0620"
        return None


def unseen(puzzle, chosen, in_every_format=False):
    """The variations that look like the puzzle itself."""
    before, found = {}, []
    text = in_every_format and terminal.picture(puzzle)
    link = in_every_format and link_or_none(puzzle)
    for variation in chosen:
        if is_default(puzzle, variation):
            continue
        other, grid = applied(puzzle, variation), variation.grid
        if grid not in before:
            before[grid] = Picture(puzzle, grid)
        label = f"{grid} {variation.name}: {variation.what}"
        if not before[grid].visibly_differs(Picture(other, grid)):
            found.append(("svg", label))
        if text and terminal.picture(other) == text:
            found.append(("text", label))
        if link and link_or_none(other) == link:
            found.append(("penpa", label))
    return found


@pytest.mark.parametrize("path", CORPUS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_in_the_corpus(path):
    every = bool(os.environ.get("PZC_EVERY_ENTRY"))
    for puzzle in puzzles_in(path):
        chosen = list(variations(puzzle))
        if not every:
            chosen = {(alone(puzzle, x.grid).genre.name, x.kind): x for x in chosen}.values()
        assert unseen(puzzle, chosen, in_every_format=every and not puzzle.grids) == []


@pytest.mark.parametrize("puzzle", OWN, ids=lambda puzzle: puzzle.title)
def test_where_marks_are_crowded(puzzle):
    chosen = [x for x in variations(puzzle) if not x.what.startswith("mask")]
    assert unseen(puzzle, chosen, in_every_format=True) == []


KEYS = {
    "cell": ["r2c2", "r2c3"],
    "edge": ["r2c2/r2c3", "r1c2/n"],
    "vertex": ["r2c2.se"],
    "side": ["left 2"],
    "row": ["row 2"],
    "figure": ["[r2c2 r2c3]", "[r2c2 r2c3 r3c3]", "[r2c1 r2c2]"],
}
VALUES = {
    "bool": ["true", "-"],
    "int": ["2", "?"],
    '["white", "black"]': ["white", "black"],
    "dir": ["e"],
    "list(int)": ["1,2", "[]"],
    "tuple(int, dir)": ["(2,e)"],
}
STYLES = [name for name in styles.STYLES if name not in ("when", "item", "label")]
STYLES += ["circle(grey)", "dot(white)", "fill(white)", "band(green)", 'text("S")']


@st.composite
def names(draw):
    domain = draw(st.sampled_from(["cell", "cell", "figure", *KEYS]))
    declared = draw(st.sampled_from(["bool", *VALUES]))
    keys = draw(st.lists(st.sampled_from(KEYS[domain]), min_size=1, max_size=2, unique=True))
    data = "; ".join(f"{key} {draw(st.sampled_from(VALUES[declared]))}" for key in keys)
    look = ", ".join(draw(st.lists(st.sampled_from(STYLES), max_size=2, unique=True)))
    return domain, declared, look, data


def own_puzzle(specs):
    lines = ["board: 3x3", "answer shaded: cell -> bool"]
    for name, (domain, declared, look, data) in zip("abc", specs):
        lines += [f"clue {name}: {declared} at {domain} = none", f"{name}: {data}"]
        lines += [f"look {name}: {look}"] * bool(look)
    return load_puzzles("pz 1\npuzzle:\n" + "".join(f"    {line}\n" for line in lines))[0]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(names(), min_size=2, max_size=3))
def test_under_any_looks(specs):
    puzzle = own_puzzle(specs)
    assert unseen(puzzle, variations(puzzle), in_every_format=True) == []


@pytest.mark.parametrize(
    "spec",
    [
        ("cell", "int", "", "r2c2 2"),
        ("cell", "bool", "", "r2c2 true"),
        ("cell", "bool", "circle", "r2c2 true"),
        ("cell", '["white", "black"]', "", "r2c2 white"),
        ("edge", "bool", "", "r2c2/r2c3 true"),
        ("side", "int", "", "left 2 1"),
        ("figure", "bool", "", "[r2c2 r2c3] true"),
        ("figure", "bool", "thermometer", "[r2c2 r2c3] true"),
        ("figure", "int", "", "[r2c2 r2c3] 3"),
    ],
)
def test_an_entry_shows_which_of_two_like_names_it_belongs_to(spec):
    both = own_puzzle([spec, spec])
    one, two = (replace(both, data={name: both.data[name]}) for name in "ab")
    assert Picture(one).visibly_differs(Picture(two))
    assert terminal.picture(one) != terminal.picture(two)
    assert write_link(one) != write_link(two)
