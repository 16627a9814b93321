"""Finds the puzzles of a plain file. One that is damaged fails alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from pzc.compiler.model.genre import Entry
from pzc.formats.plain.grids import (
    Grid,
    folded,
    has_empty_cells,
    is_empty,
    is_rooms,
    rectangle,
    sheet,
    without_padding,
)
from pzc.formats.plain.lines import Run, Size, Title, items_of
from pzc.formats.plain.rows import (
    MOST_ROWS,
    SIZE_ADVICE,
    Row,
    cut_rows,
    letters_of,
    side_of,
    spread,
    two_readings,
)
from pzc.formats.plain.vocabulary import Vocabulary
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Source, Span

_FIELD = re.compile(r'[^\s,;"|]+')
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_NO_ROW = 64  # so many characters without a space are a whole puzzle


@dataclass
class Found:
    """A puzzle's text. One in a single line is left in `line` until it is read."""

    span: Span
    title: str = ""
    size: Size | None = None
    entries: list[Entry] = field(default_factory=list)
    clues: Grid | None = None
    rooms: Grid | None = None
    line: Span | None = None
    problem: PzError | None = None

    @property
    def stated(self) -> tuple[int, int] | None:
        numbers = self.size.numbers * 2 if self.size else ()
        return (numbers[0], numbers[1]) if numbers else None


def split_file(source: Source, words: Vocabulary) -> list[Found]:
    if not words.fits:
        message = f"the clues of {words.genre.name} do not fit into a plain grid"
        raise error("E0640", message, Span(source, 0, 0), "type the puzzle into a .pz file")
    source = source._replace(text=source.text.translate(_FULL_WIDTH))
    found: list[Found] = []
    for head, runs in _sections(source, words):
        try:
            found += _in_section(head, runs, words)
        except PzError as problem:
            found.append(replace(head, problem=problem))
    if words.rooms:
        found = list(_with_rooms(found, words))
    if len(found) > 1:
        _check_title(*found[:2])
    return found


def _check_title(first: Found, second: Found) -> None:
    """A title on the second grid alone may be a note among the rows of one grid."""
    if first.clues and second.clues and second.title and not (first.title or first.size):
        height, width = len(first.clues), len(first.clues[0])
        if height != width == len(second.clues[0]):
            other = "the rest of the one above"
            first.problem = second.problem = two_readings(
                "this", "a new grid", other, second.span, SIZE_ADVICE
            )


def _sections(source: Source, words: Vocabulary) -> list[tuple[Found, list[Run]]]:
    """The runs of rows under each heading: titles, a size and entries."""
    sections: list[tuple[Found, list[Run]]] = []
    head: Found | None = None
    for item in items_of(source, words):
        if isinstance(item, Run):
            if head or not sections:
                sections.append((head or Found(item.lines[0]), []))
            sections[-1][1].append(item)
            head = None
            continue
        head = head or Found(item.span)
        if isinstance(item, Title):
            head.title = head.title or item.text
        elif isinstance(item, Entry):
            head.entries.append(item)
        elif head.size and len(head.size.numbers) == len(item.numbers) == 1:
            head.size = Size(head.size.numbers + item.numbers, head.size.span)
        else:
            head.size = item
    if head and head.entries and len(sections) == 1:
        sections[0][0].entries += head.entries
    elif head and (head.entries or head.size):
        head.problem = error("E0640", "no grid follows this", head.span, "put it above its grid")
        sections.append((head, []))
    return sections


def _long_field(line: Span) -> int:
    """The length of the line's longest word, if that could be a whole puzzle."""
    longest = max(map(len, _FIELD.findall(line.text)), default=0)
    return longest if side_of(longest) or longest >= _NO_ROW else 0


