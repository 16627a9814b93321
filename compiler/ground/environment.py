"""What a compiled expression may ask of the scope that it runs in. scope.py implements it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Bool
from pzc.compiler.ground.groups import NodeTable
from pzc.compiler.ground.masks import Mask
from pzc.compiler.ground.terms import Term
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Def, Genre, Puzzle
from pzc.compiler.model.values import GridName, Value
from pzc.grammar.expressions import Name, Obeys

Frame = list[Term]  # the locals of one rule, def or clue, by slot
Run = Callable[["Scope", Frame], Term]
Test = Callable[["Scope", Frame], Bool]
# A key, whether something stands there, and what.
Written = list[tuple[Value, Bool, Value]]


class Scope(ABC):
    """What the names of one genre mean on one board, or on a sub-board of it."""

    graph: Graph
    puzzle: Puzzle
    board: Board
    genre: Genre
    prefix: str  # of its names, such as "left."
    has_grids: bool
    mask: Mask | None  # the sub-board, inside an `obeys`
    whole: Scope  # the scope that owns the layers and data
    members: dict[str, Term]  # its layers, clues, grids and defs, each made on first use
    memo: dict[object, Term]
    tables: dict[object, NodeTable | None]

    @abstractmethod
    def outward(self, hops: int) -> Scope:
        """The host of a grid, or with more hops, its host."""

    @abstractmethod
    def grid(self, grid: GridName) -> Scope:
        """A grid of this puzzle, or of its hosts."""

    @abstractmethod
    def builtin_value(self, name: str) -> Term:
        """Such as `cells`."""

    @abstractmethod
    def definition(self, function: Name) -> tuple[Scope, Def]:
        """What a name calls, and the scope that it runs in."""

    @abstractmethod
    def frame_for(self, definition: Def, given: Sequence[Term], named: Mapping[str, Term]) -> Frame:
        """The arguments in their slots, with the defaults."""

    @abstractmethod
    def call(
        self, definition: Def, given: tuple[Term, ...], named: Mapping[str, Term] | None = None
    ) -> Term:
        """The value of a def."""

    @abstractmethod
    def look_up(self, function: Name, given: list[Term], named: dict[str, Term]) -> Term:
        """A name after this grid and a dot."""

    @abstractmethod
    def written(self, name: str) -> Written:
        """What is printed for a clue or given, where it lands on the whole board."""

    @abstractmethod
    def printed(self, how: str, name: str) -> Term:
        """`placed(name)` or `written(name)`."""

    @abstractmethod
    def obeys(self, expr: Obeys, cells: Term) -> Bool:
        """Whether another genre's rules hold on a sub-board."""
