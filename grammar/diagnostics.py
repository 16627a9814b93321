"""Mistakes in the input, as data and as text."""

from collections.abc import Iterable
from typing import NamedTuple

from pzc.grammar.source import Span

MAX_DIAGNOSTICS = 20


class Diagnostic(NamedTuple):
    code: str
    message: str
    span: Span | None = None
    label: str = ""
    related: tuple[tuple[Span, str], ...] = ()
    help: tuple[str, ...] = ()

    def render(self, severity: str = "error") -> str:
        from pzc.grammar.quoting import quote

        heading = f"{severity}[{self.code}]: {self.message}"
        return "\n".join([heading, *quote(self.span, self.label, self.related, self.help)])

    def to_json(self) -> dict[str, object]:
        """Lines and columns count from 1, in characters, and the end is just past the text."""
        return {
            "code": self.code,
            "message": self.message,
            "place": _place(self.span, self.label) if self.span else None,
            "related": [_place(span, label) for span, label in self.related],
            "help": list(self.help),
        }


def _place(span: Span, label: str) -> dict[str, object]:
    end = span._replace(start=span.end)
    return {
        "file": span.source.name,
        "line": span.line,
        "column": span.column,
        "end_line": end.line,
        "end_column": end.column,
        "label": label,
    }


class PzError(Exception):
    """The input is at fault. Any other exception is a fault in pzc."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n\n".join(diagnostic.render() for diagnostic in self.diagnostics)


def error(code: str, message: str, span: Span | None = None, *help: str) -> PzError:
    return PzError(Diagnostic(code, message, span, help=help))


def raise_any(diagnostics: Iterable[Diagnostic]) -> None:
    """Reports independent mistakes together: each once, in the order of the text."""
    distinct = {(found.code, found.span or found.message): found for found in diagnostics}
    if distinct:
        ordered = sorted(distinct.values(), key=_position)
        raise PzError(*ordered[:MAX_DIAGNOSTICS])


def _position(diagnostic: Diagnostic) -> tuple[str, int]:
    return (diagnostic.span.source.name, diagnostic.span.start) if diagnostic.span else ("", 0)


def did_you_mean(word: str, known: Iterable[str]) -> tuple[str, ...]:
    """A line of help, if one of the known words is close."""
    from difflib import get_close_matches

    spellings = {name.lower(): name for name in sorted(known) if name != word}
    close = get_close_matches(word.lower()[:80], spellings, n=1, cutoff=0.7)
    close = close or [name for name in spellings if sorted(name) == sorted(word.lower())][:1]
    return tuple(f"did you mean `{spellings[name]}`?" for name in close)
