"""From a constraint graph to CNF, with a module for each kind of node."""

from collections.abc import Iterable

from pzc.compiler.graph.export import label_text
from pzc.compiler.graph.graph import Bit, Graph, Truth
from pzc.compiler.model.values import Assignment, Value
from pzc.encoders import (
    arithmetic,
    comparisons,
    congruence,
    connectivity,
    counting,
    latin,
    logic,
    loop,
    sequences,
    sizes,
    territories,
    walls,
)
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf, Lowering, Model

LOWERINGS: dict[str, Lowering] = {
    "var": logic.lower_variable,
    "option": logic.lower_variable,
    "and": logic.lower_and,
    "xor": logic.lower_xor,
    "equal": logic.lower_equal,
    "table": sequences.lower_table,
    "rank": counting.lower_rank,
    "linear": arithmetic.lower_linear,
    "distinct": latin.lower_distinct,
    "closed": loop.lower_closed,
    "face": loop.lower_face,
    "connected": connectivity.lower_connected,
    "acyclic": connectivity.lower_acyclic,
    "unwalled": walls.lower_unwalled,
    "confined": territories.lower_confined,
    "reach": territories.lower_reach,
    "at_least": sizes.lower_at_least,
    "gap": comparisons.lower_gap,
    "congruent": congruence.lower_congruent,
    "same_count": comparisons.lower_same_count,
}


class Encoding:
    """Without `lazy`, the models of `clauses` are exactly the solutions.

    With it they may be more: a model is a solution only once `cuts` has nothing to say against it.
    """

    def __init__(self, graph: Graph, lazy: bool = False) -> None:
        self.graph = graph
        self.cnf = cnf = Cnf(LOWERINGS, lazy)
        self.clauses = cnf.clauses
        self.stats: dict[str, tuple[int, int]] = {}
        self._mark = (0, 0)
        for name, layer in graph.layers.items():
            self._declare(layer.bits)
            self._charge(name)
        name = ""
        for bits, origin in graph.constraints:
            if origin.name != name:
                self._charge(name)
                name = origin.name
            if len(bits) == 1:
                cnf.define(bits[0], [])
            else:
                cnf.require_any(bits, [])
        self._charge(name)
        cnf.settle()
        self._charge("(shared)")

    def _declare(self, bits: list[Bit]) -> None:
        cnf, literals = self.cnf, self.cnf.literals
        for bit in bits:
            if bit.value is None:
                literal = cnf.top = cnf.top + 1
            else:
                literal = TRUE if bit.value else FALSE
            literals[bit], literals[bit.neg] = literal, -literal
            if bit.op == "option" and bit is bit.args[1][-1]:
                counting.exactly_one(cnf, bit.args[1])

    def _charge(self, name: str) -> None:
        self.cnf.drain()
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

    def _open_bits(self, role: str | None) -> list[Bit]:
        layers = [layer for layer in self.graph.layers.values() if role in (None, layer.role)]
        return [bit for layer in layers for bit in layer.bits if bit.value is None]

    @property
    def answer_variables(self) -> list[int]:
        return [self.cnf.literals[bit] for bit in self._open_bits("answer")]

    @property
    def variable_labels(self) -> dict[int, tuple[str, Value, Value]]:
        """The layer, key and value that each variable of a layer stands for."""
        return {self.cnf.literals[bit]: bit.args[0] for bit in self._open_bits(None)}

    @property
    def variable_names(self) -> dict[int, str]:
        return {variable: label_text(label) for variable, label in self.variable_labels.items()}

    def true_literals(self, model: list[int] | Model) -> Model:
        """A solver may leave out the last variables if no clause has them; they are false."""
        if isinstance(model, set):
            return model
        return {*model, *range(-len(model) - 1, -self.cnf.top - 1, -1)}

    def cuts(self, model: Model) -> list[Clause]:
        """Clauses that every solution keeps, and that rule the model out if it is none."""
        start = len(self.clauses)
        for check in self.cnf.checks.copy():
            check(model)
        self.cnf.settle()
        return self.clauses[start:]

    def decode(self, model: list[int] | Model) -> Assignment:
        true, literals = self.true_literals(model), self.cnf.literals

        def holds(truth: Truth) -> bool:
            return truth if isinstance(truth, bool) else literals[truth] in true

        return {name: layer.read(holds) for name, layer in self.graph.layers.items()}

    def blocking_clause(
        self, model: list[int] | Model, layers: Iterable[str] | None = None
    ) -> Clause:
        """Says that the answer, or one of these layers, differs from the model's."""
        true, literals = self.true_literals(model), self.cnf.literals
        if layers is None:
            bits = self._open_bits("answer")
        else:
            bits = [bit for name in layers for bit in self.graph.layers[name].bits]
        clause = []
        for bit in bits:
            literal = literals[bit]
            if literal in true:
                clause.append(-literal)
            elif bit.op != "option":
                clause.append(literal)
        return clause or [FALSE]
