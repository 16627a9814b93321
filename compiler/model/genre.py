"""Genres and puzzles after loading: names resolved, inheritance flattened, data read."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.values import Assignment, Place, Value
from pzc.grammar.expressions import Expr, Pattern
from pzc.grammar.source import Span


@dataclass(eq=False, slots=True)
class Domain:
    """The keys of a layer, or the places of a clue. `pattern` binds one key.

    `kind` is cell, vertex, edge, point, side, row, column, room or figure; or "listed", with the
    keys in `source`. A row, column or figure is a tuple of cells, and a room is a frozenset, one
    part of the layer `rooms`. With `aimed`, a key is (place, direction) and `pattern` is a pair.
    """

    kind: str
    pattern: Pattern
    source: Expr | None = None
    aimed: bool = False


@dataclass(eq=False, slots=True)
class Type:
    """By `kind`:

    bool, int, symbol, dir, cell, vertex, edge, point, side: a plain value.
    among: one of the list `source`, which may use the domain's key.
    list, bag, set: of `parts[0]`. tuple: of `parts`.
    shape: `options` may hold "under".
    partition: of the set `source`, or of all cells.
    lines: through the set `source`; `options` may hold "by" and "twice".
    """

    kind: str
    span: Span
    optional: bool = False
    source: Expr | None = None
    parts: tuple[Type, ...] = ()
    options: dict[str, Expr] = field(default_factory=dict)
    capitals: bool = False  # a symbol that is read in capitals, however it is typed


@dataclass(eq=False, slots=True)
class Layer:
    name: str
    role: str  # given, answer or hidden
    domain: Domain | None
    type: Type
    default: Expr | None
    sentence: str
    span: Span
    frame: int = 0  # slots needed by the expressions here, as in the classes below


@dataclass(eq=False, slots=True)
class Def:
    """`parameters` is None for a value. Parameters take the first slots of the frame."""

    name: str
    parameters: tuple[str, ...] | None
    defaults: dict[str, Expr]
    body: Expr
    span: Span
    frame: int = 0


@dataclass(eq=False, slots=True)
class Rule:
    name: str
    sentence: str
    body: Expr
    span: Span
    frame: int = 0


@dataclass(eq=False, slots=True)
class Reading:
    """A `decode`, `read` or `blank`. Slot 0 is `written`, slot 1 `actual`; `pattern` is the key."""

    pattern: Pattern
    body: Expr
    sentence: str
    span: Span
    frame: int = 0


@dataclass(eq=False, slots=True)
class Clue:
    name: str
    sentence: str
    domain: Domain
    type: Type  # of what is written, so a `decode ... from` changes it
    when: Expr | None
    measure: Expr
    among: bool
    span: Span
    frame: int = 0
    decode: Reading | None = None
    read: Reading | None = None
    blank: Reading | None = None
    enforced: bool = True  # False when it came by `uses`: only an `obeys` enforces it
    reads_unknown: bool = False  # a lone `?` goes to `read`, which speaks of `unknown`


@dataclass(eq=False, slots=True)
class Accept:
    """A test of what is typed for `name`. Slot 0 is `written`, slot 1 the grid that holds it."""

    name: str
    sentence: str
    pattern: Pattern | None  # the key
    body: Expr
    span: Span
    frame: int = 0


@dataclass(eq=False, slots=True)
class Formula:
    """A value for each key: a `show`, or the `move` that takes a printed place to the board."""

    name: str
    domain: Domain | None
    body: Expr
    span: Span
    frame: int = 0


Item = Layer | Def | Rule | Reading | Clue | Accept | Formula  # all that holds expressions


@dataclass(eq=False, slots=True)
class Annotation:
    """A `puzzlink`, `look`, `hint` or `turnable` line. No verdict depends on one.

    Its names are left unresolved: each kind has its own reader, which also finds its mistakes.
    """

    kind: str
    heads: tuple[Expr, ...]
    body: tuple[Expr, ...]
    span: Span
    genre: str  # where it was written


@dataclass(eq=False, slots=True)
class AnswerKey:
    """A `key "sentence" ... = ...` line. `value` takes a row or column, or has no parameters.

    No verdict depends on one, and an inherited one may use a name that has since been dropped.
    """

    sentence: str
    value: Def


class Wording(NamedTuple):
    """A `say` line. It is tied to the item at `about`, so it lapses when that item is replaced.

    `about` is None for `say board`. An answer with no `say` has its genre's description instead.
    """

    about: Span | None
    text: str
    span: Span
    is_description: bool = False


class KeyLine(NamedTuple):
    """A row or column that is marked for the answer key."""

    kind: str  # row or column
    number: int  # from 1

    def among(self, board: Board) -> list[tuple[Place, ...]]:
        """The cells of each line of its kind, by number. A line of holes is empty."""
        count = board.height if self.kind == "row" else board.width
        return [KeyLine(self.kind, number).cells(board) for number in range(1, count + 1)]

    def cells(self, board: Board) -> tuple[Place, ...]:
        """By the numbers in their names, as in r2c5. Empty if the board has no such line."""
        axis = self.kind == "column"
        return tuple(cell for cell in board.cells if cell[axis] == self.number - 1)

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"


class Contest(NamedTuple):
    """What a contest records of a puzzle. The notes are not for solvers."""

    author: str = ""
    points: int | None = None
    notes: str = ""
    example: bool = False

    def stated(self) -> dict[str, str | int]:
        """The fields that the puzzle states."""
        defaults = self._field_defaults
        return {name: value for name, value in self._asdict().items() if value != defaults[name]}


NO_CONTEST = Contest()


@dataclass(eq=False, slots=True)
class Entry:
    """Printed data, still as text: `name: ...`, `name.top: ...` or `name fine: ...`."""

    name: str
    modifier: str  # "", "fine", or what follows the dot
    span: Span  # of the name
    body: Span  # from after the colon to the end of the last indented line


@dataclass(eq=False, slots=True)
class Genre:
    """A genre's items, inherited ones first. A puzzle that adds rules gets a genre of its own."""

    name: str
    description: str
    span: Span
    parents: tuple[str, ...] = ()
    bases: tuple[Genre, ...] = ()  # what it extends or uses, apart from the library's genres
    other_names: tuple[str, ...] = ()  # from its own `aka` lines
    title: str = ""  # from its own `title` line
    layers: dict[str, Layer] = field(default_factory=dict)
    clues: dict[str, Clue] = field(default_factory=dict)
    rules: dict[str, Rule] = field(default_factory=dict)
    defs: dict[str, Def] = field(default_factory=dict)
    shows: dict[str, Formula] = field(default_factory=dict)
    move: Formula | None = None
    accepts: tuple[Accept, ...] = ()
    weak: frozenset[tuple[str, str]] = frozenset()  # the space and name of each `weak` item
    grids: dict[str, Genre] = field(default_factory=dict)
    annotations: tuple[Annotation, ...] = ()
    answer_keys: tuple[AnswerKey, ...] = ()  # the nearest first
    wordings: tuple[Wording, ...] = ()  # the nearest last
    entries: tuple[Entry, ...] = ()  # data that the genre supplies, such as `board: hex`
    generating: Genre | None = None  # this genre with the items of its `generate:` blocks

    def value(self, name: str) -> Layer | Clue | Def | Genre | None:
        """What the name means as a value. Functions and values have separate names."""
        found = self.layers.get(name) or self.clues.get(name) or self.grids.get(name)
        definition = self.defs.get(name)
        return found or (definition if definition and definition.parameters is None else None)

    def function(self, name: str) -> Def | None:
        definition = self.defs.get(name)
        return definition if definition and definition.parameters is not None else None


