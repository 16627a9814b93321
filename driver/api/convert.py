"""`convert`: a puzzle as .pz text or as a link."""

import os
from functools import partial

from pzc.analysis.verdict import decide, refuse_wrong_pin
from pzc.api.limits import within
from pzc.api.load import PuzzleLike, as_puzzle
from pzc.api.objects import Path
from pzc.compiler.model import genre as model
from pzc.formats.table import FORMATS, WRITTEN, WRITTEN_WITH_ANSWER
from pzc.grammar.diagnostics import error
from pzc.grammar.recursion import room_to_recurse


@room_to_recurse()
def convert(
    puzzle: PuzzleLike,
    to: str,
    *,
    answer_check: bool = False,
    folder: Path | None = None,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> str:
    """The puzzle in the format `to`: "pz" (for a file in `folder`), "puzzlink", "penpa" or
    "sudokupad".

    `answer_check` puts the answer into a Penpa+ or SudokuPad link, from which anyone can read it.
    """
    if to not in WRITTEN:
        raise ValueError(f"`to` must be one of {WRITTEN}, not {to!r}")
    if answer_check and to not in WRITTEN_WITH_ANSWER:
        raise ValueError(f"with `answer_check`, `to` must be one of {WRITTEN_WITH_ANSWER}")
    whole = as_puzzle(puzzle)._model
    if answer_check:
        return within(timeout, memory, partial(write_with_answer, whole, to, backend, budget))
    home = _usual_folder(whole) if folder is None else os.fspath(folder)
    return within(timeout, memory, partial(write, whole, to, backend, budget, home))


def write(
    puzzle: model.Puzzle,
    to: str,
    backend: str | None,
    budget: int | None,
    folder: str | None = None,
) -> str:
    if to in WRITTEN_WITH_ANSWER:  # made for solvers, and a wrong pin points to a mistyped clue
        refuse_wrong_pin(puzzle, None, backend, budget)
    writer = FORMATS[to].write
    assert writer
    return writer(puzzle, folder)


def write_with_answer(
    puzzle: model.Puzzle, to: str, backend: str | None, budget: int | None
) -> str:
    """Solves the puzzle, and writes it with an answer check."""
    target = FORMATS[to]
    assert target.write_with_answer
    verdict = decide(puzzle, backend, budget)
    if verdict.status != "unique":
        amount = "several" if verdict.solutions else "none"
        message = f"an answer check needs exactly one solution, and this puzzle has {amount}"
        raise error("E0709", message, None, "`pzc explain` says why")
    refuse_wrong_pin(puzzle, verdict.solutions[0], backend, budget)
    return target.write_with_answer(puzzle, verdict.solutions[0])


def _usual_folder(puzzle: model.Puzzle) -> str | None:
    """An empty path starts imports from the working directory. None makes them absolute."""
    source = (puzzle.span or puzzle.genre.span).source
    return None if not source.path and source.folder not in ("", os.path.realpath("")) else ""
