"""pzc count"""

from argparse import ArgumentParser, Namespace

from pzc.analysis.verdict import count_solutions
from pzc.cli import options
from pzc.cli.selection import Reply, for_each_puzzle
from pzc.compiler.model.genre import Puzzle


def arguments(parser: ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument("--limit", type=options.positive, metavar="N", help="stop at N solutions")
    options.add_solving(parser)


def run(args: Namespace) -> int:
    return for_each_puzzle(args, _count)


def _count(args: Namespace, puzzle: Puzzle) -> Reply:
    found = count_solutions(puzzle, args.limit, args.backend, args.budget)
    remarks = ("stopped at the limit: there may be more",) * (found == args.limit)
    return Reply(str(found), remarks=remarks)
