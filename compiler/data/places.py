"""The names of places: r3c4, r1c1/r1c2, r1c1/n, r2c2.se, top 3, r1c1+nw, row 2."""

import re
from functools import lru_cache

from pzc.compiler.data.words import Word, Words, joined
from pzc.compiler.model.boards.board import COMPASS, Board, Line, opposite
from pzc.compiler.model.values import Place

MARGINS = ("top", "bottom", "left", "right")
_MARGIN_PARTS = {"top": "os", "bottom": "on", "left": "oe", "right": "ow"}
_CELL = re.compile(r"r([0-9]{1,6})c([0-9]{1,6})")
_NUMBERED = re.compile(r"(top|bottom|left|right|row|column) ?([0-9]{1,6})")
_PLACE = re.compile(r"([^./+]+)(?:([./+])([^./+]+))?")
EXAMPLES = {
    "cell": "a cell, such as `r1c2`",
    "edge": "an edge, such as `r1c1/r1c2` or `r1c1/n`",
    "vertex": "a vertex, such as `r1c1.se`",
    "point": "a cell, edge or vertex, such as `r1c1`, `r1c1/r1c2` or `r1c1.se`",
    "side": "a position outside, such as `top 2`",
    "row": "a row, such as `row 2`",
    "column": "a column, such as `column 2`",
}
PLACE_KINDS = ("cell", "edge", "vertex", "point", "side")


def margin(board: Board, name: str) -> list[Place | None]:
    """The outside positions along one side, left to right or top to bottom."""
    part = _MARGIN_PARTS[name]
    if name in ("top", "bottom"):
        row = -1 if name == "top" else board.height
        places = [Place(row, column, part) for column in range(board.width)]
    else:
        column = -1 if name == "left" else board.width
        places = [Place(row, column, part) for row in range(board.height)]
    return [place if place in board.outside else None for place in places]


def numbered_lines(board: Board, kind: str) -> list[Line | None]:
    """The rows or columns by their number, with None for one that is all holes."""
    if kind == "row":
        by_row = {line[0].row: line for line in board.rows}
        return [by_row.get(row) for row in range(board.height)]
    by_column = {line[0].column: line for line in board.columns}
    return [by_column.get(column) for column in range(board.width)]


def with_numbered_places(item: Words) -> Words:
    """Makes one word of each `top 3` or `row 2`."""
    words: Words = []
    for word in item:
        if words and _NUMBERED.fullmatch(f"{words[-1].text.lower()} {word.text}"):
            word = joined([words.pop(), word], "")
        words.append(word)
    return words


def looks_like_place(text: str) -> bool:
    return bool(_CELL.match(text.lower().rpartition(":")[2]) or _NUMBERED.fullmatch(text.lower()))


def read_place(board: Board, word: Word, kind: str = "") -> Place | Line:
    """The place, row or column of that kind. Without a kind, any will do."""
    found = find_place(board, word, kind)
    if found is None:
        wanted = EXAMPLES.get(kind, "a place, such as `r1c2`")
        raise word.refused("E0206", f"expected {wanted}, but found `{word.text}`")
    return found


def find_place(board: Board, word: Word, kind: str = "") -> Place | Line | None:
    """None if the word names no place of that kind; an error if it names one off the board."""
    text = word.text.lower()
    if numbered := _NUMBERED.fullmatch(text):
        name, number = numbered[1], int(numbered[2])
        if kind not in ("", "side" if name in MARGINS else name):
            return None
        keys = margin(board, name) if name in MARGINS else numbered_lines(board, name)
        if not 1 <= number <= len(keys) or keys[number - 1] is None:
            raise word.refused("E0206", f"this board has no {name} {number}")
        return keys[number - 1]
    parts = _PLACE.fullmatch(text)
    cell = _cell(board, word, parts[1]) if parts else None
    if parts is None or cell is None:
        return None
    place = _beside(board, word, cell, parts[2], parts[3], kind) if parts[2] else cell
    if place is None or kind not in ("", place.kind, "point" if place.kind != "side" else ""):
        return None
    if board.cells and place.kind != "side" and not board.holds(place):
        raise word.refused("E0206", f"`{word.text}` is in a hole of the board")
    return place


