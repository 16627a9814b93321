"""Shade some cells, then divide."""

from itertools import combinations

from checkers.plain import has_square, one_group, polyominoes, shape, share_an_edge, tilings

PICTURES = {
    "F": ".##/##./.#.",
    "I": "#####",
    "L": "####/#...",
    "N": "###./..##",
    "P": "###/##.",
    "T": "###/.#./.#.",
    "U": "#.#/###",
    "V": "#../#../###",
    "W": "#../##./.##",
    "X": ".#./###/.#.",
    "Y": "####/.#..",
    "Z": "##./.#./.##",
}
LETTER_OF_SHAPE = {
    shape(
        frozenset(
            (r, c)
            for r, row in enumerate(picture.split("/"))
            for c, mark in enumerate(row)
            if mark == "#"
        )
    ): letter
    for letter, picture in PICTURES.items()
}
UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
NUMERALS = {n: "X" * (n // 10) + UNITS[n % 10] for n in range(1, 40)}


def hitori_fillomino(board, numbers):
    """Answers: (the shaded cells, the regions)."""
    pieces = [p for p in polyominoes(board) if all(numbers.get(c, len(p)) == len(p) for c in p)]
    repeats = [
        {a, b}
        for a, b in combinations(numbers, 2)
        if numbers[a] == numbers[b] and (a[0] == b[0] or a[1] == b[1])
    ]
    shadings = [frozenset()]
    for cell in sorted(board):
        shadings += [s | {cell} for s in shadings if not share_an_edge([cell], s)]
    for shaded in shadings:
        if all(pair & shaded for pair in repeats) and one_group(board - shaded):
            for regions in tilings(board - shaded, pieces, lambda a, b: len(a) != len(b)):
                yield shaded, regions


def pentonuri_romanis(board, texts):
    """For boards of under 40 cells. Answers: the pentominoes."""
    largest = max([5] + [n for n, numeral in NUMERALS.items() if numeral in texts.values()])
    islands, pentominoes = [], []
    for piece in polyominoes(board, largest):
        inside = [texts[cell] for cell in texts if cell in piece]
        if inside == [NUMERALS[len(piece)]]:
            islands.append(piece)
        if len(piece) == 5 and inside == [LETTER_OF_SHAPE[shape(piece)]]:
            pentominoes.append(piece)

    def choose(cells, white):
        """Each lettered cell in turn is given an island, or is left to the wall."""
        if not cells:
            yield white
            return
        yield from choose(cells[1:], white)
        for island in islands:
            if cells[0] in island and island.isdisjoint(white) and not share_an_edge(island, white):
                yield from choose(cells[1:], white | island)

    for white in choose(sorted(texts), frozenset()):
        wall = board - white
        if len(wall) % 5 == 0 and one_group(wall) and not has_square(wall):
            yield from tilings(wall, pentominoes)
