"""Chooses, among entries that a drawing might hold, those that account for its marks."""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from pzc.compiler.model.values import Place, Value
from pzc.pictures.crowding import HOLDERS, WRITTEN
from pzc.pictures.marks import Entry, Mark
from pzc.pictures.reading.resemblance import LOOSE, misfit, size_misfit
from pzc.pictures.repeats import is_ground


class Candidate(NamedTuple):
    """An entry, and the marks that it would have if nothing else were drawn."""

    name: str  # "" for marks that the genre draws by itself
    key: Value
    value: Value
    marks: list[Mark]
    doubt: float = 0  # how far-fetched it is, whatever its marks
    strict: bool = False  # its marks must have the very slot, and its dots the very colour


class Match(NamedTuple):
    candidate: Candidate
    found: dict[int, Mark]  # for the position of a drawn mark, the one that it stands for
    bare: bool  # a shape that should hold its text is not drawn
    misfit: float
    size: float


class Cover(NamedTuple):
    chosen: list[Match]
    ties: list[tuple[Match, Match]]  # two entries, which fit the same marks equally badly


def best_cover(marks: Sequence[Mark], candidates: Sequence[Candidate]) -> Cover:
    """A greedy cover: first the candidate with most marks, then the closest, then the earliest.

    A key has one value, and a mark one owner, except that two entries may stand on one ground.
    """
    drawing = Drawn(marks)
    rivals: dict[frozenset[int], list[Match]] = {}
    queue = []
    for i, candidate in enumerate(candidates):
        if match := drawing.match(candidate):
            rivals.setdefault(frozenset(match.found), []).append(match)
            queue.append((_cost(match), i))
    heapify(queue)
    chosen: dict[Entry, Match] = {}
    ties = []
    while queue:
        before, i = heappop(queue)
        entry = candidates[i][:2]
        if entry in chosen or not (match := drawing.match(candidates[i])):
            continue
        if _cost(match) > before:  # another entry has taken some of its marks
            heappush(queue, (_cost(match), i))
            continue
        drawing.taken.update(match.found)
        chosen[entry] = match
        if match.misfit >= LOOSE and match.candidate.name:
            alike = (x for x in rivals.get(frozenset(match.found), ()) if x.misfit == match.misfit)
            ties += [(match, x) for x in alike if _differ(x.candidate, match.candidate)][:1]
    return Cover(list(chosen.values()), ties)


def _differ(one: Candidate, two: Candidate) -> bool:
    """Two values that are drawn alike, such as "m" and "middle", are taken to mean the same."""
    return one.name != two.name or (one[1:3] != two[1:3] and one.marks != two.marks)


def _cost(match: Match) -> tuple[int, float, float]:
    return -len(match.found), match.misfit, match.size


class Drawn:
    """The marks of a drawing, and which of them have an owner."""

    def __init__(self, marks: Sequence[Mark]) -> None:
        self.marks = marks
        self.taken: set[int] = set()
        self._likes: dict[tuple[Mark, bool], list[tuple[float, int]]] = {}
        self._at: dict[tuple[Place, ...], list[int]] = {}
        for i, mark in enumerate(marks):
            self._at.setdefault(mark.places, []).append(i)

    def like(self, wanted: Mark, valued: bool = True) -> list[tuple[float, int]]:
        """The marks that could stand for this one, the closest first."""
        if (wanted, valued) not in self._likes:
            here = self._at.get(wanted.places, ())
            fits = ((misfit(wanted, self.marks[i], valued), i) for i in here)
            self._likes[wanted, valued] = sorted((x, i) for x, i in fits if x is not None)
        return self._likes[wanted, valued]

    def match(self, candidate: Candidate) -> Match | None:
        """None if a mark is missing, other than the ground or shape that a text stands on."""
        found: dict[int, Mark] = {}
        total, size, bare = candidate.doubt, 0.0, False
        has_text = any(mark.kind in WRITTEN for mark in candidate.marks)
        for mark in candidate.marks:
            alike = self.like(mark, candidate.strict or candidate.value is not True)
            if candidate.strict:
                alike = [(cost, i) for cost, i in alike if self.marks[i].slot == mark.slot]
            if free := next(
                (x for x in alike if x[1] not in self.taken and x[1] not in found), None
            ):
                cost, i = free
                found[i] = mark
                total, size = total + cost, size + size_misfit(mark, self.marks[i])
            elif alike and (is_ground(mark) or mark.kind == "border"):
                continue
            elif has_text and candidate.name and (is_ground(mark) or is_holder(mark)):
                total += LOOSE
                bare |= is_holder(mark) and not alike
            else:
                return None
        return Match(candidate, found, bare, round(total, 6), size) if found else None


def is_holder(mark: Mark) -> bool:
    return mark.kind == "symbol" and mark.form in HOLDERS and mark.form != "ship"
