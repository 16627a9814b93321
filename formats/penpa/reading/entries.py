"""Passes data through the reader of .pz entries, so that a link meets the same tests as a file."""

from collections.abc import Iterable
from dataclasses import replace

from pzc.compiler.data import read_puzzle, write_entries
from pzc.compiler.data.layers import LayerReader
from pzc.compiler.data.reader import printed_targets
from pzc.compiler.data.sections import cut
from pzc.compiler.load import open_text
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Draft, Entry, Genre, Puzzle
from pzc.compiler.model.values import Value
from pzc.grammar.source import Source, Span

_NAME = "<Penpa+ link>"


def entry_of(name: str, text: str) -> Entry:
    source = Source(_NAME, f"{name}: {text}")
    return Entry(
        name, "", Span(source, 0, len(name)), Span(source, len(name) + 1, len(source.text))
    )


def data_of(genre: Genre, board: Board, entries: Iterable[Entry]) -> dict[str, Value]:
    targets, by_name = printed_targets(genre), dict[str, list[Entry]]()
    for entry in entries:
        if entry.name in targets:
            by_name.setdefault(entry.name, []).append(entry)
    return {
        name: LayerReader(board, targets[name], True, None).read(
            [cut(x, targets[name]) for x in own]
        )
        for name, own in by_name.items()
    }


def checked(puzzle: Puzzle) -> Puzzle:
    """The same puzzle, if its data has the genre's types and passes its `accept` lines."""
    found = read_puzzle(_draft(puzzle))
    grids = {name: replace(grid, span=None, spans={}) for name, grid in found.grids.items()}
    return replace(found, grids=grids, span=None, spans={})


def _draft(puzzle: Puzzle) -> Draft:
    lines = "".join(f"    {line}\n" for line in write_entries(puzzle).splitlines())
    # Any rules will do for parsing the entries.
    draft = open_text(f"pz 1\npuzzle:\n    rule any: true\n{lines}", _NAME).draft(0)
    grids = {name: _draft(grid) for name, grid in puzzle.grids.items()}
    return replace(draft, title=puzzle.title, genre=puzzle.genre, grids=grids)
