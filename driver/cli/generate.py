"""pzc generate"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial

from pzc.analysis.generation import CONFLICTS, SYMMETRIES
from pzc.analysis.inquiry import Effort
from pzc.batch import Failure, Pool
from pzc.cli import IN_ERROR, LATE, PASSED, complain, options
from pzc.cli.selection import emit, tell
from pzc.compiler.data import write_puzzle
from pzc.compiler.loader import open_file
from pzc.files import check_output, folder_of
from pzc.generating import Order, make, plan_for, rule_file


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("genre", metavar="GENRE", help="a name from `pzc genres`, FILE.pz or FILE.pz:NAME")
    add("--size", metavar="ROWSxCOLS", help="or anything else that may follow `board:`")
    add("--seed", type=int, default=1, metavar="N", help="the first seed (default: 1)")
    add("--count", type=options.positive, default=1, metavar="N", help="make N, from N seeds")
    add("--data", action="append", default=[], metavar="ENTRY", help='fix a given: "stars: 2"')
    add_thinning(parser)
    options.add_output(parser, "write the .pz text here")
    options.add_solving(parser, timeout=600)
    options.add_batch(parser, cluster=False)


def add_thinning(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--symmetry", choices=SYMMETRIES, metavar="KIND", help=", ".join(SYMMETRIES))
    add("--keep", action="append", default=[], metavar="CLUE", help="remove no clue of this name")
    options.add_conflicts(parser, CONFLICTS)


def run(args: Namespace) -> int:
    effort = Effort(args.conflicts, args.backend, args.budget)
    order = Order(args.genre, args.size, tuple(args.data), args.symmetry, tuple(args.keep), effort)
    plan_for(order)  # what is wrong with the order is said once, not for each seed
    if args.output and args.output != "-":
        path = rule_file(args.genre)
        inputs = [path, *map(str, open_file(path).imports)] if path else []
        check_output(args.output, inputs, args.force)
    texts: list[str] = []
    statuses = {PASSED}
    try:
        for seed, result in _in_order(args, order):
            if isinstance(result, Failure):
                if args.count > 1:
                    tell(f"seed {seed}:")
                statuses.add(complain(result.error))
                continue
            # Every text starts with the same header and rules, which a file needs only once.
            texts.append(result[result.rindex("\n\npuzzle ") + 1 :] if texts else result)
            if not args.output:
                print(texts[-1], end="", flush=True)
    finally:
        if args.output and texts:
            emit(args, "".join(texts))
    return min(statuses, key=(IN_ERROR, LATE, PASSED).index)


def _in_order(args: Namespace, order: Order) -> Iterator[tuple[int, str | Failure]]:
    waiting: dict[int, str | Failure] = {}
    due = args.seed
    work = partial(_text, order, folder_of(args.output))
    with Pool(work, options.jobs_of(args), options.limits_of(args)) as pool:
        for seed, result in pool.run(range(args.seed, args.seed + args.count)):
            waiting[seed] = result
            while due in waiting:
                yield due, waiting.pop(due)
                due += 1


def _text(order: Order, folder: str, seed: int) -> str:
    return write_puzzle(make(order, seed), folder)
