"""What the rules and the print say outright about each answer layer, before any solving."""

from contextlib import suppress
from typing import NamedTuple

from pzc.compiler.graph.graph import Graph, LayerVariables
from pzc.compiler.graph.literals import settled
from pzc.compiler.ground import Switches, ground
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Place, Value
from pzc.grammar.diagnostics import PzError
from pzc.pictures.wording import entries_of


class Facts(NamedTuple):
    sure: Value = None  # the part of the layer's value that every solution has
    open_keys: frozenset[Value] = frozenset()  # those that are not known to stay empty
    borders: frozenset[Place] = frozenset()  # of a partition: edges that no part crosses
    outskirts: frozenset[Place] = frozenset()  # and the edges of the cells that it leaves out


def facts_of(puzzle: Puzzle) -> dict[str, Facts]:
    """By the layer's name in an assignment."""
    graph = Graph()
    with suppress(PzError):  # past the work budget, what is known so far still holds
        ground(graph, puzzle, Switches())
    found = {}
    for prefix, part in puzzle.with_grids():
        for name, layer in part.genre.layers.items():
            if layer.role != "answer" or not (variables := graph.layers.get(prefix + name)):
                continue
            if layer.type.kind == "partition":
                found[prefix + name] = _of_partition(part.board, variables)
                continue
            sure = variables.read(lambda truth: settled(truth) is True)
            most = variables.read(lambda truth: settled(truth) is not False) if layer.domain else {}
            found[prefix + name] = Facts(sure, frozenset(entries_of(most)))
    return found


def _of_partition(board: Board, layer: LayerVariables) -> Facts:
    joined = {label.key: settled(truth) for truth, label in layer.variables.items()}
    inner = {edge: (min(at), max(at)) for edge, at in board.cells_at_edge.items() if len(at) == 2}
    # A cell has a variable of its own if the answer says whether it is covered.
    is_fixed = not any(isinstance(key, Place) for key in joined)
    return Facts(
        borders=frozenset(edge for edge, pair in inner.items() if joined.get(pair) is False),
        outskirts=frozenset(edge for edge in inner if is_fixed and inner[edge] not in joined),
    )
