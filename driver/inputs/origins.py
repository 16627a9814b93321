"""From what is typed on the command line to puzzles: files, folders, links and lists of links."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Source
from pzc.grammar.text import MAX_BYTES, decode, read_text
from pzc.inputs import sniffing
from pzc.inputs.folders import expanded, walk

STANDARD_INPUT = "-"
PIPE_NAME = "<input>"
Stamp = tuple[int, ...] | None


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
    for given in expanded(inputs):
        if os.path.isdir(given):
            yield from _in_folder(given, excluded)
        elif is_link(given):
            yield Origin(given, is_link=True)
        elif given == STANDARD_INPUT or (os.path.exists(given) and not os.path.isfile(given)):
            yield from _in_stream(given)
        else:
            yield from _in_file(given)


def stored(inputs: Iterable[str]) -> list[str]:
    """The files and folders among the inputs. Unlike a pipe, they can be read twice."""
    return [given for given in expanded(inputs) if os.path.isfile(given) or os.path.isdir(given)]


def is_link(given: str) -> bool:
    is_query = "?" in given and not given.lower().endswith((".pz", ".txt"))
    return (is_query or "://" in given) and not os.path.exists(given)


def stamp_of(path: str) -> Stamp:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size, status.st_mode


def read_bytes(path: str, most: int = -1) -> bytes:
    """`-` is standard input."""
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
            yield from [_unreadable(path, problem)] if problem else _in_file(path)
    if is_empty:
        message = f"the folder `{os.path.abspath(folder)}` holds no .pz file and no list of links"
        yield Origin(folder, problem=error("E0707", message))


def _in_file(path: str) -> Iterator[Origin]:
    """Unless it is named .pz, what the file holds tells more than its name does."""
    if path.lower().endswith(".pz"):
        yield Origin(path)
        return
    try:
        text = read_text(path, errors="replace")  # a comment in a list may be in any encoding
    except PzError as problem:
        yield Origin(path, problem=problem)
    else:
        yield from _in_text(Origin(path), Source(path, text))


def _in_stream(given: str) -> Iterator[Origin]:
    try:
        name = 0 if given == STANDARD_INPUT else given
        with open(name, "rb", closefd=given != STANDARD_INPUT) as stream:
            content = stream.read(MAX_BYTES + 1)
        source = Source(PIPE_NAME, decode(content, PIPE_NAME, errors="replace"))
        text = decode(content, PIPE_NAME) if sniffing.is_pz(source) else None
    except OSError as problem:
        yield _unreadable(given, problem)
    except PzError as problem:
        yield Origin(given, problem=problem)
    else:
        yield from _in_text(Origin(given, text=text), source)


def _in_text(whole: Origin, source: Source) -> Iterator[Origin]:
    if sniffing.is_pz(source):
        yield whole
    elif not any(sniffing.lines_of(source)):
        yield whole._replace(problem=no_puzzle(whole.input))
    elif problem := sniffing.other_format(source):
        yield whole._replace(problem=problem)
    elif sniffing.is_list(source):
        yield from _links(source)
    else:
        yield whole._replace(problem=sniffing.not_a_list(source))


def _links(source: Source) -> Iterator[Origin]:
    for line in sniffing.rows_of(source):
        links = sniffing.links_in(line)
        yield from (Origin(link, is_link=True) for link in links)
        if not links:
            advice = "write one link a line, and put `#` before a title or a note"
            problem = error("E0601", "this line is no link", line, advice)
            yield Origin(line.text.strip(), problem=problem)


def _unreadable(path: str, problem: OSError) -> Origin:
    return Origin(path, problem=cannot_read(path, problem))
