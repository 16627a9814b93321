"""Draws one board with its marks."""

from functools import partial

from pzc.compiler.model.sorts import ANY
from pzc.compiler.model.values import Place
from pzc.pictures.colours import contrast, paint
from pzc.pictures.crowding import HOLDERS, RULINGS
from pzc.pictures.finish import finished
from pzc.pictures.hues import lettered_hues
from pzc.pictures.key_arrows import key_arrow
from pzc.pictures.layout import symbols
from pzc.pictures.layout.canvas import Canvas, Pen
from pzc.pictures.layout.hue_letters import draw_hue_letters
from pzc.pictures.layout.inks import (
    BORDER,
    FIGURE,
    FLAG,
    FLAGS,
    GRID,
    GROUND,
    LINE,
    PENCIL,
    RANK,
    SYMBOL,
    TINT,
    WHITE,
    colour_of,
    ink_of,
    spots_of,
)
from pzc.pictures.layout.margins import draw_margins
from pzc.pictures.layout.metrics import text_width
from pzc.pictures.layout.pencil import draw_pencil
from pzc.pictures.layout.strokes import Strokes
from pzc.pictures.layout.symbols import SYMBOLS, Stamp
from pzc.pictures.layout.writing import Writing
from pzc.pictures.marks import Caption, Entry, Mark, Panel
from pzc.pictures.panels import lanes_of
from pzc.pictures.plane import Plane, SpacedPlane, Spot, between, compass_angle, towards
from pzc.pictures.styles import Painter

_KEY_ARROW = [(-0.85, -0.1), (-0.5, -0.1), (-0.5, -0.25), (-0.18, 0)]
_KEY_ARROW += [(along, -across) for along, across in _KEY_ARROW[2::-1]]


def plane_of(panel: Panel) -> Plane:
    plane = Plane(panel.board)
    is_spaced = "board" in panel.styled("spaced") and plane.square
    return SpacedPlane(panel.board) if is_spaced else plane


