"""Reads off what the constraints demand of each group: its size, its shape, what it holds.

This is abstract interpretation: an `and` narrows what is known of a group, and an `or` keeps what
all its parts agree on. It looks at the graph alone, so the spelling of a rule does not matter.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from itertools import islice
from typing import NamedTuple

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Bool, Lit, settled
from pzc.compiler.graph.nodes import And, CountAtLeast, HasShape, IsRectangle, Symmetric, Variable
from pzc.compiler.graph.structures import ANY_GROUP, ComponentCount, GroupOf, Network, Quota
from pzc.compiler.model.values import Shape

DEEPEST = 6  # gates below a constraint
MOST_HOSTS = 3  # in one group, for them to label it where rules ask for members anyway
_FORMS = ("", "rectangle", "square")
_Counted = frozenset[int] | None  # the nodes that a count takes in; None for all


class _Known(NamedTuple):
    """What holds of a group, if it is there at all."""

    counts: dict[_Counted, tuple[int, int]]
    bank: frozenset[Shape] | None = None
    form: int = 0

    def meet(self, other: _Known) -> _Known:
        counts = dict(self.counts)
        for counted, (low, high) in other.counts.items():
            least, most = counts.get(counted, (low, high))
            counts[counted] = max(low, least), min(high, most)
        banks = [bank for bank in (self.bank, other.bank) if bank is not None]
        bank = frozenset.intersection(*banks) if banks else None
        return _Known(counts, bank, max(self.form, other.form))

    def join(self, other: _Known) -> _Known:
        counts = {
            counted: (min(low, theirs[0]), max(high, theirs[1]))
            for counted, (low, high) in self.counts.items()
            if (theirs := other.counts.get(counted))
        }
        bank = None if self.bank is None or other.bank is None else self.bank | other.bank
        return _Known(counts, bank, min(self.form, other.form))


_NOTHING = _Known({})
_ByGroup = dict[GroupOf, _Known]


def infer_facts(graph: Graph) -> None:
    """Takes constraints in normal form, and gives each network its `GroupFacts`."""
    networks = [network for network in graph.grouped if network.cover is None]
    if not networks:
        return
    reader, known = _Reader(), _ByGroup()
    for lits, instance in graph.constraints.copy():
        graph.instance = instance
        if len(lits) == 1:
            _read_unit(graph, lits[0])
        elif lits and type(lits[0].node) is type(lits[1].node) is Variable:
            continue  # as most do, it says nothing of a group
        if found := reader.of_any(lits, DEEPEST):
            _meet_into(known, found)
            for group in found:
                group.network.facts.sources.add(instance.statement.name)
    for network in networks:
        _record(network, known)
        if network.probe is not None:
            graph.require(network.probe.neg)  # it has served, and its constraints fall away


def _read_unit(graph: Graph, lit: Lit) -> None:
    node = lit.node
    if type(node) is CountAtLeast and lit.positive:
        graph.require(node.count.network.presence(node.node))
    elif type(node) is Symmetric and lit.positive:
        group = node.region
        if type(group) is GroupOf and node.board is group.network.board:
            group.network.facts.centres[group.node] = node.about


def _record(network: Network, known: _ByGroup) -> None:
    facts = network.facts
    stated = {group.node: about for group, about in known.items() if group.network is network}
    own = {
        node: stated.get(node, _NOTHING)
        for node, present in enumerate(network.present)
        if settled(present) is not False and settled(network.covered[node]) is not False
    }
    if not own:
        return
    shared = _NOTHING if _NOTHING in own.values() else reduce(_Known.join, own.values())
    every = shared.meet(stated.get(ANY_GROUP, _NOTHING))
    every = every.meet(_Known({None: facts.size_range}, facts.bank, _FORMS.index(facts.form)))
    facts.size_range, facts.bank, facts.form = every.counts[None], every.bank, _FORMS[every.form]
    if facts.hosts is None:
        most = MOST_HOSTS if network.members_asked else 1
        few = [quota for quota in _quotas(every) if 0 < quota.least <= quota.most <= most]
        facts.hosts = min(few, key=lambda quota: (quota.most, sorted(quota.nodes)), default=None)
        if facts.hosts and facts.hosts.most == 1:  # only the hosts get labels, so only they anchor
            facts.anchors = facts.hosts.nodes
    for node, about in own.items():
        whole = every if about is _NOTHING else about.meet(every)
        least, most = whole.counts[None]
        if len(whole.counts) > 1:
            facts.quotas[node] = _quotas(whole)
        if settled(network.present[node]) is not True:
            if most < facts.size_range[1]:
                facts.sizes[node] = 0, most
        elif (least, most) != (1, len(network.nodes)):
            facts.sizes[node] = least, most


def _quotas(known: _Known) -> list[Quota]:
    return [Quota(nodes, *bounds) for nodes, bounds in known.counts.items() if nodes]


def _meet_into(known: _ByGroup, more: _ByGroup) -> None:
    for group, about in more.items():
        known[group] = known[group].meet(about) if group in known else about


def _key(count: ComponentCount) -> _Counted:
    return None if count.weights is None else count.counted


class _Reader:
    """What follows, for each group, from a literal's being true."""

    def __init__(self) -> None:
        self._read: dict[Lit, _ByGroup] = {}

    def of(self, lit: Lit, depth: int) -> _ByGroup:
        if lit not in self._read:
            self._read[lit] = self._of(lit, depth)
        return self._read[lit]

    def _of(self, lit: Lit, depth: int) -> _ByGroup:
        node = lit.node
        if type(node) is And and depth:
            if not lit.positive:
                return self.of_any([part.neg for part in node.parts], depth - 1)
            found = _ByGroup()
            for part in node.parts:
                _meet_into(found, self.of(part, depth - 1))
            return found
        if type(node) is CountAtLeast and node.count.counted is not None:
            bounds = (node.bound, node.count.most) if lit.positive else (0, node.bound - 1)
            return {GroupOf(node.count.network, node.node): _Known({_key(node.count): bounds})}
        if not (isinstance(node, HasShape | IsRectangle) and lit.positive):
            return {}
        group = node.region
        if type(group) is not GroupOf or not group.network.lies_on(node.board):
            return {}
        if isinstance(node, IsRectangle):
            return {group: _Known({}, form=1 + node.square)}
        sizes = [len(shape.points) for shape in node.shapes]
        return {group: _Known({None: (min(sizes), max(sizes))}, frozenset(node.shapes))}

    def of_any(self, lits: Sequence[Lit], depth: int) -> _ByGroup:
        """From one of them being true."""
        parts: dict[Lit, _ByGroup] = {}
        silent = 0
        for lit in lits:
            if lit.value is not False:
                parts[lit] = self.of(lit, depth)
                silent += not parts[lit]
                if silent > 1:
                    return {}
        found = _ByGroup()
        # All parts must speak of a group, but for one that may say that it is absent.
        for group in {group: None for about in islice(parts.values(), 2) for group in about}:
            network, node = group
            if node == ANY_GROUP:
                exists: tuple[Bool | None, ...] = (network.probe,)
            else:
                exists = network.present[node], network.covered[node]
            cases = [about for lit, about in parts.items() if lit.neg not in exists]
            if cases and all(group in about for about in cases):
                found[group] = reduce(_Known.join, [about[group] for about in cases])
        return found
