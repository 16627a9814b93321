"""Checking puzzles in a batch: the task that a worker runs, and the parent's side of it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from pzc.batch.outcome import IMPORTS, RULES, Outcome
from pzc.faults import as_pz_error
from pzc.grammar.diagnostics import PzError
from pzc.grammar.text import read_text
from pzc.inputs.annotations import check_annotations
from pzc.inputs.origins import Origin, Stamp, no_puzzle, stamp_of
from pzc.inputs.reading import open_counted, read_from, read_link
from pzc.workers import Failure, Runner, note
from pzc.workers.runner import Result
from pzc.workers.worker import cpu_seconds

if TYPE_CHECKING:
    from pzc.analysis.verdict import Verdict
    from pzc.compiler.model.genre import Puzzle

CUT_SHORT = "it has no rules either: if it was cut short, restore it, and otherwise delete it"
_REPORT_CONFLICTS = 20_000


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
    has_rules: bool = False


class Reading(NamedTuple):
    known: Outcome  # all but the verdict
    puzzle: Puzzle


def prepare(options: Options, links: bool = True, files: bool = True) -> None:
    """The start-up that is no puzzle's own cost."""
    from pzc.backends import open_solver
    from pzc.compiler.load import open_text, prelude_defs

    import_module("pzc.analysis.verdict")
    if links:
        import_module("pzc.formats.puzzlink")
    if files:
        import_module("pzc.compiler.data")
        open_text("pz 1\n")  # loads the parser
    prelude_defs()
    with suppress(PzError):  # a Dask worker may lack the backend; each puzzle will then say so
        open_solver(options.backend).close()


def check_origin(options: Options, origin: Origin) -> Outcome | Contents:
    reading = read_origin(origin)
    return reading if isinstance(reading, Contents) else judge(options, reading)


def read_origin(origin: Origin) -> Reading | Contents:
    known = Outcome(origin.input, "error", number=origin.number)
    _load_genres(origin._replace(position=None))
    if origin.position is not None:
        open_counted(origin)  # once a worker, and no single puzzle's cost
    start = cpu_seconds()
    if origin.is_link:
        puzzle = read_link(origin.input)
    else:
        if origin.position is None:
            origin = origin._replace(stamp=stamp_of(origin.input))
        document = open_counted(origin)
        if origin.position is None and len(document.titles) != 1:
            if not (document.titles or document.has_rules or document.imports):
                raise no_puzzle(origin.input, CUT_SHORT)
            return Contents(len(document.titles), origin.stamp, document.has_rules)
        position = origin.position or 0
        known = known._replace(title=document.titles[position])
        note(known)
        note(known._replace(genre=document.draft(position).genre.name))
        puzzle = read_from(document, position)
    spent = cpu_seconds() - start
    return Reading(
        known._replace(genre=puzzle.genre.name, warnings=puzzle.warnings, cpu_s=spent), puzzle
    )


def judge(options: Options, reading: Reading) -> Outcome:
    from pzc.analysis.verdict import decide, matches_pinned, unlike_pin

    known, puzzle = reading
    note(known)
    start = cpu_seconds()
    verdict = decide(puzzle, options.backend, options.budget)
    outcome = known._replace(
        status=verdict.status,
        cpu_s=known.cpu_s + cpu_seconds() - start,
        matches_pinned=matches_pinned(puzzle, verdict),
        unlike_pin=tuple(unlike_pin(puzzle, verdict.solutions[0]) if verdict.solutions else ()),
    )
    outcome = _with_evidence(outcome, puzzle, verdict, options)
    try:
        check_annotations(puzzle)
    except PzError as problem:  # the verdict stands, but the puzzle does not pass
        found = outcome.complaint or "the puzzle has one solution"
        return outcome._replace(error=f"{found}, but its genre has a mistake\n{problem}")
    if not (options.pictures or options.svg or _has_own_looks(puzzle)):
        return outcome
    try:
        return _illustrate(outcome, puzzle, verdict, options)
    except Exception as problem:  # the verdict stands, but the puzzle does not pass
        found = outcome.complaint or "the puzzle has one solution"
        return outcome._replace(error=f"{found}, but it cannot be drawn\n{as_pz_error(problem)}")


