"""A picture before it has a format: marks at places, on one or more panels."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pzc.compiler.boards.board import Board
from pzc.compiler.values import Place, Shape, Value


class Mark(NamedTuple):
    """One thing drawn. By `kind`:

    fill: the ground of a cell or outside position.
    symbol: the shape `form`, turned towards `way`. "arrows" and "spoke" have their ways in `items`,
        and "sketch" its unit lines, each as "row,column,way".
    text: the characters `form`; with a `way`, an arrow stands beside them.
    list: the texts `items`, sharing one cell.
    border: along one edge; `form` is "thick" or "dashed".
    path: through `places`; `form` is "line", "band", "thermometer", "arrow" or "pointer". A `lines`
        layer gives one "line" for each link.
    bend: a pass that turns at `places[1]`, where four links meet. Without bends, they cross.
    cage: just inside the cells `places`.
    """

    kind: str
    places: tuple[Place, ...]
    form: str = ""
    colour: str = ""  # a name in `looks.COLOURS`, "#rrggbb", or "" for the ink of its role
    size: float = 1.0  # as a share of the usual size
    slot: str = ""  # where in the cell, as a direction; "" is the centre
    way: str = ""
    items: tuple[str, ...] = ()
    rank: int = 0  # outside the board: how many marks stand between this one and the frame
    inverse: bool = False  # it stands on a dark ground
    role: str = "given"  # given (all that is printed), answer or shown
    name: str = ""  # of the layer or clue
    key: Value = None  # for a partition the edge, and for lines the link

    @property
    def place(self) -> Place:
        return self.places[0]


class Caption(NamedTuple):
    """A line of the legend. A bank has `shapes`, each with its count."""

    name: str
    text: str
    shapes: tuple[tuple[Shape, int], ...] = ()
    role: str = "given"
    flagged: bool = False
    pictures: tuple[tuple[str, str], ...] = ()  # `text` to be drawn: labels, and rows as "#./##"


@dataclass(slots=True)
class Panel:
    """One board. `flagged` holds the places and links of a difference or a conflict."""

    title: str
    board: Board
    grid: str = "solid"  # solid, dashed, dots or plain; "" when there is only a legend
    diagonals: bool = False
    marks: list[Mark] = field(default_factory=list)
    legend: list[Caption] = field(default_factory=list)
    flagged: set[Place] = field(default_factory=set)
    flagged_links: set[tuple[Place, Place]] = field(default_factory=set)


class Scene(NamedTuple):
    """Rows of panels: the grids of a puzzle stand in a row, and so do two solutions of one grid."""

    title: str
    rows: list[list[Panel]]
    aligned: bool = False  # the rules lay the grids out, so their rows and columns must line up

    @property
    def panels(self) -> list[Panel]:
        return [panel for row in self.rows for panel in row]
