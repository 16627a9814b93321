"""Chooses how each answer layer is entered, among the kinds of mark that Penpa+ can check.

The choice is made from the layer's type, and never from a solution: a solver can see it.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from pzc.compiler.evaluate.closures import compiled
from pzc.compiler.evaluate.scope import Scope
from pzc.compiler.model.boards.square import fine
from pzc.compiler.model.genre import Clue, Formula, Layer
from pzc.compiler.model.styles import Look, Style
from pzc.compiler.model.values import Drawing, Partition, Place, Value, expect, ordered
from pzc.formats.penpa import modes
from pzc.formats.penpa.modes import Mode
from pzc.formats.penpa.sheet import Window, cannot_hold
from pzc.formats.penpa.tools import (
    CIRCLES,
    EDGES,
    EMBLEMS,
    LINES,
    NUMBERS,
    SHADING,
    SHIPS,
    Sign,
    Stroke,
    Tool,
    sign_of,
    stroke_at,
)
from pzc.grammar.expressions import Call, Index, Name
from pzc.pictures.contents import content_of
from pzc.pictures.layer_marks import LayerMarks, borders
from pzc.pictures.marks import AT_A_PLACE, Panel
from pzc.pictures.plane import Plane
from pzc.pictures.printed import NeedsAnswerError, keys_of, line_places, options_at
from pzc.pictures.wording import entries_of, place_list, text_of

Spot = tuple[Place, int]  # with how far out it stands, if it is outside the board

_FOR_SETS = [(SHADING, ""), (CIRCLES, "1"), *EMBLEMS.values()]
_LINE_TABLES = ("line", "lineE", "wall")
_LINE_MODES = {
    LINES: (modes.LINE, modes.DIAGONAL_LINE, modes.FREE_LINE),
    EDGES: (modes.EDGE, modes.DIAGONAL_EDGE, modes.FREE_EDGE),
}
_MOST_OPTIONS = 2_000_000  # over all the keys of a layer


class Entering(NamedTuple):
    """How a layer is entered. With no tools, it has no place on the board and goes unchecked."""

    tools: tuple[Tool, ...] = ()
    strokes: Callable[[Window, Value], Iterable[Stroke]] = lambda window, value: ()
    remark: str = ""
    spots: tuple[Spot, ...] = ()  # where marks may go, but for lines on the board
    lettered: bool = False  # all that is written is letters
    taken_tool: str = ""  # if it goes unchecked because another layer took its tool, that tool
    modes: tuple[Mode, ...] = ()
    tracing: bool = False  # its lines may run along the frame and along printed borders
    dividing: bool = False  # its lines are the borders of a partition
    other: "Entering | None" = None  # a second way, for a link that checks no other layer


def plan_answers(scope: Scope, panel: Panel, looks: dict[str, Look]) -> dict[str, Entering]:
    """How each answer layer of one grid is entered. No two make the same marks."""
    layers = [layer for layer in scope.genre.layers.values() if layer.role == "answer"]
    taken: set[object] = set()
    plans = {}
    # Sets can be entered in the most ways, so they choose last.
    for layer in sorted(layers, key=_is_set):
        choices = list(_Choices(scope, panel, layer, looks))
        taken_tool = choices[0].tools[0].words if choices else ""
        free = (choice for choice in choices if taken.isdisjoint(_claims(choice)))
        plan = next(free, Entering(taken_tool=taken_tool))
        plans[layer.name] = plan._replace(modes=plan.modes or _usual_modes(plan, panel))
        taken.update(_claims(plan))
    return {layer.name: plans[layer.name] for layer in layers}


def restates(clue: Clue | None, layer: str) -> bool:
    """Whether the clue is that answer printed in advance, as in `number at cell = digit[cell]`."""
    if clue is None or clue.decode or clue.read or clue.among:
        return False
    match clue.measure:
        case Index(base=Name(name=base), key=Name(name=key)):
            return base == layer and key == clue.domain.pattern.name
    return False


def _claims(plan: Entering) -> set[object]:
    """Its tools. Lines along edges and lines from corner to corner cannot be mixed up."""
    claims: set[object] = {tool for tool in plan.tools if tool is not EDGES}
    if EDGES in plan.tools:
        if plan.tracing or plan.dividing:
            claims.add("along")
        if plan.modes not in ((modes.EDGE,), (modes.REGIONS,)):
            claims.add("diagonal")
    return claims


def _usual_modes(plan: Entering, panel: Panel) -> tuple[Mode, ...]:
    in_cells = all(place.kind in ("cell", "side") for place, _ in plan.spots)
    places = {place for place, _ in plan.spots}
    # The composite mode for circles refuses a cell that has any printed symbol.
    blocked = any(
        mark.kind == "symbol" and mark.place in places and (sign_of(mark) or [None])[0] != CIRCLES
        for mark in panel.marks
    )
    return tuple(
        mode
        for tool in plan.tools
        for mode in tool.inputs
        if mode.name != "combi" or (in_cells and not (blocked and tool is CIRCLES))
    )


def _is_size(item: Clue | Formula | None, layer: str) -> bool:
    """Whether it is the size of each cell's part, as in `size(region[cell])`."""
    if item is None or item.domain is None or item.domain.kind != "cell":
        return False
    if isinstance(item, Clue) and (item.decode or item.read or item.among):
        return False
    match item.measure if isinstance(item, Clue) else item.body:
        case Call(
            function=Name(name="size"), arguments=[Index(base=Name(name=base), key=Name(name=key))]
        ):
            return base == layer and key == item.domain.pattern.name
    return False


