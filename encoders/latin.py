"""All-different."""

from pzc.compiler.graph.graph import Bit, Truth, negate
from pzc.compiler.model.values import Value
from pzc.encoders.arithmetic import count_of
from pzc.encoders.cnf import FALSE, Clause, Cnf
from pzc.encoders.counting import at_least_directly


def lower_distinct(cnf: Cnf, bit: Bit, unless: Clause) -> None:
    holders: dict[Value, list[Truth]] = {}
    for cases in bit.args:
        for value, truth in cases:
            if truth is True or (truth is not False and truth.value is not False):
                holders.setdefault(value, []).append(truth)
    may_skip = holders.pop(None, None) is not None
    if not bit.positive:
        tallies = [count_of(cnf, [cnf.exact(t) for t in truths]) for truths in holders.values()]
        cnf.add([*unless, FALSE, *[tally.reaches(2) for tally in tallies]])
        return
    if not may_skip and len(holders) < len(bit.args):
        cnf.add([*unless, FALSE])
    for truths in holders.values():
        if len(truths) == 1 and truths[0] is True:
            continue
        if len(truths) > 1:
            at_least_directly(cnf, [negate(truth) for truth in truths], len(truths) - 1, unless)
        # With as many values as items each is used, which a SAT solver is slow to find out.
        if not may_skip and len(holders) == len(bit.args):
            at_least_directly(cnf, truths, 1, unless)
