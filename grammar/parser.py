"""Runs the LALR tables over the tokens, and carries on after a mistake to find the others."""

import re
from collections.abc import Callable
from typing import Any, TypeAlias

from pzc.grammar import expression_rules, item_rules
from pzc.grammar.diagnostics import MAX_DIAGNOSTICS, Diagnostic, PzError, error
from pzc.grammar.items import Item, Word
from pzc.grammar.nesting import MAX_NESTING, check_nesting, too_deep
from pzc.grammar.source import Source, Span
from pzc.grammar.tables import END, tables
from pzc.grammar.tokens import DEDENT, INDENT, NEWLINE, Token, tokenize

MAX_DIGITS = 30

_LAYOUT = frozenset({NEWLINE, INDENT, DEDENT})
_SLUG = re.compile(r"\w++(?:-\w++)*+")
# The type of a value on the stack depends on its grammar symbol, which mypy cannot know.
_Value: TypeAlias = Any
_BUILDERS: dict[str, Callable[..., _Value]] = {**vars(expression_rules), **vars(item_rules)}


def parse(source: Source) -> tuple[Item, ...]:
    """The *parse* stage. Takes clean text, and gives the items at the top of the file.

    Every node has its span, no name is resolved, and data entries are still text. Raises `PzError`
    with all the syntax errors.
    """
    tokens = tokenize(source)
    _check_header(source, tokens)
    items = _Parser(source, tokens).run()
    check_nesting(items)
    return items


def _check_header(source: Source, tokens: list[Token]) -> None:
    if not source.text.strip():
        raise error("E0103", f"{source.name} is empty", None, "a .pz file opens with `pz 1`")
    spans = [Span(source, start, end) for _, start, end in tokens[:2]]
    if spans[0].text != "pz" or tokens[1][0] != "NUMBER":
        message = "a .pz file must open with the line `pz 1`"
        raise error("E0103", message, spans[0], "put `pz 1` on a line of its own, at the top")
    if spans[1].text != "1":
        message = f"this file is written in version {spans[1].text[:9]} of the language"
        raise error("E0103", message, spans[1], "this pzc reads `pz 1`")


