"""A sheet in f-puzzles' form, with drawings for the constraints that SudokuPad does not draw."""

from string import ascii_uppercase

from pzc.formats.fpuzzles import vocabulary as v
from pzc.formats.fpuzzles.extraction import refusal
from pzc.formats.fpuzzles.fields import Cell, Cells, Record
from pzc.formats.fpuzzles.geometry import all_cells, regular_boxes
from pzc.formats.fpuzzles.sheet import Constraint, Sheet

_KEYS = {
    name: key
    for table in (v.SWITCH_KEYS, v.LINE_KEYS, v.CELL_KEYS, v.INDEXER_KEYS, v.SIDE_KEYS)
    for key, name in reversed(table.items())
}
# The name by which setters' programs know each line, and the colour that its sentence speaks of.
_LINES = {
    "slow_thermo": ("Slow Thermometer", "#A8C4F4"),
    "renban": ("Renban", "#D080E8"),
    "whisper": ("German Whispers", "#67F067"),
    "dutch_whisper": ("Dutch Whispers", "#FFB040"),
    "numbered_whisper": ("Whispers", "#30A030"),
    "region_sum": ("Region Sum Line", "#80D4FF"),
    "lockout": ("Lockout", "#6080F0"),
    "entropic": ("Entropic Line", "#FFCCAA"),
    "modular": ("Modular Line", "#60C8C0"),
    "nabner": ("Nabner", "#E4DC70"),
    "double_arrow": ("Double Arrow", "#F090C0"),
    "zipper": ("Zipper Line", "#CFC0F4"),
}
_INDEXERS = {"row_indexer": "#7CC77C", "column_indexer": "#C77C7C", "box_indexer": "#7C7CC7"}
_BLACK, _CLEAR, _YELLOW, _PURPLE = "#000000", "#FFFFFF00", "#FFFFB0", "#E0C0F0"


def document_of(sheet: Sheet) -> Record:
    document = _Document(sheet)
    for constraint in sheet.constraints:
        document.add(constraint)
    document.add_clones()
    cells, size = list(document.grid.values()), sheet.size
    rows = [cells[start : start + size] for start in range(0, size**2, size)]
    title = {key: text for key, text in (("title", sheet.title), ("author", sheet.author)) if text}
    return {"size": size, **title, "grid": rows, **document.switches, **document.lists}


def _names(cells: Cells) -> list[str]:
    return [f"R{r}C{c}" for r, c in cells]


