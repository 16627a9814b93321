"""Terms: what an expression grounds to. Here are those that have a fixed set of cases.

A term is a concrete value (see model/values.py), a literal, a symbolic value, or a list of terms.
It is *fixed* if it is concrete throughout.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from types import NoneType
from typing import TypeAlias, TypeGuard, final

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Bool, Lit, negate, settled
from pzc.compiler.graph.nodes import Lookup
from pzc.compiler.graph.numbers import OneHot
from pzc.compiler.graph.symbolic import Cases, Number, Scalar, Symbolic
from pzc.compiler.model.mismatch import mismatch
from pzc.compiler.model.values import Place, Value, Wildcard
from pzc.grammar.diagnostics import PzError
from pzc.grammar.source import Span

Term: TypeAlias = Value | Lit | Symbolic | tuple["Term", ...]
# Terms, each with the truth of its being there.
Entries = Sequence[tuple[Bool, Term]]
# The commonest concrete types. Python's `==` is right for any two of their values.
ATOMS = frozenset({Place, int, str, bool, NoneType})
_NUMERIC = frozenset({int, bool, NoneType})
_SIMPLE = _NUMERIC | {str, Wildcard}


def is_fixed(term: Term) -> TypeGuard[Value]:
    if type(term) in ATOMS:
        return True
    if type(term) is tuple:
        return ATOMS.issuperset(map(type, term)) or all(map(is_fixed, term))
    return type(term) is not Lit and not isinstance(term, Symbolic)


def are_fixed(terms: Sequence[Term]) -> TypeGuard[Sequence[Value]]:
    return ATOMS.issuperset(map(type, terms)) or all(map(is_fixed, terms))


def wrong(wanted: str, found: Term, span: Span | None = None) -> PzError:
    """The author's error, for a term of another type than is needed."""
    if isinstance(found, Lit):
        return mismatch(wanted, True, span)
    return mismatch(wanted, found.like if isinstance(found, Symbolic) else found, span)


@final
class Choice(Scalar):
    """One of some fixed values, each with its truth."""

    def __init__(self, graph: Graph, options: Cases) -> None:
        self.graph = graph
        self.options = options
        self.like = next(iter(options))
        kinds = set(map(type, options))
        # Whether its values are best taken one at a time: all but numbers and symbols.
        self.compound = not kinds <= _SIMPLE
        self.numeric = kinds <= _NUMERIC

    def cases(self) -> Cases:
        return self.options

    def eq(self, value: Value) -> Bool:
        return self.options.get(value, False)

    def mapped(self, function: Callable[[Value], Value]) -> Term:
        """The result of a function from fixed values to fixed values."""
        found: dict[Value, list[Bool]] = {}
        for value, truth in self.options.items():
            found.setdefault(function(value), []).append(truth)
        return choice(self.graph, {value: self.graph.any_of(ts) for value, ts in found.items()})

    @cached_property
    def number(self) -> Number:
        """As a number, with its least value in place of none."""
        options = {int(v): truth for v, truth in self.options.items() if isinstance(v, int)}
        if None in self.options:
            least = min(options)
            options[least] = self.graph.either(options[least], self.options[None])
        return OneHot(self.graph, dict(sorted(options.items())))


def choice(graph: Graph, cases: Mapping[Value, Bool]) -> Term:
    """The simplest value with these cases."""
    options: Cases = {}
    for value, truth in cases.items():
        known = truth.value if type(truth) is Lit else truth
        if known is None:
            options[value] = truth
        elif known:
            return value
    if len(options) < 2:
        # With no case left the puzzle has no solution, and any value will do.
        return next(iter(options or cases))
    if len(options) == 2 and all(type(value) is bool for value in options):
        return options[True]
    return Choice(graph, options)


@final
class TruthTable(Scalar):
    """A function of a few literals: for each value, the set of rows that give it, as a bit mask."""

    def __init__(self, graph: Graph, lits: tuple[Lit, ...], rows: dict[Value, int]) -> None:
        self.graph = graph
        self.lits = lits
        self.rows = rows

    def where(self, rows: int) -> Bool:
        if rows in (0, (1 << (1 << len(self.lits))) - 1):
            return rows != 0
        return self.graph.node(Lookup, self.lits, rows)

    def eq(self, value: Value) -> Bool:
        return self.where(self.rows.get(value, 0))

    def cases(self) -> Cases:
        return {value: self.where(rows) for value, rows in self.rows.items()}

    def with_values(self, values: Sequence[Value]) -> Term:
        """With a fixed value in place of each of its own."""
        merged: dict[Value, int] = {}
        for value, rows in zip(values, self.rows.values()):
            merged[value] = merged.get(value, 0) | rows
        if len(merged) == 1:
            return values[0]
        if all(type(value) is bool for value in merged):
            return self.where(merged[True])
        table = TruthTable(self.graph, self.lits, merged)
        if any(isinstance(value, (tuple, frozenset)) for value in merged):
            return table
        return choice(self.graph, table.cases())


@final
class Union(Symbolic):
    """Exactly one of several values that may be unknown themselves."""

    def __init__(self, graph: Graph, alternatives: Entries) -> None:
        self.graph = graph
        self.alternatives = alternatives


@final
class Maybe(Scalar):
    """A number, or none when `absent`."""

    like = 0

    def __init__(self, absent: Bool, number: Number) -> None:
        self.graph = number.graph
        self.absent = absent
        self.number = number

    def eq(self, value: Value) -> Bool:
        if value is None:
            return self.absent
        return self.graph.both(negate(self.absent), self.number.eq(value))

    def cases(self) -> Cases:
        values: list[Value] = [*self.number.values(), None]
        return {value: truth for value in values if (truth := self.eq(value)) is not False}


def has_cases(term: Term) -> bool:
    return isinstance(term, (Lit, Scalar, Union))


def cases_of(term: Term) -> Cases:
    if type(term) is Lit:
        return {True: term, False: term.neg}
    if isinstance(term, Scalar):
        return term.cases()
    if is_fixed(term):
        return {term: True}
    raise wrong("a single value", term)


def must_split(term: Term) -> bool:
    """Whether a function of this term has to be worked out for each of its cases."""
    if type(term) is Choice:
        return term.compound
    return type(term) is Union or type(term) is TruthTable


def is_truth(term: Term) -> bool:
    """Whether it can only be true, false or none."""
    if type(term) is Choice:
        return all(map(is_truth, term.options))
    return term is None or type(term) is Lit or type(term) is bool


def truth_of(term: Term, span: Span | None = None) -> Bool:
    if type(term) is Lit or type(term) is bool:
        return term
    if is_truth(term):
        return settled(cases_of(term).get(True, False))
    raise wrong("true or false", term, span)
