"""Reads a given whose look is `hidden`, from the marks of the def that draws it.

The marks suggest a value. It is kept only if the puzzle's picture is then the drawing.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Layer, Puzzle
from pzc.compiler.model.styles import has_style
from pzc.compiler.model.values import Place, Value
from pzc.grammar.diagnostics import PzError
from pzc.pictures.contents import Contents
from pzc.pictures.marks import Mark
from pzc.pictures.panels import gather_panel
from pzc.pictures.reading.matching import Drawn
from pzc.pictures.reading.resemblance import pieces_of


def part_of(puzzle: Puzzle, grid: str) -> Puzzle:
    return puzzle.grids[grid] if grid else puzzle


def with_data(puzzle: Puzzle, grid: str, data: dict[str, Value]) -> Puzzle:
    part = replace(part_of(puzzle, grid), data=part_of(puzzle, grid).data | data)
    return replace(puzzle, grids=puzzle.grids | {grid: part}) if grid else part


def picture_of(puzzle: Puzzle, grid: str) -> list[Mark]:
    part, prefix = part_of(puzzle, grid), f"{grid}." if grid else ""
    with suppress(PzError):  # what the puzzle lacks is reported later
        panel = gather_panel(Contents(puzzle, None, False), prefix, part)[0]
        return list(pieces_of(part.board, panel.marks))
    return []


def hidden_data(puzzle: Puzzle, grid: str, marks: Sequence[Mark]) -> Iterator[dict[str, Value]]:
    part = part_of(puzzle, grid)
    board, drawn = part.board, Drawn(list(pieces_of(part.board, marks)))
    for name, layer in part.genre.layers.items():
        is_hidden = layer.role == "given" and has_style(part.genre, name, "hidden")
        if is_hidden and name not in part.data and (value := _suggested(board, layer, marks)):
            picture = picture_of(with_data(puzzle, grid, {name: value}), grid)
            derived = [x for x in picture if x.name in part.genre.defs and not _is_rim(board, x)]
            if derived and all(map(drawn.like, derived)):
                yield {name: value}


def _is_rim(board: Board, mark: Mark) -> bool:
    return mark.kind == "border" and len(board.cells_at_edge[mark.place]) == 1


def _suggested(board: Board, layer: Layer, marks: Sequence[Mark]) -> Value:
    cages = [frozenset(mark.places) for mark in marks if mark.kind == "cage"]
    match layer.domain and layer.domain.kind, layer.type.kind:
        case "edge", "bool":  # the edges inside a cage
            cage_at = {cell: cage for cage in cages for cell in cage}
            inner = ((edge, at) for edge, at in board.cells_at_edge.items() if len(at) == 2)
            return frozenset(edge for edge, (a, b) in inner if b in cage_at.get(a, ()))
        case "edge", "dir":  # the way in which a line crosses an edge
            steps = (x for mark in marks if mark.kind == "path" for x in pairwise(mark.places))
            return {
                board.edge_between[min(a, b), max(a, b)]: way
                for a, b in steps
                for way in board.directions
                if a in board.cell_set and b in board.cell_set and board.advance(a, way) == b
            }
        case "vertex", "bool":
            return _centres(board, cages, {x.place for x in marks if x.kind == "border"})
    return None


def _centres(board: Board, cages: list[frozenset[Place]], walls: set[Place]) -> Value:
    """The vertices whose cells are outlined. None if one outline is made of others."""
    found, outlines = set(), {}
    for vertex, cells in board.cells_at_vertex.items():
        sides = [edge for cell in cells for edge in board.sides[cell]]
        outline = {x for x in sides if sides.count(x) == 1 and len(board.cells_at_edge[x]) == 2}
        if len(cells) < len(board.directions) and board.kind == "square":
            continue
        if frozenset(cells) in cages:
            found.add(vertex)
        elif outline and outline <= walls:
            outlines[vertex] = outline
    uses = Counter(edge for outline in outlines.values() for edge in outline)
    if any(all(uses[edge] > 1 for edge in outline) for outline in outlines.values()):
        return None
    return frozenset(found | outlines.keys())