Chain = tuple[Genre, ...]  # a genre, then its hosts from the nearest outwards


@dataclass(eq=False, slots=True)
class Puzzle:
    """A genre, a board and data.

    `data` holds the givens as in an `Assignment`, and for each clue a dict from key to value. A
    name that is missing from `data` is unwritten. A clue written `-` has the value None.
    """

    title: str
    genre: Genre
    board: Board
    data: dict[str, Value]
    grids: dict[str, Puzzle] = field(default_factory=dict)
    solution: Assignment | None = None
    span: Span | None = None
    spans: dict[tuple[str, Value], Span] = field(default_factory=dict)  # by (name, key)
    warnings: tuple[str, ...] = ()
    contest: Contest = NO_CONTEST
    key_lines: tuple[KeyLine, ...] = ()

    def with_grids(self, prefix: str = "") -> Iterator[tuple[str, Puzzle]]:
        """The puzzle itself, then its grids, each with the prefix of its names."""
        yield prefix, self
        for name, grid in self.grids.items():
            yield from grid.with_grids(f"{prefix}{name}.")


@dataclass(eq=False, slots=True)
class Draft:
    """A puzzle or grid whose data is still text. `entries` leaves out the genre's own."""

    title: str
    genre: Genre
    entries: tuple[Entry, ...]
    solution: tuple[Entry, ...] | None
    grids: dict[str, Draft]
    span: Span
    contest: Contest = NO_CONTEST
    key_lines: dict[KeyLine, Span] = field(default_factory=dict)
