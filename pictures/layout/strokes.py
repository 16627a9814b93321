"""Draws the marks that run from place to place: borders, lines and cages."""

import math
from itertools import pairwise

from pzc.compiler.model.values import Place
from pzc.pictures.colours import contrast, is_dark, paint
from pzc.pictures.figures import detour, is_jump
from pzc.pictures.layout.canvas import Canvas, Pen
from pzc.pictures.layout.inks import BORDER, FIGURE, GRID, LINE, SYMBOL, WHITE, colour_of
from pzc.pictures.layout.metrics import UNIT
from pzc.pictures.likeness import printed_colour
from pzc.pictures.marks import Mark, Panel
from pzc.pictures.plane import Plane, Spot, Trace, angle_between, between, towards

_WIDTHS = {"band": 22, "thermometer": 11, "line": 4, "straight": 3, "double": 3}
_BESIDE_LINES = "#142"
_LANES = 0.72  # how much of a cell the tracks through it may take
_DOUBLE = 0.11  # from the middle of a double line to each of its strokes
_ASKEW = (0.924, 0.383)  # tracks are counted this way, along which no step runs


class Strokes:
    def __init__(self, canvas: Canvas, panel: Panel, plane: Plane, grounds: dict[Place, str]):
        """`grounds` has the paint of each filled place."""
        self.canvas = canvas
        self.board = panel.board
        self.plane = plane
        self.grounds = grounds
        self.is_piece = panel.offset is not None
        # An answer's borders differ from its lines in ink and in weight, and lie on top of them.
        self.has_lines = any(m.kind == "link" and m.role != "given" for m in panel.marks)
        self.bent = {mark.places[1] for mark in panel.marks if mark.kind == "bend"}
        self.shaped = {m.place for m in panel.marks if m.kind == "symbol" and not m.slot}
        # A pill is opaque, so over a fill or any line but a `pointer`'s start it is only outlined.
        paths = (mark for mark in panel.marks if mark.kind == "path")
        self.hideable = {*grounds, *(p for m in paths for p in m.places[m.form == "pointer" :])}

    def _is_lost(self, ink: str, places: tuple[Place, ...], least: int = 100) -> bool:
        return any(contrast(ink, self.grounds[p]) < least for p in places if p in self.grounds)

    def border(self, mark: Mark) -> None:
        printed = mark.role == "given"
        level = BORDER + (0.2 if printed else -0.1) - mark.track * (0.11 if printed else 0.1)
        ink = colour_of(mark)
        width = max(3 * mark.size, 2) + 6 * mark.track
        if self.has_lines and not (printed or mark.colour or mark.track):
            level, ink, width = LINE + 0.1, _BESIDE_LINES, max(width - 0.5, 2)
        pen = Pen(level, "none", ink, width, "5 4" * (mark.form == "dashed"), self.plane.square)
        cells = self.board.cells_at_edge[mark.place]
        lost = (len(cells) == 2 or mark.track) and self._is_lost(ink, cells)
        if not printed:  # beside a pale cell, the edge of the shading shows it
            lost = all(is_dark(self.grounds.get(cell, WHITE), True) for cell in cells)
        for trace in self.plane.traces(mark.place):
            self.canvas.line(trace, pen)
            if lost and mark.name:  # a frame, which has none, may merge with a black cell
                self.canvas.line(trace, Pen(GRID + 0.1, "none", _casing(ink), width + 4))

    def _pen(self, mark: Mark) -> Pen:
        most = _LANES * UNIT / mark.tracks - 3 if mark.tracks > 1 else UNIT
        width = min(max(_WIDTHS.get(mark.form, 2) * mark.size, 2), most)
        if mark.form in ("line", "straight", "double") and mark.role != "given":
            ink, width = colour_of(mark), min(width + 1.5 * (mark.form == "line"), most)
            return Pen(LINE + mark.track / 100, stroke=ink, width=width)
        ink = paint(printed_colour(mark), ground=mark.form == "band")
        return Pen(FIGURE + mark.track / 10 - width / 1000, stroke=ink, width=width)

    def _line(self, trace: Trace, pen: Pen, mark: Mark) -> None:
        """With an edge, if the ground or another line would swallow it."""
        self.canvas.line(trace, pen)
        if mark.role == "given" and self._is_lost(pen.stroke, mark.places, 64):
            edge = Pen(pen.level - 0.04, stroke=_casing(pen.stroke), width=pen.width + 3)
            self.canvas.line(trace, edge)

    def path(self, mark: Mark) -> None:
        pen, places = self._pen(mark), mark.places
        if mark.form == "straight":
            trace = [self.plane.centre(place) for place in places]
            self._line(self._on_track([trace], mark)[0], pen, mark)
            return
        steps = [(is_jump(self.plane, a, b), a, b) for a, b in pairwise(places)]
        routes = [(jump, trace) for jump, a, b in steps for trace in self._route(a, b, jump)]
        start = self.plane.centre(places[0])
        traces = [trace for _, trace in routes] or [[start, start]]
        traces = self._on_track(traces, mark)
        if mark.form == "double":
            for trace in _shifted(traces, -_DOUBLE) + _shifted(traces, _DOUBLE):
                self._line(trace, pen, mark)
            return
        if mark.form in ("arrow", "pointer") and routes:
            self._head(traces[-1], pen, mark)
        dashed = pen._replace(level=max(pen.level, LINE - 0.2), width=2.5, dashes="4 3")
        for (jump, _), trace in zip(routes or [(False, [])], traces):
            self._line(trace, dashed if jump else pen, mark)
        if any(jump for jump, _, _ in steps):  # dots tell the members from the cells passed by
            for place in places:
                radius = max(0.12, pen.width / UNIT / 2 + 0.03)
                self.canvas.circle(self.plane.centre(place), radius, Pen(pen.level, pen.stroke))
        self._bulb(traces[0][0], pen, mark)

    def _on_track(self, traces: list[Trace], mark: Mark) -> list[Trace]:
        if mark.tracks == 1:
            return traces
        return _shifted(traces, (mark.track - (mark.tracks - 1) / 2) * _LANES / mark.tracks)

    def _route(self, a: Place, b: Place, jump: bool) -> list[Trace]:
        if jump:
            return [detour(self.plane, a, b)]
        route = [list(trace) for trace in self.plane.route(a, b)]
        if self.is_piece and "side" in (a.kind, b.kind):  # the next piece draws the other half
            route[0][0 if a.kind == "side" else -1] = between(route[0][0], route[0][-1])
        if a in self.bent:
            route[0][0] = self._short_of(a, b)
        if b in self.bent:
            route[-1][-1] = self._short_of(b, a)
        return route

    def _bulb(self, start: Spot, pen: Pen, mark: Mark) -> None:
        share = (1.0, 0.8, 0.6)[mark.tracks - 1]
        if mark.form == "thermometer":
            edge = _casing(pen.stroke) if self._is_lost(pen.stroke, mark.places, 64) else ""
            edge = edge or WHITE * (mark.tracks > 1)
            self.canvas.circle(start, 0.36 * share, Pen(pen.level - 0.02, pen.stroke, edge, 1.5))
        if mark.form == "arrow":
            # On a fill it is left open, so that the fill and a white text on it still show.
            inside = self.grounds.get(mark.place, WHITE) if mark.tracks == 1 else "none"
            self.canvas.circle(start, 0.39 * share, pen._replace(level=FIGURE + 0.5, fill=inside))

    def _head(self, trace: Trace, pen: Pen, mark: Mark) -> None:
        angle = angle_between(trace[-2], trace[-1])
        tip = trace[-1] = towards(trace[-1], angle, 0.1)
        head = [towards(tip, angle + 2.5, 0.24), tip, towards(tip, angle - 2.5, 0.24)]
        covered = mark.places[-1] in self.shaped
        self._line(head, pen._replace(level=SYMBOL + 0.55) if covered else pen, mark)

    def _short_of(self, place: Place, other: Place) -> Spot:
        centre = self.plane.centre(place)
        ahead = self.plane.route(place, other)[0][1] if place.kind == "cell" else None
        return towards(centre, angle_between(centre, ahead or self.plane.centre(other)), 0.4)

    def bend(self, mark: Mark) -> None:
        a, place, b = mark.places
        start, end = self._short_of(place, a), self._short_of(place, b)
        self.canvas.curve(start, self.plane.centre(place), end, self._pen(mark))

    def _pill(self, mark: Mark) -> None:
        """A wide line with a hollow core. It is as wide as an arrow's circle, and at its level."""
        start = self.plane.centre(mark.place)
        traces = [t for a, b in pairwise(mark.places) for t in self.plane.route(a, b)]
        width = 0.78 * UNIT
        for trace in traces or [[start, start]]:
            self.canvas.line(trace, Pen(FIGURE + 0.5, stroke=colour_of(mark), width=width + 2))
            self.canvas.line(trace, Pen(FIGURE + 0.51, stroke=WHITE, width=width - 2))

    def cage(self, mark: Mark) -> None:
        if mark.form == "pill" and mark.tracks == 1 and self.hideable.isdisjoint(mark.places):
            self._pill(mark)
            return
        ink = colour_of(mark)
        dashed = mark.form == "dashed"
        pen = Pen(GRID, "none", ink, 1 if dashed else 2, "3 2" * dashed)
        gap = 0.08 + 0.09 * mark.track
        if not self.plane.tiled:
            for cell in mark.places:
                self.canvas.circle(self.plane.centre(cell), 0.38 + gap, pen)
            return
        lost = self._is_lost(ink, mark.places)
        for trace in _inset(self._rim(mark.places), gap if self.plane.clockwise else -gap):
            self.canvas.line(trace, pen)
            if lost:
                self.canvas.line(trace, Pen(GRID - 0.1, "none", _casing(ink), pen.width + 1.5))

    def _rim(self, places: tuple[Place, ...]) -> list[tuple[Spot, Spot]]:
        """The segments of the outline, which on a square board takes in outside positions."""
        board, cells = self.board, set(places) & self.board.cell_set
        if self.plane.square and any(place.kind == "side" for place in places):
            boxes = (self.plane.outline(place) for place in places)
            sides = [side for box in boxes for side in pairwise(box + box[:1])]
            inner = {(b, a) for a, b in sides}
            return [side for side in sides if side not in inner]
        return [
            segment
            for cell in sorted(cells)
            for edge in board.sides[cell]
            if len(cells.intersection(board.cells_at_edge[edge])) == 1
            for segment in pairwise(self.plane.sides[cell, edge])
        ]


