"""Parts a sheet into linked grids. They stand side by side, each under its name."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pzc.compiler.model.boards import make_board
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Genre
from pzc.formats.penpa.reading.legend import Legend
from pzc.formats.penpa.reading.placement import Placement
from pzc.formats.penpa.reading.points import Points
from pzc.formats.penpa.reading.unpacking import Layer, typed, unsupported

_ADVICE = "draw the grids side by side, with each one's name above its first column"


def take_grids(
    layer: Layer, points: Points, sheet: Placement, genre: Genre
) -> dict[str, Placement]:
    """From left to right, and takes their names out of the layer. The host's own board is ""."""
    names = {genre.name: ""} | {name: name for name in genre.grids}
    top, table = min(y for _, y in sheet.cells), layer.tables.get("number")
    heads = []
    for key, entry in list(table.items()) if isinstance(table, dict) else ():
        x, y = points.at(key.removesuffix("E").partition(",")[0]).spot
        if y < top and isinstance(entry, list) and entry[2:] == ["8"] and str(entry[0]) in names:
            heads.append((x, names[str(entry[0])]))
            del layer.tables["number"][key]
    heads.sort()
    for name in names.values():
        count = sum(own == name for _, own in heads)
        if count > 1 or (name and not count):
            many = "more than one grid" if count else "no grid"
            raise unsupported(f"{many} under the name `{name or genre.name}`", _ADVICE)
    columns, found = {x for x, _ in sheet.cells}, dict[str, Placement]()
    for (left, name), (right, _) in pairwise([*heads, (max(columns) + 1, "")]):
        if left not in columns or left - 4 in columns or (not found and left > min(columns)):
            raise unsupported(f"the name `{name or genre.name}` out of place", _ADVICE)
        own = [x for x in columns if left <= x < right]
        if max(own) - left != 4 * (len(own) - 1):
            raise unsupported(f"two boards under the name `{name or genre.name}`", _ADVICE)
        found[name] = Placement(sheet.kind, [x for x in sheet.cells if left <= x[0] < right])
    return found


def host_board(grids: dict[str, Placement], legend: Legend) -> Board:
    """A board with nothing on it is not drawn. A line such as `board: as West` then tells it."""
    if "" in grids or not (text := dict(legend.derived).get("board")):
        return grids[""].board if "" in grids else make_board("square", 0, 0)
    if (name := text.removeprefix("as ")) not in grids:
        raise unsupported("a line `board:` that names none of its grids")
    return grids[name].board


def shares(
    layer: Layer, points: Points, grids: Sequence[Placement], printed: Layer | None = None
) -> list[Layer]:
    """Each grid's part of the layer. One clear strip must part the marks of two neighbours."""
    layers = [layer, printed] if printed else [layer]
    used = {x for each in layers for _, _, x in _entries(each, points)}
    cuts = []
    for one, two in pairwise(grids):
        gap = range(max(x for x, _ in one.cells) + 4, min(x for x, _ in two.cells), 4)
        clear = [x for x in gap if x not in used]
        if not clear or clear[-1] - clear[0] != 4 * (len(clear) - 1):
            advice = "put each clue next to its grid, and leave an empty column between two grids"
            raise unsupported("a mark between two grids that may belong to either", advice)
        cuts.append(clear[0])
    found = [Layer({}, layer.colours) for _ in grids]
    for name, key, x in _entries(layer, points):
        table, own = layer.tables[name], found[bisect(cuts, x)].tables
        if isinstance(table, dict):
            own.setdefault(name, {})[key] = table[key]
        else:  # a figure keeps its position, by which its colour is found
            if name not in own:
                own[name] = [[]] * len(table)
            own[name][key] = table[key]
    return found


def _entries(layer: Layer, points: Points) -> Iterator[tuple[str, str | int, int]]:
    """The table and key of each mark, and how far across it starts."""
    for name, table in layer.tables.items():
        if isinstance(table, list):
            for i, figure in enumerate(table):
                if figure != []:
                    yield name, i, points.at(typed(figure, list, "figures")[0]).spot[0]
        else:
            for key in typed(table, dict, "drawing"):
                yield name, key, points.at(key.removesuffix("E").partition(",")[0]).spot[0]