def _are_whole_lines(head: Found, lines: list[Span], words: Vocabulary) -> bool:
    """Whether each line is a puzzle."""
    length = _long_field(lines[0])
    if head.stated and len(head.size.numbers if head.size else ()) > 1:
        return length == head.stated[0] * head.stated[1]
    if not length or length >= _NO_ROW or len(lines) == 1:
        return bool(length) and (bool(side_of(length)) or len(lines) != length)
    if head.stated and head.stated[0] in (length, side_of(length)):
        return head.stated[0] != length
    if len(_FIELD.findall(lines[0].text)) > 1 or (words.is_square and len(lines) != length):
        return True
    side = side_of(length)
    one, other = f"one {len(lines)}x{length} grid", f"{len(lines)} grids of {side}x{side}"
    raise two_readings("these lines", one, other, lines[0], SIZE_ADVICE)


def _in_section(head: Found, runs: list[Run], words: Vocabulary) -> list[Found]:
    lines = [line for run in runs for line in run.lines]
    if not lines:
        return [head]  # it has a problem
    if _are_whole_lines(head, lines, words):
        return [
            replace(
                head, span=line, line=line, title=_name_in(line) or head.title * (len(lines) < 2)
            )
            for line in lines
            if line.text.strip(',;" \t')
        ]
    for run in runs:
        if len(run.lines) > 10 * MOST_ROWS:
            raise error("E0212", "this grid is larger than any board", run.lines[0])
    parts = [rows for run in runs for rows in _parts(cut_rows(run.lines), head, words)]
    found: list[Found] = []
    for rows in _joined(parts, head, words):
        each = replace(head, span=rows[0].span, title="" if found else head.title)
        try:
            each.clues = _grid(rows, each, words)
        except PzError as problem:
            each.problem = problem
        found.append(each)
    return found


def _name_in(line: Span) -> str:
    """What stands beside a puzzle in one line."""
    return " ".join(x for x in _FIELD.findall(line.text) if len(x) < 16).strip("#= ")


def _parts(rows: list[Row], head: Found, words: Vocabulary) -> list[list[Row]]:
    """A sheet's empty rows part its grids, unless they may be rows of blanks."""
    parts = [list(part) for is_gap, part in groupby(rows, is_empty) if not is_gap]
    if not has_empty_cells(rows):
        return [without_padding(part) for part in parts]
    width = max(len(row.cells) for row in rows)
    side = head.stated[0] if head.stated else width
    stacked = [rows[at : at + side] for at in range(0, len(rows), side + 1)]
    is_stack = len(stacked) > 1 and len(stacked[-1]) == side
    if not (is_stack and all(map(is_empty, rows[side :: side + 1]))):
        return [rows]
    if words.is_square or head.stated or words.rooms:
        return stacked
    one, other = f"one {len(rows)}x{width} grid", f"{len(stacked)} grids of {side}x{side}"
    raise two_readings("these rows", one, other, rows[0].span, SIZE_ADVICE)


def _width(rows: list[Row]) -> int:
    return max(len(row.cells) for row in spread(rows))


def _joined(parts: list[list[Row]], head: Found, words: Vocabulary) -> Iterator[list[Row]]:
    """An empty line may part two grids, or stand inside one, as between Sudoku's bands."""
    for width, alike in groupby(parts, _width):
        group = list(alike)
        rows = [row for part in group for row in part]
        if all(len(part) == 1 for part in group) and side_of(width) and len(rows) != width:
            yield from group
        elif len(group[0]) > 1 and width >= _NO_ROW and side_of(width) and not head.stated:
            yield from ([row] for row in rows)
        elif head.stated or words.is_square:
            height = head.stated[0] + max(width - head.stated[1], 0) if head.stated else width
            yield from _filled_to(group, height)
        elif all(len(part) == 1 for part in group):
            yield rows
        else:
            _check_apart(group, width, words)
            yield from group


def _filled_to(parts: list[list[Row]], height: int) -> Iterator[list[Row]]:
    """Joins the parts that make up that height together."""
    at = 0
    while at < len(parts):
        rows, stop = list(parts[at]), at + 1
        while stop < len(parts) and len(rows) < height:
            rows += parts[stop]
            stop += 1
        yield rows if len(rows) == height else parts[at]
        at = stop if len(rows) == height else at + 1


