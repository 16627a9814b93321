"""Other ways in which people draw things. Each is tried only when marks are left unread.

A habit gives the drawing as the looks would have it, or None if it does not apply.
"""

from collections.abc import Callable, Sequence

from pzc.compiler.model.boards.board import Board, opposite
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.styles import read_looks
from pzc.compiler.model.values import Place
from pzc.pictures.figures import areas_within
from pzc.pictures.marks import AT_A_PLACE, Mark

Habit = Callable[[Puzzle, Sequence[Mark], Sequence[Mark]], list[Mark] | None]


def _by_place(marks: Sequence[Mark]) -> dict[Place, list[Mark]]:
    found: dict[Place, list[Mark]] = {}
    for mark in marks:
        if mark.kind in (*AT_A_PLACE, "blank"):
            found.setdefault(mark.place, []).append(mark)
    return found


def arrows_beside_numbers(
    puzzle: Puzzle, marks: Sequence[Mark], unread: Sequence[Mark]
) -> list[Mark] | None:
    """A number and an arrow, drawn apart in one cell."""
    changed: dict[Mark, Mark | None] = {}
    left = set(unread)
    for here in _by_place(marks).values():
        texts = [mark for mark in here if mark.kind == "text" and not mark.way]
        arrows = [mark for mark in here if mark in left and mark.form in ("arrow", "arrowhead")]
        if len(texts) == len(arrows) == 1:
            changed |= {texts[0]: texts[0]._replace(way=arrows[0].way), arrows[0]: None}
    return [new for mark in marks if (new := changed.get(mark, mark))] if changed else None


def lists_in_corners(
    puzzle: Puzzle, marks: Sequence[Mark], unread: Sequence[Mark]
) -> list[Mark] | None:
    """The items of a list, each written small in a part of the cell."""
    places, lists = {mark.place for mark in unread if mark.slot}, {}
    for place, here in _by_place(marks).items():
        if place in places and len(here) > 1 and all(m.kind == "text" and m.slot for m in here):
            lists[place] = Mark("list", (place,), items=tuple(mark.form for mark in here))
    rest = [mark for mark in marks if mark.kind != "text" or mark.place not in lists]
    return [*rest, *lists.values()] if lists else None


def outlined_cells(
    puzzle: Puzzle, marks: Sequence[Mark], unread: Sequence[Mark]
) -> list[Mark] | None:
    """Thick lines round the cells that hold clues. Such a cell with no fill is a white square."""
    board, held = puzzle.board, _by_place(marks)
    walls = {mark.place for mark in marks if mark.kind == "border"}
    if not walls or walls != {mark.place for mark in unread if mark.kind == "border"}:
        return None
    areas = areas_within(board, board.cells, walls)
    boxed = {cell for area in areas if len(area) == 1 or area <= held.keys() for cell in area}
    if any(boxed.isdisjoint(board.cells_at_edge[edge]) for edge in walls):
        return None
    white = sorted(c for c in boxed if all(mark.kind != "fill" for mark in held.get(c, ())))
    squares = [Mark("symbol", (cell,), "square", "white", 1.25) for cell in white]
    return [mark for mark in marks if mark.kind != "border"] + squares


def arrows_through_the_frame(
    puzzle: Puzzle, marks: Sequence[Mark], unread: Sequence[Mark]
) -> list[Mark] | None:
    """Where a genre needs two outside positions, the way in is the first, and the way out next."""
    board, looks = puzzle.board, read_looks(puzzle.genre)
    layers = puzzle.genre.layers.values()
    ends = [x.name for x in layers if x.role == "given" and not x.domain and x.type.kind == "side"]
    texts = [style.text for name in ends for style in looks.get(name, ()) if style.text]
    if len(ends) != 2 or len(texts) != 2 or any(name in puzzle.data for name in ends):
        return None
    gates = {m: gate for m in marks if m.form == "arrow" and (gate := _gate(board, m, texts))}
    if sorted(gate.form for gate in gates.values()) != sorted(texts):
        return None
    return [gates.get(mark, mark) for mark in marks]


def _gate(board: Board, arrow: Mark, texts: list[str]) -> Mark | None:
    cells = board.cells_at_edge.get(arrow.place, ())
    for side, (facing, line) in board.outside.items():
        x, y = zip(*map(board.position, (side, line[0], arrow.place)))
        beside = cells == line[:1] and (x[0] + x[1], y[0] + y[1]) == (2 * x[2], 2 * y[2])
        if (beside or arrow.place == side) and arrow.way in (facing, opposite(facing)):
            return Mark("text", (side,), texts[arrow.way != facing])
    return None


HABITS: tuple[Habit, ...] = (
    arrows_through_the_frame,
    arrows_beside_numbers,
    lists_in_corners,
    outlined_cells,
)
