"""Finds the parts of an answer key that can be read off the clues, without solving.

All rules are taken away, with every clue but those on the part's line and those that only repeat
an answer. If no answer then has another key, the part is given away.
"""

from dataclasses import replace
from typing import Any

from pzc.analysis.keys.parts import KeyPart
from pzc.analysis.verdict import searching
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.genre import Clue, Puzzle, Rule
from pzc.compiler.model.values import Assignment, Place, Value, expect_map
from pzc.grammar import expressions as ex
from pzc.grammar.walk import children

# What takes more than this to prove is not plain from the clues.
_CONFLICTS, _ROUNDS = 2_000, 50


def is_given_away(
    puzzle: Puzzle, part: KeyPart, solution: Assignment, budget: int | None = None
) -> bool:
    value = part.value(Evaluation(puzzle, solution, budget))
    # With clues gone, `placed` shrinks, and the clues that are left may mean something else.
    evaluation = Evaluation(_stripped(puzzle, "", part, {}), solution, budget)
    if not evaluation.holds() or part.value(evaluation) != value:
        return False
    rules = {"key": _differs(part, value)}
    with searching(_stripped(puzzle, "", part, rules), None, budget) as search:
        return search.solve((), _CONFLICTS, _ROUNDS) is False


def _differs(part: KeyPart, value: Value) -> Rule:
    definition, span = part.key.value, part.key.value.span
    body: ex.Expr = ex.Binary(span, "!=", definition.body, _constant(value, part))
    for line in part.arguments:
        body = ex.Let(span, ex.Pattern(span, "line", slot=0), _constant(line, part), body)
    return Rule("key", "", body, span, definition.frame)


def _constant(value: Any, part: KeyPart) -> ex.Expr:
    """The grounder takes any concrete value as a constant, though the grammar spells few."""
    return ex.Const(part.key.value.span, value)


def _stripped(puzzle: Puzzle, prefix: str, part: KeyPart, rules: dict[str, Rule]) -> Puzzle:
    here, data = prefix == part.prefix, dict(puzzle.data)
    line = part.line.cells(puzzle.board) if here and part.line else ()
    for name, clue in puzzle.genre.clues.items():
        if name in data and not _repeats_answer(clue):
            written = expect_map(data[name]).items()
            data[name] = {k: v for k, v in written if _is_on(puzzle, clue, k, line)}
    clues = {name: replace(clue, blank=None) for name, clue in puzzle.genre.clues.items()}
    genre = replace(puzzle.genre, rules=rules if here else {}, clues=clues)
    grids = {n: _stripped(grid, f"{prefix}{n}.", part, rules) for n, grid in puzzle.grids.items()}
    return replace(puzzle, genre=genre, data=data, grids=grids)


def _repeats_answer(clue: Clue) -> bool:
    """Whether it measures as `digit[cell]` does."""
    measure = clue.measure
    return isinstance(measure, ex.Index) and all(
        isinstance(each, ex.Name) for each in children(measure)
    )


def _is_on(puzzle: Puzzle, clue: Clue, key: Value, line: tuple[Place, ...]) -> bool:
    """Whether the clue stands in a cell of the line, or outside it at either end."""
    spot = key[0] if clue.domain.aimed and isinstance(key, tuple) else key
    if isinstance(spot, Place) and spot.kind == "side":
        _, seen = puzzle.board.outside[spot]
        return bool(seen) and set(seen) <= set(line)
    return spot in line or spot == line
