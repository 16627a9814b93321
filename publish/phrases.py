"""Places, clues and marks in the words that a solver would use."""

from collections.abc import Iterable, Sequence
from itertools import product

from pzc.analysis import editing
from pzc.analysis.editing import Site
from pzc.analysis.nearness import places_in
from pzc.analysis.steps.findings import Finding
from pzc.analysis.steps.grounding import Citation
from pzc.compiler.data import place_name, value_text
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Layer, Puzzle
from pzc.compiler.model.styles import COLOURS
from pzc.compiler.model.values import UNKNOWN, Place, Value, expect_list, expect_map, ordered

_MOST_LISTED = 8
_WAYS = {"n": "top", "s": "bottom", "w": "left", "e": "right"}
_MARGINS = {
    "top": "above column",
    "bottom": "below column",
    "left": "left of row",
    "right": "right of row",
}


def joined(words: Iterable[str], last: str = "and") -> str:
    listed = list(dict.fromkeys(words))
    if len(listed) > _MOST_LISTED:
        listed[_MOST_LISTED - 1 :] = [f"{len(listed) - _MOST_LISTED + 1} more"]
    return f" {last} ".join(filter(None, [", ".join(listed[:-1]), *listed[-1:]]))


def _way(compass: str) -> str:
    return " ".join(_WAYS.get(letter, letter) for letter in compass)


def _noun(name: str) -> str:
    return name.rpartition(".")[2].replace("_", " ")


def _one(noun: str) -> str:
    return noun if noun.endswith("s") else f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


