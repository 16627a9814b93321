"""Keeps the marks at one place from hiding one another: they nest, move aside or are listed."""

from collections.abc import Iterator

from pzc.compiler.model.values import Place
from pzc.pictures.colours import contrast, is_dark, paint
from pzc.pictures.marks import AT_A_PLACE, Entry, Mark, Panel
from pzc.pictures.styles import SMALL

WRITTEN = ("text", "list")
# Shapes that can hold another: their radius in cells, and the share of it that is free inside.
HOLDERS = {
    "circle": (0.37, 0.68),
    "square": (0.37, 0.68),
    "hexagon": (0.37, 0.66),
    "ship": (0.37, 0.6),
    "diamond": (0.37, 0.55),
    "triangle": (0.37, 0.45),
    "dot": (0.13, 0.5),
}
# Lines and wedges that span the cell, whatever else is in it.
RULINGS = ("diagonal", "quarters", "half", "slash", "spoke", "bar", "wedge")
_SLOTS = ("nw", "ne", "sw", "se", "n", "s", "w", "e")
_FARTHEST = 130  # marks in a stack outside the board: more than any line has runs
_USUAL = 0.37
_LEAST = 0.08  # the radius of the smallest shape that can be made out
_READABLE = 0.22  # and of the smallest that can hold a text
_FAINT = 48  # a contrast under this is lost in print


def settle(panel: Panel) -> None:
    """Sets the size, slot, rank and ink of the marks that share a place."""
    settled: list[Mark] = []
    shared: dict[Place, list[Mark]] = {}
    for mark in panel.marks:
        if mark.kind in AT_A_PLACE:
            shared.setdefault(mark.place, []).append(mark)
        else:
            settled.append(mark)
    bulbs = {m.place for m in settled if m.kind == "path" and m.form in ("thermometer", "arrow")}
    for place, here in shared.items():
        stacks = _stacked(here) if place.kind == "side" else [here]
        for stack in stacks:
            if stack[0].rank >= _FARTHEST:
                panel.listed.add(stack[0].entry)
                continue
            settled += _Crowd(place, panel.listed).arranged(stack, place in bulbs)
    panel.marks = settled


def _stacked(marks: list[Mark]) -> Iterator[list[Mark]]:
    """Stacks the marks outside the board, a rank for each item, and yields those of each rank."""
    rank, entries = 0, dict[Entry, list[Mark]]()
    for mark in sorted(marks, key=lambda mark: mark.rank):
        entries.setdefault(mark.entry, []).append(mark)
    for own in entries.values():
        rank = max(rank, own[0].rank)
        steps: dict[int, list[Mark]] = {}
        for mark in own:
            before = mark.place.row < 0 or mark.place.column < 0
            items = [mark._replace(kind="text", form=text, items=()) for text in mark.items]
            for i, item in enumerate(
                items[:: -1 if before else 1] if mark.kind == "list" else [mark]
            ):
                steps.setdefault(i, []).append(item._replace(rank=rank + i))
        yield from steps.values()
        rank += len(steps)


