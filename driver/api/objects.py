"""The classes that the API's functions take and return."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias

from pzc.compiler.model import genre as model
from pzc.compiler.model.values import Assignment
from pzc.formats.json import solution_json
from pzc.grammar.recursion import room_to_recurse
from pzc.outputs.drawing import draw_text

Path: TypeAlias = str | os.PathLike[str]


class Puzzle:
    """A puzzle with its rules, from `load` or `loads`."""

    def __init__(self, _model: model.Puzzle) -> None:
        self._model = _model

    @property
    def title(self) -> str:
        return self._model.title

    @property
    def genre(self) -> str:
        return self._model.genre.name

    @property
    def author(self) -> str:
        return self._model.contest.author

    @property
    def points(self) -> int | None:
        return self._model.contest.points

    @property
    def notes(self) -> str:
        return self._model.contest.notes

    @property
    def example(self) -> bool:
        return self._model.contest.example

    @property
    def key_lines(self) -> tuple[str, ...]:
        """The marked rows and columns, such as "row 2", or "west row 2" in a grid."""
        grids = self._model.with_grids()
        return tuple(f"{at[:-1]} {line}".lstrip() for at, grid in grids for line in grid.key_lines)

    @property
    def warnings(self) -> tuple[str, ...]:
        """What was odd about the input, though it could be read."""
        return self._model.warnings

    @room_to_recurse()
    def __str__(self) -> str:
        return draw_text(self._model, [])

    def __repr__(self) -> str:
        return f"<pzc.Puzzle {self.title!r} is {self.genre}>"


class Solution:
    """An answer that obeys every rule. Two are equal when their `layers` are."""

    def __init__(self, puzzle: Puzzle, _assignment: Assignment) -> None:
        self._puzzle = puzzle
        self._assignment = _assignment

    @property
    def puzzle(self) -> Puzzle:
        return self._puzzle

    @cached_property
    def layers(self) -> dict[str, dict[str, Any]]:  # JSON, which callers index freely
        """Each answer layer by name, as in the JSON of `pzc check`."""
        with room_to_recurse():
            return solution_json(self._puzzle._model, self._assignment)

    def __eq__(self, other: object) -> bool:
        return self.layers == other.layers if isinstance(other, Solution) else NotImplemented

    @room_to_recurse()
    def __str__(self) -> str:
        return draw_text(self._puzzle._model, [self._assignment])

    def __repr__(self) -> str:
        return f"<pzc.Solution of {self._puzzle.title!r}>"


@dataclass(frozen=True, kw_only=True)
class Result:
    """`solutions` holds one for unique and two for multiple."""

    puzzle: Puzzle
    status: Literal["unique", "multiple", "none", "timeout"]
    solutions: tuple[Solution, ...] = ()
    matches_pinned: bool | None = None
    cpu_s: float = field(default=0.0, compare=False)

    @property
    def ok(self) -> bool:
        """Unique, and not against a pinned `solution:`."""
        return self.status == "unique" and self.matches_pinned is not False
