"""Writes the gallery: each library genre with its rules, a corpus puzzle and its pinned solution.

Usage: python docs/make_gallery.py [NAME ...] [--changed] [--corpus FOLDER] [--output FOLDER]

The pages are always written. Every picture is drawn, unless genres are named or `--changed` picks
those whose rules or corpus file have changed. A change to how pictures are drawn needs them all.
"""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

import pzc
from pzc.compiler.data import read_puzzle
from pzc.compiler.load import library_genre, open_file
from pzc.compiler.model.genre import Genre, Puzzle
from pzc.formats.prose import genre_sentences
from pzc.grammar.diagnostics import PzError
from pzc.pictures.contents import parts
from pzc.pictures.scene import build_scene
from pzc.pictures.svg import render_scene

DOCS = Path(__file__).resolve().parent
NOTICE = "<!-- Written by docs/make_gallery.py. -->"
PER_PAGE = 20
STAMPS = "stamps.json"  # for each picture, a digest of what it was drawn from


def plain(text: str) -> str:
    """Escapes Markdown, but for code spans."""
    pieces = re.split(r"(`[^`]*`)", text)
    return "".join(
        p if i % 2 else re.sub(r"([\\*_<\[|])", r"\\\1", p) for i, p in enumerate(pieces)
    )


def sentences(genre: Genre) -> list[str]:
    lines = [f"- {plain(text.removesuffix('.'))}." for text in genre_sentences(genre)]
    grids = [
        f"`{name}` ({grid.name.removesuffix(' (variant)')})" for name, grid in genre.grids.items()
    ]
    return lines + [f"- Grids: {', '.join(grids)}."] * bool(grids)


def picture(puzzle: Puzzle) -> str:
    """The puzzle, with its pinned solution beside it, or below it for linked grids."""
    pinned = {
        prefix + name: value
        for prefix, part in parts(puzzle)
        for name, value in (part.solution or {}).items()
    }
    scene = build_scene(puzzle)
    rows = scene.rows
    if pinned:
        solved = build_scene(puzzle, pinned).rows
        for panel in (panel for row in solved for panel in row):
            panel.legend = [caption for caption in panel.captions() if caption.role != "given"]
            panel.listed = set()
        kept = [[panel for panel in row if panel.grid or panel.legend] for row in solved]
        rows = rows + kept if puzzle.grids else [rows[0] + kept[0]]
    return render_scene(scene._replace(rows=rows))


def sources(genre: Genre) -> Iterator[str]:
    """The text of each file that gives the genre an item."""
    items = [genre, *genre.annotations, *genre.entries]
    for table in (genre.layers, genre.clues, genre.rules, genre.defs, genre.shows):
        items += table.values()
    yield from (item.span.source.text for item in items)
    for grid in genre.grids.values():
        yield from sources(grid)


def stamp(name: str, puzzles: Path) -> str:
    texts = sorted(set(sources(library_genre(name))))
    return sha256("".join(texts).encode() + puzzles.read_bytes()).hexdigest()[:12]


def draw(genres: list[pzc.Genre], corpus: Path, folder: Path, options: argparse.Namespace) -> int:
    """Draws the pictures that are asked for, and returns how many failed."""
    record = folder / STAMPS
    stamps = json.loads(record.read_bytes()) if record.exists() else {}
    drawn = failed = 0
    for genre in genres:
        name = genre.name
        puzzles, target = corpus / genre.family / f"{name}.pz", folder / f"{name}.svg"
        fresh = target.exists() and puzzles.exists() and stamps.get(name) == stamp(name, puzzles)
        if name not in options.names and (fresh if options.changed else options.names):
            continue
        target.unlink(missing_ok=True)
        try:
            document = open_file(puzzles)
            if document.titles:
                target.write_text(picture(read_puzzle(document.draft(0))), encoding="utf-8")
                stamps[name] = stamp(name, puzzles)
                drawn += 1
        except PzError as fault:
            print(f"no picture for {name}: {fault.diagnostics[0].message}", file=sys.stderr)
            failed += 1
    names = {genre.name for genre in genres}
    for path in folder.glob("*.svg"):
        if path.stem not in names:
            path.unlink()
    kept = {name: stamps[name] for name in sorted(stamps) if (folder / f"{name}.svg").exists()}
    record.write_text(json.dumps(kept, indent=0) + "\n", encoding="utf-8")
    print(f"{drawn} of {len(genres)} genres drawn")
    return failed


