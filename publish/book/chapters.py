"""Cuts a linked puzzle that is too long for a page, so that each grid stays with its own rules."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pzc.publish.book.figures import Figure, Picture

_HEADED = re.compile(r"(?P<title>[^:：(]+?)(?: ?\((?P<grids>[^()]*)\))?(?::\s|：)\s*(?P<text>.*)")


class Chapter(NamedTuple):
    title: str  # empty for the first, which has what holds for all the grids
    paragraphs: tuple[str, ...]
    figures: tuple[Figure, ...]  # one for each that was cut


def chapters_of(paragraphs: Sequence[str], figures: Sequence[Figure]) -> list[Chapter]:
    """A paragraph is about a grid if it opens as "Tapa: ..." or "Tapa (west, east): ...".

    There are no chapters unless each grid has exactly one such paragraph.
    """
    grids = {picture.grid for figure in figures for picture in figure.pieces} - {()}
    general, headed = [], []
    for paragraph in paragraphs:
        match = _HEADED.fullmatch(paragraph)
        names = set(map(_bare, (match["grids"] or match["title"]).split(","))) if match else set()
        if match and (own := {grid for grid in grids if not names.isdisjoint(map(_bare, grid))}):
            headed.append((match, own))
        else:
            general.append(paragraph)
    told = sorted(grid for _, own in headed for grid in own)
    if told != sorted(grids) or len(headed) < 2 or not all(each.pieces for each in figures):
        return []
    return [
        Chapter("", tuple(general), _showing(figures, {()})),
        *(Chapter(x["title"], (x["text"],), _showing(figures, own)) for x, own in headed),
    ]


def _showing(figures: Sequence[Figure], grids: set[tuple[str, ...]]) -> tuple[Figure, ...]:
    def cut(pieces: tuple[Picture, ...]) -> Figure:
        return Figure(pieces, pieces if len(pieces) > 1 else ())

    return tuple(cut(tuple(x for x in each.pieces if x.grid in grids)) for each in figures)


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()
