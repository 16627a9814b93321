"""`pin`: each unique puzzle's solution, written into its own file."""

import os
from dataclasses import dataclass

from pzc.api.check import check
from pzc.api.objects import Path, Puzzle, Result
from pzc.grammar.recursion import room_to_recurse
from pzc.inputs.origins import find_origins
from pzc.inputs.reading import open_origin
from pzc.outputs.pins import can_hold_pin, each_once, replace_origin, unpinned_layers
from pzc.outputs.saving import saved, with_pin


@dataclass(frozen=True, kw_only=True)
class Pinning:
    """What became of one puzzle. `result` is of the puzzle as it was before."""

    input: str
    result: Result
    written: tuple[str, ...]  # the layers that were added to its `solution:`
    ok: bool  # it is unique, and now wholly and rightly pinned


@room_to_recurse()
def pin(
    source: Path,
    *,
    genre: Path | None = None,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> list[Pinning]:
    """Pins the unique puzzles of a file or folder. All are read before any file is changed."""
    origins = find_origins([os.fspath(source)], genre=None if genre is None else os.fspath(genre))
    files = []
    for origin in each_once(origins):
        opened = open_origin(origin)
        files.append((origin, [opened.read(n) for n in range(len(opened.titles))]))
    done = []
    for origin, puzzles in files:
        changes = []
        for puzzle in puzzles:
            result = check(
                Puzzle(puzzle), backend=backend, timeout=timeout, memory=memory, budget=budget
            )
            lacking = unpinned_layers(puzzle, result.solutions[0]._assignment) if result.ok else ()
            written = lacking if can_hold_pin(puzzle, origin.input) else ()
            if written:
                changes.append((puzzle, with_pin(puzzle, result.solutions[0]._assignment)))
            ok = result.ok and written == lacking
            done.append(Pinning(input=origin.input, result=result, written=written, ok=ok))
        if changes:
            replace_origin(origin, saved(changes, origin.input))
    return done
