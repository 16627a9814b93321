"""Carries what is printed on a grid to a new board. It is geometry alone, and proves nothing."""

import math
from collections.abc import Sequence
from dataclasses import replace

from pzc.compiler.data.declared import COLLECTIONS, Target, collect, literal_options
from pzc.compiler.data.reader import printed_targets
from pzc.compiler.data.spelling import Verbatim, members
from pzc.compiler.model.boards.board import COMPASS, Board
from pzc.compiler.model.genre import KeyLine, Puzzle, Type
from pzc.compiler.model.values import Partition, Place, Value, expect, expect_map, expect_places
from pzc.grammar.diagnostics import PzError
from pzc.pictures.plane import compass_angle
from pzc.pictures.wording import places_in
from pzc.studio.editing.boards import Move
from pzc.studio.editing.entries import slot_of, with_value
from pzc.studio.editing.rooms import Labels, labelled, labels_of, with_partition
from pzc.studio.sketches import stored

_FLIPPED: dict[Value, Value] = {"<": ">", ">": "<"}


class _NoPlaceError(Exception):
    """The new board has no place for an entry."""


def carried(grid: Puzzle, move: Move) -> tuple[Puzzle, int]:
    """The grid on the new board, and how many entries found no place there."""
    carrier, targets = _Carrier(grid.board, move), printed_targets(grid.genre)
    new = replace(grid, board=move.board, data={}, key_lines=carrier.key_lines(grid.key_lines))
    lost = len(grid.key_lines) - len(new.key_lines)
    for name, value in grid.data.items():
        target = targets[name]
        if isinstance(value, Partition):
            continue
        found: dict[Value, Value] = {}
        for key, item in expect_map(value).items() if target.domain else [(None, value)]:
            try:
                found[carrier.key(target, key)] = carrier.entry(target, key, item)
            except (_NoPlaceError, PzError):  # the latter if the board lacks that kind of place
                lost += 1
        if target.domain or found:
            new = with_value(new, name, stored(target, found) if target.domain else found[None])
    for name, value in grid.data.items():
        if isinstance(value, Partition):
            labels = carrier.labels(labels_of(grid, targets[name]), not targets[name].type.source)
            new, homeless = with_partition(new, name, labelled(move.board, labels))
            lost += homeless
    return new, lost


