"""A board of squares as text. Slots alternate between grid lines (even) and cells (odd)."""

from functools import cached_property
from itertools import pairwise

from pzc.compiler.model.values import Place
from pzc.grammar.width import display_width
from pzc.pictures.figures import is_jump
from pzc.pictures.key_arrows import key_arrow
from pzc.pictures.marks import Mark, Panel
from pzc.pictures.plane import Plane, Spot, Trace, towards
from pzc.pictures.terminal.boxes import DOUBLE, HEAVY, LIGHT, box
from pzc.pictures.terminal.tokens import Token, centred, is_traced, tokens

Slot = tuple[int, int]  # column, row
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def _slot(spot: Spot) -> Slot:
    return round(2 * spot[0]), round(2 * spot[1])


class SquarePicture:
    def __init__(self, panel: Panel, plane: Plane) -> None:
        self.panel = panel
        self.plane = plane
        self.board = panel.board
        self.arms: dict[Slot, list[int]] = {}
        self.tokens: dict[Slot, Token] = {}
        self.signs: dict[Slot, str] = {}  # in place of a box character
        self.flagged: set[Slot] = set()
        self.cells = {_slot(plane.centre(cell)) for cell in self.board.cells}
        self.ruled = panel.grid == "dots"  # whether the inner grid lines need rows of their own
        self.corners: dict[Slot, str] = {}

    def lines(self) -> list[str]:
        self._frame()
        for mark in self.panel.marks:
            self._stroke(mark)
        self._tokens()
        self._flags()
        self._key_arrows()
        used = self._used()
        if not used:
            return []
        xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*used))
        framed = {y for (_, y), arms in self.arms.items() if arms[1] or arms[3]}
        inner = range(min(y for _, y in self.cells) - 1, max(y for _, y in self.cells) + 2)
        spaced = self.ruled and not self._only_boxes(framed)
        rows = [y for y in ys if y % 2 or y in framed or (spaced and y in inner)]
        widths = self._widths(xs)
        return ["".join(self._piece((x, y), widths[x]) for x in xs).rstrip() for y in rows]

    def _used(self) -> list[Slot]:
        return [*self.cells, *self.arms, *self.tokens, *self.signs, *self.flagged]

    def _key_arrows(self) -> None:
        """Each stands in the first cell's slot that is beyond all else."""
        used = self._used()
        for arrow in filter(None, (key_arrow(self.plane, x) for x in self.panel.key_lines)):
            x, y = _slot(arrow.target)
            beyond = (min(slot[arrow.down] for slot in used) - 2) | 1
            self.signs[(x, beyond) if arrow.down else (beyond, y)] = "▼" if arrow.down else "▶"

    def _only_boxes(self, framed: set[int]) -> bool:
        """Whether the only lines are printed borders that run right across, as in equal boxes."""
        marks = self.panel.marks
        strokes = {(m.kind, m.role) for m in marks if m.kind in ("border", "link")}
        between = [
            slot
            for slot in [*self.tokens, *self.flagged, *self.corners, *self.signs]
            if slot[0] % 2 == 0 or slot[1] % 2 == 0
        ]
        across = all((x, y) in self.arms for x, _ in self.cells for y in framed)
        return (
            strokes == {("border", "given")}
            and across
            and not between
            and self.panel.grid != "dots"
        )

    def _frame(self) -> None:
        for edge, cells in self.board.cells_at_edge.items():
            traces = self.plane.traces(edge)
            for trace in traces if self.panel.grid != "dots" else ():
                if len(cells) == 1 or len(traces) > 1:
                    self._trace(trace, LIGHT)
        for vertex in self.board.vertex_set if self.panel.grid == "dots" else ():
            for spot in self.plane.spots(vertex):
                self.arms.setdefault(_slot(spot), [0, 0, 0, 0])
        for hole in self.plane.inner_holes if self.panel.grid == "dots" else ():
            self.signs[_slot(self.plane.centre(hole))] = "╳"

    def _trace(self, trace: Trace, weight: int) -> None:
        for (x, y), (x1, y1) in pairwise(map(_slot, trace)):
            step = ((x1 > x) - (x1 < x), (y1 > y) - (y1 < y))
            if step not in _STEPS:
                if not abs(x1 - x) == abs(y1 - y) == 2:
                    return
                at, sign = (x + step[0], y + step[1]), "╲" if step[0] == step[1] else "╱"
                self.signs[at] = sign if self.signs.get(at, sign) == sign else "╳"
                continue
            way = _STEPS.index(step)
            while (x, y) != (x1, y1):
                self._arm((x, y), way, weight)
                x, y = x + step[0], y + step[1]
                self._arm((x, y), (way + 2) % 4, weight)

    def _arm(self, slot: Slot, way: int, weight: int) -> None:
        arms = self.arms.setdefault(slot, [0, 0, 0, 0])
        arms[way] = max(arms[way], weight)

    def _stroke(self, mark: Mark) -> None:
        traces: list[Trace] = []
        if mark.kind == "border":
            traces = self.plane.traces(mark.place)
        elif is_traced(mark) and not is_jump(self.plane, *mark.places):
            traces = [t for a, b in pairwise(mark.places) for t in self.plane.route(a, b)]
        elif mark.kind == "bend":
            (x0, y0), (x1, y1) = (self.plane.centre(mark.places[i]) for i in (0, 2))
            rising = (x1 - x0) * (y1 - y0) < 0
            self.signs[_slot(self.plane.centre(mark.places[1]))] = "╱" if rising else "╲"
        found = mark.role != "given" and (mark.kind == "link" or self._has_walls)
        for trace in traces:
            self.ruled = True
            self._trace(trace, DOUBLE if mark.form == "double" else HEAVY if found else LIGHT)

    @cached_property
    def _has_walls(self) -> bool:
        """Found borders are heavy only when they must be told from printed ones."""
        return any(m.kind == "border" and m.role == "given" for m in self.panel.marks)

    def _slots(self, place: Place, rank: int = 0) -> list[Slot]:
        spots = self.plane.spots(place)
        return [_slot(towards(s, self.plane.outwards(place), rank) if rank else s) for s in spots]

    def _tokens(self) -> None:
        found = tokens(self.panel.marks)
        taken = {slot for place, _ in found if place.kind == "edge" for slot in self._slots(place)}
        for (place, rank), token in found.items():
            self.ruled |= place.kind in ("edge", "vertex")
            for x, y in self._slots(place, rank):
                self.tokens[x, y] = token
                if token.corner and place.kind == "cell" and (x, y - 1) not in taken:
                    self.corners[x, y - 1], self.ruled = token.corner, True
                elif token.corner:
                    self.tokens[x, y] = token._replace(text=f"({token.corner}){token.text}")

    def _flags(self) -> None:
        marks = self.panel.marks
        walls = {m.place for m in marks if m.kind == "border" and m.role != "given"}
        links = {m.places for m in marks if m.kind == "link"}
        crossed = {m.key for m in marks if m.kind == "link"}
        doubled = any(m.form == "double" for m in marks if m.kind == "link")  # so ═ is taken
        for place in self.panel.flagged:
            if not (place.kind == "side" or self.board.holds(place)):
                continue
            self.ruled |= place.kind in ("edge", "vertex")
            for x, y in self._slots(place):
                if place.kind != "edge" or (x, y) in self.tokens or doubled:
                    self.flagged.add((x, y))
                elif place in walls or place in crossed:
                    self.signs[x, y] = "═" if (x % 2 == 1) == (place in walls) else "║"
                else:
                    self.signs[x, y] = "x"
        for a, b in self.panel.flagged_links:
            self.ruled = True
            for trace in self.plane.route(a, b):
                (x0, y0), (x1, y1) = _slot(trace[0]), _slot(trace[-1])
                rims = [slot for slot in ((x0, y0), (x1, y1)) if sum(slot) % 2]
                slot = rims[0] if rims else ((x0 + x1) // 2, (y0 + y1) // 2)
                sign = "═" if y0 == y1 else "║" if x0 == x1 else "#"
                self.signs[slot] = sign if (a, b) in links else "x"

    def _widths(self, xs: range) -> dict[int, int]:
        widths = {x: 3 if x % 2 else 1 for x in xs}
        for slot, token in self.tokens.items():
            needed = token.width + 2 * (slot in self.flagged)
            widths[slot[0]] = max(widths[slot[0]], needed)
        for x, _ in self.flagged:
            widths[x] = max(widths[x], 3)
        for (x, _), text in self.corners.items():
            widths[x] = max(widths[x], display_width(text))
        widest = max(widths[x] for x in xs if x % 2)
        if widest <= 5:
            widths |= {x: widest for x in xs if x % 2}
        if not self.ruled:
            # Neighbours need no gap while their texts leave one.
            crowded = any(token.width > 2 for token in self.tokens.values())
            framed = {x for (x, _), arms in self.arms.items() if arms[0] or arms[2]}
            widths |= {x: 0 for x in xs if x % 2 == 0 and x not in framed and not crowded}
        return widths

    def _piece(self, slot: Slot, width: int) -> str:
        if not width:
            return ""
        token = self.tokens.get(slot, Token())
        north, east, south, west = arms = self.arms.get(slot, [0, 0, 0, 0])
        # Where a line runs right across a filled cell, the fill still shows on its left.
        left = box(0, west, 0, west) if west and not (east and token.under != " ") else token.under
        right = box(0, east, 0, east) if east else token.ground
        text = token.text or self.signs.get(slot, "")
        if text == "═":
            left = right = text
        if not text and any(arms):
            text = box(north, east, south, west)
        elif not text and token.ground != " ":
            text = token.ground
        elif not text and (slot in self.arms or (slot in self.cells and self.panel.grid != "dots")):
            text = "·"
        if slot in self.corners:
            corner = self.corners[slot]
            if north or south:
                corner += text if display_width(corner) < width else ""
            return corner + right * (width - display_width(corner))
        if slot in self.flagged:
            text = f"[{text or ' '}]"
        return centred(text, width, left, right)
