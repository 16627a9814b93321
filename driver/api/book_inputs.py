"""Finds and reads what a book is made from: its puzzles, and the editor's file."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from json import detect_encoding

from pzc.api.objects import Puzzle
from pzc.compiler.model import genre as model
from pzc.grammar.diagnostics import Diagnostic, PzError, error, raise_any
from pzc.grammar.source import Source
from pzc.grammar.text import read_text
from pzc.inputs.folders import walk
from pzc.inputs.origins import cannot_read, find_origins, no_puzzle, read_bytes
from pzc.inputs.reading import open_origin
from pzc.publish.book.settings import Settings, read_settings
from pzc.publish.book.tables import BAD_SETTING, Written

_NAMES = ("book.toml", "book.toml.txt")  # Notepad adds the .txt, and Windows hides it


@dataclass(eq=False)
class Entry:
    """A puzzle, and where it is from."""

    puzzle: model.Puzzle
    input: str = ""  # as it was given or found; empty for a `Puzzle`
    number: int | None = None  # from 1, in a file of several puzzles
    folder: str = ""  # its own, if it was found in one

    @cached_property
    def home(self) -> str:
        return real_path(self.input) if self.input else ""

    @property
    def name(self) -> str:
        number, title = f"#{self.number}" if self.number else "", self.puzzle.title
        return " ".join(filter(None, (self.input, number, title and f'"{title}"'))) or "the puzzle"


def real_path(path: str) -> str:
    """With a slash at its end, and accents spelled one way: macOS and editors differ in that."""
    return unicodedata.normalize("NFC", os.path.join(os.path.realpath(path), ""))


def find_settings(inputs: Sequence[str]) -> str | None:
    """The book.toml in the folders among the inputs."""
    found: dict[str, str] = {}
    for folder in filter(os.path.isdir, inputs):
        try:
            names = sorted(os.listdir(folder))
        except OSError as problem:
            raise cannot_read(folder, problem) from None
        paths = [os.path.join(folder, name) for name in names if name.lower() in _NAMES]
        found |= {os.path.realpath(path): path for path in paths}
    if len(found) > 1:
        message = f"there is more than one book.toml: {', '.join(found.values())}"
        raise error(BAD_SETTING, message, None, "choose one with --settings")
    return next(iter(found.values()), None)


def load_settings(path: str) -> Settings:
    cleaned, content = read_text(path), read_bytes(path)
    typed = re.sub(r"\r\n?", "\n", content.decode(detect_encoding(content))).lstrip("\ufeff")
    try:
        settings = read_settings(Source(path, typed))
    except PzError:
        # Curly quotes and hard spaces are the editor's own inside a text, and slips outside one.
        settings = read_settings(Source(path, cleaned))
    folders = tuple(each._replace(text=path_of(each)) for each in settings.font_folders)
    for folder in folders:
        if not os.path.isdir(folder.text):
            raise error(BAD_SETTING, f"there is no folder `{folder.text}`", folder.span)
    return replace(settings, font_folders=folders)


def path_of(written: Written) -> str:
    """A path in the editor's file starts from that file."""
    home = os.path.dirname(written.span.source.name)
    return os.path.normpath(os.path.join(home, written.text.replace("\\", "/")))


def read_entries(
    inputs: Sequence[str | Puzzle], excluded: Sequence[str], genre: str | None
) -> list[Entry]:
    """Each puzzle once, though its file be named twice. All mistakes are raised together."""
    entries, mistakes, seen = [], list[Diagnostic](), set()
    for given in inputs:
        if isinstance(given, Puzzle):
            entries.append(Entry(given._model))
            continue
        for path, folder in _files(given, excluded):
            if os.path.realpath(path) not in seen:
                seen.add(os.path.realpath(path))
                puzzles = list(_read(path, genre, mistakes))
                numbers = range(1, len(puzzles) + 1) if len(puzzles) > 1 else [None]
                entries += [Entry(x, path, n, folder) for x, n in zip(puzzles, numbers)]
    raise_any(mistakes)
    return entries


def _files(given: str, excluded: Sequence[str]) -> list[tuple[str, str]]:
    """Each with the folder it was found in. A folder's own files come before its subfolders."""
    if not os.path.isdir(given):
        return [(given, "")]
    paths = []
    for path, passed_over, problem in walk(given, excluded):
        if problem:
            raise cannot_read(path, problem)
        if not passed_over:
            paths.append(path)
    paths.sort(key=lambda path: [_natural(part) for part in os.path.split(path)])
    return [(path, os.path.abspath(os.path.dirname(path))) for path in paths]


def _natural(name: str) -> list[str | int]:
    """So that 2 comes before 10."""
    return [int(x) if i % 2 else x.casefold() for i, x in enumerate(re.split(r"([0-9]+)", name))]


def _read(given: str, genre: str | None, mistakes: list[Diagnostic]) -> Iterator[model.Puzzle]:
    for origin in find_origins([given], genre=genre):
        try:
            puzzles = open_origin(origin)
            if not (puzzles.titles or puzzles.has_rules or puzzles.has_imports):
                raise no_puzzle(origin.input)
            yield from map(puzzles.read, range(len(puzzles.titles)))
        except PzError as problem:
            mistakes += problem.diagnostics
