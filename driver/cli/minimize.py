"""pzc minimize"""

from argparse import ArgumentParser, Namespace
from functools import partial

from pzc.analysis.editing import printed
from pzc.analysis.generation import minimize
from pzc.analysis.inquiry import Effort
from pzc.cli import LATE, PASSED, options
from pzc.cli.generate import add_thinning
from pzc.cli.selection import emit, one_puzzle, tell
from pzc.compiler.data import write_puzzle
from pzc.compiler.model import Puzzle
from pzc.files import folder_of
from pzc.limited import within


def arguments(parser: ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument(
        "--seed", type=int, default=1, metavar="N", help="the order of removal (default: 1)"
    )
    add_thinning(parser)
    options.add_output(parser, "write the .pz text here")
    options.add_solving(parser)


def run(args: Namespace) -> int:
    puzzle = one_puzzle(args)
    text, left, undecided = within(args.timeout, partial(_thin, args, puzzle))
    emit(args, text)
    tell(f"kept {left} of {len(printed(puzzle))} clues")
    if undecided:
        tell(f"the budget ran out on {undecided} of them, which may not be needed; see --conflicts")
    return LATE if undecided else PASSED


def _thin(args: Namespace, puzzle: Puzzle) -> tuple[str, int, int]:
    effort = Effort(args.conflicts, args.backend, args.budget)
    thinned = minimize(puzzle, args.seed, effort, args.symmetry, args.keep)
    undecided = sum(map(len, thinned.undecided))
    text = write_puzzle(thinned.puzzle, folder_of(args.output))
    return text, len(printed(thinned.puzzle)), undecided
