"""Grounds a puzzle so that no rule borrows from another without saying so.

The usual pipeline folds what one rule fixes into the next, and lets encodings lean on whatever is
demanded. Here each constraint stands alone, apart from the *lenders* that it must be cited with.
"""

from dataclasses import dataclass

from pzc.analysis.editing import clues_of, layers_of
from pzc.analysis.nearness import places_in
from pzc.analysis.pipeline import NO_SWITCHES
from pzc.compiler.graph.graph import Constraint, Graph
from pzc.compiler.graph.literals import Instance, Lit, Node
from pzc.compiler.graph.nodes import HasShape, Variable
from pzc.compiler.graph.structures import GroupFacts
from pzc.compiler.ground import ground
from pzc.compiler.ground.postponing import ground_postponed
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Value
from pzc.compiler.passes.facts import infer_facts
from pzc.compiler.passes.redundant import add_planarity
from pzc.encoders.latin.sums import expand_digit_sums
from pzc.encoders.region_shape.exact_cover import cheap_covers, set_cover
from pzc.encoders.region_shape.partition import label_groups
from pzc.encoders.region_shape.shapes import expand_shapes


@dataclass(eq=False, slots=True)
class Citation:
    """A rule or clue at one place; or with no `instance`, wherever it applies.

    `key` is the place to show. For a part of a rule, such as one vertex of a loop, it is narrower
    than the instance, and `part` may say which demand is meant.
    """

    name: str
    role: str  # rule, clue or layer
    instance: Instance | None = None
    key: Value = None
    part: str = ""
    layer: str = ""  # the lines that the part is about


class UnfoldedGraph(Graph):
    """Folds only what a solver takes in at a glance: a given digit, or no bulb on a wall."""

    def __init__(self, puzzle: Puzzle, budget: int | None) -> None:
        super().__init__(budget)
        self._roles = {
            **{
                (n, x.span): "layer"
                for n, x in layers_of(puzzle, "given", "answer", "hidden").items()
            },
            **{(n, x.span): "clue" for n, x in clues_of(puzzle).items()},
        }
        self._moves = {prefix + "move" for prefix, grid in puzzle.with_grids() if grid.genre.move}
        self.start: list[tuple[Lit, Instance]] = []
        ground(self, puzzle, NO_SWITCHES)
        infer_facts(self)
        self._choose_covers()
        first_round = len(self.constraints)
        ground_postponed(self)
        self.postponed_constraints = range(first_round, len(self.constraints))
        self.macro_of: dict[Node, Node] = {}  # what each alias was
        self.banks: frozenset[str] = frozenset()  # the rules that comparisons of shapes lean on
        self._expand_macros()
        label_groups(self)
        plain = len(self.constraints)
        add_planarity(self)
        self.crossings: list[Constraint] = self.constraints[plain:]
        del self.constraints[plain:]

    def role_of(self, instance: Instance) -> str:
        name, span, _ = instance.statement
        is_type = not name or name in self._moves
        return "layer" if is_type or span is None else self._roles.get((name, span), "rule")

    def _assert(self, lit: Lit) -> None:
        if type(lit.node) is Variable and self._is_plain(lit, lit.node):
            self.start.append((lit, self.instance))
            super()._assert(lit)
        else:
            self.constraints.append(((lit,), self.instance))

    def _is_plain(self, lit: Lit, variable: Variable) -> bool:
        role, (layer, key, _) = self.role_of(self.instance), variable.label
        if role == "layer" or not layer:
            return True
        is_here = [*places_in(self.instance.bindings)] == [key]
        return is_here and (role == "clue" or not lit.positive)

    def _choose_covers(self) -> None:
        """A solver too thinks of where a rectangle or piece can lie. Other facts are dropped."""
        for network, found in cheap_covers(self):
            if found is None:
                network.facts = GroupFacts((1, len(network.nodes)))
            else:
                set_cover(self, network, found)

    def _expand_macros(self) -> None:
        before = self.constraints.copy()
        banks = {
            lits[0]: instance.statement.name
            for lits, instance in before
            if len(lits) == 1 and lits[0].positive and type(lits[0].node) is HasShape
        }
        macros = [(lit, lit.node) for lit in self.macros]
        for lit in banks:  # two shapes are compared by way of the bank that they come from
            lit.value, lit.neg.value = True, False
        expand_shapes(self)
        for lit in banks:
            lit.value = lit.neg.value = None
        expand_digit_sums(self)
        self.constraints = before
        self.macro_of = {lit.node: macro for lit, macro in macros}
        self.banks = frozenset(banks.values())
