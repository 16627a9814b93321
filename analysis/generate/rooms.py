"""Random rooms and figures, and small changes to rooms."""

from collections.abc import Collection, Sequence
from random import Random

from pzc.compiler.model.boards.board import Board, Line
from pzc.compiler.model.values import Partition, Place, expect_places


def counted_rooms(board: Board, rng: Random, count: int) -> Partition:
    """Grown from seeds, the smaller rooms first. Each island of the board gets at least one."""
    rooms = [[cell] for cell in rng.sample(board.cells, min(count, len(board.cells)))]
    free = set(board.cells) - {room[0] for room in rooms}
    while free:
        for room in sorted(rooms, key=lambda room: len(room) * rng.uniform(1, 3)):
            if _grow(board, rng, room, free):
                break
        else:
            rooms.append([min(free)])
            free.remove(min(free))
    return Partition.of(rooms)


def sized_rooms(board: Board, rng: Random, sizes: Sequence[int]) -> Partition:
    """A room that is left too small joins its smallest neighbour."""
    rooms: list[list[Place]] = []
    free = set(board.cells)
    while free:
        cells = rng.sample(sorted(free), len(free))
        room = [min(cells, key=lambda cell: len(free.intersection(board.neighbours[cell])))]
        free.remove(room[0])
        size = rng.choice(sizes)
        while len(room) < size and _grow(board, rng, room, free):
            pass
        beside = {other for cell in room for other in board.neighbours[cell]}
        hosts = [other for other in rooms if not beside.isdisjoint(other)]
        if len(room) < min(sizes) and hosts:
            min(hosts, key=len).extend(room)
        else:
            rooms.append(room)
    return Partition.of(rooms)


def rectangular_rooms(board: Board, rng: Random, sizes: Sequence[int]) -> Partition:
    """A gap that none of the sizes fits takes the largest rectangle that it can."""
    starting: dict[Place, list[Line]] = {}
    for height in range(1, max(sizes) + 1):
        for width in range(1, max(sizes) // height + 1):
            if max(height, width) <= 3 * min(height, width):
                for block in board.blocks(height, width):
                    starting.setdefault(block[0], []).append(block)
    rooms = []
    free = set(board.cells)
    while free:
        fitting = [block for block in starting[min(free)] if free.issuperset(block)]
        wanted = [block for block in fitting if len(block) in sizes]
        rooms.append(rng.choice(wanted) if wanted else max(fitting, key=len))
        free.difference_update(rooms[-1])
    return Partition.of(rooms)


def _grow(board: Board, rng: Random, room: list[Place], free: set[Place]) -> bool:
    beside = [other for cell in room for other in board.neighbours[cell] if other in free]
    if beside:
        room.append(rng.choice(beside))
        free.remove(room[-1])
    return bool(beside)


def rehoused(board: Board, rng: Random, rooms: Partition, cell: Place) -> Partition | None:
    """The cell joins a room nearby, with a corridor to it and whatever that cuts off."""
    home = next((room for room in rooms.parts if cell in room), frozenset())
    corridor = [cell]
    while home and corridor[-1] in home:
        ahead = [other for other in board.neighbours[corridor[-1]] if other not in corridor]
        if not ahead or len(corridor) > 3:
            return None
        corridor.append(rng.choice([other for other in ahead if other not in home] or ahead))
    host = next((room for room in rooms.parts if corridor[-1] in room), None)
    rest = home.difference(corridor)
    if host is None or not rest:
        return None
    left = expect_places(rest)
    staying = _group(board, left, rng.choice(left))
    others = [room for room in rooms.parts if room not in (home, host)]
    return Partition.of([*others, staying, host | (home - staying)])


def _group(board: Board, cells: Collection[Place], start: Place) -> frozenset[Place]:
    group = [start]
    for cell in group:
        group += [
            other for other in board.neighbours[cell] if other in cells and other not in group
        ]
    return frozenset(group)


def random_path(board: Board, rng: Random, size: int, free: Collection[Place]) -> Line | None:
    """Through free cells, each beside the last."""
    path: list[Place] = []
    ahead = sorted(free)
    while ahead and len(path) < size:
        path.append(rng.choice(ahead))
        ahead = [cell for cell in board.neighbours[path[-1]] if cell in free and cell not in path]
    return tuple(path) if len(path) == size else None
