"""Reads the marks of one grid back into a puzzle's entries: the inverse of `draw_panel`.

A reader of drawings turns its format into `Mark`s, and `read_marks` does the rest. The marks at a
place suggest entries (candidates.py). Each is drawn by the code that draws puzzles, and is kept if
marks like its own are there (matching.py). So the two ways cannot drift apart.

Beside the usual kinds of mark there is "blank", an empty text, which only says that a cell is used.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pzc.compiler.data.layers import is_set_layer
from pzc.compiler.data.reader import printed_targets
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.genre import Clue, Layer, Puzzle
from pzc.compiler.model.styles import Style, read_looks
from pzc.compiler.model.values import Value
from pzc.grammar.diagnostics import PzError
from pzc.pictures.contents import Contents
from pzc.pictures.marks import Caption, Mark
from pzc.pictures.panels import gather_panel
from pzc.pictures.plane import Plane
from pzc.pictures.printed import printed_scope
from pzc.pictures.reading.candidates import Suggestions
from pzc.pictures.reading.consistency import backdrops, odd_ones
from pzc.pictures.reading.habits import HABITS
from pzc.pictures.reading.matching import Candidate, Cover, Drawn, best_cover
from pzc.pictures.reading.resemblance import pieces_of
from pzc.pictures.wording import entries_of, members

__all__ = ["MarksRead", "read_marks"]

_MOST_PASSES = 4


class MarksRead(NamedTuple):
    """The drawing shows the puzzle, and nothing else, only if all four lists are empty."""

    puzzle: Puzzle
    unread: list[Mark]  # they mean nothing in the genre
    missing: list[Mark]  # borders that the genre draws by itself, which the drawing lacks
    odd: list[Mark]  # drawn unlike others that are read as the same thing
    unclear: list[tuple[Mark, Candidate, Candidate]]  # with two meanings

    @property
    def is_whole(self) -> bool:
        return not any(self[1:])


def read_marks(
    draft: Puzzle, marks: Sequence[Mark], legend: Sequence[Caption] = (), grid: str = ""
) -> MarksRead:
    """Adds to `draft`, or to its grid `grid`, the givens and clues that the marks show.

    The draft brings the board, and what has no marks of its own, such as a bank of words. No mark's
    `name` or `key` is read. Of the legend, only the key to names that would look alike is read.
    """
    reader = _Reader(draft, legend, grid)
    board = reader.part.board
    marks = [x for m in marks for x in ([m] if m.kind == "path" else pieces_of(board, [m]))]
    found = reader.read(marks)
    for habit in HABITS:
        part = found.puzzle.grids[grid] if grid else found.puzzle
        if redrawn := habit(part, marks, found.unread):
            other = reader.read(redrawn)
            if len(other.unread) <= len(found.unread):
                found, marks = other, redrawn
    return found


class _Reader:
    def __init__(self, draft: Puzzle, legend: Sequence[Caption], grid: str) -> None:
        self.draft, self.grid = draft, grid
        self.part = draft.grids[grid] if grid else draft
        self.prefix = f"{grid}." if grid else ""
        self.plane, self.looks = Plane(self.part.board), read_looks(self.part.genre)
        self.keys = {caption.name: caption for caption in legend if caption.colour or caption.tag}
        targets = printed_targets(self.part.genre).values()
        self.targets = [x for x in targets if x.domain or x.name not in self.part.data]
        self.targets.sort(key=lambda target: isinstance(target, Clue) and not target.enforced)

    def read(self, marks: Sequence[Mark], may_add: bool = True) -> MarksRead:
        borders = dict.fromkeys(mark for mark in marks if mark.kind == "border")
        marks = [*(mark for mark in marks if mark.kind not in ("blank", "border")), *borders]
        pieces = list(pieces_of(self.part.board, marks))
        data, cover = self._covered(marks, pieces)
        drawing = Drawn(pieces)
        drawing.taken.update(i for match in cover.chosen for i in match.found)
        missing = self._take_the_rest(drawing, data)
        left = [mark for i, mark in enumerate(pieces) if i not in drawing.taken]
        spare, untold = backdrops(pieces, cover.chosen, left)
        if untold and may_add and (other := self.read([*marks, *untold], False)).is_whole:
            return other
        return MarksRead(
            self._filled({name: x for name, x in data.items() if not self._is_usual(data, name)}),
            [mark for mark in left if mark not in spare],
            missing,
            list(odd_ones(self.part.board, pieces, cover.chosen)),
            [(pieces[min(a.found)], a.candidate, b.candidate) for a, b in cover.ties],
        )

    def _covered(self, marks: list[Mark], pieces: list[Mark]) -> tuple[dict[str, Value], Cover]:
        """Goes round again while entries change, if one name's keys or values may need another."""
        paths = [mark for mark in marks if mark.kind == "path"]
        data = self._needed(self._partitions({}, marks))
        usual = list(self._drawn_anyway(data))
        for _ in range(_MOST_PASSES if any(map(_is_computed, self.targets)) else 1):
            rooms = self._partitions(data, marks)
            candidates, needed = usual + rooms, self._needed(rooms)
            for target in self.targets:
                with suppress(PzError):  # its keys or its type need a name that is not read yet
                    candidates += self._suggestions(data, target).entries(pieces + paths)
            cover = best_cover(pieces, candidates)
            before, data = data, needed | self._data_of(cover)
            if data == before:
                break
        return data, cover

    def _partitions(self, data: Mapping[str, Value], marks: list[Mark]) -> list[Candidate]:
        targets = (x for x in self.targets if x.type.kind == "partition" and not x.domain)
        return [self._suggestions(data, target).partition(marks) for target in targets]

    def _needed(self, rooms: list[Candidate]) -> dict[str, Value]:
        """The partitions that every puzzle has, even with no border drawn."""
        layers = ((self.part.genre.layers[x.name], x.value) for x in rooms)
        return {x.name: value for x, value in layers if not (x.type.optional or x.default)}

    def _suggestions(self, data: Mapping[str, Value], target: Layer | Clue) -> Suggestions:
        scope = printed_scope(self._filled(data), self.prefix)
        key_line = self.keys.get(target.name, Caption(target.name, ""))
        return Suggestions(scope, self.plane, self.looks, target, key_line)

    def _data_of(self, cover: Cover) -> dict[str, Value]:
        entries: dict[str, dict[Value, Value]] = {}
        for name, key, value in (match.candidate[:3] for match in cover.chosen):
            entries.setdefault(name, {})[key] = value
        found = {}
        for target in self.targets:
            if own := entries.get(target.name):
                found[target.name] = _stored(
                    target, own | entries_of(self.part.data.get(target.name))
                )
        return found

    def _filled(self, data: Mapping[str, Value]) -> Puzzle:
        part = replace(self.part, data={**self.part.data, **data})
        grids = self.draft.grids | {self.grid: part}
        return replace(self.draft, grids=grids) if self.grid else part

    def _is_usual(self, data: Mapping[str, Value], name: str) -> bool:
        """Whether the name's default gives the same."""
        layer = self.part.genre.layers.get(name)
        if layer and layer.default:
            rest = {other: value for other, value in data.items() if other != name}
            with suppress(PzError):
                one, two = (Evaluation(self._filled(x), {}) for x in (data, rest))
                return one.given(self.prefix + name) == two.given(self.prefix + name)
        return False

    def _picture(self, data: Mapping[str, Value], framed: bool = False) -> list[Mark]:
        puzzle = self._filled(data)
        part = puzzle.grids[self.grid] if self.grid else puzzle
        with suppress(PzError):  # what the puzzle lacks is reported later
            marks = gather_panel(Contents(puzzle, None, False), self.prefix, part)[0].marks
            pieces = pieces_of(part.board, marks)
            return [mark for mark in pieces if framed or not self._is_frame(mark)]
        return []

    def _is_frame(self, mark: Mark) -> bool:
        return mark.kind == "border" and len(self.part.board.cells_at_edge[mark.place]) == 1

    def _drawn_anyway(self, needed: dict[str, Value]) -> Iterator[Candidate]:
        """What an empty puzzle shows, such as Sudoku's boxes, and what each hidden switch adds."""
        usual = dict.fromkeys(mark for mark in self._picture(needed) if mark.name not in needed)
        for name in dict.fromkeys(mark.name for mark in usual):
            own = {mark._replace(key=None): 0 for mark in usual if mark.name == name}
            yield Candidate("", name, None, list(own))
        for x in self.targets:
            hidden = Style("hidden") in self.looks.get(x.name, ())
            rooms = members(needed.get("rooms")) or ()
            keys = rooms if x.domain and x.domain.kind == "room" else () if x.domain else (None,)
            for key in keys if hidden and x.type.kind == "bool" else ():
                switched = self._picture(needed | {x.name: _stored(x, {key: True})})
                added = [mark for mark in switched if mark not in usual and mark.name not in needed]
                yield Candidate(x.name, key, True, added)

    def _take_the_rest(self, drawing: Drawn, data: dict[str, Value]) -> list[Mark]:
        """Takes the marks that follow from the entries, and gives those that should be there."""
        missing = []
        sums = any(style.name == "diagonal" for look in self.looks.values() for style in look)
        black = {mark.place for mark in drawing.marks if mark.kind == "fill"}
        for i, mark in enumerate(drawing.marks):
            if sums and mark.form == "diagonal" and mark.place in black:
                drawing.taken.add(i)
        for mark in self._picture(data, framed=True):
            alike = [i for _, i in drawing.like(mark)]
            is_entry = mark.name in data and mark.name not in self.part.data
            if not is_entry or mark.kind in ("border", "cage") or mark.form == "quarters":
                drawing.taken.update([i for i in alike if i not in drawing.taken][:1])
            is_inner = mark.kind == "border" and not self._is_frame(mark)
            if is_inner and not alike and mark.name in self.part.genre.defs:
                missing.append(mark)
        return missing


def _stored(target: Layer | Clue, entries: dict[Value, Value]) -> Value:
    """The entries as `Puzzle.data` holds them."""
    if target.domain is None:
        return entries[None]
    return frozenset(entries) if is_set_layer(target) else entries


def _is_computed(target: Layer | Clue) -> bool:
    listed = target.domain is not None and target.domain.kind in ("listed", "room")
    return listed or target.type.source is not None
