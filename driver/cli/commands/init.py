"""pzc init"""

from argparse import ArgumentParser, Namespace

from pzc.api.init import init
from pzc.cli.output import PASSED, printable, tell


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help="a new folder, or one with your puzzles")
    parser.epilog = "No file is replaced. A folder that is in no git repository becomes one."


def run(args: Namespace) -> int:
    made = init(args.folder)
    lines = [f"wrote {name}" for name in made.written] + [f"kept  {name}" for name in made.kept]
    lines += ["", f"In {args.folder}, `make check-unique` proves every puzzle unique."]
    print(*map(printable, lines), sep="\n")
    for warning in made.warnings:
        tell(f"warning: {warning}")
    return PASSED
