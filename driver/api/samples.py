"""A puzzle of a library genre to copy: the first of its corpus file, which is installed too."""

from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from pzc.api.genres import describe_genre
from pzc.compiler.data import read_puzzle
from pzc.compiler.load import open_file
from pzc.compiler.model.genre import Puzzle
from pzc.formats.table import FORMATS
from pzc.grammar.recursion import room_to_recurse


@room_to_recurse()
def sample_puzzle(name: str) -> str | None:
    """The text of a .pz file, without the solution. None for a building block or a file's genre."""
    genre, corpus, write = describe_genre(name), find_spec("pzc.corpus"), FORMATS["pz"].write
    assert write
    if not (corpus and corpus.origin):
        return None
    path = Path(corpus.origin).parent / genre.family / f"{genre.name}.pz"
    return write(_unsolved(read_puzzle(open_file(path).draft(0))), None) if path.is_file() else None


def _unsolved(puzzle: Puzzle) -> Puzzle:
    grids = {name: _unsolved(grid) for name, grid in puzzle.grids.items()}
    return replace(puzzle, solution=None, grids=grids)
