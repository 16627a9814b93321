"""A formula that every taut linkage satisfies.

One path is *lighter* than another if it has fewer places, or as many and a greater sum of row
numbers. A linkage is *taut* if it has no loop, and no path has a lighter route between its ends
over its own places and the *free* ones, which no path uses. So a taut path is as short as the
others let it be, and then hangs as low as it can. Each method says which lighter route it uses.

A model may have loops, and need not be taut. Its paths are always a linkage.
"""

from itertools import combinations, product

from pzc.compiler.graph.graph import Graph
from pzc.compiler.model.boards.board import Pair
from pzc.compiler.model.values import Place, Value
from pzc.compiler.passes.linkage import Linkage
from pzc.encoders.cnf import FALSE, TRUE, Cnf

MOST_ONE_HOT = 20  # names; with more, binary ones are quicker

Step = tuple[int, int]  # down and right


def _step(place: Place, down: int, right: int) -> Place:
    return Place(place.row + down, place.column + right, place.part)


class TautFormula:
    def __init__(self, linkage: Linkage) -> None:
        self.cnf = cnf = Cnf(Graph(), {}, lazy=False)
        self._ends = linkage.kinds
        self.links: dict[Pair, int] = {pair: cnf.variable() for pair in linkage.links}
        self.at: dict[Place, dict[Place, int]] = {place: {} for place in sorted(linkage.at)}
        for (a, b), link in self.links.items():
            self.at[a][b] = self.at[b][a] = link
        self.used = {place: TRUE if place in self._ends else cnf.variable() for place in self.at}
        self.snug = cnf.variable()  # a guess: no turn at all has a free place inside it
        self._limit_degrees()
        self._name_paths()
        self._nest_corners()
        for side in (1, -1):
            self._fill_cups(along=(0, 1), inward=(side, 0))
            self._fill_cups(along=(1, 0), inward=(0, side))

    def _limit_degrees(self) -> None:
        add = self.cnf.add
        for place, spokes in self.at.items():
            links, used = list(spokes.values()), self.used[place]
            for too_many in combinations(links, 2 if place in self._ends else 3):
                add([-link for link in too_many])
            add([-used, *links])
            for link in links if place not in self._ends else ():
                add([-link, used])
                add([-used, *[other for other in links if other != link]])

    def _name_paths(self) -> None:
        """A path is named after its first end, and all its places carry the name and no other.

        Two neighbours with one name are linked, or the link would be a short cut.
        """
        of_kind: dict[Value, list[Place]] = {}
        for end, kind in self._ends.items():
            of_kind.setdefault(kind, []).append(end)
        # For each name, the ends that may carry it, and whether they do.
        names = [
            {end: TRUE if len(alike) == 2 else self.cnf.variable() for end in alike[first:]}
            for alike in of_kind.values()
            for first in range(len(alike) - 1)
        ]
        for end in self._ends:
            self.cnf.add([FALSE, *[carriers[end] for carriers in names if end in carriers]])
        if len(names) <= MOST_ONE_HOT:
            self._carry_one_hot(names)
        else:
            self._carry_in_binary(names)

    def _carry_one_hot(self, names: list[dict[Place, int]]) -> None:
        for carriers in names:
            named = self._carried(dict.fromkeys(self._ends, FALSE) | carriers)
            self.cnf.clauses += [
                [link, -named[a], -named[b]] for (a, b), link in self.links.items()
            ]

    def _carry_in_binary(self, names: list[dict[Place, int]]) -> None:
        """The names count from 1, and a free place has 0."""
        cnf, used = self.cnf, self.used
        digits = [self._carried({}) for _ in range(len(names).bit_length())]
        for number, carriers in enumerate(names, 1):
            for (end, carries), (i, digit) in product(carriers.items(), enumerate(digits)):
                cnf.add([-carries, digit[end] if number >> i & 1 else -digit[end]])
        for (a, b), link in self.links.items():
            differences = [cnf.variable() for _ in digits]
            for differs, digit in zip(differences, digits):
                cnf.clauses += ([-differs, digit[a], digit[b]], [-differs, -digit[a], -digit[b]])
            cnf.add([link, -used[a], -used[b], *differences])

    def _carried(self, known: dict[Place, int]) -> dict[Place, int]:
        """A literal for each place, which is the same all along a path and false if it is free."""
        cnf = self.cnf
        at = {place: known.get(place) or cnf.variable() for place in self.at}
        cnf.clauses += [[-at[place], used] for place, used in self.used.items() if used != TRUE]
        for (a, b), link in self.links.items():
            cnf.clauses += ([-link, -at[a], at[b]], [-link, at[a], -at[b]])
        return at

    def _nest_corners(self) -> None:
        """A path that turns round two sides of a square has neither of the other two, since one
        side is shorter than three.

        So the place inside the turn is an end, or free, or turns the same way. If it lies lower it
        is not free, since the turn would be lighter there.
        """
        cnf = self.cnf
        for down, right in product((1, -1), repeat=2):
            arms = {p: (_step(p, down, 0), _step(p, 0, right)) for p in self.at}
            turns = {
                place: cnf.conjunction([self.at[place].get(arm, FALSE) for arm in arms[place]])
                for place in self.at
                if place not in self._ends
            }
            for place, turn in turns.items():
                inner = _step(place, down, right)
                if inner in turns and all(arm in self.at[inner] for arm in arms[place]):
                    nested = [-turn, turns[inner]]
                    if down > 0:
                        cnf.add(nested)
                    else:
                        cnf.add([*nested, -self.used[inner]])
                        cnf.add([*nested, -self.snug])

    def _fill_cups(self, along: Step, inward: Step) -> None:
        """A path does not turn in at both ends of a straight run with only free places inside,
        since going through those would be shorter.

        `open_cups[p]` says that a path has turned so, and has run straight to p beside free places.
        """
        cnf, at = self.cnf, self.at
        open_cups: dict[Place, int] = {}
        for behind in at:
            place, inner = _step(behind, *along), _step(behind, *inward)
            beyond = _step(inner, *along)
            if behind in self._ends or place not in at[behind] or beyond not in at.get(inner, ()):
                continue
            run = at[behind][place]
            starts = [at[behind].get(inner, FALSE), open_cups.get(behind, FALSE)]
            for start in starts:
                cnf.add([-start, -run, -at[place].get(beyond, FALSE)])
            if place not in self._ends and beyond not in self._ends:
                cup = open_cups[place] = cnf.variable()
                cnf.clauses += ([-cup, run], [-cup, -self.used[beyond]], [-cup, *starts])
                for start in starts:
                    cnf.add([-start, -run, self.used[beyond], cup])
