"""Reads what stands under the board: lines such as `stars: 2`, and banks of shapes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pzc.compiler.data.reader import printed_targets
from pzc.compiler.data.spelling import shape_picture
from pzc.compiler.model.genre import Genre
from pzc.compiler.model.styles import COLOURS
from pzc.compiler.model.traversal import components
from pzc.compiler.model.values import Place
from pzc.formats.penpa.legends import line_names, plain
from pzc.formats.penpa.reading.placement import Placement
from pzc.formats.penpa.reading.points import Point, Points
from pzc.formats.penpa.reading.unpacking import Layer
from pzc.pictures.marks import Caption

_LONG_TEXT = "8"
_THIN = 80
_KEY = re.compile(rf"({'|'.join(COLOURS)}|plain|#\w+) ([a-z]+s|text)|marked (\w+)|as listed")


class Legend(NamedTuple):
    entries: list[tuple[str, str]]  # a name, and its data as .pz text
    keys: list[Caption]  # the colour or letter of each name that would look like another
    derived: list[tuple[str, str]]  # what the genre works out, and so is no data
    rest: Layer  # without the legend

    def of(self, grid: str) -> "Legend":
        """The lines of one grid, by their names there."""
        entries, derived = (
            [(name.rpartition(".")[2], x) for name, x in lines if name.rpartition(".")[0] == grid]
            for lines in (self.entries, self.derived)
        )
        own = (key for key in self.keys if key.name.rpartition(".")[0] == grid)
        keys = [key._replace(name=key.name.rpartition(".")[2]) for key in own]
        return Legend(entries, keys, derived, self.rest)


def read_legend(layer: Layer, points: Points, placement: Placement, genre: Genre) -> Legend:
    """A line starts with a name or its label and a colon, and may run on in the rows below."""
    tables = {name: dict(x) if isinstance(x, dict) else x for name, x in layer.tables.items()}
    bottom = max(y for _, y in placement.cells)
    parts = {"": genre} | {f"{name}.": grid for name, grid in genre.grids.items()}
    targets = {prefix + name for prefix, x in parts.items() for name in printed_targets(x)}
    others = {prefix + name for prefix, x in parts.items() for name in (*x.defs, "outwards")}
    others |= {"board"} if genre.grids else set()
    names = {plain(name): name for name in sorted(others | targets)}
    for prefix, part in parts.items():
        names |= {plain(prefix + words): prefix + x for x, words in line_names(part).items()}
    lines: dict[int, list[str]] = {}
    top = last = 0
    for point, key, entry in _below(tables.get("number"), points, bottom):
        if not (isinstance(entry, list) and entry[2:] == [_LONG_TEXT] and type(entry[0]) is str):
            continue
        label, colon, text = entry[0].partition(":")
        if colon and (name := names.get(plain(label))):
            lines[top := point.spot[1]] = [name, text.strip()]
        elif lines and point.spot[1] == last + 4:
            lines[top][1] += " " * (not lines[top][1].endswith("-")) + entry[0]
        else:
            continue
        last = point.spot[1]
        del tables["number"][key]
    if banks := [top for top, (_, text) in lines.items() if not text]:
        for top, picture in _shapes(tables, points, placement, min(banks)):
            line = lines[max(y for y in banks if y < top)]
            line[1] += "," * bool(line[1]) + picture
    legend = Legend([], [], [], Layer(tables, layer.colours))
    for name, text in lines.values():
        if key_line := _KEY.fullmatch(text):
            colour = key_line[1] if key_line[1] in COLOURS else ""
            legend.keys.append(Caption(name, text, colour=colour, tag=key_line[3] or ""))
        else:
            (legend.entries if name in targets else legend.derived).append((name, text))
    return legend


def _below(table: object, points: Points, top: int) -> list[tuple[Point, str, object]]:
    entries = table.items() if isinstance(table, dict) else ()
    found = ((points.at(key.removesuffix("E").partition(",")[0]), key, x) for key, x in entries)
    return sorted((x for x in found if x[0].spot[1] > top), key=lambda x: x[0].spot[::-1])


def _shapes(
    tables: dict[str, dict[str, object]], points: Points, placement: Placement, top: int
) -> Iterator[tuple[int, str]]:
    """Takes out the shaded pieces under a line, and gives the top and the picture of each."""
    cells = {}
    for point, key, _ in _below(tables.get("surface"), points, top) * (points.kind == "square"):
        cells[point.spot[0] // 4, point.spot[1] // 4] = tables["surface"].pop(key)
    for _, key, style in _below(tables.get("lineE"), points, top):
        if style == _THIN:
            del tables["lineE"][key]
    table = {
        (x, y): [c for c in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)) if c in cells]
        for x, y in cells
    }
    for piece in components(list(table), table.__getitem__):
        shape = placement.board.shape(frozenset(Place(y, x) for x, y in piece), "shifts")
        yield 4 * min(y for _, y in piece), shape_picture(placement.board, shape)
