"""pzc keys"""

import json
from argparse import ArgumentParser, Namespace
from functools import partial

from pzc.backends import DEFAULT, find_backend
from pzc.batch.keying import Keyed, key_origin
from pzc.batch.outcome import IMPORTS, RULES, Outcome
from pzc.batch.tasks import check_all
from pzc.cli import options
from pzc.cli.output import FAILED, IN_ERROR, LATE, PASSED, gravest, printable
from pzc.inputs.origins import find_origins, no_puzzle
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
    parser.epilog = "exit status: as for `pzc check`. A key that is given away is only a warning."


def run(args: Namespace) -> int:
    find_backend(args.backend or DEFAULT)
    task = partial(key_origin, args.backend, args.budget)
    start_up = partial(warm_up, args.backend)
    with Pool(task, options.jobs_of(args), options.limits_of(args), start_up) as pool:
        results = check_all(pool, find_origins(args.inputs, args.exclude, args.genre))
        found = [Keyed(each, None) if isinstance(each, Outcome) else each for each in results]
    found = [keyed for keyed in found if keyed.outcome.status not in (RULES, IMPORTS)]
    if not found:
        raise no_puzzle(args.inputs[0])
    for keyed in sorted(found, key=lambda each: (each.outcome.input, each.outcome.number or 0)):
        print(printable(json.dumps(keyed.to_json()) if args.json else _describe(keyed)))
    return gravest([_STATUSES.get(keyed.outcome.standing, FAILED) for keyed in found])


def _describe(keyed: Keyed) -> str:
    outcome, found = keyed
    lines = [f"warning: {warning}" for warning in outcome.warnings]
    if found is None or found.key is None:
        heading = f"{outcome.standing:<8} {outcome.name}: no key"
        return "\n    ".join([heading, *lines, *outcome.complaint.splitlines()])
    heading = f"{outcome.name} [{outcome.genre}]: {found.key}"
    return "\n    ".join([heading, found.instruction, *lines])
