"""From text to tokens: logical lines, indentation, and data entries kept whole."""

import re

from pzc.grammar.diagnostics import error
from pzc.grammar.source import Source, Span
from pzc.grammar.tables import END

# (kind, start, end). The kind of a reserved word or a sign is its text. Layout tokens are empty,
# and stand at the end of the token before them.
Token = tuple[str, int, int]

NEWLINE, INDENT, DEDENT = "_NEWLINE", "_INDENT", "_DEDENT"
TAB_WIDTH = 4
MAX_LINE_TOKENS = 100_000
RESERVED = frozenset(
    {"and", "or", "not", "in", "for", "if", "then", "else", "let", "true", "false", "none", "obeys"}
)
DATA_HEAD = re.compile(r"([^\W\d]\w*+)(?:\.(\w++)|[ \t]++(fine))?[ \t]*+:")

_TOKEN = re.compile(
    r"""[ \t]*+(?:
        (?P<NAME>[^\W\d]\w*+)
      | (?P<sign>->|=>|[=!<>]=|\.\.|//|[-+*/%<>=.,:()\[\]×−])
      | (?P<NUMBER>[0-9]++(?!\w))
      | (?P<STRING>"(?:[^"\\\n]|\\.)*+")
      | (?P<end>\#.*|$)
      | (?P<STRAY>\w++|".*|.)
    )""",
    re.VERBOSE | re.MULTILINE,
)
_LINE = re.compile(r"^([ \t]*+)[^\n].*", re.MULTILINE)
_SIGNS = {"×": "*", "−": "-"}
_HOLDS_ITEMS = frozenset({"genre", "puzzle", "grid", "solution", "generate"})
_LAYERS = frozenset({"given", "answer", "hidden"})
_STARTS_ITEM = (
    r"(?:genre|puzzle|def|rule|clue|given|answer|hidden|replace|drop|uses|show|decode|read|blank"
    r"|accept|weak)"
    r'[ \t]+(?!(?:and|or|not|in|for|if|then|else)\b)[\w"]'
)


def tokenize(source: Source) -> list[Token]:
    """Splits the text into tokens, and adds those for line ends and indentation.

    A stray character or a bad indent becomes a token too, which the parser then reports.
    """
    return _Layout(source).run()


class _Layout:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text
        self.tokens: list[Token] = []
        self.blocks = [(0, False)]  # the indentation of each open block, and whether it holds items
        self.first = 0  # the first token of the logical line
        self.indent = 0  # of the logical line
        self.brackets = 0

    def run(self) -> list[Token]:
        for line in _LINE.finditer(self.text):
            indent = len(line[1].expandtabs(TAB_WIDTH))
            start, end = line.end(1), line.end()
            if self.tokens and self.tokens[-1][0] == "DATA" and indent > self.indent:
                self.tokens[-1] = ("DATA", self.tokens[-1][1], end)
                continue
            if self.text[start] == "#":
                continue
            if not self.tokens:
                self.blocks, self.indent = [(indent, False)], indent
            elif not self._continues(indent, start):
                self._next_line(indent, start)
                if self._is_data(start):
                    self.tokens.append(("DATA", start, end))
                    continue
            self._scan(start)
        if self.tokens:
            self._next_line(self.blocks[0][0], len(self.text))
        self._mark(END)
        return self.tokens

    def _continues(self, indent: int, start: int) -> bool:
        if self.brackets:
            # An unclosed bracket must not swallow the items after it.
            return indent > self.indent or not re.compile(_STARTS_ITEM).match(self.text, start)
        return indent > self.indent and not self._opens_block()

    def _head(self) -> str:
        """The word that says which item the logical line is, or "" for a statement."""
        if len(self.blocks) > 1 and not self.blocks[-1][1]:
            return ""
        words = [self.text[start:end] for _, start, end in self.tokens[self.first : self.first + 2]]
        return words[-1] if words[0] in ("replace", "weak") else words[0]

    def _opens_block(self) -> bool:
        if self.tokens[-1][0] != ":":
            return False
        head = self._head()
        return head != "clue" and head not in _LAYERS

    def _next_line(self, indent: int, start: int) -> None:
        head = self._head()
        if head in _LAYERS:
            self._mark_domain()
        self._mark(NEWLINE)
        if indent > self.indent:
            self.blocks.append((indent, head in _HOLDS_ITEMS))
            self._mark(INDENT)
        while len(self.blocks) > 1 and indent <= self.blocks[-2][0]:
            self.blocks.pop()
            self._mark(DEDENT)
        self.first, self.indent, self.brackets = len(self.tokens), indent, 0
        if indent != self.blocks[-1][0]:
            self.tokens.append(("MISALIGNED", start, start + 1))
            self.first += 1

    def _mark_domain(self) -> None:
        kinds = [token[0] for token in self.tokens[self.first :]]
        if "->" in kinds and ":" in kinds:
            colon = self.first + kinds.index(":")
            self.tokens[colon] = ("_KEYED", *self.tokens[colon][1:])

    def _mark(self, kind: str) -> None:
        end = self.tokens[-1][2] if self.tokens else 0
        self.tokens.append((kind, end, end))

    def _is_data(self, start: int) -> bool:
        head = DATA_HEAD.match(self.text, start) if self.blocks[-1][1] else None
        if head is None or head[1] in RESERVED:
            return False
        return head.lastindex != 1 or head[1] not in ("solution", "generate")

    def _scan(self, position: int) -> None:
        for match in _TOKEN.finditer(self.text, position):
            group = kind = match.lastgroup or "end"
            if group == "end":
                return
            if len(self.tokens) - self.first > MAX_LINE_TOKENS:
                message = f"this line runs on for more than {MAX_LINE_TOKENS:,} words and signs"
                raise error("E0109", message, Span(self.source, *self.tokens[self.first][1:]))
            text = match[group]
            if group == "sign":
                kind = _SIGNS.get(text, text)
                if kind in "([":
                    self.brackets += 1
                elif kind in ")]" and self.brackets:
                    self.brackets -= 1
            elif text in RESERVED:
                kind = text
            self.tokens.append((kind, match.start(group), match.end()))
