"""Carries a puzzle's data along with a motion, as its types and looks suggest.

This is only a proposal: `symmetry.py` decides whether the result is the same puzzle.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from pzc.analysis.turning.motion import Motion
from pzc.compiler.data.reader import printed_targets
from pzc.compiler.load import prelude_defs
from pzc.compiler.model.boards import make_board
from pzc.compiler.model.boards.board import COMPASS, opposite
from pzc.compiler.model.genre import Clue, KeyLine, Puzzle
from pzc.compiler.model.styles import has_style
from pzc.compiler.model.usage import expressions_of, reached
from pzc.compiler.model.values import (
    Bag,
    Drawing,
    Partition,
    Place,
    Shape,
    Value,
    expect,
    expect_map,
)
from pzc.grammar import expressions as ex
from pzc.grammar.walk import walk

SIGNS = {"<": ">", ">": "<"}
_PIPES = {"│": "ns", "─": "ew", "└": "ne", "┘": "nw", "┐": "sw", "┌": "es"}


class Carrier:
    """`symbols` are those that change. The clues in `top_left` stay above and to the left, so
    they may cross to the other end of their line. Those in `signs` are `<` and `>` on edges."""

    def __init__(self, puzzle: Puzzle, motion: Motion) -> None:
        self.puzzle, self.motion = puzzle, motion
        genre, board = puzzle.genre, puzzle.board
        size = (board.width, board.height) if motion.swaps else (board.height, board.width)
        self.board = make_board("square", *size, frozenset(map(self.place, board.holes)))
        self.symbols = {way: motion.direction(way) for way in COMPASS}
        if self._draws("slash") and motion.direction("ne") not in ("ne", "sw"):
            self.symbols |= {"/": "\\", "\\": "/"}
        if self._draws("bar") and motion.swaps:
            self.symbols |= {"h": "v", "v": "h"}
        if self._draws_pipes():
            by_ends = {frozenset(ends): pipe for pipe, ends in _PIPES.items()}
            for pipe, ends in _PIPES.items():
                self.symbols[pipe] = by_ends[frozenset(map(motion.direction, ends))]
        self.symbols = {old: new for old, new in self.symbols.items() if old != new}
        self.top_left = {name for name, clue in genre.clues.items() if self._is_top_left(clue)}
        solved = [x for x in genre.layers.values() if x.role != "given"]
        texts = reached([expr for layer in solved for expr in expressions_of(layer)], [genre])
        answers_signs = any(isinstance(x, ex.Const) and x.value in SIGNS for x in texts)
        self.signs = {
            name
            for name, clue in genre.clues.items()
            if clue.domain.kind == "edge" and not clue.domain.aimed and not answers_signs
            if clue.type.kind == "among" and has_style(genre, name, "inequality")
        }

    def _draws(self, style: str) -> bool:
        genre = self.puzzle.genre
        return any(has_style(genre, name, style) for name in (*genre.layers, *genre.clues))

    def _draws_pipes(self) -> bool:
        looks = [x for x in self.puzzle.genre.annotations if x.kind == "look"]
        texts = (x for look in looks for style in look.body for x in walk(style))
        return any(isinstance(x, ex.Const) and x.value in _PIPES for x in texts)

    def _is_top_left(self, clue: Clue) -> bool:
        if clue.domain.kind != "side" or clue.domain.aimed:
            return False
        genre = self.puzzle.genre
        tests = [clue.when, *(each.body for each in genre.accepts if each.name == clue.name)]
        return any(map(is_top_and_left, reached(filter(None, tests), [genre])))

    def carried(self) -> Puzzle:
        puzzle = self.puzzle
        pin = puzzle.solution and {name: self.value(x) for name, x in puzzle.solution.items()}
        return replace(
            puzzle,
            board=self.board,
            data={name: self._entries(name, value) for name, value in puzzle.data.items()},
            solution=pin,
            spans={},
            key_lines=tuple(map(self._key_line, puzzle.key_lines)),
        )

    def place(self, place: Place) -> Place:
        return self.motion.place(place, self.puzzle.board)

    def value(self, value: Value, symbols: Mapping[str, str] | None = None) -> Value:
        symbols = self.symbols if symbols is None else symbols
        if isinstance(value, Place):
            return self.place(value)
        if isinstance(value, str):
            return symbols.get(value, value)
        if isinstance(value, Shape):
            assert self.board.lattice
            points = [(*self.motion.offset(y, x), 0) for y, x, _ in value.points]
            return self.board.lattice.shape(points, value.under)
        if isinstance(value, Drawing):
            return self._drawing(value)
        if isinstance(value, Partition):
            return Partition.of([self.value(x, symbols) for x in part] for part in value.parts)
        if isinstance(value, Bag):
            return Bag.of(self.value(x, symbols) for x in value.items)
        if isinstance(value, dict):
            return {self.value(k, symbols): self.value(x, symbols) for k, x in value.items()}
        if isinstance(value, frozenset):
            return frozenset(self.value(x, symbols) for x in value)
        return tuple(self.value(x, symbols) for x in value) if isinstance(value, tuple) else value

    def _entries(self, name: str, value: Value) -> Value:
        if name not in self.top_left | self.signs:
            return self.value(value)
        moved: dict[Value, Value] = {}
        for key, written in expect_map(value).items():
            place, written = expect(key, Place), self.value(written)
            if name in self.signs:
                flips = self.motion.reverses("e" if place.part == "ev" else "s")
                if flips and isinstance(written, str):
                    written = SIGNS.get(written, written)
            elif self.motion.reverses(place.part[1:]):
                place = self._far_end(place)
                if self.puzzle.genre.clues[name].type.kind == "list" and type(written) is tuple:
                    written = written[::-1]
            moved[self.place(place)] = written
        return moved

    def _far_end(self, side: Place) -> Place:
        board, way = self.puzzle.board, side.part[1:]
        row = {"s": board.height, "n": -1}.get(way, side.row)
        column = {"e": board.width, "w": -1}.get(way, side.column)
        return Place(row, column, "o" + opposite(way))

    def _drawing(self, drawing: Drawing) -> Drawing:
        links = [(self.place(a), self.place(b)) for a, b in drawing.links]
        joins = set()
        for place, partner in drawing.joins:
            linked = {b if a == place else a for a, b in drawing.links if place in (a, b)}
            one = {min(linked), partner}
            passes = [sorted(map(self.place, ends)) for ends in (one, linked - one)]
            joins.add((self.place(place), min(passes)[1]))
        return Drawing(frozenset((min(link), max(link)) for link in links), frozenset(joins))

    def _key_line(self, line: KeyLine) -> KeyLine:
        kind = "row" if (line.kind == "row") != self.motion.swaps else "column"
        cells = tuple(sorted(map(self.place, line.cells(self.puzzle.board))))
        return KeyLine(kind, line._replace(kind=kind).among(self.board).index(cells) + 1)

    def doubtful(self) -> Iterator[tuple[str, str]]:
        """Each name whose data has a symbol that would change, though it may be only a letter."""
        genre = self.puzzle.genre
        for name, target in printed_targets(genre).items():
            types = [target.type]
            for kind in types:
                types += kind.parts
            drawn = ("ship", "arrow", "half", "slash", "bar")
            is_plain = any(kind.kind == "symbol" for kind in types)
            if is_plain and not any(has_style(genre, name, style) for style in drawn):
                data = self.puzzle.data.get(name)
                written = tuple(data.values()) if isinstance(data, dict) else data
                yield from ((name, x) for x in symbols_in(written) if x in self.symbols)


def is_top_and_left(expr: ex.Expr) -> bool:
    return isinstance(expr, ex.Name) and expr.target is prelude_defs()["top_and_left"]


def symbols_in(value: Value) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from symbols_in(tuple(value.items()))
    elif isinstance(value, Bag):
        yield from symbols_in(value.items)
    elif type(value) is tuple or isinstance(value, frozenset):
        for item in value:
            yield from symbols_in(item)
