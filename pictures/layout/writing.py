"""Draws the marks that are written: texts and lists."""

import math

from pzc.compiler.model.values import Place
from pzc.pictures.crowding import HOLDERS
from pzc.pictures.layout import symbols
from pzc.pictures.layout.canvas import Canvas, Pen
from pzc.pictures.layout.inks import GRID, LINE, SYMBOL, WHITE, colour_of, spots_of
from pzc.pictures.layout.margins import WORD_SIZE, word_spots
from pzc.pictures.layout.metrics import UNIT, text_width
from pzc.pictures.marks import Entry, Mark, Panel
from pzc.pictures.plane import Plane, SpacedPlane, Spot, towards
from pzc.pictures.styles import SMALL

TEXT_SIZE = 25
_LEAST_SIZE = 6.5
_CORNER_SIZE = 12  # at most, so that it clears both the cell's sides and a digit in its centre
_CORNER = 0.41  # from the centre to where such a text begins
_WIDE = ("band", "thermometer")
_WORD_SIZE = 13  # of a word outside the board that is too long for one cell
_LONGEST_WORD = 40
_LIST_SPOTS = {
    2: ((-0.19, -0.18), (0.19, 0.18)),
    3: ((-0.24, -0.19), (0.24, -0.19), (0, 0.22)),
    4: ((0, -0.26), (-0.28, 0), (0.28, 0), (0, 0.26)),
}


