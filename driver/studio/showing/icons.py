"""A picture of what a tool draws: one entry on a small board, by the genre's own look."""

from contextlib import suppress
from functools import lru_cache

from pzc.compiler.model.boards import make_board
from pzc.compiler.model.genre import Genre
from pzc.compiler.model.styles import Look
from pzc.compiler.model.values import Partition, Place, Value
from pzc.grammar.diagnostics import PzError
from pzc.pictures.contents import Content
from pzc.pictures.layer_marks import LayerMarks
from pzc.pictures.layout.metrics import UNIT
from pzc.pictures.marks import Mark, Panel
from pzc.pictures.panels import PRINTED, arrange, escaped_mark
from pzc.pictures.plane import Plane
from pzc.studio.showing.drawing import Box, blocks_of, picture
from pzc.studio.sketches import Json

_BOARD = make_board("square", 6, 6)
_CELL = Place(2, 2)
_FIGURE = (Place(3, 2), _CELL, Place(2, 3))
# For each kind of place: a key, the middle of its picture, and the picture's width in cells.
_SAMPLES: dict[str, tuple[Value, tuple[float, float], float]] = {
    "cell": (_CELL, (2.5, 2.5), 1),
    "edge": (_BOARD.sides[_CELL][1], (3, 2.5), 1),
    "vertex": (_BOARD.corners[_CELL][2], (3, 3), 1),
    "side": (Place(-1, 2, "os"), (2.5, -0.55), 1),
    "room": (frozenset(_FIGURE), (2.5, 2.5), 1),
    "figure": (_FIGURE, (3, 3), 2),
}


def icon(genre: Genre, content: Content, look: Look, kind: str, value: Value) -> Json | None:
    """None if the look draws nothing at such a place."""
    key, (x, y), width = _SAMPLES.get(kind, _SAMPLES["side"])
    if content.domain and content.domain.aimed:
        key = (key, "se" if kind == "side" else "e")
    shown: Value = {key: value}
    if content.type and content.type.kind == "partition":
        shown, x, y, width = Partition.of([_FIGURE, _BOARD.cell_set.difference(_FIGURE)]), 3, 3, 2.4
    with suppress(PzError):
        layer = LayerMarks(Plane(_BOARD), content, look, PRINTED)
        layer.draw(shown)
        if layer.marks:
            panel = Panel("", _BOARD, "plain", marks=list(map(escaped_mark, layer.marks)))
            arrange(panel, set(), genre)
            left, top, side = (round(n * UNIT) for n in (x - width / 2, y - width / 2, width))
            return _drawn(tuple(panel.marks), (left, top, side, side))
    return None


@lru_cache(maxsize=1024)
def _drawn(marks: tuple[Mark, ...], box: Box) -> Json:
    return picture(blocks_of(Panel("", _BOARD, "plain", marks=list(marks)))["board"], box)
