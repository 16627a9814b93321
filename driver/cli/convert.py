"""pzc convert"""

from argparse import ArgumentParser, Namespace
from functools import partial

from pzc.cli import PASSED, options
from pzc.cli.selection import emit, for_each_puzzle
from pzc.compiler.model import Puzzle
from pzc.converting import TARGETS, convert, join_pz
from pzc.files import folder_of
from pzc.limited import within


def arguments(parser: ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument("--to", required=True, choices=TARGETS, help="the format to write")
    options.add_output(parser, "write here instead of printing")
    options.add_solving(parser)


def run(args: Namespace) -> int:
    texts: list[str] = []
    folder = folder_of(args.output)

    def collect(puzzle: Puzzle) -> int:
        work = partial(convert, puzzle, args.to, args.backend, args.budget, folder)
        texts.append(within(args.timeout, work))
        return PASSED

    status = for_each_puzzle(args, collect, headings=False)
    if texts and (status == PASSED or not args.output):  # a file is never left with some missing
        emit(args, join_pz(texts, folder) if args.to == "pz" else "\n".join(texts))
    return status
