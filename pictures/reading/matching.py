"""Chooses, among entries that a drawing might hold, those that account for its marks."""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.values import Value
from pzc.pictures.crowding import settle
from pzc.pictures.marks import Entry, Mark, Panel
from pzc.pictures.repeats import is_ground


class Candidate(NamedTuple):
    """An entry, and the marks that it would have if nothing else were drawn."""

    name: str
    key: Value
    value: Value
    marks: list[Mark]
    spelled: bool = False  # its value is written on top, as when two values would look alike


def outward_form(mark: Mark) -> Mark:
    """What is left of a mark however its neighbours move and shrink it, and whoever drew it."""
    return Mark(mark.kind, mark.places, mark.form, mark.colour, way=mark.way, items=mark.items)


def best_cover(
    board: Board, marks: Sequence[Mark], candidates: Sequence[Candidate]
) -> list[Candidate]:
    """A greedy cover: first the candidate with most marks, then the closest, then the earliest.

    A key has one value, and a mark one owner, except that two entries may stand on one ground.
    """
    drawing = _Drawing(marks)
    wanted = [_settled(board, candidate.marks) for candidate in candidates]

    def cost(i: int) -> tuple[int, bool, float, int] | None:
        found = drawing.find(wanted[i])
        misfit = sum(_misfit(mark, marks[j]) for j, mark in found.items())
        return (-len(found), candidates[i].spelled, misfit, i) if found else None

    queue = [first for i in range(len(candidates)) if (first := cost(i))]
    heapify(queue)
    chosen: dict[Entry, Candidate] = {}
    while queue:
        before = heappop(queue)
        candidate = candidates[i := before[-1]]
        if (candidate.name, candidate.key) in chosen or not (now := cost(i)):
            continue
        if now > before:  # another entry has taken some of its marks
            heappush(queue, now)
            continue
        drawing.taken.update(drawing.find(wanted[i]))
        chosen[candidate.name, candidate.key] = candidate
    return list(chosen.values())


class _Drawing:
    def __init__(self, marks: Sequence[Mark]) -> None:
        self.marks = marks
        self.taken: set[int] = set()
        self._alike: dict[Mark, list[int]] = {}
        for i, mark in enumerate(marks):
            self._alike.setdefault(outward_form(mark), []).append(i)

    def find(self, wanted: list[Mark]) -> dict[int, Mark]:
        """The free marks that match the wanted ones, by position. Empty if one is not there."""
        found: dict[int, Mark] = {}
        for mark in wanted:
            alike = self._alike.get(outward_form(mark), [])
            if free := [i for i in alike if i not in self.taken and i not in found]:
                found[min((_misfit(mark, self.marks[i]), i) for i in free)[1]] = mark
            elif not (alike and is_ground(mark)):
                return {}
        return found


def _settled(board: Board, marks: list[Mark]) -> list[Mark]:
    panel = Panel("", board, marks=marks)
    settle(panel)
    return panel.marks


def _misfit(wanted: Mark, drawn: Mark) -> float:
    moved = (wanted.slot != drawn.slot) + abs(wanted.rank - drawn.rank)
    return moved + abs(wanted.size - drawn.size)
