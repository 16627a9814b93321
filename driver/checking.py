"""Checking puzzles in a batch: the task that a worker runs, and the parent's side of it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from pzc.batch import Failure, Runner, note
from pzc.batch.worker import cpu_seconds
from pzc.grammar.diagnostics import PzError
from pzc.inputs import Origin, Stamp, open_counted, read_from, read_link, stamp_of
from pzc.outcome import Outcome

if TYPE_CHECKING:
    from pzc.analysis.verdict import Verdict
    from pzc.compiler.model import Puzzle


class Options(NamedTuple):
    backend: str | None = None
    budget: int | None = None
    layers: bool = False  # give the solutions as JSON
    pictures: bool = False  # draw those that fail
    show: str = "never"  # draw those that pass: never, alone (in its file) or always
    svg: bool = False
    proof: bool = False


class Contents(NamedTuple):
    """A file turned out not to hold just one puzzle. Each is then a task of its own."""

    size: int
    stamp: Stamp


def prepare(options: Options, links: bool = True, files: bool = True) -> None:
    """The start-up that is no puzzle's own cost."""
    from pzc.backends import open_solver
    from pzc.compiler.loader import prelude_defs

    import_module("pzc.analysis.verdict")
    if links:
        import_module("pzc.formats.puzzlink")
    if files:
        import_module("pzc.compiler.data")
    prelude_defs()
    open_solver(options.backend).close()


def check_origin(options: Options, origin: Origin) -> Outcome | Contents:
    from pzc.analysis.verdict import decide, matches_pinned

    start = cpu_seconds()
    known = Outcome(origin.input, "error", number=_number(origin))
    if origin.is_link:
        puzzle = read_link(origin.input)
    else:
        if origin.position is None:
            origin = origin._replace(stamp=stamp_of(origin.input))
        document = open_counted(origin)
        if origin.position is None and len(document.titles) != 1:
            return Contents(len(document.titles), origin.stamp)
        position = origin.position or 0
        imports = tuple(map(str, document.imports))
        known = known._replace(title=document.titles[position], sources=imports)
        note(known)
        puzzle = read_from(document, position)
    known = known._replace(genre=puzzle.genre.name, warnings=puzzle.warnings)
    note(known)
    verdict = decide(puzzle, options.backend, options.budget)
    outcome = known._replace(
        status=verdict.status,
        cpu_s=cpu_seconds() - start,
        matches_pinned=matches_pinned(puzzle, verdict),
    )
    return _illustrate(outcome, puzzle, verdict, options)


def check_all(
    runner: Runner[Origin, Outcome | Contents],
    origins: Iterable[Origin],
    on_contents: Callable[[int], None] = lambda size: None,
) -> Iterator[Outcome]:
    """One outcome for each puzzle, and one for each input that cannot be read."""
    for origin, result in runner.run(origins):
        if isinstance(result, Contents):
            on_contents(result.size)
            runner.add(split(origin, result))
        else:
            yield failed(origin, result) if isinstance(result, Failure) else result


def split(origin: Origin, contents: Contents) -> Iterator[Origin]:
    for position in range(contents.size):
        yield origin._replace(position=position, stamp=contents.stamp)


def failed(origin: Origin, failure: Failure) -> Outcome:
    known: Outcome = failure.note or Outcome(origin.input, "error", number=_number(origin))
    return known._replace(
        status="timeout" if failure.timed_out else "error",
        cpu_s=failure.cpu_s,
        error=failure.error.diagnostics[0].message if failure.timed_out else str(failure.error),
        sources=known.sources + _files_blamed(failure.error),
    )


def _number(origin: Origin) -> int | None:
    return None if origin.position is None else origin.position + 1


def _files_blamed(problem: PzError) -> tuple[str, ...]:
    names = {each.span.source.name for each in problem.diagnostics if each.span}
    return tuple(sorted(filter(os.path.isfile, names)))


def _illustrate(outcome: Outcome, puzzle: Puzzle, verdict: Verdict, options: Options) -> Outcome:
    from pzc.analysis.pinned import pinned_solution
    from pzc.rendering import answer_json, draw_svg, draw_text

    solutions = verdict.solutions
    if options.layers:
        outcome = outcome._replace(solutions=tuple(answer_json(puzzle, s) for s in solutions))
    if options.proof:
        from pzc.certificate import proof_files

        outcome = outcome._replace(proof=proof_files(puzzle, verdict, options.budget))
    if outcome.standing == "wrong":
        solutions = [solutions[0], solutions[0] | pinned_solution(puzzle)]
    shown = options.show == "always" or (options.show == "alone" and outcome.number is None)
    if options.pictures and solutions and (shown or outcome.standing != "unique"):
        outcome = outcome._replace(picture=draw_text(puzzle, solutions))
    if options.svg:
        outcome = outcome._replace(svg=draw_svg(puzzle, solutions))
    return outcome