def _is_set(layer: Layer) -> bool:
    return layer.type.kind == "bool" and not layer.type.optional


class _Choices:
    """The ways to enter one layer, the best first."""

    def __init__(self, scope: Scope, panel: Panel, layer: Layer, looks: dict[str, Look]) -> None:
        look = looks.get(layer.name, ())
        shown = (style.name for name in scope.genre.shows for style in looks.get(name, ()))
        self.spoked = Style("hidden") in look and "spoke" in shown  # a show draws it instead
        self.scope = scope
        self.board = panel.board
        self.printed = panel.marks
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
            yield from self._bridges(options)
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
                    (EDGES,),
                    lambda window, x: _along(window, borders(self.board, expect(x, Partition))),
                    modes=(modes.REGIONS,),
                    dividing=True,
                    other=self._sizes(),
                )
        elif kind:
            tool = EDGES if kind == "vertex" else LINES
            twice = "twice" in self.layer.type.options
            yield Entering(
                (tool,),
                lambda window, value: _between(tool, window, expect(value, Drawing).links),
                "which way they pass where four meet is not checked" * twice,
                tuple((place, 0) for place in place_list(places) if place.kind == "side"),
                modes=self._line_modes(tool, places),
                tracing=tool is EDGES,
            )

    def _line_modes(self, tool: Tool, places: tuple[Value, ...]) -> tuple[Mode, ...]:
        """The simplest mode that can draw every step that the type allows."""
        plain, diagonal, free = _LINE_MODES[tool]
        if (by := self.layer.type.options.get("by")) is None:
            return (plain,)
        try:
            with self.scope.work.on(self.layer.name, self.layer.span):
                pairs = compiled(by)(self.scope, self.scope.frame_at(None, self.layer.frame, None))
                table = self.scope.grouping.links(frozenset(places), pairs)
        except NeedsAnswerError:
            return plain, free
        steps = set()
        for start in place_list(places):
            for end in place_list(tuple(table.get(start, ()))):
                steps.add(tuple(sorted(abs(a - b) for a, b in zip(fine(start), fine(end)))))
        if steps <= {(0, 2)}:
            return (plain,)
        if steps <= {(0, 2), (2, 2)}:
            return (diagonal,)
        return (plain, modes.HALF_LINE) if steps <= {(0, 2), (0, 1)} else (free,)

    def _sizes(self) -> Entering | None:
        """Writing each part's size in its cells, if the genre's own solutions show that."""
        genre, name = self.scope.genre, self.layer.name
        if not any(_is_size(show, name) for show in genre.shows.values()):
            return None
        for mark in self.printed:  # Penpa+ does not check a cell that has a printed number
            central = mark.kind in ("text", "list") and mark.place.kind == "cell" and not mark.slot
            if central and not (_is_size(genre.clues.get(mark.name), name) and mark.form.isdigit()):
                return None

        def strokes(window: Window, value: Value) -> Iterator[Stroke]:
            partition = expect(value, Partition)
            sizes = {cell: len(part) for part in partition.parts for cell in place_list(part)}
            pairs = (self.board.cells_at_edge[edge] for edge in borders(self.board, partition))
            if all(sizes.get(a) != sizes.get(b) for a, b in pairs):
                yield from (Stroke(NUMBERS, str(window.point(c)), str(n)) for c, n in sizes.items())

        remark = "each region's size in all its cells, if no two regions of one size share a side"
        return Entering((NUMBERS,), strokes, remark, modes=(modes.NUMBER,))

    def _across(self, window: Window, edge: Place, code: str = "1") -> Iterator[Stroke]:
        """A line between the edge's cells, or up to the edge if it has just one."""
        ends = (*self.board.cells_at_edge[edge], edge)[:2]
        return (Stroke(LINES, key, code) for key in window.segments(*ends))

    def _spokes(self, window: Window, edges: list[Spot]) -> Iterator[Stroke]:
        for edge, _ in edges:
            for cell in self.board.cells_at_edge[edge]:
                yield from (Stroke(LINES, key, "1") for key in window.segments(cell, edge))

    def _bridges(self, options: dict[Value, tuple[Value, ...]]) -> Iterator[Entering]:
        values = {value for own in options.values() for value in own}
        blanks = (0 in values) + self.layer.type.optional
        if (
            any(style.name == "bridges" for style in self.drawing.look)
            and all(isinstance(key, Place) and key.kind == "edge" for key in options)
            and values <= {0, 1, 2}
            and blanks < 2
        ):

            def strokes(window: Window, layer: Value) -> Iterator[Stroke]:
                for edge, count in entries_of(layer).items():
                    if count:
                        yield from self._across(window, expect(edge, Place), str(count))

            double = 2 in values
            yield Entering(
                (LINES,),
                strokes,
                "draw a line again to double it" * double,
                modes=(modes.BRIDGES if double else modes.LINE,),
            )

    def _set(self, spots: dict[Value, list[Spot]]) -> Iterator[Entering]:
        every = tuple(spot for own in spots.values() for spot in own)
        kinds = {place.kind for place, _ in every}

        def chosen(keys: Value) -> list[Spot]:
            return [spot for key in entries_of(keys) for spot in spots.get(key, ())]

        if kinds == {"edge"}:
            along = Entering(
                (EDGES,),
                lambda window, keys: _along(window, (edge for edge, _ in chosen(keys))),
                modes=(modes.EDGE,),
                tracing=True,
            )
            across = Entering(
                (LINES,),
                lambda w, keys: (x for edge, _ in chosen(keys) for x in self._across(w, edge)),
                modes=(modes.LINE,),
            )
            if any(len(self.board.cells_at_edge[edge]) == 1 for edge, _ in every):
                across = across._replace(modes=(modes.LINE, modes.HALF_LINE))
            if self.spoked:
                yield Entering((LINES,), lambda w, keys: self._spokes(w, chosen(keys)))
            linked = any(style.name in ("links", "bridges") for style in self.drawing.look)
            yield from (across, along) if linked else (along, across)
            return
        marks = self.drawing.trial(next(iter(spots)), True)[:1]
        drawn = [EMBLEMS[m.form] for m in marks if m.kind == "symbol" and m.form in EMBLEMS]
        for sign in drawn + _FOR_SETS:
            if sign[0] is not SHADING or kinds <= {"cell", "side"}:
                strokes = _at_points(spots, _always(sign))
                way = Entering((sign[0],), strokes, "white" * (sign[0] is CIRCLES), every)
                if sign[0] is SHADING and any(mark.form == "ship" for mark in marks):
                    parts = _at_points(spots, _always((SHIPS, "")))
                    way = way._replace(other=Entering((SHIPS,), parts, modes=(modes.SHIPS,)))
                yield way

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
            # A cell holds several lines, but only one mark of any other table.
            tables = {x if x[0].mode in _LINE_TABLES else x[0].mode for x in each if x}
            if len(tables) < len(each):
                return
        written = [code.isalpha() for tool, code in used if tool is NUMBERS]
        if used:
            tools = tuple(dict.fromkeys(tool for tool, _ in used))
            codes = [code for tool, code in used if tool is NUMBERS]
            yield Entering(
                tools,
                _at_points({key: [spot] for key, spot in spots.items()}, signs),
                spots=tuple(spots.values()),
                lettered=bool(written) and all(written),
                modes=_number_modes(codes, spots.values()) if tools == (NUMBERS,) else (),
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
            modes=_number_modes([codes.get(x, str(x)) for x in values], spots.values()),
        )


def _number_modes(codes: list[str], spots: Iterable[Spot]) -> tuple[Mode, ...]:
    if not codes or not all(re.fullmatch("[0-9]{1,2}|[A-Za-z]", code) for code in codes):
        return (modes.LONG_NUMBER,)
    if set(codes) <= set("123456789") and all(place.kind == "cell" for place, _ in spots):
        return modes.DIGIT, modes.NUMBER
    return (modes.NUMBER,)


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
                yield from (stroke_at(window, *spot, x) for x in signs(key, value) if x)

    return strokes
