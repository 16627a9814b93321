"""Gates, and the equality of two one-hot values."""

from pzc.compiler.graph.graph import Bit, negate
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf

# Deeper gates get a literal and wait their turn, so that long chains never recurse.
_SHALLOW = frozenset({"var", "option", "xor", "linear", "table", "equal"})


def lower_variable(cnf: Cnf, bit: Bit, unless: Clause) -> None:
    if bit not in cnf.literals:
        cnf.bind(bit, cnf.variable())
    cnf.add([*unless, cnf.literals[bit]])


def lower_and(cnf: Cnf, bit: Bit, unless: Clause) -> None:
    if not bit.positive:
        if type(bit.args[0]) is bool:
            cnf.require(not bit.args[0], unless)
        else:
            cnf.require_any([part.neg for part in bit.args], unless)
        return
    literals, clauses = cnf.literals, cnf.clauses
    for part in bit.args:
        literal = literals.get(part)
        if literal is None:
            if type(part) is Bit and (part.op in _SHALLOW or not part.positive):
                cnf.require(part, unless)
                continue
            literal = cnf.lit(part)
        if literal != TRUE:
            clauses.append([*unless, literal])


def lower_xor(cnf: Cnf, bit: Bit, unless: Clause) -> None:
    a, b = bit.args
    b = b if bit.positive else b.neg
    cnf.require_any((a, b), unless)
    cnf.require_any((a.neg, b.neg), unless)


def lower_equal(cnf: Cnf, bit: Bit, unless: Clause) -> None:
    for a, b in bit.args:
        if not bit.positive:
            if a is not False and b is not False:
                cnf.add([*unless, cnf.lit(negate(a)), cnf.lit(negate(b))])
            continue
        for one, other in ((a, b), (b, a)):
            if (literal := cnf.lit(negate(one))) != TRUE:
                implied = cnf.lit(other)
                cnf.add([*unless, literal] if implied == FALSE else [*unless, literal, implied])
