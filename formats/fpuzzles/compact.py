"""Reads SudokuPad's `scf` form: a 9x9 grid, then letters for its few variants."""

import re
from string import ascii_letters, digits

from pzc.formats.fpuzzles.fields import damaged
from pzc.formats.fpuzzles.geometry import all_cells, block, regular_boxes
from pzc.formats.fpuzzles.sheet import Sheet

_RUNS = (digits + ascii_letters.swapcase())[:60]  # a digit, plus ten for each blank after it
_EXTRA = re.compile(r"([ta])((?:[^*]|\*\*)*+)|(.)", re.DOTALL)


def read_compact(data: str) -> Sheet:
    sheet, at = Sheet(9, regular_boxes(9)), 0
    givens: list[int] = []
    while len(givens) < 81:
        if at == len(data) or data[at] not in _RUNS:
            raise damaged("its grid is cut short or garbled")
        blanks, digit = divmod(_RUNS.index(data[at]), 10)
        givens += [digit] + [0] * blanks
        at += 1
    for cell, digit in zip(all_cells(9), givens):
        if digit:
            sheet.add("number", [cell], digit)
    for field, text, letter in _EXTRA.findall(data[at:]):
        if field == "t":
            sheet.title = text.replace("**", "*")
        elif letter == "x":
            sheet.add("falling_diagonal")
            sheet.add("rising_diagonal")
        elif letter == "w":
            for r, c in ((2, 2), (2, 6), (6, 2), (6, 6)):
                sheet.add("extra_region", block((r, c), (r + 2, c + 2)))
        elif letter not in ("", "*"):
            raise damaged(f"it has the letter {letter!r}, which names no variant")
    return sheet
