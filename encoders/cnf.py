"""A CNF under construction, and the literals that stand for the graph's nodes.

A *lowering* adds clauses that say "this node holds, unless one of these literals does". It is asked
separately for a node and for its negation, and only for those that are needed. Its clauses can be
satisfied whenever that sentence is true, so no lowering ever loses a solution.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from pzc.compiler.graph.graph import Bit, Truth

TRUE, FALSE = 1, -1
Clause = list[int]
Model = set[int]  # the true literals
Lowering = Callable[["Cnf", Bit, Clause], None]
Part = TypeVar("Part")


class Cnf:
    def __init__(self, lowerings: dict[str, Lowering], lazy: bool) -> None:
        self.lazy = lazy
        self.clauses: list[Clause] = [[TRUE]]
        self.top = 1
        self.literals: dict[Bit, int] = {}
        # Each looks at a model, and adds clauses that it breaks if it is no solution.
        self.checks: list[Callable[[Model], None]] = []
        # To run once nothing else is waiting.
        self.deferred: list[Callable[[], None]] = []
        self._lowerings = lowerings
        self._waiting: list[tuple[Bit, int]] = []
        self._inlined: set[Bit] = set()
        self._parts: dict[tuple[object, object], Any] = {}

    def variable(self) -> int:
        self.top += 1
        return self.top

    def add(self, clause: Clause) -> None:
        if TRUE not in clause:
            self.clauses.append(clause)

    def part(self, make: Callable[[Cnf, Any], Part], key: object) -> Part:
        """What several nodes share, made once."""
        if (make, key) not in self._parts:
            self._parts[make, key] = make(self, key)
        found: Part = self._parts[make, key]
        return found

    def lit(self, truth: Truth) -> int:
        """A literal that implies the truth. A node and its negation have opposite literals."""
        if truth is True:
            return TRUE
        if truth is False:
            return FALSE
        literal = self.literals.get(truth)
        if literal is None:
            if truth.value is not None:
                literal = TRUE if truth.value else FALSE
            else:
                literal = -self.literals.get(truth.neg, 0)
                if not literal:
                    literal = self.top = self.top + 1
                self._waiting.append((truth, literal))
            self.literals[truth] = literal
        return literal

    def exact(self, truth: Truth) -> int:
        """A literal that equals the truth."""
        if type(truth) is Bit:
            literal = self.lit(truth)
            if truth.neg not in self.literals:
                self.lit(truth.neg)
            return literal
        return TRUE if truth else FALSE

    def bind(self, bit: Bit, literal: int) -> None:
        """Give a node a literal that is already defined."""
        self.literals[bit], self.literals[bit.neg] = literal, -literal

    def define(self, bit: Bit, unless: Clause) -> None:
        self._lowerings[bit.op](self, bit, unless)

    def require(self, truth: Truth, unless: Clause) -> None:
        """Add "the truth, or one of the literals", with no literal for it on its first use."""
        if (
            type(truth) is Bit
            and truth.value is None
            and truth not in self.literals
            and truth not in self._inlined
            and len(unless) < 6
        ):
            self._inlined.add(truth)
            self._lowerings[truth.op](self, truth, unless)
            return
        literal = self.lit(truth)
        if literal != TRUE:
            self.clauses.append([*unless, literal])

    def require_any(self, bits: tuple[Bit, ...] | list[Bit], unless: Clause) -> None:
        literals = self.literals
        clause = unless.copy()
        unnamed = []
        for bit in bits:
            if bit.value is None:
                literal = literals.get(bit)
                if literal is None:
                    unnamed.append(bit)
                else:
                    clause.append(literal)
            elif bit.value:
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
            bit, literal = waiting.pop()
            lowerings[bit.op](self, bit, [-literal])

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


def is_active(unless: Clause, model: Model) -> bool:
    return model.isdisjoint(unless)
