"""`render`: a picture of a puzzle or its solutions."""

from functools import partial
from typing import Literal, overload

from pzc.api.limits import within
from pzc.api.load import PuzzleLike, as_puzzle
from pzc.api.objects import Result, Solution
from pzc.grammar.recursion import room_to_recurse
from pzc.outputs.drawing import draw


@overload
def render(
    subject: PuzzleLike | Solution | Result,
    format: Literal["svg", "text"] = ...,
    *,
    timeout: float | None = ...,
    memory: int | None = ...,
) -> str: ...
@overload
def render(
    subject: PuzzleLike | Solution | Result,
    format: Literal["png"],
    *,
    timeout: float | None = ...,
    memory: int | None = ...,
) -> bytes: ...
@room_to_recurse()
def render(
    subject: PuzzleLike | Solution | Result,
    format: str = "svg",
    *,
    timeout: float | None = None,
    memory: int | None = None,
) -> str | bytes:
    """A picture of a puzzle, a solution, or a result, in which two solutions are compared."""
    forms = {"svg": "svg", "png": "png", "text": "txt"}
    if format not in forms:
        raise ValueError(f"`format` must be one of {tuple(forms)}, not {format!r}")
    if isinstance(subject, Solution | Result):
        puzzle = subject.puzzle
        solutions = subject.solutions if isinstance(subject, Result) else (subject,)
    else:
        puzzle, solutions = as_puzzle(subject), ()
    assignments = [each._assignment for each in solutions]
    return within(timeout, memory, partial(draw, puzzle._model, assignments, forms[format]))
