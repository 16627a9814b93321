"""Grounding runs in two rounds, since a rule about groups depends on how they are encoded.

In the first, whatever needs that choice raises `Postponed`, and the rest of its rule goes on, so
that the passes see every fact. The whole rule is then grounded again in the second.
"""

from collections.abc import Callable
from functools import partial

from pzc.compiler.graph.graph import Graph, Postponed
from pzc.compiler.graph.literals import Instance
from pzc.grammar.diagnostics import PzError


def must_wait(graph: Graph, problem: Postponed | PzError) -> bool:
    """Raises an error that cannot wait. One may lie in a case that the facts will rule out."""
    may_vanish = graph.groups_undecided and graph.grouped and graph.spent <= graph.budget
    if isinstance(problem, PzError) and not may_vanish:
        raise problem
    return True


def attempt(graph: Graph, instance: Instance, task: Callable[[], object]) -> None:
    graph.begin(instance)
    try:
        task()
    except (Postponed, PzError) as problem:
        must_wait(graph, problem)
        graph.postponed.append(partial(attempt, graph, instance, task))
    except RecursionError:
        raise graph.too_deep() from None


def ground_postponed(graph: Graph) -> None:
    """Takes a graph whose groups have their encodings, and grounds what waited for that."""
    for task in graph.postponed:
        task()
    graph.postponed.clear()
