"""Cuts lines into cells, by whatever parts them."""

import re
from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from pzc.compiler.data.limits import MAX_SIDE
from pzc.compiler.data.words import Word
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Span

BLANKS = frozenset((".", "-", "_", "·", "–", "—", "□", "null"))
MOST_ROWS = 3 * MAX_SIDE  # with rooms or a margin
SIZE_ADVICE = "put its size on a line above it, rows first, as in `9x9`"
_BARS = re.compile(r"[|│┃║]")
_LISTED = re.compile(r"(?<=[\w?]),(?=[\w?])")
_WHOLE = re.compile(r"([0-9]+)[.,]0+")


class Row(NamedTuple):
    cells: list[Word]  # an empty one has no text
    span: Span
    bars: tuple[int, ...] = ()  # how many cells stand before each inner bar
    is_spaced: bool = False  # so a cell cannot be empty


def two_readings(what: str, one: str, other: str, span: Span, *help: str) -> PzError:
    return error("E0642", f"{what} can be read in two ways: as {one}, or as {other}", span, *help)


def side_of(cells: int) -> int:
    """The side of a square board that could be written in one line with so many cells, or 0."""
    return isqrt(cells) if cells >= 16 and isqrt(cells) ** 2 == cells else 0


def cut_rows(lines: Sequence[Span]) -> list[Row]:
    """Lines that stand together are parted in the same way."""
    lines = [_without_brackets(line) for line in lines]
    sign = _separator([line.text for line in lines[:MOST_ROWS]])
    rows = []
    for line in lines:
        is_parted = sign and (sign in line.text or (sign == "\t" and " " not in line.text.strip()))
        rows.append(_parted(line, sign) if is_parted else _spaced(line))
    return rows


def _without_brackets(line: Span) -> Span:
    """A row of a list of lists, as programs print it."""
    text = line.text
    if not text.lstrip().startswith("["):
        return line
    start = line.end - len(text.lstrip("[ \t"))
    return Span(line.source, start, max(start, line.start + len(text.rstrip("], \t"))))


def _separator(texts: list[str]) -> str:
    """The sign between cells; "" for spaces."""
    plain = [re.sub(r'"[^"]*"', "q", text) for text in texts]
    tabbed = [text for text in plain if "\t" in text]
    is_indented = all("\t" not in x.strip() and " " in x.strip() for x in tabbed)
    if tabbed and not (is_indented and len(tabbed) > 1) and not any("|" in x for x in tabbed):
        return "\t"
    if any(";" in text for text in plain):
        return ";"
    commas = [text for text in plain if "," in text]
    if any("," in _LISTED.sub("", text) or len(text.split()) < 2 for text in commas):
        return ","
    barred = [text.strip().strip("|").split("|") for text in plain if "|" in text]
    parts = [part.strip() for row in barred for part in row]
    return "|" if "" in parts and not any(" " in part for part in parts) else ""


def _word(line: Span, start: int, end: int) -> Word:
    raw = line.source.text[start:end]
    start, text = start + len(raw) - len(raw.lstrip()), raw.strip()
    span = Span(line.source, start, start + len(text))
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        text = text[1:-1].strip()
    return Word(text, span)


def _parted(line: Span, sign: str) -> Row:
    text, at, end = line.source.text, line.start, line.end
    if sign == "|" and line.text.strip().startswith("|") and line.text.strip().endswith("|"):
        at, end = text.index("|", at) + 1, text.rindex("|", at, end)
    cell = re.compile(f' *"[^"]*" *(?![^{sign}])|[^{sign}]*')
    cells = []
    while at <= end and (found := cell.match(text, at, end)):
        word = _word(line, at, found.end())
        whole = _WHOLE.fullmatch(word.text) if sign == ";" or "." in word.text else None
        cells.append(word._replace(text=whole[1]) if whole else word)
        at = found.end() + 1
    return Row(cells, line)


def _spaced(line: Span) -> Row:
    cells: list[Word] = []
    bars = []
    token = re.compile(r'"[^"]*"(?!\S)|[^\s|│┃║]+|\S')
    for found in token.finditer(line.source.text, line.start, line.end):
        if _BARS.fullmatch(found[0]):
            bars.append(len(cells))
        else:
            cells.append(_word(line, *found.span()))
    return Row(cells, line, tuple(sorted(set(bars) - {0, len(cells)})), True)


def letters_of(word: Word) -> list[Word]:
    source, start, _ = word.span
    start += word.span.text.find(word.text)  # past a quote
    return [Word(x, Span(source, at, at + 1)) for at, x in enumerate(word.text, start)]


def spread(rows: list[Row]) -> list[Row]:
    """With a cell for each character, if the cells are run together."""
    words = [cell.text for row in rows for cell in row.cells]
    lengths = {len(word) for word in words}
    if min(lengths, default=0) < 2 or any(re.search(r"[\s,\\]", word) for word in words):
        return rows
    is_single = len(words) == len(rows)
    has_blank = any(not BLANKS.isdisjoint(word) for word in words)
    width = sum(len(cell.text) for cell in rows[0].cells)
    is_grouped = len(lengths) == 1 and width % len(rows) == 0 and len(rows[0].cells) != len(rows)
    is_padded = lengths == {2} and len(rows[0].cells) > 3  # as in `01 12 ..`
    if not (is_single or rows[0].bars or has_blank or is_grouped) or is_padded:
        return rows
    spread_rows = []
    for row in rows:
        before = [sum(len(cell.text) for cell in row.cells[:count]) for count in row.bars]
        cells = [letter for cell in row.cells for letter in letters_of(cell)]
        spread_rows.append(Row(cells, row.span, tuple(before)))
    return spread_rows


def is_blank(word: Word) -> bool:
    return not word.text or word.text in BLANKS or word.text == ".."
