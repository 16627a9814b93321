"""The *resolve* stage, for one .pz file: its imports, its defs and its genres."""

from __future__ import annotations

import os
from _thread import RLock
from functools import cache

from pzc.compiler.check import check_types
from pzc.compiler.load import declarations, library
from pzc.compiler.load.building import BlockContext, build, find_all
from pzc.compiler.load.composition import ResolvedGenre
from pzc.compiler.load.references import check_defs
from pzc.compiler.load.resolver import Key, Resolver, Surroundings
from pzc.compiler.model.genre import Def, Genre
from pzc.grammar import items as it
from pzc.grammar.cache import cached
from pzc.grammar.diagnostics import Diagnostic, PzError, did_you_mean, error, raise_any
from pzc.grammar.items import BlockItem, Word
from pzc.grammar.source import Source, Span
from pzc.grammar.text import read_text

MAX_CHAIN = 32  # of imports, and of genres that wait for one another


def load_module(source: Source, imports: Imports) -> Module:
    """Runs the front of the pipeline on one file: parse, resolve, type."""
    if imports.in_library:  # its trees are cached, and its types are checked by its tests
        key = f"{source.name}\n{source.text}"
        items = cached(os.path.basename(source.name), key, lambda: _parse(source))
        return resolve(source, items, imports)
    module = resolve(source, _parse(source), imports)
    check_types(list(module.own_defs.values()), module.written_genres())
    return module


def _parse(source: Source) -> tuple[it.Item, ...]:
    from pzc.grammar.parser import parse  # a link needs only the library, and so no parser

    return parse(source)


def resolve(source: Source, items: tuple[it.Item, ...], imports: Imports) -> Module:
    """Takes a file's syntax tree, and gives its defs and genres in the form of `model.genre`.

    There, each name says what it refers to, each local has a slot, and inheritance is flattened.
    Imported files are loaded on the way. Puzzles stay as syntax until `Document.draft` asks for
    one, so that a mistake in one leaves the others usable.
    """
    module = Module(source)
    module.declare(items, imports)
    is_prelude = imports.in_library and source.name == _PRELUDE_NAME
    module.resolve({} if is_prelude else _prelude().defs)
    return module


class Imports:
    """The files read for one document, by their real paths."""

    def __init__(self, in_library: bool = False) -> None:
        self.in_library = in_library
        self.done: dict[str, Module] = {}
        self.failed: dict[str, tuple[Diagnostic, ...]] = {}
        self.open: list[str] = []

    def load(self, path: str, name: str) -> Module:
        """Loads a file once, even one in error, however many others import it."""
        if path in self.failed:
            raise PzError(*self.failed[path])
        if path not in self.done:
            self.open.append(path)
            try:
                source = Source(name, read_text(path)) if self.in_library else None
                self.done[path] = load_module(source or file_source(path, name), self)
            except PzError as mistake:
                if not self.in_library:
                    self.failed[path] = mistake.diagnostics
                raise
            finally:
                self.open.pop()
        return self.done[path]


