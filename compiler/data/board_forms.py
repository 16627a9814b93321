"""The words after `board:`, for each kind of board."""

import re
from collections.abc import Mapping
from itertools import pairwise

from pzc.compiler.data.limits import MAX_SIDE
from pzc.compiler.data.spelling import untyped_word
from pzc.compiler.data.words import Words, joined
from pzc.compiler.model.boards import make_board
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.boards.folded import CubeBoard, FoldedBoard
from pzc.compiler.model.boards.graph import GraphBoard, Spot
from pzc.compiler.model.boards.surface import Seam
from pzc.grammar.diagnostics import error
from pzc.grammar.source import Span

Size = tuple[int, ...]
_NAME = r"[^\W\d_]\w*"
_SEAM = re.compile(rf"({_NAME})\.([nesw]) ({_NAME})\.([nesw])(?: (in|out))?")
_COORDINATE = r"(-?[0-9]{1,4}(?:\.[0-9]{1,6})?)"
_NODE = re.compile(rf"({_NAME}) {_COORDINATE}[ ,]{_COORDINATE}")


def check_size(size: Size, span: Span) -> None:
    if not all(1 <= length <= MAX_SIDE for length in size):
        found = "x".join(map(str, size))
        message = f"a board may be from 1x1 to {MAX_SIDE}x{MAX_SIDE}, but this is {found}"
        raise error("E0212", message, span)


def _check_cells(count: int, span: Span) -> None:
    if count > MAX_SIDE**2:
        raise error("E0212", f"a board may have {MAX_SIDE**2} cells, but this has {count}", span)


def plain_board(kind: str, size: Size, details: list[Words], span: Span) -> Board:
    for item in details:
        word = joined(item, " ")
        raise word.refused("E0203", f"a {kind} board takes only a size, but found `{word.text}`")
    if len(size) != 2:
        raise error("E0203", f"a {kind} board's size is rows by columns, such as `5x7`", span)
    check_size(size, span)
    return make_board(kind, *size)


def cube_board(size: Size, details: list[Words], faces: Mapping[str, Size], span: Span) -> Board:
    """`faces` has the size of each face that has a picture."""
    for word in (word for item in details for word in item if word.text.lower() != "visible"):
        raise word.refused("E0203", f"a cube takes a size and `visible`, but found `{word.text}`")
    if not size:
        axes = {"front": (0, 1), "back": (0, 1), "left": (0, 2), "right": (0, 2)}
        axes |= {"top": (2, 1), "bottom": (2, 1)}
        told = {
            a: n for face in reversed(list(faces)) for a, n in zip(axes.get(face, ()), faces[face])
        }
        size = tuple(told[axis] for axis in sorted(told))
    size = size * 3 if len(size) == 1 else size
    if len(size) != 3:
        advice = "write `cube 3`, or `cube 2x3x4`: the front's rows and columns, then the depth"
        raise error("E0203", "a cube needs three lengths", span, advice)
    check_size(size, span)
    rows, columns, depth = size
    _check_cells((rows * columns + (rows + columns) * depth) * (1 if details else 2), span)
    return CubeBoard(rows, columns, frozenset(), depth, bool(details))


def folded_board(size: Size, details: list[Words], faces: Mapping[str, Size], span: Span) -> Board:
    size = size or next(iter(faces.values()), ())
    if len(size) != 2:
        raise error("E0203", "a folded board needs the size of a face, as in `folded 3x3`", span)
    check_size(size, span)
    seams = []
    for item in details:
        word = joined(item, " ")
        found = _SEAM.fullmatch(word.text.lower())
        if found is None or "fine" in found.groups():
            message = (
                f"expected a seam, such as `a.e b.w` or `a.s c.n out`, but found `{word.text}`"
            )
            raise word.refused("E0203", message)
        seams.append(Seam(*found.groups("")))
    count = len({face for seam in seams for face in (seam.face, seam.other_face)})
    if count > MAX_SIDE or len(seams) > 2 * MAX_SIDE:
        raise error("E0212", f"a board may have {MAX_SIDE} faces and {2 * MAX_SIDE} seams", span)
    _check_cells(count * size[0] * size[1], span)
    return FoldedBoard(size[0], size[1], frozenset(), tuple(seams))


def graph_board(size: Size, details: list[Words], span: Span) -> Board:
    if size or not details:
        advice = "list its cells and links, as in `board: graph; A-B-C; A-C`"
        raise error("E0203", "a graph has links in place of a size", span, advice)
    numbers: dict[str, int] = {}
    names: list[str] = []
    spots: dict[int, Spot] = {}
    links = []
    for item in details:
        word = joined(item, " ")
        node = _NODE.fullmatch(word.text)
        path = []
        for name in [node[1]] if node else re.split(r" ?[-−–] ?", word.text):
            if not re.fullmatch(_NAME, name) or untyped_word(None, name) != name:
                message = (
                    f"expected `A 0,2` for a cell or `A-B` for a link, but found `{word.text}`"
                )
                raise word.refused("E0203", message, "a name starts with a letter, and is no place")
            if name.lower() not in numbers:
                numbers[name.lower()] = len(names)
                names.append(name)
                if len(names) > MAX_SIDE**2:
                    raise error("E0212", f"a graph may have {MAX_SIDE**2} cells at most", span)
            path.append(numbers[name.lower()])
        for a, b in pairwise(path):
            if a == b:
                raise word.refused("E0203", f"`{names[a]}` cannot be linked to itself")
            links.append((a, b))
        if node:
            spots[path[0]] = (float(node[2]), float(node[3]))
    for number, name in enumerate(names if spots else ()):
        if number not in spots:
            raise error("E0203", f"`{name}` has no position, though other cells have one", span)
    placed = tuple(spots[number] for number in sorted(spots))
    return GraphBoard(1, len(names), frozenset(), tuple(names), tuple(links), placed)


def board_items(board: Board) -> list[str]:
    """What follows `board:`, but for the holes."""
    if isinstance(board, CubeBoard):
        return ["cube " + "x".join(map(str, board.box)) + " visible" * board.visible]
    if isinstance(board, FoldedBoard):
        seams = ["{}.{} {}.{} {}".format(*seam).strip() for seam in board.seams]
        return ["folded {}x{}".format(*board.face_size), *seams]
    if isinstance(board, GraphBoard):
        spots = [f" {x:.10g},{y:.10g}" for x, y in board.spots] or [""] * board.width
        links = [f"{board.names[a]}-{board.names[b]}" for a, b in board.links]
        return ["graph", *(name + spot for name, spot in zip(board.names, spots)), *links]
    return [f"{board.kind} {board.height}x{board.width}"]
