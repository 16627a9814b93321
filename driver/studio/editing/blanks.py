"""The text of new puzzles: empty ones, the library's examples, and what was pasted."""

import os
from contextlib import suppress
from dataclasses import replace

from pzc.analysis.editing import with_genres
from pzc.api.samples import corpus_puzzles, sample_puzzle
from pzc.compiler.data import write_puzzles
from pzc.compiler.data.reader import printed_targets
from pzc.compiler.data.splicing import Edit, edited_bytes
from pzc.compiler.data.words import quoted
from pzc.compiler.data.writer import puzzle_block
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.load import library_genre
from pzc.compiler.model.genre import NO_CONTEST, Genre, Puzzle
from pzc.compiler.model.values import Bag, Partition, Shape
from pzc.formats import link_list
from pzc.formats.table import FORMATS, Input, link_format, text_format
from pzc.grammar.diagnostics import PzError
from pzc.grammar.source import Source
from pzc.grammar.text import clean
from pzc.studio.editing import rooms
from pzc.studio.editing.entries import with_value
from pzc.studio.editing.requests import apply_edit
from pzc.studio.editing.rewriting import rewritten
from pzc.studio.sketches import Snapshot, refusal

_USUAL_BOARD = "board: 6x6"


def find_genre(name: str, home: Snapshot | None) -> Genre:
    """`home` is the author's file that holds it, if it is not the library's."""
    return home.document().genre(name) if home else library_genre(name)


def emptied(puzzle: Puzzle) -> Puzzle:
    """It keeps what sets the kind of puzzle, such as the number of stars or the fleet."""
    board = puzzle.board.filled if puzzle.board.kind == "square" else puzzle.board
    blank = replace(puzzle, board=board, data={}, solution=None, key_lines=())
    for name, value in puzzle.data.items():
        items = value.items if isinstance(value, Bag) else [value]
        is_setting = all(isinstance(item, int | Shape) for item in items)
        if is_setting and printed_targets(puzzle.genre)[name].domain is None:
            blank = with_value(blank, name, value)
        elif isinstance(value, Partition) and not puzzle.genre.layers[name].type.optional:
            labels = rooms.labels_of(blank, puzzle.genre.layers[name])
            blank = with_value(blank, name, rooms.labelled(board, labels))
    return replace(blank, grids={name: emptied(grid) for name, grid in puzzle.grids.items()})


def new_puzzle(file: Snapshot, genre: str, home: Snapshot | None, board: str, title: str) -> bytes:
    """The content for a new file with an empty puzzle. `board` may be left empty."""
    rules = find_genre(genre, home)
    example = None if home else next(corpus_puzzles(rules.name), None)
    head = "pz 1\n"
    if home:
        path = os.path.relpath(home.path, os.path.dirname(file.path)).replace(os.sep, "/")
        head += f"\nimport {quoted(path)}\n"
    if example:
        block = puzzle_block(replace(emptied(example), title="", contest=NO_CONTEST))
    else:
        is_told = any(entry.name == "board" for entry in rules.entries) and not board
        block = f"puzzle is {rules.name}:\n    {'' if is_told else _USUAL_BOARD}"
    file = file._replace(content=f"{head}\n{block}\n".encode())
    edits = [{"op": "title", "title": title}]
    for prefix, grid in file.sketch().with_grids():
        if board and grid.board.tiles:
            edits.append({"op": "board", "grid": prefix, "text": board})
        for name, layer in grid.genre.layers.items():
            is_needed = layer.role == "given" and not (layer.default or layer.type.optional)
            if is_needed and layer.type.kind == "partition" and name not in grid.data:
                edits.append({"op": "clear", "grid": prefix, "name": name})
    for edit in edits:
        file = file._replace(content=apply_edit(file, edit).content)
    is_resized = not example or example.board.tiles != file.sketch().board.tiles
    return rewritten(file, _suited(file.sketch())) if is_resized else file.content


def _suited(puzzle: Puzzle) -> Puzzle:
    """With the settings that its genre's `generate:` block has for a board of this size."""
    design = with_genres(replace(puzzle, data={}), lambda _, genre: genre.generating or genre)
    for name, layer in design.genre.layers.items():
        own = puzzle.genre.layers.get(name)
        if own and own.role == "given" and layer.default and not (own.default or own.domain):
            with suppress(PzError):
                puzzle = with_value(puzzle, name, Evaluation(design, {}).given(name))
    return puzzle


def example(name: str) -> bytes:
    text = sample_puzzle(library_genre(name).name)
    if text is None:
        raise refusal(f"`{name}` has no example")
    return text.encode()


def appended(file: Snapshot, other: Snapshot) -> tuple[bytes, int]:
    """The file with the puzzles of a new one at its end, and the position of the first."""
    old, new = file.document(), other.document()
    if new.has_rules or set(new.imports) - {file.path, *old.imports}:
        raise refusal("this needs a file of its own", "start the studio on a folder")
    text = old.source.text
    added = "\n" * (not text.endswith("\n")) + "".join(f"\n{x.extent.text}\n" for x in new.blocks)
    edit = Edit(len(text), len(text), added)
    return edited_bytes(file.content, old.source, [edit]), len(old.titles)


def pasted(file: Snapshot, text: str, genre: str, home: Snapshot | None) -> tuple[bytes, str]:
    """The content for a new file, and a name for it. `genre` is for a text that states no rules."""
    rules = find_genre(genre, home) if genre else None
    source = Source("the pasted text", clean(text))
    found = text_format(source, rules is not None)
    if found is FORMATS["pz"]:  # kept as it is, with its comments and its mistakes
        return source.text.encode(), "pasted"
    links = [link for line in link_list.rows_of(source) for link in link_list.links_in(line)]
    inputs = [(link_format(link), Input(link, None, rules)) for link in links]
    if found and not (links and found is FORMATS["plain"]):
        inputs = [(found, Input(source.name, source.text, rules))]
    puzzles: list[Puzzle] = []
    for form, given in inputs:
        if form.read is None:
            raise form.refusal(source)
        read = form.read(given)
        puzzles += map(read.read, range(len(read.titles)))
    if not puzzles:
        raise refusal("this is no link and no .pz text", "if it is a grid, choose its genre")
    content = write_puzzles(puzzles, os.path.dirname(file.path)).encode()
    return content, puzzles[0].title or puzzles[0].genre.name
