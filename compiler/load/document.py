"""An author's file. A mistake in one of its puzzles leaves the others usable."""

import os

from pzc.compiler.check import check_types
from pzc.compiler.load import declarations
from pzc.compiler.load.building import build, find_all, has_rules
from pzc.compiler.load.contest import read_contest, read_key_lines
from pzc.compiler.load.modules import Imports, Module, file_source, load_module
from pzc.compiler.model.genre import Draft, Entry, Genre
from pzc.grammar.diagnostics import error
from pzc.grammar.items import BlockItem, DataItem, ReplaceItem, Word
from pzc.grammar.source import Source, Span
from pzc.grammar.text import clean


class Document:
    """A loaded file.

    `genres` are those written in it, and `imports` the real paths of all that it imports.
    """

    def __init__(self, module: Module, imports: Imports) -> None:
        self._module = module
        self._drafts: dict[int, Draft] = {}
        self.source = module.source
        self.titles = tuple(block.name.text for block in module.puzzles)
        self.genres = {name: built.genre for name, built in module.genres.items()}
        self.imports = tuple(imports.done)
        self.has_rules = bool(module.genres or module.own_defs)
        self.blocks = tuple(module.puzzles)

    def draft(self, number: int) -> Draft:
        """The puzzle at this position, counted from 0."""
        if number not in self._drafts:
            block = self._module.puzzles[number]
            self._drafts[number] = draft_of(block, self._genre_of(block))
        return self._drafts[number]

    def genre(self, name: str) -> Genre:
        """The genre that this name would mean in the file."""
        return self._module.find(Word(name, Span(self.source, 0, 0))).genre

    def _genre_of(self, block: BlockItem) -> Genre:
        if not block.parents and not has_rules(block):
            advice = 'write `puzzle "title" is GENRE:`'
            raise error(
                "E0304", "this puzzle has no genre, and no rules of its own", block.span, advice
            )
        parents = find_all(block.parents, self._module.find)
        built = build(block, parents, self._module.context._replace(in_puzzle=True))
        if built not in parents:
            check_types((), [(built.genre, block.extent)])
        return built.genre


def open_file(path: str | os.PathLike[str]) -> Document:
    source = file_source(os.fspath(path), os.fspath(path))
    imports = Imports()
    imports.open.append(source.path)
    return Document(load_module(source, imports), imports)


def open_text(
    text: str, name: str = "<text>", folder: str | os.PathLike[str] | None = None
) -> Document:
    """Loads .pz text. Imports are looked for in `folder`, or else in the working directory."""
    imports = Imports()
    source = Source(name, clean(text, name), os.path.realpath(folder or ""))
    return Document(load_module(source, imports), imports)


def draft_of(block: BlockItem, genre: Genre) -> Draft:
    items = [item.item if isinstance(item, ReplaceItem) else item for item in block.items]
    blocks = [item for item in items if isinstance(item, BlockItem)]
    filled = {inner.name.text: inner for inner in blocks if inner.kind == "grid"}
    grids = {}
    for name, grid in genre.grids.items():
        empty = BlockItem(block.name._replace(text=name), "grid", (), "", (), block.span)
        grids[name] = draft_of(filled.get(name, empty), grid)
    entries = tuple(declarations.entry(item) for item in items if isinstance(item, DataItem))
    solution = _solution([inner for inner in blocks if inner.kind == "solution"])
    contest, lines = read_contest(block), read_key_lines(block)
    return Draft(block.name.text, genre, entries, solution, grids, block.span, contest, lines)


def _solution(blocks: list[BlockItem]) -> tuple[Entry, ...] | None:
    if len(blocks) > 1:
        raise error("E0313", "this is a second `solution:`", blocks[1].span)
    if not blocks:
        return None
    if not blocks[0].items:
        advice = "write the answer under it, indented, or remove this line"
        raise error("E0313", "this `solution:` is empty", blocks[0].span, advice)
    entries = []
    for item in blocks[0].items:
        if not isinstance(item, DataItem):
            raise error("E0313", "a `solution:` holds only data, such as `shaded:`", item.span)
        entries.append(declarations.entry(item))
    return tuple(entries)
