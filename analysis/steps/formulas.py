"""Reads a truth of the graph in terms of marks: which it depends on, and the ways it can hold."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pzc.analysis.steps.grounding import UnfoldedGraph
from pzc.analysis.steps.marks import Marks, union
from pzc.compiler.graph.groups import known_count
from pzc.compiler.graph.literals import Bool, Lit, Node, negate, settled
from pzc.compiler.graph.nodes import (
    Alias,
    AllDifferent,
    And,
    AtLeastOption,
    Closed,
    CountAtLeast,
    DigitSum,
    Lookup,
    SameShape,
    SameValue,
    SumBetween,
    Variable,
    Xor,
)
from pzc.compiler.graph.numbers import at_least

_MOST_PRODUCTS = 48
_MOST_CUBES = 3_000
_DEEPEST = 12


class Support(NamedTuple):
    """`marks` has both bits of each variable. It is incomplete unless the truth `is_local`."""

    marks: int = 0
    is_local: bool = True  # it asks nothing about a whole network
    size: int = 1  # roughly, in nodes
    lenders: frozenset[str] = frozenset()
    sums: frozenset[int] = frozenset()  # the marks of each sum of digits in it


class Formulas:
    def __init__(self, graph: UnfoldedGraph, marks: Marks) -> None:
        self.graph, self.marks = graph, marks
        covered = [network for network in graph.grouped if network.cover is not None]
        self.cover_lenders = frozenset(name for each in covered for name in each.facts.sources)
        self._supports: dict[Node, Support] = {}
        self._cubes: dict[Lit, list[int] | None] = {}

    def plain(self, truth: Bool) -> Bool:
        """Without the nodes that only stand for another."""
        while (
            type(truth := settled(truth)) is Lit
            and (inner := self._meaning(truth.node)) is not None
        ):
            truth = inner if truth.positive else negate(inner)
        return truth

    def _meaning(self, node: Node) -> Bool | None:
        if type(node) is CountAtLeast:
            known = known_count(self.graph, node.count, node.node)
            return None if known is None else at_least(known, node.bound)
        return node.meaning if type(node) is Alias else None

    def support(self, truth: Bool) -> Support:
        if type(truth) is not Lit:
            return Support()
        node = truth.node
        if node not in self._supports:
            self._supports[node] = self._support(truth, node)
        return self._supports[node]

    def _support(self, lit: Lit, node: Node) -> Support:
        if type(node) is Variable:
            is_open = lit.value is None
            return Support(self.marks.sites[self.marks.site_of(self._bit(lit))] if is_open else 0)
        meaning = self._meaning(node)
        inputs = _inputs(node) if meaning is None else [meaning]
        if inputs is None:
            return Support(is_local=False, lenders=self.cover_lenders)
        parts = [self.support(part) for part in inputs]
        marks = union([part.marks for part in parts])
        macro = self.graph.macro_of.get(node)
        lenders = frozenset[str]().union(*[part.lenders for part in parts])
        lenders |= self.graph.banks if type(macro) is SameShape else frozenset()
        sums = frozenset[int]().union(*[part.sums for part in parts])
        if type(macro) is DigitSum:  # it may lean on an all-different round it
            sums |= {marks}
        elif meaning is not None:
            lenders |= self.cover_lenders
        size = 1 + sum([part.size for part in parts])
        return Support(marks, all(part.is_local for part in parts), size, lenders, sums)

    def _bit(self, lit: Lit) -> int:
        return self.marks.mask[lit].bit_length() - 1

    def literals(self, truths: Iterable[Bool]) -> tuple[int, int] | None:
        """If each is a mark of its own or known: the marks, and how many are known to hold."""
        found = held = 0
        for truth in map(self.plain, truths):
            if type(truth) is not Lit:
                held += truth
            elif truth not in self.marks.mask or found & self.marks.both_ways(
                self.marks.mask[truth]
            ):
                return None
            else:
                found |= self.marks.mask[truth]
        return found, held

    def cubes(self, truth: Bool, depth: int = _DEEPEST) -> list[int] | None:
        """Its disjunctive normal form, or None if that is long."""
        truth = self.plain(truth)
        if type(truth) is not Lit:
            return [0] if truth else []
        if truth in self.marks.mask:
            return [self.marks.mask[truth]]
        if truth not in self._cubes:
            self._cubes[truth] = self._expanded(truth, depth - 1) if depth else None
        return self._cubes[truth]

    def _expanded(self, lit: Lit, depth: int) -> list[int] | None:
        found: dict[int, None] = {}
        ways = _ways(lit)
        for way in ways or ():
            product = self._product(way, depth)
            if product is None or len(found) > _MOST_CUBES:
                return None
            found |= dict.fromkeys(product)
        return None if ways is None else list(found)

    def _product(self, truths: Iterable[Bool], depth: int) -> list[int] | None:
        common, product, mask = 0, [0], self.marks.mask
        for truth in truths:
            if truth in mask:
                common |= mask[truth]
                continue
            cubes = self.cubes(truth, depth)
            if cubes is None or (len(product) > 1 and len(product) * len(cubes) > _MOST_PRODUCTS):
                return None
            product = [*dict.fromkeys(self._possible(a | b for a in product for b in cubes))]
        return list(self._possible(cube | common for cube in product))

    def _possible(self, cubes: Iterable[int]) -> Iterator[int]:
        positive = self.marks.positive
        return (cube for cube in cubes if not cube & cube >> 1 & positive)


def _ways(lit: Lit) -> list[tuple[Bool, ...]] | None:
    """The literal holds when all the truths of one of these do."""
    node = lit.node
    if type(node) is And:
        return [node.parts] if lit.positive else [(part.neg,) for part in node.parts]
    if type(node) is Xor:
        right = node.right.neg if lit.positive else node.right
        return [(node.left, right), (node.left.neg, right.neg)]
    if type(node) is SameValue:
        return [(a, b if lit.positive else negate(b)) for a, b in node.pairs]
    if type(node) is AtLeastOption:
        options = node.options[node.index :] if lit.positive else node.options[: node.index]
        return [(option,) for option in options]
    return None


def _inputs(node: Node) -> Iterable[Bool] | None:
    """None for a node that speaks of a network."""
    match node:
        case And(parts) | Lookup(parts) | AtLeastOption(parts):
            return parts
        case Xor(left, right):
            return left, right
        case SameValue(groups) | Closed(groups):
            return [truth for group in groups for truth in group]
        case SumBetween(linear):
            return [truth for _, truths in linear.terms for truth in truths]
        case AllDifferent(items):
            return [truth for cases in items for _, truth in cases]
    return None
