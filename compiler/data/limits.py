"""Refuses oversized data from its text alone, before any of it is cut into words.

Each count is a lower bound and takes linear time, so the refusal is quick however large the text.
"""

import re
from collections.abc import Iterator, Sequence

from pzc.compiler.data.declared import COLLECTIONS, Target
from pzc.compiler.data.places import looks_like_place
from pzc.compiler.data.words import OPENERS, QUOTED
from pzc.compiler.model.genre import Entry
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Span

MAX_SIDE = 256
MAX_ITEMS = 100_000
MAX_WORDS = 1_000_000
MAX_TOKENS = 2 * MAX_SIDE + 2  # along a fine picture, with a closing bar
_MAX_TABS = 4 * MAX_TOKENS  # in a row where tabs are only spacing
_BRACKETED = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")


def too_large(span: Span) -> PzError:
    message = f"a board may be from 1x1 to {MAX_SIDE}x{MAX_SIDE}, but this picture is larger"
    return error("E0212", message, span._replace(end=span.start))


def check_amount(entries: Sequence[Entry], target: Target | None) -> None:
    """Refuses the entries of one name if no board could hold them. `target` is None for `board`."""
    if sum(entry.body.end - entry.body.start for entry in entries) <= 2 * MAX_TOKENS:
        return
    is_bank = target is not None and target.domain is None and target.type.kind in COLLECTIONS
    most_words = MAX_ITEMS if is_bank else MAX_WORDS
    words = cells = 0
    for entry in entries:
        rows = 0
        for line in _lines(entry.body):
            is_row = line.lstrip().startswith("|")
            if is_row or (target and not is_bank and _may_be_bare_row(line)):
                width = _width(line)
                cells += width
                rows += is_row
                if cells > MAX_TOKENS**2 or rows > MAX_TOKENS or (is_row and width > _MAX_TABS):
                    raise too_large(entry.body)
            else:
                plain = line.partition("#")[0].replace(";", " ").replace(",", " ")
                words += len(plain.split(maxsplit=most_words))
                if words > most_words:
                    message = f"`{entry.name}` may hold {most_words:,} words at most"
                    raise error("E0212", message, entry.span)


def _lines(body: Span) -> Iterator[str]:
    """The lines that are neither blank nor a comment, with each quoted text as one letter."""
    for line in QUOTED.sub("x", body.text).split("\n"):
        if line.strip(" ") and not line.lstrip().startswith("# "):
            yield line


def _may_be_bare_row(line: str) -> bool:
    first = "".join(line.split(maxsplit=1)[:1])
    return ";" not in line and not first.startswith(tuple(OPENERS)) and not looks_like_place(first)


def _width(row: str) -> int:
    """How many cells a row has. In a paste, which has no `.`, each tab parts two."""
    tokens = _BRACKETED.sub("x", row).replace("|", " ").replace(",", " ,").split(maxsplit=MAX_WORDS)
    filled = sum(token[0] != "," for token in tokens)
    return filled if "." in tokens else max(filled, row.count("\t"))
