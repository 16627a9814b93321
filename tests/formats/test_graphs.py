"""The constraint graph, as other programs read it."""

from xml.etree import ElementTree

import networkx
import pytest

from pzc.analysis.pipeline import build_graph
from pzc.compiler.data import load_puzzles
from pzc.compiler.graph import export as graph_export

TEXT = """pz 1
puzzle:
    board: 1x3
    answer v: cell -> ["b", "a\x1b[31m\x07<\\"&"]
    rule r: for a, b in adjacent: v[a] != "b" or v[b] == "b"
"""


@pytest.fixture
def graph():
    return build_graph(load_puzzles(TEXT)[0])


@pytest.mark.parametrize("form", ["describe", "to_dot", "to_graphml"])
def test_control_characters_are_spelled_out(graph, form):
    text = getattr(graph_export, form)(graph)
    assert "x1b[31m" in text
    assert text.replace("\n", "").isprintable()


def test_graphml_has_distinct_edge_ids_and_xml_truths(graph):
    text = graph_export.to_graphml(graph)
    edges = ElementTree.fromstring(text).findall(".//{*}edge")
    assert len({edge.get("id") for edge in edges}) == len(edges) > 2
    assert {edge.findtext("{*}data") for edge in edges} == {"true", "false"}
    assert networkx.parse_graphml(text).number_of_edges() == len(edges)
