"""Loading puzzles from files, links and text."""

import os
from typing import TypeAlias

from pzc.api.objects import Path, Puzzle
from pzc.compiler.load import open_text
from pzc.grammar.diagnostics import error
from pzc.grammar.recursion import room_to_recurse
from pzc.inputs.origins import Origin, find_origins, no_puzzle
from pzc.inputs.reading import open_document, read_from, read_link

PuzzleLike: TypeAlias = Puzzle | Path


def load(source: Path) -> Puzzle:
    """The one puzzle in a .pz file or a puzz.link URL."""
    return _only(load_all(source), os.fspath(source), "load_all")


@room_to_recurse()
def load_all(source: Path) -> list[Puzzle]:
    """The puzzles in a .pz file, a folder of them, a puzz.link URL or a .txt file of URLs."""
    return [puzzle for origin in find_origins([os.fspath(source)]) for puzzle in _read(origin)]


def loads(text: str, *, folder: Path | None = None) -> Puzzle:
    """The one puzzle in .pz text. Imports are looked for in `folder`, or the working directory."""
    return _only(loads_all(text, folder=folder), "<text>", "loads_all")


@room_to_recurse()
def loads_all(text: str, *, folder: Path | None = None) -> list[Puzzle]:
    document = open_text(text, folder=folder)
    return [Puzzle(read_from(document, n)) for n in range(len(document.titles))]


def as_puzzle(puzzle: PuzzleLike) -> Puzzle:
    return puzzle if isinstance(puzzle, Puzzle) else load(puzzle)


def _read(origin: Origin) -> list[Puzzle]:
    if origin.is_link:
        return [Puzzle(read_link(origin.input))]
    document = open_document(origin)
    return [Puzzle(read_from(document, n)) for n in range(len(document.titles))]


def _only(puzzles: list[Puzzle], name: str, alternative: str) -> Puzzle:
    if not puzzles:
        raise no_puzzle(name)
    if len(puzzles) > 1:
        advice = f"`pzc.{alternative}` gives them all"
        raise error("E0708", f"`{name}` holds {len(puzzles)} puzzles", None, advice)
    return puzzles[0]
