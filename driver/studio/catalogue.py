"""What the start page shows: the puzzles of a file with their verdicts, and the genres."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

from pzc.analysis.verdict import decide, matches_pinned
from pzc.api.genre_search import ranked
from pzc.api.genres import BUILDING_BLOCKS, Genre, described
from pzc.api.samples import corpus_puzzles
from pzc.compiler.data.board_forms import board_items
from pzc.compiler.data.reader import read_theme
from pzc.compiler.load import library_names, library_path
from pzc.compiler.model.genre import Puzzle
from pzc.inputs.annotations import check_annotations
from pzc.pictures.scene import build_scene
from pzc.pictures.svg import render_scene
from pzc.publish.rules import genre_title
from pzc.studio.editing.blanks import find_genre
from pzc.studio.showing.view import rules_of
from pzc.studio.sketches import Json, Snapshot

_PARENTS = re.compile(r'^genre \S+ extends ([^":]*)', re.MULTILINE)


def survey(file: Snapshot) -> Json:
    """Its puzzles, and the genres that it defines."""
    document = file.document()
    puzzles = [
        {"title": block.name.text, "genre": ", ".join(word.text for word in block.parents)}
        for block in document.blocks
    ]
    return {"puzzles": puzzles, "genres": [_card(described(x)) for x in document.genres.values()]}


def thumbnail(file: Snapshot) -> str:
    return _thumbnail(file.sketch())


def verdict(file: Snapshot) -> Json:
    if read_theme(file.draft()).openings:
        return {"status": "theme"}
    puzzle = file.puzzle()
    check_annotations(puzzle)
    found = decide(puzzle)
    is_unlike = found.status == "unique" and matches_pinned(puzzle, found) is False
    return {"status": "mismatch" if is_unlike else found.status}


@cache
def shelf() -> list[Json]:
    """The library's genres, first those with most variants. No file is parsed, so it is quick."""
    paths = [Path(library_path(name) or "") for name in library_names()]
    texts = {path: path.read_text(encoding="utf-8") for path in paths}
    headings = (_PARENTS.search(text) for text in texts.values())
    variants = Counter(
        name for found in headings if found for name in re.findall(r"[\w-]+", found[1])
    )
    paths.sort(key=lambda path: (-variants[path.stem], "puzzlink" not in texts[path]))
    return [
        {"name": path.stem, "family": path.parent.name, "description": ""}
        for path in paths
        if path.parent.name != BUILDING_BLOCKS
    ]


def search(words: str, genres: list[Genre] | None) -> list[Json]:
    """Until the library's `genres` are loaded, only their names are searched."""
    if not words.strip():
        return shelf()
    if genres is not None:
        return [_card(genre) for _, genre in ranked(words, genres)]
    named = [card for card in shelf() if all(x in card["name"] for x in words.lower().split())]
    return sorted(named, key=lambda card: len(card["name"]))


def details(name: str, home: Snapshot | None) -> Json:
    """`board` is that of its example, if all the example's grids have one."""
    genre = find_genre(name, home)
    card, example = described(genre), None if home else next(corpus_puzzles(genre.name), None)
    grids = [grid for _, grid in example.with_grids() if grid.board.tiles] if example else []
    boards = {"; ".join(board_items(grid.board)) for grid in grids}
    sentences = [card.description, *card.rules.values(), *card.clues.values()]
    rules = (
        rules_of(example) if example else [" ".join(f"{x.rstrip('.')}." for x in sentences if x)]
    )
    board = boards.pop() if len(boards) == 1 else ""
    return {
        "title": genre_title(genre),
        "rules": rules,
        "board": board,
        "hasExample": bool(example),
    }


def genre_picture(name: str) -> str:
    """Its example, solved."""
    example = next(corpus_puzzles(name), None)
    return _thumbnail(example, solved=True) if example else ""


def _thumbnail(puzzle: Puzzle, solved: bool = False) -> str:
    scene = build_scene(replace(puzzle, key_lines=()), puzzle.solution if solved else None)
    for panel in scene.panels:
        panel.legend = [] if panel.grid else panel.legend  # too small to read
    return render_scene(scene)


def _card(genre: Genre) -> Json:
    return {"name": genre.name, "family": genre.family, "description": genre.description}
