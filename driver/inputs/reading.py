"""Reads the puzzles at an origin, with the reader that the table of formats gives."""

from contextlib import suppress
from functools import lru_cache

from pzc.compiler.model.genre import Puzzle
from pzc.formats.table import FORMATS, Input, Puzzles, text_format
from pzc.grammar.diagnostics import PzError, error
from pzc.inputs.genres import given_genre
from pzc.inputs.origins import PIPE_NAME, Origin, link_origin, stamp_of


def open_origin(origin: Origin) -> Puzzles:
    """Reads the input as it is now."""
    if origin.problem:
        raise origin.problem
    read = FORMATS[origin.format].read
    assert read, "an origin in a format with no reader has a problem"
    try:
        return read(_input(origin))
    except PzError as problem:
        first = problem.diagnostics[0]
        if first.code == "E0103" and first.span and first.span.source.name == origin.input:
            actual = text_format(first.span.source)  # it may only be named .pz
            if actual and not actual.read:
                raise actual.refusal(first.span.source) from None
            if actual and actual.read and actual.name not in ("pz", origin.format):
                return actual.read(_input(origin))
        raise


def open_stamped(origin: Origin) -> Puzzles:
    """As `open_origin`, but a file is parsed once for all the puzzles of one `Origin.stamped`."""
    return _open_stamped(origin._replace(position=None))


@lru_cache(maxsize=1)
def _open_stamped(origin: Origin) -> Puzzles:
    puzzles = open_origin(origin)
    if origin.text is None and stamp_of(origin.input) != origin.stamp:
        raise error("E0704", f"`{origin.input}` changed while it was being read")
    return puzzles


def read_at(origin: Origin) -> Puzzle:
    """The puzzle of a link, or the one at a position in a stamped file."""
    return open_stamped(origin).read(origin.position or 0)


def read_link(link: str) -> Puzzle:
    return open_origin(link_origin(link)).read(0)


def preload(origin: Origin) -> None:
    """Loads the library genres that the input needs. Any mistake will be met again."""
    load = FORMATS[origin.format].preload
    if load and not origin.problem:
        with suppress(PzError):
            load(_input(origin))


def _input(origin: Origin) -> Input:
    genre = None if origin.genre is None else given_genre(origin.genre)
    return Input(origin.input if origin.text is None else PIPE_NAME, origin.text, genre)
