"""Clauses that are worked out once for a shape of node, and stamped out for each that has it."""

from collections.abc import Callable, Sequence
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
        numbers = {scratch.lit(lit): position for position, lit in enumerate(lits)}
        guard = [scratch.variable() for _ in range(guards)]
        lower(scratch, lits, guard)
        clauses = [
            [literal for literal in clause if literal != FALSE] or [FALSE]
            for clause in scratch.clauses[1:]
        ]
        used = {literal for clause in clauses for literal in clause if abs(literal) in numbers}
        self._inputs = [(literal, numbers[abs(literal)]) for literal in sorted(used, key=abs)]
        self._blank = [0] * inputs
        self._fresh = scratch.top - TRUE - inputs - guards
        self._chosen = scratch.chosen
        self._pickers = [_picker(clause) for clause in clauses]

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


def _picker(clause: Clause) -> _Picker:
    if len(clause) == 1:  # `itemgetter` would give a bare number
        return lambda renamed: (renamed[clause[0]],)
    return itemgetter(*clause)
