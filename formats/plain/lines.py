"""Tells the rows of a plain file from its titles, size lines, rules and entries."""

import re
from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from pzc.compiler.model.genre import Entry
from pzc.formats.plain.rows import BLANKS, MOST_ROWS, Row, cut_rows, side_of, two_readings
from pzc.formats.plain.vocabulary import Vocabulary
from pzc.grammar.diagnostics import error
from pzc.grammar.source import Source, Span

_LONGEST_LINE = 10_000
_MOST_LINES, _MOST_GRID_LINES, _MOST_CHARACTERS = 200_000, 50_000, 1_000_000
_WHOLE_PUZZLE = re.compile(r"(?<![\w.-])[\w.-]{64}")
_GAP = re.compile(r" *|```\w*|sep=.")  # also a code fence, and a spreadsheet's first line
_NUMBER = "([0-9]{1,3})"
_SIZE = re.compile(
    rf'[\s,;"]*(size\W*)?{_NUMBER}(?:( ?[x×*] ?|[\s,;"]+){_NUMBER}(?:[\s,;"]+{_NUMBER})?)?[\s,;"]*',
    re.IGNORECASE,
)
_ENTRY = re.compile(r'[\s"]*(\w+(?:\.\w+)?) ?:(.*?)[\t,;"]*$')
_RULE = re.compile(r"[-+=|:*.' \t\u2500-\u257f]+")
_DRAWN = re.compile(r"[-=] ?[+*]|[+*] ?[-=]|==|:-|-:|[─━═]")
_WORD = re.compile(r"[^\W\d_]{2,}")
_IN_A_SHEET = re.compile(r'^[,;]|^\t.*\t|\w"?[,;\t]{2,}+"?\w')  # a word after an empty cell
_PROSE = re.compile(r"\b[A-Z][a-z]{2,}|[^\x00-\x7f]{2}")


class Size(NamedTuple):
    numbers: tuple[int, ...]  # the side; or rows and columns, and perhaps a given
    span: Span


class Title(NamedTuple):
    text: str
    span: Span


class Run(NamedTuple):
    """Rows with nothing between them but the rules round boxes. They are cut when needed."""

    lines: list[Span]


Item = Size | Title | Entry | Run


def items_of(source: Source, words: Vocabulary) -> Iterator[Item]:
    text = source.text
    is_json = re.match(r"\s*\[\s*\[", text)  # a list of lists: each inner one is a row
    found = re.finditer(r"\[[^\[\]]*+\]" if is_json else "(?m)^.*$", text)
    lines = [Span(source, *line.span()) for line in islice(found, _MOST_LINES + 1)]
    _check_amount(lines)
    if is_json:
        yield from [Run(lines)] * bool(lines)
        return
    for is_gap, paragraph in groupby(lines, lambda line: bool(_GAP.fullmatch(line.text))):
        if not is_gap:
            yield from _in_paragraph(list(paragraph), words)


def _check_amount(lines: list[Span]) -> None:
    """A puzzle in one line costs little until it is read, so a file may hold more of those."""
    rows = characters = 0
    for number, line in enumerate(lines, 1):
        length, start = line.end - line.start, line._replace(end=line.start)
        if length > _LONGEST_LINE:
            message = f"a line of a plain grid may have {_LONGEST_LINE:,} characters"
            raise error("E0212", message, start)
        if length > 1000 or not _WHOLE_PUZZLE.search(line.text):
            rows, characters = rows + 1, characters + length
        if number > _MOST_LINES or rows > _MOST_GRID_LINES or characters > _MOST_CHARACTERS:
            raise error("E0212", "this file of plain grids is too long", start, "split it here")


def _in_paragraph(lines: list[Span], words: Vocabulary) -> Iterator[Item]:
    notes = [_entry(line, words) or _title(line, words) for line in lines]
    for is_row, group in groupby(zip(lines, notes), lambda pair: pair[1] is None):
        pairs = list(group)
        if is_row:
            for run in _between_rules([line for line, _ in pairs]):
                yield from _with_sizes(run, words)
        else:
            yield from (note for _, note in pairs if note)


def _entry(line: Span, words: Vocabulary) -> Entry | None:
    """A line such as `stars: 2`."""
    found = _ENTRY.match(line.text[:2000]) if ":" in line.text else None
    name, _, modifier = found[1].lower().partition(".") if found else ("", "", "")
    if not found or name not in words.targets or not found[2].strip():
        return None
    start, body = line.start + found.start(1), line.start + found.start(2)
    is_quoted = found[2].count('"') % 2
    stop = line.end if is_quoted or len(line.text) > 2000 else line.start + found.end(2)
    name_span = Span(line.source, start, start + len(name))
    return Entry(name, modifier, name_span, Span(line.source, body, stop))


