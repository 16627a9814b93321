"""Finds names and values that would look alike, and makes them differ."""

import re
from collections.abc import Iterable, Iterator
from itertools import count

from pzc.compiler.model.styles import OUTLINES, Look, Style
from pzc.compiler.model.traversal import components
from pzc.compiler.model.values import UNKNOWN, Partition, Value
from pzc.pictures.colours import contrast, paint
from pzc.pictures.layer_marks import LayerMarks, borders
from pzc.pictures.marks import AT_A_PLACE, Caption, Mark
from pzc.pictures.wording import places_in, text_of

Appearance = tuple[Value, ...]
Appearances = frozenset[Appearance]

_SAME_COLOUR = 24  # a contrast under this is not noticed
_PALE_HUES = ("blue", "yellow", "green", "red", "purple", "orange", "pink", "brown")
_INK_HUES = ("red", "green", "purple", "orange", "pink", "brown")
_NOUNS = {"fill": "cells", "path": "lines", "link": "lines", "text": "text", "list": "text"}
_PATH_COLOURS = {"band": "light", "thermometer": "light", "line": "dark"}
_PATH_COLOURS |= {"straight": "dark", "double": "dark"}
_SAMPLES = {"bool": True, "int": 1, "symbol": "A", "dir": "n", "among": 1}


def printed_colour(mark: Mark) -> str:
    """The colour of a printed mark, whether or not its look names one."""
    if mark.colour:
        return mark.colour
    if mark.kind in ("path", "link", "bend"):
        return _PATH_COLOURS.get(mark.form, "grey")
    hollow = mark.kind == "symbol" and mark.form in OUTLINES and mark.form != "dot"
    return "white" if hollow else "black"


class Eye:
    """Gives equal appearances to marks that a reader could not tell apart."""

    def __init__(self) -> None:
        self._paints: dict[str, str] = {}

    def sees(self, mark: Mark) -> Appearance:
        code = paint(printed_colour(mark), mark.kind == "fill")
        if code not in self._paints:
            near = (x for x in self._paints.values() if contrast(x, code) < _SAME_COLOUR)
            self._paints[code] = next(near, code)
        kind, size = "path" if mark.kind == "link" else mark.kind, round(mark.size * 3)
        where = mark.place.part if mark.place.kind == "side" else mark.place.kind
        rest = self._paints[code], size, mark.slot, where, mark.role == "given"
        return kind, mark.form, mark.way, mark.items, *rest

    def sees_all(self, marks: Iterable[Mark]) -> Appearances:
        return frozenset(map(self.sees, marks))


def tell_values_apart(layer: LayerMarks) -> None:
    """Writes a value on top of its marks if another value of that name would have the same."""
    plain = not layer.look and all(type(value) is int for value in layer.values.values())
    if plain or all(value is True for value in layer.values.values()):
        return
    eye, key = Eye(), next(iter(layer.values))
    values = dict.fromkeys(layer.values.values())
    others = [*_named_values(layer.look), *layer.content.options]
    others += [UNKNOWN] * (layer.role == "given") + [True] * layer.content.is_bool
    others += [near for value in values for near in _next_to(value)]
    alike: dict[Appearances, set[Value]] = {}
    for value in dict.fromkeys([*values, *others]):
        alike.setdefault(eye.sees_all(layer.trial(key, value)), set()).add(value)
    alike_values = {
        value for seen, group in alike.items() if seen and len(group) > 1 for value in group
    }
    for key, marks in _by_key(layer.marks).items() if alike_values else ():
        if (value := layer.values.get(key, True)) is not True and value in alike_values:
            if marks[0].kind not in AT_A_PLACE:
                layer.unclear.add(key)
                continue
            layer.marks.append(written_on(marks[0], text_of(value, False, layer.board)))


def written_on(mark: Mark, text: str) -> Mark:
    return Mark("text", mark.places, text, role=mark.role, name=mark.name, key=mark.key)


def nested_styles(look: Look) -> Iterator[Style]:
    for style in look:
        yield style
        yield from nested_styles(style.inner)


def _named_values(look: Look) -> list[Value]:
    return [value for style in look if style.name == "when" for value in style.values]


