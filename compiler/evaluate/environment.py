"""What an expression may ask of the grid that it is evaluated in.

`Scope` implements this by evaluating more expressions, so the code that it calls cannot import it.
"""

from __future__ import annotations

from typing import Protocol

from pzc.compiler.evaluate.board_view import BoardView
from pzc.compiler.evaluate.groups import Grouping
from pzc.compiler.evaluate.plain import Subset
from pzc.compiler.evaluate.work import WorkBudget
from pzc.compiler.model.genre import Def, Domain, Genre, Puzzle
from pzc.compiler.model.values import GridName, Value

Frame = list[Value]  # the locals of one rule, def or clue, by slot


class Environment(Protocol):
    name: str
    puzzle: Puzzle
    genre: Genre
    view: BoardView
    work: WorkBudget
    memory: dict[object, Value]

    @property
    def base(self) -> Environment: ...

    @property
    def grouping(self) -> Grouping: ...

    def outward(self, hosts: int) -> Environment: ...

    def grid(self, grid: Value) -> Environment: ...

    def grid_names(self) -> tuple[GridName, ...]: ...

    def grid_named(self, name: Value) -> GridName: ...

    def member(self, name: str) -> Value: ...

    def value_of(self, definition: Def) -> Value: ...

    def data(self, name: str) -> Value: ...

    def placed(self, name: str) -> Value: ...

    def written(self, name: str) -> Value: ...

    def frame_at(self, domain: Domain | None, size: int, key: Value) -> Frame: ...

    def spots(self, name: str, domain: Domain, size: int) -> Subset: ...

    def keys(self, name: str, domain: Domain, size: int) -> tuple[Value, ...]: ...

    def obeys(self, genre: Genre, without: tuple[str, ...], cells: frozenset[Value]) -> bool: ...
