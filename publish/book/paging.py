"""Shares cards out over pages, and chooses the size of their cells. Lengths are in millimetres."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pzc.publish.book.figures import Figure, Picture

# book.typ is given these, so that it sets a page as it was planned.
SPACES = {
    "side": 16.0,
    "top": 21.0,
    "bottom": 18.0,
    "gutter": 9.0,  # between cards in a row
    "between": 8.0,  # between rows
    "gap": 5.0,  # between pictures
    "inner": 3.0,  # above and below a card's pictures
    "caption": 5.0,
}
_SLACK = 1.0  # of a page's height, for rounding
_STEP = 0.1
_CAPTION_LETTER = 2.2

Sheet = tuple[float, float]
Lines = tuple[tuple[Picture, ...], ...]


class Cells(NamedTuple):
    """The widths of a cell that suit one booklet."""

    least: float  # rather than go below this, take a larger sheet
    usual: float  # what decides how much goes on a page
    abreast: float  # cards stand side by side only if they keep this
    most: float  # with room to spare, cells grow to this
    columns: int


class Heights(NamedTuple):
    """Of a card's text, at one width."""

    head: float
    foot: float
    reminder: float  # the short head of its later pages


class Card(NamedTuple):
    """A head of text, then pictures, then a foot. `heights` are for 1, 2, ... cards in a row."""

    number: int
    figure: Figure
    heights: Sequence[Heights]
    chapters: tuple["Card", ...] = ()  # to stand in its place, if it is too much for one page


class Part(NamedTuple):
    """A card, or as much of it as is on one page."""

    card: Card
    lines: Lines
    is_first: bool = True
    is_last: bool = True


@dataclass(frozen=True)
class Row:
    parts: tuple[Part, ...]
    cell: float
    grows: bool = True
    starts_page: bool = False

    @property
    def height(self) -> float:
        text = [(part, part.card.heights[len(self.parts) - 1]) for part in self.parts]
        head = max(of.head if part.is_first else of.reminder for part, of in text)
        foot = max(of.foot * part.is_last for part, of in text)
        pictures = max(_height(part.lines, self.cell) for part in self.parts)
        return head + foot + (pictures and pictures + SPACES["inner"] * (1 + bool(foot)))

    def is_within(self, sheet: Sheet) -> bool:
        """Whether it is narrow enough."""
        width = column_width(sheet, len(self.parts))
        return all(_width(line, self.cell) <= width for part in self.parts for line in part.lines)

    def fits(self, sheet: Sheet) -> bool:
        return self.is_within(sheet) and self.height <= _room(sheet)


@dataclass
class Page:
    sheet: Sheet
    rows: list[Row] = field(default_factory=list)

    def holds(self, rows: list[Row]) -> bool:
        gaps = SPACES["between"] * (len(rows) - 1)
        return sum(row.height for row in rows) + gaps <= _room(self.sheet)


def paginate(cards: Sequence[Card], paper: Sheet, cells: Cells) -> list[Page]:
    """In the cards' order. Only a figure's `pieces` are ever parted from their head."""
    pages: list[Page] = []
    for sheet, row in _rows(cards, paper, cells):
        last = pages[-1] if pages and not row.starts_page else None
        if not (last and last.sheet == sheet == paper and last.holds([*last.rows, row])):
            pages.append(Page(sheet))
        pages[-1].rows.append(row)
    for page in pages:
        _grow(page, cells.most)
    return pages


def column_width(sheet: Sheet, columns: int) -> float:
    return (sheet[0] - 2 * SPACES["side"] - (columns - 1) * SPACES["gutter"]) / columns


def slot_width(picture: Picture, cell: float) -> float:
    return max(picture.width * cell, len(picture.caption) * _CAPTION_LETTER)


def _rows(cards: Sequence[Card], paper: Sheet, cells: Cells) -> Iterator[tuple[Sheet, Row]]:
    done = 0
    while done < len(cards):
        card, abreast = cards[done], _abreast(cards[done : done + cells.columns], paper, cells)
        sheet, rows = (paper, [abreast]) if abreast else _alone(card, paper, cells)
        done += len(rows[0].parts)
        if card.chapters and (len(rows) > 1 or sheet != paper):
            yield from _in_chapters(card, paper, cells)
        else:
            yield from ((sheet if row.parts[0].lines else paper, row) for row in rows)


