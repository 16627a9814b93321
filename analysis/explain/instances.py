"""Finds a minimal unsatisfiable set of rule instances: which lines clash, and where."""

from contextlib import suppress
from typing import NamedTuple

from pzc.analysis import editing
from pzc.analysis.cores import CoreShrinker
from pzc.analysis.incremental import Effort, IncrementalSolver, Undecided
from pzc.analysis.shrinking import trying
from pzc.compiler.graph.literals import Instance, Statement
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import UNKNOWN, Value
from pzc.grammar.source import Span

Key = tuple[Value, ...]  # the values of the loops' variables, or one member of a set

_MANY = 16


class Line(NamedTuple):
    """One line of a rule, and where it is needed. `keys` is None if it is taken as a whole."""

    rule: str
    span: Span
    keys: list[Key] | None


class Narrowed(NamedTuple):
    """With just these `instances` of its rules, the puzzle has no solution.

    If `minimal`, it has one without any key, or without any line that has no keys.
    """

    instances: list[Instance]
    lines: list[Line]
    minimal: bool


def narrow(puzzle: Puzzle, effort: Effort) -> Narrowed | None:
    rules = editing.rules_of(puzzle)
    if not rules or editing.compares_solutions(puzzle):
        return None
    with trying(), suppress(Undecided), IncrementalSolver(puzzle, effort, open_rules=rules) as s:
        return _narrow(s)
    return None


def _narrow(solver: IncrementalSolver) -> Narrowed:
    selectors = solver.search.graph.selectors
    core = CoreShrinker(solver, {i: [solver.encoding.cnf.exact(s)] for i, s in selectors.items()})
    by_line: dict[Statement, list[Instance]] = {}
    for instance in selectors:
        by_line.setdefault(instance.statement, []).append(instance)
    placed: dict[Statement, bool] = {}
    minimal = True
    for statement in sorted(by_line, key=lambda statement: len(by_line[statement])):
        instances, needed = by_line[statement], 0
        # Once there are places to show, a line that is needed all over adds nothing to them.
        most = _MANY if any(placed.values()) else len(instances)
        for instance in instances:
            if instance not in core.open:
                continue
            try:
                if needed > most:
                    core.keep(instance)
                else:
                    needed += bool(core.attempt(instance, instances))
            except Undecided:
                core.keep(instance)
                needed, minimal = needed + 1, False
        by_line[statement] = kept = [each for each in instances if each not in core.gone]
        if kept:
            placed[statement] = needed <= most and all(map(_has_place, kept))
    lines = [
        Line(line.name, line.span, [each.bindings for each in kept] if placed[line] else None)
        for line, kept in by_line.items()
        if kept and line.span
    ]
    return Narrowed([each for kept in by_line.values() for each in kept], lines, minimal)


def _has_place(instance: Instance) -> bool:
    return bool(instance.bindings) and UNKNOWN not in instance.bindings
