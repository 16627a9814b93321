"""What could stand at the cursor, and what the word there means."""

import re
from typing import NamedTuple

from pzc.grammar import keywords as kw
from pzc.grammar.source import Source, Span
from pzc.lsp import symbols
from pzc.lsp.files import Files, imports_of
from pzc.lsp.outline import Line, outline
from pzc.lsp.scopes import Scopes, lets
from pzc.lsp.symbols import Symbol, declared

# These match the words before the cursor's, parted by spaces, with each text in quotes as `"`.
_LIST = r"(?: [\w-]+(?: \. [\w-]+)? ,)*"
_GENRE = re.compile(rf'(?:genre \S+ extends|uses){_LIST}|(?:puzzle(?: ")?|grid \S+) is|.*\bobeys')
_DROPPED = re.compile(rf"drop{_LIST}(?: ([\w-]+) \.)?")
_SPARED = re.compile(rf".*\bobeys (\S+) without{_LIST}(?: \S+ \.)?")
_REPLACED = re.compile(r"replace (given|answer|hidden|clue|rule|def|show|grid)")
_NEW = re.compile(r"(?:weak )?(?:genre|given|answer|hidden|clue|rule|def|show|grid)")
_PRINTED = re.compile(r"(?:replace )?(?:decode|read|blank|accept)|hint")
_PROSE = re.compile(r'(?:[^"#]|"(?:[^"\\]|\\.)*+")*+["#]')


class Context(NamedTuple):
    word: Span  # the whole word at the cursor, which may be empty
    symbols: list[Symbol]  # what could stand there, the likeliest first


def completions(files: Files, source: Source, offset: int) -> Context:
    word, found = _Cursor(Scopes(files), source, offset).context()
    distinct: dict[tuple[str, str], Symbol] = {}
    for symbol in found:
        distinct.setdefault((symbol.name, symbol.space), symbol)
    return Context(word, list(distinct.values()))


def meaning(files: Files, source: Source, offset: int) -> tuple[Span, Symbol] | None:
    """The word at the cursor, and what it stands for."""
    for path, span in imports_of(source).items():
        if span.start <= offset <= span.end and (imported := files.source(path)):
            return span, Symbol(span.text, "file", span=Span(imported, 0, 0))
    scopes = Scopes(files)
    cursor = _Cursor(scopes, source, offset)
    own = declared(cursor.line) if cursor.is_on_line else None
    if own and own.span and own.span.start <= offset <= own.span.end:
        return own.span, _with_rules(scopes, cursor.line) if own.kind == "genre" else own
    word, found = cursor.context()
    if found and found[0].kind == "genre":
        block = scopes.genre(word.text, source, cursor.line)
        return (word, _with_rules(scopes, block)) if block else None
    named = [each for each in found if each.name == word.text and each.kind != "keyword"]
    return (word, named[0]) if named else None


def _with_rules(scopes: Scopes, block: Line) -> Symbol:
    genre = declared(block)
    assert genre
    rules = [each for each in scopes.of_block(block) if each.kind in ("rule", "clue")]
    listed = "".join(f"\n- `{each.name}`: {each.about}" for each in rules if each.about)
    return genre._replace(about=f"{genre.about}\n{listed}".strip())


