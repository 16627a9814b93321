"""A file's text as coloured lines, with its mistakes marked."""

from collections.abc import Sequence
from itertools import pairwise

from pygments.token import Comment, Keyword, Name, String, is_token_subtype

from pzc.grammar.pygments_lexer import PzLexer
from pzc.grammar.source import Span

Line = list[tuple[str, str]]  # each run's classes, and its text

_CLASSES = (
    (Comment, "comment"),
    (Keyword, "keyword"),
    (String, "string"),
    (Name.Attribute, "entry"),
    (Name.Class, "genre"),
    (Name.Function, "function"),
)
_LONGEST = 200_000  # characters; colouring more would hold up each stroke


def highlighted(text: str, mistakes: Sequence[Span]) -> list[Line]:
    tokens = PzLexer().get_tokens_unprocessed(text) if len(text) <= _LONGEST else ()
    starts = {0: ""}
    for start, kind, _ in tokens:
        name = next((name for family, name in _CLASSES if is_token_subtype(kind, family)), "")
        if name != starts[next(reversed(starts))]:
            starts[start] = name
    wrong = [(span.start, max(span.end, span.start + 1)) for span in mistakes]
    cuts = sorted({*starts, *(min(at, len(text)) for pair in wrong for at in pair), len(text)})
    lines: list[Line] = [[]]
    name = ""
    for start, end in pairwise(cuts):
        name = starts.get(start, name)
        classes = name + " wrong" * any(low <= start < high for low, high in wrong)
        for number, piece in enumerate(text[start:end].split("\n")):
            lines += [[]] * bool(number)
            lines[-1] += [(classes.strip(), piece)] * bool(piece)
    return lines
