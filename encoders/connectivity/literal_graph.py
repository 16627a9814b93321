"""A network as literals, and its groups in a model."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from pzc.compiler.graph.structures import Network
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf, Model

Around = list[list[tuple[int, int]]]


class LiteralGraph:
    """Link k joins `ends[k]` when `links[k]` and both their `nodes` literals are true."""

    def __init__(
        self, cnf: Cnf, nodes: list[int], ends: list[tuple[int, int]], links: list[int], tight: bool
    ) -> None:
        self.cnf, self.nodes, self.ends, self.links = cnf, nodes, ends, links
        self.tight = tight  # a true link implies its nodes
        # For each node, (neighbour, link literal) where the link is possible.
        self.around: Around = [[] for _ in nodes]
        for (a, b), link in zip(ends, links):
            if link != FALSE and nodes[a] != FALSE and nodes[b] != FALSE:
                self.around[a].append((b, link))
                self.around[b].append((a, link))
        self.label: list[int] = []
        self._groups: list[list[int]] = []
        self._model: Model | None = None

    @cached_property
    def joins(self) -> Around:
        """As `around`, with a literal that equals the link's joining its nodes."""
        if self.tight:
            return self.around
        found: Around = [[] for _ in self.nodes]
        for a, around in enumerate(self.around):
            for b, link in around:
                if a < b:
                    joined = self.cnf.conjunction([link, self.nodes[a], self.nodes[b]])
                    found[a].append((b, joined))
                    found[b].append((a, joined))
        return found

    @cached_property
    def ruled_out(self) -> dict[int, list[int]]:
        """The far ends of the links that cannot be there, by their near ends."""
        found: dict[int, list[int]] = {}
        for (a, b), link in zip(self.ends, self.links):
            if link == FALSE:
                found.setdefault(a, []).append(b)
        return found

    def groups(self, model: Model) -> list[list[int]]:
        """Also sets `label`: the number of each node's group, or -1 if the node is absent."""
        if model is not self._model:
            around = self.around
            label = [-2 if literal in model else -1 for literal in self.nodes]
            groups: list[list[int]] = []
            for start, mark in enumerate(label):
                if mark == -2:
                    number = label[start] = len(groups)
                    group = [start]
                    for node in group:
                        for other, link in around[node]:
                            if label[other] == -2 and link in model:
                                label[other] = number
                                group.append(other)
                    groups.append(group)
            self._model, self.label, self._groups = model, label, groups
        return self._groups

    def exits(self, group: list[int], model: Model) -> list[tuple[int, int]]:
        """For each way out of a group: the node beyond, and a false literal that the way needs."""
        label, nodes, around, tight = self.label, self.nodes, self.around, self.tight
        own = label[group[0]]
        return [
            (other, link if tight or label[other] >= 0 else nodes[other])
            for node in group
            for other, link in around[node]
            if label[other] != own
        ]

    def cut_set(self, group: list[int], model: Model) -> Clause:
        """One of these holds if a node of the group is connected to anything beyond it."""
        return list(dict.fromkeys([literal for _, literal in self.exits(group, model)]))

    def walk(self, start: int, model: Model) -> Iterator[tuple[int, int, int]]:
        """The rest of a group, nearest first: a node, the node it is reached from, and the link."""
        label, seen, queue = self.label, {start}, [start]
        for node in queue:
            for other, link in self.around[node]:
                if other not in seen and label[other] >= 0 and link in model:
                    seen.add(other)
                    queue.append(other)
                    yield other, node, link

    def broken(self, node: int, link: int) -> Clause:
        """One of these holds if a link does not lead on to the node."""
        if self.tight:
            return [-link]
        return [-literal for literal in (link, self.nodes[node]) if literal != TRUE]

    def path(self, start: int, end: int, model: Model, detour: bool = False) -> Clause:
        """One holds unless the model's shortest path, or with `detour` the next, is there."""
        came: dict[int, tuple[int, int]] = {start: (start, TRUE)}
        queue = [start]
        for node in queue:
            if end in came:
                break
            for other, link in self.around[node]:
                is_direct = detour and node == start and other == end
                if other not in came and not is_direct and self.label[other] >= 0 and link in model:
                    came[other] = (node, link)
                    queue.append(other)
        clause = [-self.nodes[start]]
        while end != start:
            clause += self.broken(end, came[end][1])
            end = came[end][0]
        return clause


def literal_graph(cnf: Cnf, network: Network) -> LiteralGraph:
    nodes = cnf.exactly(network.present)
    links = [TRUE if truth is True else cnf.exact(truth) for _, _, truth in network.links]
    return LiteralGraph(cnf, nodes, [(a, b) for a, b, _ in network.links], links, network.tight)
