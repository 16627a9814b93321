"""DRAT proofs that a formula has no model."""

from collections.abc import Sequence


def refute(clauses: Sequence[Sequence[int]]) -> str | None:
    """The proof as text, or None if there is a model.

    It comes from one solve by a fresh solver: proofs that span added clauses or assumptions do not
    always verify.
    """
    from pysat.solvers import Cadical195

    if not all(clauses):
        return "0\n"
    with Cadical195(with_proof=True) as solver:
        for clause in clauses:
            solver.add_clause(clause)
        if solver.solve():
            return None
        steps = [step for step in solver.get_proof() if step != "0"]
    return "".join(step + "\n" for step in [*steps, "0"])
