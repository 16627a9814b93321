"""A picture before it has a format: marks at places, on one or more panels."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import KeyLine
from pzc.compiler.model.styles import Look
from pzc.compiler.model.values import Place, Shape, Value, ordered
from pzc.grammar.escaping import escaped
from pzc.pictures.wording import entry_text, in_words

Entry = tuple[str, Value]  # a name, and one of its keys
AT_A_PLACE = ("fill", "symbol", "text", "list")


class Mark(NamedTuple):
    """One thing drawn. By `kind`:

    fill: the ground of a cell or outside position.
    symbol: the shape `form`, turned towards `way`. "arrows" and "spoke" have their ways in `items`,
        and "sketch" its unit lines, each as "row,column,way".
    text: the characters `form`; with a `way`, an arrow stands beside them.
    list: the texts `items`, sharing one cell.
    border: along one edge; `form` is "thick" or "dashed".
    path: through `places`; `form` is "line", "band", "thermometer", "arrow", "pointer" or
        "straight", which does not bend round the places that it passes.
    link: one step of a `lines` layer, or across or along an edge; `form` is "line", "band",
        "double" or "straight".
    bend: a pass that turns at `places[1]`, where four links meet. Without bends, they cross.
    cage: just inside the cells `places`; `form` is "dashed", "solid" or "pill".
    pencil: a solver's note, at a place or between two. `form` is "dot", "cross", "tie", "ring",
        "query", or "notes" with the candidates in `items`.
    """

    kind: str
    places: tuple[Place, ...]
    form: str = ""
    colour: str = ""  # a name in `styles.COLOURS`, "#rrggbb", or "" for the ink of its role
    size: float = 1.0  # as a share of the usual size
    slot: str = ""  # where in the cell, as a direction; "" is the centre
    way: str = ""
    items: tuple[str, ...] = ()
    rank: int = 0  # outside the board: how many marks stand between this one and the frame
    inverse: bool = False  # it stands on a dark ground
    track: int = 0  # a line that shares its places with others runs in one of `tracks` side by side
    tracks: int = 1
    role: str = "given"  # given (all that is printed), answer or shown
    name: str = ""  # of the layer or clue
    key: Value = None  # for a partition the edge, and for lines the link
    upturned: bool = False  # of a text in print, as is the next
    underlined: bool = False

    @property
    def place(self) -> Place:
        return self.places[0]

    @property
    def entry(self) -> Entry:
        return self.name, self.key


class Caption(NamedTuple):
    """A line of the legend. A bank has `shapes`, each with its count.

    `name` and `text` are for authors, and for reading back. Solvers get `label` and `words`.
    """

    name: str
    text: str
    shapes: tuple[tuple[Shape, int], ...] = ()
    role: str = "given"
    flagged: bool = False
    pictures: tuple[tuple[str, str], ...] = ()  # `text` to be drawn: labels, and rows as "#./##"
    colour: str = ""  # given to this name's marks, which would otherwise look like another's
    tag: str = ""  # or else written in a corner of each of its entries
    label: str | None = None  # None if the name will do
    words: str | None = None  # None if the text will do
    style: str = ""  # how shapes or pictures are drawn: ship, dot, dominoes or vectors

    @property
    def heading(self) -> str:
        return in_words(self.name) if self.label is None else self.label

    @property
    def line(self) -> str:
        """As it is printed. A line that ends in a colon has shapes or pictures under it."""
        if self.shapes or self.pictures:
            return self.heading and f"{self.heading}:"
        words = self.text if self.words is None else self.words
        return ": ".join(filter(None, (self.heading, words)))


class Margin(NamedTuple):
    """Where an answer is written outside the board, and the longest word that may go there."""

    name: str
    places: tuple[Place, ...]
    longest: str


@dataclass(slots=True)
class Panel:
    """One board. `flagged` holds the places and links of a difference or a conflict.

    `values` has what each name's marks stand for, so that a format can list what it cannot draw.
    """

    title: str
    board: Board
    grid: str = "solid"  # solid, dashed, dots or plain; "" when there is only a legend
    diagonals: bool = False
    marks: list[Mark] = field(default_factory=list)
    legend: list[Caption] = field(default_factory=list)
    values: dict[str, tuple[str, dict[Value, Value]]] = field(default_factory=dict)  # with the role
    has_lanes: bool = False  # names outside the board are told apart by their distance
    listed: set[Entry] = field(default_factory=set)
    flagged: set[Place] = field(default_factory=set)
    flagged_links: set[tuple[Place, Place]] = field(default_factory=set)
    key_lines: tuple[KeyLine, ...] = ()  # each gets an arrow, beyond all that is outside the board
    label: str | None = None  # of a grid in a linked puzzle
    labels: dict[str, str] = field(default_factory=dict)  # of the names
    looks: dict[str, Look] = field(default_factory=dict)
    margins: tuple[Margin, ...] = ()
    framed: bool = True  # False where the answer may run along the rim, and look like a frame
    offset: tuple[int, int] | None = None  # of an assembled piece, in rows and columns

    @property
    def heading(self) -> str:
        """The title as it is printed: a grid's label stands in place of its name."""
        if self.label is None:
            return self.title
        return ", ".join(filter(None, (self.label, self.title.partition(", ")[2])))

    def styled(self, style: str) -> set[str]:
        """The names whose look has this style."""
        return {name for name, look in self.looks.items() if any(x.name == style for x in look)}

    def captions(self, more: Iterable[Entry] = ()) -> list[Caption]:
        """The legend, and then in words the entries in `listed` and `more`."""
        keys: dict[str, set[Value]] = {}
        for name, key in (*self.listed, *more):
            keys.setdefault(name, set()).add(key)
        found = []
        for name, (role, values) in self.values.items():
            if name in keys:
                # A mark with no key of its own, such as a room's border, stands for them all.
                chosen = keys[name] if keys[name] <= values.keys() else values.keys()
                texts = (entry_text(key, values[key], self.board) for key in ordered(chosen))
                text, label = escaped(", ".join(texts)), self.labels.get(name)
                found.append(Caption(name, text, role=role, label=label))
        return self.legend + found


class Scene(NamedTuple):
    """Rows of panels: the grids of a puzzle stand in a row, and so do two solutions of one grid."""

    title: str
    rows: list[list[Panel]]
    aligned: bool = False  # the rules lay the grids out, so their rows and columns must line up
    linked: bool = False  # and the gaps between them are part of the puzzle

    @property
    def panels(self) -> list[Panel]:
        return [panel for row in self.rows for panel in row]
