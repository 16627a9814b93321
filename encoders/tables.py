"""Truth tables over a few literals: a clause for each prime cube of the rows that are false."""

from functools import lru_cache

from pzc.compiler.graph.literals import Lit
from pzc.compiler.graph.nodes import Lookup
from pzc.encoders.cnf import Clause, Cnf
from pzc.encoders.templates import Template

Cube = tuple[int, ...]  # input i + 1 if it is true, or its negation


def lower_lookup(cnf: Cnf, node: Lookup, positive: bool, guard: Clause) -> None:
    cnf.chose("truth table")
    _template(node.rows, len(node.inputs), positive, len(guard)).stamp(cnf, node.inputs, guard)


@lru_cache(maxsize=4096)
def _template(rows: int, inputs: int, positive: bool, guards: int) -> Template:
    false_rows = ((1 << (1 << inputs)) - 1) ^ rows if positive else rows

    def lower(cnf: Cnf, lits: list[Lit], guard: Clause) -> None:
        for cube in _irredundant(false_rows, false_rows, inputs)[0]:
            cnf.add(guard + [cnf.lit(lits[i - 1].neg if i > 0 else lits[-i - 1]) for i in cube])

    return Template(inputs, guards, lower)


def _irredundant(must: int, may: int, inputs: int) -> tuple[list[Cube], int]:
    """Prime cubes that cover `must` and stay in `may`, and what they cover (Minato-Morreale)."""
    if not must:
        return [], 0
    everything = (1 << (1 << inputs)) - 1
    if may == everything:
        return [()], everything
    half = 1 << (inputs - 1)
    low = (1 << half) - 1
    must_off, must_on, may_off, may_on = must & low, must >> half, may & low, may >> half
    off, covered_off = _irredundant(must_off & ~may_on, may_off, inputs - 1)
    on, covered_on = _irredundant(must_on & ~may_off, may_on, inputs - 1)
    left = (must_off & ~covered_off) | (must_on & ~covered_on)
    either, covered = _irredundant(left, may_off & may_on, inputs - 1)
    cubes = [(*cube, -inputs) for cube in off] + [(*cube, inputs) for cube in on] + either
    return cubes, covered_off | covered | (covered_on | covered) << half