def _title(line: Span, words: Vocabulary) -> Title | None:
    text = line.text
    found = _WORD.findall(text)
    if not found or _SIZE.fullmatch(text[:80]):
        return None
    cells = [cell for cell in re.split(r'[\s,;|"]+', text) if cell]
    if any(side_of(len(cell)) and re.search("[.0]", cell) for cell in cells):
        return None  # a puzzle in one line, beside its name
    signs = {"x", *(word[0] for word in words.words)}
    strange = [x for x in found if x.lower() not in words.words and not set(x.lower()) <= signs]
    strange = [word for word in strange if word not in BLANKS]
    is_prose = any(len(word) > 2 or not word.isascii() for word in strange) or (
        bool(strange) and len(cells) == 2  # as in `No. 12`
    )
    if words.has_free_text:
        is_uneven = len({len(cell) for cell in cells}) > 1
        is_prose = is_prose and (is_uneven or bool(_PROSE.search(text)))
    blanks = sum(cell in BLANKS for cell in cells)
    numbers = sum(cell.isdecimal() for cell in cells)
    is_run_together = len(cells) == 1 and "." in text.strip('.,;"\t ') and "://" not in text
    opens_as_row = len(strange) < 2 and (cells[0] in BLANKS or cells[0].isdecimal())
    if _IN_A_SHEET.search(text) and not _PROSE.search(text):
        return None
    if not is_prose or is_run_together or opens_as_row or blanks + numbers > 2 * len(strange):
        return None
    return Title(" ".join(re.sub(r'[,;"\t]{2,}|["\t]', " ", text).split()).strip("#%/=-:,; "), line)


def _between_rules(lines: list[Span]) -> Iterator[list[Span]]:
    """Drops the rules round boxes. Any other rule, and two together, part two grids."""
    signs = [line.text for line in lines if not _RULE.fullmatch(line.text)]
    has_dashes = any("-" in text for text in signs)
    has_bars = any(re.search("[|│┃║]", text) for text in signs)

    def is_rule(line: Span) -> bool:
        text = line.text
        if not _RULE.fullmatch(text):
            return False
        is_dashes = "--" in text or ("- -" in text and has_bars)
        return bool(_DRAWN.search(text)) or (is_dashes and not has_dashes)

    run: list[Span] = []
    for is_rules, group in groupby(lines, is_rule):
        together = list(group)
        if not is_rules:
            run += together
        elif "  " in together[0].text.strip() and "+" in together[0].text:
            message = "this line seems to draw walls, which a plain grid cannot hold"
            advice = "give rooms as a second grid, with a label in each cell"
            raise error("E0640", message, together[0], advice)
        elif run and (len(together) > 1 or not has_bars):
            yield run
            run = []
    if run:
        yield run


def _with_sizes(lines: list[Span], words: Vocabulary) -> Iterator[Size | Run]:
    start = 0
    for at, line in enumerate(lines):
        found = _SIZE.fullmatch(line.text) if len(line.text) < 2 * MOST_ROWS else None
        if not found or (found[5] and len(words.counts) != 1):
            continue
        size = Size(tuple(int(found[i]) for i in (2, 4, 5) if found[i]), line)
        is_marked = found[1] or (found[3] or "").strip().lower() in ("x", "×", "*")
        stop = at + 1 + 2 * size.numbers[0]
        if is_marked or _is_size(size, lines[at + 1 : stop + 1], at == start, words):
            if at > start:
                yield Run(lines[start:at])
            yield size
            start = at + 1
    if start < len(lines):
        yield Run(lines[start:])


def _count(row: Row) -> int:
    return len(row.cells) if len(row.cells) != 1 else len(row.cells[0].text)


def _is_size(size: Size, below: list[Span], is_first: bool, words: Vocabulary) -> bool:
    """Whether a line of one to three numbers is no row."""
    if not below:
        return is_first and len(size.numbers) < 3
    own, following = cut_rows([size.span, below[0]])
    if not following.cells or 0 in size.numbers:
        return False
    if not all(cell.text for cell in own.cells[: len(size.numbers)]):
        return False
    is_indented = own.cells[0].span.column > following.cells[0].span.column
    if is_indented and own.is_spaced:
        return False  # clues above the grid
    is_trimmed = not own.is_spaced and not all(x.text for x in (*own.cells, *following.cells))
    if _count(own) != _count(following) and not is_trimmed:
        return is_first or len(size.numbers) > 1 or len(following.cells) > 1 or _count(own) < 3
    is_padded = not all(cell.text for cell in own.cells)
    has_blank = any(cell.text in (*BLANKS, "0") for cell in following.cells)
    if is_padded and has_blank and not words.outside:
        return True
    if not (is_first and _fits(size, below, words)):
        return False
    if (words.is_square and len(set(size.numbers[:2])) == 1) or _count(own) != _count(following):
        return True
    advice = "write a size with `x`, as in `9x9`; above such a row, put the size too"
    raise two_readings("this line", "the grid's size", "its first row", size.span, advice)


def _fits(size: Size, below: list[Span], words: Vocabulary) -> bool:
    height, width = (size.numbers * 2)[:2]
    margins = range(3 if words.outside else 1 + words.on_vertices)
    found = len(below), max(map(_count, cut_rows(below)))
    return any(found == (height + more, width + more) for more in margins)
