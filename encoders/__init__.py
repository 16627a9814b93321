"""From a constraint graph to CNF, with a lowering for each kind of node."""

from collections.abc import Iterable, Sequence
from itertools import repeat

from pzc.compiler.graph import nodes
from pzc.compiler.graph.export import label_text
from pzc.compiler.graph.graph import Graph
from pzc.compiler.graph.literals import Bool, Lit, Node
from pzc.compiler.model.values import Assignment
from pzc.encoders import arithmetic, cardinality, gates, loop, tables
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf, Lowering, Model
from pzc.encoders.connectivity import connected, reachability
from pzc.encoders.latin import all_different
from pzc.encoders.region_shape import comparisons, congruence, partition, sizes

LOWERINGS: dict[type[Node], Lowering] = {
    nodes.And: gates.lower_and,
    nodes.Xor: gates.lower_xor,
    nodes.Alias: gates.lower_alias,
    nodes.SameValue: gates.lower_same_value,
    nodes.Lookup: tables.lower_lookup,
    nodes.AtLeastOption: cardinality.lower_at_least_option,
    nodes.SumBetween: arithmetic.lower_sum_between,
    nodes.AllDifferent: all_different.lower_all_different,
    nodes.Closed: loop.lower_closed,
    nodes.Inside: loop.lower_inside,
    nodes.Connected: connected.lower_connected,
    nodes.Acyclic: connected.lower_acyclic,
    nodes.Confined: reachability.lower_confined,
    nodes.Anchored: reachability.lower_anchored,
    nodes.Mirrored: reachability.lower_mirrored,
    nodes.InGroup: reachability.lower_in_group,
    nodes.NoInnerWalls: partition.lower_no_inner_walls,
    nodes.CountAtLeast: sizes.lower_count_at_least,
    nodes.CountsCompare: comparisons.lower_counts_compare,
    nodes.Congruent: congruence.lower_congruent,
}
_SPECIAL = frozenset({0, TRUE, FALSE})  # 0 stands for a node that has no literal yet
_ZEROS = repeat(0)


class Encoding:
    """Without `lazy`, the models of `clauses` are exactly the solutions.

    With it they may be more: a model is a solution only once `cuts` has nothing to say against it.
    """

    def __init__(self, graph: Graph, lazy: bool = False) -> None:
        self.graph = graph
        self.cnf = cnf = Cnf(graph, LOWERINGS, lazy)
        self.clauses = cnf.clauses
        self.stats: dict[str, tuple[int, int]] = {}
        self._mark = (0, 0)
        self._one_hot: set[int] = set()  # the variables of layers that have more than two values
        for name, layer in graph.layers.items():
            self._declare(layer.variables)
            self._charge(name)
        name, statement = "", None
        named = cnf.literals.get
        for lits, instance in graph.constraints:
            if instance.statement is not statement:
                statement = instance.statement
                if statement.name != name:
                    self._charge(name)
                    name = statement.name
            if len(lits) == 1:
                cnf.define(lits[0], [])
            elif lits and _SPECIAL.isdisjoint(clause := tuple(map(named, lits, _ZEROS))):
                self.clauses.append(clause)
            else:
                cnf.require_any(lits, [])
        self._charge(name)
        cnf.settle()
        self._charge("(shared)")

    def _declare(self, variables: Iterable[Lit]) -> None:
        cnf, literals = self.cnf, self.cnf.literals
        for lit in variables:
            if lit.value is None:
                literal = cnf.top = cnf.top + 1
            else:
                literal = TRUE if lit.value else FALSE
            literals[lit], literals[lit.neg] = literal, -literal
            if type(node := lit.node) is nodes.Variable and node.siblings:
                self._one_hot.add(literal)
                if lit is node.siblings[-1]:
                    cardinality.exactly_one(cnf, node.siblings)

    def _charge(self, name: str) -> None:
        self.cnf.drain()
        for encoding in self.cnf.chosen:
            self.graph.note_choice(name, encoding)
        self.cnf.chosen.clear()
        before, self._mark = self._mark, (self.cnf.top, len(self.clauses))
        if before != self._mark:
            variables, clauses = self.stats.get(name, (0, 0))
            self.stats[name] = (
                variables + self._mark[0] - before[0],
                clauses + self._mark[1] - before[1],
            )

    @property
    def variable_count(self) -> int:
        return self.cnf.top

    def _open_variables(self, names: Iterable[str]) -> list[int]:
        literals, layers = self.cnf.literals, self.graph.layers
        return [literals[v] for name in names for v in layers[name].variables if v.value is None]

    @property
    def answer_variables(self) -> list[int]:
        layers = self.graph.layers
        return self._open_variables(name for name in layers if layers[name].role == "answer")

    @property
    def variable_labels(self) -> dict[int, nodes.Label]:
        """The layer, key and value that each variable of a layer stands for."""
        return {
            self.cnf.literals[lit]: label
            for layer in self.graph.layers.values()
            for lit, label in layer.variables.items()
            if lit.value is None
        }

    @property
    def variable_names(self) -> dict[int, str]:
        return {variable: label_text(label) for variable, label in self.variable_labels.items()}

    def true_literals(self, model: list[int] | Model) -> Model:
        """A solver may leave out the last variables if no clause has them; they are false."""
        if isinstance(model, set):
            return model
        return {*model, *range(-len(model) - 1, -self.cnf.top - 1, -1)}

    def cuts(self, model: Model) -> list[Sequence[int]]:
        """Clauses that every solution keeps, and that rule the model out if it is none."""
        start = len(self.clauses)
        for check in self.cnf.checks.copy():
            check(model)
        self.cnf.settle()
        return self.clauses[start:]

    def decode(self, model: list[int] | Model) -> Assignment:
        true, literals = self.true_literals(model), self.cnf.literals

        def holds(truth: Bool) -> bool:
            return literals[truth] in true if type(truth) is Lit else truth is True

        return {name: layer.read(holds) for name, layer in self.graph.layers.items()}

    def blocking_clause(
        self, model: list[int] | Model, layers: Iterable[str] | None = None
    ) -> Clause:
        """Says that the answer, or one of these layers, differs from the model's."""
        true, one_hot = self.true_literals(model), self._one_hot
        variables = self.answer_variables if layers is None else self._open_variables(layers)
        # A one-hot value changes only if its true variable does.
        clause = [-v if v in true else v for v in variables if v in true or v not in one_hot]
        return clause or [FALSE]
