"""Rows pasted from a spreadsheet: a tab between cells, and nothing in an empty cell."""

import re
from typing import NamedTuple

from pzc.compiler.data.words import Word, Words, joined, row_words
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Span

# Rows of empty cells and `#` look like blank lines and comments, so an entry's text stops short.
_TRAILING_ROWS = re.compile(r"[ \t]*(?:\n(?=[^\n]*\t)[ \t#]*(?=\n|$))*")


class Sheet(NamedTuple):
    rows: list[Words]
    lead: int  # tabs that open every row: empty columns, or only indentation
    trimmed: bool  # an editor may have taken empty cells off the ends of rows
    barred: bool  # each row starts with `|`, so an empty one cannot have been lost

    @property
    def has_clear_width(self) -> bool:
        return not self.lead and not self.trimmed

    @property
    def has_clear_height(self) -> bool:
        return self.barred or not self.trimmed

    def ambiguous(self, name: str) -> PzError:
        causes = ["every row starts with a tab, which may be an empty cell or only spacing"] * bool(
            self.lead
        )
        causes += ["an editor may have trimmed empty cells off the end"] * self.trimmed
        advice = "write `.` in the empty cells"
        if not (self.lead and self.trimmed):
            advice = "state the size, as in `board: 5x7`, or " + advice
        message = f"cannot tell the size of `{name}`: {', and '.join(causes)}"
        return error("E0211", message, self.rows[0][0].span, advice)

    def fitted(self, name: str, width: int) -> list[Words]:
        """The rows on a board of this width, if they can lie there in only one way."""
        spare = max(0, min(self.lead, max(map(len, self.rows)) - width))
        if self.trimmed and spare < self.lead:
            raise self.ambiguous(name)
        rows = [row[spare:] for row in self.rows]
        if not self.trimmed:
            return rows
        blank = self.rows[0][0]._replace(text=".")
        return [row + [blank] * (width - len(row)) for row in rows]


def read_sheet(rows: list[Span], barred: bool = True) -> Sheet | None:
    """None when any tabs are only spacing: the rows use `.`, or leave no cell empty."""
    if not any("\t" in row.text for row in rows):
        return None
    fields = [_fields(row) for row in rows]
    filled = [[words for _, words in row] for row in fields]
    if any(word.text == "." for row in filled for words in row for word in words):
        return None
    lead = min(next((i for i, words in enumerate(row) if words), len(row)) for row in filled)
    ragged = len({len(row) for row in filled}) > 1
    if ragged and len({sum(map(len, row)) for row in filled}) == 1:
        trimmed = ["".join("x" if words else " " for words in row).strip() for row in filled]
        starts = {next((i for i, words in enumerate(row) if words), 0) for row in filled}
        if len(starts) == 1 and not any(" " in row for row in trimmed):
            return None
    if not ragged and all(words for row in filled for words in row[lead:]) and filled[0][lead:]:
        return None
    if not any(len(row) > lead + 1 for row in filled) and any(map(any, filled)):
        return None
    cells = [[joined(words) if words else Word(".", span) for span, words in row] for row in fields]
    return Sheet(cells, lead, ragged or all(row[-1] for row in filled), barred)


def _fields(row: Span) -> list[tuple[Span, Words]]:
    found = []
    start = row.start
    for text in row.text.split("\t"):
        span = Span(row.source, start, start + len(text))
        found.append((span, row_words(span)))
        start = span.end + 1
    return found


def bare_rows(name: Span, body: Span) -> list[Span]:
    """The lines of an entry that is a pasted block without bars, less their indentation."""
    text = body.source.text
    trailing = _TRAILING_ROWS.match(text, body.end)
    first, *lines = text[body.start : trailing.end() if trailing else body.end].split("\n")
    if first.split("#")[0].strip() or not any("\t" in line for line in lines):
        return []
    indent = text[text.rfind("\n", 0, name.start) + 1 : name.start]
    own = indent + "\t" if "\t" in indent else ""
    rows = []
    start = body.start + len(first) + 1
    for line in lines:
        skipped = len(own) if own and line.startswith(own) else 0
        rows.append(Span(body.source, start + skipped, start + len(line)))
        start += len(line) + 1
    rows = [row for row in rows if not row.text.lstrip().startswith("# ")]
    while rows and not rows[-1].text.strip(" "):
        rows.pop()
    while rows and not rows[0].text.strip(" "):
        rows.pop(0)
    if not any("\t" in row.text.lstrip() for row in rows) and read_sheet(rows) is None:
        return []
    for row in rows:
        if not row.text.strip(" "):
            message = "this blank line may be a row of empty cells, or only spacing"
            raise error("E0211", message, row, "start each row with `|`")
    return rows
