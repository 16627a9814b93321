"""A list of links: one a line, or in the cells of a spreadsheet's rows."""

import re
from collections.abc import Iterator
from itertools import islice, product, takewhile

from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Source, Span

LINES_SAMPLED = 1000
_MOST_CELLS = 1000
STRAY_LINES = 3  # such as a title, which are each pointed out
_LINE = re.compile(r".+")
# A quoted cell may hold line ends.
_ROW = re.compile(r"""(?:(?<![^,;\t\n])"(?:[^"]|"")*+"|[^\n])++""")
_QUOTED = re.compile(r'"([^"]*+)"')
_NUMBERED = re.compile(r"#\d")
_LINK = re.compile(r"""["'<(]?(?:\w++://|[\w.:/-]*+\?\w|[\w-]++/(?:[a-z]++/)?\d++/\d)""")


def lines_of(source: Source) -> Iterator[Span]:
    """The lines that are neither blank nor a comment. A row may start with a number, as `#1`."""
    is_table = _is_table(source)
    for found in (_ROW if is_table else _LINE).finditer(source.text):
        text = found[0].lstrip()
        line = Span(source, found.end() - len(text), found.end())
        if text.startswith("#"):
            if _NUMBERED.match(text) and links_in(line):
                yield line
        elif text.strip(',;" \t') if is_table else text:
            yield line


def links_in(line: Span) -> list[str]:
    """The links on a line. A spreadsheet's row may have several, beside titles or notes."""
    text = re.split(r"\s#(?!\d)", line.text, maxsplit=1)[0]
    cells = re.split(r"[,;\t\n]" if _is_table(line.source) else r"\t", text, maxsplit=_MOST_CELLS)
    links = (cell.strip() for cell in cells if _LINK.match(cell.lstrip()))
    return [re.split(r"\s#", link, maxsplit=1)[0].rstrip() for link in links]


def rows_of(source: Source) -> Iterator[Span]:
    """The lines of a list, without the headings of a table's columns and any title above them."""
    return islice(lines_of(source), _heading_rows(source), None)


def _heading_rows(source: Source) -> int:
    """Headings name the column of links. A puzzle's row that lacks its link leaves that empty."""
    if not _is_table(source):
        return 0
    top = list(islice(lines_of(source), STRAY_LINES + 1))
    plain = list(takewhile(lambda row: not re.search(r"[/?]", row.text), top))
    separator, column = next(_link_columns(top[len(plain) :]), (",", 0))
    for number, row in enumerate(plain):
        cells = _cells(row, separator)
        if sum(map(bool, cells)) > 1:  # a title fills one cell
            return number + any(cells[column : column + 1])
    return len(plain[:1])


def _link_columns(rows: list[Span]) -> Iterator[tuple[str, int]]:
    for row, separator in product(rows, ",;\t"):
        for column, cell in enumerate(_cells(row, separator)):
            if _LINK.match(cell) and not re.search(r"[,;\t]", cell):
                yield separator, column


def _cells(row: Span, separator: str) -> list[str]:
    text = _QUOTED.sub(lambda cell: cell[1].replace(separator, " "), row.text)
    return [cell.strip() for cell in text.split(separator, _MOST_CELLS)]


def _is_table(source: Source) -> bool:
    return source.name.lower().endswith((".csv", ".tsv"))


def is_list(source: Source) -> bool:
    links, strays = count_links(source)
    return links > 0 and strays <= max(links, STRAY_LINES)


def not_a_list(source: Source) -> PzError:
    stray = next(line for line in lines_of(source) if not links_in(line))
    advice = (
        "a list has one link a line, with `#` before any other text",
        "a .pz file opens with the line `pz 1`",
        "a plain grid needs `--genre NAME`",
    )
    return error(
        "E0715", f"`{source.name}` is neither .pz text nor a list of links", stray, *advice
    )


def count_links(source: Source) -> tuple[int, int]:
    """How many of the first lines are links, and how many are not."""
    found = [bool(links_in(line)) for line in islice(lines_of(source), LINES_SAMPLED)]
    return found.count(True), found.count(False)
