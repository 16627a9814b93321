"""Changes puzzles in their own file. Only the entries that change are written anew."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pzc.compiler.data.carried import extent_of, puzzle_blocks
from pzc.compiler.data.declared import Target
from pzc.compiler.data.readback import NOT_WRITABLE, read_back
from pzc.compiler.data.reader import printed_targets, solved_targets
from pzc.compiler.data.splicing import Edit, edited_bytes
from pzc.compiler.data.spreadsheet import bare_rows
from pzc.compiler.data.words import scan
from pzc.compiler.data.writer import (
    INDENT,
    board_lines,
    entry_lines,
    indented,
    pins_in,
    puzzle_block,
)
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment, Value, expect_map
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.items import BlockItem, DataItem, ReplaceItem
from pzc.grammar.source import Source, Span
from pzc.grammar.text import decode

Change = tuple[Puzzle, Puzzle]  # as read from its file, and as it is to be
_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*"|(?<!\S)(#[^\n]*)')


def revised(
    content: bytes, source: Source, changes: Sequence[Change], folder: str, tidy: bool = False
) -> bytes:
    """The file `content`, with these changes of data and pins. `tidy` rewrites each entry."""
    blocks = puzzle_blocks(source)
    positions = {block.extent.start: position for position, block in enumerate(blocks)}
    meant: dict[int, Puzzle] = {}
    least, with_board = _Reviser(tidy, with_board=False), _Reviser(tidy, with_board=True)
    for old, new in changes:
        assert old.span is not None
        position = positions[old.span.start]
        meant[position] = new
        for reviser in (least, with_board):
            reviser.block(blocks[position], old, new, old.solution or {}, new.solution or {})
    try:
        return _checked(content, source, least.edits, meant, folder)
    except PzError:  # what was taken out may have told the board's size, or its holes
        return _checked(content, source, with_board.edits, meant, folder)


def revisions(block: BlockItem, old: Puzzle, new: Puzzle, tidy: bool) -> Iterator[list[Edit]]:
    """Edits that should make a puzzle's block say `new`, the least first. None is read back."""
    for with_board in (False, True):
        reviser = _Reviser(tidy, with_board)
        reviser.block(block, old, new, old.solution or {}, new.solution or {})
        yield reviser.edits


def extended(content: bytes, source: Source, puzzles: Sequence[Puzzle], folder: str) -> bytes:
    """The file `content`, with more puzzles at its end."""
    text = source.text
    added = "\n" * (not text.endswith("\n")) + "".join(f"\n{puzzle_block(p)}\n" for p in puzzles)
    meant = dict(enumerate(puzzles, len(puzzle_blocks(source))))
    return _checked(content, source, [Edit(len(text), len(text), added)], meant, folder)


def _checked(
    content: bytes, source: Source, edits: list[Edit], meant: dict[int, Puzzle], folder: str
) -> bytes:
    result = edited_bytes(content, source, edits)
    found = read_back(decode(result, source.name), folder, meant)
    before, after = (
        [block.extent.text for n, block in enumerate(blocks) if n not in meant]
        for blocks in (puzzle_blocks(source), found.blocks)
    )
    if before != after:
        raise error(NOT_WRITABLE, "the change would reach another puzzle of the file")
    return result


