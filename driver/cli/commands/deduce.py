"""pzc deduce"""

import json
from argparse import ArgumentParser, Namespace
from functools import partial

from pzc.analysis.deduction import Deductions, deduce
from pzc.analysis.incremental import Effort
from pzc.api.deduce import draw_deductions
from pzc.api.deduce_json import describe
from pzc.cli import options
from pzc.cli.output import FAILED, LATE, PASSED
from pzc.cli.selection import Reply, for_each_puzzle, if_late
from pzc.compiler.model.genre import Puzzle
from pzc.outputs.drawing import PICTURES
from pzc.outputs.files import format_of
from pzc.publish.deduction import deduction_lines


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    options.add_input(parser)
    add("--json", action="store_true", help="print one JSON object for each puzzle")
    options.add_output(parser, "draw the pencil marks in a .svg, .png or .txt picture")
    add("--watch", action="store_true", help="do it again whenever a file or its imports change")
    options.add_conflicts(parser, "no limit")
    options.add_solving(parser)
    parser.epilog = (
        "exit status: 2 if an input is in error; otherwise 1 if a puzzle has no solution;\n"
        "otherwise 3 if a limit left something undecided; otherwise 0."
    )


def run(args: Namespace) -> int:
    act = partial(_deduce, format_of(args.output, PICTURES))
    once = partial(for_each_puzzle, args, act, alone=bool(args.output), headings=not args.json)
    if not args.watch:
        return once()
    from pzc.cli.watch import repeat_on_change

    return repeat_on_change(args.input, once, args.genre)


def _deduce(form: str, args: Namespace, puzzle: Puzzle) -> Reply:
    def report(so_far: Deductions) -> None:
        if_late(partial(_reply, form, so_far, "--timeout"))

    found = deduce(puzzle, Effort(args.conflicts, args.backend, args.budget), report)
    return _reply(form, found, "--conflicts", args, puzzle)


def _reply(form: str, found: Deductions, limit: str, args: Namespace, puzzle: Puzzle) -> Reply:
    data = describe(puzzle, found)
    is_late = bool(found.untested) or found.status == "timeout"
    status = FAILED if found.status == "none" else LATE if is_late else PASSED
    remarks = (f"some places are undecided; {limit} raises the limit",) * is_late
    picture = draw_deductions(puzzle, found, form) if args.output or not args.json else None
    words = json.dumps(data) if args.json else "\n".join(deduction_lines(data))
    if args.json or args.output:
        return Reply(picture, status, remarks, words)
    return Reply(None, status, remarks, f"{words}\n\n{picture!s}")
