"""Files as the author sees them: an editor's unsaved text, or else what is on the disk."""

import os
from typing import NamedTuple

from pzc.compiler.load.library import FOLDER
from pzc.grammar.diagnostics import PzError
from pzc.grammar.source import Source, Span
from pzc.grammar.text import clean, read_text
from pzc.lsp.outline import outline, unquoted


class Snapshot(NamedTuple):
    """A document and all that it imports, at one moment. A verdict depends on nothing else."""

    path: str
    text: str  # as the editor has it
    imported: tuple[tuple[str, Source | None], ...]  # by real path; None if it cannot be read


class Files:
    def __init__(self) -> None:
        self.unsaved: dict[str, str] = {}  # by real path, or by URI for a text that has no file

    def source(self, path: str) -> Source | None:
        """None if it cannot be read. The loader will say why."""
        try:
            if path in self.unsaved:
                return source_of(path, self.unsaved[path])
            return source_of(path, read_text(path)) if os.path.isfile(path) else None
        except PzError:
            return None

    def reached(self, paths: list[str]) -> dict[str, Source | None]:
        """These files, and what they import, directly or not."""
        found: dict[str, Source | None] = {}
        pending = paths[::-1]
        while pending:
            if (path := pending.pop()) not in found:
                source = found[path] = self.source(path)
                pending += imports_of(source) if source else ()
        return found

    def snapshot(self, path: str) -> Snapshot:
        source = self.source(path)
        imported = self.reached(list(imports_of(source))) if source else {}
        return Snapshot(path, self.unsaved[path], tuple(imported.items()))


def source_of(path: str, text: str) -> Source:
    name = os.path.basename(path)
    return Source(name, clean(text, name), os.path.realpath(os.path.dirname(path)), path)


def imports_of(source: Source) -> dict[str, Span]:
    """The real path of each file that is imported, with the text that names it."""
    found = {}
    for line in outline(source).children:
        if line.head == "import" and len(line.item) > 1:
            written = unquoted(line.item[1].text)
            if written.lower().endswith(".pz") and "\0" not in written:
                found[os.path.realpath(os.path.join(source.folder, written))] = line.item[1].span
    return found


def path_of(source: Source) -> str:
    """The loader knows a file of the library only by its name, as in `genres/prelude.pz`."""
    return source.path or os.path.realpath(os.path.join(FOLDER, source.name.partition("/")[2]))
