"""`deduce`: what all of a puzzle's solutions share, and the candidates that are left."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

from pzc.analysis.deduction import Deductions
from pzc.analysis.deduction import deduce as analyse
from pzc.analysis.incremental import Effort
from pzc.api.deduce_json import describe
from pzc.api.limits import attempt
from pzc.api.load import PuzzleLike, as_puzzle
from pzc.compiler.model import genre as model
from pzc.grammar.recursion import room_to_recurse
from pzc.outputs.drawing import draw, draw_scene
from pzc.pictures.pencil import pencil_scene
from pzc.publish.deduction import deduction_lines
from pzc.workers import Failure, note, unless_failed


@dataclass(frozen=True, kw_only=True)
class Deduction:
    """`data` is what `pzc deduce --json` prints. `str()` gives it in words and as a picture."""

    data: dict[str, Any]  # JSON, which callers index freely
    svg: str = field(repr=False)
    _text: str = field(repr=False)

    @property
    def status(self) -> str:
        return str(self.data["status"])

    @property
    def possible(self) -> dict[str, dict[str, list[Any]]]:
        """By layer and place, each value that some solution has."""
        return dict(self.data["possible"])

    @property
    def undecided(self) -> list[str]:
        """The places that are missing from `possible`, since a limit was reached."""
        return list(self.data["undecided"])

    def __str__(self) -> str:
        return "\n".join([*deduction_lines(self.data), "", self._text])


@room_to_recurse()
def deduce(
    puzzle: PuzzleLike,
    *,
    conflicts: int | None = None,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> Deduction:
    """What is forced and what is open. When time runs out, the rest is undecided."""
    subject, effort = as_puzzle(puzzle)._model, Effort(conflicts, backend, budget)
    outcome = attempt(timeout, memory, partial(analyse, subject, effort, note if timeout else None))
    if isinstance(outcome, Failure) and outcome.timed_out and isinstance(outcome.note, Deductions):
        outcome = outcome.note
    found = unless_failed(outcome)
    svg, text = (str(draw_deductions(subject, found, form)) for form in ("svg", "txt"))
    return Deduction(data=describe(subject, found), svg=svg, _text=text)


def draw_deductions(puzzle: model.Puzzle, found: Deductions, form: str) -> str | bytes:
    """Pencil marks; or the solution, if there is just one."""
    if found.status in ("none", "unique"):
        return draw(puzzle, found.solutions, form)
    return draw_scene(pencil_scene(puzzle, found.possible, found.untested), form)
