"""The public API for explaining, generating and thinning puzzles."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from pzc import explaining, generating
from pzc.analysis import editing
from pzc.analysis import generate as generation
from pzc.analysis.inquiry import Effort
from pzc.api import Path, Puzzle, PuzzleLike, _as_puzzle
from pzc.compiler.model import genre as model
from pzc.compiler.model.values import Assignment
from pzc.grammar.recursion import room_to_recurse
from pzc.limited import within
from pzc.publish.explanation import HEADLINES, explanation_lines


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """`data` is what `pzc explain --json` prints, and `str()` gives it in words."""

    data: dict[str, Any]
    svg: str = field(repr=False)

    @property
    def status(self) -> str:
        return str(self.data["status"])

    def __str__(self) -> str:
        return "\n".join([HEADLINES[self.status], *explanation_lines(self.data)])


@room_to_recurse()
def explain(
    puzzle: PuzzleLike,
    *,
    conflicts: int | None = None,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> Explanation:
    """Why the puzzle is not unique and how to repair it, or what it could do without."""
    effort = Effort(conflicts, backend, budget)
    return within(timeout, memory, partial(_explain, _as_puzzle(puzzle)._model, effort))


@room_to_recurse()
def generate(
    genre: Path,
    size: str | None = None,
    seed: int = 1,
    *,
    symmetry: str | None = None,
    data: Iterable[str] = (),
    keep: Iterable[str] = (),
    conflicts: int | None = None,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> Puzzle:
    """A unique puzzle with no removable clue, and with its solution pinned."""
    _check_symmetry(symmetry)
    effort = Effort(conflicts, backend, budget)
    order = generating.Order(os.fspath(genre), size, tuple(data), symmetry, tuple(keep), effort)
    blank = generating.plan_for(order).blank
    title, written, solution = within(timeout, memory, partial(_generate, order, seed))
    return Puzzle(replace(editing.with_data(blank, written), title=title, solution=solution))


@room_to_recurse()
def minimize(
    puzzle: PuzzleLike,
    seed: int = 1,
    *,
    symmetry: str | None = None,
    keep: Iterable[str] = (),
    conflicts: int | None = None,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> Puzzle:
    """The same unique puzzle with fewer clues, and with its solution pinned."""
    _check_symmetry(symmetry)
    whole, effort = _as_puzzle(puzzle)._model, Effort(conflicts, backend, budget)
    work = partial(_minimize, whole, seed, effort, symmetry, tuple(keep))
    written, solution, undecided = within(timeout, memory, work)
    doubt = f"the budget ran out on {undecided} clues, which may not be needed"
    warnings = whole.warnings + (doubt,) * bool(undecided)
    return Puzzle(replace(editing.with_data(whole, written), solution=solution, warnings=warnings))


def _check_symmetry(symmetry: str | None) -> None:
    if symmetry not in (None, *generation.SYMMETRIES):
        raise ValueError(
            f"`symmetry` must be one of {tuple(generation.SYMMETRIES)}, not {symmetry!r}"
        )


# What follows may run in another process, and so gives plain data.


def _explain(puzzle: model.Puzzle, effort: Effort) -> Explanation:
    findings = explaining.examine(puzzle, effort)
    svg = str(explaining.draw(puzzle, findings, "svg"))
    return Explanation(data=explaining.describe(puzzle, findings), svg=svg)


def _generate(order: generating.Order, seed: int) -> tuple[str, Assignment, Assignment | None]:
    made = generating.make(order, seed)
    return made.title, editing.data_of(made), made.solution


def _minimize(
    puzzle: model.Puzzle, seed: int, effort: Effort, symmetry: str | None, keep: tuple[str, ...]
) -> tuple[Assignment, Assignment | None, int]:
    thinned, undecided = generating.thin(puzzle, seed, effort, symmetry, keep)
    return editing.data_of(thinned), thinned.solution, undecided
