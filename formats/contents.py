"""The values that a picture shows, with defaults filled in and shows worked out."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from pzc.compiler.evaluator import Evaluation
from pzc.compiler.evaluator.plain import exported
from pzc.compiler.evaluator.scope import Scope
from pzc.compiler.model import Domain, Puzzle, Type
from pzc.compiler.values import Assignment, Value
from pzc.formats.looks import Look, read_looks
from pzc.grammar.diagnostics import PzError


class Content(NamedTuple):
    name: str
    role: str  # given, answer or shown
    value: Value
    domain: Domain | None = None
    type: Type | None = None

    @property
    def is_bool(self) -> bool:
        return self.type.kind == "bool" if self.type else isinstance(self.value, frozenset)


def parts(puzzle: Puzzle, prefix: str = "") -> Iterator[tuple[str, Puzzle]]:
    """Each grid and then its host, with what their names start with in an `Assignment`."""
    for name, grid in puzzle.grids.items():
        yield from parts(grid, f"{prefix}{name}.")
    yield prefix, puzzle


class Contents:
    def __init__(self, puzzle: Puzzle, solution: Assignment | None, moving: bool) -> None:
        """With `moving`, what is printed is drawn where the solution's `move` lands it."""
        self.puzzle = puzzle
        self.solution = solution or {}
        self.solved = solution is not None
        self.moving = moving and self.solved
        self.shown: Assignment = {}
        if solution is not None:
            # A partial or wrong solution is still drawn, without what cannot follow from it.
            with suppress(PzError):
                self.shown = Evaluation(puzzle, solution).shown()

    def _scope(self, prefix: str, solution: Assignment, moving: bool) -> Scope:
        scope = Scope(self.puzzle, solution, moving=moving)
        for name in prefix.split(".")[:-1]:
            scope = scope.grids[name]
        return scope

    def of(self, prefix: str, part: Puzzle, looks: dict[str, Look]) -> list[Content]:
        """Printed things come first."""
        found = self._printed(self._scope(prefix, {}, moving=False))
        if self.moving and part.genre.move:
            with suppress(PzError):
                found = self._printed(self._scope(prefix, self.solution, moving=True))
        for name in looks:
            if name in part.genre.defs and part.genre.defs[name].parameters is None:
                found += self._defined(prefix, name)
        for name, layer in part.genre.layers.items():
            drawn = layer.role == "answer" or (layer.role == "hidden" and name in looks)
            if drawn and prefix + name in self.solution:
                role = "answer" if layer.role == "answer" else "shown"
                value = self.solution[prefix + name]
                found.append(Content(name, role, value, layer.domain, layer.type))
        for name, show in part.genre.shows.items():
            if prefix + name in self.shown:
                found.append(Content(name, "shown", self.shown[prefix + name], show.domain))
        return sorted(found, key=lambda content: content.role != "given")

    def abreast(self) -> int:
        """How many grids stand in a row, or 0 if the genre does not lay them out."""
        for style in read_looks(self.puzzle.genre).get("grids", ()):
            for content in self._defined("", style.text or ""):
                if content.role == "given" and type(content.value) is int:
                    return max(content.value, 0)
        return 0

    def _printed(self, scope: Scope) -> list[Content]:
        found = []
        for name, layer in scope.genre.layers.items():
            if layer.role == "given":
                value = scope.data(name)
                if layer.default is not None:
                    if value is None and layer.domain is None and layer.type.kind == "bool":
                        continue  # a switch left alone is just the genre's usual rule
                    value = exported(scope.member(name))
                found.append(Content(name, "given", value, layer.domain, layer.type))
        for name, clue in scope.genre.clues.items():
            found.append(Content(name, "given", scope.data(name), clue.domain, clue.type))
        return [content for content in found if content.value is not None]

    def _defined(self, prefix: str, name: str) -> list[Content]:
        """A def is printed if it needs no answer, and otherwise shown with a solution."""
        with suppress(PzError):
            scope = self._scope(prefix, {}, moving=False)
            value = exported(scope.member(name))
            layers = scope.genre.layers
            if all(layers[used].role == "given" for used in layers if used in scope.memory):
                return [Content(name, "given", value)]
        if self.solved:
            with suppress(PzError):
                value = exported(self._scope(prefix, self.solution, self.moving).member(name))
                return [Content(name, "shown", value)]
        return []
