"""pzc backends"""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from pzc.api.backends import list_backends
from pzc.backends.registry import COMMAND_PREFIX, DEFAULT
from pzc.cli.output import PASSED


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print a list of objects")


def run(args: Namespace) -> int:
    found = list_backends()
    if args.json:
        print(json.dumps(list(map(asdict, found)), indent=2))
        return PASSED
    rows = [(each.name, each.description, each.install) for each in found]
    rows.append((f"{COMMAND_PREFIX}COMMAND", "any other program that reads DIMACS", None))
    width = max(len(name) for name, _, _ in rows)
    for name, text, missing in rows:
        remark = f" (missing: {missing})" if missing else " (default)" if name == DEFAULT else ""
        print(f"{name:<{width}}  {text}{remark}")
    return PASSED
