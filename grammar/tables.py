"""The LALR tables of pz.lark as plain data. Lark is imported only when the cache lacks them.

Importing lark would make a small `check` much slower, so parser.py runs the tables itself. They
come from lark's private interface. No other module imports lark, pyproject.toml bounds its version,
and tests/grammar/test_tables.py compares the result with lark's public parser.
"""

import os
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from pzc.grammar.cache import cached

END = "$END"

# Where a builder's argument comes from: (position in the rule, whether it is a list to spread).
# Position -1 stands for an optional part that was left out.
Argument = tuple[int, bool]


class Tables(NamedTuple):
    """An action is a state to go to, or `~n` to reduce by rule `n`.

    A rule is (symbol, length, builder, arguments). The builder "" gathers its arguments into a
    list, and "=" hands on its only one.
    """

    actions: list[dict[str, int]]
    rules: list[tuple[str, int, str, tuple[Argument, ...]]]
    start: int
    accept: int
    terminals: frozenset[str]


@cache
def tables() -> Tables:
    return cached("tables", "", lambda: build(grammar_text()))


def grammar_text() -> str:
    with open(os.path.join(os.path.dirname(__file__), "pz.lark"), encoding="utf-8") as file:
        return file.read()


def build(grammar: str) -> Tables:
    """Has lark build the tables. Raises its `GrammarError` on any conflict."""
    from lark import Lark, Token
    from lark.lexer import Lexer
    from lark.parsers.lalr_analysis import Shift

    class NoLexer(Lexer):
        def __init__(self, configuration: object) -> None:
            pass

        def lex(self, lexer_state: object, parser_state: object) -> Iterator[Token]:
            return iter(())

    # `Any`, since lark declares no types for its private table or for the rules in it.
    lark: Any = Lark(grammar, parser="lalr", lexer=NoLexer, strict=True, maybe_placeholders=True)
    table = lark.parser.parser._parse_table
    spelling = {terminal.name: terminal.pattern.value for terminal in lark.terminals}
    numbers = {rule: number for number, rule in enumerate(lark.rules)}

    def symbol(name: str) -> str:
        if name in spelling or name.isupper():
            return str(spelling.get(name, name))
        return f"<{name}>"

    actions = [
        {
            symbol(name): target if action is Shift else ~numbers[target]
            for name, (action, target) in table.states[state].items()
        }
        for state in range(len(table.states))
    ]
    rules = [(symbol(rule.origin.name), len(rule.expansion), *_shape(rule)) for rule in lark.rules]
    terminals = {name for row in actions for name in row} - {rule[0] for rule in rules}
    start, accept = table.start_states["start"], table.end_states["start"]
    return Tables(actions, rules, start, accept, frozenset(terminals))


def _shape(rule: Any) -> tuple[str, tuple[Argument, ...]]:
    """Follows lark's conventions for `_inlined`, `?single`, `!verbatim` and `[optional]`."""
    arguments: list[Argument] = []
    symbols = enumerate(rule.expansion)
    for left_out in rule.options.empty_indices or [False] * len(rule.expansion):
        if left_out:
            arguments.append((-1, False))
            continue
        position, symbol = next(symbols)
        if not symbol.is_term:
            arguments.append((position, symbol.name.startswith("_")))
        elif rule.options.keep_all_tokens or not symbol.filter_out:
            arguments.append((position, False))
    builder = str(rule.alias or rule.origin.name)
    if builder.startswith("_"):
        builder = ""
    elif rule.options.expand1 and not rule.alias and len(arguments) == 1:
        builder = "="
    return builder, tuple(arguments)