class Phrases:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.layers = editing.layers_of(puzzle, "answer", "hidden", "given")
        self._rules, self._clues = editing.rules_of(puzzle), editing.clues_of(puzzle)
        self._data = editing.data_of(puzzle)

    def _board(self, name: str) -> Board:
        return editing.home_of(self.puzzle, name)[0].board

    def value(self, name: str, value: Value) -> str:
        return "empty" if value is None else value_text(value, self._board(name))

    def place(self, name: str, key: Value) -> str:
        """A key of a layer or clue, or the values of a rule's loops."""
        grid = editing.home_of(self.puzzle, name)[0]
        prefix = name.rpartition(".")[0] if grid is not self.puzzle else ""
        text = self._place(grid, key)
        return f"{text} of {prefix}" if prefix and text else text

    def _place(self, grid: Puzzle, key: Value) -> str:
        board = grid.board
        if isinstance(key, Place):
            text = place_name(board, key)
            if key.kind == "vertex" and "." in text:
                cell, _, corner = text.rpartition(".")
                return f"the {_way(corner)} corner of {cell}"
            return text
        if type(key) is not tuple and not isinstance(key, frozenset):
            return ""
        items = ordered(key) if isinstance(key, frozenset) else expect_list(key)
        if not all(isinstance(item, Place) for item in items):
            texts = [text for item in items if (text := self._place(grid, item))]
            # An inner loop, such as over the runs of a row, tells the place more closely.
            is_nested = all(isinstance(item, tuple | frozenset) for item in items[-2:])
            return joined(texts[-1:] if is_nested else texts)
        if key in getattr(grid.data.get("rooms"), "parts", ()):
            return f"the {place_name(board, key)}"
        if len(items) > 2 and (text := place_name(board, items))[0] != "[":
            return text
        if len(items) > 2 and _is_block(places := sorted(places_in(items))):
            return f"the block {place_name(board, places[0])}-{place_name(board, places[-1])}"
        if len(items) == 2:
            return "-".join(self._place(grid, item) for item in items)
        return joined(self._place(grid, item) for item in items)

    def at(self, name: str, key: Value) -> str:
        """The place, after the preposition that suits it."""
        text = self.place(name, key)
        side, _, number = text.partition(" ")
        if side in _MARGINS:
            return f"{_MARGINS[side]} {number}"
        is_area = text.startswith(("row ", "column ", "the room", "the block"))
        return text and f"{'in' if is_area else 'at'} {text}"

    def sentence(self, cite: Citation) -> str:
        """The author's own, or else its name."""
        others = self._clues if cite.role == "clue" else self.layers
        item = (self._rules if cite.role == "rule" else others).get(cite.name)
        return (item.sentence.rstrip(".") if item else "") or f"The {cite.role} `{cite.name}`"

    def clue(self, cite: Citation) -> str:
        noun, written = _noun(cite.name), expect_map(self._data.get(cite.name, {}))
        if cite.instance is None:
            return f"the {noun} clues"
        [key] = cite.instance.bindings or (None,)
        is_aimed = key is not None and self._clues[cite.name].domain.aimed
        where = self.at(cite.name, expect_list(key)[0] if is_aimed else key)
        if key not in written:
            return f"the lack of {_one(noun)} {where}"
        value = written[key]
        text = value_text(value, self._board(cite.name))
        if value is True or value is UNKNOWN or value is None:
            text = noun
        elif isinstance(value, str) and value.isalpha() and not value.isupper():
            text = f"{value} {noun}"
        return f"the {text} {where}"

    def findings(self, findings: Sequence[Finding], near: Value = None) -> str:
        """Such as "r1c1 and r1c2 are shaded". An edge is told by a cell, `near` if it can be."""
        groups: dict[tuple[str, tuple[Value, ...], bool, bool], list[Value]] = {}
        for site, values, holds in sorted(
            findings, key=lambda x: (not x.holds, x.values != (True,))
        ):
            is_link = type(site.key) is tuple and self.layers[site.name].domain is None
            groups.setdefault((site.name, values, holds, is_link), []).append(site.key)
        clauses = [
            self._links(name, keys, values == (True,), near)
            if is_link
            else self._values(name, self.layers[name], keys, values, holds)
            for (name, values, holds, is_link), keys in groups.items()
        ]
        if len(clauses) > _MOST_LISTED:
            clauses[_MOST_LISTED - 1 :] = ["so on"]
        return ", and ".join(filter(None, [", ".join(clauses[:-1]), *clauses[-1:]]))

    def key(self, site: Site) -> str:
        return self.place(*site) or ("" if site.key is None else self.value(*site))

    def _values(
        self, name: str, layer: Layer, keys: list[Value], values: tuple[Value, ...], holds: bool
    ) -> str:
        noun, many = _noun(name), len(keys) > 1
        where = joined(self.key(Site(name, key)) for key in keys)
        be, have = ("are", "have") if many else ("is", "has")
        said = joined([self.value(name, value) for value in values], "or")
        if layer.type.kind == "lines":
            return f"the first pass through {where} {'goes' if holds else 'does not go'} to {said}"
        if where and holds and len(values) == 1 and isinstance(values[0], bool):
            if layer.type.kind == "partition":
                return f"{where} {be} in {'a' if values[0] else 'no'} {noun}"
            if noun.endswith("ed") or noun in COLOURS:
                return f"{where} {be} {'' if values[0] else 'not '}{noun}"
            return f"{where} {have} {_one(noun) if values[0] else f'no {noun}'}"
        if not where or not self._is_main(name, layer):
            where, be = f"the {noun}" + f" of {where}" * bool(where), "is"
        verb = "can only be" if holds and len(values) > 1 else be if holds else f"{be} not"
        return f"{where} {verb} {said}"

    def _is_main(self, name: str, layer: Layer) -> bool:
        """Whether its values are what a solver writes in the cells, so that they need no name."""
        own = editing.home_of(self.puzzle, name)[0].genre.layers.values()
        written = [x for x in own if x.role == "answer" and x.domain and x.type.kind != "bool"]
        return written[:1] == [layer]

    def _links(self, name: str, links: list[Value], drawn: bool, near: Value) -> str:
        board, is_partition = self._board(name), self.layers[name].type.kind == "partition"
        pairs = [tuple(places_in(link)) for link in links]
        edges = [edge for a, b in pairs if (edge := board.edge_between.get((a, b)))]
        if pairs[0][0].kind == "vertex" and len(edges) == len(pairs) and board.kind != "graph":
            sides = self._sides(name, board, edges, near, "and" if drawn else "or")
            return f"{'the' if drawn else 'no'} line runs along {sides}"
        named = [(self.place(name, a), self.place(name, b)) for a, b in pairs]
        if is_partition and drawn:
            return joined(f"{a} joins {b}" for a, b in named)
        if is_partition:
            return "a border parts " + joined(f"{a} from {b}" for a, b in named)
        ends = [f"{a}-{b}" for a, b in named]
        return f"the line joins {joined(ends)}" if drawn else f"no line joins {joined(ends, 'or')}"

    def _sides(self, name: str, board: Board, edges: list[Place], near: Value, last: str) -> str:
        beside = [cell for edge in edges for cell in board.cells_at_edge[edge]]
        by_cell: dict[Place, list[str]] = {}
        for edge in edges:
            cell = max(board.cells_at_edge[edge], key=lambda c: (c == near, beside.count(c)))
            side = board.side_names(cell)[board.sides[cell].index(edge)]
            by_cell.setdefault(cell, []).append(_way(side))
        sides = [
            f"the {joined(ways, last)} of {self.place(name, c)}" for c, ways in by_cell.items()
        ]
        return joined(sides, last)


def _is_block(places: list[Place]) -> bool:
    first, last = places[0], places[-1]
    rows, columns = range(first.row, last.row + 1), range(first.column, last.column + 1)
    return places == [Place(row, column) for row, column in product(rows, columns)]
