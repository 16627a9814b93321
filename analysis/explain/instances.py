"""Narrows rules that clash to the turns of their loops that do.

A rule is cut into statements: the lines of its block, and of the defs that it calls. A statement
that loops over fixed values has an instance for each, and is narrowed by a condition on its loop.
One that compares two sets has an instance for each possible member.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pzc.analysis import editing
from pzc.analysis.inquiry import Effort
from pzc.analysis.shrinking import is_alone, trying
from pzc.compiler.evaluate.closures import leaves
from pzc.compiler.graph.graph import Graph, Truth
from pzc.compiler.ground.collections import entries_of, is_set
from pzc.compiler.ground.demands import for_all
from pzc.compiler.ground.expressions import Frame, binder, compiled, loops
from pzc.compiler.ground.scope import Scope
from pzc.compiler.ground.unknowns import is_fixed, must_split
from pzc.compiler.model.genre import Genre, Puzzle
from pzc.compiler.model.values import Value, ordered
from pzc.grammar import expressions as tree
from pzc.grammar.source import Span

Key = tuple[Value, ...]  # the values of a loop's variables, or one member of a set
Path = tuple[int, ...]  # which operand to take at each `and`

_MANY = 16


class Statement(NamedTuple):
    """`keys` is None for a statement that is taken as a whole."""

    rule: str
    path: Path
    span: Span
    keys: list[Key] | None


class Narrowed(NamedTuple):
    """`puzzle` has just these statements, at just their keys, and no solution.

    If `minimal`, it has one without any key, or without any statement that has no keys.
    """

    puzzle: Puzzle
    statements: list[Statement]
    minimal: bool


def narrow(puzzle: Puzzle, effort: Effort) -> Narrowed | None:
    """Fewer instances only relax a puzzle, so one that was needed once stays so."""
    statements = None
    with trying():
        statements = list(_statements(puzzle, effort))
    if not statements or editing.compares_solutions(puzzle):
        return None
    needed: list[Statement] = []
    minimal = True
    for statement in sorted(statements, key=lambda statement: len(statement.keys or ())):
        # Once there are places to show, a statement that is needed all over adds nothing to them.
        most = _MANY if any(other.keys for other in needed) else None
        kept, certain = _needed_keys(puzzle, statement, effort, most)
        if kept is None or (kept and statement.keys is None):
            needed.append(statement._replace(keys=None))
        else:
            if kept != statement.keys:  # a loop with no condition is quicker to solve
                puzzle = restricted(puzzle, statement, kept)
            needed += [statement._replace(keys=kept)] if kept else []
        minimal = minimal and certain
    order = [(statement.rule, statement.path) for statement in statements]
    needed.sort(key=lambda statement: order.index((statement.rule, statement.path)))
    return Narrowed(puzzle, needed, minimal)


def _needed_keys(
    puzzle: Puzzle, statement: Statement, effort: Effort, most: int | None
) -> tuple[list[Key] | None, bool]:
    """Found by halving, or None if there are more than `most`; and whether that is certain."""
    kept = [()] if statement.keys is None else statement.keys
    runs, outcomes = [kept] if kept else [], []
    while runs:
        run = runs.pop()
        gone = set(run)
        rest = [key for key in kept if key not in gone]
        if clashes := is_alone(restricted(puzzle, statement, rest), None, effort):
            kept = rest
        elif len(run) > 1:
            runs += [run[: len(run) // 2], run[len(run) // 2 :]]
        else:
            outcomes.append(clashes)
            if most is not None and len(outcomes) > most:
                return None, False in outcomes
    return kept, None not in outcomes


def restricted(puzzle: Puzzle, statement: Statement, keys: list[Key]) -> Puzzle:
    """The statement holds only at these keys; with none, it is gone."""
    grid, name = editing.home_of(puzzle, statement.rule)
    home, rule = statement.rule.removesuffix(name), grid.genre.rules[name]
    rule = replace(rule, body=_rewritten(grid.genre, rule.body, statement.path, keys))

    def change(prefix: str, genre: Genre) -> Genre:
        return replace(genre, rules=genre.rules | {name: rule}) if prefix == home else genre

    return editing.with_genres(puzzle, change)


def _statements(puzzle: Puzzle, effort: Effort) -> Iterator[Statement]:
    root = Scope(Graph(effort.steps), puzzle, frozenset())
    for name, rule in editing.rules_of(puzzle).items():
        scope = root
        for grid in name.split(".")[:-1]:
            scope = scope.grids[grid]
        frame: Frame = [None] * rule.frame
        yield from _split(scope, frame, rule.body, Statement(name, (), rule.span, None), False)


def _split(
    scope: Scope, frame: Frame, expr: tree.Expr, at: Statement, in_def: bool
) -> Iterator[Statement]:
    """A statement in a def is given the span of the call, which is in the author's rule."""
    at = at if in_def else at._replace(span=expr.span)
    if isinstance(expr, tree.And):
        for position, part in enumerate(expr.operands):
            yield from _split(scope, frame, part, at._replace(path=(*at.path, position)), in_def)
    elif isinstance(expr, tree.Let):
        binder(expr.pattern)(scope, frame, compiled(expr.value)(scope, frame))
        yield from _split(scope, frame, expr.body, at, in_def)
    elif loop := for_all(expr):
        yield at._replace(keys=_keys(scope, frame, loop))
    elif isinstance(expr, tree.Binary) and expr.operator in ("==", "<=", ">="):
        yield at._replace(keys=_members(scope, frame, expr))
    elif isinstance(expr, tree.Call) and _calls_own_def(expr):
        values = [compiled(argument)(scope, frame) for argument in expr.arguments]
        named = {key: compiled(value)(scope, frame) for key, value in expr.keywords.items()}
        if any(map(must_split, [*values, *named.values()])):
            yield at
        else:
            definition = scope.definition(expr.function)[1]
            inner = scope.frame_for(definition, values, named)
            yield from _split(scope, inner, definition.body, at, True)
    else:
        yield at