class Module:
    """One file's defs, genres and puzzles."""

    context: BlockContext  # what its genres and puzzles can see

    def __init__(self, source: Source) -> None:
        self.source = source
        self.puzzles: list[BlockItem] = []
        self.own_defs: dict[Key, Def] = {}
        self.defs: dict[Key, Def] = {}  # with the imported ones
        self.genres: dict[str, ResolvedGenre] = {}
        self.imported: dict[str, ResolvedGenre] = {}
        self._blocks: dict[str, BlockItem] = {}
        self._outcomes: dict[str, ResolvedGenre | PzError] = {}
        self._waiting: list[str] = []
        self._extended: set[str] = set()  # imported genres that a namesake here builds on
        self._mistakes: list[Diagnostic] = []

    def written_genres(self) -> list[tuple[Genre, Span]]:
        """Each genre of this file, with the block that it is written in."""
        return [(built.genre, self._blocks[name].extent) for name, built in self.genres.items()]

    def resolve(self, prelude: dict[Key, Def]) -> None:
        """Resolves the defs, then builds each genre, its parents first."""
        self.context = BlockContext(Surroundings((), prelude | self.defs, self._obeyed), self.find)
        resolver = Resolver(self.context.around, self._mistakes)
        for definition in self.own_defs.values():
            resolver.item(definition)
        resolver.finish()
        self._mistakes += check_defs(self.own_defs.values())
        for name, block in self._blocks.items():
            try:
                self.genres[name] = self._own(block.name)
            except PzError as mistake:
                self._mistakes += mistake.diagnostics
        raise_any(self._mistakes)
        raise_any(
            _also_imported(name, block.name.span, self.imported[name].genre.span)
            for name, block in self._blocks.items()
            if name in self.imported and name not in self._extended
        )

    def declare(self, items: tuple[it.Item, ...], imports: Imports) -> None:
        """Loads the imports, and collects the names at the top of the file."""
        first: dict[Key, Span] = {}
        for item in items:
            try:
                if isinstance(item, it.ListItem):
                    self._import(item.names[0], imports)
                elif isinstance(item, it.DefItem):
                    key = ("value" if item.parameters is None else "function", item.name.text)
                    _claim(key, item.name, first)
                    self.own_defs[key] = declarations.definition(item)
                elif isinstance(item, BlockItem) and item.kind == "genre":
                    _claim(("genre", item.name.text.lower()), item.name, first)
                    self._blocks[item.name.text.lower()] = item
                elif isinstance(item, BlockItem):
                    self.puzzles.append(item)
            except PzError as mistake:
                self._mistakes += mistake.diagnostics
        self._mistakes += [
            _also_imported(key[1], first[key], self.defs[key].span)
            for key in self.own_defs
            if key in self.defs
        ]
        raise_any(self._mistakes)
        self.defs |= self.own_defs

    def _import(self, word: Word, imports: Imports) -> None:
        if not word.text.lower().endswith(".pz") or "\0" in word.text:
            raise error("E0309", "only a .pz file can be imported", word.span)
        real = os.path.realpath(os.path.join(self.source.folder, word.text))
        path = _shown(self.source, word.text, real)
        if not os.path.isfile(real):
            advice = ["the path starts from the folder of this file"]
            if library.library_path(os.path.basename(path)[: -len(".pz")]):
                advice = ["a genre of the library needs no import"]
            raise error("E0309", f"there is no file {path}", word.span, *advice)
        if not real.lower().endswith(".pz"):
            raise error("E0309", f"{path} is a link to something that is no .pz file", word.span)
        if real in imports.open:
            circle = [*imports.open[imports.open.index(real) :], real]
            route = " -> ".join(map(os.path.basename, circle))
            raise error("E0309", f"these imports go round in a circle: {route}", word.span)
        if len(imports.open) >= MAX_CHAIN:
            raise error("E0109", f"imports are nested more than {MAX_CHAIN} deep", word.span)
        module = imports.load(real, path)
        genres = module.imported | module.genres
        clashes = [
            name for name, built in genres.items() if self.imported.get(name, built) is not built
        ]
        clashes += [
            key[1] for key, one in module.defs.items() if self.defs.get(key, one) is not one
        ]
        if clashes:
            raise error("E0302", f"`{clashes[0]}` is also defined by an earlier import", word.span)
        self.imported |= genres
        self.defs |= module.defs

    def find(self, word: Word) -> ResolvedGenre:
        """Looks up a genre: in this file, then in its imports, then in the library.

        In `genre masyu extends masyu`, the parent is the imported or library one.
        """
        name = word.text.lower()
        elsewhere = name in self.imported or library.library_path(name)
        if name in self._blocks and not (elsewhere and self._waiting[-1:] == [name]):
            return self._own(word)
        if name in self.imported:
            if name in self._blocks:
                self._extended.add(name)
            return self.imported[name]
        return _from_library(word.text, word.span, (*self._blocks, *self.imported))

    def _own(self, word: Word) -> ResolvedGenre:
        name = word.text.lower()
        if name in self._waiting:
            circle = " -> ".join([*self._waiting[self._waiting.index(name) :], name])
            raise error("E0308", f"the genre {name} is built from itself: {circle}", word.span)
        if len(self._waiting) >= MAX_CHAIN:
            message = f"more than {MAX_CHAIN} genres in a row use one that is written later"
            raise error("E0109", message, word.span, "write each parent before its variants")
        if name not in self._outcomes:
            self._waiting.append(name)
            block = self._blocks[name]
            try:
                self._outcomes[name] = build(
                    block, find_all(block.parents, self.find), self.context
                )
            except PzError as mistake:
                self._outcomes[name] = mistake
            finally:
                self._waiting.pop()
        outcome = self._outcomes[name]
        if isinstance(outcome, PzError):
            raise PzError(*outcome.diagnostics)
        return outcome

    def _obeyed(self, word: Word, without: tuple[str, ...]) -> tuple[Genre, tuple[str, ...]]:
        built = self.find(word)
        return built.genre, tuple(built.table.rule_or_clue(Word(n, word.span)) for n in without)


