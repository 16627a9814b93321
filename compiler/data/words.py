"""Cuts the text of an entry into words, list items and picture rows."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.nesting import MAX_NESTING
from pzc.grammar.source import Source, Span

OPENERS, CLOSERS = "([{", ")]}"
QUOTES = '"“”„'
NUMBER = re.compile(r"[-−–]?[0-9]{1,100}")
QUOTED = re.compile(r'"(?:[^"\\\n]|\\.)*"|[“”„][^“”"\n]*[“”"]|"[^"”\n]*”')
_PLAIN = re.compile(r'[^\s;"“”„()\[\]{}]+')
_SPECIAL = re.compile(r'[;"“”„()\[\]{}]')
_SPACE = re.compile(r"[^\S\n]*")
_COMMENT = re.compile(r"#(?![#./]*[#./](?:[\s;,]|$))[^\n]*")  # but `##/#.` is a piece


class Word(NamedTuple):
    text: str
    span: Span

    def refused(self, code: str, message: str, *help: str) -> PzError:
        return error(code, message, self.span, *help)


Words = list[Word]


@dataclass(slots=True)
class Body:
    items: list[Words] = field(default_factory=list)
    rows: list[Words] = field(default_factory=list)
    row_spans: list[Span] = field(default_factory=list)  # from after the bar
    comments: list[Span] = field(default_factory=list)


def joined(words: Words, separator: str = ",") -> Word:
    span = words[0].span._replace(end=words[-1].span.end)
    return Word(separator.join(word.text for word in words), span)


def scan(span: Span) -> Body:
    """Cuts up the text of an entry."""
    source, at, end = span
    text = source.text
    body = Body()
    item: Words = []
    while at < end:
        at = _skip_space(text, at, end)
        if at == end:
            break
        if text[at] in ";\n":
            item, at = [], at + 1
        elif text[at] == "|" and not item:
            stop = text.find("\n", at, end)
            row = Span(source, at + 1, end if stop < 0 else stop)
            body.rows.append(row_words(row))
            body.row_spans.append(row)
            at = row.end
        elif comment := _COMMENT.match(text, at, end):
            body.comments.append(Span(source, at, comment.end()))
            at = comment.end()
        else:
            word = _word(source, at, end)
            at = word.span.end
            if not item:
                body.items.append(item)
            item.append(word)
    body.items = list(map(_without_spaces_at_commas, body.items))
    return body


def _without_spaces_at_commas(item: Words) -> Words:
    runs: list[Words] = []
    for word in item:
        if runs and (runs[-1][-1].text.endswith(",") or word.text.startswith(",")):
            runs[-1].append(word)
        else:
            runs.append([word])
    return [joined(run, "") if len(run) > 1 else run[0] for run in runs]


def row_words(row: Span) -> Words:
    source, at, end = row
    if not _SPECIAL.search(source.text, at, end):
        plain = _PLAIN.finditer(source.text, at, end)
        return [Word(each[0], Span(source, *each.span())) for each in plain]
    words = []
    while (at := _skip_space(source.text, at, end)) < end:
        if source.text[at] == ";":
            here, advice = Span(source, at, at + 1), "part the cells with spaces"
            raise error("E0210", "a picture row cannot hold `;`", here, advice)
        words.append(_word(source, at, end))
        at = words[-1].span.end
    return words


def _skip_space(text: str, at: int, end: int) -> int:
    space = _SPACE.match(text, at, end)
    return space.end() if space else at


def _word(source: Source, start: int, end: int) -> Word:
    """Up to the next space or `;` that is outside all quotes and brackets."""
    text, at = source.text, start
    opened: list[int] = []
    kept = []
    while at < end:
        sign = text[at]
        if opened and text[at - 1].isspace() and (comment := _COMMENT.match(text, at, end)):
            at = comment.end()
            continue
        if run := _PLAIN.match(text, at, end) or QUOTED.match(text, at, end):
            kept.append(run.group())
            at = run.end()
            continue
        here = Span(source, at, at + 1)
        if sign in QUOTES:
            raise error("E0210", "this quote is never closed", here)
        if sign in OPENERS:
            opened.append(at)
            if len(opened) > MAX_NESTING:
                raise error("E0212", f"data may nest {MAX_NESTING} brackets deep at most", here)
        elif sign in CLOSERS:
            if not opened or text[opened.pop()] != OPENERS[CLOSERS.index(sign)]:
                raise error("E0210", f"this `{sign}` closes nothing", here)
        elif not opened:
            break
        kept.append(sign)
        at += 1
    if opened:
        here = Span(source, opened[-1], opened[-1] + 1)
        raise error("E0210", f"this `{here.text}` is never closed", here)
    return Word("".join(kept), Span(source, start, at))


def split(text: str) -> list[str]:
    """The parts of a word between the commas and spaces that no quote or bracket encloses."""
    parts = []
    start = at = depth = 0
    while at < len(text):
        sign = text[at]
        if sign in QUOTES and (quoted := QUOTED.match(text, at)):
            at = quoted.end()
            continue
        depth += (sign in OPENERS) - (sign in CLOSERS)
        if depth == 0 and (sign in ",;" or sign.isspace()):
            parts.append(text[start:at])
            start = at + 1
        at += 1
    return [part for part in (*parts, text[start:]) if part]


def inside(text: str) -> str | None:
    """What stands between the brackets, if one pair encloses the whole word."""
    if len(text) > 1 and text[0] in OPENERS and text[-1] in CLOSERS and len(split(text)) == 1:
        return text[1:-1].strip()
    return None


def unquoted(text: str) -> str | None:
    if not QUOTED.fullmatch(text):
        return None
    return re.sub(r"\\(.)", lambda found: "\n" if found[1] == "n" else found[1], text[1:-1])


def quoted(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", text).replace("\n", "\\n") + '"'


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + "s" * (count != 1)
