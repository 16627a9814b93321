"""Reads the marks of one grid back into a puzzle's entries: the inverse of `draw_panel`.

A reader of drawings turns its format into `Mark`s, and `read_marks` does the rest. The marks at a
place suggest keys (keys.py) and values (values.py). Each such entry is drawn by the code that draws
puzzles, and is kept if its marks are there (matching.py). So the two ways cannot drift apart.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pzc.compiler.data.layers import is_set_layer
from pzc.compiler.data.reader import printed_targets
from pzc.compiler.model.genre import Clue, Layer, Puzzle
from pzc.compiler.model.styles import read_looks
from pzc.compiler.model.values import Value
from pzc.grammar.diagnostics import PzError
from pzc.pictures.contents import Contents, content_of
from pzc.pictures.layer_marks import LayerMarks
from pzc.pictures.likeness import restyled, written_on
from pzc.pictures.marks import AT_A_PLACE, Caption, Mark
from pzc.pictures.panels import PRINTED, draw_panel, lanes_of
from pzc.pictures.plane import Plane
from pzc.pictures.printed import printed_scope
from pzc.pictures.reading.keys import keys_in, partition_in
from pzc.pictures.reading.matching import Candidate, best_cover, outward_form
from pzc.pictures.reading.values import values_in
from pzc.pictures.wording import text_of

__all__ = ["MarksRead", "read_marks"]

_MOST_PASSES = 4


class MarksRead(NamedTuple):
    """The puzzle's own picture is the drawing exactly if `unread` and `missing` are both empty."""

    puzzle: Puzzle
    unread: list[Mark]  # in the drawing, but not in the puzzle's picture
    missing: list[Mark]  # in the puzzle's picture, but not in the drawing


def read_marks(
    draft: Puzzle, marks: Sequence[Mark], legend: Sequence[Caption] = (), grid: str = ""
) -> MarksRead:
    """Fills in each given and clue that `draft`, or its grid `grid`, leaves unwritten.

    The draft brings the board, and what has no marks of its own: a bank of words, or a name whose
    look is `hidden`. No mark's `name` or `key` is read. Of the legend, only the key to names that
    would look alike is read.
    """
    return _Reader(draft, marks, legend, grid).read()


class _Reader:
    def __init__(
        self, draft: Puzzle, marks: Sequence[Mark], legend: Sequence[Caption], grid: str
    ) -> None:
        self.draft, self.marks, self.grid = draft, marks, grid
        self.part = draft.grids[grid] if grid else draft
        self.prefix = f"{grid}." if grid else ""
        self.plane, self.looks = Plane(self.part.board), read_looks(self.part.genre)
        self.keys = {caption.name: caption for caption in legend if caption.colour or caption.tag}
        targets = printed_targets(self.part.genre).values()
        self.targets = [target for target in targets if target.name not in self.part.data]

    def read(self) -> MarksRead:
        """Goes round again while entries change, since one name's keys may depend on another."""
        data: dict[str, Value] = {}
        for _ in range(_MOST_PASSES):
            before, data = data, self._pass(data)
            if data == before:
                break
        found = self._compared(data)
        for name in [x.name for x in self.targets if isinstance(x, Layer) and x.name in data]:
            # The marks of a default or a def, such as Sudoku's boxes, are no entries.
            rest = {other: value for other, value in data.items() if other != name}
            with suppress(PzError):
                without = self._compared(rest)
                if without[1:] == found[1:]:
                    data, found = rest, without
        return found

    def _filled(self, data: Mapping[str, Value]) -> Puzzle:
        part = replace(self.part, data={**self.part.data, **data})
        grids = self.draft.grids | {self.grid: part}
        return replace(self.draft, grids=grids) if self.grid else part

    def _pass(self, known: Mapping[str, Value]) -> dict[str, Value]:
        candidates: list[Candidate] = []
        for target in self.targets:
            with suppress(PzError):  # its keys or its type need a name that is not read yet
                candidates += self._candidates(self._filled(known), target)
        entries: dict[str, dict[Value, Value]] = {}
        for chosen in best_cover(self.part.board, self.marks, candidates):
            entries.setdefault(chosen.name, {})[chosen.key] = chosen.value
        return {x.name: _stored(x, entries[x.name]) for x in self.targets if x.name in entries}

    def _candidates(self, puzzle: Puzzle, target: Layer | Clue) -> Iterator[Candidate]:
        """The entries that the marks suggest for one name, each with the marks it would have."""
        scope, name = printed_scope(puzzle, self.prefix), target.name
        lanes, key_line = lanes_of(self.looks), self.keys.get(name, Caption(name, ""))
        content, look = content_of(scope, target, "given", None), self.looks.get(name, ())
        layer = LayerMarks(self.plane, content, look, PRINTED, name in lanes and lanes.index(name))
        if target.type.kind == "partition" and target.domain is None:
            layer.draw(rooms := partition_in(scope, target, layer, self.marks, key_line.colour))
            yield Candidate(name, None, rooms, restyled(layer.marks, key_line))
            return
        for key, here in keys_in(scope, target, layer, self.marks):
            for value in values_in(scope, target, look, key, here) if target.domain else [True]:
                own = layer.trial(key, value)
                entry = (key, value) if target.domain else (None, key)
                yield Candidate(name, *entry, restyled(own, key_line))
                if own and own[0].kind in AT_A_PLACE and value is not True:
                    text = written_on(own[0], text_of(value, False, layer.board))
                    yield Candidate(name, *entry, restyled([*own, text], key_line), spelled=True)

    def _compared(self, data: Mapping[str, Value]) -> MarksRead:
        puzzle = self._filled(data)
        part = puzzle.grids[self.grid] if self.grid else puzzle
        drawn = draw_panel(Contents(puzzle, None, False), self.prefix, part).marks
        return MarksRead(puzzle, _beyond(self.marks, drawn), _beyond(drawn, self.marks))


def _stored(target: Layer | Clue, entries: dict[Value, Value]) -> Value:
    """The entries as `Puzzle.data` holds them."""
    if target.domain is None:
        return entries[None]
    return frozenset(entries) if is_set_layer(target) else entries


def _beyond(marks: Sequence[Mark], others: Sequence[Mark]) -> list[Mark]:
    """The marks that have no like one among the others."""
    spare, found = Counter(map(outward_form, others)), []
    for mark in marks:
        spare[outward_form(mark)] -= 1
        if spare[outward_form(mark)] < 0:
            found.append(mark)
    return found
