"""Words across and down."""

from functools import cache

from checkers.plain import one_group, stretches

BLACK = "#"


@cache
def straight_places(board, length):
    return [
        tuple(run[i : i + length]) for run in stretches(board) for i in range(len(run) - length + 1)
    ]


def write(letters, cells, word):
    """The letters with the word added, or None if it does not fit."""
    new = dict(zip(cells, word))
    if all(letters.get(cell, letter) == letter for cell, letter in new.items()):
        return letters | new
    return None


def read_words(letters):
    """Each string of two letters or more, with its cells."""
    return sorted(
        ("".join(letters[cell] for cell in run), tuple(run))
        for run in stretches(set(letters))
        if len(run) > 1
    )


def letter_fragment_crossword(board, words, marked, completions):
    """`completions` holds letters, and maybe BLACK. Answers: pairs of a cell and its letter."""

    def marks_hold(letters, cells):
        return all((letters.get(cell, BLACK) in completions) == (cell in marked) for cell in cells)

    def place(left, letters):
        if left:
            for cells in straight_places(board, len(left[0])):
                if (more := write(letters, cells, left[0])) and marks_hold(more, cells):
                    yield from place(left[1:], more)
        elif (
            marks_hold(letters, board)
            and one_group(set(letters))
            and [word for word, _ in read_words(letters)] == sorted(words)
        ):
            yield frozenset(letters.items())

    return set(place(sorted(words, key=len, reverse=True), {}))
