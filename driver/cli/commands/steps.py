"""pzc steps"""

import json
from argparse import ArgumentParser, Namespace

from pzc.analysis.incremental import Effort
from pzc.api.steps_json import Walkthrough
from pzc.cli import options
from pzc.cli.output import FAILED, PASSED
from pzc.cli.selection import Reply, for_each_puzzle
from pzc.compiler.model.genre import Puzzle
from pzc.outputs.files import format_of
from pzc.publish.steps import step_lines


def arguments(parser: ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each puzzle")
    options.add_output(parser, "write a .html page that steps through the path")
    options.add_solving(parser)
    parser.epilog = (
        "exit status: 2 if an input is in error; otherwise 1 if a puzzle has no solution;\n"
        "otherwise 3, for a time-out; otherwise 0."
    )


def run(args: Namespace) -> int:
    if args.output:
        format_of(args.output, ("html",))
    return for_each_puzzle(args, _steps, alone=bool(args.output), headings=not args.json)


def _steps(args: Namespace, puzzle: Puzzle) -> Reply:
    walkthrough = Walkthrough(puzzle, Effort(None, args.backend, args.budget))
    data = walkthrough.json()
    lines = list(step_lines(data))
    # With a page, the steps are there.
    words = "\n".join(lines[len(data["steps"]) :] if args.output else lines)
    page = walkthrough.html() if args.output else None
    status = FAILED if data["status"] == "none" else PASSED
    return Reply(page, status, printed=json.dumps(data) if args.json else words)
