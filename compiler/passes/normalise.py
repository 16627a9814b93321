"""The normal form: flat clauses, each once, with nothing in them that is already known."""

from collections.abc import Sequence

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Lit
from pzc.compiler.graph.nodes import LONGEST_INLINED, And

_SATISFIED: Sequence[Lit] = []  # told from a clause with nothing left by its identity


def normalise(graph: Graph) -> None:
    """Takes any constraints, and gives them in normal form.

    A constraint of one literal demands a node that is no gate. One of several has no `or` nested in
    it. Most other differences of spelling never reach the graph: see ground/statements.py.
    """
    if len(graph.constraints) == graph.normalised:
        return
    before, graph.constraints = graph.constraints, []
    seen: set[frozenset[Lit]] = set()
    for constraint in before:
        lits = constraint[0]
        flat: Sequence[Lit] = lits
        for lit in lits if len(lits) > 1 else ():
            if lit.value is not None or (not lit.positive and type(lit.node) is And):
                flat = _flattened(lits)
                break
        if flat is not _SATISFIED and (key := frozenset(flat)) not in seen:
            seen.add(key)
            if flat is lits:
                graph.constraints.append(constraint)
            else:
                graph.instance = constraint[1]
                graph.require_any(flat if len(key) == len(flat) else dict.fromkeys(flat))
    graph.normalised = len(graph.constraints)


def _flattened(lits: Sequence[Lit]) -> Sequence[Lit]:
    flat = []
    for lit in lits:
        if lit.value:
            return _SATISFIED
        if lit.value is None:
            node = lit.node
            if lit.positive or type(node) is not And or len(node.parts) > LONGEST_INLINED:
                flat.append(lit)
            else:
                flat += [part.neg for part in node.parts]
    return flat
