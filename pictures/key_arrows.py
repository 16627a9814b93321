"""Where the arrows of an answer key point."""

from typing import NamedTuple

from pzc.compiler.model.genre import KeyLine
from pzc.pictures.plane import Plane, Spot


class KeyArrow(NamedTuple):
    """It points right or down, at the centre of a line's first cell."""

    target: Spot
    down: bool


def key_arrow(plane: Plane, line: KeyLine) -> KeyArrow | None:
    """None if the line is not drawn straight across or straight down, as a ring is not."""
    spots = [plane.centre(cell) for cell in line.cells(plane.board)]
    down = line.kind == "column"
    across, along = ([spot[axis] for spot in spots] for axis in (not down, down))
    # The cells of a row of triangles stand a little higher and lower by turns.
    is_straight = max(across) - min(across) < 0.4 and along == sorted(along)
    if not (plane.tiled and is_straight):
        return None
    middle = (max(across) + min(across)) / 2
    return KeyArrow((middle, along[0]) if down else (along[0], middle), down)
