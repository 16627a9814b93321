"""Puzzles and assignments from a few characters, for tests of meaning."""

import textwrap
from itertools import pairwise

from pzc.compiler.data import load_puzzles
from pzc.compiler.load import open_text
from pzc.compiler.model.boards import make_board
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Drawing, Partition, Place


def cell(name):
    """Row and column from 1, as two digits: 12 is the second cell of the first row."""
    return Place(name // 10 - 1, name % 10 - 1)


def vertex(name):
    return cell(name)._replace(part="v")


def cells(*names):
    return frozenset(map(cell, names))


def marks(picture):
    """The character in each cell of a picture such as "#./.#", but for dots."""
    rows = enumerate(picture.split("/"))
    return {Place(r, c): x for r, row in rows for c, x in enumerate(row) if x != "."}


def shading(picture):
    return frozenset(marks(picture))


def numbers(picture):
    return {place: int(x) for place, x in marks(picture).items()}


def regions(picture):
    found = marks(picture)
    return Partition.of([p for p in found if found[p] == x] for x in set(found.values()))


def drawing(*paths, at=cell, joins=()):
    links = (tuple(sorted(pair)) for path in paths for pair in pairwise(map(at, path)))
    return Drawing(frozenset(links), frozenset((at(a), at(b)) for a, b in joins))


def board(text):
    """Such as "2x3", "hex 3x3", "3x3 -22 -11" with holes, or a whole "board: ..." entry."""
    if text.startswith("board:"):
        return load_puzzles(f"pz 1\npuzzle:\n    answer a: bool\n    {text}\n")[0].board
    words = text.split()
    kind = "square" if words[0][0].isdigit() else words.pop(0)
    height, width = map(int, words[0].split("x"))
    return make_board(kind, height, width, cells(*(-int(word) for word in words[1:])))


def sketch(size, *items, before="", data=None):
    """A puzzle with these items. `before` is top-level text; a grid's data is named "grid.name"."""
    body = "\n".join(textwrap.dedent(item).strip("\n") for item in items)
    text = f"pz 1\n{textwrap.dedent(before)}\ngenre sketch:\n{textwrap.indent(body, '    ')}\n"
    genre = open_text(text).genres["sketch"]
    return _puzzle(genre, board(size) if isinstance(size, str) else size, data or {})


def _puzzle(genre, on, data):
    grids = {
        name: _puzzle(
            inner, on, {k.partition(".")[2]: v for k, v in data.items() if k.startswith(name + ".")}
        )
        for name, inner in genre.grids.items()
    }
    return Puzzle("", genre, on, {k: v for k, v in data.items() if "." not in k}, grids)
