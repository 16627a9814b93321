"""Writes the gallery: each library genre with its rules, a corpus puzzle and its pinned solution.

Usage: python docs/make_gallery.py [NAME ...] [--corpus FOLDER] [--output FOLDER]

The pages are always written. Every picture is drawn, unless genres are named.
"""

import argparse
import re
import sys
from contextlib import suppress
from pathlib import Path

import pzc
from pzc.analysis.verdict import find_solutions
from pzc.compiler.data import read_puzzle
from pzc.compiler.load import open_file
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.styles import read_looks
from pzc.compiler.model.values import Assignment
from pzc.grammar.diagnostics import PzError
from pzc.pictures.contents import parts
from pzc.pictures.layout import Page, lay_out
from pzc.pictures.scene import build_scene
from pzc.pictures.svg.writer import write_svg
from pzc.publish.rules import genre_title, rule_paragraphs

DOCS = Path(__file__).resolve().parent
NOTICE = "<!-- Written by docs/make_gallery.py. -->"
PER_PAGE = 20
GAP, WIDEST = 60, 900  # pixels: between a puzzle and its solution, and of one that has it beside it


def plain(text: str) -> str:
    """Escapes Markdown, but for code spans."""
    pieces = re.split(r"(`[^`]*`)", text)
    return "".join(
        p if i % 2 else re.sub(r"([\\*_<\[|])", r"\\\1", p) for i, p in enumerate(pieces)
    )


def sample_of(genre: pzc.Genre, corpus: Path) -> Puzzle | None:
    """The first puzzle in the genre's file of the corpus."""
    document = open_file(corpus / genre.family / f"{genre.name}.pz")
    return read_puzzle(document.draft(0)) if document.titles else None


def solution_of(puzzle: Puzzle) -> Assignment:
    """The pinned solution. No pin has the hidden layers, so they are found if a look needs them."""
    pinned = {
        prefix + name: value
        for prefix, part in parts(puzzle)
        for name, value in (part.solution or {}).items()
    }
    looks = read_looks(puzzle.genre)
    is_assembled = any(style.name == "assembled" for style in looks.get("grids", ()))
    if is_assembled and any(layer.role == "hidden" for layer in puzzle.genre.layers.values()):
        return find_solutions(puzzle, 1, None, None)[0] if pinned else {}
    return pinned


def picture(puzzle: Puzzle) -> str:
    """The puzzle, with its solution beside it, or below it if it is wide."""
    page = lay_out(build_scene(puzzle))
    if not (solution := solution_of(puzzle)):
        return write_svg(page)
    scene = build_scene(puzzle, solution)
    for panel in scene.panels:
        panel.legend = [caption for caption in panel.captions() if caption.role != "given"]
        panel.listed = set()
    solved = lay_out(scene)
    x, y = (0, page.height + GAP) if page.width > WIDEST else (page.width + GAP, 0)
    if not puzzle.grids:  # so that the two boards are level
        drop = page.blocks[0].origin[1] - solved.blocks[0].origin[1]
        y += max(drop, 0)
    for block in solved.blocks:
        block.x, block.y = block.x + x, block.y + y
    size = max(page.width, x + solved.width), max(page.height, y + solved.height)
    return write_svg(Page(page.title, *size, page.blocks + solved.blocks))


def draw(genres: list[pzc.Genre], corpus: Path, folder: Path) -> int:
    """Returns how many pictures failed."""
    failed = 0
    for genre in genres:
        target = folder / f"{genre.name}.svg"
        target.unlink(missing_ok=True)
        try:
            if sample := sample_of(genre, corpus):
                target.write_text(picture(sample), encoding="utf-8", newline="\n")
        except PzError as fault:
            print(f"no picture for {genre.name}: {fault.diagnostics[0].message}", file=sys.stderr)
            failed += 1
    print(f"{len(genres) - failed} of {len(genres)} genres drawn")
    return failed


def section(genre: pzc.Genre, corpus: Path) -> list[str]:
    name, family = genre.name, genre.family
    links = f"[Rules](../../genres/{family}/{name}.pz)"
    paragraphs = [plain(genre.description)]
    with suppress(PzError):  # drawing it says what is wrong
        if sample := sample_of(genre, corpus):
            first, *others = map(plain, rule_paragraphs(sample))
            paragraphs = [f"**{plain(genre_title(sample.genre))}.** {first}", *others]
            paragraphs.append(f"![A puzzle of {name}, and its solution]({name}.svg)")
            links += f" · [Puzzles](../../corpus/{family}/{name}.pz)"
    if genre.other_names:
        paragraphs.append(f"Also called: {plain(', '.join(genre.other_names))}.")
    return [line for text in (f"## {name}", *paragraphs, links) for line in (text, "")]


def write_page(path: Path, title: str, lines: list[str]) -> None:
    path.write_text("\n".join([NOTICE, f"# {title}", "", *lines, ""]), encoding="utf-8")


def write_family(family: str, genres: list[pzc.Genre], corpus: Path, folder: Path) -> str:
    """Writes a family's index and its pages of pictures, and returns its row of the front page."""
    title, starts = family.capitalize(), range(0, len(genres), PER_PAGE)
    pages = {f"{family}-{n}.md": genres[i : i + PER_PAGE] for n, i in enumerate(starts, 1)}
    home = "[All families](../gallery.md)"
    index = [home, "", "| Genre | Also called | Task |", "|---|---|---|"]
    for number, (file, page) in enumerate(pages.items(), 1):
        turns = [f"**{n}**" if n == number else f"[{n}]({x})" for n, x in enumerate(pages, 1)]
        bar = f"{home} · [{title}]({family}.md) · Page {' '.join(turns)}"
        body = [line for genre in page for line in section(genre, corpus)]
        write_page(folder / file, f"{title}, page {number}", [bar, "", *body, bar])
        index += [
            f"| [{x.name}]({file}#{x.name}) | {plain(', '.join(x.other_names))} "
            f"| {plain(x.description)} |"
            for x in page
        ]
    write_page(folder / f"{family}.md", title, index)
    links = " · ".join(f"[{page[0].name}](gallery/{file})" for file, page in pages.items())
    return f"| [{title}](gallery/{family}.md) | {len(genres)} | {links} |"


def write_pages(genres: list[pzc.Genre], corpus: Path, folder: Path) -> None:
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
        own = [genre for genre in genres if genre.family == family]
        lines.append(write_family(family, own, corpus, folder))
    write_page(folder.with_suffix(".md"), "Gallery", lines)


def main() -> int:
    parser = argparse.ArgumentParser(description="Write the gallery of genres.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="draw only these genres")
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
    for path in () if options.names else folder.glob("*.svg"):
        path.unlink()
    chosen = [genre for genre in genres if genre.name in options.names] or genres
    failed = draw(chosen, options.corpus, folder)
    write_pages(genres, options.corpus, folder)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
