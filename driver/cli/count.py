"""pzc count"""

from argparse import ArgumentParser, Namespace
from functools import partial

from pzc.analysis.verdict import count_solutions
from pzc.cli import PASSED, options
from pzc.cli.selection import for_each_puzzle, tell
from pzc.compiler.model import Puzzle
from pzc.limited import within


def arguments(parser: ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument("--limit", type=options.positive, metavar="N", help="stop at N solutions")
    options.add_solving(parser)


def run(args: Namespace) -> int:
    return for_each_puzzle(args, partial(_count, args))


def _count(args: Namespace, puzzle: Puzzle) -> int:
    work = partial(count_solutions, puzzle, args.limit, args.backend, args.budget)
    found = within(args.timeout, work)
    if found == args.limit:
        tell("stopped at the limit: there may be more")
    print(found, flush=True)
    return PASSED
