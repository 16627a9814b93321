"""Writes and erases the entries of one given or clue. Words are read as if they had been typed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from pzc.compiler.data.declared import COLLECTIONS, Target
from pzc.compiler.data.layers import LayerReader
from pzc.compiler.data.membership import settled
from pzc.compiler.data.places import place_word
from pzc.compiler.data.sections import Section
from pzc.compiler.data.spelling import Verbatim, place_name, untyped_word
from pzc.compiler.data.words import Word, Words
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Entry, Puzzle
from pzc.compiler.model.values import Place, Value, expect_list, expect_map, expect_places
from pzc.grammar.source import Source, Span
from pzc.grammar.text import clean
from pzc.studio.sketches import refusal, stored

TRUE = "#"


def slot_name(board: Board, target: Target, slot: Value) -> str:
    """A slot is a key without its direction. This is how it is typed in a list."""
    assert target.domain
    if target.domain.kind == "figure":
        return "[" + " ".join(place_word(board, cell) for cell in expect_places(slot)) + "]"
    if target.domain.kind == "room":
        return place_name(board, slot if isinstance(slot, Place) else expect_places(slot)[0])
    if isinstance(slot, Place) or target.domain.kind in ("row", "column"):
        return place_name(board, slot)
    return untyped_word(board, slot)


def slot_of(target: Target, key: Value) -> Value:
    return expect_list(key)[0] if target.domain and target.domain.aimed else key


def with_value(grid: Puzzle, name: str, value: Value) -> Puzzle:
    return replace(grid, data=grid.data | {name: value})


def without_value(grid: Puzzle, name: str) -> Puzzle:
    return replace(grid, data={other: x for other, x in grid.data.items() if other != name})


class EntryWriter:
    """Each method gives a copy of the grid."""

    def __init__(self, root: Puzzle, prefix: str, grid: Puzzle, target: Target) -> None:
        self.root, self.prefix, self.grid, self.target = root, prefix, grid, target

    def at_places(self, words: Mapping[str, str | None]) -> Puzzle:
        """Each word takes the place of what is there. None erases."""
        board, target = self.grid.board, self.target
        if target.domain is None:
            raise refusal(f"`{target.name}` has no places")
        held = expect_map(self.grid.data.get(target.name, {}))
        kept = {
            k: v
            for k, v in held.items()
            if slot_name(board, target, slot_of(target, k)) not in words
        }
        items = [[place, *[word] * (word != TRUE)] for place, word in words.items() if word]
        added = expect_map(self._read(items)) if items else {}
        slots = {slot_of(target, key) for key in added}  # a place may have several names
        kept = {key: value for key, value in kept.items() if slot_of(target, key) not in slots}
        if kept | dict(added) == held:
            return self.grid
        return with_value(self.grid, target.name, stored(target, kept | dict(added)))

    def whole(self, words: Sequence[str]) -> Puzzle:
        """For a name without places: its one value, or the items of its bank."""
        target = self.target
        if target.domain is not None or target.type.kind in ("partition", "lines"):
            raise refusal(f"`{target.name}` is drawn on the board")
        if not words and target.type.kind not in COLLECTIONS:
            return without_value(self.grid, target.name)
        return with_value(self.grid, target.name, self._read([[word] for word in words]))

    def _read(self, items: list[list[str]]) -> Value:
        grid, target = self.grid, self.target
        nowhere = _word("").span
        typed: list[Words] = [list(map(_word, item)) for item in items]
        reader = LayerReader(grid.board, target, True, grid.data.get("rooms"))
        value = reader.read(
            [Section(Entry(target.name, "", nowhere, nowhere), target, typed, [], "")]
        )
        open_words = {x.key: _verbatim(x.span) for x in (*reader.openings, *reader.doubtful)}
        if target.domain is None and open_words:
            return open_words[None]
        if open_words:
            value = {key: x for key, x in expect_map(value).items() if key not in open_words}
        spans = {(target.name, key): span for key, span in reader.spans.items()}
        value = settled(self.root, self.prefix, replace(grid, spans=spans), target, value)
        return {**expect_map(value), **open_words} if open_words else value


def _word(typed: str) -> Word:
    text = " ".join(clean(typed).split())
    return Word(text, Span(Source("<edit>", text), 0, len(text)))


def _verbatim(span: Span | None) -> Verbatim:
    assert span
    if re.search(r'[;#|"]', span.text):
        raise refusal(f"`{span.text}` is not one value")
    return Verbatim(re.sub(r"[ ,]+", ",", span.text))
