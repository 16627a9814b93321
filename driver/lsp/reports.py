"""Mistakes and verdicts, as the protocol's diagnostics."""

import os
from collections.abc import Callable, Iterable

from lsprotocol import types as lsp
from pygls.uris import from_fs_path

from pzc.batch.outcome import Outcome
from pzc.grammar.diagnostics import Diagnostic
from pzc.grammar.source import Source, Span
from pzc.lsp.files import Files, imports_of, path_of
from pzc.lsp.positions import Positions
from pzc.lsp.tasks import Entry
from pzc.workers import Failure

Severity = lsp.DiagnosticSeverity


class Report:
    """Puts spans into the editor's terms, for one state of the document at `path`."""

    def __init__(
        self, path: str, files: Files, uris: dict[str, str], units: Callable[[str], int]
    ) -> None:
        self._path, self._files, self._uris, self._units = path, files, uris, units
        self._positions: dict[str, Positions] = {}

    def positions(self, source: Source) -> Positions:
        if (path := path_of(source)) not in self._positions:
            text = self._files.unsaved.get(path, source.text)
            self._positions[path] = Positions(text, self._units)
        return self._positions[path]

    def range(self, span: Span) -> lsp.Range:
        if not span.end:  # the top of a file, which may be too large to measure
            return lsp.Range(lsp.Position(0, 0), lsp.Position(0, 0))
        at = self.positions(span.source).position
        return lsp.Range(lsp.Position(*at(span.start)), lsp.Position(*at(span.end)))

    def location(self, span: Span) -> lsp.Location:
        path = path_of(span.source)
        return lsp.Location(self._uris.get(path) or from_fs_path(path) or path, self.range(span))

    def mistakes(
        self, found: Iterable[Diagnostic], heading: Span | None = None
    ) -> list[lsp.Diagnostic]:
        """Those with no place in the document are shown at `heading`, or else at the top."""
        return [self._mistake(each, heading) for each in found]

    def puzzle(self, entry: Entry, verdict: Outcome | Failure | None) -> list[lsp.Diagnostic]:
        """`verdict` is None until it is known."""
        heading = entry.heading
        if entry.mistakes:
            return self.mistakes(entry.mistakes, heading)
        found = [self._remark(heading, "warning", text) for text in entry.warnings]
        if verdict is None:
            return [*found, self._remark(heading, "solving", "solving…", Severity.Hint)]
        if isinstance(verdict, Failure) and verdict.timed_out:
            message = f"time-out: {verdict.error.diagnostics[0].message}, so there is no verdict"
            return [*found, self._remark(heading, "timeout", message)]
        if isinstance(verdict, Failure):
            return [*found, *self.mistakes(verdict.error.diagnostics, heading)]
        if verdict.standing == "unique":
            pinned = ", and it is the pinned one" if verdict.matches_pinned else ""
            message = f"unique: the puzzle has one solution{pinned}"
            return [*found, self._remark(heading, "unique", message, Severity.Information)]
        severity = Severity.Error if verdict.standing in ("wrong", "error") else Severity.Warning
        return [*found, self._remark(heading, verdict.standing, verdict.complaint, severity)]

    def _remark(
        self, span: Span, code: str, message: str, severity: Severity = Severity.Warning
    ) -> lsp.Diagnostic:
        return lsp.Diagnostic(self.range(span), message, severity, code, source="pzc")

    def _mistake(self, mistake: Diagnostic, heading: Span | None) -> lsp.Diagnostic:
        span, related = mistake.span, list(mistake.related)
        message = "\n".join(filter(None, [mistake.message, mistake.label, *mistake.help]))
        if span and span.source.path != self._path:
            related.insert(0, (span, mistake.message))
            message = f"in {os.path.basename(span.source.name)}, line {span.line}: {message}"
            here = (each for each, _ in related if each.source.path == self._path)
            span = self._import_of(span.source.path) or next(here, None)
        span = span or heading or Span(Source("", "", path=self._path), 0, 0)
        shown = self._remark(span, mistake.code, message, Severity.Error)
        shown.related_information = [
            lsp.DiagnosticRelatedInformation(self.location(each), label) for each, label in related
        ]
        return shown

    def _import_of(self, path: str) -> Span | None:
        """The import of the document that leads to this file."""
        source = self._files.source(self._path)
        imports = imports_of(source) if source else {}
        leading = (span for first, span in imports.items() if path in self._files.reached([first]))
        return imports.get(path) or next(leading, None)
