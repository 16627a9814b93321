"""All-different: each value is taken at most once, and once exactly if none can be spared."""

from pzc.compiler.graph.literals import Bool, Lit, negate
from pzc.compiler.graph.nodes import AllDifferent
from pzc.compiler.model.values import Value
from pzc.encoders.cardinality import at_least_directly, at_most_one
from pzc.encoders.cnf import FALSE, Clause, Cnf
from pzc.encoders.totalizer import count_of


def lower_all_different(cnf: Cnf, node: AllDifferent, positive: bool, guard: Clause) -> None:
    cnf.chose("at most one of each value")
    holders: dict[Value, list[Bool]] = {}
    for cases in node.items:
        for value, truth in cases:
            if truth is True or (truth is not False and truth.value is not False):
                holders.setdefault(value, []).append(truth)
    may_skip = holders.pop(None, None) is not None
    if not positive:
        totalizers = [count_of(cnf, [cnf.exact(t) for t in truths]) for truths in holders.values()]
        cnf.add([*guard, FALSE, *[totalizer.reaches(2) for totalizer in totalizers]])
        return
    if not may_skip and len(holders) < len(node.items):
        cnf.add([*guard, FALSE])
    # With as many values as items each is used, which a SAT solver is slow to find out.
    each_used = not may_skip and len(holders) == len(node.items)
    for truths in holders.values():
        open_ = [truth for truth in truths if type(truth) is Lit and truth.value is None]
        if len(open_) < len(truths):  # the value is taken
            if len(truths) > 1:
                at_least_directly(cnf, [negate(truth) for truth in truths], len(truths) - 1, guard)
            continue
        if len(open_) > 1:
            at_most_one(cnf, cnf.lits([lit.neg for lit in open_]), guard)
        if each_used:
            cnf.clauses.append([*guard, *cnf.lits(open_)])
