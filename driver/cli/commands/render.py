"""pzc render"""

from argparse import ArgumentParser, Namespace
from functools import partial

from pzc.cli import options
from pzc.cli.selection import Reply, for_each_puzzle
from pzc.compiler.model.genre import Puzzle
from pzc.grammar.diagnostics import error
from pzc.outputs.drawing import PICTURES, draw
from pzc.outputs.files import format_of


def arguments(parser: ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser, "a .svg, .png or .txt picture (default: text on the terminal)")
    parser.add_argument("--pinned", action="store_true", help="add its `solution:`, unchecked")
    options.add_limits(parser)


def run(args: Namespace) -> int:
    form = format_of(args.output, PICTURES)
    return for_each_puzzle(args, partial(_render, form), alone=bool(args.output))


def _render(form: str, args: Namespace, puzzle: Puzzle) -> Reply:
    if args.pinned and not puzzle.solution:
        advice = "`pzc pin` writes one into its file, and `pzc solve` draws it"
        raise error("E0708", "the puzzle has no `solution:`", puzzle.span, advice)
    return Reply(draw(puzzle, [puzzle.solution] if args.pinned and puzzle.solution else [], form))
