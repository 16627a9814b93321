"""Turns one layer, clue or show into marks, and into captions for what has no place."""

import math
from copy import copy
from functools import cached_property
from itertools import pairwise

from pzc.compiler.model.boards.board import COMPASS, Board
from pzc.compiler.model.sorts import ANY
from pzc.compiler.model.styles import Look, Style
from pzc.compiler.model.values import UNKNOWN, Bag, Drawing, Partition, Place, Shape, Value, ordered
from pzc.grammar.diagnostics import PzError
from pzc.pictures.captions import caption_of
from pzc.pictures.contents import Content
from pzc.pictures.figures import fit_on_grid, is_one_piece, run_together, stray_rings
from pzc.pictures.marks import AT_A_PLACE, Caption, Mark
from pzc.pictures.plane import Plane, angle_between
from pzc.pictures.styles import TINTS, Painter, is_blank, ship_part
from pzc.pictures.wording import entries_of, members, place_list, places_in

PATHS = ("line", "band", "thermometer", "pointer", "ring", "segments")
AREAS = ("borders", "dashed", "cage")
_STROKES = (*AREAS, *PATHS, "links", "bridges", "pill")
_FORMS = {"borders": "thick", "links": "line", "ring": "line"}
_FORMS |= {"bridges": "line", "segments": "straight"}
_UNPLACEABLE = (Shape, Drawing, Partition)
_WRITING = ("text", "corner", "letters", "zero", "joined", "hidden", "when", "item")
_MODIFIERS = ("far", "lane", "frame", "equals", "upturned", "unhyphenated", "backdrop")
_LISTING = ("legend", "dominoes", "vectors")


