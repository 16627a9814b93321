"""The table of formats: how each is recognised, read and written. To add one, add a record.

A format's own modules are imported only when it is read or written.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from pzc.compiler.load import Document, library_genre, library_path, open_file, open_text
from pzc.compiler.model.genre import Genre, Puzzle
from pzc.compiler.model.values import Assignment
from pzc.formats.link_list import STRAY_LINES, is_list, lines_of, links_in
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Source
from pzc.grammar.text import clean, read_text


class Input(NamedTuple):
    """What a reader is given."""

    name: str  # a link, a file's path, or what to call `text`
    text: str | None = None  # None for a link or a file
    genre: Genre | None = None  # from --genre, for an input that states no rules


class Puzzles(NamedTuple):
    """What a reader returns. Each puzzle is read on request, so that a bad one fails alone."""

    titles: tuple[str, ...]
    read: Callable[[int], Puzzle]  # by position, from 0
    genre_name: Callable[[int], str | None] = lambda position: None  # known even if `read` fails
    has_rules: bool = False
    has_imports: bool = False


class Format(NamedTuple):
    name: str  # as in `pzc convert --to NAME`
    title: str  # in messages
    # Whether a text or link that pzc was told to read is in this format. The first to agree wins.
    recognises: Callable[[Source], bool]
    is_link: bool = False
    # A pattern that only this format's puzzles match. A file that has it is read when it is met in
    # a folder, and is not replaced without --force.
    signature: str | None = None
    read: Callable[[Input], Puzzles] | None = None
    advice: str = ""  # what to do instead, if there is no reader
    preload: Callable[[Input], object] | None = None  # loads what many inputs share, untimed
    write: Callable[[Puzzle, str | None], str] | None = None  # for a file in the given folder
    write_with_answer: Callable[[Puzzle, Assignment], str] | None = None  # for --answer-check

    def refusal(self, source: Source) -> PzError:
        """The error for an input in a format that has no reader."""
        if self.is_link:
            return error(
                "E0601", f"this is {self.title}, which pzc does not read", None, self.advice
            )
        message = f"`{source.name}` is {self.title}, which pzc does not read"
        return error("E0715", message, next(lines_of(source)), self.advice)


def text_format(source: Source, has_genre: bool = False) -> Format | None:
    """The format of a file's text. None for a list of links, and for text in no known format.

    Where a genre is named, such text is a plain grid, and so is a JSON list of rows.
    """
    found = next((f for f in FORMATS.values() if not f.is_link and f.recognises(source)), None)
    is_rows = found is None or (found.name == "json" and "{" not in source.text)
    return FORMATS["plain"] if has_genre and is_rows and not is_list(source) else found


def link_format(link: str) -> Format:
    source = Source("<link>", link)
    return next(f for f in FORMATS.values() if f.is_link and f.recognises(source))


def _opens_with(pattern: str) -> Callable[[Source], bool]:
    """Tests the first line that is neither blank nor a comment."""
    return lambda source: any(re.match(pattern, line.text) for line in islice(lines_of(source), 1))


def _is_pz(source: Source) -> bool:
    """Also if its `pz 1` is missing, since the parser says best what is wrong with it."""
    for line in islice(lines_of(source), STRAY_LINES + 1):
        if links_in(line):
            break
        if re.match(r'pz\s*\d|(?:puzzle|genre)\b.*:\s*(?:#.*)?$|import "', line.text[:200]):
            return line.text.startswith("pz") or not is_list(source)
    return False


def _read_pz(given: Input) -> Puzzles:
    name, text = given.name, given.text
    return puzzles_of(open_file(name) if text is None else open_text(text, name))


def puzzles_of(document: Document) -> Puzzles:
    from pzc.compiler.data import read_puzzle

    return Puzzles(
        document.titles,
        lambda position: read_puzzle(document.draft(position)),
        lambda position: document.draft(position).genre.name,
        document.has_rules,
        bool(document.imports),
    )


def _preload_pz(given: Input) -> None:
    text = read_text(given.name) if given.text is None else given.text
    for name in filter(library_path, set(re.findall(r"\b(?:is|extends) +([\w-]+)", text))):
        library_genre(name)


def _write_pz(puzzle: Puzzle, folder: str | None) -> str:
    from pzc.compiler.data import write_puzzle

    return write_puzzle(puzzle, folder)


def _read_puzzlink(given: Input) -> Puzzles:
    from pzc.formats.puzzlink import read_url

    return Puzzles(("",), lambda position: read_url(given.name))


def _preload_puzzlink(given: Input) -> None:
    from pzc.formats.puzzlink.address import parse_address
    from pzc.formats.puzzlink.lookup import form_for

    form_for(parse_address(given.name))


def _write_puzzlink(puzzle: Puzzle, folder: str | None) -> str:
    from pzc.formats.puzzlink import write_url

    return write_url(puzzle)


def _read_pzprv3(given: Input) -> Puzzles:
    from pzc.formats.pzprv3 import read_file

    source = Source(given.name, read_text(given.name) if given.text is None else given.text)
    return Puzzles(("",), lambda position: read_file(source))


def _read_pzprv3_link(given: Input) -> Puzzles:
    from pzc.formats.pzprv3 import read_file_link

    return Puzzles(("",), lambda position: read_file_link(given.name))


def _read_penpa(given: Input) -> Puzzles:
    from pzc.formats.penpa.reading import read_link

    return Puzzles(("",), lambda position: read_link(given.name, given.genre))


def _read_plain(given: Input) -> Puzzles:
    from pzc.formats.plain import Vocabulary, read_grid, split_file

    assert given.genre, "a text is a plain grid only if a genre is named"
    words = Vocabulary(given.genre)
    text = read_text(given.name, errors="replace") if given.text is None else clean(given.text)
    found = split_file(Source(given.name, text), words)
    if not found:
        raise error("E0707", f"`{given.name}` holds no grid")
    return Puzzles(
        tuple(each.title for each in found),
        lambda position: read_grid(found[position], words),
        lambda position: words.genre.name,
    )


def _write_penpa(puzzle: Puzzle, folder: str | None) -> str:
    from pzc.formats.penpa import write_link

    return write_link(replace(puzzle, solution=None), None)


def _write_penpa_with_answer(puzzle: Puzzle, answer: Assignment) -> str:
    from pzc.formats.penpa import write_link

    return write_link(puzzle, answer)


def _read_sudokupad(given: Input) -> Puzzles:
    from pzc.formats.fpuzzles.reader import read_link

    return Puzzles(("",), lambda position: read_link(given.name))


def _preload_sudokupad(given: Input) -> None:
    from pzc.formats.fpuzzles.vocabulary import link_genre

    link_genre()


def _write_sudokupad(puzzle: Puzzle, answer: Assignment | None = None) -> str:
    from pzc.formats.fpuzzles.writer import write_link

    return write_link(puzzle, answer)


_SUDOKUPAD_LINK = (
    r"(?i:(?:f-puzzles\.com|sudokupad\.(?:app|svencodes\.com)|crackingthecryptic\.com"
    r"|sudokumaker\.app)[/?])|(?:\?load=|/(?:fpuzzles|fpuz|scl|ctc))N4[A-Za-z]"
)
_PENPA_LINK = r"[#?]m=(?:solve|edit)&p="
_PZPRV3_LINK = r"[?&]pzprv3[.0-9]*(?:/|%2[Ff]|%0[Aa])"
_COPY_LINKS = "copy its links into a plain text file, one a line"
_RECORDS = (
    Format(
        "pz",
        ".pz text",
        _is_pz,
        signature=r"^[^\S\n]*+pz[ \t]+\d",
        read=_read_pz,
        preload=_preload_pz,
        write=_write_pz,
    ),
    Format(
        "penpa",
        "a Penpa+ link",
        lambda link: bool(re.search(_PENPA_LINK, link.text)),
        is_link=True,
        signature=_PENPA_LINK,
        read=_read_penpa,
        write=_write_penpa,
        write_with_answer=_write_penpa_with_answer,
    ),
    Format(
        "sudokupad",
        "an f-puzzles or SudokuPad link",
        lambda link: bool(re.match(rf"[^?#]*?(?:{_SUDOKUPAD_LINK})", link.text)),
        is_link=True,
        signature=_SUDOKUPAD_LINK,
        read=_read_sudokupad,
        preload=_preload_sudokupad,
        write=lambda puzzle, folder: _write_sudokupad(puzzle),
        write_with_answer=_write_sudokupad,
    ),
    Format(
        "pzprv3-link",
        "a link that holds a file saved by puzz.link",
        lambda link: bool(re.search(_PZPRV3_LINK, link.text)),
        is_link=True,
        signature=_PZPRV3_LINK,
        read=_read_pzprv3_link,
    ),
    Format(  # the last link format: its reader says best what is wrong with any other link
        "puzzlink",
        "a puzz.link URL",
        lambda link: True,
        is_link=True,
        signature=r"(?i)[?&][\w-]{1,40}+(?:/|%2F)\S{0,40}?\d(?:/|%2F)\d",
        read=_read_puzzlink,
        preload=_preload_puzzlink,
        write=_write_puzzlink,
    ),
    Format(
        "pzprv3",
        "a puzzle saved by puzz.link (the pzprv3 format)",
        _opens_with("pzprv3|v:"),
        signature=r"^[^\S\n]*+pzprv3",
        read=_read_pzprv3,
    ),
    Format("plain", "a plain grid", lambda source: False, read=_read_plain),  # see `text_format`
    Format("rtf", "rich text (RTF)", _opens_with(r"\{\\rtf"), advice="save it as plain text"),
    Format("pdf", "a PDF", _opens_with("%PDF"), advice="type the puzzle into a .pz file"),
    Format(
        "markup",
        "HTML or XML",
        _opens_with(r"(?i)<(?:\?xml|!doctype|html|svg)"),
        advice=_COPY_LINKS,
    ),
    Format("json", "JSON", _opens_with(r'[\[{]\s*(?:$|["\[{])'), advice=_COPY_LINKS),
    Format(
        "dimacs",
        "a DIMACS formula",
        _opens_with("c pzc |p cnf "),
        advice="give pzc the puzzle that it was made from",
    ),
)
FORMATS = {record.name: record for record in _RECORDS}
WRITTEN = tuple(record.name for record in _RECORDS if record.write)
WRITTEN_WITH_ANSWER = tuple(record.name for record in _RECORDS if record.write_with_answer)
