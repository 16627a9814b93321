"""Mistakes in the input, as data and as text."""

from typing import NamedTuple

from pzc.grammar.source import Span


class Diagnostic(NamedTuple):
    code: str
    message: str
    span: Span | None = None
    label: str = ""
    related: tuple[tuple[Span, str], ...] = ()
    help: tuple[str, ...] = ()

    def render(self) -> str:
        place = f"\n  --> {self.span!r}" if self.span else ""
        return f"error[{self.code}]: {self.message}{place}"


class PzError(Exception):
    """The input is at fault. Any other exception is a fault in pzc."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n\n".join(diagnostic.render() for diagnostic in self.diagnostics)


def error(code: str, message: str, span: Span | None = None, *help: str) -> PzError:
    return PzError(Diagnostic(code, message, span, help=help))
