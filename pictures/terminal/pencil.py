"""Pencil marks as characters."""

import re
from dataclasses import replace

from pzc.pictures.marks import Caption, Mark, Panel
from pzc.pictures.plane import Plane
from pzc.pictures.wording import text_of

_SIGNS = {"dot": "•", "cross": "×", "tie": "~", "ring": "○", "query": "?"}
_SMALL = str.maketrans("0123456789-()", "₀₁₂₃₄₅₆₇₈₉₋₍₎")
# The legend names a mark by its character.
_NAMES = {"dot": "•", "cross": "×", "dash": "~", "ring": "○", "(number)": "₍₁₂₎"}
_NAMES |= {"small print": "₁₂₃ or {AB}", "green dot": "•", "purple dot": "◦"}
_NAMES |= {"brown dot": "‣", "pink dot": "▪"}
_MOST_LISTED = 24


def in_characters(panel: Panel, plane: Plane) -> Panel:
    """Moves each mark between two cells to their edge. One that has no edge is listed."""
    if not any(mark.kind == "pencil" for mark in panel.marks):
        return panel
    lined = {place for mark in panel.marks if mark.kind == "link" for place in mark.places}
    marks, unplaced = [], dict[str, list[str]]()
    for mark in panel.marks:
        if mark.kind == "pencil" and len(mark.places) > 1:
            a, b = mark.places
            if edge := plane.tiled and panel.board.edge_between.get((a, b)):
                marks.append(mark._replace(places=(edge,)))
            else:
                link = "-".join(text_of(place, True, panel.board) for place in mark.places)
                unplaced.setdefault(pencil_text(mark), []).append(link)
        elif not (mark.kind == "pencil" and mark.form == "dot" and mark.place in lined):
            marks.append(mark)  # a dot would hide the line
    legend = [
        caption._replace(name=_NAMES.get(caption.name, caption.name))
        if caption.role == "shown"
        else caption
        for caption in panel.legend
    ]
    for sign, links in unplaced.items():
        more = f" and {len(links) - _MOST_LISTED} more" * (len(links) > _MOST_LISTED)
        legend.append(Caption(f"{sign} also at", ", ".join(links[:_MOST_LISTED]) + more))
    return replace(panel, marks=marks, legend=legend)


def pencil_text(mark: Mark) -> str:
    if mark.form == "dot":
        return _NAMES.get(f"{mark.colour} dot", "•")
    if mark.form != "notes":
        return _SIGNS[mark.form]
    items = list(filter(None, mark.items))
    text = ("," if any(len(item) > 1 for item in items) else "").join(items)
    numeric = all(re.fullmatch(r"[0-9]+(-[0-9]+)?|\([0-9]+\)|•", item) for item in items)
    return text.translate(_SMALL) if numeric else "{" + text + "}"
