"""Turns one layer of a sheet into marks at the places of a board."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import gcd

from pzc.compiler.model.values import Place
from pzc.formats.penpa.printing import SURFACES
from pzc.formats.penpa.reading.figures import cages_in, lines_in
from pzc.formats.penpa.reading.glyphs import glyph, number_marks, other, pointed, symbol_marks
from pzc.formats.penpa.reading.placement import Placement, midway
from pzc.formats.penpa.reading.points import Point, Points
from pzc.formats.penpa.reading.unpacking import Layer, check_amount, typed
from pzc.pictures.marks import Mark
from pzc.pictures.reading.resemblance import shade_of

_FILLS = {number: name for name, number in SURFACES.items()} | {
    8: "grey",
    13: "orange",
    99: "light",
}
_INKS = {3: "green", 30: "green", 5: "grey", 6: "grey", 40: "grey", 8: "red", 9: "blue"}
_DASHED, _THIN, _CROSS, _DOUBLE = (10, 12, 13, 14, 15, 17), (1, 11, 80), 98, 30
_PATHS = {"thermo": "thermometer", "arrows": "arrow", "direction": "pointer"}
_PATHS |= {"nobulbthermo": "band", "squareframe": "band"}
_LINES = ("line", "lineE", "freeline", "freelineE", "wall")
_UNSEEN = "unseen"


class Drawing:
    """`marks` are on the board or in its margin. `strays` are elsewhere, each with its point."""

    def __init__(self, layer: Layer, points: Points, placement: Placement, grid: str) -> None:
        self.layer, self.points, self.placement, self.grid = layer, points, placement, grid
        self.board = placement.board
        self.marks: list[Mark] = []
        self.strays: list[tuple[Point, Mark]] = []
        self._cage_steps: list[tuple[Point, Point, Mark]] = []
        self._steps = 0
        self._spokes: dict[Place, list[str]] = {}
        for name, table in layer.tables.items():
            if isinstance(table, list):
                self._figures(name, table)
            elif name != "deletelineE":
                self._table(name, typed(table, dict, "drawing"))
        cages, loose = cages_in(placement, self._cage_steps)
        drawn = {cage.places for cage in cages}
        self.marks = [x for x in self.marks if x.kind != "cage" or x.places not in drawn] + cages
        for point in loose:
            self._put(point, other("a piece of a cage that is not closed"))
        for cell, ways in self._spokes.items():
            self.marks.append(Mark("symbol", (cell,), "spoke", items=tuple(ways)))
        self.marks = lines_in(list(_seen(self.marks)))

    def _count_steps(self, steps: int) -> None:
        self._steps += steps
        check_amount(self._steps)

    def _colour(self, name: str, key: str | int) -> str:
        """The author's own colour, as "#rrggbb", or ""."""
        table = self.layer.colours.get(name)
        table = dict(enumerate(table)) if isinstance(table, list) and type(key) is int else table
        return _code(table.get(key) if isinstance(table, dict) else None)

    def _table(self, name: str, table: dict[str, object]) -> None:
        for key, entry in table.items():
            colour = self._colour(name, key)
            if colour == _UNSEEN or entry is None:
                continue
            ends = [self.points.at(number) for number in key.removesuffix("E").split(",", 1)]
            if not any(map(self.points.is_in_view, ends)):
                continue
            if name in (*_LINES, "cage") and len(ends) == 2:
                self._line(name, ends[0], ends[1], typed(entry, int, "lines"), colour)
                continue
            for mark in self._glyphs(name, entry, colour):
                self._put(ends[0], mark)

    def _glyphs(self, name: str, entry: object, colour: str) -> list[Mark]:
        if name == "symbol":
            return symbol_marks(entry, colour, self.points)
        if name in ("number", "numberS"):
            return number_marks(entry, colour, self.points)
        if name == "surface":
            styles = entry if isinstance(entry, list) else [entry]
            fills = [colour or _FILLS.get(typed(x, int, "shading"), "white") for x in styles]
            found = [glyph("fill", "", fill) for fill in fills]
            return [mark for mark in found if shade_of(mark) != "white"]
        return [glyph("symbol", "cross", size=0.5) if entry == _CROSS else other("a mark")]

    def _put(self, point: Point, mark: Mark) -> None:
        if not (found := self.placement.locate(point, mark.way)):
            self.strays.append((point, mark))
            return
        place, rank = found
        is_shared = place.kind == "side" and len(self.placement.outside[point.spot]) > 1
        if is_shared and mark.kind == "text" and mark.way == self.board.outside[place][0]:
            mark = mark._replace(way="")  # it only picks the line
        size = 0.55 if point.slot else mark.size
        self.marks.append(mark._replace(places=(place,), rank=rank, slot=point.slot, size=size))

    def _line(self, name: str, start: Point, end: Point, style: int, colour: str) -> None:
        mark = glyph("link", "double" if style == _DOUBLE else "line")
        mark = mark._replace(colour=colour or _INKS.get(style, "black"))
        if name == "cage":
            form = "solid" if style in (7, 16, 107, 116) else "dashed"
            self._cage_steps.append((start, end, glyph("cage", form, colour)))
            return
        if start.kind == end.kind == "vertex":
            if style in _THIN and self.grid[0] != "2" and self._is_an_edge(start, end):
                return  # a line of the grid
            mark = mark._replace(kind="border", form="dashed" if style in _DASHED else "thick")
        stops = self._stops(start, end)
        self._count_steps(len(stops) - 1)
        for a, b in pairwise(stops):
            if style and not self._step(a, b, mark):
                self._put(a, other("a line"))

    def _is_an_edge(self, start: Point, end: Point) -> bool:
        return self.points.kind == "hex" or any(a == b for a, b in zip(start.spot, end.spot))

    def _stops(self, start: Point, end: Point) -> list[Point]:
        """A long line is cut at each like point on its way."""
        (x, y), across, down = start.spot, end.spot[0] - start.spot[0], end.spot[1] - start.spot[1]
        if self.points.kind == "hex" or start.kind != end.kind or across % 4 or down % 4:
            return [start, end]
        steps = max(gcd(across, down) // 4, 1)
        spots = ((x + across * i // steps, y + down * i // steps) for i in range(steps + 1))
        return [start._replace(spot=spot) for spot in spots]

    def _step(self, start: Point, end: Point, mark: Mark) -> bool:
        """Adds one piece of a line. False if it is nothing that a look draws."""
        middle = self.placement.places.get(midway(start.spot, end.spot))
        first, second = self.placement.locate(start), self.placement.locate(end)
        if not (first and second) or first[1] or second[1] or start.slot or end.slot:
            self.strays.append((start, other("a line")))
            return True
        a, b = sorted((first[0], second[0]))
        kinds = {a.kind, b.kind}
        if kinds == {"vertex"} and (edge := self.board.edge_between.get((a, b))):
            self.marks.append(mark._replace(places=(edge,)))
        elif kinds in ({"vertex"}, {"edge"}) and middle and middle.kind == "cell":
            symbol = Mark("symbol", (middle,), "bar" if "edge" in kinds else "slash", mark.colour)
            self.marks.append(pointed(symbol, _way(start, end)))
        elif kinds == {"cell", "edge"}:
            cell, edge = (a, b) if a.kind == "cell" else (b, a)
            ends = (start, end) if first[0] == cell else (end, start)
            if edge not in self.board.sides[cell] or self.points.kind == "hex":
                return False
            self._spokes.setdefault(cell, []).append(_way(*ends))
        elif a != b and kinds <= {"cell", "side"}:
            self.marks.append(mark._replace(places=(a, b)))
        elif kinds == {"vertex"} and not middle and self.placement.holes:
            self.strays.append((start, other("a line")))
        else:
            return False
        return True

    def _figures(self, name: str, table: list[object]) -> None:
        for i, numbers in enumerate(table):
            self._count_steps(len(figure := typed(numbers, list, "figures")))
            points = [self.points.at(number) for number in figure]
            colour = self._colour(name, i)
            if not points or colour == _UNSEEN:
                continue
            found = [self.placement.locate(point) for point in points]
            places = tuple(x[0] for x in found if x and not x[1])
            if len(places) < len(points) or name not in (*_PATHS, "killercages"):
                self._put(points[0], other(f"a figure of the kind {name[:20]!r}"))
            elif name != "killercages":
                self.marks.append(Mark("path", places, _PATHS[name], colour))
            elif self.board.cell_set.issuperset(places):
                self.marks.append(Mark("cage", tuple(sorted(set(places))), "dashed"))
            else:
                self._put(points[0], other("a cage"))


def _way(start: Point, end: Point) -> str:
    (x, y), (to_x, to_y) = start.spot, end.spot
    return ("n" * (to_y < y) + "s" * (to_y > y)) + ("w" * (to_x < x) + "e" * (to_x > x))


def _code(colour: object) -> str:
    text = colour.lower().replace(" ", "") if isinstance(colour, str) else ""
    if found := re.fullmatch(r"rgba?\((\d{1,3}),(\d{1,3}),(\d{1,3})(?:,(\d?\.?\d+))?\)", text):
        channels, alpha = [min(int(x), 255) for x in found.groups()[:3]], float(found[4] or 1)
    elif re.fullmatch("#([0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8})", text):
        digits = text[1:] if len(text) > 4 else "".join(x * 2 for x in text[1:])
        *channels, opacity = bytes.fromhex(digits + "ff")[:4]
        alpha = opacity / 255
    else:
        return ""
    seen = bytes(round(255 - (255 - x) * min(alpha, 1)) for x in channels)
    return f"#{seen.hex()}" if alpha else _UNSEEN


def _seen(marks: list[Mark]) -> Iterator[Mark]:
    """Leaves out what cannot be seen twice. White on white is no clue, but may be a secret."""
    inks = {(m.places, m.rank, shade_of(m)) for m in marks if m.kind in ("fill", "symbol")}
    dark = {(places, rank) for places, rank, shade in inks if shade != "white"}
    black = {(m.places, m.rank) for m in marks if m.kind == "fill" and shade_of(m) == "black"}
    written = {(m.places, m.rank) for m in marks if m.kind in ("text", "blank")}
    known = set()
    for mark in marks:
        spot, shade = (mark.places, mark.rank), shade_of(mark)
        is_disc = mark.kind == "symbol" and mark.form == "circle"
        if mark.kind in ("text", "list") and shade == "white" and spot not in dark:
            yield mark._replace(kind="other", form="white text on a white ground")
        elif not (is_disc and shade == "black" and spot in black and spot in written):
            same = mark._replace(size=1) if is_disc and mark.size > 0.9 else mark
            if same not in known or mark.kind in ("text", "path"):
                yield mark
            known.add(same)
