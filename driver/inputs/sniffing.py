"""What a text holds, told from its opening: .pz, a list of links, or something else."""

import re
from collections.abc import Iterator
from itertools import islice

from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Source, Span
from pzc.grammar.text import decode

_LINES_SAMPLED = 1000
_BYTES_SAMPLED = 1 << 18
_MOST_CELLS = 1000
_STRAY_LINES = 3  # such as a title, which are each pointed out
_LINE = re.compile(r"^[^\S\n]*+([^#\n].*)", re.MULTILINE)
_PZ = re.compile(r'pz\s*\d|(?:puzzle|genre)\b.*:\s*(?:#.*)?$|import "')
_LINK = re.compile(r"""["'<(]?(?:\w++://|[\w.:/-]*+\?\w|[\w-]++/(?:[a-z]++/)?\d++/\d)""")
_PUZZLE_LINK = re.compile(r"[?&][\w-]{1,40}+(?:/|%2F)\S{0,40}?\d(?:/|%2F)\d", re.IGNORECASE)
_PENPA_LINK = re.compile(r"[#?]m=(?:solve|edit)&p=")
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|svg)", re.IGNORECASE)
_SAVED_PUZZLE = re.compile(r"pzprv3")
_FORMATS = (
    (
        _SAVED_PUZZLE,
        "a puzzle saved by puzz.link (the pzprv3 format)",
        "open it on puzz.link, and give pzc the link from File > Export URL",
    ),
    (re.compile(r"\{\\rtf"), "rich text (RTF)", "save it as plain text"),
    (re.compile(r"%PDF"), "a PDF", "type the puzzle into a .pz file"),
    (_MARKUP, "HTML or XML", "copy its links into a plain text file, one a line"),
    (re.compile(r'[\[{]\s*(?:$|["\[{])'), "JSON", "copy its links into a text file, one a line"),
    (re.compile(r"c pzc |p cnf "), "a DIMACS formula", "give pzc the puzzle that it was made from"),
)


def lines_of(source: Source) -> Iterator[Span]:
    """Those that are neither blank nor a comment."""
    return (Span(source, *found.span(1)) for found in _LINE.finditer(source.text))


def is_pz(source: Source) -> bool:
    """Also if its `pz 1` is missing, since the parser says best what is wrong with it."""
    for line in islice(lines_of(source), _STRAY_LINES + 1):
        if links_in(line):
            break
        if _PZ.match(line.text[:200]):
            return line.text.startswith("pz") or not is_list(source)
    return False


def links_in(line: Span) -> list[str]:
    """A row from a spreadsheet has its links in cells of their own, beside titles or notes."""
    text = re.split(r"\s#", line.text, maxsplit=1)[0]
    cells = re.split(r"[,;\t]" if _is_table(line.source) else r"\t", text, maxsplit=_MOST_CELLS)
    return [cell.strip() for cell in cells if _LINK.match(cell.lstrip())]


def rows_of(source: Source) -> Iterator[Span]:
    """The lines of a list, but for the headings of a table's columns."""
    lines = lines_of(source)
    for first in islice(lines, 1):
        if not _is_table(source) or re.search(r"[/?]", first.text):
            yield first
    yield from lines


def _is_table(source: Source) -> bool:
    return source.name.lower().endswith((".csv", ".tsv"))


def is_list(source: Source) -> bool:
    links, strays = _tally(source)
    return links > 0 and strays <= max(links, _STRAY_LINES)


def other_format(source: Source) -> PzError | None:
    """Names the format, if it is a known one that pzc does not read."""
    for line in islice(lines_of(source), 1):
        for opening, name, advice in _FORMATS:
            if opening.match(line.text):
                message = f"`{source.name}` is {name}, which pzc does not read"
                return error("E0715", message, line, advice)
    return None


def not_a_list(source: Source) -> PzError:
    stray = next(line for line in lines_of(source) if not links_in(line))
    advice = (
        "a list has one link a line, with `#` before any other text",
        "a .pz file opens with the line `pz 1`",
    )
    return error(
        "E0715", f"`{source.name}` is neither .pz text nor a list of links", stray, *advice
    )


def holds_puzzles(path: str) -> bool:
    """Whether a file that is met in a folder, and is not named .pz, is meant to be read."""
    source = _opening(path)
    lines = list(islice(lines_of(source), _LINES_SAMPLED))
    if not lines:
        return False
    if re.match(r"pz\s+\d", lines[0].text) or _SAVED_PUZZLE.match(lines[0].text):
        return True
    linked = any(links_in(line) and _PUZZLE_LINK.search(line.text) for line in lines)
    return linked and (path.lower().endswith(".txt") or _tally(source)[1] <= 1)


def holds_work(path: str) -> bool:
    """Whether replacing this file could lose a puzzle, rules or links."""
    text = _opening(path).text
    if _MARKUP.match(text):  # pzc's own reports quote links
        return False
    header = re.search(r"^[^\S\n]*+(?:pz[ \t]+\d|pzprv3)", text, re.MULTILINE)
    return bool(header or _PUZZLE_LINK.search(text) or _PENPA_LINK.search(text))


def _tally(source: Source) -> tuple[int, int]:
    """How many of the first lines are links, and how many are not."""
    found = [bool(links_in(line)) for line in islice(lines_of(source), _LINES_SAMPLED)]
    return found.count(True), found.count(False)


def _opening(path: str) -> Source:
    try:
        with open(path, "rb") as file:
            return Source(path, decode(file.read(_BYTES_SAMPLED), path, errors="replace"))
    except (OSError, PzError):
        return Source(path, "")
