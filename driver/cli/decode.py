"""pzc decode"""

from argparse import ArgumentParser, Namespace

from pzc.backends.dimacs_text import read_answer
from pzc.cli import FAILED, PASSED, options
from pzc.cli.selection import emit, one_puzzle, tell
from pzc.exporting import Export
from pzc.files import check_output, folder_of
from pzc.formats.smtlib import is_smt_answer, read_smt_answer
from pzc.formats.wording import text_of
from pzc.grammar.diagnostics import PzError, error
from pzc.inputs import cannot_read
from pzc.rendering import PICTURES, format_of, write_solution

_MOST_SHOWN = 10


def arguments(parser: ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument("answer", metavar="ANSWER", help="what the solver printed, or - for stdin")
    options.add_output(parser, "a .svg, .png or .txt picture; .json; or .pz, with it pinned")
    options.add_budget(parser)


def run(args: Namespace) -> int:
    form = format_of(args.output, (*PICTURES, "json", "pz"))
    if args.output:
        check_output(args.output, [args.answer], args.force)
    puzzle = one_puzzle(args)
    literals = _read(args.answer)
    if literals is None:
        tell("the solver says that the formula is unsatisfiable, so there is nothing to draw")
        return FAILED
    export = Export(puzzle, args.budget)
    if max(map(abs, literals), default=0) > export.encoding.variable_count:
        raise _foreign(args.answer)
    model = export.whole(literals)
    try:
        solution, broken = export.read(model)
    except Exception:
        # Only a model of the formula is sure to give each layer a value.
        if export.satisfied_by(model):
            raise
        raise _foreign(args.answer) from None
    for violation in broken[:_MOST_SHOWN]:
        place = "" if violation.key is None else f" at {text_of(violation.key)}"
        sentence = f": {violation.sentence}" if violation.sentence else ""
        tell(f"this is no solution: it breaks `{violation.name}`{place}{sentence}")
    if broken:
        return FAILED
    emit(args, write_solution(puzzle, [solution], form, folder_of(args.output)))
    return PASSED


def _read(path: str) -> list[int] | None:
    try:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as file:
            data = file.read()
    except OSError as problem:
        raise cannot_read(path, problem) from None
    # A shell on Windows may write a program's output as UTF-16.
    text = data.decode(
        "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace"
    )
    try:
        return read_smt_answer(text) if is_smt_answer(text) else read_answer(text)
    except ValueError as problem:
        raise error("E0724", f"`{path}` is not a solver's answer: {problem}") from None


def _foreign(path: str) -> PzError:
    advice = "decode with the puzzle, and the version of pzc, that the formula was compiled from"
    return error("E0724", f"`{path}` is not a model of this puzzle's formula", None, advice)
