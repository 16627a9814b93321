"""pzc backends"""

import json
from argparse import ArgumentParser, Namespace

from pzc.backends.registry import COMMAND_PREFIX, DEFAULT, all_backends
from pzc.cli.output import PASSED


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print a list of objects")


def run(args: Namespace) -> int:
    rows = [(name, each.description, each.missing()) for name, each in all_backends().items()]
    if args.json:
        objects = [
            {"name": name, "description": text, "available": not missing, "install": missing}
            for name, text, missing in rows
        ]
        print(json.dumps(objects, indent=2))
        return PASSED
    rows.append((f"{COMMAND_PREFIX}COMMAND", "any other program that reads DIMACS", None))
    width = max(len(name) for name, _, _ in rows)
    for name, text, missing in rows:
        remark = f" (missing: {missing})" if missing else " (default)" if name == DEFAULT else ""
        print(f"{name:<{width}}  {text}{remark}")
    return PASSED
