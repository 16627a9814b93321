"""pzc convert"""

from argparse import ArgumentParser, Namespace
from functools import partial

from pzc.api.convert import write, write_with_answer
from pzc.cli import options
from pzc.cli.output import PASSED, emit, gravest
from pzc.cli.selection import Reply, replies
from pzc.compiler.model.genre import Puzzle
from pzc.formats.table import WRITTEN, WRITTEN_WITH_ANSWER
from pzc.grammar.diagnostics import error
from pzc.inputs.origins import Origin
from pzc.inputs.reading import read_at
from pzc.outputs.saving import saved
from pzc.workers import run_alone


def arguments(parser: ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument("--to", required=True, choices=WRITTEN, help="the format to write")
    parser.add_argument(
        "--answer-check",
        action="store_true",
        help="put the answer into a Penpa+ or SudokuPad link, from which anyone can read it",
    )
    options.add_output(parser, "write here instead of printing")
    options.add_solving(parser)


def run(args: Namespace) -> int:
    if args.answer_check and args.to not in WRITTEN_WITH_ANSWER:
        raise error(
            "E0708", f"--answer-check goes only with --to {' or '.join(WRITTEN_WITH_ANSWER)}"
        )
    done = list(replies(args, _convert))
    status = gravest([reply.status for _, reply in done])
    good = [(choice.origin, reply.content) for choice, reply in done if reply.status == PASSED]
    if not good or (status != PASSED and args.output):  # a file is never left with some missing
        return status
    if args.to == "pz":
        limits = options.limits_of(args).for_tasks(len(good))
        emit(args, run_alone(partial(_as_pz, [origin for origin, _ in good], args.output), limits))
    else:
        emit(args, "\n".join(str(link) for _, link in good))
    return status


def _convert(args: Namespace, puzzle: Puzzle) -> Reply:
    if args.to == "pz":
        return Reply()  # it can be read; all such are then written together
    if args.answer_check:
        return Reply(write_with_answer(puzzle, args.to, args.backend, args.budget))
    return Reply(write(puzzle, args.to, args.backend, args.budget))


def _as_pz(origins: list[Origin], output: str | None) -> str | bytes:
    return saved([(puzzle, puzzle) for puzzle in map(read_at, origins)], output, tidy=True)
