"""Writes a filled theme in the author's own text. Each value takes the place of its `@`."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain

from pzc.compiler.data.carried import extent_of, lone_puzzle_edits, puzzle_blocks
from pzc.compiler.data.layers import is_set_layer
from pzc.compiler.data.openings import Opening
from pzc.compiler.data.readback import read_back
from pzc.compiler.data.reader import printed_targets, read_theme
from pzc.compiler.data.revising import revised
from pzc.compiler.data.spelling import aimed_word, word
from pzc.compiler.data.splicing import Edit, edited_bytes
from pzc.compiler.data.words import scan
from pzc.compiler.load import open_text
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Value, expect, expect_list
from pzc.grammar.items import BlockItem, DataItem, ReplaceItem
from pzc.grammar.source import Source, Span
from pzc.grammar.text import decode
from pzc.grammar.width import display_width

Choices = Mapping[Opening, tuple[Value, Value]]  # the key and the value


def filled_in_place(content: bytes, theme: Puzzle, made: Puzzle, choices: Choices) -> bytes:
    """The file `content` that `theme` was read from, with `made` in its place."""
    assert theme.span is not None
    source, blocks = theme.span.source, puzzle_blocks(theme.span.source)
    position = _position(theme)
    words = {o.span: _word(made, o, *choice) for o, choice in choices.items() if o.span}
    edits = [edit for entry in _entries(blocks[position]) for edit in _edits(entry, words)]
    content = edited_bytes(content, source, edits)
    document = open_text(decode(content, source.name), source.name, source.folder)
    between = read_theme(document.draft(position)).puzzle
    return revised(content, document.source, [(between, made)], source.folder)


def filled_alone(theme: Puzzle, made: Puzzle, choices: Choices, folder: str | None) -> str:
    """The theme's file without its other puzzles, to be saved in `folder`."""
    assert theme.span is not None
    name, text, home = theme.span.source.name, theme.span.source.text, theme.span.source.folder
    source = Source(name, filled_in_place(text.encode(), theme, made, choices).decode(), home)
    edits = lone_puzzle_edits(source, _position(theme), folder)
    alone = edited_bytes(source.text.encode(), source, edits).decode().rstrip() + "\n"
    read_back(alone, folder, {0: made})
    return alone


def _position(puzzle: Puzzle) -> int:
    assert puzzle.span is not None
    return [block.extent.start for block in puzzle_blocks(puzzle.span.source)].index(
        puzzle.span.start
    )


def _word(puzzle: Puzzle, opening: Opening, key: Value, value: Value) -> tuple[str, str]:
    """As a picture has it, and as a list does."""
    *path, name = opening.name.split(".")
    for grid in path:
        puzzle = puzzle.grids[grid]
    target, board = printed_targets(puzzle.genre)[name], puzzle.board
    if target.domain and target.domain.aimed:
        text = aimed_word(board, target.type, expect(expect_list(key)[1], str), value)
        return text, text
    if target.type.kind == "bool":
        no = "." if is_set_layer(target) else "-"
        return ("#", "true") if value else (no, "false")
    return (word(board, target.type, value),) * 2


def _entries(block: BlockItem) -> Iterator[DataItem]:
    for written in block.items:
        item = written.item if isinstance(written, ReplaceItem) else written
        if isinstance(item, DataItem):
            yield item
        elif isinstance(item, BlockItem) and item.kind == "grid":
            yield from _entries(item)


def _edits(entry: DataItem, words: Mapping[Span, tuple[str, str]]) -> list[Edit]:
    """If a value is wider than its `@`, the picture's columns are lined up again."""
    whole, rows = extent_of(entry), scan(entry.body).rows
    own = [span for span in words if span.source is whole.source and _within(span, whole)]
    edits, text = [], whole.source.text
    for span in own:
        if not any(_within(span, token.span) for token in chain(*rows)):
            edits.append(Edit(span.start, span.end, words[span][1]))

    def new_text(token: Span) -> str:
        result = token.text
        for span in sorted((span for span in own if _within(span, token)), reverse=True):
            start, end = span.start - token.start, span.end - token.start
            result = result[:start] + words[span][0] + result[end:]
        return result

    new = [[new_text(token.span) for token in row] for row in rows]
    pairs = [pair for row, texts in zip(rows, new) for pair in zip(row, texts)]
    widens = any(display_width(token.span.text) != display_width(t) for token, t in pairs)
    if not widens or re.search(r"\S *\t", entry.body.text) or len(set(map(len, rows))) > 1:
        return edits + [Edit(*token.span[1:], t) for token, t in pairs if token.span.text != t]
    widths = [max(map(display_width, column)) for column in zip(*new)]
    for row, texts in zip(rows, new):
        line = " ".join(t + " " * (width - display_width(t)) for t, width in zip(texts, widths))
        edits.append(
            Edit(text.rindex("|", 0, row[0].span.start) + 1, row[-1].span.end, f" {line}".rstrip())
        )
    return edits


def _within(inner: Span, outer: Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end
