"""Puts cages and lines together, from the short strokes in which Penpa+ keeps them."""

from collections import Counter
from collections.abc import Iterator

from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.traversal import components
from pzc.compiler.model.values import Place
from pzc.formats.penpa.reading.placement import STEPS, Placement
from pzc.formats.penpa.reading.points import Point, Spot
from pzc.pictures.figures import areas_within
from pzc.pictures.marks import Mark

Stroke = tuple[Point, Point, Mark]
# The side of a cell along which a stroke runs, by the corners at its ends.
_SIDES = {
    "square": {"ne nw": "n", "ne se": "e", "se sw": "s", "nw sw": "w"},
    "hex": {"n ne": "ne", "ne se": "e", "s se": "se", "s sw": "sw", "nw sw": "w", "n nw": "nw"},
}


def cages_in(placement: Placement, strokes: list[Stroke]) -> tuple[list[Mark], list[Point]]:
    """The cages that are closed, and a point of each stroke that belongs to none."""
    steps, walls = STEPS[placement.kind], dict[tuple[Spot, Spot], Mark]()
    cells = {spot: placement.places[spot] for spot in placement.cells}
    for start, end, mark in strokes:
        found, (x, y) = placement.locate(start), start.spot
        way = _SIDES[placement.kind].get(" ".join(sorted((start.slot, end.slot))))
        if found and not found[1] and start.kind == "cell":
            cells[start.spot] = found[0]  # a cage may take in an outside clue
            if way and start.spot == end.spot:
                walls[start.spot, (x + steps[way][0], y + steps[way][1])] = mark
    if not walls:
        return [], [start for start, _, _ in strokes]
    beyond = {(x, y): [(x + across, y + down) for across, down in steps.values()] for x, y in cells}
    table = {
        cell: [x for x in near if x in beyond and not {(cell, x), (x, cell)} & walls.keys()]
        for cell, near in beyond.items()
    }
    cages, caged = [], set[Spot]()
    for area in map(set, components(sorted(cells, key=cells.__getitem__), table.__getitem__)):
        outline = [(cell, x) for cell in sorted(area) for x in beyond[cell] if x not in area]
        if all(side in walls for side in outline):
            cages.append(walls[outline[0]]._replace(places=tuple(sorted(cells[x] for x in area))))
            caged |= area
    return cages, [start for start, _, _ in strokes if start.spot not in caged]


def caged_areas(board: Board, marks: list[Mark], form: str) -> tuple[list[Mark], list[Place]]:
    """The drawing with a cage in place of the borders of each area, but for the largest.

    Also gives a cell of each caged area that may as well be a gap among the figures.
    """
    walls = {mark.place for mark in marks if mark.kind == "border" and mark.form == form}
    *areas, ground = sorted(areas_within(board, board.cells, walls), key=len)
    sides = Counter((area, edge) for area in areas for cell in area for edge in board.sides[cell])
    outlines = walls & {edge for (_, edge), count in sides.items() if count == 1}
    rest = [mark for mark in marks if mark.kind != "border" or mark.place not in outlines]
    beside = [board.cells_at_edge[edge] for cell in ground for edge in board.sides[cell]]
    is_enclosed = all(len(cells) > 1 for cells in beside)
    near = {cell for cells in beside for cell in cells}
    doubts = [min(x) for x in areas if is_enclosed or len(x) == len(ground) or near.isdisjoint(x)]
    line = "solid" if form == "thick" else form
    return rest + [Mark("cage", tuple(sorted(area)), line) for area in areas], doubts


def lines_in(marks: list[Mark]) -> list[Mark]:
    """Joins the links of one colour into paths. Where they branch, they stay links."""
    links: dict[str, list[Mark]] = {}
    rest: list[Mark] = []
    for mark in marks:
        is_plain = mark.kind == "link" and mark.form == "line"
        (links.setdefault(mark.colour, []) if is_plain else rest).append(mark)
    return rest + [line for alike in links.values() for line in _joined(alike)]


def _joined(links: list[Mark]) -> Iterator[Mark]:
    table: dict[Place, list[Place]] = {}
    for a, b in sorted(link.places for link in links):
        table.setdefault(a, []).append(b)
        table.setdefault(b, []).append(a)
    for places in components(sorted(table), table.__getitem__):
        if any(len(table[place]) > 2 for place in places):
            pairs = ((a, b) for a in sorted(places) for b in table[a] if a < b)
            yield from (links[0]._replace(places=pair) for pair in pairs)
            continue
        path = [min(places, key=lambda place: (len(table[place]), place))]
        for _ in range(sum(len(table[place]) for place in places) // 2):
            path.append(next(x for x in table[path[-1]] if x not in path[-2:-1]))
        yield links[0]._replace(kind="path", places=tuple(path))
