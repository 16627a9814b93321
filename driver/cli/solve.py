"""pzc solve"""

from argparse import ArgumentParser, Namespace
from functools import partial

from pzc.analysis.verdict import find_solutions
from pzc.cli import FAILED, PASSED, options
from pzc.cli.selection import emit, for_each_puzzle, one_puzzle, tell
from pzc.compiler.model import Puzzle
from pzc.files import folder_of
from pzc.limited import within
from pzc.rendering import PICTURES, format_of, write_solution


def arguments(parser: ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser, "a .svg, .png or .txt picture; .json; or .pz, with it pinned")
    parser.add_argument("--first", action="store_true", help="do not look for a second solution")
    options.add_solving(parser)


def run(args: Namespace) -> int:
    form = format_of(args.output, (*PICTURES, "json", "pz"))
    if args.output:
        return _solve(args, form, one_puzzle(args))
    return for_each_puzzle(args, partial(_solve, args, form))


def _solve(args: Namespace, form: str, puzzle: Puzzle) -> int:
    work = partial(find_solutions, puzzle, 1 if args.first else 2, args.backend, args.budget)
    solutions = within(args.timeout, work)
    if not solutions:
        tell("the puzzle has no solution")
        if args.output and form in PICTURES:
            emit(args, write_solution(puzzle, [], form))
        return FAILED
    if len(solutions) > 1:
        shown = "two are shown" if form in PICTURES else "one is written"
        tell(f"the puzzle has more than one solution; {shown}")
    emit(args, write_solution(puzzle, solutions, form, folder_of(args.output)))
    return PASSED
