"""Names for what expressions mean, such that equal names have equal meanings.

A name is a number, made once for each operation and its operands. Where the order of operands or
items cannot matter they are sorted. What depends on how the board is held gets a fresh name, equal
to no other, and passes its cause on to all that is made from it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from pzc.analysis.turning.forms import (
    IN_ORDER,
    LISTS,
    NONE,
    NUMBER,
    Form,
    form_of,
    join,
    join_all,
    tuple_of,
)
from pzc.compiler.model.values import Value, expect
from pzc.grammar.source import Span


class Term(NamedTuple):
    """`name` tells the value, up to what `form` leaves open. `pieces` are its items, unordered."""

    name: int
    form: Form
    pieces: tuple[int, ...]
    items: tuple[Term, ...] | None = None  # of a list that is written out
    ends: tuple[Term, ...] = ()  # the first and last item, if only they are known in order
    case: str = ""  # what is assumed of a clue's key; see `symmetry.py`


class Cause(NamedTuple):
    words: str
    span: Span | None


class Terms:
    def __init__(self) -> None:
        self._names: dict[tuple[Hashable, ...], int] = {}
        self.made: list[tuple[Hashable, ...]] = []
        self.causes: dict[int, Cause] = {}
        self.constants: dict[int, Value] = {}
        self.loose_pairs: dict[frozenset[int], Term] = {}  # by the names of their items
        self.span: Span | None = None  # of the expression in hand
        self.depth = 0  # the variables in use
        self.true, self.false = self.constant(True), self.constant(False)
        self.empty = self.listed([])

    def name(self, *parts: Hashable) -> int:
        """Each part that is a number is a name."""
        if parts not in self._names:
            name = self._names[parts] = len(self.made)
            self.made.append(parts)
            for part in parts:
                if type(part) is int and part in self.causes:
                    self.causes.setdefault(name, self.causes[part])
        return self._names[parts]

    def term(self, form: Form, *parts: Hashable) -> Term:
        name = self.name(*parts)
        return self.collection(form, name, [self.name("items", name)])

    def collection(self, form: Form, name: int, pieces: Iterable[int]) -> Term:
        term = Term(name, form, tuple(sorted(pieces)))
        return term._replace(name=self.bag(term)) if form.kind == "shuffled" else term

    def bag(self, term: Term) -> int:
        return self.name("bag", *term.pieces)

    def constant(self, value: Value) -> Term:
        term = self.term(form_of(value), "constant", repr(value))
        self.constants[term.name] = value
        return term

    def askew(self, words: str, *sources: Term) -> Term:
        """What depends on how the board is held."""
        term = self.term(NONE, "askew", str(len(self.made)))
        earlier = [self.causes[x.name] for x in sources if x.name in self.causes]
        for name in (term.name, *term.pieces):
            self.causes[name] = earlier[0] if earlier else Cause(words, self.span)
        return term

    def unordered(self, *sources: Term) -> Term:
        return self.askew("may depend on the order in which places or directions come", *sources)

    def negated(self, name: int) -> int:
        if name in (self.true.name, self.false.name):
            return self.true.name + self.false.name - name
        kind, *operands = self.made[name]
        return expect(operands[0], int) if kind == "not" else self.name("not", name)

    def truth(self, name: int) -> Term:
        return Term(name, NUMBER, (self.name("items", name),))

    def operands(self, connective: str, name: int) -> list[int]:
        kind, *parts = self.made[name]
        return [expect(part, int) for part in parts] if kind == connective else [name]

    def connected(self, connective: str, names: Iterable[int]) -> int:
        """Truths joined by "and" or "or"."""
        neutral = self.true.name if connective == "and" else self.false.name
        found = {x for name in names for x in self.operands(connective, name)} - {neutral}
        if self.negated(neutral) in found:
            return self.negated(neutral)
        return self.name(connective, *sorted(found)) if len(found) > 1 else min(found or {neutral})

    def quantified(self, connective: str, bag: int) -> int:
        """All or any of the truths in a bag."""
        found = []
        for piece in self.operands("bag", bag):
            match self.made[piece]:
                case ("one", int(item)):
                    found.append(item)
                case ("when", int(test), int(inner)):
                    other, test = (
                        ("or", self.negated(test)) if connective == "and" else ("and", test)
                    )
                    found.append(self.connected(other, [test, self.quantified(connective, inner)]))
                case ("each", variable, source, int(inner)):
                    body = self.quantified(connective, inner)
                    if body != self.connected(connective, []):
                        found.append(self.name("for", connective, variable, source, body))
                case _:
                    found.append(self.name("over", connective, piece))
        return self.connected(connective, found)

    def listed(self, items: Sequence[Term]) -> Term:
        names = [item.name for item in items]
        if len(items) == 2 and (pair := self.loose_pairs.get(frozenset(names))):
            return pair
        form = tuple_of(item.form for item in items)
        form = form if len(items) > 1 else Form("few", form.item)
        pieces = [self.name("one", name) for name in names]
        return self.collection(form, self.name("list", *names), pieces)._replace(items=tuple(items))

    def joined(self, lists: Iterable[Term]) -> Term:
        parts = [each for each in lists if each.pieces]
        if all(each.items is not None for each in parts):
            return self.listed([item for each in parts for item in each.items or ()])
        if len(parts) == 1 and parts[0].form.kind in LISTS:
            return parts[0]
        order = "exact" if all(each.form.order in IN_ORDER for each in parts) else "shuffled"
        return self.collection(
            Form(order, join_all(each.form.member for each in parts)),
            self.name("joined", *(each.name for each in parts)),
            [piece for each in parts for piece in each.pieces],
        )

    def when(self, test: Term, items: Callable[[], Term]) -> Term:
        """The list, or else no items."""
        if test.name == self.false.name:
            return self.empty
        found = items()
        if test.name == self.true.name or not found.pieces:
            return found
        name, piece = (self.name("when", test.name, x) for x in (found.name, self.bag(found)))
        return self.collection(Form(found.form.order, found.form.member), name, [piece])

    def variable(self, form: Form) -> Term:
        """The caller sets `depth` back when it is out of use."""
        self.depth += 1
        return self.term(form, "variable", str(self.depth))

    def each(self, source: Term, body: Callable[[Term], Term]) -> Term:
        """The lists that `body` gives for the items of `source`, joined."""
        if source.items is not None or not source.pieces:
            return self.joined([body(item) for item in source.items or ()])
        item = self.variable(source.form.member)
        inner = body(item)
        self.depth -= 1
        if not inner.pieces:
            return self.empty
        orders = {source.form.order, inner.form.order} - {"few"} or {"few"}
        is_plain = "few" in (source.form.order, inner.form.order) or orders == {"exact"}
        return self.collection(
            Form(orders.pop() if is_plain else "shuffled", inner.form.member),
            self.name("each", item.name, source.name, inner.name),
            [self.name("each", item.name, self.bag(source), self.bag(inner))],
        )

    def chosen(self, test: Term, then: Term, otherwise: Term) -> Term:
        form = join(then.form, otherwise.form)
        if otherwise.name == self.true.name and then.form in (NUMBER, NONE):
            return self.truth(self.connected("or", [self.negated(test.name), then.name]))
        name = self.name("if", test.name, then.name, otherwise.name)
        piece = self.name("if", test.name, self.bag(then), self.bag(otherwise))
        return self.collection(form, name, [piece])

    def unpacked(self, whole: Term, size: int, body: Callable[[Sequence[Term]], Term]) -> Term:
        """Takes a list apart. If it may come reversed, `body` must not mind."""
        if whole.items is not None and len(whole.items) == size:
            return body(whole.items)
        form = whole.form
        forms = form.parts if len(form.parts) == size else [form.member] * size
        parts = [self.term(each, "part", str(at), whole.name) for at, each in enumerate(forms)]
        if form.order in IN_ORDER:
            return body(parts)
        if size > 2 and form.order not in ("along", "either"):
            return self.unordered(whole)
        if size == 2:
            pair = self.term(Form("either", form.member), "pair", whole.name)
            self.loose_pairs[frozenset(part.name for part in parts)] = pair
        span, one, other = self.span, body(parts), body(parts[::-1])
        form = join(one.form, other.form)
        if one.name == other.name:
            return one._replace(form=form)
        if one.pieces == other.pieces and form.kind in LISTS:
            return self.collection(Form("shuffled", form.member), one.name, one.pieces)
        self.span = span
        return self.unordered(whole, one)
