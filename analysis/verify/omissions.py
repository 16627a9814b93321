"""What an answer may leave unsaid, and what stands in for it."""

from contextlib import suppress

from pzc.compiler.evaluate import Evaluation
from pzc.compiler.evaluate.board_view import neighbour_table
from pzc.compiler.model.genre import Layer, Puzzle
from pzc.compiler.model.values import Assignment, Drawing, Partition, Place, Value
from pzc.grammar.diagnostics import PzError


def needed_layers(puzzle: Puzzle) -> dict[str, Layer]:
    """The answer layers that a solver writes: those on the board, or all if a grid has none."""
    evaluation, needed = Evaluation(puzzle, {}), dict[str, Layer]()
    for prefix, grid in puzzle.with_grids():
        own = {prefix + x.name: x for x in grid.genre.layers.values() if x.role == "answer"}
        placed = {name: x for name, x in own.items() if _is_on_board(evaluation, name, x)}
        needed |= placed if placed or grid.grids else own
    return needed or {x.name: x for x in puzzle.genre.layers.values() if x.role == "answer"}


def _is_on_board(evaluation: Evaluation, name: str, layer: Layer) -> bool:
    if layer.domain is None:
        return layer.type.kind in ("lines", "partition")
    if layer.domain.kind == "listed":
        with suppress(PzError):  # its keys depend on another layer
            return any(type(key) is Place for key in evaluation.keys(name))
    return True


def blanks_for(puzzle: Puzzle, written: Assignment) -> Assignment:
    """An empty value for each needed layer that is not written."""
    return {name: _blank(x) for name, x in needed_layers(puzzle).items() if name not in written}


def _blank(layer: Layer) -> Value:
    if layer.domain:
        return frozenset() if layer.type.kind == "bool" and not layer.type.optional else {}
    if layer.type.kind == "lines":
        return Drawing(frozenset())
    return Partition(()) if layer.type.kind == "partition" else None


def crossed(written: Assignment) -> Assignment:
    """Lines are taken to cross wherever four meet and their pairing is not told."""
    return {name: _crossed(x) if isinstance(x, Drawing) else x for name, x in written.items()}


def _crossed(drawing: Drawing) -> Drawing:
    table = neighbour_table(drawing.links)
    joins = {place: max(near) for place, near in table.items() if len(near) == 4}
    return Drawing(drawing.links, frozenset((joins | dict(drawing.joins)).items()))