def _claim(key: Key, name: Word, first: dict[Key, Span]) -> None:
    if first.setdefault(key, name.span) != name.span:
        related = ((first[key], "the first is here"),)
        raise PzError(
            Diagnostic("E0302", f"`{name.text}` is defined twice", name.span, "", related)
        )


def _also_imported(name: str, own: Span, imported: Span) -> Diagnostic:
    """The error for a name that is both defined and imported.

    A copy that hid the imported rules would miss each later change to them.
    """
    message = f"`{name}` is defined twice: here, and in an imported file"
    advice = ("delete this one to use the imported one, or give it another name",)
    return Diagnostic("E0302", message, own, "", ((imported, "the imported one"),), advice)


def _shown(importer: Source, written: str, real: str) -> str:
    """An imported file's name for messages: short, unless a link makes that another file."""
    for folder in (os.path.dirname(importer.name), importer.folder):
        path = os.path.normpath(os.path.join(folder, written))
        if os.path.realpath(path) == real:
            return path
    return real


def file_source(path: str, name: str) -> Source:
    """Reads a file. Its imports start from its real folder, so it means the same by any path."""
    text, real = read_text(path), os.path.realpath(path)
    return Source(name, text, os.path.dirname(real), real)


_PRELUDE_NAME = "genres/prelude.pz"
_LIBRARY = Imports(in_library=True)
_LIBRARY_LOCK = RLock()  # all threads share the library, so one at a time reads it


def _prelude() -> Module:
    with _LIBRARY_LOCK:
        return _LIBRARY.load(library.PRELUDE, _PRELUDE_NAME)


@cache
def prelude_defs() -> dict[str, Def]:
    return {name: definition for (_, name), definition in _prelude().defs.items()}


def library_genre(name: str) -> Genre:
    return _from_library(name, None, ()).genre


def _from_library(name: str, span: Span | None, also: tuple[str, ...]) -> ResolvedGenre:
    path = library.library_path(name)
    if path is None:
        advice = did_you_mean(name, (*also, *library.library_names()))
        advice = advice or ("`pzc genres` lists the library",)
        raise error("E0304", f"there is no genre called `{name}`", span, *advice)
    shown = "/".join(["genres", *path.split(os.sep)[-2:]])
    with _LIBRARY_LOCK:
        if path in _LIBRARY.open:
            raise error("E0308", f"the genre {name} is built from itself", span)
        built = _LIBRARY.load(path, shown).genres.get(name.lower())
    if built is None:
        raise error("E0304", f"{shown} does not define the genre `{name}`", span)
    return built