class _Crowd:
    """The marks at one place. Those that find no room are added to `listed`."""

    def __init__(self, place: Place, listed: set[Entry]) -> None:
        self.listed = listed
        self.in_cell = place.kind in ("cell", "side")
        self.free = list(_SLOTS)

    def arranged(self, marks: list[Mark], on_bulb: bool) -> list[Mark]:
        """The marks as they are drawn, from the lowest up."""
        if not self.in_cell:
            written = any(mark.kind in WRITTEN and not mark.slot for mark in marks)
            marks = [_off_cell(mark, written) for mark in marks]
        fills = self._nested_fills([m for m in marks if m.kind == "fill"])
        rulings = [m for m in marks if m.kind == "symbol" and m.form in RULINGS]
        spans = [((m.form, m.way * (m.form == "wedge")), m.entry) for m in rulings]
        if len(dict(spans)) < len(set(spans)):
            self.listed.update(m.entry for m in rulings)  # one lies on another
        rimmed = {m.entry for m in marks if m.kind == "symbol" and m.form == "circle"}
        if not self.in_cell and any(m.form != "spoke" or m.entry not in rimmed for m in rulings):
            self.listed.update(m.entry for m in marks)  # they are made for cells
        others = [m for m in marks if m.kind != "fill" and m not in rulings]
        texts = [m for m in others if m.kind in WRITTEN and not m.slot]
        symbols = [m for m in others if m.kind == "symbol" and not m.slot]
        moved = [m for m in others if m.slot]

        text = self._central_text(texts, symbols)
        moved += [m for m in texts if m is not text]
        holders, room = self._nested_shapes(symbols, text, on_bulb, moved)
        emblems = [m for m in symbols if m.form not in HOLDERS]
        # A pale arrow lies under a text; any other symbol would be struck out by it.
        emblem = next((m for m in emblems[::-1] if text is None or m.colour == "light"), None)
        moved += [m for m in emblems if m is not emblem]
        inner = [_shrunk(m, room / _USUAL) for m in (emblem, text) if m]

        ground = paint(fills[0].colour, True) if fills and fills[0].size >= 1 else "#fff"
        found = [*fills, *(_on(ground, m) for m in self._slotted(moved))]
        under = paint(fills[-1].colour, True) if fills and fills[-1].size > 0.45 else ground
        found += [_on(under, mark) for mark in rulings]
        for holder in holders:
            found.append(_on(under, holder))
            under = paint(holder.colour or _plain_colour(found[-1]))
        return found + [_on(under, mark) for mark in inner]

    def _nested_fills(self, fills: list[Mark]) -> list[Mark]:
        found: list[Mark] = []
        for mark in sorted(fills, key=lambda m: (-min(m.size, 1), not _is_pale_ground(m))):
            size = min(max(mark.size, 0.25), found[-1].size * 0.72 if found else 1)
            if size < 0.25:
                self.listed.add(mark.entry)
            else:
                found.append(mark._replace(size=size, track=len(found)))
        return found

    def _central_text(self, texts: list[Mark], symbols: list[Mark]) -> Mark | None:
        """The last text keeps the centre, unless all have arrows or an answer needs it."""
        if not texts or (len(texts) > 1 and all(mark.way for mark in texts)):
            return None
        answered = any(m.role != "given" and m.form not in list(HOLDERS)[:3] for m in symbols)
        return None if answered and texts[-1].role == "given" and self.in_cell else texts[-1]

    def _nested_shapes(
        self, symbols: list[Mark], text: Mark | None, on_bulb: bool, moved: list[Mark]
    ) -> tuple[list[Mark], float]:
        """The shapes from the outmost in, and the radius that is left for a text or symbol."""
        shapes = sorted((m for m in symbols if m.form in HOLDERS), key=self._radius, reverse=True)
        emblems = [m for m in symbols if m.form not in HOLDERS and not text]
        found: list[Mark] = []
        limit, room = 0.27 if on_bulb else 9.0, _USUAL
        for shape in shapes:
            radius = max(self._radius(shape), _LEAST)
            if not found and len(shapes) + len(emblems) > 1:
                radius = max(radius, min(1.8 * radius, 0.45))
            radius = min(radius, limit)
            holds = text or emblems
            if radius < _LEAST or (holds and self.in_cell and radius < _READABLE):
                moved.append(shape)
                continue
            found.append(shape._replace(size=shape.size * radius / self._radius(shape)))
            limit = radius * HOLDERS[shape.form][1]
            room = limit if emblems else radius if self.in_cell else _USUAL
        return found, room

    def _radius(self, mark: Mark) -> float:
        halved = not self.in_cell and mark.form != "dot"
        return HOLDERS[mark.form][0] * mark.size * (0.5 if halved else 1)

    def _slotted(self, marks: list[Mark]) -> Iterator[Mark]:
        """Puts each mark in the slot that it asks for, or else in a free corner."""
        for mark in marks:
            usual = mark.way if mark.kind in WRITTEN else "ne"
            slot = next((s for s in (mark.slot, usual, *_SLOTS[:4]) if s in self.free), "")
            if not slot or not (self.in_cell or slot == mark.slot):
                self.listed.add(mark.entry)
                continue
            self.free.remove(slot)
            if mark.kind == "symbol" and mark.items:
                self.listed.add(mark.entry)  # its details are too small to count
            if mark.kind in WRITTEN and not mark.slot:
                text = ",".join(mark.items) if mark.kind == "list" else mark.form
                mark = mark._replace(
                    kind="text", form=text, items=(), size=min(mark.size, 1) * SMALL
                )
            yield mark._replace(slot=slot)


def _off_cell(mark: Mark, written: bool) -> Mark:
    """On an edge or vertex a fill is a small square, and a dot grows to hold a text."""
    if mark.kind == "fill":
        return mark._replace(kind="symbol", form="square", colour=paint(mark.colour, True))
    if written and mark.kind == "symbol" and mark.form == "dot":
        return mark._replace(form="circle", colour=mark.colour or "black", size=1.0)
    return mark


def _shrunk(mark: Mark, share: float) -> Mark:
    return mark._replace(size=max(mark.size * min(share, 1), 0.25))


def _is_pale_ground(mark: Mark) -> bool:
    return mark.role == "given" and not is_dark(mark.colour, True)


def _plain_colour(holder: Mark) -> str:
    """What fills a shape that was given no colour."""
    return "black" if holder.form in ("dot", "ship") and not holder.inverse else "white"


def _on(ground: str, mark: Mark) -> Mark:
    """The mark in an ink that shows on this ground. A shape has an outline, so it always does."""
    mark = mark._replace(inverse=is_dark(ground, True))
    edged = mark.kind == "symbol" and mark.form in (*HOLDERS, "star") and mark.form != "ship"
    if mark.form == "arrow" and mark.kind == "symbol" and mark.colour == "white":
        edged = True
    if mark.colour and not edged and contrast(paint(mark.colour), ground) < _FAINT:
        return mark._replace(colour="grey" if contrast(paint("grey"), ground) >= _FAINT else "")
    return mark
