"""Adds to the legends of a picture what a link needs to be read back."""

import re
from collections import Counter

from pzc.compiler.model.genre import Clue, Genre, Layer, Puzzle
from pzc.compiler.model.styles import read_labels
from pzc.compiler.model.traversal import components
from pzc.compiler.model.values import Shape
from pzc.pictures.marks import Caption, Panel
from pzc.pictures.wording import text_of


def legend_of(panel: Panel, part: Puzzle) -> list[Caption]:
    """Cages do not show their order, so a list of them is also given in words."""
    caged = {x.name for x in panel.marks if x.kind == "cage"} - {x.name for x in panel.legend}
    return [_spelled(caption, part) for caption in panel.legend] + [
        Caption(name, text_of(part.data[name], False, part.board))
        for name, layer in part.genre.layers.items()
        if name in caged and name in part.data and is_cage_list(layer)
    ]


def line_names(genre: Genre) -> dict[str, str]:
    """The label that starts each name's line, where a reader can tell the name from it."""
    labels = {name: " ".join(label.words.split()) for name, label in read_labels(genre).items()}
    names = [*genre.layers, *genre.clues, *genre.defs, "outwards", "board"]
    taken = Counter(x for name in names for x in {plain(name), plain(labels.get(name, name))})
    return {
        name: words
        for name, words in labels.items()
        if taken[plain(words)] == 1 and words.isprintable() and ":" not in words and words
    }


def plain(label: str) -> str:
    return re.sub("[._]", " ", label.strip().lower())


def is_cage_list(target: Layer | Clue) -> bool:
    return not target.domain and target.type.kind == "list" and target.type.parts[0].kind == "set"


def _spelled(caption: Caption, part: Puzzle) -> Caption:
    """Shapes go in as text if shading would not tell where each ends, or their order."""
    value = part.data.get(caption.name)
    shapes = tuple(shape for shape, copies in caption.shapes for _ in range(copies))
    is_reordered = type(value) is tuple and value != shapes
    if shapes and value and (is_reordered or any(map(_is_scattered, shapes))):
        return caption._replace(text=text_of(value, False, part.board), shapes=())
    return caption


def _is_scattered(shape: Shape) -> bool:
    cells = {(row, column) for row, column, _ in shape.points}
    table = {
        (r, c): [x for x in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)) if x in cells]
        for r, c in cells
    }
    return len(list(components(list(table), table.__getitem__))) > 1


def with_host_board(puzzle: Puzzle, panels: list[Panel]) -> list[Panel]:
    """A board that only holds linked grids is not drawn, so a line names one that is like it."""
    board = puzzle.board
    if not board.cells or any(panel.grid and not panel.title for panel in panels):
        return panels
    alike = (f"as {x.title}" for x in panels if x.grid and x.board.cells == board.cells)
    line = Caption("board", next(alike, f"{board.height}x{board.width}"))
    host = next((panel for panel in panels if not panel.title), Panel("", board, ""))
    host.legend.append(line)
    return [panel for panel in panels if panel.title] + [host]
