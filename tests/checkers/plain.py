"""What the checkers share. A cell is (row, column) from 0, and a board is a frozenset of cells."""

from functools import cache
from itertools import combinations

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
RING = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)]


def rectangle(rows, columns):
    return frozenset((r, c) for r in range(rows) for c in range(columns))


@cache
def beside(cell):
    return tuple((cell[0] + r, cell[1] + c) for r, c in STEPS)


@cache
def around(cell):
    """The eight cells that touch this one, clockwise."""
    return tuple((cell[0] + r, cell[1] + c) for r, c in RING)


def share_an_edge(these, those):
    return any(other in those for cell in these for other in beside(cell))


def reach(start, cells):
    seen, pending = {start}, [start]
    while pending:
        for other in beside(pending.pop()):
            if other in cells and other not in seen:
                seen.add(other)
                pending.append(other)
    return frozenset(seen)


def groups(cells):
    left, found = set(cells), []
    while left:
        found.append(reach(min(left), left))
        left -= found[-1]
    return found


def one_group(cells):
    return bool(cells) and len(reach(min(cells), cells)) == len(cells)


def has_square(cells):
    return any({(r, c + 1), (r + 1, c), (r + 1, c + 1)} <= cells for r, c in cells)


def subsets(items):
    items = list(items)
    for size in range(len(items) + 1):
        yield from map(frozenset, combinations(items, size))


def stretches(cells):
    """Each unbroken run of the cells, across and down, in reading order."""
    for dr, dc in STEPS[:2]:
        for r, c in sorted(cells):
            if (r - dr, c - dc) not in cells:
                run = []
                while (r, c) in cells:
                    run.append((r, c))
                    r, c = r + dr, c + dc
                yield run


def shifted(cells):
    """The shape and orientation of the cells, without their position."""
    top, left = min(r for r, _ in cells), min(c for _, c in cells)
    return tuple(sorted((r - top, c - left) for r, c in cells))


@cache
def shape(cells):
    """The same value for all rotations and reflections."""
    images = []
    for _ in range(4):
        cells = [(c, -r) for r, c in cells]
        images += [shifted(cells), shifted([(r, -c) for r, c in cells])]
    return min(images)


def polyominoes_at(start, cells, largest=None):
    """Each connected set of the cells that holds `start`, once."""

    def grow(piece, frontier, seen):
        yield piece
        if len(piece) != largest:
            for index, cell in enumerate(frontier):
                new = [other for other in beside(cell) if other in cells and other not in seen]
                yield from grow(piece | {cell}, frontier[index + 1 :] + new, seen.union(new))

    first = [other for other in beside(start) if other in cells]
    return grow(frozenset([start]), first, {start, *first})


@cache
def polyominoes(cells, largest=None):
    order = sorted(cells)
    return [
        piece
        for index, start in enumerate(order)
        for piece in polyominoes_at(start, set(order[index:]), largest)
    ]


def tilings(cells, pieces, may_meet=None):
    """Each exact cover of the cells; `may_meet` judges two pieces that share an edge."""
    starting = {}
    for piece in pieces:
        if piece <= cells:
            starting.setdefault(min(piece), []).append(piece)

    def cover(left, placed):
        if not left:
            yield frozenset(placed)
            return
        for piece in starting.get(min(left), []):
            if piece <= left and (
                may_meet is None
                or all(may_meet(piece, other) for other in placed if share_an_edge(piece, other))
            ):
                yield from cover(left - piece, [*placed, piece])

    return cover(frozenset(cells), [])


def straight(before, after):
    """Whether a line that comes from one cell and leaves to the other does not turn."""
    return before[0] == after[0] or before[1] == after[1]


def visits(loop):
    """(before, cell, after) for each step of a loop."""
    return list(zip(loop[-1:] + loop[:-1], loop, loop[1:] + loop[:1]))


def loops(cells, twice=(), may_pass=None):
    """Each closed line, once, as a tuple of cells. No link is used twice.

    A loop is read clockwise from its first cell in reading order, where it can only be a corner.
    """

    def passes(before, cell, after):
        return may_pass is None or may_pass(before, cell, after)

    def extend(path, used):
        start, before, cell = path[0], path[-2], path[-1]
        for after in beside(cell):
            if after not in cells or after < start or (cell, after) in used:
                continue
            if not passes(before, cell, after):
                continue
            if after == start:
                if passes(cell, start, path[1]):
                    yield path
            elif after in twice or after not in path:
                yield from extend((*path, after), used | {(cell, after), (after, cell)})

    for start in sorted(cells):
        east, south = beside(start)[:2]
        if east in cells and south in cells:
            yield from extend((start, east), {(start, east), (east, start)})


@cache
def simple_loops(cells):
    return list(loops(cells))


def sections(loop, kind):
    """The longest stretches of a loop whose cells are of one kind, in order."""
    cuts = [i for i in range(len(loop)) if kind(loop[i]) != kind(loop[i - 1])]
    if not cuts:
        return [loop]
    return [(loop + loop)[a:b] for a, b in zip(cuts, [*cuts[1:], cuts[0] + len(loop)])]


def may_follow(path, cell):
    """Whether a snake can go on to the cell without touching itself, even at a corner."""
    return cell not in path and not any(other in path[:-2] for other in around(cell))


def snakes(start, length, cells):
    paths = [(start,)]
    for _ in range(length - 1):
        paths = [
            (*path, cell)
            for path in paths
            for cell in beside(path[-1])
            if cell in cells and may_follow(path, cell)
        ]
    return paths
