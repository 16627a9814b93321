"""Cells of a square grid, as pairs of numbers."""

from collections.abc import Iterable
from itertools import pairwise
from math import isqrt

from pzc.formats.fpuzzles.fields import Cell, Cells

Boxes = frozenset[frozenset[Cell]]


def cell_name(cell: Cell) -> str:
    return f"r{cell[0]}c{cell[1]}"


def all_cells(size: int) -> Cells:
    return tuple((r, c) for r in range(1, size + 1) for c in range(1, size + 1))


def block(first: Cell, last: Cell) -> Cells:
    rows, columns = range(first[0], last[0] + 1), range(first[1], last[1] + 1)
    return tuple((r, c) for r in rows for c in columns)


def is_block(cells: Cells, count: int) -> bool:
    """Whether these are the two cells of an edge, or the four of a vertex."""
    if len(cells) != count:
        return False
    (top, left), (bottom, right) = min(cells), max(cells)
    is_small = bottom - top <= 1 and right - left <= 1
    return is_small and tuple(sorted(cells)) == block(min(cells), max(cells))


def box_number(cell: Cell, size: int, height: int = 0) -> int:
    """From 0. By default a box is the squarest that fits, lying flat."""
    height = height or max(h for h in range(1, isqrt(size) + 1) if size % h == 0)
    return (cell[0] - 1) // height * height + (cell[1] - 1) // (size // height)


def grouped(labels: Iterable[tuple[Cell, int]]) -> Boxes:
    groups: dict[int, set[Cell]] = {}
    for cell, label in labels:
        groups.setdefault(label, set()).add(cell)
    return frozenset(map(frozenset, groups.values()))


def regular_boxes(size: int, height: int = 0) -> Boxes:
    return grouped((cell, box_number(cell, size, height)) for cell in all_cells(size))


def pieces(cells: Iterable[Cell]) -> list[Cells]:
    """The parts that hang together by their edges."""
    left, found = set(cells), []
    while left:
        piece = [min(left)]
        left.remove(piece[0])
        for r, c in piece:
            near = left & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
            left -= near
            piece.extend(near)
        found.append(tuple(sorted(piece)))
    return found


def steps_of(line: Cells) -> set[frozenset[Cell]]:
    return set(map(frozenset, pairwise(line)))
