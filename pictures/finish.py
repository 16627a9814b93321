"""The finishing touches of a look. They change how entries are printed, and stand for none."""

import math
from dataclasses import replace

from pzc.compiler.model.values import Place
from pzc.pictures.marks import Mark, Panel
from pzc.pictures.plane import Plane
from pzc.pictures.wording import unhyphenated

_UPSIDE_DOWN = dict(zip("01689", "01986"))


def finished(panel: Panel, plane: Plane) -> Panel:
    marks = panel.marks
    if names := panel.styled("upturned"):
        marks = _upturned(marks, names)
    if names := panel.styled("unhyphenated"):
        marks = [m._replace(form=unhyphenated(m.form)) if m.name in names else m for m in marks]
    if plane.tiled and (names := panel.styled("equals")):
        marks = _with_equals(plane, marks, names)
    if plane.tiled and (names := panel.styled("frame")):
        marks = _framed(plane, marks, names)
    return panel if marks is panel.marks else replace(panel, marks=marks)


def _framed(plane: Plane, marks: list[Mark], names: set[str]) -> list[Mark]:
    """A white square that fills the cell would only double its frame, unless others have none."""
    cells = {m.place for m in marks if m.name in names and m.place.kind == "cell"}
    squares = {m for m in marks if m.name in names and _is_white_cell(m)}
    if cells - {m.place for m in marks if m.kind == "fill" or m in squares}:
        squares = set()
    edges = sorted({edge for cell in cells for edge in plane.board.sides[cell]})
    return [m for m in marks if m not in squares] + [Mark("border", (x,), "thick") for x in edges]


def _is_white_cell(mark: Mark) -> bool:
    return (mark.kind, mark.form, mark.colour) == ("symbol", "square", "white") and mark.size > 1.2


def _with_equals(plane: Plane, marks: list[Mark], names: set[str]) -> list[Mark]:
    """Another text between the clue and the board takes the place of the sign."""
    outside: dict[Place, list[Mark]] = {}
    for mark in marks:
        if mark.place.kind == "side":
            outside.setdefault(mark.place, []).append(mark)
    moved: dict[Mark, Mark] = {}
    signs = []
    for side, here in outside.items():
        first = plane.board.outside[side][1][0]
        rim = min(plane.board.sides[first], key=lambda x: math.dist(*map(plane.centre, (x, side))))
        if len(here) == 1 and here[0].name in names:
            signs.append(Mark("text", (rim,), "=", size=1.2))
        elif [(m.kind, m.rank, m.name in names) for m in here] == [("text", 0, 0), ("text", 1, 1)]:
            moved[here[0]] = here[0]._replace(places=(rim,), size=1.2)
            moved[here[1]] = here[1]._replace(rank=0)
    return [moved.get(mark, mark) for mark in marks] + signs


def _upturned(marks: list[Mark], names: set[str]) -> list[Mark]:
    printed = [m for m in marks if m.kind == "text" and m.role == "given"]
    upright = {m.place: m for m in printed if m.name not in names and not m.slot}
    both = {m.place for m in printed if m.name in names and m.place in upright}
    same = {m.place for m in printed if m.name in names and m.place in both and _fits(m, upright)}
    found = []
    for mark in marks:
        if mark.kind != "text" or mark.role != "given" or mark.place.kind != "cell":
            found.append(mark)
        elif mark.name not in names:
            is_one_way = mark.place not in same and not mark.slot
            found.append(mark._replace(underlined=is_one_way and _reads_both_ways(mark.form)))
        elif mark.place not in same:
            central = mark if mark.place in both else mark._replace(slot="", size=1, colour="")
            found.append(central._replace(upturned=True, underlined=_reads_both_ways(mark.form)))
    return found


def _fits(mark: Mark, upright: dict[Place, Mark]) -> bool:
    turned = "".join(_UPSIDE_DOWN.get(digit, " ") for digit in reversed(mark.form))
    return turned == upright[mark.place].form


def _reads_both_ways(text: str) -> bool:
    return all(digit in _UPSIDE_DOWN for digit in text)
