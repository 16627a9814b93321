"""The names in scope at a place. They are read from outlines, so the file need not parse."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from pzc.compiler.load.library import PRELUDE, library_names, library_path
from pzc.compiler.load.modules import MAX_CHAIN
from pzc.grammar.source import Source, Span
from pzc.grammar.tokens import Token
from pzc.lsp.files import Files, imports_of
from pzc.lsp.outline import Line, outline
from pzc.lsp.symbols import BUILT_IN, LAYERS, Symbol, declared

_READINGS = ("decode", "read", "blank", "accept")
_DROPPED_FIRST = ("rule", "value", "show", "function")


class _Members(NamedTuple):
    symbols: list[Symbol]
    superseded: set[Symbol]  # replaced or dropped: that holds in a hybrid too


class Scopes:
    """For one request. Each list has the nearest first, so the first of a name hides the rest."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._members: dict[Line, _Members] = {}

    def names(self, line: Line, offset: int) -> list[Symbol]:
        """All that an expression can use here."""
        found = [*self._locals(line, offset), *self.members(line)]
        for root in (*self._roots(line.source), *self._library_root(PRELUDE)):
            found += filter(None, (declared(top) for top in root.children if top.head == "def"))
        return [each for each in (*found, *BUILT_IN) if each.space in ("value", "function")]

    def members(self, line: Line, inherited: bool = False) -> list[Symbol]:
        """The items of the blocks round a line. With `inherited`, before any is changed."""
        blocks = [each for each in line.lineage() if each.parent and each.holds_items]
        found = [each for block in blocks for each in self.of_block(block)]
        bases = [base for block in blocks for base in self._bases(block)] if inherited else []
        return [*(each for base in bases for each in self.of_block(base)), *found]

    def of_block(self, block: Line) -> list[Symbol]:
        return self._composed(block, 0).symbols

    def grids(self, line: Line) -> list[Line]:
        """The blocks of the grids in scope."""
        spans = [each.span for each in self.members(line) if each.kind == "grid" and each.span]
        return [outline(span.source).around(span.start)[0] for span in spans]

    def genre_names(self, source: Source) -> list[str]:
        written = [block.name.text for block in self._genres(source) if block.name]
        return list(dict.fromkeys([*written, *library_names()]))

    def genre(self, name: str, source: Source, asker: Line | None = None) -> Line | None:
        """In `genre masyu extends masyu`, the `asker` is not its own parent."""

        def named(blocks: Iterator[Line]) -> Line | None:
            others = (block for block in blocks if block is not asker)
            return next((b for b in others if b.name and b.name.text.lower() == name.lower()), None)

        roots = self._library_root(library_path(name))
        return named(self._genres(source)) or named(
            b for r in roots for b in self._genres(r.source)
        )

    def _genres(self, source: Source) -> Iterator[Line]:
        return (top for root in self._roots(source) for top in root.children if top.head == "genre")

    def _roots(self, source: Source) -> list[Line]:
        imported = self._files.reached(list(imports_of(source))).values()
        return [outline(each) for each in (source, *imported) if each]

    def _library_root(self, path: str | None) -> list[Line]:
        source = self._files.source(os.path.realpath(path)) if path else None
        return [outline(source)] if source else []

    def _bases(self, block: Line, *keywords: str) -> list[Line]:
        if keywords:
            names = [name for line in block.children if line.head in keywords
                     for name in line.listed_after(*keywords)]  # fmt: skip
        else:
            names = block.listed_after("extends", "is")
        bases = [self.genre(name, block.source, block) for name in names]
        if block.head == "grid" and block.name and block.parent and not keywords:
            # It may fill a grid that the host's genre declares.
            for host in self._bases(block.parent):
                grids = self.grids(host)
                bases += [grid for grid in grids if grid.name and grid.name.text == block.name.text]
        return [base for base in bases if base]

    def _composed(self, block: Line, depth: int) -> _Members:
        if block in self._members:
            return self._members[block]
        symbols, superseded = self._members[block] = _Members([], set())  # which ends any circle
        if depth > 4 * MAX_CHAIN:
            return self._members[block]
        inherited: list[Symbol] = []
        for base in self._bases(block):
            inherited += self._composed(base, depth + 1).symbols
            superseded |= self._composed(base, depth + 1).superseded
        inherited = [each for each in inherited if each not in superseded]
        for base in self._bases(block, "uses"):
            lent = self._composed(base, depth + 1).symbols
            inherited += [each for each in lent if each.space in ("value", "function")]
        gone: set[Symbol] = set()
        for line in block.children:
            if line.head == "drop":
                for name in line.listed_after("drop"):
                    gone |= self._dropped(name, inherited, block, depth)
            elif own := declared(line):
                symbols.append(own)
                gone |= {old for old in inherited if (old.name, old.space) == (own.name, own.space)}
        superseded |= gone
        symbols += [each for each in dict.fromkeys(inherited) if each not in gone]
        return self._members[block]

    def _dropped(self, word: str, inherited: list[Symbol], block: Line, depth: int) -> set[Symbol]:
        parent, _, name = word.rpartition(".")
        if parent and (base := self.genre(parent, block.source, block)):
            inherited = self._composed(base, depth + 1).symbols
        named = [each for each in inherited if each.name == name]
        space = min((each.space for each in named), key=_DROPPED_FIRST.index, default=None)
        return {each for each in named if each.space == space}

    def _locals(self, line: Line, offset: int) -> Iterator[Symbol]:
        for each in line.lineage():
            if each.holds_items:
                break
            yield from _symbols(each.source, _bound(each, offset))
            if each.head in _READINGS and each.name:
                yield Symbol("written", "local", "written", "The value that is printed.")
                if each.head in ("read", "blank"):
                    yield Symbol("actual", "local", "actual", "The value that is measured.")
                for member in self.members(each):
                    if member.name == each.name.text and member.span:
                        owner, _ = outline(member.span.source).around(member.span.start)
                        yield from _symbols(owner.source, _keys(owner))
            earlier = (
                each.parent.children[: each.parent.children.index(each)] if each.parent else []
            )
            yield from lets(earlier)
            yield from _symbols(each.source, _keys(each))


