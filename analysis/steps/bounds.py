"""Bounds on the groups of a network: their sizes, and how many of some nodes they hold."""

from typing import NamedTuple

from pzc.analysis.steps.bitboard import Bitboard, Links, View, flood, spread
from pzc.analysis.steps.grounding import Citation
from pzc.analysis.steps.marks import bits, union
from pzc.analysis.steps.networks import Breach, Wide


class Bound(NamedTuple):
    """If the marks of `guard` hold, the node's group has `low` to `high` of the `counted` nodes."""

    node: int
    counted: int
    low: int
    high: int
    guard: int
    cite: Citation


class Group(NamedTuple):
    """Nodes that are surely together, the demands on them, and those that are not yet met."""

    nodes: int
    bounds: list[Bound]
    unmet: list[Bound]


class GroupBounds(Wide):
    price = 30

    def __init__(self, board: Bitboard) -> None:
        super().__init__(board)
        self._at: dict[int, list[Bound]] = {}
        self._bounded = 0
        self._singles: dict[int, Bound | None] = {}
        self._known: tuple[int, list[Group]] = -1, []

    def add(self, bound: Bound) -> None:
        if bound[:-1] not in [other[:-1] for other in self._at.get(bound.node, ())]:
            self._at.setdefault(bound.node, []).append(bound)
            self._bounded |= bound.node

    def one_each(self, counted: int) -> Bound | None:
        """A bound by which every group holds exactly one of these nodes, if there is one."""
        if counted not in self._singles:
            found = [x for at in self._at.values() for x in at if x[1:5] == (counted, 1, 1, 0)]
            is_everywhere = union(bound.node for bound in found) == self.board.nodes
            self._singles[counted] = found[0] if found and is_everywhere else None
        return self._singles[counted]

    def breach(self, state: int) -> Breach | None:
        board = self.board
        known, before = board.known
        if self._known[0] != known:
            self._known = known, self._groups(before.sure & self._bounded, before, known)
        view = board.view(state)
        grown = self._groups(board.ends(view.sure & ~before.sure) & view.sure, view, state)
        changed = union([group.nodes for group in grown])
        groups = grown + [group for group in self._known[1] if not group.nodes & changed]
        faults = [(group, self._excess(group, view, state)) for group in grown]
        links, room = board.links(~view.dead), 0
        for group in groups if view.dead != before.dead else grown:
            if group.unmet:
                room = room if room & group.nodes else flood(group.nodes, links)
                faults.append((group, self._shortage(group, room, view, state)))
        found = [(board.rank(group.nodes), fault) for group, fault in faults if fault]
        if found:
            return min(found, key=lambda each: each[0])[1]
        return self._out_of_reach(groups, view, state)

    def _groups(self, seeds: int, view: View, state: int) -> list[Group]:
        found = []
        for nodes in self.board.groups(seeds, self.board.links(view.sure)):
            bounds = {
                bound[1:4]: bound
                for bit in bits(nodes & self._bounded)
                for bound in self._at[1 << bit]
                if bound.guard & state == bound.guard
            }
            unmet = [x for x in bounds.values() if (nodes & x.counted).bit_count() < x.low]
            found.append(Group(nodes, list(bounds.values()), unmet))
        return found

    def _excess(self, group: Group, view: View, state: int) -> Breach | None:
        board, nodes = self.board, group.nodes
        for bound in group.bounds:
            if (nodes & bound.counted).bit_count() > bound.high:
                why = bound.guard | board.why_joined(nodes, view, state)
                form = "too large" if bound.counted == board.nodes else "too many"
                return Breach((bound.cite,), form, why, board.keys(nodes & bound.counted))
        for bound in group.unmet:
            for other in group.bounds:
                if other.counted == bound.counted and other.high < bound.low:
                    why = bound.guard | other.guard | board.why_joined(nodes, view, state)
                    return Breach((bound.cite, other.cite), "joined", why, board.keys(nodes))
        return None

    def _shortage(self, group: Group, room: int, view: View, state: int) -> Breach | None:
        board = self.board
        for bound in group.unmet:
            if (room & bound.counted).bit_count() < bound.low:
                why = board.why(bound.node, state) | board.why_enclosed(room, view, state)
                form = "too small" if bound.counted == board.nodes else "cut off"
                return Breach((bound.cite,), form, bound.guard | why, board.keys(group.nodes))
        return None

    def _out_of_reach(self, groups: list[Group], view: View, state: int) -> Breach | None:
        """A group needs one of some nodes, but each of theirs is too small to stretch so far."""
        board = self.board
        needy = [(g.nodes, x) for g in groups for x in g.unmet if not g.nodes & x.counted]
        if not needy:
            return None
        need = needy[0][1]
        owners = {g.nodes: self._size(g) for g in groups if g.nodes & need.counted}
        if need.counted & ~view.dead & ~union(owners) or not any(owners.values()):
            return None
        # Where no group may hold two, none can pass beside another.
        beside = board.links(view.sure, board.nodes)
        once = twice = 0
        for nodes in owners if need.high == 1 else ():
            near = spread(nodes, beside)
            once, twice = once | near, twice | once & near
        lost = {nodes: bound for nodes, bound in needy if bound[1:4] == need[1:4]}
        for nodes, size in owners.items():
            barred = (once & ~spread(nodes, beside) | twice) & ~nodes
            steps = size.high - nodes.bit_count() if size else board.width
            reached = _within(nodes, board.links(~view.dead & ~barred), steps)
            if not (lost := {each: bound for each, bound in lost.items() if not each & reached}):
                return None
        nodes = min(lost, key=board.rank)
        cites = [lost[nodes].cite, *[size.cite for size in owners.values() if size]]
        whole = [Citation(*each) for each in dict.fromkeys((x.name, x.role) for x in cites)]
        return Breach(tuple(whole), "out of reach", state & board.scope, board.keys(nodes))

    def _size(self, group: Group) -> Bound | None:
        sizes = [bound for bound in group.bounds if bound.counted == self.board.nodes]
        return min(sizes, key=lambda bound: bound.high, default=None)


def _within(nodes: int, links: Links, steps: int) -> int:
    for _ in range(steps):
        before, nodes = nodes, spread(nodes, links)
        if nodes == before:
            break
    return nodes
