"""Chooses how each answer layer is entered, among the kinds of mark that Penpa+ can check.

The choice is made from the layer's type, and never from a solution: a solver can see it.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from pzc.compiler.evaluate.scope import Scope
from pzc.compiler.model.genre import Clue, Layer
from pzc.compiler.model.styles import Look, Style
from pzc.compiler.model.values import Drawing, Partition, Place, Value, expect, ordered
from pzc.formats.penpa.sheet import Window, cannot_hold
from pzc.formats.penpa.tools import (
    CIRCLES,
    EDGES,
    EMBLEMS,
    LINES,
    NUMBERS,
    SHADING,
    Sign,
    Stroke,
    Tool,
    sign_of,
)
from pzc.grammar.expressions import Index, Name
from pzc.pictures.contents import content_of
from pzc.pictures.layer_marks import LayerMarks, borders
from pzc.pictures.marks import AT_A_PLACE, Panel
from pzc.pictures.plane import Plane
from pzc.pictures.printed import keys_of, line_places, options_at
from pzc.pictures.wording import entries_of, place_list, text_of

Spot = tuple[Place, int]  # with how far out it stands, if it is outside the board

_FOR_SETS = [(SHADING, ""), (CIRCLES, "2"), *EMBLEMS.values()]
_MOST_OPTIONS = 2_000_000  # over all the keys of a layer


class Entering(NamedTuple):
    """How a layer is entered. With no tools, it has no place on the board and goes unchecked."""

    tools: tuple[Tool, ...] = ()
    strokes: Callable[[Window, Value], Iterable[Stroke]] = lambda window, value: ()
    remark: str = ""
    spots: tuple[Spot, ...] = ()  # where marks may go, but for lines on the board
    lettered: bool = False  # all that is written is letters
    taken_tool: str = ""  # if it goes unchecked because another layer took its tool, that tool


def plan_answers(scope: Scope, panel: Panel, looks: dict[str, Look]) -> dict[str, Entering]:
    """How each answer layer of one grid is entered. No two share a tool."""
    layers = [layer for layer in scope.genre.layers.values() if layer.role == "answer"]
    taken: set[Tool] = set()
    plans = {}
    # Sets can be entered in the most ways, so they choose last.
    for layer in sorted(layers, key=_is_set):
        choices = list(_Choices(scope, panel, layer, looks.get(layer.name, ())))
        taken_tool = choices[0].tools[0].words if choices else ""
        free = (choice for choice in choices if taken.isdisjoint(choice.tools))
        plans[layer.name] = next(free, Entering(taken_tool=taken_tool))
        taken.update(plans[layer.name].tools)
    return {layer.name: plans[layer.name] for layer in layers}


def restates(clue: Clue | None, layer: str) -> bool:
    """Whether the clue is that answer printed in advance, as in `number at cell = digit[cell]`."""
    if clue is None or clue.decode or clue.read or clue.among:
        return False
    match clue.measure:
        case Index(base=Name(name=base), key=Name(name=key)):
            return base == layer and key == clue.domain.pattern.name
    return False


def _is_set(layer: Layer) -> bool:
    return layer.type.kind == "bool" and not layer.type.optional


class _Choices:
    """The ways to enter one layer, the best first."""

    def __init__(self, scope: Scope, panel: Panel, layer: Layer, look: Look) -> None:
        self.scope = scope
        self.board = panel.board
        self.layer = layer
        content = content_of(scope, layer, "answer", None)
        self.drawing = LayerMarks(Plane(panel.board), content, look, Style("fill", "dark"))
        self.ranks = {
            mark.place: mark.rank + 1
            for mark in sorted(panel.marks, key=lambda mark: mark.rank)
            if mark.kind in AT_A_PLACE
            and mark.place.kind == "side"
            and not restates(scope.genre.clues.get(mark.name), layer.name)
        }

    def __iter__(self) -> Iterator[Entering]:
        layer = self.layer
        if layer.type.kind in ("lines", "partition"):
            yield from self._lines() if layer.domain is None else ()
            return
        keys = keys_of(self.scope, layer)
        options: dict[Value, tuple[Value, ...]] = {}
        total = 0
        for key in keys:
            options[key] = options_at(self.scope, layer, key) or ()
            if (total := total + len(options[key])) > _MOST_OPTIONS:
                raise cannot_hold(f"`{layer.name}`: it can take too many values")
        spots = {key: self._spots(key, (*options[key], 1)[0]) for key in keys}
        if not keys or not all(spots.values()):
            return
        if _is_set(layer):
            yield from self._set(spots)
        elif len({own[0] for own in spots.values()}) == len(keys):
            first = {key: own[0] for key, own in spots.items()}
            yield from self._as_drawn(first, options)
            yield self._as_numbers(first, options)

    def _spots(self, key: Value, value: Value) -> list[Spot]:
        marks = [] if isinstance(key, Place) else self.drawing.trial(key, value)
        places = [key] if isinstance(key, Place) else [p for mark in marks for p in mark.places]
        return [(place, self.ranks.get(place, 0)) for place in dict.fromkeys(places)]

    def _lines(self) -> Iterator[Entering]:
        kind, places = line_places(self.scope, self.layer)
        if self.layer.type.kind == "partition":
            if kind == "cell" and self.board.cell_set.issuperset(places):
                yield Entering(
                    (EDGES,), lambda w, x: _along(w, borders(self.board, expect(x, Partition)))
                )
        elif kind:
            tool = EDGES if kind == "vertex" else LINES
            twice = "twice" in self.layer.type.options
            yield Entering(
                (tool,),
                lambda window, value: _between(tool, window, expect(value, Drawing).links),
                "which way they pass where four meet is not checked" * twice,
                tuple((place, 0) for place in place_list(places) if place.kind == "side"),
            )

    def _set(self, spots: dict[Value, list[Spot]]) -> Iterator[Entering]:
        every = tuple(spot for own in spots.values() for spot in own)
        kinds = {place.kind for place, _ in every}

        def chosen(keys: Value) -> list[Spot]:
            return [spot for key in entries_of(keys) for spot in spots.get(key, ())]

        if kinds == {"edge"}:
            cells = self.board.cells_at_edge
            along = Entering((EDGES,), lambda w, keys: _along(w, (e for e, _ in chosen(keys))))
            across = Entering(
                (LINES,), lambda w, keys: _between(LINES, w, (cells[e] for e, _ in chosen(keys)))
            )
            linked = any(style.name == "links" for style in self.drawing.look)
            yield from (across, along) if linked else (along, across)
            return
        marks = self.drawing.trial(next(iter(spots)), True)[:1]
        drawn = [EMBLEMS[m.form] for m in marks if m.kind == "symbol" and m.form in EMBLEMS]
        for sign in drawn + _FOR_SETS:
            if sign[0] is not SHADING or kinds <= {"cell", "side"}:
                strokes = _at_points(spots, _always(sign))
                yield Entering((sign[0],), strokes, "black" * (sign[0] is CIRCLES), every)

    def _as_drawn(
        self, spots: dict[Value, Spot], options: dict[Value, tuple[Value, ...]]
    ) -> Iterator[Entering]:
        """Entering it as its look draws it, if Penpa+ can check each mark and no two are alike."""
        known: dict[Value, tuple[Sign | None, ...]] = {}

        def signs(key: Value, value: Value) -> tuple[Sign | None, ...]:
            anywhere = isinstance(key, Place) and key.kind == "cell" and type(value) in (int, str)
            case = (None if anywhere else key, value)
            if case not in known:
                known[case] = tuple(map(sign_of, self.drawing.trial(key, value)))
            return known[case]

        for key, own in options.items():
            drawn = [signs(key, value) for value in own] + [()] * self.layer.type.optional
            if not own or len(set(map(frozenset, drawn))) < len(drawn):
                return
        used = [sign for each in known.values() for sign in each if sign]
        for each in known.values():
            if len({sign[0].mode for sign in each if sign}) < len(each):
                return
        written = [code.isalpha() for tool, code in used if tool is NUMBERS]
        if used:
            yield Entering(
                tuple(dict.fromkeys(tool for tool, _ in used)),
                _at_points({key: [spot] for key, spot in spots.items()}, signs),
                spots=tuple(spots.values()),
                lettered=bool(written) and all(written),
            )

    def _as_numbers(
        self, spots: dict[Value, Spot], options: dict[Value, tuple[Value, ...]]
    ) -> Entering:
        values = ordered({value for own in options.values() for value in own})
        codes: dict[Value, str] = {}
        if not all(map(_is_plain, values)):
            codes = {value: str(number) for number, value in enumerate(values, 1)}

        def signs(key: Value, value: Value) -> tuple[Sign]:
            if value not in codes and not _is_plain(value):
                raise cannot_hold(f"a check of `{self.layer.name}`: its values have no fixed list")
            return ((NUMBERS, codes.get(value, str(value))),)

        return Entering(
            (NUMBERS,),
            _at_points({key: [spot] for key, spot in spots.items()}, signs),
            ", ".join(f"{code} for {text_of(x, True, self.board)}" for x, code in codes.items()),
            tuple(spots.values()),
            bool(values) and not codes and all(isinstance(value, str) for value in values),
        )


def _is_plain(value: Value) -> bool:
    return type(value) is int or (isinstance(value, str) and bool(re.fullmatch("[A-Z]", value)))


def _always(sign: Sign) -> Callable[[Value, Value], tuple[Sign]]:
    return lambda key, value: (sign,)


def _along(window: Window, edges: Iterable[Place]) -> Iterator[Stroke]:
    return (Stroke(EDGES, window.along(edge), "1") for edge in edges)


def _between(tool: Tool, window: Window, pairs: Iterable[tuple[Place, ...]]) -> Iterator[Stroke]:
    keys = (key for pair in pairs if len(pair) == 2 for key in window.segments(*pair))
    return (Stroke(tool, key, "1") for key in keys)


def _at_points(
    spots: dict[Value, list[Spot]], signs: Callable[[Value, Value], Iterable[Sign | None]]
) -> Callable[[Window, Value], Iterator[Stroke]]:
    def strokes(window: Window, layer: Value) -> Iterator[Stroke]:
        for key, value in entries_of(layer).items():
            for spot in spots.get(key, ()):
                point = str(window.point(*spot))
                yield from (Stroke(x[0], point, x[1]) for x in signs(key, value) if x)

    return strokes
