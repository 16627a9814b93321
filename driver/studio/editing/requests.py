"""What each of the page's edits does. page/protocol.js lists them, as `Edit`."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pzc.analysis.turning.motion import Motion
from pzc.analysis.turning.symmetry import turned
from pzc.compiler.data.declared import Target
from pzc.compiler.data.places import place_label
from pzc.compiler.data.reader import printed_targets
from pzc.compiler.data.words import counted
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Partition, Place
from pzc.grammar.diagnostics import PzError
from pzc.studio.editing import boards, rooms, turning
from pzc.studio.editing.carrying import carried
from pzc.studio.editing.entries import EntryWriter, with_value, without_value
from pzc.studio.editing.rewriting import retitled, rewritten
from pzc.studio.sketches import Json, Snapshot, refusal, stored

_UNPINNED = "The pinned solution did not fit any more, and was taken out."
_UNPROVED = "These rules may tell directions apart, so the turned puzzle may be another one."


class Changed(NamedTuple):
    """A file's new content, and what its author should be told."""

    content: bytes
    notice: str = ""


def apply_edit(file: Snapshot, edit: Json) -> Changed:
    match edit:
        case {"op": "title", "title": str(title)}:
            return Changed(retitled(file, title))
        case {"op": "unpin"}:
            return Changed(rewritten(file, replace(file.sketch(), solution=None)))
    editor = _Editor(file, str(edit.get("grid", "")))
    new = editor.edited(edit)
    try:
        return Changed(rewritten(file, new), " ".join(editor.notices))
    except PzError:
        if not new.solution:
            raise
    content = rewritten(file, replace(new, solution=None))  # it may speak of the old rooms
    return Changed(content, " ".join([*editor.notices, _UNPINNED]))


def edited(file: Snapshot, edit: Json) -> Puzzle:
    """The sketch after an edit on the board, with no change to the text."""
    return _Editor(file, str(edit.get("grid", ""))).edited(edit)


def with_grid(puzzle: Puzzle, prefix: str, grid: Puzzle) -> Puzzle:
    name, _, rest = prefix.partition(".")
    if not name:
        return grid
    return replace(puzzle, grids=puzzle.grids | {name: with_grid(puzzle.grids[name], rest, grid)})


class _Editor:
    """Edits the grid whose names start with `prefix`."""

    def __init__(self, file: Snapshot, prefix: str) -> None:
        self.file, self.prefix, self.root = file, prefix, file.sketch()
        grids = dict(self.root.with_grids())
        if prefix not in grids:
            raise refusal(f"this puzzle has no grid `{prefix[:-1]}`")
        self.grid = grids[prefix]
        self.notices: list[str] = []

    def edited(self, edit: Json) -> Puzzle:
        board = self.grid.board
        match edit:
            case {"op": "board", "text": str(text)}:
                return self._moved(boards.retyped(board, text))
            case {"op": "resize", "side": "top" | "bottom" | "left" | "right", "by": int(steps)}:
                return self._moved(boards.resized(board, edit["side"], steps))
            case {"op": "holes", "cells": list(names), "holes": bool(are_holes)}:
                return self._moved(
                    boards.holed(board, _named(board, board.tiles, names), are_holes)
                )
            case {"op": "hexagon"}:
                return self._moved(boards.hexagon(board))
            case {"op": "turn", "steps": int(steps), "mirrored": bool(mirrored)}:
                return self._turned(steps, mirrored)
            case {"name": str(name)} if name in printed_targets(self.grid.genre):
                target = printed_targets(self.grid.genre)[name]
                return with_grid(self.root, self.prefix, self._written(target, edit))
        raise refusal("this puzzle takes no such edit")

    def _written(self, target: Target, edit: Json) -> Puzzle:
        grid, board, kind = self.grid, self.grid.board, target.type
        writer = EntryWriter(self.root, self.prefix, grid, target)
        is_partition = kind.kind == "partition" and target.domain is None
        match edit:
            case {"op": "write", "words": dict(words)}:
                return writer.at_places(
                    {k: None if x is None else str(x) for k, x in words.items()}
                )
            case {"op": "set", "words": list(words)}:
                return writer.whole(list(map(str, words)))
            case {"op": "clear"} if is_partition and not kind.optional:
                one = rooms.labels_of(without_value(grid, target.name), target)
                return self._divided(target, rooms.labelled(board, one))
            case {"op": "clear"} if target.domain and target.name in grid.data:
                return with_value(grid, target.name, stored(target, {}))
            case {"op": "clear"}:
                return without_value(grid, target.name)
            case {"op": "paint", "cells": [_, *_] as names, "how": str(how)} if is_partition:
                cells = _named(board, board.cells, names)
                return self._divided(target, rooms.painted(grid, target, cells, how))
            case {"op": "borders", "drawn": list(drawn), "erased": list(erased)} if is_partition:
                edges = (_named(board, tuple(board.ends), names) for names in (drawn, erased))
                return self._divided(target, rooms.bordered(grid, target, *edges))
        raise refusal(f"`{target.name}` takes no such edit")

    def _divided(self, target: Target, partition: Partition) -> Puzzle:
        grid, lost = rooms.with_partition(self.grid, target.name, partition)
        if lost:
            self.notices.append(
                f"A room holds one clue, so the join erased {counted(lost, 'clue')}."
            )
        return grid

    def _turned(self, steps: int, mirrored: bool) -> Puzzle:
        with suppress(PzError):
            return turned(self.file.puzzle(), Motion.of(steps, mirrored))
        moved = self._moved(turning.turned(self.grid.board, steps, mirrored))
        self.notices.insert(0, _UNPROVED)
        return moved

    def _moved(self, move: boards.Move) -> Puzzle:
        is_still = all(old == new for old, new in move.cells.items())
        is_same = move.board.__reduce__() == self.grid.board.__reduce__()
        if is_still and is_same and move.heading is None:
            return self.root
        grid, lost = carried(self.grid, move)
        if lost:
            self.notices.append(f"The new board had no place for {counted(lost, 'mark')}.")
        if self.root.solution:
            self.notices.append(_UNPINNED)
        return replace(with_grid(self.root, self.prefix, grid), solution=None)


def _named(board: Board, places: tuple[Place, ...], names: list[object]) -> list[Place]:
    known = {place_label(board, place): place for place in places}
    for name in names:
        if str(name) not in known:
            raise refusal(f"this board has no `{name}`")
    return [known[str(name)] for name in names]
