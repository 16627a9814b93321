"""pzc solve"""

from argparse import ArgumentParser, Namespace
from functools import partial

from pzc.analysis.verdict import find_solutions, refuse_wrong_pin
from pzc.cli import options
from pzc.cli.output import FAILED
from pzc.cli.selection import Reply, for_each_puzzle
from pzc.compiler.model.genre import Puzzle
from pzc.grammar.diagnostics import error
from pzc.outputs.drawing import PICTURES
from pzc.outputs.files import format_of
from pzc.outputs.saving import comes_from, write_solution


def arguments(parser: ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser, "a .svg, .png or .txt picture; .json; or .pz, with it pinned")
    parser.add_argument("--first", action="store_true", help="do not look for a second solution")
    options.add_solving(parser)


def run(args: Namespace) -> int:
    form = format_of(args.output, (*PICTURES, "json", "pz"))
    return for_each_puzzle(args, partial(_solve, form), alone=bool(args.output))


def _solve(form: str, args: Namespace, puzzle: Puzzle) -> Reply:
    if args.output and comes_from(puzzle, args.output):
        form = "pz"  # even if it is named .txt: a picture must not take its place
    solutions = find_solutions(puzzle, 1 if args.first else 2, args.backend, args.budget)
    if not solutions:
        empty = write_solution(puzzle, [], form) if args.output and form in PICTURES else None
        return Reply(empty, FAILED, ("the puzzle has no solution",))
    refuse_wrong_pin(puzzle, solutions[0], args.backend, args.budget)
    several = "the puzzle has more than one solution"
    if len(solutions) > 1 and form not in PICTURES:
        advice = ("`pzc explain` says how to repair it", "--first writes one of them all the same")
        raise error("E0709", f"{several}, so none is written", puzzle.span, *advice)
    remarks = (f"{several}; two are shown",) * (len(solutions) > 1)
    return Reply(write_solution(puzzle, solutions, form, args.output), remarks=remarks)
