"""pzc book"""

import os
from argparse import ArgumentParser, Namespace

from pzc.api.book import FILES, book
from pzc.api.book_proofs import NOT_UNIQUE
from pzc.cli import options
from pzc.cli.output import FAILED, IN_ERROR, LATE, PASSED, gravest, printable, tell
from pzc.faults import TIMED_OUT
from pzc.grammar.diagnostics import PzError

_STATUSES = {NOT_UNIQUE: FAILED, TIMED_OUT: LATE}


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help=options.INPUT_HELP)
    add("-o", "--output", required=True, metavar="FOLDER", help=f"where {', '.join(FILES)} go")
    add("--settings", metavar="FILE", help="title, rounds and wording (default: INPUT/book.toml)")
    add("--exclude", action="append", default=[], metavar="PATH", help="skip this in folders")
    options.add_genre(parser)
    options.add_solving(parser)
    options.add_batch(parser, cluster=False)
    parser.epilog = "exit status: as for `pzc check`. Unless it is 0, no file has been changed."


def run(args: Namespace) -> int:
    try:
        made = book(
            args.inputs,
            args.output,
            settings=args.settings,
            exclude=args.exclude,
            genre=args.genre,
            jobs=options.jobs_of(args),
            backend=args.backend,
            timeout=args.timeout,
            memory=args.memory,
            budget=args.budget,
        )
    except PzError as problem:
        tell(f"{problem}\n\nNothing was written.")
        return gravest([_STATUSES.get(each.code, IN_ERROR) for each in problem.diagnostics])
    for warning in made.warnings:
        tell(f"warning: {warning}")
    puzzles, rounds = _counted(sum(made.rounds), "puzzle"), _counted(len(made.rounds), "round")
    paths = (os.path.join(args.output, name) for name in FILES)
    print(printable("\n    ".join([f"Proved and printed {puzzles} in {rounds}:", *paths])))
    return PASSED


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
