"""pzc grade"""

import json
from argparse import ArgumentParser, Namespace
from functools import partial

from pzc.analysis.incremental import Effort
from pzc.backends import DEFAULT, find_backend
from pzc.batch.grading import Graded, grade_origin
from pzc.batch.outcome import IMPORTS, RULES, Outcome
from pzc.batch.tasks import check_all
from pzc.cli import options
from pzc.cli.output import FAILED, IN_ERROR, LATE, PASSED, gravest, printable
from pzc.inputs.origins import find_origins, no_puzzle
from pzc.publish.steps import grade_text
from pzc.startup import warm_up
from pzc.workers import Pool

_STATUSES = {"unique": PASSED, "error": IN_ERROR, "timeout": LATE}


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help=options.INPUT_HELP)
    add("--json", action="store_true", help="print one JSON object a line for each puzzle")
    add("--exclude", action="append", default=[], metavar="PATH", help="skip this in folders")
    options.add_genre(parser)
    options.add_solving(parser)
    options.add_batch(parser, cluster=False)
    parser.epilog = "exit status: as for `pzc check`, but a pinned solution is not compared."


def run(args: Namespace) -> int:
    find_backend(args.backend or DEFAULT)
    task = partial(grade_origin, Effort(None, args.backend, args.budget))
    statuses = []
    start_up = partial(warm_up, args.backend)
    with Pool(task, options.jobs_of(args), options.limits_of(args), start_up) as pool:
        for result in check_all(pool, find_origins(args.inputs, args.exclude, args.genre)):
            graded = Graded(result, {}) if isinstance(result, Outcome) else result
            if graded.outcome.status not in (RULES, IMPORTS):
                statuses.append(_STATUSES.get(graded.outcome.status, FAILED))
                text = json.dumps(graded.to_json()) if args.json else _describe(graded)
                print(printable(text), flush=True)
    if not statuses:
        raise no_puzzle(args.inputs[0])
    return gravest(statuses)


def _describe(graded: Graded) -> str:
    outcome, summary = graded
    lines = [f"warning: {warning}" for warning in outcome.warnings]
    lines += outcome.complaint.splitlines()
    if summary.get("grade") is None:
        heading = f"{outcome.status:<8} {outcome.name}"
    else:
        heading = f"{outcome.name} [{outcome.genre}]: grade {grade_text(summary)}"
        lines += [summary["hardest"]["text"]] if summary["hardest"] else []
    return "\n    ".join([heading, *lines])
