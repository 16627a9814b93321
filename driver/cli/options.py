"""Options that several commands share, each declared once."""

import math
import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from pzc.workers.runner import Limits

INPUT_HELP = "a .pz file, a folder, a link, a text file of links or plain grids, or - for stdin"


def add_input(parser: ArgumentParser) -> None:
    parser.add_argument("input", metavar="INPUT", help=INPUT_HELP)
    parser.add_argument(
        "--puzzle", metavar="WHICH", help="one of several puzzles: its title, or its number from 1"
    )
    add_genre(parser)


def add_genre(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--genre",
        metavar="NAME",
        help="the rules for an input that states none: a library name, a puzz.link id, or"
        " FILE.pz[:NAME]",
    )


def add_output(parser: ArgumentParser, help: str) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", help=help)
    add_force(parser)


def add_force(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--force", action="store_true", help="let FILE be an input, a .pz file or a list of links"
    )


def add_budget(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--budget", type=positive, metavar="N", help="steps allowed for grounding a puzzle's rules"
    )


def add_solving(parser: ArgumentParser) -> None:
    parser.add_argument("--backend", metavar="NAME", help="the solver; see `pzc backends`")
    add_limits(parser)
    add_budget(parser)


def add_limits(parser: ArgumentParser, patience: int = 600) -> None:
    parser.add_argument(
        "--timeout",
        type=seconds,
        default=patience,
        metavar="SECONDS",
        help=f"time limit for one puzzle, or 0 for none (default: {patience})",
    )
    parser.add_argument(
        "--memory",
        type=megabytes,
        default=4096,
        metavar="SIZE",
        help="memory limit for one puzzle, such as 500M or 8G, or 0 for none (default: 4G)",
    )


def add_conflicts(parser: ArgumentParser, default: int | str) -> None:
    parser.add_argument(
        "--conflicts",
        type=positive,
        metavar="N",
        help=f"the solver's budget for one question (default: {default})",
    )


def add_batch(parser: ArgumentParser, cluster: bool = True) -> None:
    parser.add_argument(
        "-j", "--jobs", type=positive, metavar="N", help="worker processes (default: one a core)"
    )
    if cluster:
        parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


def jobs_of(args: Namespace) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return args.jobs or cores or 1


def limits_of(args: Namespace) -> Limits:
    return Limits(args.timeout or None, args.memory or None)


def positive(text: str) -> int:
    try:
        if (number := int(text)) > 0:
            return number
    except ValueError:
        pass
    raise ArgumentTypeError(f"expected a whole number from 1 up, not `{text}`")


def seconds(text: str) -> float:
    try:
        if 0 <= (number := float(text)) < math.inf:
            return number
    except ValueError:
        pass
    raise ArgumentTypeError(f"expected a number of seconds, not `{text}`")


def megabytes(text: str) -> int:
    if match := re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]+)?) ?(?:([MG])I?B?)?", text.upper()):
        return math.ceil(float(match[1]) * (1024 if match[2] == "G" else 1))
    raise ArgumentTypeError(f"expected a size such as 500M or 8G, not `{text}`")