def _next_to(value: Value) -> Iterator[Value]:
    """The values that have one of its numbers raised by 1."""
    if type(value) is int:
        yield value + 1
    items = value if type(value) is tuple else ()
    for i, item in enumerate(items[:4]):
        yield from ((*items[:i], near, *items[i + 1 :]) for near in _next_to(item))


def _by_key(marks: list[Mark]) -> dict[Value, list[Mark]]:
    found: dict[Value, list[Mark]] = {}
    for mark in marks:
        found.setdefault(mark.key, []).append(mark)
    return found


def tell_names_apart(layers: list[LayerMarks]) -> list[Caption]:
    """Restyles each name that could be taken for an earlier one, and returns the legend's key.

    An earlier name counts even if this puzzle does not use it, since the reader cannot know that.
    """
    eye, captions = Eye(), dict[str, Caption]()
    _drop_repeated_borders(layers)
    earlier: list[tuple[LayerMarks, set[Appearances]]] = []
    for layer in sorted(layers, key=_precedence):
        own = _patterns(eye, layer, _by_key(layer.marks).values())
        twins = [
            other for other, seen in earlier if own & seen and not _are_loose_walls(layer, other)
        ]
        if twins:
            for other in twins:
                if other.marks:
                    captions.setdefault(
                        other.name, _key(other, _describe(_recolourable(other.marks)))
                    )
            captions[layer.name] = _restyle(layer, layers)
            own = _patterns(eye, layer, _by_key(layer.marks).values())
        elif layer.role == "given":
            own |= _patterns(eye, layer, _samples(layer))
        earlier.append((layer, own))
    return [captions[layer.name] for layer in layers if layer.name in captions]


def _precedence(layer: LayerMarks) -> int:
    """The order in which names may keep their plain look: rooms and boxes, data, defs."""
    outlines = layer.domain is None and any(mark.kind == "border" for mark in layer.marks)
    return 0 if outlines else 1 if layer.type else 2


def _drop_repeated_borders(layers: list[LayerMarks]) -> None:
    """Drops the marks of a def that only outlines the rooms a second time."""

    def inner(layer: LayerMarks) -> set[Mark]:
        on_rim = (m for m in layer.marks if m.kind == "border")
        rim = {m for m in on_rim if len(layer.board.cells_at_edge[m.place]) == 1}
        return {mark._replace(name="", key=None) for mark in layer.marks if mark not in rim}

    rooms = [inner(x) for x in layers if isinstance(x.content.value, Partition) and x.type]
    for layer in layers:
        if rooms and layer.type is None and inner(layer) in rooms:
            layer.marks = []


def _are_loose_walls(walls: LayerMarks, rooms: LayerMarks) -> bool:
    """Whether walls lie inside rooms and cut none in two, so that both can be read off."""
    board, partition = walls.board, rooms.content.value
    if not isinstance(partition, Partition) or not walls.domain or walls.domain.kind != "edge":
        return False
    closed: set[Value] = {*borders(board, partition)}
    if not closed.isdisjoint(walls.values):
        return False
    closed.update(walls.values)
    table = {
        cell: {c for e in board.sides[cell] if e not in closed for c in board.cells_at_edge[e]}
        for cell in board.cells
    }
    cells = places_in(partition)
    return len(list(components(cells, table.__getitem__))) == len(partition.parts)


def _patterns(eye: Eye, layer: LayerMarks, entries: Iterable[list[Mark]]) -> set[Appearances]:
    """How each entry looks, leaving aside what its value happens to be."""
    styles = list(nested_styles(layer.look))
    texts, ways = {style.text for style in styles}, {style.way for style in styles}
    lettered = (layer.type and layer.type.kind == "symbol") or "letters" in (x.name for x in styles)

    def general(mark: Mark) -> Mark:
        form = mark.form
        if mark.kind == "text" and form not in texts:
            form = "A" if lettered and form.isalpha() else re.sub(r"-?\d+", "0", form)
        way = mark.way if mark.way in ways else mark.way and "n"
        return mark._replace(form=form, way=way, items=(str(layer.lane),))

    return {eye.sees_all(map(general, marks)) for marks in entries if marks}


