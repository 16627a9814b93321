"""The keys at which a drawing may hold an entry of one name."""

from collections.abc import Iterator, Sequence
from itertools import product

from pzc.compiler.evaluate.scope import PLACE_KINDS, Scope
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Clue, Layer
from pzc.compiler.model.traversal import components
from pzc.compiler.model.values import Partition, Place, Value, expect_list
from pzc.pictures.figures import areas_within, stray_rings
from pzc.pictures.layer_marks import LayerMarks
from pzc.pictures.marks import AT_A_PLACE, Mark
from pzc.pictures.printed import keys_of, options_at
from pzc.pictures.wording import place_list


def keys_in(
    scope: Scope, target: Layer | Clue, layer: LayerMarks, marks: Sequence[Mark]
) -> Iterator[tuple[Value, list[Mark]]]:
    """Each key near which something is drawn, with the marks that could show its value.

    A name with no domain whose value is a place, such as `given goal: cell`, is drawn as a key.
    """
    at: dict[Place, list[Mark]] = {}
    for mark in marks:
        for place in mark.places[:2]:
            at.setdefault(place, []).append(mark)
    if target.domain is None:
        keys = options_at(scope, target, None) if target.type.kind in PLACE_KINDS else ()
    elif target.domain.kind == "figure":
        keys = tuple(dict.fromkeys(_figures(layer, marks)))
    elif target.domain.aimed:  # a key may aim between the board's own directions
        spots = dict.fromkeys(expect_list(key)[0] for key in keys_of(scope, target))
        keys = tuple(product(spots, layer.board.all_directions))
    else:
        keys = keys_of(scope, target)
    for key in keys or ():
        if isinstance(key, Place) and key.kind == "cell":
            places = [key]
        else:
            own = layer.trial(key, 0)  # a value that any style writes, to find where it would go
            places = [mark.place for mark in own + layer.trial(key, True)]
            places += place_list(key) if is_area(target) else ()
        if here := [mark for place in dict.fromkeys(places) for mark in at.get(place, ())]:
            yield key, [mark for mark in here if mark.kind in AT_A_PLACE]


def is_area(target: Layer | Clue) -> bool:
    """Whether its value may be written in any of several cells."""
    return target.domain is not None and target.domain.kind in ("room", "figure")


def _figures(layer: LayerMarks, marks: Sequence[Mark]) -> Iterator[tuple[Place, ...]]:
    board, styles = layer.board, {style.name for style in layer.look}
    lines = [mark.places for mark in marks if mark.kind in ("path", "cage")]
    yield from lines
    if "ring" in styles:
        circles = [mark.place for mark in marks if mark.form == "circle"]
        rings = ((centre, *x[:-1]) for x in lines if x[0] == x[-1] for centre in circles)
        yield from (ring for ring in rings if not stray_rings(layer.plane, [ring]))
    if "borders" in styles or "dashed" in styles:
        walls = {mark.place for mark in marks if mark.kind == "border"}
        yield from (tuple(sorted(area)) for area in areas_within(board, board.cells, walls))
    if styles & {"fill", "block"}:
        yield from _patches(board, marks)


def _patches(board: Board, marks: Sequence[Mark]) -> Iterator[tuple[Place, ...]]:
    """The connected sets of cells of one colour."""
    colours = {m.place: m.colour for m in marks if m.kind == "fill" and m.place.kind == "cell"}
    table = {c: [x for x in board.neighbours[c] if colours.get(x) == colours[c]] for c in colours}
    return (tuple(sorted(patch)) for patch in components(list(table), table.__getitem__))


def partition_in(
    scope: Scope, target: Layer | Clue, layer: LayerMarks, marks: Sequence[Mark]
) -> Partition:
    """The rooms that the borders enclose, or the cages if that is how rooms look."""
    board, styles = layer.board, {style.name for style in layer.look}
    cells = place_list(options_at(scope, target, None)) if target.type.source else board.cells
    form = "dashed" if "dashed" in styles else "thick"
    walls = {mark.place for mark in marks if mark.kind == "border" and mark.form == form}
    for cage in (mark.places for mark in marks if mark.kind == "cage" and "cage" in styles):
        sides = (edge for cell in cage for edge in board.sides[cell])
        walls.update(edge for edge in sides if not set(cage).issuperset(board.cells_at_edge[edge]))
    return Partition.of(areas_within(board, cells, walls))
