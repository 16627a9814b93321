"""`convert`: a puzzle as .pz text or as a link."""

import os
from dataclasses import replace
from functools import partial
from typing import Literal

from pzc.api.load import PuzzleLike, as_puzzle
from pzc.api.objects import Path
from pzc.compiler.data import write_puzzle
from pzc.compiler.model import genre as model
from pzc.grammar.diagnostics import error
from pzc.grammar.recursion import room_to_recurse
from pzc.workers.calls import within

TARGETS = ("pz", "puzzlink", "penpa")


@room_to_recurse()
def convert(
    puzzle: PuzzleLike,
    to: Literal["pz", "puzzlink", "penpa"],
    *,
    answer_check: bool = False,
    folder: Path | None = None,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> str:
    """Tidy .pz text for a file in `folder`, a puzz.link URL, or a Penpa+ link.

    `answer_check` puts the answer into a Penpa+ link, from which anyone can read it.
    """
    if to not in TARGETS:
        raise ValueError(f"`to` must be one of {TARGETS}, not {to!r}")
    if answer_check and to != "penpa":
        raise ValueError("`answer_check` goes only with a Penpa+ link")
    whole = as_puzzle(puzzle)._model
    if to != "pz":
        return within(timeout, memory, partial(link_to, whole, to, answer_check, backend, budget))
    home = _usual_folder(whole) if folder is None else os.fspath(folder)
    return within(timeout, memory, partial(write_puzzle, whole, home))


def link_to(
    puzzle: model.Puzzle,
    site: str,
    answer_check: bool = False,
    backend: str | None = None,
    budget: int | None = None,
) -> str:
    """Only with `answer_check` is the puzzle solved, and its answer put into the link."""
    if site == "puzzlink":
        from pzc.formats.puzzlink import write_url

        return write_url(puzzle)
    from pzc.analysis.verdict import decide, refuse_wrong_pin
    from pzc.formats.penpa import write_link

    if not answer_check:
        return write_link(replace(puzzle, solution=None), None)
    verdict = decide(puzzle, backend, budget)
    if verdict.status != "unique":
        amount = "several" if verdict.solutions else "none"
        message = f"a Penpa+ answer check needs exactly one solution, and this puzzle has {amount}"
        raise error("E0709", message, None, "`pzc explain` says why")
    refuse_wrong_pin(puzzle, verdict.solutions[0], backend, budget)
    return write_link(puzzle, verdict.solutions[0])


def _usual_folder(puzzle: model.Puzzle) -> str | None:
    """The working directory; but text that was loaded with another folder gets absolute paths."""
    source = (puzzle.span or puzzle.genre.span).source
    return None if not source.path and source.folder not in ("", os.path.realpath("")) else ""
