"""Premises: a rule or clue at one place, as something that can say which marks it forces."""

from collections.abc import Sequence

from pzc.analysis.steps.grounding import Citation
from pzc.analysis.steps.marks import CONFLICT, Marks, bits, union
from pzc.backends.embedded import IncrementalSolver
from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Bool, Lit
from pzc.compiler.graph.nodes import Variable
from pzc.compiler.model.values import Value, expect
from pzc.encoders import LOWERINGS
from pzc.encoders.cardinality import exactly_one
from pzc.encoders.cnf import Cnf

_CONFLICTS = 2_000


class Premise:
    """One that cites only a layer is that layer's type, which a solver applies without thinking.

    `form` tells the wording what it says, and `value` is the one that it is about.
    """

    form = ""
    value: Value = None
    price = 1  # of one use, in units of work
    rank = 0  # its place in the order that breaks ties

    def __init__(self, cites: tuple[Citation, ...], scope: int) -> None:
        self.cites, self.scope = cites, scope
        self.watched = scope  # the marks that may make it force something new
        self.is_free = cites[0].role == "layer"

    def forced(self, state: int) -> int:
        """Marks that hold wherever it and the state do, known ones perhaps too; or CONFLICT."""
        raise NotImplementedError

    def reason(self, state: int, found: int) -> int:
        """Those of the state's marks that it needs, to force these."""
        return state & self.scope


class Count(Premise):
    """The number of some marks that hold is among the set bits of `allowed`."""

    def __init__(self, cites: tuple[Citation, ...], marks: Marks, counted: int, allowed: int):
        self.counted, self.against = counted, marks.opposite(counted)
        super().__init__(cites, counted | self.against)
        self._lows = self.scope & marks.positive
        self.size = counted.bit_count()
        every = (2 << self.size) - 1
        self.allowed = allowed & every
        if _is_prefix(self.allowed):
            self.watched = counted
        elif _is_prefix(every ^ self.allowed):
            self.watched = self.against

    def forced(self, state: int) -> int:
        held = (state & self.counted).bit_count()
        left = self.size - held - (state & self.against).bit_count()
        reachable = self.allowed >> held & (2 << left) - 1
        if reachable & reachable - 1 or not left:
            return 0 if reachable else CONFLICT
        if reachable == 1:
            return self._unmarked(self.against, state)
        if reachable == 1 << left:
            return self._unmarked(self.counted, state)
        return 0 if reachable else CONFLICT

    def _unmarked(self, marks: int, state: int) -> int:
        known = (state | state >> 1) & self._lows
        return marks & ~(known | known << 1)

    def reason(self, state: int, found: int) -> int:
        for side in (self.counted, self.against):
            forced = self.forced(state & side)
            if forced & found == found:
                return state & side
        return state & self.scope


def _is_prefix(mask: int) -> bool:
    return not mask & mask + 1


class Cubes(Premise):
    """All the marks of one of some cubes hold."""

    def __init__(self, cites: tuple[Citation, ...], marks: Marks, cubes: Sequence[int]) -> None:
        self._cubes = [(cube, marks.opposite(cube)) for cube in cubes]
        super().__init__(cites, marks.both_ways(union(cubes)))
        self.watched = marks.opposite(union(cubes))
        self.price = 1 + len(cubes) // 50
        self._forced: dict[int, int] = {}

    def forced(self, state: int) -> int:
        state &= self.watched
        found = self._forced.get(state)
        if found is None:
            found = CONFLICT
            for cube, against in self._cubes:
                if not against & state:
                    found &= cube
            self._forced[state] = found
        return found

    def reason(self, state: int, found: int) -> int:
        needed = 0
        for cube, against in self._cubes:
            if cube & found != found and not against & needed:
                needed |= (killers := against & state) & -killers
        return needed


class Solved(Premise):
    """Any other local truths, in a SAT solver of their own. It remembers each model and nogood."""

    def __init__(
        self,
        cites: tuple[Citation, ...],
        marks: Marks,
        graph: Graph,
        truths: list[Bool],
        scope: int,
    ) -> None:
        super().__init__(cites, scope)
        self._marks, self.price = marks, 2 + scope.bit_count() // 8
        cnf = Cnf(graph, LOWERINGS, False)
        self._literals = {bit: cnf.lit(marks.lits[bit]) for bit in bits(scope)}
        self._masks = {literal: 1 << bit for bit, literal in self._literals.items()}
        self._top = cnf.top
        for bit in bits(scope & marks.options):
            siblings: list[Lit] = expect(marks.lits[bit].node, Variable).siblings or []
            if marks.lits[bit] is next(lit for lit in siblings if lit.value is None):
                for sibling in siblings:
                    cnf.lit(sibling)
                exactly_one(cnf, siblings)
        for truth in truths:
            cnf.require(truth, [])
        cnf.settle()
        self._solver = IncrementalSolver("minisat22")
        self._solver.add([*cnf.clauses, [cnf.top + 1]])
        self._models: list[int] = []
        self._nogoods: list[int] = []
        self._forced: dict[int, int] = {}

    def forced(self, state: int) -> int:
        state &= self.scope
        found = self._forced.get(state)
        if found is None:
            found = self._forced[state] = self._backbone(state)
        return found

    def _backbone(self, state: int) -> int:
        common, sure = CONFLICT, state
        for model in self._models:
            if model & state == state:
                common &= model
        if common == CONFLICT:
            if any(nogood & state == nogood for nogood in self._nogoods):
                return CONFLICT
            common = self._model(state, 0)
        if common in (CONFLICT, state):
            return common
        opposite = self._marks.opposite
        for nogood in self._nogoods:
            if (rest := nogood & ~state) & rest - 1 == 0:
                sure |= opposite(rest)
        while doubted := common & ~sure:
            mark = doubted & -doubted
            model = self._model(state | opposite(mark), opposite(doubted))
            if model == CONFLICT:
                sure |= mark
            else:
                common &= model & ~mark | sure
        return common

    def _model(self, marks: int, wished: int) -> int:
        """CONFLICT if there is none. If that stays undecided, just the marks."""
        literals, masks = self._literals, self._masks
        self._solver.prefer([literals[bit] for bit in bits(wished)])
        outcome = self._solver.solve([literals[bit] for bit in bits(marks)], _CONFLICTS)
        if outcome is None:
            return marks
        if not outcome:
            self._nogoods.append(union([masks[literal] for literal in self._solver.core()]))
            return CONFLICT
        self._models.append(sum([masks[x] for x in self._solver.model()[1 : self._top]]))
        return self._models[-1]

    def reason(self, state: int, found: int) -> int:
        needed = state & self.scope
        # Each mark is tried in turn, since a solver's cores depend on which way up the puzzle is.
        for bit in bits(needed) if needed.bit_count() <= 12 else ():
            if self.forced(needed ^ 1 << bit) & found == found:
                needed ^= 1 << bit
        return needed
