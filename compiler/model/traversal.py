"""Breadth-first search, over any graph that a function describes."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def breadth_first(starts: Iterable[T], successors: Callable[[T], Iterable[T]]) -> dict[T, T]:
    """Each node that can be reached, nearest first, with the node that it was reached from.

    A start is reached from itself.
    """
    parents = {start: start for start in starts}
    queue = list(parents)
    for node in queue:
        for successor in successors(node):
            if successor not in parents:
                parents[successor] = node
                queue.append(successor)
    return parents


def components(nodes: Iterable[T], neighbours: Callable[[T], Iterable[T]]) -> Iterator[list[T]]:
    """The connected components, in the order of their first nodes, each in breadth-first order.

    A neighbour that is not among `nodes` is ignored.
    """
    starts = list(nodes)
    unseen = set(starts)
    for start in starts:
        if start in unseen:
            unseen.remove(start)
            component = [start]
            for node in component:
                for neighbour in neighbours(node):
                    if neighbour in unseen:
                        unseen.remove(neighbour)
                        component.append(neighbour)
            yield component
