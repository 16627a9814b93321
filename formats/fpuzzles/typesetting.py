"""Makes a puzzle of a sheet, by way of .pz entries, so that it is checked as a typed one is."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from string import ascii_uppercase

from pzc.compiler.data import read_puzzle
from pzc.compiler.model.genre import Contest, Draft, Entry, Puzzle
from pzc.formats.fpuzzles import vocabulary as v
from pzc.formats.fpuzzles.fields import Cell
from pzc.formats.fpuzzles.geometry import all_cells, cell_name, pieces, regular_boxes
from pzc.formats.fpuzzles.sheet import Constraint, Sheet
from pzc.grammar.source import Source, Span

_Line = tuple[str, str]  # an entry's name and body


def puzzle_of(sheet: Sheet) -> Puzzle:
    printed = [("board", f"{sheet.size}x{sheet.size}"), *_boxes(sheet), *_constraints(sheet)]
    pinned = [("digit", f"{cell_name(cell)} {digit}") for cell, digit in sheet.solution.items()]
    entries = list(_entries([*printed, *pinned]))
    own, solution = tuple(entries[: len(printed)]), tuple(entries[len(printed) :])
    title, contest = _tidy(sheet.title), Contest(_tidy(sheet.author))
    draft = Draft(title, v.link_genre(), own, solution or None, {}, entries[0].span, contest)
    return replace(read_puzzle(draft), warnings=tuple(dict.fromkeys(sheet.warnings)))


def _tidy(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text[:200]).split())


def _entries(lines: list[_Line]) -> Iterator[Entry]:
    texts = [f"{name}: {body}\n" for name, body in lines]
    source, start = Source("<link, as .pz>", "".join(texts)), 0
    for (name, _), text in zip(lines, texts):
        colon, end = start + len(name), start + len(text)
        yield Entry(name, "", Span(source, start, colon), Span(source, colon + 1, end - 1))
        start = end


def _label(index: int) -> str:
    return (_label(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


def _boxes(sheet: Sheet) -> Iterator[_Line]:
    size, boxes = sheet.size, sheet.boxes
    if boxes == regular_boxes(size):
        return
    heights = (h for h in range(2, size) if size % h == 0 and boxes == regular_boxes(size, h))
    labels = {cell: _label(n) for n, box in enumerate(sorted(boxes, key=min)) for cell in box}
    if not boxes:
        yield "boxless", "true"
    elif height := next(heights, 0):
        yield "box_height", str(height)
    elif len(labels) == size**2 and all(len(pieces(box)) == 1 for box in boxes):
        cells = all_cells(size)
        rows = (cells[start : start + size] for start in range(0, size**2, size))
        yield "rooms", "".join("\n    | " + " ".join(labels[c] for c in row) for row in rows)
    else:
        yield from (("box_label", f"{cell_name(c)} {labels[c]}") for c in sorted(labels))


def _constraints(sheet: Sheet) -> Iterator[_Line]:
    for each in sheet.constraints:
        if each.value == "white" and each._replace(value="black") in sheet.constraints:
            each = Constraint("difference", each.cells, "1")  # an edge holds only one `dot`
        name, key = _key(each, sheet)
        yield name, f"{key} {each.value}".rstrip()
    for index, group in enumerate(sorted(sheet.clones, key=min)):
        yield from (("clone", f"{_figure(area)} {_label(index)}") for area in sorted(group))


def _key(constraint: Constraint, sheet: Sheet) -> _Line:
    name, cells, _ = constraint
    if name in v.SWITCHES:
        return name, "true"
    if name in v.LINES | v.AREAS | {"pill"}:
        return name, _figure(cells)
    if name == "quad":
        return name, f"{cell_name(cells[0])}.se"
    if name not in v.SIDES:
        return name, "/".join(map(cell_name, cells))
    [(r, c)], size = cells, sheet.size
    if not sheet.is_side((r, c)):
        corner = cell_name((size if r else 1, size if c else 1))
        return "corner_killer", f"{corner}.{'s' if r else 'n'}{'e' if c else 'w'}"
    if 1 <= c <= size:
        return name, f"{'bottom' if r else 'top'} {c}"
    return name, f"{'right' if c else 'left'} {r}"


def _figure(cells: Iterable[Cell]) -> str:
    return f"[{' '.join(map(cell_name, cells))}]"