def _cell(board: Board, word: Word, text: str) -> Place | None:
    if text in board.named_cells:
        return board.named_cells[text]
    found = _CELL.fullmatch(text)
    if found is None:
        return None
    cell = Place(int(found[1]) - 1, int(found[2]) - 1)
    # A host without a board of its own speaks of the cells of its grids.
    if min(cell.row, cell.column) < 0 or (board.tiles and cell not in board.tile_set):
        size = f"{board.height}x{board.width}"
        raise word.refused("E0206", f"`{text}` is off the {size} board")
    return cell


def _beside(board: Board, word: Word, cell: Place, sign: str, rest: str, kind: str) -> Place | None:
    if sign == "/" and rest not in COMPASS:
        other = _cell(board, word, rest)
        if other is None:
            return None
        shared = set(board.tile_sides(cell)) & set(board.tile_sides(other))
        if len(shared) != 1:
            raise word.refused("E0206", f"the cells of `{word.text}` share no edge")
        return shared.pop()
    if rest not in COMPASS:
        return None
    if sign == "+":
        side = entrances(board).get((cell, rest))
        if side is None:
            raise word.refused("E0206", f"`{word.text}` is not a position just outside the board")
        return side
    corners, sides = board.corner_names(cell), board.side_names(cell)
    if sign == "." and rest in corners and kind != "edge":
        return board.tile_corners(cell)[corners.index(rest)]
    return board.tile_sides(cell)[sides.index(rest)] if rest in sides else None


@lru_cache(maxsize=8)
def entrances(board: Board) -> dict[tuple[Place, str], Place]:
    """The outside position that is one step from a cell in a direction."""
    return {(ray[0], board.way_out(side)): side for side, (_, ray) in board.outside.items()}


def place_word(board: Board | None, place: Place) -> str:
    """Its name without a space, for use inside brackets."""
    return place_label(board, place).replace(" ", "")


def place_label(board: Board | None, place: Place) -> str:
    """The name of a place, as it is typed."""
    if place.kind == "cell":
        label = board.cell_names.get(place) if board else None
        return label or f"r{place.row + 1}c{place.column + 1}"
    if place.kind == "pass":
        return f"{place_label(board, place.spot)} (second pass)"
    if place.kind == "side":
        return _side_name(board, place)
    if board is None or not board.holds(place):
        return _square_name(place)
    if place.kind == "vertex":
        cell = board.cells_at_vertex[place][0]
        corner = board.corner_names(cell)[board.corners[cell].index(place)]
        return f"{place_label(board, cell)}.{corner}"
    cell, *others = board.cells_at_edge[place]
    if others:
        return f"{place_label(board, cell)}/{place_label(board, others[0])}"
    return f"{place_label(board, cell)}/{board.side_names(cell)[board.sides[cell].index(place)]}"


def _side_name(board: Board | None, side: Place) -> str:
    for name, part in _MARGIN_PARTS.items():
        if side.part == part and (
            board is None or side not in board.outside or side in margin(board, name)
        ):
            return f"{name} {(side.column if name in MARGINS[:2] else side.row) + 1}"
    if board is None or side not in board.outside:
        return f"r{side.row + 1}c{side.column + 1}+{opposite(side.part[1:])}"
    return f"{place_label(board, board.outside[side][1][0])}+{board.way_out(side)}"


def _square_name(place: Place) -> str:
    """A vertex or edge, with no board at hand."""
    row, column, part = place
    if part == "v":
        return f"r{max(row, 1)}c{max(column, 1)}.{'s' if row else 'n'}{'e' if column else 'w'}"
    if part == "eh":
        return f"r{row}c{column + 1}/s" if row else f"r1c{column + 1}/n"
    return f"r{row + 1}c{column}/e" if column else f"r{row + 1}c1/w"
