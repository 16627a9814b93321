"""The `board:` entry, and the size and holes that pictures imply."""

import re
from collections import Counter
from functools import reduce
from typing import NamedTuple

from pzc.compiler.boards import KINDS
from pzc.compiler.boards.board import Board
from pzc.compiler.data.board_forms import Size, cube_board, folded_board, graph_board, plain_board
from pzc.compiler.data.places import MARGINS
from pzc.compiler.data.sections import Section, fit, tokens
from pzc.compiler.data.words import Item, joined
from pzc.compiler.values import Place
from pzc.grammar.diagnostics import Diagnostic, PzError, did_you_mean, error
from pzc.grammar.source import Span

_HEADER = re.compile(r"(?:([a-z][a-z-]*)(?: |$))?([0-9]{1,9}(?: ?[x×*] ?[0-9]{1,9})*(?: |$))?")


class _Stated(NamedTuple):
    kind: str
    size: Size
    details: list[Item]
    pictures: list[Section]
    span: Span


def read_board(
    headers: list[Section], sections: list[Section], span: Span, fallback: Board | None
) -> Board:
    """`headers` are the `board` entries, the genre's first. Fits every picture to the board."""
    kind, size, details, shape, origin = reduce(
        _overridden, map(_stated, headers), _Stated("", (), [], [], span)
    )
    pictures = [section for section in shape + sections if section.rows]
    if not (kind or size or details or pictures) and fallback is not None:
        return fallback
    origins = (origin, origin)
    faces: dict[str, Size] = {s.face: (len(s.rows), len(s.rows[0])) for s in pictures if s.face}
    if kind == "cube":
        whole = cube_board(size, details, faces, origin)
    elif kind == "folded":
        whole = folded_board(size, details, faces, origin)
    elif kind == "graph":
        whole = graph_board(size, details, origin)
    else:
        if not size:
            size, origins = _implied_size(pictures, span, fallback)
        whole = plain_board(kind or "square", size, details, origins[0])
    return whole.with_holes(_holes(whole, pictures, origins))


def _stated(header: Section) -> _Stated:
    span, pictures = header.entry.span, [header] * bool(header.rows)
    if not header.items:
        return _Stated("", (), [], pictures, span)
    first, *details = header.items
    word = joined(first, " ")
    found = _HEADER.match(word.text.lower())
    assert found is not None
    kind = found[1] or ""
    if kind and kind not in KINDS:
        advice = did_you_mean(kind, KINDS) or ("the kinds are " + ", ".join(KINDS),)
        raise word.refused("E0203", f"there is no kind of board called `{kind}`", *advice)
    if rest := first[len(found[0].split()) :]:
        details.insert(0, rest)
    size = tuple(map(int, re.findall("[0-9]+", found[2] or "")))
    return _Stated(kind, size, details, pictures, span)


def _overridden(old: _Stated, new: _Stated) -> _Stated:
    """Keeps what the newer entry leaves unsaid."""
    if old.kind and new.kind not in ("", old.kind):
        return new
    kind, details = new.kind or old.kind, new.details or old.details
    if new.size or (new.pictures and not new.pictures[0].face):
        return new._replace(kind=kind, details=details)
    return old._replace(kind=kind, details=details, pictures=old.pictures + new.pictures)


def _implied_size(
    pictures: list[Section], span: Span, fallback: Board | None
) -> tuple[tuple[int, int], tuple[Span, Span]]:
    heights: list[tuple[int, Span]] = []
    widths: list[tuple[int, Span]] = []
    for section in sorted(pictures, key=_doubt):
        rows = section.sheet.rows if section.sheet else section.rows
        length = Counter(map(len, rows)).most_common(1)[0][0]
        clear = section.sheet is None or section.sheet.has_clear_width
        if section.layout not in MARGINS:
            heights.append((section.cells_in(len(rows)), section.entry.span))
        if clear:
            lengths = heights if section.layout in ("left", "right") else widths
            lengths.append((section.cells_in(length), section.entry.span))
    if fallback is not None and fallback.cells:
        heights.append((fallback.height, span))
        widths.append((fallback.width, span))
    if heights and widths:
        return (heights[0][0], widths[0][0]), (heights[0][1], widths[0][1])
    for section in pictures:
        if section.sheet and not section.sheet.has_clear_width:
            raise section.sheet.ambiguous(section.label)
    missing = "height" if widths else "width" if heights else "size"
    advice = "add a line such as `board: 5x7`, rows first"
    raise error("E0203", f"nothing tells the {missing} of the board", span, advice)


def _doubt(section: Section) -> bool:
    """A picture of lines may be of cells or of vertices."""
    return section.target is not None and section.target.type.kind == "lines"


def _holes(whole: Board, pictures: list[Section], origins: tuple[Span, Span]) -> frozenset[Place]:
    holes: set[Place] = set()
    problems: list[Diagnostic] = []
    for section in pictures:
        try:
            if section.face and section.face not in whole.faces:
                message = f"`{section.entry.name}` has no form `{section.label}`"
                advice = [f"the faces are {', '.join(whole.faces)}"] * bool(whole.faces)
                raise error("E0209", message, section.entry.span, *advice)
            size = whole.faces[section.face][2:] if section.face else (whole.height, whole.width)
            fit(section, size[0], size[1], origins)
            if section.layout in MARGINS:
                continue
            for place, word in tokens(section, whole):
                if word.text == "_" and place in whole.tile_set:
                    holes.add(place)
                elif section.target is None and word.text not in ("#", "_"):
                    message = f"a board's picture holds `.` and `_`, but found `{word.text}`"
                    raise word.refused("E0203", message)
        except PzError as problem:
            problems += problem.diagnostics
    if problems:
        raise PzError(*problems)
    if len(holes) == len(whole.tiles):
        raise error("E0203", "the board has only holes", origins[0])
    return frozenset(holes)
