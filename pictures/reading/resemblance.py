"""How nearly a mark that somebody drew is the one that a look asks for."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from pzc.compiler.model.boards.board import Board
from pzc.pictures.colours import contrast, hue_of, paint
from pzc.pictures.crowding import WRITTEN
from pzc.pictures.likeness import printed_colour
from pzc.pictures.marks import Mark
from pzc.pictures.wording import ARROWS

LOOSE = 2.0  # a misfit from here up is another way to draw the thing, and not just another size
_SAME_COLOUR = 24
_CORNERS = ("nw", "ne", "sw", "se")
_WAYS = {arrow: way for way, arrow in ARROWS.items()}
_SPELLINGS = str.maketrans("−－＋＊*x÷？", "--+×××/?")
_GREYS = ("black", "dark", "grey", "light", "white")
_ROUND = ("circle", "dot")
_FILLED = (*_ROUND, "square", "diamond", "triangle", "hexagon")
# Symbols that stand for one another, and characters that are typed for a symbol.
_KIN = (_ROUND, ("slash", "diagonal"), ("arrow", "arrowhead"), ("arrowhead", "inequality"))
_TYPED = {"cross": "×X", "plus": "+", "minus": "-", "star": "★☆", "sun": "☀", "moon": "☾☽"}
_TYPED_WAYS = {
    "bar": {"e": "-", "n": "|"},
    "inequality": {"w": "<", "e": ">", "n": "^∧", "s": "vV∨"},
    "slash": {"ne": "/", "nw": "\\"},
}


def pieces_of(board: Board, marks: Iterable[Mark]) -> Iterator[Mark]:
    """The marks with one spelling for each thing: a line is its steps, and "↑" is an arrow."""
    for mark in marks:
        if mark.kind in ("path", "link") and mark.form in ("line", "band", "straight"):
            for a, b in map(sorted, pairwise(mark.places)):
                step = mark._replace(kind="link", places=(a, b), colour=printed_colour(mark))
                edge = board.edge_between.get((a, b)) if a.kind == "vertex" else None
                yield step._replace(kind="border", places=(edge,), form="thick") if edge else step
        elif mark.kind == "cage":
            yield mark._replace(places=tuple(sorted(mark.places)))
        elif mark.kind == "text" and mark.form[-1:] in _WAYS and not mark.way:
            text, way = mark.form[:-1], _WAYS[mark.form[-1]]
            yield mark._replace(kind="text" if text else "symbol", form=text or "arrow", way=way)
        elif mark.form == "arrows" and mark.kind == "symbol" and len(mark.items) == 1:
            yield mark._replace(form="arrow", way=mark.items[0], items=())
        elif mark.form == "spoke" and mark.kind == "symbol":
            yield from (mark._replace(items=(way,)) for way in mark.items)
        else:
            yield mark


def shade_of(mark: Mark) -> str:
    """The plain name of its colour: one of five greys, or its hue."""
    code = paint(printed_colour(mark), mark.kind == "fill")
    lightest = contrast(code, "#000")
    return hue_of(code) or _GREYS[sum(lightest > bound for bound in (0x30, 0x80, 0xC0, 0xF8))]


def misfit(wanted: Mark, drawn: Mark, valued: bool = True) -> float | None:
    """0 for the same mark, and None for another thing. Both stand at the same places.

    `valued` says that the colour of a shape may tell a value.
    """
    if (form := _form_misfit(wanted, drawn)) is None:
        return None
    colour, slot = _colour_misfit(wanted, drawn, valued), _slot_misfit(wanted, drawn)
    if colour is None or slot is None:
        return None
    return form + colour + slot + (wanted.rank - drawn.rank) ** 2 / 8


def size_misfit(wanted: Mark, drawn: Mark) -> float:
    return min(abs(wanted.size - drawn.size), 1) + (wanted.form != drawn.form)


@lru_cache(maxsize=4096)
def _words(texts: tuple[str, ...]) -> list[str]:
    return [word for text in texts for word in re.findall(r"[^\s,]+", text.translate(_SPELLINGS))]


def _form_misfit(wanted: Mark, drawn: Mark) -> float | None:
    if wanted.kind in WRITTEN and drawn.kind in WRITTEN:
        one, two = (_words(x.items if x.kind == "list" else (x.form,)) for x in (wanted, drawn))
        if wanted.way != drawn.way or sorted(one) != sorted(two):
            return None
        return 0 if one == two else 0.5 if wanted.kind == "list" else None
    if wanted.kind == "symbol" and drawn.kind == "text" and not drawn.way:
        typed = _TYPED.get(wanted.form) or _TYPED_WAYS.get(wanted.form, {}).get(wanted.way, "")
        return LOOSE if drawn.form.translate(_SPELLINGS) in tuple(typed) else None
    if wanted.kind == "text" and drawn.kind == "symbol" and not wanted.way:
        typed = _TYPED.get(drawn.form, "")
        return LOOSE if wanted.form.translate(_SPELLINGS) in tuple(typed) else None
    if {wanted.kind, drawn.kind} == {"fill", "symbol"}:
        square = wanted if wanted.kind == "symbol" else drawn
        return LOOSE if square.form == "square" and shade_of(square) != "white" else None
    if wanted.kind != drawn.kind:
        return None
    if wanted.kind != "symbol":
        alike = wanted.kind == "cage" or {wanted.form, drawn.form} <= {"line", "band", "straight"}
        return 0 if wanted.form == drawn.form or alike else None
    if _way_of(wanted) != _way_of(drawn) or sorted(wanted.items) != sorted(drawn.items):
        return None
    if wanted.form == drawn.form:
        return 0
    return 1 if any(wanted.form in kin and drawn.form in kin for kin in _KIN) else None


def _way_of(symbol: Mark) -> str:
    return symbol.way or {"triangle": "n", "diagonal": "nw"}.get(symbol.form, "")


def _colour_misfit(wanted: Mark, drawn: Mark, valued: bool) -> float | None:
    one, two = shade_of(wanted), shade_of(drawn)
    if wanted.kind == "link":  # a line's colour is often all that tells its rule
        is_same = contrast(*(paint(printed_colour(x)) for x in (wanted, drawn))) < _SAME_COLOUR
        return 0 if is_same else LOOSE + (one != two)
    if wanted.form == "ship" and two == "black":
        return LOOSE  # ships of any colour are often drawn black
    if one == two:
        return 0
    pair = {one, two}
    steps = abs(_GREYS.index(one) - _GREYS.index(two)) if pair <= set(_GREYS) else None
    if wanted.kind == "symbol" and wanted.form in _FILLED:
        if pair in ({"black", "dark"}, {"grey", "light"}):
            return 0.25
        is_lone_dot = not valued and wanted.form == "dot" and pair == {"black", "white"}
        return LOOSE if is_lone_dot else None
    if wanted.kind == "fill":
        if steps is not None:
            return None if "white" in pair else steps * 0.75
        return None if valued or pair & {"black", "dark", "white"} else LOOSE + 1
    if pair == {"black", "white"} and wanted.kind in WRITTEN:
        return 0  # the ground decides
    return 0.75 if steps is None else 0.5


def _slot_misfit(wanted: Mark, drawn: Mark) -> float | None:
    """A small text in the top left corner is much like one in the centre. Other slots tell more."""
    if wanted.slot == drawn.slot:
        return 0
    if not wanted.slot and drawn.slot in _CORNERS:
        return 1.5
    return 1 if wanted.slot == "nw" and not drawn.slot else None
