"""The rules that a puzzle's file holds, as text, so that writing the puzzle loses none."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pzc.compiler.model import Puzzle
from pzc.grammar.source import Source

_HEADER = re.compile(r"(puzzle|grid)\b(?![.:]| fine\s*:)")
_DATA = re.compile(r"(?!generate\s*:)\w+(\s*\.\s*\w+|\s+fine)?\s*:")
_GENRE = re.compile(r'(?:puzzle\s*(?:["“].*?["”])?|grid\s+\w+)\s*(?:is\s+([\w-]+))?\s*(?:[:#]|$)')
_GRID = re.compile(r"grid\s+(\w+)")


class Own(NamedTuple):
    """What the block of a puzzle or grid holds beside its data."""

    genre: str  # after `is`, or ""
    items: list[str]
    grids: dict[str, "Own"]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _blocks(lines: list[str]) -> Iterator[list[str]]:
    """Each least indented line with those that continue it, moved to the margin."""
    lines = [line.rstrip() for line in lines if line.strip() and not line.lstrip().startswith("#")]
    block: list[str] = []
    level = _indent(lines[0]) if lines else 0
    depth = 0
    for line in lines:
        if block and _indent(line) <= level and depth <= 0 and line.lstrip()[0].isalpha():
            yield block
            block, depth = [], 0
        block.append(line[min(level, _indent(line)) :])
        if not line.lstrip().startswith("|"):
            code = re.sub(r'"(?:[^"\\]|\\.)*"|#.*', "", line)
            depth += sum(map(code.count, "([")) - sum(map(code.count, ")]"))
    if block:
        yield block


def _spaced(lines: list[str]) -> list[str]:
    return [line[: _indent(line)].expandtabs(4) + line.lstrip() for line in lines]


def _own(block: list[str]) -> Own:
    header = _GENRE.match(block[0])
    own = Own((header[1] if header else None) or "", [], {})
    for item in _blocks(block[1:]):
        if _HEADER.match(item[0]) and (grid := _GRID.match(item[0])):
            own.grids[grid[1]] = _own(item)
        elif not _DATA.match(item[0]):
            own.items.extend(item)
    return own


def own_items(puzzle: Puzzle) -> Own | None:
    """None if the puzzle did not come from .pz text."""
    span = puzzle.span or puzzle.genre.span
    text = span.source.text
    lines = text[text.rfind("\n", 0, span.start) + 1 :].split("\n")
    return _own(next(_blocks(_spaced(lines)))) if _HEADER.match(lines[0]) else None


def file_parts(puzzle: Puzzle, own: Own | None) -> list[list[str]]:
    """The imports, defs and genres of its file, unless the library's rules are all it uses."""
    if _is_plain(puzzle, own):
        return []
    source: Source = (puzzle.span if own and puzzle.span else puzzle.genre.span).source
    blocks = _blocks(_spaced(source.text.split("\n")))
    return [block for block in blocks if re.match(r"(import|def|genre)\b", block[0])]


def _is_plain(puzzle: Puzzle, own: Own | None) -> bool:
    from pzc.compiler.loader import library_genre, library_names

    if own is not None and own.items:
        return False
    name = (own.genre if own else puzzle.genre.name).lower()
    if name:
        if name not in library_names():
            return False
        library = library_genre(name)
        if own is not None and own.grids:
            same = not re.search(rf"(?mi)^(import\b|genre\s+{name}\b)", _text(puzzle))
        else:
            same = library.span.source == puzzle.genre.span.source
        if not same:
            return False
    grids = own.grids.items() if own else ()
    return all(_is_plain(puzzle.grids[key], grid) for key, grid in grids if key in puzzle.grids)


def _text(puzzle: Puzzle) -> str:
    return (puzzle.span or puzzle.genre.span).source.text