class _Document:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.grid: dict[Cell, Record] = {cell: {} for cell in all_cells(sheet.size)}
        self.switches: dict[str, bool] = {}
        self.lists: dict[str, list[object]] = {}
        if sheet.boxes != regular_boxes(sheet.size):
            boxes = enumerate(sorted(sheet.boxes, key=min))
            numbers = {cell: number for number, box in boxes for cell in box}
            for cell, content in self.grid.items():
                content["region"] = numbers.get(cell)
        if sum(each.name == "split_cage" for each in sheet.constraints) > 1:
            raise refusal("several `split_cage`s: it would not show which pieces belong together")

    def put(self, key: str, **fields: object) -> None:
        item = {name: value for name, value in fields.items() if value != ""}
        self.lists.setdefault(key, []).append(item)

    def add(self, constraint: Constraint) -> None:
        name, cells, value = constraint
        names, key = _names(cells), _KEYS.get(name)
        numbers = value.split(",")
        if name == "number":
            self.grid[cells[0]] |= {"value": int(value), "given": True}
        elif name == "candidates":  # SudokuPad shows only the second
            for field in ("givenPencilMarks", "centerPencilMarks"):
                self.grid[cells[0]][field] = list(map(int, numbers))
        elif name in v.NEGATIVE_KEYS.values():
            self.lists.setdefault("negative", []).append(name.removeprefix("negative_"))
        elif name in v.SWITCHES and key:
            self.switches[key] = True
        elif name in v.LINES:
            self._line(name, cells, value)
        elif name in v.SIDES:
            self._outside(name, cells, value)
        elif name in _INDEXERS and key:
            self.put(key, cells=names)
            tag = name.replace("_", " ").title()
            self.put("cage", cells=names, outlineC=_INDEXERS[name], fromConstraint=tag)
        elif name in v.CELL_MARKS and key:
            self.put(key, cell=names[0])
        elif name in ("cage", "split_cage"):
            self.put("killercage", cells=names, value=value.strip("?"))
            self._paint(cells * (name == "split_cage"), _PURPLE)
        elif name == "root_cage":
            self.put("cage", cells=names, value=f"DR{value}", outlineC="#E03030", fontC=_BLACK)
        elif name == "extra_region":
            self.put("extraregion", cells=names)
        elif name == "dot":
            self.put("difference" if value == "white" else "ratio", cells=names)
        elif name in ("difference", "ratio", "xv"):
            self.put(name, cells=names, value=value)
        elif name == "quad":
            self.put("quadruple", cells=names, values=list(map(int, numbers)))
        elif name == "sign":
            self._text(cells, value, "Greater Than", 0.75, 90 * (cells[0][0] != cells[1][0]))
        elif name != "pill":  # it goes with its arrows
            raise refusal(f"`{name}`")

    def add_clones(self) -> None:
        if len(self.sheet.clones) > len(ascii_uppercase):
            raise refusal("more sets of clones than there are letters")
        for letter, group in zip(ascii_uppercase, sorted(self.sheet.clones, key=min)):
            first, *copies = sorted(group)
            for copy in copies:
                self.put("clone", cells=_names(first), cloneCells=_names(copy))
            for area in sorted(group):
                self._paint(area, _YELLOW)
                for cell in area:
                    self._text((cell,), letter, "Clone", 0.4)

    def _line(self, name: str, cells: Cells, value: str) -> None:
        lines = [_names(cells)]
        if name in ("arrow", "pill_arrow"):
            pills = (each.cells for each in self.sheet.constraints if each.name == "pill")
            bulb = cells[:1] if name == "arrow" else next(p for p in pills if cells[0] in p)
            self.put("arrow", lines=lines, cells=_names(bulb))
            return
        if name in v.WHISPERS:
            step = (self.sheet.size + 1) // 2 - (name == "dutch_whisper")
            self.put("whispers", lines=lines, value=value or str(step))
        else:
            self.put(_KEYS[name], lines=lines)
        if name not in _LINES:
            return
        tag, colour = _LINES[name]
        is_thin = name in ("numbered_whisper", "lockout", "double_arrow")
        width = 0.1 if is_thin else 0.3
        self.put("line", lines=lines, outlineC=colour, width=width, fromConstraint=tag)
        if name == "numbered_whisper":
            self._text(cells[:1], value, tag, 0.4)
        elif name == "slow_thermo":
            self._shape("circle", cells[0], tag, colour, f"{colour}80", 0.8)
        elif is_thin:
            for end in (cells[0], cells[-1]):
                if name == "lockout":
                    self._shape("rectangle", end, tag, colour, "#DCE4FF80", 0.6, angle=45)
                else:
                    self._shape("circle", end, tag, colour, "#FFD8EC80", 0.8)

    def _outside(self, name: str, cells: Cells, value: str) -> None:
        [place] = _names(cells)
        if name == "little_killer":
            total, _, way = value.partition(":")
            (r, c), (down, right) = cells[0], v.STEPS[way]
            ray = ((r + n * down, c + n * right) for n in range(1, self.sheet.size + 1))
            key = next(key for key, each in v.DIRECTIONS.items() if each == way)
            crossed = _names(tuple(filter(self.sheet.holds, ray)))
            self.put("littlekillersum", cell=place, cells=crossed, direction=key, value=total)
            return
        self.put(_KEYS[name], cell=place, value=value)
        if name != "sandwich":
            kind, tag = ("circle", "X Sum") if name == "x_sum" else ("rectangle", "Skyscraper")
            self._shape(kind, cells[0], tag, _BLACK, _CLEAR, 0.8)
            self._text(cells, value, tag, 0.8)

    def _paint(self, cells: Cells, colour: str) -> None:
        for cell in cells:
            if self.grid[cell].setdefault("c", colour) != colour:
                raise refusal("a cell that is both in a `clone` and in a `split_cage`")

    def _text(self, cells: Cells, text: str, tag: str, size: float, angle: int = 0) -> None:
        look = {"fontC": _BLACK, "size": size, "angle": angle}
        self.put("text", cells=_names(cells), value=text, fromConstraint=tag, **look)

    def _shape(
        self, kind: str, cell: Cell, tag: str, rim: str, fill: str, size: float, angle: int = 0
    ) -> None:
        look = {"outlineC": rim, "baseC": fill, "width": size, "height": size, "angle": angle}
        self.put(kind, cells=_names((cell,)), fromConstraint=tag, **look)
