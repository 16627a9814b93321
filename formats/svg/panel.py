"""Draws one board with its marks."""

import math
from itertools import pairwise

from pzc.compiler.values import Place
from pzc.formats.looks import paint
from pzc.formats.marks import Mark, Panel
from pzc.formats.plane import Plane, Spot, Trace, angle_between, between, compass_angle, towards
from pzc.formats.svg import symbols
from pzc.formats.svg.canvas import UNIT, Canvas, Pen, text_width
from pzc.formats.svg.symbols import SYMBOLS, WHITE, Stamp

INKS = {"given": "#000", "answer": "#15a", "shown": "#789"}
FLAG = "#e22"
TEXT_SIZE = 25
# Levels, from the paper up.
GROUND, TINT, FIGURE, GRID, BORDER, LINE, SYMBOL, FLAGS = range(8)
_WIDE = ("band", "thermometer")
_WORD_SIZE = 13  # of a word outside the board that is too long for one cell
_LIST_SPOTS = {
    2: ((-0.19, -0.18), (0.19, 0.18)),
    3: ((-0.24, -0.19), (0.24, -0.19), (0, 0.22)),
    4: ((0, -0.26), (-0.28, 0), (0.28, 0), (0, 0.26)),
}


class PanelDrawing:
    def __init__(self, canvas: Canvas, panel: Panel) -> None:
        self.canvas = canvas
        self.panel = panel
        self.board = panel.board
        self.plane = Plane(panel.board)
        self.bent = {mark.places[1] for mark in panel.marks if mark.kind == "bend"}
        self.filled = {mark.place: mark.colour for mark in panel.marks if mark.kind == "fill"}
        self.shaped = {m.place for m in panel.marks if m.kind == "symbol" and not m.slot}
        self.written = {m.place for m in panel.marks if m.kind in ("text", "list") and not m.slot}
        self.cornered = {m.place for m in panel.marks if m.kind == "text" and m.slot == "nw"}
        self.caged = {p for m in panel.marks if m.kind == "cage" for p in m.places}
        lines = [m for m in panel.marks if m.kind == "path" and m.form not in _WIDE]
        self.crossed = {p for m in lines for p in m.places}
        self.travelled = {p for m in lines if m.role != "given" for p in m.places}
        self.circled = {(m.place, m.name) for m in panel.marks if _is_circle(m)}
        self.stacked = {(m.place, m.rank) for m in panel.marks if m.rank}

    def draw(self) -> None:
        if self.plane.tiled:
            self._grid()
        else:
            self._graph()
        for mark in self.panel.marks:
            getattr(self, "_" + mark.kind)(mark)
        self._outer_corner()
        self._flags()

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
        if len(self.board.cells_at_edge[edge]) == 1:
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
            for place in (Place(-1, -1, "oe"), *margin):
                if place not in self.filled:
                    self._fill(Mark("fill", (place,), colour="black"))
            across, down = self.board.width, self.board.height
            frame = [(-1.0, -1.0), (across, -1.0), (across, down), (-1.0, down)]
            self.canvas.polygon(frame, Pen(BORDER, stroke="#000", width=3, sharp=True))

    def _ink(self, mark: Mark) -> str:
        return WHITE if mark.inverse else INKS[mark.role]

    def _colour(self, mark: Mark) -> str:
        return paint(mark.colour) if mark.colour else self._ink(mark)

    def _spots(self, mark: Mark, reach: float = 0.3) -> Trace:
        spots = self.plane.spots(mark.place)
        if mark.rank:
            spots = [towards(spots[0], self.plane.outwards(mark.place), 0.75 * mark.rank)]
        if not mark.slot:
            return spots
        room = self.plane.room(mark.place) * (1 if self.plane.square else 0.8)
        reach *= room * (math.sqrt(2) if len(mark.slot) == 2 else 1)
        return [towards(spot, compass_angle(mark.slot), reach) for spot in spots]

    def _outline(self, place: Place, share: float, centre: Spot | None = None) -> Trace:
        x, y = centre = centre or self.plane.centre(place)
        box = [(x - 0.5, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y + 0.5), (x - 0.5, y + 0.5)]
        return [between(centre, spot, share) for spot in self.plane.polygons.get(place, box)]

    def _fill(self, mark: Mark) -> None:
        pen = Pen(GROUND + (mark.size < 1) / 2, paint(mark.colour, ground=True))
        if mark.place.kind == "side":
            pen = pen._replace(stroke="#888")
        share = mark.size * (1 if mark.place.kind in ("cell", "side") else 0.35)
        for spot in self._spots(mark):
            self.canvas.polygon(self._outline(mark.place, share, spot), pen)

    def _symbol(self, mark: Mark) -> None:
        place = mark.place
        scale = mark.size * self.plane.room(place) * (0.4 if mark.slot else 1)
        if place.kind in ("edge", "vertex") and mark.form not in ("dot", "inequality", "arrow"):
            scale *= 0.8 if place in self.written else 0.5
        colour = paint(mark.colour) if mark.colour else ""
        level = SYMBOL + (0.2 if mark.role != "given" else 0.4) + (scale < 0.7) / 2
        level += 0.1 if mark.form.startswith("arrow") else 0
        for spot in self._spots(mark):
            stamp = Stamp(self.canvas, spot, scale, self._ink(mark), colour, level)
            if mark.form == "triangle":
                stamp.angle = compass_angle(mark.way or "n")
            elif mark.way:
                stamp.angle = self.plane.heading(place, mark.way)
            if mark.form == "inequality":
                self.canvas.circle(spot, 0.17, Pen(LINE + 0.5, WHITE))
            self._stamp(stamp, mark)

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

    def _text(self, mark: Mark) -> None:
        place, room = mark.place, self.plane.room(mark.place)
        size, fits = TEXT_SIZE * mark.size * room, 0.86 * room
        if mark.slot:
            fits = 0.9 if mark.slot == "nw" else 0.5
        elif place.kind in ("edge", "vertex"):
            size *= 0.62
        elif place in self.shaped or not self.plane.tiled:
            size, fits = size * 0.88, 0.6 * room
        elif mark.way or self.cornered:
            size, fits = size * 0.85, (0.62 if mark.way else 0.86) * room
        size = max(6.0, min(size, size * fits / max(text_width(mark.form, size), 0.01)))
        if size < _WORD_SIZE and self._has_open_margin(mark):
            self._word_outside(mark)
            return
        width = text_width(mark.form, size)
        reach = 0.22 if place in self.shaped and len(mark.slot) == 2 else 0.29
        for x, y in self._spots(mark, reach):
            if mark.slot in ("nw", "sw", "ne", "se") and width > 0.3 and reach > 0.22:
                x += (width - 0.3) / 2 * (1 if "w" in mark.slot else -1)
            if mark.way:
                x, y = self._aim((x, y), mark, size / TEXT_SIZE / 0.85, width)
            if place not in self.shaped:
                self._clear((x, y), mark, width, size / UNIT * 0.8)
            y += 0.05 if place in self.cornered and not mark.slot else 0
            self.canvas.text((x, y), mark.form, size, self._colour(mark))

    def _has_open_margin(self, mark: Mark) -> bool:
        place = mark.place
        bare = not (mark.slot or mark.way or place in self.shaped or place in self.filled)
        last = (place, mark.rank + 1) not in self.stacked
        beyond = not (0 <= place.row < self.board.height and 0 <= place.column < self.board.width)
        return (
            self.plane.square
            and place.kind == "side"
            and mark.size >= 1
            and bare
            and last
            and beyond
        )

    def _word_outside(self, mark: Mark) -> None:
        """It runs outwards beside a row, and is broken at its hyphens beside a column."""
        (x, y), angle = self._spots(mark)[0], self.plane.outwards(mark.place)
        if abs(math.cos(angle)) > 0.5:
            x += math.cos(angle) * (text_width(mark.form, _WORD_SIZE) / 2 - 0.3)
            self.canvas.text((x, y), mark.form, _WORD_SIZE, self._colour(mark))
            return
        lines = mark.form.replace("-", "-\n").split("\n")
        size = max(6.0, min(_WORD_SIZE, 0.86 / max(text_width(line, 1) for line in lines)))
        pitch = 1.1 * size / UNIT
        y -= pitch * (len(lines) - 1) if math.sin(angle) < 0 else 0
        for i, line in enumerate(lines):
            self.canvas.text((x, y + i * pitch), line, size, self._colour(mark))

    def _clear(self, spot: Spot, mark: Mark, width: float, height: float) -> None:
        """Bare ground behind a text that lines would strike through."""
        on_grid = mark.place.kind in ("edge", "vertex")
        lined = self.crossed if mark.role == "given" else self.travelled
        struck = mark.place in lined and not mark.slot
        paper = paint(self.filled.get(mark.place, "white"), ground=True)
        if mark.slot and mark.place in self.caged:
            (x, y), across, down = spot, width / 2, height / 2
            box = [(x + i * across, y + j * down) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
            self.canvas.polygon(box, Pen(GRID + 0.5, paper))
        elif on_grid or struck:
            self.canvas.circle(spot, max(width, height) / 2 + 0.06, Pen(LINE + 0.5, paper))

    def _aim(self, spot: Spot, mark: Mark, scale: float, width: float) -> Spot:
        """Draws the arrow of an aimed text, and says where the text goes."""
        angle = self.plane.heading(mark.place, mark.way)
        if abs(math.sin(angle)) < 0.3:
            shift, back, length = (0.0, -0.29 * scale), (0.0, 0.1 * scale), 0.28
        elif abs(math.cos(angle)) < 0.3:
            shift, back, length = (min(0.33, width / 2 + 0.07), 0.0), (-0.1 * scale, 0.0), 0.28
        else:
            shift, back = towards((0, 0), angle, 0.42 * scale), towards((0, 0), angle, -0.1 * scale)
            length = 0.16
        at = (spot[0] + shift[0], spot[1] + shift[1])
        stamp = Stamp(self.canvas, at, max(scale, 0.6), self._colour(mark), "", SYMBOL + 0.9)
        stamp.angle = angle
        symbols.arrow(stamp, -length, length, 0.17)
        return spot[0] + back[0], spot[1] + back[1]

    def _list(self, mark: Mark) -> None:
        count = len(mark.items)
        columns = math.ceil(math.sqrt(count))
        rows, pitch = math.ceil(count / columns), 0.86 / columns
        grid = [
            ((i % columns - (columns - 1) / 2) * pitch, (i // columns - (rows - 1) / 2) * pitch)
            for i in range(count)
        ]
        room = self.plane.room(mark.place) * mark.size * (0.75 if mark.place in self.shaped else 1)
        size = {2: 19, 3: 16, 4: 15}.get(count, 36 / columns) * room
        widest = max(text_width(item, size) for item in mark.items)
        size = max(5.0, size * min(1, pitch * room / max(widest, 0.01)))
        for x, y in self._spots(mark):
            if mark.place.kind in ("edge", "vertex") and mark.place not in self.shaped:
                self.canvas.circle((x, y), 0.4, Pen(LINE + 0.5, WHITE))
            for item, (dx, dy) in zip(mark.items, _LIST_SPOTS.get(count, grid)):
                self.canvas.text((x + dx * room, y + dy * room), item, size, self._colour(mark))

    def _border(self, mark: Mark) -> None:
        level = BORDER + (0.2 if mark.role == "given" else 0.1)
        dashes = "5 4" if mark.form == "dashed" else ""
        pen = Pen(level, "none", self._colour(mark), 3 * mark.size, dashes, self.plane.square)
        if mark.role != "given":
            pen = pen._replace(level=BORDER - 0.1)
        for trace in self.plane.traces(mark.place):
            self.canvas.line(trace, pen)

    def _path_pen(self, mark: Mark) -> Pen:
        if mark.form == "line" and mark.role != "given":
            return Pen(LINE, stroke=self._colour(mark), width=4 * mark.size)
        width, usual = {
            "band": (22, "light"),
            "thermometer": (11, "light"),
            "line": (4, "dark"),
        }.get(mark.form, (2, "grey"))
        colour = paint(mark.colour or usual, ground=mark.form == "band")
        return Pen(FIGURE - width / 100, stroke=colour, width=width * mark.size)

    def _path(self, mark: Mark) -> None:
        pen, places = self._path_pen(mark), mark.places
        start = self.plane.centre(places[0])
        traces = []
        for a, b in pairwise(places):
            route = [list(trace) for trace in self.plane.route(a, b)]
            if a in self.bent:
                route[0][0] = self._short_of(a, b)
            if b in self.bent:
                route[-1][-1] = self._short_of(b, a)
            traces += route
        if mark.form == "thermometer":
            self.canvas.circle(start, 0.36, Pen(pen.level, pen.stroke))
        if mark.form == "arrow":
            self.canvas.circle(start, 0.39, pen._replace(level=pen.level + 0.5, fill=WHITE))
        if mark.form in ("arrow", "pointer") and traces:
            angle = angle_between(traces[-1][-2], traces[-1][-1])
            tip = traces[-1][-1] = towards(traces[-1][-1], angle, 0.1)
            traces.append([towards(tip, angle + 2.5, 0.24), tip, towards(tip, angle - 2.5, 0.24)])
        for trace in traces or [[start, start]]:
            self.canvas.line(trace, pen)

    def _short_of(self, place: Place, other: Place) -> Spot:
        centre = self.plane.centre(place)
        ahead = self.plane.route(place, other)[0][1] if place.kind == "cell" else None
        return towards(centre, angle_between(centre, ahead or self.plane.centre(other)), 0.4)

    def _bend(self, mark: Mark) -> None:
        a, place, b = mark.places
        start, end = self._short_of(place, a), self._short_of(place, b)
        self.canvas.curve(start, self.plane.centre(place), end, self._path_pen(mark))

    def _cage(self, mark: Mark) -> None:
        pen = Pen(GRID, stroke=self._colour(mark), dashes="3 2")
        cells = set(mark.places) & self.board.cell_set
        if not self.plane.tiled:
            for cell in sorted(cells):
                self.canvas.circle(self.plane.centre(cell), 0.46, pen)
            return
        rim = [
            self.plane.sides[cell, edge]
            for cell in sorted(cells)
            for edge in self.board.sides[cell]
            if len(cells.intersection(self.board.cells_at_edge[edge])) == 1
        ]
        gap = 0.08 if self.plane.clockwise else -0.08
        for trace in _inset([pair for side in rim for pair in pairwise(side)], gap):
            self.canvas.line(trace, pen)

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
                self.canvas.polygon(self._outline(place, 0.82), Pen(TINT, inside, FLAG, 2))
            elif place.kind == "edge":
                for trace in self.plane.traces(place):
                    self.canvas.line(trace, glow)
            else:
                for spot in self.plane.spots(place):
                    self.canvas.circle(spot, 0.24, ring)


def _is_circle(mark: Mark) -> bool:
    return mark.kind == "symbol" and mark.form == "circle" and not mark.slot


def _inset(segments: list[tuple[Spot, Spot]], gap: float) -> list[Trace]:
    """The segments of an outline, moved to their right and still meeting at the corners."""
    angles = [angle_between(a, b) for a, b in segments]

    def moved(spot: Spot, own: float, meeting: list[float]) -> Spot:
        turns = [math.remainder(other - own, math.tau) for other in meeting]
        turn = min(turns, key=abs, default=0.0) if len(turns) == 1 else 0.0
        return towards(spot, own + turn / 2 + math.pi / 2, gap / max(0.3, math.cos(turn / 2)))

    traces = []
    for (a, b), own in zip(segments, angles):
        before = [x for (_, end), x in zip(segments, angles) if math.dist(end, a) < 0.01]
        after = [x for (start, _), x in zip(segments, angles) if math.dist(start, b) < 0.01]
        traces.append([moved(a, own, before), moved(b, own, after)])
    return traces
