"""The pencil marks of one answer layer, before any are moved aside or left out."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from functools import cache

from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.styles import Style
from pzc.compiler.model.values import Drawing, Place, Shape, Value, ordered
from pzc.pictures.layer_marks import LayerMarks
from pzc.pictures.likeness import restyled, tell_values_apart
from pzc.pictures.marks import Caption, Mark
from pzc.pictures.pencil.candidates import EMPTY, notes, runs
from pzc.pictures.terminal.tokens import tokens
from pzc.pictures.wording import place_list, text_of

Table = Mapping[Value, Sequence[Value]]  # the values that are left at each key
_MOST_LISTED = 12


class LayerPencil:
    """`blank` is the layer with its look and no value yet. `start` has all values ever to come."""

    def __init__(self, blank: LayerMarks, start: Table) -> None:
        self.blank = blank
        self.name = blank.name
        self.board: Board = blank.board
        self.key: Caption | None = None  # set if it must be told from another layer
        assert blank.type is not None
        self.kind = blank.type.kind
        self.is_set = self.kind == "bool" and not blank.type.optional
        self.is_linked = self.kind in ("lines", "partition")
        self.in_cells = not self.is_linked and any(
            isinstance(key, Place) and key.kind == "cell" for key in start
        )
        values = dict.fromkeys([*blank.content.options, *(x for v in start.values() for x in v)])
        known = [value for value in values if value is not None]
        numeric = all(type(value) is int for value in known)
        self.everything = [*(ordered(known) if numeric else known), *[None] * (None in values)]
        self._sample = next((key for key in start if isinstance(key, Place)), None)
        self._at = cache(self._draw)
        self._label = cache(self._short)
        drawn = self._value(self._sample, True) if self.is_set and self.in_cells else []
        self.is_shading = any(mark.kind == "fill" for mark in drawn)
        # Crosses all round the frame would say nothing.
        edges = [key for key in start if isinstance(key, Place) and key.kind == "edge"]
        rim = {x for x in edges if self.is_set and len(self.board.cells_at_edge.get(x, ())) == 1}
        self._idle = set() if any(True in start[edge] for edge in rim) else rim

    def marks(self, table: Table, undecided: Collection[Value]) -> list[Mark]:
        found = [mark for key in ordered(undecided) for mark in self._pencil("query", key)]
        ships = self.is_set and any(style.name == "ship" for style in self.blank.look)
        for key, left in table.items():
            if key in undecided or key in self._idle:
                continue
            if ships and tuple(left) == (True,):
                found += self.blank.trial(key, self._ship_part(key, table))
            elif self.is_linked and isinstance(key, Place):
                found += self._bends(key, left, table)
            elif self.kind != "partition" or not _may_be_bare(key, left, table):
                found += self._at(key, tuple(left))
        return restyled(found, self.key) if self.key and found else found

    def notes(self, values: Sequence[Value]) -> tuple[str, ...]:
        return notes(values, self.everything, self._label)

    def sample(self, table: Table) -> LayerMarks:
        """The layer with a value at each key, to compare its look with another's."""
        layer = copy(self.blank)
        firsts = {key: next((x for x in left if x), None) for key, left in table.items()}
        layer.values = {key: value for key, value in firsts.items() if value is not None}
        drawn = (self._at(key, (value,)) for key, value in layer.values.items())
        layer.marks = [] if self.is_linked else [mark for marks in drawn for mark in marks]
        return layer

    def caption(self, table: Table, undecided: Collection[Value]) -> str:
        """In words, the keys that have no place on the board."""
        parts = []
        for key, left in table.items():
            if self._is_placed(key, left):
                continue
            texts = runs([text_of(value, True, self.board) for value in left])
            words = " or ".join(texts) if len(texts) <= _MOST_LISTED else f"{len(left)} values"
            words = "undecided" if key in undecided else words
            parts.append(words if key is None else f"{text_of(key, True, self.board)} = {words}")
        return "; ".join(parts)

    def spot_of(self, key: Value) -> tuple[Place, ...]:
        """Where a key is pencilled: at one place, or between two. Empty if it has no place."""
        if isinstance(key, Place):
            return (key.spot,) if key.kind == "side" or self.board.holds(key.spot) else ()
        pair = place_list(key) if self.is_linked else ()
        edge = pair and self.blank.plane.tiled and self.board.edge_between.get((pair[0], pair[1]))
        return (edge,) if edge else pair

    def _is_placed(self, key: Value, left: Sequence[Value]) -> bool:
        if any(isinstance(value, Shape) for value in left) or Style("legend") in self.blank.look:
            return False
        if self.spot_of(key):
            return True
        return len(left) == 1 and bool(self._at(key, tuple(left)))

    def _pencil(self, form: str, key: Value, items: tuple[str, ...] = ()) -> list[Mark]:
        places = place_list(key) if form == "tie" else self.spot_of(key)
        mark = Mark("pencil", places, form, items=items, role="answer", name=self.name, key=key)
        return [mark] if places else []

    def _draw(self, key: Value, left: tuple[Value, ...]) -> list[Mark]:
        if any(isinstance(value, Shape) for value in left) or Style("legend") in self.blank.look:
            return []
        if len(left) != 1:
            if self.is_set or self.is_linked or not 0 < len(left) < len(self.everything):
                return []
            return self._pencil("notes", key, self.notes(left))
        if self.is_linked:
            return self._link(key, bool(left[0]))
        if left[0] is None or (left[0] is False and self.is_set):
            on_edge = isinstance(key, Place) and key.kind == "edge"
            return self._pencil("cross" if on_edge else "dot", key)
        return self._value(key, left[0])

    def _value(self, key: Value, value: Value) -> list[Mark]:
        layer = copy(self.blank)
        if key is None:  # under a look, a place that is the layer's value goes on the board
            marks = layer.trial(value, True) if layer.look and isinstance(value, Place) else []
            return [mark._replace(key=None) for mark in marks]
        layer.marks, layer.values, layer.unclear = layer.trial(key, value), {key: value}, set()
        if layer.marks:
            tell_values_apart(layer)
        return layer.marks

    def _link(self, key: Value, linked: bool) -> list[Mark]:
        pair, spot = place_list(key), self.spot_of(key)
        if self.kind == "lines" and linked:
            return self._drawn(Drawing(frozenset([(pair[0], pair[1])]))) if pair else []
        if self.kind == "partition" and not linked and len(spot) == 1:
            return [Mark("border", spot, "thick", role="answer", name=self.name, key=key)]
        return self._pencil("tie" if linked else "cross", key)

    def _drawn(self, drawing: Drawing) -> list[Mark]:
        layer = copy(self.blank)
        layer.marks, layer.values = [], {}
        layer.draw(drawing)
        return layer.marks

    def _bends(self, place: Place, left: Sequence[Value], table: Table) -> list[Mark]:
        """Where four sure links meet: how they pair up, or a ring if that is open."""
        if self.kind != "lines" or None in left:
            return []
        if len(left) != 1:
            return self._pencil("ring", place)
        pairs = (place_list(key) for key, values in table.items() if tuple(values) == (True,))
        links = frozenset((pair[0], pair[1]) for pair in pairs if place in pair)
        if len(links) != 4 or not isinstance(left[0], Place):
            return []
        drawn = self._drawn(Drawing(links, frozenset([(place, left[0])])))
        return [mark for mark in drawn if mark.kind == "bend"]

    def _ship_part(self, cell: Value, table: Table) -> Value:
        """True, which is a part of unknown form, until the cells beside it settle the form."""
        if not (self.blank.plane.square and isinstance(cell, Place) and cell.kind == "cell"):
            return True
        beside = {way: table.get(self.board.step(cell, way), (False,)) for way in "nsew"}
        sure = "".join(way for way, left in beside.items() if False not in left)
        if "ns" in sure or "ew" in sure:
            return "middle"
        if any(len(left) > 1 for left in beside.values()):
            return True
        return "".join(b for way, b in zip("nsew", "snwe") if way in sure) or "single"

    def _short(self, value: Value) -> str:
        """A candidate is written as its look would have it, in characters."""
        if value is None:
            return EMPTY
        marks = [mark._replace(slot="") for mark in self._value(self._sample, value)]
        text = "".join(token.text for token in tokens(marks).values())
        return text or text_of(value, True, self.board)


def _may_be_bare(key: Value, left: Sequence[Value], table: Table) -> bool:
    """Two cells that are not joined have no border between them if neither is in a part."""
    return True not in left and all(False in table.get(cell, ()) for cell in place_list(key))


def links_at(table: Table) -> dict[Value, list[Sequence[Value]]]:
    """For each place of a `lines` layer, what is left of each of its links."""
    found: dict[Value, list[Sequence[Value]]] = {}
    for key, left in table.items():
        for place in key if type(key) is tuple else ():
            found.setdefault(place, []).append(left)
    return found
