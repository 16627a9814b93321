"""Rectangular faces of square cells, glued along their sides.

A cell has its row and column in one picture that holds all the faces. Directions are those of the
cell's own face, so a ray changes its direction as it bends over a fold. A vertex or an edge is
named by the first cell that has it, and its number there; an outside position by its first cell.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice, pairwise, product
from typing import NamedTuple

from pzc.compiler.model.boards.board import Board, Line
from pzc.compiler.model.mismatch import look_up
from pzc.compiler.model.values import Place
from pzc.grammar.diagnostics import error

SIDES = ("n", "e", "s", "w")
Heading = tuple[Place, int]  # a tile, and one of its sides or the corner before that side
Spot = tuple[float, float]
_STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))
_CORNERS = ((0, 0), (0, 1), (1, 1), (1, 0))


class Seam(NamedTuple):
    """`fold` only shapes the drawing: "out" is a ridge and "in" a valley."""

    face: str
    side: str
    other_face: str
    other_side: str
    fold: str = ""


class Frame(NamedTuple):
    """Where a face lies on the page: its top left corner, and a step along a row and a column."""

    origin: Spot
    across: Spot
    down: Spot


class Surface(Board):
    directions = SIDES
    seams: tuple[Seam, ...] = ()

    @cached_property
    def frames(self) -> dict[str, Frame]:
        boxes = self.faces.items()
        return {face: Frame((left, top), (1, 0), (0, 1)) for face, (top, left, _, _) in boxes}

    @cached_property
    def _face_of(self) -> dict[Place, str]:
        return {
            Place(top + row, left + column): face
            for face, (top, left, height, width) in self.faces.items()
            for row, column in product(range(height), range(width))
        }

    @cached_property
    def tiles(self) -> Line:
        return tuple(sorted(self._face_of))

    @cached_property
    def cell_names(self) -> dict[Place, str]:
        names = {}
        for tile, face in self._face_of.items():
            top, left, _, _ = self.faces[face]
            names[tile] = f"{face}:r{tile.row - top + 1}c{tile.column - left + 1}"
        return names

    def _border(self, face: str, side: str) -> list[Place]:
        """Clockwise."""
        top, left, height, width = self.faces[face]
        if side in "ns":
            tiles = [Place(top + (height - 1) * (side == "s"), left + c) for c in range(width)]
        else:
            tiles = [Place(top + r, left + (width - 1) * (side == "e")) for r in range(height)]
        return tiles if side in "ne" else tiles[::-1]

    @cached_property
    def _across(self) -> dict[Heading, Heading]:
        """The same edge, as a side of the neighbouring tile."""
        found = {}
        for (tile, face), side in product(self._face_of.items(), range(4)):
            other = Place(tile.row + _STEPS[side][0], tile.column + _STEPS[side][1])
            if self._face_of.get(other) == face:
                found[tile, side] = (other, (side + 2) % 4)
        for face, name, other_face, other_name, _ in self.seams:
            here, there = self._border(face, name), self._border(other_face, other_name)
            if len(here) != len(there):
                message = f"{face}.{name} and {other_face}.{other_name} differ in length"
                raise error("E0203", message)
            for tile, other in zip(here, reversed(there)):
                a, b = (tile, SIDES.index(name)), (other, SIDES.index(other_name))
                if a in found or b in found or a == b:
                    twice = f"{face}.{name}" if a in found else f"{other_face}.{other_name}"
                    raise error("E0203", f"{twice} is glued twice")
                found[a], found[b] = b, a
        return found

    def _onward(self, heading: Heading) -> Heading | None:
        beyond = self._across.get(heading)
        return beyond and (beyond[0], (beyond[1] + 2) % 4)

    def _fan(self, corner: Heading, clockwise: bool) -> tuple[list[Heading], bool]:
        """The same corner in the further tiles round it, and whether they go all the way."""
        found: list[Heading] = []
        tile, number = corner
        while beyond := self._across.get((tile, (number - clockwise) % 4)):
            tile, number = beyond[0], (beyond[1] + (not clockwise)) % 4
            if (tile, number) == corner:
                return found, True
            found.append((tile, number))
        return found, False

    @cached_property
    def _vertices(self) -> dict[Heading, Place]:
        found: dict[Heading, Place] = {}
        for tile, number in product(self.tiles, range(4)):
            if (corner := (tile, number)) not in found:
                same = [corner, *self._fan(corner, True)[0], *self._fan(corner, False)[0]]
                found |= dict.fromkeys(same, tile._replace(part=f"v{number}"))
        return found

    @cached_property
    def _edges(self) -> dict[frozenset[Place], Place]:
        found: dict[frozenset[Place], Place] = {}
        for tile in self.tiles:
            corners = self.tile_corners(tile)
            for side in range(4):
                first, number = min((tile, side), self._across.get((tile, side), (tile, side)))
                edge = first._replace(part=f"e{number}")
                ends = frozenset((corners[side], corners[(side + 1) % 4]))
                beyond = [self._across[tile, s][0] for s in range(4) if (tile, s) in self._across]
                pinched = len(set(corners)) < 4 or len(set(beyond)) < len(beyond)
                if pinched or found.setdefault(ends, edge) != edge:
                    name = self.cell_names[tile]
                    raise error("E0203", f"the seams make {name} meet itself, or one cell twice")
        return found

    def euler_characteristic(self) -> int:
        """Also checks the seams."""
        return len(set(self._vertices.values())) - len(self._edges) + len(self.tiles)

    def tile_corners(self, tile: Place) -> Line:
        return tuple(self._vertices[tile, number] for number in range(4))

    def edge_joining(self, a: Place, b: Place) -> Place:
        return self._edges[frozenset((a, b))]

    def _heading(self, place: Place, direction: str) -> Heading:
        if place.part[0] != "c":
            raise self.lacks("directions but those from cell to cell")
        if direction not in SIDES:
            raise self.lacks(f'direction "{direction}"')
        return place, SIDES.index(direction)

    def advance(self, place: Place, direction: str) -> Place | None:
        if place.part[0] == "o":
            facing, line = look_up(self.outside, place)
            return line[0] if direction == facing else None
        ahead = self._onward(self._heading(place, direction))
        return ahead and ahead[0]

    def _walk(self, start: Heading) -> Iterator[Heading]:
        heading = self._onward(start)
        while heading and heading != start:
            yield heading
            heading = self._onward(heading)

    def ray(self, start: Place, direction: str, over_holes: bool = False) -> Line:
        if start.part[0] == "o":
            first = self.advance(start, direction)
            return (first, *self.ray(first, direction, over_holes)) if first else ()
        found = []
        for tile, _ in self._walk(self._heading(start, direction)):
            if tile not in self.holes:
                found.append(tile)
            elif not over_holes:
                break
        return tuple(found)

    def ring(self, cell: Place) -> tuple[Place | None, ...]:
        found: list[Place | None] = []
        for number in (1, 2, 3, 0):
            fan, closes = self._fan((cell, number), True)
            tiles: list[Place | None] = [tile for tile, _ in fan]
            if not closes:
                tiles += [
                    None,
                    *(tile for tile, _ in reversed(self._fan((cell, number), False)[0])),
                ]
            found += tiles[:-1]
        return tuple(tile if tile in self.cell_set else None for tile in found)

    @cached_property
    def rows(self) -> tuple[Line, ...]:
        raise self.lacks("rows, only lines")

    @cached_property
    def columns(self) -> tuple[Line, ...]:
        raise self.lacks("columns, only lines")

    @cached_property
    def _strips(self) -> list[tuple[list[Heading], bool]]:
        """The cells of each line with the way it runs there, and whether it closes."""
        found = []
        seen: set[Heading] = set()
        for side, tile in product((1, 2), self.tiles):
            if (tile, side % 2) not in seen:
                strip = [(tile, side), *self._walk((tile, side))]
                closes = self._onward(strip[-1]) is not None
                if not closes:
                    behind = self._walk((tile, (side + 2) % 4))
                    strip[:0] = reversed([(other, (way + 2) % 4) for other, way in behind])
                seen.update((other, way % 2) for other, way in strip)
                if cells := [heading for heading in strip if heading[0] not in self.holes]:
                    found.append((cells, closes))
        return found

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return tuple(tuple(cell for cell, _ in strip) for strip, _ in self._strips)

    def is_cyclic(self, line: Line) -> bool:
        loops = (set(cells) for cells, (_, closes) in zip(self.lines, self._strips) if closes)
        return self.closed or (len(line) > 1 and any(loop.issuperset(line) for loop in loops))

    @cached_property
    def outside(self) -> dict[Place, tuple[str, Line]]:
        if self.closed:
            raise self.lacks("outside positions when it is closed")
        found = {}
        for line, (strip, closes) in zip(self.lines, self._strips):
            if not closes:
                for cells, way in ((line, strip[0][1]), (line[::-1], (strip[-1][1] + 2) % 4)):
                    found[cells[0]._replace(part="o" + SIDES[way])] = (SIDES[way], cells)
        return dict(sorted(found.items()))

    def blocks(self, height: int, width: int) -> Iterator[Line]:
        """Those that lie flat when unfolded, either way round, since a fold may turn them."""
        for side, cell in product((2, 3, 0, 1), self.cells):
            starts = [(cell, side), *islice(self._walk((cell, side)), height - 1)]
            alongs = [(tile, (way - 1) % 4) for tile, way in starts]
            grid = [[along, *islice(self._walk(along), width - 1)] for along in alongs]
            block = tuple(tile for row in grid for tile, _ in row)
            if len(self.cell_set.intersection(block)) == height * width and self._lies_flat(grid):
                yield block

    def _lies_flat(self, grid: list[list[Heading]]) -> bool:
        return all(
            self._onward((tile, (way + 1) % 4)) == (below, (below_way + 1) % 4)
            for upper, lower in pairwise(grid)
            for (tile, way), (below, below_way) in zip(upper, lower)
        )

    def _spot(self, tile: Place, down: float, across: float) -> Spot:
        face = self._face_of[tile._replace(part="c")]
        (x, y), right, below = self.frames[face]
        down += tile.row - self.faces[face][0]
        across += tile.column - self.faces[face][1]
        return x + across * right[0] + down * below[0], y + across * right[1] + down * below[1]

    def position(self, place: Place) -> Spot:
        kind, rest = place.part[0], place.part[1:]
        if kind == "v":
            return self._spot(place, *_CORNERS[int(rest)])
        if kind == "c":
            return self._spot(place, 0.5, 0.5)
        (down, across), reach = (
            (_STEPS[int(rest)], 0.5) if kind == "e" else (_STEPS[SIDES.index(rest)], -1)
        )
        return self._spot(place, 0.5 + reach * down, 0.5 + reach * across)

    def polygon(self, cell: Place) -> tuple[Spot, ...]:
        return tuple(self._spot(cell, *corner) for corner in _CORNERS)
