"""Cuts a link into its form, its data, and the meanings that the author has added."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from pzc.grammar.diagnostics import PzError, error

LONGEST_LINK = 200_000
_FPUZZLES = re.compile(r"[?&]load=([^&]*)")
_SUDOKUPAD = re.compile(r"(?i)[?&]puzzleid=([^&]*)")
_PATH = re.compile(r"(?:\w+://)?[^/?]*/(?:sudoku/|webapp/)?([^?&]*)")
# Compressed text that opens with `{` starts with N4.
_PREFIXED = re.compile(r"(fpuzzles|fpuz|scl|ctc)(?=N4|\{)|(scf)(?=[0-9A-Za-x]{14})")
_FORMS = {"fpuzzles": "fpuzzles", "fpuz": "fpuzzles", "scl": "scl", "ctc": "scl", "scf": "scf"}


class Address(NamedTuple):
    form: str  # fpuzzles, scl or scf
    data: str
    meanings: dict[str, str]


def parse_address(link: str) -> Address:
    if len(link) > LONGEST_LINK:
        raise error("E0604", f"a link may have {LONGEST_LINK} characters; this has {len(link)}")
    page, _, note = link.strip().strip("\ufeff\u200b\"'<>“”").partition("#")
    meanings = _meanings(unquote(note))
    if (found := _FPUZZLES.search(page)) and found[1]:
        return Address("fpuzzles", unquote(found[1]), meanings)
    found = _SUDOKUPAD.search(page) or _PATH.match(page)
    name = unquote(found[1]) if found else ""
    if prefix := _PREFIXED.match(name):
        return Address(_FORMS[prefix[0]], name[prefix.end() :], meanings)
    raise _holds_nothing(page.lower())


def _meanings(note: str) -> dict[str, str]:
    meanings: dict[str, str] = {}
    for part in filter(None, note.lower().split("&")):
        key, _, meaning = part.partition("=")
        if not meaning or meanings.setdefault(key, meaning) != meaning:
            message = f"{part[:40]!r}, after the link's `#`, does not give one name one meaning"
            raise error("E0652", message, None, "write, for instance, `#rules=decoration`")
    return meanings


def _holds_nothing(page: str) -> PzError:
    if "sudokumaker" in page:
        advice = "export the puzzle to SudokuPad, with no short link, and give pzc that address"
        return error("E0651", "this is a Sudoku Maker link, which pzc does not read", None, advice)
    return error(
        "E0651",
        "this is a short link: it does not hold its puzzle, and pzc fetches nothing",
        None,
        "open the puzzle in f-puzzles, choose Export, then Open With Link, and copy that address",
        "or export it to SudokuPad from the program that made it, and do not shorten the link",
        "a long link has `?load=`, `/fpuzzles`, `/scl`, `/ctc` or `/scf`, and then the data",
    )
