"""pzc genres"""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from pzc.catalogue import Genre, describe_genre, list_genres
from pzc.cli import PASSED


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="give this genre's rules")
    parser.add_argument("--json", action="store_true", help="print a list of objects")


def run(args: Namespace) -> int:
    genres = [describe_genre(args.name)] if args.name else list_genres()
    if args.json:
        print(json.dumps(list(map(asdict, genres)), indent=2))
    elif args.name:
        print(_rules(genres[0]))
    else:
        width = max(len(genre.name) for genre in genres)
        for family in sorted({genre.family for genre in genres}):
            print(family)
            for genre in genres:
                if genre.family == family:
                    print(f"  {genre.name:<{width}}  {genre.description}".rstrip())
    return PASSED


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