class _Reviser:
    def __init__(self, tidy: bool, with_board: bool) -> None:
        self.tidy, self.with_board = tidy, with_board
        self.edits: list[Edit] = []

    def block(
        self, block: BlockItem | None, old: Puzzle, new: Puzzle, was: Assignment, now: Assignment
    ) -> list[str]:
        """Edits the block of a puzzle or grid. If it has none, gives the lines for one."""
        data = [
            line
            for name in printed_targets(new.genre)
            for line in self._data(block, name, old, new)
        ]
        inner = inner_blocks(block)
        grids = []
        for name, grid in new.grids.items():
            held = inner.get(("grid", name))
            lines = self.block(held, old.grids[name], grid, pins_in(was, name), pins_in(now, name))
            grids += [f"grid {name}:", *indented(lines)] * bool(lines)
        touched = self.tidy or old.data != new.data
        if new.board.tiles and (old.board is not new.board or (self.with_board and touched)):
            self._board(block, new, data)
        pinned = inner.get(("solution", "solution"))
        pins = list(self._pins(pinned, new, was, now))
        if pinned and not now:
            self._remove(pinned)
        elif pinned:
            self._append(pinned, pins)
        elif pins:
            grids += ["solution:", *indented(pins)]
        if block is None:
            return data + grids
        if pinned and data:
            self._insert_before(pinned, data)
            data = []
        self._append(block, data + grids)
        return []

    def _data(self, block: BlockItem | None, name: str, old: Puzzle, new: Puzzle) -> list[str]:
        """Edits the entries of one given or clue, and gives the lines of any more that it needs."""
        target, entries = printed_targets(new.genre)[name], entries_in(block, name)
        if old.data.get(name, ...) == new.data.get(name, ...) and not (self.tidy and entries):
            return []
        is_unused = name in new.genre.clues and not entries and new.data.get(name) == {}
        if name not in new.data or is_unused:
            return self._replace(entries, [])
        if target.domain is None or not entries:
            return self._replace(entries, entry_lines(new.board, target, new.data[name]))
        before, after = expect_map(old.data[name]), expect_map(new.data[name])
        added = {key: value for key, value in after.items() if key not in before}
        for entry in entries:
            held = {k: v for k, v in before.items() if _holds(entry, old.spans[name, k])}
            left = {key: after[key] for key in held if key in after} | added
            if left != held or self.tidy:
                # One entry stays even if it is empty, or a default might take its place.
                needed = left or (entry is entries[0] and not after)
                self._replace([entry], self._keyed(entry, new, target, left) if needed else [])
            added = {}
        return []

    def _keyed(self, entry: DataItem, puzzle: Puzzle, target: Target, values: Value) -> list[str]:
        is_list = "|" not in entry.body.text and re.search(r"(?i)\br\d+c\d", entry.body.text)
        return entry_lines(puzzle.board, target, values, pictures=self.tidy or not is_list)

    def _board(self, block: BlockItem | None, puzzle: Puzzle, data: list[str]) -> None:
        lines = self._replace(entries_in(block, "board"), board_lines(puzzle.board))
        first = [item for item in (block.items if block else ()) if isinstance(item, DataItem)]
        if first:
            self._insert_before(first[0], lines)
        else:
            data[:0] = lines

    def _pins(
        self, block: BlockItem | None, puzzle: Puzzle, was: Assignment, now: Assignment
    ) -> Iterator[str]:
        for name, target in solved_targets(puzzle.genre).items():
            entries = entries_in(block, name)
            if was.get(name, ...) != now.get(name, ...) or (self.tidy and entries):
                lines = entry_lines(puzzle.board, target, now[name]) if name in now else []
                yield from self._replace(entries, lines)
        # The host's block may pin its grids too. What changes moves to the grid's own.
        for grid in puzzle.grids:
            for entry in entries_in(block, grid):
                name = f"{grid}.{entry.modifier}"
                if was.get(name, ...) != now.get(name, ...):
                    self._replace([entry], [])

    def _replace(self, entries: list[DataItem], lines: list[str]) -> list[str]:
        """Replaces the entries by the lines. Returns the lines if there is no entry to replace."""
        for entry in entries:
            span = extent_of(entry)
            text, start, end = span.source.text, _line_start(span), span.end
            comments = _comments(entry)
            head_end = text.find("\n", span.start, end)
            if lines and comments and (head_end < 0 or comments[0].start < head_end):
                comment = comments.pop(0)
                gap = comment.start - len(text[span.start : comment.start].rstrip()) - span.start
                lines = [lines[0] + " " * max(gap, 1) + comment.text, *lines[1:]]
            lines = [*(comment.text for comment in comments), *lines]
            written = _at(text[start : span.start], lines)
            self.edits.append(Edit(start, end, written[1:]) if lines else Edit(start - 1, end, ""))
            lines = []
        return lines

    def _remove(self, block: BlockItem) -> None:
        """Takes out the heading of a block whose entries are gone, but not its comment."""
        span = block.name.span
        heading = re.compile(r"[^:\n]*:[ \t]*").match(span.source.text, span.start)
        end = heading.end() if heading else span.end
        has_comment = span.source.text.startswith("#", end)
        self.edits.append(Edit(span.start if has_comment else _line_start(span) - 1, end, ""))

    def _insert_before(self, item: DataItem | BlockItem, lines: list[str]) -> None:
        span = extent_of(item)
        text, start = span.source.text, _line_start(span)
        margin = text[start : span.start]
        while text.startswith(margin + "#", above := text.rfind("\n", 0, start - 1) + 1):
            start = above
        if lines:
            self.edits.append(Edit(start - 1, start - 1, _at(margin, lines)))

    def _append(self, block: BlockItem, lines: list[str]) -> None:
        if not lines:
            return
        span, text = block.extent, block.extent.source.text
        if block.items:
            first = extent_of(block.items[0])
            margin = text[_line_start(first) : first.start]
        else:
            margin = re.sub(r"\S.*", "", text[_line_start(span) : span.start]) + INDENT
            if not span.text.endswith(":"):
                self.edits.append(Edit(span.end, span.end, ":"))
        # The rest of its last line stays above, as do closing comments and pasted empty rows.
        closing = rf"\n+{margin}[ \t]*#[^\n]*|\n[ #]*\t[ \t#]*(?=\n|$)"
        rest = re.compile(rf"[^\n]*(?:{closing})*").match(text, span.end)
        end = rest.end() if rest else span.end
        self.edits.append(Edit(end, end, _at(margin, lines)))


