"""A CNF under construction, and the literals that stand for the graph's nodes.

A *lowering* adds the clauses for one kind of node. They say "the node holds, or a literal of the
*guard* does". It is called separately for a node and for its negation, and only for those that are
needed (the Plaisted-Greenbaum form). Its clauses can be satisfied whenever that sentence is true,
so no lowering loses a solution.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar, cast

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Bool, Lit, Node, negate
from pzc.compiler.graph.nodes import Alias, Variable

TRUE, FALSE = 1, -1
Clause = list[int]
Model = set[int]  # the true literals
# Any: each lowering takes its own kind of node, which a table's type cannot say.
Lowering = Callable[["Cnf", Any, bool, Clause], None]
Key = TypeVar("Key")
Part = TypeVar("Part")


class Cnf:
    def __init__(self, graph: Graph, lowerings: Mapping[type[Node], Lowering], lazy: bool) -> None:
        self.graph = graph
        self.chosen: dict[str, None] = {}  # the encodings used, for `compile --stats`
        self.lazy = lazy
        self.clauses: list[Sequence[int]] = [[TRUE]]
        self.top = 1
        self.literals: dict[Lit, int] = {}
        # Each looks at a model, and adds clauses that it breaks if it is no solution.
        self.checks: list[Callable[[Model], None]] = []
        # To run once nothing else is waiting.
        self.deferred: list[Callable[[], None]] = []
        self._lowerings = lowerings
        self._waiting: list[tuple[Lit, int]] = []
        self._inlined: set[Lit] = set()
        self._parts: dict[tuple[object, object], object] = {}

    def variable(self) -> int:
        self.top += 1
        return self.top

    def add(self, clause: Clause) -> None:
        if TRUE not in clause:
            self.clauses.append(clause)

    def chose(self, encoding: str) -> None:
        self.chosen[encoding] = None

    def part(self, make: Callable[[Cnf, Key], Part], key: Key) -> Part:
        """What several nodes share, made once."""
        if (make, key) not in self._parts:
            self._parts[make, key] = make(self, key)
        return cast(Part, self._parts[make, key])

    def lit(self, truth: Bool) -> int:
        """A literal that implies the truth. A node and its negation have opposite literals."""
        if truth is True:
            return TRUE
        if truth is False:
            return FALSE
        literal = self.literals.get(truth)
        if literal is None:
            node = truth.node
            if truth.value is not None:
                literal = TRUE if truth.value else FALSE
            elif type(node) is Alias:
                literal = self.lit(node.meaning if truth.positive else negate(node.meaning))
            else:
                literal = -self.literals.get(truth.neg, 0)
                if not literal:
                    literal = self.top = self.top + 1
                if type(node) is not Variable:
                    self._waiting.append((truth, literal))
            self.literals[truth] = literal
        return literal

    def lits(self, lits: Iterable[Lit]) -> list[int]:
        """`lit` of each."""
        known = self.literals
        return [known.get(lit) or self.lit(lit) for lit in lits]

    def exact(self, truth: Bool) -> int:
        """A literal that equals the truth."""
        if type(truth) is Lit:
            literal = self.literals.get(truth) or self.lit(truth)
            if truth.neg not in self.literals:
                self.lit(truth.neg)
            return literal
        return TRUE if truth else FALSE

    def exactly(self, truths: Sequence[Bool]) -> list[int]:
        """`exact` of each."""
        known = self.literals
        return [
            known[t] if type(t) is Lit and t in known and t.neg in known else self.exact(t)
            for t in truths
        ]

    def define(self, lit: Lit, guard: Clause) -> None:
        node = lit.node
        self._lowerings[type(node)](self, node, lit.positive, guard)

    def require(self, truth: Bool, guard: Clause) -> None:
        """Add "the truth, or one of the literals", with no literal for it on its first use."""
        if (
            type(truth) is Lit
            and truth.value is None
            and truth not in self.literals
            and truth not in self._inlined
            and type(truth.node) is not Variable
            and len(guard) < 6
        ):
            self._inlined.add(truth)
            self.define(truth, guard)
            return
        literal = self.lit(truth)
        if literal != TRUE:
            self.clauses.append([*guard, literal])

    def require_any(self, lits: Sequence[Lit], guard: Clause) -> None:
        literals = self.literals
        clause = guard.copy()
        unnamed = []
        for lit in lits:
            if lit.value is None:
                literal = literals.get(lit)
                if literal is None:
                    unnamed.append(lit)
                else:
                    clause.append(literal)
            elif lit.value:
                return
        if len(unnamed) == 1:
            self.require(unnamed[0], clause)
        else:
            if unnamed:
                clause += map(self.lit, unnamed)
            self.clauses.append(clause or [FALSE])

    def drain(self) -> None:
        """Define every literal that has been handed out."""
        waiting, lowerings = self._waiting, self._lowerings
        while waiting:
            lit, literal = waiting.pop()
            lowerings[type(lit.node)](self, lit.node, lit.positive, [-literal])

    def settle(self) -> None:
        self.drain()
        while self.deferred:
            self.deferred.pop(0)()
            self.drain()

    def conjunction(self, literals: Clause) -> int:
        """A literal that equals the conjunction."""
        literals = [literal for literal in literals if literal != TRUE]
        if FALSE in literals:
            return FALSE
        if len(literals) < 2:
            return literals[0] if literals else TRUE
        result = self.variable()
        self.clauses += [[-result, literal] for literal in literals]
        self.clauses.append([result, *[-literal for literal in literals]])
        return result

    def implied_by_any(self, literals: Clause) -> int:
        """A literal that each of these implies, and that is otherwise free."""
        if TRUE in literals or len(literals) == 1:
            return TRUE if TRUE in literals else literals[0]
        result = self.variable()
        self.clauses += [[-literal, result] for literal in literals]
        return result


def is_active(guard: Clause, model: Model) -> bool:
    return model.isdisjoint(guard)
