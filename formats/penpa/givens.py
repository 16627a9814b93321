"""Takes the printed parts of an answer out of the check, so that a solver need not enter them.

Penpa+ passes over a place that is printed in one of a few styles. Where the picture has no such
mark, an unseen one is added. Only what the rules force is waived, or a wrong answer could pass.
"""

from collections.abc import Iterator
from itertools import pairwise

from pzc.formats.penpa.answers import Entering
from pzc.formats.penpa.facts import Facts
from pzc.formats.penpa.modes import BRIDGES
from pzc.formats.penpa.printing import HEAVY, SURFACES, THICK, UNCHECKED_SURFACES
from pzc.formats.penpa.sheet import Window
from pzc.formats.penpa.tools import EDGES, LINES, NUMBERS, SHADING, Stroke, sign_of, stroke_at
from pzc.pictures.colours import paint
from pzc.pictures.marks import Mark, Panel

UNSEEN = "#00000000"


def waive(window: Window, panel: Panel, plan: Entering, facts: Facts) -> set[Stroke]:
    """Changes the sheet, and gives the strokes that its print stands for."""
    sure = {Stroke(EDGES, window.along(edge), "1") for edge in facts.borders}
    if facts.sure is not None:
        sure.update(plan.strokes(window, facts.sure))
    # One mark of a sort may be forced by chance, while the solver cannot see that it is.
    sorts: dict[tuple[object, ...], set[Stroke]] = {}
    for mark in panel.marks:
        for stroke in _resembled(window, mark):
            if stroke.tool in plan.tools:
                sort = stroke.tool, mark.name, mark.form, mark.colour
                sorts.setdefault(sort, set()).add(stroke)
    given = {stroke for strokes in sorts.values() if strokes <= sure for stroke in strokes}
    given.update(Stroke(EDGES, window.along(edge), "1") for edge in facts.outskirts)
    if BRIDGES in plan.modes:  # it would pass over a second bridge too
        given.clear()

    printed, colours = window.sheet.printed, window.sheet.colours
    # Heavy borders must stay so if that tells them from others.
    may_thin = plan.tracing or THICK not in printed["lineE"].values()
    for stroke in sorted(given):
        table, key = stroke.tool.mode, stroke.key
        style = printed[table].get(key)
        if stroke.tool is SHADING and style not in UNCHECKED_SURFACES:
            named = (paint(name, True) for name, number in SURFACES.items() if number == style)
            colours[table].setdefault(key, next(named, paint("light", True) if style else UNSEEN))
            printed[table][key] = SURFACES["light"]
        elif stroke.tool is EDGES and (style is None or (style == HEAVY and may_thin)):
            printed[table][key] = THICK
            colours[table].update({} if style else {key: UNSEEN})
    every = {stroke for strokes in sorts.values() for stroke in strokes}
    for tool, key, _ in every - given:
        if tool is EDGES and plan.dividing and printed["lineE"].get(key) == THICK:
            printed["lineE"][key] = HEAVY
    # Penpa+ passes over no symbol, but nobody draws one on its printed twin.
    return given | {x for x in every if x.tool.mode in ("symbol", "wall")}


def _resembled(window: Window, mark: Mark) -> Iterator[Stroke]:
    """The marks of a solver that this printed one could stand for."""
    if mark.kind in ("fill", "symbol") and mark.place.kind in ("cell", "side"):
        yield Stroke(SHADING, str(window.point(mark.place, mark.rank)))
    if (sign := sign_of(mark)) and sign[0] is not NUMBERS and not mark.slot:
        yield stroke_at(window, mark.place, mark.rank, sign)
    if mark.kind == "border":
        yield Stroke(EDGES, window.along(mark.place), "1")
    if mark.kind in ("link", "path") and mark.form in ("line", "straight"):
        tool = EDGES if mark.place.kind == "vertex" else LINES
        for pair in pairwise(mark.places):
            yield from (Stroke(tool, key, "1") for key in window.segments(*pair))
