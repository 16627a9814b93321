"""The names of the built-ins, and their parameters. One that ends in `?` may be left out."""

from pzc.compiler.model import geometry

VALUES = frozenset({*geometry.VALUES, "grids", "unknown"})

_SIGNATURES = """
all(items) any(items) count(items) size(items) sum(items) product(items) min(items) max(items)
abs(number) distinct(items) matches(written,actual)
first(items) leading(items) reverse(items) zip(left,right) pairs(items) windows(items,length)
set(items) bag(items) choices(lists) runs(items,cyclic?) stretches(items,among,cyclic?)
front(items,among) scan(items,start,step)
connected(places,by?) reaches(places,targets,by?) acyclic(places,by?) groups(places,by?)
together(parts,a,b) shape(places,under?) is_rectangle(places) is_square(places)
symmetric(places,about)
visited(lines) passes(lines,places?) ends(lines) links(lines) drawn(lines) inside(lines)
is_loop(lines) linked(lines,a,b) goes(lines,place,direction) degree(lines,place)
exits(lines,place) straight(lines,place) turns(lines,place)
placed(name) written(name) grid(name) determined(layer,by)
neighbours(place) surrounding(cell) around(cell) step(place,direction)
ray(place,direction?,over_holes?) facing(side) opposite(direction)
direction(start,end) corners(place) sides(place) cells_at(place) edge_between(a,b)
blocks(height,width) boxes(height,width) is_cyclic(line) row(place) column(place)
cell_at(row,column) kind(place) spot(place) mirror(place,about) shifted(cell,start,end)
midpoint(a,b) piece(picture,under?) polyominoes(size) placements(shape) letters(word) digits(number)
offsets(shape)
"""

FUNCTIONS: dict[str, tuple[str, ...]] = {
    name: tuple(parameters.split(","))
    for name, parameters in (entry[:-1].split("(") for entry in _SIGNATURES.split())
}

# For a parameter that is left out. No `by` means shared edges, and no `places` means everywhere.
DEFAULTS = {
    "cyclic": False,
    "by": None,
    "under": "all",
    "places": None,
    "direction": "",
    "over_holes": False,
}
