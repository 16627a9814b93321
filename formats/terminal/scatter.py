"""Any board as text: each thing at about its position on the page."""

import math
from itertools import pairwise

from pzc.compiler.values import Place
from pzc.formats.marks import Panel
from pzc.formats.plane import Plane, Spot, Trace, angle_between, middle, towards
from pzc.formats.terminal.tokens import Token, tokens

_ROWS_PER_CELL = (4 / math.sqrt(3) / 2, 4 / math.sqrt(3), 2 * math.sqrt(3), 4 * math.sqrt(3))


def scattered(panel: Panel, plane: Plane) -> list[str]:
    words = _words(panel, plane)
    strokes = _strokes(panel, plane)
    # Take the smallest scale at which no word runs into another, or over a border.
    for down in _ROWS_PER_CELL[bool(strokes) :]:
        across = 2 * round(down * 1.3 + 0.5)
        sheet: dict[tuple[int, int], str] = {}
        clash = False
        for (x, y), word in words + strokes:
            row, start = round(y * down + 0.01), round(x * across + 0.01) - (len(word) - 1) // 2
            spaces = [(row, start + i) for i in range(len(word))]
            if any(space in sheet for space in spaces):
                clash = True
            else:
                sheet.update(zip(spaces, word))
        if not clash:
            break
    if not sheet:
        return []
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*sheet))
    return ["".join(sheet.get((r, c), " ") for c in columns).rstrip() for r in rows]


def _words(panel: Panel, plane: Plane) -> list[tuple[Spot, str]]:
    found = {(cell, 0): Token() for cell in panel.board.cells} | tokens(panel.marks)
    words = []
    for (place, rank), token in found.items():
        text = (f"({token.corner})" if token.corner else "") + token.text
        if token.ground != " ":
            text = token.ground + (text or token.ground) + token.ground
        text = (
            f"[{text.strip(token.ground) or text[:1] or '·'}]" if place in panel.flagged else text
        )
        for spot in plane.spots(place):
            words.append(
                (towards(spot, plane.outwards(place), rank) if rank else spot, text or "·")
            )
    return words


def _strokes(panel: Panel, plane: Plane) -> list[tuple[Spot, str]]:
    drawn: dict[Place | tuple[Place, Place], list[Trace]] = {}
    for mark in panel.marks:
        if mark.kind == "border":
            drawn[mark.place] = plane.traces(mark.place)
        elif mark.kind == "path" and mark.role != "given":
            drawn |= {(a, b): plane.route(a, b) for a, b in pairwise(mark.places)}
    strokes = []
    for key, traces in drawn.items():
        changed = key in panel.flagged or key in panel.flagged_links
        for trace in traces:
            eighth = angle_between(trace[0], trace[-1]) * 4 / math.pi
            sign = "#" if changed else "─╲│╱"[round(eighth) % 4]
            strokes.append((middle(trace), sign))
    return strokes
