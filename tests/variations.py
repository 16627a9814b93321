"""Puzzles that differ from a given one in a single entry, and how far their pictures differ."""

import io
import re
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.values import UNKNOWN, Bag, Drawing, Partition, Place, Shape, ordered
from pzc.pictures.contents import Contents, parts
from pzc.pictures.layout.metrics import UNIT
from pzc.pictures.marks import Scene
from pzc.pictures.panels import draw_panel
from pzc.pictures.svg import render_scene

# A pixel counts if one channel changes by this much: the palest fill, #ddd, changes by 34.
CONTRAST = 32
# At 40 pixels to a cell. The smallest real mark, an I in a cell's corner, has 22.
ENOUGH_PIXELS = 15
GONE = object()
_SIZE = re.compile(r'width="(\d+)" height="(\d+)" viewBox="[^"]*"')


class Variation(NamedTuple):
    grid: str
    name: str
    what: str
    kind: tuple  # variations of one kind are drawn by the same code, among the same neighbours
    data: Any


def variations(puzzle):
    """Each entry taken out, and each value changed."""
    for prefix, part in parts(puzzle):
        here = {}
        for name, value in part.data.items():
            for key in value if isinstance(value, dict | frozenset) else ():
                here.setdefault(_place(key), []).append(name)
        for name, value in part.data.items():
            for what, key, old, data in _edits(part, name, value):
                kind = (name, what, _sort(key), _sort(old), *here.get(_place(key), ()))
                yield Variation(prefix[:-1], name, f"{what} {key} {old}", kind, data)


def _place(key):
    return key[0] if type(key) is tuple and key and isinstance(key[0], Place) else key


def _sort(value):
    if isinstance(value, Place):
        return value.kind
    if type(value) is tuple:
        return tuple(dict.fromkeys(map(_sort, value)))
    return value if value is None or value is UNKNOWN or type(value) is bool else type(value)


def _edits(part, name, value):
    item = part.genre.layers.get(name) or part.genre.clues[name]
    if isinstance(value, dict):
        for key in ordered(value):
            old = value[key]
            yield "remove", key, old, {k: x for k, x in value.items() if k != key}
            for what, new in _changes(old, value.values(), name in part.genre.clues):
                yield what, key, old, value | {key: new}
    elif isinstance(value, Partition):
        home = {cell: room for room in value.parts for cell in room}
        pairs = {(home.get(a), home.get(b)): (a, b) for a, b in part.board.adjacent}
        for (one, two), cells in pairs.items():
            if one and two and one != two:
                others = [room for room in value.parts if room not in (one, two)]
                yield "merge", cells, None, Partition.of([*others, one | two])
    elif isinstance(value, Drawing):
        for link in sorted(value.links):
            yield "remove", link, None, Drawing(value.links - {link})
    elif isinstance(value, frozenset):
        for key in ordered(value):
            yield "remove", key, True, value - {key}
    elif isinstance(value, Bag) or type(value) is tuple:
        items = value.items if isinstance(value, Bag) else value
        for i, old in enumerate(items):
            rest = items[:i] + items[i + 1 :]
            yield "remove", None, old, Bag(rest) if isinstance(value, Bag) else rest
    else:
        if item.default is not None or item.type.optional:
            yield "remove", None, value, GONE
        for what, new in _changes(value, (), False):
            yield what, None, value, new


def _changes(old, others, is_clue):
    if type(old) is int:
        yield "change", old + 1
    elif type(old) is bool:
        yield "change", not old
    elif isinstance(old, Place | Shape | Bag | str | tuple | frozenset):
        swaps = [x for x in ordered(set(others)) if x != old]
        yield from (("change", x) for x in swaps[:1])
    if is_clue and old is not UNKNOWN:
        yield "mask", UNKNOWN


def applied(puzzle, variation):
    part = puzzle.grids[variation.grid] if variation.grid else puzzle
    data = part.data | {variation.name: variation.data}
    part = replace(part, data={name: x for name, x in data.items() if x is not GONE})
    return replace(puzzle, grids=puzzle.grids | {variation.grid: part}) if variation.grid else part


def is_default(puzzle, variation):
    """Whether the entry only repeats its default, so that the puzzle is the same without it."""
    part = puzzle.grids[variation.grid] if variation.grid else puzzle
    layer = part.genre.layers.get(variation.name)
    if layer is None or layer.default is None:
        return False
    name = ".".join(filter(None, (variation.grid, variation.name)))
    one, two = (Evaluation(x, {}).given(name) for x in (puzzle, applied(puzzle, variation)))
    return one == two


class Picture:
    """One grid alone, since drawing a whole linked puzzle for each entry is slow."""

    def __init__(self, puzzle, grid=""):
        prefix, part = (f"{grid}.", puzzle.grids[grid]) if grid else ("", puzzle)
        self.panel = draw_panel(Contents(puzzle, None, False), prefix, part)
        self.svg = render_scene(Scene("", [[self.panel]]))

    def visibly_differs(self, other):
        """Looks first in a window round a mark that only one of them has, which is quicker."""
        changed = set(self.panel.marks) ^ set(other.panel.marks)
        offsets = [re.findall(r"translate\((\S+) (\S+)\)", x.svg) for x in (self, other)]
        if changed and offsets[0] == offsets[1]:
            left, top = map(int, offsets[0][bool(self.panel.heading)])
            x, y = self.panel.board.position(min(mark.place for mark in changed))
            window = (round(left + UNIT * (x - 1)), round(top + UNIT * (y - 1)), 2 * UNIT, 2 * UNIT)
            if _changed_pixels(self.svg, other.svg, window) >= ENOUGH_PIXELS:
                return True
        sizes = (map(int, _SIZE.search(x.svg).groups()) for x in (self, other))
        page = (0, 0, *map(max, *sizes))
        return _changed_pixels(self.svg, other.svg, page) >= ENOUGH_PIXELS


def _changed_pixels(one, two, box):
    from PIL import ImageChops

    red, green, blue = ImageChops.difference(_pixels(one, box), _pixels(two, box)).split()
    return sum(ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()[CONTRAST:])


@lru_cache(maxsize=8)
def _pixels(svg, box):
    import resvg_py
    from PIL import Image

    view = f'width="{box[2]}" height="{box[3]}" viewBox="{" ".join(map(str, box))}"'
    png = resvg_py.svg_to_bytes(svg_string=_SIZE.sub(view, svg, count=1), background="#fff")
    return Image.open(io.BytesIO(png)).convert("RGB")
