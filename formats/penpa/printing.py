"""Prints the marks of a scene on a sheet."""

import json
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from pzc.compiler.model.values import Place
from pzc.formats.penpa.sheet import Sheet, Window, blank_layer, cannot_hold, segment
from pzc.formats.penpa.symbols import symbol_of
from pzc.pictures.colours import contrast, is_dark, paint
from pzc.pictures.confusion import confused
from pzc.pictures.crowding import HOLDERS
from pzc.pictures.figures import is_jump, is_one_piece
from pzc.pictures.likeness import printed_colour
from pzc.pictures.marks import Entry, Mark, Panel
from pzc.pictures.plane import Plane
from pzc.pictures.wording import ARROWS

SURFACES = {"dark": 1, "green": 2, "light": 3, "black": 4, "blue": 5, "red": 6, "yellow": 7}
SURFACES |= {"grey": 8, "gray": 8, "pink": 9, "orange": 10, "purple": 11, "brown": 12}
# The check passes over a cell printed in one of these, and over an edge printed in THICK.
UNCHECKED_SURFACES = (1, 3, 4, 8)
THICK, HEAVY, DASHED = 2, 21, 13
_PALE, _GREY, _DOUBLE, _CAGE, _SOLID_CAGE = 99, 5, 30, 10, 16
_LONGEST_TEXT = 9
_INKS = {"grey": 3, "gray": 3, "light": 3, "white": 4, "blue": 9, "red": 10, "green": 2}
_AIMS = ("n", "w", "e", "s", "nw", "ne", "sw", "se")
_FIGURES = {"thermometer": "thermo", "arrow": "arrows", "pointer": "direction"}
_FIGURES |= {"band": "nobulbthermo"}


class Solver(NamedTuple):
    """What the solver will enter. Penpa+ does not check a place that is printed in a like style."""

    shading: bool  # cells are shaded
    tracing: bool  # a line is drawn along edges
    aside: set[Entry]  # printed texts that must leave the centre of their cell free


def losses(panel: Panel, solver: Solver) -> set[Entry]:
    """The entries that Penpa+ would hide, or draw like others. They are listed under the board."""
    printer = Printer(_scratch(), panel, solver)
    printer.print_all()

    @cache
    def sign(mark: Mark) -> str:
        printer.sheet.printed, printer.sheet.colours = blank_layer(), blank_layer()
        printer.print(mark)
        tables = (*printer.sheet.printed.items(), *printer.sheet.colours.items())
        used = {(name, json.dumps(x)) for name, table in tables for x in _styles(name, table)}
        return str((sorted(used), mark.slot))

    # Where one mark is left out, those that remain could be taken for it.
    spots = {m.place for m in panel.marks if m.entry in printer.lost and m.kind == "symbol"}
    lost = printer.lost | {m.entry for m in panel.marks if m.kind == "symbol" and m.place in spots}
    return lost | confused(panel, sign)


def _radius(family: str) -> int:
    """The order of sizes among outlined shapes, and 0 for any other symbol."""
    sizes = ("SS", "S", "M", "L")
    size = family.rpartition("_")[2]
    return sizes.index(size) + 1 if size in sizes and not family.startswith("arrow") else 0


def _scratch() -> Window:
    return Window(Sheet(1000, 1000, blank_layer(), blank_layer()), 400, 400)


def _styles(name: str, table: dict[str, object] | list[object]) -> Iterable[object]:
    """The styles in a table, without their points."""
    if isinstance(table, dict):
        return table.values()
    return [item for item in table if not isinstance(item, list)] + [name] * bool(table)