def _calls_own_def(call: tree.Call) -> bool:
    """Not a def of the host, which would run on another board."""
    name = call.function
    return not call.dotted and (name.scope == "def" or (name.scope == "member" and not name.target))


def _variables(loop: tree.Comprehension) -> list[tree.Pattern]:
    return [x for g in loop.generators for x in leaves(g.pattern) if x.name != "_"]


def _keys(scope: Scope, frame: Frame, loop: tree.Comprehension) -> list[Key] | None:
    slots = [variable.slot for variable in _variables(loop)]

    def note(scope: Scope, frame: Frame, arises: Truth, found: list[Key]) -> None:
        found.append(tuple(frame[slot] for slot in slots))

    keys: list[Key] = []
    loops(loop.generators, loop.item, note, repeats=True)(scope, frame, True, keys)
    return list(dict.fromkeys(keys)) if slots and all(map(is_fixed, keys)) else None


def _members(scope: Scope, frame: Frame, comparison: tree.Binary) -> list[Key] | None:
    sides = [compiled(side)(scope, frame) for side in (comparison.left, comparison.right)]
    if not all(map(is_set, sides)):
        return None
    members = [member for side in sides for _, member in entries_of(side)]
    return [(x,) for x in ordered(set(members))] if all(map(is_fixed, members)) else None


def _constant(span: Span, value: Value) -> tree.Expr:
    return tree.Const(span, value)


def _rewritten(genre: Genre, expr: tree.Expr, path: Path, keys: list[Key]) -> tree.Expr:
    span = expr.span
    if not path and not keys:
        return tree.Const(span, True)
    if isinstance(expr, tree.And):
        parts = list(expr.operands)
        parts[path[0]] = _rewritten(genre, parts[path[0]], path[1:], keys)
        return tree.And(span, tuple(parts))
    if isinstance(expr, tree.Let):
        return replace(expr, body=_rewritten(genre, expr.body, path, keys))
    if isinstance(expr, tree.Binary):
        among = _constant(span, frozenset(member for (member,) in keys))
        left, right = (tree.And(span, (side, among)) for side in (expr.left, expr.right))
        return replace(expr, left=left, right=right)
    assert isinstance(expr, tree.Call)
    if loop := for_all(expr):
        names = [tree.Name(span, x.name or "", "local", x.slot) for x in _variables(loop)]
        key = tree.ListOf(span, tuple((name, None) for name in names))
        test: tree.Expr = tree.Binary(span, "in", key, _constant(span, frozenset(keys)))
        *outer, last = loop.generators
        test = tree.And(span, (test, last.condition)) if last.condition else test
        generators = (*outer, replace(last, condition=test))
        return replace(expr, arguments=(replace(loop, generators=generators),))
    name = expr.function
    definition = name.target if name.scope == "def" else genre.defs[name.name]
    copy = replace(definition, body=_rewritten(genre, definition.body, path, keys))
    return replace(expr, function=tree.Name(name.span, name.name, "def", copy))
