"""Where the places of a board lie in its picture, so that the page can tell what was clicked."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache

from pzc.compiler.data.places import place_label
from pzc.compiler.data.spelling import place_name
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.values import Place
from pzc.grammar.diagnostics import PzError
from pzc.pictures.layout.metrics import UNIT
from pzc.pictures.plane import Plane, Spot, Trace, middle
from pzc.studio.sketches import Json


@lru_cache(maxsize=32)
def spots_of(board: Board, kinds: frozenset[str], with_ways: bool) -> list[Json]:
    """The cells and holes, and the places of these kinds. A place on a seam has two spots."""
    spots = _Spots(board, with_ways)
    found = list(spots.tiles())
    if spots.plane.tiled:
        found += spots.edges() if "edge" in kinds else ()
        found += spots.vertices() if "vertex" in kinds else ()
    with suppress(PzError):  # not every board has an outside, rows and columns
        found += spots.sides() if "side" in kinds else ()
    with suppress(PzError):
        found += spots.line_ends(kinds)
    return found


def pixels(trace: Trace) -> list[tuple[float, float]]:
    return [(round(x * UNIT, 1), round(y * UNIT, 1)) for x, y in trace]


class _Spots:
    def __init__(self, board: Board, with_ways: bool) -> None:
        self.board, self.plane, self.with_ways = board, Plane(board), with_ways

    def _spot(self, place: Place, at: Spot, **more: object) -> Json:
        [(x, y)] = pixels([at])
        found = {"name": place_label(self.board, place), "kind": place.kind, "x": x, "y": y}
        if self.with_ways and place not in self.board.holes:
            ways = self.board.all_directions
            found["ways"] = {way: round(self.plane.heading(place, way), 2) for way in ways}
        return found | more

    def _names(self, places: Collection[Place]) -> list[str]:
        return [place_label(self.board, place) for place in places]

    def tiles(self) -> Iterator[Json]:
        whole = Plane(self.board.filled)
        for tile in self.board.tiles:
            kind, share = ("hole", 0.8) if tile in self.board.holes else ("cell", 1)
            outline = pixels(whole.outline(tile, share))
            yield self._spot(tile, whole.centre(tile), kind=kind, outline=outline)

    def edges(self) -> Iterator[Json]:
        for edge, ends in self.board.ends.items():
            beside = {
                "cells": self._names(self.board.cells_at_edge[edge]),
                "ends": self._names(ends),
            }
            for trace in self.plane.traces(edge):
                yield self._spot(edge, middle(trace), trace=pixels(trace), **beside)

    def vertices(self) -> Iterator[Json]:
        for vertex in self.board.cells_at_vertex:
            yield from (self._spot(vertex, at) for at in self.plane.spots(vertex))

    def sides(self) -> Iterator[Json]:
        for side in self.board.outside:
            outline = self.plane.outline(side, 0.8 if self.plane.square else 0.45)
            yield self._spot(side, self.plane.centre(side), outline=pixels(outline))

    def line_ends(self, kinds: Collection[str]) -> Iterator[Json]:
        """A row or column is clicked at either end."""
        for kind in {"row", "column"}.intersection(kinds):
            lines = set(self.board.rows if kind == "row" else self.board.columns)
            for spot, (_, ray) in zip(self.sides(), self.board.outside.values()):
                for line in lines.intersection((ray, ray[::-1])):
                    yield spot | {"name": place_name(self.board, line), "kind": kind}
