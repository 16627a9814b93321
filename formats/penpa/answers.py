"""Chooses how each answer layer is entered, among the kinds of mark that Penpa+ can check."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pzc.compiler.boards.board import Board
from pzc.compiler.model import Layer
from pzc.compiler.values import Drawing, Partition, Place, Value, ordered
from pzc.formats.layer_marks import borders
from pzc.formats.marks import Mark
from pzc.formats.penpa.sheet import Window, cannot_hold
from pzc.formats.penpa.symbols import symbol_of
from pzc.formats.wording import text_of


class Tool(NamedTuple):
    """One of the check's switches, and how a solver makes the marks that it looks at."""

    switch: str
    words: str
    mode: str
    setting: tuple[str, int]
    suffix: str = ""  # of a symbol's entries in the check


SHADING = Tool("surface", "shading", "surface", ("", 1))
LINES = Tool("loopline", "green lines between centres", "line", ("1", 3))
EDGES = Tool("loopedge", "green lines along edges", "lineE", ("1", 3))
NUMBERS = Tool("number", "numbers or letters", "number", ("1", 2))
CIRCLES = Tool("circle", "medium circles", "symbol", ("circle_M", 1), "A")
_HALVES = Tool("tri", "black half cells", "symbol", ("tri", 1), "B")
_ARROWS = Tool("arrow", "short arrows", "symbol", ("arrow_S", 1), "C")
_STARS = Tool("star", "stars", "symbol", ("star", 2), "E")
_TENTS = Tool("tent", "tents", "symbol", ("tents", 1), "F")
_SIGNS = Tool("math", "plus and minus signs", "symbol", ("math", 2), "G")
_BULBS = Tool("akari", "bulbs", "symbol", ("sun_moon", 2), "H")
_MINES = Tool("mine", "mines", "symbol", ("sun_moon", 2), "I")

# The check's code for each: any star counts as 1.
_EMBLEMS = {"star": (_STARS, "1"), "tent": (_TENTS, "2"), "bulb": (_BULBS, "3")}
_EMBLEMS |= {"mine": (_MINES, "4")}
_BY_FORM = {"half": _HALVES, "arrow": _ARROWS, "plus": _SIGNS, "minus": _SIGNS, "circle": CIRCLES}
_FOR_SETS = [(SHADING, ""), (CIRCLES, "2"), *_EMBLEMS.values()]
_CHECKABLE_TEXT = re.compile(r"-?[0-9]+|[A-Za-z]+")


class Stroke(NamedTuple):
    """One mark that the check expects: at a point, or along a segment."""

    tool: Tool
    key: str
    code: str = ""


