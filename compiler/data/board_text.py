"""The `board:` entry, and the size and holes that pictures imply."""

import re
from collections import Counter
from difflib import get_close_matches

from pzc.compiler.boards import KINDS, make_board
from pzc.compiler.boards.board import Board
from pzc.compiler.data.places import MARGINS
from pzc.compiler.data.sections import Section, fit, tokens
from pzc.compiler.data.words import joined
from pzc.compiler.values import Place
from pzc.grammar.diagnostics import Diagnostic, PzError, error
from pzc.grammar.source import Span

MAX_SIDE = 256
_HEADER = re.compile(r"([a-z][a-z-]*)? ?(?:([0-9]{1,9}) ?[x×*] ?([0-9]{1,9}))?")


def read_board(
    headers: list[Section], sections: list[Section], span: Span, fallback: Board | None
) -> Board:
    """`headers` are the `board` entries, the genre's first. Fits every picture to the board."""
    kind, size, shape = "", None, []
    for header in headers:
        stated_kind, stated_size = _header(header)
        if stated_size or header.rows or (kind and stated_kind not in ("", kind)):
            size, shape = None, []
        kind = stated_kind or kind
        if stated_size:
            size = stated_size, (header.entry.span, header.entry.span)
        shape += [header] * bool(header.rows)
    pictures = [section for section in shape + sections if section.rows]
    if size is None and not pictures and not kind and fallback is not None:
        return fallback
    (height, width), origins = size or _implied_size(pictures, span, fallback)
    if not (1 <= height <= MAX_SIDE and 1 <= width <= MAX_SIDE):
        message = f"a board may be from 1x1 to {MAX_SIDE}x{MAX_SIDE}, but this is {height}x{width}"
        raise error("E0212", message, origins[0])
    whole = make_board(kind or "square", height, width)
    holes = _holes(whole, pictures, origins)
    return make_board(whole.kind, height, width, holes) if holes else whole


def _header(header: Section) -> tuple[str, tuple[int, int] | None]:
    if not header.items:
        return "", None
    word = joined([word for item in header.items for word in item], " ")
    found = _HEADER.fullmatch(word.text.lower())
    if found is None:
        message = f"expected a board such as `square 5x7`, but found `{word.text}`"
        raise word.refused("E0203", message)
    if found[1] and found[1] not in KINDS:
        close = get_close_matches(found[1], KINDS, 1)
        advice = f"did you mean `{close[0]}`?" if close else "the kinds are " + ", ".join(KINDS)
        raise word.refused("E0203", f"there is no kind of board called `{found[1]}`", advice)
    return found[1] or "", (int(found[2]), int(found[3])) if found[2] else None


def _implied_size(
    pictures: list[Section], span: Span, fallback: Board | None
) -> tuple[tuple[int, int], tuple[Span, Span]]:
    heights, widths = [], []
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
                elif section.target is None and word.text not in "#_":
                    message = f"a board's picture holds `.` and `_`, but found `{word.text}`"
                    raise word.refused("E0203", message)
        except PzError as problem:
            problems += problem.diagnostics
    if problems:
        raise PzError(*problems)
    if len(holes) == len(whole.tiles):
        raise error("E0203", "the board has only holes", origins[0])
    return frozenset(holes)


def board_lines(board: Board) -> list[str]:
    """What follows `board:`, but for the holes."""
    return [f"{board.kind} {board.height}x{board.width}"]
