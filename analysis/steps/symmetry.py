"""Regions that must look the same after a half turn, as premises about a whole partition.

On a flat board a half turn reverses the order of the cells, so it reverses a bitboard's bits.
"""

from typing import NamedTuple

from pzc.analysis.steps.bitboard import Bitboard, Links, View, flood
from pzc.analysis.steps.bounds import GroupBounds
from pzc.analysis.steps.grounding import Citation
from pzc.analysis.steps.marks import union
from pzc.analysis.steps.networks import Breach, Wide
from pzc.compiler.model.values import Place


class Centre(NamedTuple):
    """The group of `node` is symmetric. Bit i of `paired` has bit `total - i` as its image."""

    node: int
    total: int
    paired: int
    cite: Citation

    def image(self, nodes: int) -> int:
        return int(f"{nodes & self.paired:0{self.total + 1}b}"[::-1], 2)


class Symmetries(Wide):
    """`bounds` may say that every region holds exactly one of the centres' nodes."""

    price = 100

    def __init__(self, board: Bitboard, bounds: GroupBounds) -> None:
        super().__init__(board)
        self.bounds = bounds
        self._centres: list[Centre] = []
        self._known: tuple[int, list[int]] = -1, []

    def add(self, node: int, about: Place, cite: Citation) -> None:
        """It is left out if the half turn is no reversal, as on a board that wraps."""
        network, position = self.board.network, self.board.position
        images = [network.number.get(network.board.mirror(cell, about)) for cell in network.cells]
        pairs = [(position[a], position[b]) for a, b in enumerate(images) if b is not None]
        if len(totals := {a + b for a, b in pairs}) == 1:
            paired = union(1 << a for a, _ in pairs)
            self._centres.append(Centre(1 << position[node], totals.pop(), paired, cite))

    def breach(self, state: int) -> Breach | None:
        board = self.board
        known, before = board.known
        if self._known[0] != known:
            links = board.links(before.sure)
            self._known = known, [_closed(each, each.node, links) for each in self._centres]
        view = board.view(state)
        news = board.ends(view.sure & ~before.sure | view.dead & ~before.dead)
        links, regions = board.links(view.sure), self._known[1].copy()
        single = self.bounds.one_each(union(centre.node for centre in self._centres))
        for i, centre in enumerate(self._centres):
            if regions[i] & news:
                regions[i] = region = _closed(centre, regions[i], links)
                wall = board.dead_link_within(region, view)
                is_shared = single and (region & single.counted).bit_count() > 1
                if wall or is_shared or region & ~centre.paired:
                    why = board.why_joined(region, view, state) | board.why(wall, state, dead=True)
                    cites = (
                        (centre.cite, _whole(single.cite))
                        if single and is_shared
                        else (centre.cite,)
                    )
                    return Breach(cites, "lopsided", why, board.keys(centre.node))
        return self._out_of_reach(regions, single.cite, view, state) if single else None

    def _out_of_reach(
        self, regions: list[int], single: Citation, view: View, state: int
    ) -> Breach | None:
        board, taken = self.board, union(regions)
        lost, strides = board.nodes & ~taken, board.links(~view.dead)
        for centre, region in zip(self._centres, regions):
            free = centre.paired & ~taken
            free = free & centre.image(free) | region
            links = [(stride, ends & free & free >> stride) for stride, ends in strides]
            reached = flood(region, links)
            if not (lost := lost & ~(reached & centre.image(reached))):
                return None
        cites = _whole(single), *map(_whole, {c.cite.name: c.cite for c in self._centres}.values())
        return Breach(cites, "out of reach", state & board.scope, board.keys(board.first(lost)))


def _closed(centre: Centre, nodes: int, links: Links) -> int:
    """With all that is joined to them, and the images of that."""
    while (grown := flood(nodes | centre.image(nodes), links)) != nodes:
        nodes = grown
    return nodes


def _whole(cite: Citation) -> Citation:
    return Citation(cite.name, cite.role)
