"""pzc generate"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from pzc.analysis.generate import CONFLICTS, LEVELS, SYMMETRIES
from pzc.analysis.incremental import Effort
from pzc.api.generate import Order, make, plan_for
from pzc.cli import options
from pzc.cli.output import complain, emit, gravest, tell
from pzc.compiler.data.readback import refuse_own_import
from pzc.compiler.data.writer import puzzle_block, write_puzzle
from pzc.compiler.load import open_file
from pzc.compiler.model.genre import Puzzle
from pzc.inputs.genres import rule_file
from pzc.outputs.files import check_output
from pzc.outputs.saving import saved_beside
from pzc.startup import warm_up
from pzc.workers import Failure, Pool, run_alone


class _Text(NamedTuple):
    whole: str
    block: str  # without the header and imports, which a file needs only once
    warnings: tuple[str, ...]


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("genre", metavar="GENRE", help="a name from `pzc genres`, FILE.pz or FILE.pz:NAME")
    add("--size", metavar="ROWSxCOLS", help="or anything else that may follow `board:`")
    add("--seed", type=int, default=1, metavar="N", help="the first seed (default: 1)")
    add("--count", type=options.positive, default=1, metavar="N", help="make N, from N seeds")
    add("--data", action="append", default=[], metavar="ENTRY", help='fix a given: "stars: 2"')
    add_difficulty(parser)
    add_thinning(parser)
    options.add_output(parser, "write the .pz text here")
    options.add_solving(parser)
    options.add_batch(parser, cluster=False)


def add_difficulty(parser: ArgumentParser) -> None:
    parser.add_argument("--difficulty", choices=LEVELS, metavar="LEVEL", help=", ".join(LEVELS))


def add_thinning(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--symmetry", choices=SYMMETRIES, metavar="KIND", help=", ".join(SYMMETRIES))
    add("--keep", action="append", default=[], metavar="CLUE", help="remove no clue of this name")
    options.add_conflicts(parser, CONFLICTS)


def run(args: Namespace) -> int:
    effort = Effort(args.conflicts, args.backend, args.budget)
    data, keep = tuple(args.data), tuple(args.keep)
    order = Order(args.genre, args.size, data, args.symmetry, keep, effort, args.difficulty)
    limits, rules = options.limits_of(args), rule_file(args.genre)
    output = None if args.output == "-" else args.output
    if output:
        check_output(output, args.force, filter(None, [rules]))
    warm_up(args.backend)
    run_alone(partial(_try_order, order, output), limits)
    made: list[Puzzle] = []
    statuses, is_first = [], True
    try:
        for seed, result in _in_order(args, partial(make if output else _text, order)):
            if isinstance(result, Failure):
                if args.count > 1:
                    tell(f"seed {seed}:")
                statuses.append(complain(result.error))
                continue
            for warning in result.warnings:
                tell(f"warning: {f'seed {seed}: ' * (args.count > 1)}{warning}")
            if isinstance(result, _Text):
                emit(args, result.whole if is_first else f"\n{result.block}")
                is_first = False
            else:
                made.append(result)
    finally:  # Ctrl-C keeps those that were made
        if made:
            work = partial(saved_beside, made, rules, args.output)
            emit(args, run_alone(work, limits.for_tasks(len(made))))
    return gravest(statuses)


def _try_order(order: Order, output: str | None) -> None:
    """What is wrong with the order is said once, not for each seed."""
    plan_for(order)
    if output and (rules := rule_file(order.genre)):
        refuse_own_import(open_file(rules), output)


def _in_order(
    args: Namespace, work: Callable[[int], Puzzle | _Text]
) -> Iterator[tuple[int, Puzzle | _Text | Failure]]:
    waiting: dict[int, Puzzle | _Text | Failure] = {}
    due = args.seed
    with Pool(work, options.jobs_of(args), options.limits_of(args)) as pool:
        for seed, result in pool.run(range(args.seed, args.seed + args.count)):
            waiting[seed] = result
            while due in waiting:
                yield due, waiting.pop(due)
                due += 1


def _text(order: Order, seed: int) -> _Text:
    puzzle = make(order, seed)
    return _Text(write_puzzle(puzzle), puzzle_block(puzzle), puzzle.warnings)
