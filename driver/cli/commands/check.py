"""pzc check"""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial

from pzc.backends import DEFAULT, find_backend
from pzc.batch.outcome import IMPORTS, RULES, Outcome
from pzc.batch.records import open_records
from pzc.batch.repeats import with_repeats
from pzc.batch.tasks import CUT_SHORT, Options, check_all, check_origin
from pzc.cli import options
from pzc.cli.console import Console
from pzc.cli.output import INTERRUPTED, PASSED, tell
from pzc.grammar.diagnostics import error
from pzc.inputs.folders import expanded
from pzc.inputs.imports import imported_by
from pzc.inputs.origins import Origin, find_origins, is_link, no_puzzle, stored
from pzc.startup import warm_up
from pzc.workers import Pool

Outcomes = Generator[Outcome, None, None]


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help=options.INPUT_HELP)
    add("--json", action="store_true", help="print one JSON object a line for each puzzle")
    add("--show", action="store_true", help="draw the solution of every puzzle")
    add("-q", "--quiet", action="store_true", help="print only the failures and the summary")
    add("--repeats", action="store_true", help="warn of a puzzle that is there twice, even turned")
    add("--exclude", action="append", default=[], metavar="PATH", help="skip this in folders")
    add("--require-pins", action="store_true", help="fail a puzzle that is not wholly pinned")
    add("--staged", action="store_true", help="check what git's staged changes affect, as staged")
    options.add_genre(parser)
    options.add_solving(parser)
    options.add_batch(parser)
    add("--junit", metavar="FILE", help="also write the results as JUnit XML")
    add("--report", metavar="FILE.html", help="also write a page with pictures, failures first")
    options.add_force(parser)
    add("--proof", metavar="DIR", help="also write each puzzle's CNF, solution and DRAT proof")
    add("--watch", action="store_true", help="check again whenever a file or its imports change")
    parser.epilog = (
        "exit status: 0 if every puzzle is unique; 2 if an input is in error; otherwise 1 if one\n"
        "has several solutions, none, or not the pinned one; otherwise 3, for a time-out."
    )


def run(args: Namespace) -> int:
    if not args.scheduler:
        find_backend(args.backend or DEFAULT)
    if args.staged:
        return _check_staged(args)
    if args.watch:
        from pzc.cli.watch import watch

        return watch(args, partial(_outcomes, args), partial(_present, args))
    origins = find_origins(args.inputs, args.exclude, args.genre)
    return _present(args, partial(_outcomes, args, origins))


def _check_staged(args: Namespace) -> int:
    from pzc.inputs.staged import affected, staged_copy

    if args.watch or args.proof:
        raise error("E0708", "--staged goes with neither --watch nor --proof")
    # Inputs are read in the copy, and outputs are written here.
    inputs, excluded = (
        [os.path.relpath(os.path.realpath(path)) for path in paths]
        for paths in (args.inputs, args.exclude)
    )
    args.junit, args.report = (path and os.path.abspath(path) for path in (args.junit, args.report))
    with staged_copy(inputs) as changed:
        args.inputs = affected(changed, inputs, excluded, args.genre)
        if not args.inputs:
            tell("No staged change affects a puzzle.")
            return PASSED
        origins = find_origins(args.inputs, genre=args.genre)
        return _present(args, partial(_outcomes, args, origins))


def _present(args: Namespace, source: Callable[[Console], Outcomes]) -> int:
    """Pass each outcome to the terminal and the files. Ctrl-C keeps those that came before it."""
    interrupted, complete = False, False
    with ExitStack() as stack:
        records = open_records(args, stack)
        console = stack.enter_context(closing(Console(args)))
        try:
            with closing(source(console)) as outcomes:
                for outcome in with_repeats(
                    of_puzzles(outcomes, args, console, may_be_empty=args.staged)
                ):
                    for record in records:
                        record.add(outcome)
                    console.add(outcome)
            complete = True
        except KeyboardInterrupt:
            interrupted = True
        finally:
            for record in records:
                record.finish(interrupted=not complete)
        console.summarise(interrupted)
    return INTERRUPTED if interrupted else console.exit_status()


def _outcomes(args: Namespace, origins: Iterable[Origin], console: Console) -> Outcomes:
    wanted = _options(args)
    limits, jobs = options.limits_of(args), options.jobs_of(args)
    if args.scheduler:
        from pzc.batch.remote import check_remotely

        yield from check_remotely(args.scheduler, origins, wanted, limits, jobs, console.on_file)
        return
    listed = [is_link(given) or given.lower().endswith(".txt") for given in args.inputs]
    start_up = partial(warm_up, args.backend, parser=not all(listed))
    fork = False if args.watch else None  # a fork would keep the library as it was first read
    with Pool(partial(check_origin, wanted), jobs, limits, start_up, fork) as pool:
        yield from check_all(pool, origins, console.on_file)


def _options(args: Namespace) -> Options:
    first, *others = expanded(args.inputs)
    alone = not others and (is_link(first) or first.lower().endswith(".pz"))
    return Options(
        backend=args.backend,
        budget=args.budget,
        layers=args.json,
        pictures=not args.json,
        show="always" if args.show else "alone" if alone and not args.quiet else "never",
        svg=bool(args.report),
        proof=bool(args.proof),
        repeats=args.repeats,
        require_pins=args.require_pins,
    )


def of_puzzles(
    outcomes: Iterable[Outcome], args: Namespace, console: Console, may_be_empty: bool = False
) -> Iterator[Outcome]:
    """A file of rules is passed over, but checking nothing is not a success."""
    found, bare = False, []
    for outcome in outcomes:
        if outcome.status == RULES:
            console.pass_over_rules()
        elif outcome.status == IMPORTS:
            bare.append(outcome.input)
        else:
            found = True
            yield outcome
    # A file of imports alone gathers rules for others, or else it has lost its puzzles.
    files = (origin.input for origin in find_origins(stored(args.inputs), args.exclude))
    used = set(map(os.path.realpath, imported_by(files))) if bare else set()
    for path in bare:
        if os.path.realpath(path) in used:
            console.pass_over_rules()
        else:
            found = True
            yield Outcome(path, "error", error=str(no_puzzle(path, CUT_SHORT)))
    if not (found or may_be_empty):
        for given in args.inputs:
            yield Outcome(given, "error", error=str(no_puzzle(given)))
