"""pzc pin"""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from functools import partial

from pzc.backends import DEFAULT, find_backend
from pzc.batch.pinning import pin_all, pin_task
from pzc.batch.tasks import Options
from pzc.cli import options
from pzc.cli.commands.check import of_puzzles
from pzc.cli.console import Console
from pzc.cli.output import INTERRUPTED
from pzc.inputs.origins import find_origins
from pzc.startup import warm_up
from pzc.workers import Pool


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help="a .pz file, or a folder")
    add("--json", action="store_true", help="print one JSON object a line for each puzzle")
    add("-q", "--quiet", action="store_true", help="print only the failures and the summary")
    add("--exclude", action="append", default=[], metavar="PATH", help="skip this in folders")
    options.add_genre(parser)
    options.add_solving(parser)
    options.add_batch(parser, cluster=False)
    parser.epilog = "exit status: 0 if every puzzle is now wholly pinned; otherwise as `pzc check`."


def run(args: Namespace) -> int:
    find_backend(args.backend or DEFAULT)
    task = partial(pin_task, Options(args.backend, args.budget))
    origins = find_origins(args.inputs, args.exclude, args.genre)
    jobs, limits = options.jobs_of(args), options.limits_of(args)
    interrupted = False
    with closing(Console(args)) as console:
        try:
            with Pool(task, jobs, limits, partial(warm_up, args.backend)) as pool:
                for outcome in of_puzzles(pin_all(pool, origins, console.on_file), args, console):
                    console.add(outcome)
        except KeyboardInterrupt:
            interrupted = True
        console.summarise(interrupted)
    return INTERRUPTED if interrupted else console.exit_status()