def _casing(ink: str) -> str:
    return WHITE if contrast(ink, WHITE) > 110 else "#777"


def _key(spot: Spot) -> Spot:
    return round(spot[0], 2), round(spot[1], 2)


def _shifted(traces: list[Trace], distance: float) -> list[Trace]:
    """Each segment moved sideways. One that is shared moves the same way whichever way it runs."""
    normals: dict[Spot, list[Spot]] = {}
    for a, b in (pair for trace in traces for pair in pairwise(trace)):
        x, y = towards((0, 0), angle_between(a, b) + math.pi / 2, 1)
        sign = 1 if x * _ASKEW[0] + y * _ASKEW[1] > 0 else -1
        for end in (a, b):
            normals.setdefault(_key(end), []).append((sign * x, sign * y))

    def moved(spot: Spot) -> Spot:
        (ax, ay), (bx, by) = normals[_key(spot)][0], normals[_key(spot)][-1]
        reach = distance / max(1 + ax * bx + ay * by, 0.6)
        return spot[0] + (ax + bx) * reach, spot[1] + (ay + by) * reach

    return [list(map(moved, trace)) for trace in traces]


def _inset(segments: list[tuple[Spot, Spot]], gap: float) -> list[Trace]:
    """The segments of an outline, moved to their right and still meeting at the corners."""
    arriving: dict[Spot, list[float]] = {}
    leaving: dict[Spot, list[float]] = {}
    for a, b in segments:
        leaving.setdefault(_key(a), []).append(angle_between(a, b))
        arriving.setdefault(_key(b), []).append(angle_between(a, b))

    def moved(spot: Spot, own: float, meeting: dict[Spot, list[float]]) -> Spot:
        others = meeting.get(_key(spot), [])
        turn = math.remainder(others[0] - own, math.tau) if len(others) == 1 else 0.0
        return towards(spot, own + turn / 2 + math.pi / 2, gap / max(0.3, math.cos(turn / 2)))

    return [
        [moved(a, angle_between(a, b), arriving), moved(b, angle_between(a, b), leaving)]
        for a, b in segments
    ]
