"""The normal form: flat clauses, each once, with nothing in them that is already known."""

from collections.abc import Iterator, Sequence

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Lit
from pzc.compiler.graph.nodes import And

# A longer disjunction keeps its own variable, since many clauses may share it.
LONGEST_INLINED = 8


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
        is_plain = True
        for lit in lits if len(lits) > 1 else ():
            if lit.value is not None or (not lit.positive and type(lit.node) is And):
                is_plain = False
        if not is_plain:
            lits = tuple(dict.fromkeys(_flattened(lits)))
        if (key := frozenset(lits)) not in seen:
            seen.add(key)
            if is_plain:
                graph.constraints.append(constraint)
            else:
                graph.instance = constraint[1]
                graph.require_any(lits)
    graph.normalised = len(graph.constraints)


def _flattened(lits: Sequence[Lit]) -> Iterator[Lit]:
    for lit in lits:
        node = lit.node
        if (
            lit.positive
            or lit.value is not None
            or type(node) is not And
            or len(node.parts) > LONGEST_INLINED
        ):
            yield lit
        else:
            yield from (part.neg for part in node.parts)
