"""A genre with a given or clue of every form, for the tests of puzzle data."""

from dataclasses import replace
from functools import cache
from textwrap import dedent, indent

from pzc.compiler.data import read_puzzle
from pzc.compiler.load import open_text
from pzc.compiler.model.values import Place

GENRE = """pz 1
genre every:
    given rooms: partition or none
    given patches: partition(grey) or none
    given grey: cell -> bool
    given wall: edge -> bool
    given dot: point -> ["white", "black"] or none
    given post: vertex -> int or none
    given stars: int = 1
    given open: bool = false
    given start: cell or none
    given gate: side or none
    given gates: list(side)
    given fleet: bag(shape)
    given tiles: list(shape(under: "turns"))
    given words: list(symbol)
    given sizes: list(int)
    given series: list(list(int))
    given thermo: figure -> bool
    given arrows: cell -> set(dir)
    given letter: cell -> symbol or none
    given goal: cell -> cell or none
    given code: k in ["A", "B", 7, (1, 2), cell_at(1, 1)] -> int or none
    given heavy: c in grey -> 1..size(cells) or none
    given triple: cell -> tuple(int, symbol, list(int)) or none
    given nested: cell -> list(list(int))
    given marked: side -> bool
    answer shaded: cell -> bool
    answer digit: cell -> 1..3
    answer loop: lines(cells, twice: cells)
    answer fence: lines(vertices)
    answer region: partition
    hidden pick: r in rooms -> 0..1
    clue number at cell = 0
    clue ring: bag(int) at cell = bag([0])
    clue aim at cell, dir = 0
    clue cage: tuple(int, ["+", "-", "x", "/"]) at room among results([1])
    clue total at figure = 0
    clue seen: list(int) at side = [0]
    clue across at row = 0
    clue down at column = 0
    look thermo, total: hidden
"""


def cell(row, column):
    return Place(row - 1, column - 1)


@cache
def _every():
    return open_text(GENRE).genres["every"]


def read(data):
    """A puzzle of the genre above. The data starts on line 3."""
    text = "pz 1\npuzzle is masyu:\n" + indent(dedent(data).strip("\n"), "    ", bool) + "\n"
    return read_puzzle(replace(open_text(text).draft(0), genre=_every()))


def contents(puzzle):
    """All that writing must keep. An empty layer is the same as an unwritten one."""
    data = {name: value for name, value in puzzle.data.items() if value not in ({}, frozenset())}
    grids = {name: contents(grid) for name, grid in puzzle.grids.items()}
    return puzzle.title, puzzle.board.__reduce__(), data, grids, puzzle.solution or None
