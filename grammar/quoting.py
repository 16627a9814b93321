"""Quotes the source under a diagnostic, with its marks lined up by display width."""

from itertools import groupby
from typing import NamedTuple

from pzc.grammar.source import Span
from pzc.grammar.width import display_width

_WIDEST = 120  # characters of one line; a longer one is cut round its mark


class _Mark(NamedTuple):
    span: Span
    sign: str
    label: str


def quote(
    span: Span | None, label: str, related: tuple[tuple[Span, str], ...], help: tuple[str, ...]
) -> list[str]:
    marks = [_Mark(span, "^", label)] if span else []
    marks += [_Mark(other, "-", text) for other, text in related]
    margin = " " * max([2, *(len(str(mark.span.line)) for mark in marks)])
    lines = []
    for number, source in enumerate(dict.fromkeys(mark.span.source for mark in marks)):
        here = [mark for mark in marks if mark.span.source == source]
        lines += [f"{margin}{':::' if number else '-->'} {_visible(repr(here[0].span))}"]
        lines += [f"{margin} |", *_excerpt(here, margin)]
    if help and marks:
        lines.append(f"{margin} |")
    return lines + [f"{margin} = help: {text}" for text in help]


def _excerpt(marks: list[_Mark], margin: str) -> list[str]:
    lines = []
    previous = 0
    in_order = sorted(marks, key=lambda mark: mark.span.start)
    for number, on_line in groupby(in_order, key=lambda mark: mark.span.line):
        if previous and number > previous + 1:
            lines.append("...")
        previous = number
        shown = None
        for mark in on_line:
            before, marked, after = _split_line(mark.span)
            if shown != before + marked + after:
                shown = before + marked + after
                lines.append(f"{number:>{len(margin)}} | {shown}".rstrip())
            signs = mark.sign * max(1, display_width(marked))
            lines.append(f"{margin} | {' ' * display_width(before)}{signs} {mark.label}".rstrip())
    return lines


def _split_line(span: Span) -> tuple[str, str, str]:
    """The span's first line: before, inside and after the span."""
    text = span.source.text
    start = text.rfind("\n", 0, span.start) + 1
    end = text.find("\n", span.start)
    end = len(text) if end < 0 else end
    opening = closing = ""
    if end - start > _WIDEST:
        if span.start - start > _WIDEST // 2:
            start, opening = span.start - _WIDEST // 2, "..."
        if end - start > _WIDEST:
            end, closing = start + _WIDEST, "..."
    stop = max(span.start, min(span.end, end))
    before, marked, after = text[start : span.start], text[span.start : stop], text[stop:end]
    return opening + _visible(before), _visible(marked), _visible(after) + closing


def _visible(text: str) -> str:
    """Control characters in a file must not reach the terminal."""
    return "".join(c if c.isprintable() else "\ufffd" for c in text.replace("\t", "    "))
