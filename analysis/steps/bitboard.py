"""A network whose nodes are the bits of a number, so that a flood fill moves all its front at once.

Links are sorted by how far apart the bits of their ends are. On a regular board there are only two
or three such *strides*.
"""

from collections.abc import Iterator
from typing import NamedTuple

from pzc.analysis.steps.formulas import Formulas
from pzc.analysis.steps.marks import bits, union
from pzc.compiler.graph.literals import Bool, negate
from pzc.compiler.graph.structures import Network
from pzc.compiler.model.values import Place, Value

Links = list[tuple[int, int]]  # a stride, and the lower ends of the links that have it


class View(NamedTuple):
    """Nodes and links as *items*: one bit for each. The nodes come first."""

    sure: int
    dead: int


class TooTangled(Exception):
    """A node or link depends on the marks in no simple way."""


class Bitboard:
    def __init__(self, formulas: Formulas, network: Network, name: str) -> None:
        self.network = network
        self.position = _positions(network)
        self.width = width = max(self.position, default=0) + 1
        self.nodes = union(1 << position for position in self.position)
        self._keys = dict(zip(self.position, network.nodes))
        points = formulas.marks.orientation.points
        self._ranks = {bit: points(name, key) for bit, key in self._keys.items()}
        items: dict[int, Bool] = dict(zip(self.position, network.present))
        self.strides: list[int] = []
        self._ends: dict[int, int] = {}
        for a, b, truth in network.links:
            low, high = sorted((self.position[a], self.position[b]))
            if high - low not in self.strides:
                self.strides.append(high - low)
            item = (1 + self.strides.index(high - low)) * width + low
            items[item] = formulas.graph.either(items.get(item, False), truth)
            self._ends[item] = 1 << low | 1 << high
        self._items = union(1 << item for item in items)
        # For each item, the cubes that make it sure, and those that make it dead.
        self._ways: dict[int, tuple[list[int], list[int]]] = {}
        self._effects: dict[int, list[tuple[int, int, int]]] = {}
        sure = dead = 0
        for item, truth in items.items():
            true, false = formulas.cubes(truth), formulas.cubes(negate(truth))
            if true is None or false is None:
                raise TooTangled
            self._ways[item] = sorted(true), sorted(false)
            sure, dead = sure | (0 in true) << item, dead | (0 in false) << item
            effects = [(cube, 1 << item, 0) for cube in true] + [(c, 0, 1 << item) for c in false]
            for effect in effects:
                for bit in bits(effect[0]):
                    self._effects.setdefault(bit, []).append(effect)
        self.scope = union(1 << bit for bit in self._effects)
        self._state, self._view = 0, View(sure, dead)

    def advance(self, state: int) -> None:
        """Every later state holds these marks."""
        self._view, self._state = self.view(state), state

    def view(self, state: int) -> View:
        sure, dead = self._view
        for bit in bits(state & ~self._state & self.scope):
            for cube, now_sure, now_dead in self._effects[bit]:
                if cube & state == cube:
                    sure |= now_sure
                    dead |= now_dead
        return View(sure, dead)

    @property
    def known(self) -> tuple[int, View]:
        """The marks that every state holds, and their view."""
        return self._state, self._view

    def ends(self, items: int) -> int:
        """The nodes that these items are, or link."""
        return items & self.nodes | union([self._ends[item] for item in bits(items & ~self.nodes)])

    def is_news(self, state: int) -> bool:
        return state & ~self._state & self.scope != 0

    def links(self, items: int, nodes: int | None = None) -> Links:
        """Those among the items whose ends are too, or are among `nodes`."""
        items &= self._items
        nodes = items & self.nodes if nodes is None else nodes
        return [
            (stride, items >> (1 + i) * self.width & nodes & nodes >> stride)
            for i, stride in enumerate(self.strides)
        ]

    def groups(self, seeds: int, links: Links) -> Iterator[int]:
        while seeds:
            group = flood(seeds & -seeds, links)
            seeds &= ~group
            yield group

    def rank(self, nodes: int) -> tuple[int, object]:
        return nodes.bit_count(), min(self._ranks[bit] for bit in bits(nodes))

    def first(self, nodes: int) -> int:
        return 1 << min(bits(nodes), key=self._ranks.__getitem__)

    def keys(self, nodes: int) -> tuple[Value, ...]:
        return tuple(self._keys[bit] for bit in bits(nodes) if self._keys[bit] is not None)

    def why(self, items: int, state: int, dead: bool = False) -> int:
        """Marks that make these items sure, or dead. Those known before are preferred."""
        found = 0
        for item in bits(items):
            held = [cube for cube in self._ways[item][dead] if cube & state == cube]
            found |= next((cube for cube in held if cube & self._state == cube), held[0])
        return found

    def why_enclosed(self, group: int, view: View, state: int) -> int:
        """What keeps a group of possible nodes from growing."""
        found = 0
        for item, ends in self._ends.items():
            if ends & group and (beyond := ends & ~group):
                found |= 1 << item if view.dead >> item & 1 else beyond
        return self.why(found, state, dead=True)

    def why_joined(self, group: int, view: View, state: int) -> int:
        inner = union(1 << item for item, ends in self._ends.items() if ends & group == ends)
        return self.why(group | inner & view.sure, state)

    def dead_link_within(self, group: int, view: View) -> int:
        for i, stride in enumerate(self.strides):
            offset = (1 + i) * self.width
            if found := (view.dead & self._items) >> offset & group & group >> stride:
                return (found & -found) << offset
        return 0


def spread(nodes: int, links: Links) -> int:
    """One step further."""
    found = nodes
    for stride, ends in links:
        found |= (nodes & ends) << stride | nodes >> stride & ends
    return found


def flood(nodes: int, links: Links) -> int:
    while True:
        before = nodes
        for stride, ends in links:
            nodes |= (nodes & ends) << stride | nodes >> stride & ends
        if nodes == before:
            return nodes


def _positions(network: Network) -> list[int]:
    """By row and column, where the nodes are places of one kind, so that holes add no strides."""
    places = [key for key in network.nodes if type(key) is Place]
    if len(places) < len(network.nodes) or len({place.part for place in places}) != 1:
        return list(range(len(network.nodes)))
    top, left = min(place.row for place in places), min(place.column for place in places)
    width = max(place.column for place in places) - left + 1
    return [(place.row - top) * width + place.column - left for place in places]