def _in_chapters(card: Card, paper: Sheet, cells: Cells) -> Iterator[tuple[Sheet, Row]]:
    """At the largest scale that suits them all."""
    roomy = cells._replace(usual=cells.abreast)
    cell = min(row.cell for _, row in _rows(card.chapters, paper, roomy))
    fixed, (first, *others) = Cells(cell, cell, cell, cell, cells.columns), card.chapters
    rows = [*_rows([first], paper, fixed), *_rows(others, paper, fixed)]
    for number, (sheet, row) in enumerate(rows):
        yield sheet, replace(row, grows=False, starts_page=number == 0)


def _abreast(cards: Sequence[Card], paper: Sheet, cells: Cells) -> Row | None:
    for count in range(len(cards), 1, -1):
        row = Row(tuple(Part(card, (card.figure.whole,)) for card in cards[:count]), cells.abreast)
        if all(card.figure.whole for card in cards[:count]) and row.fits(paper):
            return replace(row, cell=cells.usual)
    return None


def _alone(card: Card, paper: Sheet, cells: Cells) -> tuple[Sheet, list[Row]]:
    """The smallest sheet that will do, and the card's row on each of its pages."""
    if not card.figure.whole:
        return paper, [Row((Part(card, ()),), cells.usual)]
    # A larger sheet is no cure for rules that take a page by themselves, as a whole round's do.
    is_wordy = card.heights[0].head > _room(paper) * (0.5 if card.figure.is_linked else 0.9)
    pieces = card.figure.pieces or (card.figure.whole if is_wordy else ())
    tight = (cells.least + cells.usual) / 2
    for sheet in _sheets(paper):
        for cell in _down(cells.usual, tight if pieces else cells.least):
            for pictures in filter(None, (card.figure.whole, pieces)):
                lines = (pictures,) if pictures is card.figure.whole else None
                row = Row((Part(card, lines or _lines(pictures, cell, sheet)),), cell)
                if row.fits(sheet):
                    return sheet, [row]
        for cell in _down(cells.usual, cells.least) if pieces else ():
            if rows := _parted(card, _lines(pieces, cell, sheet), cell, sheet):
                return sheet, rows
    raise AssertionError("sheets grow without end")


def _parted(card: Card, lines: Lines, cell: float, sheet: Sheet) -> list[Row] | None:
    """All at one scale, as pieces may have to be cut out. None if a line fits on no page."""

    def row(part: Part) -> Row:
        return Row((part,), cell, grows=False)

    parts = [Part(card, (), is_last=False)]
    for number, line in enumerate(lines, 1):
        longer = parts[-1]._replace(lines=(*parts[-1].lines, line), is_last=number == len(lines))
        if row(longer).fits(sheet):
            parts[-1] = longer
        elif row(later := longer._replace(lines=(line,), is_first=False)).fits(sheet):
            parts.append(later)
        else:
            return None
    return list(map(row, parts))


def _lines(pictures: Sequence[Picture], cell: float, sheet: Sheet) -> Lines:
    lines: list[tuple[Picture, ...]] = []
    for picture in pictures:
        joins = lines and not picture.starts_line
        if joins and _width((*lines[-1], picture), cell) <= column_width(sheet, 1):
            lines[-1] += (picture,)
        else:
            lines.append((picture,))
    return tuple(lines)


def _grow(page: Page, most: float) -> None:
    """Enlarges the cells of all rows in step, for as long as there is room."""
    is_growing = True
    while is_growing:
        is_growing = False
        for i, row in enumerate(page.rows):
            larger = replace(row, cell=row.cell + _STEP)
            rows = [*page.rows[:i], larger, *page.rows[i + 1 :]]
            may = row.grows and larger.cell < most + _STEP / 2 and larger.is_within(page.sheet)
            if may and page.holds(rows):
                page.rows[i], is_growing = larger, True


def _sheets(paper: Sheet) -> Iterator[Sheet]:
    """Upright and then on its side, doubling each time, as A4 does to A3."""
    width, height = paper
    while True:
        yield width, height
        yield height, width
        width, height = height, 2 * width


def _down(start: float, end: float) -> Iterator[float]:
    return (start - _STEP * i for i in range(int((start - end) / _STEP + 1e-6) + 1))


def _room(sheet: Sheet) -> float:
    return sheet[1] - SPACES["top"] - SPACES["bottom"] - _SLACK


def _width(line: Sequence[Picture], cell: float) -> float:
    return sum(slot_width(picture, cell) for picture in line) + SPACES["gap"] * (len(line) - 1)


def _height(lines: Lines, cell: float) -> float:
    heights = [
        max(picture.height for picture in line) * cell
        + SPACES["caption"] * any(picture.caption for picture in line)
        for line in lines
    ]
    return sum(heights) + SPACES["gap"] * max(len(lines) - 1, 0)
