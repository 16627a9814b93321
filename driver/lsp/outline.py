"""A file as a tree of logical lines. Unlike the parser, this takes text that is half typed."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from pzc.grammar.diagnostics import PzError
from pzc.grammar.items import Word
from pzc.grammar.keywords import MODIFIERS, SECTIONS
from pzc.grammar.source import Source, Span
from pzc.grammar.tokens import DATA_HEAD, NEWLINE, TAB_WIDTH, Token, tokenize

BLOCKS = ("genre", "puzzle", "grid", *SECTIONS)
SLUG = re.compile(r"\w+(?:-\w+)*")


@dataclass(eq=False)
class Line:
    """A logical line, and those indented under it. The root of a file has no tokens."""

    source: Source
    tokens: list[Token]
    indent: int = -1
    parent: Line | None = None
    children: list[Line] = field(default_factory=list)

    @property
    def span(self) -> Span:
        return Span(self.source, self.tokens[0][1], self.tokens[-1][2])

    @property
    def holds_items(self) -> bool:
        return self.parent is None or self.head in BLOCKS

    @cached_property
    def words(self) -> list[Word]:
        """Its tokens, with a name such as `star-battle` as one. A data entry has only its name."""
        words: list[Word] = []
        for kind, start, end in self.tokens:
            if words and start < words[-1].span.end:
                continue
            if kind == "DATA" and (head := DATA_HEAD.match(self.source.text, start)):
                end = head.end(1)
            elif slug := SLUG.match(self.source.text, start):
                end = slug.end()
            words.append(Word(self.source.text[start:end], Span(self.source, start, end)))
        return words

    @cached_property
    def item(self) -> list[Word]:
        """Its words without `replace` or `weak`; none for a statement."""
        if self.parent is None or not self.parent.holds_items:
            return []
        is_modified = self.words[0].text in MODIFIERS and len(self.words) > 1
        return self.words[is_modified:]

    @cached_property
    def head(self) -> str:
        """The keyword of its item, "data" for an entry, or "" for a statement."""
        if not self.item:
            return ""
        return "data" if self.tokens[0][0] == "DATA" else self.item[0].text

    @property
    def name(self) -> Word | None:
        return self.item[1] if len(self.item) > 1 and SLUG.match(self.item[1].text) else None

    @property
    def sentence(self) -> str:
        """The texts in quotes that come before any colon or `=`."""
        parts = []
        for word in self.item:
            if word.text in (":", "=", "at"):
                break
            if word.text.startswith('"'):
                parts.append(unquoted(word.text))
        return " ".join(parts)

    def listed_after(self, *keywords: str) -> list[str]:
        """The names, parted by commas, that follow the first of these keywords."""
        texts = [word.text for word in self.item]
        at = next((at for at, text in enumerate(texts) if text in keywords), len(texts))
        names = re.match(r"[\w-]+(?: [,.] [\w-]+)*", " ".join(texts[at + 1 :]))
        return names[0].replace(" . ", ".").split(" , ") if names else []

    def lineage(self) -> list[Line]:
        """Itself, and then the lines that it stands under, ending with the root."""
        lines = [self]
        while parent := lines[-1].parent:
            lines.append(parent)
        return lines

    def around(self, offset: int) -> tuple[Line, bool]:
        """The innermost line that holds this offset in its block, and whether in its own text."""
        text, line = self.source.text, self
        start, indent = text.rfind("\n", 0, offset) + 1, _indent(text, offset)
        while earlier := [child for child in line.children if child.span.start <= offset]:
            child = earlier[-1]
            if child.span.end >= start:
                return child, True
            if child.indent >= indent:
                break
            line = child
        return line, False


@lru_cache(maxsize=128)
def outline(source: Source) -> Line:
    root = last = Line(source, [])
    try:
        tokens = tokenize(source)
    except PzError:
        return root
    own: list[Token] = []
    for token in tokens:
        if token[1] < token[2] and token[0] != "MISALIGNED":
            own.append(token)
        elif token[0] == NEWLINE and own:
            indent = _indent(source.text, own[0][1])
            while last.parent and last.indent >= indent:
                last = last.parent
            last.children.append(Line(source, own, indent, last))
            last, own = last.children[-1], []
    return root


def unquoted(text: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", text[1:].removesuffix('"'))


def _indent(text: str, offset: int) -> int:
    before = text[text.rfind("\n", 0, offset) + 1 : offset].expandtabs(TAB_WIDTH)
    return len(before) - len(before.lstrip(" "))
