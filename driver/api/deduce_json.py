"""Deductions as JSON, with places and values spelled as authors write them."""

from collections.abc import Sequence
from typing import Any

from pzc.analysis import editing
from pzc.analysis.deduction import Deductions
from pzc.analysis.editing import Site
from pzc.compiler.data import place_name, value_text
from pzc.compiler.data.places import place_word
from pzc.compiler.data.spelling import untyped_word
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Layer, Puzzle
from pzc.compiler.model.values import Place, Value, expect_list, expect_places, ordered
from pzc.pictures.plane import Plane

Json = dict[str, Any]  # callers index into it freely, as into what `json.loads` gives
_BY_PLACE = {"lines": "crossings", "partition": "covered"}


def describe(puzzle: Puzzle, found: Deductions) -> Json:
    """docs/json.md lists the fields."""
    data: Json = {"title": puzzle.title, "genre": puzzle.genre.name, "status": found.status}
    data |= {"possible": {}, "undecided": [], "untested": {}}
    speller = Speller(puzzle)
    for name, layer in editing.layers_of(puzzle, "answer").items():
        data["possible"][name] = {}
        for key, left in found.possible.get(name, {}).items():
            site = Site(name, key)
            place = speller.place(site)
            if untested := found.untested.get(site):
                data["undecided"].append(place)
                data["untested"].setdefault(name, {})[place] = {
                    "possible": speller.values(site, found.seen(site)),
                    "unknown": speller.values(site, untested),
                }
            else:
                is_link = type(key) is tuple
                field = "possible" if is_link else _BY_PLACE.get(layer.type.kind, "possible")
                data.setdefault(field, {}).setdefault(name, {})[place] = speller.values(site, left)
    data["undecided"] = list(dict.fromkeys(data["undecided"]))
    return data


class Speller:
    def __init__(self, puzzle: Puzzle) -> None:
        self._layers = editing.layers_of(puzzle, "answer", "hidden")
        self._boards = {name: editing.home_of(puzzle, name)[0].board for name in self._layers}
        self._tiled = {name: Plane(board).tiled for name, board in self._boards.items()}

    def place(self, site: Site) -> str:
        layer, board = self._layers[site.name], self._boards[site.name]
        if layer.type.kind in _BY_PLACE and type(site.key) is tuple:
            return _link_name(board, site.key, self._tiled[site.name])
        return _key_name(board, layer, site.key)

    def values(self, site: Site, values: Sequence[Value]) -> list[Value]:
        """A partition is told by its borders, which stand where cells are not joined."""
        board = self._boards[site.name]
        flip = self._layers[site.name].type.kind == "partition" and type(site.key) is tuple
        return [
            value if value is None or isinstance(value, int | str) else value_text(value, board)
            for value in ordered([not x for x in values] if flip else values)
        ]


def _key_name(board: Board, layer: Layer, key: Value) -> str:
    domain = layer.domain
    if domain and not domain.aimed and not isinstance(key, Place):
        if domain.kind == "room":
            return place_name(board, expect_places(key)[0])
        if domain.kind == "listed":
            return key if isinstance(key, str) else untyped_word(board, key)
    return place_name(board, key)


def _link_name(board: Board, link: Value, tiled: bool) -> str:
    """The edge that it crosses or runs along, or else its two ends."""
    a, b = expect_list(link)
    if tiled and isinstance(a, Place) and isinstance(b, Place):
        if edge := board.edge_between.get((a, b)):
            return place_name(board, edge)
        for cell, side in ((a, b), (b, a)):
            beside = side.kind == "side" and board.outside[side][1][0] == cell
            if beside and (way := board.way_out(side)) in board.side_names(cell):
                return f"{place_word(board, cell)}/{way}"
    return f"{untyped_word(board, a)}-{untyped_word(board, b)}"
