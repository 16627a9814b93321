from checkers import hybrids
from checkers.comparison import (
    Case,
    Genre,
    assert_same_solutions,
    by_cell,
    cells_of,
    regions_of,
    some,
)
from checkers.plain import groups, has_square, one_group, polyominoes, rectangle, shape


def struck_fillomino(random):
    board = rectangle(3, 4)
    numbers = {cell: random.randint(1, 5) for cell in sorted(some(random, board, 0.6))}
    return Case(board, {"number": by_cell(numbers)}, set(hybrids.hitori_fillomino(board, numbers)))


def test_hitori_fillomino():
    def read(answer):
        return cells_of(answer["shaded"]), regions_of(answer["region"])

    genre = Genre("hitori-fillomino", struck_fillomino, read)
    assert_same_solutions(genre, "drop no_repeats", "drop unequal", "drop sizes")


def lettered_sea(random):
    board = rectangle(random.choice([4, 5]), 5)
    pieces = random.sample(polyominoes(board, 5), random.choice([2, 2, 3]))
    wall = frozenset().union(*pieces)
    if len(wall) != 5 * len(pieces) or not one_group(wall) or has_square(wall):
        return None
    islands = groups(board - wall)
    if max(map(len, islands)) > 8:
        return None
    texts = {random.choice(sorted(p)): hybrids.LETTER_OF_SHAPE[shape(p)] for p in pieces}
    texts |= {random.choice(sorted(p)): hybrids.NUMERALS[len(p)] for p in islands}
    if random.random() < 0.3:
        texts[random.choice(sorted(board))] = random.choice("IIVL")
    found = hybrids.pentonuri_romanis(board, texts)
    return Case(board, {"letter": by_cell(texts)}, {(frozenset().union(*x), x) for x in found})


def test_pentonuri_romanis():
    def read(answer):
        return cells_of(answer["shaded"]), regions_of(answer["region"])

    genre = Genre("pentonuri-romanis", lettered_sea, read)
    assert_same_solutions(genre, "drop numerals", "drop names")
