"""Builds the constraint graph: shared nodes, and the clauses over them that a puzzle demands.

Equal nodes are made once (hash-consing), and what is known is folded away as they are made.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from itertools import combinations, repeat
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from pzc.compiler.graph.literals import Bool, Instance, Lit, Node, Statement, negate, settled
from pzc.compiler.graph.nodes import Alias, AllDifferent, And, Label, Macro, Variable, Xor
from pzc.compiler.graph.structures import Network
from pzc.compiler.model.budget import STEPS_TO_KEEP, Meter, Origin
from pzc.compiler.model.values import Value

P = ParamSpec("P")
T = TypeVar("T")
Holds = Callable[[Bool], bool]
# One of the literals is true, because of the instance.
Constraint = tuple[tuple[Lit, ...], Instance]


class LayerVariables(NamedTuple):
    role: str
    variables: dict[Lit, Label]
    read: Callable[[Holds], Value]  # the layer's value in a model


class Determined(NamedTuple):
    """A rule about solutions, which has no CNF: `by` leaves one value for `layer`."""

    layer: str
    by: str
    statement: Statement


class Postponed(Exception):
    """A statement asks more of a group than can be said before its encoding is chosen."""


class Graph(Meter):
    def __init__(self, budget: int | None = None) -> None:
        super().__init__(budget)
        self.instance = Instance(Statement("", None))  # the one being grounded
        self.constraints: list[Constraint] = []
        self.layers: dict[str, LayerVariables] = {}
        self.determined: list[Determined] = []
        self.switchable: frozenset[str] = frozenset()  # whose instances get selectors
        self.selectors: dict[Instance, Lit] = {}  # such an instance need hold only if this does
        self.choices: dict[str, list[str]] = {}  # the encodings that passes chose for each name
        # Left for the passes.
        self.grouped: list[Network] = []  # those whose groups a rule asks about
        self.macros: list[Lit] = []
        self.normalised = 0  # how many constraints there were when they were last in normal form
        self.postponed: list[Callable[[], None]] = []
        self.groups_undecided = False  # while so, most questions about a group are postponed
        self._nodes: dict[object, Lit] = {}
        self.memo: dict[object, Any] = {}  # each entry has the type of its `memoized` function

    def begin(self, instance: Instance) -> None:
        """What is made from now on belongs to this instance, and a limit is blamed on it."""
        self.instance = instance
        name, span, _ = instance.statement
        if span is not self.origin.span or name != self.origin.name:
            self.origin = Origin(name, None, span)

    def note_choice(self, name: str, choice: str) -> None:
        if choice not in self.choices.setdefault(name, []):
            self.choices[name].append(choice)

    def need_groups_decided(self, network: Network) -> None:
        if self.groups_undecided:
            network.members_asked = True
            raise Postponed

    def new(self, node: Node) -> Lit:
        """A node that is not shared."""
        node.origin = self.instance
        lit, neg = Lit(), Lit()
        lit.node = neg.node = node
        lit.value = neg.value = None
        lit.positive, neg.positive = True, False
        lit.neg, neg.neg = neg, lit
        self._left -= STEPS_TO_KEEP
        if self._left < 0:
            self.spend(0)
        return lit

    def variable(self, layer: str, key: Value, value: Value = True) -> Lit:
        return self.new(Variable(Label(layer, key, value)))

    def node(self, kind: Callable[P, Node], *fields: P.args, **_: P.kwargs) -> Bool:
        """The one node of this kind with these fields, or its value if that is known."""
        key = (kind, fields)
        lit = self._nodes.get(key)
        if lit is None:
            lit = self._nodes[key] = self.new(kind(*fields, **_))
            if isinstance(lit.node, Macro):
                self.macros.append(lit)
        return lit if lit.value is None else lit.value

    def all_of(self, truths: Iterable[Bool]) -> Bool:
        lits = []
        for truth in truths:
            if truth is True:
                continue
            if truth is False or truth.value is False:
                return False
            if truth.value is None:
                lits.append(truth)
        if len(lits) < 2:
            return lits[0] if lits else True
        return self._conjunction(lits)

    def any_of(self, truths: Iterable[Bool]) -> Bool:
        lits = []
        for truth in truths:
            if truth is False:
                continue
            if truth is True or truth.value:
                return True
            if truth.value is None:
                lits.append(truth.neg)
        if len(lits) < 2:
            return lits[0].neg if lits else False
        found = self._conjunction(lits)
        return found.neg if type(found) is Lit else not found

    def _conjunction(self, lits: list[Lit]) -> Bool:
        key = frozenset(lits)
        if len(key) == 1:
            return lits[0]
        lit = self._nodes.get(key)
        if lit is None:
            if lits[0].neg in key:
                return False
            parts = tuple(lits if len(key) == len(lits) else dict.fromkeys(lits))
            lit = self._nodes[key] = self.new(And(parts))
        return lit if lit.value is None else lit.value

    def both(self, a: Bool, b: Bool) -> Bool:
        if a is True:
            return b
        if a is False or b is False:
            return False
        return settled(a) if b is True else self.all_of((a, b))

    def either(self, a: Bool, b: Bool) -> Bool:
        return b if a is False else self.any_of((a, b))

    def implies(self, a: Bool, b: Bool) -> Bool:
        return self.either(negate(a), b)

    def differ(self, a: Bool, b: Bool) -> Bool:
        a, b = settled(a), settled(b)
        if isinstance(a, bool):
            return negate(b) if a else b
        if isinstance(b, bool):
            return a.neg if b else a
        if a is b or a is b.neg:
            return a is not b
        left, right = a if a.positive else a.neg, b if b.positive else b.neg
        if (Xor, (right, left)) in self._nodes:
            left, right = right, left
        xor = self.node(Xor, left, right)
        return xor if a.positive == b.positive else negate(xor)

    def agree(self, a: Bool, b: Bool) -> Bool:
        return negate(self.differ(a, b))

    def require(self, truth: Bool) -> None:
        if truth is True:
            return
        if truth is False or truth.value is False:
            self.constraints.append(((), self.instance))
        elif truth.value is None:
            self._assert(truth)

    def require_any(self, truths: Iterable[Bool]) -> None:
        lits = []
        for truth in truths:
            if truth is False:
                continue
            if truth is True or truth.value:
                return
            if truth.value is None:
                lits.append(truth)
        if len(lits) == 1:
            self._assert(lits[0])
        else:
            self.constraints.append((tuple(lits), self.instance))

    def require_at_most(self, most: int, truths: Iterable[Bool]) -> None:
        """By a clause for each set of one more, so it is for a few truths."""
        truths = list(truths)
        unused = [truth.neg for truth in truths if type(truth) is Lit and truth.value is None]
        if len(unused) == len(truths) and most > 0:
            self.constraints += zip(combinations(unused, most + 1), repeat(self.instance))
        else:
            for some in combinations(map(negate, truths), most + 1):
                self.require_any(some)

    def demand(self, truths: Sequence[Bool], instance: Instance) -> None:
        """One of the truths holds because of a rule or clue, unless that is switched off."""
        self.instance = instance
        if instance.statement.name in self.switchable:
            if instance not in self.selectors:
                self.selectors[instance] = self.variable("", instance.statement.name)
            truths = [*truths, self.selectors[instance].neg]
        self.require_any(truths)

    def _assert(self, lit: Lit) -> None:
        """Puts a literal in the root context: it holds outright, so later nodes fold it away."""
        lit.value, lit.neg.value = True, False
        node = lit.node
        if type(node) is And:
            if lit.positive:
                for part in node.parts:
                    self.require(part)
            else:
                self.require_any([part.neg for part in node.parts])
        elif type(node) is Variable:
            for sibling in node.siblings or () if lit.positive else ():
                if sibling.value is None:
                    sibling.value, sibling.neg.value = False, True
                elif sibling.value and sibling is not lit:
                    self.require(False)
        elif type(node) is Alias:
            self.require(node.meaning if lit.positive else negate(node.meaning))
        else:
            self.constraints.append(((lit,), self.instance))
            if type(node) is AllDifferent and lit.positive:
                self._strike_taken_values(node)

    def _strike_taken_values(self, node: AllDifferent) -> None:
        taken = {
            value: cases
            for cases in node.items
            for value, truth in cases
            if value is not None and (truth is True or (truth is not False and truth.value))
        }
        for cases in node.items if taken else ():
            for value, truth in cases:
                if value in taken and taken[value] is not cases:
                    if type(truth) is not Lit:
                        self.require(not truth)
                    elif truth.value is not False:
                        self.require(truth.neg)

    def replace(self, macro: Lit, meaning: Bool) -> None:
        """Gives a macro its meaning in other nodes."""
        alias = Alias(meaning)
        alias.origin = macro.node.origin
        macro.node = macro.neg.node = alias
        if macro.value is not None:
            self.require(meaning if macro.value else negate(meaning))
        elif isinstance(meaning, bool):
            macro.value, macro.neg.value = meaning, not meaning


def memoized(
    function: Callable[Concatenate[Graph, P], T],
) -> Callable[Concatenate[Graph, P], T]:
    """Remembers a function's results for as long as the graph lives."""

    @wraps(function)
    def remembering(graph: Graph, /, *arguments: P.args, **_: P.kwargs) -> T:
        key = (function, arguments)
        found: T = graph.memo.get(key, key)  # no result is its own key
        if found is key:
            found = graph.memo[key] = function(graph, *arguments, **_)
        return found

    return remembering
