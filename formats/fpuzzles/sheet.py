"""What a link holds, whatever its form: constraints, and drawings that have no meaning yet."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pzc.formats.fpuzzles import vocabulary as v
from pzc.formats.fpuzzles.fields import MOST_ITEMS, Cell, Cells, damaged, is_number
from pzc.formats.fpuzzles.geometry import Boxes, all_cells, cell_name, is_block, pieces
from pzc.grammar.diagnostics import error

_NOTE = re.compile(r"([A-Za-z]+): *(.*)", re.DOTALL)
_IDLE_NOTES = re.compile(r"source|msg\w*|customstyle|norowcol")
_DOTS = {("difference", "1"): "white", ("ratio", "2"): "black"}
_MOST_CELLS = 50_000


class Constraint(NamedTuple):
    """An item of an entry. An edge or vertex is told by its cells, and a side by a cell outside."""

    name: str
    cells: Cells = ()
    value: str = ""  # as it is typed in a .pz file


class Mark(NamedTuple):
    """A drawing. `cells` are those that it runs through or touches; none if it is off the grid."""

    kind: str
    cells: Cells = ()
    colour: str = ""
    text: str = ""
    tag: str = ""  # the constraint for which a program says that it drew this
    angle: float = 0  # clockwise, in degrees


@dataclass
class Sheet:
    size: int
    boxes: Boxes
    title: str = ""
    author: str = ""
    rules: str = ""
    solution: dict[Cell, int] = field(default_factory=dict)
    constraints: dict[Constraint, None] = field(default_factory=dict)
    clones: list[set[Cells]] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    _amount: int = 0

    @property
    def names(self) -> set[str]:
        return {each.name for each in self.constraints} | ({"clone"} if self.clones else set())

    def holds(self, cell: Cell) -> bool:
        return 1 <= min(cell) <= max(cell) <= self.size

    def add(self, name: str, cells: Iterable[Cell] = (), value: object = "") -> None:
        """Adds a constraint, in the plainest of the ways in which it can be said."""
        own, word = tuple(cells), str(value)
        self._count(own)
        self._check_place(name, own)
        if name in v.AREAS | v.EDGES | {"quad"}:
            own = tuple(sorted(set(own)))
        if name in ("cage", "split_cage"):
            name = "cage" if len(pieces(own)) == 1 else "split_cage"
        elif (name, word) in _DOTS:
            name, word = "dot", _DOTS[name, word]
        elif name == "numbered_whisper" and is_number(word):
            usual = {0: "whisper", 1: "dutch_whisper"}.get((self.size + 1) // 2 - int(word))
            name, word = (usual, "") if usual else (name, word)
        if name in v.LINES and len(own) < (3 if name == "between" else 2):
            self.warnings.append(f"the `{name}` at {cell_name(own[0])} is too short to matter")
        else:
            self.constraints[Constraint(name, own, word)] = None

    def add_clones(self, areas: Iterable[Cells]) -> None:
        group = {tuple(sorted(area)) for area in areas}
        for area in group:
            self._count(area)
            self._check_place("clone", area)
        joined = group.union(*(other for other in self.clones if other & group))
        if len(joined) > 1:
            self.clones = [*(other for other in self.clones if not other & group), joined]

    def draw(self, mark: Mark) -> None:
        self._count(mark.cells)
        self.marks.append(mark)
        if len(self.marks) > MOST_ITEMS:
            raise error("E0604", f"this link has more than {MOST_ITEMS} drawings")

    def pin(self, digits: list[str]) -> None:
        """Takes the embedded solution, row by row."""
        if all(digit in ("", ".", "0", "?") for digit in digits):
            return
        allowed = set(map(str, range(1, self.size + 1)))
        if len(digits) != self.size**2:
            raise damaged(f"its solution has {len(digits)} cells, not {self.size**2}")
        if allowed.issuperset(digits):
            self.solution = dict(zip(all_cells(self.size), map(int, digits)))
        elif (allowed | {"", ".", "?"}).issuperset(digits):
            self.warnings.append("the link's solution has gaps, so it is not pinned")
        else:
            raise error("E0650", f"the link's solution has more than the numbers 1 to {self.size}")

    def take_note(self, note: str) -> bool:
        """Reads a note such as `title: ...`, which SudokuPad keeps in a cage. False if no note."""
        found = _NOTE.fullmatch(note)
        if not found:
            return False
        name, body = found[1].lower(), found[2]
        if name == "title":
            self.title = body
        elif name == "author":
            self.author = body
        elif name == "rules":
            self.rules += f"\n{body}"
        elif name == "solution":
            self.pin([digit.strip() for digit in body.split(",")] if "," in body else list(body))
        elif name in v.SWITCH_KEYS:
            if body.lower() != "false":
                self.add(v.SWITCH_KEYS[name])
        elif name in ("fogofwar", "foglight"):
            self.lift_fog()
        elif name == "norowcol" and body.lower() != "false":
            raise error("E0652", "this puzzle is no Sudoku: its rows and columns may repeat")
        elif not _IDLE_NOTES.fullmatch(name):
            self.draw(Mark(name, text=body))
        return True

    def lift_fog(self) -> None:
        self.warnings.append("the fog is left out: the puzzle is read with every clue in sight")

    def _count(self, cells: Cells) -> None:
        self._amount += 1 + len(cells)
        if self._amount > _MOST_CELLS:
            raise error("E0604", f"the marks of this link cover more than {_MOST_CELLS} cells")

    def _check_place(self, name: str, cells: Cells) -> None:
        if name in v.SIDES:
            fits = len(cells) == 1 and self.is_side(cells[0], corner=name == "little_killer")
        elif name in v.EDGES or name == "quad":
            fits = is_block(cells, 4 if name == "quad" else 2) and all(map(self.holds, cells))
        else:
            fits = name in v.SWITCHES or (bool(cells) and all(map(self.holds, cells)))
        if not fits:
            place = " ".join(map(cell_name, cells[:9])) or "no cell"
            raise error("E0650", f"this link has a `{name}` where none can stand: at {place}")

    def is_side(self, cell: Cell, corner: bool = False) -> bool:
        beyond = sum(each in (0, self.size + 1) for each in cell)
        return 0 <= min(cell) <= max(cell) <= self.size + 1 and 1 <= beyond <= 1 + corner


def colour_word(colour: str) -> str:
    """Such as `cfcfcf`, for `#CFCFCF`. Empty for one that cannot be seen."""
    word = re.sub(r"[^a-z0-9]", "", colour.lower())[:20]
    if re.fullmatch(r"[0-9a-f]{3,4}", word):
        word = "".join(2 * digit for digit in word)
    if re.fullmatch(r"[0-9a-f]{6}00|none|transparent", word):
        return ""
    return {"white": "ffffff", "black": "000000"}.get(word, re.sub(r"^(\w{6})ff$", r"\1", word))