class PanelDrawing:
    """After `draw`, the legend needs the lines of `key`, and none for the names in `explained`."""

    def __init__(self, canvas: Canvas, panel: Panel, plane: Plane | None = None) -> None:
        self.canvas = canvas
        self.board = panel.board
        self.plane = plane or plane_of(panel)
        self.panel = panel = finished(panel, self.plane)
        self.key: list[Caption] = []
        self.explained: set[str] = set()
        fills = [mark for mark in panel.marks if mark.kind == "fill"]
        self.filled = {m.place: paint(m.colour, True) for m in fills if m.size > 0.45}
        self.written = {m.place for m in panel.marks if m.kind in ("text", "list") and not m.slot}
        self.shaped = {m.place for m in panel.marks if m.kind == "symbol" and not m.slot}
        self.circled = {(m.place, m.name) for m in panel.marks if _is_circle(m)}
        self.stacked = {mark.place for mark in panel.marks if mark.rank}

    def draw(self) -> set[Entry]:
        """Gives the entries whose text found no room."""
        if self.plane.tiled:
            self._grid()
            self._holes()
        else:
            self._graph()
        unfitted = self.draw_marks(self.panel.marks)
        self._outer_corner()
        draw_margins(self.canvas, self.plane, self.panel)
        self._lane_signs()
        letters, self.key = lettered_hues(self.panel)
        draw_hue_letters(self.canvas, self.plane, letters)
        self._flags()
        self._key_arrows()
        return unfitted

    def draw_marks(self, marks: list[Mark]) -> set[Entry]:
        """Some of the panel's marks, without the board."""
        strokes = Strokes(self.canvas, self.panel, self.plane, self.filled)
        writing = Writing(self.canvas, self.panel, self.plane, self.filled)
        drawers = {"fill": self._fill, "symbol": self._symbol}
        drawers |= {"text": writing.text, "list": writing.items}
        drawers |= {"path": strokes.path, "link": strokes.path, "bend": strokes.bend}
        drawers |= {"border": strokes.border, "cage": strokes.cage}
        drawers |= {"pencil": partial(draw_pencil, self.canvas, self.plane)}
        for mark in marks:
            drawers[mark.kind](mark)
        return writing.unfitted

    def _holes(self) -> None:
        """Hatched, or they would pass for rooms of one cell, or for cells among the dots."""
        for hole in () if self.panel.offset else self.plane.inner_holes:
            a, b, *_, c = polygon = self.board.polygon(hole)
            d = polygon[2]
            for share in (1 / 3, 2 / 3, 1):
                for tip, left, right in [(a, b, c), (d, b, c)][: 1 + (share < 1)]:
                    stroke = [between(tip, left, share), between(tip, right, share)]
                    self.canvas.line(stroke, Pen(GROUND, stroke="#999"))

    def _graph(self) -> None:
        canvas, centre = self.canvas, self.plane.centre
        for a, b in self.board.adjacent:
            canvas.line([centre(a), centre(b)], Pen(GROUND - 2, stroke="#888"))
        for cell in self.board.cells:
            canvas.circle(centre(cell), 0.38, Pen(GROUND - 1, WHITE))
            canvas.circle(centre(cell), 0.38, Pen(GRID, stroke="#000", width=1.5))
            x, y = centre(cell)
            canvas.text((x + 0.33, y + 0.42), self.board.cell_names[cell], 10, "#666", start=True)

    def _grid(self) -> None:
        canvas, plane, style = self.canvas, self.plane, self.panel.grid
        for polygon in plane.polygons.values():
            for spot in polygon:
                canvas.cover(spot)
        if isinstance(plane, SpacedPlane):
            for cell in self.board.cells:
                canvas.polygon(plane.outline(cell), Pen(GRID, "none", "#000", 1.5, sharp=True))
            return
        if style == "dots":
            for vertex in sorted(self.board.vertex_set):
                for spot in plane.spots(vertex):
                    canvas.line([spot, spot], Pen(LINE + 0.2, stroke="#000", width=5.5))
        for edge in self.board.cells_at_edge:
            pen = self._grid_pen(edge)
            for trace in plane.traces(edge):
                if pen:
                    canvas.line(trace, pen)
        if self.panel.diagonals:
            across, down = self.board.width, self.board.height
            canvas.line([(0, 0), (across, down)], Pen(FIGURE, stroke="#aaa", width=1.5))
            canvas.line([(0, down), (across, 0)], Pen(FIGURE, stroke="#aaa", width=1.5))

    def _grid_pen(self, edge: Place) -> Pen | None:
        style = self.panel.grid
        if style == "dots":
            return None if self.plane.square else Pen(GRID, stroke="#ccc", dashes="2 3")
        if len(self.board.cells_at_edge[edge]) == 1 and (self.panel.framed or style == "plain"):
            return Pen(BORDER, stroke="#000", width=3, sharp=self.plane.square)
        if len(self.plane.traces(edge)) > 1:
            return Pen(GRID, stroke="#000", width=1.5, dashes="7 3")
        if self.plane.is_crease(edge):
            return Pen(GRID, stroke="#000", width=1.5)
        return (
            None if style == "plain" else Pen(GRID, "none", "#888", 1, "3 3" * (style == "dashed"))
        )

    def _outer_corner(self) -> None:
        """Sum cells above and to the left of the board make a full black margin."""
        sums = {m.place for m in self.panel.marks if m.form == "diagonal" and m.kind == "symbol"}
        if self.plane.square and any(min(place[:2]) < 0 for place in sums):
            margin = [side for side in self.board.outside if min(side[:2]) < 0]
            used = {mark.place for mark in self.panel.marks}
            for place in (Place(-1, -1, "oe"), *margin):
                if place not in used:
                    self._fill(Mark("fill", (place,), colour="black"))
            across, down = self.board.width, self.board.height
            frame = [(-1.0, -1.0), (across, -1.0), (across, down), (-1.0, down)]
            self.canvas.polygon(frame, Pen(BORDER, stroke="#000", width=3, sharp=True))

    def _lane_signs(self) -> None:
        """In the corner where a lane turns, between faint lines that lead along it."""
        panel, board, lanes = self.panel, self.board, lanes_of(self.panel.looks)
        signs = [x.inner for name in lanes for x in panel.looks[name] if x.name == "lane"]
        if not (panel.has_lanes and all(signs) and self.plane.square and not board.holes):
            return
        used = {m.place.part for m in panel.marks if m.name in lanes and m.place.kind == "side"}
        first, far = board.cells[0], (board.width, board.height)
        for parts, way, (x, y), end in (("os oe", -1, (0, 0), far), ("on ow", 1, far, (0, 0))):
            for rank, look in enumerate(signs if used.intersection(parts.split()) else ()):
                out = way * (0.5 + RANK * rank)
                for mark in Painter(board, Mark("", (first,))).paint(True, ANY, look):
                    self._sign(mark, (x + out, y + out))
                out += way * RANK / 2
                guide = [(end[0], y + out), (x + out, y + out), (x + out, end[1])]
                self.canvas.line(guide, Pen(GRID, stroke="#aaa"))
        self.explained.add("outwards")

    def _sign(self, mark: Mark, spot: Spot) -> None:
        if mark.kind == "text":
            size = min(20 * mark.size, 0.68 / max(text_width(mark.form, 1), 0.01))
            self.canvas.text(spot, mark.form, size, colour_of(mark))
        elif mark.kind == "fill":
            square = self.plane.outline(Place(-1, -1, "oe"), 0.5, spot)
            self.canvas.polygon(square, Pen(SYMBOL, paint(mark.colour, True), "#000"))
        elif mark.kind == "symbol":
            scale = mark.size * (0.5 if mark.form in RULINGS else 0.75)
            stamp = Stamp(self.canvas, spot, scale, ink_of(mark), paint(mark.colour), SYMBOL)
            stamp.angle = compass_angle(mark.way) if mark.way else 0
            self._stamp(stamp, mark._replace(name=""))

    def _fill(self, mark: Mark) -> None:
        pen = Pen(GROUND + (mark.size < 1) / 2 + mark.track / 10, paint(mark.colour, ground=True))
        if mark.track:  # the fill under it may be of the same colour
            pen = pen._replace(stroke=WHITE, width=2)
        elif mark.place.kind == "side":
            pen = pen._replace(stroke="#888")
        share = mark.size * (RANK if mark.place in self.stacked else 1)
        for spot in spots_of(self.plane, mark):
            self.canvas.polygon(self.plane.outline(mark.place, share, spot), pen)

    def _symbol(self, mark: Mark) -> None:
        place = mark.place
        scale = mark.size * self.plane.room(place)
        if mark.slot:
            scale = min(max(scale, 0.8), 1) * (0.7 if mark.form == "dot" else 0.4)
        on_grid = place.kind in ("edge", "vertex")
        if on_grid and mark.form not in ("dot", "inequality", "arrow", "arrowhead"):
            scale *= 0.8 if place in self.written else 0.5
        if mark.form == "sketch" and not mark.slot:  # a line through the cell would add to it
            ground = self.plane.outline(place, 0.8)
            self.canvas.polygon(ground, Pen(LINE + 0.5, self.filled.get(place, WHITE)))
        if mark.form not in HOLDERS:
            scale = max(scale, 0.32)
        colour = paint(mark.colour) if mark.colour else ""
        on_line = mark.form == "arrowhead" and mark.role != "given"  # so it is part of the line
        if on_line:
            colour = colour or PENCIL
        for spot in spots_of(self.plane, mark):
            stamp = Stamp(self.canvas, spot, scale, ink_of(mark), colour, _level(mark, scale))
            if mark.form == "triangle":
                stamp.angle = compass_angle(mark.way or "n")
            elif mark.way:
                stamp.angle = self.plane.heading(place, mark.way)
            if mark.form == "inequality" or (on_grid and mark.form not in HOLDERS and not on_line):
                self.canvas.circle(spot, 0.17, Pen(LINE + 0.5, WHITE))
            elif on_grid and not (mark.slot or on_line) and self._is_in_the_dark(place):
                radius = HOLDERS[mark.form][0] * scale + 0.06
                self.canvas.circle(spot, radius, Pen(LINE + 0.5, WHITE))
            elif mark.slot and place in self.shaped:
                paper = self.filled.get(place, WHITE)
                self.canvas.circle(spot, 0.18, Pen(SYMBOL + 0.58, paper))
            self._stamp(stamp, mark)

    def _is_in_the_dark(self, place: Place) -> bool:
        beside = self.board.cells_at_edge if place.kind == "edge" else self.board.cells_at_vertex
        return any(contrast(self.filled.get(cell, WHITE), "#000") < 100 for cell in beside[place])

    def _stamp(self, stamp: Stamp, mark: Mark) -> None:
        if mark.form == "ship":
            part = mark.items[0] if mark.items else "end" if len(mark.way) == 1 else "corner"
            symbols.ship(stamp, part)
        elif mark.form == "pips":
            symbols.pips(stamp, int(mark.items[0]))
        elif mark.form == "sketch":
            symbols.sketch(stamp, mark.items)
        elif mark.form in ("arrows", "spoke"):
            for way in mark.items:
                stamp.angle = self.plane.heading(mark.place, way)
                if mark.form == "arrows":
                    symbols.arrow(stamp, 0, 0.43, 0.17)
                elif (mark.place, mark.name) in self.circled:
                    rim = towards(stamp.at, stamp.angle, 0.36 * self.plane.room(mark.place))
                    self.canvas.circle(rim, 0.11, Pen(FLAGS, stamp.solid))
                else:
                    stamp.line((0, 0), (0.5, 0), width=4)
        else:
            SYMBOLS[mark.form](stamp)

    def _key_arrows(self) -> None:
        """Broad and grey, unlike any clue. They are drawn last, to stand clear of all else."""
        left, top = self.canvas.box[:2]
        for arrow in filter(None, (key_arrow(self.plane, x) for x in self.panel.key_lines)):
            x, y = arrow.target
            outline = [(x + b, top + a) if arrow.down else (left + a, y + b) for a, b in _KEY_ARROW]
            self.canvas.polygon(outline, Pen(FLAGS, "#888"))

    def _flags(self) -> None:
        glow = Pen(TINT, stroke=FLAG, width=14, opacity=0.35)
        ring = Pen(FLAGS + 1, stroke=FLAG, width=2.5)
        for a, b in sorted(self.panel.flagged_links):
            for trace in self.plane.route(a, b):
                self.canvas.line(trace, glow)
        for place in sorted(self.panel.flagged):
            if not (self.board.holds(place) or place.kind == "side"):
                continue
            if place.kind in ("cell", "side"):
                inside = "none" if place in self.filled else "#fdd"
                self.canvas.polygon(self.plane.outline(place, 0.82), Pen(TINT, inside, FLAG, 2))
            elif place.kind == "edge":
                for trace in self.plane.traces(place):
                    self.canvas.line(trace, glow)
            else:
                for spot in self.plane.spots(place):
                    self.canvas.circle(spot, 0.24, ring)


def _is_circle(mark: Mark) -> bool:
    return mark.kind == "symbol" and mark.form == "circle" and not mark.slot


def _level(mark: Mark, scale: float) -> float:
    """Smaller shapes lie on larger ones, and what stands on the grid's lines on them all."""
    if mark.slot or mark.place.kind in ("edge", "vertex"):
        base = SYMBOL + 0.6
    elif mark.form in RULINGS:
        return SYMBOL + (0.5 if mark.form == "spoke" else 0)
    elif mark.form != "dot" and scale > 1.3:
        return TINT + 0.5  # it reaches into the next cells, and must cover nothing there
    else:
        base = SYMBOL + 0.1
    radius = HOLDERS[mark.form][0] * scale if mark.form in HOLDERS else 0
    return base + round(0.24 - min(radius, 0.48) / 2, 2)
