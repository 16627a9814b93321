"""Finds the drawings that only show a constraint which the link already holds."""

from pzc.formats.fpuzzles import vocabulary as v
from pzc.formats.fpuzzles.fields import Cell, Cells
from pzc.formats.fpuzzles.geometry import is_block, steps_of
from pzc.formats.fpuzzles.sheet import Constraint, Mark, Sheet

_BULBS = {"thermo", "slow_thermo", "arrow"}
_TWO_BULBS = {"between", "lockout", "double_arrow"}
_TIPS = {">": 0, "v": 90, "∨": 90, "<": 180, "^": 270, "∧": 270}  # clockwise from the east
_TAGS = {
    **v.LINE_KEYS,
    **v.INDEXER_KEYS,
    "entropic": "entropic",
    "greaterthan": "sign",
}


def tagged_meaning(mark: Mark) -> str:
    """The entry that a program has named as the cause of a line, a cage or a sign."""
    name = _TAGS.get(mark.tag.lower().replace(" ", ""), "")
    kind = "line" if name in v.LINES else "text" if name == "sign" else "cage"
    return name if mark.kind == kind else ""


def sign_of(mark: Mark) -> str:
    """`<` or `>` as it reads rightwards or downwards. Empty unless it points across an edge."""
    if mark.text not in _TIPS or not is_block(mark.cells, 2):
        return ""
    along = 0 if mark.cells[0][0] == mark.cells[1][0] else 90
    return {0.0: ">", 180.0: "<"}.get((_TIPS[mark.text] + mark.angle - along) % 360, "")


def unexplained(sheet: Sheet, marks: list[Mark]) -> list[Mark]:
    shadows = _Shadows(sheet)
    painted: dict[str, set[Cell]] = {}
    for mark in marks:
        if mark.kind == "colour":
            painted.setdefault(mark.colour, set()).update(mark.cells)
    colours = {colour for colour, cells in painted.items() if shadows.fill(cells)}
    return [
        mark
        for mark in marks
        if not (mark.cells and mark.kind == "colour" and mark.colour in colours)
        and not shadows.has(mark)
    ]


class _Shadows:
    def __init__(self, sheet: Sheet) -> None:
        clones = [Constraint("clone", area) for group in sheet.clones for area in group]
        held = [each for each in (*sheet.constraints, *clones) if each.name != "number"]
        span = range(1, sheet.size + 1)
        diagonals = {
            "falling_diagonal": tuple((n, n) for n in span),
            "rising_diagonal": tuple((n, sheet.size + 1 - n) for n in span),
        }
        self.names = sheet.names
        self.held = {x._replace(cells=diagonals.get(x.name, x.cells)) for x in held}
        self.areas = {frozenset(each.cells) for each in self.held} | sheet.boxes
        self.touched = {cell for each in self.held for cell in each.cells}
        self.steps: dict[str, set[frozenset[Cell]]] = {"": set()}
        self.spots: set[tuple[Cells, str]] = set()  # with their text
        for name, cells, value in self.held:
            if name in v.LINES or name in diagonals:
                for key in ("", "whisper" if name in v.WHISPERS else name):
                    self.steps.setdefault(key, set()).update(steps_of(cells))
                count = 2 if name in _TWO_BULBS else int(name in _BULBS)
                self.spots.update(((end,), "") for end in (cells[0], cells[-1])[:count])
            else:
                shown = "" if name == "dot" else value.partition(":")[0].replace(",", "")
                self.spots.add((cells, shown))

    def fill(self, cells: set[Cell]) -> bool:
        """Whether these cells are just those of some constraints or boxes."""
        return cells == set().union(*(area for area in self.areas if area <= cells))

    def has(self, mark: Mark) -> bool:
        meaning = tagged_meaning(mark)
        if mark.kind == "diagonal":
            return mark.text in self.names
        if not mark.cells or mark.kind == "colour":
            return False
        if mark.kind == "line":
            key = "whisper" if meaning in v.WHISPERS else meaning
            is_known = mark.tag in ("", "?") or bool(meaning)
            if len(mark.cells) == 1:
                return bool(mark.tag)
            return is_known and steps_of(mark.cells) <= self.steps.get(key, set())
        if sign := sign_of(mark):
            rising = mark.cells if sign == "<" else mark.cells[::-1]
            return bool({("sign", mark.cells, sign), ("thermo", rising, "")} & self.held)
        if meaning:
            return all((meaning, (cell,), "") in self.held for cell in mark.cells)
        if mark.tag and mark.kind != "cage":  # a part of the picture of a constraint
            return self.touched.issuperset(mark.cells)
        if mark.kind == "cage" and not mark.text:
            return self.fill(set(mark.cells))
        is_shape = mark.kind in ("circle", "rectangle", "text", "cage", "pill")
        return is_shape and (tuple(sorted(mark.cells)), mark.text) in self.spots
