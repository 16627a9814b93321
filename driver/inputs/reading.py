"""Reading the puzzles at an origin."""

from functools import lru_cache

from pzc.compiler.load import Document, open_file, open_text
from pzc.compiler.model.genre import Puzzle
from pzc.grammar.diagnostics import PzError, error
from pzc.inputs import sniffing
from pzc.inputs.origins import PIPE_NAME, Origin, stamp_of


def open_document(origin: Origin) -> Document:
    if origin.problem:
        raise origin.problem
    if origin.text is not None:
        return open_text(origin.text, PIPE_NAME)
    try:
        return open_file(origin.input)
    except PzError as problem:
        first = problem.diagnostics[0]
        if first.code == "E0103" and first.span and first.span.source.name == origin.input:
            raise sniffing.other_format(first.span.source) or problem from None
        raise


def open_counted(origin: Origin) -> Document:
    """The document whose puzzles were counted at `origin.stamp`. The last one is kept."""
    if origin.problem:
        raise origin.problem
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


def read_at(origin: Origin) -> Puzzle:
    """The puzzle of a link, or at a position of a file whose puzzles were counted."""
    if origin.is_link:
        return read_link(origin.input)
    return read_from(open_counted(origin), origin.position or 0)
