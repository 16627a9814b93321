"""Prints the marks of a scene on a sheet."""

from collections.abc import Container
from itertools import pairwise
from typing import Any

from pzc.compiler.values import Place
from pzc.formats.marks import Mark
from pzc.formats.penpa.sheet import Window, cannot_hold, segment
from pzc.formats.penpa.symbols import hexadecimal, symbol_of
from pzc.formats.wording import ARROWS

SURFACES = {"dark": 1, "green": 2, "light": 3, "black": 4, "blue": 5, "red": 6, "yellow": 7}
SURFACES |= {"grey": 8, "gray": 8, "pink": 9, "orange": 10, "purple": 11, "brown": 12}
# The check passes over a cell printed in one of these, and over an edge printed in THICK.
UNCHECKED_SURFACES = (1, 3, 4, 8)
THICK = 2
_PALE, _HEAVY, _DASHED, _GREY, _CAGE = 99, 21, 13, 5, 10
_INKS = {"grey": 3, "gray": 3, "light": 3, "white": 4, "blue": 9, "red": 10, "green": 2}
_AIMS = ("n", "w", "e", "s", "nw", "ne", "sw", "se")
_FIGURES = {"thermometer": "thermo", "arrow": "arrows", "pointer": "direction"}
_FIGURES |= {"band": "nobulbthermo"}


class Printer:
    """`shading` and `tracing` say that the solver shades cells, or draws a line along edges.

    What is printed then keeps clear of the styles that would take a place out of the check. The
    texts of the names in `aside` leave the centre of their cells to the solver.
    """

    def __init__(self, window: Window, shading: bool, tracing: bool, aside: Container[str]) -> None:
        self.window = window
        self.sheet = window.sheet
        self.shading = shading
        self.tracing = tracing
        self.aside = aside

    def print(self, mark: Mark) -> None:
        if mark.kind == "fill":
            self._fill(mark)
        elif mark.kind == "symbol":
            self._symbol(mark)
        elif mark.kind in ("text", "list"):
            self._text(mark)
        elif mark.kind == "border":
            solid = _HEAVY if self.tracing else THICK
            style = _DASHED if mark.form == "dashed" else solid
            self._put("lineE", self.window.along(mark.place), style, hexadecimal(mark.colour))
        elif mark.kind == "path":
            self._path(mark)
        elif mark.kind == "cage":
            self._cage(mark)
        else:
            raise cannot_hold(f"the way `{mark.name}` is drawn")

    def _put(self, table: str, key: object, value: Any, colour: str = "") -> None:
        self.sheet.printed[table][str(key)] = value
        if colour:
            self.sheet.colours[table][str(key)] = colour

    def _free(self, table: str, point: int, mark: Mark) -> str:
        """A point holds two numbers and two symbols, the second of each under a key with `E`."""
        for key in (str(point), f"{point}E"):
            if key not in self.sheet.printed[table]:
                return key
        row, column = mark.place.row + 1, mark.place.column + 1
        raise cannot_hold(f"`{mark.name}` at r{row}c{column}: two such marks are already there")

    def _fill(self, mark: Mark) -> None:
        point = self.window.point(mark.place, mark.rank)
        if mark.size < 1 or mark.place.kind not in ("cell", "side"):
            square = symbol_of(mark._replace(form="square"))
            assert square is not None
            self._put("symbol", self._free("symbol", point, mark), [*square[:2], 1], square[2])
        elif mark.colour not in SURFACES:
            self._put("surface", point, _PALE, hexadecimal(mark.colour))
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
        if mark.slot and in_cell:
            point = self.sheet.slot(point, mark.slot)
        # Below the solver's lines in a cell; above the grid's lines elsewhere.
        depth = 1 if in_cell else 2
        self._put("symbol", self._free("symbol", point, mark), [*symbol[:2], depth], symbol[2])

    def _text(self, mark: Mark) -> None:
        point = self.window.point(mark.place, mark.rank)
        text = ",".join(mark.items) if mark.kind == "list" else mark.form
        ink = 4 if mark.inverse else _INKS.get(mark.colour, 1)
        in_cell = mark.place.kind in ("cell", "side")
        slot = (mark.slot or ("nw" if mark.name in self.aside else "")) if in_cell else ""
        if slot:
            key = str(self.sheet.slot(point, slot))
            before = self.sheet.printed["numberS"].get(key, [""])[0]
            self._put("numberS", key, [f"{before} {text}{ARROWS.get(mark.way, '')}".strip(), ink])
            return
        if not in_cell:
            entry = [text + ARROWS.get(mark.way, ""), 5 if ink == 1 else ink, "6"]
        elif mark.way:
            entry = [f"{text}_{_AIMS.index(mark.way)}", ink, "2"]
        elif mark.kind == "list" and len(mark.items) == len("".join(mark.items)) <= 4:
            entry = ["".join(mark.items), ink, "4"]
        else:
            entry = [text, ink, "6" if mark.size < 0.7 or len(text) > 3 else "1"]
        self._put("number", self._free("number", point, mark), entry)

    def _path(self, mark: Mark) -> None:
        if mark.form in _FIGURES:
            points = [self.window.point(place) for place in mark.places]
            self.sheet.printed[_FIGURES[mark.form]].append(points)
            return
        table = "lineE" if mark.place.kind == "vertex" else "line"
        is_grey = mark.colour in ("grey", "gray")
        style = _GREY if is_grey else _HEAVY if table == "lineE" and self.tracing else THICK
        for start, end in pairwise(mark.places):
            for key in self.window.segments(start, end):
                self._put(table, key, style, "" if is_grey else hexadecimal(mark.colour))

    def _cage(self, mark: Mark) -> None:
        cells = {(cell.row, cell.column) for cell in mark.places}

        def join(*ends: tuple[int, int, str]) -> None:
            a, b = (self.sheet.slot(self.window.point(Place(r, c)), way) for r, c, way in ends)
            self._put("cage", segment(a, b), _CAGE, hexadecimal(mark.colour))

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
