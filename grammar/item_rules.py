"""Builds items: one function for each such rule in pz.lark."""

from pzc.grammar import items as it
from pzc.grammar.diagnostics import error
from pzc.grammar.expressions import Expr, Pattern
from pzc.grammar.items import DomainSyntax, Item, Word
from pzc.grammar.source import Span
from pzc.grammar.tokens import DATA_HEAD

Items = tuple[Item, ...]


def _text(word: Word | None) -> str:
    return word.text if word else ""


def start(span: Span, version: int, *items: Item) -> Items:
    return items


def import_item(span: Span, path: Word) -> Item:
    return it.ListItem("import", (path,), span)


def genre_item(
    span: Span, name: Word, parents: tuple[Word, ...] | None, about: Word | None, items: Items
) -> Item:
    return it.BlockItem(name, "genre", parents or (), _text(about), items, span)


def puzzle_item(span: Span, title: Word | None, genre: Word | None, items: Items) -> Item:
    return it.BlockItem(
        title or Word("", span._replace(end=span.start + len("puzzle"))),
        "puzzle",
        (genre,) if genre else (),
        "",
        items,
        span,
    )


def grid_item(span: Span, name: Word, genre: Word | None, items: Items) -> Item:
    return it.BlockItem(name, "grid", (genre,) if genre else (), "", items, span)


def section_item(span: Span, kind: Word, items: Items) -> Item:
    return it.BlockItem(kind, kind.text, (), "", items, span)


def replace_item(span: Span, item: Item) -> Item:
    return it.ReplaceItem(item, span)


def weak_item(span: Span, item: Item) -> Item:
    return it.WeakItem(item, span)


def drop_item(span: Span, names: tuple[Word, ...]) -> Item:
    return it.ListItem("drop", names, span)


def uses_item(span: Span, *names: Word) -> Item:
    return it.ListItem("uses", names, span)


def aka_item(span: Span, *names: Word) -> Item:
    return it.ListItem("aka", names, span)


def data_item(span: Span, entry: Word) -> Item:
    head = DATA_HEAD.match(span.source.text, span.start)
    assert head
    name = Word(head[1], span._replace(end=head.end(1)))
    return it.DataItem(name, head[2] or head[3] or "", span._replace(start=head.end()))


def layer_item(
    span: Span,
    role: Word,
    name: Word,
    sentence: Word | None,
    keys: DomainSyntax | None,
    values: Expr,
    default: Expr | None,
) -> Item:
    if default and role.text != "given":
        raise error("E0108", "only a `given` can have a default", default.span)
    return it.LayerItem(name, role.text, _text(sentence), keys, values, default, span)


def layer_keys(span: Span, keys: DomainSyntax | None = None) -> DomainSyntax | None:
    return keys


def rule_item(span: Span, name: Word, sentence: Word | None, body: Expr) -> Item:
    return it.RuleItem(name, _text(sentence), body, span)


def def_item(
    span: Span, name: Word, parameters: tuple[tuple[Word, Expr | None], ...] | None, body: Expr
) -> Item:
    return it.DefItem(name, parameters, body, span)


def clue_item(
    span: Span,
    name: Word,
    sentence: Word | None,
    values: Expr | None,
    domain: DomainSyntax,
    when: Expr | None,
    sign: Word,
    measure: Expr,
) -> Item:
    among = sign.text == "among"
    return it.ClueItem(name, _text(sentence), values, domain, when, among, measure, span)


def reading_item(
    span: Span, kind: Word, name: Word, sentence: Word | None, values: Expr | None, body: Expr
) -> Item:
    if values and kind.text != "decode":
        raise error("E0108", "only `decode` takes `from` and a type", values.span)
    return it.ReadingItem(name, kind.text, _text(sentence), values, body, span)


def accept_item(span: Span, name: Word, sentence: Word | None, body: Expr) -> Item:
    return it.AcceptItem(name, _text(sentence), body, span)


def show_item(span: Span, name: Word, domain: DomainSyntax | None, body: Expr) -> Item:
    return it.FormulaItem(name, "show", domain, body, span)


def move_item(span: Span, domain: DomainSyntax, body: Expr) -> Item:
    name = Word("move", span._replace(end=span.start + len("move")))
    return it.FormulaItem(name, "move", domain, body, span)


def key_item(span: Span, sentence: Word, line: Word | None, body: Expr) -> Item:
    return it.KeyItem(sentence.text, line, body, span)


def say_item(span: Span, first: Word, clue: Word | None, sentence: Word) -> Item:
    if clue and first.text not in ("decode", "read", "blank"):
        advice = 'write `say NAME "..."`, or `say read NAME "..."` for a clue\'s reading'
        raise error("E0108", "`say` speaks of one name", clue.span, advice)
    return it.SayItem(clue or first, first.text if clue else "", sentence.text, span)


def title_item(span: Span, title: Word) -> Item:
    return it.ListItem("title", (title,), span)


def key_lines_item(span: Span, *lines: tuple[str, int, Span]) -> Item:
    return it.KeyLinesItem(lines, span)


def key_line(span: Span, kind: Word, number: int) -> tuple[str, int, Span]:
    if kind.text not in ("row", "column"):
        message = f"a key marks a `row` or a `column`, not `{kind.text}`"
        raise error("E0108", message, kind.span, "for example, `key row 2, row 5, column 3`")
    return kind.text, number, span


def author_item(span: Span, name: Word) -> Item:
    return it.ContestItem("author", name.text, span)


def points_item(span: Span, points: int) -> Item:
    return it.ContestItem("points", points, span)


def notes_item(span: Span, notes: Word) -> Item:
    return it.ContestItem("notes", notes.text, span)


def example_item(span: Span) -> Item:
    return it.ContestItem("example", True, span)


def annotation_item(
    span: Span, kind: Word, heads: tuple[Expr, ...] | None, body: tuple[Expr, ...] | None
) -> Item:
    return it.AnnotationItem(kind.text, heads or (), body or (), span)


def annotation_lines(span: Span, *lines: tuple[Expr, ...]) -> tuple[Expr, ...]:
    return tuple(expr for line in lines for expr in line)


def item_name(span: Span, first: Word, second: Word | None) -> Word:
    return Word(f"{first.text.lower()}.{second.text}", span) if second else first


def domain(
    span: Span, pattern: Pattern, source: Expr | None, aim: Word | None = None
) -> DomainSyntax:
    return DomainSyntax(pattern, source, aim)
