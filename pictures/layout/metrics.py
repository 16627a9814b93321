"""The size of a cell, and the width of a text."""

import unicodedata
from functools import cache

from pzc.grammar.width import display_width

UNIT = 40  # pixels to a cell
MARGIN = 10  # pixels round a page, and between its blocks
FONTS = "Helvetica,Arial,'Liberation Sans','DejaVu Sans',sans-serif"
BOLD = 1.15  # how much wider bold text is
# Advances in hundredths of an em, rounded up: the wider of DejaVu Sans and Liberation Sans, which
# has the widths of Helvetica and Arial. A test measures them again.
# fmt: off
_ADVANCES = {
    28: "'ijl", 30: "I", 32: " ,.", 34: "/:;\\|", 36: "f", 38: "-", 40: "()[]t", 42: "!r", 46: '"',
    50: "*J`", 54: "sz", 56: "?L_c", 58: "k", 60: "vxy", 62: "FTaeo", 64: "$0123456789bdghnpqu{}",
    68: "EKPSY", 70: "ABVXZ", 74: "CRU", 76: "HN", 78: "&DG", 80: "OQ", 82: "w",
    84: "#+<=>^~×÷−↑↗↘↓↙↖", 88: "M", 90: "♠♥♦♣", 96: "%", 98: "m", 100: "W…→←", 102: "@",
}
# fmt: on
_UNMEASURED = 112  # enough for Greek and Cyrillic capitals, and for a CJK character


def text_width(text: str, size: float) -> float:
    """In cells, at `size` pixels, in whichever of the `FONTS` is widest."""
    return sum(map(_advance, text)) / 100 * size / UNIT


@cache
def _advance(character: str) -> int:
    letter = unicodedata.normalize("NFD", character)[0]  # an accent adds no width
    measured = (advance for advance, characters in _ADVANCES.items() if letter in characters)
    return next(measured, 0) or _UNMEASURED * min(display_width(character), 1)
