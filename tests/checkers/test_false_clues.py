from checkers import false_clues
from checkers.comparison import (
    Case,
    Genre,
    assert_same_solutions,
    by_cell,
    cells_of,
    few_clues,
    listed,
    some,
    values_of,
)
from checkers.plain import rectangle


def tapa(name, checker, falsify):
    def make(random):
        board = rectangle(4, 4)
        wall = random.choice(false_clues.walls(board))
        lies = {c: falsify(random, false_clues.true_clue(c, wall)) for c in sorted(board - wall)}
        clues, found = few_clues(random, lies, lambda clues: checker(board, clues))
        rings = {cell: ",".join(map(str, digits)) for cell, digits in clues.items()}
        return Case(board, {"ring": by_cell(rings)}, found)

    return Genre(name, make, lambda answer: cells_of(answer["shaded"]))


def test_tapa_knapp_daneben():
    def falsify(random, truth):
        zeros = [0] * random.choice([0, 0, 1, 2])
        return [abs(n + random.choice([-1, 1])) for n in (truth + zeros or [0])[:4]]

    genre = tapa("tapa-knapp-daneben", false_clues.tapa_knapp_daneben, falsify)
    assert_same_solutions(genre, "replace read ring: true", "replace read ring: written == actual")


def test_tapa_totally_false():
    def falsify(random, truth):
        count = random.choice([n for n in (1, 2, 3) if n != len(truth)])
        return random.choices([n for n in range(1, 6) if n not in truth], k=count)

    genre = tapa("tapa-totally-false", false_clues.tapa_totally_false, falsify)
    assert_same_solutions(
        genre,
        "replace read ring: size(actual) != size(written) and 0 not in actual",
        "replace read ring: all(n not in actual for n in written) and 0 not in actual",
        "replace read ring: size(actual) != size(written) and size(set(actual) and written) == 0",
    )


def coded_snake(random):
    board, length = rectangle(4, 5), random.randint(9, 13)
    snake = random.choice(false_clues.all_snakes(board, length))
    alphabet = random.sample("ABCDEFGHJK", 10)

    def coded(number):
        return "".join(alphabet[int(digit)] for digit in str(number))

    rows = {row: coded(sum(r == row for r, _ in snake)) for row in some(random, range(4), 0.4)}
    columns = {k: coded(sum(c == k for _, c in snake)) for k in some(random, range(5), 0.4)}
    segments = {cell: coded(snake.index(cell) + 1) for cell in some(random, snake, 0.2)}
    totals = [f"left {row + 1} {text}" for row, text in rows.items()]
    totals += [f"top {column + 1} {text}" for column, text in columns.items()]
    entries = {"length": length, "total": listed(totals), "number": by_cell(segments)}
    found = false_clues.snake_cipher(board, length, rows, columns, segments)
    return Case(board, entries, {snake for snake, _ in found})


def test_snake_cipher():
    def read(answer):
        order = dict(values_of(answer["order"]))
        assert cells_of(answer["shaded"]) == set(order)
        return tuple(sorted(order, key=order.get))

    assert_same_solutions(Genre("snake-cipher", coded_snake, read), "drop cipher", "drop no_touch")
