"""One .pz file: its imports, its defs and its genres."""

from __future__ import annotations

import os
from functools import cache

from pzc.compiler.loader import declarations, library
from pzc.compiler.loader.assembly import Built
from pzc.compiler.loader.building import Setting, build, find_all
from pzc.compiler.loader.references import check_defs
from pzc.compiler.loader.resolver import Key, Resolver, Surroundings
from pzc.compiler.model import Def, Genre
from pzc.grammar import items as it
from pzc.grammar.cache import cached
from pzc.grammar.diagnostics import Diagnostic, PzError, did_you_mean, error, raise_any
from pzc.grammar.items import BlockItem, Word
from pzc.grammar.source import Source, Span
from pzc.grammar.text import read_text

MAX_CHAIN = 32  # of imports, and of genres that wait for one another


class Imports:
    """The files read for one document, by their real paths."""

    def __init__(self, in_library: bool = False) -> None:
        self.in_library = in_library
        self.done: dict[str, Module] = {}
        self.open: list[str] = []

    def items_of(self, source: Source) -> tuple[it.Item, ...]:
        def parsed() -> tuple[it.Item, ...]:
            from pzc.grammar.parser import parse

            return parse(source)

        if not self.in_library:
            return parsed()
        return cached(os.path.basename(source.name), f"{source.name}\n{source.text}", parsed)

    def load(self, path: str, name: str) -> Module:
        real = os.path.realpath(path)
        if real not in self.done:
            self.open.append(real)
            try:
                self.done[real] = Module(Source(name, read_text(path)), os.path.dirname(path), self)
            finally:
                self.open.pop()
        return self.done[real]


class Module:
    def __init__(self, source: Source, folder: str | None, imports: Imports) -> None:
        self.source = source
        self.puzzles: list[BlockItem] = []
        self.own_defs: dict[Key, Def] = {}
        self.defs: dict[Key, Def] = {}  # with the imported ones
        self.imported: dict[str, Built] = {}
        self._blocks: dict[str, BlockItem] = {}
        self._outcomes: dict[str, Built | PzError] = {}
        self._waiting: list[str] = []
        self._mistakes: list[Diagnostic] = []
        self._sort(imports.items_of(source), folder, imports)
        prelude = {} if imports.in_library and source.name == _PRELUDE_NAME else _prelude().defs
        self.setting = Setting(Surroundings((), prelude | self.defs, self._obeyed), self.find)
        resolver = Resolver(self.setting.around, self._mistakes)
        for definition in self.own_defs.values():
            resolver.item(definition)
        resolver.finish()
        self._mistakes += check_defs(self.own_defs.values())
        self.genres: dict[str, Built] = {}
        for name, block in self._blocks.items():
            try:
                self.genres[name] = self._own(block.name)
            except PzError as mistake:
                self._mistakes += mistake.diagnostics
        raise_any(self._mistakes)
        # The library's types are checked by its tests, and not at each run.
        if not imports.in_library and (self.own_defs or self.genres):
            self._check_types()

    def _check_types(self) -> None:
        from pzc.compiler import typecheck

        faults = typecheck.check_defs(list(self.own_defs.values()))
        for name, built in self.genres.items():
            faults += typecheck.check_genre(built.genre, self._blocks[name].extent)
        raise_any(faults)

    def _sort(self, items: tuple[it.Item, ...], folder: str | None, imports: Imports) -> None:
        first: dict[Key, Span] = {}
        for item in items:
            try:
                if isinstance(item, it.ListItem):
                    self._import(item.names[0], folder, imports)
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
        raise_any(self._mistakes)
        self.defs |= self.own_defs

    def _import(self, word: Word, folder: str | None, imports: Imports) -> None:
        if not word.text.lower().endswith(".pz") or "\0" in word.text:
            raise error("E0309", "only a .pz file can be imported", word.span)
        path = os.path.normpath(os.path.join(folder or "", word.text))
        real = os.path.realpath(path)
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
        module = imports.load(path, path)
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

    def find(self, word: Word) -> Built:
        """This file's genres hide the imported ones and the library's, except from themselves."""
        name = word.text.lower()
        elsewhere = name in self.imported or library.library_path(name)
        if name in self._blocks and not (elsewhere and self._waiting[-1:] == [name]):
            return self._own(word)
        if name in self.imported:
            return self.imported[name]
        return _from_library(word.text, word.span, (*self._blocks, *self.imported))

    def _own(self, word: Word) -> Built:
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
                    block, find_all(block.parents, self.find), self.setting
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


_PRELUDE_NAME = "genres/prelude.pz"
_LIBRARY = Imports(in_library=True)


@cache
def _prelude() -> Module:
    return Module(Source(_PRELUDE_NAME, read_text(library.PRELUDE)), library.FOLDER, _LIBRARY)


@cache
def prelude_defs() -> dict[str, Def]:
    return {name: definition for (_, name), definition in _prelude().defs.items()}


def library_genre(name: str) -> Genre:
    return _from_library(name, None, ()).genre


def _from_library(name: str, span: Span | None, also: tuple[str, ...]) -> Built:
    path = library.library_path(name)
    if path is None:
        advice = did_you_mean(name, (*also, *library.library_names()))
        advice = advice or ("`pzc genres` lists the library",)
        raise error("E0304", f"there is no genre called `{name}`", span, *advice)
    if os.path.realpath(path) in _LIBRARY.open:
        raise error("E0308", f"the genre {name} is built from itself", span)
    shown = "/".join(["genres", *path.split(os.sep)[-2:]])
    built = _LIBRARY.load(path, shown).genres.get(name.lower())
    if built is None:
        raise error("E0304", f"{shown} does not define the genre `{name}`", span)
    return built
