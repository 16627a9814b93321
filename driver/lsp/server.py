"""The protocol's handlers, and the round of reading and solving that follows each change."""

import asyncio
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from pzc.batch.outcome import Outcome
from pzc.compiler.load.library import FOLDER
from pzc.grammar.source import Source
from pzc.lsp import lookup, tasks
from pzc.lsp.background import Background
from pzc.lsp.files import Files, Snapshot
from pzc.lsp.reports import Report
from pzc.lsp.symbols import Symbol
from pzc.startup import warm_up
from pzc.version import VERSION
from pzc.workers import Failure, Limits

_PAUSE_SECONDS = 0.15  # in typing, before a round starts
_POLL_SECONDS = 0.5  # between looks at imported files, since not every editor watches them
_READING_SECONDS = 60.0
_Kind = lsp.CompletionItemKind
_KINDS = {
    **dict.fromkeys(["given", "answer", "hidden", "clue", "show"], _Kind.Field),
    **dict.fromkeys(["genre", "grid"], _Kind.Class),
    "function": _Kind.Function,
    "rule": _Kind.Method,
    "style": _Kind.EnumMember,
    "type": _Kind.TypeParameter,
    "keyword": _Kind.Keyword,
}


@dataclass
class _Document:
    uri: str
    path: str
    version: int
    snapshot: Snapshot | None = None  # what the round is about
    round: asyncio.Task[None] | None = None
    shows_verdicts: bool = False
    verdicts: dict[bytes, Outcome] = field(default_factory=dict)  # by the puzzle's digest


