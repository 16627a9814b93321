"""pzc lsp"""

import os
import signal
import sys
from argparse import ArgumentParser, Namespace

from pzc.backends import DEFAULT, find_backend
from pzc.cli import options
from pzc.cli.output import FAILED, PASSED
from pzc.lsp import serve


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--backend", metavar="NAME", help="the solver; see `pzc backends`")
    add(
        "--timeout",
        type=options.seconds,
        default=30,
        metavar="SECONDS",
        help="time limit for one puzzle, or 0 for none (default: 30)",
    )
    add(
        "--memory",
        type=options.megabytes,
        default=2048,
        metavar="SIZE",
        help="memory limit for one puzzle, such as 500M or 8G, or 0 for none (default: 2G)",
    )
    parser.epilog = "An editor starts this command; docs/editors.md says how to set one up."


def run(args: Namespace) -> int:
    find_backend(args.backend or DEFAULT)
    # A tidy end would wait for the thread that reads the input. Workers end with this process.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    with open(os.dup(1), "wb") as replies:
        os.dup2(2, 1)  # whatever else is printed must not get into the protocol
        is_tidy = serve(sys.stdin.buffer, replies, options.limits_of(args), args.backend)
    return PASSED if is_tidy else FAILED
