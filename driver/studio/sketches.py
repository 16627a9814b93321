"""A file as the workers get it, and its puzzles as work in progress."""

import os
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from pzc.analysis.editing import home_of
from pzc.compiler.data.declared import Target
from pzc.compiler.data.layers import is_set_layer
from pzc.compiler.data.reader import printed_targets, read_puzzle, read_sketch
from pzc.compiler.data.spelling import Verbatim
from pzc.compiler.load import Document
from pzc.compiler.load.modules import Imports, Module, load_module
from pzc.compiler.model.genre import Draft, Puzzle
from pzc.compiler.model.values import Value, expect_map
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Source
from pzc.grammar.text import decode

Json = dict[str, Any]  # what the page sends and gets; page/protocol.js has the types


def refusal(message: str, *advice: str) -> PzError:
    return error("E0740", message, None, *advice)


class Reach(NamedTuple):
    """What may be read: the `imported` files, and if `whole` all under `folder`. Paths are real."""

    folder: str
    imported: frozenset[str] = frozenset()
    whole: bool = True

    def holds(self, path: str) -> bool:
        is_inside = self.whole and path.startswith(os.path.join(self.folder, ""))
        return path.lower().endswith(".pz") and (is_inside or path in self.imported)


class Snapshot(NamedTuple):
    """A file's content, and one puzzle in it. `stamps` change when an imported file does."""

    reach: Reach
    path: str
    content: bytes
    position: int = 0
    stamps: tuple[object, ...] = ()

    @property
    def name(self) -> str:
        return os.path.relpath(self.path, self.reach.folder)

    def document(self) -> Document:
        return _open(self._replace(position=0))

    @property
    def has_only_rules(self) -> bool:
        return self.document().has_rules and not self.document().titles

    def draft(self) -> Draft:
        document = self.document()
        if not 0 <= self.position < len(document.titles):
            which = f"no puzzle number {self.position + 1}" if document.titles else "no puzzle"
            raise error("E0707", f"`{self.name}` holds {which}")
        return document.draft(self.position)

    def puzzle(self) -> Puzzle:
        """As every command reads it."""
        return read_puzzle(self.draft())

    def sketch(self) -> Puzzle:
        """To draw and to edit, but not to solve: each `@` is kept as the word that was typed."""
        return _sketch(self)


def stored(target: Target, values: Mapping[Value, Value]) -> Value:
    """In the form that reading gives: a layer of truths is the set of its true keys."""
    is_plain = is_set_layer(target) and all(value is True for value in values.values())
    return frozenset(values) if is_plain else dict(values)


@lru_cache(maxsize=4)
def _open(file: Snapshot) -> Document:
    text = decode(file.content, file.name)
    imports = _ImportsInReach(file.reach)
    imports.open.append(file.path)
    source = Source(file.name, text, os.path.dirname(file.path), file.path)
    return Document(load_module(source, imports), imports)


@lru_cache(maxsize=4)
def _sketch(file: Snapshot) -> Puzzle:
    puzzle, openings = read_sketch(file.draft())
    for opening in openings:
        assert opening.span
        grid, name = home_of(puzzle, opening.name)
        target, typed = printed_targets(grid.genre)[name], Verbatim(opening.span.text)
        if target.domain is None:
            grid.data[name] = typed
        else:
            grid.data[name] = {**expect_map(grid.data[name]), opening.key: typed}
    return puzzle


class _ImportsInReach(Imports):
    def __init__(self, reach: Reach) -> None:
        super().__init__()
        self._reach = reach

    def load(self, path: str, name: str) -> Module:
        if not self._reach.holds(path):
            advice = "start the studio again, or on a folder that holds both files"
            raise refusal(f"`{name}` is outside the studio's folder", advice)
        return super().load(path, name)
