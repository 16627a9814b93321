"""`steps`: a path from the empty grid to the answer, easiest step first."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

from pzc.analysis.incremental import Effort
from pzc.api.limits import within
from pzc.api.load import PuzzleLike, as_puzzle
from pzc.api.steps_json import Walkthrough
from pzc.compiler.model import genre as model
from pzc.grammar.recursion import room_to_recurse
from pzc.publish.steps import step_lines


@dataclass(frozen=True, kw_only=True)
class SolvePath:
    """`data` is what `pzc steps --json` prints, `str()` its words, and `html` its page."""

    data: dict[str, Any]  # JSON, which callers index freely
    html: str = field(repr=False)

    @property
    def status(self) -> str:
        return str(self.data["status"])

    @property
    def grade(self) -> float | None:
        return None if self.data["grade"] is None else float(self.data["grade"])

    @property
    def steps(self) -> list[dict[str, Any]]:
        return list(self.data["steps"])

    def __str__(self) -> str:
        return "\n".join(step_lines(self.data))


@room_to_recurse()
def steps(
    puzzle: PuzzleLike,
    *,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> SolvePath:
    """How a person could solve it. On a draft, it goes as far as logic does."""
    effort = Effort(None, backend, budget)
    return within(timeout, memory, partial(_steps, as_puzzle(puzzle)._model, effort))


def _steps(puzzle: model.Puzzle, effort: Effort) -> SolvePath:
    walkthrough = Walkthrough(puzzle, effort)
    return SolvePath(data=walkthrough.json(), html=walkthrough.html())
