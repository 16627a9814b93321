"""Where each numbered point of a sheet lies, as it is seen after turns and flips."""

import math
from typing import NamedTuple

from pzc.compiler.model.boards.board import COMPASS
from pzc.formats.penpa.reading.unpacking import Link, damaged

# Points lie on a lattice of quarter cells across, and of these steps down.
STEP_DOWN = {"square": 1 / 4, "hex": math.sqrt(3) / 12}
ROW = {"square": 4, "hex": 6}
_BORDER = 2
# The blocks of points, in order: their kind, and their steps from the centre of a cell.
_BLOCKS = {
    "square": (("cell", 0, 0), ("vertex", 2, 2), ("edge", 0, 2), ("edge", 2, 0)),
    "hex": (
        *(("cell", 0, 0), ("vertex", 0, 4), ("vertex", -2, 2)),
        *(("edge", -1, 3), ("edge", 1, 3), ("edge", 2, 0)),
    ),
}
# Then come two blocks of the places for small marks inside each cell.
_SLOTS = {
    "square": (("nw", "ne", "sw", "se"), ("n", "e", "w", "s")),
    "hex": (("nw", "ne", "w", "e", "sw", "se"), ("nw", "n", "ne", "sw", "s", "se")),
}
_HEX_WAYS = ("e", "se", "sw", "w", "nw", "ne")

Spot = tuple[int, int]  # x and y, on the lattice


class Point(NamedTuple):
    kind: str  # cell, vertex or edge
    spot: Spot
    slot: str = ""


class Points:
    def __init__(self, link: Link) -> None:
        self.kind, self.flips = link.kind, link.flips
        is_hex = link.kind == "hex"
        # pzc's hexagons have a corner at the top, so flat-topped ones are turned back by 30°.
        self.turn = link.turn - link.turn % 60 if is_hex else link.turn
        self.across = 3 * link.width + 1 if is_hex else link.width + 2 * _BORDER
        self.count = self.across * (self.across if is_hex else link.height + 2 * _BORDER)
        self._is_cropped = link.is_cropped and not is_hex
        self._ends = (
            self._spot(self.across + 1, 0, 0),
            self._spot(self.count - self.across - 2, 0, 0),
        )

    def is_in_view(self, point: Point) -> bool:
        """Making a sheet smaller can leave marks beyond the edge of the picture."""
        inside = (min(ends) <= x <= max(ends) for x, *ends in zip(point.spot, *self._ends))
        return not self._is_cropped or all(inside)

    def at(self, number: object) -> Point:
        text, blocks, slots = str(number), _BLOCKS[self.kind], _SLOTS[self.kind]
        if not (text.isascii() and text.isdigit() and len(text) < 9):
            raise damaged("a mark has no place")
        block, cell = divmod(int(text), self.count)
        if block < len(blocks):
            kind, x, y = blocks[block]
            return Point(kind, self._spot(cell, x, y))
        each = len(slots[0])
        block, rest = divmod(int(text) - len(blocks) * self.count, each * self.count)
        if block >= len(slots):
            raise damaged("a mark lies off the sheet")
        return Point("cell", self._spot(rest // each, 0, 0), self.way(slots[block][rest % each]))

    def way(self, way: str) -> str:
        """One of eight directions, as it is seen."""
        if self.kind == "hex" and way in _HEX_WAYS:
            return self.towards(60 * _HEX_WAYS.index(way))
        return COMPASS[round(self._seen(45 * (COMPASS.index(way) - 2)) / 45 + 2) % 8]

    def towards(self, degrees: int) -> str:
        """The direction in which a symbol is seen to point. Angles run clockwise from east."""
        angle = self._seen(degrees)
        if self.kind == "hex" and angle % 60 == 0:
            return _HEX_WAYS[angle // 60 % 6]
        return COMPASS[round(angle / 45 + 2) % 8]

    def _seen(self, degrees: int) -> int:
        angle = degrees + self.turn
        return (180 - angle if self.flips[0] < 0 else angle) * self.flips[1]

    def _spot(self, cell: int, across: int, down: int) -> Spot:
        row, column = divmod(cell, self.across)
        step = STEP_DOWN[self.kind]
        x = column + across / 4 + (self.kind == "hex") * (row % 2) / 2
        y = (row * ROW[self.kind] + down) * step
        cos, sin = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        x, y = (x * cos - y * sin) * self.flips[0], (x * sin + y * cos) * self.flips[1]
        return round(4 * x), round(y / step)
