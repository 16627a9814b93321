from checkers import walks
from checkers.comparison import (
    Case,
    Genre,
    assert_same_solutions,
    by_cell,
    few_clues,
    marked,
    passes,
    passes_of,
    some,
)
from checkers.plain import polyominoes, rectangle, shape, share_an_edge


def walk(name, checker, terrain):
    def make(random):
        board, shaded = terrain(random)
        if not shaded:
            return None
        loops, numbers = list(checker(board, shaded, {})), {}
        if loops:
            # Loops that pass a cell twice are the rare ones, and the ones most easily lost.
            loop = random.choice([x for x in loops if len(set(x)) < len(x)] or loops)
            numbers, loops = few_clues(
                random,
                walks.ground_lengths(loop, shaded),
                lambda numbers: (x for x in loops if walks.numbers_hold(x, shaded, numbers)),
            )
        entries = {"shaded": marked(shaded), "length": by_cell(numbers)}
        return Case(board, entries, set(map(passes, loops)))

    return Genre(name, make, lambda answer: passes_of(answer["loop"]))


def scattered(random):
    board = rectangle(4, random.choice([4, 5]))
    return board, some(random, board, 0.35)


def knotted(random):
    """Shades the crossings of a line with one straight stretch in each row and column."""
    across = list(zip(random.sample(range(5), 5), random.sample(range(5), 5)))
    down = [[r for r, ends in enumerate(across) if c in ends] for c in range(5)]
    board = rectangle(5, 5)
    shaded = frozenset(
        (r, c)
        for r, c in board
        if min(across[r]) < c < max(across[r]) and min(down[c]) < r < max(down[c])
    )
    return board, shaded | some(random, board, 0.04) if len(shaded) >= 3 else None


def with_like_patches(random):
    board = rectangle(4, 5)
    pieces = polyominoes(board, 4)
    shaded = model = random.choice([p for p in pieces if len(p) > 1])
    for _ in range(2):
        if copies := [
            p for p in pieces if shape(p) == shape(model) and not share_an_edge(p, shaded)
        ]:
            shaded |= random.choice(copies)
    return board, shaded


def test_fire_walk():
    genre = walk("fire-walk", walks.fire_walk, scattered)
    assert_same_solutions(genre, "drop swerve", "drop patches", "replace def passed_twice = []")


def test_energy_walk():
    genre = walk("energy-walk", walks.energy_walk, knotted)
    assert_same_solutions(
        genre, "drop crossings", "drop no_short_circuit", "replace def passed_twice = []"
    )


def test_matrix_walk():
    assert_same_solutions(walk("matrix-walk", walks.matrix_walk, with_like_patches), "drop alike")


def test_robotic_walk():
    assert_same_solutions(walk("robotic-walk", walks.robotic_walk, scattered), "drop alternate")
