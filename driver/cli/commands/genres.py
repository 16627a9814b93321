"""pzc genres"""

import json
import textwrap
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from functools import partial

from pzc.api.genre_search import IN_A_NAME, IS_A_NAME, ranked
from pzc.api.genres import Genre, described, list_genres
from pzc.cli import options
from pzc.cli.output import PASSED, printable
from pzc.compiler.load import library_path
from pzc.grammar.diagnostics import did_you_mean, error
from pzc.inputs.genres import find_genres, rule_file
from pzc.workers import run_alone


def arguments(parser: ArgumentParser) -> None:
    about = (
        "give the rules of a library genre, of FILE.pz:NAME, or of each genre in FILE.pz; "
        "other words are looked for in the library's names and rules"
    )
    parser.add_argument("words", nargs="*", metavar="NAME", help=about)
    parser.add_argument("--json", action="store_true", help="print a list of objects")
    options.add_limits(parser)


def run(args: Namespace) -> int:
    if wanted := " ".join(args.words):
        text = run_alone(partial(_look_up, wanted, args.json), options.limits_of(args))
    else:
        text = _json(list_genres()) if args.json else _by_family(list_genres())
    print(printable(text))
    return PASSED


def _look_up(wanted: str, as_json: bool) -> str:
    if rule_file(wanted):
        genres = list(map(described, find_genres(wanted)))
        return _json(genres) if as_json else "\n\n".join(map(_rules, genres))
    if library_path(wanted):
        [genre] = map(described, find_genres(wanted))
        return _json([genre]) if as_json else _page(genre) + _namesakes(genre)
    found = _matches(wanted)
    (rank, best), others = found[0], [genre for _, genre in found[1:]]
    if as_json:
        return _json([best, *others])
    if not others:
        return _page(best)
    if rank == IS_A_NAME:
        return "\n".join([_page(best), "", "Other matches", *_table(others)])
    return "\n".join([f"{len(found)} genres match", *_table([best, *others]), "", _page(best)])


def _matches(wanted: str) -> list[tuple[int, Genre]]:
    genres = list_genres()
    if found := ranked(wanted, genres):
        return found
    names = [name for genre in genres for name in (genre.name, *genre.other_names)]
    advice = did_you_mean(wanted, names) or ("`pzc genres` lists the library",)
    raise error("E0304", f"there is no genre called `{wanted}`", None, *advice)


def _json(genres: list[Genre]) -> str:
    return json.dumps(list(map(asdict, genres)), indent=2)


def _by_family(genres: list[Genre]) -> str:
    lines = []
    for family in sorted({genre.family for genre in genres}):
        lines += [family, *_table([genre for genre in genres if genre.family == family])]
    return "\n".join(lines)


def _table(genres: list[Genre]) -> list[str]:
    width = max(len(genre.name) for genre in genres)
    return [f"  {genre.name:<{width}}  {genre.description}".rstrip() for genre in genres]


def _page(genre: Genre) -> str:
    from pzc.api.samples import corpus_puzzles, sample_puzzle  # the list needs no writer
    from pzc.publish.rules import rule_paragraphs

    puzzle, sample = next(corpus_puzzles(genre.name), None), sample_puzzle(genre.name)
    if not (puzzle and sample):
        return _rules(genre)
    wrap = partial(textwrap.fill, width=100, initial_indent="  ", subsequent_indent="  ")
    printed = "\n\n".join(map(wrap, rule_paragraphs(puzzle)))
    booklet = f"In a booklet, for the puzzle below\n{printed}"
    return "\n\n".join([_rules(genre), booklet, "A puzzle to copy", sample.rstrip()])


def _namesakes(genre: Genre) -> str:
    found = ranked(genre.name, list_genres())
    names = sorted(x.name for rank, x in found if rank <= IN_A_NAME and x.name != genre.name)
    lines = textwrap.wrap(", ".join(names), 98, break_on_hyphens=False)
    return "\n  ".join(["\n\nSee also", *lines]) if names else ""


def _rules(genre: Genre) -> str:
    parents = f" (extends {', '.join(genre.extends)})" if genre.extends else ""
    lines = [genre.name + parents, *filter(None, [genre.description])]
    if genre.other_names:
        lines.append(f"Also called: {', '.join(genre.other_names)}")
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
