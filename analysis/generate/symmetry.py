"""Which places must look alike in a symmetric layout."""

from collections.abc import Callable
from functools import lru_cache

from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.values import Place
from pzc.grammar.diagnostics import error

Motion = Callable[[float, float], tuple[float, float]]  # about the board's centre

SYMMETRIES: dict[str, tuple[Motion, ...]] = {
    "half-turn": (lambda x, y: (-x, -y),),
    "quarter-turn": (lambda x, y: (-y, x),),
    "mirror": (lambda x, y: (-x, y),),
    "two-mirrors": (lambda x, y: (-x, y), lambda x, y: (x, -y)),
    "diagonal": (lambda x, y: (y, x),),
}


@lru_cache(maxsize=16)
def orbits(board: Board, symmetry: str) -> dict[Place, tuple[Place, ...]]:
    """For each cell, edge, vertex and outside position, all its images in reading order."""
    xs, ys = zip(*map(board.position, board.cells))
    centre_x, centre_y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    places = [*board.cells, *board.edge_set, *board.vertex_set]
    places += board.outside if board.kind == "square" else ()
    offsets = {
        p: (board.position(p)[0] - centre_x, board.position(p)[1] - centre_y) for p in places
    }
    at = {(p.kind, round(x * 100), round(y * 100)): p for p, (x, y) in offsets.items()}
    found = {}
    for place in places:
        orbit = [place]
        for member in orbit:
            for motion in SYMMETRIES[symmetry]:
                x, y = motion(*offsets[member])
                image = at.get((place.kind, round(x * 100), round(y * 100)))
                if image is None and place.kind == "cell":
                    raise error("E0804", f"this board has no {symmetry} symmetry")
                if image is not None and image not in orbit:
                    orbit.append(image)
        found[place] = tuple(sorted(orbit))
    return found
