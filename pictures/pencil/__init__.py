"""What is known of an answer so far, drawn as a solver would pencil it. No solver is involved.

A `Possible` has, for each answer layer and key, the values that are left. Keys and values are those
of `nodes.Label`. So lines and partitions have pairs of places as keys, with True for linked or
joined. A lone place is the key for a crossing's partner, or for whether a partition covers it.
"""

from collections.abc import Collection

from pzc.compiler.model.genre import Puzzle
from pzc.pictures.marks import Caption, Entry, Mark, Scene
from pzc.pictures.pencil.grid import GridPencil, Possible, grid_pencils
from pzc.pictures.scene import scene_of

__all__ = ["GridPencil", "Possible", "grid_pencils", "pencil_marks", "pencil_scene"]


def pencil_marks(
    puzzle: Puzzle, possible: Possible, undecided: Collection[Entry] = ()
) -> dict[Entry, list[Mark]]:
    """The marks by layer and key. A grid's layers are named "grid.layer", here as in the input."""
    found: dict[Entry, list[Mark]] = {}
    for grid in grid_pencils(puzzle, possible):
        for mark in grid.marks(possible, undecided):
            found.setdefault((grid.prefix + mark.name, mark.key), []).append(mark)
    return found


def pencil_scene(
    puzzle: Puzzle,
    possible: Possible,
    undecided: Collection[Entry] = (),
    flagged: Collection[Entry] = (),
) -> Scene:
    """The puzzle with its pencil marks, and a legend.

    The `undecided` keys get a question mark, and the `flagged` ones are marked in red as open.
    """
    panels = [grid.panel(possible, undecided, flagged) for grid in grid_pencils(puzzle, possible)]
    explained: set[Caption] = set()
    for panel in panels:  # each kind of mark is explained once
        panel.legend = [caption for caption in panel.legend if caption not in explained]
        explained.update(caption for caption in panel.legend if caption.role == "shown")
    return scene_of(puzzle, [[x for x in panels if x.grid or x.captions() or not puzzle.grids]])
