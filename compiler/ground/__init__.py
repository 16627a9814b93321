"""Grounding: evaluates a puzzle's rules as far as its board and givens allow.

What depends on the answer is left as a constraint graph. This package never imports the evaluator,
so that each can check the other.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pzc.compiler.graph.graph import Graph, LayerVariables
from pzc.compiler.graph.literals import Bool, Instance, Lit, Statement, settled
from pzc.compiler.graph.nodes import Label
from pzc.compiler.ground.clues import Demand, Measurements
from pzc.compiler.ground.collections import SymbolicMap
from pzc.compiler.ground.environment import Scope
from pzc.compiler.ground.postponing import attempt
from pzc.compiler.ground.scope import PuzzleScope
from pzc.compiler.ground.statements import required
from pzc.compiler.ground.terms import Choice, choice
from pzc.compiler.model.genre import Clue, Formula, Puzzle, Rule
from pzc.compiler.model.values import Value


class ClueTrial(NamedTuple):
    """That a clue could be written with this value at the key; or, with no key, somewhere."""

    name: str
    value: Value
    key: Value


class Switches(NamedTuple):
    """What is left open, so that one solver can be asked about many versions of a puzzle.

    `clues`: whether each is written becomes a hidden layer of the clue's name. Its keys are those
    in the data, with their values; or, with no data, all keys, with `?`.
    `rules`: each of their instances holds only if its literal in `Graph.selectors` does. A clue may
    be among them: it then stays written, but need not be true.
    `trials`: these replace all the clues, and the layer "" has a variable that demands each.
    """

    clues: frozenset[str] = frozenset()
    rules: frozenset[str] = frozenset()
    trials: Sequence[ClueTrial] | None = None


def ground(graph: Graph, puzzle: Puzzle, switches: Switches) -> None:
    """Fills an empty graph. What has to wait for a choice of encoding is left in `postponed`."""
    graph.switchable = switches.rules
    scopes = list(_scopes(PuzzleScope(graph, puzzle, switches.clues)))
    attempt(graph, graph.instance, partial(_make_layers, scopes))
    graph.groups_undecided = True
    for scope in scopes:
        if move := scope.genre.move:
            attempt(graph, _whole(scope, "move", move), scope.require_landings)
    clues = [
        scope.clue(name)
        for scope in scopes
        for name, clue in scope.genre.clues.items()
        if clue.enforced and switches.trials is None
    ]
    # The order only makes for a smaller graph: what is fixed early folds away in what follows.
    for demands in (Measurements.standing, Measurements.readings):
        for clue in clues:
            _require_clue(clue, demands)
    _fold_values(scopes)
    for scope in scopes:
        for name, rule in scope.genre.rules.items():
            attempt(graph, _whole(scope, name, rule), partial(_require_rule, scope, rule))
    for clue in clues:
        _require_clue(clue, Measurements.blanks)
    if switches.trials is not None:
        _require_trials(graph, scopes, switches.trials)
    if graph.postponed:
        graph.postponed[:0] = [scope.forget_groups for scope in scopes]


def _scopes(scope: PuzzleScope) -> Iterator[PuzzleScope]:
    yield scope
    for grid in scope.grids.values():
        yield from _scopes(grid)


def _whole(scope: Scope, name: str, item: Rule | Clue | Formula) -> Instance:
    return Instance(Statement(scope.prefix + name, item.span))


def _make_layers(scopes: list[PuzzleScope]) -> None:
    for scope in scopes:
        for name, layer in scope.genre.layers.items():
            if layer.role != "given":
                scope.members[name]


def _require_rule(scope: PuzzleScope, rule: Rule) -> None:
    line = Instance(Statement(scope.graph.origin.name, rule.body.span))
    required(rule.body, True, True)(scope, [None] * rule.frame, (), line)


def _require_clue(clue: Measurements, demands: Callable[[Measurements], Iterator[Demand]]) -> None:
    graph = clue.graph

    def require(clause: Callable[[], Sequence[Bool]], instance: Instance) -> None:
        graph.demand(clause(), instance)

    def require_each() -> None:
        for instance, clause in demands(clue):
            attempt(graph, instance, partial(require, clause, instance))

    attempt(graph, _whole(clue.scope, clue.clue.name, clue.clue), require_each)


def _require_trials(graph: Graph, scopes: list[PuzzleScope], trials: Sequence[ClueTrial]) -> None:
    def require(switch: Lit, clue: Measurements, trial: ClueTrial) -> None:
        stands = [(at, clue.when(at)) for at in (clue.places if trial.key is None else [trial.key])]
        truths = [
            graph.both(t, clue.truthful(at, trial.value)) for at, t in stands if t is not False
        ]
        graph.require_any([switch.neg, *truths])

    variables = {graph.variable("", n): Label("", n, True) for n in range(len(trials))}
    graph.layers[""] = LayerVariables("hidden", variables, lambda holds: None)
    for switch, trial in zip(variables, trials):
        prefix, dot, name = trial.name.rpartition(".")
        scope = next(scope for scope in scopes if scope.prefix == prefix + dot)
        clue = scope.clue(name)
        attempt(graph, _whole(scope, name, clue.clue), partial(require, switch, clue, trial))


def _fold_values(scopes: list[PuzzleScope]) -> None:
    for scope in scopes:
        for layer in scope.members.values():
            if type(layer) is SymbolicMap:
                for key, value in layer.values.items():
                    if type(value) is Choice and True in map(settled, value.options.values()):
                        layer.values[key] = choice(scope.graph, value.options)
