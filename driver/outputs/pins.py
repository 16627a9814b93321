"""Solutions written into the file that their puzzles came from."""

import os
from collections.abc import Iterable, Iterator

from pzc.analysis.search import answers_only
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment
from pzc.grammar.diagnostics import error
from pzc.inputs.origins import Origin, stamp_of
from pzc.outputs.files import check_output, is_same, write_file


def unpinned_layers(puzzle: Puzzle, solution: Assignment) -> tuple[str, ...]:
    """The answer layers that the `solution:` lacks, those of linked grids included."""
    pinned = puzzle.solution or {}
    return tuple(name for name in answers_only(puzzle, solution) if name not in pinned)


def can_hold_pin(puzzle: Puzzle, given: str) -> bool:
    """Whether the puzzle is .pz text in the file `given`, and not a link, a pipe or a grid."""
    path = puzzle.span.source.path if puzzle.span else ""
    return bool(path) and given != "-" and os.path.isfile(given) and is_same(path, given)


def each_once(origins: Iterable[Origin]) -> Iterator[Origin]:
    """Stamps the origins. A file that is reached by several paths is given by the first."""
    seen = set()
    for origin in origins:
        if (real := os.path.realpath(origin.input)) not in seen:
            seen.add(real)
            yield origin.stamped()


def replace_origin(origin: Origin, content: str | bytes) -> None:
    """Writes the file anew, unless someone has saved it since it was stamped."""
    check_output(origin.input, force=True)
    if stamp_of(origin.input) != origin.stamp:
        message = f"`{origin.input}` changed while pzc was working on it, so it is left as it is"
        raise error("E0704", message, None, "run the command again")
    write_file(origin.input, content)