class Entering(NamedTuple):
    """How a layer is entered. With no tools, it has no place on the board and goes unchecked."""

    tools: tuple[Tool, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    remark: str = ""


class Planner:
    """Plans the layers of one grid. No tool serves two of them, so marks cannot be confused."""

    def __init__(self, window: Window, board: Board) -> None:
        self.window = window
        self.board = board
        self.taken: set[Tool] = set()

    def plan(self, name: str, layer: Layer, value: Value, marks: list[Mark]) -> Entering:
        if isinstance(value, Drawing):
            choices = self._lines(value)
        elif isinstance(value, Partition):
            choices = self._partition(value)
        elif layer.domain is None or (value and not marks and not _are_places(value)):
            choices = []
        elif isinstance(value, dict):
            choices = [*self._as_drawn(value, marks), *self._as_numbers(value, marks)]
        else:
            choices = self._set(layer, value or frozenset(), marks)
        for choice in choices:
            if self.taken.isdisjoint(choice.tools):
                self.taken.update(choice.tools)
                return choice
        if choices:
            words = choices[0].tools[0].words
            raise cannot_hold(f"a check of `{name}`: another layer is already entered as {words}")
        return Entering()

    def _segments(self, tool: Tool, keys: Iterable[str], remark: str = "") -> list[Entering]:
        return [Entering((tool,), tuple(Stroke(tool, key, "1") for key in keys), remark)]

    def _lines(self, drawing: Drawing) -> list[Entering]:
        ends = [end for link in drawing.links for end in link]
        kinds = {end.kind for end in ends} if _are_places(ends) else {""}
        if kinds != {"vertex"} and not kinds <= {"cell", "side"}:
            return []
        keys = (key for a, b in drawing.links for key in self.window.segments(a, b))
        remark = "which way they pass where four meet is not checked" if drawing.joins else ""
        return self._segments(EDGES if kinds == {"vertex"} else LINES, keys, remark)

    def _partition(self, partition: Partition) -> list[Entering]:
        if not all(part <= self.board.cell_set for part in partition.parts):
            return []
        return self._segments(EDGES, map(self.window.along, borders(self.board, partition)))

    def _set(self, layer: Layer, keys: frozenset[Value], marks: list[Mark]) -> list[Entering]:
        spots = [(key, 0) for key in keys] if _are_places(keys) else _spots(marks)
        kinds = {place.kind for place, _ in spots} or {layer.domain.kind if layer.domain else ""}
        if kinds == {"edge"}:
            along = self._segments(EDGES, (self.window.along(edge) for edge, _ in spots))
            pairs = [self.board.cells_at_edge[edge] for edge, _ in spots]
            if any(len(pair) < 2 for pair in pairs):
                return along
            across = self._segments(
                LINES, (k for a, b in pairs for k in self.window.segments(a, b))
            )
            linked = any(mark.kind == "path" and mark.place.kind == "cell" for mark in marks)
            return across + along if linked else along + across
        drawn = [_EMBLEMS[m.form] for m in marks[:1] if m.kind == "symbol" and m.form in _EMBLEMS]
        points = [str(self.window.point(*spot)) for spot in spots]
        return [
            Entering(
                (tool,), tuple(Stroke(tool, p, code) for p in points), "black" * (tool is CIRCLES)
            )
            for tool, code in drawn + _FOR_SETS
            if tool is not SHADING or kinds.isdisjoint(("edge", "vertex", "point"))
        ]

    def _as_drawn(self, values: dict[Value, Value], marks: list[Mark]) -> list[Entering]:
        """Only if Penpa+ can check every mark, and different values get different ones."""
        strokes: dict[Value, list[Stroke]] = {}
        for mark in marks:
            stroke = self._stroke(mark)
            if stroke is None:
                return []
            strokes.setdefault(mark.key, []).append(stroke)
        meanings: dict[frozenset[tuple[Tool, str]], Value] = {}
        for key, own in strokes.items():
            looks = frozenset((stroke.tool, stroke.code) for stroke in own)
            if meanings.setdefault(looks, values.get(key)) != values.get(key):
                return []
        every = tuple(stroke for own in strokes.values() for stroke in own)
        if not every or len({(stroke.tool.mode, stroke.key) for stroke in every}) < len(every):
            return []
        return [Entering(tuple(dict.fromkeys(stroke.tool for stroke in every)), every)]

    def _stroke(self, mark: Mark) -> Stroke | None:
        point = str(self.window.point(mark.place, mark.rank))
        if mark.kind == "fill" and mark.colour in ("dark", "black", "grey", "gray"):
            return Stroke(SHADING, point)
        if mark.kind == "text" and not mark.way and _CHECKABLE_TEXT.fullmatch(mark.form):
            return Stroke(NUMBERS, point, mark.form)
        if mark.kind != "symbol":
            return None
        if mark.form in _EMBLEMS:
            return Stroke(_EMBLEMS[mark.form][0], point, _EMBLEMS[mark.form][1])
        symbol = symbol_of(mark) if mark.form in _BY_FORM else None
        if symbol is None or (mark.form == "circle" and (symbol[0] > 2 or symbol[2])):
            return None
        return Stroke(_BY_FORM[mark.form], point, str(symbol[0]))

    def _as_numbers(self, values: dict[Value, Value], marks: list[Mark]) -> list[Entering]:
        spots = {mark.key: (mark.place, mark.rank) for mark in reversed(marks)}
        spots |= {key: (key, 0) for key in values if isinstance(key, Place)}
        points = {
            key: str(self.window.point(*spot)) for key, spot in spots.items() if key in values
        }
        if len(set(points.values())) < len(values):
            return []
        codes = {value: str(value) for value in ordered(set(values.values()))}
        remark = ""
        if not all(type(value) is int or _is_letter(value) for value in codes):
            codes = {value: str(number) for number, value in enumerate(codes, 1)}
            remark = ", ".join(f"{code} for {text_of(value)}" for value, code in codes.items())
        strokes = tuple(Stroke(NUMBERS, points[key], codes[x]) for key, x in values.items())
        return [Entering((NUMBERS,), strokes, remark)]


def _is_letter(value: Value) -> bool:
    return isinstance(value, str) and bool(re.fullmatch("[A-Z]", value))


def _are_places(keys: Iterable[Value]) -> bool:
    return all(isinstance(key, Place) for key in keys)


def _spots(marks: list[Mark]) -> list[tuple[Place, int]]:
    return list(dict.fromkeys((place, mark.rank) for mark in marks for place in mark.places))
