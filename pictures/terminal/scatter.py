"""Other boards as text: each thing at about its position on the page."""

import math
import textwrap
from itertools import pairwise

from pzc.grammar.width import display_width
from pzc.pictures.figures import is_jump
from pzc.pictures.marks import Panel
from pzc.pictures.plane import Plane, Spot, Trace, angle_between, middle, towards
from pzc.pictures.terminal.tokens import Token, is_traced, tokens

_SCALES = ((1, 3), (1, 4), (2, 4), (2, 6), (4, 8), (4, 12))


def scattered(panel: Panel, plane: Plane) -> tuple[list[str], bool]:
    """The lines, and whether something found no room."""
    words = _words(panel, plane)
    strokes = _strokes(panel, plane)
    # Take the smallest scale at which no word runs into another, or over a border.
    spots = [plane.centre(cell) for cell in panel.board.cells]
    rise, run = (_least_step([spot[axis] for spot in spots]) for axis in (1, 0))
    for rows_per_step, columns_per_step in _SCALES[2 * bool(strokes) :]:
        down, across = rows_per_step / rise, columns_per_step / run
        sheet: dict[tuple[int, int], str] = {}
        clash = False
        for (x, y), word in words + strokes:
            width = display_width(word)
            row, start = round(y * down + 0.01), round(x * across + 0.01) - (width - 1) // 2
            spaces = [(row, start + i) for i in range(width)]
            if any(space in sheet for space in spaces):
                clash = True
            else:
                sheet.update({space: "" if i else word for i, space in enumerate(spaces)})
        if not clash:
            break
    if not sheet:
        return [], False
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*sheet))
    return ["".join(sheet.get((r, c), " ") for c in columns).rstrip() for r in rows], clash


def _least_step(numbers: list[float]) -> float:
    steps = [b - a for a, b in pairwise(sorted(numbers)) if b - a > 0.01]
    return min(steps, default=1.0)


def _words(panel: Panel, plane: Plane) -> list[tuple[Spot, str]]:
    found = {(cell, 0): Token() for cell in panel.board.cells} | tokens(panel.marks)
    words = []
    for (place, rank), token in found.items():
        text = (f"({token.corner})" if token.corner else "") + token.text
        if token.ground != " ":
            text = token.under + (text or token.ground) + token.ground
        text = (
            f"[{text.strip(token.ground) or text[:1] or '·'}]" if place in panel.flagged else text
        )
        for spot in plane.spots(place):
            words.append(
                (towards(spot, plane.outwards(place), rank) if rank else spot, text or "·")
            )
    return words


def _strokes(panel: Panel, plane: Plane) -> list[tuple[Spot, str]]:
    """One character midway along each border and link. Among borders, a link is a bullet."""
    walled = any(mark.kind == "border" for mark in panel.marks)
    signs: dict[Spot, str] = {}
    for mark in panel.marks:
        traces: list[Trace] = []
        if mark.kind == "border":
            traces = plane.traces(mark.place)
        elif is_traced(mark) and not is_jump(plane, *mark.places):
            traces = [trace for a, b in pairwise(mark.places) for trace in plane.route(a, b)]
        changed = mark.role != "given" and (
            mark.key in panel.flagged or mark.key in panel.flagged_links
        )
        for trace in traces:
            eighth = angle_between(trace[0], trace[-1]) * 4 / math.pi
            sign = "•" if walled and mark.kind == "link" else "─╲│╱"[round(eighth) % 4]
            x, y = middle(trace)
            spot = (round(x, 3), round(y, 3))
            signs[spot] = "#" if changed else "+" if signs.get(spot, sign) != sign else sign
    return list(signs.items())


def listed(panel: Panel, plane: Plane) -> list[str]:
    """For a graph: its cells by name, and then the links drawn."""
    names = panel.board.cell_names
    words = [
        f"{names[cell]}={word}" for cell, (_, word) in zip(panel.board.cells, _words(panel, plane))
    ]
    for mark in filter(is_traced, panel.marks):
        joint = "#" if mark.key in panel.flagged_links else "-"
        words.append(joint.join(names[cell] for cell in mark.places))
    return textwrap.wrap("  ".join(words), 44, break_on_hyphens=False)
