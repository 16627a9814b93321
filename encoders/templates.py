"""Clauses that are worked out once for a shape of node, and stamped out for each that has it."""

from collections.abc import Callable, Sequence
from itertools import chain
from operator import itemgetter

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Bool, Lit, negate
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf

_Picker = Callable[[list[int]], Sequence[int]]


class Template:
    """What `lower(cnf, inputs, guard)` adds when its inputs are free variables.

    Where a clause has an input, a copy has a literal that implies the truth given for it, and
    likewise for its negation. So a copy says what the lowering would say of those truths.
    """

    def __init__(
        self, inputs: int, guards: int, lower: Callable[[Cnf, list[Lit], Clause], None]
    ) -> None:
        scratch = Cnf(Graph(), {}, lazy=False)
        lits = [scratch.graph.variable("", number) for number in range(inputs)]
        numbers = [scratch.lit(lit) for lit in lits]
        guard = [scratch.variable() for _ in range(guards)]
        lower(scratch, lits, guard)
        clauses = [_trimmed(c) if FALSE in c else c for c in scratch.clauses[1:]]
        used = set(chain.from_iterable(clauses))
        self._inputs = [
            (literal, position)
            for position, number in enumerate(numbers)
            for literal in (number, -number)
            if literal in used
        ]
        self._blank = [0] * inputs
        self._fresh = scratch.top - TRUE - inputs - guards
        self._chosen = scratch.chosen
        self._pickers: list[_Picker] = [
            itemgetter(*c) if len(c) > 1 else _unit(c[0]) for c in clauses
        ]

    def stamp(self, cnf: Cnf, truths: Sequence[Bool], guard: Clause) -> None:
        first, blank = cnf.top + 1, self._blank
        last = cnf.top = cnf.top + self._fresh
        # Indexed by a literal of the template, so the negations count from the end.
        renamed = [0, TRUE, *blank, *guard, *range(first, last + 1)]
        renamed += [*range(-last, 1 - first), *[0] * len(guard), *blank, FALSE]
        known = cnf.literals
        for literal, position in self._inputs:
            truth = truths[position]
            if literal < 0:
                truth = truth.neg if type(truth) is Lit else negate(truth)
            renamed[literal] = (type(truth) is Lit and known.get(truth)) or cnf.lit(truth)
        cnf.clauses += [pick(renamed) for pick in self._pickers]
        cnf.chosen |= self._chosen


def _trimmed(clause: Sequence[int]) -> Clause:
    return [literal for literal in clause if literal != FALSE] or [FALSE]


def _unit(literal: int) -> _Picker:
    """`itemgetter` would give a bare number."""
    return lambda renamed: (renamed[literal],)