def _at(margin: str, lines: list[str]) -> str:
    """Joins lines, with a line feed before each, in the author's style of indentation."""
    step = "\t" if "\t" in margin else INDENT if len(margin) % len(INDENT) == 0 else "  "
    shifted = (step * ((len(x) - len(x.lstrip())) // len(INDENT)) + x.lstrip() for x in lines)
    return "".join(f"\n{margin}{line}" for line in shifted)


def _line_start(span: Span) -> int:
    return span.source.text.rfind("\n", 0, span.start) + 1


def entries_in(block: BlockItem | None, name: str) -> list[DataItem]:
    items = block.items if block else ()
    return [item for item in items if isinstance(item, DataItem) and item.name.text == name]


def inner_blocks(block: BlockItem | None) -> dict[tuple[str, str], BlockItem]:
    items = [i.item if isinstance(i, ReplaceItem) else i for i in (block.items if block else ())]
    return {(item.kind, item.name.text): item for item in items if isinstance(item, BlockItem)}


def _holds(entry: DataItem, span: Span) -> bool:
    return entry.body.start <= span.start <= entry.body.end


def _comments(entry: DataItem) -> list[Span]:
    """The comments between an entry's words, and inside a word that spans several lines."""
    whole, body = entry.body, scan(entry.body)
    words = [word for item in body.items for word in item]
    data = [*body.row_spans, *bare_rows(entry.name.span, whole)]
    data += [word.span for word in words if "\n" not in word.span.text]
    edges = [(whole.start, whole.start), *sorted(span[1:] for span in data), (whole.end, whole.end)]
    gaps = ((before[1], after[0]) for before, after in pairwise(edges))
    return [
        Span(whole.source, *found.span(1))
        for start, end in gaps
        for found in _COMMENT.finditer(whole.source.text, start, end)
        if found[1]
    ]
