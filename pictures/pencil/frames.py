"""Records the pencil marks of one grid after each step of a solve, and what to highlight."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pzc.compiler.model.values import Place, Value
from pzc.pictures.layout.film import Reel, Shot
from pzc.pictures.marks import AT_A_PLACE, Caption, Mark
from pzc.pictures.panels import arrange
from pzc.pictures.pencil.grid import GridPencil, Possible
from pzc.pictures.wording import place_list, places_in


class Recorder:
    """Call `record` for each frame in turn, and then `reel`."""

    def __init__(self, grid: GridPencil) -> None:
        self.grid = grid
        self.frames = 0
        self.captions: dict[Caption, list[int]] = {}  # of the keys that have no place
        self._marks: list[Mark] = []
        self._shots: dict[Shot, list[int]] = {}
        self._cited: dict[tuple[Place, ...], list[int]] = {}
        self._new: dict[tuple[Place, ...], list[int]] = {}
        self._printed: dict[Place, list[Mark]] = {}
        self._outside: dict[tuple[str, frozenset[Place]], Place] = {}
        for mark in grid.printed.marks:
            if mark.kind in AT_A_PLACE:
                self._printed.setdefault(mark.place, []).append(mark)
            if mark.place.kind == "side":
                self._outside[mark.name, frozenset(places_in(mark.key))] = mark.place

    def record(
        self, possible: Possible, before: Possible, cited: Iterable[tuple[str, Value]]
    ) -> None:
        """`before` has the last values of the keys that have just changed."""
        frame, self.frames = self.frames, self.frames + 1
        self._marks = self.grid.marks(possible)
        for shot in _shots([*self._marks, *self._struck(possible, before)]):
            self._shots.setdefault(shot, []).append(frame)
        for caption in self.grid.captions(possible):
            self.captions.setdefault(caption, []).append(frame)
        for name, places in cited:
            for place in self._cited_places(name, places_in(places)):
                self._cited.setdefault((place,), []).append(frame)
        for layer in self.grid.layers:
            for key in before.get(self.grid.prefix + layer.name, ()):
                is_line = layer.kind == "lines" and not isinstance(key, Place)
                drawn = is_line and True in possible[self.grid.prefix + layer.name][key]
                spot = place_list(key) if drawn else layer.spot_of(key)
                for places in [spot] if spot else [(place,) for place in self._on_board(key)]:
                    self._new.setdefault(places, []).append(frame)

    def reel(self) -> Reel:
        """What is printed at a place is arranged anew with each answer that is written there."""
        shots: dict[Shot, list[int]] = {}
        answered: dict[Place, set[int]] = {}
        for shot, frames in self._shots.items():
            if shot[0].kind in AT_A_PLACE:
                answered.setdefault(shot[0].place, set()).update(frames)
                shot = self._arranged(shot[0].place, shot)
            shots.setdefault(shot, []).extend(frames)
        for place in sorted(answered.keys() & self._printed.keys()):
            bare = [frame for frame in range(self.frames) if frame not in answered[place]]
            if bare:
                shots.setdefault(self._arranged(place, ()), []).extend(bare)
        panel = self.grid.arranged(self._marks)
        panel.marks = [
            mark
            for mark in panel.marks
            if mark.role == "given" and not (mark.kind in AT_A_PLACE and mark.place in answered)
        ]
        panel.listed = {entry for entry in panel.listed if entry[0] in panel.values}
        shots.pop((), None)
        return Reel(panel, shots, self._cited, self._new)

    def legend(self) -> list[Caption]:
        return self.grid.legend([mark for shot in self._shots for mark in shot])

    def _arranged(self, place: Place, marks: Shot) -> Shot:
        here = [*self._printed.get(place, ()), *marks]
        panel = replace(self.grid.printed, marks=here, listed=set())
        arrange(panel, self.grid.own, self.grid.genre)
        return tuple(panel.marks)

    def _on_board(self, value: Value) -> list[Place]:
        board = self.grid.plane.board
        places = places_in(value)
        return [p for p in places if board.holds(p) or (p.kind == "side" and p in board.outside)]

    def _cited_places(self, name: str, places: list[Place]) -> list[Place]:
        """With the spot outside the board where a row's clue is printed."""
        outside = self._outside.get((name, frozenset(places)))
        return [*self._on_board(tuple(places)), *filter(None, [outside])]

    def _struck(self, possible: Possible, before: Possible) -> Iterator[Mark]:
        """The candidates that have just gone, in red, where each has a position of its own."""
        layers = {layer.name: layer for layer in self.grid.layers}
        for mark in self._marks if before else ():
            name = self.grid.prefix + mark.name
            if mark.form == "notes" and "" in mark.items and mark.key in before.get(name, ()):
                gone = [x for x in before[name][mark.key] if x not in possible[name][mark.key]]
                yield mark._replace(items=layers[mark.name].notes(gone), colour="red")


def _shots(marks: list[Mark]) -> Iterator[Shot]:
    """The marks at one place go together. A link stops short of a bend, so it takes that along."""
    at_places: dict[Place, list[Mark]] = {}
    bends = {mark.places[1]: mark for mark in marks if mark.kind == "bend"}
    for mark in marks:
        if mark.kind in AT_A_PLACE:
            at_places.setdefault(mark.place, []).append(mark)
        elif bends and mark.kind == "link":
            yield mark, *(bends[place] for place in mark.places if place in bends)
        else:
            yield (mark,)
    yield from map(tuple, at_places.values())