class _Parser:
    def __init__(self, source: Source, tokens: list[Token]) -> None:
        self.source = source
        self.tokens = tokens
        self.tables = tables()
        self.states = [self.tables.start]
        self.values: list[tuple[_Value, int, int]] = []  # with where each starts and ends
        self.mistakes: list[Diagnostic] = []
        self.line_start = 0
        # The states to go back to after a mistake.
        self.before_line = self.before_last_line = self.states[:]
        self.before_blocks: list[list[int]] = []

    def run(self) -> tuple[Item, ...]:
        position = 0
        while len(self.mistakes) < MAX_DIAGNOSTICS:
            kind, start, end = self._in_context(self.tokens[position])
            untouched = self.states[:]
            if not self._reduce_before(kind):
                self.states = untouched
                position = self._recover(position)
            elif kind != END:
                self._shift(kind, start, end)
                position += 1
                while kind == "SLUG" and self.tokens[position][1] < end:
                    position += 1
                if kind in _LAYOUT:
                    self._start_line(kind, position)
            if kind == END:
                break
        if self.mistakes:
            raise PzError(*self.mistakes)
        items: tuple[Item, ...] = self.values[0][0]
        return items

    def _start_line(self, layout: str, position: int) -> None:
        if layout == NEWLINE:
            self.before_last_line = self.before_line
        elif layout == INDENT:
            self.before_blocks.append(self.before_last_line)
        else:
            self.before_blocks.pop()
        self.line_start, self.before_line = position, self.states[:]

    def _recover(self, position: int) -> int:
        """Reports the mistake, and goes on as if its line had not been written."""
        kind = self.tokens[position][0]
        if self._accepts(INDENT):
            self._report(position)
            self.before_line = self.before_last_line
        elif kind == DEDENT:
            # Each line of this block has been reported, which has left it empty.
            self.before_line = self.before_blocks.pop()
            position += 1
        else:
            if kind != END or not self.mistakes:
                self._report(position)
            position = self._after_line(position)
        self.line_start, self.states = position, self.before_line[:]
        return position

    def _in_context(self, token: Token) -> Token:
        """Contextual lexing: a word becomes a genre's name or a keyword where one is expected."""
        kind, start, end = token
        if "SLUG" in self.tables.actions[self.states[-1]]:
            slug = _SLUG.match(self.source.text, start) if end > start else None
            if slug:
                return "SLUG", start, slug.end()
        elif kind == "NAME":
            text = self.source.text[start:end]
            if text in self.tables.terminals and text.islower() and self._accepts(text):
                return text, start, end
        return token

    def _accepts(self, kind: str) -> bool:
        """Whether a token of this kind can come next. The stack is left as it was."""
        actions, rules = self.tables.actions, self.tables.rules
        states = self.states[:]
        while (action := actions[states[-1]].get(kind)) is not None and action < 0:
            symbol, length, _, _ = rules[~action]
            del states[-length:]
            states.append(actions[states[-1]][symbol])
            if states[-1] == self.tables.accept:
                return True
        return action is not None

    def _reduce_before(self, kind: str) -> bool:
        """Makes the reductions for this lookahead, and says whether it can then be shifted."""
        actions, rules, states = self.tables.actions, self.tables.rules, self.states
        while (action := actions[states[-1]].get(kind)) is not None and action < 0:
            symbol, length, builder, arguments = rules[~action]
            if length == 1 and builder == "=":
                states[-1] = actions[states[-2]][symbol]
                continue
            del states[-length:]
            states.append(actions[states[-1]][symbol])
            if not self.mistakes:
                self._build(length, builder, arguments)
            if states[-1] == self.tables.accept:
                return True
        return action is not None

    def _build(self, length: int, builder: str, arguments: tuple[tuple[int, bool], ...]) -> None:
        parts = self.values[-length:]
        del self.values[-length:]
        # A block's text starts after the line break that opens it.
        start = next((start for _, start, end in parts if start < end), parts[0][1])
        end = parts[-1][2]
        given: list[_Value] = []
        for position, spread in arguments:
            if not spread:
                given.append(parts[position][0] if position >= 0 else None)
            elif given:
                given += parts[position][0]
            else:
                given = parts[position][0]
        value: _Value = given
        if builder == "=":
            value = given[0]
        elif builder:
            try:
                value = _BUILDERS[builder](Span(self.source, start, end), *given)
            except PzError as mistake:
                self.mistakes += mistake.diagnostics
        self.values.append((value, start, end))

    def _shift(self, kind: str, start: int, end: int) -> None:
        self.states.append(self.tables.actions[self.states[-1]][kind])
        # A level of nesting takes only a few states, so this refuses nothing within the limit.
        if len(self.states) > 8 * MAX_NESTING:
            raise too_deep(Span(self.source, start, end))
        value: Word | int | str = kind
        if kind[0].isupper():
            span = Span(self.source, start, end)
            value = Word(span.text, span)
            if kind == "STRING":
                value = Word(_unquoted(value.text), span)
            elif kind == "NUMBER" and end - start <= MAX_DIGITS:
                value = int(value.text)
            elif kind == "NUMBER":
                message = f"this number has more than {MAX_DIGITS} digits"
                self.mistakes.append(Diagnostic("E0109", message, span))
        self.values.append((value, start, end))

    def _report(self, position: int) -> None:
        from pzc.grammar.syntax_errors import explain

        expected = {kind for kind in self.tables.terminals if self._accepts(kind)}
        self.mistakes.append(explain(self.source, self.tokens, self.line_start, position, expected))

    def _after_line(self, position: int) -> int:
        """The first token after this line and the block that it opens."""
        depth = 0
        while (kind := self.tokens[position][0]) != END:
            position += 1
            depth += (kind == INDENT) - (kind == DEDENT)
            if depth == 0 and kind in _LAYOUT and self.tokens[position][0] != INDENT:
                break
        return position


def _unquoted(text: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", text[1:-1]) if "\\" in text else text[1:-1]
