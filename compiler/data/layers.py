"""Reads the entries of one layer or clue into its value."""

from collections.abc import Iterator, Sequence
from itertools import chain

from pzc.compiler.data import habits
from pzc.compiler.data.declared import COLLECTIONS, Target, collect
from pzc.compiler.data.drawings import read_drawing
from pzc.compiler.data.literals import ValueReader
from pzc.compiler.data.openings import MARK, Opening, aimed_pattern, has_mark, parts_of, pattern_of
from pzc.compiler.data.places import (
    MARGINS,
    margin,
    numbered_lines,
    read_place,
    with_numbered_places,
)
from pzc.compiler.data.sections import Section, tokens
from pzc.compiler.data.spelling import place_name
from pzc.compiler.data.words import Word, Words, inside, joined, split
from pzc.compiler.model.boards.board import COMPASS, Board
from pzc.compiler.model.genre import Clue, Domain, Layer
from pzc.compiler.model.values import UNKNOWN, Partition, Place, Value, expect_places
from pzc.grammar.diagnostics import Diagnostic, PzError, error
from pzc.grammar.source import Span


def is_set_layer(target: Target) -> bool:
    kind = target.type
    return isinstance(target, Layer) and kind.kind == "bool" and not kind.optional


class LayerReader:
    """Reads one layer or clue. After `read`, `spans` tells where each key was written.

    `openings` are its `@`s, which read as `?`. Those in `doubtful` read as the symbol `@`.
    """

    def __init__(self, board: Board, target: Target, printed: bool, rooms: Value) -> None:
        self.board = board
        self.target = target
        self.name = target.name
        self.values = ValueReader(board, target.name, printed)
        self.rooms = rooms if isinstance(rooms, Partition) else None
        self.spans: dict[Value, Span] = {}
        self.openings: list[Opening] = []
        self.doubtful: list[Opening] = []
        self.stubs: list[tuple[Place, ...]] | None = None  # see `read_drawing`

    def read(self, sections: list[Section]) -> Value:
        self.spans[None] = sections[0].entry.span
        if self.target.domain is not None:
            return self._keyed(self.target.domain, sections)
        kind = self.target.type
        items = [item for section in sections for item in section.items]
        pictured = [token for section in sections for token in self._tokens(section)]
        if kind.optional and not pictured and [joined(item).text for item in items] == ["-"]:
            return None
        if kind.kind == "lines":
            return read_drawing(self.board, pictured, items, self.stubs)
        if kind.kind == "partition":
            return self._partition(pictured, items)
        if kind.kind in COLLECTIONS:
            if not pictured:
                return self.values.bank(kind, items)
            for word in chain((word for _, word in pictured if word.text != "#"), *items):
                raise self.values.expected("a picture of `#` and `.`", word)
            return collect(kind, [place for place, _ in pictured])
        if len(items) > 1:
            raise self._twice(f"`{self.name}`", items[1][0].span, items[0][0].span)
        if not items:
            raise error("E0202", f"`{self.name}` needs a value", self.spans[None])
        value = self._value(None, items[0])
        if self.openings:
            return value
        if self.values.printed and (value is UNKNOWN or (value is None and not kind.optional)):
            raise self.values.expected("a known value", items[0][0])
        return value

    def _value(self, key: Value, words: Words) -> Value:
        kind, word = self.target.type, joined(words)
        try:
            value = self.values.phrase(kind, words)
        except PzError:
            if not (self.values.printed and has_mark(word.text)):
                raise
            pattern = pattern_of(self.values, kind, word)
            self.openings.append(Opening(self.name, key, pattern, word.span))
            return pattern
        if word.text == MARK and self.values.printed:
            self.doubtful.append(Opening(self.name, key, UNKNOWN, word.span))
        return value

    def _aimed(self, place: Value, word: Word) -> list[tuple[Value, Value]]:
        kind, values = self.target.type, self.values
        if not (values.printed and has_mark(word.text)):
            return [((place, way), value) for way, value in values.aimed(kind, word)]
        found: list[tuple[Value, Value]] = []
        # One whose direction is open stands in a direction that the others leave free.
        for part in sorted(parts_of(word), key=lambda part: part.text.endswith(MARK)):
            try:
                [(way, value)] = values.aimed(kind, part)
                if value == MARK and part.text.startswith(MARK):
                    self.doubtful.append(Opening(self.name, (place, way), UNKNOWN, part.span))
            except PzError:
                if not has_mark(part.text):
                    raise
                aim, value = aimed_pattern(values, kind, part)
                ways, taken = self.board.directions or COMPASS, {*self.spans, *dict(found)}
                way = aim or next((way for way in ways if (place, way) not in taken), ways[0])
                self.openings.append(Opening(self.name, (place, way), value, part.span, not aim))
            found.append(((place, way), value))
        return found

    def _tokens(self, section: Section) -> Iterator[tuple[Place, Word]]:
        for place, word in tokens(section, self.board):
            if word.text == "_":
                continue
            if not self.board.holds(place):
                raise word.refused("E0206", f"`{word.text}` stands in a hole of the board")
            yield place, word

    def _twice(self, what: str, span: Span, before: Span) -> PzError:
        related = ((before, "first written here"),)
        return PzError(Diagnostic("E0207", f"{what} is written twice", span, related=related))

    def _keyed(self, domain: Domain, sections: list[Section]) -> Value:
        kind = self.target.type
        room_of = {cell: room for room in self.rooms.parts for cell in room} if self.rooms else {}
        found: dict[Value, Value] = {}
        for section in sections:
            if self.values.printed:
                habits.check_blanks(section.rows, self.target, section.layout in MARGINS)
            shows_seam = self.board.wraps and section.layout in ("fine", "vertex")  # twice
            for place, at, words in self._written(domain, section):
                if domain.kind == "room":
                    if self.rooms is not None and place not in room_of:
                        raise error("E0208", f"{place_name(self.board, place)} is in no room", at)
                    place = room_of.get(place, place)
                if not words and (domain.aimed or kind.kind != "bool"):
                    raise error("E0205", f"`{self.name}` needs a value after `{at.text}`", at)
                if words and domain.kind == "edge":
                    habits.check_sign(at, words, self.target)
                pairs: list[tuple[Value, Value]]
                if domain.aimed:
                    pairs = self._aimed(place, joined(words))
                else:
                    pairs = [(place, self._value(place, words) if words else True)]
                for key, value in pairs:
                    if key in found and not (shows_seam and found[key] == value):
                        what = f"`{self.name}` at {place_name(self.board, key)}"
                        raise self._twice(what, at, self.spans[key])
                    if value is UNKNOWN and is_set_layer(self.target) and words[0].text != MARK:
                        raise self.values.expected("`#` or `.`", words[0])
                    found[key] = value
                    self.spans[key] = at
        if is_set_layer(self.target):
            return frozenset(key for key, value in found.items() if value)
        if isinstance(self.target, Clue) or self.target.default is not None:
            return found
        return {key: value for key, value in found.items() if value is not None}

    def _written(self, domain: Domain, section: Section) -> Iterator[tuple[Value, Span, Words]]:
        """Each key, where it stands, and the words of its value."""
        if section.layout in MARGINS:
            sides = domain.kind == "side"
            keys = (
                margin(self.board, section.layout)
                if sides
                else numbered_lines(self.board, domain.kind)
            )
            for key, word in zip(keys, section.rows[0]):
                if word.text not in (".", "_"):
                    if key is None:
                        raise word.refused("E0206", f"`{word.text}` stands beside no cells")
                    yield key, word.span, [word]
            return
        wanted = "cell" if domain.kind == "room" else domain.kind
        for place, word in self._tokens(section):
            if wanted not in ("listed", "point", place.kind):
                where = place_name(self.board, place)
                message = f"`{self.name}` belongs on {wanted} places, but {where} is not one"
                raise word.refused("E0206", message)
            yield place, word.span, [word]
        for item in section.items:
            head, *rest = with_numbered_places(item)
            bare = self.target.type.kind == "bool" and not domain.aimed
            truths = ("true", "false", "-", "?", *MARK * (wanted != "listed"))
            if bare and rest[-1:] and rest[-1].text.lower() not in truths:
                yield from ((self._key(wanted, word), word.span, []) for word in (head, *rest))
                continue
            yield (
                self._key(wanted, head),
                head.span._replace(end=(rest or [head])[-1].span.end),
                rest,
            )

    def _key(self, kind: str, word: Word) -> Value:
        if kind == "listed":
            return self.values.untyped(word)
        if kind != "figure":
            return read_place(self.board, word, kind)
        texts = split(inside(word.text) or "")
        if not texts:
            message = f"expected a figure, such as `[r1c1 r1c2]`, but found `{word.text}`"
            raise word.refused("E0206", message)
        return tuple(read_place(self.board, Word(text, word.span), "cell") for text in texts)

    def _partition(self, pictured: list[tuple[Place, Word]], items: list[Words]) -> Partition:
        if pictured and items:
            raise self.values.expected("a picture or a list, not both", items[0][0])
        labelled: dict[str, list[Place]] = {}
        for place, word in pictured:
            if word.text == "?":
                message = f"`?` is no label: `{self.name}` needs to know the part of each cell"
                raise word.refused("E0205", message, "write a letter or a number")
            if word.text != "-":
                labelled.setdefault(word.text, []).append(place)
        words = [word for item in items for word in item]
        partition = Partition.of(labelled.values()) if pictured else self.values.partition(words)
        word_at = dict(pictured)
        for part in partition.parts:
            first, *_ = places = expect_places(part)
            self.spans[part] = word_at[first].span if pictured else self.spans[None]
            if self.values.printed and (stray := cut_off(self.board, places)):
                label = f" `{word_at[stray].text}`" if pictured else ""
                here, there = place_name(self.board, stray), place_name(self.board, first)
                apart = f"{here} is cut off from {there}"
                span = word_at[stray].span if pictured else self.spans[None]
                message = f"the part{label} of `{self.name}` is not connected: {apart}"
                raise error("E0208", message, span, "give each part a label of its own")
        if self.values.printed and self.target.type.source is None:
            for cell in sorted(self.board.cell_set.difference(*partition.parts))[:1]:
                message = f"{place_name(self.board, cell)} is in no part of `{self.name}`"
                raise error("E0208", message, self.spans[None], "label it, or write `_` for a hole")
        return partition


def cut_off(board: Board, part: Sequence[Place]) -> Place | None:
    """A cell that is not connected to the first in reading order, if there is one."""
    if any(place.kind != "cell" for place in part):
        return None
    left = set(part)
    waiting = [min(part)]
    while waiting:
        cell = waiting.pop()
        if cell in left:
            left.remove(cell)
            waiting += board.neighbours.get(cell, ())
    return min(left, default=None)
