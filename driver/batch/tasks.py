"""Checking puzzles in a batch: the task that a worker runs, and the parent's side of it."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from pzc.analysis.verdict import Verdict, decide, matches_pinned, unlike_pin
from pzc.batch.outcome import IMPORTS, RULES, Outcome
from pzc.compiler.model.genre import Puzzle
from pzc.faults import as_pz_error
from pzc.grammar.diagnostics import PzError
from pzc.inputs.annotations import check_annotations
from pzc.inputs.origins import Origin, no_puzzle
from pzc.inputs.reading import open_stamped, preload
from pzc.outputs.drawing import draw_svg, draw_text
from pzc.outputs.pins import can_hold_pin, unpinned_layers
from pzc.workers import Failure, Runner, note
from pzc.workers.runner import Result
from pzc.workers.worker import cpu_seconds

CUT_SHORT = "it has no rules either: if it was cut short, restore it, and otherwise delete it"
_REPORT_CONFLICTS = 20_000
_preload = lru_cache(maxsize=1)(preload)


class Options(NamedTuple):
    backend: str | None = None
    budget: int | None = None
    layers: bool = False  # give the solutions as JSON
    pictures: bool = False  # draw those that fail
    show: str = "never"  # draw those that pass: never, alone (in its file) or always
    svg: bool = False
    proof: bool = False
    repeats: bool = False
    require_pins: bool = False


class Contents(NamedTuple):
    """The result for a file with several puzzles, or none. Each is then a task of its own."""

    origin: Origin  # stamped
    size: int
    has_rules: bool = False

    def origins(self) -> Iterator[Origin]:
        return (self.origin._replace(position=position) for position in range(self.size))


class LoadedPuzzle(NamedTuple):
    known: Outcome  # all but the verdict
    puzzle: Puzzle


def check_origin(options: Options, origin: Origin) -> Outcome | Contents:
    """The task that a worker runs."""
    loaded = read_origin(origin)
    return loaded if isinstance(loaded, Contents) else judge(options, loaded)


def read_origin(origin: Origin) -> LoadedPuzzle | Contents:
    # What a worker does once for many puzzles is done before the clock starts.
    _preload(origin._replace(position=None))
    if origin.position is None:
        origin = origin.stamped()
    else:
        open_stamped(origin)
    start = cpu_seconds()
    puzzles = open_stamped(origin)
    if origin.position is None and len(puzzles.titles) != 1:
        if not (puzzles.titles or puzzles.has_rules or puzzles.has_imports):
            raise no_puzzle(origin.input, CUT_SHORT)
        return Contents(origin, len(puzzles.titles), puzzles.has_rules)
    position = origin.position or 0
    known = Outcome(origin.input, "error", title=puzzles.titles[position], number=origin.number)
    note(known)
    note(known._replace(genre=puzzles.genre_name(position)))
    puzzle = puzzles.read(position)
    known = known._replace(contest=puzzle.contest)
    spent = cpu_seconds() - start
    return LoadedPuzzle(
        known._replace(genre=puzzle.genre.name, warnings=puzzle.warnings, cpu_s=spent), puzzle
    )


def decided(options: Options, loaded: LoadedPuzzle) -> tuple[Outcome, Verdict]:
    known, puzzle = loaded
    if options.repeats:
        from pzc.analysis.fingerprints import fingerprints

        known = known._replace(fingerprints=fingerprints(puzzle))
    note(known)
    start = cpu_seconds()
    verdict = decide(puzzle, options.backend, options.budget)
    outcome = known._replace(
        status=verdict.status,
        cpu_s=known.cpu_s + cpu_seconds() - start,
        matches_pinned=matches_pinned(puzzle, verdict),
        unlike_pin=tuple(unlike_pin(puzzle, verdict.solutions[0]) if verdict.solutions else ()),
    )
    if options.require_pins and outcome.standing == "unique":
        outcome = outcome._replace(
            unpinned=unpinned_layers(puzzle, verdict.solutions[0]),
            can_hold_pin=can_hold_pin(puzzle, known.input),
        )
    return outcome, verdict


def judge(options: Options, loaded: LoadedPuzzle) -> Outcome:
    puzzle = loaded.puzzle
    outcome, verdict = decided(options, loaded)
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
            runner.add(result.origins())
            if not result.size:
                yield Outcome(origin.input, RULES if result.has_rules else IMPORTS)
        elif isinstance(result, Failure):
            yield failed(Outcome(origin.input, "error", number=origin.number), result)
        else:
            yield result


def failed(known: Outcome, failure: Failure) -> Outcome:
    """The outcome of a task that failed, with what it had found out by then."""
    known = failure.note if isinstance(failure.note, Outcome) else known
    if known.status != "error":
        return _unexplained(known, failure.error)
    return known._replace(
        status="timeout" if failure.timed_out else "error",
        cpu_s=failure.cpu_s,
        error=failure.error.diagnostics[0].message if failure.timed_out else str(failure.error),
    )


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
    solutions = verdict.solutions
    if outcome.standing == "wrong":
        solutions = [solutions[0], solutions[0] | (puzzle.solution or {})]
    shown = options.show == "always" or (options.show == "alone" and outcome.number is None)
    is_faulty = outcome.standing not in ("unique", "unpinned")
    if options.pictures and solutions and (shown or is_faulty):
        outcome = outcome._replace(picture=draw_text(puzzle, solutions))
    elif _has_own_looks(puzzle):  # a mistake in one must not hang on the options
        draw_text(puzzle, solutions)
    if options.svg:
        outcome = outcome._replace(svg=draw_svg(puzzle, solutions))
    if options.svg and is_faulty:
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
    from pzc.analysis.incremental import Effort
    from pzc.api.explain import draw_findings, examine
    from pzc.api.explain_json import describe
    from pzc.publish.explanation import explanation_lines

    effort = Effort(_REPORT_CONFLICTS, options.backend, options.budget)
    findings = examine(puzzle, effort, verdict, redundancy=False)
    return outcome._replace(
        explanation=tuple(explanation_lines(describe(puzzle, findings))),
        svg=str(draw_findings(puzzle, findings, "svg")),
        picture=outcome.picture and str(draw_findings(puzzle, findings, "txt")),
    )
