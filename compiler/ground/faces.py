"""The faces into which the possible links of some lines cut the plane."""

from functools import lru_cache
from typing import NamedTuple

from pzc.compiler.model.boards import BOARDS_KEPT, make_board
from pzc.compiler.model.boards.board import OUTER_FACE, Board, Pair
from pzc.compiler.model.values import Place

# The boards whose tiles, with one outer face, are sure to be the faces of a plane drawing.
FLAT = ("square", "hex", "triangle", "polar")


class FaceMap(NamedTuple):
    """Faces by number; the outer one is 0."""

    faces: int  # how many there are
    of_place: dict[Place, int]  # the face that each cell or vertex between the lines lies in
    beside: list[tuple[int, int]]  # the two at each link


@lru_cache(maxsize=BOARDS_KEPT)
def face_map(board: Board, links: tuple[Pair, ...], on_vertices: bool) -> FaceMap | None:
    """None if the links may cross."""
    if not board.planar or board.kind == "graph":
        return None
    if board.holes and board.kind in FLAT:
        board = make_board(board.kind, board.height, board.width)
    crossed = [edge for pair in links if (edge := board.edge_between.get(pair))]
    if len(crossed) < len(links):
        return None
    if any((place.kind == "vertex") != on_vertices for pair in links for place in pair):
        return None
    sides, cut = board.faces_at_edge if on_vertices else board.ends, set(crossed)
    leader: dict[Place, Place] = {}

    def face(place: Place) -> Place:
        while (above := leader.get(place, place)) != place:
            leader[place] = leader.get(above, above)
            place = above
        return place

    for edge, (a, b) in sides.items():
        if edge not in cut:
            leader[face(a)] = face(b)
        if not on_vertices and OUTER_FACE in board.faces_at_edge[edge]:
            leader[face(a)] = face(OUTER_FACE)
    number = {face(OUTER_FACE): 0}
    places = dict.fromkeys([place for pair in sides.values() for place in pair])
    of_place = {place: number.setdefault(face(place), len(number)) for place in places}
    beside = [(of_place[sides[edge][0]], of_place[sides[edge][1]]) for edge in crossed]
    return FaceMap(len(number), of_place, beside)
