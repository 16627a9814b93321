"""Writes the gallery: each library genre with its rules, a corpus puzzle and its pinned solution.

Usage: python docs/make_gallery.py [--corpus FOLDER] [--output FOLDER]
"""

import argparse
import re
import sys
from pathlib import Path

from pzc.compiler.data import read_puzzle
from pzc.compiler.load import library_genre, library_names, library_path, open_file
from pzc.compiler.model.genre import Genre, Puzzle
from pzc.formats.prose import genre_sentences
from pzc.grammar.diagnostics import PzError
from pzc.pictures.contents import parts
from pzc.pictures.scene import build_scene
from pzc.pictures.svg import render_scene

DOCS = Path(__file__).resolve().parent
NOTICE = "<!-- Written by docs/make_gallery.py. -->"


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


def section(name: str, family: str, corpus: Path, folder: Path, faults: list[str]) -> list[str]:
    genre = library_genre(name)
    lines = [f"## {name}", "", plain(genre.description), "", *sentences(genre), ""]
    links = f"[Rules](../../genres/{family}/{name}.pz)"
    try:
        document = open_file(corpus / family / f"{name}.pz")
        if document.titles:
            svg = picture(read_puzzle(document.draft(0)))
            (folder / f"{name}.svg").write_text(svg, encoding="utf-8")
            lines += [f"![A puzzle of {name}, and its solution]({name}.svg)", ""]
            links += f" · [Puzzles](../../corpus/{family}/{name}.pz)"
    except PzError as fault:
        faults.append(f"{name}: {fault.diagnostics[0].message}")
    return [*lines, links, ""]


def main() -> int:
    parser = argparse.ArgumentParser(description="Write the gallery of genres.")
    parser.add_argument("--corpus", type=Path, default=DOCS.parent / "corpus")
    parser.add_argument("--output", type=Path, default=DOCS)
    options = parser.parse_args()
    families: dict[str, list[str]] = {}
    for name in library_names():
        families.setdefault(Path(library_path(name) or "").parent.name, []).append(name)
    families.pop("common", None)
    folder = options.output / "gallery"
    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.glob("*.svg"):
        stale.unlink()
    faults: list[str] = []
    total = sum(map(len, families.values()))
    index = [
        NOTICE,
        "# Gallery",
        "",
        f"The library's {total} genres, with a page for each family.",
        "",
    ]
    for family, names in sorted(families.items()):
        page = [NOTICE, f"# {family.capitalize()}", "", "[All families](../gallery.md)", ""]
        for name in names:
            try:
                page += section(name, family, options.corpus, folder, faults)
            except PzError as fault:
                faults.append(f"{name}: {fault.diagnostics[0].message}")
        (folder / f"{family}.md").write_text("\n".join(page), encoding="utf-8")
        links = ", ".join(f"[{name}](gallery/{family}.md#{name})" for name in names)
        index += [f"## [{family.capitalize()}](gallery/{family}.md)", "", links, ""]
    (options.output / "gallery.md").write_text("\n".join(index), encoding="utf-8")
    for fault_text in faults:
        print(f"no picture for {fault_text}", file=sys.stderr)
    print(f"{total - len(faults)} of {total} genres drawn")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
