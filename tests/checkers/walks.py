"""The Walks, each on a board of its own. An answer is a loop."""

from checkers.plain import groups, loops, sections, shifted, simple_loops, straight, visits


def ground_lengths(loop, shaded):
    """For each ground cell of the loop, the length of its section."""
    return {
        cell: len(section)
        for section in sections(loop, shaded.__contains__)
        for cell in section
        if cell not in shaded
    }


def numbers_hold(loop, shaded, numbers):
    lengths = ground_lengths(loop, shaded)
    return all(lengths.get(cell) == number for cell, number in numbers.items())


def walks(candidates, shaded, numbers):
    """The loops that obey the general rules of the round."""
    regions = groups(shaded)
    for loop in candidates:
        if all(region.intersection(loop) for region in regions) and numbers_hold(
            loop, shaded, numbers
        ):
            yield loop


def sliding_loops(board, shaded):
    return loops(board, shaded, lambda a, cell, b: cell not in shaded or straight(a, b))


def ice_walk(board, shaded, numbers):
    return walks(sliding_loops(board, shaded), shaded, numbers)


def fire_walk(board, shaded, numbers):
    turning = loops(board, shaded, lambda a, cell, b: cell not in shaded or not straight(a, b))
    return walks(turning, shaded, numbers)


def energy_walk(board, shaded, numbers):
    for loop in sliding_loops(board, shaded):
        met = [cell for cell in loop if cell in shaded]
        if (
            all(met.count(cell) == 2 for cell in met)
            and all(met[i] != met[i - 1] for i in range(len(met)))
            and numbers_hold(loop, shaded, numbers)
        ):
            yield loop


def matrix_walk(board, shaded, numbers):
    regions = groups(shaded)
    for loop in walks(simple_loops(board), shaded, numbers):
        parts = sections(loop, shaded.__contains__)
        lengths_of_shape = {}
        for region in regions:
            lengths = sorted(len(part) for part in parts if part[0] in region)
            if lengths_of_shape.setdefault(shifted(region), lengths) != lengths:
                break
        else:
            yield loop


def robotic_walk(board, shaded, numbers):
    for loop in walks(simple_loops(board), shaded, numbers):
        moves = [straight(a, b) for a, cell, b in visits(loop) if cell in shaded]
        # The rule speaks of two shaded cells, so it asks nothing of a loop that meets only one.
        if len(moves) < 2 or all(moves[i] != moves[i - 1] for i in range(len(moves))):
            yield loop
