"""What the server's workers do with a snapshot: read its puzzles, and solve one."""

from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from pzc.batch.outcome import Outcome
from pzc.batch.tasks import LoadedPuzzle, Options, judge
from pzc.compiler.data import read_puzzle
from pzc.compiler.load import Document
from pzc.compiler.load.modules import Imports, Module, load_module
from pzc.compiler.model.styles import read_looks
from pzc.faults import as_pz_error
from pzc.grammar.diagnostics import Diagnostic, PzError
from pzc.grammar.source import Source, Span
from pzc.inputs.annotations import check_annotations
from pzc.lsp.files import Snapshot, source_of


class Entry(NamedTuple):
    """A puzzle of the document."""

    heading: Span
    digest: bytes  # of all that its verdict rests on: everything but the other puzzles
    mistakes: tuple[Diagnostic, ...] = ()
    warnings: tuple[str, ...] = ()


class Contents(NamedTuple):
    mistakes: tuple[Diagnostic, ...]
    puzzles: tuple[Entry, ...] = ()


def read(snapshot: Snapshot) -> Contents:
    document = _open(snapshot)
    mistakes: list[Diagnostic] = []
    for genre in document.genres.values():
        try:
            read_looks(genre)
        except PzError as problem:
            mistakes += problem.diagnostics
    text, extents = document.source.text, [block.extent for block in document.blocks]
    cuts = [0, *(at for extent in extents for at in (extent.start, extent.end)), len(text)]
    shared = repr([snapshot.imported, *(text[a:b] for a, b in zip(cuts[::2], cuts[1::2]))])
    common = sha256(shared.encode()).digest()
    entries = []
    for position, block in enumerate(document.blocks):
        entry = Entry(block.span, sha256(common + block.extent.text.encode()).digest())
        try:
            puzzle = read_puzzle(document.draft(position))
            check_annotations(puzzle)
            entries.append(entry._replace(warnings=puzzle.warnings))
        except Exception as problem:
            entries.append(entry._replace(mistakes=as_pz_error(problem).diagnostics))
    return Contents(tuple(mistakes), tuple(entries))


def solve(snapshot: Snapshot, position: int, backend: str | None) -> Outcome:
    puzzle = read_puzzle(_open(snapshot).draft(position))
    return judge(Options(backend), LoadedPuzzle(Outcome(snapshot.path, "error"), puzzle))


@lru_cache(maxsize=1)
def _open(snapshot: Snapshot) -> Document:
    imports = _SnapshotImports(snapshot)
    return Document(load_module(source_of(snapshot.path, snapshot.text), imports), imports)


class _SnapshotImports(Imports):
    """Takes each file from the snapshot, so that unsaved text counts, and later changes do not."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__()
        self._sources = dict(snapshot.imported)
        self.open.append(snapshot.path)

    def load(self, path: str, name: str) -> Module:
        source = self._sources.get(path)
        try:
            if source and path not in self.done and path not in self.failed:
                self.open.append(path)
                try:
                    self.done[path] = load_module(source._replace(name=name), self)
                finally:
                    self.open.pop()
            return super().load(path, name)
        except PzError as problem:
            self.failed[path] = tuple(_placed(each, path) for each in problem.diagnostics)
            raise PzError(*self.failed[path]) from None


def _placed(mistake: Diagnostic, path: str) -> Diagnostic:
    """A file that cannot be read gives a mistake with no place, or a place with no real path."""
    span = mistake.span or Span(Source(path, ""), 0, 0)
    if span.source.name != path:
        return mistake
    return mistake._replace(span=span._replace(source=span.source._replace(path=path)))
