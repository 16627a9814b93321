"""pzc explain"""

import json
from argparse import ArgumentParser, Namespace
from functools import partial

from pzc.analysis.explanation import DEFAULT_CONFLICTS, explain
from pzc.analysis.inquiry import Effort
from pzc.cli import FAILED, PASSED, options
from pzc.cli.console import printable
from pzc.cli.selection import emit, for_each_puzzle, one_puzzle
from pzc.compiler.model import Puzzle
from pzc.explaining import Json, describe, draw
from pzc.formats.explanation import HEADLINES, explanation_lines
from pzc.limited import within
from pzc.rendering import PICTURES, format_of


def arguments(parser: ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each puzzle")
    options.add_output(parser, "also draw the ambiguity or conflict: a .svg, .png or .txt picture")
    options.add_conflicts(parser, DEFAULT_CONFLICTS)
    options.add_solving(parser)
    parser.epilog = "exit status: as for `pzc check`."


def run(args: Namespace) -> int:
    form = format_of(args.output, PICTURES)
    if args.output:
        return _explain(args, form, one_puzzle(args))
    return for_each_puzzle(args, partial(_explain, args, form), headings=not args.json)


def _explain(args: Namespace, form: str, puzzle: Puzzle) -> int:
    effort = Effort(args.conflicts, args.backend, args.budget)
    drawn = bool(args.output) or not args.json
    found, picture = within(args.timeout, partial(_work, puzzle, effort, form if drawn else None))
    if args.json:
        print(json.dumps(found), flush=True)
    else:
        print(printable("\n".join([HEADLINES[found["status"]], *explanation_lines(found)])))
    if args.output:
        emit(args, picture)
    elif drawn:
        print(printable(f"\n{picture!s}"), flush=True)
    wrong = found.get("pinned", {}).get("valid") is False
    return PASSED if found["status"] == "unique" and not wrong else FAILED


def _work(puzzle: Puzzle, effort: Effort, form: str | None) -> tuple[Json, str | bytes]:
    findings = explain(puzzle, effort)
    return describe(puzzle, findings), draw(puzzle, findings, form) if form else ""
