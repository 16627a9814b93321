"""Which parts a puzzle's answer key has, and the value of each in a solution."""

from collections.abc import Iterator
from typing import NamedTuple

from pzc.compiler.evaluate import Evaluation
from pzc.compiler.load.references import is_intact, layers_used
from pzc.compiler.model.genre import AnswerKey, Chain, KeyLine, Puzzle
from pzc.compiler.model.values import Value
from pzc.grammar.diagnostics import error

NO_KEY = "E0760"
_EXAMPLE = 'for example, add `key "the digits" at line = digit[line]`'


class KeyPart(NamedTuple):
    """One row or column of one grid. `line` is None if the key speaks of the whole grid."""

    prefix: str
    grid: Puzzle
    chain: Chain
    key: AnswerKey
    line: KeyLine | None

    @property
    def arguments(self) -> tuple[Value, ...]:
        return (self.line.cells(self.grid.board),) if self.line else ()

    @property
    def name(self) -> str:
        if not self.prefix:
            return str(self.line or "the key")
        return (f"{self.line} of " if self.line else "the key of ") + f"grid {self.prefix[:-1]}"

    def hidden_layer(self) -> str | None:
        used = layers_used(self.chain, self.key.value)
        return next((layer.name for layer in used if layer.role == "hidden"), None)

    def value(self, evaluation: Evaluation) -> Value:
        return evaluation.call(self.key.value, self.arguments, self.prefix)


def is_marked(puzzle: Puzzle) -> bool:
    return any(grid.key_lines for _, grid in puzzle.with_grids())


def key_parts(puzzle: Puzzle) -> list[KeyPart]:
    """The marked rows, then the marked columns, grid by grid. With no marks at all, every row."""
    marked = is_marked(puzzle)
    parts = []
    for prefix, grid, chain in _grids(puzzle, "", ()):
        key = usual_key(chain)
        if grid.key_lines and not (key and key.value.parameters):
            message = f"{grid.key_lines[0]} is marked, but the key here is not read along a line"
            raise error(NO_KEY, message, grid.span, _EXAMPLE)
        if key is None:
            continue
        if key.value.parameters is None:
            parts.append(KeyPart(prefix, grid, chain, key, None))
            continue
        every_row = [KeyLine("row", n) for n in sorted({cell.row + 1 for cell in grid.board.cells})]
        lines = sorted(grid.key_lines, key=lambda line: (line.kind != "row", line.number))
        parts += [KeyPart(prefix, grid, chain, key, x) for x in (lines if marked else every_row)]
    if not parts:
        raise error(NO_KEY, "nothing says how this puzzle's key is made", puzzle.span, _EXAMPLE)
    return parts


def usual_key(chain: Chain) -> AnswerKey | None:
    """The nearest key of a genre that needs nothing which has been dropped."""
    return next((key for key in chain[0].answer_keys if is_intact(chain, key.value)), None)


def _grids(puzzle: Puzzle, prefix: str, hosts: Chain) -> Iterator[tuple[str, Puzzle, Chain]]:
    chain = (puzzle.genre, *hosts)
    yield prefix, puzzle, chain
    for name, grid in puzzle.grids.items():
        yield from _grids(grid, f"{prefix}{name}.", chain)
