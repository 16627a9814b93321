"""Rules about what is not drawn: missing clues, other loops, and regions that need only exist."""

from functools import cache
from itertools import combinations, pairwise, permutations

from checkers.plain import around, beside, reach, simple_loops


@cache
def roads(board):
    """The loops whose cells touch only if they are at most two steps apart along the loop."""

    def extend(path):
        for cell in beside(path[-1]):
            if cell == path[0] and len(path) > 2:
                yield path
            # Until the loop is closed, its first two cells may prove to be near the last ones.
            elif (
                cell in board
                and cell > path[0]
                and cell not in path
                and not any(other in path[2:-2] for other in around(cell))
            ):
                yield from extend((*path, cell))

    return [
        loop
        for start in sorted(board)
        if beside(start)[0] in board
        for loop in extend((start, beside(start)[0]))
        if all(
            min(j - i, len(loop) - (j - i)) <= 2
            for (i, a), (j, b) in combinations(enumerate(loop), 2)
            if a in around(b)
        )
    ]


def cells_that_count(board, loop, number):
    return {c for c in board.difference(loop) if sum(o in loop for o in around(c)) == number}


def bosnian_road_singular(board, number, clue_cells):
    """Answers: the loop."""
    return [loop for loop in roads(board) if cells_that_count(board, loop, number) == clue_cells]


def simple_loop_hazy(board, grey):
    """Answers: (the shaded cells, the loop)."""
    loops_without = {}
    for loop in simple_loops(board):
        loops_without.setdefault(board.difference(loop), []).append(loop)
    for shaded, found in loops_without.items():
        if shaded <= grey and len(found) == 1:
            yield shaded, found[0]


def star_layouts(size):
    """One star in each row and column, no two touching."""
    for columns in permutations(range(size)):
        if all(abs(a - b) > 1 for a, b in pairwise(columns)):
            yield frozenset(enumerate(columns))


def regions_exist(board, stars, borders):
    """Whether a region can grow from each star so that every border parts two regions."""
    across = {
        cell: {c for pair in borders if cell in pair for c in pair} - {cell} for cell in board
    }

    def grow(owner, refused):
        room = {}
        for star in stars:
            own = {cell for cell in owner if owner[cell] == star}
            free = {
                cell
                for cell in board.difference(owner)
                if (cell, star) not in refused and own.isdisjoint(across[cell])
            }
            room[star] = reach(star, own | free)
        if frozenset().union(*room.values()) != board:
            return False
        steps = [
            (cell, star)
            for old, star in owner.items()
            for cell in beside(old)
            if cell not in owner and cell in room[star]
        ]
        if not steps:
            return True
        cell, star = min(steps, key=lambda step: sum(step[0] in r for r in room.values()))
        return grow(owner | {cell: star}, refused) or grow(owner, refused | {(cell, star)})

    return grow({star: star for star in stars}, set())


def star_battle_incomplete(board, borders):
    """With one star to a line. A border is a pair of cells. Answers: the stars."""
    size = max(board)[0] + 1
    return [stars for stars in star_layouts(size) if regions_exist(board, stars, borders)]
