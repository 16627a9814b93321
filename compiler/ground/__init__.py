"""Partly evaluates a puzzle's rules against its board and givens, leaving a constraint graph."""

from collections.abc import Iterator
from typing import NamedTuple

from pzc.compiler.graph.graph import Graph, LayerVariables, Origin, settled
from pzc.compiler.ground import distinct_sums, facts, implied, listing
from pzc.compiler.ground.clues import Measurements
from pzc.compiler.ground.collections import Mapping
from pzc.compiler.ground.demands import demanded
from pzc.compiler.ground.expressions import MISFITS, located
from pzc.compiler.ground.scope import Scope
from pzc.compiler.ground.unknowns import Choice, choice
from pzc.compiler.model.genre import Puzzle, Rule
from pzc.compiler.model.values import Value


def ground(
    puzzle: Puzzle, budget: int | None = None, open_clues: frozenset[str] = frozenset()
) -> Graph:
    """Whether each of the `open_clues` is written becomes a hidden layer of the clue's name.

    Its keys are those in the data, with their values; or, with no data, all keys, with `?`.
    """
    graph = Graph(budget)
    try:
        _fill(graph, list(_scopes(Scope(graph, puzzle, open_clues))))
    except RecursionError:
        raise graph.too_deep() from None
    return graph


class ClueTrial(NamedTuple):
    """That a clue could be written with this value at the key; or, with no key, somewhere."""

    name: str
    value: Value
    key: Value


def ground_trials(puzzle: Puzzle, trials: list[ClueTrial], budget: int) -> Graph:
    """The rules without the clues. The layer "" has a switch for each trial, which demands it."""
    graph = Graph(budget)
    scopes = list(_scopes(Scope(graph, puzzle, frozenset())))
    _fill(graph, scopes, with_clues=False)
    switches = [graph.new("var", (("", number, True),)) for number in range(len(trials))]
    graph.layers[""] = LayerVariables("hidden", switches, lambda holds: None)
    for switch, (name, value, key) in zip(switches, trials):
        prefix, dot, own = name.rpartition(".")
        clue = next(scope for scope in scopes if scope.prefix == prefix + dot).members[own]
        stands = [(at, clue.when(at)) for at in (clue.values if key is None else [key])]
        truths = [graph.both(t, clue.truthful(at, value)) for at, t in stands if t is not False]
        graph.require_any([switch.neg, *truths])
    return graph


def _fill(graph: Graph, scopes: list[Scope], with_clues: bool = True) -> None:
    for scope in scopes:
        for name, layer in scope.genre.layers.items():
            if layer.role != "given":
                scope.members[name]
    for scope in scopes:
        scope.require_landings()
    clues: list[Measurements] = [
        scope.members[name]
        for scope in scopes
        for name, clue in scope.genre.clues.items()
        if clue.enforced and with_clues
    ]
    # The order only makes for a smaller graph: what is fixed early folds away in what follows.
    for clue in clues:
        for clause in clue.standing():
            graph.require_any(clause)
    for scope, rule in _rules(scopes):
        facts.learn(scope, [None] * rule.frame, rule.body)
    _list_groups(graph, anchored=False)
    for clue in clues:
        for clause in clue.readings():
            graph.require_any(clause)
    _list_groups(graph, anchored=True)
    _fold_values(scopes)
    for scope, rule in _rules(scopes):
        try:
            demanded(rule.body)(scope, [None] * rule.frame, ())
        except MISFITS as problem:
            raise located(problem, rule.body) from problem
    for clue in clues:
        for clause in clue.blanks():
            graph.require_any(clause)
    for grouping in graph.shared.get("groupings", ()):
        listing.finish(grouping)
    distinct_sums.finish(graph)
    implied.add_implied(graph)


def _scopes(scope: Scope) -> Iterator[Scope]:
    yield scope
    for grid in scope.grids.values():
        yield from _scopes(grid)


def _rules(scopes: list[Scope]) -> Iterator[tuple[Scope, Rule]]:
    for scope in scopes:
        for name, rule in scope.genre.rules.items():
            scope.graph.origin = Origin(scope.prefix + name, None, rule.span)
            yield scope, rule


def _list_groups(graph: Graph, anchored: bool) -> None:
    """Anchored groups wait for the clues, whose sizes rule most of the candidates out."""
    for grouping in graph.shared.get("groupings", ()):
        if (grouping.network.anchors is not None) == anchored and grouping.listed is None:
            listing.list_groups(grouping)


def _fold_values(scopes: list[Scope]) -> None:
    for scope in scopes:
        for layer in scope.members.values():
            if type(layer) is Mapping:
                for key, value in layer.values.items():
                    if type(value) is Choice and True in map(settled, value.options.values()):
                        layer.values[key] = choice(scope.graph, value.options)
