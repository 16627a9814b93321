"""pzc explain"""

import json
from argparse import ArgumentParser, Namespace
from functools import partial

from pzc.analysis.explain import DEFAULT_CONFLICTS
from pzc.analysis.incremental import Effort
from pzc.api.explain import draw_findings, examine
from pzc.api.explain_json import describe
from pzc.cli import options
from pzc.cli.output import FAILED, PASSED
from pzc.cli.selection import Reply, for_each_puzzle
from pzc.compiler.model.genre import Puzzle
from pzc.outputs.drawing import PICTURES
from pzc.outputs.files import format_of
from pzc.publish.explanation import HEADLINES, explanation_lines


def arguments(parser: ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each puzzle")
    options.add_output(parser, "also draw the ambiguity or conflict: a .svg, .png or .txt picture")
    options.add_conflicts(parser, DEFAULT_CONFLICTS)
    options.add_solving(parser)
    parser.epilog = "exit status: as for `pzc check`."


def run(args: Namespace) -> int:
    act = partial(_explain, format_of(args.output, PICTURES))
    return for_each_puzzle(args, act, alone=bool(args.output), headings=not args.json)


def _explain(form: str, args: Namespace, puzzle: Puzzle) -> Reply:
    findings = examine(puzzle, Effort(args.conflicts, args.backend, args.budget))
    found = describe(puzzle, findings)
    wrong = found.get("pinned", {}).get("valid") is False
    status = PASSED if found["status"] == "unique" and not wrong else FAILED
    picture = draw_findings(puzzle, findings, form) if args.output or not args.json else None
    if args.json:
        return Reply(picture, status, printed=json.dumps(found))
    words = "\n".join([HEADLINES[found["status"]], *explanation_lines(found)])
    if args.output:
        return Reply(picture, status, printed=words)
    return Reply(None, status, printed=f"{words}\n\n{picture!s}")
