"""Premises about a whole network: connectivity, and counts in groups.

They force nothing by themselves, and only say when some marks break them. A set of nodes is the
bits of a number, so a flood fill moves all its front at once: links are sorted by how far apart
the bits of their ends are, and on a regular board there are only two or three such *strides*.
"""

from collections.abc import Iterator
from typing import NamedTuple

from pzc.analysis.steps.formulas import Formulas
from pzc.analysis.steps.grounding import Citation
from pzc.analysis.steps.marks import bits, union
from pzc.compiler.graph.literals import Bool, negate
from pzc.compiler.graph.structures import Network
from pzc.compiler.model.values import Place, Value

Links = list[tuple[int, int]]  # a stride, and the lower ends of the links that have it


class Breach(NamedTuple):
    """How a state breaks a premise. `places` are the nodes at fault."""

    cites: tuple[Citation, ...]
    form: str
    why: int
    places: tuple[Value, ...]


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
        """Marks that make these items sure, or dead: those known before, where there is a choice."""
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


class Wide:
    def __init__(self, board: Bitboard) -> None:
        self.board = board

    def breach(self, state: int) -> Breach | None:
        raise NotImplementedError


class Connectivity(Wide):
    def __init__(self, board: Bitboard, cite: Citation) -> None:
        super().__init__(board)
        self.cite = cite

    def breach(self, state: int) -> Breach | None:
        board = self.board
        view = board.view(state)
        sure, links = view.sure & board.nodes, board.links(~view.dead)
        if not sure & ~flood(sure & -sure, links):
            return None
        least, *_, most = sorted(board.groups(sure, links), key=board.rank)
        why = board.why_enclosed(least, view, state)
        known = board.view(0).sure
        for group in (least, most):
            why |= board.why(board.first(group & known or group & sure), state)
        is_closed = board.network.tight and not least & ~sure
        form = "closed early" if is_closed else "cut off"
        return Breach((self.cite,), form, why, board.keys(least & sure))


class NoInnerWall(Wide):
    """The type of a partition: no border runs between two cells of one region."""

    def __init__(self, board: Bitboard, cite: Citation) -> None:
        super().__init__(board)
        self.cite = cite

    def breach(self, state: int) -> Breach | None:
        board = self.board
        view = board.view(state)
        links = board.links(view.sure)
        groups = board.groups(union(ends for _, ends in links), links)
        walled = [group for group in groups if board.dead_link_within(group, view)]
        if not walled:
            return None
        group = min(walled, key=board.rank)
        why = board.why_joined(group, view, state)
        why |= board.why(board.dead_link_within(group, view), state, dead=True)
        return Breach((self.cite,), "inner wall", why, board.keys(group))


class Bound(NamedTuple):
    """If the marks of `guard` hold, the node's group has `low` to `high` of the `counted` nodes."""

    node: int
    counted: int
    low: int
    high: int
    guard: int
    cite: Citation


class GroupBounds(Wide):
    def __init__(self, board: Bitboard) -> None:
        super().__init__(board)
        self._at: dict[int, list[Bound]] = {}
        self._bounded = 0

    def add(self, bound: Bound) -> None:
        if bound[:-1] not in [other[:-1] for other in self._at.get(bound.node, ())]:
            self._at.setdefault(bound.node, []).append(bound)
            self._bounded |= bound.node

    def breach(self, state: int) -> Breach | None:
        board = self.board
        view = board.view(state)
        joined, open_ = board.links(view.sure), board.links(~view.dead)
        groups, rooms = [], [0]
        for group in board.groups(view.sure & self._bounded, joined):
            if not group & rooms[-1]:
                rooms.append(next((r for r in rooms if r & group), 0) or flood(group, open_))
            groups.append((group, rooms[-1], self._bounds(group, state)))
        faults = [
            (board.rank(group), fault)
            for group, room, bounds in groups
            if (fault := self._fault(group, room, bounds, view, state))
        ]
        if faults:
            return min(faults, key=lambda fault: fault[0])[1]
        return self._out_of_reach([(group, bounds) for group, _, bounds in groups], view, state)

    def _bounds(self, group: int, state: int) -> list[Bound]:
        """Each demand on the group once."""
        found = {}
        for bit in bits(group & self._bounded):
            for bound in self._at[1 << bit]:
                if bound.guard & state == bound.guard:
                    found[bound.counted, bound.low, bound.high] = bound
        return list(found.values())

    def _fault(
        self, group: int, room: int, bounds: list[Bound], view: View, state: int
    ) -> Breach | None:
        board = self.board
        for bound in bounds:
            if (group & bound.counted).bit_count() > bound.high:
                why = bound.guard | board.why_joined(group, view, state)
                is_size = bound.counted == board.nodes
                form = "too large" if is_size else "too many"
                return Breach((bound.cite,), form, why, board.keys(group & bound.counted))
        for bound in bounds:
            if (room & bound.counted).bit_count() < bound.low:
                why = board.why(bound.node, state) | board.why_enclosed(room, view, state)
                form = "too small" if bound.counted == board.nodes else "cut off"
                return Breach((bound.cite,), form, bound.guard | why, board.keys(group))
            for other in bounds:
                if other.counted == bound.counted and other.high < bound.low:
                    why = bound.guard | other.guard | board.why_joined(group, view, state)
                    return Breach((bound.cite, other.cite), "joined", why, board.keys(group))
        return None

    def _out_of_reach(
        self, groups: list[tuple[int, list[Bound]]], view: View, state: int
    ) -> Breach | None:
        """A group that needs one of some nodes, when each of theirs is too small to stretch so far."""
        board = self.board
        needy = [
            (group, bound)
            for group, bounds in groups
            for bound in bounds
            if bound.low > 0 and not group & bound.counted
        ]
        if not needy:
            return None
        need = needy[0][1]
        owners = [(group, bounds) for group, bounds in groups if group & need.counted]
        if need.counted & ~view.dead & ~union(group for group, _ in owners):
            return None
        # Where no group may hold two, none can pass beside another.
        beside = board.links(view.sure, board.nodes)
        taken = {g: spread(g, beside) if need.high == 1 else 0 for g, _ in owners}
        reached, cites = 0, {}
        for group, bounds in owners:
            sizes = [bound for bound in bounds if bound.counted == board.nodes]
            size = min(sizes, key=lambda bound: bound.high, default=None)
            barred = union([near for other, near in taken.items() if other != group]) & ~group
            links = board.links(~view.dead & ~barred)
            for _ in range((size.high if size else board.width) - group.bit_count()):
                group = spread(group, links)
            reached |= group
            if size:
                cites[size.cite.name] = size.cite.role
        lost = [(g, b) for g, b in needy if b[1:4] == need[1:4] and not g & reached]
        if not lost:
            return None
        group, bound = min(lost, key=lambda each: board.rank(each[0]))
        whole = [Citation(*each) for each in {bound.cite.name: bound.cite.role, **cites}.items()]
        return Breach(tuple(whole), "out of reach", state & board.scope, board.keys(group))
