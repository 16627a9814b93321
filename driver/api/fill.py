"""`fill`: a unique puzzle on an author's theme."""

import os
from functools import partial

from pzc.analysis.fill import fill as fill_theme
from pzc.analysis.incremental import Effort
from pzc.api.generate import check_difficulty
from pzc.api.limits import within
from pzc.api.load import PuzzleLike
from pzc.api.objects import Path, Puzzle
from pzc.compiler.data.openings import Theme
from pzc.compiler.data.reader import read_theme
from pzc.compiler.load import open_text
from pzc.compiler.model import genre as model
from pzc.grammar.diagnostics import error
from pzc.grammar.recursion import room_to_recurse
from pzc.inputs.origins import find_origins, no_puzzle
from pzc.inputs.reading import open_origin
from pzc.inputs.themes import theme_at


@room_to_recurse()
def fill(
    theme: PuzzleLike,
    seed: int = 1,
    *,
    difficulty: str | None = None,
    folder: Path | None = None,
    conflicts: int | None = None,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> Puzzle:
    """A unique puzzle that keeps all that the theme has, with its solution pinned.

    The theme may also be .pz text, whose imports start from `folder`.
    """
    check_difficulty(difficulty)
    work = partial(
        _made, _read(theme, folder), seed, Effort(conflicts, backend, budget), difficulty
    )
    return Puzzle(within(timeout, memory, work))


def _made(theme: Theme, seed: int, effort: Effort, difficulty: str | None) -> model.Puzzle:
    return fill_theme(theme, seed, effort, difficulty).puzzle


def _read(theme: PuzzleLike, folder: Path | None) -> Theme:
    if isinstance(theme, Puzzle):
        return Theme(theme._model)
    if isinstance(theme, str) and "\n" in theme:
        document = open_text(theme, folder=folder)
        _check_one(len(document.titles), "<text>")
        return read_theme(document.draft(0))
    origins = find_origins([os.fspath(theme)])
    found = [origin for origin in origins for _ in open_origin(origin).titles]
    _check_one(len(found), os.fspath(theme))
    return theme_at(found[0])


def _check_one(count: int, name: str) -> None:
    if not count:
        raise no_puzzle(name)
    if count > 1:
        raise error("E0708", f"`{name}` holds {count} puzzles", None, "`pzc.fill` takes one")
