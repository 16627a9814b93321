"""From what is typed on the command line to puzzles: files, folders, links and lists of links."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from pzc.grammar.diagnostics import PzError, error

if TYPE_CHECKING:
    from pzc.compiler.loader import Document
    from pzc.compiler.model import Puzzle

STANDARD_INPUT = "-"
_PIPE_NAME = "<input>"
Stamp = tuple[int, int, int] | None


class Origin(NamedTuple):
    """Where to find a puzzle, or all those of a file. Finding origins parses nothing."""

    input: str  # the link or path, as given
    is_link: bool = False
    position: int | None = None  # within a file, from 0
    stamp: Stamp = None  # of the file when its puzzles were counted
    text: str | None = None  # what was read from a pipe, which cannot be read again
    problem: PzError | None = None  # why there is nothing to read

    @property
    def number(self) -> int | None:
        return None if self.position is None else self.position + 1


def find_origins(inputs: Iterable[str], excluded: Sequence[str] = ()) -> Iterator[Origin]:
    skipped = {os.path.realpath(path) for path in excluded}
    for given in inputs:
        if os.path.isdir(given):
            yield from _in_folder(given, skipped)
        elif is_link(given):
            yield Origin(given, is_link=True)
        elif given == STANDARD_INPUT or (os.path.exists(given) and not os.path.isfile(given)):
            yield from _in_stream(given)
        elif given.lower().endswith(".pz"):
            yield Origin(given)
        else:
            yield from _in_text_file(given)


def is_link(given: str) -> bool:
    is_query = "?" in given and not given.lower().endswith((".pz", ".txt"))
    return (is_query or "://" in given) and not os.path.exists(given)


def stamp_of(path: str) -> Stamp:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def open_document(origin: Origin) -> Document:
    from pzc.compiler.loader import open_file, open_text

    if origin.problem:
        raise origin.problem
    if origin.text is not None:
        return open_text(origin.text, _PIPE_NAME)
    return open_file(origin.input)


def open_counted(origin: Origin) -> Document:
    """The document whose puzzles were counted at `origin.stamp`. The last one is kept."""
    return _open_counted(origin._replace(position=None))


@lru_cache(maxsize=1)
def _open_counted(origin: Origin) -> Document:
    document = open_document(origin)
    if origin.text is None and stamp_of(origin.input) != origin.stamp:
        raise error("E0704", f"`{origin.input}` changed while it was being read")
    return document


def read_link(link: str) -> Puzzle:
    from pzc.formats.puzzlink import read_url

    return read_url(link)


def read_from(document: Document, position: int) -> Puzzle:
    from pzc.compiler.data import read_puzzle

    return read_puzzle(document.draft(position))


def no_puzzle(given: str) -> PzError:
    return error("E0707", f"`{given}` holds no puzzle")


def cannot_read(path: str, problem: OSError) -> PzError:
    return error("E0701", f"cannot read `{path}`: {problem.strerror}")


def _in_folder(folder: str, skipped: set[str]) -> Iterator[Origin]:
    found = False
    for origin in _walk(folder, skipped, set()):
        found = True
        yield origin
    if not found:
        yield Origin(folder, problem=error("E0707", f"the folder `{folder}` holds no .pz file"))


def _walk(folder: str, skipped: set[str], visited: set[str]) -> Iterator[Origin]:
    real = os.path.realpath(folder)
    if real in visited:  # by a symbolic link
        return
    visited.add(real)
    try:
        names = sorted(os.listdir(folder))
    except OSError as problem:
        yield _unreadable(folder, problem)
        return
    for name in names:
        path = os.path.join(folder, name)
        if name.startswith(".") or os.path.join(real, name) in skipped:
            continue
        if os.path.isdir(path):
            yield from _walk(path, skipped, visited)
        elif name.lower().endswith(".pz"):
            yield Origin(path)


def _in_text_file(path: str) -> Iterator[Origin]:
    """What the file holds tells more than its name does."""
    from pzc.grammar.text import read_text

    try:
        lines = read_text(path, errors="replace").split("\n")  # a comment may be in any encoding
    except PzError as problem:
        yield Origin(path, problem=problem)
        return
    first = next(_links(lines), None)
    if first is None:
        yield Origin(path, problem=no_puzzle(path))
    elif _opens_list(first.input) or (
        path.lower().endswith(".txt") and not re.match(r"pz\s+\d", first.input)
    ):
        yield from _links(lines)
    else:
        yield Origin(path)


def _opens_list(line: str) -> bool:
    return is_link(line.split()[0])


def _in_stream(given: str) -> Iterator[Origin]:
    from pzc.grammar.text import MAX_BYTES, decode

    try:
        source = 0 if given == STANDARD_INPUT else given
        with open(source, "rb", closefd=given != STANDARD_INPUT) as stream:
            text = decode(stream.read(MAX_BYTES + 1), _PIPE_NAME)
    except OSError as problem:
        yield _unreadable(given, problem)
    except PzError as problem:
        yield Origin(given, problem=problem)
    else:
        first = next(_links(text.splitlines()), None)
        if first and _opens_list(first.input):
            yield from _links(text.splitlines())
        else:
            yield Origin(given, text=text)


def _links(lines: Iterable[str]) -> Iterator[Origin]:
    for line in lines:
        if link := re.sub(r"(^|\s)#.*", "", line).strip():
            yield Origin(link, is_link=True)


def _unreadable(path: str, problem: OSError) -> Origin:
    return Origin(path, problem=cannot_read(path, problem))
