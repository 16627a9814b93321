"""A puzzle of a library genre to copy: the first of its corpus file, which is installed too."""

from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from pzc.api.genres import describe_genre
from pzc.compiler.load import library_path, open_file
from pzc.compiler.model.genre import Puzzle
from pzc.formats.table import FORMATS, puzzles_of
from pzc.grammar.recursion import room_to_recurse


@room_to_recurse()
def sample_puzzle(name: str) -> str | None:
    """The text of a .pz file, without the solution. None for a building block or a file's genre."""
    genre, write = describe_genre(name), FORMATS["pz"].write
    assert write
    first = next(corpus_puzzles(genre.name), None) if genre.family else None
    return write(_unsolved(first), None) if first else None


def corpus_puzzles(name: str) -> Iterator[Puzzle]:
    """Those in the corpus file of a library genre, if there is one."""
    rules, corpus = library_path(name), find_spec("pzc.corpus")
    if rules and corpus and corpus.origin:
        path = Path(corpus.origin).parent.joinpath(*Path(rules).parts[-2:])
        if path.is_file():
            puzzles = puzzles_of(open_file(path))
            yield from map(puzzles.read, range(len(puzzles.titles)))


def _unsolved(puzzle: Puzzle) -> Puzzle:
    grids = {name: _unsolved(grid) for name, grid in puzzle.grids.items()}
    return replace(puzzle, solution=None, grids=grids)
