"""Loading puzzles from files, links and text."""

import os
from typing import TypeAlias

from pzc.api.objects import Path, Puzzle
from pzc.compiler.load import open_text
from pzc.formats.table import Input, Puzzles, puzzles_of, text_format
from pzc.grammar.diagnostics import error
from pzc.grammar.recursion import room_to_recurse
from pzc.grammar.source import Source
from pzc.inputs.genres import given_genre
from pzc.inputs.origins import find_origins, no_puzzle
from pzc.inputs.reading import open_origin

PuzzleLike: TypeAlias = Puzzle | Path


def load(source: Path, *, genre: Path | None = None) -> Puzzle:
    """The one puzzle in a .pz file or a puzz.link URL. `genre` is as for `load_all`."""
    return _only(load_all(source, genre=genre), os.fspath(source), "load_all")


@room_to_recurse()
def load_all(source: Path, *, genre: Path | None = None) -> list[Puzzle]:
    """The puzzles in a .pz file, a folder of them, a puzz.link URL or a .txt file of URLs.

    `genre` is for an input that states no rules: a library name, a puzz.link id or FILE.pz[:NAME].
    """
    origins = find_origins([os.fspath(source)], genre=None if genre is None else os.fspath(genre))
    return [puzzle for origin in origins for puzzle in _read_all(open_origin(origin))]


def loads(text: str, *, folder: Path | None = None, genre: Path | None = None) -> Puzzle:
    """The one puzzle in .pz text. Imports are looked for in `folder`, or the working directory."""
    return _only(loads_all(text, folder=folder, genre=genre), "<text>", "loads_all")


@room_to_recurse()
def loads_all(text: str, *, folder: Path | None = None, genre: Path | None = None) -> list[Puzzle]:
    """The puzzles in .pz text, or in the text of a file in another format."""
    rules = None if genre is None else given_genre(os.fspath(genre))
    found = text_format(Source("<text>", text), rules is not None)
    if found and found.read and found.name != "pz":
        return _read_all(found.read(Input("<text>", text, rules)))
    return _read_all(puzzles_of(open_text(text, folder=folder)))


def as_puzzle(puzzle: PuzzleLike) -> Puzzle:
    return puzzle if isinstance(puzzle, Puzzle) else load(puzzle)


def _read_all(puzzles: Puzzles) -> list[Puzzle]:
    return [Puzzle(puzzles.read(position)) for position in range(len(puzzles.titles))]


def _only(puzzles: list[Puzzle], name: str, alternative: str) -> Puzzle:
    if not puzzles:
        raise no_puzzle(name)
    if len(puzzles) > 1:
        advice = f"`pzc.{alternative}` gives them all"
        raise error("E0708", f"`{name}` holds {len(puzzles)} puzzles", None, advice)
    return puzzles[0]