class _Cursor:
    def __init__(self, scopes: Scopes, source: Source, offset: int) -> None:
        self.scopes, self.source, self.offset = scopes, source, offset
        self.line, self.is_on_line = outline(source).around(offset)

    def context(self) -> Context:
        text, line = self.source.text, self.line
        name, slug = self._word(r"\w*"), self._word(r"[\w-]*")
        if _PROSE.match(text, text.rfind("\n", 0, self.offset) + 1, self.offset):
            return Context(name, [])
        if (found := self._of_slug(self._before(slug))) is not None:
            return Context(slug, found)
        before = self._before(name)
        block = line.parent if self.is_on_line else line
        if (
            block
            and block.holds_items
            and before in ("", *kw.MODIFIERS)
            and not self._in_data(name)
        ):
            return Context(name, self._of_item(block, is_modified=bool(before)))
        return Context(name, self._of_name(name, before))

    def _word(self, letters: str) -> Span:
        text, pattern = self.source.text, re.compile(letters)
        backwards = text[text.rfind("\n", 0, self.offset) + 1 : self.offset][::-1]
        left, right = pattern.match(backwards), pattern.match(text, self.offset)
        assert left and right
        return Span(self.source, self.offset - left.end(), right.end())

    def _before(self, word: Span) -> str:
        words = self.line.words if self.is_on_line else []
        return " ".join(
            '"' if text.startswith('"') else text for text, span in words if span.start < word.start
        )

    def _in_data(self, word: Span) -> bool:
        return self.line.head == "data" and word.start > self.line.span.start

    def _of_slug(self, before: str) -> list[Symbol] | None:
        """For the places that take the name of a genre or an item; None elsewhere."""
        scopes, line = self.scopes, self.line
        if line.head == "data" or not (line.head or "obeys" in before):
            return None
        if _GENRE.fullmatch(before):
            return [Symbol(name, "genre") for name in scopes.genre_names(self.source)]
        if (match := _SPARED.fullmatch(before) or _DROPPED.fullmatch(before)) is not None:
            genre = scopes.genre(match[1], self.source) if match[1] else None
            found = scopes.of_block(genre) if genre else scopes.members(line, inherited=True)
            return sorted(found, key=lambda each: each.kind != "rule")
        if match := _REPLACED.fullmatch(before):
            kinds = ("def", "function") if match[1] == "def" else (match[1],)
            return [each for each in scopes.members(line, inherited=True) if each.kind in kinds]
        if _PRINTED.fullmatch(before):
            found = [each for each in scopes.members(line) if each.kind in ("given", "clue")]
            return [*found, symbols.BOARD] if before.endswith("accept") else found
        if before == "grid" and line.parent:
            return [each for each in scopes.members(line.parent, True) if each.kind == "grid"]
        return [] if _NEW.fullmatch(before) else None

    def _of_item(self, block: Line, is_modified: bool) -> list[Symbol]:
        """For the first word of an item or an entry."""
        if block.parent is None:
            return symbols.keywords(*kw.TOP)
        if is_modified:
            return symbols.keywords(*kw.ITEMS)
        # A grid's data is its own, and a section's is that of the block that holds it.
        members = self.scopes.of_block(block.parent if block.head in kw.SECTIONS else block)
        if block.head == "solution":
            return [each for each in members if each.kind in ("answer", "hidden", "grid")]
        printed = [each for each in members if each.kind in ("given", "clue")]
        contest = kw.CONTEST if block.head == "puzzle" else ()
        keywords = symbols.keywords(*kw.SECTIONS, *contest, *kw.ITEMS, *kw.MODIFIERS)
        return [*printed, symbols.BOARD, *keywords]

    def _of_name(self, word: Span, before: str) -> list[Symbol]:
        scopes, line, text = self.scopes, self.line, self.source.text
        item = next((each for each in line.lineage() if each.head), line)
        if item.head in ("data", "import", "pz", "aka", "title", "puzzlink", *kw.CONTEST):
            return []
        if item.head == "key" and not item.sentence:
            return symbols.keywords("row", "column")
        if item.holds_items:
            is_open = ":" not in before
            return symbols.keywords("extends" if item.head == "genre" else "is") if is_open else []
        if item.head == "look":
            if line is item and self.is_on_line and ":" not in before:
                drawn = [each for each in scopes.members(line) if each.space in ("value", "show")]
                return [*drawn, symbols.BOARD]
            is_board = item.name and item.name.text == "board"
            return [
                *(symbols.GRID_STYLES if is_board else ()),
                *symbols.STYLES,
                *symbols.STYLE_WORDS,
            ]
        found = [] if self.is_on_line else list(lets(self._earlier_lines()))
        found += scopes.names(line, word.start)
        functions = [each for each in found if each.kind == "function"]
        if before.endswith(" ."):
            grids = scopes.grids(line)
            named = [g for g in grids if g.name and g.name.text == before.split()[-2]]
            inside = [each for grid in named or grids for each in scopes.of_block(grid)]
            board = symbols.BUILT_IN if grids else []
            return [each for each in (*inside, *functions, *board) if each.kind != "rule"]
        values = [each for each in found if each.kind != "function"]
        found = [*functions, *values] if text.startswith("(", word.end) else [*values, *functions]
        types = symbols.TYPES if item.head in (*symbols.LAYERS, "clue", "show", "decode") else []
        inner = [each for each in kw.INNER if each not in ("extends", "is")]
        return [*found, *types, *symbols.keywords(*kw.OPERATORS, *kw.CONSTANTS, *inner)]

    def _earlier_lines(self) -> list[Line]:
        return [each for each in self.line.children if each.span.start < self.offset]
