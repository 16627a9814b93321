"""Finds the text of the imports, genres and rules that must be written along with a puzzle."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from pzc.compiler.data.splicing import Edit
from pzc.compiler.data.words import quoted
from pzc.compiler.model.genre import Puzzle
from pzc.grammar.items import (
    BlockItem,
    ContestItem,
    DataItem,
    Item,
    KeyLinesItem,
    ListItem,
    ReplaceItem,
)
from pzc.grammar.source import Source, Span

_IN_THE_MODEL = DataItem | ContestItem | KeyLinesItem  # so not copied as text


class Own(NamedTuple):
    """What the block of a puzzle or grid holds beside its data."""

    genre: str  # after `is`, or ""
    items: list[str]
    grids: dict[str, "Own"]
    replaces: bool = False


class _Piece(NamedTuple):
    """An item with its whole lines, and the comment lines just above it."""

    item: Item
    start: int
    end: int


def extent_of(item: Item) -> Span:
    """From an item's first word to its last."""
    if isinstance(item, DataItem):
        return item.body._replace(start=item.name.span.start)
    return item.extent if isinstance(item, BlockItem) else item.span


def puzzle_blocks(source: Source) -> list[BlockItem]:
    items = (piece.item for piece in _top(source).values())
    return [item for item in items if isinstance(item, BlockItem) and item.kind == "puzzle"]


def own_items(puzzle: Puzzle) -> Own | None:
    """The rules in the puzzle's own block, or None if it did not come from .pz text."""
    for span in filter(None, (puzzle.span, puzzle.genre.span)):
        piece = _top(span.source).get(span.start) if span.source.folder else None
        if piece and isinstance(piece.item, BlockItem) and piece.item.kind == "puzzle":
            return _own(span.source, piece.item, piece.end)
    return None


def preamble(puzzles: Sequence[Puzzle], folder: str | None) -> list[str]:
    """The imports, defs and genres that these puzzles need, in a file in `folder`.

    A puzzle brings along what its own file holds. One that was made for the rules of some file
    imports that file. Without a folder, paths are absolute.
    """
    copied: dict[Source, None] = {}
    imports: dict[str, str] = {}  # the line, by the real path
    for puzzle in puzzles:
        own = own_items(puzzle)
        for source in _foreign_sources(puzzle, own):
            if puzzle.span and puzzle.span.source.folder and own:
                copied[puzzle.span.source] = None
            elif source.path.lower().endswith(".pz"):
                imports[source.path] = f"import {quoted(_path_from(folder, source.path))}"
            else:
                copied[source] = None
    parts: list[tuple[Source, str]] = []
    for source in copied:
        for item, start, end in _top(source).values():
            if isinstance(item, ListItem):
                real = os.path.realpath(os.path.join(source.folder, item.names[0].text))
                imports.setdefault(real, _import_line(item, start, end, folder))
            elif not _is_block(item, "puzzle"):
                parts.append((source, "\n".join(_lines(source.text[start:end]))))
    kept = (text for source, text in parts if source.path not in imports)
    return [*imports.values(), *dict.fromkeys(kept)]


def lone_puzzle_edits(source: Source, position: int, folder: str | None) -> list[Edit]:
    """Takes the other puzzles out of a file, and has its imports start from `folder`."""
    kept, edits = puzzle_blocks(source)[position], []
    for item, start, end in _top(source).values():
        if isinstance(item, ListItem):
            span = item.names[0].span
            edits.append(Edit(span.start, span.end, quoted(_import_path(item, folder))))
        elif _is_block(item, "puzzle") and item is not kept:
            edits.append(Edit(start, end, ""))
    return edits


def _pieces(source: Source, items: tuple[Item, ...], end: int) -> Iterator[_Piece]:
    text, starts, floor = source.text, [], 0
    for item in items:
        extent = extent_of(item)
        start = text.rfind("\n", 0, extent.start) + 1
        while (above := text.rfind("\n", 0, max(start - 1, 0)) + 1) < start and above >= floor:
            if not text[above:start].lstrip().startswith("#"):
                break
            start = above
        starts.append(start)
        floor = extent.end
    return map(_Piece, items, starts, [*starts[1:], end])


def _lines(text: str) -> list[str]:
    """The lines of the text, without their common indentation."""
    lines = []
    for line in text.rstrip().split("\n"):
        code = line.lstrip()
        lines.append((len(line[: len(line) - len(code)].expandtabs(4)), code))
    level = next(depth for depth, code in lines if not code.startswith("#"))
    return [" " * (depth - level) + code if code else "" for depth, code in lines]


@lru_cache(maxsize=2)
def _top(source: Source) -> dict[int, _Piece]:
    """The top-level items of a file, by the offset at which each starts."""
    from pzc.grammar.parser import parse

    pieces = _pieces(source, parse(source), len(source.text))
    return {extent_of(piece.item).start: piece for piece in pieces}


def _is_block(item: Item, kind: str) -> bool:
    return isinstance(item, BlockItem) and item.kind == kind


def _own(source: Source, block: BlockItem, end: int, replaces: bool = False) -> Own:
    own = Own(block.parents[0].text.lower() if block.parents else "", [], {}, replaces)
    for written, start, stop in _pieces(source, block.items, end):
        item = written.item if isinstance(written, ReplaceItem) else written
        if isinstance(item, BlockItem) and item.kind == "grid":
            own.grids[item.name.text] = _own(source, item, stop, item is not written)
        elif not (isinstance(item, _IN_THE_MODEL) or _is_block(item, "solution")):
            own.items.extend(_lines(source.text[start:stop]))
    return own


def _import_line(item: ListItem, start: int, end: int, folder: str | None) -> str:
    path, span = _import_path(item, folder), item.names[0].span
    text = span.source.text
    return "\n".join(_lines(text[start : span.start] + quoted(path) + text[span.end : end]))


def _import_path(item: ListItem, folder: str | None) -> str:
    path, span = item.names[0]
    home = span.source.folder
    if not os.path.isabs(path) and (folder is None or os.path.realpath(folder) != home):
        return _path_from(folder, os.path.join(home, path))
    return path


def _path_from(folder: str | None, target: str) -> str:
    """The import path of `target` from `folder`. Symbolic links are kept where that is safe."""
    path = os.path.normpath(target)
    if os.path.realpath(path) != os.path.realpath(target):
        path = os.path.realpath(target)
    if folder is not None:
        with suppress(ValueError):  # on Windows, no path leads to another drive
            path = os.path.relpath(path, os.path.realpath(folder))
    return path.replace(os.sep, "/")


def _foreign_sources(puzzle: Puzzle, own: Own | None) -> Iterator[Source]:
    """The files outside the library that hold the puzzle's rules."""
    genre = puzzle.genre
    if genre.span.source.folder:
        yield genre.span.source
    for name, grid in puzzle.grids.items():
        if own and name in own.grids:
            yield from _foreign_sources(grid, own.grids[name])
        elif name not in genre.grids:
            yield from _foreign_sources(grid, None)
