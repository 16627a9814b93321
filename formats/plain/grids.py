"""Makes a rectangle of some rows."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from pzc.compiler.data.words import Word, counted
from pzc.formats.plain.rows import MOST_ROWS, SIZE_ADVICE, Row, is_blank, spread, two_readings
from pzc.formats.plain.vocabulary import Vocabulary
from pzc.grammar.diagnostics import error
from pzc.grammar.source import Span

Grid = list[list[Word]]


def is_empty(row: Row) -> bool:
    return not any(cell.text for cell in row.cells)


def shape(grid: Grid) -> str:
    return f"{len(grid)}x{len(grid[0])}"


def has_empty_cells(rows: Sequence[Row]) -> bool:
    """Whether empty cells are the blanks, and not a sheet's padding round a grid."""
    if any(cell.text and is_blank(cell) for row in rows for cell in row.cells):
        return False
    filled = {tuple(bool(x.text) for x in row.cells) for row in rows if not is_empty(row)}
    stretches = {tuple((x, len(list(same))) for x, same in groupby(row)) for row in filled}
    trimmed = {row[:-1] if not row[-1][0] else row for row in stretches}
    if len(trimmed) > 1 or any(sum(x for x, _ in row) > 1 for row in trimmed):
        return True
    # A small block of clues may stand in the middle of an empty board.
    sides = [sum(not is_empty(row) for row in rows), *(row[-1][1] for row in trimmed)]
    return bool(filled) and min(sides) < 3 and not all(x.text for row in rows for x in row.cells)


def without_padding(rows: list[Row]) -> list[Row]:
    """Without the empty columns to the left and right."""
    used = [at for row in rows for at, cell in enumerate(row.cells) if cell.text]
    first, last = min(used, default=0), max(used, default=0)
    return [row._replace(cells=row.cells[first : last + 1]) for row in rows]


def _empty(span: Span, count: int) -> list[Word]:
    return [Word("", span._replace(start=span.end))] * count


def rectangle(rows: list[Row], words: Vocabulary) -> Grid:
    """For rows in which every cell holds something, apart from the corners of a margin."""
    _check_amount(rows)
    rows = spread(rows)
    if words.outside and len(rows) > 2:
        rows = _with_corners(rows)
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    for row in rows:
        if len(row.cells) != width or not width:
            message = f"this row has {counted(len(row.cells), 'cell')}, but the others have {width}"
            raise error("E0640", message, row.span, "write `.` for an empty cell")
    barred = [row for row in rows if row.bars]
    for row in rows if barred else ():
        if row.bars != barred[0].bars and not (words.outside and not row.bars):
            message = "the bars of this row stand elsewhere, but a plain grid cannot hold walls"
            advice = "give rooms as a second grid, with a label in each cell"
            raise error("E0640", message, row.span, advice)
    if barred and len(rows) != width and any(set(row.span.text) <= set("-| ") for row in rows):
        line = next(row.span for row in rows if set(row.span.text) <= set("-| "))
        raise two_readings("this line", "a rule", "a row of blanks", line, "write `.` for a blank")
    if all(row.is_spaced for row in rows) and not any(is_blank(x) for r in rows for x in r.cells):
        _check_gaps(rows)
    return [row.cells for row in rows]


def _check_amount(rows: list[Row]) -> None:
    if len(rows) > MOST_ROWS or any(len(row.cells) > MOST_ROWS for row in rows):
        raise error("E0212", "this grid is larger than any board", rows[0].span)


def _check_gaps(rows: list[Row]) -> None:
    """Refuses rows whose blanks are spaces, and which have equally many clues by chance."""
    starts = {tuple(x.span.start - row.span.start for x in row.cells) for row in rows}
    ends = {tuple(x.span.end - row.span.start for x in row.cells) for row in rows}
    room = " " * (max(len(cell.text) for row in rows for cell in row.cells) + 2)
    for row in rows if min(len(starts), len(ends)) > 1 else ():
        if room in row.span.text.strip():
            advice = "write `.` for an empty cell"
            raise two_readings("a gap in this row", "spacing", "an empty cell", row.span, advice)


def _with_corners(rows: list[Row]) -> list[Row]:
    """A margin's first and last row may lack their corners."""
    width, indent = len(rows[1].cells), _indent(rows[1])
    filled = list(rows)
    for at in (0, -1):
        row = rows[at]
        lack = width - len(row.cells)
        left = int(lack == 2 or (lack == 1 and _indent(row) > indent))
        if lack == 2 or (lack == 1 and (left or at or not row.is_spaced)):
            cells = [*_empty(row.span, left), *row.cells, *_empty(row.span, lack - left)]
            filled[at] = row._replace(cells=cells)
    return filled


def _indent(row: Row) -> int:
    return row.cells[0].span.column if row.cells else 0


def sheet(rows: list[Row], size: tuple[int, int] | None, words: Vocabulary) -> Grid:
    """For rows whose blanks are empty cells, where padding and trimming hide the grid's rim."""
    _check_amount(rows)
    widths = {len(row.cells) for row in rows}
    width = max(widths)
    is_tabbed = any("\t" in row.span.text for row in rows)
    if len(widths) > 1 and not is_tabbed:
        return rectangle(rows, words)
    if size and is_tabbed and len(rows) == size[0]:
        width = max(width, size[1])  # editors trim the tabs at the end of a line
    grid = [[*row.cells, *_empty(row.span, width - len(row.cells))] for row in rows]
    used = [at for at, row in enumerate(rows) if not is_empty(row)]
    tight = [row.cells for row in without_padding([Row(x, rows[0].span) for x in grid])]
    tight = tight[used[0] : used[-1] + 1]
    if size:
        fitting = [x for x in (grid, tight) if (len(x), len(x[0])) == size]
        return fitting[0] if fitting else grid
    squares = [x for x in (grid, tight) if len(x) == len(x[0])]
    if shape(tight) == shape(grid):
        if len(widths) == 1 or squares:
            return grid
        other = "a wider one whose last tabs were trimmed"
        raise two_readings("this", f"a {shape(grid)} grid", other, rows[0].span, SIZE_ADVICE)
    if len(squares) == 1 and (words.is_square or squares[0] is grid):
        return squares[0]
    other = f"a {shape(tight)} grid among empty cells"
    raise two_readings("this", f"a {shape(grid)} grid", other, rows[0].span, SIZE_ADVICE)


def folded(cells: list[Word], width: int) -> Grid:
    return [cells[at : at + width] for at in range(0, len(cells), width)]


def is_rooms(grid: Grid) -> bool:
    """Whether every cell has a label, and each label's cells are connected."""
    label = {(r, c): cell.text for r, row in enumerate(grid) for c, cell in enumerate(row)}
    if any(is_blank(cell) for row in grid for cell in row):
        return False
    if 2 * list(label.values()).count("0") > len(label):
        return False  # clues among zeros
    seen = set()
    while label:
        first, text = label.popitem()
        if text in seen:
            return False
        seen.add(text)
        room = [first]
        for r, c in room:
            for near in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
                if label.get(near) == text:
                    del label[near]
                    room.append(near)
    return True
