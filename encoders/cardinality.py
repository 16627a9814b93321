"""One-of-many variables, and bounds on how many literals are true."""

from collections.abc import Sequence
from itertools import combinations
from math import comb

from pzc.compiler.graph.literals import Bool, Lit
from pzc.compiler.graph.nodes import AtLeastOption
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf

PAIRWISE = 9
DIRECT_CLAUSES = 40


def at_most_one(cnf: Cnf, negations: Sequence[int], guard: Clause) -> None:
    """At most one of some literals is true. It is given their negations."""
    if len(negations) > PAIRWISE:
        # Chen's product encoding: two true literals differ in their row or their column.
        width = int(len(negations) ** 0.5) + 1
        columns = [cnf.variable() for _ in range(width)]
        rows = [cnf.variable() for _ in range(0, len(negations), width)]
        for i, negation in enumerate(negations):
            cnf.clauses += ([negation, rows[i // width]], [negation, columns[i % width]])
        for line in (rows, columns):
            at_most_one(cnf, [-literal for literal in line], guard)
    elif guard:
        cnf.clauses += [[*guard, *pair] for pair in combinations(negations, 2)]
    else:
        cnf.clauses += combinations(negations, 2)


def at_least_directly(cnf: Cnf, truths: list[Bool], bound: int, guard: Clause) -> bool:
    """Add the bound without a counter, if that is the smaller way."""
    open_ = [t for t in truths if type(t) is Lit and t.value is None]
    if len(open_) < len(truths):
        bound -= sum([t is True or (t is not False and t.value is True) for t in truths])
    size = len(open_)
    if bound <= 0:
        return True
    if bound > size:
        cnf.clauses.append(guard or [FALSE])
    elif bound == size - 1 and size > 2:
        at_most_one(cnf, cnf.lits(open_), guard)
    elif bound in (1, size) or (size <= 12 and comb(size, bound - 1) <= DIRECT_CLAUSES):
        literals = cnf.lits(open_)
        clauses = combinations(literals, size - bound + 1)
        cnf.clauses += map(tuple(guard).__add__, clauses) if guard else clauses
    else:
        return False
    return True


def exactly_one(cnf: Cnf, options: list[Lit]) -> None:
    literals = [cnf.literals[option] for option in options]
    if TRUE not in literals:
        open_ = [literal for literal in literals if literal != FALSE]
        cnf.clauses.append(open_ or [FALSE])
        at_most_one(cnf, [-literal for literal in open_], [])


def lower_at_least_option(cnf: Cnf, node: AtLeastOption, positive: bool, guard: Clause) -> None:
    literal = cnf.part(_ladder, node.options)[node.index]
    cnf.add([*guard, literal if positive else -literal])


def _ladder(cnf: Cnf, truths: tuple[Bool, ...]) -> list[int]:
    """The order encoding of a one-hot number: item i equals "one of truths[i:] is true"."""
    options = [cnf.exact(truth) for truth in truths]
    rungs = [FALSE] * (len(options) + 1)
    first = next((i for i, option in enumerate(options) if option != FALSE), 0)
    for i in reversed(range(len(options))):
        option, above = options[i], rungs[i + 1]
        if i <= first:
            rungs[i] = TRUE
        elif option == FALSE or above == FALSE:
            rungs[i] = above if option == FALSE else option
            continue
        else:
            rungs[i] = cnf.variable()
        for clause in ([-above, rungs[i]], [-option, rungs[i]], [-option, -above]):
            cnf.add(clause)
        if i >= first:
            cnf.add([-rungs[i], above, option])
    return rungs
