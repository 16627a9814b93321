"""Puts cages and lines together, from the short strokes in which Penpa+ keeps them."""

from collections.abc import Iterator

from pzc.compiler.model.traversal import components
from pzc.compiler.model.values import Place
from pzc.formats.penpa.reading.placement import Placement
from pzc.formats.penpa.reading.points import Point
from pzc.pictures.marks import Mark

Stroke = tuple[Point, Point, Mark]
# The side of a cell along which a stroke runs, by the corners at its ends.
_SIDES = {
    "square": {"ne nw": "n", "ne se": "e", "se sw": "s", "nw sw": "w"},
    "hex": {"n ne": "ne", "ne se": "e", "s se": "se", "s sw": "sw", "nw sw": "w", "n nw": "nw"},
}


def cages_in(placement: Placement, strokes: list[Stroke]) -> tuple[list[Mark], list[Point]]:
    """The cages that are closed, and a point of each stroke that belongs to none."""
    board, walls = placement.board, dict[tuple[Place, Place | None], Mark]()
    for start, end, mark in strokes:
        cell = placement.places.get(start.spot)
        way = _SIDES[placement.kind].get(" ".join(sorted((start.slot, end.slot))))
        if cell and way and start.spot == end.spot:
            walls[cell, board.advance(cell, way)] = mark
    if not walls:
        return [], [start for start, _, _ in strokes]
    beyond = {c: [board.advance(c, way) for way in board.directions] for c in board.cells}
    table = {
        cell: [x for x in near if x and x in beyond and not {(cell, x), (x, cell)} & walls.keys()]
        for cell, near in beyond.items()
    }
    cages = []
    for area in map(set, components(board.cells, table.__getitem__)):
        outline = [(cell, x) for cell in sorted(area) for x in beyond[cell] if x not in area]
        if all(side in walls for side in outline):
            cages.append(walls[outline[0]]._replace(places=tuple(sorted(area))))
    caged = {cell for cage in cages for cell in cage.places}
    return cages, [
        start for start, _, _ in strokes if placement.places.get(start.spot) not in caged
    ]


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