class Server(LanguageServer):
    def __init__(self, limits: Limits, backend: str | None) -> None:
        # Whole texts: pygls would apply edits by Python's lines, which are not always the editor's.
        super().__init__("pzc", VERSION, lsp.TextDocumentSyncKind.Full)
        self.was_shut_down = False
        self._backend = backend
        self._files = Files()
        self._documents: dict[str, _Document] = {}  # by URI
        self._polling: asyncio.Task[None] | None = None
        # Two workers, so that a mistake never waits for a verdict.
        prepare = partial(warm_up, backend)
        self._reader = Background(limits._replace(seconds=_READING_SECONDS), prepare)
        self._solver = Background(limits, prepare)
        handlers: dict[str, Callable[..., object]] = {
            lsp.INITIALIZED: self._on_start,
            lsp.SHUTDOWN: self._on_shutdown,
            lsp.TEXT_DOCUMENT_DID_OPEN: self._on_open,
            lsp.TEXT_DOCUMENT_DID_CHANGE: self._on_change,
            lsp.TEXT_DOCUMENT_DID_SAVE: self._on_save,
            lsp.TEXT_DOCUMENT_DID_CLOSE: self._on_close,
            lsp.TEXT_DOCUMENT_HOVER: self._hover,
            lsp.TEXT_DOCUMENT_DEFINITION: self._definition,
            lsp.TEXT_DOCUMENT_COMPLETION: self._completion,
        }
        for method, handler in handlers.items():
            self.feature(method)(partial(handler))  # pygls marks it, which a method does not allow

    def _on_start(self, _: lsp.InitializedParams) -> None:
        self._polling = asyncio.create_task(self._poll())

    def _on_shutdown(self, _: None) -> None:
        self.was_shut_down = True
        for task in (self._polling, *(each.round for each in self._documents.values())):
            if task:
                task.cancel()

    def _on_open(self, params: lsp.DidOpenTextDocumentParams) -> None:
        uri = params.text_document.uri
        path = to_fs_path(uri)
        real = os.path.realpath(path) if path else uri
        self._documents.setdefault(uri, _Document(uri, real, params.text_document.version))
        self._on_change(params)

    def _on_change(
        self, params: lsp.DidChangeTextDocumentParams | lsp.DidOpenTextDocumentParams
    ) -> None:
        document = self._documents[params.text_document.uri]
        document.version, document.snapshot = params.text_document.version, None
        self._files.unsaved[document.path] = self.workspace.get_text_document(document.uri).source
        self._refresh()

    def _on_save(self, params: lsp.DidSaveTextDocumentParams) -> None:
        path = self._documents[params.text_document.uri].path
        if path.startswith(os.path.realpath(FOLDER) + os.sep):  # a worker reads the library once
            self._reader.renew()
            self._solver.renew()
            for document in self._documents.values():
                document.snapshot, document.verdicts = None, {}
        self._refresh()

    def _on_close(self, params: lsp.DidCloseTextDocumentParams) -> None:
        document = self._documents.pop(params.text_document.uri)
        if document.round:
            document.round.cancel()
        if document.path not in (each.path for each in self._documents.values()):
            del self._files.unsaved[document.path]
        self._publish(document, [])
        self._refresh()

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            self._refresh()

    def _refresh(self) -> None:
        """Starts again on each document whose text, or whose imports, have changed."""
        for document in self._documents.values():
            if (snapshot := self._files.snapshot(document.path)) != document.snapshot:
                if document.round:
                    document.round.cancel()
                if document.shows_verdicts:
                    self._publish(document, [])
                document.snapshot = snapshot
                document.round = asyncio.create_task(self._check(document, snapshot))

    async def _check(self, document: _Document, snapshot: Snapshot) -> None:
        await asyncio.sleep(_PAUSE_SECONDS)
        contents = await self._reader.attempt(partial(tasks.read, snapshot))
        if isinstance(contents, Failure):
            contents = tasks.Contents(contents.error.diagnostics)
        puzzles, known = contents.puzzles, document.verdicts
        if puzzles:
            known = document.verdicts = {
                e.digest: known[e.digest] for e in puzzles if e.digest in known
            }
        report = self._report(document)
        mistakes = report.mistakes(contents.mistakes)
        shown = [report.puzzle(entry, known.get(entry.digest)) for entry in puzzles]

        def publish() -> None:
            if self._files.snapshot(document.path) == snapshot:
                found = [*mistakes, *(each for part in shown for each in part)]
                self._publish(document, found, shows_verdicts=bool(puzzles))
            else:  # an import has changed since the last poll
                document.snapshot = None

        publish()
        for position, entry in enumerate(puzzles):
            if not entry.mistakes and shown[position][-1].code == "solving":
                work = partial(tasks.solve, snapshot, position, self._backend)
                verdict = await self._solver.attempt(work)
                if isinstance(verdict, Outcome) and not verdict.error:
                    known[entry.digest] = verdict
                shown[position] = report.puzzle(entry, verdict)
                publish()

    def _publish(
        self, document: _Document, found: list[lsp.Diagnostic], shows_verdicts: bool = False
    ) -> None:
        document.shows_verdicts = shows_verdicts
        # The puzzles of one genre each meet its mistakes.
        distinct = list({(repr(each.range), each.message): each for each in found}.values())
        params = lsp.PublishDiagnosticsParams(document.uri, distinct, document.version)
        self.text_document_publish_diagnostics(params)

    def _report(self, document: _Document) -> Report:
        uris = {each.path: uri for uri, each in self._documents.items()}
        units = self.workspace.position_codec.client_num_units
        return Report(document.path, self._files, uris, units)

    def _cursor(self, params: "_AtCursor") -> tuple[Report, Source, int]:
        document = self._documents[params.text_document.uri]
        report, source = self._report(document), self._files.source(document.path)
        if source is None:  # it is too large to read
            return report, Source("", "", path=document.path), 0
        at = params.position
        return report, source, report.positions(source).offset(at.line, at.character)

    def _hover(self, params: lsp.HoverParams) -> lsp.Hover | None:
        report, source, offset = self._cursor(params)
        found = lookup.meaning(self._files, source, offset)
        if found is None or not found[1].signature:
            return None
        word, symbol = found
        text = f"```pz\n{symbol.signature}\n```\n\n{symbol.about}".strip()
        return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, text), report.range(word))

    def _definition(self, params: lsp.DefinitionParams) -> lsp.Location | None:
        report, source, offset = self._cursor(params)
        found = lookup.meaning(self._files, source, offset)
        return report.location(found[1].span) if found and found[1].span else None

    def _completion(self, params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
        report, source, offset = self._cursor(params)
        word, symbols = lookup.completions(self._files, source, offset)
        typed = report.range(word._replace(end=offset))
        return [_offer(symbol, rank, typed) for rank, symbol in enumerate(symbols)]


_AtCursor = lsp.HoverParams | lsp.DefinitionParams | lsp.CompletionParams


def _offer(symbol: Symbol, rank: int, typed: lsp.Range) -> lsp.CompletionItem:
    about = lsp.MarkupContent(lsp.MarkupKind.Markdown, symbol.about) if symbol.about else None
    return lsp.CompletionItem(
        symbol.name,
        kind=_KINDS.get(symbol.kind, _Kind.Variable),
        detail=symbol.signature or None,
        documentation=about,
        sort_text=f"{rank:04}",
        text_edit=lsp.TextEdit(typed, symbol.name),
    )