def lets(lines: list[Line]) -> Iterator[Symbol]:
    for line in reversed(lines):
        if line.tokens[0][0] == "let":
            yield from _symbols(line.source, _pattern(line, 1))


def _symbols(source: Source, tokens: list[Token]) -> Iterator[Symbol]:
    for _, start, end in tokens:
        if (name := source.text[start:end]) != "_":
            yield Symbol(name, "local", span=Span(source, start, end))


def _pattern(line: Line, first: int) -> list[Token]:
    """The names of the pattern that starts at this token."""
    names = []
    for token in line.tokens[first:]:
        word = line.source.text[token[1] : token[2]]
        if token[0] not in ("NAME", ",", "(", ")") or word in ("when", "among", "to"):
            break
        names += [token] if token[0] == "NAME" else []
    return names


def _keys(line: Line) -> list[Token]:
    """What an item binds: the key of its domain, or its parameters."""
    kinds = [kind for kind, _, _ in line.tokens]
    words = [line.source.text[start:end] for _, start, end in line.tokens]
    if line.head in LAYERS and "_KEYED" in kinds:
        return _pattern(line, kinds.index("_KEYED") + 1)
    if line.head == "move":
        return _pattern(line, words.index("move") + 1)
    if line.head in ("clue", "show", "key") and "at" in words:
        return _pattern(line, words.index("at") + 1)
    names, depth = [], 0
    for at, kind in enumerate(kinds if line.head == "def" else ()):
        depth += (kind in ("(", "[")) - (kind in (")", "]"))
        if depth == 0 and kind in ("=", ":"):
            break
        if depth == 1 and kind == "NAME" and kinds[at - 1] in ("(", ","):
            names.append(line.tokens[at])
    return names


def _bound(line: Line, offset: int) -> list[Token]:
    """What the `for`s and functions of a line bind at the offset, the innermost first."""
    found: list[Token] = []
    brackets: list[tuple[int, list[Token]]] = [(-1, [])]  # the token that opens each, and its names
    closed = 0
    for at, (kind, start, _) in enumerate(line.tokens):
        if kind in ("(", "["):
            brackets.append((at, []))
        elif kind in (")", "]") and len(brackets) > 1:
            closed, names = brackets.pop()
            found += reversed(names) if line.tokens[closed][1] < offset <= start else ()
        elif kind == "for" or (kind == "let" and offset <= line.span.end):
            brackets[-1][1].extend(_pattern(line, at + 1))
        elif kind == "=>" and at:
            brackets[-1][1].extend(
                _pattern(line, closed if line.tokens[at - 1][0] == ")" else at - 1)
            )
    for opener, names in reversed(brackets):
        found += reversed(names) if opener < 0 or line.tokens[opener][1] < offset else ()
    return found
