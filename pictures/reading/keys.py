"""The keys at which a drawing may hold an entry of one name."""

from collections.abc import Iterator, Sequence

from pzc.compiler.evaluate.scope import PLACE_KINDS, Scope
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Clue, Layer
from pzc.compiler.model.values import Partition, Place, Value
from pzc.pictures.figures import areas_within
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
        at.setdefault(mark.place, []).append(mark)
    if target.domain is None:
        keys = options_at(scope, target, None) if target.type.kind in PLACE_KINDS else ()
    elif target.domain.kind == "figure":
        keys = tuple(dict.fromkeys(_figures(layer.board, marks)))
    else:
        keys = keys_of(scope, target)
    for key in keys or ():
        own = layer.trial(key, 0)  # with a value that any style writes, to find where it would go
        places = dict.fromkeys(mark.place for mark in own + layer.trial(key, True))
        if here := [mark for place in places for mark in at.get(place, ())]:
            yield key, [mark for mark in here if mark.kind in AT_A_PLACE]


def _figures(board: Board, marks: Sequence[Mark]) -> Iterator[tuple[Place, ...]]:
    circles = [mark.place for mark in marks if mark.form == "circle"]
    for mark in marks:
        if mark.kind in ("path", "cage"):
            yield mark.places
        if (
            mark.kind == "path" and mark.place == mark.places[-1]
        ):  # a ring, round one of the circles
            yield from ((centre, *mark.places[:-1]) for centre in circles)
    if walls := {mark.place for mark in marks if mark.kind == "border"}:
        yield from (tuple(sorted(area)) for area in areas_within(board, board.cells, walls))


def partition_in(
    scope: Scope, target: Layer | Clue, layer: LayerMarks, marks: Sequence[Mark], colour: str
) -> Partition:
    """The rooms that the borders enclose. `colour` is the name's own, if the legend gives one."""
    board = layer.board
    cells = place_list(options_at(scope, target, None)) if target.type.source else board.cells
    walls = {mark.place for mark in marks if mark.kind == "border"}
    return Partition.of(areas_within(board, cells, walls))
