"""Puts a changed puzzle into its file's text, and reads that back before anything is saved."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from pzc.compiler.data.readback import difference
from pzc.compiler.data.reader import printed_targets
from pzc.compiler.data.revising import entries_in, inner_blocks, revisions
from pzc.compiler.data.splicing import Edit, edited_bytes
from pzc.compiler.data.words import QUOTED, quoted
from pzc.compiler.model.genre import Puzzle
from pzc.grammar.diagnostics import PzError
from pzc.grammar.items import BlockItem, KeyLinesItem
from pzc.studio.editing.patching import patches
from pzc.studio.sketches import Snapshot, refusal


def rewritten(file: Snapshot, new: Puzzle) -> bytes:
    """Changes single words if that will do, and otherwise whole entries."""
    old, document = file.sketch(), file.document()
    if difference(old, new) is None:
        return file.content
    block, problem = document.blocks[file.position], None
    for edits in _ways(block, old, new):
        try:
            content = edited_bytes(file.content, document.source, [*edits, *_keys(block, old, new)])
            part = difference(new, file._replace(content=content).sketch())
        except PzError as unreadable:
            problem = unreadable
        except ValueError:  # two patches overlap
            continue
        else:
            if part is None:
                return content
            problem = refusal(
                f"this change to the {part} cannot be made here", "type it in the text"
            )
    assert problem
    raise problem


def retitled(file: Snapshot, title: str) -> bytes:
    if any(unicodedata.category(sign) in ("Cc", "Cs", "Zl", "Zp") for sign in title):
        raise refusal("a title is one line of text")
    file.draft()
    source, start, end = file.document().blocks[file.position].span
    heading = re.compile(rf"puzzle(?:\s*(?:{QUOTED.pattern}))?").match(source.text, start, end)
    assert heading
    text = f"puzzle {quoted(title)}" if title else "puzzle"
    return edited_bytes(file.content, source, [Edit(start, heading.end(), text)])


def _ways(block: BlockItem, old: Puzzle, new: Puzzle) -> Iterator[list[Edit]]:
    grids = zip(old.with_grids(), new.with_grids())
    if any(was.board is not now.board for (_, was), (_, now) in grids):
        # A grid that tells nothing of its board has its host's, so each must now state its own.
        return chain(revisions(block, old, new, True), revisions(block, old, _stated(new), True))
    patched: list[Edit] = []
    rest = _patch(block, old, new, patched)
    least = (patched + edits for edits in revisions(block, old, rest, False) if patched)
    return chain(least, revisions(block, old, new, False))


def _patch(block: BlockItem | None, old: Puzzle, new: Puzzle, patched: list[Edit]) -> Puzzle:
    """Adds to `patched`, and gives `new` without the changes that those edits make."""
    data = dict(new.data)
    for name, target in printed_targets(new.genre).items():
        if name in old.data and name in data and old.data[name] != data[name]:
            edits = patches(entries_in(block, name), old, target, data[name])
            if edits is not None:
                patched += edits
                data[name] = old.data[name]
    inner = inner_blocks(block)
    grids = {
        name: _patch(inner.get(("grid", name)), old.grids[name], grid, patched)
        for name, grid in new.grids.items()
    }
    return replace(new, data=data, grids=grids)


def _stated(puzzle: Puzzle) -> Puzzle:
    """With a copy of each board, which the reviser takes for a new one."""
    kind, arguments = puzzle.board.__reduce__()
    grids = {name: _stated(grid) for name, grid in puzzle.grids.items()}
    return replace(puzzle, board=kind(*arguments), grids=grids)


def _keys(block: BlockItem | None, old: Puzzle, new: Puzzle) -> Iterator[Edit]:
    """Rewrites the lines such as `key row 2`."""
    text = "key " + ", ".join(map(str, new.key_lines)) if new.key_lines else ""
    for item in block.items if block and old.key_lines != new.key_lines else ():
        if isinstance(item, KeyLinesItem):
            yield Edit(item.span.start, item.span.end, text)
            text = ""
    for name, grid in new.grids.items():
        yield from _keys(inner_blocks(block).get(("grid", name)), old.grids[name], grid)
