"""pzc genres"""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from functools import partial

from pzc.api.genres import Genre, described, find_genres, list_genres
from pzc.cli import options
from pzc.cli.output import PASSED, printable
from pzc.workers import run_alone


def arguments(parser: ArgumentParser) -> None:
    about = "give the rules of a library genre, of FILE.pz:NAME, or of each genre in FILE.pz"
    parser.add_argument("name", nargs="?", metavar="NAME", help=about)
    parser.add_argument("--json", action="store_true", help="print a list of objects")
    options.add_limits(parser)


def run(args: Namespace) -> int:
    named = partial(_named, args.name)
    genres = run_alone(named, options.limits_of(args)) if args.name else list_genres()
    if args.json:
        print(json.dumps(list(map(asdict, genres)), indent=2))
    elif args.name:
        print(printable("\n\n".join(map(_rules, genres))))
    else:
        width = max(len(genre.name) for genre in genres)
        for family in sorted({genre.family for genre in genres}):
            print(family)
            for genre in genres:
                if genre.family == family:
                    print(f"  {genre.name:<{width}}  {genre.description}".rstrip())
    return PASSED


def _named(name: str) -> list[Genre]:
    return list(map(described, find_genres(name)))


def _rules(genre: Genre) -> str:
    parents = f" (extends {', '.join(genre.extends)})" if genre.extends else ""
    lines = [genre.name + parents, *filter(None, [genre.description])]
    sections = {
        "Givens": genre.givens,
        "Answer": genre.answers,
        "Rules": genre.rules,
        "Clues": genre.clues,
    }
    for heading, section in sections.items():
        if section:
            lines += ["", heading]
        for name, sentence in section.items():
            if heading == "Rules":
                lines.append(f"  {name}: {sentence}" if sentence else f"  {name}")
            else:
                lines.append(
                    f"  {name} ({genre.declarations[name]})" + (sentence and f": {sentence}")
                )
    return "\n".join(lines)
