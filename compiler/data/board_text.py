"""The `board:` entry, and the size and holes that pictures imply."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from pzc.compiler.data import habits
from pzc.compiler.data.board_forms import (
    Size,
    check_size,
    cube_board,
    folded_board,
    graph_board,
    plain_board,
)
from pzc.compiler.data.declared import COLLECTIONS
from pzc.compiler.data.layers import cut_off
from pzc.compiler.data.places import MARGINS, place_label
from pzc.compiler.data.sections import Section, fit, tokens
from pzc.compiler.data.spreadsheet import Sheet
from pzc.compiler.data.words import Word, Words, joined
from pzc.compiler.model.boards import KINDS
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Clue
from pzc.compiler.model.values import Place
from pzc.grammar.diagnostics import Diagnostic, PzError, did_you_mean, error
from pzc.grammar.source import Span

_HEADER = re.compile(r"(?:([a-z][a-z-]*)(?: |$))?([0-9]{1,9}(?: ?[x×*] ?[0-9]{1,9})*(?: |$))?")

_Marked = list[tuple[Section, dict[Place, Word]]]


class _Stated(NamedTuple):
    kind: str
    size: Size
    details: list[Words]
    pictures: list[Section]
    span: Span


def read_board(
    headers: Iterable[list[Section]],
    printed: list[Section],
    solved: list[Section],
    span: Span,
    fallback: Board | None,
) -> Board:
    """Makes the board, and checks that every picture fits it.

    `headers` has the `board` entries of the genre, then those of the puzzle.
    """
    unsaid = _Stated("", (), [], [], span)
    blocks = (reduce(_together, map(_stated, block)) for block in headers if block)
    kind, size, details, shape, origin = reduce(_overridden, blocks, unsaid)
    pictures = [section for section in shape + printed + solved if section.rows]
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
    marked = _marked_holes(whole, pictures, origins)
    holes = _meant_holes(whole, marked, solved)
    if len(holes) == len(whole.tiles):
        raise error("E0203", "the board has only holes", origins[0])
    return whole.with_holes(holes)


def check_stated_size(header: Section) -> None:
    """Refuses an oversized `board:` without a look at the puzzle's data, which may be as large."""
    check_size(_stated(header).size, header.entry.span)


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


def _together(old: _Stated, new: _Stated) -> _Stated:
    """Merges two `board:` entries of one block. It is an error if they disagree."""
    faces = {section.face for section in old.pictures}
    if (
        (old.kind and new.kind not in ("", old.kind))
        or (old.size and new.size not in ((), old.size))
        or (old.details and new.details)
        or any(section.face in faces for section in new.pictures)
    ):
        related = ((old.span, "first written here"),)
        raise PzError(Diagnostic("E0207", "`board` is written twice", new.span, related=related))
    return _Stated(
        old.kind or new.kind,
        old.size or new.size,
        old.details or new.details,
        old.pictures + new.pictures,
        old.span if old.size else new.span,
    )


def _overridden(old: _Stated, new: _Stated) -> _Stated:
    """The puzzle's `board:`, completed from the genre's."""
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
    for section in sorted(pictures, key=_is_of_lines):
        if section.is_full_paste:
            continue
        rows = section.sheet.rows if section.sheet else section.rows
        length = Counter(map(len, rows)).most_common(1)[0][0]
        clear = section.sheet is None or section.sheet.has_clear_width
        if section.layout not in MARGINS and (not section.sheet or section.sheet.has_clear_height):
            heights.append((section.cells_in(len(rows)), section.entry.span))
        if clear:
            lengths = heights if section.layout in ("left", "right") else widths
            lengths.append((section.cells_in(length), section.entry.span))
    if fallback is not None and fallback.cells:
        heights.append((fallback.height, span))
        widths.append((fallback.width, span))
    for section in pictures:
        tells_width = widths and section.entry.span == widths[0][1]
        if tells_width and section.layout not in MARGINS and not section.sheet:
            habits.check_run_together(section.rows, section.label)
            if section.target and section.target.type.kind == "partition":
                habits.check_labels(section.rows, section.label)
            if _may_have_blanks(section):
                habits.check_spaced_out(section.rows, section.label)
    if heights and widths:
        return (heights[0][0], widths[0][0]), (heights[0][1], widths[0][1])
    for section in pictures:
        if section.sheet and not section.sheet.has_clear_width:
            raise section.sheet.ambiguous(section.label)
        if section.is_full_paste:
            raise Sheet(section.rows, 0, trimmed=True, barred=False).ambiguous(section.label)
    missing = "height" if widths else "width" if heights else "size"
    advice = "add a line such as `board: 5x7`, rows first"
    raise error("E0203", f"nothing tells the {missing} of the board", span, advice)