def _samples(layer: LayerMarks) -> Iterator[list[Mark]]:
    """The marks of some entries that the name could have."""
    domain, type_ = layer.domain, layer.type
    if domain is None or type_ is None or not layer.board.adjacent:
        return
    values = [*(layer.content.options or [_SAMPLES.get(type_.kind)]), *_named_values(layer.look)]
    for key in _sample_keys(layer, domain.kind):
        for value in values:
            if value is not None and value is not UNKNOWN:
                yield layer.trial((key, "n") if domain.aimed else key, value)


def _sample_keys(layer: LayerMarks, kind: str) -> Iterable[Value]:
    board, pair = layer.board, layer.board.adjacent[0]
    if kind == "side":
        return {side.part: side for side in layer.line_ends.values()}.values()
    if kind in ("row", "column"):
        return (board.rows if kind == "row" else board.columns)[:1] if layer.line_ends else ()
    keys: dict[str, Value] = {"cell": pair[0], "figure": pair, "room": frozenset(pair)}
    if layer.plane.tiled:
        keys |= {"edge": board.edge_between[pair], "vertex": board.corners[pair[0]][0]}
    keys["point"] = keys["cell"]
    return [keys[kind]] if kind in keys else []


def _recolourable(marks: list[Mark]) -> list[Mark]:
    """The marks to recolour for a name: its lines, or else its symbols, texts or fills."""
    for kinds in (("border", "path", "link", "bend", "cage"), ("symbol",), ("text", "list")):
        if chosen := [mark for mark in marks if mark.kind in kinds]:
            return chosen
    return marks


def restyled(marks: list[Mark], key: Caption) -> list[Mark]:
    """One name's marks, with the colour or the letter that the legend's key gives it."""
    if key.colour:
        chosen = set(_recolourable(marks))
        return [m._replace(colour=key.colour) if m in chosen else m for m in marks]
    firsts = [own[0] for own in _by_key(marks).values() if key.tag and _takes_tag(own[0])]
    return marks + [
        Mark("text", (m.place,), key.tag, "red", 0.45, "se", role=m.role, name=m.name, key=m.key)
        for m in firsts
    ]


def _takes_tag(mark: Mark) -> bool:
    return mark.place.kind in ("cell", "side") and mark.kind != "link"


def _describe(marks: list[Mark]) -> str:
    mark, colours = marks[0], {printed_colour(mark) for mark in marks}
    noun = _NOUNS.get(mark.kind, f"{mark.kind}s")
    if mark.kind == "symbol" or mark.form in ("band", "thermometer", "arrow"):
        noun = mark.form + ("es" if mark.form.endswith(("s", "sh")) else "s")
    return f"{colours.pop()} {noun}" if len(colours) == 1 else f"plain {noun}"


def _key(layer: LayerMarks, text: str) -> Caption:
    return Caption(layer.name, text, role=layer.role)


def _restyle(layer: LayerMarks, layers: list[LayerMarks]) -> Caption:
    """Gives the name a colour of its own or, if its colours mean something, a letter."""
    marks = _recolourable(layer.marks)
    kind = marks[0].kind
    used = {mark.colour for other in layers for mark in other.marks if mark.kind == kind}
    hues = {"fill": _PALE_HUES, "text": ("red",), "list": ("red",)}.get(kind, _INK_HUES)
    hue = next((hue for hue in hues if hue not in used), "")
    coloured = len({printed_colour(mark) for mark in marks}) > 1 or _is_colour(layer)
    if hue and not coloured:
        key = Caption(layer.name, "", role=layer.role, colour=hue)
        layer.marks = restyled(layer.marks, key)
        return key._replace(text=_describe(_recolourable(layer.marks)))
    tags = {mark.form for other in layers for mark in other.marks if mark.slot == "se"}
    initial = layer.name[0].lower()
    tag = next(x for i in count(1) if (x := initial + str(i) * (i > 1)) not in tags)
    layer.unclear |= {key for key, own in _by_key(layer.marks).items() if not _takes_tag(own[0])}
    key = _key(layer, "as listed" if layer.unclear else f"marked {tag}")._replace(tag=tag)
    layer.marks = restyled(layer.marks, key)
    return key


def _is_colour(layer: LayerMarks) -> bool:
    named = {style.colour for style in nested_styles((*layer.look, layer.usual))}
    return any(
        mark.colour
        and mark.colour not in named
        and mark.colour in text_of(layer.values.get(mark.key))
        for mark in layer.marks
    )
