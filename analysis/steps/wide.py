"""Recognises the constraints on a whole network that a wide premise can check."""

from contextlib import suppress

from pzc.analysis.steps.bitboard import Bitboard, TooTangled
from pzc.analysis.steps.bounds import Bound, GroupBounds
from pzc.analysis.steps.formulas import Formulas
from pzc.analysis.steps.grounding import Citation
from pzc.analysis.steps.marks import union
from pzc.analysis.steps.networks import Connectivity, NoInnerWall, Wide
from pzc.analysis.steps.symmetry import Symmetries
from pzc.compiler.graph.literals import Bool, Lit
from pzc.compiler.graph.nodes import And, Connected, CountAtLeast, Symmetric
from pzc.compiler.graph.structures import GroupOf, Network


class WidePremises:
    def __init__(self, formulas: Formulas) -> None:
        self.formulas, self.graph = formulas, formulas.graph
        self.found: list[Wide] = []
        self._boards: dict[Network, Bitboard] = {}
        self._bounds: dict[Network, GroupBounds] = {}
        self._symmetries: dict[Network, Symmetries] = {}

    def _board(self, network: Network, cite: Citation) -> Bitboard:
        if network not in self._boards:
            self._boards[network] = Bitboard(self.formulas, network, cite.name)
        return self._boards[network]

    def _bounds_of(self, network: Network, cite: Citation) -> GroupBounds:
        if network not in self._bounds:
            self._bounds[network] = GroupBounds(self._board(network, cite))
            self.found.append(self._bounds[network])
        return self._bounds[network]

    def add_partition(self, network: Network, cite: Citation) -> None:
        self.found.append(NoInnerWall(self._board(network, cite), cite))

    def takes_whole(self, truth: Lit) -> bool:
        """Whether it is one demand, though the graph spells it as several."""
        plain = self.formulas.plain(truth)
        return self._as_symmetry(truth) is not None or (type(plain) is Lit and bool(_limits(plain)))

    def add(self, cite: Citation, whole: Lit) -> Bool | None:
        """What is left of the truth, which is local; or None if it is not recognised."""
        truth = self.formulas.plain(whole)
        with suppress(TooTangled):
            if found := self._as_symmetry(whole):
                self._add_symmetry(cite, *found)
            elif type(truth) is Lit and truth.positive and type(truth.node) is Connected:
                self.found.append(Connectivity(self._board(truth.node.network, cite), cite))
                return True
            elif type(truth) is Lit:
                return self._add_bounds(cite, truth)
        return None

    def _as_symmetry(self, truth: Lit) -> tuple[GroupOf, Symmetric] | None:
        macro = self.graph.macro_of.get(truth.node)
        if not (truth.positive and type(macro) is Symmetric and type(macro.region) is GroupOf):
            return None
        network = macro.region.network
        is_partition = network.is_layer and all(truth is True for truth in network.present)
        is_plain = is_partition and network.cover is None and macro.board is network.board
        return (macro.region, macro) if is_plain else None

    def _add_symmetry(self, cite: Citation, group: GroupOf, macro: Symmetric) -> None:
        if group.network not in self._symmetries:
            bounds = self._bounds_of(group.network, cite)
            self._symmetries[group.network] = Symmetries(bounds.board, bounds)
            self.found.append(self._symmetries[group.network])
        self._symmetries[group.network].add(group.node, macro.about, cite)

    def _add_bounds(self, cite: Citation, truth: Lit) -> Bool | None:
        node = truth.node
        options = (
            [x.neg for x in node.parts] if type(node) is And and not truth.positive else [truth]
        )
        excuses = [option for option in options if not _limits(option)]
        guards = self.formulas.cubes(self.graph.all_of(option.neg for option in excuses))
        if len(options) != len(excuses) + 1 or guards is None:
            return None
        limits = next(filter(None, map(_limits, options)))
        count, anchor = limits[0][0].count, limits[0][0].node
        low = max([limit.bound for limit, holds in limits if holds], default=0)
        high = min([limit.bound - 1 for limit, holds in limits if not holds], default=count.most)
        bounds = self._bounds_of(count.network, cite)
        position = bounds.board.position
        counted = union(1 << position[each] for each in count.counted or ())
        for guard in guards:
            bounds.add(Bound(1 << position[anchor], counted, low, high, guard, cite))
        # An absent node has no group to count in.
        return low == 0 or self.graph.any_of([*excuses, count.network.present[anchor]])


def _limits(truth: Lit) -> list[tuple[CountAtLeast, bool]]:
    """Its parts, if they only bound one count of fixed nodes in one group."""
    parts = truth.node.parts if truth.positive and type(truth.node) is And else (truth,)
    found = [(lit.node, lit.positive) for lit in parts if type(lit.node) is CountAtLeast]
    if len(found) < len(parts) or len({(node.count, node.node) for node, _ in found}) != 1:
        return []
    count = found[0][0].count
    return found if count.counted is not None and count.network.cover is None else []
