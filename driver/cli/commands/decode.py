"""pzc decode"""

from argparse import ArgumentParser, Namespace
from functools import partial

from pzc.analysis.verdict import refuse_wrong_pin, unlike_pin
from pzc.api.compile import Export
from pzc.backends.dimacs_text import read_answer
from pzc.cli import options
from pzc.cli.output import FAILED
from pzc.cli.selection import Reply, for_each_puzzle
from pzc.compiler.evaluate import Violation
from pzc.compiler.model.genre import Puzzle
from pzc.formats.smtlib import is_smt_answer, read_smt_answer
from pzc.grammar.diagnostics import PzError, error
from pzc.inputs.origins import read_bytes
from pzc.outputs.drawing import PICTURES
from pzc.outputs.files import check_output, format_of
from pzc.outputs.saving import write_solution
from pzc.pictures.wording import text_of

_MOST_SHOWN = 10
_MOST_MEGABYTES = 200


def arguments(parser: ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument("answer", metavar="ANSWER", help="what the solver printed, or - for stdin")
    options.add_output(parser, "a .svg, .png or .txt picture; .json; or .pz, with it pinned")
    options.add_limits(parser)
    options.add_budget(parser)


def run(args: Namespace) -> int:
    form = format_of(args.output, (*PICTURES, "json", "pz"))
    if args.output:
        check_output(args.output, args.force, [args.answer])
    answer = read_bytes(args.answer, (_MOST_MEGABYTES << 20) + 1)
    if len(answer) > _MOST_MEGABYTES << 20:
        message = f"`{args.answer}` is larger than the limit of {_MOST_MEGABYTES} MB for an answer"
        raise error("E0102", message, None, "give only the solver's verdict and model")
    return for_each_puzzle(args, partial(_decode, form, answer), alone=True)


def _decode(form: str, answer: bytes, args: Namespace, puzzle: Puzzle) -> Reply:
    literals = _literals(answer, args.answer)
    if literals is None:
        remark = "the solver says that the formula is unsatisfiable, so there is nothing to draw"
        return Reply(None, FAILED, (remark,))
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
    if broken:
        return Reply(None, FAILED, tuple(map(_breach, broken[:_MOST_SHOWN])))
    refuse_wrong_pin(puzzle, solution, None, args.budget)
    if form == "pz" and unlike_pin(puzzle, solution):
        advice = "delete the `solution:` to pin this one"
        raise error("E0709", "this is a solution, but another one is pinned", puzzle.span, advice)
    return Reply(write_solution(puzzle, [solution], form, args.output))


def _breach(violation: Violation) -> str:
    place = "" if violation.key is None else f" at {text_of(violation.key)}"
    sentence = f": {violation.sentence}" if violation.sentence else ""
    return f"this is no solution: it breaks `{violation.name}`{place}{sentence}"


def _literals(data: bytes, path: str) -> list[int] | None:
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