class Writing:
    """What is too long for its place is drawn as "…", and added to `unfitted`."""

    def __init__(self, canvas: Canvas, panel: Panel, plane: Plane, grounds: dict[Place, str]):
        self.canvas = canvas
        self.board = panel.board
        self.plane = plane
        self.grounds = grounds
        self.unfitted: set[Entry] = set()
        marks = panel.marks
        central = [m for m in marks if m.kind == "symbol" and not m.slot]
        self.shaped = {m.place for m in central}
        self.struck = {m.place for m in central if m.form in ("half", "slash", "spoke", "bar")}
        self.struck -= {m.place for m in central if m.form in HOLDERS}
        self.slots = {(m.place, m.rank, m.slot) for m in marks if m.slot}
        self.slotted = {m.place for m in marks if m.slot}
        self.spaced = isinstance(plane, SpacedPlane)
        self.word_spots = word_spots(plane, panel)
        # All the digits of a board keep one size, which leaves room for what is written near any.
        texts = [m for m in marks if m.kind == "text"]
        self.crowded = any(m.slot == "nw" or (_is_on_a_line(m) and not self.spaced) for m in texts)
        self.overhung = {m.place._replace(part="c") for m in texts if m.place.part == "eh"}
        self.caged = {p for m in marks if m.kind == "cage" for p in m.places}
        lines = [m for m in marks if m.kind in ("path", "link")]
        self.banded = {p for m in lines if m.form in _WIDE for p in m.places}
        lines = [m for m in lines if m.form not in _WIDE]
        self.crossed = {p for m in lines for p in m.places}
        self.travelled = {p for m in lines if m.role != "given" for p in m.places}
        self.stacked = {(m.place, m.rank) for m in marks if m.rank}

    def _fit(self, mark: Mark) -> float:
        """The size of the text, in pixels."""
        place, room = mark.place, self.plane.room(mark.place)
        size, fits = TEXT_SIZE * mark.size * room, 0.88 * room
        if mark.slot:
            fits = self._slot_width(mark) - 0.2 * bool(mark.way)
            if self._is_cornered(mark):
                size, fits = min(size, _CORNER_SIZE), min(fits, 2 * _CORNER)
        elif place.kind in ("edge", "vertex") and not self._aims_in_from_a_corner(mark):
            size, fits = size * 0.62, 0.56 if place in self.shaped else fits
            fits = 0.35 if self.spaced else fits
        elif place in self.shaped or not self.plane.tiled:
            size, fits = (
                size * (0.72 if self.crowded and place in self.struck else 0.88),
                0.66 * room * min(1, mark.size + 0.2),
            )
        elif mark.way:
            size, fits = size * (0.66 if place in self.slotted else 0.85), 0.66 * room
        elif place.kind == "cell" and self.crowded:
            size, fits = size * 0.72, fits * 0.8
        elif place.kind != "cell" and not self.spaced:
            fits = 0.8 if mark.form.isdigit() else fits  # or neighbours would read as one number
        if self._is_stacked_sideways(mark):
            fits = min(fits, 0.68)
        return min(max(size, _LEAST_SIZE), 45, fits / max(text_width(mark.form, 1), 1e-4))

    def _is_cornered(self, mark: Mark) -> bool:
        """Whether it is a small text in the top left of a square cell, as a cage's total is."""
        is_small = mark.size <= SMALL and not mark.way and mark.place not in self.shaped
        return mark.slot == "nw" and is_small and self.plane.square and not self.spaced

    def _aims_in_from_a_corner(self, mark: Mark) -> bool:
        """Such a text stands outside, in line with the diagonal, as it would at a side."""
        place, board = mark.place, self.board
        if not (self.plane.square and place.kind == "vertex" and len(mark.way) == 2):
            return False
        corner = (board.height * (mark.way[0] == "n"), board.width * (mark.way[1] == "w"))
        return (place.row, place.column) == corner and place not in self.shaped

    def _slot_width(self, mark: Mark) -> float:
        row = next(r for r in (("nw", "n", "ne"), ("w", "e"), ("sw", "s", "se")) if mark.slot in r)
        sharing = sum((mark.place, mark.rank, slot) in self.slots for slot in row)
        if sharing > 1:
            return 0.46 if sharing == 2 else 0.3
        return 0.9 if len(mark.slot) == 2 and (mark.slot == "nw" or len(mark.form) > 3) else 0.56

    def _is_stacked_sideways(self, mark: Mark) -> bool:
        stacked = mark.rank or (mark.place, 1) in self.stacked
        return bool(stacked) and abs(math.cos(self.plane.outwards(mark.place))) > 0.5

    def text(self, mark: Mark) -> None:
        place, size = mark.place, self._fit(mark)
        if (mark.name, place) in self.word_spots:
            spot, turn = self.word_spots[mark.name, place]
            self.canvas.turned_text(spot, mark.form, WORD_SIZE, colour_of(mark), turn)
            return
        if self._is_cornered(mark) and size >= _LEAST_SIZE:
            self._in_the_corner(mark, size)
            return
        if size < _WORD_SIZE and self._has_open_margin(mark) and self._word_outside(mark):
            return
        if size < _LEAST_SIZE:
            self.unfitted.add(mark.entry)
            mark = mark._replace(form="…")
            size = self._fit(mark)
        width = text_width(mark.form, size)
        reach = 0.22 if place in self.shaped and len(mark.slot) == 2 else 0.29
        for x, y in spots_of(self.plane, mark, reach):
            if len(mark.slot) == 2 and width > (spare := 0.88 - 2 * reach):
                x += (width - spare) / 2 * (1 if "w" in mark.slot else -1)
            if self._aims_in_from_a_corner(mark):
                x, y = towards((x, y), self.plane.heading(place, mark.way), -math.sqrt(0.5))
            if mark.way:
                x, y = self._aim((x, y), mark, size / TEXT_SIZE / 0.85, width)
            self._clear((x, y), mark, width, size / UNIT * 0.8)
            self._write((x, y), mark, size, width)

    def _write(self, spot: Spot, mark: Mark, size: float, width: float) -> None:
        (x, y), ink = spot, colour_of(mark)
        self.canvas.turned_text(spot, mark.form, size, ink, 180 * mark.upturned)
        if mark.underlined:
            y += 0.52 * size / UNIT * (-1 if mark.upturned else 1)
            pen = Pen(SYMBOL + 0.9, stroke=ink, width=1.5)
            self.canvas.line([(x - width / 2, y), (x + width / 2, y)], pen)

    def _in_the_corner(self, mark: Mark, size: float) -> None:
        """A cage's line stops short of it. Under a clue on the top edge, it moves to the foot."""
        (x, y), width = spots_of(self.plane, mark._replace(slot=""))[0], text_width(mark.form, size)
        left, top, height = x - _CORNER, y - _CORNER, 0.72 * size / UNIT
        ys = (y - 0.47, top + height + 0.06)
        if mark.place in self.overhung and (mark.place, 0, "sw") not in self.slots:
            top = y + _CORNER - height
            ys = (top - 0.06, y + 0.47)
        if mark.place in self.caged:
            xs = (x - 0.47, left + width + 0.04)
            box = [(xs[0], ys[0]), (xs[1], ys[0]), (xs[1], ys[1]), (xs[0], ys[1])]
            self.canvas.polygon(box, Pen(GRID + 0.5, self.grounds.get(mark.place, WHITE)))
        self._write((left + width / 2, top + height / 2), mark, size, width)

    def _has_open_margin(self, mark: Mark) -> bool:
        place = mark.place
        bare = not (mark.slot or mark.way or place in self.shaped or place in self.grounds)
        last = (place, mark.rank + 1) not in self.stacked
        outside = self.plane.square and place.kind == "side"
        beyond = not (0 <= place.row < self.board.height and 0 <= place.column < self.board.width)
        return outside and beyond and bare and last and mark.size >= 1

    def _word_outside(self, mark: Mark) -> bool:
        """It runs outwards beside a row, and is broken at hyphens and spaces beside a column."""
        (x, y), angle = spots_of(self.plane, mark)[0], self.plane.outwards(mark.place)
        if len(mark.form) > _LONGEST_WORD:
            return False
        if abs(math.cos(angle)) > 0.5:
            x += math.cos(angle) * (text_width(mark.form, _WORD_SIZE) / 2 - 0.3)
            self.canvas.text((x, y), mark.form, _WORD_SIZE, colour_of(mark))
            return True
        lines = mark.form.replace("-", "- ").split()
        size = min(_WORD_SIZE, 0.94 / max(text_width(line, 1) for line in lines))
        pitch = 1.1 * size / UNIT
        y -= pitch * (len(lines) - 1) if math.sin(angle) < 0 else 0
        for i, line in enumerate(lines if size >= _LEAST_SIZE else ()):
            self.canvas.text((x, y + i * pitch), line, size, colour_of(mark))
        return size >= _LEAST_SIZE

    def _clear(self, spot: Spot, mark: Mark, width: float, height: float) -> None:
        """Bare ground behind a text that something would strike through, or pale over."""
        place = mark.place
        paper = self.grounds.get(place, WHITE)
        (x, y), across, down = spot, width / 2, height / 2
        box = [(x + i * across, y + j * down) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        radius = max(width, height) / 2 + 0.06
        lined = self.crossed if mark.role == "given" else self.travelled
        if place in self.struck or (mark.slot and place in self.shaped and len(mark.slot) == 2):
            if not mark.inverse or place in self.struck:
                self.canvas.polygon(box, Pen(SYMBOL + 0.85, paper))
        elif mark.slot:
            if place in self.caged:
                self.canvas.polygon(box, Pen(GRID + 0.5, paper))
        elif place not in self.shaped and not self.spaced:
            paled = mark.inverse and place in self.banded
            if place.kind in ("edge", "vertex") or place in lined or paled:
                self.canvas.circle(spot, min(radius, 0.36), Pen(LINE + 0.5, paper))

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
        stamp = symbols.Stamp(self.canvas, at, max(scale, 0.6), colour_of(mark), "", SYMBOL + 0.9)
        stamp.angle = angle
        symbols.arrow(stamp, -length, length, 0.17)
        return spot[0] + back[0], spot[1] + back[1]

    def items(self, mark: Mark) -> None:
        count = len(mark.items)
        columns = math.ceil(math.sqrt(count))
        rows, pitch = math.ceil(count / columns), 0.86 / columns
        grid = [
            ((i % columns - (columns - 1) / 2) * pitch, (i // columns - (rows - 1) / 2) * pitch)
            for i in range(count)
        ]
        room = self.plane.room(mark.place) * mark.size * (0.75 if mark.place in self.shaped else 1)
        size = {2: 19, 3: 16, 4: 15}.get(count, 36 / columns) * room
        size = min(size, 1.1 * pitch * room / max(text_width(item, 1) for item in mark.items))
        if size < _LEAST_SIZE:
            self.text(mark._replace(kind="text", form=",".join(mark.items), items=()))
            return
        for x, y in spots_of(self.plane, mark):
            self._clear((x, y), mark, 0.7 * room, 0.7 * room)
            for item, (dx, dy) in zip(mark.items, _LIST_SPOTS.get(count, grid)):
                self.canvas.text((x + dx * room, y + dy * room), item, size, colour_of(mark))


def _is_on_a_line(mark: Mark) -> bool:
    return mark.place.kind in ("edge", "vertex") and not mark.way
