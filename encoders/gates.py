"""Gates (Tseitin's encoding), and the equality of two one-hot values."""

from pzc.compiler.graph.literals import negate
from pzc.compiler.graph.nodes import Alias, And, Lookup, SameValue, SumBetween, Xor
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf

# Deeper gates get a literal and wait their turn, so that long chains never recurse.
_SHALLOW = frozenset({Xor, SumBetween, Lookup, SameValue})


def lower_alias(cnf: Cnf, node: Alias, positive: bool, guard: Clause) -> None:
    cnf.require(node.meaning if positive else negate(node.meaning), guard)


def lower_and(cnf: Cnf, node: And, positive: bool, guard: Clause) -> None:
    if not positive:
        cnf.require_any([part.neg for part in node.parts], guard)
        return
    literals, clauses = cnf.literals, cnf.clauses
    for part in node.parts:
        literal = literals.get(part)
        if literal is None:
            if type(part.node) in _SHALLOW or not part.positive:
                cnf.require(part, guard)
                continue
            literal = cnf.lit(part)
        if literal != TRUE:
            clauses.append([*guard, literal])


def lower_xor(cnf: Cnf, node: Xor, positive: bool, guard: Clause) -> None:
    a, b = node.left, node.right if positive else node.right.neg
    cnf.require_any((a, b), guard)
    cnf.require_any((a.neg, b.neg), guard)


def lower_same_value(cnf: Cnf, node: SameValue, positive: bool, guard: Clause) -> None:
    for a, b in node.pairs:
        if not positive:
            if a is not False and b is not False:
                cnf.add([*guard, cnf.lit(negate(a)), cnf.lit(negate(b))])
            continue
        for one, other in ((a, b), (b, a)):
            if (literal := cnf.lit(negate(one))) != TRUE:
                implied = cnf.lit(other)
                cnf.add([*guard, literal] if implied == FALSE else [*guard, literal, implied])
