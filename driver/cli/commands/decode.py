"""pzc decode"""

from argparse import ArgumentParser, Namespace
from codecs import BOM_BE, BOM_LE
from functools import partial

from pzc.analysis.verdict import unlike_pin
from pzc.api.decode import read_solution
from pzc.cli import options
from pzc.cli.output import FAILED
from pzc.cli.selection import Reply, for_each_puzzle
from pzc.compiler.model.genre import Puzzle
from pzc.grammar.diagnostics import error
from pzc.inputs.origins import read_bytes
from pzc.outputs.drawing import PICTURES
from pzc.outputs.files import check_output, format_of
from pzc.outputs.saving import write_solution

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
    # A shell on Windows may write a program's output as UTF-16.
    text = answer.decode("utf-16" if answer[:2] in (BOM_LE, BOM_BE) else "utf-8-sig", "replace")
    return for_each_puzzle(args, partial(_decode, form, text), alone=True)


def _decode(form: str, answer: str, args: Namespace, puzzle: Puzzle) -> Reply:
    solution, broken = read_solution(puzzle, answer, args.answer, args.budget)
    if solution is None:
        remark = "the solver says that the formula is unsatisfiable, so there is nothing to draw"
        return Reply(None, FAILED, broken or (remark,))
    if form == "pz" and unlike_pin(puzzle, solution):
        advice = "delete the `solution:` to pin this one"
        raise error("E0709", "this is a solution, but another one is pinned", puzzle.span, advice)
    return Reply(write_solution(puzzle, [solution], form, args.output))
