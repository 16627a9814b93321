"""pzc verify"""

import json
from argparse import ArgumentParser, Namespace
from functools import partial

from pzc.analysis.incremental import Effort
from pzc.api.verify import examine
from pzc.cli import options
from pzc.cli.output import FAILED, LATE, PASSED
from pzc.cli.selection import Reply, for_each_puzzle, if_late
from pzc.compiler.model.genre import Puzzle
from pzc.grammar.diagnostics import error
from pzc.grammar.source import Source
from pzc.inputs.answers import answer_source
from pzc.inputs.origins import STANDARD_INPUT
from pzc.outputs.drawing import PICTURES, draw
from pzc.outputs.files import check_output, format_of
from pzc.publish.verification import verification_lines


def arguments(parser: ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument(
        "answer",
        metavar="ANSWER",
        help="a .pz file with a `solution:`, that solution's text, a Penpa+ link, or - for stdin",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options.add_output(parser, "draw the answer and its faults in a .svg, .png or .txt picture")
    options.add_solving(parser)
    parser.epilog = (
        "exit status: 0 if the answer is right, 1 if it is wrong, 2 if an input is in error,\n"
        "and 3 if time ran out."
    )


def run(args: Namespace) -> int:
    form = format_of(args.output, PICTURES)
    if args.input == args.answer == STANDARD_INPUT:
        raise error("E0708", "the puzzle and the answer cannot both come from standard input")
    if args.output:
        check_output(args.output, args.force, [args.answer])
    return for_each_puzzle(args, partial(_verify, form, answer_source(args.answer)), alone=True)


def _verify(form: str, answer: Source, args: Namespace, puzzle: Puzzle) -> Reply:
    if args.json:
        if_late(_no_verdict)
    data, judged, marked = examine(puzzle, answer, Effort(None, args.backend, args.budget))
    status = PASSED if data["right"] else FAILED
    picture = draw(puzzle, [judged], form, marked) if args.output or not args.json else None
    words = json.dumps(data) if args.json else "\n".join(verification_lines(data))
    if args.json or args.output:
        return Reply(picture, status, printed=words)
    return Reply(None, status, printed=f"{words}\n\n{picture!s}")


def _no_verdict(args: Namespace, puzzle: Puzzle) -> Reply:
    names = {"title": puzzle.title, "genre": puzzle.genre.name}
    data: dict[str, object] = {"right": None, "broken": [], "filled": [], **names}
    remark = "time ran out, so there is no verdict; raise --timeout"
    return Reply(None, LATE, (remark,), json.dumps(data))
