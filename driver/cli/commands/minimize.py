"""pzc minimize"""

from argparse import ArgumentParser, Namespace

from pzc.analysis.editing import printed
from pzc.analysis.incremental import Effort
from pzc.api.minimize import thin
from pzc.cli import options
from pzc.cli.commands.generate import add_thinning
from pzc.cli.output import LATE, PASSED
from pzc.cli.selection import Reply, for_each_puzzle
from pzc.compiler.model.genre import Puzzle
from pzc.outputs.saving import saved


def arguments(parser: ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument(
        "--seed", type=int, default=1, metavar="N", help="the order of removal (default: 1)"
    )
    add_thinning(parser)
    options.add_output(parser, "write the .pz text here")
    options.add_solving(parser)


def run(args: Namespace) -> int:
    return for_each_puzzle(args, _minimize, alone=True)


def _minimize(args: Namespace, puzzle: Puzzle) -> Reply:
    effort = Effort(args.conflicts, args.backend, args.budget)
    thinned, undecided = thin(puzzle, args.seed, effort, args.symmetry, args.keep)
    kept = f"kept {len(printed(thinned))} of {len(printed(puzzle))} clues"
    doubt = f"the budget ran out on {undecided} of them, which may not be needed; see --conflicts"
    content = saved([(puzzle, thinned)], args.output)
    return Reply(content, LATE, (kept, doubt)) if undecided else Reply(content, PASSED, (kept,))
