"""The public API. Everything here stays compatible; the modules behind it may change."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Literal, TypeAlias, overload

from pzc.compiler import model
from pzc.compiler.values import Assignment
from pzc.faults import TIMED_OUT
from pzc.grammar.diagnostics import PzError, error
from pzc.inputs import Origin, find_origins, no_puzzle, open_document, read_from, read_link
from pzc.limited import within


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
    def warnings(self) -> tuple[str, ...]:
        """What was odd about the input, though it could be read."""
        return self._model.warnings

    def __str__(self) -> str:
        return render(self, format="text")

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
    def layers(self) -> dict[str, dict[str, Any]]:
        """Each answer layer by name, as in the JSON of `pzc check`."""
        from pzc.formats.layers import solution_json

        return solution_json(self._puzzle._model, self._assignment)

    def __eq__(self, other: object) -> bool:
        return self.layers == other.layers if isinstance(other, Solution) else NotImplemented

    def __str__(self) -> str:
        return render(self, format="text")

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


Path: TypeAlias = str | os.PathLike[str]
PuzzleLike: TypeAlias = Puzzle | Path


def load(source: Path) -> Puzzle:
    """The one puzzle in a .pz file or a puzz.link URL."""
    return _only(load_all(source), os.fspath(source), "load_all")


def load_all(source: Path) -> list[Puzzle]:
    """The puzzles in a .pz file, a folder of them, a puzz.link URL or a .txt file of URLs."""
    return [puzzle for origin in find_origins([os.fspath(source)]) for puzzle in _read(origin)]


def loads(text: str, *, folder: Path | None = None) -> Puzzle:
    """The one puzzle in .pz text. Imports are looked for in `folder`, or the working directory."""
    return _only(loads_all(text, folder=folder), "<text>", "loads_all")


def loads_all(text: str, *, folder: Path | None = None) -> list[Puzzle]:
    from pzc.compiler.loader import open_text

    document = open_text(text, folder=folder)
    return [Puzzle(read_from(document, n)) for n in range(len(document.titles))]


def check(
    puzzle: PuzzleLike,
    *,
    backend: str | None = None,
    timeout: float | None = None,
    budget: int | None = None,
) -> Result:
    """Whether the puzzle has exactly one solution."""
    from pzc.analysis.verdict import decide, matches_pinned
    from pzc.batch.worker import cpu_seconds

    puzzle = _as_puzzle(puzzle)
    start = cpu_seconds()
    try:
        verdict = within(timeout, partial(decide, puzzle._model, backend, budget))
    except PzError as problem:
        if problem.diagnostics[0].code != TIMED_OUT:
            raise
        return Result(puzzle=puzzle, status="timeout", cpu_s=cpu_seconds() - start)
    return Result(
        puzzle=puzzle,
        status=verdict.status,
        solutions=tuple(Solution(puzzle, each) for each in verdict.solutions),
        matches_pinned=matches_pinned(puzzle._model, verdict),
        cpu_s=cpu_seconds() - start,
    )


def solve(
    puzzle: PuzzleLike,
    *,
    backend: str | None = None,
    timeout: float | None = None,
    budget: int | None = None,
) -> Solution | None:
    """A solution, which need not be the only one, or None if there is none."""
    from pzc.analysis.verdict import find_solutions

    puzzle = _as_puzzle(puzzle)
    found = within(timeout, partial(find_solutions, puzzle._model, 1, backend, budget))
    return Solution(puzzle, found[0]) if found else None


def count(
    puzzle: PuzzleLike,
    *,
    limit: int | None = None,
    backend: str | None = None,
    timeout: float | None = None,
    budget: int | None = None,
) -> int:
    """The number of solutions, or `limit` if there are at least that many."""
    from pzc.analysis.verdict import count_solutions

    if limit is not None and limit < 0:
        raise ValueError("`limit` must not be negative")
    work = partial(count_solutions, _as_puzzle(puzzle)._model, limit, backend, budget)
    return within(timeout, work)


def compile(
    puzzle: PuzzleLike,
    *,
    format: Literal["dimacs", "smtlib"] = "dimacs",
    second_solution: bool = False,
    budget: int | None = None,
) -> str:
    """The complete formula. With `second_solution`, it is unsatisfiable if the puzzle is unique."""
    from pzc.exporting import WRITERS, Export

    if format not in WRITERS:
        raise ValueError(f"`format` must be one of {tuple(WRITERS)}, not {format!r}")
    export = Export(_as_puzzle(puzzle)._model, budget)
    return WRITERS[format](export.second_query() if second_solution else export.query())


def convert(puzzle: PuzzleLike, to: Literal["pz", "puzzlink", "penpa"]) -> str:
    """Tidy .pz text, a puzz.link URL, or a Penpa+ link with an answer check."""
    from pzc import converting

    return converting.convert(_as_puzzle(puzzle)._model, to)


@overload
def render(
    subject: PuzzleLike | Solution | Result, format: Literal["svg", "text"] = ...
) -> str: ...
@overload
def render(subject: PuzzleLike | Solution | Result, format: Literal["png"]) -> bytes: ...
def render(subject: PuzzleLike | Solution | Result, format: str = "svg") -> str | bytes:
    """A picture of a puzzle, a solution, or a result, in which two solutions are compared."""
    from pzc.rendering import draw

    forms = {"svg": "svg", "png": "png", "text": "txt"}
    if format not in forms:
        raise ValueError(f"`format` must be one of {tuple(forms)}, not {format!r}")
    if isinstance(subject, Solution | Result):
        puzzle = subject.puzzle
        solutions = subject.solutions if isinstance(subject, Result) else (subject,)
    else:
        puzzle, solutions = _as_puzzle(subject), ()
    return draw(puzzle._model, [each._assignment for each in solutions], forms[format])


def _as_puzzle(puzzle: PuzzleLike) -> Puzzle:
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
