"""Colours .pz text wherever Pygments is used. It finds this lexer by an entry point."""

import re
from collections.abc import Iterator
from typing import Any, ClassVar

from pygments.lexer import RegexLexer, bygroups, words
from pygments.token import Comment, Keyword, Literal, Name, Number, Operator, Punctuation, String
from pygments.token import Whitespace as Space

from pzc.grammar import keywords
from pzc.grammar.tokens import RESERVED

_NAME, _SLUG = r"[^\W\d]\w*", r"\w+(?:-\w+)*"
_STRING = r'"(?:[^"\\\n]|\\.)*"|[“”„][^"“”„\n]*["“”]'


def _any(*choices: str) -> str:
    return f"(?:{'|'.join(choices)})\\b"


_ITEM = _any(*keywords.TOP, *keywords.ITEMS, *keywords.CONTEST)
# An entry holds the lines that are indented deeper. `#` may be a value there.
_ENTRY = (
    rf"^([ \t]+)(?!{_any(*sorted(RESERVED), *keywords.SECTIONS)})"
    rf"({_NAME}(?:\.\w+|[ \t]+fine)?)([ \t]*:)(.*(?:\n+\1[ \t].*)*)"
)


def _values(lexer: RegexLexer, match: re.Match[str], _: object) -> Iterator[tuple[int, Any, str]]:
    for start, kind, text in lexer.get_tokens_unprocessed(match.group(), ("data",)):
        yield match.start() + start, kind, text


class PzLexer(RegexLexer):
    """Puzzles and their rules, for the puzzle compiler pzc."""

    name = "pz"
    aliases = ["pz"]  # noqa: RUF012
    filenames = ["*.pz"]  # noqa: RUF012
    mimetypes = ["text/x-pz"]  # noqa: RUF012

    tokens: ClassVar[dict[str, list[Any]]] = {
        "root": [
            (_ENTRY, bygroups(Space, Name.Attribute, Punctuation, _values)),
            (rf"^([ \t]*)({_any(*keywords.SECTIONS)})(?=[ \t]*:)", bygroups(Space, Keyword)),
            (
                rf"^([ \t]*)({_any(*keywords.MODIFIERS)}(?=[ \t]))?([ \t]*)"
                rf'(?={_ITEM}(?:[ \t]*:|[ \t]+[\w"“„(]))',
                bygroups(Space, Keyword, Space),
                "item",
            ),
            (r"^([ \t]+)(example)(?=[ \t]*(?:#|$))", bygroups(Space, Keyword)),
            (r"\n|[^\S\n]+", Space),
            (r"#.*", Comment.Single),
            (_STRING, String),
            (rf"(extends|is|obeys)([ \t]+)({_SLUG})", bygroups(Keyword, Space, Name.Class)),
            (words(keywords.CONSTANTS, suffix=r"\b"), Keyword.Constant),
            (words(keywords.OPERATORS, suffix=r"\b"), Keyword),
            (words(keywords.INNER, prefix=r"(?<=\s)", suffix=r"(?=\s)"), Keyword),
            (rf"{_NAME}(?=\()", Name.Function),
            (_NAME, Name),
            (r"[0-9]+", Number.Integer),
            (r"->|=>|[=!<>]=|\.\.|//|[-+*/%<>=×−]", Operator),
            (r"[.,:()\[\]]", Punctuation),
        ],
        "item": [
            (rf"(genre|uses)([ \t]+)({_SLUG})", bygroups(Keyword, Space, Name.Class), "#pop"),
            (rf"(rule|def)([ \t]+)({_SLUG})", bygroups(Keyword, Space, Name.Function), "#pop"),
            (r"\w+", Keyword, "#pop"),
        ],
        "data": [
            (r"\s+", Space),
            (r"(\|)(.*)", bygroups(Punctuation, Literal)),
            (r"#(?![#./]*[#./](?:[\s;,]|$)).*", Comment.Single),
            (_STRING, String),
            (r";", Punctuation),
            (r"[^\s;]+", Literal),
        ],
    }
