"""The entries that a drawing suggests for one name, each with the marks that it would have."""

from collections.abc import Iterator, Sequence

from pzc.compiler.data.reader import printed_targets
from pzc.compiler.evaluate.scope import Scope
from pzc.compiler.model.genre import Clue, Layer
from pzc.compiler.model.styles import Look
from pzc.compiler.model.values import UNKNOWN, Value
from pzc.grammar.expressions import Index, Name
from pzc.pictures.contents import content_of
from pzc.pictures.crowding import WRITTEN, settle
from pzc.pictures.layer_marks import LayerMarks
from pzc.pictures.likeness import restyled, written_on
from pzc.pictures.marks import AT_A_PLACE, Caption, Mark, Panel
from pzc.pictures.panels import PRINTED, lanes_of
from pzc.pictures.plane import Plane
from pzc.pictures.reading.keys import is_area, keys_in, partition_in
from pzc.pictures.reading.matching import Candidate, is_holder
from pzc.pictures.reading.resemblance import pieces_of
from pzc.pictures.reading.values import values_in
from pzc.pictures.wording import text_of

_SLIGHT = 0.1


class Suggestions:
    def __init__(
        self, scope: Scope, plane: Plane, looks: dict[str, Look], target: Layer | Clue, key: Caption
    ) -> None:
        """`key` is the name's line in the legend, if it would otherwise look like another."""
        self.scope, self.target, self.key_line = scope, target, key
        self.look, lanes = looks.get(target.name, ()), lanes_of(looks)
        lane = lanes.index(target.name) if target.name in lanes else 0
        dotted = [name for name, look in looks.items() if any(x.name == "dot" for x in look)]
        self.is_one_of_many_dots = target.name in dotted and len(dotted) > 1
        content = content_of(scope, target, "given", None)
        self.layer = LayerMarks(plane, content, self.look, PRINTED, lane)

    def partition(self, marks: Sequence[Mark]) -> Candidate:
        self.layer.draw(rooms := partition_in(self.scope, self.target, self.layer, marks))
        return Candidate(self.target.name, None, rooms, self._shown(self.layer.marks))

    def entries(self, marks: Sequence[Mark]) -> Iterator[Candidate]:
        scope, target, layer = self.scope, self.target, self.layer
        # A small digit is a solver's note, and a large one in a cage is the cell's own.
        strict = _restates(scope, target) or (is_area(target) and _has_cell_numbers(scope))
        strict |= self.is_one_of_many_dots
        for key, here in keys_in(scope, target, layer, marks):
            for value in (
                values_in(scope, target, self.look, key, here) if target.domain else [True]
            ):
                own = layer.trial(key, value)
                entry = (key, value) if target.domain else (None, key)
                # A given is seldom `?` or written `-`, so any other name comes first.
                doubt = 1.5 * (value is None or (value is UNKNOWN and type(target) is Layer))
                doubt += _SLIGHT * (value is UNKNOWN)
                if target.type.kind == "symbol" and all(mark.kind not in WRITTEN for mark in own):
                    doubt += _SLIGHT  # any word may be a symbol, "circle" too
                for way in self._ways(own, [mark for mark in here if mark.slot or not strict]):
                    yield Candidate(target.name, *entry, self._shown(way), doubt, strict)
                if value is UNKNOWN and type(target) is Clue and (empty := _left_empty(own)):
                    yield Candidate(target.name, *entry, self._shown(empty), 1)
                if _may_be_spelled(own, value):
                    text = written_on(own[0], text_of(value, False, layer.board))
                    yield Candidate(target.name, *entry, self._shown([*own, text]), doubt + _SLIGHT)

    def _ways(self, own: list[Mark], here: list[Mark]) -> Iterator[list[Mark]]:
        """An area's text may stand in any of its cells, and its outline may run along the edges."""
        yield own
        if not is_area(self.target):
            return
        rest = [mark for mark in own if mark.kind not in WRITTEN]
        outlines = [rest]
        if any(mark.form == "solid" for mark in rest) and any(m.kind != "cage" for m in own):
            outlines.append([edge for mark in rest for edge in self._on_edges(mark)])
        texts = [mark for mark in own if mark.kind in WRITTEN]
        spots = dict.fromkeys((m.places, m.slot) for m in here if m.kind in WRITTEN)
        for outline in outlines:
            for places, slot in spots if len(texts) == 1 else ():
                yield [*outline, texts[0]._replace(places=places, slot=slot)]
            if outline is not rest:
                yield outline + texts

    def _on_edges(self, mark: Mark) -> list[Mark]:
        if mark.kind != "cage":
            return [mark]
        board, cells = self.layer.board, set(mark.places)
        sides = (edge for cell in mark.places for edge in board.sides.get(cell, ()))
        outer = (edge for edge in sides if not cells.issuperset(board.cells_at_edge[edge]))
        return [mark._replace(kind="border", places=(edge,), form="thick") for edge in outer]

    def _shown(self, marks: list[Mark]) -> list[Mark]:
        panel = Panel(
            "", self.layer.board, marks=restyled(list(dict.fromkeys(marks)), self.key_line)
        )
        settle(panel)
        return list(pieces_of(panel.board, panel.marks))


def _left_empty(own: list[Mark]) -> list[Mark]:
    """A shape or an arrow with no number is as good as one with a `?`."""
    arrows = [m._replace(kind="symbol", form="arrow") for m in own if m.form == "?" and m.way]
    rest = [mark for mark in own if mark.form != "?"]
    return rest + arrows if arrows or any(map(is_holder, own)) else []


def _may_be_spelled(own: list[Mark], value: Value) -> bool:
    """A value is written on top of its marks if it would look like another, and `?` often is."""
    is_written = any(mark.kind in WRITTEN for mark in own)
    return bool(own) and own[0].kind in AT_A_PLACE and value is not True and not is_written


def _restates(scope: Scope, item: Layer | Clue) -> bool:
    """Whether it is an answer that is given in advance, as in `number at cell = digit[cell]`."""
    match item:
        case Clue(measure=Index(base=Name(name=base), key=Name(name=key))):
            layer = scope.genre.layers.get(base)
            is_plain = not (item.decode or item.read or item.among)
            return is_plain and key == item.domain.pattern.name and bool(layer)
    return False


def _has_cell_numbers(scope: Scope) -> bool:
    targets = printed_targets(scope.genre).values()
    return any(x.domain and x.domain.kind == "cell" and x.type.kind == "int" for x in targets)