class LayerMarks:
    """The marks and captions of one name by its look alone, before crowding is dealt with."""

    def __init__(
        self,
        plane: Plane,
        content: Content,
        look: Look,
        usual: Style,
        lane: int = 0,
    ) -> None:
        """`usual` is how a true cell is drawn when there is no look."""
        self.plane = plane
        self.board: Board = plane.board
        self.content = content
        self.name = content.name
        self.role = content.role
        self.look = tuple(style for style in look if style.name not in _MODIFIERS)
        self.far = any(style.name == "far" for style in look)
        self.whole_look = look
        self.usual = usual
        self.lane = lane
        self.marks: list[Mark] = []
        self.legend: list[Caption] = []
        self.values: dict[Value, Value] = {}  # of the keys that belong on the board
        self.unclear: set[Value] = set()  # keys to list in the legend as well
        self.domain, self.type = content.domain, content.type
        self._areas: dict[Value, frozenset[Place]] = {}

    def draw(self, value: Value) -> None:
        domain, type_ = self.domain, self.type
        if value is None:
            return
        if self._style("hidden"):
            self.values = entries_of(value) if domain else {}
        elif self._style(*_LISTING):
            self._caption(value)
        elif isinstance(value, Partition):
            self._partition(value)
        elif isinstance(value, Drawing):
            self._lines(value)
        elif domain is not None or isinstance(value, dict):
            self._keyed(entries_of(value))
        elif self.look and (isinstance(value, Place) or _is_figure(value)):
            self._keyed({value: True})
            if type_ and type_.kind == "list" and not self._style(*PATHS, "arrow"):
                self.unclear.add(value)  # only a line shows the order
        elif self.look and all(isinstance(x, Place) or place_list(x) for x in _items(value)):
            self._keyed(dict.fromkeys(_items(value), True))
            if type_ and len(self.values) < len(_items(value)):
                self._caption(value)
        elif members(value) != ():
            self._caption(value)

    def trial(self, key: Value, value: Value) -> list[Mark]:
        """The marks that one entry would have."""
        other = copy(self)
        other.marks, other.unclear, other._areas = [], set(), {}
        if not (self._style("hidden", *_LISTING) or isinstance(value, _UNPLACEABLE)):
            other._at_key(key, value)
        return other.marks

    def _style(self, *names: str) -> Style | None:
        return next((style for style in self.look if style.name in names), None)

    def _mark(self, kind: str, places: tuple[Place, ...], key: Value) -> Mark:
        rank = self.lane if places[0].kind == "side" else 0
        return Mark(kind, places, rank=rank, role=self.role, name=self.name, key=key)

    def _stroke(self, kind: str, places: tuple[Place, ...], key: Value, style: Style) -> None:
        form = _FORMS.get(style.name, style.name)
        if kind == "cage" and form != "pill":
            form = "solid" if style.name == "borders" else "dashed"
        mark = self._mark(kind, places, key)
        self.marks.append(mark._replace(form=form, colour=style.colour, size=style.size))

    def _caption(self, value: Value) -> None:
        self.legend.append(caption_of(self.plane, self.content, self.whole_look, value))

    def _keyed(self, values: dict[Value, Value]) -> None:
        unplaced = {}
        if self._style("ship") and self.role != "given" and set(values.values()) == {True}:
            values = {cell: self._ship_part(cell, values) for cell in values}
        for key in ordered(values):
            value = values[key]
            if isinstance(value, _UNPLACEABLE) or not self._at_key(key, value):
                unplaced[key] = value
            else:
                self.values[key] = value
        # A cross on a line is easily missed, and the line alone says the opposite.
        lined = {mark.key for mark in self.marks if mark.kind not in AT_A_PLACE} | {*self._areas}
        self.unclear.update(key for key in lined if is_blank(self.values.get(key, True)))
        self._outline_figures()
        if unplaced:
            plain = all(value is True for value in unplaced.values())
            self._caption(Bag.of(unplaced) if plain else unplaced)
        if self._style("borders", "dashed", "cage"):
            self._areas_by_value(values)

    def _at_key(self, key: Value, value: Value) -> bool:
        """Draws one entry. False if its key has no place on the board."""
        items, kind = members(key) or (), self.domain.kind if self.domain else "listed"
        if not all(place.kind == "side" or self.board.holds(place) for place in places_in(key)):
            return False
        if isinstance(key, Place):
            self._at_place(key.spot, key, value)
        elif len(items) == 2 and isinstance(items[0], Place) and items[1] in COMPASS:
            self._at_place(items[0], key, value, aim=items[1])
        elif not (cells := place_list(key)):
            return False
        elif kind in ("row", "column", "listed") and (side := self.line_ends.get(key)):
            if self._style(*_STROKES):
                self._figure(key, value, kind)
            else:
                self._at_place(side, key, value)
        elif (
            kind == "listed" and not self._style(*PATHS, "cage") and (edge := self._edge_of(cells))
        ):
            if type(key) is tuple and cells[0] > cells[1]:
                return False  # an edge cannot tell this pair from its reverse
            self._at_place(edge, key, value)
        elif kind in ("room", "figure") or self.look:
            self._figure(key, value, kind)
        else:
            return False
        return True

    @cached_property
    def line_ends(self) -> dict[Value, Place]:
        try:
            outside = self.board.outside.items()
        except PzError:
            return {}
        return {(line[::-1] if self.far else line): side for side, (_, line) in outside}

    def _edge_of(self, places: tuple[Place, ...]) -> Place | None:
        if not self.plane.tiled or len(places) != 2:
            return None
        return self.board.edge_between.get((min(places), max(places)))

    def _ship_part(self, cell: Value, ships: dict[Value, Value]) -> str:
        if not (self.plane.square and isinstance(cell, Place) and cell in self.board.cell_set):
            return "single"
        return ship_part([way for way in "nsew" if self.board.step(cell, way) not in ships])

    def _at_place(self, place: Place, key: Value, value: Value, aim: str = "") -> None:
        look, before = self.look, len(self.marks)
        if value is True and not look and not aim:
            look = ({"cell": self.usual, "edge": Style("borders")}.get(place.kind, Style("dot")),)
        if place.kind == "edge" and (bridges := self._style("bridges")):
            if value:
                self._bridge(place, key, bridges._replace(name="double") if value == 2 else bridges)
            if value in (0, 1, 2) and self.role != "given":
                return
        for style in look if place.kind == "edge" else ():
            if style.name == "links":
                self._bridge(place, key, style)
            elif style.name in ("borders", "dashed"):
                self._stroke("border", (place,), key, style)
            elif style.name in ("line", "band"):
                self._stroke("link", self.board.ends[place], key, style)
        painter = Painter(self.board, self._mark("", (place,), key), aim)
        marks = painter.paint(value, self.content.sort, look)
        outlined = place.kind == "cell" and self._style(*AREAS)
        if not (marks or outlined or len(self.marks) > before or self._style("when", "item")):
            marks = Painter(self.board, painter.base, aim).paint(
                value, self.content.sort, (Style("dot"),)
            )
        self.marks += marks

    def _bridge(self, edge: Place, key: Value, style: Style) -> None:
        """A line across the edge, or along it if it has a cell on one side only."""
        cells = self.board.cells_at_edge[edge]
        self._stroke("link", cells if len(cells) == 2 else self.board.ends[edge], key, style)

    def _figure(self, key: Value, value: Value, kind: str) -> None:
        cells, before = place_list(key), len(self.marks)
        strokes = [style for style in self.look if style.name in (*_STROKES, "arrow")]
        ground = tuple(s for s in self.look if s not in strokes and s.name not in _WRITING)
        if not strokes and not ground and kind != "room":
            strokes = [Style("line", "grey") if value is True else Style("cage")]
        if all(style.name in AREAS for style in strokes) and kind != "room":
            self._areas[key] = frozenset(cells)
        for style in strokes:
            if style.name in AREAS:
                self._stroke("cage", tuple(sorted(cells)), key, style)
            elif style.name == "pill":
                self._stroke("cage", cells, key, style)
            elif style.name == "ring":
                self._ring(cells, key, style)
            else:
                self._stroke("path", cells, key, style)
        if kind == "room" and value is True and not self.look:
            ground = (self.usual,)
        for cell in cells if ground else ():
            painter = Painter(self.board, self._mark("", (cell,), key))
            self.marks += painter.paint(True, ANY, ground)
        first = cells[0] if any(style.name not in AREAS for style in strokes) else min(cells)
        writing = tuple(style for style in self.look if style.name in _WRITING)
        painter = Painter(self.board, self._mark("", (first,), key), slot="nw")
        self.marks += painter.paint(value, self.content.sort, writing)
        if len(self.marks) == before and not self._style("when"):
            self._stroke("cage", cells, key, Style("cage"))

    def _ring(self, cells: tuple[Place, ...], key: Value, style: Style) -> None:
        centre, *others = cells
        self.marks.append(
            self._mark("symbol", (centre,), key)._replace(form="circle", colour="light")
        )
        if others:
            self._stroke("path", (*others, others[0]), key, style)

    def _outline_figures(self) -> None:
        """Outlines or lists the figures whose extent could not be seen otherwise."""
        areas, board = self._areas, self.board
        if self._style("ring"):
            self.unclear |= stray_rings(
                self.plane, [place_list(k) for k in self.values if _is_figure(k)]
            )
        outlined = {mark.key for mark in self.marks if mark.kind == "cage"}
        if self.type or len(areas) > 1:
            for key in ordered(run_together(board, areas) - outlined):
                self._stroke("cage", tuple(sorted(areas[key])), key, Style("cage"))
        if self.domain or outlined or len(areas) > 1:
            self.unclear |= {key for key in areas if not is_one_piece(self.plane, areas[key])}
        style = self._style("borders", "dashed")
        filled = self._style("fill", "block") is not None
        written = {mark.key for mark in self.marks if mark.kind in ("text", "list")}
        covers = board.cell_set <= {cell for area in areas.values() for cell in area}
        if covers and self.domain and not filled and areas.keys() - written:
            return  # on the grid's lines, one of them would look like the ground
        if style and self.plane.tiled and fit_on_grid(self.plane, areas, filled):
            self.marks = [mark for mark in self.marks if mark.kind != "cage"]
            for key, cells in areas.items():
                self._area(cells, key, style)

    def _area(self, cells: frozenset[Place], key: Value, style: Style) -> None:
        if style.name == "cage" or not self.plane.tiled:
            self._stroke("cage", tuple(sorted(cells)), key, style)
            return
        for cell in sorted(cells & self.board.cell_set):
            for edge in self.board.sides[cell]:
                if not cells.issuperset(self.board.cells_at_edge[edge]):
                    self._stroke("border", (edge,), key, style)

    def _areas_by_value(self, values: dict[Value, Value]) -> None:
        areas: dict[Value, set[Place]] = {}
        for key, value in values.items():
            if isinstance(key, Place) and key in self.board.cell_set and value is not UNKNOWN:
                areas.setdefault(value, set()).add(key)
        for style in self.look:
            for cells in areas.values() if style.name in AREAS else ():
                if self._style("fill", "block", "tints"):
                    self._area(frozenset(cells), None, style)
                else:  # drawn within, to tell the set from the rest of the board
                    self._stroke("cage", tuple(sorted(cells)), None, style)

    def _partition(self, partition: Partition) -> None:
        if not all(part <= self.board.cell_set for part in partition.parts):
            self._caption(partition)
            return
        self.values = dict.fromkeys(partition.parts, True)
        parts = [frozenset(place_list(part)) for part in partition.parts]
        look = self.look
        if not self._style(*AREAS, "tints"):
            look += (Style("borders" if self.plane.tiled else "tints"),)
        for style in look:
            if style.name in ("borders", "dashed") and self.plane.tiled:
                for edge in borders(self.board, partition):
                    self._stroke("border", (edge,), edge, style)
                continue
            for part, tint in zip(parts, self._tints(parts)):
                if style.name in AREAS:
                    self._area(part, part, style)
                    continue
                each = Style("fill", tint) if style.name == "tints" else style
                for cell in sorted(part):
                    painter = Painter(self.board, self._mark("", (cell,), part))
                    self.marks += painter.paint(True, ANY, (each,))

    def _tints(self, parts: list[frozenset[Place]]) -> list[str]:
        """A colour for each part. Neighbours get different ones while there are enough."""
        chosen: dict[Place, str] = {}
        for number, part in enumerate(parts):
            near = {chosen.get(other) for cell in part for other in self.board.neighbours[cell]}
            turn = [TINTS[(number + i) % len(TINTS)] for i in range(len(TINTS))]
            chosen |= dict.fromkeys(part, next((t for t in turn if t not in near), turn[0]))
        return [chosen[min(part)] for part in parts]

    def _lines(self, drawing: Drawing) -> None:
        style = self._style("line", "band", "segments") or Style("line")
        partners: dict[Place, list[Place]] = {}
        for a, b in sorted(drawing.links):
            self._stroke("link", (a, b), (a, b), style)
            self.values[a, b] = True
            partners.setdefault(a, []).append(b)
            partners.setdefault(b, []).append(a)
        for place, partner in sorted(drawing.joins):
            first = min(partners[place])
            if self._turns(first, place, partner):
                others = [p for p in partners[place] if p not in (first, partner)]
                for a, b in [(first, partner), *pairwise(others)]:
                    self._stroke("bend", (a, place, b), place, style)

    def _turns(self, a: Place, place: Place, b: Place) -> bool:
        centre = self.plane.centre(place)
        out, back = (angle_between(centre, self.plane.route(place, p)[0][1]) for p in (a, b))
        if place.kind == "vertex":
            out, back = (angle_between(centre, self.plane.centre(p)) for p in (a, b))
        return math.cos(out - back) > -0.7


def borders(board: Board, partition: Partition) -> list[Place]:
    """The inner edges between two parts, or between a part and a cell in none."""
    part_of = {cell: number for number, part in enumerate(partition.parts) for cell in part}
    beside = board.cells_at_edge.items()
    return [edge for edge, at in beside if part_of.get(at[0]) != part_of.get(at[-1])]


def _items(value: Value) -> tuple[Value, ...]:
    items = members(value)
    return (value,) if items is None else items


def _is_figure(value: Value) -> bool:
    return type(value) is tuple and bool(place_list(value))
