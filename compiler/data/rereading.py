"""Writes a changed puzzle's data and reads it again, so that it is checked as typed data is."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from pzc.compiler.data.reader import read_puzzle
from pzc.compiler.data.writer import data_block
from pzc.compiler.load import open_text
from pzc.compiler.load.document import draft_of
from pzc.compiler.model.genre import Draft, Entry, Puzzle
from pzc.grammar.source import Source, Span


class Typed(NamedTuple):
    """One more entry. The name may start with a grid's, as in "north.number"."""

    name: str
    text: str
    is_pin: bool = False


def reread(puzzle: Puzzle, added: Iterable[Typed] = ()) -> Puzzle:
    """The rules are not loaded again, so the files that hold them may have changed or gone."""
    [block] = open_text(f"pz 1\n{data_block(puzzle)}\n", "<edited puzzle>").blocks
    draft = draft_of(block, puzzle.genre)
    for typed in added:
        _add(draft, typed)
    return _with_data(puzzle, read_puzzle(draft))


def _add(draft: Draft, typed: Typed) -> None:
    name = typed.name
    while "." in name and name.partition(".")[0] in draft.grids:
        grid, _, name = name.partition(".")
        draft = draft.grids[grid]
    source = Source("<edit>", f"{name}: {typed.text}\n")
    body = Span(source, len(name) + 1, len(source.text) - 1)
    entry = Entry(name, "", Span(source, 0, len(name)), body)
    if typed.is_pin:
        draft.solution = (*(draft.solution or ()), entry)
    else:
        draft.entries = (*draft.entries, entry)


def _with_data(puzzle: Puzzle, found: Puzzle) -> Puzzle:
    """It keeps its span, by which the writer finds the rules in its block."""
    return replace(
        puzzle,
        data=found.data,
        spans=found.spans,
        solution=found.solution,
        grids={name: _with_data(grid, found.grids[name]) for name, grid in puzzle.grids.items()},
    )
