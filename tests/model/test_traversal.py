"""The shared graph search agrees with networkx."""

import networkx as nx
import pytest

from pzc.compiler.model.traversal import breadth_first, components


@pytest.mark.parametrize("seed", range(5))
def test_parents_lie_on_shortest_paths(seed):
    graph = nx.gnm_random_graph(30, 35, seed)
    distances = nx.multi_source_dijkstra_path_length(graph, {0, 1})
    parents = breadth_first([0, 1], graph.neighbors)
    assert [distances[node] for node in parents] == sorted(distances.values())
    for node, parent in parents.items():
        assert parent == node if node < 2 else distances[parent] == distances[node] - 1


@pytest.mark.parametrize("seed", range(5))
def test_components_keep_to_the_nodes_given(seed):
    graph = nx.gnm_random_graph(30, 35, seed)
    expected = sorted(nx.connected_components(graph.subgraph(range(20))), key=min)
    assert [set(found) for found in components(range(20), graph.neighbors)] == expected
