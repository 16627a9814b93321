"""The public API. Everything here stays compatible; the modules behind it may change."""

from __future__ import annotations

import os
import time
from dataclasses import dataclass, field
from functools import cached_property, partial
from importlib import import_module
from typing import Any, Literal, TypeAlias, overload

from pzc.analysis import verdict
from pzc.compiler.data import write_puzzle
from pzc.compiler.load import open_text
from pzc.compiler.model import genre as model
from pzc.compiler.model.values import Assignment
from pzc.converting import TARGETS, link_to
from pzc.exporting import WRITERS, Export
from pzc.faults import TIMED_OUT
from pzc.formats.json import solution_json
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.recursion import room_to_recurse
from pzc.inputs import Origin, find_origins, no_puzzle, open_document, read_from, read_link
from pzc.limited import within
from pzc.rendering import draw
from pzc.workers.worker import cpu_seconds

# Python can deadlock if one thread first imports a package while another imports a module of it.
# So the packages that the command line imports on first use are all imported here.
for _package in ("formats.penpa", "formats.puzzlink", "pictures.svg", "pictures.terminal"):
    import_module(f"pzc.{_package}")
for _package in ("compiler.check", "analysis.explain", "analysis.generate"):
    import_module(f"pzc.{_package}")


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
        with room_to_recurse():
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


@room_to_recurse()
def load_all(source: Path) -> list[Puzzle]:
    """The puzzles in a .pz file, a folder of them, a puzz.link URL or a .txt file of URLs."""
    return [puzzle for origin in find_origins([os.fspath(source)]) for puzzle in _read(origin)]


def loads(text: str, *, folder: Path | None = None) -> Puzzle:
    """The one puzzle in .pz text. Imports are looked for in `folder`, or the working directory."""
    return _only(loads_all(text, folder=folder), "<text>", "loads_all")


@room_to_recurse()
def loads_all(text: str, *, folder: Path | None = None) -> list[Puzzle]:
    document = open_text(text, folder=folder)
    return [Puzzle(read_from(document, n)) for n in range(len(document.titles))]


@room_to_recurse()
def check(
    puzzle: PuzzleLike,
    *,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> Result:
    """Whether the puzzle has exactly one solution."""
    puzzle = _as_puzzle(puzzle)
    start = _own_cpu_seconds()
    try:
        found, spent = within(timeout, memory, partial(_decide, puzzle._model, backend, budget))
    except PzError as problem:
        if problem.diagnostics[0].code != TIMED_OUT:
            raise
        return Result(puzzle=puzzle, status="timeout", cpu_s=_own_cpu_seconds() - start)
    return Result(
        puzzle=puzzle,
        status=found.status,
        solutions=tuple(Solution(puzzle, each) for each in found.solutions),
        matches_pinned=verdict.matches_pinned(puzzle._model, found),
        cpu_s=spent,
    )


@room_to_recurse()
def solve(
    puzzle: PuzzleLike,
    *,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> Solution | None:
    """A solution, which need not be the only one, or None if there is none."""
    puzzle = _as_puzzle(puzzle)
    found = within(timeout, memory, partial(_solve, puzzle._model, backend, budget))
    return Solution(puzzle, found[0]) if found else None


@room_to_recurse()
def count(
    puzzle: PuzzleLike,
    *,
    limit: int | None = None,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> int:
    """The number of solutions, or `limit` if there are at least that many."""
    if limit is not None and limit < 0:
        raise ValueError("`limit` must not be negative")
    work = partial(verdict.count_solutions, _as_puzzle(puzzle)._model, limit, backend, budget)
    return within(timeout, memory, work)


@room_to_recurse()
def compile(
    puzzle: PuzzleLike,
    *,
    format: Literal["dimacs", "smtlib"] = "dimacs",
    second_solution: bool = False,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> str:
    """The complete formula. With `second_solution`, it is unsatisfiable if the puzzle is unique."""
    if format not in WRITERS:
        raise ValueError(f"`format` must be one of {tuple(WRITERS)}, not {format!r}")
    work = partial(_compile, _as_puzzle(puzzle)._model, format, second_solution, budget)
    return within(timeout, memory, work)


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
    whole = _as_puzzle(puzzle)._model
    if to != "pz":
        return within(timeout, memory, partial(link_to, whole, to, answer_check, backend, budget))
    home = _usual_folder(whole) if folder is None else os.fspath(folder)
    return within(timeout, memory, partial(write_puzzle, whole, home))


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
        puzzle, solutions = _as_puzzle(subject), ()
    assignments = [each._assignment for each in solutions]
    return within(timeout, memory, partial(draw, puzzle._model, assignments, forms[format]))


def _decide(
    puzzle: model.Puzzle, backend: str | None, budget: int | None
) -> tuple[verdict.Verdict, float]:
    start = _own_cpu_seconds()
    return verdict.decide(puzzle, backend, budget), _own_cpu_seconds() - start


def _own_cpu_seconds() -> float:
    """Without those of the caller's other threads."""
    return cpu_seconds(time.thread_time)


def _solve(puzzle: model.Puzzle, backend: str | None, budget: int | None) -> list[Assignment]:
    found = verdict.find_solutions(puzzle, 1, backend, budget)
    if found:
        verdict.refuse_wrong_pin(puzzle, found[0], backend, budget)
    return found


def _compile(puzzle: model.Puzzle, format: str, second_solution: bool, budget: int | None) -> str:
    export = Export(puzzle, budget)
    return WRITERS[format](export.second_query() if second_solution else export.query())


def _usual_folder(puzzle: model.Puzzle) -> str | None:
    """The working directory; but text that was loaded with another folder gets absolute paths."""
    source = (puzzle.span or puzzle.genre.span).source
    return None if not source.path and source.folder not in ("", os.path.realpath("")) else ""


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
