"""The classes that the API's functions take and return."""

import os
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, TypeAlias

from pzc.analysis.editing import data_of, layers_of
from pzc.analysis.fingerprints import digest, fingerprint, fingerprints
from pzc.analysis.turning.motion import Motion
from pzc.analysis.turning.symmetry import turned
from pzc.api import entries
from pzc.compiler.model import genre as model
from pzc.compiler.model.values import Assignment
from pzc.formats.json import solution_json
from pzc.grammar.diagnostics import error
from pzc.grammar.recursion import room_to_recurse
from pzc.outputs.drawing import draw_svg, draw_text

Path: TypeAlias = str | os.PathLike[str]


class Puzzle:
    """A puzzle with its rules, from `load` or `loads`. An edit gives a new one."""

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

    @property
    def size(self) -> tuple[int, int]:
        """Rows and columns; (0, 0) for a puzzle that only holds grids."""
        return self._model.board.height, self._model.board.width

    @property
    def file(self) -> str | None:
        """The real path of the .pz file that it was loaded from."""
        return (self._model.span and self._model.span.source.path) or None

    @property
    def entries(self) -> dict[str, Any]:  # plain data, which callers index freely
        """What is printed, by name, and then by place if the name has places."""
        found = entries.plain_layers(self._model, data_of(self._model), is_pin=False)
        return {name: value for name, value in found.items() if value != {}}

    @property
    def pin(self) -> dict[str, Any] | None:
        """The layers of `solution:`, in the form of `entries`."""
        pinned = self._model.solution
        return entries.plain_layers(self._model, pinned, is_pin=True) if pinned else None

    @room_to_recurse()
    def with_entry(
        self, name: str, place: str | tuple[str, ...] | None, value: object = True
    ) -> "Puzzle":
        """A copy with this value at the place, which is None for a name without places."""
        return Puzzle(entries.with_entry(self._model, name, place, value))

    @room_to_recurse()
    def without_entry(self, name: str, place: str | tuple[str, ...] | None = None) -> "Puzzle":
        """A copy with nothing written for the name at the place, or anywhere."""
        return Puzzle(entries.without_entry(self._model, name, place))

    @room_to_recurse()
    def with_pin(self, pin: "Solution | Mapping[str, object] | None") -> "Puzzle":
        """A copy with another `solution:`, or none. Like a typed one, it may break the rules."""
        if isinstance(pin, Solution):
            whole = pin.puzzle._model
            answers = {name: pin._assignment[name] for name in layers_of(whole, "answer")}
            pin = entries.plain_layers(whole, answers, is_pin=True)
        return Puzzle(entries.with_pin(self._model, pin or {}))

    def with_title(self, title: str) -> "Puzzle":
        if any(unicodedata.category(x) in ("Cc", "Cs", "Zl", "Zp") for x in title):
            raise error("E0205", "a title is one line of text")
        return Puzzle(replace(self._model, title=title))

    @room_to_recurse()
    def turned(self, quarters: int = 1, *, mirrored: bool = False) -> "Puzzle":
        """A copy, mirrored left to right if asked, and then given quarter turns clockwise."""
        return Puzzle(turned(self._model, Motion.of(quarters, mirrored)))

    def mirrored(self) -> "Puzzle":
        """A copy with left and right swapped."""
        return self.turned(0, mirrored=True)

    @room_to_recurse()
    def same_as(self, other: "Puzzle") -> bool:
        """Whether they are provably one puzzle, perhaps turned or mirrored, whatever the titles."""
        return not set(fingerprints(self._model)).isdisjoint(fingerprints(other._model))

    @cached_property
    def _content(self) -> str:
        whole = self._model
        lines = [grid.key_lines for _, grid in whole.with_grids()]
        with room_to_recurse():
            return digest(
                (fingerprint(whole), self.title, whole.solution or {}, whole.contest, lines)
            )

    def __eq__(self, other: object) -> bool:
        return self._content == other._content if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._content)

    @room_to_recurse()
    def _repr_svg_(self) -> str:
        return draw_svg(self._model, [])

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
    def _repr_svg_(self) -> str:
        return draw_svg(self._puzzle._model, [self._assignment])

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
