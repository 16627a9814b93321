"""pzc studio"""

from argparse import ArgumentParser, Namespace
from contextlib import suppress

from pzc.cli import options
from pzc.cli.output import PASSED
from pzc.studio.launch import Studio


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("path", nargs="?", default=".", metavar="PATH", help="a folder or a .pz file (default: .)")
    add("--port", type=int, default=0, metavar="N", help="the port (default: any free one)")
    add("--no-browser", action="store_true", help="only print the address")
    options.add_limits(parser, 60)


def run(args: Namespace) -> int:
    with (
        Studio(args.path, args.port, options.limits_of(args)) as studio,
        suppress(KeyboardInterrupt),
    ):
        print(studio.url)
        print(
            "The studio is at this address, and saves each edit at once. Ctrl-C stops it.",
            flush=True,
        )
        if not args.no_browser:
            studio.open_browser()
        studio.wait()
    return PASSED
