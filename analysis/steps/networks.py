"""Premises about a whole network. They force nothing, and only say when some marks break them."""

from typing import NamedTuple

from pzc.analysis.steps.bitboard import Bitboard, flood
from pzc.analysis.steps.grounding import Citation
from pzc.analysis.steps.marks import union
from pzc.compiler.model.values import Value


class Breach(NamedTuple):
    """How a state breaks a premise. `places` are the nodes at fault."""

    cites: tuple[Citation, ...]
    form: str
    why: int
    places: tuple[Value, ...]


class Wide:
    price = 8  # of one check, in units of work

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
        known = board.known[1].sure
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
