"""Edits a partition by painting cells, or by drawing and erasing borders."""

from collections.abc import Callable, Collection, Iterable, Mapping

from pzc.compiler.data.declared import Target
from pzc.compiler.data.reader import printed_targets
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Partition, Place, Value, expect_map, expect_places, ordered
from pzc.studio.editing.entries import slot_of, with_value
from pzc.studio.sketches import stored

Labels = dict[Place, int]  # cells with one label are in one part, if they are connected


def labels_of(grid: Puzzle, target: Target) -> Labels:
    """A partition of all the cells that is not yet written has one part."""
    value = grid.data.get(target.name)
    if not isinstance(value, Partition):
        return dict.fromkeys(() if target.type.source else grid.board.cells, 0)
    return {cell: n for n, part in enumerate(value.parts) for cell in expect_places(part)}


def parts_of(
    board: Board, cells: Iterable[Place], joins: Callable[[Place, Place], bool]
) -> Partition:
    left, parts = set(cells), []
    while left:
        part = [left.pop()]
        for cell in part:
            near = [
                other for other in board.neighbours[cell] if other in left and joins(cell, other)
            ]
            left.difference_update(near)
            part += near
        parts.append(part)
    return Partition.of(parts)


def labelled(board: Board, labels: Mapping[Place, int]) -> Partition:
    return parts_of(board, labels, lambda a, b: labels[a] == labels[b])


def painted(grid: Puzzle, target: Target, cells: list[Place], how: str) -> Partition:
    """The cells make a "new" part, "join" that of the first, or "leave" their parts."""
    labels = labels_of(grid, target)
    if how == "leave" and target.type.source:
        return labelled(grid.board, {c: n for c, n in labels.items() if c not in cells})
    label = labels.get(cells[0], -1) if how == "join" else -1
    return labelled(grid.board, labels | dict.fromkeys(cells, label))


def bordered(
    grid: Puzzle, target: Target, drawn: Collection[Place], erased: Collection[Place]
) -> Partition:
    """A border that divides nothing is not kept. Erasing one joins the parts on its two sides."""
    board, labels = grid.board, labels_of(grid, target)

    def joins(a: Place, b: Place) -> bool:
        edge = board.edge_between[min(a, b), max(a, b)]
        return edge in erased or (labels[a] == labels[b] and edge not in drawn)

    return parts_of(board, labels, joins)


def with_partition(grid: Puzzle, name: str, partition: Partition) -> tuple[Puzzle, int]:
    """The clue of a room stays with its first cell. Also gives how many clues found no room."""
    grid, lost = with_value(grid, name, partition), 0
    room_of = {cell: part for part in partition.parts for cell in part}
    for clue, target in printed_targets(grid.genre).items() if name == "rooms" else ():
        if target.domain and target.domain.kind == "room" and clue in grid.data:
            held, kept = expect_map(grid.data[clue]), dict[Value, Value]()
            for key in ordered(held):
                cells = expect_places(slot_of(target, key))
                if room := next((room_of[cell] for cell in cells if cell in room_of), None):
                    aim = key[1:] if isinstance(key, tuple) else ()
                    kept.setdefault((room, *aim) if aim else room, held[key])
            grid, lost = with_value(grid, clue, stored(target, kept)), lost + len(held) - len(kept)
    return grid, lost