def check_all(
    runner: Runner[Origin, Result | Contents],
    origins: Iterable[Origin],
    on_contents: Callable[[int], None] = lambda size: None,
) -> Iterator[Result | Outcome]:
    """One result for each puzzle, and an outcome for each input that gives none."""
    for origin, result in runner.run(origins):
        if isinstance(result, Contents):
            on_contents(result.size)
            runner.add(_split(origin, result))
            if not result.size:
                yield Outcome(origin.input, RULES if result.has_rules else IMPORTS)
        elif isinstance(result, Failure):
            yield failed(Outcome(origin.input, "error", number=origin.number), result)
        else:
            yield result


def _split(origin: Origin, contents: Contents) -> Iterator[Origin]:
    for position in range(contents.size):
        yield origin._replace(position=position, stamp=contents.stamp)


def failed(known: Outcome, failure: Failure) -> Outcome:
    known = failure.note or known
    if known.status != "error":
        return _unexplained(known, failure.error)
    return known._replace(
        status="timeout" if failure.timed_out else "error",
        cpu_s=failure.cpu_s,
        error=failure.error.diagnostics[0].message if failure.timed_out else str(failure.error),
    )


@lru_cache(maxsize=1)
def _load_genres(origin: Origin) -> None:
    """Reading a genre of the library is start-up too. Any mistake will be met again."""
    with suppress(PzError):
        if origin.is_link:
            from pzc.formats.puzzlink.address import parse_address
            from pzc.formats.puzzlink.lookup import form_for

            form_for(parse_address(origin.input))
        elif not origin.problem:
            from pzc.compiler.load import library_genre, library_path

            text = read_text(origin.input) if origin.text is None else origin.text
            for name in filter(library_path, set(re.findall(r"\b(?:is|extends) +([\w-]+)", text))):
                library_genre(name)


def _with_evidence(outcome: Outcome, puzzle: Puzzle, verdict: Verdict, options: Options) -> Outcome:
    if options.layers:
        from pzc.formats.json import solution_json

        layers = tuple(solution_json(puzzle, solution) for solution in verdict.solutions)
        outcome = outcome._replace(solutions=layers)
    if options.proof:
        from pzc.batch.certificate import proof_files

        outcome = outcome._replace(proof=proof_files(puzzle, verdict, options.budget))
    return outcome


def _illustrate(outcome: Outcome, puzzle: Puzzle, verdict: Verdict, options: Options) -> Outcome:
    from pzc.outputs.drawing import draw_svg, draw_text

    solutions = verdict.solutions
    if outcome.standing == "wrong":
        solutions = [solutions[0], solutions[0] | (puzzle.solution or {})]
    shown = options.show == "always" or (options.show == "alone" and outcome.number is None)
    if options.pictures and solutions and (shown or outcome.standing != "unique"):
        outcome = outcome._replace(picture=draw_text(puzzle, solutions))
    elif _has_own_looks(puzzle):  # a mistake in one must not hang on the options
        draw_text(puzzle, solutions)
    if options.svg:
        outcome = outcome._replace(svg=draw_svg(puzzle, solutions))
    if options.svg and outcome.standing != "unique":
        note(outcome)  # the verdict stands, whatever becomes of its explanation
        try:
            return _explained(outcome, puzzle, verdict, options)
        except PzError as problem:
            return _unexplained(outcome, problem)
    return outcome


def _has_own_looks(puzzle: Puzzle) -> bool:
    own = any(note.kind == "look" and note.span.source.folder for note in puzzle.genre.annotations)
    return own or any(map(_has_own_looks, puzzle.grids.values()))


def _unexplained(outcome: Outcome, problem: PzError) -> Outcome:
    reason = problem.diagnostics[0].message
    return outcome._replace(explanation=(f"There is no explanation: {reason}.",))


def _explained(outcome: Outcome, puzzle: Puzzle, verdict: Verdict, options: Options) -> Outcome:
    from pzc.analysis.inquiry import Effort
    from pzc.api.explain import draw_findings, examine
    from pzc.api.explain_json import describe
    from pzc.publish.explanation import explanation_lines

    effort = Effort(_REPORT_CONFLICTS, options.backend, options.budget)
    findings = examine(puzzle, effort, verdict, slack=False)
    return outcome._replace(
        explanation=tuple(explanation_lines(describe(puzzle, findings))),
        svg=str(draw_findings(puzzle, findings, "svg")),
        picture=outcome.picture and str(draw_findings(puzzle, findings, "txt")),
    )
