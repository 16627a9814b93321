"""Unbranched lines: links between places, and the passes that they make."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from functools import cached_property
from itertools import chain, combinations
from typing import Protocol, final

from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Bool, Lit, negate, settled
from pzc.compiler.graph.nodes import Closed, Inside
from pzc.compiler.graph.numbers import at_least, count_true, equals
from pzc.compiler.graph.structures import Faces
from pzc.compiler.graph.symbolic import Number
from pzc.compiler.ground.collections import Members, SetTerm, make_list, make_set
from pzc.compiler.ground.equality import Comparable
from pzc.compiler.ground.faces import FLAT, face_map
from pzc.compiler.ground.terms import Term
from pzc.compiler.model.boards.board import Board, Pair, opposite
from pzc.compiler.model.values import Drawing, Place, Value

Spokes = dict[Place, Bool]


class SubBoard(Protocol):
    def meets(self, key: Value) -> Bool: ...
    def kept_set(self, places: SetTerm) -> SetTerm: ...


@final
class Lines(Comparable):
    """`partners[p]` is there for each place that may be passed twice; see `values.Drawing`."""

    like = Drawing(frozenset())

    def __init__(
        self, graph: Graph, board: Board, places: Iterable[Place], links: dict[Pair, Bool]
    ) -> None:
        self.graph, self.board, self.links = graph, board, links
        self.at: dict[Place, Spokes] = {place: {} for place in chain.from_iterable(links)}
        for (a, b), truth in links.items():
            self.at[a][b] = self.at[b][a] = truth
        self.on_vertices = "v" in {place.part[0] for place in places}
        self.doubled: dict[Place, Bool] = {}
        self.partners: dict[Place, Spokes] = {}
        self.whole = self
        self.mask: SubBoard | None = None
        self._ways: dict[tuple[Place, bool], dict[str, Bool]] = {}
        self._bends: dict[tuple[Place, bool], Bool] = {}

    def on(self, mask: SubBoard) -> Lines:
        """The same lines on a sub-board. A place off it has no links, but a link may leave it."""
        view = copy(self)
        view.mask, view._ways, view._bends = mask, {}, {}
        for name in ("visited", "passes", "ends", "pass_links", "drawn", "inside"):
            view.__dict__.pop(name, None)
        return view

    def _meets(self, *places: Place) -> Bool:
        return self.mask is None or self.graph.any_of(map(self.mask.meets, places))

    def _seen(self, place: Place, spokes: Spokes) -> Spokes:
        if self.mask is None or not spokes:
            return spokes
        return {other: self.graph.both(self._meets(place), t) for other, t in spokes.items()}

    def _set(self, members: Members, domain: SetTerm | None) -> SetTerm:
        found = make_set(self.graph, members, domain)
        return found if self.mask is None else self.mask.kept_set(found)

    def _place_set(self, members: Members) -> SetTerm:
        return self._set(members, self.board.vertex_set if self.on_vertices else None)

    @cached_property
    def _used(self) -> Members:
        return {place: self.graph.any_of(spokes.values()) for place, spokes in self.at.items()}

    @cached_property
    def visited(self) -> SetTerm:
        return self._place_set(self._used)

    @cached_property
    def passes(self) -> SetTerm:
        if not self.doubled:
            return self.visited
        return self._place_set(self._used | {p.second_pass: t for p, t in self.doubled.items()})

    @cached_property
    def ends(self) -> SetTerm:
        return self._place_set({place: equals(self.whole.degree(place), 1) for place in self.at})

    @cached_property
    def closed(self) -> Bool:
        return self.graph.node(Closed, tuple([tuple(at.values()) for at in self.at.values()]))

    def degree(self, place: Place) -> int | Number:
        return count_true(self.graph, self._seen(place, self.at.get(place, {})).values())

    def linked(self, a: Place, b: Place) -> Bool:
        link = settled(self.at[a].get(b, False)) if a in self.at else False
        if link is False or self.mask is None:
            return link
        return self.graph.both(self._meets(a, b), link)

    def spokes_of_pass(self, place: Place) -> Spokes:
        spot = place.spot
        spokes = self.at.get(spot, {})
        if spot not in self.doubled:
            return spokes if place == spot else {}
        graph = self.graph
        found = {}
        earlier: Bool = False
        for other, truth in sorted(spokes.items(), key=lambda item: item[0]):
            partner = self.partners[spot].get(other, False)
            second = graph.all_of((truth, self.doubled[spot], earlier, negate(partner)))
            found[other] = graph.both(truth, negate(second)) if place == spot else second
            earlier = graph.either(earlier, truth)
        return found

    def ways(self, place: Place, of_pass: bool) -> dict[str, Bool]:
        """The links of a place or of one pass, by direction."""
        key = (place, of_pass and bool(self.doubled))
        if key not in self._ways:
            spokes = self.spokes_of_pass(place) if of_pass else self.at.get(place, {})
            ways = self._ways[key] = {}
            spot, direction = place.spot, self.board.direction
            for other, truth in self._seen(place, spokes).items():
                if (way := direction(spot, other)) is not None:
                    ways[way] = self.graph.either(ways[way], truth) if way in ways else truth
        return self._ways[key]

    def bends(self, place: Place, turning: bool) -> Bool:
        key = (place, turning)
        if key not in self._bends:
            self._bends[key] = self.graph.any_of(
                [
                    self.graph.both(s, t)
                    for (a, s), (b, t) in combinations(self.ways(place, True).items(), 2)
                    if (opposite(a) != b) == turning
                ]
            )
        return self._bends[key]

    @cached_property
    def pass_links(self) -> list[tuple[Place, Place, Bool]]:
        if self.mask is not None:
            both = self.graph.both
            return [(a, b, both(t, self._meets(a, b))) for a, b, t in self.whole.pass_links]
        if not self.doubled:
            return [(a, b, truth) for (a, b), truth in self.links.items()]
        spokes = {p: self.spokes_of_pass(p) for p in self.at}
        spokes |= {p.second_pass: self.spokes_of_pass(p.second_pass) for p in self.doubled}
        found = [
            (min(p, q), max(p, q), self.graph.both(spokes[p][b], spokes[q][a]))
            for a, b in self.links
            for p in (a, a.second_pass)
            for q in (b, b.second_pass)
            if p in spokes and q in spokes
        ]
        return sorted(found, key=lambda link: link[:2])

    def link_list(self) -> Term:
        return make_list(self.graph, [(truth, (a, b)) for a, b, truth in self.pass_links])

    @cached_property
    def drawn(self) -> SetTerm:
        edges: Members = {}
        for pair, truth in self.links.items():
            if (edge := self.board.edge_between.get(pair)) is not None:
                edges[edge] = self.graph.either(edges.get(edge, False), truth)
        return self._set(edges, self.board.edge_set)

    @cached_property
    def _face_map(self) -> tuple[Faces, dict[Place, int]] | None:
        """The faces of the drawing, and the face of each cell or vertex that lies in one."""
        found = face_map(self.board, tuple(self.links), self.on_vertices)
        if found is None:
            return None
        borders = [(a, b, truth) for (a, b), truth in zip(found.beside, self.links.values())]
        return Faces(found.faces, borders, self.closed), found.of_place

    def faces(self) -> Faces | None:
        return self._face_map[0] if self.board.kind in FLAT and self._face_map else None

    @cached_property
    def inside(self) -> SetTerm:
        board = self.board
        if self.whole._face_map is None or board.closed:
            raise board.lacks("inside for these lines")
        faces, numbers = self.whole._face_map
        whole = board.cell_set if self.on_vertices else board.vertex_set
        members: Members = {
            place: number > 0 and self.graph.node(Inside, faces, number)
            for place, number in numbers.items()
            if place in whole
        }
        return self._set(members, None if self.on_vertices else whole)

    def limit_degrees(self, twice: Members) -> list[Lit]:
        """Demand what the type does, and give the variables that pair links where four meet."""
        graph = self.graph
        pairings = []
        for place, spokes in self.at.items():
            allowed = len(spokes) > 3 and twice.get(place, False)
            if allowed is False and len(spokes) <= 4:
                graph.require_at_most(2, spokes.values())
                continue
            degree = self.degree(place)
            four = graph.both(allowed, equals(degree, 4))
            graph.require_any((negate(at_least(degree, 3)), four))
            if four is not False:
                self.doubled[place] = four
                pairings += self._pair_links(place, four)
        return pairings

    def _pair_links(self, place: Place, doubled: Bool) -> list[Lit]:
        graph = self.graph
        first, *rest = sorted(self.at[place])
        partners: dict[Place, Lit] = {}
        earlier = self.at[place][first]
        for other in rest:
            chosen = partners[other] = graph.variable(graph.origin.name, place, other)
            for needed in (doubled, earlier, self.at[place][other]):
                graph.require_any((chosen.neg, needed))
            earlier = graph.either(earlier, self.at[place][other])
        graph.require_any((negate(doubled), *partners.values()))
        graph.require(negate(at_least(count_true(graph, partners.values()), 2)))
        self.partners[place] = dict(partners)
        return list(partners.values())

    def pairings(self) -> dict[Pair, Bool]:
        return {(p, other): t for p, spokes in self.partners.items() for other, t in spokes.items()}

    def equals(self, other: Term) -> Bool:
        if not isinstance(other, Lines):
            return False
        return self.graph.all_of(
            self.graph.agree(mine.get(key, False), theirs.get(key, False))
            for mine, theirs in ((self.links, other.links), (self.pairings(), other.pairings()))
            for key in {**mine, **theirs}
        )
