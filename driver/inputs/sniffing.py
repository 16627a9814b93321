"""Tells from the start of a file whether it holds puzzles, by the formats' signatures."""

import re
from itertools import islice

from pzc.formats.link_list import LINES_SAMPLED, count_links, lines_of, links_in
from pzc.formats.table import FORMATS, Format
from pzc.grammar.diagnostics import PzError
from pzc.grammar.source import Source
from pzc.grammar.text import decode

_BYTES_SAMPLED = 1 << 18
_LISTS = (".txt", ".csv", ".tsv")


def holds_puzzles(path: str) -> bool:
    """Whether a file that is met in a folder, and is not named .pz, is meant to be read."""
    source = _opening(path)
    lines = list(islice(lines_of(source), LINES_SAMPLED))
    if lines and any(_is_signed(lines[0].text, f) for f in FORMATS.values() if not f.is_link):
        return True
    readable = [f for f in FORMATS.values() if f.is_link and f.read]
    linked = any(links_in(line) and _is_signed(line.text, f) for line in lines for f in readable)
    return linked and (path.lower().endswith(_LISTS) or count_links(source)[1] <= 1)


def holds_work(path: str) -> bool:
    """Whether replacing this file could lose a puzzle, rules or links."""
    source = _opening(path)
    is_markup = source.text.lstrip().startswith("<") and FORMATS["markup"].recognises(source)
    # pzc's own reports quote links, and may be replaced.
    return not is_markup and any(_is_signed(source.text, f) for f in FORMATS.values())


def _is_signed(text: str, format: Format) -> bool:
    return bool(format.signature and re.search(format.signature, text, re.MULTILINE))


def _opening(path: str) -> Source:
    try:
        with open(path, "rb") as file:
            return Source(path, decode(file.read(_BYTES_SAMPLED), path, errors="replace"))
    except (OSError, PzError):
        return Source(path, "")
