"""Clues that are off by one, lie, or are in code."""

from functools import cache
from itertools import product

from checkers.plain import around, has_square, polyominoes, sections, snakes


@cache
def walls(board):
    return [wall for wall in polyominoes(board) if not has_square(wall)]


def true_clue(cell, wall):
    return sorted(len(run) for run in sections(around(cell), wall.__contains__) if run[0] in wall)


def tapa(board, clues, agrees):
    """Answers: the shaded cells."""
    for wall in walls(board):
        if wall.isdisjoint(clues) and all(
            agrees(digits, true_clue(cell, wall)) for cell, digits in clues.items()
        ):
            yield wall


def tapa_knapp_daneben(board, clues):
    def off_by_one(digits, truth):
        readings = product(*((digit - 1, digit + 1) for digit in digits))
        return any(sorted(n for n in reading if n != 0) == truth for reading in readings)

    return tapa(board, clues, off_by_one)


def tapa_totally_false(board, clues):
    def all_wrong(digits, truth):
        return truth != [] and len(digits) != len(truth) and set(digits).isdisjoint(truth)

    return tapa(board, clues, all_wrong)


@cache
def all_snakes(board, length):
    return [snake for start in sorted(board) for snake in snakes(start, length, board)]


def decipher(pairs):
    """The code under which each text spells its number, or None."""
    code = {}
    for text, number in pairs:
        if len(text) != len(str(number)):
            return None
        for letter, digit in zip(text, map(int, str(number))):
            if code.setdefault(letter, digit) != digit:
                return None
    return code if len(set(code.values())) == len(code) else None


def snake_cipher(board, length, rows, columns, segments):
    """The clues are texts, by row, column and cell. Answers: (snake from 1 on, the code)."""
    for snake in all_snakes(board, length):
        if all(cell in snake for cell in segments):
            code = decipher(
                [(text, snake.index(cell) + 1) for cell, text in segments.items()]
                + [(text, sum(r == row for r, _ in snake)) for row, text in rows.items()]
                + [(text, sum(c == column for _, c in snake)) for column, text in columns.items()]
            )
            if code is not None:
                yield snake, frozenset(code.items())