class _Carrier:
    def __init__(self, old: Board, move: Move) -> None:
        self.old, self.new, self.heading = old, move.board, move.heading
        self.cells = {a: b for a, b in move.cells.items() if b in move.board.cell_set}

    def _cell_at(self, key: Value) -> Place:
        """The cell to which a direction at this key belongs."""
        place = next(iter(places_in(key)), self.old.cells[0])
        if place.kind == "side":
            return self.old.outside[place][1][0]
        if place.kind == "cell":
            return place
        return (self.old.cells_at_edge if place.kind == "edge" else self.old.cells_at_vertex)[
            place
        ][0]

    def labels(self, labels: Labels, covers_all: bool) -> Labels:
        """A new cell joins a part beside it, if every cell must be in one."""
        found = {self.cells[cell]: label for cell, label in labels.items() if cell in self.cells}
        reached = list(found) if covers_all else []
        for cell in reached:
            for other in self.new.neighbours[cell]:
                if other not in found:
                    found[other] = found[cell]
                    reached.append(other)
        return dict.fromkeys(self.new.cells if covers_all else (), -1) | found

    def key_lines(self, lines: Sequence[KeyLine]) -> tuple[KeyLine, ...]:
        found = []
        for line in lines:
            cells = [self.cells[cell] for cell in line.cells(self.old) if cell in self.cells]
            for kind in sorted(("row", "column"), key=line.kind.__ne__):
                numbers = {(cell.row if kind == "row" else cell.column) + 1 for cell in cells}
                if len(numbers) == 1:
                    found.append(KeyLine(kind, numbers.pop()))
                    break
        return tuple(found)

    def key(self, target: Target, key: Value) -> Value:
        if target.domain is None:
            return None
        slot, kind = slot_of(target, key), target.domain.kind
        if kind == "room":
            slot = frozenset(self.cells[c] for c in expect_places(slot) if c in self.cells)
            if not slot:
                raise _NoPlaceError
        elif kind in ("row", "column"):
            slot = self._line(slot, self.new.rows if kind == "row" else self.new.columns)
        else:
            slot = self._places(slot)
        if not (target.domain.aimed and isinstance(key, tuple)):
            return slot
        return slot, self._way(key[0], expect(key[1], str), self.new.all_directions)

    def entry(self, target: Target, key: Value, value: Value) -> Value:
        if isinstance(key, Place) and key.kind == "edge" and value in _FLIPPED:
            cells = [self._place(cell) for cell in self.old.cells_at_edge[key]]
            return value if cells == sorted(cells) else _FLIPPED[value]
        return self._value(key, target.type, value)

    def _value(self, key: Value, kind: Type, value: Value) -> Value:
        if isinstance(value, Verbatim):
            return value
        if isinstance(value, str) and value in COMPASS:
            options = literal_options(kind.source) or self.new.all_directions
            ways = [way for way in COMPASS if way in options]
            return self._way(key, value, ways) if kind.kind in ("dir", "among") and ways else value
        if kind.kind in COLLECTIONS and isinstance(value, tuple | frozenset):
            return collect(kind, [self._value(key, kind.parts[0], item) for item in members(value)])
        if kind.kind == "tuple" and isinstance(value, tuple):
            return tuple(self._value(key, part, item) for part, item in zip(kind.parts, value))
        return self._place(value) if isinstance(value, Place) else value

    def _places(self, key: Value) -> Value:
        if isinstance(key, Place):
            return self._place(key)
        if isinstance(key, frozenset):
            return frozenset(map(self._places, key))
        return tuple(map(self._places, key)) if type(key) is tuple else key

    def _line(self, line: Value, among: Sequence[tuple[Place, ...]]) -> Value:
        cells = {self.cells[cell] for cell in expect_places(line) if cell in self.cells}
        for other in among if cells else ():
            if cells.issubset(other):
                return other
        raise _NoPlaceError

    def _way(self, key: Value, way: str, among: Sequence[str]) -> str:
        """The one that is nearest to where this direction points after the move."""
        x, y = math.cos(compass_angle(way)), math.sin(compass_angle(way))
        x, y = self.heading(self._cell_at(key), (x, y)) if self.heading else (x, y)
        return max(among or COMPASS, key=lambda w: math.cos(compass_angle(w) - math.atan2(y, x)))

    def _place(self, place: Place) -> Place:
        old, new = self.old, self.new
        if place.kind == "side":
            facing, ray = old.outside[place]
            cells = {self.cells[cell] for cell in ray if cell in self.cells}
            ahead = [(side, way) for side, (way, line) in new.outside.items() if cells & set(line)]
            facing = self._way(place, facing, [way for way, _ in new.outside.values()])
            found = [side for side, way in ahead if way == facing]
        elif place.kind == "cell":
            found = [self.cells[place]] if place in self.cells else []
        else:
            is_edge = place.kind == "edge"
            beside = (old.cells_at_edge if is_edge else old.cells_at_vertex)[place]
            found = [self._beside(cell, place, is_edge) for cell in beside if cell in self.cells]
        if not found:
            raise _NoPlaceError
        return found[0]

    def _beside(self, cell: Place, place: Place, is_edge: bool) -> Place:
        """An edge or corner of a cell, found again by its compass point."""

        def named(board: Board, tile: Place) -> dict[str, Place]:
            if is_edge:
                return dict(zip(board.side_names(tile), board.sides[tile]))
            return dict(zip(board.corner_names(tile), board.corners[tile]))

        name = next(name for name, each in named(self.old, cell).items() if each == place)
        landed = named(self.new, self.cells[cell])
        return landed[self._way(cell, name, list(landed))]
