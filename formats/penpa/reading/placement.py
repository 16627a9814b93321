"""Finds the board on a sheet, and which of its places each point of the sheet is."""

from collections.abc import Collection, Iterator
from functools import cached_property

from pzc.compiler.data.spelling import place_name
from pzc.compiler.model.boards import make_board
from pzc.compiler.model.traversal import components
from pzc.compiler.model.values import Place
from pzc.formats.penpa.layout import LONGEST_SIDE
from pzc.formats.penpa.reading.points import ROW, STEP_DOWN, Point, Points, Spot
from pzc.formats.penpa.reading.unpacking import Link, damaged, typed, unsupported

THICK_STYLES = (2, 21)
STEPS = {
    "square": {"n": (0, -4), "e": (4, 0), "s": (0, 4), "w": (-4, 0)},
    "hex": {"ne": (2, -6), "e": (4, 0), "se": (2, 6), "sw": (-2, 6), "w": (-4, 0), "nw": (-2, -6)},
}


class Placement:
    """A board whose cells are these cells of the sheet."""

    def __init__(self, kind: str, cells: Collection[Spot]) -> None:
        self.kind, self.cells = kind, frozenset(cells)
        top = min(y for _, y in cells)
        rows = {spot: (spot[1] - top) // ROW[kind] for spot in cells}
        starts = {spot: spot[0] - 2 * (row % 2) * (kind == "hex") for spot, row in rows.items()}
        left = min(starts.values())
        own = {Place(rows[spot], (starts[spot] - left) // 4) for spot in cells}
        height, width = max(rows.values()) + 1, max(cell.column for cell in own) + 1
        if max(height, width) > LONGEST_SIDE:
            raise unsupported(f"a board of over {LONGEST_SIDE} cells a side")
        holes = frozenset(Place(r, c) for r in range(height) for c in range(width)) - own
        self.board = make_board(kind, height, width, holes)
        self._first = left, top

    def spot_of(self, place: Place) -> Spot:
        (x, y), (left, top) = map(self.board.filled.position, (place, Place(0, 0)))
        down = round((y - top) / STEP_DOWN[self.kind])
        return self._first[0] + round(4 * (x - left)), self._first[1] + down

    @cached_property
    def places(self) -> dict[Spot, Place]:
        board = self.board
        return {self.spot_of(p): p for p in (*board.cells, *board.ends, *board.cells_at_vertex)}

    @cached_property
    def holes(self) -> set[Spot]:
        return set(map(self.spot_of, self.board.holes))

    @cached_property
    def outside(self) -> dict[Spot, list[tuple[Place, int]]]:
        """For a cell of the margin, each outside position that it may be, and how far out."""
        found: dict[Spot, list[tuple[Place, int]]] = {}
        for side, (facing, line) in self.board.outside.items():
            across, down = STEPS[self.kind][facing]
            x, y = self.spot_of(line[0])
            for rank in range(LONGEST_SIDE):
                x, y = x - across, y - down
                while self.kind == "square" and (x, y) in self.holes:
                    x, y = x - across, y - down
                found.setdefault((x, y), []).append((side, rank))
        return found

    def locate(self, point: Point, facing: str = "") -> tuple[Place, int] | None:
        """Its place and rank. `facing` picks a line of hexagons, or the corner of the board."""
        if point.spot in self.places:
            return self.places[point.spot], 0
        sides = self.outside.get(point.spot, []) if point.kind == "cell" else []
        if not sides and point.kind == "cell" and self.kind == "square" and len(facing) == 2:
            x, y = point.spot[0] + (2 if "e" in facing else -2), point.spot[1]
            corner = self.places.get((x, y + (2 if "s" in facing else -2)))
            return (corner, 0) if corner and point.spot not in self.holes else None
        if len(sides) > 1:
            aimed = [x for x in sides if self.board.outside[x[0]][0] == facing]
            sides = aimed or [x for x in sides if x[1] == 0]
        return sides[0] if len(sides) == 1 else None

    def name(self, point: Point) -> str:
        """For a message. A point off the board is told by the nearest cell."""
        if found := self.locate(point):
            return f"at {place_name(self.board, found[0])}"
        x, y = point.spot
        near = min(sorted(self.cells), key=lambda cell: (cell[0] - x) ** 2 + (cell[1] - y) ** 2)
        return f"off the board, near {place_name(self.board, self.places[near])}"


def midway(a: Spot, b: Spot) -> Spot:
    return (a[0] + b[0]) // 2, (a[1] + b[1]) // 2


def placements(link: Link, points: Points, has_figures: bool) -> Iterator[Placement]:
    """The ways to see a board on the sheet, the likeliest first."""
    found = [points.at(number) for number in link.cells]
    if not found or any(point.kind != "cell" or point.slot for point in found):
        raise damaged("its board has no cells")
    cells = {point.spot for point in found}
    thick = _edges(link, points, "lineE", THICK_STYLES)
    erased = _edges(link, points, "deletelineE", None) - thick
    steps = STEPS[link.kind].values()
    sides = {
        c: {midway(c, (c[0] + x, c[1] + y)): (c[0] + x, c[1] + y) for x, y in steps} for c in cells
    }
    rim = {edge for own in sides.values() for edge, other in own.items() if other not in cells}
    is_framed = link.grid[2] == "1" and not rim & erased

    def enclosed(gaps: set[Spot]) -> set[Spot]:
        """The cells that cannot be reached from outside the sheet through these edges."""
        table = {c: [x for e, x in sides[c].items() if e in gaps and x in cells] for c in cells}
        open_ = {c for c in cells if any(e in gaps and e in rim for e in sides[c])}
        areas = components(sorted(cells), table.__getitem__)
        return {cell for area in areas if open_.isdisjoint(area) for cell in area}

    shown = enclosed(erased) if link.grid[0] != "3" else cells
    boxed = enclosed({edge for own in sides.values() for edge in own} - thick)
    outlines = {edge for cell in boxed for edge in sides[cell]}
    is_board = thick <= outlines and 3 * len(boxed) > len(cells)
    is_board &= not (is_framed and has_figures)  # within a frame, an outline may be a cage
    order = [shown] if not is_board else [shown, boxed] if is_framed else [boxed, shown]
    for own in dict.fromkeys(map(frozenset, filter(None, [*order, cells]))):
        yield Placement(link.kind, own)


def _edges(link: Link, points: Points, name: str, styles: tuple[int, ...] | None) -> set[Spot]:
    found = set()
    for key, style in typed(link.printed.tables.get(name, {}), dict, "lines").items():
        ends = [points.at(number).spot for number in key.split(",", 1)]
        if len(ends) == 2 and (styles is None or style in styles):
            found.add(midway(*ends))
    return found
