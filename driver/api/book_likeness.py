"""Whether an example has a puzzle's rules, and whether it gives a puzzle's solution away."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from pzc.analysis.editing import data_of, layers_of
from pzc.analysis.fingerprints import digest
from pzc.compiler.evaluate.plain import exported
from pzc.compiler.model.genre import Layer, Puzzle
from pzc.compiler.model.values import Assignment, Drawing, Partition, Place, Value
from pzc.pictures.printed import NeedsAnswerError, printed_scope
from pzc.pictures.wording import entries_of, places_in

_LEAST_CELLS = 25


class Rules(NamedTuple):
    """`identity` is of the genre, the kind of board and the options. The text tells more: which
    kinds of clue are in use, and numbers that follow from the size of the board.
    """

    identity: str
    paragraphs: tuple[str, ...]

    @property
    def sentences(self) -> list[str]:
        return [x for text in self.paragraphs for x in re.split(r"(?<=[.!]) ", text)]

    @property
    def gist(self) -> set[str]:
        return {re.sub(r"[0-9]+", "N", sentence) for sentence in self.sentences}

    def is_like(self, other: "Rules") -> bool:
        return self.identity == other.identity and self.gist == other.gist

    def is_near(self, other: "Rules") -> bool:
        """One may use kinds of clue that the other does not."""
        is_nested = self.gist <= other.gist or other.gist <= self.gist
        return self.identity == other.identity and is_nested


def rules_identity(puzzle: Puzzle) -> str:
    grids = [(prefix, grid.genre, grid.board.kind) for prefix, grid in puzzle.with_grids()]
    return digest((grids, options_of(puzzle)))


def options_of(puzzle: Puzzle) -> Assignment:
    """The options that the puzzle sets to something other than their usual value."""
    written = data_of(puzzle)
    names = [name for name, x in layers_of(puzzle, "given").items() if is_option(x)]
    return {
        name: written[name]
        for name in names
        if name in written and (written[name] or None) != (usual_value(puzzle, name) or None)
    }


def is_option(given: Layer) -> bool:
    """A switch, or a setting with a usual value. A fleet or a list of words is a clue."""
    kinds = given.type.kind, *(part.kind for part in given.type.parts)
    is_switch = kinds in (("bool",), ("set", "int"), ("list", "tuple"))
    return given.domain is None and (given.default is not None or is_switch)


def usual_value(puzzle: Puzzle, name: str) -> Value:
    """What the given would be if the puzzle left it out."""
    if layers_of(puzzle, "given")[name].default is None:
        return None
    prefix, dot, own = name.rpartition(".")
    try:
        return exported(printed_scope(_without(puzzle, name), prefix + dot).member(own))
    except NeedsAnswerError:
        return None


def _without(puzzle: Puzzle, name: str) -> Puzzle:
    grid, _, rest = name.partition(".")
    if rest:
        return replace(puzzle, grids=puzzle.grids | {grid: _without(puzzle.grids[grid], rest)})
    return replace(puzzle, data={key: x for key, x in puzzle.data.items() if key != name})


def shares_most_clues(one: Puzzle, other: Puzzle) -> bool:
    """As when an author began by changing it. Their solutions may then be much alike."""
    own, others = _clues(one), _clues(other)
    return 2 * len(own & others) > len(own)


def _clues(puzzle: Puzzle) -> set[str]:
    return {
        digest((prefix + name, grid.board.height, grid.board.width, entry))
        for prefix, grid in puzzle.with_grids()
        for name, value in grid.data.items()
        for entry in entries_of(value).items()
        if places_in(entry[0])
    }


def answer_digests(puzzle: Puzzle, solution: Assignment, turned: bool) -> set[str]:
    """Of the boards and the answer alone, whatever the rules and clues: as it is, or all 8 ways.

    Each grid has its own too, unless it is so small that two could agree by chance.
    """
    found = set()
    for way in product((False, True), repeat=3) if turned else [(False, False, False)]:
        grids = sorted(_moved_answers(puzzle, solution, *way))
        found |= {digest(grids), *(digest([x]) for x in grids if x[0] >= _LEAST_CELLS)}
    return found


def _moved_answers(puzzle: Puzzle, solution: Assignment, *way: bool) -> Iterator[tuple[int, str]]:
    for prefix, grid in puzzle.with_grids():
        names = [name for name, x in grid.genre.layers.items() if x.role == "answer"]
        if names:
            mover = _Mover(grid, *way)
            answers = frozenset(mover.moved(solution.get(prefix + name)) for name in names)
            cells = frozenset(grid.board.cells)
            yield len(cells), digest((mover.moved(cells), answers))


class _Mover:
    """Replaces each place by where it is drawn, after the board is flipped and transposed."""

    def __init__(self, grid: Puzzle, swaps: bool, *flips: bool) -> None:
        self._board, self._swaps, self._flips = grid.board, swaps, flips
        spots = [self._flipped(cell) for cell in grid.board.cells] or [[0.0, 0.0]]
        self._origin = [min(axis) for axis in zip(*spots)]

    def moved(self, value: Value) -> object:
        if isinstance(value, Place):
            return tuple(round(100 * (a - b)) for a, b in zip(self._flipped(value), self._origin))
        if isinstance(value, Drawing):
            return frozenset(self._all(link) for link in value.links)
        if isinstance(value, Partition):
            return self._all(value.parts)
        if isinstance(value, dict):
            return frozenset((self.moved(key), self.moved(x)) for key, x in value.items())
        return self._all(value) if isinstance(value, frozenset) else digest(value)

    def _all(self, values: Iterable[Value]) -> object:
        return frozenset(map(self.moved, values))

    def _flipped(self, place: Place) -> list[float]:
        spot = self._board.position(place.spot)
        return [-x if flip else x for x, flip in zip(spot, self._flips)][
            :: -1 if self._swaps else 1
        ]
