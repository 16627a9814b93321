"""The rules that a puzzle's file holds, as text, so that writing the puzzle loses none."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from pzc.compiler.data.words import quoted
from pzc.compiler.model import Puzzle
from pzc.grammar.items import BlockItem, DataItem, Item, ListItem, ReplaceItem
from pzc.grammar.source import Source, Span


class Own(NamedTuple):
    """What the block of a puzzle or grid holds beside its data."""

    genre: str  # after `is`, or ""
    items: list[str]
    grids: dict[str, "Own"]
    replaces: bool = False


class Carried(NamedTuple):
    own: Own | None  # None if the puzzle did not come from .pz text
    parts: list[list[str]]  # the imports, defs and genres that it may need


Piece = tuple[Item, int, int]


def _pieces(source: Source, items: tuple[Item, ...], end: int) -> Iterator[Piece]:
    """Each item with its whole lines, and the comment lines just above it."""
    text, starts = source.text, []
    for item in items:
        span = item.name.span if isinstance(item, DataItem) else item.span
        start = text.rfind("\n", 0, span.start) + 1
        while start:
            above = text.rfind("\n", 0, start - 1) + 1
            if not text[above:start].lstrip().startswith("#"):
                break
            start = above
        starts.append(start)
    return zip(items, starts, [*starts[1:], end])


def _lines(source: Source, start: int, end: int) -> list[str]:
    """Moved to the margin."""
    lines = []
    for line in source.text[start:end].rstrip().split("\n"):
        code = line.lstrip()
        lines.append((len(line[: len(line) - len(code)].expandtabs(4)), code))
    level = next(depth for depth, code in lines if not code.startswith("#"))
    return [" " * (depth - level) + code if code else "" for depth, code in lines]


@lru_cache(maxsize=2)
def _top(source: Source) -> list[Piece]:
    from pzc.grammar.parser import parse

    return list(_pieces(source, parse(source), len(source.text)))


def _is_block(item: Item, kind: str) -> bool:
    return isinstance(item, BlockItem) and item.kind == kind


def _own(source: Source, block: BlockItem, end: int, replaces: bool = False) -> Own:
    own = Own(block.parents[0].text.lower() if block.parents else "", [], {}, replaces)
    for written, start, stop in _pieces(source, block.items, end):
        item = written.item if isinstance(written, ReplaceItem) else written
        if isinstance(item, BlockItem) and item.kind == "grid":
            own.grids[item.name.text] = _own(source, item, stop, item is not written)
        elif not isinstance(item, DataItem) and not _is_block(item, "solution"):
            own.items.extend(_lines(source, start, stop))
    return own


def _file_parts(source: Source, folder: str) -> list[list[str]]:
    parts = []
    for item, start, end in _top(source):
        if isinstance(item, ListItem):
            path, text = item.names[0], source.text
            moved = quoted(_path_from(folder, os.path.dirname(source.name), path.text))
            line = text[start : path.span.start] + moved + text[path.span.end : end]
            parts.append(_lines(Source(source.name, line), 0, len(line)))
        elif not _is_block(item, "puzzle"):
            parts.append(_lines(source, start, end))
    return parts


def _path_from(folder: str, home: str, imported: str) -> str:
    """What a file in `folder` must import, to get what one in `home` does."""
    if os.path.isabs(imported) or os.path.abspath(folder) == os.path.abspath(home):
        return imported
    target = os.path.abspath(os.path.join(home, imported))
    with suppress(ValueError):  # on Windows, no path leads to another drive
        target = os.path.relpath(target, folder or ".")
    return target.replace(os.sep, "/")


def _own_at(span: Span | None) -> Own | None:
    if span is not None and span.text.startswith("puzzle"):
        for item, _, end in _top(span.source):
            if isinstance(item, BlockItem) and item.span == span:
                return _own(span.source, item, end)
    return None


def _foreign_sources(puzzle: Puzzle, own: Own | None) -> Iterator[Source]:
    """The files that hold whatever the library does not."""
    from pzc.compiler.loader import library_genre, library_names

    genre = puzzle.genre
    in_library = genre.name in library_names() and library_genre(genre.name).span == genre.span
    if (own and own.items) or not in_library:
        yield genre.span.source
    for name, grid in puzzle.grids.items():
        if own and name in own.grids:
            yield from _foreign_sources(grid, own.grids[name])
        elif name not in genre.grids:
            yield from _foreign_sources(grid, None)


def carried(puzzle: Puzzle, folder: str) -> Carried:
    for span in (puzzle.span, puzzle.genre.span):
        if span is not None and (own := _own_at(span)):
            needed = any(_foreign_sources(puzzle, own))
            return Carried(own, _file_parts(span.source, folder) if needed else [])
    sources = dict.fromkeys(_foreign_sources(puzzle, None))
    return Carried(None, [part for source in sources for part in _file_parts(source, folder)])
