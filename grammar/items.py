"""The syntax tree of a file: its items as they are written, before any name is looked up."""

from __future__ import annotations

from typing import NamedTuple

from pzc.grammar.expressions import Expr, Pattern
from pzc.grammar.source import Span


class Word(NamedTuple):
    text: str
    span: Span


class DomainSyntax(NamedTuple):
    """`pattern`, `pattern in source` or `pattern in source, aim`."""

    pattern: Pattern
    source: Expr | None
    aim: Word | None


class LayerItem(NamedTuple):
    name: Word
    role: str
    sentence: str
    domain: DomainSyntax | None
    type: Expr
    default: Expr | None
    span: Span


class RuleItem(NamedTuple):
    name: Word
    sentence: str
    body: Expr
    span: Span


class DefItem(NamedTuple):
    name: Word
    parameters: tuple[tuple[Word, Expr | None], ...] | None
    body: Expr
    span: Span


class ClueItem(NamedTuple):
    name: Word
    sentence: str
    type: Expr | None
    domain: DomainSyntax
    when: Expr | None
    among: bool
    measure: Expr
    span: Span


class ReadingItem(NamedTuple):
    name: Word
    kind: str  # decode, read or blank
    sentence: str
    type: Expr | None
    body: Expr
    span: Span


class AcceptItem(NamedTuple):
    name: Word  # of a given or clue, or `board`
    sentence: str
    body: Expr
    span: Span


class FormulaItem(NamedTuple):
    name: Word
    kind: str  # show or move
    domain: DomainSyntax | None
    body: Expr
    span: Span


class AnnotationItem(NamedTuple):
    kind: str
    heads: tuple[Expr, ...]
    body: tuple[Expr, ...]
    span: Span


class KeyItem(NamedTuple):
    """How an answer key is made. With `line`, it has a part for each marked row and column."""

    sentence: str
    line: Word | None
    body: Expr
    span: Span


class SayItem(NamedTuple):
    """What the printed rules say for the item called `name`."""

    name: Word
    reading: str  # decode, read or blank, if it speaks of that part of a clue
    sentence: str
    span: Span


class KeyLinesItem(NamedTuple):
    lines: tuple[tuple[str, int, Span], ...]  # "row" or "column", and its number
    span: Span


class ContestItem(NamedTuple):
    kind: str  # author, points, notes or example
    value: str | int
    span: Span


class DataItem(NamedTuple):
    name: Word
    modifier: str
    body: Span


class ListItem(NamedTuple):
    kind: str  # drop, uses, aka, title or import
    names: tuple[Word, ...]
    span: Span


class BlockItem(NamedTuple):
    """A puzzle's `name` is its title. `extent` covers the whole block."""

    name: Word
    kind: str  # genre, puzzle, grid, solution or generate
    parents: tuple[Word, ...]
    description: str
    items: tuple[Item, ...]
    extent: Span

    @property
    def span(self) -> Span:
        """The opening line."""
        source, start, end = self.extent
        line_end = source.text.find("\n", start, end)
        return Span(source, start, end if line_end < 0 else line_end)


class ReplaceItem(NamedTuple):
    item: Item
    span: Span


class WeakItem(NamedTuple):
    item: Item
    span: Span


Item = (
    LayerItem
    | RuleItem
    | DefItem
    | ClueItem
    | ReadingItem
    | AcceptItem
    | FormulaItem
    | AnnotationItem
    | KeyItem
    | SayItem
    | KeyLinesItem
    | ContestItem
    | DataItem
    | ListItem
    | BlockItem
    | ReplaceItem
    | WeakItem
)
