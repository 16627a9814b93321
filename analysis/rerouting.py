"""Decides where paths that join ends in pairs must run, by searching only the taut linkages.

A *rerouting* gives one path another route over its own places and the free ones. A linkage with no
rerouting is *rigid*. encoders/taut.py defines *lighter* and *taut*.

Claim: if every taut linkage is rigid, the paths of each solution are a taut linkage.
Proof: a solution's paths, without any loops, are a linkage. While it is not taut, give some path a
lighter route. That cannot go on for ever, so it ends at a taut linkage. If there was a last step,
its reverse is a rerouting of that linkage, which is then not rigid. So there was none.

The claim is about all linkages, and the steps need not keep the puzzle's other rules. So it holds
whatever those are, and the clauses that it gives lose no solution. Where it does not apply, the
taut linkages are only guesses at where solutions lie.
"""

from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise

from pzc.analysis.attempt import Attempt
from pzc.backends import Solver, open_solver
from pzc.compiler.model.boards.board import Pair
from pzc.compiler.model.traversal import breadth_first, components
from pzc.compiler.model.values import Place
from pzc.compiler.passes.linkage import Linkage
from pzc.encoders.cnf import FALSE, Clause, Cnf
from pzc.encoders.taut import TautFormula

# Conflicts. The two formulas take turns, since the puzzle's other rules may be what decides it.
TAUT_TURN = 20_000
OWN_TURN = 300  # the first; each is longer by as much
GUESS_TURN = 2_000
ROUNDS = 30
MOST_RIGID = 20
MOST_LOOSE = 4

Paths = list[list[Place]]


def attempts(linkage: Linkage, cnf: Cnf, backend: str | None) -> Iterator[Attempt]:
    """Repeat each until it finds nothing. The claim, if it applies, joins the clauses."""
    rigid: list[Clause] = []
    loose = turns = 0
    with closing(open_solver(backend)) as solver:
        for paths in _taut_linkages(linkage, solver):
            if paths is None:
                if loose:
                    return
                turns += 1
                yield Attempt([], turns * OWN_TURN, ROUNDS)
                continue
            drawn = {pair: cnf.exact(linkage.links[pair]) for pair in _links(paths)}
            yield Attempt(list(drawn.values()), GUESS_TURN, ROUNDS)
            if slack := _slack(linkage, paths):
                loose += 1
                yield from _attempts_near(linkage, drawn, slack)
            else:
                rigid.append(list(drawn.values()))
            if loose == MOST_LOOSE or len(rigid) == MOST_RIGID:
                return
    if not loose:
        _claim(cnf, rigid)


def _claim(cnf: Cnf, linkages: list[Clause]) -> None:
    """All the links of one of these are drawn. A loop may be too, if the puzzle allows it."""
    cnf.add([FALSE, *map(cnf.conjunction, linkages)])


def _taut_linkages(linkage: Linkage, solver: Solver) -> Iterator[Paths | None]:
    """Every taut linkage, and maybe some others. None marks the end of a turn."""
    formula = TautFormula(linkage)
    solver.add(formula.cnf.clauses)
    # Most puzzles leave few places free or none. Such linkages are quickly found, so they go first.
    for guess in (list(formula.used.values()), [formula.snug], []):
        while (outcome := solver.solve(guess, TAUT_TURN)) is not False:
            if outcome:
                true = set(solver.model())
                paths = _paths(linkage, {p for p, link in formula.links.items() if link in true})
                solver.add([[-formula.links[pair] for pair in _links(paths)]])
                yield paths
            elif guess:
                break
            else:
                yield None


def _paths(linkage: Linkage, drawn: set[Pair]) -> Paths:
    def onward(place: Place) -> list[Place]:
        return [p for p in linkage.at[place] if (place, p) in drawn or (p, place) in drawn]

    paths = [list(breadth_first([end], onward)) for end in linkage.kinds]
    return [path for path in paths if path[0] < path[-1]]


def _links(paths: Paths) -> list[Pair]:
    return [(min(a, b), max(a, b)) for path in paths for a, b in pairwise(path)]


def _slack(linkage: Linkage, paths: Paths) -> list[Place]:
    """The places by which a path could leave itself and return. A rigid linkage has none."""
    at = linkage.at
    where = {place: (n, i) for n, path in enumerate(paths) for i, place in enumerate(path)}
    slack = [
        a
        for a, b in linkage.links
        if a in where and b in where and where[a][0] == where[b][0]
        if abs(where[a][1] - where[b][1]) > 1
    ]
    for area in components([place for place in at if place not in where], at.__getitem__):
        shore = {where[other] for place in area for other in at[place] if other in where}
        if len({number for number, _ in shore}) < len(shore):
            slack += area
    return slack


def _attempts_near(
    linkage: Linkage, drawn: dict[Pair, int], slack: list[Place]
) -> Iterator[Attempt]:
    """The same links but for those near the slack, and then for ever more of them."""
    released, before = set(slack), 0
    while len(released) > before:
        before = len(released)
        released |= {other for place in released for other in linkage.at[place]}
        kept = [link for pair, link in drawn.items() if released.isdisjoint(pair)]
        if 4 * len(kept) < len(drawn):
            return
        yield Attempt(kept, GUESS_TURN, ROUNDS)