def _check_apart(parts: list[list[Row]], width: int, words: Vocabulary) -> None:
    for above, below in pairwise(parts):
        is_band = sum(map(len, parts)) == width and not (words.rooms and len(parts) == 2)
        if is_band or len(above) != len(below):
            other = "rows of one grid, with an empty line among them"
            raise two_readings("these rows", "separate grids", other, below[0].span, SIZE_ADVICE)


def _grid(rows: list[Row], found: Found, words: Vocabulary) -> Grid:
    if len(rows) == 1:
        cells, size = spread(rows)[0].cells, found.stated
        if size and size[0] * size[1] == len(cells):
            return folded(cells, size[1])
        if side_of(len(cells)):
            return folded(cells, side_of(len(cells)))
        if not size:
            message = f"this line has {len(cells)} cells, which fill no square board"
            raise error("E0640", message, rows[0].span, f"if it is a whole puzzle, {SIZE_ADVICE}")
    return sheet(rows, found.stated, words) if has_empty_cells(rows) else rectangle(rows, words)


def unfolded(found: Found, words: Vocabulary) -> Found:
    """With the grids of a puzzle in one line. Its solution may stand beside it."""
    assert found.line
    fields = [x for row in cut_rows([found.line]) for x in row.cells if len(x.text) >= 16]
    length = max((len(x.text) for x in fields), default=0)
    is_stated = found.stated and found.stated[0] * found.stated[1] == length
    width = found.stated[1] if found.stated and is_stated else side_of(length)
    if not (width and length):
        count = f"{length} characters" if length else "no puzzle"
        message = f"this line has {count} where a square board's cells should be"
        raise error("E0640", message, found.line, f"if it is a row of a grid, {SIZE_ADVICE}")
    first, *others = (folded(letters_of(x), width) for x in fields if len(x.text) == length)
    grids = [first, *(other for other in others if not _solves(other, first))]
    rooms = [grid for grid in grids if words.rooms and is_rooms(grid)]
    clues = [grid for grid in grids if grid not in rooms]
    if len(rooms) > 1 or len(clues) > 1:
        message = "this is neither the solution of the puzzle before it, nor its rooms"
        raise error("E0640", message, fields[-1].span, "write one puzzle a line")
    return replace(found, clues=(*clues, None)[0], rooms=(*rooms, None)[0])


def _solves(full: Grid, grid: Grid) -> bool:
    pairs = ((a.text, b.text) for one, other in zip(full, grid) for a, b in zip(one, other))
    return all(a not in ".-_0" and (b == a or b in ".-_0") for a, b in pairs)


def _with_rooms(found: list[Found], words: Vocabulary) -> Iterator[Found]:
    """Pairs each grid of rooms with the grid of clues before or after it."""
    left = found[::-1]
    while left:
        one = left.pop()
        if one.clues is None:
            yield one
            continue
        half, other = len(one.clues) // 2, left[-1] if left else None
        grids = [one.clues]
        top, bottom = one.clues[:half], one.clues[half:]
        is_double = len(top) == len(bottom) and is_rooms(top) != is_rooms(bottom)
        following = other.clues if other and (words.inside or words.outside) else None
        is_near = following and abs(len(following) - len(one.clues)) <= 2 * bool(words.outside)
        if is_double and one.stated and half == one.stated[0]:
            grids = [top, bottom]
        elif other and following and is_near and is_rooms(one.clues) != is_rooms(following):
            grids.append(following)
            one.entries = one.entries + [x for x in left.pop().entries if x not in one.entries]
        elif is_double and not one.stated and not is_rooms(one.clues):
            grids = [top, bottom]
        elif other and following and is_near and not other.title and is_rooms(following):
            advice = "write `.` where there is no clue, or put a title above each puzzle"
            one.problem = two_readings("this grid", "clues", "rooms", left.pop().span, advice)
        one.rooms = next((grid for grid in grids if is_rooms(grid)), None)
        one.clues = next((grid for grid in grids if grid is not one.rooms), None)
        yield one