def _is_of_lines(section: Section) -> bool:
    """Such a picture may be of cells or of vertices, so it is the last to tell the size."""
    return section.target is not None and section.target.type.kind == "lines"


def fit_pictures(board: Board, sections: list[Section]) -> None:
    """Checks pictures against a board that is known already."""
    for section in sections:
        if section.rows:
            _marked_holes(board.filled, [section], (section.entry.span,) * 2)


def _marked_holes(whole: Board, pictures: list[Section], origins: tuple[Span, Span]) -> _Marked:
    """Fits each picture, and finds the cells where it has `_`."""
    marked: _Marked = []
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
            holes: dict[Place, Word] = {}
            marked.append((section, holes))
            for place, word in tokens(section, whole):
                if word.text == "_" and place in whole.tile_set:
                    holes[place] = word
                elif section.target is None and word.text not in ("#", "_"):
                    message = f"a board's picture holds `.` and `_`, but found `{word.text}`"
                    raise word.refused("E0203", message)
        except PzError as problem:
            problems += problem.diagnostics
    if problems:
        raise PzError(*problems)
    return marked


def _meant_holes(whole: Board, marked: _Marked, solved: list[Section]) -> frozenset[Place]:
    """The board's holes. Refuses a `_` that may mean an empty cell, as it does in other tools."""
    in_solution = {id(section) for section in solved}
    sure = [h for s, h in marked if id(s) not in in_solution and _are_meant(whole, s, h)]
    meant = frozenset(place for holes in sure for place in holes)
    for section, holes in marked:
        for place, word in holes.items():
            if place in meant:
                continue
            if id(section) in in_solution:
                message = f"`_` is a hole, but the puzzle has a cell at {place_label(whole, place)}"
            else:
                dots = f"{'few' if _dots(section) else 'no'} `.`"
                message = f"`_` is a hole, but `{section.label}` has {dots}, so it may mean a blank"
            advice = "write `.` for an empty cell", "or draw the holes in a picture under `board:`"
            raise word.refused("E0211", message, *advice)
    return meant


def _are_meant(whole: Board, section: Section, holes: dict[Place, Word]) -> bool:
    """False if `_` stands in place of `.`: always, or mostly and so that the board falls apart."""
    if not holes or not _may_have_blanks(section):
        return True
    left = [cell for cell in whole.tiles if cell not in holes]
    if len(holes) > 2 * _dots(section) > 0:
        return bool(left) and cut_off(whole, left) is None
    is_stranded = any(all(near in holes for near in whole.neighbours[cell]) for cell in left)
    return _dots(section) > 0 and not (is_stranded and len(holes) > _dots(section))


def _dots(section: Section) -> int:
    return sum(word.text == "." for row in section.rows for word in row)


def _may_have_blanks(section: Section) -> bool:
    target = section.target
    if target is None:
        return False
    if isinstance(target, Clue) or target.type.kind in ("bool", "lines", *COLLECTIONS):
        return True
    if target.type.kind == "partition":
        return target.type.source is not None
    return target.type.optional or target.default is not None or section.layout != "cell"