def section(genre: pzc.Genre, folder: Path) -> list[str]:
    name, family = genre.name, genre.family
    lines = [f"## {name}", "", plain(genre.description), ""]
    if genre.other_names:
        lines += [f"Also called: {plain(', '.join(genre.other_names))}.", ""]
    lines += [*sentences(library_genre(name)), ""]
    links = f"[Rules](../../genres/{family}/{name}.pz)"
    if (folder / f"{name}.svg").exists():
        lines += [f"![A puzzle of {name}, and its solution]({name}.svg)", ""]
        links += f" · [Puzzles](../../corpus/{family}/{name}.pz)"
    return [*lines, links, ""]


def write_page(path: Path, title: str, lines: list[str]) -> None:
    path.write_text("\n".join([NOTICE, f"# {title}", "", *lines, ""]), encoding="utf-8")


def write_family(family: str, genres: list[pzc.Genre], folder: Path) -> str:
    """Writes a family's index and its pages of pictures, and returns its row of the front page."""
    title, starts = family.capitalize(), range(0, len(genres), PER_PAGE)
    pages = {f"{family}-{n}.md": genres[i : i + PER_PAGE] for n, i in enumerate(starts, 1)}
    home = "[All families](../gallery.md)"
    index = [home, "", "| Genre | Also called | Task |", "|---|---|---|"]
    for number, (file, page) in enumerate(pages.items(), 1):
        turns = [f"**{n}**" if n == number else f"[{n}]({x})" for n, x in enumerate(pages, 1)]
        bar = f"{home} · [{title}]({family}.md) · Page {' '.join(turns)}"
        body = [line for genre in page for line in section(genre, folder)]
        write_page(folder / file, f"{title}, page {number}", [bar, "", *body, bar])
        index += [
            f"| [{x.name}]({file}#{x.name}) | {plain(', '.join(x.other_names))} "
            f"| {plain(x.description)} |"
            for x in page
        ]
    write_page(folder / f"{family}.md", title, index)
    links = " · ".join(f"[{page[0].name}](gallery/{file})" for file, page in pages.items())
    return f"| [{title}](gallery/{family}.md) | {len(genres)} | {links} |"


def write_pages(genres: list[pzc.Genre], folder: Path) -> None:
    for stale in folder.glob("*.md"):
        stale.unlink()
    lines = [
        f"The library's {len(genres)} genres. Each family has a list, and pages that show the",
        "rules and a solved puzzle of each. `pzc genres WORD` [searches](cli.md#genres) them.",
        "",
        "| Family | Genres | Pages of pictures, by their first genre |",
        "|---|---|---|",
    ]
    for family in sorted({genre.family for genre in genres}):
        lines.append(write_family(family, [x for x in genres if x.family == family], folder))
    write_page(folder.with_suffix(".md"), "Gallery", lines)


def main() -> int:
    parser = argparse.ArgumentParser(description="Write the gallery of genres.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="draw only these genres")
    parser.add_argument("--changed", action="store_true", help="draw only new and changed genres")
    parser.add_argument("--corpus", type=Path, default=DOCS.parent / "corpus")
    parser.add_argument("--output", type=Path, default=DOCS)
    options = parser.parse_args()
    try:
        genres = pzc.list_genres()
    except PzError as fault:
        parser.exit(1, f"{fault}\n")
    if unknown := set(options.names) - {genre.name for genre in genres}:
        parser.error(f"the gallery has no genre called {', '.join(sorted(unknown))}")
    folder = options.output / "gallery"
    folder.mkdir(parents=True, exist_ok=True)
    failed = draw(genres, options.corpus, folder, options)
    write_pages(genres, folder)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
