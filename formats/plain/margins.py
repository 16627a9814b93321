"""Tells a grid's cells from the clues in its margin."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from pzc.compiler.data.declared import COLLECTIONS
from pzc.compiler.data.words import Word
from pzc.formats.plain.grids import Grid, shape
from pzc.formats.plain.rows import SIZE_ADVICE, two_readings
from pzc.formats.plain.vocabulary import Vocabulary
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Span

_SIDES = ("top", "bottom", "left", "right")
Depths = tuple[int, int, int, int]  # of the margin on each of the sides
_USUAL: tuple[Depths, ...] = ((1, 1, 1, 1), (1, 0, 1, 0), (0, 1, 0, 1), (1, 0, 0, 1), (0, 1, 1, 0))


class Framed(NamedTuple):
    """Cells, and for each side a word for each line. Blanks have no text."""

    cells: Grid
    sides: dict[str, list[Word]]
    corners: list[Word]

    def words(self) -> Iterator[tuple[str, Word]]:
        yield from (("inside", word) for row in self.cells for word in row if word.text)
        yield from ((side, x) for side, line in self.sides.items() for x in line if x.text)

    def described(self) -> str:
        clues = f"clues at the {' and '.join(self.sides)}" if self.sides else "no clue outside"
        clues = "clues all round" if len(self.sides) == 4 else clues
        return f"a {shape(self.cells)} grid with {clues}"


def _stacked(stack: list[Word]) -> Word:
    written = [word for word in stack if word.text]
    return Word(",".join(word.text for word in written), (written or stack)[0].span)


def _framed(grid: Grid, depths: Depths) -> Framed:
    top, bottom, left, right = depths
    below, beyond = len(grid) - bottom, len(grid[0]) - right
    rows, columns = grid[top:below], [list(column) for column in zip(*grid)][left:beyond]
    stacks = (
        [column[:top] for column in columns],
        [column[below:] for column in columns],
        [row[:left] for row in rows],
        [row[beyond:] for row in rows],
    )
    sides = {s: list(map(_stacked, x)) for s, x, depth in zip(_SIDES, stacks, depths) if depth}
    corners = [word for row in (*grid[:top], *grid[below:]) for word in row[:left] + row[beyond:]]
    return Framed([row[left:beyond] for row in rows], sides, corners)


def _fits(framed: Framed, words: Vocabulary) -> bool:
    with suppress(PzError):
        return all(words.meanings(x, where) for where, x in framed.words() if x.text != "0")
    return False


def frame(grid: Grid, size: tuple[int, int] | None, span: Span, words: Vocabulary) -> Framed:
    """`size` is that of the board, if a size line or the rooms tell it."""
    whole = Framed(grid, {}, [])
    height, width = len(grid), len(grid[0])
    if size:
        sizes = [size, size[::-1], *[(size[0] + 1, size[1] + 1)] * words.on_vertices]
        if (height, width) in sizes:
            return whole
    options = list(_USUAL) if words.outside else []
    if size and any(x.type.kind in COLLECTIONS for x in words.outside):
        options.append((max(height - size[0], 0), 0, max(width - size[1], 0), 0))
    readings = [
        _framed(grid, depths)
        for depths in dict.fromkeys(options)
        if min(inner := (height - sum(depths[:2]), width - sum(depths[2:]))) > 0
        if size in (None, inner)
    ]
    readings = [x for x in readings if all(word.text in ("", "0") for word in x.corners)]
    if size:
        if not readings:
            message = f"the grid is {shape(grid)}, but its size is given as {size[0]}x{size[1]}"
            raise error("E0640", message, span)
        return next((x for x in readings if _fits(x, words)), readings[0])
    readings = [x for x in readings if all(any(w.text for w in s) for s in x.sides.values())]
    fitting = [x for x in (*readings, whole) if _fits(x, words)]
    if not fitting:
        return next(iter(readings[1:] or readings), whole)
    if len(fitting) > 1:
        fitting = _plainest(fitting)
    if len(fitting) > 1:
        one, other = fitting[0].described(), fitting[-1].described()
        raise two_readings("this", one, other, span, f"{SIZE_ADVICE}, without the margin")
    return fitting[0]


def _plainest(readings: list[Framed]) -> list[Framed]:
    """The reading that the grid's look settles: by its corners, or by having no clue inside."""
    blanks = [word for row in readings[-1].cells for word in row if not word.text]
    left_out = [word for word in blanks if not word.span.text]
    marked = [x for x in readings if x.corners and set(x.corners) == set(left_out)]
    if len(marked) == 1 and len(left_out) < len(blanks):
        return marked
    bare = [x for x in readings if all(w.text in ("", "0") for row in x.cells for w in row)]
    return bare[-1:] or readings
