"""Finds where puzzles are, from the paths and links that were typed. Nothing is parsed."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pzc.formats import link_list
from pzc.formats.table import FORMATS, Format, link_format, text_format
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Source
from pzc.grammar.text import MAX_BYTES, decode, read_text
from pzc.inputs.folders import expanded, walk

STANDARD_INPUT = "-"
PIPE_NAME = "<input>"
Stamp = tuple[int, ...] | None


class Origin(NamedTuple):
    """Where to find a puzzle, or all those of a file."""

    input: str  # the link or path, as given
    format: str = "pz"  # its name in the table of formats
    position: int | None = None  # within a file, from 0
    stamp: Stamp = None  # of the file when its puzzles were counted
    visit: bytes = b""  # differs for each `stamped`, since an import may have changed in between
    text: str | None = None  # what was read from a pipe, which cannot be read again
    problem: PzError | None = None  # why there is nothing to read
    genre: str | None = None  # as --genre names it

    @property
    def is_link(self) -> bool:
        return FORMATS[self.format].is_link

    @property
    def number(self) -> int | None:
        return None if self.position is None else self.position + 1

    def stamped(self) -> "Origin":
        """The input as it is now. Reading it later is an error if the file has changed."""
        return self._replace(stamp=stamp_of(self.input), visit=os.urandom(8))


def find_origins(
    inputs: Iterable[str], excluded: Sequence[str] = (), genre: str | None = None
) -> Iterator[Origin]:
    found = _in_inputs(inputs, excluded, genre is not None)
    return (origin._replace(genre=genre) for origin in found)


def _in_inputs(inputs: Iterable[str], excluded: Sequence[str], has_genre: bool) -> Iterator[Origin]:
    for given in expanded(inputs):
        if os.path.isdir(given):
            yield from _in_folder(given, excluded)
        elif is_link(given):
            yield link_origin(given)
        elif given == STANDARD_INPUT or (os.path.exists(given) and not os.path.isfile(given)):
            yield from _in_stream(given, has_genre)
        else:
            yield from _in_file(given, has_genre)


def link_origin(link: str) -> Origin:
    return _in_format(Origin(link), link_format(link), Source("<link>", link))


def stored(inputs: Iterable[str]) -> list[str]:
    """The files and folders among the inputs. Unlike a pipe, they can be read twice."""
    return [given for given in expanded(inputs) if os.path.isfile(given) or os.path.isdir(given)]


def is_link(given: str) -> bool:
    is_query = "?" in given and not given.lower().endswith((".pz", ".txt"))
    return (is_query or "://" in given) and not os.path.exists(given)


def stamp_of(path: str) -> Stamp:
    """A value that changes whenever the file does. None if there is no such file."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size, status.st_mode


def read_bytes(path: str, most: int = -1) -> bytes:
    """Up to `most` bytes of a file, or of standard input for `-`."""
    try:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as file:
            return file.read(most)
    except OSError as problem:
        raise cannot_read(path, problem) from None


def cannot_read(path: str, problem: OSError) -> PzError:
    return error("E0701", f"cannot read `{path}`: {problem.strerror}")


def no_puzzle(given: str, *advice: str) -> PzError:
    return error("E0707", f"`{given}` holds no puzzle", None, *advice)


def _in_folder(folder: str, excluded: Sequence[str]) -> Iterator[Origin]:
    is_empty = True
    for path, passed_over, problem in walk(folder, excluded):
        if not passed_over:
            is_empty = False
            yield from (
                [Origin(path, problem=cannot_read(path, problem))] if problem else _in_file(path)
            )
    if is_empty:
        message = f"the folder `{os.path.abspath(folder)}` holds no .pz file and no list of links"
        yield Origin(folder, problem=error("E0707", message))


def _in_file(path: str, has_genre: bool = False) -> Iterator[Origin]:
    """The origins in a file. Unless it is named .pz, its content decides its format."""
    if path.lower().endswith(".pz"):
        yield Origin(path)
        return
    try:
        text = read_text(path, errors="replace")  # a comment in a list may be in any encoding
    except PzError as problem:
        yield Origin(path, problem=problem)
    else:
        yield from _in_text(Origin(path), Source(path, text), has_genre)


def _in_stream(given: str, has_genre: bool) -> Iterator[Origin]:
    try:
        content = read_bytes(given, MAX_BYTES + 1)
        source = Source(PIPE_NAME, decode(content, PIPE_NAME, errors="replace"))
        found = text_format(source, has_genre)
        text = decode(content, PIPE_NAME) if found and found.read else None
    except PzError as problem:
        yield Origin(given, problem=problem)
    else:
        yield from _in_text(Origin(given, text=text), source, has_genre)


def _in_text(whole: Origin, source: Source, has_genre: bool) -> Iterator[Origin]:
    if found := text_format(source, has_genre):
        yield _in_format(whole, found, source)
    elif not any(link_list.lines_of(source)):
        yield whole._replace(problem=no_puzzle(whole.input))
    elif link_list.is_list(source):
        yield from _in_list(source)
    else:
        yield whole._replace(problem=link_list.not_a_list(source))


def _in_format(origin: Origin, found: Format, source: Source) -> Origin:
    return origin._replace(format=found.name, problem=None if found.read else found.refusal(source))


def _in_list(source: Source) -> Iterator[Origin]:
    for line in link_list.rows_of(source):
        links = link_list.links_in(line)
        yield from map(link_origin, links)
        if not links:
            advice = "write one link a line, and put `#` before a title or a note"
            problem = error("E0601", "this line is no link", line, advice)
            yield Origin(line.text.strip(), problem=problem)