class Printer:
    def __init__(self, window: Window, panel: Panel, solver: Solver) -> None:
        self.window = window
        self.sheet = window.sheet
        self.panel = panel
        self.plane = Plane(panel.board)
        self.shading, self.tracing, self.aside = solver
        self.lost: set[Entry] = set()
        marks = panel.marks
        self.grounds = {m.place: paint(m.colour, True) for m in marks if m.kind == "fill"}
        self.surfaces = {(m.place, m.colour) for m in marks if m.kind == "fill" and m.size >= 1}
        symbols = [m for m in marks if m.kind == "symbol" and not m.slot]
        # Where black may lie under the text in the centre, or under one in a corner.
        self.wedged = {m.place for m in symbols if m.form in ("half", "slash")}
        self.blotted = self.wedged | {
            m.place for m in symbols if m.form in HOLDERS and m.colour in ("black", "dark")
        }
        self.lined = {place for m in marks if m.kind in ("path", "link") for place in m.places}
        self.slots = {(m.place, m.rank, m.slot) for m in marks if m.slot}
        rooms = (m.key for m in marks if m.kind == "text" and isinstance(m.key, frozenset))
        self.clued = {cell for room in rooms for cell in room}

    def print_all(self) -> None:
        for mark in self.panel.marks:
            self.print(mark)
        for hole in self.plane.inner_holes:  # crossed out, or it could pass for a cell
            self._put("symbol", self.window.point(hole), [1, "compass", 1], "#999")
        if self.panel.diagonals:
            board = self.panel.board
            for top, bottom in ((0, board.width), (board.width, 0)):
                ends = Place(0, top, "v"), Place(board.height, bottom, "v")
                self.sheet.printed["lineE"].update(dict.fromkeys(self.window.segments(*ends), 12))

    def print(self, mark: Mark) -> None:
        if mark.tracks > 1 or (mark.track and mark.kind == "border"):
            self.lost.add(mark.entry)  # Penpa+ has no tracks, so one lies on another
        if mark.kind == "fill":
            self._fill(mark)
        elif mark.kind == "symbol":
            self._symbol(mark)
        elif mark.kind in ("text", "list"):
            self._text(mark)
        elif mark.kind == "border":
            self._border(mark)
        elif mark.kind in ("path", "link"):
            self._path(mark)
        elif mark.kind == "cage":
            self._cage(mark)
        else:
            raise cannot_hold(f"the way `{mark.name}` is drawn")

    def _ink(self, mark: Mark, places: tuple[Place, ...]) -> str:
        """Its own colour or "", unless a fill under it would swallow that."""
        ink = paint(printed_colour(mark), mark.form == "band")
        if any(contrast(ink, self.grounds[p]) < 48 for p in places if p in self.grounds):
            if mark.colour:
                self.lost.add(mark.entry)
            return "#999" if contrast(ink, "#999") > 40 else "#555"
        return ink if mark.colour else ""

    def _border(self, mark: Mark) -> None:
        key, cells = self.window.along(mark.place), self.panel.board.cells_at_edge[mark.place]
        heavy = self.tracing or mark.size > 1.3 or (mark.track and len(cells) == 1)
        style = DASHED if mark.form == "dashed" else HEAVY if heavy else THICK
        if key not in self.sheet.printed["lineE"]:
            self._put("lineE", key, style, self._ink(mark, cells if len(cells) == 2 else ()))

    def _put(self, table: str, key: object, value: object, colour: str = "") -> None:
        self.sheet.printed[table][str(key)] = value
        if colour:
            self.sheet.colours[table][str(key)] = colour

    def _put_at(self, table: str, point: int, value: list[object], colour: str, mark: Mark) -> None:
        """A point holds two numbers and two symbols, the second of each under a key with `E`."""
        first = self.sheet.printed[table].get(str(point))
        covers = first and table == "symbol" and _radius(str(value[1])) >= _radius(first[1]) > 0
        if covers or f"{point}E" in self.sheet.printed[table]:
            self.lost.add(mark.entry)
        else:
            self._put(table, f"{point}E" if first else point, value, colour)

    def _fill(self, mark: Mark) -> None:
        point, colour = self.window.point(mark.place, mark.rank), paint(mark.colour, True)
        if mark.size < 1:
            square = symbol_of(mark._replace(form="square", colour="white"))
            assert square is not None
            self._put_at("symbol", point, [*square[:2], 1], colour, mark)
            if (mark.place, mark.colour) in self.surfaces:
                self.lost.add(mark.entry)
        elif mark.colour not in SURFACES:
            self._put("surface", point, _PALE, colour)
        elif self.shading and mark.colour in ("light", "grey", "gray"):
            self._put("surface", point, _PALE, "" if mark.colour == "light" else "#bbb")
        else:
            self._put("surface", point, SURFACES[mark.colour])

    def _symbol(self, mark: Mark) -> None:
        symbol = symbol_of(mark)
        if symbol is None:
            raise cannot_hold(f"the {mark.form} that draws `{mark.name}`")
        point = self.window.point(mark.place, mark.rank)
        in_cell = mark.place.kind in ("cell", "side")
        if mark.form == "bar" and mark.way in ("n", "e") and mark.size >= 1:
            key = self.window.through(mark.place, mark.way)
            self._put("wall", key, THICK, symbol[2])
            return
        if mark.slot and in_cell:
            point = self.sheet.slot(point, mark.slot)
            if mark.form not in HOLDERS:  # Penpa+ has it in one size only
                self.lost.add(mark.entry)
                return
        if mark.form in HOLDERS and symbol[0] == 2 and self._is_dark_round(mark):
            self.lost.add(mark.entry)
        # Below the solver's lines in a cell; above the grid's lines and printed figures.
        depth = 1 if in_cell and mark.place not in self.lined else 2
        self._put_at("symbol", point, [*symbol[:2], depth], symbol[2], mark)

    def _is_dark_round(self, mark: Mark) -> bool:
        board, place = self.panel.board, mark.place
        cells = board.cells_at_edge.get(place) or board.cells_at_vertex.get(place, ())
        return mark.inverse or any(is_dark(self.grounds.get(c, "#fff"), True) for c in cells)

    def _text(self, mark: Mark) -> None:
        point = self.window.point(mark.place, mark.rank)
        text = ",".join(mark.items) if mark.kind == "list" else mark.form
        if len(text) > _LONGEST_TEXT:
            self.lost.add(mark.entry)
            mark, text = mark._replace(kind="text"), "…"
        if mark.place in (self.blotted if mark.slot else self.wedged):
            self.lost.add(mark.entry)
        ink = _INKS.get(mark.colour, 4 if mark.inverse else 1)
        in_cell = mark.place.kind in ("cell", "side")
        slot = mark.slot if in_cell else ""
        if in_cell and not slot and mark.entry in self.aside:
            free = (x for x in _AIMS[4:] if (mark.place, mark.rank, x) not in self.slots)
            # In a room with no clue, it would pass for that room's.
            if not (slot := next(free, "")) or (self.clued and mark.place not in self.clued):
                self.lost.add(mark.entry)
                return
        if slot:
            self._put(
                "numberS", self.sheet.slot(point, slot), [text + ARROWS.get(mark.way, ""), ink]
            )
            return
        if not in_cell:
            entry: list[object] = [text + ARROWS.get(mark.way, ""), 5 if ink == 1 else ink, "6"]
        elif mark.way:
            entry = [f"{text}_{_AIMS.index(mark.way)}", ink, "2"]
        elif mark.kind == "list" and len(mark.items) == len("".join(mark.items)) <= 4:
            entry = ["".join(mark.items), ink, "4"]
        elif len(text) > 3:
            entry = [text, ink, "5"]
        else:
            entry = [text, ink, "6" if mark.size < 0.85 else "1"]
        self._put_at("number", point, entry, "", mark)

    def _path(self, mark: Mark) -> None:
        straight = mark.form == "straight"
        steps = [x for x in pairwise(mark.places) if straight or not is_jump(self.plane, *x)]
        # A jump would be drawn straight through cells that are no part of the figure.
        broken = not steps or len(steps) < len(mark.places) - 1
        if broken:
            self.lost.add(mark.entry)
        colour = self._ink(mark, mark.places)
        if mark.form in _FIGURES:
            if not broken:
                table = _FIGURES[mark.form]
                self.sheet.printed[table].append([self.window.point(p) for p in mark.places])
                self.sheet.colours[table].append(colour or None)
            return
        table = "lineE" if mark.place.kind == "vertex" else "line"
        is_grey = mark.colour in ("grey", "gray")
        style = _GREY if is_grey else HEAVY if table == "lineE" and self.tracing else THICK
        if mark.form == "double":
            style, colour = _DOUBLE, colour or "#000"
        for start, end in steps:
            for key in self.window.segments(start, end):
                self._put(table, key, style, "" if colour == paint("grey") and is_grey else colour)

    def _cage(self, mark: Mark) -> None:
        cells = {(cell.row, cell.column) for cell in mark.places}
        style = _CAGE if mark.form == "dashed" else _SOLID_CAGE
        colour = self._ink(mark, mark.places)
        if mark.form == "pill" and not is_one_piece(self.plane, frozenset(mark.places)):
            self.lost.add(mark.entry)

        def join(*ends: tuple[int, int, str]) -> None:
            a, b = (self.sheet.slot(self.window.point(Place(r, c)), way) for r, c, way in ends)
            self._put("cage", segment(a, b), style, colour)

        for r, c in sorted(cells):
            for step, north_south, west_east in ((-1, "n", "w"), (1, "s", "e")):
                if (r + step, c) not in cells:
                    join((r, c, north_south + "w"), (r, c, north_south + "e"))
                if (r, c + step) not in cells:
                    join((r, c, "n" + west_east), (r, c, "s" + west_east))
                if (r, c + 1) in cells and not {(r + step, c), (r + step, c + 1)} <= cells:
                    join((r, c, north_south + "e"), (r, c + 1, north_south + "w"))
                if (r + 1, c) in cells and not {(r, c + step), (r + 1, c + step)} <= cells:
                    join((r, c, "s" + west_east), (r + 1, c, "n" + west_east))
